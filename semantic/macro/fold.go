package macro

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/target"
)

// Fold turns macros into declarations and their invocations into references and calls, expands the
// invocations that no rule covers, and gives a verdict on each own macro in the order of p.Macros.
func Fold(p *ir.Program, language target.Target, options Options) []Verdict {
	f := &folder{
		survey: newSurvey(p), layout: newLayout(p, language.Has(target.Preprocessor)), language: language, options: options,
		outcomes: map[*ir.Macro]*outcome{}, calls: map[*ir.Call]effects{},
	}
	f.eachRoot(func(root ir.Node, _ bool) { f.visit(root, usage{}) })
	f.eachRoot(func(root ir.Node, constant bool) { f.children(root, context{constant: constant}) })
	if p.Kind == ir.Bindings {
		f.bind()
	}
	p.Dropped = nil
	verdicts := f.verdicts()
	f.declare(verdicts)
	return verdicts
}

// folder holds the state of one Fold. It works inner invocations first, so an outer one sees them as calls.
type folder struct {
	*survey
	*layout
	language target.Target
	options  Options
	outcomes map[*ir.Macro]*outcome
	made     []*variant           // in the order of making, so each follows those that it needs
	calls    map[*ir.Call]effects // of the calls that replaced invocations
	user     position             // of the declaration being folded
	depth    int                  // how many invocations enclose the node being folded
}

// context is what the surroundings demand of an expression.
type context struct {
	usage
	constant bool
}

// eachRoot visits the code of the program. An expression comes in a holder, so that it can be replaced.
func (f *folder) eachRoot(visit func(root ir.Node, constant bool)) {
	expr := func(e *ir.Expr) {
		if *e != nil {
			holder := &ir.InitElem{Value: *e}
			visit(holder, true)
			*e = holder.Value
		}
	}
	for _, array := range f.program.Bounds {
		if array.LenExpr != nil {
			f.user = f.positionAt(array.LenExpr.Position())
			expr(&array.LenExpr)
		}
	}
	for _, m := range f.program.Modules {
		for i, d := range m.Decls {
			if f.user = (position{m, i}); !d.Defines {
				continue
			}
			switch x := d.Symbol.(type) {
			case *ir.Var:
				expr(&x.Init)
			case *ir.Enum:
				for _, member := range x.Members {
					expr(&member.Value)
				}
			case *ir.Func:
				if x.Body != nil {
					visit(x.Body, false)
				}
			}
		}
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
		return tidy(x)
	case *ir.MacroUse:
		f.depth++
		defer func() { f.depth-- }()
		return f.expression(x, c)
	case *ir.MacroArg:
		if x.Use.Alignment != ir.AlignedExpr && x.Use.Alignment != ir.AlignedStmt || f.depth == 0 {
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
			out = append(out, f.statement(invocation)...)
			continue
		}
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
	var folded ir.Expr
	r := f.admissible(x.Use)
	switch m := x.Use.Macro; {
	case r != nil:
		x.Body = f.expr(x.Body, c)
	case x.Use.Alias || ir.IsFunc(x.T):
		x.Body = f.expr(x.Body, c)
		folded, r = f.alias(x)
	case !m.FunctionLike && isConstant(x.Body):
		folded, r = f.constant(x, c)
	default:
		folded, r = f.function(x, c)
	}
	if f.record(x.Use, r); r == nil {
		return folded
	}
	if len(x.Use.Args) == 0 {
		return x.Body
	}
	return unmarker(x.Use).Rewrite(x.Body)
}

// statement folds an invocation that is statements.
func (f *folder) statement(x *ir.MacroStmt) []ir.Stmt {
	f.depth++
	body := ir.NewBlock(x.Pos, unwrapIdiom(f.stmts(x.Body))...)
	f.depth--
	var folded []ir.Stmt
	r := f.admissible(x.Use)
	if r == nil {
		folded, r = f.procedure(x.Use, body)
	}
	if f.record(x.Use, r); r == nil {
		return append(commentsIn(body), folded...)
	}
	unmarker(x.Use).Below(body)
	return slices.Insert(body.Stmts, 0, f.signpost(x, body)...)
}

// admissible tries the premises that every rule has.
func (f *folder) admissible(use *ir.Invocation) *Refusal {
	return firstFailure(use, f.options.selected, worthNaming, f.sameEverywhere, plainTokens, evaluated,
		expressionArguments, runTimeArguments)
}
