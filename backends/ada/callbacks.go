package ada

import (
	"strconv"

	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/support/logic"
)

// placeCallbackTypes declares an access type where a declaration first mentions each kind of function pointer, so
// that it can take its name and its parameters' names from there.
func (g *project) placeCallbackTypes() {
	for _, m := range g.program.Modules {
		home := g.unitOf[m]
		for s := range m.Symbols {
			switch x := s.(type) {
			case *ir.Typedef:
				g.placeTypedef(x, home)
			case *ir.Record:
				for _, f := range x.Fields {
					g.placeCallbacksIn(f.Type, home, f.Name)
				}
			case *ir.Var:
				g.placeCallbacksIn(x.Type, home, x.Name)
			case *ir.Const:
				g.placeCallbacksIn(x.Type, home, x.Name)
			case *ir.Func:
				g.placeCallbacksOf(x.Type, home, x.Name)
			}
			for root := range ir.Roots(s) {
				if f, ok := s.(*ir.Func); ok && f.Body != nil {
					continue
				}
				ir.Walk(root, func(n ir.Node) bool {
					if x, ok := n.(ir.Expr); ok && !is[*ir.FuncRef](x) {
						g.placeCallbacksIn(x.Type(), home, s.Info().Name)
					}
					return true
				})
			}
		}
	}
}

// placeLocalCallbackTypes does the same for the kinds that only function bodies mention.
func (g *project) placeLocalCallbackTypes() {
	for f := range g.program.Funcs {
		ir.Walk(f.Body, func(n ir.Node) bool {
			switch x := n.(type) {
			case *ir.Declare:
				g.placeCallbacksIn(x.Var.Type, g.unitOf[f.Module], x.Var.Name)
			case *ir.Cast:
				g.placeCallbacksIn(x.T, g.unitOf[f.Module], "")
			}
			return true
		})
	}
}

// placeTypedef lets the access type be the typedef itself, if it is the first of its kind.
func (g *project) placeTypedef(t *ir.Typedef, home *unit) {
	sig, _ := t.Type.(*ir.Signature)
	if pointer, ok := t.Type.(*ir.Pointer); ok {
		sig, _ = pointer.Elem.(*ir.Signature)
	}
	if sig == nil || t.When != logic.All { // other combinations may need the type
		g.placeCallbacksIn(t.Type, home, t.Name)
		return
	}
	g.placeCallbacksOf(sig, home, t.Name)
	if key := (pointerKey{g.shapes.of(sig)}); g.helpers[key] == nil && g.mayPlaceCallback(sig, home) {
		g.helpers[key] = g.items[t]
	}
}

func (g *project) placeCallbacksIn(t ir.Type, home *unit, user string) {
	switch x := t.(type) {
	case *ir.Qualified:
		g.placeCallbacksIn(x.Type, home, user)
	case *ir.Pointer:
		g.placeCallbacksIn(x.Elem, home, user)
	case *ir.Array:
		g.placeCallbacksIn(x.Elem, home, user)
	case *ir.Signature:
		g.placeCallbacksOf(x, home, user)
		if g.mayPlaceCallback(x, home) {
			g.callbackType(x, home, user)
		}
	}
}

func (g *project) placeCallbacksOf(sig *ir.Signature, home *unit, user string) {
	g.placeCallbacksIn(sig.Result, home, user)
	for _, param := range sig.Params {
		if param.Name != "" {
			g.placeCallbacksIn(param.Type, home, param.Name)
		} else {
			g.placeCallbacksIn(param.Type, home, user)
		}
	}
}

func (g *project) callbackType(sig *ir.Signature, home *unit, user string) *item {
	wish := "Callback"
	if user != "" {
		wish = user + "_Fn"
	}
	isOptional := false // the type serves all signatures of its shape, in every combination
	ir.TypeUses(sig, func(s ir.Symbol, _ bool) { isOptional = isOptional || s.Info().When != logic.All })
	if isOptional {
		sig = plain(sig).(*ir.Signature)
	}
	return g.typeHelper(pointerKey{g.shapes.of(sig)}, home, wish, func(p *printer, name string) {
		p.accessToSubprogram(name, sig)
	})
}

func (p *printer) accessToSubprogram(name string, sig *ir.Signature) {
	profile := p.profile("", sig, p.names.Params(sig), func(i int) string {
		return p.nameOnly(sig.Params[i].Type)
	}, p.nameOnly)
	p.Line("type " + name + " is access" + layout.Hang + layout.Group(profile) +
		aspects(convention(sig, len(sig.Params))) + ";")
}

// mostFixedParameters is the highest number in GNAT's variadic conventions. On x86-64 all of them act alike.
const mostFixedParameters = 16

func convention(sig *ir.Signature, fixed int) string {
	if sig.Variadic {
		return "Convention => C_Variadic_" + strconv.Itoa(min(fixed, mostFixedParameters))
	}
	return "Convention => C"
}

// profile gives "function name (...) return T", or the same for a procedure.
func (p *printer) profile(
	name string, sig *ir.Signature, names []string, paramType func(i int) string, result func(ir.Type) string,
) string {
	p.hide(names...)
	var params []string
	group, groupType := "", ""
	for i, param := range sig.Params {
		t := paramType(i)
		if param.Passing == ir.ByRef {
			t = "in out " + t
		}
		if t == groupType {
			group, params = group+","+layout.Fill+names[i], params[:len(params)-1]
		} else {
			group, groupType = names[i], t
		}
		params = append(params, layout.Group(group+" : "+t))
	}
	if name != "" {
		name = " " + name
	}
	if len(params) > 0 {
		name += layout.ListSep(" (", params, ";", ")")
	}
	if ir.IsVoid(sig.Result) {
		return "procedure" + name
	}
	return "function" + name + layout.Fill + "return " + result(sig.Result)
}
