package difftest

import (
	"flag"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"xlate/backends"
	"xlate/backends/registry"
	"xlate/internal/config"
	"xlate/internal/driver"
	"xlate/semantic/lower"
	"xlate/semantic/target"
)

func TestMain(m *testing.M) {
	flag.Parse()
	if err := os.Setenv(driver.TraceVariable, "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var (
	listOnce sync.Once
	listed   []*Program
)

// all gives the same Programs to every test, so that each reference is built once.
func all(t *testing.T) []*Program {
	listOnce.Do(func() { listed = append(Programs(t, "../../samples"), Programs(t, "../../testdata/programs")...) })
	return listed
}

func each(t *testing.T, group string, programs []*Program, test func(t *testing.T, p *Program)) {
	t.Run(group, func(t *testing.T) {
		for _, p := range programs {
			t.Run(p.Name, func(t *testing.T) {
				t.Parallel()
				test(t, p)
			})
		}
	})
}

func TestPrograms(t *testing.T) {
	for _, generator := range registry.All() {
		each(t, generator.Name(), all(t), func(t *testing.T, p *Program) {
			p.Compare(t, Translate(t, p.Options(generator)))
		})
	}
}

// Each program is built in one target with every style key off and no macro converted; the targets take turns.
func TestPlainStyle(t *testing.T) {
	for i, generator := range registry.All() {
		var share []*Program
		for j, p := range all(t) {
			if j%len(registry.All()) == i {
				share = append(share, p)
			}
		}
		each(t, generator.Name(), share, func(t *testing.T, p *Program) {
			options := p.Options(generator)
			options.Config.Style = config.Style{LineWidth: 60}
			options.Config.Macros.Rules = "none"
			p.Compare(t, Translate(t, options))
		})
	}
}

// unspellable holds the cases that are translated and verified but not built, since C's printer cannot spell them.
var unspellable = map[string]bool{
	// The gaps of a packed record are only offsets until "padding" fills them; that stage builds both passes.
	"bit-fields/extensions": true,
	// Only Rust defines an Indirect variable; TestPrograms builds it there.
	"weak-imports/sections": true,
	// C can release a ScopedAlloca only where it initialises a declaration; TestPrograms builds this in Pascal.
	"nested-locals/data-variable-arrays": true, "parts/data-variable-arrays": true,
}

// Each lowering runs alone through the C generator, on the programs that it changes.
func TestLowerings(t *testing.T) {
	var built sync.Map
	// These are about what comes before and after lowering, and every stage would translate them again.
	elsewhere := regexp.MustCompile(`^(macro|names|comment)`)
	programs := slices.DeleteFunc(slices.Clone(all(t)), func(p *Program) bool { return elsewhere.MatchString(p.Name) })
	for _, stage := range lower.Stages() {
		each(t, stage, programs, func(t *testing.T, p *Program) {
			options := p.Options(registry.Find("c"))
			options.OnlyLowering = stage
			lowersComplex := stage == "complex" || stage == "quads"
			// Intrinsics have no symbols to link to: C gets them from their header alone.
			lowersVariadics := stage == "variadics" && p.Name != "intrinsics"
			if lowersVariadics || lowersComplex && strings.Contains(p.Name, "complex") {
				// The system's headers would still supply va_start, and libm with C's own complex types.
				options.Generator = withoutHeaders{options.Generator}
			}
			translation := Translate(t, options)
			if unspellable[stage+"/"+p.Name] {
				return
			}
			text := p.Name
			for _, file := range translation.Output.Files {
				text += file.Text
			}
			if _, repeated := built.LoadOrStore(text, true); !repeated {
				p.Compare(t, translation)
			}
		})
	}
}

func TestOutputIgnoresWorkersAndFileOrder(t *testing.T) {
	for _, generator := range registry.All() {
		several := slices.DeleteFunc(slices.Clone(all(t)), func(p *Program) bool { return len(p.Files) == 1 })
		each(t, generator.Name(), several, func(t *testing.T, p *Program) {
			one, many := p.Options(generator), p.Options(generator)
			one.Jobs, many.Jobs, many.Files = 1, 8, slices.Clone(p.Files)
			slices.Reverse(many.Files)
			if !reflect.DeepEqual(Translate(t, one).Output.Files, Translate(t, many).Output.Files) {
				t.Error("the outputs differ")
			}
		})
	}
}

// withoutHeaders is the C generator for a language that has no preprocessor.
type withoutHeaders struct{ backends.Generator }

func (g withoutHeaders) Target() target.Target {
	t := g.Generator.Target()
	t.Lacks |= target.Preprocessor
	return t
}

// withSmallFunctions is a generator whose compiler takes next to nothing in one function.
type withSmallFunctions struct{ backends.Generator }

func (g withSmallFunctions) Target() target.Target {
	t := g.Generator.Target()
	t.MaxSize = 120
	return t
}

func TestSplitFunctions(t *testing.T) {
	for _, generator := range registry.All() {
		if !generator.Target().Has(target.LargeFunctions) {
			each(t, generator.Name(), all(t), func(t *testing.T, p *Program) {
				p.Compare(t, Translate(t, p.Options(withSmallFunctions{generator})))
			})
		}
	}
}
