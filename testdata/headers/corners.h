/* Constants and layouts that binding generators tend to get wrong. */
enum colour { RED = -1, GREEN, BLUE = 1 << 20 };

struct flags { unsigned char kind; unsigned ready : 1, count : 11; short after; };
struct __attribute__((packed)) wire { char tag; int length; short check; };
struct spaced { char first; _Alignas(16) int second; long double third; };
typedef union { double real; char bytes[11]; struct wire packet; } cell;
struct tail { int count; long items[]; };

#define ALL_ONES (0ULL - 1)
#define TOP_BIT 0x80000000
#define WRAPPED ((unsigned char)300)
#define NEGATIVE_MASK (~0xF)
#define DERIVED (BLUE | (3 << 8))
#define CELL_SIZE sizeof(cell)
#define LETTER 'x'
#define THIRD (1.0 / 3)
#define SMALL 0.1f
#define IS_WIDE (sizeof(long) == 8)
#define NAME "corners" " and edges"
#define NOWHERE ((void *)-1)
#define Name 2
#define AREA(w, h) ((w) * (h))
