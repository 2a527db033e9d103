/* Splits an arithmetic expression into tokens. */

#ifndef LEXER_H
#define LEXER_H

enum { MAX_NAME = 16 }; /* longest name, with its terminator */

enum token_kind {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_NAME,
    TOKEN_OPERATOR, /* any other single character */
};

typedef struct Lexer {
    const char *next; /* the text not yet read */
    enum token_kind kind;
    double number;
    char name[MAX_NAME];
    char symbol;
} Lexer;

void lexer_start(Lexer *lexer, const char *text);
void lexer_advance(Lexer *lexer);

#endif
