/* Records that borrow a buffer of their maker's: readers, tokens and a parser's position. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { const char *text; int length; } Word;
typedef struct { Word *items; int count; } Words;
struct reader { const uint8_t *next, *end; };

static Word word(const char *text, int length)
{
    Word made = {text, length};
    return made;
}

static void split(Words *words, const char *line)
{
    while (*line) {
        const char *start = line;
        while (*line && *line != ' ')
            line++;
        words->items = realloc(words->items, (words->count + 1) * sizeof(Word));
        words->items[words->count++] = word(start, line - start);
        while (*line == ' ')
            line++;
    }
}

static int by_length(const void *a, const void *b)
{
    const Word *x = a, *y = b;
    return x->length - y->length;
}

static const Word *longer(const Word *a, const Word *b) { return a->length > b->length ? a : b; }

static const char *text_or(const Word *w, const char *other) { return w->length ? w->text : other; }

static int number(const char **at)
{
    int value = 0;
    while (**at >= '0')
        value = value * 10 + *(*at)++ - '0';
    return value;
}

static void start_reading(struct reader *r, const uint8_t *bytes, size_t size)
{
    r->next = bytes;
    r->end = bytes + size;
}

static int next_byte(struct reader *r) { return r->next < r->end ? *r->next++ : -1; }

int main(void)
{
    char line[32];
    for (int i = 0; i < 2; i++) {
        snprintf(line, sizeof line, "aaa %d bb", i);
        Words words = {0};
        split(&words, line);
        qsort(words.items, words.count, sizeof(Word), by_length);
        for (int k = 0; k < words.count; k++)
            printf("%.*s|", words.items[k].length, words.items[k].text);
        puts(text_or(longer(&words.items[0], &words.items[1]), line));
        free(words.items);
        const char *at = line + 4;
        printf("%d\n", number(&at));
    }

    uint8_t *bytes = calloc(3, 1);
    struct reader r;
    bytes[1] = 7;
    start_reading(&r, bytes, 3);
    for (int byte; (byte = next_byte(&r)) >= 0;)
        printf("%d\n", byte);
    free(bytes);
    return 0;
}
