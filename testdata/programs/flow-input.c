/* Standard input, read with formats that unfold. */
#include <stdio.h>

static struct { short small; unsigned char tiny; } kept;

int main(void)
{
    int a = 0, b = 0, list[4] = {0}, count = 0, c;
    long high = 0, low = 0;
    unsigned long all = 0;
    char word[32], mark = '?';

    printf("Two numbers: ");
    scanf("%d %d", &a, &b);
    printf("%d %d\n", a, b);
    if (scanf("%d", &a) != 1 && scanf("%s", word) == 1)
        puts(word);
    (void)scanf("%d,%d ; %c", &a, &b, &mark);
    printf("%d %d %c\n", a, b, mark);
    fscanf(stdin, "%ld%ld%lu%hhu%hd", &high, &low, &all, &kept.tiny, &kept.small);
    printf("%ld %ld %lu %d %d\n", high, low, all, kept.tiny, kept.small);
    scanf("%6s", word);
    scanf("x%d", &a);
    printf("%s %d\n", word, a);
    scanf("%s", word);
    if (scanf("%d%d", &a, &b) < 2)
        printf("a lone sign: %d\n", getchar());
    for (int i = 0; i < 6; i++)
        printf("%d ", getc(stdin));
    while (scanf("%d", &list[count++]) == 1)
        printf("%d ", list[count - 1]);
    c = getchar();
    printf("%d %d %d\n", count, c, scanf("%c", &mark) == 1);
    return 0;
}
