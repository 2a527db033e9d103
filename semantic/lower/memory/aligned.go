// Package memory lowers what a target's compiler does not keep of C's model of memory: alignment that is raised or
// lowered, objects that overlap, memory without a value, and frames that are entered twice.
package memory

import (
	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
)

// afterDeferredValues is the priority of a constructor that runs once every static initialiser is complete.
const afterDeferredValues = 2

// RealignStatics moves each static variable that the target cannot align into a larger array.
func RealignStatics(l *pass.Lowering) {
	finders := map[*ir.Var]*ir.Func{}
	l.Program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		v, ok := d.Symbol.(*ir.Var)
		if !ok || !needsRealigning(v) {
			return nil
		}
		if v.Exported && !v.ThreadLocal && l.Program.Kind != ir.Executable {
			l.Diags.Errorf(v.Pos, "'%s' cannot be exported: this target aligns a variable to at most %d bytes",
				v.Name, target.MaxStaticAlign)
		}
		finder, others := realign(l.Program, v)
		finders[v], d.Symbol = finder, finder
		var decls []*ir.Decl
		for _, s := range others {
			decls = append(decls, build.Beside(d, s))
		}
		return append(decls, d)
	})
	if len(finders) == 0 {
		return
	}
	for _, m := range l.Program.Modules {
		for _, d := range m.Decls {
			if v, ok := d.Symbol.(*ir.Var); ok && finders[v] != nil {
				d.Symbol = nil
			}
		}
	}
	l.Program.Rewrite(func(x ir.Expr) ir.Expr {
		switch x := x.(type) {
		case *ir.VarRef:
			if finder := finders[x.Var]; finder != nil {
				return ir.NewDeref(ir.NewCall(x.Pos, finder))
			}
		case *ir.SizeOf:
			if !ir.IsNode[*ir.VarRef](x.Operand) {
				x.Operand = nil
			}
		}
		return x
	})
}

func needsRealigning(v *ir.Var) bool {
	limit := int64(target.MaxStaticAlign)
	if v.ThreadLocal {
		limit = ir.Platform.WordSize
	}
	return v.Defined && max(v.Align, ir.Align(v.Type)) > limit && (v.AddressTaken || v.Exported)
}

// realign gives the function that finds v, and the symbols that it needs.
func realign(p *ir.Program, v *ir.Var) (*ir.Func, []ir.Symbol) {
	static := func(suffix string, t ir.Type, perThread bool) *ir.Var {
		added := ir.NewTemp(v.Pos, v.Name+suffix, t)
		added.Storage, added.Defined, added.ThreadLocal = ir.Global, true, perThread
		return added
	}
	align := max(v.Align, ir.Align(v.Type))
	storage := static("_storage", &ir.Array{Elem: ir.UChar, Len: ir.Size(v.Type) + align}, v.ThreadLocal)
	address := build.Aligned(ir.NewDecay(ir.Ref(v.Pos, storage)), align)
	finder := build.NewRoutine(v.Name, ir.PointerTo(v.Type))
	finder.Pos, finder.Inline = v.Pos, false
	others := []ir.Symbol{storage}
	if v.Init != nil && !ir.IsZero(v.Init) {
		initial := static("_initial", v.Type, false)
		initial.Init, others = v.Init, append(others, initial)
		fill := build.CopyBytes(p, address, build.Inside(ir.Ref(v.Pos, initial), 0), ir.Size(v.Type))
		if v.ThreadLocal {
			ready := static("_ready", ir.Bool, true)
			others = append(others, ready)
			isReady := ir.Ref(v.Pos, ready)
			finder.Add(build.When(ir.Negate(isReady), fill, build.Set(isReady, build.Number(1))))
		} else {
			start := build.NewRoutine("initialise_"+v.Name, ir.Void)
			start.Inline, start.Constructor = false, afterDeferredValues
			start.Add(fill)
			others = append(others, start.Func)
		}
	}
	finder.Add(finder.Result(address))
	return finder.Func, others
}
