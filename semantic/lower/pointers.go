package lower

import (
	"xlate/semantic/infer"
	"xlate/semantic/infer/pointers"
	"xlate/semantic/lower/pass"
)

const pointersPass = "pointers"

func provePointers(l *pass.Lowering) {
	if l.Pointers != nil {
		infer.Prune(l.Program)
		pointers.Run(l.Program, *l.Pointers, l.Workers, l.Diags)
	}
	if l.Pointers != nil && l.Pointers.Checked {
		settle(l)
	}
}
