package difftest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/driver"
	"xlate/support/diag"
)

func TestWhatATargetCannotSayStaysInC(t *testing.T) {
	p := New(t, "intrinsics", "../../testdata/machine/intrinsics.c")
	named := regexp.MustCompile(`^'(\w+)' stays in C`)
	for target, want := range map[string]string{
		"c": "", "rust": "doubled raw_write stays", "ada": "doubled stays",
		"pascal": "doubled raw_write stays wide",
	} {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			var diags diag.List
			options := p.Options(registry.Find(target))
			project, err := driver.Load(options, &diags)
			must(t, err)
			translations := driver.Translate(project, options, &diags)
			var functions []string
			for _, d := range diags.Sorted() {
				if match := named.FindStringSubmatch(d.Text); match != nil {
					functions = append(functions, match[1])
				} else if d.Severity == diag.Error {
					t.Error(d)
				}
			}
			slices.Sort(functions)
			if got := strings.Join(functions, " "); got != want || translations == nil {
				t.Fatalf("named %q, want %q; made %d translations", got, want, len(translations))
			}
			p.Compare(t, translations[0])
		})
	}
}

func TestOperandsOfAssembly(t *testing.T) {
	p := New(t, "operands", "../../testdata/machine/operands.c")
	for _, generator := range registry.All() {
		t.Run(generator.Name(), func(t *testing.T) {
			t.Parallel()
			p.Compare(t, Translate(t, p.Options(generator)))
		})
	}
}
