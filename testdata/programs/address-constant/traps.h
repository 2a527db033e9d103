/* The constant names a function whose file needs this header's bound. */
#define COUNT 3
#define NO_HANDLER ((void (*)(int))reset)

extern void (*handlers[COUNT])(int);
void reset(void);
