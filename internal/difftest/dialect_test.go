package difftest

import (
	"os"
	"path/filepath"
	"testing"

	"xlate/backends/registry"
)

const dialectProgram = `#include <stdio.h>
#define TWO(a, b) ((a) * 10 + (b))
static int ticks, cells[4];
static int next(void) { return ++ticks; }
int main(void) {
    printf("%d %d", next(), next());
    printf(" %d", next() - next());
    ticks = 0;
    printf(" %d", ticks < 5 ? TWO(next(), next()) : 0);
    ticks = 0;
    cells[next()] = next() * 10;
    printf(" %d,%d", cells[1], cells[2]);
    for (ticks = 0; next() < next() && ticks < 5;)
        continue;
    printf(" %d %d\n", ticks, (char)200 < 0);
    return 0;
}
`

func TestDialects(t *testing.T) {
	file := filepath.Join(t.TempDir(), "dialect.c")
	must(t, os.WriteFile(file, []byte(dialectProgram), 0o600))
	for _, generator := range registry.All() {
		for _, c := range []struct{ order, char, want string }{
			{"gcc", "signed", "2 1 -1 12 0,10 6 1\n"},
			{"left-to-right", "unsigned", "1 2 -1 12 20,0 6 0\n"},
			{"right-to-left", "signed", "2 1 1 21 0,10 2 1\n"},
		} {
			t.Run(generator.Name()+"/"+c.order, func(t *testing.T) {
				t.Parallel()
				options := New(t, "dialect", file).Options(generator)
				options.Config.Dialect.EvaluationOrder, options.Config.Dialect.Char = c.order, c.char
				got, err := Run(Build(t, Translate(t, options)))
				must(t, err)
				if string(got.Stdout) != c.want {
					t.Errorf("printed %q, want %q", got.Stdout, c.want)
				}
			})
		}
	}
}
