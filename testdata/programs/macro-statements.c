/* Statement macros that no function can stand for, and the names that they capture, hide and declare. */
#include <stdio.h>

#define NEED(n) do { if (left < (n)) goto starved; } while (0)
#define FAIL(code) return printf("failed\n"), (code)
#define SKIP_IF(test) if (test) continue
#define TWICE(into, value) do { int once = (value); (into) += once * (value); } while (0)
#define LEAVE_IF(n) do { if (i == (n)) goto next; } while (0)
#define DECLARE(name, test) int name = 5; if (test) return name
#define println(n) do { if ((n) > 1) return (n); printf("%d\n", n); } while (0)

static int calls;
static int next_number(void) { return ++calls; }

static int starve(int left)
{
    for (int round = 0; round < 3; round++) {
        NEED(2);
        left -= 2;
        {
            int left = 100 * round; /* another variable of the name that the macro captures */
            NEED(round + 1 - (round == 0));
            printf("%d ", left);
        }
        NEED(left & 1);
        NEED(1 + 1);
    }
    return left;
starved:
    return -1;
}

static int fails(int n)
{
    if (n < 0)
        FAIL(n * 2);
    DECLARE(five, n == 1);
    println(n);
    if (n == 0)
        FAIL(five + 1);
    FAIL(-n);
}

static int jumps(void)
{
    int kept = 3, sum = 0, items[2] = {1, 2};
    for (int i = 0; i < 6; i++) {
        SKIP_IF(i == 1 || i == 2);
        for (int k = 0; k < 3; k++) {
            SKIP_IF(k == 1);
            LEAVE_IF(k + 2);
            LEAVE_IF(5);
            TWICE(sum, kept + next_number());
            TWICE(items[k & 1], 1 - next_number());
        }
        sum++;
    next:;
    }
    return sum + items[0];
}

int main(void)
{
    for (int n = -1; n < 9; n++) {
        printf("%d\n", starve(n));
        printf("%d\n", fails(n));
    }
    printf("%d\n", jumps());
    return 0;
}
