package parse

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"xlate/frontend/cpp"
	"xlate/frontend/literal"
	"xlate/semantic/ir"
)

// These marks are for macros, and parts of them, that are no whole expression, type or statement.

// derivedMark is the mark of a derived argument, with its first token.
type derivedMark struct {
	*ir.MacroArg
	token int32
}

func (c *checker) derives(token int32) bool {
	return c.options.Derive && c.tokens[token].Region >= 0 && !c.chunk.system
}

// derive marks x as a further argument of the invocation in region r. Those that are spelled alike are one.
func (c *checker) derive(x operand, r int32, argument ir.Argument) operand {
	use := c.invocation(r)
	argument.Text = c.spelled(x.first, x.last+1)
	param := slices.IndexFunc(use.Args, func(a ir.Argument) bool {
		return a.Derived == argument.Derived && a.Text == argument.Text
	})
	if param < 0 {
		if slices.ContainsFunc(use.Args, func(a ir.Argument) bool { return a.Name == argument.Name }) {
			argument.Name = pastedName(use.Macro, argument)
		}
		param, use.Args = len(use.Args), append(use.Args, argument)
	}
	use.Args[param].Substituted++
	use.Args[param].Aligned++
	mark := &ir.MacroArg{ExprInfo: ir.At(x.e.Position(), x.e.Type()), Use: use, Param: param, X: x.e}
	c.macros.derived = append(c.macros.derived, derivedMark{mark, x.first})
	return operand{mark, x.span}
}

// pastedName tells apart the names that one argument is pasted into, by the word that the body puts after or before it.
func pastedName(m *ir.Macro, argument ir.Argument) string {
	name := argument.Name
	for i, word := range m.Body {
		switch {
		case word != "##" || i == 0 || i+1 == len(m.Body):
		case m.Body[i-1] == argument.Name && strings.HasSuffix(argument.Text, m.Body[i+1]):
			return argument.Name + "_" + strings.Trim(m.Body[i+1], "_")
		case m.Body[i+1] == argument.Name && strings.HasPrefix(argument.Text, m.Body[i-1]):
			name = strings.Trim(m.Body[i-1], "_") + "_" + argument.Name
		}
	}
	return name
}

// deriveFrom marks x for each own invocation round it that has one of the chosen arguments in it, outermost first. The
// operand behind ## leaves an empty region just after the token that it has joined.
func (c *checker) deriveFrom(x operand, how ir.Derivation, suffix string, chosen func(cpp.Region) bool) operand {
	all := c.unit.Regions
	first, _ := slices.BinarySearchFunc(all, x.first, func(r cpp.Region, token int32) int {
		return cmp.Compare(r.Start, token)
	})
	var inside []cpp.Region
	for i := first; i < len(all) && all[i].Start <= x.last+1; i++ {
		r := all[i]
		if r.Macro != nil || r.End > x.last+1 || !chosen(r) {
			continue
		}
		if of := all[r.Invocation]; of.Start <= x.first && of.End > x.last && !c.macro(of.Macro).System {
			c.regions[i].consumed, inside = true, append(inside, r)
		}
	}
	slices.SortStableFunc(inside, func(a, b cpp.Region) int { return cmp.Compare(a.Invocation, b.Invocation) })
	for _, r := range slices.CompactFunc(inside, func(a, b cpp.Region) bool { return a.Invocation == b.Invocation }) {
		name := all[r.Invocation].Macro.Params[r.Param] + suffix
		x = c.derive(x, r.Invocation, ir.Argument{Derived: how, Name: name, Source: int(r.Param)})
	}
	return x
}

// markMade marks a name or a literal that the preprocessor has made.
func (c *checker) markMade(x operand) operand {
	if !c.derives(x.first) {
		return x
	}
	tokens := c.tokens[x.first : x.last+1]
	isMade := slices.ContainsFunc(tokens, func(t cpp.Token) bool {
		return t.Flags&cpp.Synthetic != 0 || isFunctionName(t.Text)
	})
	if len(tokens) > 1 && (isMade || tokens[0].Text == `""`) {
		return c.deriveFrom(x, ir.Joined, "", func(r cpp.Region) bool {
			return r.Torn || r.Start < r.End && r.End-r.Start < int32(len(tokens))
		})
	}
	if !isMade {
		return x
	}
	joined := c.deriveFrom(x, ir.Joined, "", func(r cpp.Region) bool { return r.Torn })
	if joined.e != x.e || c.is(x.first, cpp.Ident) && !isFunctionName(c.text(x.first)) {
		return joined
	}
	return c.markPlace(x)
}

// markPlace marks what __LINE__, __FILE__ or __func__ gave, for each invocation whose body asks.
func (c *checker) markPlace(x operand) operand {
	name := "function_name"
	if c.is(x.first, cpp.Number) {
		name = "line"
	} else if c.is(x.first, cpp.String) {
		name = "file"
	}
	var given, asking []int32
	for r := c.tokens[x.first].Region; r >= 0; r = c.unit.Regions[r].Parent {
		switch region := c.unit.Regions[r]; {
		case region.Macro == nil:
			given = append(given, region.Invocation)
		case slices.Contains(given, r):
		case c.macro(region.Macro).System:
			return x
		default:
			asking = append(asking, r)
		}
	}
	for _, r := range slices.Backward(asking) {
		x = c.derive(x, r, ir.Argument{Derived: ir.Located, Name: name})
	}
	return x
}

// markMeasure marks a size, or a quotient of sizes, that is taken of an argument.
func (c *checker) markMeasure(x operand, suffix string) operand {
	if !c.derives(x.first) || !ir.IsNode[*ir.SizeOf](x.e) && !ir.IsNode[*ir.Binary](x.e) {
		return x
	}
	return c.deriveFrom(x, ir.Measured, suffix, func(r cpp.Region) bool {
		return r.Start > x.first && (r.Start <= x.last || r.Torn)
	})
}

// sizeBeneath gives the sizeof that e is, but for the marks of markMeasure; or nil.
func sizeBeneath(e ir.Expr) ir.Expr {
	if mark, ok := e.(*ir.MacroArg); ok && mark.Use.Args[mark.Param].Derived == ir.Measured {
		return sizeBeneath(mark.X)
	}
	if ir.IsNode[*ir.SizeOf](e) {
		return e
	}
	return nil
}

// markForwarding marks a call that ends in the further arguments of a variadic macro.
func (c *checker) markForwarding(call operand, args []operand) operand {
	if len(args) == 0 || c.chunk.system {
		return call
	}
	last := args[len(args)-1].last
	for r := c.tokens[last].Region; r >= 0 && c.unit.Regions[r].End == last+1; r = c.unit.Regions[r].Parent {
		region := c.unit.Regions[r]
		if region.Macro != nil {
			continue
		}
		m := c.unit.Regions[region.Invocation].Macro
		from := slices.IndexFunc(args, func(arg operand) bool { return arg.last >= region.Start })
		if !m.Variadic || int(region.Param) != len(m.Params)-1 || region.Start <= call.first || c.macro(m).System {
			continue
		}
		if !c.options.Derive {
			use := c.invocation(region.Invocation)
			use.Forwards = append(use.Forwards, ir.Forward{Call: call.e, From: from})
		} else {
			c.regions[r].consumed = true
			call = c.derive(call, region.Invocation, ir.Argument{Derived: ir.Forwarded, Name: "args", Source: from})
		}
	}
	return call
}

// markFactor takes a macro that is `*` and its right operand, as in `64 KB`, for that operand.
func (c *checker) markFactor(times int32, y operand) operand {
	if !c.derives(times) {
		return y
	}
	r := c.tokens[times].Region
	if m := c.unit.Regions[r].Macro; m == nil || m.FunctionLike || c.visible(r) != (span{times, y.last}) ||
		!c.canAlign(r) {
		return y
	}
	use := c.invocation(r)
	use.Alignment, c.regions[r].aligned = ir.AlignedExpr, true
	return operand{&ir.MacroUse{ExprInfo: ir.At(y.e.Position(), y.e.Type()), Use: use, Body: y.e}, y.span}
}

// markBraces marks an initialiser list that is all of a macro, if that can stay or be converted.
func (c *checker) markBraces(x operand) ir.Expr {
	r := c.tokens[x.first].Region
	canStay := c.options.DeclareBeforeUse && !c.options.Header
	if r < 0 || c.unit.Regions[r].Macro == nil || !ir.IsNode[*ir.InitList](x.e) || fillsFlexibleMember(x.e) ||
		!canStay && (!c.derives(x.first) || ir.RecordOf(x.e.Type()) == nil) {
		return x.e
	}
	return c.mark(x).e
}

// isOwnWord tells whether region r is a plain expansion of one of the program's object-like macros.
func (c *checker) isOwnWord(r int32) bool {
	region := &c.unit.Regions[r]
	return region.Macro != nil && !region.Macro.FunctionLike && !region.Torn && !c.macro(region.Macro).System
}

// markPieces marks the macros among adjacent strings. One that gives them all gets its mark as any other does.
func (c *checker) markPieces(x operand) operand {
	whole := x.e.(*ir.StringLit)
	if c.options.Derive && !c.chunk.system && x.first < x.last && ir.Elem(whole.T) == ir.Type(c.char) &&
		!strings.Contains(whole.Value, "\x00") {
		whole.Pieces = c.pieces(x.span, func(r int32) bool { return c.visible(r) != x.span })
	}
	return x
}

// pieces divides some strings by the outermost of the chosen macros, or gives nil if there is none.
func (c *checker) pieces(over span, chosen func(r int32) bool) (pieces []ir.Expr) {
	plain := over.first
	addPlain := func(end int32) {
		if text := c.joinedText(span{plain, end - 1}); text != nil && text.Value != "" {
			pieces = append(pieces, text)
		}
	}
	for token := over.first; token <= over.last; token++ {
		outermost := int32(-1)
		for r := c.tokens[token].Region; r >= 0 && c.isWithin(r, over); r = c.unit.Regions[r].Parent {
			if c.isOwnWord(r) && chosen(r) {
				outermost = r
			}
		}
		if outermost < 0 {
			continue
		}
		addPlain(token)
		covered, use := c.visible(outermost), c.invocation(outermost)
		text := c.joinedText(covered)
		text.Pieces = c.pieces(covered, func(r int32) bool { return r > outermost })
		c.regions[outermost].aligned, use.Alignment = true, ir.AlignedExpr
		pieces = append(pieces, &ir.MacroUse{ExprInfo: text.ExprInfo, Use: use, Body: text})
		token, plain = covered.last, covered.last+1
	}
	if pieces != nil {
		addPlain(over.last + 1)
	}
	return pieces
}

// joinedText gives the string that a part of a valid one is, or nil for no tokens.
func (c *checker) joinedText(over span) *ir.StringLit {
	var texts []string
	for token := over.first; token <= over.last; token++ {
		texts = append(texts, c.text(token))
	}
	if texts == nil {
		return nil
	}
	e, err := literal.String(texts, c.characters())
	return c.placed(e, err, over.first).(*ir.StringLit)
}

func (c *checker) isWithin(r int32, over span) bool {
	return c.unit.Regions[r].Start >= over.first && c.unit.Regions[r].End-1 <= over.last
}

// markSelection notes a macro whose body is the path that ends in the member e, as in `#define Freq fc.freq`.
func (c *checker) markSelection(e ir.Expr, name int32) {
	r := c.tokens[name].Region
	if !c.derives(name) || !c.isOwnWord(r) || c.unit.Regions[r].Parent >= 0 || c.unit.Regions[r].End != name+1 {
		return
	}
	if start := c.unit.Regions[r].Start; c.is(start, cpp.Ident) && (c.text(start-1) == "." || c.text(start-1) == "->") {
		use := c.invocation(r)
		use.Selects, e.Info().Pos = true, use.Site
	}
}

// markRenamedBuiltin marks `swap(x)`, after `#define swap __builtin_bswap32`, as if the macro took the argument.
func (c *checker) markRenamedBuiltin(e ir.Expr, call *site) ir.Expr {
	r := c.tokens[call.name].Region
	builtin, _ := ir.WithoutCasts(e).(*ir.Builtin)
	if !c.derives(call.name) || !c.isOwnWord(r) || !c.isWithin(r, span{call.name, call.name}) || builtin == nil ||
		!builtin.Builtin.IsPure() || len(builtin.Args) != 1 || len(call.nodes) != 1 {
		return e
	}
	argument := operand{builtin.Args[0], span{call.name + 2, call.last - 1}}
	builtin.Args[0] = c.derive(argument, r, ir.Argument{Derived: ir.Joined, Name: "value"}).e
	use := c.invocation(r)
	c.regions[r].aligned, use.Alignment = true, ir.AlignedExpr
	return &ir.MacroUse{ExprInfo: ir.At(e.Position(), e.Type()), Use: use, Body: e}
}

var plainArguments = regexp.MustCompile(`^\w+\s*\(((?:[^()"'/]|\([^(),"'/]*\))*)\)`)

// noteWords reads from the source which arguments of an outermost invocation are one identifier, since the body may
// discard such an argument or declare it.
func (c *checker) noteWords(r int32) {
	region := &c.unit.Regions[r]
	if !c.options.Derive || c.chunk.system || region.Macro == nil || len(region.Macro.Params) == 0 ||
		region.Pos.File == nil {
		return
	}
	found := plainArguments.FindStringSubmatch(region.Pos.File.Text[region.Pos.Off:])
	if found == nil || strings.Count(found[1], ",")+1 != len(region.Macro.Params) {
		return
	}
	for i, text := range strings.Split(found[1], ",") {
		word := strings.TrimSpace(text)
		if word == "" || leadingWord.FindString(word) != word {
			continue
		}
		argument := &c.invocation(r).Args[i]
		argument.Word = word
		if known := c.scope.find(word); known != nil {
			if v, ok := known.symbol.(*ir.Var); ok && !ir.IsStatic(v) {
				argument.Local = v
			}
		}
	}
}
