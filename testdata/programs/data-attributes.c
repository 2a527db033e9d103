/* Constructors, cleanups, asm labels and barriers, and attributes that change nothing. */
#include <stdio.h>
#include <stdlib.h>

extern int absolute(int) __asm__("abs");
int renamed(int n) __asm__("renamed_in_assembly");
int renamed(int n) { return n + 1; }
int stored __asm__("stored_in_assembly") = 4;

static int started;
__attribute__((constructor(200))) static void start_second(void) { started = started * 10 + 2; }
__attribute__((constructor)) static void start_last(void) { started = started * 10 + 3; }
__attribute__((constructor(150))) static void start_first(void) { started = started * 10 + 1; }
__attribute__((destructor)) static void finish(void) { printf("finished\n"); }

__attribute__((weak)) int overridable(void) { return 6; }
__attribute__((noinline, cold, format(printf, 1, 0))) static void note(const char *text) { puts(text); }
static inline __attribute__((always_inline, const)) int square(int n __attribute__((unused))) { return n * n; }
_Noreturn static void leave(int status) { exit(status); }
_Static_assert(sizeof(int) == 4, "int has 32 bits");

static void report(int *value) { printf("drop %d\n", *value); *value = -1; }
static void release(void *holder) { free(*(char **)holder); printf("released\n"); }
#define SCOPED __attribute__((cleanup(report)))

static int early(int n)
{
    SCOPED int outer = 1;
    if (n > 1) {
        SCOPED int inner = 2;
        __attribute__((cleanup(release))) char *text = malloc(4);
        if (n > 2)
            return inner + outer;
    }
    return outer;
}

static void loops(void)
{
    for (SCOPED int i = 10; i < 15; i++) {
        SCOPED int each = i * 10;
        if (i == 10)
            continue;
        switch (i) {
        case 11: {
            SCOPED int arm = 7;
            break;
        }
        case 12:
            goto done;
        }
    }
done:
    note("done");
    int rounds = 0;
again:;
    SCOPED int repeated = rounds;
    if (++rounds < 2)
        goto again;
}

int main(void)
{
    printf("%d %d %d %d %d\n", started, absolute(-3), renamed(stored), overridable(), square(3));
    __asm__ volatile("" ::: "memory");
    for (int n = 1; n <= 3; n++)
        printf("gave %d\n", early(n));
    loops();
    printf("%d\n", ({ SCOPED int last = 8; last + 1; }));
    printf("%s\n", __func__);
    leave(3);
}
