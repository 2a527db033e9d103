#include <stdio.h>

struct tally {
    int count, total;
};

struct secret; /* only one program completes it */

int verbosity;

int run(void);
int mode(void);
const char *greeting(void);
void add(struct tally *tally, int value);
int peek(struct secret *secret, int (*look)(struct secret *));
int twice(int *value);
void fail(const char *why);
extern const int answer;

static inline void show(const struct tally *tally)
{
    printf("%d values, %d in all, mode %d\n", tally->count, tally->total, mode());
}
