/* Owners that change places: exchanged, rotated, and moved with their records. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct slot { char *key; int count; };
struct map { struct slot *slots; size_t room, used; };

static size_t place(const struct slot *slots, size_t room, const char *key) {
    size_t at = (size_t)key[0] % room;
    while (slots[at].key && strcmp(slots[at].key, key) != 0) at = (at + 1) % room;
    return at;
}

static void grow(struct map *m) {
    struct slot *old = m->slots;
    size_t count = m->room;
    m->room = count ? count * 2 : 2;
    m->slots = calloc(m->room, sizeof *m->slots);
    for (size_t i = 0; i < count; i++) {
        if (!old[i].key) continue;
        size_t at = place(m->slots, m->room, old[i].key);
        m->slots[at] = old[i];
    }
    free(old);
}

static void tally(struct map *m, const char *key) {
    if (m->used * 2 >= m->room) grow(m);
    struct slot *s = &m->slots[place(m->slots, m->room, key)];
    if (!s->key) {
        s->key = strdup(key);
        m->used++;
    }
    s->count++;
}

/* It also exchanges a slot with itself. */
static void sort(struct slot *slots, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t best = i;
        for (size_t j = i + 1; j < count; j++)
            if (slots[j].count > slots[best].count) best = j;
        struct slot kept = slots[i];
        slots[i] = slots[best];
        slots[best] = kept;
    }
}

typedef struct tree { int key, height; struct tree *left, *right; } tree;

static int height(const tree *t) { return t ? t->height : 0; }

static void measure(tree *t) {
    t->height = 1 + (height(t->left) > height(t->right) ? height(t->left) : height(t->right));
}

static tree *rotate_left(tree *x) {
    tree *y = x->right;
    tree *middle = y->left;
    y->left = x; /* the rotation itself */
    x->right = middle;
    measure(x);
    measure(y);
    return y;
}

static tree *append(tree *t, int key) {
    if (!t) {
        t = calloc(1, sizeof *t);
        t->key = key;
    } else {
        t->right = append(t->right, key);
    }
    measure(t);
    return height(t->right) > height(t->left) + 1 ? rotate_left(t) : t;
}

static void mirror(tree *t) {
    if (!t) return;
    tree *left = t->left;
    t->left = t->right;
    t->right = left;
    printf("%d/%d ", t->key, t->height);
    mirror(t->left);
    mirror(t->right);
}

int main(void) {
    const char *words[] = {"a", "b", "c", "a", "dd", "e", "b", "a"};
    struct map m = {0};
    char *copies[8];
    for (int i = 0; i < 8; i++) {
        tally(&m, words[i]);
        copies[i] = strdup(words[i]);
    }
    sort(m.slots, m.room);
    for (size_t i = 0; i < m.used; i++) printf("%s=%d ", m.slots[i].key, m.slots[i].count);
    for (int i = 0; i < 8; i++) {
        int j = i * 3 % 8;
        char *kept = copies[i];
        copies[i] = copies[j];
        copies[j] = kept;
        printf("%s ", copies[i]);
    }
    tree *root = NULL;
    for (int key = 0; key < 12; key++) root = append(root, key);
    mirror(root);
    putchar('\n');
    return 0;
}
