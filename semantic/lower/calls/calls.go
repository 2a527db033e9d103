// Package calls lowers what rests on C's calling convention: variadic definitions, va_list, and the values that a
// target's compiler would pass in another way than C's does.
package calls

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/platform"
	"xlate/semantic/target"
)

// lowerer is the state of the pass.
type lowerer struct {
	*pass.Lowering
	helpers build.Helpers
	direct  map[*ir.Func][]*ir.Call // the calls of each variadic definition
	// outside holds the functions that are called in C's way, though the program defines them.
	outside map[*ir.Func]bool
	// replaced gives what stands for the address of a function: its stub, or the import that it wraps.
	replaced map[*ir.Func]*ir.Func
	busy     bool // some body needs rewriting
}

// Lower gives each variadic definition an ordinary last parameter, spells out the operations on va_list, and makes
// every call that may reach or come from C pass its values as C does.
func Lower(l *pass.Lowering) {
	c := &lowerer{
		Lowering: l, direct: map[*ir.Func][]*ir.Call{}, outside: map[*ir.Func]bool{}, replaced: map[*ir.Func]*ir.Func{},
	}
	l.Program.Walk(c.survey)
	c.helpers.EachDecl(l.Program, c.declaration)
	for f, list := range c.direct {
		if f.Entry == nil {
			packArguments(list, f)
		}
	}
	if c.busy || len(c.replaced) > 0 {
		c.helpers.EachDecl(l.Program, func(d *ir.Decl) []*ir.Decl {
			ir.Rewriter{Expr: c.expr}.Symbol(d.Symbol)
			return nil
		})
	}
}

func (c *lowerer) survey(n ir.Node) {
	switch x := n.(type) {
	case *ir.Call:
		f, sig := x.Callee(), x.Signature()
		if f != nil && sig.Variadic && f.Body != nil {
			c.direct[f] = append(c.direct[f], x)
			c.outside[f] = c.outside[f] || slices.ContainsFunc(x.Args[len(f.Params):], isWiderThanSlot)
		}
		c.busy = c.busy || c.misplaces(sig, x.Args) || slices.ContainsFunc(x.Args, c.clobbersArguments)
	case *ir.AddressOf:
		if ref, ok := x.X.(*ir.FuncRef); ok {
			c.outside[ref.Func] = true
		}
	case *ir.Builtin:
		c.busy = c.busy || x.Builtin <= ir.VaEnd
	}
}

func (c *lowerer) declaration(d *ir.Decl) []*ir.Decl {
	f, ok := d.Symbol.(*ir.Func)
	if !ok || f.Intrinsic {
		return nil
	}
	if !c.Target.Has(target.ExactPassing) && (f.Body == nil || f.Exported) && passesFloatingRecord(f.Type) {
		return c.refuseFloatingRecord(d, f)
	}
	fromC := c.outside[f] || f.Exported
	switch {
	case f.Body != nil && f.Type.Variadic && fromC:
		return c.enterVariadic(d, f)
	case f.Body != nil && f.Type.Variadic:
		c.takeSlots(f)
	case f.Type.Variadic || !c.misplaces(f.Type, nil) || !c.canSpellOut(f.Pos, f.Type):
	case f.Body != nil && fromC:
		return c.enterFixed(d, f)
	case f.Body == nil && !f.Weak:
		return c.wrapImport(d, f)
	}
	return nil
}

func (c *lowerer) expr(x ir.Expr) ir.Expr {
	switch x := x.(type) {
	case *ir.Builtin:
		return c.listOperation(x)
	case *ir.AddressOf:
		if ref, ok := x.X.(*ir.FuncRef); ok && c.replaced[ref.Func] != nil {
			return ir.Convert(addressOf(c.replaced[ref.Func]), x.T)
		}
	case *ir.Call:
		if f := x.Callee(); (f == nil || f.Body == nil && !f.Intrinsic) && c.misplaces(x.Signature(), x.Args) {
			return c.spelledOutCall(x)
		}
		for i, arg := range x.Args {
			if c.clobbersArguments(arg) {
				x.Args[i] = ir.Rewriter{Expr: c.shielded}.Rewrite(arg)
			}
		}
	}
	return x
}

func addressOf(f *ir.Func) ir.Expr {
	return ir.NewAddress(&ir.FuncRef{ExprInfo: ir.At(f.Pos, f.Type), Func: f})
}

// misplaces tells whether the target's compiler might put a value of a call elsewhere than C's does. args may be nil.
func (c *lowerer) misplaces(sig *ir.Signature, args []ir.Expr) bool {
	awkward := func(t ir.Type) bool {
		return isIrregular(t) || inQuads(t) && (!ir.IsFloat(t) || !c.Target.Has(target.QuadFloats))
	}
	if awkward(sig.Result) || isIrregularResult(sig.Result) {
		return true
	}
	types := argumentTypes(sig, args)
	if slices.ContainsFunc(types, func(t ir.Type) bool { return !ir.IsComplete(t) }) {
		return false // nothing can call it
	}
	return slices.ContainsFunc(types, awkward) ||
		!c.Target.Has(target.ExactPassing) && needsGap(sig.Result, types)
}

// argumentTypes gives the types that a call passes.
func argumentTypes(sig *ir.Signature, args []ir.Expr) (types []ir.Type) {
	for _, param := range sig.Params {
		if param.Passing != ir.ByValue {
			param.Type = ir.PointerTo(param.Type)
		}
		types = append(types, ir.Unqualified(param.Type))
	}
	for _, arg := range args[min(len(args), len(types)):] {
		types = append(types, ir.Unqualified(arg.Type()))
	}
	return types
}

// needsGap tells whether the alignment of some argument leaves a register or a word of the stack unused.
func needsGap(result ir.Type, types []ir.Type) bool {
	word := ir.Platform.WordSize
	if !slices.ContainsFunc(types, func(t ir.Type) bool { return ir.PlainAlign(t) > 8 }) {
		return false
	}
	places, _ := ir.Platform.Assign(shapesOf(result, types))
	var end int64
	for _, place := range places {
		if ir.Platform.StartsEven(place.Passing) || place.Registers == nil && place.Offset != end ||
			place.Align > 2*word {
			return true
		}
		if place.Registers == nil {
			end += place.Size
		}
	}
	return false
}

// shapesOf describes the arguments of a call, after the hidden one that says where its result goes.
func shapesOf(result ir.Type, types []ir.Type) (shapes []platform.Shape) {
	if way, _ := wayBack(result); way == platform.ThroughArgument {
		shapes = append(shapes, ir.ShapeOf(ir.PointerTo(result)))
	}
	for _, t := range types {
		shapes = append(shapes, ir.ShapeOf(t))
	}
	return shapes
}

// isIrregular holds for a record whose form in a target can have other registers or another alignment than it has
// in C: one that is packed, aligned or padded by hand, or holds a long double or something without a size.
func isIrregular(t ir.Type) bool {
	record := ir.RecordOf(t)
	if record == nil || !record.Complete || !ir.Platform.DependsOnMembers(ir.ShapeOf(t)) {
		return false
	}
	return hasIrregularPart(t)
}

func hasIrregularPart(t ir.Type) bool {
	switch x := ir.Under(t).(type) {
	case *ir.Array:
		return ir.Size(x) == 0 || hasIrregularPart(x.Elem)
	case *ir.Record:
		return !x.Natural || x.Size == 0 || slices.ContainsFunc(x.Fields, func(f *ir.Field) bool {
			return f.BitField && (f.Anonymous || ir.Align(f.Type) > ir.Platform.WordSize) || hasIrregularPart(f.Type)
		})
	}
	return ir.Size(ir.RealOf(t)) > 8
}

// isIrregularResult holds for a complex number that does not come back as the record that stands for it would.
func isIrregularResult(t ir.Type) bool {
	if !ir.IsComplex(t) {
		return false
	}
	shape := ir.ShapeOf(t)
	way, _ := ir.Platform.Result(shape)
	shape.Complex, shape.Record = false, true
	recordsWay, _ := ir.Platform.Result(shape)
	return way != recordsWay
}
