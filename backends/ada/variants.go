package ada

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/variants"
	"xlate/support/logic"
)

// modeName names the scenario variable that chooses optimisation. It gives way to an option of its name.
func modeName(options []variants.Option) string {
	name := "MODE"
	for slices.ContainsFunc(options, func(o variants.Option) bool { return o.Name == name }) {
		name = "BUILD_" + name
	}
	return name
}

// Choose implements variants.Generator.
func (Generator) Choose(build backends.Build, options []variants.Option, c variants.Combination) backends.Build {
	var flags []string
	for i, o := range options {
		flags = append(flags, "-X"+o.Name+"="+o.Value(c[i]))
	}
	build.Command, build.Quick = slices.Concat(build.Command, flags), slices.Concat(build.Quick, flags)
	build.Quick[slices.Index(build.Quick, "-XMODE=debug")] = "-X" + modeName(options) + "=debug"
	return build
}

var (
	plainSymbol = regexp.MustCompile(`^[A-Za-z](_?[A-Za-z0-9])*$`)
	declaring   = regexp.MustCompile(`^   (?:function |procedure |type |subtype )?(\w+)`)
	packageLine = regexp.MustCompile(`(?m)^package ([\w.]+)\b[^;]*?\bis\n`)
)

var (
	opener      = regexp.MustCompile(`\b(is|record|begin|declare|private|then|else|loop|exception)$|(=>|>>)$`)
	declaration = regexp.MustCompile(
		`^((type|subtype|function|procedure|package|pragma|use) |for \S+ use\b|[\w, ]+ : )`)
)

var syntax = variants.Syntax{
	Opaque: func(text string, at int) (length int, isComment bool) {
		switch c := text[at]; {
		case c == '"':
			return variants.Until(text, at, 1, `"`), false
		case c == '\'' && at+2 < len(text) && text[at+2] == c &&
			(at == 0 || strings.IndexByte(" (\n", text[at-1]) >= 0):
			return len("' '"), false
		case strings.HasPrefix(text[at:], "--"):
			return variants.Until(text, at, 0, "\n"), true
		}
		return 0, false
	},
	Ends: func(code string) bool {
		return strings.HasSuffix(code, ";") || opener.MatchString(code[max(0, len(code)-len(" exception")):])
	},
	Extent: func(lines []variants.Line, start int) int {
		closes := func(code string) bool { return code == "end;" || strings.HasPrefix(code, "end ") }
		return variants.Indented(lines, start, func(code string) bool {
			return closes(code) || code == "is" || code == "begin" || code == "exception"
		}, closes)
	},
	MayGo:  func(lines []variants.Line, start int) bool { return declaration.MatchString(lines[start].Code) },
	Named:  regexp.MustCompile(`^ *(?:type |subtype |function |procedure )?(\w+)( : )?`),
	Member: regexp.MustCompile(`^,\s+\w+ =>`),
	Filler: "null;", False: "False", True: "True",
}

// symbolOf gives the name by which GNAT's preprocessor knows an option.
func symbolOf(options []variants.Option, name string) string {
	if folded := strings.ToLower(name); plainSymbol.MatchString(name) && !slices.Contains(keywords, folded) &&
		folded != "true" && folded != "false" {
		return name
	}
	number := slices.IndexFunc(options, func(o variants.Option) bool { return o.Name == name }) + 1
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	return strings.Join(append([]string{fmt.Sprint("Option", number)}, words...), "_")
}

// Merge implements variants.Generator. Scenario variables set the symbols of GNAT's integrated preprocessor.
func (Generator) Merge(p *variants.Project) ([]backends.File, error) {
	spelling := variants.Logic{All: variants.Infix("and"), Any: variants.Infix("or")}
	spelling.Test = func(o variants.Option, state int) string {
		return symbolOf(p.Options, o.Name) + " = " + o.Value(state)
	}
	directives := variants.Directives{Else: "#else", End: "#end if;", Declares: declaring, Syntax: syntax}
	directives.If = func(c variants.Condition) string { return "#if " + spelling.Spell(c, p.Options) + " then" }
	completePackages(p)
	if p.Joint {
		justifyBodies(p)
	}
	separate(p, hiddenFile)
	separate(p, restrictionsFile)
	return p.Each(func(file string) (string, error) {
		switch path.Ext(file) {
		case ".ads", ".adb":
			if p.Joint {
				p.Edit(file, func(text string, _ map[string]string) string { return variants.OneNameToALine(text) })
			}
			split := func(text string) []*variants.Piece { return variants.Lines(text, nil) }
			return p.MergeLines(file, split, directives), nil
		case ".gpr":
			return mergeProjectFiles(p, file)
		}
		return p.Common(file)
	})
}

// completePackages gives each combination an empty spec or body for those that only others have, since the builder
// goes by the files that it finds.
func completePackages(p *variants.Project) {
	paths := p.Paths()
	for _, spec := range paths {
		stem, isSpec := strings.CutSuffix(spec, ".ads")
		at := slices.IndexFunc(p.Files, func(files map[string]string) bool {
			return packageLine.MatchString(files[spec])
		})
		if !isSpec || at < 0 {
			continue
		}
		name := packageLine.FindStringSubmatch(p.Files[at][spec])[1]
		p.Edit(spec, func(text string, files map[string]string) string {
			if text == "" {
				text = "package " + name + " is\nend " + name + ";\n"
			}
			if body := stem + ".adb"; files[body] == "" && slices.Contains(paths, body) {
				files[body] = "package body " + name + " is\nend " + name + ";\n"
				end := packageLine.FindStringIndex(text)[1]
				return text[:end] + "   pragma Elaborate_Body;\n" + text[end:]
			}
			return text
		})
	}
}

var (
	subprogramLines = regexp.MustCompile(`(?m)^   (?:procedure|function) .*(?:\n(?:    |   with |   is).*)*`)
	completed       = regexp.MustCompile(`\b(Import|is|renames)\b`)
	bodyLine        = regexp.MustCompile(`(?m)^package body .*\n`)
)

// justifyBodies gives a package a procedure in the combinations that lack all its others, since only then may it have a
// body. A pragma Elaborate_Body could close a circle.
func justifyBodies(p *variants.Project) {
	for _, spec := range p.Paths() {
		body := strings.TrimSuffix(spec, ".ads") + ".adb"
		p.Edit(spec, func(text string, files map[string]string) string {
			if files[body] == "" || strings.Contains(text, "pragma Elaborate_Body") {
				return text
			}
			lacking := logic.All
			for _, declared := range subprogramLines.FindAllString(text, -1) {
				if code, _, _ := strings.Cut(declared, "--"); !completed.MatchString(code) {
					_, having := logic.Untagged(code)
					lacking = lacking.Without(having)
				}
			}
			if lacking == logic.None {
				return text
			}
			name, end := "   procedure "+lacking.Tagged("Allows_A_Body"), strings.LastIndex(text, "\nend ")+1
			files[body] = bodyLine.ReplaceAllString(files[body], "${0}"+name+" is null;\n")
			return text[:end] + name + ";\n" + text[end:]
		})
	}
}

// separate gives each text of a file that can hold no conditions its own name, for the project file to choose.
func separate(p *variants.Project, file string) {
	var texts []string
	for _, files := range p.Files {
		text, ok := files[file]
		if ok && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
		if !ok || text == texts[0] {
			continue
		}
		name := fmt.Sprint(strings.TrimSuffix(file, path.Ext(file)), slices.Index(texts, text)+1, path.Ext(file))
		delete(files, file)
		files[name] = text
		for other, text := range files {
			if path.Ext(other) == ".gpr" {
				files[other] = strings.ReplaceAll(text, quoted(file), quoted(name))
			}
		}
	}
}

func mergeProjectFiles(p *variants.Project, file string) (string, error) {
	pieces, rows := p.Merge(file, func(text string, _ variants.Set) []*variants.Piece {
		inAttribute := false
		return variants.Lines(text, func(line string) bool {
			inAttribute = (inAttribute || strings.HasPrefix(strings.TrimSpace(line), "for ")) &&
				!strings.HasSuffix(line, ";\n")
			return inAttribute
		})
	})
	var b strings.Builder
	for _, piece := range pieces {
		text := piece.Frame[0]
		if piece.BlankBefore {
			b.WriteString("\n")
		}
		switch {
		case piece.In == rows:
			b.WriteString(text)
		case strings.HasPrefix(strings.TrimSpace(text), "for "):
			b.WriteString(inCases(p.Options, p.Condition(piece.In, rows), strings.TrimSpace(text)))
		default:
			return "", variants.Unmergeable(file)
		}
	}
	const mode, builder, compiler = `external ("MODE", "optimised");` + "\n", "   package Builder is\n",
		"   package Compiler is\n"
	text := strings.Replace(b.String(), mode, strings.Replace(mode, "MODE", modeName(p.Options), 1)+scenario(p), 1)
	if !strings.Contains(text, builder) {
		text = strings.Replace(text, compiler, builder+"   end Builder;\n\n"+compiler, 1)
	}
	return strings.NewReplacer("Like_C := (", "Like_C := Symbols & (", builder,
			builder+`      for Switches ("Ada") use ("-s");  --  other options make the objects stale`+"\n").Replace(
			text),
		nil
}

// scenario declares the variables of the options, and refuses the combinations that the C does.
func scenario(p *variants.Project) string {
	var b strings.Builder
	var switches []string
	for _, o := range p.Options {
		var values []string
		for state := range o.States() {
			values = append(values, quoted(o.Value(state)))
		}
		symbol := symbolOf(p.Options, o.Name)
		fmt.Fprintf(&b, "\n   type Values_Of_%s is (%s);\n   With_%[1]s : Values_Of_%[1]s := external (%[3]s, %s);\n",
			symbol, strings.Join(values, ", "), quoted(o.Name), values[0])
		switches = append(switches, quoted("-gnateD"+symbol+"=")+" & With_"+symbol)
	}
	b.WriteString("\n   Symbols := (\n      " + strings.Join(switches, ",\n      ") + ");\n")
	if p.Refusals == nil {
		return b.String()
	}
	b.WriteString("\n   --  A combination that has a message stops the build with it.\n   Message := \"none\";\n")
	for _, r := range p.Refusals {
		b.WriteString(inCases(p.Options, r.When, "Message := "+quoted(r.Message)+";"))
	}
	return b.String() + "   type No_Message is (\"none\");\n   Combination : No_Message := Message;\n"
}

// inCases writes a statement of a project file once for each term of its condition.
func inCases(options []variants.Option, c variants.Condition, statement string) (text string) {
	for _, term := range c {
		indent, closing := "   ", ""
		for _, test := range term {
			o := options[test.Option]
			text += fmt.Sprintf("%scase With_%s is\n%[1]s   when %[3]s =>\n",
				indent, symbolOf(options, o.Name), quoted(o.Value(test.State)))
			closing = indent + "   when others => null;\n" + indent + "end case;\n" + closing
			indent += "      "
		}
		text += indent + statement + "\n" + closing
	}
	return text
}
