/* A small library with one of each thing that [bindings] can shape. */
#include <stddef.h>

#define GADGET_NAME "gad"
#define GADGET_TITLE GADGET_NAME "get"
#define GADGET_VERSION "2"
int gadget_version(void);

#define GADGET_OK 0
#define GADGET_BUSY (-5)
#define GADGET_LATE (GADGET_BUSY - 1)
enum { GADGET_OPEN_READ = 1, GADGET_OPEN_WRITE, GADGET_MODES, GADGET_OPEN_LAST = 1u << 31 };

typedef struct gadget_box { int side; const char *label; size_t used; } gadget_box;
typedef struct gadget_bag { int side; } gadget_bag;
#define gadget_crate gadget_box
#define GADGET_BOX_INIT { 7, GADGET_NAME }
#define gadget_box_side(b) ((b)->side)
#define gadget_store(p, n) (*(p) = (long)(n))
#define gadget_format(to, n) snprintf(to, 8, "%d", n)
#define gadget_literal_length(s) gadget_length("" s)
#define gadget_width gadget_box_side
#define GADGET_LONG(n) n##L
#define gadget_scaled(n) ((n) * GADGET_LONG(2))
#define gadget_size gadget_length
#define gadget_open_default(name) gadget_open(name, GADGET_OPEN_READ | GADGET_MODES, 0)
#define gadget_first(b, count) ((count) ? (b)[0] : 0)

extern int gadget_count;
int gadget_open(const char *name, int mode, int *status);
size_t gadget_length(const char *text);
long gadget_set(int option, ...);
_Complex long double gadget_turn(void);
#define gadget_height() ((int)__imag__ gadget_turn())
int gadget_absent(const char *text);
#define gadget_not_there() gadget_absent("x")

static inline int gadget_none(const int *items) { return gadget_first(items, 0) + gadget_count; }
