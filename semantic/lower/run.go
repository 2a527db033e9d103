// Package lower rewrites a program until it uses only what a target has. Each rewrite is one pass, and table.go
// orders them.
package lower

import (
	"fmt"
	"slices"

	"xlate/internal/diag"
	"xlate/semantic/infer"
	"xlate/semantic/ir"
	"xlate/semantic/target"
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

	summaries *summaries // as of the last pass that asked for them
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
	for _, step := range chosen {
		l.run(step)
	}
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
		step.program(l)
	}
	if step.function != nil {
		l.program.EachFunc(l.options.Workers, func(f *ir.Func) { step.function(l, f) })
	}
	if l.options.Verify && !l.diags.HasErrors() {
		if err := ir.Verify(l.program); err != nil {
			panic(fmt.Errorf("after %s: %w", step.name, err))
		}
	}
	if l.options.After != nil {
		l.options.After(step.name)
	}
}
