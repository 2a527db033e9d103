package assist

import (
	"slices"

	"xlate/internal/rewrite"
	"xlate/semantic/ir"
)

const inSkippedBranch = "it occurs in code that this configuration skips, which no gate can check"

var mentionObstacles = map[ir.MentionKind]string{
	ir.InCondition:   "a conditional directive tests it",
	ir.InUndef:       "#undef names it",
	ir.InDirective:   "a directive uses it",
	ir.InSkipped:     inSkippedBranch,
	ir.InSkippedCode: inSkippedBranch,
	ir.Discarded:     inSkippedBranch,
	ir.Quoted:        "another macro quotes it",
	ir.Pasted:        "another macro pastes it",
	ir.InSystemCode:  "a system header invokes it",
}

// unanswerable says why no declaration could stand for m, or why the gates could not tell a wrong one.
func unanswerable(w *rewrite.Workspace, x *index, m *ir.Macro) string {
	if m == nil {
		return "its file defines the name more than once"
	}
	if _, reason := w.Protected(m); reason != "" {
		return reason
	}
	switch {
	case w.Skips(m):
		return "macros.skip names it"
	case m.Pastes || m.Quotes:
		return "it pastes or quotes tokens"
	case m.Local:
		return "it is defined inside a declaration or function"
	case len(m.Invocations) == 0:
		return "nothing invokes it"
	}
	for _, mention := range m.Mentions {
		if reason := mentionObstacles[mention.Kind]; reason != "" {
			return reason
		}
	}
	if culprit := w.Varies(m); culprit != "" {
		return culprit + " has another definition or may get one, which no gate can check"
	}
	for _, use := range m.Invocations {
		fragment := func(arg ir.Argument) bool { return arg.Aligned != arg.Substituted }
		switch {
		case use.Alignment == ir.Unaligned, use.Alignment == ir.AlignedEmpty, slices.ContainsFunc(use.Args, fragment):
			return "it, or an argument of it, is a fragment of code"
		case use.Synthetic:
			return "its expansion depends on its place or on quoted or pasted tokens"
		}
	}
	for _, e := range x.expansions[m] {
		if reason := e.obstacle(); reason != "" {
			return reason
		}
	}
	return ""
}

// obstacle finds what an expansion does that no function can do, although the compiler would accept one.
func (e expansion) obstacle() (reason string) {
	declared, branches := map[ir.Symbol]bool{}, false
	e.walk(func(n ir.Node) {
		switch x := n.(type) {
		case *ir.Declare:
			declared[x.Var] = true
			if x.Var.Storage == ir.StaticLocal {
				reason = "each invocation has a static variable of its own"
			}
		case *ir.VarRef:
			if x.Var.Storage != ir.Global && !declared[x.Var] {
				reason = "it uses its caller's variable " + x.Var.Name
			}
		case *ir.Return, *ir.Goto, *ir.ComputedGoto:
			reason = "it jumps"
		case *ir.Assign:
			reason = e.ifArgument(x.Target, "it assigns to an argument", reason)
		case *ir.IncDec:
			reason = e.ifArgument(x.Target, "it assigns to an argument", reason)
		case *ir.AddressOf:
			reason = e.ifArgument(x.X, "it takes the address of an argument", reason)
		case *ir.SizeOf:
			reason = e.ifArgument(x.Operand, "it takes the size of an argument", reason)
		case *ir.Conditional, *ir.If, *ir.While, *ir.For, *ir.Switch:
			branches = true
		case *ir.DoWhile:
			branches = branches || !ir.IsZero(x.Cond)
		case *ir.Binary:
			branches = branches || x.Op.IsLogical()
		}
	}, nil)
	e.walk(nil, func(arg *ir.MacroArg) {
		if stores(arg) && (branches || e.use.Args[arg.Param].Substituted != 1) {
			reason = "an argument changes a variable, and may be evaluated twice or not at all"
		}
	})
	return reason
}

// ifArgument gives yes when place is an argument or a member of one, else no.
func (e expansion) ifArgument(place ir.Expr, yes, no string) string {
	switch x := place.(type) {
	case *ir.MacroArg:
		if x.Use == e.use {
			return yes
		}
		return e.ifArgument(x.X, yes, no)
	case *ir.MacroUse:
		return e.ifArgument(x.Body, yes, no)
	case *ir.Member:
		return e.ifArgument(x.X, yes, no)
	case *ir.Index:
		if _, member := ir.Strip(x.X).(*ir.Member); member && ir.IsArray(x.X.Type()) {
			return e.ifArgument(x.X, yes, no)
		}
	}
	return no
}

func stores(e ir.Expr) (found bool) {
	ir.Walk(e, func(n ir.Node) bool {
		switch n.(type) {
		case *ir.Assign, *ir.IncDec:
			found = true
		}
		return !found
	})
	return found
}
