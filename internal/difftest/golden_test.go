package difftest

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"xlate/backends/registry"
)

var update = flag.Bool("update", false, "rewrite the translations under samples/")

// Each sample keeps its translation for every target in a folder named after that target.
func TestGolden(t *testing.T) {
	for _, generator := range registry.All() {
		each(t, generator.Name(), Programs(t, "../../samples"), func(t *testing.T, p *Program) {
			options := p.Options(generator)
			options.Name, options.Flags = p.Name, nil
			dir, want := filepath.Join("../../samples", p.Name, generator.Name()), map[string]bool{}
			if *update {
				must(t, os.RemoveAll(dir))
			}
			for _, file := range Translate(t, options).Output.Files {
				path := filepath.Join(dir, file.Path)
				want[path] = true
				if *update {
					must(t, os.MkdirAll(filepath.Dir(path), 0o750))
					must(t, os.WriteFile(path, []byte(file.Text), 0o600))
				}
				if kept, err := os.ReadFile(path); err != nil || string(kept) != file.Text {
					t.Errorf("%s differs from the translation; run make golden and read the diff", path)
				}
			}
			must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() && !want[path] {
					t.Errorf("%s is no part of the translation", path)
				}
				return err
			}))
		})
	}
}
