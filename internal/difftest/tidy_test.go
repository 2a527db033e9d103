package difftest

import (
	"os/exec"
	"slices"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/driver"
)

// acceptedBy fails the test unless each of Cargo's commands passes on the translation.
func acceptedBy(t *testing.T, options driver.Options, commands ...[]string) {
	dir := t.TempDir()
	_, err := driver.Write([]*driver.Translation{Translate(t, options)}, dir, true)
	must(t, err)
	for _, arguments := range commands {
		command := exec.CommandContext(t.Context(), "cargo", arguments...)
		command.Dir = dir
		output, err := command.CombinedOutput()
		if err != nil {
			t.Errorf("cargo %s: %v\n%s", arguments[0], err, output)
		}
	}
}

var (
	formatCheck = []string{"fmt", "--check", "--", "--color=never"}
	clippyCheck = []string{"clippy", "--quiet", "--offline", "--", "-Dwarnings", "-Dunsafe_op_in_unsafe_fn"}
)

func TestRustfmtHasNothingToChange(t *testing.T) {
	each(t, "rust", all(t), func(t *testing.T, p *Program) {
		acceptedBy(t, p.Options(registry.Find("rust")), formatCheck)
	})
}

// The samples get no warning from rustc or Clippy, with either casing and at another width.
func TestClippyAcceptsTheSamples(t *testing.T) {
	programs := slices.Concat(Programs(t, "../../samples"), Programs(t, "../../testdata/tidy"))
	for names, width := range map[string]int{"c": 100, "native": 120} {
		each(t, names, programs, func(t *testing.T, p *Program) {
			options := p.Options(registry.Find("rust"))
			options.Config.Style.Names, options.Config.Style.LineWidth = names, width
			acceptedBy(t, options, formatCheck, clippyCheck)
		})
	}
}
