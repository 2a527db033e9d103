package parse

import (
	"regexp"
	"slices"

	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// macroTable holds the IR's side of the macros of a unit.
type macroTable struct {
	of       map[*cpp.Macro]*ir.Macro
	defined  map[*cpp.Macro]int32 // the token before which an own macro is first defined
	typedefs map[*ir.Macro]*ir.Typedef
	skipped  []span          // declarations that are left untranslated, or to another unit
	vanished map[int32]int32 // the regions of empty macros, by the token that follows
	formulas map[*cpp.Macro]*formula
	derived  []derivedMark
	records  []ir.Type // see recordNames
}

func (c *checker) listMacros() {
	c.macros = macroTable{
		of: map[*cpp.Macro]*ir.Macro{}, defined: map[*cpp.Macro]int32{}, typedefs: map[*ir.Macro]*ir.Typedef{},
		formulas: map[*cpp.Macro]*formula{},
	}
	for _, definition := range c.unit.Definitions {
		if _, again := c.macros.defined[definition.Macro]; definition.Own && !again {
			c.macros.defined[definition.Macro] = definition.From
			c.macro(definition.Macro)
		}
	}
}

func (c *checker) macro(m *cpp.Macro) *ir.Macro {
	if known := c.macros.of[m]; known != nil {
		return known
	}
	_, own := c.macros.defined[m]
	macro := &ir.Macro{
		SymbolInfo:   ir.SymbolInfo{Name: m.Name, Pos: m.Pos, System: !own},
		FunctionLike: m.FunctionLike, Variadic: m.Variadic, Params: m.Params,
		Start: m.Start, End: m.End, Pastes: m.Pastes, Quotes: m.Quotes,
	}
	macro.Body, macro.BodyText = m.Spelling()
	c.macros.of[m], c.out.Macros = macro, append(c.out.Macros, macro)
	return macro
}

// spelled gives the tokens from first up to end, as text.
func (s *stream) spelled(first, end int32) string { return cpp.Join(s.tokens[first:end]) }

// typeNamedBy gives the typedef that stands for a macro whose body is the type t, or else t.
func (c *checker) typeNamedBy(m *cpp.Macro, t ir.Type) ir.Type {
	macro := c.macro(m)
	if typedef := c.macros.typedefs[macro]; typedef != nil {
		if ir.Identical(typedef.Type, t) && ir.QualsOf(typedef.Type) == ir.QualsOf(t) {
			return typedef
		}
		return t
	}
	if macro.System || macro.FunctionLike || macro.Local || c.options.KeepType == nil || !c.options.KeepType(m.Name) ||
		ir.IsVoid(t) || ir.IsVariablyModified(t) || c.probe != nil {
		return t
	}
	usable := true
	ir.TypeUses(t, func(s ir.Symbol, _ bool) {
		known, declared := c.homes[s]
		late := c.options.DeclareBeforeUse && declared && known.token >= c.macros.defined[m]
		record, _ := s.(*ir.Record)
		usable = usable && !late && s.Info().Name != m.Name && (record == nil || !record.Local)
	})
	if !usable {
		return t
	}
	typedef := &ir.Typedef{SymbolInfo: ir.SymbolInfo{Name: m.Name, Pos: m.Pos, Origin: macro}, Type: t}
	c.macros.typedefs[macro] = typedef
	return typedef
}

// finishMacros lists the invocations and mentions of each macro, and declares the types that macros became.
func (c *checker) finishMacros() {
	own := map[*source.File]bool{}
	for _, file := range c.unit.Own {
		own[file] = true
	}
	skipped := c.macros.skipped
	uses := c.completeInvocations(func(outermost cpp.Region) bool {
		for len(skipped) > 0 && skipped[0].last < outermost.Start {
			skipped = skipped[1:]
		}
		return own[outermost.Pos.File] && (len(skipped) == 0 || outermost.Start < skipped[0].first)
	})
	for _, use := range uses {
		use.Macro.Invocations = append(use.Macro.Invocations, use)
	}
	c.listMentions(own)
	decls := make([]*ir.Decl, 0, len(c.out.Decls)+len(c.macros.typedefs))
	for _, decl := range c.out.Decls {
		decls = append(decls, decl)
		if macro, ok := decl.Symbol.(*ir.Macro); ok && c.macros.typedefs[macro] != nil {
			decls = append(decls, &ir.Decl{Pos: decl.Pos, Symbol: c.macros.typedefs[macro], Defines: true})
		}
	}
	c.out.Decls = decls
}

// completeInvocations describes the invocations inside the outermost ones that it is told to want.
func (c *checker) completeInvocations(wanted func(outermost cpp.Region) bool) (uses []*ir.Invocation) {
	synthetic := c.syntheticRegions()
	described := map[*ir.Argument]bool{}
	want, repeat, repeatEnd := false, int32(0), int32(0)
	for index, r := range c.unit.Regions {
		if r.Parent < 0 {
			want = wanted(r)
		}
		if !want || r.Start < repeatEnd && (r.Macro != nil || r.Invocation > repeat) {
			continue
		}
		if c.regions[index].repeated {
			repeat, repeatEnd = int32(index), r.End
		}
		covered, learned := c.visible(int32(index)), c.regions[index]
		var context ir.Context
		if covered.first <= covered.last {
			context = c.contexts[covered.first]
		}
		if learned.aligned {
			context &^= ir.Concatenated
		}
		if r.Macro == nil {
			argument := &c.invocation(r.Invocation).Args[r.Param]
			c.describeArgument(argument, learned, r, described)
			argument.Context |= context
			if learned.aligned && learned.typ == nil && context&ir.Unevaluated == 0 {
				argument.Evaluated++
			}
			continue
		}
		use := c.invocation(int32(index))
		use.Context, use.Synthetic = use.Context|context, synthetic[index]
		if covered.first == covered.last && !r.Macro.FunctionLike && c.is(covered.first, cpp.Ident) {
			use.Word = c.text(covered.first)
		}
		if covered.first > covered.last && !r.Torn {
			use.Alignment = ir.AlignedEmpty
		}
		uses = append(uses, use)
	}
	for _, d := range c.macros.derived {
		d.Use.Args[d.Param].Context |= c.contexts[d.token]
	}
	return uses
}

// maxArgumentText bounds the tokens kept of an argument, which nested macros would otherwise repeat at each level.
const maxArgumentText = 200

var leadingWord = regexp.MustCompile(`^\w+`)

func (c *checker) describeArgument(
	argument *ir.Argument, learned region, r cpp.Region, described map[*ir.Argument]bool,
) {
	argument.Substituted++
	if argument.Substituted == 1 {
		argument.Type = learned.typ
	} else if learned.typ == nil {
		argument.Type = nil
	}
	if learned.aligned && learned.typ == nil {
		argument.Aligned++
		return
	}
	if r.Torn && r.Pos.File != nil {
		argument.Spelling = leadingWord.FindString(r.Pos.File.Text[r.Pos.Off:])
	}
	if learned.consumed {
		argument.Consumed++
	}
	if !described[argument] {
		described[argument], argument.Text = true, c.spelled(r.Start, min(r.End, r.Start+maxArgumentText))
	}
}

func (s *stream) syntheticRegions() []bool {
	synthetic := make([]bool, len(s.regions))
	for i := range s.tokens {
		if t := &s.tokens[i]; t.Region >= 0 && (t.Flags&cpp.Synthetic != 0 || isFunctionName(t.Text)) {
			for r := t.Region; r >= 0 && !synthetic[r]; r = s.unit.Regions[r].Parent {
				synthetic[r] = true
			}
		}
	}
	return synthetic
}

func (c *checker) listMentions(own map[*source.File]bool) {
	named := map[string][]*ir.Macro{}
	for _, macro := range c.out.Macros {
		if !macro.System {
			named[macro.Name] = append(named[macro.Name], macro)
		}
	}
	mention := func(name string, kind ir.MentionKind, pos source.Pos) {
		for _, macro := range named[name] {
			if !slices.ContainsFunc(macro.Mentions, func(m ir.Mention) bool { return m.Kind == kind }) {
				macro.Mentions = append(macro.Mentions, ir.Mention{Kind: kind, Pos: pos})
			}
		}
	}
	for _, m := range c.unit.Mentions {
		for _, macro := range named[m.Name] {
			macro.Mentions = append(macro.Mentions,
				ir.Mention{Kind: mentionKinds[m.Kind], Pos: m.Pos, Branch: m.Branch})
		}
	}
	for i := range c.tokens {
		if t := &c.tokens[i]; t.Kind == cpp.Ident {
			mention(t.Text, ir.AsIdentifier, t.Pos)
		}
	}
	for i, r := range c.unit.Regions {
		if r.Macro != nil && !own[c.unit.Regions[c.regions[i].outermost].Pos.File] {
			mention(r.Macro.Name, ir.InSystemCode, r.Pos)
		}
	}
}

var mentionKinds = [...]ir.MentionKind{
	cpp.InCondition: ir.InCondition, cpp.InUndef: ir.InUndef, cpp.InDirective: ir.InDirective,
	cpp.InSkipped:     ir.InSkipped,
	cpp.InSkippedCode: ir.InSkippedCode, cpp.Quoted: ir.Quoted, cpp.Pasted: ir.Pasted, cpp.Discarded: ir.Discarded,
}

// In a chain of macros, each made of the one before, the expansions grow with the square of the source. So a long
// formula that a macro gives inside another is read once. When it comes again, it stands for its value or is copied.

// longFormula is the number of tokens from which that is done.
const longFormula = 100

// formula is a long expansion that has been read: an integer constant, or arithmetic on the arguments.
type formula struct {
	tokens  []cpp.Token
	meaning []*entry // of the names among them
	value   ir.Expr  // without marks
	use     *ir.Invocation
}

// formulaAt gives the region of the macro whose long formula starts at a token, or -1.
func (c *checker) formulaAt(open int32) int32 {
	r := c.tokens[open].Region
	if r < 0 || c.partner[open]-open < longFormula || c.text(open) != "(" || c.probe != nil ||
		c.tokens[open].Flags&systemFlag != 0 {
		return -1
	}
	region := &c.unit.Regions[r]
	if region.Macro == nil || region.Torn || region.Parent < 0 || region.Start != open ||
		region.End != c.partner[open]+1 {
		return -1
	}
	if region.Macro.FunctionLike && !c.options.Derive && (!c.options.DeclareBeforeUse || !c.startsLongChain(r)) {
		return -1
	}
	return r
}

// longChain is the length from which a chain of function-like macros is read once for a target with a preprocessor.
// There a copy cannot stay an invocation, should its macro not become a function.
const longChain = 128

// startsLongChain tells whether the regions that follow r lie one inside the other, for longChain invocations.
func (c *checker) startsLongChain(r int32) bool {
	all := c.unit.Regions
	if int(r)+longChain >= len(all) {
		return false
	}
	for inner := r + 1; inner <= r+longChain; inner++ {
		if all[inner].Parent != inner-1 || all[inner].Macro == nil {
			return false
		}
	}
	return true
}

// deferFormula tells whether cc/v4 can be spared what a parenthesis encloses: numbers, names and operators, where
// only an operand can stand.
func (f *feeder) deferFormula(open int32) bool {
	r := f.formulaAt(open)
	if r < 0 || !f.is(open-1, cpp.Punct) || f.text(open-1) == ")" || f.text(open-1) == "]" {
		return false
	}
	for i := open; i < f.partner[open]; i++ {
		t := &f.tokens[i]
		if f.keyword[i] != 0 || t.Kind == cpp.String || t.Kind == cpp.Punct && (t.Text[0] == '{' || t.Text[0] == ',') {
			return false
		}
		isAccess := t.Text == "->" || t.Text == "." || t.Text == "[" || t.Kind == cpp.Ident && f.text(i+1) == "("
		if isAccess && f.unit.Regions[r].Macro.FunctionLike {
			return false
		}
	}
	f.regions[r].deferred = true
	return true
}

func (c *checker) isDeferred(open int32) bool {
	r := c.tokens[open].Region
	return r >= 0 && c.regions[r].deferred && c.unit.Regions[r].Start == open
}

// deferredFormula reads what deferFormula has kept back.
func (c *checker) deferredFormula(open int32) operand {
	r, over := c.tokens[open].Region, span{open, c.partner[open]}
	macro, tokens := c.unit.Regions[r].Macro, c.tokens[over.first:over.last+1]
	var meaning []*entry
	for i := range tokens {
		if tokens[i].Kind == cpp.Ident {
			meaning = append(meaning, c.scope.find(tokens[i].Text))
		}
	}
	if known := c.macros.formulas[macro]; known != nil && slices.Equal(known.meaning, meaning) &&
		sameTexts(known.tokens, tokens) {
		if value := c.repeated(known, r); value != nil {
			c.regions[r].repeated, c.invocation(r).Repeats = true, known.use
			return operand{value, over}
		}
	}
	outer := c.origin
	defer func() { c.origin = outer }()
	statement := c.parseStatements("0+(", span{over.first + 1, over.last - 1}, ");").BlockItem.Statement
	sum := statement.ExpressionStatement.ExpressionList.(*cc.AdditiveExpression)
	e := c.expr(sum.MultiplicativeExpression.(*cc.PrimaryExpression).ExpressionList).e
	if macro.FunctionLike {
		if isArithmetic(e) && slices.Equal(variablesIn(e), variablesAmong(meaning)) {
			plain := ir.Rewriter{Expr: ir.Strip}.Rewrite(ir.Clone(e))
			c.macros.formulas[macro] = &formula{tokens, meaning, plain, c.invocation(r)}
		}
		return operand{e, over}
	}
	if t, basic := e.Type().(*ir.Basic); basic && ir.IsInteger(t) && t != ir.Bool && t.Size <= 8 && isPlainFormula(e) {
		if value, constant := ir.ConstInt(e); constant {
			c.macros.formulas[macro] = &formula{tokens, meaning, ir.NewInt(c.pos(open), t, value), c.invocation(r)}
		}
	}
	return operand{e, over}
}

// repeated gives a copy of a formula for the invocation in region r, with the marks of its arguments and of those of
// the invocations round it. It gives nil unless the arguments are just the formula's variables.
func (c *checker) repeated(known *formula, r int32) ir.Expr {
	region := c.unit.Regions[r]
	var variables [][]int32 // for each mention of one, the regions of those arguments
	params := map[int32]bool{}
	for token := region.Start; token < region.End && region.Macro.FunctionLike; token++ {
		if !c.is(token, cpp.Ident) {
			continue
		}
		if _, isVariable := c.scope.find(c.text(token)).symbol.(*ir.Var); !isVariable {
			continue
		}
		arguments := c.argumentsAt(token, r)
		if len(arguments) == 0 || c.unit.Regions[arguments[len(arguments)-1]].Invocation != r {
			return nil
		}
		variables, params[c.unit.Regions[arguments[len(arguments)-1]].Param] = append(variables, arguments), true
	}
	if len(params) != len(region.Macro.Params) {
		return nil
	}
	value, pos := ir.Clone(known.value), c.pos(region.Start)
	return ir.Rewriter{Expr: func(e ir.Expr) ir.Expr {
		e.Info().Pos = pos
		if !ir.IsNode[*ir.VarRef](e) {
			return e
		}
		for _, argument := range variables[0] {
			of := c.unit.Regions[argument]
			c.regions[argument].aligned = true
			use := c.invocation(of.Invocation)
			e = &ir.MacroArg{ExprInfo: ir.At(pos, e.Type()), Use: use, Param: int(of.Param), X: e}
		}
		variables = variables[1:]
		return e
	}}.Rewrite(value)
}

// argumentsAt gives, innermost first, the arguments that are exactly this token, of the invocation in region r and of
// those round it.
func (c *checker) argumentsAt(token, r int32) (arguments []int32) {
	for at := c.tokens[token].Region; at > r; at = c.unit.Regions[at].Parent {
		region := &c.unit.Regions[at]
		if region.Macro != nil || region.Torn || region.End-region.Start > 1 || region.Invocation > r {
			break
		}
		arguments = append(arguments, at)
	}
	return arguments
}

func variablesIn(e ir.Expr) (variables []*ir.Var) {
	ir.Walk(e, func(n ir.Node) bool {
		if ref, ok := n.(*ir.VarRef); ok {
			variables = append(variables, ref.Var)
		}
		return true
	})
	return variables
}

func variablesAmong(meaning []*entry) (variables []*ir.Var) {
	for _, name := range meaning {
		if v, ok := name.symbol.(*ir.Var); ok {
			variables = append(variables, v)
		}
	}
	return variables
}

// isArithmetic tells whether e only computes with numbers and variables.
func isArithmetic(e ir.Expr) bool {
	return !ir.Contains(e, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.VarRef:
			return !ir.IsArithmetic(x.T) || ir.IsVolatile(x)
		case *ir.IntLit, *ir.FloatLit, *ir.ConstRef, *ir.Unary, *ir.Binary, *ir.Cast, *ir.MacroUse, *ir.MacroArg:
			_, isPlain := ir.Under(x.(ir.Expr).Type()).(*ir.Basic)
			return !isPlain
		}
		return true
	})
}

func sameTexts(a, b []cpp.Token) bool {
	for i := range min(len(a), len(b)) {
		if a[i].Text != b[i].Text {
			return false
		}
	}
	return len(a) == len(b)
}

// isPlainFormula tells whether e names no variable or function, even where it does not evaluate one.
func isPlainFormula(e ir.Expr) bool {
	return !ir.Contains(e, func(n ir.Node) bool { return ir.IsNode[*ir.VarRef](n) || ir.IsNode[*ir.FuncRef](n) })
}

// longestAliasChain bounds the typedefs that stand between a name and its type, as every use looks through them all.
const longestAliasChain = 32

// shortened gives t, or the first of its typedefs if they are too many and add nothing.
func shortened(t ir.Type) ir.Type {
	first, count := t, 0
	for name, ok := t.(*ir.Typedef); ok && name.Align == 0; name, ok = name.Type.(*ir.Typedef) {
		first, count = name, count+1
	}
	if count < longestAliasChain {
		return t
	}
	return first
}
