package ada

import (
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// publish moves into the specifications all that another package or a specification needs.
func (g *project) publish() {
	var show func(it *item)
	shown := map[*item]bool{}
	show = func(it *item) {
		if shown[it] {
			return
		}
		shown[it], it.public = true, true
		for _, needed := range it.needs {
			show(needed)
		}
		if it.completion != nil && it.completion.declares == nil {
			show(it.completion)
		}
	}
	for _, u := range g.units {
		for _, it := range slices.Concat(u.items, u.helpers) {
			if it.public {
				show(it)
			}
			for _, needed := range it.needs {
				if needed.home != u {
					show(needed)
				}
			}
		}
	}
	for _, u := range g.units {
		for _, it := range u.items {
			if it.inSpecification && it.declares.public && !slices.ContainsFunc(it.needs, it.mustFollowSpecification) {
				it.declares.text, it.declares.completion, it.text = it.alone, nil, ""
				it.declares.needs, it.declares.operators = it.needs, it.operators
				it.needs, it.operators = nil, 0
				for _, needed := range it.declares.needs {
					show(needed)
				}
			}
		}
	}
}

// mustFollowSpecification tells whether the definition it can name needed only from a package body.
func (it *item) mustFollowSpecification(needed *item) bool {
	if needed == it.declares || needed.home.rank > it.home.rank {
		return true
	}
	if needed.symbol == nil || needed.home != it.home {
		return false
	}
	// A function that only the body completes cannot be inlined from here, and might be part of a cycle.
	return !needed.public || needed.completion != nil
}

// part is a specification or a body being put together.
type part struct {
	unit       *unit
	public     bool
	items      []*item
	incomplete []*item // records that are declared but not yet complete
}

// place appends it, after what it needs from this part.
func (s *part) place(it *item) {
	if it.placed || it.home != s.unit || it.public != s.public {
		return
	}
	it.placed = true
	if declaration := it.declares; declaration != nil && !declaration.placed && !declaration.public && it.alone != "" {
		// A subprogram is its own declaration unless something earlier names it.
		for _, needed := range slices.Concat(declaration.needs, it.needs) {
			if needed != declaration {
				s.place(needed)
			}
		}
		if !declaration.placed {
			declaration.placed, declaration.text, it.text = true, "", it.alone
			it.needs, it.operators = append(it.needs, declaration.needs...), it.operators|declaration.operators
		}
	}
	for _, needed := range it.needs {
		s.place(needed)
	}
	for it.freezes && len(s.incomplete) > 0 {
		record := s.incomplete[0]
		s.incomplete = s.incomplete[1:]
		s.place(record)
	}
	if record := it.completion; record != nil && record.declares == nil {
		if record.done {
			return
		}
		s.incomplete = append(s.incomplete, record)
	}
	s.items, it.done = append(s.items, it), true
}

func arrange(u *unit, public bool) *part {
	s := &part{unit: u, public: public}
	for _, it := range u.items {
		// A private subprogram is declared only when something needs it.
		if public || it.completion == nil {
			s.place(it)
		}
	}
	if public {
		own := len(s.items)
		for _, it := range u.helpers {
			s.place(it)
		}
		if own < len(s.items) {
			s.items[own].blankBefore = true
		}
	}
	return s
}

func (s *part) hasCode() bool {
	return slices.ContainsFunc(s.items, func(it *item) bool { return it.text != "" && !it.isComment })
}

func (g *project) packages() (out backends.Output) {
	for _, u := range g.units {
		spec, body := arrange(u, true), arrange(u, false)
		if !body.hasCode() {
			spec.items, body.items = append(body.items, spec.items...), nil
		}
		if !slices.ContainsFunc(spec.items, func(it *item) bool { return it.text != "" }) && body.items == nil &&
			!g.isNamed(u) {
			continue
		}
		u.written, u.hasCode = true, spec.hasCode() || body.hasCode()
		seen := &context{units: map[*unit]bool{u: true}, libraryUnits: map[string]bool{}}
		g.writePart(&out, spec, seen, body.items != nil)
		if body.items != nil {
			g.writePart(&out, body, seen, false)
		}
	}
	return out
}

// isNamed tells whether a user would look for the package even if it is empty.
func (g *project) isNamed(u *unit) bool {
	return g.program.Kind != ir.Executable && u != g.runtime && u != g.unitOf[g.program.System]
}

// context is what the clauses of a unit have made visible so far.
type context struct {
	units        map[*unit]bool
	libraryUnits map[string]bool
	operators    kindSet
}

// clauses writes the with clauses that items need beyond those seen, and gives the types that need a use clause.
func (c *context) clauses(w *layout.Writer, items []*item) (types []string) {
	var libraryUnits, packages []string
	var operators kindSet
	for _, it := range items {
		operators |= it.operators
		for _, name := range it.withs {
			if !c.libraryUnits[name] {
				c.libraryUnits[name], libraryUnits = true, append(libraryUnits, name)
			}
		}
		for _, needed := range it.needs {
			if !c.units[needed.home] {
				c.units[needed.home], packages = true, append(packages, needed.home.name)
			}
		}
	}
	for _, name := range slices.Sorted(slices.Values(libraryUnits)) {
		w.Line("with " + name + ";")
	}
	for _, name := range slices.Sorted(slices.Values(packages)) {
		w.Line("with " + name + "; use " + name + ";")
	}
	w.Blank()
	for kind, name := range operatorTypes {
		if (operators&^c.operators)&(1<<kind) != 0 {
			types = append(types, name)
		}
	}
	c.operators |= operators
	return types
}

func (g *project) writePart(out *backends.Output, s *part, seen *context, hasBody bool) {
	w := layout.NewWriter(indentation, g.options.LineWidth)
	path, opening := sourcePath(s.unit.name, ".adb"), "package body "
	if s.public {
		path, opening = sourcePath(s.unit.name, ".ads"), "package "
	}
	types := seen.clauses(w, s.items)
	w.Line(opening + s.unit.name + " is")
	w.Indent()
	if s.public && s.unit.hasCode {
		w.Line("pragma Suppress (All_Checks);")
	}
	if hasBody && !slices.ContainsFunc(s.items, (*item).demandsBody) {
		w.Line("pragma Elaborate_Body;")
	}
	if s.unit == g.runtime {
		for i, name := range types {
			types[i] = runtimeBase(name)
		}
	}
	if len(types) > 0 {
		w.Line("use type " + strings.Join(types, ","+layout.Fill) + ";")
	}
	var text strings.Builder
	text.WriteString(w.String())
	line := w.Lines() + 1
	apart := !strings.HasSuffix(w.String(), " is\n")
	first := true
	for _, it := range s.items {
		if it.text == "" {
			continue
		}
		lines := strings.Count(it.text, "\n")
		if apart || !first && (it.blankBefore || it.standsApart()) {
			text.WriteByte('\n')
			line++
		}
		if it.symbol != nil && it.completion == nil {
			out.Places = append(out.Places,
				backends.Place{Symbol: it.symbol, Name: it.name, Path: path, Line: line + leadingComments(it.text)})
		}
		text.WriteString(it.text)
		line, apart, first = line+lines, it.standsApart(), false
	}
	text.WriteString("end " + s.unit.name + ";\n")
	out.Files = append(out.Files, backends.File{Path: path, Text: text.String()})
}

func (it *item) demandsBody() bool { return it.completion != nil && it.completion.isBody }

// standsApart tells whether blank lines surround it whatever the C had.
func (it *item) standsApart() bool {
	return strings.Contains(it.text, "\n   end ") || strings.Contains(it.text, "\n   end;")
}

func leadingComments(text string) (count int) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "--") {
			break
		}
		count++
	}
	return count
}

func sourcePath(unitName, extension string) string {
	return "src/" + strings.ToLower(unitName) + extension
}
