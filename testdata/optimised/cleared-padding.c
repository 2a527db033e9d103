#include <stdio.h>
#include <string.h>

struct gapped {
    char tag;
    long value;
    union {
        short narrow;
        long wide;
    } either;
    char name[3];
};

static struct gapped blank;

/* Leaves ones where the next call's locals will lie. */
static void soil(void)
{
    volatile unsigned char junk[1024];
    for (int i = 0; i < 1024; i++)
        junk[i] = 0xff;
}

static int is_blank(void)
{
    struct gapped empty = {0};
    return memcmp(&empty, &blank, sizeof empty) == 0;
}

static int sum(void)
{
    const struct gapped pair[2] = {{.tag = 1, .name = "ab"}};
    int total = 0;
    for (size_t i = 0; i < sizeof pair; i++)
        total += ((const unsigned char *)pair)[i];
    return total;
}

static void (*volatile soiling)(void) = soil;
static int (*volatile checks[])(void) = {is_blank, sum};

int main(void)
{
    for (int i = 0; i < 2; i++) {
        soiling();
        int result = checks[i]();
        printf("%d\n", result);
    }
    return 0;
}
