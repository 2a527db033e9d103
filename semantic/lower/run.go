// Package lower rewrites a program until it uses only what a target has. Each rewrite is one pass, and table.go
// orders them.
package lower

import (
	"fmt"
	"slices"

	"xlate/semantic/infer"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
)

// Order is the order in which operands and arguments are evaluated. Its values are those of the configuration.
type Order string

// The orders. The zero value means OrderGCC.
const (
	OrderGCC         Order = "gcc" // arguments right to left, operands left to right
	OrderLeftToRight Order = "left-to-right"
	OrderRightToLeft Order = "right-to-left"
)

// Options are the choices for one run.
type Options struct {
	Order   Order
	Workers int
	// Verify checks the program after each pass, and panics on a fault.
	Verify bool
	// After, if set, is called with the name of each pass that has run.
	After func(stage string)
	// Only names one pass to run, with those that it needs, as for a target that lacks just their features.
	Only string
}

// lowering is what the passes of one run share.
type lowering struct {
	program *ir.Program
	target  target.Target
	options Options
	diags   *diag.List

	summaries *summaries                      // as of the last pass that asked for them
	pending   []func(l *lowering, f *ir.Func) // the function steps that have yet to run
}

// Stages gives the names of all passes, in order.
func Stages() []string {
	names := make([]string, len(passes))
	for i, p := range passes {
		names[i] = p.name
	}
	return names
}

// Run removes from p what t lacks. It reports what cannot be removed to diags. It leaves no unused
// helper, and the facts up to date.
func Run(p *ir.Program, t target.Target, options Options, diags *diag.List) {
	if options.Order == "" {
		options.Order = OrderGCC
	}
	chosen := choose(t, options.Only)
	if options.Only != "" {
		for _, step := range chosen {
			t.Lacks |= step.lacks
		}
	}
	l := &lowering{program: p, target: t, options: options, diags: diags}
	present := l.census()
	for _, step := range chosen {
		if step.on == 0 || step.on&present != 0 {
			l.run(step)
		}
		l.report(step.name)
	}
	l.catchUp()
	infer.Prune(p)
	infer.Facts(p)
}

func choose(t target.Target, only string) []pass {
	wanted := map[string]bool{only: true}
	var chosen []pass
	for _, step := range slices.Backward(passes) {
		if wanted[step.name] || step.lacks == 0 || only == "" && !t.Has(step.lacks) {
			chosen = append(chosen, step)
			for _, name := range step.needs {
				wanted[name] = only != ""
			}
		}
	}
	slices.Reverse(chosen)
	return chosen
}

func (l *lowering) run(step pass) {
	if step.program != nil {
		l.catchUp()
		step.program(l)
	}
	if step.expr != nil {
		l.rewriteData(step.expr)
		l.pending = append(l.pending, func(_ *lowering, f *ir.Func) { ir.Rewriter{Expr: step.expr}.Symbol(f) })
	}
	if step.function != nil {
		l.pending = append(l.pending, step.function)
	}
}

// catchUp runs the pending steps, all of them on one function before the next: most of the cost of a walk is in
// bringing the body into the processor's cache.
func (l *lowering) catchUp() {
	if len(l.pending) == 0 {
		return
	}
	l.program.EachFunc(l.options.Workers, func(f *ir.Func) {
		for _, step := range l.pending {
			step(l, f)
		}
	})
	l.pending = nil
}

// report shows the program after a pass to those who have asked.
func (l *lowering) report(stage string) {
	if !l.options.Verify && l.options.After == nil {
		return
	}
	l.catchUp()
	if l.options.Verify && !l.diags.HasErrors() {
		if err := ir.Verify(l.program); err != nil {
			panic(fmt.Errorf("after %s: %w", stage, err))
		}
	}
	if l.options.After != nil {
		l.options.After(stage)
	}
}
