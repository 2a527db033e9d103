// Package pass holds what a lowering pass is given.
package pass

import (
	"xlate/semantic/analysis"
	"xlate/semantic/infer/pointers"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
)

// Lowering is what the passes of one run share.
type Lowering struct {
	Program     *ir.Program
	Target      target.Target
	Order       ir.Order
	SignedWraps bool              // the user's flags define signed overflow
	Pointers    *pointers.Options // nil if they all stay raw
	Workers     int
	Diags       *diag.List

	// Analyses holds what is known of the program. A function step gets only those that its row asks for.
	Analyses *analysis.Cache
}
