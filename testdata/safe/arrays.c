/* Arrays that are sorted in parts, rows of a table, a ring, results through parameters, and statics. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { double x, y; } point;
struct ring { unsigned head, count; int items[4]; };
struct account { int id; long balance; };

static struct account accounts[4]; /* by order of opening */
static int opened;
static unsigned seed = 7;

static unsigned next_random(void) { return (seed = seed * 1103515245 + 12345) >> 16 & 0xff; }

static void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

static void quick(int *v, int n) {
    if (n < 2) return;
    int last = 0;
    for (int i = 1; i < n; i++)
        if (v[i] < v[0]) swap(&v[++last], &v[i]);
    swap(&v[0], &v[last]);
    quick(v, last);
    quick(v + last + 1, n - last - 1);
}

static void merge_sort(int *v, size_t n) {
    if (n < 2) return;
    size_t half = n / 2, i = 0, j = half, k = 0;
    merge_sort(v, half);
    merge_sort(v + half, n - half);
    int *spare = malloc(n * sizeof *spare);
    while (i < half || j < n) spare[k++] = j == n || (i < half && v[i] <= v[j]) ? v[i++] : v[j++];
    memcpy(v, spare, n * sizeof *v);
    free(spare);
}

static void extremes(const int *v, int n, int *least, int *most) {
    *least = *most = v[0];
    for (const int *p = v + n - 1; p > v; p--) {
        if (*p < *least) *least = *p;
        if (*p > *most) *most = *p;
    }
}

static void multiply(const int a[2][2], const int b[2][2], int out[2][2]) {
    memset(out, 0, 2 * sizeof *out);
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            for (int k = 0; k < 2; k++) out[i][j] += a[i][k] * b[k][j];
}

static void put(struct ring *r, int value) { r->items[(r->head + r->count++) % 4] = value; }

static int take(struct ring *r, int *value) {
    if (r->count == 0) return 0;
    *value = r->items[r->head];
    r->head = (r->head + 1) % 4;
    r->count--;
    return 1;
}

static double distance(const point *a, const point *b) { return hypot(a->x - b->x, a->y - b->y); }

static struct account *account_of(int id) {
    for (int i = 0; i < opened; i++)
        if (accounts[i].id == id) return &accounts[i];
    struct account *fresh = &accounts[opened++];
    fresh->id = id;
    return fresh;
}

int main(void) {
    int v[12], w[12], least, most;
    for (int i = 0; i < 12; i++) v[i] = w[i] = next_random();
    quick(v, 12);
    merge_sort(w, 12);
    extremes(w, 12, &least, &most);
    swap(&least, &most);
    for (int i = 0; i < 12; i++) printf("%d/%d ", v[i], w[i]);
    printf("%d %d\n", least, most);

    const int a[2][2] = {{1, 2}, {3, 4}};
    int square[2][2];
    multiply(a, a, square);
    printf("%d %d\n", square[0][1], square[1][1]);

    struct ring r = {0};
    for (int i = 0; i < 3; i++) put(&r, i * i);
    for (int value; take(&r, &value);) printf("%d ", value);

    point corners[] = {{0, 0}, {3, 4}, {3, 0}};
    for (int i = 0; i < 3; i++) printf("%.1f ", distance(&corners[i], &corners[(i + 1) % 3]));

    for (int i = 0; i < 6; i++) account_of(i % 3)->balance += i;
    printf("%ld\n", account_of(2)->balance);
    return 0;
}
