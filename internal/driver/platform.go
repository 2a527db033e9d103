package driver

import (
	"xlate/frontend/project"
	"xlate/semantic/ir"
	"xlate/semantic/platform"
	"xlate/support/diag"
	"xlate/support/source"
)

// usePlatform makes the platform of the units' compilers the one that types are measured for. It tells whether
// they have one, and only one.
func usePlatform(units []project.Unit, diags *diag.List) bool {
	var common *platform.Platform
	asked := map[string]bool{}
	for _, unit := range units {
		if asked[unit.Preprocess.Predefined] {
			continue
		}
		asked[unit.Preprocess.Predefined] = true
		found, err := platform.Identify(unit.Preprocess.Predefined)
		switch {
		case err != nil:
			diags.Errorf(source.Pos{}, "%s: %v", unit.Path, err)
			return false
		case found.Arch != platform.X8664:
			diags.Errorf(source.Pos{}, "%s is compiled for %s, which is not supported", unit.Path, found.Name)
			return false
		case common != nil && found != common:
			diags.Errorf(source.Pos{}, "%s is compiled for %s and %s for %s; translate each platform's files apart",
				units[0].Path, common.Name, unit.Path, found.Name)
			return false
		}
		common = found
	}
	if common != nil {
		ir.UsePlatform(common)
	}
	return true
}
