package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// baseName is that of the part which every other may use.
const baseName = "c_base"

// placer finds a part for each declaration. What a unit always compiles is fixed in that unit's part. The rest starts
// in a part that all readers of its file see; it rises if it uses what is fixed higher up, and sinks if it is used
// from lower down.
type placer struct {
	*Plan
	program *ir.Program
	symbols []ir.Symbol
	uses    map[ir.Symbol][]ir.Symbol
	at      map[ir.Symbol]*part
	bound   map[ir.Symbol]bool // it is fixed, or uses something that is
	homes   map[*source.File]*part
	modules map[*ir.Module]*part
}

// Place completes the workspace of the lowered program. With keepFiles, which is for a target whose headers are only
// text, no declaration leaves its module.
func (p *Plan) Place(program *ir.Program, keepFiles bool) {
	l := &placer{
		Plan: p, program: program, uses: map[ir.Symbol][]ir.Symbol{}, at: map[ir.Symbol]*part{},
		bound: map[ir.Symbol]bool{}, homes: map[*source.File]*part{}, modules: map[*ir.Module]*part{},
	}
	for _, m := range program.Modules {
		l.modules[m] = cmp.Or(l.homeOf(m.File), p.parts.base)
	}
	l.symbols = slices.Collect(program.Symbols)
	l.settleNames()
	if keepFiles {
		for _, s := range l.symbols {
			if from := p.origins[s]; from.root {
				program.Workspace.Owners[s] = &p.parts.of[from.object].Part
			}
		}
	} else {
		l.findUses()
		l.raise()
		l.sink()
		l.split()
	}
	l.describe()
}

// settleNames leaves a name to its definitions where an import of it stands for one or another.
func (l *placer) settleNames() {
	for _, s := range l.symbols {
		linkage := ir.LinkageOf(s)
		if l.program.IsMain(s) {
			linkage.Exported = false
		} else if linkage != nil && linkage.External && !linkage.Defined && !s.Info().System &&
			l.definers[linkage.LinkName] != nil && s.Info().Name == linkage.LinkName {
			s.Info().Name = "linked_" + linkage.LinkName
		}
	}
}

// homeOf gives nil for a file that is not the program's own.
func (l *placer) homeOf(file *source.File) *part {
	if o := l.mains[file]; o != nil {
		return l.parts.of[o]
	}
	if l.homes[file] == nil && l.includers[file] != nil {
		var readers []*part
		for _, o := range l.includers[file] {
			if !slices.Contains(readers, l.parts.of[o]) {
				readers = append(readers, l.parts.of[o])
			}
		}
		l.homes[file] = l.parts.under(readers...)
	}
	return l.homes[file]
}

func (l *placer) findUses() {
	for _, s := range l.symbols {
		seen := map[ir.Symbol]bool{s: true}
		use := func(used ir.Symbol) {
			if field, ok := used.(*ir.Field); ok {
				used = field.Record
			} else if member, ok := used.(*ir.Const); ok && member.Enum != nil {
				used = member.Enum
			}
			if used.Info().Module != nil && !seen[used] {
				seen[used], l.uses[s] = true, append(l.uses[s], used)
			}
		}
		ir.SymbolUses(s, use)
		if f, ok := s.(*ir.Func); ok && f.Entry != nil {
			use(f.Entry)
		}
	}
}

func (l *placer) raise() {
	usedBy, homeless := map[ir.Symbol][]ir.Symbol{}, map[ir.Symbol]bool{}
	for _, s := range l.symbols {
		info := s.Info()
		l.at[s] = l.homeOf(cmp.Or(info.Module.File, info.Pos.File))
		if from := l.origins[s]; from.object != nil {
			l.at[s], l.bound[s] = l.parts.of[from.object], from.root
		}
		if l.at[s] == nil || info.System {
			l.at[s], homeless[s] = l.parts.base, true
		}
		for _, used := range l.uses[s] {
			usedBy[used] = append(usedBy[used], s)
		}
	}
	for queue := slices.Clone(l.symbols); len(queue) > 0; queue = queue[1:] {
		used := queue[0]
		for _, s := range usedBy[used] {
			if l.origins[s].root || !l.bound[used] && !homeless[s] {
				continue
			}
			higher, bound := l.parts.over(l.at[s], l.at[used]), l.bound[s] || l.bound[used]
			if higher != l.at[s] || bound != l.bound[s] {
				l.at[s], l.bound[s], queue = higher, bound, append(queue, s)
			}
		}
	}
}

func (l *placer) isUnusable(s ir.Symbol) bool { return l.at[s].users.count() == 0 }

func (l *placer) sink() {
	for queue := slices.Clone(l.symbols); len(queue) > 0; queue = queue[1:] {
		s := queue[0]
		for _, used := range l.uses[s] {
			if l.parts.sees(l.at[s], l.at[used]) {
				continue
			}
			if l.origins[used].root {
				panic(&ir.Fault{Pos: s.Info().Pos, Cause: fmt.Errorf("'%s' cannot reach '%s' in the workspace",
					s.Info().Name, used.Info().Name)})
			}
			l.at[used], queue = l.parts.under(l.at[s], l.at[used]), append(queue, used)
		}
	}
}

// split gives the declarations that belong to another part than their module a module of their own there.
func (l *placer) split() {
	var modules []*ir.Module
	for _, m := range l.program.Modules {
		modules = append(modules, m)
		l.moveWhole(m)
		pieces := map[*part]*ir.Module{}
		m.Decls = slices.DeleteFunc(m.Decls, func(d *ir.Decl) bool {
			to := l.at[d.Symbol]
			if to != nil && l.isUnusable(d.Symbol) {
				d.Symbol, d.Defines = nil, false
			}
			if !d.Defines || to == nil || to == l.modules[m] {
				return false
			}
			if pieces[to] == nil {
				pieces[to] = &ir.Module{Name: m.Name, Header: m.Header || m.File != nil && !l.bound[d.Symbol]}
				l.modules[pieces[to]], modules = to, append(modules, pieces[to])
			}
			move(d, pieces[to])
			return true
		})
	}
	l.program.Modules = modules
	for s := range l.program.Symbols {
		for _, used := range l.uses[s] {
			if used.Info().Module != s.Info().Module {
				used.Info().Shared = true
			}
		}
	}
}

// moveWhole takes a header to another part if none of its declarations stays.
func (l *placer) moveWhole(m *ir.Module) {
	var first *part
	for s := range m.Symbols {
		if l.at[s] == l.modules[m] || l.mains[m.File] != nil {
			return
		}
		if !l.isUnusable(s) {
			first = cmp.Or(first, l.at[s])
		}
	}
	l.modules[m] = cmp.Or(first, l.modules[m])
}

func move(d *ir.Decl, to *ir.Module) {
	d.Symbol.Info().Module, to.Decls = to, append(to.Decls, d)
	if enum, ok := d.Symbol.(*ir.Enum); ok {
		for _, member := range enum.Members {
			member.Module = to
		}
	}
}

// orderedParts lists the parts that hold anything, each after those that it sees.
func (l *placer) orderedParts() []*part {
	t, needed := &l.parts, map[*part]bool{}
	for _, r := range l.products {
		alone := []byte(l.usersOf())
		alone[r.index] = 1
		own := t.sharedBy(users(alone))
		own.Name, own.Product, r.Product.Own, needed[own] = r.Name, r.Product, &own.Part, true
		if r.Product.Kind == ir.Library {
			own.Name = "lib" + r.Name + "_shared"
		}
	}
	for _, m := range l.program.Modules {
		home := l.modules[m]
		home.Name, needed[home] = cmp.Or(home.Name, m.Name+"_common"), true
	}
	t.base.Name = baseName
	shared := slices.SortedFunc(maps.Values(t.shared), func(a, b *part) int {
		return cmp.Or(b.users.count()-a.users.count(), cmp.Compare(b.users, a.users))
	})
	return slices.DeleteFunc(slices.Concat([]*part{t.base}, t.libraries, shared), func(each *part) bool {
		return !needed[each] && each.Kept == nil
	})
}

// Identifiers hands out names that any target's tools accept for a package or a project.
type Identifiers map[string]bool

// Take gives an identifier like wish that was not given before, in any case.
func (taken Identifiers) Take(wish string) string {
	words := strings.FieldsFunc(strings.ToLower(wish), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	if len(words) == 0 || words[0][0] <= '9' {
		words = slices.Insert(words, 0, "c")
	}
	stem := strings.Join(words, "_")
	name := stem
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(stem, "_", n)
	}
	taken[name] = true
	return name
}

func (l *placer) describe() {
	w, parts := l.program.Workspace, l.orderedParts()
	rank, names := map[*part]int{}, Identifiers{}
	for i, each := range parts {
		rank[each], each.Name, w.Parts = i, names.Take(each.Name), append(w.Parts, &each.Part)
		each.Common = !slices.ContainsFunc(parts[i:], func(later *part) bool { return !l.parts.sees(later, each) })
	}
	modules := l.program.Modules
	slices.SortStableFunc(modules, func(a, b *ir.Module) int { return rank[l.modules[a]] - rank[l.modules[b]] })
	used := map[*part]map[*part]bool{}
	for _, each := range parts {
		used[each] = map[*part]bool{l.parts.base: true}
	}
	stems := map[string]int{}
	for _, m := range modules {
		stems[m.Name]++
	}
	for _, m := range modules {
		home := l.modules[m]
		m.Part = &home.Part
		if m.File == nil && m != l.program.System && stems[m.Name] > 1 {
			m.Name = home.Name + "_" + m.Name
		}
		for s := range m.Symbols {
			for _, other := range l.uses[s] {
				used[home][l.at[other]] = true
			}
		}
	}
	for _, r := range l.products {
		own := parts[slices.Index(w.Parts, r.Product.Own)]
		for _, o := range r.objects() {
			used[own][l.parts.of[o]] = true
		}
		for _, c := range l.companionsOf(r) {
			for _, s := range c.Shares {
				if at := l.at[s]; at != nil && ir.LinkageOf(s).Defined {
					used[own][at] = true
				}
			}
		}
	}
	for _, each := range parts {
		for other := range maps.Clone(used[each]) {
			maps.Copy(used[each], used[other])
		}
		for _, other := range parts {
			if other != each && used[each][other] {
				each.Uses = append(each.Uses, &other.Part)
			}
		}
	}
	for _, r := range l.products {
		l.describeProduct(r)
		w.Products = append(w.Products, r.Product)
	}
}

func (l *placer) describeProduct(r *resolution) {
	product, taken := r.Product, map[*Object]bool{}
	product.Parts = append(slices.Clone(product.Own.Uses), product.Own)
	for _, o := range r.objects() {
		taken[o] = true
		if o.Kept != nil {
			product.Kept = append(product.Kept, o.Kept)
		}
	}
	shared := map[ir.Symbol]bool{}
	for _, c := range l.companionsOf(r) {
		product.Kept = append(product.Kept, c.Kept)
		for _, s := range c.Shares {
			shared[s] = ir.LinkageOf(s).Defined
		}
	}
	for _, m := range l.program.Modules {
		linked := taken[l.mains[m.File]]
		for s := range m.Symbols {
			linkage, from := ir.LinkageOf(s), l.origins[s]
			linked = linked || shared[s] || from.root && taken[from.object] ||
				linkage != nil && linkage.Exported && from.object == nil && slices.Contains(product.Parts, m.Part)
		}
		if linked {
			product.Modules = append(product.Modules, m)
		}
	}
}
