package assist

import (
	"fmt"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/support/source"
)

// The bounds of a slice.
const (
	maxSites        = 6
	maxDeclarations = 24
	maxLine         = 200
)

// slice gives all that the model is told about a macro. It names no file.
func (x *index) slice(m *ir.Macro, refusal *macro.Refusal, std string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Dialect: %s\n\nMacro:\n%s\n", std, definitionOf(m))
	section := func(title string, lines []string) {
		if len(lines) > 0 {
			fmt.Fprintf(&text, "\n%s:\n%s\n", title, strings.Join(lines, "\n"))
		}
	}
	declarations := slices.Concat(x.innerMacros(m), x.declarations(m))
	section("Declarations that it needs", declarations[:min(len(declarations), maxDeclarations)])
	section(fmt.Sprintf("A sample of its %d uses", len(m.Invocations)), x.sites(m))
	if refusal != nil {
		section("Why the rules refused it", []string{refusal.Premise + ": " + refusal.Reason})
	}
	return text.String()
}

func definitionOf(m *ir.Macro) string {
	head := m.Name
	if m.FunctionLike {
		params := strings.Join(m.Params, ", ")
		if m.Variadic {
			params = strings.TrimSuffix(params, "__VA_ARGS__") + "..."
		}
		head += "(" + params + ")"
	}
	return "#define " + head + " " + m.BodyText
}

func (x *index) innerMacros(m *ir.Macro) (lines []string) {
	for queue := []*ir.Macro{m}; len(lines) < min(len(queue), maxDeclarations); {
		outer := queue[len(lines)]
		lines = append(lines, definitionOf(outer))
		for _, word := range outer.Body {
			if inner := x.named[word]; inner != nil && !inner.System && !slices.Contains(queue, inner) {
				queue = append(queue, inner)
			}
		}
	}
	return lines[1:]
}

func (x *index) declarations(m *ir.Macro) (lines []string) {
	var needed []ir.Symbol
	need := func(s ir.Symbol) {
		if len(needed) < maxDeclarations && !slices.Contains(needed, s) {
			needed = append(needed, s)
		}
	}
	needType := func(t ir.Type) { ir.TypeUses(t, func(s ir.Symbol, _ bool) { need(s) }) }
	refs := ir.Refs{
		Symbol: func(s ir.Symbol) ir.Symbol { need(s); return s },
		Type:   func(t ir.Type) ir.Type { needType(t); return t },
	}
	for _, e := range x.expansions[m] {
		e.walk(refs.Edit, func(arg *ir.MacroArg) { needType(arg.T) })
	}
	for i := 0; i < len(needed); i++ {
		switch s := needed[i].(type) {
		case *ir.Func:
			lines = append(lines, ir.Spell(s.Type, s.Name)+";")
		case *ir.Var:
			if s.Storage == ir.Global {
				lines = append(lines, "extern "+ir.Spell(s.Type, s.Name)+";")
			}
		case *ir.Const:
			lines = append(lines, fmt.Sprintf("enum { %s = %d };", s.Name, s.Int))
		case *ir.Field:
			lines = append(lines, fmt.Sprintf("%s; /* a member of %s */", ir.Spell(s.Type, s.Name), s.Record.Name))
		case *ir.Typedef:
			if !s.System {
				lines = append(lines, "typedef "+ir.Spell(s.Type, s.Name)+";")
				needType(s.Type)
			}
		}
	}
	return lines
}

// sites prefers the uses whose types differ from those of the uses before them.
func (x *index) sites(m *ir.Macro) []string {
	typesOf := map[*ir.Invocation]string{}
	for _, e := range x.expansions[m] {
		typesOf[e.use] = e.describeTypes()
	}
	var novel, others []string
	seenTypes, seenLines := map[string]bool{}, map[string]bool{}
	for _, use := range m.Invocations {
		line := lineAt(use.Pos) + typesOf[use]
		if !seenTypes[typesOf[use]] {
			novel = append(novel, line)
		} else if !seenLines[line] {
			others = append(others, line)
		}
		seenTypes[typesOf[use]], seenLines[line] = true, true
	}
	all := slices.Concat(novel, others)
	return all[:min(len(all), maxSites)]
}

func (e expansion) describeTypes() string {
	parts := make([]string, len(e.use.Args))
	for i := range parts {
		parts[i] = "unused"
	}
	e.walk(nil, func(arg *ir.MacroArg) { parts[arg.Param] = typeOf(arg) })
	text := "a statement"
	if value, ok := e.node.(ir.Expr); ok {
		text = "type " + typeOf(value)
	}
	if len(parts) > 0 {
		text = "arguments (" + strings.Join(parts, ", ") + "), " + text
	}
	if e.use.Context&(ir.NeedsIntegerConstant|ir.NeedsStaticConstant) != 0 {
		text += ", where a constant is needed"
	}
	return "  // " + text
}

func lineAt(pos source.Pos) string {
	if pos.File == nil {
		return ""
	}
	start := max(pos.File.LineStart(pos.Line()), pos.Off-maxLine/2)
	line := pos.File.Text[start:pos.File.LineStart(pos.Line()+1)]
	return fmt.Sprintf("%.*s", maxLine, strings.ToValidUTF8(strings.Trim(line, " \t\r\n\\"), "?"))
}
