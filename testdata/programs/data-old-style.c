/* flags: -std=gnu89 */
/* K&R definitions, implicit int, undeclared functions and calls without prototypes. */
extern char *strcpy();
extern double atof(), pow();
double scale();
static count;
long later();

narrow(c, s, f)
char c;
short s;
float f;
{
    printf("%d %d %.9f\n", c, s, f);
    return c + s;
}

static apply(function, argument)
int (*function)();
{
    return (*function)(argument);
}

twice(n) { count++; return n * 2; }

char *pick(list, n)
register n;
char *list[];
{
    return list[n];
}

no_result(n)
{
    if (n)
        return;
    count += 10;
}

struct command { char *name; int (*run)(); } commands[] = { "twice", twice, 0, 0 };

main()
{
    auto i = 3;
    char text[8], *words[2];

    words[0] = "zero";
    words[1] = strcpy(text, "one");
    printf("%d\n", narrow(300, 70000, 0.1));
    i = apply(twice, i);
    i = commands[0].run(i);
    no_result(0);
    no_result(1);
    printf("%d %d %s %d\n", i, count, pick(words, 1), undeclared(4));
    printf("%g %g %ld\n", scale(1.5f, 2), pow(atof("2.0"), 3.0), later(5L, 'a'));
    return 0;
}

double scale(x, n) float x; { return x * n; }
long later(a, b) long a; unsigned char b; { return a + b; }
undeclared(n) { return -n; }
