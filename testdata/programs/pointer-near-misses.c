/* Each part looks like a form that can be made safe, but depends on the alias that the safe form would lose. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NODE(name) \
    struct name { int value; struct name *next; }; \
    static struct name *new_##name(int value, struct name *next) { \
        struct name *n = malloc(sizeof *n); \
        n->value = value; \
        n->next = next; \
        return n; \
    }
NODE(again)
NODE(behind)
NODE(chain)
NODE(ring)

/* The index goes on, and then starts again. */
static void second_round(void) {
    struct again *from[2] = {new_again(1, NULL), new_again(2, NULL)}, *to[2] = {NULL, NULL};
    for (int round = 0; round < 2; round++)
        for (int i = 0; i < 2; i++) {
            printf("%d ", from[i] != NULL);
            to[i] = from[i];
        }
    printf("%d\n", to[1]->value);
}

/* The index goes on, but the code looks back. */
static void look_back(void) {
    struct behind *from[2] = {new_behind(1, NULL), new_behind(2, NULL)}, *to[2] = {NULL, NULL};
    for (int i = 0; i < 2; i++) {
        if (i > 0) printf("%d ", from[i - 1] != NULL);
        to[i] = from[i];
    }
    printf("%d\n", to[1]->value);
}

/* The second place of an exchange lies behind the first. */
static void exchange_inside(void) {
    struct chain *head = new_chain(1, new_chain(2, new_chain(3, NULL)));
    struct chain *kept = head->next;
    head->next = head->next->next;
    head->next->next = kept;
    printf("%d %d %d\n", head->next->value, head->next->next->value, head->next->next->next->value);
}

/* What is handed on is read through its new place before the function is done with it. */
static void read_meanwhile(void) {
    struct ring *first = new_ring(1, NULL), *second = new_ring(2, NULL), *alias = first;
    first->next = second;
    second->value += alias->next != NULL;
    printf("%d\n", first->next->value);
}

struct named { char *name; int age; };

/* A record is copied, and both are used. */
static void copy_of_record(void) {
    struct named all[2] = {{strdup("a"), 1}, {strdup("b"), 2}};
    all[0] = all[1];
    all[0].name[0] = 'c';
    printf("%s %d\n", all[1].name, all[1].age);
}

/* strtok keeps its place from one function to the next. */
static int next_number(void) {
    char *token = strtok(NULL, " ");
    return token ? atoi(token) : -1;
}

static void shared_tokens(void) {
    char line[] = "sum 1 2";
    char *verb = strtok(line, " ");
    if (!verb) return;
    int first = next_number();
    printf("%s %d %d\n", verb, first, next_number());
}

static void show(const char *text) { puts(text ? text : "nothing"); }

/* What is not found is handed on, and the terminator is found. */
static void not_found(void) {
    char line[] = "a b";
    char *space = strchr(line, ' '), *colon = strchr(line, ':'), *end = strchr(line, 0);
    if (space) *space = '_';
    if (end) end[-1] = 'c';
    show(line);
    show(colon);
}

int main(void) {
    shared_tokens();
    not_found();
    second_round();
    look_back();
    exchange_inside();
    read_meanwhile();
    copy_of_record();
    return 0;
}
