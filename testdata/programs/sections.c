/* What the linker decides: the members of a named section, and weak names that may be missing. */
#include <stdio.h>

struct command { const char *name; int (*run)(int); long weight, spare; };

#define COMMAND(name, weight) \
    static const struct command name##_entry __attribute__((section("commands"), used, aligned(8))) = \
        {#name, name, weight}

static int half(int n) { return n / 2; }
static int square(int n) { return n * n; }
COMMAND(half, 3);
COMMAND(square, 50);

extern const struct command __start_commands[], __stop_commands[];
extern int __start_counts, __stop_counts;

static int visits __attribute__((section("counts"))) = 1;

static int visit(void) {
    static int inner __attribute__((section("counts"), used)) = 20;
    return ++inner + visits;
}

extern int absent_value __attribute__((weak));
#pragma weak absent_hook
void absent_hook(int);
static int magnitude(int) __attribute__((weakref("abs")));
static void (*const hooks[])(int) = {absent_hook};

int main(void) {
    long total = 0;
    for (const struct command *c = __start_commands; c < __stop_commands; c++)
        total += c->run(8) * c->weight + c->name[0];
    printf("%d %ld\n", (int)(__stop_commands - __start_commands), total);
    visits = 2;
    for (int *count = &__start_counts; count != &__stop_counts; count++)
        *count *= 10;
    printf("%d\n", visit());
    if (absent_hook)
        absent_hook(1);
    printf("%d %d %d\n", &absent_value ? absent_value : -1, magnitude ? magnitude(-5) : 0, hooks[0] == NULL);
    return 0;
}
