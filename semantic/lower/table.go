package lower

import (
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

// pass is one rewrite. It has a program step, a function step, or both, which run in that order.
type pass struct {
	name string
	// lacks selects the pass for a target that lacks any of these features. With none, it always runs.
	lacks target.Feature
	// needs names the earlier passes whose results this one counts on, for Options.Only.
	needs   []string
	program func(l *lowering)
	// function runs on all function bodies in parallel, so it changes nothing outside f.
	function func(l *lowering, f *ir.Func)
}

// passes holds the rewrites in the order in which they run.
var passes = []pass{
	// Data: these see all of C's statements.

	// Loops and switches take the target's forms, so that every expression has a statement list to hoist into.

	// Effects: these see While, DoWhile, Counted, Match and Goto, and may add Break, Continue and Goto.

	// Jumps and locals.

	// Modules.
}
