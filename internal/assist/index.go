package assist

import (
	"maps"
	"slices"
	"strings"

	"xlate/semantic/ir"
)

// index finds the macros of one version of the program, and their expansions.
type index struct {
	*ir.Program
	expansions map[*ir.Macro][]expansion
	named      map[string]*ir.Macro
}

// expansion is the tree of one invocation.
type expansion struct {
	use  *ir.Invocation
	node ir.Node // a *ir.MacroUse or a *ir.MacroStmt
}

func indexOf(p *ir.Program) *index {
	x := &index{p, map[*ir.Macro][]expansion{}, map[string]*ir.Macro{}}
	for _, m := range p.Macros {
		x.named[m.Name] = m
	}
	visit := func(n ir.Node) bool {
		switch node := n.(type) {
		case *ir.MacroUse:
			x.expansions[node.Use.Macro] = append(x.expansions[node.Use.Macro], expansion{node.Use, n})
		case *ir.MacroStmt:
			x.expansions[node.Use.Macro] = append(x.expansions[node.Use.Macro], expansion{node.Use, n})
		}
		return true
	}
	for s := range p.Symbols {
		for root := range ir.Roots(s) {
			ir.Walk(root, visit)
		}
	}
	for _, array := range p.Bounds {
		ir.Walk(array.LenExpr, visit)
	}
	for _, e := range p.Dropped {
		ir.Walk(e, visit)
	}
	return x
}

// walk visits the nodes that the macro's body made, and gives each substitution of an argument to argument.
func (e expansion) walk(body func(ir.Node), argument func(*ir.MacroArg)) {
	ir.Walk(e.node, func(n ir.Node) bool {
		if arg, ok := n.(*ir.MacroArg); ok && arg.Use == e.use {
			if argument != nil {
				argument(arg)
			}
			return false
		}
		if body != nil {
			body(n)
		}
		return true
	})
}

// names is a set of C names.
type names map[string]bool

// addReferent adds the function or the global variable that n names.
func (set names) addReferent(n ir.Node) {
	switch x := n.(type) {
	case *ir.FuncRef:
		set[x.Func.Name] = true
	case *ir.VarRef:
		if x.Var.Storage == ir.Global {
			set[x.Var.Name] = true
		}
	}
}

// without lists the names that other lacks.
func (set names) without(other names) string {
	list := slices.DeleteFunc(slices.Sorted(maps.Keys(set)), func(name string) bool { return other[name] })
	return strings.Join(list, ", ")
}

// typeOf spells the type that C gives an expression, without typedef names, so that versions can be compared.
func typeOf(e ir.Expr) string {
	t := e.Type()
	switch x := ir.Strip(e).(type) {
	case *ir.Binary, *ir.Unary:
		t = ir.Promoted(t) // the IR's Bool is C's int here
	case *ir.ConstRef:
		if x.Const.Int == int64(int32(x.Const.Int)) {
			t = ir.Int
		}
	}
	if ir.IsFunc(t) {
		t = ir.PointerTo(t)
	}
	if array := ir.ArrayOf(t); array != nil {
		t = &ir.Array{Elem: ir.Unqualified(array.Elem), Len: array.Len}
	}
	return ir.Spell(plain(ir.Unqualified(t)), "")
}

// plain gives t without typedef and parameter names.
func plain(t ir.Type) ir.Type {
	quals := ir.QualsOf(t)
	switch x := ir.Under(t).(type) {
	case *ir.Pointer:
		t = ir.PointerTo(plain(x.Elem))
	case *ir.Array:
		t = &ir.Array{Elem: plain(x.Elem), Len: x.Len}
	case *ir.Signature:
		signature := &ir.Signature{Result: plain(x.Result), Variadic: x.Variadic, Unprototyped: x.Unprototyped}
		for _, param := range x.Params {
			signature.Params = append(signature.Params, ir.Param{Type: plain(ir.Unqualified(param.Type))})
		}
		t = signature
	case *ir.Record:
		t = &ir.Record{SymbolInfo: ir.SymbolInfo{Name: x.Name}, Union: x.Union} // linking has named the anonymous ones
	default:
		t = x
	}
	return ir.Qualify(t, quals)
}
