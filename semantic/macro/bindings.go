package macro

import (
	"slices"

	"xlate/semantic/ir"
)

// probe is an invocation that the front end made up for a macro of a header, in a holder.
type probe struct {
	macro  *ir.Macro
	holder ir.Node
}

// probes takes the probes from the macros, and sets those of Late ones apart.
func (f *folder) probes() (first, late []probe) {
	if f.program.Kind != ir.Bindings || f.textual {
		return nil, nil
	}
	for _, m := range f.program.Macros {
		switch holder := holderOf(m.Probe); {
		case holder != nil && m.Late:
			late = append(late, probe{m, holder})
		case holder != nil:
			first = append(first, probe{m, holder})
		}
		m.Probe = nil
	}
	return first, late
}

func holderOf(invocation ir.Node) ir.Node {
	switch x := invocation.(type) {
	case *ir.MacroUse:
		if signature := ir.SignatureOf(x.T); ir.IsFunc(x.T) && (signature.Variadic || signature.Unprototyped) {
			convertInside(x, ir.PointerTo(x.T)) // no function can forward to it, so it is bound as a pointer
		} else if ir.IsArray(x.T) {
			convertInside(x, ir.PointerTo(ir.Elem(x.T)))
		}
		return &ir.InitElem{Value: x}
	case *ir.MacroStmt:
		return ir.NewBlock(x.Pos, x)
	}
	return nil
}

func (f *folder) surveyProbes(probes []probe) {
	for _, p := range probes {
		f.visit(p.holder, usage{})
	}
}

// bind declares macros of a header by folding their probes, which are then dropped.
func (f *folder) bind(probes []probe) {
	for _, p := range probes {
		f.probed = p.macro
		f.children(p.holder, context{})
	}
	f.probed = nil
}

// bindSecondNames forwards each macro that is just the name of a function-like one, which no probe could invoke.
func (f *folder) bindSecondNames() {
	if f.program.Kind != ir.Bindings || f.textual {
		return
	}
	for _, m := range f.program.Macros {
		use := &ir.Invocation{Macro: m}
		if m.System || m.FunctionLike || len(m.Body) != 1 || len(f.named[m.Name]) != 1 ||
			len(f.named[m.Body[0]]) != 1 ||
			len(f.outcomeOf(m).variants) > 0 || f.options.selected(use) != nil ||
			slices.ContainsFunc(m.Mentions, func(x ir.Mention) bool { return x.Kind == ir.InUndef }) {
			continue
		}
		first := f.named[m.Body[0]][0]
		if variants := f.outcomeOf(first).variants; first.FunctionLike && len(variants) == 1 {
			if to, ok := variants[0].symbol.(*ir.Func); ok && isForwardable(to) {
				_, f.outcomeOf(m).refusal = f.define(use, forwarder(m, to), Alias, []Rule{Alias})
			}
		}
	}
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
