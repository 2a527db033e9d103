/* Trees that are rebalanced, pruned and evaluated, and records that are returned with what they own. */
#include <stdio.h>
#include <stdlib.h>

struct node { int key, height; struct node *left, *right; };
typedef struct { size_t rows, columns; double *cells; } grid;

static int height(const struct node *n) { return n ? n->height : 0; }

static void measure(struct node *n) {
    int left = height(n->left), right = height(n->right);
    n->height = 1 + (left > right ? left : right);
}

static struct node *node_new(int key) {
    struct node *n = (struct node *)malloc(sizeof(struct node));
    n->key = key;
    n->height = 1;
    n->left = n->right = NULL;
    return n;
}

static struct node *rotate_left(struct node *x) {
    struct node *y = x->right;
    x->right = y->left;
    measure(x);
    y->left = x;
    measure(y);
    return y;
}

static struct node *insert(struct node *n, int key) {
    if (n == NULL) return node_new(key);
    if (key < n->key) n->left = insert(n->left, key);
    else n->right = insert(n->right, key);
    measure(n);
    return height(n->right) - height(n->left) > 1 ? rotate_left(n) : n;
}

static struct node *least(struct node *n) {
    while (n->left) n = n->left;
    return n;
}

static struct node *without(struct node *root, int key) {
    if (root == NULL) return root;
    if (key < root->key) {
        root->left = without(root->left, key);
    } else if (key > root->key) {
        root->right = without(root->right, key);
    } else if (root->left == NULL) {
        struct node *rest = root->right;
        free(root);
        return rest;
    } else if (root->right == NULL) {
        struct node *rest = root->left;
        free(root);
        return rest;
    } else {
        struct node *next = least(root->right);
        root->key = next->key;
        root->right = without(root->right, root->key);
    }
    return root;
}

static void in_order(const struct node *n, int *out, int *count) {
    if (!n) return;
    in_order(n->left, out, count);
    out[(*count)++] = n->key;
    in_order(n->right, out, count);
}

static void destroy(struct node *n) {
    if (n != NULL) {
        destroy(n->left);
        destroy(n->right);
        free(n);
    }
}

static grid grid_new(size_t rows, size_t columns) {
    grid g;
    g.rows = rows;
    g.columns = columns;
    g.cells = calloc(rows * columns, sizeof(double));
    return g;
}

static double *cell(grid *g, size_t row, size_t column) { return &g->cells[row * g->columns + column]; }

static void grid_free(grid *g) {
    free(g->cells);
    g->cells = NULL;
}

int main(void) {
    struct node *root = NULL;
    int keys[16], count = 0;
    for (int i = 0; i < 12; i++) root = insert(root, i);
    root = without(root, root->key);
    root = without(root, 0);
    in_order(root, keys, &count);
    for (int i = 0; i < count; i++) printf("%d ", keys[i]);
    printf("%d\n", height(root));
    destroy(root);

    grid g = grid_new(2, 3);
    *cell(&g, 1, 2) = 2.5;
    printf("%g\n", g.cells[5]);
    grid_free(&g);
    return 0;
}
