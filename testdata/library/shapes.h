struct box { double width, height; char name[8]; };
extern int boxes_made;
extern const char *const units[2];
struct box make_box(double width, double height);
double total(int count, ...);
int each_side(const struct box *box, int (*visit)(double side));
const char *greeting(void);
/* The client defines this one. */
int scale(void);
