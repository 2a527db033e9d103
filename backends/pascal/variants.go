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
		Else: "{$else}", End: "{$endif}", Nests: conditionalLine.MatchString, Declares: declaring,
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
		if p.Sampled {
			p.Edit(file, func(text string, _ map[string]string) string {
				return variableSection.ReplaceAllStringFunc(text, variants.OneNameToALine)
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

var variableSection = regexp.MustCompile(`(?m)^var\n(?:  .*\n)+`)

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
