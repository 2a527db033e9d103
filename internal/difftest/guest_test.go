package difftest

import (
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/check"
)

// hosted builds a C program with these arguments of gcc, and runs it.
func hosted(t *testing.T, arguments ...string) check.Outcome {
	t.Helper()
	executable := filepath.Join(t.TempDir(), "host")
	must(t, check.Build(t.Context(), "", slices.Concat([]string{"gcc", "-o", executable}, arguments)))
	outcome, err := Run(executable)
	must(t, err)
	return outcome
}

// A host loads and unloads the library, and finds its signals, floating-point state, threads and streams as C's
// library leaves them.
func TestLibraryIsAGoodGuest(t *testing.T) {
	const guest, host = "../../testdata/guest/guest.c", "../../testdata/guest/host.c"
	original := filepath.Join(t.TempDir(), "guest.so")
	must(t, check.Build(t.Context(), "", []string{"gcc", "-shared", "-fPIC", "-o", original, guest}))
	want := hosted(t, "-DGUEST="+strconv.Quote(original), host, "-lm")
	for _, generator := range registry.All() {
		each(t, generator.Name(), []*Program{New(t, "guest", guest)}, func(t *testing.T, p *Program) {
			shared := Build(t, Translate(t, p.Options(generator)))
			got := hosted(t, "-DGUEST="+strconv.Quote(shared), host, "-lm")
			if difference := check.Difference(want, got); difference != "" {
				t.Error(difference, got.Stderr)
			}
		})
	}
}
