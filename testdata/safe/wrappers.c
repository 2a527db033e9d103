/* Allocation through functions that end the program where it fails, as the last one here does. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void die(const char *why)
{
    perror(why);
    exit(1);
}

static void *xmalloc(size_t size)
{
    void *p = malloc(size);
    if (!p) {
        printf("no room for %zu bytes\n", size);
        exit(3);
    }
    return p;
}

static void *xrealloc(void *p, size_t size)
{
    if ((p = realloc(p, size)) == NULL)
        die("realloc");
    return p;
}

typedef struct { char *text; size_t length, room; } Builder;
struct node { int value; struct node *next; };

static void append(Builder *b, const char *more)
{
    size_t count = strlen(more);
    while (b->length + count + 1 > b->room) {
        b->room *= 2;
        b->text = xrealloc(b->text, b->room);
    }
    memcpy(b->text + b->length, more, count + 1);
    b->length += count;
}

static struct node *cons(int value, struct node *next)
{
    struct node *made = xmalloc(sizeof *made);
    made->value = value;
    made->next = next;
    return made;
}

int main(int argc, char **argv)
{
    Builder b = {xmalloc(8), 0, 8};
    struct node *list = NULL;
    for (int i = 0; i < 9; i++) {
        append(&b, i % 2 ? "odd " : "even ");
        list = cons(i, list);
    }
    puts(b.text);
    free(b.text);
    while (list) {
        struct node *first = list;
        list = list->next;
        printf("%d\n", first->value);
        free(first);
    }

    double *huge = xmalloc(((size_t)argc << 58) * sizeof *huge);
    huge[argc] = 1;
    return huge[1];
}
