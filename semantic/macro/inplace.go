package macro

import (
	"cmp"
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// Reading says how the units read the sources.
type Reading interface {
	Configurations
	// Before tells whether every unit that reads the second place has read the first by then.
	Before(first, second source.Pos) bool
	// Compiles tells whether some unit that has read a definition takes the branch of a conditional directive.
	Compiles(branch, definition source.Pos) bool
}

// InPlace decides, for each own macro in the order of p.Macros, whether its #define can become a C
// declaration while every invocation stays as written. It does not change the program. Of the enumerators, orVariable
// holds those for which a variable would be right too.
func InPlace(p *ir.Program, options Options, reading Reading) (verdicts []Verdict, orVariable map[*ir.Macro]bool) {
	j := &judge{
		survey: newSurvey(p), options: options, Reading: reading, expansions: map[*ir.Invocation]*expansion{},
		decls: map[ir.Symbol][]*ir.Decl{}, inner: map[*ir.Macro][]*ir.Macro{}, verdicts: map[*ir.Macro]*Verdict{},
		needs: map[*ir.Macro][]need{}, skipped: map[*ir.Macro]source.Pos{}, retyped: map[ir.Symbol]bool{},
		orVariable: map[*ir.Macro]bool{},
	}
	j.index(p)
	var own []*ir.Macro
	for _, m := range p.Macros {
		if !m.System {
			own, j.verdicts[m] = append(own, m), j.verdict(m)
		}
	}
	placed := map[*ir.Macro]bool{}
	for _, m := range own {
		j.place(m, placed)
	}
	j.keepConstantsConstant(own)
	verdicts = make([]Verdict, len(own))
	for i, m := range own {
		verdicts[i] = *j.verdicts[m]
	}
	return verdicts, j.orVariable
}

// judge holds the state of one InPlace.
type judge struct {
	*survey
	Reading
	options    Options
	expansions map[*ir.Invocation]*expansion
	decls      map[ir.Symbol][]*ir.Decl  // in own files
	inner      map[*ir.Macro][]*ir.Macro // the macros that each one's body invokes
	skipped    map[*ir.Macro]source.Pos  // where code that is not compiled reaches each, if only through others
	retyped    map[ir.Symbol]bool        // the answers of TypeVaries
	verdicts   map[*ir.Macro]*Verdict
	needs      map[*ir.Macro][]need
	orVariable map[*ir.Macro]bool
}

// expansion is an aligned invocation with its surroundings.
type expansion struct {
	use    *ir.Invocation
	body   ir.Node // an expression, or a *Block of the statements
	usage  usage
	parent ir.Node // the nearest that is no mark
	count  bool    // see isCount
	closed bool    // statements that bring their own end, with no semicolon after the invocation
}

func (j *judge) index(p *ir.Program) {
	var copies []ir.Node
	eachRoot(p, func(root ir.Node, _ ir.Symbol) { copies = append(copies, ir.Clone(root)) })
	for _, root := range copies {
		j.visit(root, usage{})
		j.collect(root, usage{})
	}
	for _, module := range p.Modules {
		for _, d := range module.Decls {
			if module.File != nil && d.Symbol != nil {
				j.decls[d.Symbol] = append(j.decls[d.Symbol], d)
			}
		}
	}
	for _, m := range p.Macros {
		for _, use := range m.Invocations {
			if use.Parent != nil && !slices.Contains(j.inner[use.Parent.Macro], m) {
				j.inner[use.Parent.Macro] = append(j.inner[use.Parent.Macro], m)
			}
		}
		j.noteUnseenUses(m)
	}
}

// collect finds the expansions below n, evaluated or not.
func (j *judge) collect(n ir.Node, u usage) {
	if x, ok := n.(*ir.MacroStmt); ok {
		j.expansions[x.Use] = &expansion{
			use: x.Use, body: ir.NewBlock(x.Pos, x.Body...), usage: usage{access: discarded},
			closed: !x.SemicolonFollows,
		}
	}
	ir.Children(n, func(child ir.Node) {
		e, ok := child.(ir.Expr)
		if !ok {
			j.collect(child, usage{})
			return
		}
		if _, measures := n.(*ir.SizeOf); measures {
			j.visit(e, usage{})
		}
		operand, count := operandUsage(n, e, u), isCount(n, e)
		for ; isMark(e); e = unmarked(e) {
			if x, ok := e.(*ir.MacroUse); ok {
				j.expansions[x.Use] = &expansion{use: x.Use, body: x.Body, usage: operand, parent: n, count: count}
			}
		}
		j.collect(e, operand)
	})
}

// definition is a macro with all of its expansions, and what it is found to become.
type definition struct {
	*judge
	macro   *ir.Macro
	all     []*expansion
	rule    Rule
	rewrite Rewrite
}

func (j *judge) verdict(m *ir.Macro) *Verdict {
	v, d := &Verdict{Macro: m, Uses: len(m.Invocations)}, &definition{judge: j, macro: m}
	v.Refusal = firstFailure(d, (*definition).invoked, (*definition).definedOnce, (*definition).onlyExpanded,
		(*definition).admissibleEverywhere, (*definition).sameWords, (*definition).applyRule, (*definition).allUsesSeen,
		(*definition).sameInEveryConfiguration)
	if v.Refusal != nil {
		return v
	}
	for _, use := range m.Invocations {
		for _, rule := range j.rulesOfDefinition(use) {
			v.Extended = appendIf(v.Extended, rule, true)
		}
	}
	if r := j.options.baseRulesOnly(appendIf(v.Extended, Alias, d.rule == Alias)); r != nil {
		v.refuse(r)
		return v
	}
	v.Rule, v.Kept, v.Rewrite, v.Signatures = d.rule, v.Uses, &d.rewrite, []string{d.signature()}
	return v
}

func (v *Verdict) refuse(r *Refusal) { *v = Verdict{Macro: v.Macro, Uses: v.Uses, Refusal: r} }

func (d *definition) signature() string {
	m, t := d.macro, d.rewrite.Type
	switch d.rule {
	case Alias:
		return "typedef " + ir.Spell(t, m.Name)
	case Enumerator, Variable:
		return ir.Spell(ir.Qualify(t, ir.QualConst), m.Name)
	}
	signature := &ir.Signature{Result: t}
	for i, param := range d.rewrite.Params {
		signature.Params = append(signature.Params, ir.Param{Name: m.Params[i], Type: param})
	}
	return ir.Spell(signature, m.Name)
}

// everywhere tries premises on each expansion, and says which one fails.
func (d *definition) everywhere(premises ...func(*expansion) *Refusal) *Refusal {
	for _, x := range d.all {
		if r := firstFailure(x, premises...); r != nil {
			r.At = x.use.Site
			return r
		}
	}
	return nil
}

func (d *definition) applyRule() *Refusal {
	switch m := d.macro; {
	case m.Invocations[0].Alignment == ir.AlignedType:
		return d.typeAlias()
	case m.Local && (m.FunctionLike || !m.InFunction):
		return refuse("local", "it is defined inside a function or declaration, where this cannot be declared")
	case m.Local && d.outlivesFunction():
		return refuse("local", "it is defined inside a function, and used after its end")
	case m.FunctionLike:
		return d.function()
	}
	return d.constant()
}

func (d *definition) outlivesFunction() bool {
	m := d.macro
	if m.Module == nil {
		return false
	}
	next := slices.IndexFunc(m.Module.Decls, func(other *ir.Decl) bool {
		f, isFunc := other.Symbol.(*ir.Func)
		return isFunc && other.Defines && f.Body != nil && other.Pos.File == m.Pos.File && other.Pos.Off > m.Pos.Off
	})
	return next >= 0 && slices.ContainsFunc(m.Invocations, func(use *ir.Invocation) bool {
		return use.Site.File != m.Pos.File || use.Site.Off > m.Module.Decls[next].Pos.Off
	})
}

func (d *definition) invoked() *Refusal {
	if r := d.options.selected(&ir.Invocation{Macro: d.macro}); r != nil {
		return r
	}
	if len(d.macro.Invocations) == 0 {
		return refuse("invoked", "no code invokes it")
	}
	return nil
}

// definedOnce allows a namesake only where each is private to its own source file, or no unit can read both.
func (d *definition) definedOnce() *Refusal {
	private := func(m *ir.Macro) bool { return m.Module != nil && m.Module.File != nil && !m.Module.Header }
	for _, other := range d.named[d.macro.Name] {
		if other != d.macro && (!private(other) || !private(d.macro) || other.Module == d.macro.Module) &&
			!d.Apart(other.Pos, d.macro.Pos) {
			return refuse("defined once", "the name has another definition").at(other.Pos)
		}
	}
	return nil
}

var mentionReasons = map[ir.MentionKind]string{
	ir.InCondition:  "a conditional directive tests it",
	ir.InUndef:      "#undef names it",
	ir.InDirective:  "a directive uses it",
	ir.Quoted:       "another macro quotes it",
	ir.Pasted:       "another macro pastes it",
	ir.AsIdentifier: "a member, variable, tag or function has the same name",
	ir.InSystemCode: "a system header uses it",
}

// onlyExpanded holds when nothing but compiled code uses the name, while it is this macro's.
func (d *definition) onlyExpanded() *Refusal {
	for _, mention := range d.macro.Mentions {
		reason, at, counts := mentionReasons[mention.Kind], mention.Pos, true
		if mention.Kind == ir.InCondition || mention.Kind == ir.InUndef {
			at, counts = d.Tested(d.macro)
		}
		if reason != "" && counts {
			return refuse("only expanded", "%s", reason).at(cmp.Or(at, mention.Pos))
		}
	}
	return nil
}

// admissibleEverywhere tries the premises that every rule has, and gathers the expansions.
func (d *definition) admissibleEverywhere() *Refusal {
	for _, use := range d.macro.Invocations {
		r := firstFailure(use, aligned, worthNaming, d.sameEverywhere, plainTokens, evaluated, expressionArguments,
			runTimeArguments)
		x := d.expansions[use]
		switch isType := use.Alignment == ir.AlignedType; {
		case r != nil:
		case isType != (d.macro.Invocations[0].Alignment == ir.AlignedType):
			r = refuse("one type", "it is a type in one place and code in another")
		case use.Alias:
			r = refuse("alias", "it is another name for a function-like macro")
		case x != nil:
			d.all = append(d.all, x)
		case !isType && (d.macro.FunctionLike || !slices.ContainsFunc(d.macro.Invocations, d.isKept)):
			r = refuse("all uses seen", "it stands where only its type or value is kept")
		case !isType:
			d.skipped[d.macro] = cmp.Or(d.skipped[d.macro], use.Site)
		}
		if r != nil {
			return r.at(use.Site)
		}
	}
	return nil
}

func (j *judge) isKept(use *ir.Invocation) bool { return j.expansions[use] != nil }

// typeWordsOfCaller are the words by which a body can depend on a type without leaving a trace in the code.
var typeWordsOfCaller = []string{"typeof", "__typeof", "__typeof__", "typeof_unqual", "_Generic", "__auto_type",
	"__builtin_types_compatible_p", "__builtin_choose_expr", "__builtin_classify_type", "__builtin_object_size",
	"_Pragma"}

// sameWords holds when the words of the body mean at the definition what they mean at the invocations.
func (d *definition) sameWords() *Refusal {
	reached := d.reach(d.macro)
	for _, m := range append(reached, d.macro) {
		for _, word := range m.Body {
			if slices.Contains(typeWordsOfCaller, word) {
				return refuse("same words", "it uses %s, whose meaning may depend on the caller", word)
			}
			for _, other := range d.named[word] {
				undefined := slices.ContainsFunc(other.Mentions,
					func(m ir.Mention) bool { return m.Kind == ir.InUndef })
				if undefined && !slices.Contains(reached, other) && !slices.Contains(m.Params, word) {
					return refuse("same words", "%s in its body is not the same macro everywhere", word).at(other.Pos)
				}
			}
		}
	}
	return nil
}

// reach lists the macros that expanding m invokes, at any depth.
func (j *judge) reach(m *ir.Macro) []*ir.Macro {
	reached, seen := slices.Clone(j.inner[m]), map[*ir.Macro]bool{m: true}
	for _, inner := range reached {
		seen[inner] = true
	}
	for i := 0; i < len(reached); i++ {
		for _, inner := range j.inner[reached[i]] {
			if !seen[inner] {
				seen[inner], reached = true, append(reached, inner)
			}
		}
	}
	return reached
}

// keepConstantsConstant leaves alone the macros that a new constant is made of, unless they become enumerators.
func (j *judge) keepConstantsConstant(own []*ir.Macro) {
	var constants []*ir.Macro
	for _, m := range own {
		if rule := j.verdicts[m].Rule; rule == Enumerator || rule == Variable {
			constants = append(constants, m)
		}
	}
	for _, m := range constants {
		for _, inner := range j.reach(m) {
			delete(j.orVariable, inner)
			if v := j.verdicts[inner]; v != nil && v.Rewrite != nil && v.Rule != Enumerator && v.Rule != Alias {
				v.refuse(refuse("no constant demanded", "the constant %s is made of it", m.Name).at(m.Pos))
			}
		}
	}
}
