package rewrite

import (
	"strings"
	"testing"

	"xlate/backends/variants"
	"xlate/internal/driver"
	"xlate/internal/vary"
	"xlate/support/diag"
)

func TestVariedBranchesAreSeen(t *testing.T) {
	options := enter(t, files{"main.c": `#include <stdio.h>
#define TWICE(x) ((x) * 2)
#define HALF(x) ((x) / 2)
#define ONCE(x) ((x) + 1)
#ifdef FAST
#define STEPS 2
#else
#define STEPS 5
#endif
#if defined FAST && defined REAL
#error choose one
#endif
int main(int n, char **argv) {
    (void)argv;
    printf("%d %d %d\n", TWICE(n), HALF(n), ONCE(n) + STEPS);
#ifdef FAST
    printf("%d\n", TWICE(n + 1));
#endif
#ifdef REAL
    printf("%f\n", HALF(n * 3.0));
#endif
#ifdef OTHER
    printf("%f\n", ONCE(0.5));
#endif
    return 0;
}
`})
	behaviour := func() (printed string) {
		for _, flag := range []string{"-UFAST", "-DFAST", "-DREAL", "-DOTHER"} {
			command(t, "", "gcc", "-Wall", "-Werror", flag, "main.c")
			printed += command(t, "", "./a.out")
		}
		return printed
	}
	before := behaviour()
	var diags diag.List
	p := must(driver.Load(options.Options, &diags))
	w := must(Open(vary.Spread(p, []variants.Option{{Name: "FAST"}, {Name: "REAL"}}, &diags), options, &diags))
	must(w.ApplyRules())
	must(0, w.Write())
	if got := text("main.c"); behaviour() != before || strings.Contains(got, "#define TWICE") ||
		strings.Contains(got, "#define STEPS") ||
		!strings.Contains(got, "#define HALF") || !strings.Contains(got, "#define ONCE") {
		t.Errorf("got\n%s", got)
	}
}
