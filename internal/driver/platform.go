package driver

import (
	"xlate/frontend/project"
	"xlate/semantic/ir"
	"xlate/support/diag"
	"xlate/support/source"
)

// usePlatform makes the platform of the units' compilers the one that types are measured for. It tells whether
// they have one, and only one.
func usePlatform(units []project.Unit, diags *diag.List) bool {
	for _, unit := range units {
		if first := units[0]; unit.Platform != first.Platform {
			diags.Errorf(source.Pos{}, "%s is compiled for %s and %s for %s; translate each platform's files apart",
				first.Path, first.Platform.Name, unit.Path, unit.Platform.Name)
			return false
		}
	}
	if len(units) > 0 {
		ir.UsePlatform(units[0].Platform)
	}
	return true
}
