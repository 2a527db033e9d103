/* Records as arguments, results and operands, also to and from the C library. */
#include <stdio.h>
#include <stdlib.h>

struct tiny { char a, b, c; };
struct floats { float x, y, z; };
struct mixed { double weight; int count; };
struct large { long items[6]; char name[8]; };
union either { long whole; double real; };

static struct large shared = { { 1, 2, 3 }, "shared" };

static struct tiny rotate(struct tiny t) { return (struct tiny){ t.b, t.c, t.a }; }
static struct floats scaled(struct floats f, float by) { f.x *= by; f.y *= by; f.z *= by; return f; }
static struct mixed merge(struct mixed a, struct mixed b) { a.weight += b.weight; a.count += b.count; return a; }
static union either halve(union either e) { e.real /= 2; return e; }
static struct large snapshot(void) { return shared; }

/* The parameter is a copy, however the target passes it. */
static long read_after_change(struct large copy)
{
    shared.items[0] += 100;
    return copy.items[0];
}

static struct large reversed(const struct large *from)
{
    struct large to = { .name = "turned" };
    for (int i = 0; i < 6; i++)
        to.items[i] = from->items[5 - i];
    return to;
}

static long clear_first(struct large copy)
{
    long *first = copy.items;
    *first = 0;
    return copy.items[0] + copy.items[1];
}

int main(int argc, char **argv)
{
    struct tiny t = rotate(rotate((struct tiny){ 'a', 'b', 'c' })), u, v;
    struct floats (*resize)(struct floats, float) = scaled;
    struct floats f = resize((struct floats){ 1, 2, 3 }, 0.5f);
    struct mixed m[2] = { { 1.5, 1 }, { 2.25, 2 } }, *p = m;

    (void)argv;
    u = v = t;
    v.a = 'z';
    printf("%c%c%c %c %g %g\n", u.a, u.b, u.c, (argc ? v : u).a, f.z, halve((union either){ .real = 5 }).real);
    m[0] = merge(m[0], m[1]);
    struct mixed taken = *p++;
    *p = *p;
    printf("%g %d %d %c\n", taken.weight, merge(taken, *p).count, (argc++, taken).count, (u = v).a);
    printf("%ld\n", read_after_change(shared));
    shared = reversed(&shared);
    printf("%ld %ld %s %c\n", shared.items[5], snapshot().items[argc + 1], snapshot().name, *snapshot().name);
    shared.items[0] = 9;
    long cleared = clear_first(shared);
    printf("%ld %ld\n", cleared, shared.items[0]);
    div_t d = div(-17, 5);
    printf("%d %d %ld\n", d.quot, d.rem, ldiv(1L << 40, 1000).rem);
    return 0;
}
