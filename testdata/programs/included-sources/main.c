/* flags: -lz */
/* A library might call any of these functions, so all are exported, the inline one too. */
#include <stdio.h>

int days(int), days_again(int), years(int), years_again(int);

extern inline int halved(int n) { return n / 2; }

int main(void)
{
    printf("%d %d %d %d\n", days(1), days_again(2), years(3), halved(years_again(4)));
    return 0;
}
