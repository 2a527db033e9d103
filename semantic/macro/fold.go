package macro

import (
	"slices"

	"xlate/semantic/analysis"
	"xlate/semantic/analysis/effects"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/source"
)

// Fold turns macros into declarations and their invocations into references and calls, expands the
// invocations that no rule covers, and gives a verdict on each own macro in the order of p.Macros.
// Where the target has a preprocessor, a macro that no rule converts keeps its marks.
func Fold(p *ir.Program, language target.Target, options Options) []Verdict {
	f := &folder{
		survey: newSurvey(p), layout: newLayout(p, language), program: p, language: language, options: options,
		textual: language.Has(target.Preprocessor), outcomes: map[*ir.Macro]*outcome{},
		calls: map[*ir.Call]effects.Set{}, renamed: map[*ir.Macro][]ir.Symbol{},
	}
	f.translates = !f.textual && p.Kind != ir.Bindings && options.Extends()
	f.hasMacros = language.StatementMacros
	f.formulas = repeatedFormulas(p)
	f.findRenamed()
	f.findFragments()
	if !f.textual && p.Kind != ir.Bindings { // otherwise the result is compiled with code that is not in p
		f.effects = effects.Analysis.Of(analysis.NewCache(p))
	}
	first, late := f.probes()
	eachRoot(p, func(root ir.Node, _ ir.Symbol) { f.visit(root, usage{}) })
	f.surveyProbes(first)
	eachRoot(p, func(root ir.Node, owner ir.Symbol) {
		_, code := owner.(*ir.Func)
		f.owner = owner
		f.children(root, context{constant: !code})
	})
	f.bind(first)
	f.late = true
	f.surveyProbes(late)
	f.bind(late)
	f.bindSecondNames()
	p.Dropped = nil
	verdicts := f.verdicts()
	f.declare(verdicts)
	if f.textual {
		f.expandStragglers()
	} else {
		p.Compact()
	}
	return verdicts
}

// folder holds the state of one Fold. It works inner invocations first, so an outer one sees them as calls.
type folder struct {
	*survey
	*layout
	program  *ir.Program
	language target.Target
	options  Options
	textual  bool // the target has a preprocessor
	outcomes map[*ir.Macro]*outcome
	renamed  map[*ir.Macro][]ir.Symbol       // what has taken the macro's name
	formulas map[*ir.Invocation]*formulaCall // for the invocations that others repeat
	heads    map[source.Pos]*ir.Invocation   // those that open a loop, by their sites
	made     []*variant                      // in the order of making, so each follows those that it needs
	calls    map[*ir.Call]effects.Set        // of the calls that replaced invocations
	owner    ir.Symbol                       // of the code being folded; nil for a loose expression
	probed   *ir.Macro                       // the macro being bound
	late     bool                            // the macros being bound are the Late ones
	depth    int                             // how many invocations enclose the node being folded
}

// context is what the surroundings demand of an expression.
type context struct {
	usage
	constant bool
}

// eachRoot visits the code of the program. An expression comes in a holder, so that it can be replaced.
func eachRoot(p *ir.Program, visit func(root ir.Node, owner ir.Symbol)) {
	expr := func(e *ir.Expr, owner ir.Symbol) {
		if *e != nil {
			holder := &ir.InitElem{Value: *e}
			visit(holder, owner)
			*e = holder.Value
		}
	}
	for _, array := range p.Bounds {
		expr(&array.LenExpr, nil)
	}
	for s := range p.Symbols {
		switch x := s.(type) {
		case *ir.Var:
			expr(&x.Init, s)
		case *ir.Const:
			expr(&x.Value, s)
		case *ir.Enum:
			for _, member := range x.Members {
				expr(&member.Value, s)
			}
		case *ir.Func:
			if x.Body != nil {
				visit(x.Body, s)
			}
		}
	}
	for i := range p.Dropped {
		expr(&p.Dropped[i], nil)
	}
}

func (f *folder) children(n ir.Node, c context) {
	ir.Editor{
		Expr: func(e ir.Expr) ir.Expr {
			return f.expr(e, context{operandUsage(n, e, c.usage), c.constant || demandsConstant(n)})
		},
		Stmts: f.stmts,
	}.Children(n)
}

func (f *folder) expr(e ir.Expr, c context) ir.Expr {
	switch x := e.(type) {
	case *ir.SizeOf:
		if f.textual && f.depth > 0 && isPlainOperand(x.Operand, false) {
			return x // a macro that stays can measure its parameter
		}
		return tidy(x)
	case *ir.StringLit:
		f.foldPieces(x, c.access == addressed)
		return x
	case *ir.MacroUse:
		f.depth++
		defer func() { f.depth-- }()
		return f.expression(x, c)
	case *ir.MacroArg:
		if x.Use.Alignment != ir.AlignedExpr && x.Use.Alignment != ir.AlignedStmt || f.depth == 0 ||
			!f.passes(x.Use, x.Param) {
			return f.expr(x.X, c)
		}
	}
	f.children(e, c)
	return tidy(e)
}

func (f *folder) stmts(list []ir.Stmt) []ir.Stmt {
	out := make([]ir.Stmt, 0, len(list))
	for _, s := range list {
		if invocation, ok := s.(*ir.MacroStmt); ok {
			out = append(out, f.stmts(f.takeLeadingCase(invocation))...)
			out = append(out, f.statement(invocation)...)
			continue
		}
		f.markHead(s)
		f.children(s, context{})
		if label, ok := s.(*ir.Case); ok {
			label.Low, label.High = f.writable(label.Low), f.writable(label.High)
		}
		if do, ok := s.(*ir.ExprStmt); !ok || !isNothing(do.X) {
			out = append(out, s)
		}
	}
	return out
}

// isNothing tells whether e is `(void)0`, which is how macros spell an empty statement.
func isNothing(e ir.Expr) bool {
	cast, ok := e.(*ir.Cast)
	if ok {
		_, ok = cast.X.(*ir.IntLit)
	}
	return ok
}

// expression folds an invocation that is an expression.
func (f *folder) expression(x *ir.MacroUse, c context) ir.Expr {
	if f.isRenaming(x.Use) && !f.textual {
		return f.expr(x.Body, c)
	}
	var folded ir.Expr
	r := f.admissible(x.Use)
	switch m := x.Use.Macro; {
	case r != nil:
		x.Body = f.expr(x.Body, c)
	case x.Use.Alias || ir.IsFunc(x.T):
		x.Body = f.expr(x.Body, c)
		folded, r = x.Body, f.alias(x.Use, x.Body)
	case !m.FunctionLike && isConstant(x.Body) && len(x.Use.Args) == 0:
		folded, r = f.constant(x, c)
	default:
		folded, r = f.function(x, c)
	}
	if r != nil && c.access == discarded && ir.IsVoid(x.T) {
		if call := f.hook(x.Use, r); call != nil {
			folded, r = call, nil
		}
	}
	f.record(x.Use, r)
	switch {
	case r == nil:
		return folded
	case f.staysVerbatim(x.Use):
		return tidy(x)
	case r.Reason == doesNothing:
	case c.access == discarded:
		f.markExpansion(x.Use, x)
	case r.Premise != "does something":
		f.markValue(x, c)
	}
	return expand(x)
}

// statement folds an invocation that is statements.
func (f *folder) statement(x *ir.MacroStmt) []ir.Stmt {
	f.depth++
	x.Body = f.stmts(x.Body)
	f.depth--
	var folded []ir.Stmt
	body := ir.NewBlock(x.Pos, unwrapIdiom(x.Body)...)
	r := f.admissible(x.Use)
	switch {
	case r != nil:
	case x.Use.Alias:
		folded, r = body.Stmts, f.alias(x.Use, soleExpression(body.Stmts))
	default:
		folded, r = f.procedure(x.Use, body)
	}
	if r != nil {
		if call := f.hook(x.Use, r); call != nil {
			folded, r = append(commentsIn(body), ir.Do(call)), nil
		}
	}
	f.record(x.Use, r)
	switch {
	case r == nil:
		return folded
	case f.staysVerbatim(x.Use):
		return []ir.Stmt{x}
	}
	return f.expandStatements(x)
}

func soleExpression(list []ir.Stmt) ir.Expr {
	if code := ir.Code(list); len(code) == 1 {
		if do, ok := code[0].(*ir.ExprStmt); ok {
			return do.X
		}
	}
	return nil
}

// admissible tries the premises that every rule has.
func (f *folder) admissible(use *ir.Invocation) *Refusal {
	return firstFailure(use, f.options.selected, worthNaming, f.passableArguments, evaluated, runTimeArguments,
		f.oneExtraArgument, f.wholeEverywhere)
}

// oneExtraArgument leaves a variadic macro its name where the target can keep it as it is.
func (f *folder) oneExtraArgument(use *ir.Invocation) *Refusal {
	o := f.outcomeOf(use.Macro)
	canKeep := f.textual || f.translates && f.hasMacros
	if !use.Macro.Variadic || !canKeep {
		return nil
	}
	if o.variadic == nil {
		o.variadic = new(slices.ContainsFunc(use.Macro.Invocations, (*ir.Invocation).HasSeveralExtraArguments))
	}
	if *o.variadic || hasDerived(use, ir.Forwarded) {
		return refuse("expression arguments", "some invocation has several further arguments")
	}
	return nil
}

// wholeEverywhere leaves a macro as it is where the target can, if some invocation cannot use a declaration.
func (f *folder) wholeEverywhere(use *ir.Invocation) *Refusal {
	switch {
	case !f.textual || f.program.Kind == ir.Bindings:
	case f.isRenaming(use):
		return refuse("alias", "it is the name under which the program defines %s", use.Word)
	case f.of(use.Macro).joined:
		return refuse("aligned", "its string is joined to the one beside it")
	}
	return nil
}

// staysVerbatim tells whether an invocation that no rule covers keeps its mark, and counts it if so.
func (f *folder) staysVerbatim(use *ir.Invocation) bool {
	stays := f.textual && f.options.Rules != None && worthNaming(use) == nil
	if stays {
		f.outcomeOf(use.Macro).marked++
	}
	return stays
}

func expand(x *ir.MacroUse) ir.Expr {
	if len(x.Use.Args) == 0 {
		return x.Body
	}
	return unmarker(x.Use).Rewrite(x.Body)
}

func (f *folder) expandStatements(x *ir.MacroStmt) []ir.Stmt {
	body := ir.NewBlock(x.Pos, unwrapIdiom(x.Body)...)
	f.markExpansion(x.Use, body)
	unmarker(x.Use).Below(body)
	return append(f.signpost(x, body.Stmts), body.Stmts...)
}

// expandStragglers expands the invocations that kept their marks although their macro's name went to a declaration.
func (f *folder) expandStragglers() {
	converted := func(use *ir.Invocation) bool { return len(f.outcomeOf(use.Macro).variants) > 0 }
	r := ir.Rewriter{
		Expr: func(e ir.Expr) ir.Expr {
			if x, ok := e.(*ir.MacroUse); ok && converted(x.Use) {
				return expand(x)
			}
			if ir.IsNode[*ir.SizeOf](e) {
				return e
			}
			return tidy(e)
		},
		Stmt: func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
			if x, ok := s.(*ir.MacroStmt); ok && converted(x.Use) {
				return append(out, f.expandStatements(x)...)
			}
			return append(out, s)
		},
	}
	eachRoot(f.program, func(root ir.Node, _ ir.Symbol) { r.Below(root) })
}
