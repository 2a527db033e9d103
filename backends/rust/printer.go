package rust

import (
	"cmp"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
)

const indentation = 4

// printer writes one module. Spelling a name records the need to import it, so no printed text may be thrown away.
type printer struct {
	*crate
	module  *ir.Module
	w       *layout.Writer
	places  []backends.Place
	text    string
	items   []*item
	current *item

	imported   map[*ir.Module]map[ir.Symbol]bool // what it names of the others
	aliases    map[string]*ir.Typedef
	paths      map[string]bool // what it imports by name, such as core::ptr::null
	parts      map[string]bool // of the runtime
	lints      map[string]bool // that the current item must allow
	alignments map[int64]bool  // of the variables that need a wrapper

	zeroedRecords []*ir.Record
	recordItems   map[*ir.Record]*item

	macros       macroUses
	moduleMacros map[macroText]*definition

	*body        // of the function or initialiser being printed
	viewLifetime string
	constant     bool // the compiler evaluates what is being printed
}

// body is the state of printing one function or initialiser.
type body struct {
	function  *ir.Func
	labels    map[*ir.Label]string
	bareExits map[ir.Stmt]bool
	own       *naming.Scope // for the locals that the printer adds
	allocas   string
	elements  map[*ir.Var]element // what stands for an element that the variable of a loop selects

	marksUnsafe bool // what needs an unsafe block gets one, since it is not inside one already
}

func newPrinter(c *crate, m *ir.Module) *printer {
	p := &printer{
		crate: c, module: m, body: &body{},
		imported: map[*ir.Module]map[ir.Symbol]bool{}, paths: map[string]bool{}, parts: map[string]bool{},
		alignments: map[int64]bool{}, moduleMacros: map[macroText]*definition{}, recordItems: map[*ir.Record]*item{},
	}
	p.aliases = map[string]*ir.Typedef{}
	for s := range m.Symbols {
		if alias, ok := s.(*ir.Typedef); ok {
			p.aliasLike(alias)
		}
	}
	p.beginItem(nil)
	return p
}

// aliasLike gives the typedef by which this module knows t. Several files may give one number type the same name.
func (p *printer) aliasLike(t *ir.Typedef) *ir.Typedef {
	name := p.names.Of(t)
	if known := p.aliases[name]; known != nil && known.Type == t.Type {
		return known
	}
	p.aliases[name] = t
	return t
}

func (c *crate) newWriter() *layout.Writer { return layout.NewWriter(indentation, c.options.LineWidth) }

// name spells s and imports it.
func (p *printer) name(s ir.Symbol) string {
	if v, ok := s.(*ir.Var); ok && v.Shadows != nil {
		return p.shadowName(v)
	}
	switch x := s.(type) {
	case *ir.Var:
		if name, ok := p.declaredArgument(x); ok {
			return name
		}
	case *ir.Func:
		s = cmp.Or(p.generics[x], x)
	case *ir.Typedef:
		s = p.aliasLike(x)
	}
	home := s.Info().Module
	if member, ok := s.(*ir.Const); ok && member.Enum != nil {
		if member.Enum.Closed {
			return p.name(member.Enum) + "::" + p.variant(member)
		}
		home = member.Enum.Module
	}
	if v, ok := s.(*ir.Var); home != nil && home != p.module && (!ok || v.Storage == ir.Global) {
		if p.imported[home] == nil {
			p.imported[home] = map[ir.Symbol]bool{}
		}
		p.imported[home][s] = true
	}
	p.current.uses[s] = true
	p.capture(s)
	return p.names.Of(s)
}

// std imports an item of the standard library and gives its name.
func (p *printer) std(module, name string) string {
	p.paths["core::"+module+"::"+name] = true
	return name
}

// crt gives the path of an item in that part of the runtime.
func (p *printer) crt(part, name string) string {
	p.parts[part], p.paths[p.runtimePath()] = true, true
	return runtimeModule + "::" + name
}

// crtType imports a type or macro from that part of the runtime.
func (p *printer) crtType(part, name string) string {
	p.parts[part], p.paths[p.runtimePath()+"::"+name] = true, true
	return name
}

// ownName gives a name for a local of the printer's own. It hides nothing of the program.
func (p *printer) ownName(wish string) string {
	if p.own == nil {
		p.own = p.names.Scope()
	}
	return p.own.Add(wish, wish)
}

func (p *printer) bindings() bool { return p.program.Kind == ir.Bindings }
