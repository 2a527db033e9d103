/* Extended asm for x86-64, and gcc's vector types. */
#include <cpuid.h>
#include <stdint.h>
#include <stdio.h>

#define swap32(x) ({ uint32_t swapped; __asm__("bswap %0" : "=r"(swapped) : "0"((uint32_t)(x))); swapped; })

static int counter = 40;

static long process_id(void) {
    long result;
    __asm__ volatile("syscall" : "=a"(result) : "a"(39L) : "rcx", "r11", "memory");
    return result;
}

static void operands(void) {
    unsigned long low, high, big = 0xfedcba9876543210, sum = 0;
    unsigned char byte = 0x81;
    unsigned short half = 0x1234;
    unsigned leaf, b, c, d;
    double root = 2.25;
    int step = 2, rounds = 4;
    const char *text = "abc";

    __asm__("mulq %3" : "=a"(low), "=d"(high) : "0"(big), "rm"(big) : "cc");
    __asm__("rolb %[by], %[value]" : [value] "+q"(byte) : [by] "I"(1));
    __asm__("xchgb %b0, %h0" : "+Q"(half));
    __asm__ volatile("lock; xaddl %0, %1" : "+r"(step), "+m"(counter) : : "memory");
    __asm__("sqrtsd %1, %0" : "=x"(root) : "x"(root));
    __asm__("1: addl %k1, %k0\n\tdecl %k1\n\tjnz 1b" : "+r"(sum), "+r"(rounds) : : "cc");
    __asm__("inc{q} %0" : "+r"(text));
    __asm__("" : "+r"(sum));
    __asm__("pause");
    __cpuid(0, leaf, b, c, d);
    printf("%lx %lx %x %x %d %d %g %s\n", high, low, byte, half, step, counter, root, text);
    printf("%x %x %d %x %d\n", swap32(big), swap32(1), leaf > 0, b ^ c ^ d, process_id() > 0);
    printf("%d %d %u\n", !!__builtin_cpu_supports("sse2"), !!__builtin_cpu_supports("avx2"), (unsigned)sum);
}

typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));
typedef unsigned char __attribute__((vector_size(8))) bytes;

static const ints table[2] = {{1, 2, 3, 4}, {5}};

static ints show(ints v) {
    printf("%d %d %d %d\n", v[0], v[1], v[2], v[3]);
    return v;
}

static void vectors(void) {
    ints a = table[0], b = {10, -20, 30, -40};
    floats f = __builtin_convertvector(b, floats) / 4;
    bytes small = {250, 1, 2};
    struct { char tag; ints v; } holder = {'x', {7, 7}};

    show(a * b - 1);
    show(-(a < b) | ~table[1]);
    a[2] = 99;
    a <<= 1;
    holder.v += a;
    holder.v++;
    show(holder.v);
    show(__builtin_shuffle(a, b, (ints){7, 0, 5, 2}));
    show((ints)(f * f));
    small += 10;
    printf("%lx %zu %d %d\n", (unsigned long)small, sizeof holder, (f > 0)[1], show(3 - a)[0]);
}

int main(void) {
    operands();
    vectors();
    return 0;
}
