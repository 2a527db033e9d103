#include <stdio.h>

#define is_digit(c) ((c) >= '0' && (c) <= '9')

/* A function of the macro's name, for those who need an address. */
int (is_digit)(int c) { return is_digit(c); }

int main(int argc, char **argv)
{
    char flags[16] = "ax";
    int i = argc + '0';
    printf("%d %d %d\n", is_digit(i), is_digit(i + 20), (is_digit)(i));
    printf("declare -%s\n", argc ? flags : "-");
    return 0;
}
