package c

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
)

// A macro that stays a macro is printed from its uses, not from its old text, since the names in it and the macros
// under it may have changed. Its first use, with holes for the arguments, gives the #define. A later use keeps the
// name only if it prints the same, so the preprocessor always yields what the expansion would have been.

// define is the body that a macro is printed with.
type define struct {
	params    []string
	body      string // marked text
	flat      string
	asWritten bool // it is the source's own text; see fragments.go
}

// frame is an invocation whose body is being printed.
type frame struct {
	use     *ir.Invocation
	args    []string
	cut     []bool // the parameters that operands.go has put back
	spoiled bool
}

// hole stands before a parameter's name in a body. No other text holds this byte.
const hole = "\x1e"

// spoilMacros says that the text being printed, such as a comment, cannot be a part of a #define.
func (p *printer) spoilMacros() {
	for _, f := range p.frames {
		f.spoiled = true
	}
}

func (p *printer) macroUse(x *ir.MacroUse, write func(ir.Expr) value) value {
	var t ir.Type
	text, kept := p.invocation(x, x.Use, func() string {
		v := write(x.Body)
		t = v.t
		return v.at(precPostfix)
	})
	if kept {
		return value{text, precPostfix, t}
	}
	return write(x.Body)
}

func (p *printer) macroStatement(x *ir.MacroStmt) {
	if len(x.Use.Macro.Body) == 0 {
		p.vanishing(x.Use)
		return
	}
	text, kept := p.invocation(x, x.Use, func() string {
		body := p.w.Capture(func() { p.statements(x.Body, false) })
		if i := strings.LastIndexByte(body, ';'); i >= 0 && layout.Flat(body[i:]) == ";" {
			return body[:i] + body[i+1:]
		}
		return body
	})
	if kept {
		p.w.Line(text + ";")
	} else {
		p.statements(x.Body, false)
	}
}

func (p *printer) invocation(n ir.Node, use *ir.Invocation, body func() string) (text string, kept bool) {
	m := use.Macro
	system := p.system.declares(m)
	if p.expanded[n] || p.muted || use.Alias || m.Variadic && p.fragments.patterns[m] != nil && use.Forwards == nil ||
		!system && (p.definers[m] == nil || strings.HasPrefix(m.Name, "__")) {
		return "", false
	}
	f := &frame{use: use, args: make([]string, len(m.Params)), cut: make([]bool, len(m.Params))}
	p.frames = append(p.frames, f)
	restore := set(&p.muted, system)
	text = body()
	restore()
	p.frames = p.frames[:len(p.frames)-1]
	if system {
		kept = p.fillOthers(f, nil) && p.isAsConfigured(use)
	} else {
		// Of what pasting or __LINE__ gave, only a name is the same wherever the macro stands.
		isFixed := !use.Synthetic || m.FunctionLike && !p.fragments.asksItsPlace(m) ||
			isIdentifier(text) && (text[0] < '0' || text[0] > '9')
		kept = isFixed && (!m.FunctionLike || !m.Pastes && !m.Quotes || p.cutJoined(f, &text)) &&
			p.fillOthers(f, &text) && !f.spoiled && p.agrees(m, text)
	}
	if !kept {
		if p.expanded == nil {
			p.expanded = map[ir.Node]bool{}
		}
		p.expanded[n] = true
		return "", false
	}
	if system {
		p.completeMeasured(n)
	}
	text = p.use(m)
	if m.FunctionLike {
		text += layout.List("(", f.args, ")")
	}
	return text, true
}

// completeMeasured notes the records that a system macro such as offsetof needs, although its body is not printed.
func (p *printer) completeMeasured(n ir.Node) {
	ir.Walk(n, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.OffsetOf:
			p.complete(x.Field.Record)
		case *ir.SizeOf:
			p.complete(x.Of)
		}
		return true
	})
}

// isAsConfigured guards the one system macro that a unit may switch on and off as it goes.
func (p *printer) isAsConfigured(use *ir.Invocation) bool {
	return use.Macro.Name != "assert" || p.system.asserts(use.Site.File, use.Args[0].Substituted > 0)
}

func (p *printer) macroArg(x *ir.MacroArg) value {
	depth := slices.IndexFunc(p.frames, func(f *frame) bool { return f.use == x.Use })
	if depth < 0 {
		return p.same(x.X)
	}
	frames := p.frames
	f := frames[depth]
	for _, inner := range frames[depth+1:] {
		inner.spoiled = true
	}
	p.frames = frames[:depth:depth]
	restore := set(&p.muted, false)
	v := p.same(x.X)
	if p.system.declares(f.use.Macro) {
		v = p.exactly(x.X, v)
	}
	restore()
	p.frames = frames
	text := v.at(precAssign)
	if hasBareComma(text) {
		text = "(" + text + ")"
	}
	if bare := strings.TrimSuffix(strings.TrimPrefix(text, "("+hole), ")"); bare != text && isIdentifier(bare) {
		text = hole + bare // a parameter that is only passed on
	}
	if f.args[x.Param] != "" && layout.Flat(f.args[x.Param]) != layout.Flat(text) {
		f.spoiled = true
	}
	f.args[x.Param] = text
	return value{"(" + hole + paramName(f.use.Macro, x.Param) + ")", precPostfix, v.t}
}

func paramName(m *ir.Macro, i int) string {
	if m.Variadic && i == len(m.Params)-1 && m.Params[i] == "..." {
		return "__VA_ARGS__"
	}
	return m.Params[i]
}

// word matches literals, so that nothing is found inside them, and identifiers with their hole.
var word = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|` + hole + `?[\w$]+`)

func isIdentifier(text string) bool {
	return text != "" && text[0] != '"' && text[0] != '\'' && word.FindString(text) == text
}

// hasBareComma tells whether the preprocessor might split text into several arguments.
func hasBareComma(text string) bool {
	if !strings.Contains(text, ",") {
		return false
	}
	depth := 0
	for _, c := range word.ReplaceAllString(text, "") {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			return true
		}
	}
	return false
}

// fillOthers finds the text of the arguments that are no expression, and cuts it out of body, if there is one.
func (p *printer) fillOthers(f *frame, body *string) bool {
	m := f.use.Macro
	if len(f.use.Args) != len(m.Params) {
		return false
	}
	for i, arg := range f.use.Args {
		if f.args[i] != "" {
			// Where it stands as no expression, the body must not keep this invocation's text.
			isLeft := body != nil && arg.Aligned < arg.Substituted && !f.cut[i]
			if isLeft && !cutOut(body, layout.Flat(f.args[i]), hole+paramName(m, i)) {
				return false
			}
			continue
		}
		text := strings.TrimSpace(cmp.Or(arg.Spelling, arg.Text))
		if arg.Spelling != "" && (body == nil || p.isMacro(text)) {
			return false
		}
		switch {
		case arg.Aligned > 0 || !isPrintable(text) || hasBareComma(text) && !m.Variadic:
			return false
		case arg.Type != nil:
			text = layout.Flat(p.typeName(arg.Type))
		case body == nil && arg.Substituted > 0 && !p.words[text]:
			return false // the names in it may have changed
		}
		f.args[i] = text
		if body != nil && arg.Substituted > 0 && !cutOut(body, text, hole+paramName(m, i)) {
			return false
		}
	}
	return true
}

// cutOut replaces text where it stands as whole tokens, and tells whether it did.
func cutOut(body *string, text, name string) (found bool) {
	if text != "" && word.FindString(text) == text {
		return replaceWord(body, text, name)
	}
	if text == "" || strings.ContainsAny(*body, `"'`) {
		return false
	}
	// Anything longer is taken only as all of a cast, a sizeof or an argument.
	found = strings.Contains(*body, "("+text+")")
	*body = strings.ReplaceAll(*body, "("+text+")", "("+name+")")
	return found
}

// agrees tells whether body is that of m, which it becomes if m has none yet.
func (p *printer) agrees(m *ir.Macro, body string) bool {
	flat := layout.Flat(body)
	if known := p.defines[m]; known != nil {
		return known.flat == flat
	}
	d := &define{flat: flat}
	words := word.FindAllString(naming.Plain(flat), -1)
	if slices.Contains(words, naming.Plain(p.nameOf(m))) || flat == "" {
		return false
	}
	renamed := map[string]string{}
	for i := range m.Params {
		name := paramName(m, i)
		for slices.Contains(words, name) || slices.Contains(d.params, name) {
			name += "_"
		}
		renamed[hole+paramName(m, i)], d.params = name, append(d.params, name)
	}
	d.body = word.ReplaceAllStringFunc(body, func(w string) string {
		if name, ok := renamed[w]; ok {
			return name
		}
		return w
	})
	p.defines[m] = d
	return true
}

func (p *printer) macroDefinition(m *ir.Macro) {
	d := p.defines[m]
	if _, wraps := p.fragments.patterns[m]; d == nil && wraps && isWrapper(m) { // prototypes are printed later
		d = &define{params: m.Params, body: m.BodyText, asWritten: true}
	}
	if d == nil && (p.invoked[m] || !p.mayPrint(m) || !isPrintable(m.BodyText) || strings.HasSuffix(m.BodyText, `\`)) {
		return
	}
	if d == nil {
		d = &define{params: m.Params, body: m.BodyText}
	}
	head := "#define " + p.nameOf(m)
	if m.FunctionLike {
		params := strings.Join(d.params, ", ")
		if m.Variadic {
			params = strings.TrimSuffix(strings.TrimSuffix(params, "..."), "__VA_ARGS__") + "..."
		}
		head += "(" + params + ")"
	}
	w := layout.NewWriter(indentWidth, p.options.LineWidth-len(` \`))
	if strings.Contains(d.body, layout.Newline) {
		w.Line(head)
		w.Indent()
		w.Line(d.body)
	} else {
		w.Line(head + layout.Hang + d.body)
	}
	text := strings.TrimSpace(w.String())
	if body, whole := strings.CutPrefix(text, head); whole && !d.asWritten {
		text = head + p.restored(body, m, d.params)
	}
	p.w.Raw(strings.ReplaceAll(text, "\n", " \\\n"))
}
