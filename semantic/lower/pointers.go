package lower

import (
	"xlate/semantic/infer/pointers"
	"xlate/semantic/lower/pass"
)

const pointersPass = "pointers"

func provePointers(l *pass.Lowering) {
	if l.Pointers != nil {
		pointers.Run(l.Program, *l.Pointers, l.Workers, l.Diags)
		settle(l)
	}
}
