package ada

import (
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/decls"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// publish moves into the specifications all that another package or a specification needs.
func (g *project) publish() {
	shown := decls.Publish(g.units)
	for _, u := range g.units {
		for _, it := range u.Items {
			blocks := func(needed *item) bool { return mustFollowSpecification(it, needed) }
			if !g.expressions[it] || !it.Heading.Public || slices.ContainsFunc(it.Needs, blocks) {
				continue
			}
			it.Heading.Text, it.Heading.Definition, it.Text = it.Alone, nil, ""
			it.Heading.Needs, it.Heading.Visible = it.Needs, it.Visible
			it.Needs, it.Visible = nil, nil
			for _, needed := range it.Heading.Needs {
				shown.Show(needed)
			}
		}
	}
}

// mustFollowSpecification tells whether the definition it can name needed only from a package body.
func mustFollowSpecification(it, needed *item) bool {
	if needed == it.Heading || needed.Home.Rank > it.Home.Rank {
		return true
	}
	if needed.Symbol == nil || needed.Home != it.Home {
		return false
	}
	// A function that only the body completes cannot be inlined from here, and might be part of a cycle.
	return !needed.Public || needed.Definition != nil
}

func (g *project) packages() (out backends.Output) {
	for _, u := range g.units {
		spec, body := decls.Arrange(u, true), decls.Arrange(u, false)
		if spec.Own < len(spec.Items) {
			spec.Items[spec.Own].BlankBefore = true
		}
		if !body.HasCode() {
			spec.Items, body.Items = append(body.Items, spec.Items...), nil
		}
		if !spec.HasText() && body.Items == nil && !g.isNamed(u) {
			continue
		}
		u.Written = true
		seen := newContext(u)
		g.writePart(&out, spec, seen, body.Items != nil)
		if body.Items != nil {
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
	visible      map[string]bool
	own          *unit
	lateUses     []string // the packages that the specification only names, and the body uses
}

func newContext(u *unit) *context {
	return &context{
		own: u, units: map[*unit]bool{u: true}, libraryUnits: map[string]bool{}, visible: map[string]bool{},
	}
}

// clauses writes the with clauses that items need beyond those seen, and gives the types that need a use clause.
func (c *context) clauses(w *layout.Writer, items []*item) (types []string) {
	var libraryUnits, packages []string
	visible := map[string]bool{}
	for _, it := range items {
		for _, name := range it.Visible {
			visible[name] = true
		}
		for _, name := range it.Imports {
			if !c.libraryUnits[name] {
				c.libraryUnits[name], libraryUnits = true, append(libraryUnits, name)
			}
		}
		for _, needed := range it.Needs {
			if !c.units[needed.Home] {
				c.units[needed.Home], packages = true, append(packages, needed.Home.Name)
			}
		}
	}
	for _, name := range slices.Sorted(slices.Values(libraryUnits)) {
		w.Line("with " + name + ";")
	}
	for _, name := range slices.Sorted(slices.Values(packages)) {
		line := "with " + name + ";"
		if visible[name] {
			line, c.visible[name] = line+" use "+name+";", true
		}
		w.Line(line)
	}
	for u := range c.units {
		if u != c.own && visible[u.Name] && !c.visible[u.Name] {
			c.visible[u.Name], c.lateUses = true, append(c.lateUses, u.Name)
		}
	}
	w.Blank()
	for _, name := range operatorTypes {
		if visible[name] && !c.visible[name] {
			c.visible[name], types = true, append(types, name)
		}
	}
	return types
}

func (g *project) writePart(out *backends.Output, s *decls.Part, seen *context, hasBody bool) {
	w := layout.NewWriter(indentation, g.options.LineWidth)
	path, opening := sourcePath(s.Unit.Name, ".adb"), "package body "
	if s.Public {
		path, opening = sourcePath(s.Unit.Name, ".ads"), "package "
	}
	types := seen.clauses(w, s.Items)
	w.Line(opening + s.Unit.Name + " is")
	w.Indent()
	if s.Public && g.preelaborable(s.Unit) {
		w.Line("pragma Preelaborate;")
	}
	if s.Public && (hasBody || s.HasCode()) {
		w.Line("pragma Suppress (All_Checks);")
	}
	if hasBody && !slices.ContainsFunc(s.Items, demandsBody) {
		w.Line("pragma Elaborate_Body;")
	}
	if s.Unit == g.runtime {
		for i, name := range types {
			types[i] = runtimeBase(name)
		}
	}
	if len(seen.lateUses) > 0 {
		w.Line("use " + strings.Join(slices.Sorted(slices.Values(seen.lateUses)), ","+layout.Fill) + ";")
	}
	if len(types) > 0 {
		w.Line("use type " + strings.Join(types, ","+layout.Fill) + ";")
	}
	var text strings.Builder
	text.WriteString(w.String())
	line := w.Lines() + 1
	apart := !strings.HasSuffix(w.String(), " is\n")
	first := true
	for _, it := range s.Items {
		if it.Text == "" {
			continue
		}
		lines := strings.Count(it.Text, "\n")
		if apart || !first && (it.BlankBefore || standsApart(it)) {
			text.WriteByte('\n')
			line++
		}
		if it.Symbol != nil && it.Definition == nil {
			out.Places = append(out.Places,
				backends.Place{Symbol: it.Symbol, Name: it.Name, Path: path, Line: line + it.LeadingComments("--")})
		}
		text.WriteString(it.Text)
		line, apart, first = line+lines, standsApart(it), false
	}
	text.WriteString("end " + s.Unit.Name + ";\n")
	out.Files = append(out.Files, backends.File{Path: path, Text: text.String()})
}

func demandsBody(it *item) bool { return it.Definition != nil && it.Definition.IsBody }

// standsApart tells whether blank lines surround it whatever the C had.
func standsApart(it *item) bool {
	return strings.Contains(it.Text, "\n   end ") || strings.Contains(it.Text, "\n   end;")
}

func sourcePath(unitName, extension string) string {
	return "src/" + strings.ToLower(unitName) + extension
}
