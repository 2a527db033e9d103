// Package lower rewrites a program until it uses only what a target has. Each rewrite is one pass, and table.go
// orders them.
package lower

import (
	"errors"
	"fmt"
	"slices"

	"xlate/semantic/analysis"
	"xlate/semantic/infer/pointers"
	"xlate/semantic/ir"
	"xlate/semantic/lower/contract"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
	"xlate/support/diag"
)

// Options are the choices for one run.
type Options struct {
	Order       ir.Order
	Workers     int
	SignedWraps bool // as with -fwrapv
	// Pointers, if set, asks for safe pointers. Where it asks for their claims to be checked, no later pass runs.
	Pointers *pointers.Options
	// Verify checks the program and the contract of each pass, and panics on a fault. It leaves the schedule as it is.
	Verify bool
	// After, if set, is called with the name of each pass that has run. That runs the passes one by one.
	After func(stage string)
	// Only names one pass to run, with those that it needs, as for a target that lacks just their features.
	Only string
}

// runner takes a program through the passes.
type runner struct {
	*pass.Lowering
	options Options
	pending []func(f *ir.Func) // the function steps that have yet to run
	// Once those have run, the program lacks the features that are gone, and only the fresh analyses still hold.
	gone  target.Feature
	fresh []analysis.Any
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
			t.Lacks |= step.removes | step.helps
		}
	}
	l := &runner{
		Lowering: &pass.Lowering{
			Program: p, Target: t, Order: options.Order, SignedWraps: options.SignedWraps, Diags: diags,
			Analyses: analysis.NewCache(p), Pointers: options.Pointers, Workers: options.Workers,
		},
		options: options, gone: t.Lacks & removedEarlier,
	}
	present := l.census()
	for _, step := range chosen {
		if missing := step.requires & t.Lacks &^ l.gone; missing != 0 {
			panic(fmt.Errorf("%s runs before %v is removed", step.name, missing))
		}
		if step.on == 0 || step.on&present != 0 {
			l.run(step)
		}
		l.gone |= step.removes & t.Lacks
		if options.After != nil {
			l.runPending()
			options.After(step.name)
		}
		if step.name == pointersPass && options.Pointers != nil && options.Pointers.Checked {
			return
		}
	}
	l.runPending()
	if options.Only == "" {
		l.gone = t.Lacks
	}
	l.verify("the last pass", l.gone)
}

// choose gives the passes for the target, or else the one that is named and the earlier ones that it counts on.
func choose(t target.Target, only string) []row {
	lacks := t.Lacks
	if only != "" {
		lacks = 0
	}
	var chosen []row
	for _, step := range slices.Backward(passes) {
		if selectors := step.removes | step.helps; step.name == only || selectors == 0 || selectors&lacks != 0 {
			chosen = append(chosen, step)
			if only != "" && selectors != 0 {
				lacks |= step.removes | step.requires
			}
		}
	}
	slices.Reverse(chosen)
	return chosen
}

// run does the program step of a pass, and leaves the others pending.
func (l *runner) run(step row) {
	isStale := func(a analysis.Any) bool { return !slices.Contains(l.fresh, a) }
	if step.program != nil || slices.ContainsFunc(step.asks, isStale) {
		l.runPending()
		l.Analyses.Invalidate(l.fresh...)
		l.Analyses.Prepare(step.asks...)
		l.fresh = append(l.fresh, step.asks...)
	}
	l.fresh = slices.DeleteFunc(l.fresh, func(a analysis.Any) bool { return !slices.Contains(step.keeps, a) })
	if step.program != nil {
		step.program(l.Lowering)
	}
	if step.expr != nil {
		l.Program.RewriteData(step.expr)
		l.pending = append(l.pending, func(f *ir.Func) { ir.Rewriter{Expr: step.expr}.Symbol(f) })
	}
	if step.function != nil {
		l.pending = append(l.pending, func(f *ir.Func) { step.function(l.Lowering, f) })
	}
	gone := l.gone | step.removes&l.Target.Lacks
	if step.expr == nil && step.function == nil {
		l.verify(step.name, gone)
	} else if l.options.Verify {
		l.pending = append(l.pending,
			func(f *ir.Func) { l.require(step.name, ir.VerifyFunc(f), contract.Check(f, gone)) })
	}
}

// runPending runs the pending steps, all of them on one function before the next: most of the cost of a walk is in
// bringing the body into the processor's cache.
func (l *runner) runPending() {
	if len(l.pending) == 0 {
		return
	}
	l.Analyses.Sealed(func() {
		l.Program.EachFunc(l.options.Workers, func(f *ir.Func) {
			for _, step := range l.pending {
				step(f)
			}
		})
	})
	l.pending = nil
}

// verify checks the whole program, if that was asked for.
func (l *runner) verify(stage string, gone target.Feature) {
	if !l.options.Verify {
		return
	}
	l.require(stage, ir.Verify(l.Program))
	for s := range l.Program.Symbols {
		l.require(stage, contract.Check(s, gone))
	}
}

// require panics on a fault, unless a pass has already reported what it had to leave.
func (l *runner) require(stage string, faults ...error) {
	if err := errors.Join(faults...); err != nil && !l.Diags.HasErrors() {
		panic(fmt.Errorf("after %s: %w", stage, err))
	}
}
