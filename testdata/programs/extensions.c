/* The rarer extensions of gcc: nested functions, foreign layouts, forward parameters and more. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DUMP(object) dump(&(object), sizeof(object))

static void dump(const void *object, size_t size) {
    for (size_t k = 0; k < size; k++)
        printf("%02x", ((const unsigned char *)object)[k]);
    printf(" (%zu)\n", size);
}

static int nest(int factor) {
    int total = 0, order[] = {3, 1, 2};
    static int calls;
    auto int odd(int n);

    /* Adds to the total. */
    void add(int amount) {
        int scaled(void) { return amount * factor; }
        total += scaled();
        calls++;
    }
    int even(int n) { add(n); return n == 0 ? 1 : odd(n - 1); }
    int odd(int n) { return n == 0 ? 0 : even(n - 1); }
    int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

    qsort(order, 3, sizeof *order, compare);
    add(order[0]);
    factor++;
    int parity = odd(5);
    return total * 100 + calls * 10 + parity;
}

static int last(size_t n; const int values[n], size_t n) { return values[n - 1]; }

typedef union { int *whole; short *half; } either __attribute__((transparent_union));
int first_half(either e);
int first_half(short *half) { return *half; }

struct __attribute__((ms_struct)) mixed { char a : 3; int b : 5, c : 30; short : 0; char d; long : 0; short e : 4; };
struct __attribute__((ms_struct, packed)) squeezed { char a; int b : 5; short c : 9, d : 9; };

struct __attribute__((scalar_storage_order("big-endian"))) header {
    unsigned char version : 4, words : 4, kind;
    unsigned short flags : 3, offset : 13;
    int delta : 24, spare : 8;
    short ports[2];
    long stamp;
};
static struct header fixed = {4, 5, 6, 2, 0x123, -2, 1, {80, -443}, 0x1122334455};
static struct header *find(void) { return &fixed; }

struct ticket { short serving, next; };
static _Atomic struct ticket desk;
static _Atomic double level;

int main(void) {
    static struct mixed mixed = {-1, 7, 0x1234567, 'd', 5};
    static struct squeezed squeezed = {1, 2, 3, 4};
    short halves[] = {11, 12};
    int values[] = {4, 8, 15};

    printf("%d %d %d\n", nest(10), last(values, 3), first_half(halves));
    mixed.b += 3;
    DUMP(mixed);
    DUMP(squeezed);

    fixed.offset += 0x100;
    find()->delta -= 5;
    fixed.ports[1]++;
    fixed.stamp <<= 4;
    DUMP(fixed);
    struct header copy = {.words = values[0], .offset = values[2], .ports = {values[1]}};
    printf("%d %x %d %d %lx %d %d\n", fixed.version, fixed.offset, find()->delta, fixed.ports[1], fixed.stamp,
           copy.offset, copy.ports[0]);

    struct ticket one = {1, 2}, guess = {9, 9};
    atomic_store(&desk, one);
    int done = atomic_compare_exchange_strong(&desk, &guess, ((struct ticket){3, 4}));
    struct ticket seen = desk;
    atomic_store(&level, 1.5);
    printf("%d %d %d %g\n", done, guess.next, seen.serving, atomic_exchange(&level, 2));
    return 0;
}
