/* A hash table with chains and copied keys, a trie, and a matrix of rows. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct entry { char *key; int count; struct entry *next; };
struct table { struct entry **buckets; size_t size; };
struct trie { struct trie *child[26]; int ends; };

static unsigned hash(const char *s) {
    unsigned h = 5381;
    while (*s) h = h * 33 + (unsigned char)*s++;
    return h;
}

static struct table *table_new(size_t size) {
    struct table *t = malloc(sizeof *t);
    t->buckets = calloc(size, sizeof *t->buckets);
    t->size = size;
    return t;
}

static void table_add(struct table *t, const char *key) {
    unsigned at = hash(key) % t->size;
    for (struct entry *e = t->buckets[at]; e; e = e->next) {
        if (strcmp(e->key, key) == 0) {
            e->count++;
            return;
        }
    }
    struct entry *e = malloc(sizeof *e);
    e->key = malloc(strlen(key) + 1);
    strcpy(e->key, key);
    e->count = 1;
    e->next = t->buckets[at];
    t->buckets[at] = e;
}

static int table_get(const struct table *t, const char *key) {
    const struct entry *e = t->buckets[hash(key) % t->size];
    while (e && strcmp(e->key, key)) e = e->next;
    return e ? e->count : 0;
}

static void table_free(struct table *t) {
    for (size_t i = 0; i < t->size; i++) {
        struct entry *e = t->buckets[i];
        while (e) {
            struct entry *next = e->next;
            free(e->key);
            free(e);
            e = next;
        }
    }
    free(t->buckets);
    free(t);
}

static void trie_add(struct trie *node, const char *word) {
    for (; *word; word++) {
        int at = *word - 'a';
        if (!node->child[at]) node->child[at] = calloc(1, sizeof *node);
        node = node->child[at];
    }
    node->ends++;
}

static int trie_size(const struct trie *node) {
    int total = 1;
    for (int i = 0; i < 26; i++)
        if (node->child[i]) total += trie_size(node->child[i]);
    return total;
}

static int **matrix_new(int rows, int columns) {
    int **m = malloc(rows * sizeof(int *));
    for (int i = 0; i < rows; i++) m[i] = calloc(columns, sizeof(int));
    return m;
}

static int trace(int **m, int n) {
    int total = 0;
    for (int i = 0; i < n; i++) total += m[i][i];
    return total;
}

int main(void) {
    static const char *words[] = {"the", "cat", "then", "the", "car", "cat", "the"};
    struct table *t = table_new(3);
    struct trie root = {0};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        table_add(t, words[i]);
        trie_add(&root, words[i]);
    }
    char *copy = strdup(words[2]);
    copy[3] = '\0';
    printf("%d %d %d %d\n", table_get(t, copy), table_get(t, "cat"), table_get(t, "dog"), trie_size(&root));
    free(copy);
    table_free(t);

    int **m = matrix_new(3, 3);
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 3; k++) m[i][k] = i * 3 + k;
    printf("%d\n", trace(m, 3));
    for (int i = 0; i < 3; i++) free(m[i]);
    free(m);
    return 0;
}
