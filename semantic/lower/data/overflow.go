package data

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
)

// LowerOverflowTests replaces each overflow test by a call of a function for its three types.
func LowerOverflowTests(l *pass.Lowering) {
	l.Program.Rewrite(func(x ir.Expr) ir.Expr {
		test, ok := x.(*ir.Builtin)
		if !ok || test.Builtin < ir.AddOverflow || test.Builtin > ir.MulOverflow {
			return x
		}
		op := [...]ir.Op{ir.Add, ir.Sub, ir.Mul}[test.Builtin-ir.AddOverflow]
		a, b, result := ir.BasicOf(test.Args[0].Type()), ir.BasicOf(test.Args[1].Type()),
			ir.BasicOf(ir.Elem(test.Args[2].Type()))
		words := []string{build.TypeWord(a), build.TypeWord(b), build.TypeWord(result)}
		if len(slices.Compact(slices.Clone(words))) == 1 {
			words = words[:1]
		}
		name := [...]string{ir.Add: "add", ir.Sub: "sub", ir.Mul: "mul"}[op] + "_overflows_" + strings.Join(words, "_")
		f := build.SupportFunc(l.Program, name, ir.Bool, func(r *build.Routine) {
			x, y, out := r.Param("a", a), r.Param("b", b), ir.NewDeref(r.Param("result", ir.PointerTo(result)))
			if size := max(a.Size, b.Size, result.Size); size < widestInteger().Size {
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

func widestInteger() *ir.Basic {
	if ir.Platform.HasInt128 {
		return ir.UInt128
	}
	return ir.UInt64
}

func overflowByWidening(r *build.Routine, op ir.Op, a, b, out ir.Expr, wide ir.Type) {
	exact := r.Local("exact", wide, build.Apply(op, build.As(a, wide), build.As(b, wide)))
	r.Add(build.Set(out, exact))
	differs := build.Apply(ir.Ne, build.As(out, wide), exact)
	r.Add(r.Result(differs))
}

// overflowByMagnitude works on signs and magnitudes, for the types than which none is wider.
func overflowByMagnitude(r *build.Routine, op ir.Op, a, b, out ir.Expr) {
	split := func(name string, x ir.Expr) (negative, size ir.Expr) {
		negative, size = r.Local(name+"_negative", ir.Bool,
			build.Apply(ir.Lt, x, build.Number(0))), r.Local(name+"_size",
			widestInteger(), x)
		r.Add(build.When(negative, build.Set(size, build.Apply(ir.Sub, build.Number(0), size))))
		return negative, size
	}
	aNegative, aSize := split("a", a)
	bNegative, bSize := split("b", b)
	if op == ir.Sub {
		bNegative = ir.Negate(bNegative)
	}
	negative, size := r.Local("negative", ir.Bool, aNegative), r.Local("size", widestInteger(), build.Number(0))
	lost := r.Local("lost", ir.Bool, build.Number(0))
	if op == ir.Mul {
		r.Add(build.Set(negative, build.Apply(ir.Ne, aNegative, bNegative)),
			build.Set(size, build.Apply(ir.Mul, aSize, bSize)),
			build.Set(lost, build.Apply(ir.LogicalAnd, aSize,
				build.Apply(ir.Ne, build.Apply(ir.Div, size, aSize), bSize))))
	} else {
		r.Add(build.Else(
			build.When(build.Apply(ir.Eq, aNegative, bNegative), build.Set(size, build.Apply(ir.Add, aSize, bSize)),
				build.Set(lost, build.Apply(ir.Lt, size, aSize))),
			build.Else(build.When(build.Apply(ir.Ge, aSize, bSize), build.Set(size, build.Apply(ir.Sub, aSize, bSize))),
				build.Set(size, build.Apply(ir.Sub, bSize, aSize)), build.Set(negative, bNegative))))
	}
	r.Add(build.When(negative, build.Set(size, build.Apply(ir.Sub, build.Number(0), size))), build.Set(out, size))
	r.Add(r.Result(build.Apply(ir.LogicalOr, lost, build.Apply(ir.Ne, build.As(out, widestInteger()), size),
		build.Apply(ir.Ne, build.Apply(ir.Lt, out, build.Number(0)), build.Apply(ir.LogicalAnd, negative, size)))))
}
