package pascal

import (
	"maps"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/decls"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// publish moves into the interfaces all that another unit or an interface needs.
func (g *project) publish() {
	shown := decls.Publish(g.units)
	for _, u := range g.units {
		for _, it := range u.Items {
			f, _ := it.Symbol.(*ir.Func)
			if f == nil || !f.Inline || it.Heading == nil || !it.Heading.Public {
				continue
			}
			// A routine is inlined elsewhere only if all that it names is public.
			for _, needed := range it.Needs {
				if needed.Section == typeSection {
					shown.Show(needed)
				}
			}
		}
	}
}

// arrange keeps a pointer and the type that it names ahead in one type section.
func arrange(u *unit) (face, rest *decls.Part) {
	for _, it := range slices.Concat(u.Items, u.Helpers) {
		it.Freezes, it.MovesUp = it.Section != typeSection && !it.IsComment, it.Section == constSection
	}
	return decls.Arrange(u, true), decls.Arrange(u, false)
}

const directivesFile = "like_c.inc"

const directives = `// The settings under which every unit behaves as C does.
{$mode objfpc}{$longstrings on}{$goto on}{$inline on}{$pointermath on}{$typedaddress on}
{$overflowchecks off}{$rangechecks off}{$iochecks off}{$implicitexceptions off}
{$modeswitch autoderef}{$assertions on}{$packrecords c}{$minfpconstprec 64}
// Turning a recursive call into a jump would end the life of locals whose address it is given.
{$optimization notailrec}
// C code does on purpose what these messages are about.
{$warnings off}{$notes off}{$hints off}
`

func (g *project) writeUnits() (out backends.Output) {
	settings := directives + platformCheck()
	if g.helpers[textKey{}] != nil {
		settings += "{$modeswitch advancedrecords}\n"
	}
	if g.program.Kind == ir.Library {
		settings += "{$pic on}\n"
	}
	out.Files = append(out.Files, backends.File{Path: directivesFile, Text: settings})
	for _, u := range g.units {
		face, rest := arrange(u)
		named := g.program.Kind == ir.Bindings && u != g.runtime && u != g.unitOf[g.program.System]
		u.Written = named || face.HasText() || rest.HasText()
		if !u.Written {
			continue
		}
		file := &page{path: u.Name + ".pas", width: g.options.LineWidth, used: map[string]bool{u.Name: true}}
		file.write("unit " + u.Name + ";\n{$i " + directivesFile + "}\n")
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

func (p *page) part(s *decls.Part) {
	wanted := map[string]bool{}
	for _, it := range s.Items {
		for _, name := range it.Imports {
			wanted[name] = true
		}
		for _, needed := range it.Needs {
			wanted[needed.Home.Name] = true
		}
	}
	maps.DeleteFunc(wanted, func(name string, _ bool) bool { return p.used[name] })
	maps.Copy(p.used, wanted)
	p.uses(slices.Sorted(maps.Keys(wanted)))
	section, apart := "", true
	for _, it := range s.Items {
		if it.Text == "" {
			continue
		}
		opens := it.Section != section && !it.IsComment
		standsApart := strings.Contains(it.Text, "end;\n") || strings.Contains(it.Text, "end; //")
		if apart || opens || it.BlankBefore || standsApart {
			p.write("\n")
		}
		if opens {
			section = it.Section
			if section != "" {
				p.write(section + "\n")
			}
		}
		if it.Symbol != nil && it.Definition == nil {
			p.places = append(p.places, backends.Place{
				Symbol: it.Symbol, Name: it.Name, Path: p.path, Line: p.lines + 1 + it.LeadingComments("//"),
			})
		}
		if it.Definition != nil && !it.Public {
			p.forward(strings.TrimSuffix(strings.TrimSuffix(it.Text, "\n"), " inline;"))
		} else {
			p.write(it.Text)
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
