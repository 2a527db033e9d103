package pascal

import (
	"maps"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// publish moves into the interfaces all that another unit or an interface needs.
func (g *project) publish() {
	shown := map[*item]bool{}
	var show func(it *item)
	show = func(it *item) {
		if it == nil || shown[it] {
			return
		}
		shown[it], it.public = true, true
		for _, needed := range it.needs {
			show(needed)
		}
		show(it.pointee)
	}
	for _, u := range g.units {
		for _, it := range slices.Concat(u.items, u.helpers) {
			if it.public {
				show(it)
			}
			// A routine is inlined elsewhere only if all that it names is public.
			f, _ := it.symbol.(*ir.Func)
			inlined := f != nil && f.Inline && it.heading != nil && it.heading.public
			for _, needed := range it.needs {
				if needed.home != u || inlined && !backends.IsObject(needed.symbol) && needed.section == typeSection {
					show(needed)
				}
			}
		}
	}
}

// part is an interface or an implementation being put together.
type part struct {
	unit    *unit
	public  bool
	items   []*item
	pending []*item // the types that pointers have named ahead
	opened  int     // where the first of those pointers stands
}

// place appends it, after what it needs from this part.
func (s *part) place(it *item) {
	if it.placed || it.home != s.unit || it.public != s.public {
		return
	}
	it.placed = true
	if heading := it.heading; heading != nil && !heading.public && !heading.placed {
		for _, needed := range slices.Concat(heading.needs, it.needs) {
			if needed != heading {
				s.place(needed)
			}
		}
		if !heading.placed {
			heading.placed, it.text, it.needs = true, it.alone, append(it.needs, heading.needs...)
		}
	}
	for _, needed := range it.needs {
		s.place(needed)
	}
	s.add(it)
}

// add keeps a pointer and the type that it names ahead in one section.
func (s *part) add(it *item) {
	isOpen := func() bool {
		s.pending = slices.DeleteFunc(s.pending, func(t *item) bool { return t.done })
		return len(s.pending) > 0
	}
	switch target := it.pointee; {
	case target != nil && !target.done && target.home == s.unit && target.public == s.public:
		if !isOpen() {
			s.opened = len(s.items)
		}
		s.pending = append(s.pending, target)
	case it.section == constSection && isOpen() && !slices.ContainsFunc(it.needs, isType):
		s.items, s.opened, it.done = slices.Insert(s.items, s.opened, it), s.opened+1, true
		return
	case it.section != typeSection && !it.isComment:
		s.complete()
	}
	s.items, it.done = append(s.items, it), true
}

func isType(it *item) bool { return it.section == typeSection }

func (s *part) complete() {
	for i := 0; i < len(s.pending); i++ {
		if next := s.pending[i]; !next.placed {
			s.place(next)
			i = -1
		}
	}
}

func arrange(u *unit, public bool) *part {
	s := &part{unit: u, public: public}
	for _, it := range u.items {
		// A private routine is declared ahead only when something needs it.
		if public || it.definition == nil {
			s.place(it)
		}
	}
	if public {
		for _, it := range u.helpers {
			s.place(it)
		}
	}
	s.complete()
	return s
}

func (s *part) isEmpty() bool {
	return !slices.ContainsFunc(s.items, func(it *item) bool { return it.text != "" })
}

const directivesFile = "like_c.inc"

const directives = `// The settings under which every unit behaves as C does.
{$mode objfpc}{$longstrings on}{$goto on}{$inline on}{$pointermath on}{$typedaddress on}
{$overflowchecks off}{$rangechecks off}{$iochecks off}{$implicitexceptions off}
{$packrecords c}{$minfpconstprec 64}
// Turning a recursive call into a jump would end the life of locals whose address it is given.
{$optimization notailrec}
// C code does on purpose what these messages are about.
{$warnings off}{$notes off}{$hints off}
`

func (g *project) writeUnits() (out backends.Output) {
	settings := directives + platformCheck()
	if g.program.Kind == ir.Library {
		settings += "{$pic on}\n"
	}
	out.Files = append(out.Files, backends.File{Path: directivesFile, Text: settings})
	for _, u := range g.units {
		face, rest := arrange(u, true), arrange(u, false)
		named := g.program.Kind == ir.Bindings && u != g.runtime && u != g.unitOf[g.program.System]
		u.written = named || !face.isEmpty() || !rest.isEmpty()
		if !u.written {
			continue
		}
		file := &page{path: u.name + ".pas", width: g.options.LineWidth, used: map[string]bool{u.name: true}}
		file.write("unit " + u.name + ";\n{$i " + directivesFile + "}\n")
		if named {
			file.write(g.linkDirectives())
		}
		file.write("\ninterface\n")
		file.part(face)
		file.write("\nimplementation\n")
		file.part(rest)
		file.write("\nend.\n")
		out.Files, out.Places = append(out.Files, backends.File{Path: file.path, Text: file.String()}),
			append(out.Places, file.places...)
	}
	return out
}

// page is the text of one unit.
type page struct {
	strings.Builder
	path   string
	width  int
	lines  int
	used   map[string]bool
	places []backends.Place
}

func (p *page) write(text string) {
	p.WriteString(text)
	p.lines += strings.Count(text, "\n")
}

func (p *page) uses(names []string) {
	if len(names) > 0 {
		w := layout.NewWriter(indentation, p.width)
		w.Line("uses " + strings.Join(names, ","+layout.Fill) + ";")
		p.write("\n" + w.String())
	}
}

func (p *page) part(s *part) {
	wanted := map[string]bool{}
	for _, it := range s.items {
		for _, name := range it.uses {
			wanted[name] = true
		}
		for _, needed := range it.needs {
			wanted[needed.home.name] = true
		}
	}
	maps.DeleteFunc(wanted, func(name string, _ bool) bool { return p.used[name] })
	maps.Copy(p.used, wanted)
	p.uses(slices.Sorted(maps.Keys(wanted)))
	section, apart := "", true
	for _, it := range s.items {
		if it.text == "" {
			continue
		}
		opens := it.section != section && !it.isComment
		standsApart := strings.Contains(it.text, "end;\n") || strings.Contains(it.text, "end; //")
		if apart || opens || it.blankBefore || standsApart {
			p.write("\n")
		}
		if opens {
			section = it.section
			if section != "" {
				p.write(section + "\n")
			}
		}
		if it.symbol != nil && it.definition == nil {
			p.places = append(p.places, backends.Place{
				Symbol: it.symbol, Name: it.name, Path: p.path, Line: p.lines + 1 + leadingComments(it.text),
			})
		}
		if it.definition != nil && !it.public {
			p.forward(strings.TrimSuffix(strings.TrimSuffix(it.text, "\n"), " inline;"))
		} else {
			p.write(it.text)
		}
		apart = standsApart
	}
}

func (p *page) forward(heading string) {
	const directive = " forward;"
	if len(heading)-strings.LastIndexByte(heading, '\n')-1+len(directive) > p.width {
		heading += "\n "
	}
	p.write(heading + directive + "\n")
}

func leadingComments(text string) (count int) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "//") {
			break
		}
		count++
	}
	return count
}
