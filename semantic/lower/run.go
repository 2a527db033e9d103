// Package lower rewrites a program until it uses only what a target has. Each rewrite is one pass, and table.go
// orders them.
package lower

import (
	"fmt"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
	"xlate/support/diag"
)

// Options are the choices for one run.
type Options struct {
	Order       ir.Order
	Workers     int
	SignedWraps bool // as with -fwrapv
	// Verify checks the program after each pass, and panics on a fault.
	Verify bool
	// After, if set, is called with the name of each pass that has run.
	After func(stage string)
	// Only names one pass to run, with those that it needs, as for a target that lacks just their features.
	Only string
}

// runner takes a program through the passes.
type runner struct {
	*pass.Lowering
	options Options
	pending []func(l *pass.Lowering, f *ir.Func) // the function steps that have yet to run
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
		options.Order = ir.OrderGCC
	}
	chosen := choose(t, options.Only)
	if options.Only != "" {
		for _, step := range chosen {
			t.Lacks |= step.lacks
		}
	}
	l := &runner{Lowering: &pass.Lowering{Program: p, Target: t, Order: options.Order, Diags: diags}, options: options}
	l.SignedWraps = options.SignedWraps
	present := l.census()
	for _, step := range chosen {
		if step.on == 0 || step.on&present != 0 {
			l.run(step)
		}
		l.report(step.name)
	}
	l.runPending()
}

func choose(t target.Target, only string) []row {
	wanted := map[string]bool{only: true}
	var chosen []row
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

func (l *runner) run(step row) {
	if step.program != nil {
		l.runPending()
		step.program(l.Lowering)
	}
	if step.expr != nil {
		l.Program.RewriteData(step.expr)
		l.pending = append(l.pending, func(_ *pass.Lowering, f *ir.Func) { ir.Rewriter{Expr: step.expr}.Symbol(f) })
	}
	if step.function != nil {
		l.pending = append(l.pending, step.function)
	}
}

// runPending runs the pending steps, all of them on one function before the next: most of the cost of a walk is in
// bringing the body into the processor's cache.
func (l *runner) runPending() {
	if len(l.pending) == 0 {
		return
	}
	l.Program.EachFunc(l.options.Workers, func(f *ir.Func) {
		for _, step := range l.pending {
			step(l.Lowering, f)
		}
	})
	l.pending = nil
}

// report shows the program after a pass to those who have asked.
func (l *runner) report(stage string) {
	if !l.options.Verify && l.options.After == nil {
		return
	}
	l.runPending()
	if l.options.Verify && !l.Diags.HasErrors() {
		if err := ir.Verify(l.Program); err != nil {
			panic(fmt.Errorf("after %s: %w", stage, err))
		}
	}
	if l.options.After != nil {
		l.options.After(stage)
	}
}
