package symtab

import (
	"xlate/semantic/ir"
	"xlate/support/source"
)

// API is what some headers, and the own headers that they include, show to a library's clients.
type API struct {
	Files map[*source.File]bool
	names map[string]bool // for the linker
}

// FindAPI collects what the headers declare in any of the units. It must run before Link, which consumes them.
func FindAPI(headers []*source.File, units []*ir.Unit) *API {
	includes := map[*source.File][]*source.File{}
	for _, unit := range units {
		for _, d := range unit.Decls {
			if d.Include != nil && d.Include.Own {
				includes[d.Pos.File] = append(includes[d.Pos.File], d.Include.File)
			}
		}
	}
	api := &API{Files: map[*source.File]bool{}, names: map[string]bool{}}
	var reach func(files []*source.File)
	reach = func(files []*source.File) {
		for _, file := range files {
			if !api.Files[file] {
				api.Files[file] = true
				reach(includes[file])
			}
		}
	}
	reach(headers)
	for _, unit := range units {
		for _, d := range unit.Decls {
			if linkage := externalOf(d.Symbol); linkage != nil && api.Files[d.Pos.File] {
				api.names[linkage.LinkName] = true
			}
		}
	}
	return api
}

// Declares tells whether the API has a function or variable of this link name.
func (api *API) Declares(name string) bool { return api.names[name] }

// Limit hides every definition that the API does not declare, and marks the records that it does not define.
func (api *API) Limit(p *ir.Program) {
	p.API = api.Files
	for s := range p.Symbols {
		if linkage := externalOf(s); linkage != nil && linkage.Defined && s != ir.Symbol(p.Main) {
			linkage.Hidden = linkage.Hidden || !api.names[linkage.LinkName] && !linkage.Interposes
			linkage.Exported = !linkage.Hidden
		}
		if r, ok := s.(*ir.Record); ok {
			r.Private = r.Complete && !r.System && !api.Files[r.Pos.File]
		}
	}
}
