package pascal

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/variants"
)

// Choose implements variants.Generator. Without -B the compiler would keep units that it built with other options.
func (Generator) Choose(build backends.Build, options []variants.Option, c variants.Combination) backends.Build {
	flags := []string{"-B"}
	for _, symbol := range c.Symbols(options) {
		flags = append(flags, "-d"+symbol)
	}
	build.Command = slices.Insert(slices.Clone(build.Command), 1, flags...)
	build.Quick = slices.Insert(slices.Clone(build.Quick), 1, flags...)
	return build
}

var (
	conditionalLine = regexp.MustCompile(`^\s*\{\$(if|else|endif)`)
	declaring       = regexp.MustCompile(`^(?:function |procedure |  )(&?\w+)`)
	usesClause      = regexp.MustCompile(`(?m)^uses\s[^;]*;\n`)
	compilersSymbol = regexp.MustCompile(
		`(?i)^(linux|unix|hasunix|console|fpc(_.*)?|` +
			`cpu(16|32|64|x86.*|x64|amd64|i386|arm.*|aarch64)|endian_little|ver\d.*)$`)
)

func isDefined(symbol string) string { return "defined(" + symbol + ")" }

var logic = variants.Logic{All: variants.Infix("and"), Any: variants.Infix("or")}.
	BySymbols(isDefined, func(operand string) string { return "not " + operand })

// Merge implements variants.Generator.
func (Generator) Merge(p *variants.Project) ([]backends.File, error) {
	var symbols []string
	for _, o := range p.Options {
		symbols = append(symbols, o.Symbols()...)
	}
	if at := slices.IndexFunc(symbols, compilersSymbol.MatchString); at >= 0 {
		return nil, fmt.Errorf("cannot vary %s: Free Pascal defines that name itself", symbols[at])
	}
	directives := variants.Directives{
		Else: "{$else}", End: "{$endif}", Nests: conditionalLine, Declares: declaring,
		Syntax: syntax, Resolved: governSections,
	}
	directives.If = func(c variants.Condition) string {
		if t := c[0][0]; len(c) == 1 && len(c[0]) == 1 && p.Options[t.Option].Values == nil {
			return []string{"{$ifndef ", "{$ifdef "}[t.State] + p.Options[t.Option].Name + "}"
		}
		return "{$if " + logic.Spell(c, p.Options) + "}"
	}
	witness := p.FreeName("build_options")
	files, err := p.Each(func(file string) (string, error) {
		switch path.Ext(file) {
		case ".lpr":
			p.Edit(file, func(text string, _ map[string]string) string { return refuseStale(text, witness, symbols) })
		case ".pas", ".inc":
		default:
			return p.Common(file)
		}
		if p.Joint {
			p.Edit(file, func(text string, _ map[string]string) string {
				return exportsClause.ReplaceAllStringFunc(variants.OneNameToALine(text), oneExportToAClause)
			})
		}
		text := p.MergeLines(file, func(text string) []*variants.Piece { return variants.Lines(text, nil) }, directives)
		if file == directivesFile {
			text += refusals(p)
		}
		return text, nil
	})
	return append(files, witnessUnit(witness, symbols)), err
}

var (
	sections = []string{"var", "const", "type", "threadvar", "label"}
	opener   = regexp.MustCompile(
		`\b(record|begin|then|else|do|of|repeat|try|finally|except|asm|interface|implementation)$|:$`)
	declaration = regexp.MustCompile(`^((function|procedure|operator|exports) |[\w&, ]+(: | =))`)
	routineHead = regexp.MustCompile(`^(function|procedure|operator) `)
)

var syntax = variants.Syntax{
	Opaque: func(text string, at int) (length int, isComment bool) {
		switch c := text[at]; {
		case c == '\'':
			return variants.Until(text, at, 1, "'"), false
		case c == '{':
			return variants.Until(text, at, 1, "}"), !strings.HasPrefix(text[at:], "{$")
		case strings.HasPrefix(text[at:], "//"):
			return variants.Until(text, at, 0, "\n"), true
		}
		return 0, false
	},
	Ends: func(code string) bool {
		return strings.HasSuffix(code, ";") || code == "end" || slices.Contains(sections, code) ||
			strings.Trim(code, "0") == "" || // directives
			opener.MatchString(code[max(0, len(code)-len(" implementation")):])
	},
	Extent: extent,
	MayGo:  func(lines []variants.Line, start int) bool { return declaration.MatchString(lines[start].Code) },
	Named:  regexp.MustCompile(`^ *(?:function |procedure )?&?(\w+)(: )?`),
	Member: regexp.MustCompile(`^;\s+&?\w+:`),
	False:  "False", True: "True",
}

var exportsClause = regexp.MustCompile(`(?m)^exports\n(?:  .*,\n)*  .*;$`)

func oneExportToAClause(clause string) string {
	return strings.NewReplacer("exports\n ", "exports", ",\n ", ";\nexports").Replace(clause)
}

// extent takes in the body of a routine, if it has one.
func extent(lines []variants.Line, start int) int {
	closes := func(code string) bool { return code == "end" || strings.HasPrefix(code, "end;") }
	plain := variants.Indented(lines, start, closes, closes)
	if !routineHead.MatchString(lines[start].Code) {
		return plain
	}
	for _, l := range lines[start:plain] {
		if l.Start == start && (strings.Contains(l.Code, "forward;") || strings.Contains(l.Code, "external")) {
			return plain
		}
	}
	hasBody := false
	end := variants.Indented(lines, start, func(code string) bool {
		hasBody = hasBody || code == "begin" || code == "asm"
		return closes(code) || code == "begin" || code == "asm" || slices.Contains(sections, code) ||
			strings.HasPrefix(code, "label ")
	}, closes)
	if !hasBody {
		return plain
	}
	return end
}

// governSections leaves out the word that starts a section where that would be empty.
func governSections(lines []*variants.Piece) {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
	for i, head := range lines {
		if !slices.Contains(sections, strings.TrimSpace(head.Frame[0])) {
			continue
		}
		filled := variants.Nowhere
		for _, entry := range lines[i+1:] {
			text := strings.TrimSpace(entry.Frame[0])
			if !entry.In.Meets(head.In) || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "{") {
				continue
			}
			if indent(entry.Frame[0]) <= indent(head.Frame[0]) || routineHead.MatchString(text) {
				break
			}
			filled = filled.Or(entry.In)
		}
		head.In = head.In.And(filled)
	}
}

func refusals(p *variants.Project) (text string) {
	refuse := func(condition, message string) {
		message = strings.NewReplacer("{", "(", "}", ")").Replace(message)
		text += "{$if " + condition + "}\n  {$fatal " + message + "}\n{$endif}\n"
	}
	for _, o := range p.Options {
		if o.Values != nil {
			refuse(logic.Clash(o, isDefined), "define only one of "+strings.Join(o.Symbols(), ", "))
		}
	}
	for _, r := range p.Refusals {
		refuse(logic.Spell(r.When, p.Options), r.Message)
	}
	return text
}

func witnessUnit(name string, symbols []string) backends.File {
	text := "// Records the options with which the units were compiled.\nunit " + name + ";\n\ninterface\n\n"
	for _, symbol := range symbols {
		text += fmt.Sprintf("{$ifdef %s} const BuiltWith_%[1]s = True; {$endif}\n", symbol)
	}
	return backends.File{Path: name + ".pas", Text: text + "\nimplementation\n\nend.\n"}
}

// refuseStale makes a program compare its options with those of its units, which the compiler does not.
func refuseStale(program, witness string, symbols []string) string {
	clause := usesClause.FindStringIndex(program)
	if clause == nil {
		return program
	}
	var tests []string
	for _, symbol := range symbols {
		tests = append(tests, fmt.Sprintf("(declared(BuiltWith_%s) <> defined(%[1]s))", symbol))
	}
	return program[:clause[1]-len(";\n")] + ", " + witness + ";\n\n{$if " + strings.Join(tests, " or ") +
		"}\n  {$fatal the units were compiled with other options: build with -B}\n{$endif}\n" + program[clause[1]:]
}
