#include <stdlib.h>
#include "lexer.h"
#include <stdbool.h>

static inline bool IS_DIGIT(char c) {
    return c >= '0' && c <= '9';
}

static inline bool IS_LETTER(char c) {
    return c >= 'a' && c <= 'z';
}

void lexer_start(Lexer *lexer, const char *text) {
    lexer->next = text;
    lexer_advance(lexer);
}

/* Reads one token. A name that is too long is cut short. */
void lexer_advance(Lexer *lexer) {
    const char *p = lexer->next;

    while (*p == ' ') {
        p++;
    }
    if (*p == '\0') {
        lexer->kind = TOKEN_END;
    } else if (IS_DIGIT(*p)) {
        char *end;
        lexer->kind = TOKEN_NUMBER;
        lexer->number = strtod(p, &end);
        p = end;
    } else if (IS_LETTER(*p)) {
        int length = 0;
        for (; IS_LETTER(*p); p++) {
            if (length < MAX_NAME - 1) {
                lexer->name[length++] = *p;
            }
        }
        lexer->name[length] = '\0';
        lexer->kind = TOKEN_NAME;
    } else {
        lexer->kind = TOKEN_OPERATOR;
        lexer->symbol = *p++;
    }
    lexer->next = p;
}
