/* Text that is walked from both ends, searched, copied and built up; a scanner that borrows it. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct builder { char *bytes; size_t length, room; };
struct scanner { const char *at; int depth; };
static const struct { const char *name; int weight; } units[] = {{"g", 1}, {"kg", 1000}};

static void reverse(char *s) {
    char *end = s + strlen(s) - 1;
    while (s < end) {
        char c = *s;
        *s++ = *end;
        *end-- = c;
    }
}

static char *trimmed(char *s) {
    while (isspace((unsigned char)*s)) s++;
    size_t n = strlen(s);
    while (n > 0 && isspace((unsigned char)s[n - 1])) s[--n] = 0;
    return s;
}

static void squeeze(char *s, int gone) {
    char *to = s;
    for (const char *from = s; *from; from++)
        if (*from != gone) *to++ = *from;
    *to = '\0';
}

static size_t length(const char *s) {
    const char *p = s;
    while (*p) p++;
    return p - s;
}

static const char *longer(const char *a, const char *b) { return length(a) >= length(b) ? a : b; }

static int add(struct builder *b, const char *text) {
    size_t n = strlen(text);
    if (b->length + n + 1 > b->room) {
        size_t room = 2 * (b->length + n + 1);
        char *grown = realloc(b->bytes, room);
        if (grown == NULL) return -1;
        b->bytes = grown;
        b->room = room;
    }
    memcpy(b->bytes + b->length, text, n + 1);
    b->length += n;
    return 0;
}

static int sum(struct scanner *s);

static int factor(struct scanner *s) {
    int value = 0;
    if (*s->at == '(') {
        s->at++;
        s->depth++;
        value = sum(s);
        s->at++;
    }
    while (isdigit((unsigned char)*s->at)) value = 10 * value + (*s->at++ - '0');
    return value;
}

static int sum(struct scanner *s) {
    int value = factor(s);
    while (*s->at == '+' || *s->at == '*') value = *s->at++ == '+' ? value + factor(s) : value * factor(s);
    return value;
}

static const char *name_of(int n) {
    switch (n) {
    case 0: return "none";
    case 1: return "one";
    default: return "many";
    }
}

int main(void) {
    char line[32] = "  key = some value ";
    char *equals = strchr(line, '=');
    if (equals) {
        char value[32];
        strcpy(value, equals + 1);
        *equals = '\0';
        squeeze(value, 'e');
        reverse(value);
        printf("[%s]\n", trimmed(value));
    }
    puts(trimmed(line));
    memmove(line + 1, line, 6);
    printf("%s %s %d\n", line, longer(line, "abc"), atoi("42") + (int)strspn(line, " "));

    struct builder b = {0};
    for (int i = 0; i < 3; i++) add(&b, name_of(i));
    printf("%s %zu %c\n", b.bytes, b.length, "0123456789abcdef"[b.length]);
    free(b.bytes);

    struct scanner s = {"2*(3+4)+(1)", 0};
    int value = sum(&s);
    printf("%d %d %s\n", value * units[1].weight, s.depth, units[1].name);
    while (fgets(line, sizeof line, stdin)) printf("%zu\n", strcspn(line, "\n"));
    return 0;
}
