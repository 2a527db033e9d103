/* Every kind of conversion, on both streams, between calls that stay with the C library. */
#include <assert.h>
#include <fenv.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define NAME "caf\xe9"

static char shared[8] = "before";
static int change(void) { strcpy(shared, "after"); return 1; }
static int noisy(int n) { printf("<%d>", n); return n; }
static void last_words(void) { printf("at exit"); }

static void integers(long n)
{
    int i = n;
    printf("%d|%5d|%-5d|%05d|%+d|% d|%+06d|%.3d|%8.3d|%.0d|%-+7d|\n", i, i, i, i, i, i, i, i, i, i, i);
    printf("%u|%x|%#x|%#o|%08X|%.4x|%2.4o|%#010x|%+u|%-.3x|\n", i, i, i, i, i, i, i, i, i, i);
    printf("%ld|%lu|%zx|%hhd|%hu|%#hhx|%lli|{%%}\n", n, n, (size_t)n, i, i, i, (long long)n);
    for (int width = -4; width <= 4; width += 4)
        printf("%*d|%-*d|%0*x|%.*d|%0*.*d|%*c|\n", width, i, width, i, width, i, width, i, 6, width, i, width, 'c');
}

static void floats(double x)
{
    printf("%f|%.0f|%10.2f|%-10.1f|%+f|%010.3f|% f|%#.0f|%F|%lf\n", x, x, x, x, x, x, x, x, x, x);
    printf("%e|%.2E|%g|%-12G|%#g|%a|%.*f|%*.*g|\n", x, x, x, x, x, x, 2, x, -9, -1, x);
}

static void strings(const char *text)
{
    char own[8] = "\xc3\xa9t\xff", unended[2] = {'o', 'k'};
    printf("%s|%8s|%-8s|%.2s|%6.1s|%*s|%-*s|%.*s|%.*s|\n", text, text, text, text, text, 9, text, 9, text, 3, text, -1, text);
    printf("%s|%6s|%.1s|%.2s|%.*s|%s|%7s|%-4s|\n", own, own, own, unended, 1, unended, NAME, NAME, text ? "yes" : "no");
    printf("%c|%3c|%-3c|%c|\xe9\x01 é\n", own[0], own[3], 'x', 0);
    fputc(own[1], stdout);
    putc(own[1], stderr);
}

/* What a child writes to both streams, as one pipe or a full device gets it. */
static void child(const char *device)
{
    fflush(stdout);
    if (fork() == 0) {
        if (device)
            freopen(device, "w", stdout);
        else
            dup2(1, 2);
        printf("a\n");
        fprintf(stderr, "b %d\n", 1);
        fwrite("c", 1, 1, stdout);
        for (int i = 0; i < 3; i++)
            printf("%3000d\n", i);
        fputs("d\n", stderr);
        int failed = fflush(stdout);
        fprintf(stderr, "%d %d\n", failed, ferror(stdout));
        printf("never written");
        if (device == NULL) /* as assert does, but C output would give that its own place */
            __assert_fail("device != NULL && \"ends: here\"", "streams.c", 63, "child");
        _exit(7);
    }
    int status;
    wait(&status);
    printf("%d\n", status & ~0x80);
}

int main(void)
{
    atexit(last_words);
    long numbers[] = {0, 7, -42, INT_MIN, LONG_MAX};
    for (int i = 0; i < 5; i++)
        integers(numbers[i]);
    double values[] = {0.0, -0.0, 2.5, 0.125, -1e100, 1e-7, INFINITY, NAN, -NAN};
    for (int i = 0; i < 9; i++)
        floats(values[i]);
    fesetround(FE_UPWARD);
    floats(values[3]);
    strings("na\xc3\xafve");
    strings(NULL);
    printf("%p %10p|\n", NULL, (void *)64);
    printf("%s %d\n", shared, change());
    printf("x%dy\n", noisy(3));
    struct { int key, value; } row[4] = {{1, 2}, {3, 4}, {5, 6}}, *cursor = row + 2;
    cursor->value += 1;
    printf("%d %d\n", row[2].value, (int)((char *)cursor - (char *)row));
    child(NULL);
    child("/dev/full");
    int first = getchar();
    char line[8];
    ungetc('9', stdin);
    printf("%c %s %c\n", first, fgets(line, 4, stdin), getc(stdin));
    setvbuf(stdout, NULL, _IONBF, 0);
    puts("");
    exit(4);
}
