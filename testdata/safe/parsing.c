/* Texts that are taken apart with the C library: tokens, separators, numbers and fields. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int count_words(char *text) {
    int count = 0;
    for (char *word = strtok(text, " ,"); word != NULL; word = strtok(NULL, " ,")) {
        printf("[%s]", word);
        count++;
    }
    return count;
}

static void show_setting(char *line) {
    char *equals = strchr(line, '=');
    if (!equals) {
        printf("no value in %s\n", line);
        return;
    }
    *equals = '\0';
    printf("%s is %s\n", line, equals + 1);
}

static void show_fields(char *row) {
    char *field = row, *comma;
    while ((comma = strstr(field, "; ")) != NULL) {
        *comma = '\0';
        printf("<%s>", field);
        field = comma + 2;
    }
    printf("<%s>\n", field);
}

static long sum(const char *s) {
    long total = 0;
    for (;;) {
        char *end;
        long n = strtol(s, &end, 0);
        if (end == s) return total;
        total += n;
        s = end;
    }
}

struct reader { const char *at; double values[4]; };

static void read_values(struct reader *r, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        r->values[i] = strtod(r->at, &end);
        r->at = *end == ',' ? end + 1 : end;
    }
}

static int median(int count) {
    assert(count > 0);
    int squares[count];
    char marks[count + 1];
    for (int i = 0; i < count; i++) {
        squares[i] = i * i;
        marks[i] = '*';
    }
    marks[count] = '\0';
    puts(marks);
    return squares[count / 2];
}

static unsigned checksum(const void *data, size_t size) {
    const unsigned char *p = data;
    unsigned sum = 0;
    while (size--) sum = sum * 31 + *p++;
    return sum;
}

static unsigned copy_out(void *to, const void *from, size_t size) {
    if (to != NULL) memcpy(to, from, size);
    return checksum(from, size);
}

int main(void) {
    char words[] = " one, two,,three ", none[] = ",", setting[] = "depth=3=4", bare[] = "depth", row[] = "a; b;; ; c";
    int count = count_words(words);
    printf("%d %d\n", count, count_words(none));
    show_setting(setting);
    show_setting(bare);
    show_fields(row);

    char command[] = "move 3";
    char *verb = strtok(command, " ");
    char *first = strtok(NULL, " ");
    char *second = strtok(NULL, " ");
    if (verb && first) printf("%s %d %d\n", verb, atoi(first), second == NULL);

    struct reader r = {"1.5,2e1,x", {0}};
    read_values(&r, 3);
    printf("%ld %g %g %s %d\n", sum("1 0x10 -3 z"), r.values[1], r.values[2], r.at, median(5));

    char name[8], tail[8] = "", unit = '?';
    struct { int whole; double part; } amount = {0, 0};
    long big = 0;
    int fields = sscanf("bob 7% 12 2.5k x]y,z", "%s %*d%% %d %lf%c %3[^,] %ld", name, &amount.whole, &amount.part, &unit,
                        tail, &big);
    printf("%d %s %d %g %c %s %d\n", fields, name, amount.whole, amount.part, unit, tail, sscanf("", "%ld", &big));
    printf("%d\n", scanf("%lf", &amount.part));
    printf("%u %u\n", copy_out(name, "xy", 2), copy_out(NULL, tail, 1));
    fwrite(name, 1, 2, stdout);
    return 0;
}
