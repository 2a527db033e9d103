package macro

import (
	"slices"

	"xlate/semantic/ir"
)

// probes gives the invocations that the front end made up for the macros of a header, each in a holder.
func (f *folder) probes() (macros []*ir.Macro, holders []ir.Node) {
	if f.program.Kind != ir.Bindings || f.textual {
		return nil, nil
	}
	for _, m := range f.program.Macros {
		switch x := m.Probe.(type) {
		case *ir.MacroUse:
			if signature := ir.SignatureOf(x.T); ir.IsFunc(x.T) && (signature.Variadic || signature.Unprototyped) {
				convertInside(x, ir.PointerTo(x.T)) // no function can forward to it, so it is bound as a pointer
			} else if ir.IsArray(x.T) {
				convertInside(x, ir.PointerTo(ir.Elem(x.T)))
			}
			macros, holders = append(macros, m), append(holders, &ir.InitElem{Value: x})
		case *ir.MacroStmt:
			macros, holders = append(macros, m), append(holders, ir.NewBlock(x.Pos, x))
		}
		m.Probe = nil
	}
	return macros, holders
}

// bind declares a macro of a header by folding its probe, which is then dropped.
func (f *folder) bind(m *ir.Macro, holder ir.Node) {
	f.probed = m
	f.children(holder, context{})
	f.probed = nil
}

// keepUnusedParameters gives a bound macro all of its parameters, since its callers are yet to be written.
func (s *site) keepUnusedParameters() {
	for i, v := range s.use.Macro.ProbeParams {
		if !slices.ContainsFunc(s.holes, func(h *hole) bool { return h.param == i }) {
			s.holes = append(s.holes, &hole{name: s.use.Macro.Params[i], param: i, arg: ir.Ref(v.Pos, v), typ: v.Type})
		}
	}
	s.sortHoles()
}
