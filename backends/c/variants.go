package c

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"xlate/backends"
	"xlate/backends/variants"
	"xlate/support/logic"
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
)

var syntax = variants.Syntax{
	Opaque: func(text string, at int) (length int, isComment bool) {
		if at == 0 && strings.HasPrefix(strings.TrimLeft(text, " "), "#") {
			return len(text), false // a directive, whose brackets need not match
		}
		return commentOrText(text, at)
	},
	Ends: func(code string) bool {
		return code == "0" || strings.HasSuffix(code, ";") || strings.HasSuffix(code, "}") ||
			strings.HasSuffix(code, ":") || strings.HasSuffix(code, "{") && !opensValues.MatchString(code) ||
			invocation.MatchString(code)
	},
	Extent: func(lines []variants.Line, start int) int {
		braces := 0
		if start > 0 {
			braces = lines[start-1].Braces
		}
		end := start
		for end+1 < len(lines) && (lines[end].Braces > braces || lines[end+1].Start == start) {
			end++
		}
		return end + 1
	},
	MayGo: func(lines []variants.Line, start int) bool { // anywhere but among statements
		outer := start - 1
		for outer >= 0 && lines[outer].Braces > 0 {
			outer--
		}
		return outer == start-1 || !strings.HasSuffix(lines[outer+1].Code, ") {") && lines[outer+1].Code != "{" ||
			lines[start].Code == "0"
	},
	Filler: ";", False: "0", True: "1",
}

var (
	opensValues = regexp.MustCompile(`(\benum\b[^;()]*|=) ?\{$`)
	invocation  = regexp.MustCompile(`^[A-Za-z]\w*(\(.*\))?$`) // of a macro that makes declarations
)

// commentOrText gives the length of the comment or the literal that stands at an index, or 0.
func commentOrText(text string, at int) (length int, isComment bool) {
	switch c := text[at]; {
	case c == '"' || c == '\'':
		for end := at + 1; end < len(text) && text[end] != '\n'; end++ {
			switch text[end] {
			case c:
				return end + 1 - at, false
			case '\\':
				end++
			}
		}
	case strings.HasPrefix(text[at:], "/*"):
		return variants.Until(text, at, len("/*"), "*/"), true
	case strings.HasPrefix(text[at:], "//"):
		return len(strings.TrimSuffix(text[at:at+variants.Until(text, at, 0, "\n")], "\n")), true
	}
	return 0, false
}

// eachWord visits the identifiers outside comments and literals.
func eachWord(text string, visit func(word string)) {
	for at := 0; at < len(text); {
		length, _ := commentOrText(text, at)
		if length == 0 {
			length = strings.IndexFunc(text[at:], func(r rune) bool {
				return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
			})
			if length > 0 {
				visit(text[at : at+length])
			}
		}
		at += max(length, 1)
	}
}

// Merge implements variants.Generator.
func (Generator) Merge(p *variants.Project) ([]backends.File, error) {
	header, names := p.FreeName("build_options")+".h", testedNames(p)
	spelling := variants.Logic{All: variants.Infix("&&"), Any: variants.Infix("||")}
	spelling.Test = func(o variants.Option, state int) string {
		if o.Values != nil {
			return names[o.Name] + " == " + o.Values[state]
		}
		return []string{"!", ""}[state] + "defined(" + names[o.Name] + ")"
	}
	spell := func(c variants.Condition) string { return spelling.Spell(c, p.Options) }
	source := variants.Directives{
		Else: "#else", End: "#endif", Nests: conditionalLine, Declares: declaring, Syntax: syntax,
	}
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
	used, seen := map[string]bool{}, map[string]bool{}
	for _, files := range p.Files {
		for path, text := range files {
			if !seen[text] && path != "Makefile" {
				eachWord(text, func(word string) {
					plain, _ := logic.Untagged(word)
					used[plain] = true
				})
			}
			seen[text] = true
		}
	}
	names := map[string]string{}
	for _, o := range p.Options {
		name := o.Name
		for name[0] == '_' || used[name] || name != o.Name &&
			slices.ContainsFunc(p.Options, func(other variants.Option) bool { return other.Name == name }) {
			name = "OPTION_" + name
		}
		names[o.Name] = name
	}
	return names
}

// sourceLines keeps a comment, and a line that is continued, in one piece.
func sourceLines(text string) []*variants.Piece {
	scanned, end := 0, 0
	return variants.Lines(text, func(line string) bool {
		end += strings.Index(text[end:], line) + len(line)
		for scanned < end {
			length, _ := commentOrText(text, scanned)
			scanned += max(length, 1)
		}
		return scanned > end || strings.HasSuffix(line, "\\\n")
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
