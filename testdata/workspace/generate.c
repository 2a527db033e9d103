#include <stdio.h>

int main(void) { return puts("static const int squares[] = {0, 1, 4, 9};") < 0; }
