package rust

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/semantic/safety"
	"xlate/support/source"
)

// The statements of a C macro that no function can stand for become a macro_rules!. Each expansion is printed as
// usual, but with a parameter in the place of each argument. Those with the same text share a definition, so rustc
// expands each invocation to just what would have been printed.

// ownMacros are the names that the printer uses for other macros.
var ownMacros = strings.Fields(`assert eprint eprintln join offset_of print println thread_local unreachable va vec`)

// maxForms bounds the definitions for one macro of C that are in scope together.
const maxForms = 3

// macroText is the template of a macro_rules!.
type macroText struct {
	origin   *ir.Macro
	params   string
	body     string
	captured string // tells apart the variables and labels that the body takes from where it is defined
}

// definition is a template with its name and its invocations.
type definition struct {
	macroText
	name        string
	invocations []*invocation
	written     bool
}

// invocation is an expansion that has been printed into a template.
type invocation struct {
	*macro.Expansion
	definition  *definition
	arguments   []argument
	captured    []ir.Symbol
	inArgument  bool
	hidesUnsafe bool // an unsafe block of the template would take in an argument that needs one
}

type argument struct {
	param      int
	name, text string
	pattern    string   // what matches it
	list       []string // in place of text, for the further arguments
}

// macroUses is where the current function defines and invokes macros.
type macroUses struct {
	before    map[ir.Stmt][]*definition
	invoked   map[ir.Stmt]*invocation
	sites     map[source.Pos]bool // of the invocations
	names     []string            // of the macros that it defines
	recording *invocation
}

// isArgument tells whether a template is being printed, and e is one of its arguments.
func (p *printer) isArgument(e ir.Expr) bool {
	x := p.macros.recording
	return x != nil && !x.inArgument && x.Argument(e) >= 0
}

// isConvertedArgument tells whether e is an argument that the invocation converts, rather than the template. So one
// template serves all types, unless it needs the argument in several.
func (p *printer) isConvertedArgument(e ir.Expr) bool {
	x := p.macros.recording
	return p.isArgument(e) && (ir.IsNode[*ir.Cast](e) || x.Substituted[x.Argument(e)] == 1)
}

// argument gives the parameter that stands for e, which spell prints.
func (p *printer) argument(e ir.Expr, spell func() value) value {
	x := p.macros.recording
	x.inArgument = true
	a := argument{param: x.Argument(e), text: spell().text}
	x.hidesUnsafe = x.hidesUnsafe || x.Enclosed != nil && safety.HoldsUnsafe(e, p.context())
	x.inArgument = false
	// An argument that is spelled in two ways, as a number may be, is passed twice.
	others := 0
	for _, known := range x.arguments {
		if known.param == a.param && known.text == a.text {
			return atom(known.name)
		} else if known.param == a.param {
			others++
		}
	}
	a.name = "$" + p.macroName(x.Use.ParamName(a.param))
	if others > 0 {
		a.name += fmt.Sprint("_", a.param, "_", others+1)
	}
	a.pattern = a.name + ":expr"
	x.arguments = append(x.arguments, a)
	return atom(a.name)
}

// furtherArguments stands for all that the "..." of a macro is given.
const furtherArguments = "$($args)*"

// forwardedFrom gives the first argument of the call n that a template being printed takes as its "...", or -1.
func (p *printer) forwardedFrom(n ir.Node) int {
	x := p.macros.recording
	if x == nil || x.inArgument || x.Forwarded(n) < 0 {
		return -1
	}
	return x.Use.Args[x.Forwarded(n)].Source
}

// forward gives what stands for those arguments of n, which spell prints.
func (p *printer) forward(n ir.Node, spell func() []string) string {
	x := p.macros.recording
	x.inArgument = true
	a := argument{param: x.Forwarded(n), name: furtherArguments, pattern: "$($args:tt)*", list: spell()}
	x.inArgument = false
	isSame := func(b argument) bool { return b.name == a.name && slices.Equal(a.list, b.list) }
	if !slices.ContainsFunc(x.arguments, isSame) {
		x.arguments = append(x.arguments, a)
	}
	return a.name
}

// withTypeParameters replaces the types that are arguments where a body measures, points to or declares one.
func (p *printer) withTypeParameters(x *invocation, body string) string {
	for param, arg := range x.Use.Args {
		if arg.Type == nil || !x.Mentions(arg.Type) {
			continue
		}
		a := argument{param: param, name: "$" + p.macroName(x.Use.ParamName(param)), text: p.typ(arg.Type)}
		place := regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(_of::<|\*mut |\*const |let (?:mut )?\w+: )` +
			regexp.QuoteMeta(a.text) + `(\w|::|<)?`)
		body = place.ReplaceAllStringFunc(body, func(found string) string {
			parts := place.FindStringSubmatch(found)
			if parts[1] == "" || parts[2] != "" {
				return found
			}
			a.pattern = a.name + ":ty"
			return parts[1] + a.name
		})
		if a.pattern != "" {
			x.arguments, x.Substituted[param] = append(x.arguments, a), 1
		}
	}
	return body
}

// capture notes that the template being printed names s itself.
func (p *printer) capture(s ir.Symbol) {
	x := p.macros.recording
	if x == nil || x.inArgument {
		return
	}
	v, isVariable := s.(*ir.Var)
	_, isLabel := s.(*ir.Label)
	if (isLabel || isVariable && v.Storage != ir.Global) && !x.Declared[s] && !slices.Contains(x.captured, s) {
		x.captured = append(x.captured, s)
	}
}

func (p *printer) macroName(name string) string {
	if p.options.NativeNames {
		name = naming.Snake(name)
	}
	return legalName(name)
}

// prepareMacros prints the expansions of f into templates, and decides where each is defined.
func (p *printer) prepareMacros(f *ir.Func) {
	p.macros = macroUses{
		before: map[ir.Stmt][]*definition{}, invoked: map[ir.Stmt]*invocation{}, sites: map[source.Pos]bool{},
	}
	var all []*definition
	shared := map[macroText]*definition{}
	for _, expansion := range p.sites.In(f) {
		x := &invocation{Expansion: expansion}
		if countsElements(expansion) || x.Enclosed != nil && ir.HasNode[*ir.Protect](f.Body) {
			continue
		}
		t, ok := p.templateOf(x)
		if !ok {
			continue
		}
		if shared[t] == nil {
			shared[t] = &definition{macroText: t}
			all = append(all, shared[t])
		}
		shared[t].invocations = append(shared[t].invocations, x)
	}
	taken := slices.Concat(ownMacros, p.moduleMacroNames())
	slices.SortStableFunc(all, func(a, b *definition) int { return len(b.invocations) - len(a.invocations) })
	for _, d := range all {
		invocations := d.invocations
		if known := p.moduleMacros[d.macroText]; known != nil {
			d = known
		} else if !p.placeMacro(d, taken) {
			continue
		}
		taken, p.macros.names = append(taken, d.name), append(p.macros.names, d.name)
		for _, x := range invocations {
			x.definition, p.macros.invoked[x.Stmts[0]], p.macros.sites[x.Use.Site] = d, x, true
		}
	}
}

// countsElements tells whether x mentions the variable of a loop that may be printed as one over elements, without it.
func countsElements(x *macro.Expansion) bool {
	return slices.ContainsFunc(x.Path, func(n ir.Node) bool {
		loop, ok := n.(*ir.Counted)
		return ok && n != x.Stmts[0] && ir.Mentions(&ir.Block{Stmts: x.Stmts}, loop.Var) > 0 && selectedBy(loop) != nil
	})
}

func (p *printer) moduleMacroNames() (names []string) {
	for _, d := range p.moduleMacros {
		names = append(names, d.name)
	}
	return names
}

func (p *printer) templateOf(x *invocation) (t macroText, ok bool) {
	defer x.Opened()()
	if x.Enclosed != nil && p.namesOwnLabel(x) {
		return t, false
	}
	// The first comment names the macro.
	code := x.Stmts
	if isNote(code[0]) {
		code = code[1:]
	}
	if inner, ok := code[0].(*ir.Block); ok && len(code) == 1 && p.labels[inner.Label] == "" && len(inner.Stmts) > 0 {
		code = inner.Stmts // a macro's variables are its own without braces
	}
	block := &ir.Block{Stmts: code}
	if ir.Contains(block, isBuiltin(ir.Alloca)) || ir.Contains(block, isBuiltin(ir.ScopedAlloca)) ||
		ir.HasNode[*ir.Protect](block) {
		return t, false
	}
	// An unsafe block round the invocation of a loop would take in all of its body.
	p.macros.recording, p.marksUnsafe = x, x.Enclosed != nil
	body := p.w.Capture(func() { p.statements(code, false) })
	p.macros.recording, p.marksUnsafe = nil, false
	return p.template(x, body)
}

// enclosedStatements is the last parameter of a macro that opens a loop.
const enclosedStatements = "$body"

// namesOwnLabel tells whether x has a label, which the statements that it encloses could not see.
func (p *printer) namesOwnLabel(x *invocation) bool {
	for s := range x.Declared {
		if label, ok := s.(*ir.Label); ok && p.labels[label] != "" {
			return true
		}
	}
	return false
}

// isHole tells whether a template is being printed, and b stands for the statements that it encloses.
func (p *printer) isHole(b *ir.Block) bool {
	x := p.macros.recording
	return x != nil && x.Enclosed != nil && x.Enclosed.Hole == b
}

// declaredArgument gives the parameter that stands for the name of v, if the template being printed declares it.
func (p *printer) declaredArgument(v *ir.Var) (name string, ok bool) {
	x := p.macros.recording
	if x == nil || x.inArgument || x.NamedBy(v) < 0 {
		return "", false
	}
	a := argument{param: x.NamedBy(v), text: p.names.Of(v)}
	a.name = "$" + p.macroName(x.Use.ParamName(a.param))
	if !slices.ContainsFunc(x.arguments, func(b argument) bool { return b.name == a.name && b.text == a.text }) {
		a.pattern = a.name + ":ident"
		x.arguments, x.Substituted[a.param] = append(x.arguments, a), 1
	}
	return a.name, true
}

// template completes what has been recorded of x, and tells whether a macro can stand for it.
func (p *printer) template(x *invocation, body string) (t macroText, ok bool) {
	t.origin, t.body = x.Use.Macro, p.withTypeParameters(x, body)
	slices.SortStableFunc(x.arguments, func(a, b argument) int { return cmp.Compare(x.Rank(a.param), x.Rank(b.param)) })
	var params, names []string
	passed := map[int]bool{}
	for _, a := range x.arguments {
		params, passed[a.param] = append(params, a.pattern), true
		names = append(names, strings.Trim(a.name, "$()*"))
	}
	if x.Enclosed != nil {
		params, names = append(params, enclosedStatements+":block"), append(names, enclosedStatements[len("$"):])
	}
	t.params = strings.Join(params, ", ")
	for _, s := range x.captured {
		t.captured += fmt.Sprintf("%p", s)
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names)
	// An argument that the printer has merged with its surroundings would be hidden in the template.
	return t, len(passed) == len(x.Substituted) && distinct && !x.hidesUnsafe
}

// placeMacro names d, and puts it above the function or, if it captures something, just before its first invocation in
// the innermost block that has them all. It tells whether all that d captures is in scope there.
func (p *printer) placeMacro(d *definition, taken []string) bool {
	wish := p.macroName(d.origin.Name)
	d.name = wish
	for i := 2; slices.Contains(taken, d.name); i++ {
		// A further form of one macro is worth a name only if it spares repetition.
		if i > maxForms || len(d.invocations) == 1 {
			return false
		}
		d.name = fmt.Sprint(wish, "_", i)
	}
	first := d.invocations[0]
	if len(first.captured) == 0 {
		w := p.newWriter()
		d.write(w)
		p.current.preface += w.String() + "\n"
		p.moduleMacros[d.macroText] = d
		return true
	}
	path := first.Path[:len(first.Path)-1]
	for _, x := range d.invocations {
		for len(path) >= len(x.Path) || x.Path[len(path)-1] != path[len(path)-1] ||
			!ir.IsNode[*ir.Block](path[len(path)-1]) {
			path = path[:len(path)-1]
		}
	}
	anchor := first.Path[len(path)].(ir.Stmt)
	for _, n := range first.Path[len(path):] {
		s, ok := n.(ir.Stmt)
		if ok && ir.LabelOf(s) != nil && slices.Contains(first.captured, ir.Symbol(ir.LabelOf(s))) {
			return false
		}
	}
	if ir.Contains(anchor, func(n ir.Node) bool {
		declared, ok := n.(*ir.Declare)
		return ok && slices.Contains(first.captured, ir.Symbol(declared.Var))
	}) {
		return false
	}
	p.macros.before[anchor] = append(p.macros.before[anchor], d)
	return true
}

func (d *definition) write(w *layout.Writer) {
	rule := layout.Block("("+d.params+") => {", []string{d.body}, "};")
	w.Line(layout.Block("macro_rules! "+d.name+" {", []string{rule}, "}"))
	d.written = true
}

// invokeMacro prints the definitions that stand before the first statement of list, and the invocation that it
// starts, if any. It gives the number of statements that this stands for.
func (p *printer) invokeMacro(list []ir.Stmt) int {
	for _, d := range p.macros.before[list[0]] {
		d.write(p.w)
	}
	x := p.macros.invoked[list[0]]
	if x == nil && isNote(list[0]) && p.macros.sites[list[0].Position()] {
		return 1 // the comment that names the macro, which a block has parted from its statements
	}
	if x == nil || !x.definition.written || len(x.Stmts) > len(list) {
		return 0
	}
	if x.Enclosed == nil {
		p.w.Line(x.call(x.definition).text + ";")
	} else {
		p.w.Line(x.definition.name + "!(" + strings.Join(append(x.argumentTexts(), "{"), ", "))
		p.inside(x.Enclosed.Stmts, false)
		p.w.Line("});")
	}
	x.Use.Restored = true
	return len(x.Stmts)
}

func (x *invocation) argumentTexts() (texts []string) {
	for _, a := range x.arguments {
		if a.name == furtherArguments {
			texts = append(texts, a.list...)
		} else {
			texts = append(texts, a.text)
		}
	}
	return texts
}

func (x *invocation) call(d *definition) value { return macroCall(d.name, x.argumentTexts()...) }

// macroCall leaves out the last comma, which the rule would not match.
func macroCall(name string, args ...string) value { return atom(name + layout.List("!(", args, ")")) }
