package ir

import (
	"math"
	"strings"
	"testing"

	"xlate/support/source"
)

var nowhere source.Pos

func variable(t Type) *VarRef { return Ref(nowhere, NewTemp(nowhere, "v", t)) }

func castOf(x Expr, t Type) *Cast { return &Cast{ExprInfo: At(nowhere, t), X: x} }

func TestUsualConversions(t *testing.T) {
	for _, c := range [][3]Type{
		{Char, UShort, Int}, {Int, UInt, UInt}, {UInt, LongLong, LongLong}, {ULongLong, Float, Float},
		{Float, Double, Double},
	} {
		if got := Common(c[0], c[1]); !Identical(got, c[2]) {
			t.Errorf("%s with %s gives %s", Spell(c[0], ""), Spell(c[1], ""), Spell(got, ""))
		}
	}
}

func TestSpell(t *testing.T) {
	handler := PointerTo(&Signature{Result: Void, Params: []Param{{Type: Int}}})
	for want, typ := range map[string]Type{
		"const char *x":     PointerTo(Qualify(Char, QualConst)),
		"int (*x)[3]":       PointerTo(&Array{Elem: Int, Len: 3}),
		"void (*x[2])(int)": &Array{Elem: handler, Len: 2},
	} {
		if got := Spell(typ, "x"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestConstantsComputeAsC(t *testing.T) {
	number := func(t Type, n int64) Expr { return NewInt(nowhere, t, n) }
	for want, e := range map[int64]Expr{
		math.MaxUint32: NewBinary(Sub, number(UInt, 0), number(UInt, 1)),
		-2:             NewBinary(Div, number(Int, -5), number(Int, 2)),
		-1:             NewBinary(Rem, number(Int, -5), number(Int, 2)),
		-56:            castOf(number(Int, 200), SChar),
		1:              castOf(number(Int, 256), Bool),
	} {
		if got, known := ConstInt(e); !known || got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
	if _, known := ConstInt(NewBinary(Div, number(Int, 1), number(Int, 0))); known {
		t.Error("a division by zero has a value")
	}
}

// Whenever CanSkip says so, both ways give the same on values at the edges of each type.
func TestCanSkipKeepsTheResult(t *testing.T) {
	types, skipped := []Type{Bool, SChar, UChar, Short, UShort, Int, UInt, LongLong, ULongLong}, 0
	edges := []int64{0, 1, -1, 127, 128, 256, -129, 1 << 15, 1 << 16, 1 << 31, 1 << 32, math.MinInt64}
	for _, from := range types {
		for _, via := range types {
			for _, to := range types {
				if !CanSkip(castOf(variable(from), via), to) {
					continue
				}
				skipped++
				for _, n := range edges {
					x := castOf(NewInt(nowhere, LongLong, n), from)
					long, _ := ConstInt(castOf(castOf(x, via), to))
					short, _ := ConstInt(castOf(x, to))
					if long != short {
						t.Errorf("%d from %v through %v to %v: %d, but %d without", n, from, via, to, long, short)
					}
				}
			}
		}
	}
	if skipped == 0 {
		t.Error("nothing can be skipped")
	}
}

func TestNegateMindsNaN(t *testing.T) {
	if opposite, ok := Negate(NewBinary(Lt, variable(Int), variable(Int))).(*Binary); !ok || opposite.Op != Ge {
		t.Error("an integer comparison is not turned round")
	}
	if !IsNode[*Unary](Negate(NewBinary(Lt, variable(Double), variable(Double)))) {
		t.Error("a floating comparison is turned round")
	}
}

func TestACloneIsEqualAndApart(t *testing.T) {
	original := NewBinary(Add, variable(Int), NewInt(nowhere, Int, 1))
	copied := Clone(original)
	if !Equal(original, copied) {
		t.Error("the clone differs")
	}
	copied.Y.(*IntLit).Value = 2
	if Equal(original, copied) {
		t.Error("the clone shares a node")
	}
}

func TestVerify(t *testing.T) {
	one, v := NewInt(nowhere, Int, 1), variable(Int)
	for want, body := range map[string][]Stmt{
		"has two parents":       {Do(one), Do(one)},
		"is not declared":       {Do(v)},
		"is outside its target": {&Break{Label: &Label{}}},
		"where int belongs":     {Do(NewBinary(Add, NewInt(nowhere, Int, 1), NewInt(nowhere, UInt, 1)))},
	} {
		m := &Module{}
		m.Add(&Func{Type: &Signature{Result: Void}, Body: NewBlock(nowhere, body...)})
		err := Verify(&Program{Modules: []*Module{m}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
