package naming

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"xlate/semantic/ir"
)

// Spaces says which module-level names can clash.
type Spaces uint8

// The ways in which languages divide their names.
const (
	OneSpace       Spaces = iota // types, values and labels all clash
	TypesAndValues               // types; values; labels
	TagsAndOthers                // records and enums; everything else; labels
)

// Options describe how a language scopes its names.
type Options struct {
	Rules
	Spaces  Spaces
	Renames map[string]string // C name to the name to print
	Casing  Casing            // of all but what Renames names
	// ModuleSuffix, if set, says that modules clash with types, and is added to a module that does: "_c".
	ModuleSuffix string
	// ReservedModules are names that no module gets, beside Rules.Reserved.
	ReservedModules []string
	// ModuleName, if set, restyles the wish for a module's name.
	ModuleName  func(wish string) string
	BlockScopes bool // locals of blocks that do not enclose each other may share a name
	Shadowing   bool // so may a local and one of an outer block that its own block does not mention
	Overloads   bool // a Func shares its name with its Overloads
	// AliasesShare says that typedefs of several modules share their name if they give it to the same basic type.
	AliasesShare bool
	// FieldsHide says that a field must not be named like a symbol that the types of its record's fields mention.
	FieldsHide bool
	// LocalsKeepClear, if set, tells which module-level symbols no local may hide even where they are unused.
	// It does not hold for the variables of a source file of which the local's own names nothing.
	LocalsKeepClear func(ir.Symbol) bool
	// SecondName, if set, names a symbol whose own name is reserved, or a type whose name an object needs. With it,
	// any other clash gets a word; without it, all get a number.
	SecondName func(s ir.Symbol, name string) string
	// Qualifies says that a local may hide a function, variable or constant, which the generator then qualifies.
	Qualifies bool
	// Public, if set, tells which further symbols the generator shows to other modules. Types, enumerators, what
	// is Shared or External, and all of a header always count as shown.
	Public func(ir.Symbol) bool
}

// Names holds the name of everything in a program. Only Claim changes it; the rest is safe for concurrent use.
type Names struct {
	options  Options
	names    map[any]string
	types    *Scope
	values   *Scope
	tags     *Scope
	modules  map[*ir.Module]*Scope
	uses     map[*ir.Func]useSet
	reached  map[*ir.Module]map[*ir.Module]bool // those of which each names something
	yielding map[ir.Symbol]bool
	repeated map[string]bool // the C names that several modules define
	library  bool
	bound    binding
	// own holds the scopes of each product of a workspace. Products do not see each other, so their names may repeat.
	own   map[ownScope]*Scope
	taken *Scope // every name but those of fields
}

// Assign names every module and symbol of p, which must have its facts.
func Assign(p *ir.Program, options Options) *Names {
	n := &Names{
		options: options, names: map[any]string{}, modules: map[*ir.Module]*Scope{}, uses: map[*ir.Func]useSet{},
	}
	n.bound = newBinding(p, options)
	n.taken, n.values = NewScope(options.Rules), NewScope(options.Rules)
	n.types, n.tags = n.values, n.values
	if options.Spaces != OneSpace {
		n.tags = NewScope(options.Rules)
	}
	if options.Spaces == TypesAndValues {
		n.types = n.tags
	}
	if options.SecondName != nil {
		n.yielding, n.repeated, n.library = n.yieldingTypes(p), repeatedNames(p), p.Kind == ir.Library
	}
	n.own, n.reached = map[ownScope]*Scope{}, map[*ir.Module]map[*ir.Module]bool{}
	n.namePublic(p)
	for _, m := range p.Modules {
		n.namePrivate(m)
	}
	n.nameModules(p)
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Typedef:
			if n.sharesName(x) {
				n.names[x] = n.names[x.Type]
			}
		case *ir.Record:
			n.nameFields(x)
		case *ir.Func:
			n.nameLocals(x)
		}
	}
	return n
}

// Of gives the name of an *ir.Module, an ir.Symbol or a claimed key. It is empty for a label without a Name.
func (n *Names) Of(key any) string { return n.names[key] }

// Claim gives key a name, like wish, that nothing else in the program has. A second call gives the same name.
func (n *Names) Claim(key any, wish string) string {
	if _, named := n.names[key]; !named {
		n.names[key] = n.taken.Add(key, wish)
	}
	return n.names[key]
}

// Scope makes a scope for a generator's own names in one module or function. They clash with nothing that n has
// named or claimed so far.
func (n *Names) Scope() *Scope { return n.taken.Child(nil) }

// Params names the parameters of a signature that has no definition. None hides a type that it mentions.
func (n *Names) Params(sig *ir.Signature) []string {
	used := useSet{}
	used.addType(sig)
	scope := n.values.Child(used.holds)
	requests := make([]Request, len(sig.Params))
	for i, p := range sig.Params {
		param := &ir.Var{SymbolInfo: ir.SymbolInfo{Name: p.Name}, Storage: ir.Parameter}
		requests[i] = Request{Key: i, Name: n.usable(param, n.wish(param)), Priority: 1, Word: n.word(param)}
		if p.Name == "" {
			requests[i] = Request{Key: i, Name: "arg" + strconv.Itoa(i+1)}
		}
	}
	scope.Claim(requests)
	names := make([]string, len(requests))
	for i := range names {
		names[i] = scope.Name(i)
	}
	return names
}

func (n *Names) wish(s ir.Symbol) string {
	if chosen, ok := n.options.Renames[s.Info().Name]; ok {
		return chosen
	}
	return n.options.Casing.Apply(s, n.bound.stripped(s))
}

// The ranks in a clash, each above any count of uses.
const (
	rankNoMacro = 1 << (40 + iota)
	rankWritten
	rankExported
	rankRenamed
)

func (n *Names) request(s ir.Symbol) Request {
	info := s.Info()
	r := Request{Key: s, Name: info.Name}
	if info.Invented && !isType(s) {
		r.Name = n.options.Casing.Apply(s, info.Name)
		if v, ok := s.(*ir.Var); ok && v.Shadows == nil && ir.KindOf(v.Type) == ir.Reference {
			r.Word = "_ref"
		}
		return r
	}
	r.Name, r.Priority, r.Word = n.usable(s, n.wish(s)), n.bound.rank(s), cmp.Or(n.word(s), n.clashWord(s))
	if !info.Invented {
		r.Priority += rankWritten
	}
	if chosen, ok := n.options.Renames[info.Name]; ok && chosen != info.Name {
		r.Priority += rankRenamed
	}
	if ir.LinkageOrNone(s).Exported {
		r.Priority += rankExported
	}
	if f, ok := s.(*ir.Func); ok && n.options.Overloads && len(f.Overloads) > 0 {
		r.Overload = f.Overloads[0]
	}
	return r
}

func isType(s ir.Symbol) bool {
	_, is := s.(ir.Type)
	return is
}

func (n *Names) sharesName(t *ir.Typedef) bool { return n.types == n.tags && t.NamesItsType() }

func (n *Names) isPublic(s ir.Symbol) bool {
	shown := func(s ir.Symbol) bool {
		info := s.Info()
		return isType(s) || info.Shared || info.System || info.Module.Header || ir.LinkageOrNone(s).External ||
			n.options.Public != nil && n.options.Public(s)
	}
	if f, ok := s.(*ir.Func); ok && slices.ContainsFunc(f.Overloads, func(o *ir.Func) bool { return shown(o) }) {
		return true
	}
	return shown(s)
}

// claim names a batch in scope, and records the names.
func (n *Names) claim(scope *Scope, requests []Request) {
	scope.Claim(requests)
	for _, r := range requests {
		name := scope.Name(r.Key)
		n.names[r.Key] = name
		if n.taken.Free(name) {
			n.taken.Reserve(name)
		}
	}
}

func (n *Names) namePublic(p *ir.Program) {
	// A record that a typedef names competes with that typedef's rank.
	namingTypedef := map[any]*ir.Typedef{}
	for s := range p.Symbols {
		if t, ok := s.(*ir.Typedef); ok && n.sharesName(t) {
			namingTypedef[t.Type] = t
		}
	}
	batches := map[*Scope][]Request{}
	type aliasIn struct {
		module *ir.Module
		name   string
	}
	aliased := map[aliasIn]bool{}
	for s := range p.Symbols {
		scope, r := n.values, n.request(s)
		switch x := s.(type) {
		case *ir.Typedef:
			scope = n.types
			if n.sharesName(x) {
				continue
			}
			basic, _ := x.Type.(*ir.Basic)
			key := aliasIn{x.Module, r.Name}
			if n.options.AliasesShare && basic != nil && !x.System && !aliased[key] {
				r.Overload, aliased[key] = basic, true
			}
		case *ir.Record:
			scope = n.tags
		case *ir.Enum:
			scope = n.tags
			for _, member := range x.Members {
				values := n.within(p.OwnPartOf(s), n.values)
				batches[values] = append(batches[values], n.request(member))
			}
		}
		if t := namingTypedef[s]; t != nil {
			r.Priority = max(r.Priority, n.request(t).Priority)
		}
		if n.isPublic(s) {
			scope = n.within(p.OwnPartOf(s), scope)
			batches[scope] = append(batches[scope], r)
		}
	}
	if home := p.Binding.Namespace; home != nil && n.options.ModuleSuffix != "" {
		n.values.Reserve(home.Name)
	}
	for _, r := range batches[n.tags] {
		if t, ok := r.Key.(*ir.Typedef); ok && t.Distinct != ir.NotDistinct && n.tags != n.values {
			n.values.Reserve(r.Name) // it is its own constructor
		}
	}
	n.claimInTurn(n.values, batches[n.values])
	if n.tags != n.values {
		n.claimInTurn(n.tags, batches[n.tags])
	}
	for _, scope := range n.own { // in any order, as none sees another
		n.claimInTurn(scope, batches[scope])
	}
}

type ownScope struct {
	part  *ir.Part
	outer *Scope
}

// within gives the scope that stands for outer in a part.
func (n *Names) within(part *ir.Part, outer *Scope) *Scope {
	if part == nil || part.Product == nil {
		return outer
	}
	key := ownScope{part, outer}
	if n.own[key] == nil {
		n.own[key] = outer.Child(nil)
	}
	return n.own[key]
}

// namePrivate names what only m sees. It may hide a function or variable of another source file that m never uses.
func (n *Names) namePrivate(m *ir.Module) {
	used := useSet{}
	var requests []Request
	for s := range m.Symbols {
		if f, ok := s.(*ir.Func); ok {
			n.uses[f] = useSet{}
			ir.SymbolUses(f, n.uses[f].add)
			maps.Copy(used, n.uses[f])
		} else {
			ir.SymbolUses(s, used.add)
		}
		if !n.isPublic(s) {
			requests = append(requests, n.request(s))
		}
	}
	n.reached[m] = map[*ir.Module]bool{m: true}
	for s := range used {
		n.reached[m][s.Info().Module] = true
	}
	n.modules[m] = n.within(m.Part, n.values).Child(func(key any) bool {
		s := key.(ir.Symbol)
		home := s.Info().Module
		return used[s] || !ir.LinkageOrNone(s).External || home == m || home.Header || s.Info().System
	})
	n.claim(n.modules[m], requests)
}

func (n *Names) nameModules(p *ir.Program) {
	scope := NewScope(n.options.Rules)
	scope.Reserve(n.options.ReservedModules...)
	requests := make([]Request, len(p.Modules))
	wishes := moduleWishes(p.Modules)
	for i, m := range p.Modules {
		wish := UnitName(p, wishes[i])
		if m == p.Binding.Namespace {
			wish = m.Name
		}
		if n.options.ModuleName != nil {
			wish = n.options.ModuleName(wish)
		}
		if suffix := n.options.ModuleSuffix; suffix != "" && m != p.Binding.Namespace {
			wish = scope.rules.Legalize(wish)
			if !scope.Free(wish) || !n.taken.Free(wish) {
				for wish += suffix; !n.taken.Free(wish); {
					wish += suffix
				}
			}
		}
		requests[i] = Request{Key: m, Name: wish}
	}
	n.claim(scope, requests)
	if n.options.ModuleSuffix != "" {
		for _, m := range p.Modules {
			n.values.Reserve(n.names[m])
		}
	}
}

func (n *Names) nameFields(r *ir.Record) {
	scope := NewScope(Rules{IgnoreCase: n.options.IgnoreCase, Legalize: n.options.Legalize})
	scope.reserved = n.values.reserved
	requests := make([]Request, len(r.Fields))
	for i, f := range r.Fields {
		requests[i] = n.request(f)
		if f.Name == "" {
			requests[i].Name = "unnamed"
		}
		if n.options.FieldsHide {
			ir.TypeUses(f.Type, func(s ir.Symbol, _ bool) {
				if t, ok := s.(*ir.Typedef); ok && n.sharesName(t) {
					s = t.Type.(ir.Symbol)
				}
				scope.Reserve(n.names[s])
			})
		}
	}
	scope.Claim(requests)
	for _, f := range r.Fields {
		n.names[f] = scope.Name(f)
	}
}

// useSet holds the symbols that some code mentions, with those behind its typedefs, which a printer may spell.
type useSet map[ir.Symbol]bool

func (u useSet) add(s ir.Symbol) {
	if u[s] {
		return
	}
	u[s] = true
	if t, ok := s.(*ir.Typedef); ok {
		u.addType(t.Type)
	}
}

func (u useSet) addType(t ir.Type) { ir.TypeUses(t, func(s ir.Symbol, _ bool) { u.add(s) }) }

func (u useSet) holds(key any) bool {
	s, ok := key.(ir.Symbol)
	return !ok || u[s]
}

// moduleWishes tells a header from the source file of the same name.
func moduleWishes(modules []*ir.Module) []string {
	paths := make([]string, len(modules))
	for i, m := range modules {
		paths[i] = m.Name + ".c"
		if m.File != nil {
			paths[i] = m.File.Path
		}
	}
	return ModuleNames(paths)
}
