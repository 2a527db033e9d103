/* Unions, anonymous members, packed and aligned layouts, and flexible members. */
#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

union pun { float f; uint32_t u; unsigned char bytes[4]; };
struct value {
    int kind;
    union {
        long integer;
        double real;
        struct { short x, y; };
        const char *text;
    };
};
struct __attribute__((packed)) header { char tag; int length; short ports[2]; double weight; };
#pragma pack(push, 2)
struct halfway { char c; long l; char d; };
#pragma pack(pop)
struct raised { char c; int n __attribute__((aligned(16))); char d; };
struct __attribute__((aligned(32))) line { int first; };
struct outer { char c; struct header h; struct line l; };
struct message { int length; char text[]; };
struct samples { char count; double at[]; };
struct old_style { int count; int items[1]; };
struct zero_length { short count; long items[0]; };
struct empty {};
enum __attribute__((packed)) small { ONE = 1, MANY = 200 };

static struct message greeting = { 5, "hello" };
static struct samples fixed = { 2, { 1.5, -2.5 } };
static struct value values[] = { { 0, { 7 } }, { 1, .real = 0.25 }, { 2, .x = 3, .y = 4 }, { 3, .text = "four" } };
static union { char c; long l; } first_only = { 'a' };
static alignas(64) char buffer[10];

static struct header make_header(int length) { struct header h = { 'h', length, { 1, 2 }, 0.5 }; return h; }

int main(void)
{
    union pun p = { 1.0f };
    struct outer o = { 'o' };
    struct halfway half[2] = { { 1, 2, 3 }, { 4, 5, 6 } };
    alignas(32) int local = 1;
    static struct message inner = { 2, { 'h', 'i', 0 } };

    p.bytes[3] |= 0x80;
    printf("%x %g %ld\n", p.u, p.f, first_only.l);
    printf("%ld %g %d %s\n", values[0].integer, values[1].real, values[2].x * values[2].y, values[3].text);
    printf("%zu %zu %zu %zu %zu %zu\n", sizeof(struct header), sizeof half, sizeof(struct raised), sizeof o,
           sizeof(struct empty), sizeof(enum small));
    printf("%zu %zu %zu %zu\n", offsetof(struct header, ports[1]), offsetof(struct raised, d),
           offsetof(struct outer, h.weight), alignof(struct outer));
    printf("%d %d %d\n", (int)((uintptr_t)buffer % 64), (int)((uintptr_t)&local % 32), (int)((uintptr_t)&o.l % 32));

    o.h = make_header(1000);
    o.h.length += 24;
    for (int i = 0; i < 2; i++)
        o.h.ports[i] <<= 4;
    half[1].l *= half[0].l;
    printf("%d %d %g %ld %d\n", o.h.length, o.h.ports[1], o.h.weight, half[1].l, (int)((char *)&half[1].d - (char *)half));

    struct message *m = malloc(sizeof *m + 8);
    struct old_style *old = malloc(sizeof *old + 4 * sizeof(int));
    struct zero_length *zero = malloc(sizeof *zero + 3 * sizeof(long));
    strcpy(m->text, "dynamic");
    for (old->count = 0; old->count < 5; old->count++)
        old->items[old->count] = old->count * 3;
    for (int i = 0; i < 3; i++)
        zero->items[i] = -i;
    printf("%s %c %d %ld %zu\n", m->text, m->text[3], old->items[4], zero->items[2], sizeof(struct samples));
    printf("%s %g %s %zu\n", greeting.text, fixed.at[0] + fixed.at[1], inner.text, sizeof greeting);
    free(m); free(old); free(zero);
    return 0;
}
