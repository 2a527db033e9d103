package vary

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"xlate/backends/variants"
	"xlate/frontend/cpp"
	"xlate/internal/report"
	"xlate/support/source"
)

var beforeStatement = []string{";", "{", "}", ":"}

// outlines reads each file once.
func outlines(cache *cpp.Cache, paths []string) (files []*source.File, texts []*cpp.Outline) {
	for _, path := range paths {
		if file, outline := cache.Outline(path); file != nil && !slices.Contains(files, file) {
			files, texts = append(files, file), append(texts, outline)
		}
	}
	return files, texts
}

// walk visits the directives of a file with the value that their branch has. That of a branch is made from its
// directive and the value before: of the branch above it in its conditional, or else of the one round it.
func walk[T any](o *cpp.Outline, outermost T, enter func(before T, d cpp.Directive) T, visit func(T, cpp.Directive)) {
	open := []T{outermost}
	for _, d := range o.Directives {
		top := len(open) - 1
		switch {
		case strings.HasPrefix(d.Name, "if"):
			open = append(open, enter(open[top], d))
		case strings.HasPrefix(d.Name, "el") && top > 0:
			open[top] = enter(open[top], d)
		case d.Name == "endif" && top > 0:
			open = open[:top]
		}
		visit(open[len(open)-1], d)
	}
}

// tested is a group of options, and a piece of the C that depends on them all.
type tested struct {
	group
	pos  source.Pos
	what string
}

// dependence is what the text of the C shows of how it depends on the options.
type dependence struct {
	// deciding holds the options that decide what a name stands for. Under "/" and a file's name are those that decide
	// whether it is included.
	deciding map[string]group
	invoked  map[string]bool // the macros with parameters
	groups   []tested
	settled  map[string][]span // by file: the functions whose code no option changes
	// landmarks holds, by file, the offsets of the directives that stand between statements and depend on an option.
	landmarks map[string][]int32
}

type span struct{ from, to int32 }

// dependenceOf finds the options that decide each branch: by its condition, those round it, the macros that these name,
// and the conditions under which its file is included. It also finds those that meet in the code.
func dependenceOf(cache *cpp.Cache, paths []string, options []variants.Option) *dependence {
	files, texts := outlines(cache, paths)
	d := &dependence{
		deciding: map[string]group{}, invoked: map[string]bool{}, settled: map[string][]span{},
		landmarks: map[string][]int32{},
	}
	for i, o := range options {
		d.deciding[o.Name] = 1 << i
	}
	for grown := true; grown; {
		before, invoked := maps.Clone(d.deciding), len(d.invoked)
		for i, text := range texts {
			d.read(files[i], text)
		}
		grown = !maps.Equal(before, d.deciding) || len(d.invoked) > invoked
	}
	return d
}

func (d *dependence) read(file *source.File, text *cpp.Outline) {
	code := newCodeReader(d, d.deciding["/"+path.Base(file.Abs)])
	next := 0
	walk(text, code.branch, d.with, func(g group, directive cpp.Directive) {
		code.read(text.Tokens[next:directive.First])
		code.pass(directive, g)
		next = directive.End
		d.note(g, directive.Pos, "this condition")
		switch {
		case directive.Header() != "":
			d.decide("/"+path.Base(directive.Header()), g)
		case (directive.Name == "define" || directive.Name == "undef") && len(directive.Operands) > 0:
			d.decide(directive.Operands[0].Text, d.with(g, directive))
		}
		if m := directive.Macro; m != nil {
			if m.FunctionLike {
				d.invoked[m.Name] = true
			}
			body := newCodeReader(d, g)
			body.read(m.Body)
			body.endStatement()
		}
	})
	code.read(text.Tokens[next:])
	d.settled[file.Abs], d.landmarks[file.Abs] = code.settled, code.landmarks
}

func (d *dependence) with(g group, directive cpp.Directive) group {
	for _, t := range directive.Operands {
		g |= d.deciding[t.Text]
	}
	return g
}

func (d *dependence) decide(name string, g group) {
	if g != 0 {
		d.deciding[name] |= g
	}
}

func (d *dependence) note(g group, pos source.Pos, what string) {
	if g != 0 && !d.joins(g) {
		d.groups = append(d.groups, tested{g, pos, what})
	}
}

// isNew tells whether a term joins options that nothing in the C does.
func (d *dependence) isNew(term []variants.Test) bool {
	return len(term) > 1 && !d.joins(groupOf(term))
}

func (d *dependence) joins(g group) bool {
	return slices.ContainsFunc(d.groups, func(t tested) bool { return t.group&g == g })
}

// addLandmarks puts them among the comments of a unit.
func (d *dependence) addLandmarks(unit *cpp.Unit) {
	passed, depth := map[*source.File]int{}, 0
	for i, t := range unit.Tokens {
		site := t.Pos
		for r := t.Region; r >= 0; r = unit.Regions[r].Parent {
			site = unit.Regions[r].Pos
		}
		for site.File != nil && t.Flags&cpp.System == 0 {
			left := d.landmarks[site.File.Abs][passed[site.File]:]
			if len(left) == 0 || left[0] > site.Off {
				break
			}
			passed[site.File]++
			if depth > 0 && slices.Contains(beforeStatement, unit.Tokens[i-1].Text) && t.Text != "else" {
				unit.Comments = append(unit.Comments, cpp.Comment{
					Text: variants.Landmark(int(left[0])), Pos: source.Pos{File: site.File, Off: left[0]},
					Next: int32(i),
				})
			}
		}
		switch t.Text {
		case "{":
			depth++
		case "}":
			depth--
		}
	}
	slices.SortStableFunc(unit.Comments, func(a, b cpp.Comment) int {
		if a.Next == b.Next && a.Pos.File == b.Pos.File {
			return cmp.Compare(a.Pos.Off, b.Pos.Off)
		}
		return cmp.Compare(a.Next, b.Next)
	})
}

func (d *dependence) isSettled(function source.Pos) bool {
	return function.File != nil && slices.ContainsFunc(d.settled[function.File.Abs], func(s span) bool {
		return s.from <= function.Off && function.Off < s.to
	})
}

// Survey lists the macros that the conditionals of the files test, the one with the most lines under it first.
// It leaves out include guards, and what a file defines whatever the configuration.
func Survey(sources []report.File, varied []variants.Option) []report.Option {
	var paths []string
	for _, file := range sources {
		paths = append(paths, file.Path)
	}
	found, fixed := map[string]*report.Option{}, map[string]bool{}
	files, texts := outlines(cpp.NewCache(), paths)
	for i, text := range texts {
		fixed[text.Guard] = true
		enter := func(names []string, d cpp.Directive) []string {
			for _, name := range testedBy(d) {
				if name == text.Guard {
					continue
				}
				if found[name] == nil {
					found[name] = &report.Option{
						Name: name, Source: report.Place{File: files[i].Path, Line: d.Pos.Line()},
					}
				}
				found[name].Tests++
				if !slices.Contains(names, name) {
					names = append(slices.Clip(names), name)
				}
			}
			return names
		}
		var governing []string
		from := 0
		walk(text, nil, enter, func(names []string, d cpp.Directive) {
			if d.Macro != nil && names == nil {
				fixed[d.Macro.Name] = true
			}
			if !strings.HasPrefix(d.Name, "if") && !strings.HasPrefix(d.Name, "e") || d.Name == "error" ||
				d.Name == "embed" {
				return
			}
			for _, name := range governing {
				found[name].Lines += d.Pos.Line() - from - 1
			}
			governing, from = names, source.Pos{File: files[i], Off: d.EndOffset - 1}.Line()
		})
	}
	var options []report.Option
	for name, option := range found {
		option.Varied = slices.ContainsFunc(varied, func(o variants.Option) bool { return o.Name == name })
		if option.Varied || !fixed[name] {
			options = append(options, *option)
		}
	}
	slices.SortFunc(options, func(a, b report.Option) int {
		return cmp.Or(b.Lines-a.Lines, cmp.Compare(a.Name, b.Name))
	})
	return options
}

// testedBy lists the names in a condition, but for queries such as __has_include and their operands.
func testedBy(d cpp.Directive) (names []string) {
	if d.Name == "else" {
		return nil
	}
	inQuery := false
	for _, t := range d.Operands {
		inQuery = inQuery && t.Text != ")" || strings.HasPrefix(t.Text, "__has_")
		if t.Kind == cpp.Ident && !inQuery && t.Text != "defined" && !slices.Contains(names, t.Text) {
			names = append(names, t.Text)
		}
	}
	return names
}
