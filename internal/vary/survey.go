package vary

import (
	"cmp"
	"slices"
	"strings"

	"xlate/backends/variants"
	"xlate/frontend/cpp"
	"xlate/internal/report"
	"xlate/support/source"
)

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
