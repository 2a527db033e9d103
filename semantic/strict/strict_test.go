package strict_test

import (
	"strings"
	"testing"

	"xlate/internal/snippet"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

func TestSame(t *testing.T) {
	constant := ir.Qualify(ir.Int, ir.QualConst)
	for _, c := range []struct {
		a, b ir.Type
		want bool
	}{
		{ir.Long, ir.LongLong, true},
		{ir.Char, ir.SChar, true},
		{ir.Int, constant, true},
		{ir.ULong, strict.Size, false},
		{ir.Bool, ir.UChar, false},
		{ir.Double, ir.Long, false},
		{ir.PointerTo(ir.Int), ir.PointerTo(constant), false},
		{&ir.Signature{Result: ir.Long}, &ir.Signature{Result: strict.Distance}, false},
	} {
		if strict.Same(c.a, c.b) != c.want || strict.Same(c.b, c.a) != c.want {
			t.Errorf("%s and %s: want %v", ir.Spell(c.a, ""), ir.Spell(c.b, ""), c.want)
		}
	}
}

func TestTheDumpShowsTheDecisions(t *testing.T) {
	dump := ir.Dump(snippet.Translate(t, "rust", `
		int changed;
		static int fixed = 1;
		unsigned long f(int n, int kept) {
			int once, twice = kept;
			if (n) once = 1; else once = fixed;
			twice += once;
			n *= twice;
			changed = n;
			return sizeof(int) + 1;
		}`).Program)
	for _, want := range []string{
		"var int changed Mutable\n", "var int fixed\n", "param n Mutable\n", "Declare once\n",
		"Declare twice Mutable\n", "Binary Op=+ : unsigned long => size_t\n", ") Unsafe\n",
	} {
		if !strings.Contains(dump, want) {
			t.Errorf("missing %q in\n%s", want, dump)
		}
	}
}
