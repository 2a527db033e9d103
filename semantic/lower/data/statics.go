package data

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
)

// LiftStaticLocals declares each static local, with its comments, just before its function.
func LiftStaticLocals(l *pass.Lowering) { liftStaticsWhere(l, func(*ir.Declare) bool { return true }) }

// liftStaticsWhere lifts all static locals, since they may name each other, of the functions in which one is wanted.
func liftStaticsWhere(l *pass.Lowering, wanted func(*ir.Declare) bool) {
	isWanted := func(n ir.Node) bool {
		declare, ok := n.(*ir.Declare)
		return ok && declare.Var.Storage == ir.StaticLocal && wanted(declare)
	}
	l.Program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		f, ok := d.Symbol.(*ir.Func)
		if !ok || f.Body == nil || !ir.Contains(f.Body, isWanted) {
			return nil
		}
		var lifted []*ir.Decl
		var editor ir.Editor
		editor.Expr = func(x ir.Expr) ir.Expr { editor.Children(x); return x }
		editor.Stmts = func(list []ir.Stmt) []ir.Stmt {
			kept := list[:0]
			for i := 0; i < len(list); i++ {
				declare, ok := list[i].(*ir.Declare)
				if !ok || declare.Var.Storage != ir.StaticLocal {
					editor.Children(list[i])
					kept = append(kept, list[i])
					continue
				}
				global := build.Beside(d, makeGlobal(declare))
				global.Comments.BlankBefore = len(lifted) == 0
				if note := commentAt(kept, len(kept)-1); note != nil && !note.Trailing {
					global.Comments.Before, kept = note.Comments, kept[:len(kept)-1]
				}
				if note := commentAt(list, i+1); note != nil && note.Trailing {
					global.Comments.After = note.Comments
					i++
				}
				lifted = append(lifted, global)
			}
			return kept
		}
		editor.Children(f.Body)
		d.Comments.BlankBefore = true
		return append(lifted, d)
	})
}

func commentAt(list []ir.Stmt, i int) *ir.Note {
	if i >= 0 && i < len(list) {
		if note, ok := list[i].(*ir.Note); ok && len(note.Comments) > 0 {
			return note
		}
	}
	return nil
}

func makeGlobal(declare *ir.Declare) *ir.Var {
	v := declare.Var
	v.Storage, v.Defined, v.Init = ir.Global, true, declare.Init
	for root := range ir.Roots(v) {
		ir.Walk(root, func(n ir.Node) bool {
			if size, ok := n.(*ir.SizeOf); ok && size.Operand != nil {
				if measured := ir.RootVar(size.Operand); measured == nil || measured.Storage != ir.Global {
					size.Operand = nil
				}
			}
			return true
		})
	}
	return v
}

// maxStartUpStatements keeps each constructor small enough for any compiler.
const maxStartUpStatements = 400

// DeferStaticValues moves the parts of static initialisers that the target cannot write into constructors.
func DeferStaticValues(l *pass.Lowering) {
	if l.Target.Has(target.StaticLocals) {
		liftStaticsWhere(l, func(d *ir.Declare) bool { return d.Init != nil && !isWhollyStatic(l, d.Var, &d.Init) })
	}
	if l.Program.Freestanding {
		storeAsWords(l)
	}
	for _, m := range l.Program.Modules {
		var stores []ir.Stmt
		for s := range m.Symbols {
			v, ok := s.(*ir.Var)
			if !ok || v.Init == nil {
				continue
			}
			before := len(stores)
			v.Init = staticPart(l, v, v.Init, func() ir.Expr { return ir.Ref(v.Pos, v) }, &stores)
			if len(stores) > before && ir.Platform.Bare {
				l.Diags.Errorf(v.Pos, "this target can initialise '%s' only at start-up, which a platform without an "+
					"operating system may not have", v.Name)
			} else if len(stores) > before && v.ThreadLocal {
				l.Diags.Errorf(v.Pos, "the initialiser of the thread-local variable '%s' cannot be written in "+
					"this target", v.Name)
			}
		}
		for chunk := range slices.Chunk(stores, maxStartUpStatements) {
			r := build.NewRoutine("initialise_"+m.Name, ir.Void)
			r.Inline, r.Constructor = false, 1
			r.Add(chunk...)
			m.Add(r.Func)
		}
	}
}

// staticPart gives what the target can write of init, or nil, and adds the rest to stores.
func staticPart(l *pass.Lowering, v *ir.Var, init ir.Expr, place func() ir.Expr, stores *[]ir.Stmt) ir.Expr {
	list, ok := init.(*ir.InitList)
	if !ok {
		if isStaticValue(l, v, init) {
			return init
		}
		v.Type = ir.WithoutConst(v.Type)
		*stores = append(*stores, ir.Do(ir.NewAssign(place(), init)))
		return nil
	}
	list.Elems = slices.DeleteFunc(list.Elems, func(elem *ir.InitElem) bool {
		t, pos := elem.Value.Type(), elem.Position()
		elem.Value = staticPart(l, v, elem.Value, func() ir.Expr {
			if elem.Field != nil {
				return ir.NewMember(place(), elem.Field)
			}
			return build.Element(place(), elem.Index)
		}, stores)
		if elem.Value == nil && elem.Comments != nil {
			elem.Value = ir.ZeroOf(pos, t)
		}
		return elem.Value == nil
	})
	return list
}

func isWhollyStatic(l *pass.Lowering, v *ir.Var, init *ir.Expr) bool {
	return !slices.ContainsFunc(ir.ElementSlots(nil, init), func(leaf *ir.Expr) bool {
		return !isStaticValue(l, v, *leaf)
	})
}

func isStaticValue(l *pass.Lowering, v *ir.Var, leaf ir.Expr) bool {
	if _, zero := leaf.(*ir.Zero); zero {
		return true
	}
	callsSupport := ir.Contains(leaf, func(n ir.Node) bool {
		call, ok := n.(*ir.Call)
		return ok && call.Callee() != nil && call.Callee().Invented && call.Callee().Origin == nil
	})
	return !callsSupport && (l.Target.StaticValue == nil || l.Target.StaticValue(v, leaf))
}
