/* Lists that own their nodes: pushed and popped through a link, sorted, reversed, and one that is leaked. */
#include <stdio.h>
#include <stdlib.h>

typedef struct cell { int value; struct cell *next; } cell;
struct stack { cell *top; int depth; };

static void push(cell **head, int value) {
    cell *c = malloc(sizeof *c);
    if (!c) exit(1);
    c->value = value;
    c->next = *head;
    *head = c;
}

static int pop(struct stack *s) {
    cell *c = s->top;
    int value = c->value;
    s->top = c->next;
    s->depth--;
    free(c);
    return value;
}

static void insert_sorted(cell **link, int value) {
    while (*link && (*link)->value < value) link = &(*link)->next;
    push(link, value);
}

static void remove_all(cell **link, int value) {
    while (*link) {
        if ((*link)->value == value) {
            cell *gone = *link;
            *link = gone->next;
            free(gone);
        } else {
            link = &(*link)->next;
        }
    }
}

static cell *reversed(cell *list) {
    cell *done = NULL;
    while (list) {
        cell *next = list->next;
        list->next = done;
        done = list;
        list = next;
    }
    return done;
}

static void append(cell *list, int value) {
    while (list->next != NULL) list = list->next;
    cell *last = calloc(1, sizeof(cell));
    last->value = value;
    list->next = last;
}

static void scale(cell *list, int factor) {
    for (cell *c = list; c; c = c->next) c->value *= factor;
}

static const cell *find(const cell *list, int value) {
    for (; list; list = list->next)
        if (list->value == value) return list;
    return NULL;
}

static void show(const cell *list) {
    for (const cell *c = list; c != NULL; c = c->next) printf("%d%s", c->value, c->next ? " -> " : "\n");
}

static void release(cell *list) {
    while (list) {
        cell *next = list->next;
        free(list);
        list = next;
    }
}

int main(void) {
    cell *list = NULL;
    for (int i = 0; i < 10; i++) insert_sorted(&list, i * 7 % 5);
    remove_all(&list, 2);
    list = reversed(list);
    append(list, 9);
    scale(list, 3);
    show(list);
    printf("%d %d\n", find(list, 27) != NULL, find(list, 5) != NULL);
    release(list);

    struct stack s = {NULL, 0};
    for (int i = 0; i < 400000; i++) {
        push(&s.top, i);
        s.depth++;
    }
    int first = pop(&s);
    printf("%d %d\n", first, s.depth);
    return 0;
}
