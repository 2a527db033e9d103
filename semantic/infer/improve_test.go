package infer_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xlate/backends"
	"xlate/backends/registry"
	"xlate/internal/config"
	"xlate/internal/difftest"
	"xlate/internal/driver"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
)

const examples = "../../testdata/programs/flow-inferences.c"

// capable is a language that can take every improvement, and prints nothing.
type capable struct{ backends.Generator }

func (capable) Target() target.Target {
	prints := func(item *ir.PrintItem) bool { return item.Verb != 'f' }
	return target.Target{Lacks: target.Preprocessor, Prints: prints}
}

func (capable) Generate(*ir.Program, backends.Options, *diag.List) backends.Output {
	return backends.Output{}
}

func improved(t *testing.T, file string, style config.Style) *driver.Translation {
	options := difftest.New(t, "improved", file).Options(capable{registry.Find("c")})
	options.Config.Style = style
	return difftest.Translate(t, options)
}

func fileOf(t *testing.T, text string) string {
	file := filepath.Join(t.TempDir(), "improved.c")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

// findings lists what shows of each improvement in the program.
func findings(p *ir.Program) map[string][]string {
	found := map[string][]string{}
	add := func(kind string, applies bool, name string) {
		if applies && !slices.Contains(found[kind], name) {
			found[kind] = append(found[kind], name)
		}
	}
	for s := range p.Symbols {
		if v, ok := s.(*ir.Var); ok {
			add("booleans", ir.IsBool(v.Type), v.Name)
		}
	}
	for f := range p.Funcs {
		add("booleans", ir.IsBool(f.Type.Result), f.Name+"()")
		for _, v := range f.Params {
			add("booleans", ir.IsBool(v.Type), f.Name+"."+v.Name)
			add("written", v.Passing == ir.ByRef, f.Name+"."+v.Name)
			add("read", v.Passing == ir.ByConstRef, f.Name+"."+v.Name)
		}
		ir.Walk(f.Body, func(n ir.Node) bool {
			switch x := n.(type) {
			case *ir.Declare:
				add("booleans", ir.IsBool(x.Var.Type), x.Var.Name)
				add("unused", f.Name == "unused", x.Var.Name)
			case *ir.DoWhile:
				add("unused", true, "do-while")
			case *ir.Print:
				add("prints", f.Name == "output", f.Name)
			}
			return true
		})
	}
	return found
}

func TestEachStyleKeyActsAlone(t *testing.T) {
	const untouched = "never_read feeds_it later"
	for key, c := range map[string]struct {
		style config.Style
		want  map[string]string
	}{
		"none":          {config.Style{}, map[string]string{"unused": untouched}},
		"remove_unused": {config.Style{RemoveUnused: true}, nil},
		"unfold_io":     {config.Style{UnfoldIO: true}, map[string]string{"unused": untouched, "prints": "output"}},
		"infer_booleans": {config.Style{InferBooleans: true}, map[string]string{
			"unused": untouched, "booleans": "verbose is_even() either() either.a either.b found even",
		}},
		"infer_references": {config.Style{InferReferences: true}, map[string]string{
			"unused": untouched, "written": "add.sum widen.low widen.high open_account.a", "read": "add.amount show.a",
		}},
	} {
		got := findings(improved(t, examples, c.style).Program)
		for _, kind := range []string{"booleans", "written", "read", "unused", "prints"} {
			if got := strings.Join(got[kind], " "); got != c.want[kind] {
				t.Errorf("with %s, %s: got %q, want %q", key, kind, got, c.want[kind])
			}
		}
	}
}

func TestSignaturesThatOthersSeeStay(t *testing.T) {
	file := fileOf(t, `
		int exported(int *p, int flag) { return flag ? *p > 0 : 0; }
		static int pointed_to(int *p) { return *p > 0; }
		int (*hook)(int *) = pointed_to;
		int use(void) { int x = 1, y = 2; return exported(&x, x > 0) && pointed_to(&y) ? 5 : 6; }`)
	if got := findings(improved(t, file, config.Default().Style).Program); len(got) > 0 {
		t.Errorf("changed %v", got)
	}
}

func TestAnObstacleKeepsOnlyItsCallWithLibc(t *testing.T) {
	for statement, want := range map[string]string{
		`printf("%f", 1.0);`:            "this printf stays with libc: it writes a %f conversion",
		`printf("%n", &n);`:             `has the conversion "%n"`,
		`printf("%ld", 1);`:             "no argument of the type that %ld needs",
		`printf("%*d", 1L, 1);`:         "no argument of the type that %*d needs",
		`printf(text);`:                 "not a string literal",
		`n = puts("a");`:                "is part of a larger expression",
		`scanf("%x", &n);`:              `this scanf stays with libc: it has the conversion "%x"`,
		`n = scanf("%d", &n);`:          "has a result that is used",
		`n = scanf("%d,", &n) == 1;`:    "has a result that is used",
		`scanf("%d %c", &n, text + n);`: "an argument that reading might change",
		`scanf("%d", &n); perror("");`:  "sees through perror",
	} {
		file := fileOf(t, "#include <stdio.h>\n#include <stdlib.h>\nint n; char *text;\n"+
			"void output(void) { puts(\"first\"); system(\"true\");\n"+statement+"}\nint main(void) { output(); }")
		translation := improved(t, file, config.Default().Style)
		if findings(translation.Program)["prints"] == nil {
			t.Errorf("%s: the puts before it was not unfolded", statement)
		}
		remarks := translation.Remarks
		if len(remarks) != 1 || !strings.Contains(remarks[0].Text, want) || remarks[0].Pos.Line() != 5 {
			t.Errorf("%s: got %v, want %q on line 5", statement, remarks, want)
		}
	}
}
