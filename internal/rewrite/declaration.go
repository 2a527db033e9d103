package rewrite

import (
	"regexp"
	"slices"
	"strings"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
	"xlate/semantic/macro"
)

// piece is a token of a body as it is written, with the blanks and comments before it.
type piece struct{ gap, text string }

var (
	splice  = regexp.MustCompile(`[ \t]*\\[ \t]*(\r\n|\n|\r)`)
	lineEnd = regexp.MustCompile(`\r\n|\n|\r`)
)

// definition is the text of a #define, taken apart.
type definition struct {
	comments string // those before the body's gap
	body     []piece
	lineEnds []string
}

func takeApart(m *cpp.Macro) definition {
	text := m.Pos.File.Text
	d := definition{lineEnds: lineEnd.FindAllString(text[m.Start:m.End], -1)}
	bodyStart := m.End
	if len(m.Body) > 0 {
		bodyStart = m.Body[0].Pos.Off
	}
	headEnd := m.Pos.Off + int32(len(m.Name))
	if m.FunctionLike {
		for headEnd = m.Pos.Off; text[headEnd-1] != ')' || inComment(m, headEnd-1); {
			headEnd++
		}
	}
	headEnd = min(headEnd, bodyStart)
	for _, c := range m.Comments {
		if c.Pos.Off < headEnd {
			d.comments += " " + strings.ReplaceAll(c.Text, "\n", " ")
		}
	}
	gap := text[headEnd:bodyStart]
	for i, t := range m.Body {
		end := m.End
		if i+1 < len(m.Body) {
			end = m.Body[i+1].Pos.Off
		}
		written := text[t.Pos.Off:end]
		p := piece{splice.ReplaceAllString(gap, "$1"), written}
		// A token that is spelled otherwise, by a splice or a digraph, keeps all that follows it as it is.
		gap = ""
		if strings.HasPrefix(written, t.Text) {
			p.text, gap = t.Text, written[len(t.Text):]
		}
		d.body = append(d.body, p)
	}
	return d
}

func inComment(m *cpp.Macro, offset int32) bool {
	return slices.ContainsFunc(m.Comments, func(c cpp.Comment) bool {
		return offset >= c.Pos.Off && offset < c.Pos.Off+int32(len(c.Text))
	})
}

// join gives the text of pieces without the gap before the first.
func join(pieces []piece) string {
	var text strings.Builder
	for i, p := range pieces {
		if i > 0 {
			text.WriteString(p.gap)
		}
		text.WriteString(p.text)
	}
	return text.String()
}

func blank(gap string) bool { return strings.Trim(gap, " \t") == "" }

// closer gives the index of the bracket that closes the first piece, and whether a comma stands directly inside.
func closer(pieces []piece) (index int, comma bool) {
	depth := 0
	for i, p := range pieces {
		switch p.text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		case ",":
			comma = comma || depth == 1
		}
		if depth == 0 {
			return i, comma
		}
	}
	return -1, comma
}

// withoutGuards drops the parentheses that only a macro needs: those round each parameter and round the whole.
func withoutGuards(body []piece, params []string) []piece {
	var out []piece
	for i := 0; i < len(body); i++ {
		p := body[i]
		afterOperator := i == 0 || strings.ContainsAny(body[i-1].text[:1], "([{,;?:=+-*/%&|^<>!~")
		if p.text == "(" && afterOperator && i+2 < len(body) && body[i+2].text == ")" &&
			slices.Contains(params, body[i+1].text) && blank(body[i+1].gap+body[i+2].gap) {
			p.text = body[i+1].text
			i += 2
		}
		out = append(out, p)
	}
	for len(out) > 2 && out[0].text == "(" && out[1].text != "{" && blank(out[1].gap+out[len(out)-1].gap) {
		if end, comma := closer(out); comma || end != len(out)-1 {
			break
		}
		out[1].gap, out = out[0].gap, out[1:len(out)-1]
	}
	return out
}

// procedureBody gives a block, which is the body's own where it has one.
func procedureBody(body []piece) []piece {
	if n := len(body); n > 6 && body[0].text == "do" && body[1].text == "{" {
		end, _ := closer(body[1:])
		tail := body[end+2:]
		jumps := slices.ContainsFunc(body, func(p piece) bool { return p.text == "break" || p.text == "continue" })
		idiom := strings.Join(strings.Fields(join(tail)), "")
		if end > 0 && !jumps && (idiom == "while(0)" || idiom == "while(0);") &&
			!strings.Contains(body[1].gap+tail[0].gap, "/") {
			body = body[1 : end+2]
		}
	}
	if len(body) == 0 {
		return braced(nil)
	}
	if end, _ := closer(body); body[0].text == "{" && end == len(body)-1 {
		return body
	}
	if last := body[len(body)-1].text; last == ";" || last == "}" && endsInBlock(body) {
		return braced(body)
	}
	return braced(append(slices.Clone(body), piece{text: ";"}))
}

func braced(statements []piece) []piece {
	block := slices.Concat([]piece{{text: "{"}}, statements, []piece{{" ", "}"}})
	block[1].gap = " "
	return block
}

func functionBody(value []piece) []piece {
	statement := slices.Concat([]piece{{text: "return"}}, value, []piece{{text: ";"}})
	statement[1].gap = " "
	return braced(statement)
}

// endsInBlock tells a last '}' that closes statements from one that closes an initialiser.
func endsInBlock(body []piece) bool {
	i := len(body) - 1
	for i > 0 && body[i].text == "}" {
		i--
	}
	return body[i].text == ";"
}

// declare gives the declaration that replaces the #define of a converted macro.
// A function gets the given specifiers.
func declare(v macro.Verdict, m *cpp.Macro, specifiers string, l layout) string {
	d := takeApart(m)
	gap := " "
	if len(d.body) > 0 && d.body[0].gap != "" {
		gap = d.body[0].gap
	}
	body := withoutGuards(d.body, m.Params)
	name, t := m.Name+d.comments, v.Rewrite.Type
	assigned := gap + "= " + join(body)
	if lineEnd.MatchString(gap) {
		assigned = " =" + gap + join(body)
	}
	var text string
	switch v.Rule {
	case macro.Enumerator:
		text = "enum { " + name + assigned + " };"
	case macro.Variable:
		text = "static " + ir.Spell(constant(t), name) + assigned + ";"
	case macro.Alias:
		text = "typedef " + ir.Spell(t, name) + ";"
		if isSpecifier(t, d.body) {
			text = "typedef " + join(d.body) + " " + name + ";"
		}
	case macro.Function:
		text = l.function(specifiers+functionHead(v, t)+d.comments, gap, functionBody(body), len(d.lineEnds))
	default:
		text = l.function(specifiers+functionHead(v, ir.Void)+d.comments, gap, procedureBody(body), len(d.lineEnds))
	}
	if !l.linesCount {
		return text
	}
	return text + strings.Join(d.lineEnds[min(countLineEnds(text), len(d.lineEnds)):], "")
}

func countLineEnds(text string) int { return len(lineEnd.FindAllString(text, -1)) }

// constant gives the type of the variable that holds a value of type t. A string's length is left to the compiler.
func constant(t ir.Type) ir.Type {
	if array := ir.ArrayOf(t); array != nil {
		t = &ir.Array{Elem: array.Elem, Len: ir.LenUnknown}
	}
	return ir.Qualify(t, ir.QualConst)
}

// isSpecifier tells whether a name may simply follow the type as it is written.
func isSpecifier(t ir.Type, body []piece) bool {
	return !ir.IsArray(t) && !slices.ContainsFunc(body, func(p piece) bool { return p.text == "(" || p.text == "[" })
}

func functionHead(v macro.Verdict, result ir.Type) string {
	s := &ir.Signature{Result: ir.Unqualified(result)}
	for i, name := range v.Macro.Params {
		s.Params = append(s.Params, ir.Param{Name: name, Type: v.Rewrite.Params[i]})
	}
	return ir.Spell(s, v.Macro.Name)
}

func functionSpecifiers(std string, neverReturns bool) string {
	switch {
	case predatesC99(std):
		return "static __inline__ "
	case neverReturns:
		return "static inline _Noreturn "
	}
	return "static inline "
}

func predatesC99(std string) bool { return std == "kr" || strings.HasSuffix(std, "89") }
