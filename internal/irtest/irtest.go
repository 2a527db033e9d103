// Package irtest makes IR from C text, for the tests of analyses and passes.
package irtest

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"xlate/backends"
	"xlate/backends/registry"
	"xlate/internal/config"
	"xlate/internal/difftest"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
)

// silent is a language that prints nothing.
type silent struct {
	backends.Generator
	lacks target.Feature
}

func (g silent) Target() target.Target { return target.Target{Lacks: g.lacks} }

func (silent) Generate(*ir.Program, backends.Options, *diag.List) backends.Output {
	return backends.Output{}
}

// Parse gives the program as it is written, with its macros expanded.
func Parse(t testing.TB, text string) *ir.Program {
	t.Helper()
	return Lower(t, text, 0)
}

// Lower gives the program for a target that lacks the features and the preprocessor. Nothing is inferred.
func Lower(t testing.TB, text string, lacks target.Feature) *ir.Program {
	t.Helper()
	file := filepath.Join(t.TempDir(), "test.c")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	options := difftest.New(t, "test", file).Options(silent{registry.Find("c"), lacks | target.Preprocessor})
	options.Config.Style = config.Style{}
	options.Config.Macros.Rules = "none"
	return difftest.Translate(t, options).Program
}

// Func gives the function f of the program that Parse gives.
func Func(t testing.TB, text string) *ir.Func {
	t.Helper()
	return Find[*ir.Func](t, Parse(t, text), "f")
}

// Find gives the first symbol with this name, parameters and locals included.
func Find[S ir.Symbol](t testing.TB, p *ir.Program, name string) S {
	t.Helper()
	var all []ir.Symbol
	for s := range p.Symbols {
		all = append(all, s)
	}
	for f := range p.Funcs {
		for _, param := range f.Params {
			all = append(all, param)
		}
		ir.EachNode(func(d *ir.Declare) { all = append(all, d.Var) }, f.Body)
	}
	at := slices.IndexFunc(all, func(s ir.Symbol) bool {
		_, ok := s.(S)
		return ok && s.Info().Name == name
	})
	if at < 0 {
		t.Fatalf("there is no %s", name)
	}
	return all[at].(S)
}
