package driver

import (
	"os"
	"path/filepath"
	"slices"

	"xlate/frontend/cpp"
	"xlate/frontend/parse"
	"xlate/frontend/project"
	"xlate/semantic/ir"
	"xlate/semantic/symtab"
	"xlate/support/diag"
	"xlate/support/source"
)

// FindAPI gives what the headers of o.API show to the units, or nil if there are none. One that no unit includes is
// read with the flags of like.
func FindAPI(units []*ir.Unit, like project.Unit, cache *cpp.Cache, o Options, diags *diag.List) *symtab.API {
	if len(o.API) == 0 {
		return nil
	}
	units = slices.Clip(units)
	var own []*source.File
	for _, unit := range units {
		own = append(own, unit.Own...)
	}
	var headers []*source.File
	for _, path := range o.API {
		wanted, err := os.Stat(path)
		if err != nil {
			diags.Errorf(source.Pos{}, "--api: %v", err)
			continue
		}
		at := slices.IndexFunc(own, func(file *source.File) bool {
			found, err := os.Stat(file.Abs)
			return err == nil && os.SameFile(found, wanted)
		})
		if at >= 0 {
			headers = append(headers, own[at])
			continue
		}
		like.Preprocess.Name = ""
		if tokens := preprocessFile(cache, absolute(path), like.Preprocess, diags); tokens != nil {
			if unit := parse.Unit(tokens, parseOptions(like, o), diags); unit != nil {
				headers, units = append(headers, unit.Main), append(units, unit)
			}
		}
	}
	return symtab.FindAPI(headers, units)
}

func absolute(path string) string {
	abs, _ := filepath.Abs(path) // the file was found, so the current folder can be
	return abs
}
