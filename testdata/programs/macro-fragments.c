/* Macros that are no whole expression or statement, or that paste or quote. */
#include <assert.h>
#include <stdio.h>

#define local static
#define KB *(1 << 10)
#define Freq fc.freq
#define SHOW(...) printf(__VA_ARGS__)
#define SHOW_IF(level, ...) if (verbosity >= level) { SHOW(__VA_ARGS__); }
#define FAIL(code) return ERROR_##code
#define FAIL_IF(test, code) if (test) { FAIL(code); }
#define ENTRY(name) {#name, ERROR_##name}
#define EACH(i, n) for (int i = 0; i < n; i++)
#define BOTH 1, 2
#define ADD(a, b) (a + b + __LINE__ * 0)
#define late 3
#define TRACE(arguments)

enum { ERROR_none, ERROR_size, ERROR_late };
struct node { union { int freq, code; } fc; int dad; };
local const struct { const char *name; int code; } errors[] = {ENTRY(size), ENTRY(late)};
local const char *const texts[] = {[ERROR_none] = "fine", [ERROR_size] = "too large"};
local int verbosity = 1;

local int sum(int a, int b) { return a + b; }

local int check(struct node *n)
{
    static int calls;
    assert(n != NULL && ++calls < 9);
    FAIL_IF(n->Freq > 2 KB, size);
    if (n->fc.freq == late)
        FAIL(late);
    switch (calls) {
    case 1:
        TRACE((stderr, "first; %d)", undeclared));
    }
    FAIL(none);
}

int main(void)
{
    struct node n = {.fc = {0}, .dad = 1};
    EACH(i, 3) {
        n.Freq = i * 2 KB;
        SHOW_IF(1, "%d %s\n", i, texts[check(&n)]);
        SHOW_IF(2, "never\n");
    }
    SHOW("%s %s %d %d\n", errors[0].name, errors[1].name, sum(BOTH), ADD(1, 2));
    return 0;
}
