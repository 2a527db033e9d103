package driver_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/config"
	"xlate/internal/driver"
	"xlate/support/diag"
)

// Imports run one way, and only the registry names a generator.
func TestImports(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "xlate/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	isGenerator := func(path string) bool { return registry.Find(strings.TrimPrefix(path, "xlate/backends/")) != nil }
	under := func(path, folder string) bool { return strings.HasPrefix(path+"/", "xlate/"+folder+"/") }
	for line := range strings.Lines(string(listing)) {
		words := strings.Fields(line)
		from := words[0]
		for _, to := range words[1:] {
			lower := !under(from, "cmd") && !under(from, "internal")
			switch {
			case isGenerator(to) && from != "xlate/backends/registry",
				lower && !under(from, "frontend") && under(to, "frontend"),
				lower && !under(from, "backends") && under(to, "backends"),
				lower && under(to, "internal/driver"),
				strings.HasPrefix(to, "modernc.org/cc") && from != "xlate/frontend/parse":
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
}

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
