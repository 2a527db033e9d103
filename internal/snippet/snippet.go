// Package snippet translates a few lines of C for the unit tests of passes and printers. It builds nothing: what a
// translation does is for internal/difftest to check.
package snippet

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/difftest"
	"xlate/internal/driver"
	"xlate/semantic/ir"
)

// Translate translates code, as the file unit.c, with the default options.
func Translate(t testing.TB, target, code string) *driver.Translation {
	t.Helper()
	path := filepath.Join(t.TempDir(), "unit.c")
	if err := os.WriteFile(path, []byte(code), 0o600); err != nil {
		t.Fatal(err)
	}
	return difftest.Translate(t, difftest.New(t, "unit", path).Options(registry.Find(target)))
}

// Func gives the function of that name as the printer got it.
func Func(t testing.TB, translation *driver.Translation, name string) *ir.Func {
	t.Helper()
	for f := range translation.Program.Funcs {
		if f.Name == name {
			return f
		}
	}
	t.Fatalf("no function %s", name)
	return nil
}

// Case is some C, and what its translation must and must not say. Runs of white space count as one space.
type Case struct {
	Name, C      string
	Want, Absent []string
}

// Check runs each case as a subtest.
func Check(t *testing.T, target string, cases []Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			var all strings.Builder
			for _, file := range Translate(t, target, c.C).Output.Files {
				all.WriteString(file.Text)
			}
			text := squeezed(all.String())
			for _, want := range c.Want {
				if !strings.Contains(text, squeezed(want)) {
					t.Errorf("missing: %s", want)
				}
			}
			for _, absent := range c.Absent {
				if strings.Contains(text, squeezed(absent)) {
					t.Errorf("unwanted: %s", absent)
				}
			}
			if t.Failed() {
				t.Log(all.String())
			}
		})
	}
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), " ") }
