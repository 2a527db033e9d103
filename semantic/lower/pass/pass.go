// Package pass holds what a lowering pass is given.
package pass

import (
	"xlate/semantic/analysis/effects"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
)

// Lowering is what the passes of one run share.
type Lowering struct {
	Program     *ir.Program
	Target      target.Target
	Order       ir.Order
	SignedWraps bool // the user's flags define signed overflow
	Diags       *diag.List

	Effects *effects.Summaries // as of the last pass that asked for them
}
