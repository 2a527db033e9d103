package rust

import (
	"strings"

	"xlate/semantic/ir"
)

// The printer's viewLifetime is how the declaration at hand names the lifetime of views: "" where Rust infers it.

func (p *printer) lifetimeOf(t *ir.Pointer) string {
	name := map[ir.Lifetime]string{ir.OfResult: "'a", ir.OfViews: p.viewLifetime, ir.Forever: "'static"}[t.Lifetime]
	if name == "" {
		return ""
	}
	return name + " "
}

// namedType spells a record or a typedef.
func (p *printer) namedType(s ir.Symbol, t ir.Type) string {
	if p.viewLifetime != "" && ir.CountViews(t) > 0 {
		return p.name(s) + "<" + p.viewLifetime + ">"
	}
	return p.name(s)
}

// defineType starts the definition of t, and gives its parameter list. The caller ends it with inferLifetimes.
func (p *printer) defineType(t ir.Type) string {
	if ir.CountViews(t) == 0 {
		p.viewLifetime = "'static" // for a raw pointer to a view, which is never followed
		return ""
	}
	p.viewLifetime = "'a"
	return "<'a>"
}

// defineSignature does the same for a function.
func (p *printer) defineSignature(f *ir.Func) string {
	var names []string
	if result := ir.PointerOf(f.Type.Result); result != nil && result.Lifetime == ir.OfResult {
		names = append(names, "'a")
	}
	views := 2 * ir.CountViews(f.Type.Result)
	for _, param := range f.Params {
		views += ir.CountViews(param.Type)
	}
	if views > 1 {
		p.viewLifetime = []string{"'a", "'b"}[len(names)]
		names = append(names, p.viewLifetime)
	}
	if names == nil {
		return ""
	}
	return "<" + strings.Join(names, ", ") + ">"
}

func (p *printer) inferLifetimes() { p.viewLifetime = "" }

func anyLifetime(r *ir.Record) string {
	if r.View {
		return "<'_>"
	}
	return ""
}
