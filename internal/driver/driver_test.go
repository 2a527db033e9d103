package driver_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/config"
	"xlate/internal/driver"
	"xlate/support/diag"
)

// Whatever the input, every target gives a translation or a located message, and never an internal error.
func FuzzTranslate(f *testing.F) {
	seeds, _ := filepath.Glob("../../testdata/programs/*.c")
	for i, seed := range seeds {
		if text, err := os.ReadFile(seed); err == nil && len(text) < 3000 {
			f.Add(string(text), uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, target uint8) {
		if strings.Contains(text, "/dev/") || strings.Contains(text, "/proc/") {
			return
		}
		file := filepath.Join(t.TempDir(), "in.c")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		all := registry.All()
		options := driver.Options{
			Files: []string{file}, Config: config.Default(), Generator: all[int(target)%len(all)], Verify: true,
		}
		var diags diag.List
		if project, err := driver.Load(options, &diags); err == nil && !diags.HasErrors() {
			driver.Translate(project, options, &diags)
		}
		for _, d := range diags.Sorted() {
			if strings.HasPrefix(d.Text, "internal error") {
				t.Fatal(d.Pos, d.Text)
			}
		}
	})
}
