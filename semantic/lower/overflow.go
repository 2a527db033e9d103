package lower

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
)

// lowerOverflowTests replaces each overflow test by a call of a function for its three types.
func lowerOverflowTests(l *lowering) {
	l.rewrite(func(x ir.Expr) ir.Expr {
		test, ok := x.(*ir.Builtin)
		if !ok || test.Builtin < ir.AddOverflow || test.Builtin > ir.MulOverflow {
			return x
		}
		op := [...]ir.Op{ir.Add, ir.Sub, ir.Mul}[test.Builtin-ir.AddOverflow]
		a, b, result := ir.BasicOf(test.Args[0].Type()), ir.BasicOf(test.Args[1].Type()),
			ir.BasicOf(ir.Elem(test.Args[2].Type()))
		words := []string{typeWord(a), typeWord(b), typeWord(result)}
		if len(slices.Compact(slices.Clone(words))) == 1 {
			words = words[:1]
		}
		name := [...]string{ir.Add: "add", ir.Sub: "sub", ir.Mul: "mul"}[op] + "_overflows_" + strings.Join(words, "_")
		f := l.supportFunc(name, ir.Bool, func(r *routine) {
			x, y, out := r.param("a", a), r.param("b", b), ir.NewDeref(r.param("result", ir.PointerTo(result)))
			if size := max(a.Size, b.Size, result.Size); size < ir.Int128.Size {
				overflowByWidening(r, op, x, y, out,
					ir.IntegerOfSize(2*max(size, ir.Int.Size), op != ir.Mul || a.Signed || b.Signed))
			} else {
				overflowByMagnitude(r, op, x, y, out)
			}
		})
		for i, p := range f.Params {
			test.Args[i] = ir.Convert(test.Args[i], p.Type)
		}
		return ir.NewCall(test.Pos, f, test.Args...)
	})
}

func overflowByWidening(r *routine, op ir.Op, a, b, out ir.Expr, wide ir.Type) {
	exact := r.local("exact", wide, apply(op, as(a, wide), as(b, wide)))
	r.add(set(out, exact))
	differs := apply(ir.Ne, as(out, wide), exact)
	r.add(r.result(differs))
}

// overflowByMagnitude works on signs and magnitudes, for the types than which none is wider.
func overflowByMagnitude(r *routine, op ir.Op, a, b, out ir.Expr) {
	split := func(name string, x ir.Expr) (negative, size ir.Expr) {
		negative, size = r.local(name+"_negative", ir.Bool, apply(ir.Lt, x, number(0))), r.local(name+"_size",
			ir.UInt128, x)
		r.add(when(negative, set(size, apply(ir.Sub, number(0), size))))
		return negative, size
	}
	aNegative, aSize := split("a", a)
	bNegative, bSize := split("b", b)
	if op == ir.Sub {
		bNegative = ir.Negate(bNegative)
	}
	negative, size := r.local("negative", ir.Bool, aNegative), r.local("size", ir.UInt128, number(0))
	lost := r.local("lost", ir.Bool, number(0))
	if op == ir.Mul {
		r.add(set(negative, apply(ir.Ne, aNegative, bNegative)), set(size, apply(ir.Mul, aSize, bSize)),
			set(lost, apply(ir.LogicalAnd, aSize, apply(ir.Ne, apply(ir.Div, size, aSize), bSize))))
	} else {
		r.add(otherwise(
			when(apply(ir.Eq, aNegative, bNegative), set(size, apply(ir.Add, aSize, bSize)),
				set(lost, apply(ir.Lt, size, aSize))),
			otherwise(when(apply(ir.Ge, aSize, bSize), set(size, apply(ir.Sub, aSize, bSize))),
				set(size, apply(ir.Sub, bSize, aSize)), set(negative, bNegative))))
	}
	r.add(when(negative, set(size, apply(ir.Sub, number(0), size))), set(out, size))
	r.add(r.result(apply(ir.LogicalOr, lost, apply(ir.Ne, as(out, ir.UInt128), size),
		apply(ir.Ne, apply(ir.Lt, out, number(0)), apply(ir.LogicalAnd, negative, size)))))
}
