package difftest

import (
	"os"
	"path/filepath"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/check"
	"xlate/internal/difftest/records"
)

// Random records pass between a translation and gcc's code. `bench/measure records` tries more.
func TestRandomRecords(t *testing.T) {
	dir := t.TempDir()
	own, peer := records.Generate(records.Options{Seed: 1, Shapes: 16, Scalars: 11, LongDouble: true, Int128: true})
	must(t, os.WriteFile(filepath.Join(dir, "own.c"), []byte(own), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "peer.c"), []byte(peer), 0o600))
	must(t, check.Build(t.Context(), dir, []string{"gcc", "-w", "-fPIC", "-c", "peer.c"}))
	must(t, check.Build(t.Context(), dir, []string{"ar", "rc", "libpeer.a", "peer.o"}))
	program := New(t, "own", filepath.Join(dir, "own.c"))
	program.Flags = append(program.Flags, "-L"+dir, "-lpeer")
	for _, generator := range registry.All() {
		each(t, generator.Name(), []*Program{program}, func(t *testing.T, p *Program) {
			p.Compare(t, Translate(t, p.Options(generator)))
		})
	}
}
