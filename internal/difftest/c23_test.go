package difftest

import (
	"os"
	"testing"

	"xlate/backends/registry"
)

// c23.out is what gcc 15's build prints. Whichever compiler xlate asks, every target must print the same.
func TestC23(t *testing.T) {
	want, err := os.ReadFile("../../testdata/c23/c23.out")
	must(t, err)
	for _, generator := range registry.All() {
		t.Run(generator.Name(), func(t *testing.T) {
			t.Parallel()
			options := New(t, "c23", "../../testdata/c23/c23.c").Options(generator)
			options.Config.Dialect.Std = "c23"
			got, err := Run(Build(t, Translate(t, options)))
			must(t, err)
			if string(got.Stdout) != string(want) {
				t.Errorf("printed\n%s\nwant\n%s", got.Stdout, want)
			}
		})
	}
}
