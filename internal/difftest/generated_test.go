package difftest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/check"
)

func TestRandomMacros(t *testing.T) {
	var programs []*Program
	for seed := range uint64(3) {
		file := filepath.Join(t.TempDir(), "macros.c")
		must(t, os.WriteFile(file, []byte(RandomMacros(100+seed, 90)), 0o600))
		programs = append(programs, New(t, fmt.Sprint(seed), file))
	}
	for _, generator := range registry.All() {
		each(t, generator.Name(), programs, func(t *testing.T, p *Program) {
			p.Compare(t, Translate(t, p.Options(generator)))
		})
	}
}

// An unchanged C client links to the translated library, and defines a function that the library calls.
func TestLibraryDropsIn(t *testing.T) {
	const library, client = "../../testdata/library/shapes.c", "../../testdata/library/client.c"
	whole := New(t, "shapes", library, client)
	for _, generator := range registry.All() {
		each(t, generator.Name(), []*Program{New(t, "shapes", library)}, func(t *testing.T, p *Program) {
			shared := Build(t, Translate(t, p.Options(generator)))
			executable := filepath.Join(t.TempDir(), "client")
			must(t, check.Build(t.Context(), "",
				[]string{"gcc", "-o", executable, client, shared, "-Wl,-rpath," + filepath.Dir(shared)}))
			want, err := whole.Reference()
			must(t, err)
			got, err := Run(executable)
			must(t, err)
			if difference := check.Difference(want, got); difference != "" {
				t.Error(difference, got.Stderr)
			}
		})
	}
}
