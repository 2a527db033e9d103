/* Variable arrays and alloca. */
#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int evaluations;
static int length(int n) { evaluations++; return n; }

static void fill(int rows, int columns, double m[rows][columns])
{
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            m[r][c] = r * 10 + c;
}

static double trace(int n, double (*m)[*]);
static double trace(int n, double (*m)[n])
{
    double total = 0;
    for (int i = 0; i < n; i++, m++)
        total += (*m)[i];
    return total;
}

static int last(int n, const int items[static n]) { return items[n - 1]; }

static int depth(int n)
{
    char name[n + 1];
    memset(name, 'a' + n, n);
    name[n] = 0;
    return n ? depth(n - 1) + name[0] + (int)strlen(name) : 0;
}

static int chain(int count)
{
    struct link { struct link *next; int value; } *head = NULL;
    int total = 0;
    for (int i = 1; i <= count; i++) {
        struct link *l = alloca(sizeof *l);
        l->next = head;
        l->value = i;
        head = l;
    }
    for (; head; head = head->next)
        total = total * 2 + head->value;
    return total;
}

int main(void)
{
    int n = 3;
    double square[length(n)][length(n)];
    typedef int row[n + 1];
    n = 50;
    row r;
    long mixed[2][n][3];

    fill(3, 3, square);
    printf("%d %zu %zu %zu %zu\n", evaluations, sizeof square, sizeof square[0], sizeof(row), sizeof mixed[1]);
    for (size_t i = 0; i < sizeof r / sizeof *r; i++)
        r[i] = (int)i * 7;
    printf("%g %d %d %d\n", trace(3, square), last(4, r), depth(4), chain(5));

    mixed[1][49][2] = 99;
    long (*plane)[n][3] = mixed;
    plane += 1;
    printf("%ld %td %td\n", (*plane)[49][2], plane - mixed, &mixed[1][49][2] - &mixed[0][0][0]);

    int (*heap)[n] = malloc(sizeof(int[4][n]));
    heap[3][n - 1] = 8;
    size_t size = sizeof(char[length(6)]);
    printf("%d %zu %d\n", ((int *)heap)[199], size, evaluations);
    free(heap);

    /* Each round gives its array back, or this would take 4 GB. */
    long total = 0;
    for (int round = 0; round < 20000; round++) {
        char scratch[200000 + round % 2];
        scratch[round] = 1;
        if (round % 3 == 0)
            continue;
        total += scratch[round] + (long)(sizeof scratch % 2);
    }
    printf("%ld\n", total);
    return 0;
}
