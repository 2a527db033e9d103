/* Checks, as a program runs, the claims that its safe pointers rest on. It is built with AddressSanitizer, which knows
   what memory is alive. */
#include <sanitizer/asan_interface.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define UNCHECKED __attribute__((no_sanitize_address))

const char *__asan_default_options(void)
{
    return "detect_leaks=0:allocator_may_return_null=1:"
           "halt_on_error=1:exitcode=97:handle_segv=0:handle_sigfpe=0:handle_sigbus=0";
}

static void fail(const char *where, const char *what, const char *other)
{
    dprintf(2, "\nxlate claim: %s: %s%s\n", where, what, other);
    _exit(97);
}

void xlate_print(long errors, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vfprintf(errors ? stderr : stdout, format, values);
    va_end(values);
}

int xlate_read(void) { return getchar(); }

int xlate_peek(void) { return ungetc(getchar(), stdin); }

int xlate_flush_output(void) { return fflush(stdout); }

int xlate_flush_errors(void) { return fflush(stderr); }

/* Memory that a reference is in use for. An exposure gives raw pointers leave to use it during one call. */
struct hold {
    uintptr_t start, end;
    int writes, exposure;
    const char *where;
};

static _Thread_local struct hold *holds;
static _Thread_local long depth, room;

UNCHECKED static void push(struct hold hold)
{
    if (depth == room) {
        room = 2 * room + 64;
        holds = realloc(holds, room * sizeof *holds);
    }
    holds[depth++] = hold;
}

long xlate_mark(void) { return depth; }

void xlate_release(long *mark) { depth = *mark; }

/* The end of the array that each slice is known to reach. Where two start alike, the longer counts. */
struct extent {
    uintptr_t start, end;
    long element;
};

static _Thread_local struct extent *extents;
static _Thread_local size_t extent_count, extent_room;

UNCHECKED static struct extent *find(uintptr_t start, long element)
{
    size_t at = (start * 0x9e3779b97f4a7c15u >> 20) + element;
    for (;; at++) {
        struct extent *e = &extents[at & (extent_room - 1)];
        if (e->start == 0 || (e->start == start && e->element == element))
            return e;
    }
}

UNCHECKED static uintptr_t end_of(uintptr_t start, long element)
{
    return extent_count && start && find(start, element)->start ? find(start, element)->end : UINTPTR_MAX;
}

UNCHECKED static struct extent *entry(uintptr_t start, long element)
{
    if (2 * extent_count >= extent_room) {
        struct extent *old = extents;
        size_t old_room = extent_room;
        extent_room = old_room ? 2 * old_room : 1024;
        extents = calloc(extent_room, sizeof *extents);
        for (size_t i = 0; i < old_room; i++)
            if (old[i].start)
                *find(old[i].start, old[i].element) = old[i];
        free(old);
    }
    struct extent *e = find(start, element);
    extent_count += !e->start;
    e->start = start;
    e->element = element;
    return e;
}

/* A slice is made of `base`, which has `bytes`, or is a slice itself if that is negative. */
UNCHECKED void *xlate_slice(void *p, void *base, long bytes, long element, const char *where)
{
    uintptr_t end = bytes < 0 ? end_of((uintptr_t)base, element) : (uintptr_t)base + bytes;
    if (p && entry((uintptr_t)p, element)->end < end)
        entry((uintptr_t)p, element)->end = end;
    return p;
}

void *xlate_reference(void *p, long size, long optional, const char *where)
{
    if (!p && !optional)
        fail(where, "a pointer that is never null is null", "");
    if (p && __asan_region_is_poisoned(p, size))
        fail(where, "a reference is made to memory that is not all there", "");
    return p;
}

UNCHECKED void *xlate_asserted(void *p, long count, long element, const char *where)
{
    long bytes = count < 0 ? 0 : count * element;
    if (p && __asan_region_is_poisoned(p, bytes))
        fail(where, "a slice is longer than its memory", "");
    if (p)
        entry((uintptr_t)p, element)->end = (uintptr_t)p + bytes;
    return p;
}

UNCHECKED void *xlate_asserted_text(void *p, const char *where)
{
    long count = 0;
    for (char *c = p; c; c++) {
        if (__asan_address_is_poisoned(c))
            fail(where, "a text has no terminator", "");
        count++;
        if (!*c)
            break;
    }
    return xlate_asserted(p, count, 1, where);
}

UNCHECKED void *xlate_within(void *p, void *base, long element, const char *where)
{
    if (p < base || (uintptr_t)p >= end_of((uintptr_t)base, element))
        fail(where, "an index lies outside its slice", "");
    return p;
}

UNCHECKED static int overlaps(const struct hold *h, uintptr_t start, uintptr_t end)
{
    return start < h->end && h->start < end;
}

/* A reference comes into use. Those that came with it, since the mark, may share its memory only to read. */
UNCHECKED void xlate_hold(void *p, long size, long writes, long slice, long mark, const char *where)
{
    uintptr_t start = (uintptr_t)p, end = slice ? end_of(start, size) : start + size;
    if (!p || end == UINTPTR_MAX)
        return;
    /* The end of a slice may be that of an earlier one at the same address. */
    if (slice && end > start)
        end = start + size;
    for (long i = mark; i < depth; i++)
        if (!slice && overlaps(&holds[i], start, end) && (writes || holds[i].writes) && holds[i].exposure == 0)
            fail(where, "two references share memory, and one writes; the other is at ", holds[i].where);
    if (!slice || !__asan_region_is_poisoned(p, size))
        push((struct hold){start, end, writes, slice ? -1 : 0, where});
}

UNCHECKED void *xlate_expose(void *p, const char *where)
{
    for (long i = 0, count = depth; i < count; i++) {
        if (holds[i].exposure <= 0 && holds[i].start <= (uintptr_t)p && (uintptr_t)p <= holds[i].end) {
            struct hold leave = holds[i];
            leave.exposure = 1;
            push(leave);
        }
    }
    return p;
}

UNCHECKED void *xlate_touch(void *p, long size, long writes, const char *where)
{
    uintptr_t start = (uintptr_t)p;
    int excused = 0;
    for (long i = depth - 1; i >= 0 && size > 0; i--) {
        const struct hold *h = &holds[i];
        if (!overlaps(h, start, start + size))
            continue;
        if (h->exposure > 0)
            excused = 1;
        else if (excused && (h->writes || !writes))
            break;
        else if (writes || h->writes)
            fail(where, "memory is reached in another way while a reference to it is in use; that is at ", h->where);
    }
    return p;
}

void xlate_swap(void *a, void *b, long size, const char *where)
{
    char kept[size];
    memcpy(kept, a, size);
    memmove(a, b, size);
    memcpy(b, kept, size);
}

/* What stands where an owner has been moved from. */
static char moved;

void *xlate_owned(void *p, const char *where)
{
    if (p == &moved)
        fail(where, "an owner is used after its memory has been handed on", "");
    return p;
}

void *xlate_take(void *holder, const char *where)
{
    void *p = xlate_owned(*(void **)holder, where);
    if (p)
        *(void **)holder = &moved;
    return p;
}

/* Moves a record out, and gives a copy that lasts for a few more moves. */
void *xlate_empty(void *record, long size, const char *where)
{
    static _Thread_local void *copies[32];
    static _Thread_local unsigned count;
    void **copy = &copies[count++ % 32];
    *copy = memcpy(realloc(*copy, size), record, size);
    for (void **word = record; (char *)(word + 1) <= (char *)record + size; word++)
        *word = &moved;
    return *copy;
}

/* What stands for the functions of the C library that give a pointer into a text. */
static size_t position(const char *s, const char *found) { return found ? (size_t)(found - s) : strlen(s); }

size_t xlate_find_char(const char *s, int wanted) { return position(s, strchr(s, wanted)); }

size_t xlate_find_last_char(const char *s, int wanted) { return position(s, strrchr(s, wanted)); }

size_t xlate_find_text(const char *s, const char *wanted) { return position(s, strstr(s, wanted)); }

size_t xlate_next_token(char *s, size_t *rest, const char *delimiters)
{
    size_t start = *rest + strspn(s + *rest, delimiters);
    *rest = start + strcspn(s + start, delimiters);
    if (s[*rest])
        s[(*rest)++] = 0;
    return start;
}

size_t xlate_strtol_length(const char *s, int base)
{
    char *end = (char *)s;
    strtol(s, &end, base);
    return end - s;
}

size_t xlate_strtoul_length(const char *s, int base)
{
    char *end = (char *)s;
    strtoul(s, &end, base);
    return end - s;
}

size_t xlate_strtod_length(const char *s)
{
    char *end = (char *)s;
    strtod(s, &end);
    return end - s;
}
