#include <stdarg.h>
#include "shapes.h"

int boxes_made = 10;
const char *const units[2] = { "cm", "m" };
static const char *word;

__attribute__((constructor)) static void choose_word(void) { word = "hello"; }

const char *greeting(void) { return word; }

struct box make_box(double width, double height)
{
    struct box box = { width * scale(), height, "box" };
    boxes_made++;
    return box;
}

double total(int count, ...)
{
    va_list list;
    double sum = 0;
    va_start(list, count);
    while (count--)
        sum += va_arg(list, int) * va_arg(list, double);
    va_end(list);
    return sum;
}

int each_side(const struct box *box, int (*visit)(double side)) { return visit(box->width) + visit(box->height); }
