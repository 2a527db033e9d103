/* flags: -fshort-enums -fshort-wchar -funsigned-bitfields -fpack-struct=2 */
#include <stddef.h>
#include <stdint.h>

int printf(const char *format, ...);

enum small { NONE, SOME = 200 };
enum medium { BELOW = -1, ABOVE = 200 };
typedef int plain;
struct bits { int a : 3; signed b : 3; plain c : 3; int32_t d : 3; };
struct spaced { char tag; enum small kind; char more; double value; };

int main(void) {
    struct bits bits = {7, 7, 7, 7};
    enum small wraps = SOME;
    const wchar_t *text = L"a\U0001F600";

    wraps += 100;
    printf("%zu %zu %d\n", sizeof(enum small), sizeof(enum medium), wraps);
    printf("%d %d %d %d\n", bits.a, bits.b, bits.c, bits.d);
    printf("%zu %zu\n", sizeof(struct spaced), offsetof(struct spaced, value));
    printf("%zu %zu %x\n", sizeof(L'a'), sizeof L"ab", text[2]);
    return 0;
}
