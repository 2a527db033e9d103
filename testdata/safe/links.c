/* Lists that are changed as they are walked, with the pointers that C uses for that: prev and cur, a tail, a link. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { int value; struct node *next; };

static struct node *make(int value) {
    struct node *n = malloc(sizeof *n);
    n->value = value;
    n->next = NULL;
    return n;
}

static struct node *multiples(int count, int step) {
    struct node *head = NULL, *tail = NULL;
    for (int i = 0; i < count; i++) {
        struct node *n = make(i * step);
        if (head == NULL) {
            head = tail = n;
        } else {
            tail->next = n;
            tail = n;
        }
    }
    return head;
}

static struct node *merged(struct node *a, struct node *b) {
    struct node dummy = {0, NULL}, *tail = &dummy;
    while (a && b) {
        if (a->value <= b->value) {
            tail->next = a;
            a = a->next;
        } else {
            tail->next = b;
            b = b->next;
        }
        tail = tail->next;
    }
    tail->next = a ? a : b;
    return dummy.next;
}

static void delete(struct node **head, int value) {
    struct node *temp = *head, *prev;
    if (temp != NULL && temp->value == value) {
        *head = temp->next;
        free(temp);
        return;
    }
    while (temp != NULL && temp->value != value) {
        prev = temp;
        temp = temp->next;
    }
    if (temp == NULL) return;
    prev->next = temp->next;
    free(temp);
}

static struct node *without_odd(struct node *head) {
    struct node *prev = NULL, *cur = head;
    while (cur) {
        struct node *next = cur->next;
        if (cur->value & 1) {
            if (prev) prev->next = next;
            else head = next;
            free(cur);
        } else {
            prev = cur;
        }
        cur = next;
    }
    return head;
}

static void insert_sorted(struct node **head, int value) {
    struct node *n = make(value), *prev = NULL, *cur;
    for (cur = *head; cur && cur->value < value; prev = cur, cur = cur->next)
        ;
    n->next = cur;
    if (prev) prev->next = n;
    else *head = n;
}

static void remove_above(struct node **link, int limit) {
    while (*link) {
        struct node *n = *link;
        if (n->value > limit) {
            *link = n->next;
            free(n);
        } else {
            link = &n->next;
        }
    }
}

typedef struct entry { char *key; int count; struct entry *next; } entry;
typedef struct { entry **buckets; size_t size, used; } table;

static size_t hash(const char *s) {
    size_t h = 5381;
    while (*s) h = h * 33 + (unsigned char)*s++;
    return h;
}

static void rehash(table *t) {
    size_t size = t->size * 2;
    entry **buckets = calloc(size, sizeof *buckets);
    for (size_t i = 0; i < t->size; i++) {
        entry *e = t->buckets[i];
        while (e) {
            entry *next = e->next;
            size_t at = hash(e->key) % size;
            e->next = buckets[at];
            buckets[at] = e;
            e = next;
        }
    }
    free(t->buckets);
    t->buckets = buckets;
    t->size = size;
}

static entry *add(table *t, const char *key) {
    if (t->used >= t->size) rehash(t);
    size_t at = hash(key) % t->size;
    entry *e = calloc(1, sizeof *e);
    e->next = t->buckets[at];
    t->buckets[at] = e;
    e->key = strdup(key);
    t->used++;
    return e;
}

static int erase(table *t, const char *key) {
    size_t at = hash(key) % t->size;
    entry *prev = NULL;
    for (entry *e = t->buckets[at]; e != NULL; prev = e, e = e->next) {
        if (strcmp(e->key, key) != 0) continue;
        if (prev == NULL) t->buckets[at] = e->next;
        else prev->next = e->next;
        int count = e->count;
        free(e->key);
        free(e);
        t->used--;
        return count;
    }
    return -1;
}

int main(void) {
    struct node *list = merged(multiples(6, 3), multiples(7, 2));
    delete(&list, 0);
    delete(&list, 8);
    delete(&list, 99);
    list = without_odd(list);
    insert_sorted(&list, 5);
    insert_sorted(&list, -1);
    remove_above(&list, 10);
    for (const struct node *n = list; n; n = n->next) printf("%d ", n->value);

    table t = {calloc(1, sizeof(entry *)), 1, 0};
    char key[16];
    for (int i = 0; i < 20; i++) {
        snprintf(key, sizeof key, "k%d", i);
        add(&t, key)->count = i;
    }
    for (int i = 25; i > 0; i -= 3) {
        snprintf(key, sizeof key, "k%d", i);
        printf("%d ", erase(&t, key));
    }
    printf("%zu of %zu\n", t.used, t.size);
    return 0;
}
