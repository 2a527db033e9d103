package workspace

import (
	"fmt"
	"maps"
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// Plan says what becomes of a build's objects.
type Plan struct {
	products []*resolution
	objects  []*Object // those that any product takes
	sites    map[*Object][]site
	byUnit   map[*ir.Unit]*Object
	definers map[string][]*Object // the translated ones
	// exported holds the definitions that the target's linker must find under their names.
	exported map[definition]bool
	imported map[string]bool // the names that some object leaves to that linker, though the build defines them
	parts    partition

	companions map[*Object]*Companion

	// What is noted of the units before linking consumes them.
	origins   map[ir.Symbol]origin
	mains     map[*source.File]*Object
	includers map[*source.File][]*Object
}

type definition struct {
	object *Object
	name   string
}

// origin is the object that defines a function or variable.
type origin struct {
	object *Object
	root   bool
}

// NewPlan resolves the links, of which each comes after those that it uses. An object whose own definitions are
// overridden in only some products is needed twice; again reads it once more, as if it were another file.
func NewPlan(links []*Link, again func(*Object) *Object) *Plan {
	p := &Plan{}
	resolved := map[*Link]*resolution{}
	for _, link := range links {
		if link.Product != nil {
			resolved[link] = resolve(link, resolved)
			resolved[link].index, p.products = len(p.products), append(p.products, resolved[link])
		}
	}
	p.findSites()
	for _, r := range p.products {
		r.preferShared(func(o *Object) int { return p.usersOf(o).count() })
	}
	for p.copyOverridden(again) {
		p.findSites() // a copy's own definitions may now override others in only some products
	}
	p.survey()
	p.findExported()
	p.divide()
	return p
}

// Objects gives those that some product takes.
func (p *Plan) Objects() []*Object { return p.objects }

// Main gives the object in which a program starts, or nil.
func Main(link *Link, libraries []*Link) *Object {
	resolved := map[*Link]*resolution{}
	for _, library := range libraries {
		if !library.Archive && library.Product.Kind == ir.Library {
			resolved[library] = resolve(library, resolved)
		}
	}
	r := resolve(link, resolved)
	return site{r, r}.definer("main")
}

func (p *Plan) findSites() {
	p.objects, p.sites = nil, map[*Object][]site{}
	for _, r := range p.products {
		for _, s := range r.sites() {
			for _, o := range s.within.taken {
				o = r.version(o)
				if p.sites[o] == nil {
					p.objects = append(p.objects, o)
				}
				p.sites[o] = append(p.sites[o], s)
			}
		}
	}
}

// copyOverridden tells whether it made any copy.
func (p *Plan) copyOverridden(again func(*Object) *Object) (copied bool) {
	for _, o := range p.objects {
		if o.Unit == nil || len(p.sites[o]) == 1 {
			continue
		}
		names, overrides := slices.Sorted(maps.Keys(o.Defines)), map[*resolution]string{}
		for _, s := range p.sites[o] {
			overrides[s.product] = s.overrides(o, names)
		}
		usual := overrides[p.sites[o][0].product]
		if slices.Contains(slices.Collect(maps.Values(overrides)), "") {
			usual = ""
		}
		versions := map[string]*Object{usual: o}
		for _, s := range p.sites[o] {
			key := overrides[s.product]
			if versions[key] == nil {
				versions[key], copied = again(o), true
			}
			if key != usual {
				s.product.replaced[o] = versions[key]
			}
		}
	}
	return copied
}

// overrides is the same at two sites if the same definitions stand in for those of o.
func (s site) overrides(o *Object, names []string) (key string) {
	for _, name := range names {
		if other := s.definer(name); other != o && o.Defines[name].Strength != Inline {
			key += fmt.Sprintf("%s=%p ", name, other)
		}
	}
	return key
}

func (p *Plan) survey() {
	p.byUnit, p.definers, p.origins = map[*ir.Unit]*Object{}, map[string][]*Object{}, map[ir.Symbol]origin{}
	p.mains, p.includers = map[*source.File]*Object{}, map[*source.File][]*Object{}
	for _, o := range p.objects {
		if o.Unit == nil {
			continue
		}
		p.byUnit[o.Unit], p.mains[o.Unit.Main] = o, o
		for name := range o.Defines {
			p.definers[name] = append(p.definers[name], o)
		}
		for _, file := range o.Unit.Own {
			p.includers[file] = append(p.includers[file], o)
		}
		for _, d := range o.Unit.Decls {
			if linkage := ir.LinkageOf(d.Symbol); linkage != nil && linkage.Defined && d.Defines {
				root := isRoot(d.Symbol, o.Unit)
				if v, ok := d.Symbol.(*ir.Var); root || ok && ir.QualsOf(v.Type)&ir.QualConst == 0 {
					p.origins[d.Symbol] = origin{o, root}
				}
			}
		}
	}
}

// direct gives the object that name means wherever o is, if there is one and both are translated.
func (p *Plan) direct(o *Object, name string) *Object {
	sites := p.sites[o]
	first := sites[0].definer(name)
	if first == nil || first.Unit == nil || o.Unit == nil ||
		slices.ContainsFunc(sites[1:], func(s site) bool { return s.definer(name) != first }) {
		return nil
	}
	return first
}

func (p *Plan) findExported() {
	p.exported, p.imported = map[definition]bool{}, map[string]bool{}
	for _, o := range p.objects {
		for _, name := range o.names() {
			if p.direct(o, name) != nil || o.Unit != nil && o.hasInline(name) {
				continue
			}
			for _, s := range p.sites[o] {
				if definer := s.definer(name); definer != nil {
					p.exported[definition{definer, name}], p.imported[name] = true, true
				}
			}
		}
	}
	for _, r := range p.products {
		program := r.Product.Kind == ir.Executable
		for name := range r.defs {
			if r.exports[name] || program && r.Wanted(name) {
				p.exported[definition{site{r, r}.definer(name), name}] = true
			}
		}
		if !program {
			r.describeExports()
		}
	}
}

// names lists what the linker looks up for o.
func (o *Object) names() []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(o.Needs)), maps.Keys(o.Defines))
}

func (o *Object) hasInline(name string) bool {
	d, defined := o.Defines[name]
	return defined && d.Strength == Inline
}

// Definer gives the unit whose definition an external symbol of this unit stands for, or nil if it is an import.
func (p *Plan) Definer(unit *ir.Unit, s ir.Symbol) *ir.Unit {
	o, name := p.byUnit[unit], ir.LinkageOf(s).LinkName
	candidates := p.definers[name]
	if candidates == nil {
		return nil
	}
	_, defined := o.Defines[name]
	_, needed := o.Needs[name]
	// A declaration that nothing compiled uses has no meaning to keep. It joins a definition, or it would be an import
	// of the same name.
	free := !defined && !needed && !s.Info().System && !p.imported[name]
	if free && len(candidates) == 1 {
		return candidates[0].Unit
	}
	switch direct := p.direct(o, name); {
	case direct != nil:
		return direct.Unit
	case o.hasInline(name):
		return unit
	case free:
		return p.Definer(candidates[0].Unit, s)
	}
	return nil
}

// Export settles the kind of the linked program, and what keeps its C name. Until Place, the mains of several programs
// count as exported too: they are called from outside.
func (p *Plan) Export(program *ir.Program) {
	program.Workspace = &ir.Workspace{Owners: map[ir.Symbol]*ir.Part{}}
	if len(p.products) > 1 || p.products[0].Product.Kind == ir.Library {
		program.Kind, program.Main = ir.Library, nil
	}
	mains, inline, private := map[*Object]*ir.Func{}, map[string]bool{}, p.privateNames()
	for d := range p.exported {
		inline[d.name] = inline[d.name] || d.object.hasInline(d.name)
	}
	for s := range program.Symbols {
		linkage := ir.LinkageOf(s)
		if linkage == nil || !linkage.External {
			continue
		}
		if !linkage.Defined {
			delete(p.origins, s) // it may have been a definition that yielded
			continue
		}
		d := definition{p.origins[s].object, linkage.LinkName}
		linkage.Exported = linkage.Interposes || p.exported[d] || d.object == nil && inline[d.name]
		name, isPrivate := private[d]
		linkage.Hidden = isPrivate && !linkage.Exported
		if linkage.Hidden && name != d.name {
			linkage.LinkName, s.Info().Name = name, name
		}
		if program.IsMain(s) {
			mains[d.object], linkage.Exported = s.(*ir.Func), program.Main == nil
		}
	}
	for _, r := range p.products {
		if r.Product.Kind == ir.Executable {
			r.Product.Main = mains[site{r, r}.definer("main")]
		}
	}
	for _, o := range p.objects {
		o.Unit = nil // it holds every declaration that linking has merged away
	}
	p.byUnit = nil
	maps.DeleteFunc(p.origins, func(s ir.Symbol, _ origin) bool { return s.Info().Module == nil })
}

// privateNames gives the link name of each definition that a shared library hides. It is a new one if a program that
// holds the library means something else by the old.
func (p *Plan) privateNames() map[definition]string {
	names := map[definition]string{}
	for _, r := range p.products {
		for _, name := range r.Product.Private {
			o := r.defs[name]
			names[definition{o, name}] = name
			if slices.ContainsFunc(p.sites[o], func(s site) bool {
				return slices.ContainsFunc(s.product.sites(), func(other site) bool {
					return other.within.defs[name] != nil && other.within.defs[name] != o
				})
			}) {
				names[definition{o, name}] = Identifiers{}.Take(r.Name) + "_" + name
			}
		}
	}
	return names
}
