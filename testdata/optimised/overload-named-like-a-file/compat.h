/* GNAT inlines measure into a unit that knows nothing of the package for measure.c. */
int own_measure(const char *text);
#define measure(text) own_measure(text)
