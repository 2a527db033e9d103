package c

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/variants"
)

// Choose implements variants.Generator.
func (Generator) Choose(build backends.Build, options []variants.Option, c variants.Combination) backends.Build {
	if flags := c.Defines(options); flags != nil {
		setting := []string{"CPPFLAGS=" + strings.Join(flags, " ")}
		build.Command, build.Quick = slices.Concat(build.Command, setting), slices.Concat(build.Quick, setting)
	}
	return build
}

var (
	conditionalLine = regexp.MustCompile(`^\s*#\s*(if|el|endif)`)
	declaring       = regexp.MustCompile(`^\w.*?\b(\w+)(?:\(| \{|\[.*= \{)`)
	commentOrText   = regexp.MustCompile(`(?s)/\*.*?(\*/|$)|//[^\n]*|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'`)
)

// Merge implements variants.Generator.
func (Generator) Merge(p *variants.Project) ([]backends.File, error) {
	header, names := p.FreeName("build_options")+".h", testedNames(p)
	logic := variants.Logic{All: variants.Infix("&&"), Any: variants.Infix("||")}
	logic.Test = func(o variants.Option, state int) string {
		if o.Values != nil {
			return names[o.Name] + " == " + o.Values[state]
		}
		return []string{"!", ""}[state] + "defined(" + names[o.Name] + ")"
	}
	spell := func(c variants.Condition) string { return logic.Spell(c, p.Options) }
	source := variants.Directives{Else: "#else", End: "#endif", Nests: conditionalLine.MatchString, Declares: declaring}
	source.If = func(c variants.Condition) string {
		if t := c[0][0]; len(c) == 1 && len(c[0]) == 1 && p.Options[t.Option].Values == nil {
			return []string{"#ifndef ", "#ifdef "}[t.State] + names[p.Options[t.Option].Name]
		}
		return "#if " + spell(c)
	}
	files, err := p.Each(func(path string) (string, error) {
		if path == "Makefile" {
			return mergeMakefiles(p, header, spell), nil
		}
		include := `#include "` + strings.Repeat("../", strings.Count(path, "/")) + header + "\"\n\n"
		return include + p.MergeLines(path, sourceLines, source), nil
	})
	return append(files, backends.File{Path: header, Text: optionsHeader(p, header, names, spell)}), err
}

// testedNames gives the macro that conditions test for each option: its own, unless the code has a use for that name or
// a system header may.
func testedNames(p *variants.Project) map[string]string {
	var code strings.Builder
	seen := map[string]bool{}
	for _, files := range p.Files {
		for path, text := range files {
			if !seen[text] && path != "Makefile" {
				code.WriteString(commentOrText.ReplaceAllString(text, " "))
			}
			seen[text] = true
		}
	}
	names := map[string]string{}
	for _, o := range p.Options {
		name := o.Name
		for name[0] == '_' || regexp.MustCompile(`\b`+name+`\b`).MatchString(code.String()) || name != o.Name &&
			slices.ContainsFunc(p.Options, func(other variants.Option) bool { return other.Name == name }) {
			name = "OPTION_" + name
		}
		names[o.Name] = name
	}
	return names
}

// sourceLines keeps a comment, and a line that is continued, in one piece.
func sourceLines(text string) []*variants.Piece {
	spans, end := commentOrText.FindAllStringIndex(text, -1), 0
	return variants.Lines(text, func(line string) bool {
		end += strings.Index(text[end:], line) + len(line)
		for len(spans) > 0 && spans[0][1] < end {
			spans = spans[1:]
		}
		return len(spans) > 0 && spans[0][0] < end || strings.HasSuffix(line, "\\\n")
	})
}

func optionsHeader(
	p *variants.Project, path string, names map[string]string, spell func(variants.Condition) string,
) string {
	var b strings.Builder
	guard := "XLATE_" + strings.ToUpper(strings.ReplaceAll(path, ".", "_"))
	fmt.Fprintf(&b, "/* The options of the build, which CPPFLAGS sets. */\n#ifndef %s\n#define %[1]s\n", guard)
	for _, o := range p.Options {
		name := names[o.Name]
		if o.Values == nil {
			fmt.Fprintf(&b, "\n#if defined(%s) && %[1]s + 0 != 1\n#error \"%[1]s must be undefined or 1\"\n#endif\n",
				o.Name)
			if name != o.Name {
				fmt.Fprintf(&b, "#ifdef %s\n#undef %[1]s\n#define %s 1\n#endif\n", o.Name, name)
			}
			continue
		}
		fmt.Fprintf(&b, "\n#ifndef %s\n#define %s %s\n", o.Name, name, o.Values[0])
		for _, value := range o.Values {
			fmt.Fprintf(&b, "#elif %s == %s\n", o.Name, value)
			if name != o.Name {
				fmt.Fprintf(&b, "#undef %s\n#define %s %s\n", o.Name, name, value)
			}
		}
		fmt.Fprintf(&b, "#else\n#error \"%s must be one of %s\"\n#endif\n", o.Name, strings.Join(o.Values, ", "))
	}
	for _, r := range p.Refusals {
		fmt.Fprintf(&b, "\n#if %s\n#error %q\n#endif\n", spell(r.When), r.Message)
	}
	return b.String() + "\n#endif\n"
}

func mergeMakefiles(p *variants.Project, header string, spell func(variants.Condition) string) string {
	text := p.MergeLines("Makefile", func(text string) []*variants.Piece {
		return variants.Lines(text, func(line string) bool { return strings.HasSuffix(line, "\\\n") })
	}, variants.Directives{
		If:   func(c variants.Condition) string { return "ifeq ($(call holds," + spell(c) + "),1)" },
		Else: "else", End: "endif",
	})
	if strings.Contains(text, "$(call holds,") {
		text = `holds = $(strip $(shell printf '\043if %s\n1\n\043endif\n' '$(1)' | $(CC) $(CPPFLAGS) -include ` +
			header + " -E -P -))\n" + text
	}
	if !strings.Contains(text, "$(OBJECTS)") {
		return text
	}
	return text + "\n# Other options make the objects stale.\n.PHONY: always\n$(OBJECTS): .options " + header +
		"\n.options: always\n\t@echo $(CPPFLAGS) | cmp -s - $@ || { echo $(CPPFLAGS) >$@; rm -f $(OBJECTS); }\n"
}
