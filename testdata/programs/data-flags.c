/* Enums of bits that may become a type of their own, beside those that must stay numbers. */
#include <stdio.h>
#include <stdlib.h>

typedef enum {
    READ = 1 << 0, /* may be opened */
    WRITE = 1 << 1,
    RUN = 0x4,
    BOTH = READ | WRITE,
} access;
enum style { PLAIN, BOLD = 1, WIDE = 2, FAINT = 8 };
enum step { ONE = 1, TWO = 2, FOUR = 4 };

struct file { const char *name; access allowed; enum style style; };

static struct file files[] = {{"notes", READ | WRITE, BOLD}, {"tool", ~WRITE & (READ | RUN)}, {"lost"}};
static access mask = BOTH, defaults[2] = {BOTH | RUN, ~BOTH & RUN};

static access revoke(access from, access which) { return from & ~which; }

static access widen(struct file *f)
{
    f->style |= WIDE;
    return RUN;
}

/* Is called through a pointer, so that the table stays a static. */
static void protect(int which) { defaults[which] &= ~WRITE | defaults[1 - which]; }

static void describe(const struct file *f)
{
    enum style style = f->style;
    printf("%s %c%c%c %d %u", f->name, f->allowed & READ ? 'r' : '-', (f->allowed & WRITE) != 0 ? 'w' : '-',
           !(f->allowed & RUN) ? '-' : 'x', f->allowed, style);
    if (!f->allowed)
        printf(" none");
    if ((f->allowed & BOTH) == BOTH || f->allowed == mask)
        printf(" both");
    if (f->style == PLAIN || f->style > BOLD)
        printf(" %ld %ld %d", (long)~(int)f->style, (long)~f->style, (f->style | FAINT) + 1);
    printf("\n");
}

int main(int count, char **words)
{
    struct file *made = calloc(1, sizeof *made), own = {"own", 0, FAINT};
    access asked = count > 1 ? RUN : READ;
    enum step step = ONE | FOUR;
    made->name = "made";
    made->allowed ^= asked | WRITE;
    own.allowed |= widen(&own);
    own.allowed = own.allowed | files[1].allowed;
    files[0].allowed &= ~files[1].allowed;
    mask &= ~READ;
    for (int i = 0; i < 3; i++)
        describe(&files[i]);
    describe(made);
    describe(&own);
    step += 1;
    void (*change)(int) = protect;
    change(0);
    defaults[1] |= READ;
    printf("%d %d\n", defaults[0], defaults[0] == defaults[1]);
    printf("%d %d %d\n", revoke(own.allowed, READ), step & TWO, words[0] != NULL);
    free(made);
    return 0;
}
