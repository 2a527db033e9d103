/* A calculator: evaluates each argument, or a few examples if there is none. */

#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>
#include "lexer.h"

static const double PI = 3.14159265358979323846;
enum { FUNCTION_COUNT = 3 };

struct function {
    const char *name;
    double (*apply)(double);
};

static const struct function functions[FUNCTION_COUNT] = {
    {"sqrt", sqrt}, {"sin", sin}, {"floor", floor},
};

static Lexer lexer;
static jmp_buf on_error;
static const char *problem;

static double sum(void);

static void fail(const char *why) {
    problem = why;
    longjmp(on_error, 1);
}

/* Consumes the operator, if it comes next. */
static int take(char symbol) {
    if (lexer.kind != TOKEN_OPERATOR || lexer.symbol != symbol) {
        return 0;
    }
    lexer_advance(&lexer);
    return 1;
}

static double factor(void) {
    double value = lexer.number;

    switch (lexer.kind) {
    case TOKEN_NUMBER:
        lexer_advance(&lexer);
        return value;
    case TOKEN_NAME:
        for (int i = 0; i < FUNCTION_COUNT; i++) {
            if (strcmp(lexer.name, functions[i].name) == 0) {
                lexer_advance(&lexer);
                return functions[i].apply(factor());
            }
        }
        if (strcmp(lexer.name, "pi") != 0) {
            fail("unknown name");
        }
        lexer_advance(&lexer);
        return PI;
    default:
        break;
    }
    if (take('-')) {
        return -factor();
    }
    if (!take('(')) {
        fail("expected a value");
    }
    value = sum();
    if (!take(')')) {
        fail("expected ')'");
    }
    return value;
}

static double product(void) {
    double value = factor();
    for (;;) {
        if (take('*')) {
            value *= factor();
        } else if (take('/')) {
            value /= factor();
        } else {
            return value;
        }
    }
}

static double sum(void) {
    double value = product();
    for (;;) {
        if (take('+')) {
            value += product();
        } else if (take('-')) {
            value -= product();
        } else {
            return value;
        }
    }
}

static void evaluate(const char *text) {
    if (setjmp(on_error) == 0) {
        lexer_start(&lexer, text);
        double value = sum();
        if (lexer.kind != TOKEN_END) {
            fail("text after the expression");
        }
        printf("%s = %g\n", text, value);
    } else {
        printf("%s: %s\n", text, problem);
    }
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        evaluate(argv[i]);
    }
    if (argc == 1) {
        evaluate("1 + 2 * (3 - 0.5)");
        evaluate("sqrt 2 * sin(pi / 4)");
        evaluate("2 * (3 + ");
    }
    return 0;
}
