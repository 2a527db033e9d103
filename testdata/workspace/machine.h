/* Only C can say this assembly, so each function that holds it stays in C. */
#ifdef __x86_64__
#define SUCCESSOR(n)                                                                                                   \
    ({                                                                                                                 \
        register int held __asm__("eax") = (n);                                                                        \
        __asm__("jmp .Lnext%=\n.Lnext%=: incl %0" : "+r"(held));                                                       \
        held;                                                                                                          \
    })
#else
#define SUCCESSOR(n) ((n) + 1)
#endif

static const int steps[] = {10, 20};

static inline int after(int n) { return SUCCESSOR(n) + steps[n & 1]; }
