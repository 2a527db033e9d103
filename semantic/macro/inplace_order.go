package macro

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// A #define may name what is declared later, and a declaration may not.

// need is a symbol that must be declared above a converted macro.
type need struct {
	symbol   ir.Symbol
	complete bool // for a record: its members are needed too
}

func (d *definition) need(n need) {
	if !slices.Contains(d.needs[d.macro], n) {
		d.needs[d.macro] = append(d.needs[d.macro], n)
	}
}

func (d *definition) needType(t ir.Type, complete bool) {
	ir.TypeUses(t, func(s ir.Symbol, _ bool) { d.need(need{symbol: ir.Declarer(s)}) })
	for complete && ir.IsArray(t) {
		t = ir.Elem(t)
	}
	if record := ir.RecordOf(t); complete && record != nil && record.Complete {
		d.need(need{record, true})
	}
}

// freeOfCaller notes what the body names, and holds when none of that is the caller's own, evaluated or not.
func (d *definition) freeOfCaller(x *expansion) (r *Refusal) {
	locals := map[*ir.Var]bool{}
	ir.Walk(x.body, func(n ir.Node) bool {
		switch e := n.(type) {
		case *ir.MacroArg:
			return e.Use != x.use
		case *ir.Declare:
			locals[e.Var] = true
			d.needType(e.Var.Type, true)
		case *ir.VarRef:
			if e.Var.Storage == ir.Global {
				d.need(need{symbol: e.Var})
			} else if !locals[e.Var] {
				r = refuse("no captures", "it mentions the caller's variable %s", e.Var.Name)
			}
		default:
			d.noteNeeds(n)
		}
		return true
	})
	return r
}

func (d *definition) noteNeeds(n ir.Node) {
	complete := func(t ir.Type) {
		if record := ir.RecordOf(t); record != nil {
			d.needType(record, true)
		}
	}
	switch x := n.(type) {
	case *ir.FuncRef:
		d.need(need{symbol: x.Func})
	case *ir.ConstRef:
		d.need(need{symbol: ir.Declarer(x.Const)})
	case *ir.Member:
		d.need(need{x.Field.Record, true})
	case *ir.OffsetOf:
		d.need(need{x.Field.Record, true})
	case *ir.Cast:
		if !x.Implicit {
			d.needType(x.T, false)
		}
	case *ir.Null:
		d.needType(x.T, false)
	case *ir.CompoundLit:
		d.needType(x.T, true)
	case *ir.SizeOf:
		complete(x.Of)
		if x.Operand == nil {
			d.needType(x.Of, true)
		}
	case *ir.Offset:
		complete(ir.Elem(x.T))
	case *ir.Distance:
		complete(ir.Elem(x.X.Type()))
	case *ir.Index:
		complete(x.T)
	}
}

// providers gives the declarations in own files that meet a need.
func (j *judge) providers(n need) []*ir.Decl {
	if !n.complete {
		return j.decls[n.symbol]
	}
	return slices.DeleteFunc(slices.Clone(j.decls[n.symbol]), func(d *ir.Decl) bool { return !d.Defines })
}

// met tells whether a need is met at a place.
func (j *judge) met(n need, at source.Pos) bool {
	return j.Before(n.symbol.Info().Pos, at) ||
		slices.ContainsFunc(j.providers(n), func(d *ir.Decl) bool { return j.Before(d.Pos, at) })
}

// spellable gives t without the typedef names that are not yet declared at the definition, where that helps.
func (d *definition) spellable(t ir.Type) ir.Type {
	declared := func(t ir.Type) bool {
		all := true
		ir.TypeUses(t, func(s ir.Symbol, _ bool) { all = all && d.met(need{symbol: ir.Declarer(s)}, d.macro.Pos) })
		return all
	}
	switch x := t.(type) {
	case *ir.Pointer:
		return ir.PointerTo(d.spellable(x.Elem))
	case *ir.Qualified:
		return ir.Qualify(d.spellable(x.Type), x.Quals)
	case *ir.Typedef:
		if plain := d.spellable(x.Type); !declared(x) && x.Align == 0 && declared(plain) {
			return plain
		}
	}
	return t
}

// place applies the rule "moved" to m, after the macros that its body invokes.
func (j *judge) place(m *ir.Macro, placed map[*ir.Macro]bool) {
	v := j.verdicts[m]
	if placed[m] || v == nil || v.Rewrite == nil {
		return
	}
	placed[m] = true
	reached := j.reach(m)
	for _, inner := range reached {
		j.place(inner, placed)
	}
	r := j.moveBelowNeeds(v, reached)
	if r == nil && v.Rewrite.Below != nil {
		v.Extended = append(v.Extended, Moved)
		r = firstFailure(v, j.staysAboveUses, func(*Verdict) *Refusal { return j.options.baseRulesOnly(v.Extended) })
	}
	if r != nil {
		v.refuse(r)
	}
}

func (j *judge) moveBelowNeeds(v *Verdict, reached []*ir.Macro) *Refusal {
	m := v.Macro
	needs := j.needs[m]
	for _, inner := range reached {
		needs = append(needs, need{symbol: inner})
	}
	for _, n := range needs {
		if j.met(n, m.Pos) {
			continue
		}
		below := j.laterProvider(n, m)
		if below == nil || m.Local {
			info := n.symbol.Info()
			return refuse("declared first", "it needs %s, which its file does not declare or include", info.Name).at(
				info.Pos)
		}
		if v.Rewrite.Below == nil || below.Pos.Off > v.Rewrite.Below.Pos.Off {
			v.Rewrite.Below = below
		}
	}
	// A converted macro that the body names has to come first, wherever it goes.
	for _, inner := range reached {
		other := j.verdicts[inner]
		if other == nil || other.Rewrite == nil || other.Rewrite.Below == nil || len(j.decls[inner]) == 0 {
			continue
		}
		to, depth := j.destination(inner)
		if at, own := j.destination(m); inner.Pos.File != m.Pos.File {
			if !j.Before(to, at) {
				return refuse("declared first", "it needs %s, which moves below it", inner.Name).at(inner.Pos)
			}
		} else if to.Off > at.Off || to.Off == at.Off && depth >= own {
			v.Rewrite.Below, v.Rewrite.Requires = j.decls[inner][0], []*ir.Macro{inner}
		}
	}
	return nil
}

// laterProvider gives the first declaration or #include below m in its file that meets the need, or nil.
func (j *judge) laterProvider(n need, m *ir.Macro) *ir.Decl {
	for _, d := range j.providers(n) {
		if d.Pos.File == m.Pos.File && d.Pos.Off > m.Pos.Off {
			return d
		}
	}
	if m.Module == nil || m.Module.File != m.Pos.File ||
		!j.met(n, source.Pos{File: m.Pos.File, Off: int32(len(m.Pos.File.Text))}) {
		return nil
	}
	for _, d := range m.Module.Decls {
		if d.Include != nil && d.Pos.Off > m.Pos.Off && j.met(n, nextLine(d.Pos)) {
			return d
		}
	}
	return nil
}

func nextLine(p source.Pos) source.Pos {
	return source.Pos{File: p.File, Off: p.File.LineStart(p.Line() + 1)}
}

// destination gives the place of the declaration below which m ends up, and how many moved macros lie between.
func (j *judge) destination(m *ir.Macro) (at source.Pos, depth int) {
	for at = m.Pos; m != nil && j.verdicts[m] != nil && j.verdicts[m].Rewrite != nil &&
		j.verdicts[m].Rewrite.Below != nil; depth++ {
		below := j.verdicts[m].Rewrite.Below
		at = below.Pos
		m, _ = below.Symbol.(*ir.Macro)
	}
	return at, depth
}

// staysAboveUses holds when the moved definition still precedes every declaration that invokes it.
func (j *judge) staysAboveUses(v *Verdict) *Refusal {
	m := v.Macro
	to, _ := j.destination(m)
	end := source.Pos{File: to.File, Off: int32(len(to.File.Text))}
	if i := slices.IndexFunc(m.Module.Decls, func(d *ir.Decl) bool { return d.Pos.Off > to.Off }); i >= 0 {
		end = m.Module.Decls[i].Pos
	}
	end.Off--
	for _, use := range m.Invocations {
		if !j.Before(end, use.Site) {
			return refuse("declared first", "it is invoked above a declaration that it needs").at(use.Site)
		}
	}
	return nil
}
