package lower

import (
	"xlate/semantic/infer"
	"xlate/semantic/infer/pointers"
	"xlate/semantic/infer/tables"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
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

// passByMode serves the targets whose pointers get no kinds.
func passByMode(l *pass.Lowering) {
	if l.Pointers != nil && l.Target.Has(target.UnmarkedHazards) {
		infer.Prune(l.Program)
		pointers.PassByMode(l.Program, *l.Pointers, l.Diags)
		if l.Target.IndexesOnlyArrays {
			tables.Infer(l.Program)
		}
	}
}
