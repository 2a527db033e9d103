package lower_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xlate/backends"
	"xlate/backends/registry"
	"xlate/internal/difftest"
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

var flowSeed = flag.Uint64("flow-seed", 1, "the seed of the random control flow")

// limited is the C generator for a language that lacks some of C.
type limited struct {
	backends.Generator
	lacks      target.Feature
	maxNesting int
}

func lacking(lacks target.Feature, maxNesting int) limited {
	return limited{registry.Find("c"), lacks, maxNesting}
}

func (g limited) Target() target.Target {
	t := g.Generator.Target()
	t.Lacks, t.MaxNesting = t.Lacks|g.lacks|target.Preprocessor, g.maxNesting
	return t
}

const (
	plainLoops   = target.FallThrough | target.GeneralFor | target.ComputedGoto | target.FallingOffTheEnd
	withoutGotos = plainLoops | target.DoWhile | target.Goto | target.UninitialisedLocals
)

func programOf(t *testing.T, text string) *difftest.Program {
	file := filepath.Join(t.TempDir(), "flow.c")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return difftest.New(t, "flow", file)
}

func TestRandomControlFlow(t *testing.T) {
	p := programOf(t, randomFlow(*flowSeed, 120, false))
	for name, g := range map[string]limited{
		"switches":     lacking(target.FallThrough, 0),
		"loops":        lacking(target.GeneralFor|target.DoWhile, 0),
		"no-gotos":     lacking(withoutGotos, 0),
		"shallow":      lacking(withoutGotos, 12),
		"outward":      lacking(plainLoops|target.DoWhile|target.JumpsInward|target.BlockExits|target.Continue, 0),
		"simple-exits": lacking(plainLoops|target.BlockExits|target.OuterExits|target.NestedLocals, 0),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p.Compare(t, difftest.Translate(t, p.Options(g)))
		})
	}
}

func TestRandomControlFlowInEveryTarget(t *testing.T) {
	p := programOf(t, randomFlow(*flowSeed+1000, 40, true))
	for _, g := range registry.All() {
		t.Run(g.Name(), func(t *testing.T) {
			t.Parallel()
			p.Compare(t, difftest.Translate(t, p.Options(g)))
		})
	}
}

// outline spells the statements of a function without their expressions.
func outline(n ir.Node) string {
	var inner []string
	ir.Children(n, func(child ir.Node) {
		if _, expr := child.(ir.Expr); !expr {
			inner = append(inner, outline(child))
		}
	})
	text := strings.Join(slices.DeleteFunc(inner, func(s string) bool { return s == "" }), " ")
	name := strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", n), "*ir."))
	switch x := n.(type) {
	case *ir.Case:
		return ""
	case *ir.Arm:
		return text
	case *ir.ExprStmt:
		return "do"
	case *ir.Block:
		name, text = "", "{"+text+"}"
	case *ir.Declare:
		name = x.Var.Name + map[bool]string{true: "=", false: ";"}[x.Init != nil]
	}
	if s, ok := n.(ir.Stmt); ok && ir.LabelOf(s) != nil && !ir.LabelOf(s).Invented && ir.LabelOf(s).Name != "" {
		name = ir.LabelOf(s).Name + ":" + name
	}
	return name + text
}

func lowered(t *testing.T, g limited, body string) *ir.Func {
	p := programOf(t, "int g(int); int f(int n) {"+body+"}")
	for f := range difftest.Translate(t, p.Options(g)).Program.Funcs {
		return f
	}
	return nil
}

func TestStructureIsKept(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{"if (n) goto out; g(1); out: return n;", "{out:{if{break} do} return}"},
		{"again: g(1); if (g(2)) goto again; return n;", "{again:while{do if{break}} return}"},
		{"if (n) goto bad; end: return n; bad: n = 1; goto end;", "{end:{bad:{if{break} break} do} return}"},
		{"while (n) { while (g(1)) if (g(2)) goto done; } done: return n;", "{done:while{while{if{break}}} return}"},
		{
			"switch (n) { case 1: g(1); case 2: g(2); break; default: g(3); } return 0;",
			"{match{if{do} do} {do} return}",
		},
		{"switch (n) { case 1: if (g(1)) break; g(2); break; } return 0;", "{match{if{do}} return}"},
		{"int i; for (i = 0; i < n; i++) g(i); return 0;", "{counted{do} return}"},
		{"int i; for (i = 0; i < n; i++) g(i); return i;", "{i= while{do do} return}"},
		{"for (; n; n /= 2) { if (g(n)) continue; g(0); } return 0;", "{while{if{do continue} do do} return}"},
		{"int a, b; if (n) a = 1; else a = 2; if (n) b = 3; return a + b;", "{b= a= if{do} return}"},
		{
			"int a, b; if (n) { g(0); a = 1; } else a = 2; if (n) b = 3; return a + b;",
			"{a; b= if{do do} {do} if{do} return}",
		},
		{"int a; g(0); while (n) { a = g(1); n = a; }", "{do while{a= do} return}"},
		{
			"static void *t[] = {&&a, &&b}; goto *t[n]; a: goto *t[g(1)]; b: return 0;",
			"{target= do while{match{do} {return}}}",
		},
		{
			"if (n) goto b; a: g(1); b: if (g(2)) goto a; return 0;",
			"{state= if{do} {do} while{match{do do} {if{do continue} break}} return}",
		},
		{
			"int i; for (i = 0; i < n; i++) g(i); for (i = 0; i < n; i++) g(i); return i;",
			"{counted{do} i= while{do do} return}",
		},
		{"int i = 0; while (i < n) { g(i); i++; } return 0;", "{counted{do} return}"},
		{
			"for (;;) switch (n) { case 1: n = 2; case 2: g(0); n = 3; case 3: return 0; }",
			"{while{match{do} {do do} {return}}}",
		},
		{
			"switch (n) { case 3: g(3); case 2: g(2); case 1: g(1); } return 0;",
			"{selector= while{match{do do} {do do} {do break} {break}} return}",
		},
	} {
		body, want := c.body, c.want
		if got := outline(lowered(t, lacking(withoutGotos, 0), body).Body); got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestLongFunctionsStayShallowAndLinear(t *testing.T) {
	const count, maxNesting = 2000, 100
	for name, piece := range map[string]string{
		"falling":   "case %d: g(%d);",
		"unwinding": "case %d: if (g(0)) goto l%d; break; l%[1]d: g(1);",
		"tangled":   "case %d: l%[1]d: if (g(0)) goto l%d; if (g(1)) goto l0;",
	} {
		var body strings.Builder
		for i := range count {
			fmt.Fprintf(&body, piece, i, i*7%count)
		}
		text := outline(lowered(t, lacking(withoutGotos, maxNesting), "switch (n) {"+body.String()+"} return 0;").Body)
		depth, deepest := 0, 0
		for _, c := range text {
			depth += map[rune]int{'{': 1, '}': -1}[c]
			deepest = max(deepest, depth)
		}
		if deepest > maxNesting || len(text) > 120*count {
			t.Errorf("%s: %d levels and %d characters", name, deepest, len(text))
		}
	}
}
