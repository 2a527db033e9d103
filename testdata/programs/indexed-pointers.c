/* Pointers that Ada indexes as arrays, beside those that it must not; and the forms that spare conversions. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char byte;
struct cell { int weight; char tag; };
struct row { struct cell *cells; byte *marks; unsigned count; struct row *others; };

static long *totals;

static void sort(int *values, int n) {
    for (int i = 1; i < n; i++) {
        int held = values[i], j = i;
        while (j > 0 && values[j - 1] > held) {
            values[j] = values[j - 1];
            j--;
        }
        values[j] = held;
    }
}

static int around(const int *middle, int reach) { return middle[-reach] + middle[reach] + middle[reach - 1]; }

static int before(const int *end, size_t back) { return end[back - 1] + end[back - 2] + end[back - 3]; }

static void fill(struct row *row) {
    for (unsigned i = 0; i < row->count; i++) {
        row->cells[i].weight = i * i;
        row->cells[i].tag = 'a' + i;
        row->marks[i] = row->cells[i].weight + 250;
        row->marks[i] ^= row->marks[i] >> 3;
    }
    for (int i = 0; i < 2; i++) row->others[i].count = row->others[i].count + row->cells[i].weight;
}

static void tables(void) {
    int *values = malloc(8 * sizeof *values), grid[2][3] = {{1, 2, 3}, {4, 5, 6}}, *second = grid[1];
    struct row others[2] = {{0}}, row = {calloc(4, sizeof *row.cells), malloc(4), 4, others};
    if (!values || row.marks == NULL) return;
    for (int i = 0; i < 8; i++) values[i] = i * 37 % 11;
    sort(values, 8);
    fill(&row);
    totals = calloc(3, sizeof *totals);
    for (size_t k = 0; k < 3; k++) totals[k] = totals[k] + values[k + 4] + second[(int)k - 2] + second[(int)k - 1];
    printf("%d %d %d\n", *values, around(values + 3, 2), before(&values[5], 0));
    printf("%ld %ld %d %c %u\n", totals[0], totals[2], row.marks[3], row.cells[2].tag, others[1].count);
    free(values), free(totals), free(row.cells), free(row.marks);
}

static void split(unsigned word, int *high, int *low, int *odd) {
    *high = word >> 16;
    *low = word & 0xffff;
    if (word & 1) *odd = 1;
}

static void say(const char *what, const char *text) { printf("%s %s\n", what, text); }

static const char *last;
static int keep(const char *text) { return last = text, 1; }

static void texts(void) {
    char name[16], copy[16];
    strcpy(name, "first");
    snprintf(copy, sizeof copy, "<%s>", name);
    sscanf("word", "%s", name);
    say("copy", copy), say("name", name), say("both", "literal");
    keep("one");
    printf("%d %s\n", keep("two"), strchr(strcat(copy, "!"), 'r'));
    printf("%s %zu %zu\n", last, 9 - sizeof "a\"b" * 2, sizeof "" - sizeof "x\n");
}

enum { SMALL = 7, LARGE = 300 };
static const unsigned long long wide[] = {0x9630077700000000, 1, 18446744073709551615u};

static void bits(byte a, byte b, unsigned short s, signed char c, int n) {
    unsigned short packed = s;
    unsigned word = 0x80000000u;
    printf("%d %d %d %d %u\n", ~(a | b), ~(s & a), ~(a & SMALL), ~(c ^ a), ~((unsigned)a | b));
    packed |= (unsigned short)((unsigned short)(s + 9) << n);
    word |= (unsigned)(c << 3) ^ a;
    printf("%u %u %d %d\n", packed, word, a == LARGE, (byte)(a + b) < SMALL);
    printf("%d %d %d\n", (byte)(a << n), (unsigned short)(s >> n), (byte)(~a * b - c));
    printf("%u %u %llx\n", (unsigned)((1 << n) - 1), (unsigned)((unsigned long)s << (n + 15)), wide[n % 3]);
}

int main(void) {
    int high, low, odd = 5;
    tables();
    split(0x12340002, &high, &low, &odd);
    printf("%d %d %d\n", high, low, odd);
    texts();
    bits(1, 2, 3, -4, 3);
    bits(44, 215, 65530, -128, 20);
    return 0;
}
