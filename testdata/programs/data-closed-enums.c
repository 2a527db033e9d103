/* Enums that only ever hold their enumerators, in every use that they can have, beside some that hold more. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IS_WARM(c) ((c) == RED || (c) == YELLOW)

/* The colours. */
typedef enum {
    RED,    /* the first */
    YELLOW,
    /* the cold ones */
    GREEN,
    BLUE,
    COLOURS /* their number */
} colour;

enum level { QUIET, LOUD = 0x10, LOUDER, DEAFENING = 1000, UNUSED };
enum mask { NONE, READ, WRITE };
enum counted { FIRST, SECOND, THIRD };
enum { TWICE = 2 * COLOURS };

struct lamp { colour now, history[3]; enum level level; };

static const char *const names[COLOURS] = {[RED] = "red", [YELLOW] = "yellow", [GREEN] = "green", [BLUE] = "blue"};
static const colour cycle[] = {GREEN, RED, BLUE, 1};
static struct lamp spare = {.level = LOUDER};
static colour last;

static colour following(colour c)
{
    switch (c) {
    case RED:
        return YELLOW;
    case YELLOW:
        return GREEN;
    case GREEN:
    case BLUE:
    case COLOURS:
        break;
    }
    return c == GREEN ? BLUE : RED;
}

static int loudness(enum level level)
{
    int steps = 0;
    switch (level) {
    case DEAFENING:
        steps++;
    case LOUDER:
        steps++;
    case LOUD:
        steps++;
    case QUIET:
    case UNUSED:
        break;
    default:
        steps = -1;
    }
    return steps;
}

static void advance(colour *c, colour (*step)(colour)) { last = *c = step(*c); }

int main(void)
{
    struct lamp *lamp = calloc(1, sizeof *lamp), copy;
    colour unset;
    int uses[TWICE] = {0};
    for (int i = 0; i < 6; i++) {
        lamp->history[i % 3] = lamp->now;
        advance(&lamp->now, following);
        uses[lamp->now]++;
        uses[lamp->now + COLOURS] += 2;
        if (i == 0 || lamp->now > YELLOW)
            unset = cycle[i % 4];
        printf("%s %d %d %d %d %d\n", names[lamp->now], last, IS_WARM(last), !last, last == i, unset <= GREEN);
    }
    memcpy(&copy, lamp, sizeof copy);
    memset(lamp, 0, sizeof *lamp);
    lamp->level = copy.history[2] ? DEAFENING : LOUD;
    printf("%d %d %d %d\n", loudness(lamp->level), loudness(spare.level), loudness(QUIET), uses[GREEN + COLOURS]);
    printf("%ld %.1f %d %u\n", (long)spare.level - 20, lamp->level / 8.0, (char)lamp->level, -copy.now);
    printf("%zu %zu %d %d\n", sizeof(colour), sizeof copy, spare.now == RED, spare.level - LOUD < 0);
    free(lamp);

    enum mask both = READ | WRITE;
    for (enum counted n = FIRST; n <= THIRD; n++)
        printf("%d %d\n", n == SECOND, both == WRITE);
    return 0;
}
