/* Macros that nest deeply, and some that call back into the sources. */
struct stack { unsigned items[8]; int top; };

void grow(struct stack *s);
void report(const struct stack *s);

#define MASK(n) (~(~0u << (n)))
#define FIELD(word, at, size) (((word) >> (at)) & MASK(size))
#define LOW(word) FIELD(word, 0, 4)
#define HIGH(word) FIELD(word, 4, 28)
#define MIXED(word) (LOW(word) * 3 + HIGH(word))
#define TOP_MIXED(s) MIXED((s)->items[(s)->top - 1])
#define RESERVE(s) do { if ((s)->top == 2) grow(s); } while (0)
#define PUSH(s, word) do { RESERVE(s); (s)->items[(s)->top++] = (word); } while (0)
