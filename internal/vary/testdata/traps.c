/* What a joint program could get wrong. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef O0
#include <limits.h>
#include <stddef.h>
#endif
#include <stddef.h>

/* The layout of these shows as a length, as an offset and in the order of values. */
struct measured {
    char first;
#ifdef O0
    long extra;
#endif
    short last;
};
static char room[sizeof(struct measured)];

struct placed {
    int first;
#ifdef O1
    int extra;
#endif
    int last;
};

static struct filled {
    int first;
#ifdef O2
    int extra;
#endif
    int last;
} filled = {1, 2};

/* Only the size of this one does. */
struct node {
    struct node *next;
#ifdef O1
    long weight;
#endif
    int value;
#ifndef O2
    char name[9];
#endif
};

enum step {
    FIRST,
#ifdef O2
    MIDDLE,
#endif
    LAST
};

#ifdef O0
static const int N = 4; /* a local n hides it where case does not count */
static int scale(int x) { int n = x + 1; return n * N; }
#else
static int scale(int x) { return x - 1; }
#endif

#ifdef O1
static const char *who(int unused) { (void)unused; return __func__; }
#define WHO() who(0)
#else
static const char *who(void) { return __func__; }
#define WHO() who()
#endif

#ifdef O2
typedef int number;
typedef number (*operation)(number);
static operation unused_but_first;
#endif
static struct { int (*apply)(int); } callback = {scale};

static int shadows(int x) {
    int total = x;
    {
#ifdef O0
        int x = scale(total);
#endif
#ifdef O1
        total += 100;
#endif
        total += x;
    }
    return total;
}

/* The array outlives its branch. */
static size_t outlives(const char *text) {
#ifdef O2
    char copy[16] = "a longer one";
    text = copy;
#endif
    char other[16];
    memset(other, 'x', sizeof other);
    return strlen(text) + (other[3] == 'x');
}

static int jumps(int x) {
    switch (x) {
    case 0:
        x += 2;
#ifdef O0
    case 1:
        if (x == 1) goto failed;
        break;
#endif
    default:
        x += 7;
    }
#ifdef O1
    if (x > 7) goto again;
    x++;
again:
    x *= 2;
#else
    if (x > 8) goto again;
    x--;
again:
    x *= 3;
#endif
    return x;
#ifdef O0
failed:
    return -1;
#endif
}

int main(void) {
    struct node *n = malloc(sizeof *n), blank = {0};
    memset(n, 0, sizeof *n);
#ifdef O1
    n->weight = 5;
    blank.value = (int)n->weight;
#endif
    printf("%d %d %d\n", (int)sizeof room, (int)offsetof(struct placed, last), filled.last);
    printf("%d %d %d %d\n", (int)sizeof(struct node), sizeof blank > 24, blank.value, LAST);
    printf("%d %s %d %d\n", callback.apply(3), WHO(), shadows(2), (int)outlives("one"));
    printf("%d %d %d\n", jumps(0), jumps(1), jumps(2));
    struct node row[3] = {0}, *cursor = row + 1;
    cursor[1].value = 8;
    printf("%d %d\n", row[2].value, (int)(&cursor[1] - row));
    printf("%d\n", (int)((char *)cursor - (char *)row));
#ifdef CHAR_BIT
    puts("limits");
#endif
#ifdef O2
    unused_but_first = callback.apply;
#endif
    free(n);
    return 0;
}
