package driver

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"xlate/frontend/project"
	"xlate/semantic/ir"
)

// job is one program or library to make.
type job struct {
	name, folder string
	units        []project.Unit
}

// plan makes one job of all units or, if several define main, one for each of those in a folder of its own.
func plan(units []surveyed, name string) []job {
	definers := map[string][]int{}
	for i, u := range units {
		for _, d := range u.unit.Decls {
			if link := ir.LinkageOrNone(d.Symbol); d.Defines && link.External && link.Defined {
				definers[link.LinkName] = append(definers[link.LinkName], i)
			}
		}
	}
	mains := definers["main"]
	if len(mains) < 2 {
		whole := job{name: cmp.Or(name, defaultName(units, mains))}
		for _, u := range units {
			whole.units = append(whole.units, u.input)
		}
		return []job{whole}
	}
	var jobs []job
	seen := map[string]bool{}
	for _, main := range mains {
		name := stem(units[main].input.Path)
		for n := 1; seen[name]; n++ {
			name = stem(units[main].input.Path) + "_" + strconv.Itoa(n)
		}
		seen[name] = true
		jobs = append(jobs, job{name, name, unitsNeeded(units, main, definers)})
	}
	return jobs
}

// unitsNeeded picks units as a linker picks the members of an archive, and also those with a constructor or
// with something in a named section.
func unitsNeeded(units []surveyed, main int, definers map[string][]int) []project.Unit {
	excluded, taken := make([]bool, len(units)), make([]bool, len(units))
	for _, other := range definers["main"] {
		excluded[other] = other != main
	}
	var take func(i int)
	need := func(s ir.Symbol) {
		link := ir.LinkageOrNone(s)
		if !link.External || link.Defined {
			return
		}
		choice := -1
		for _, i := range definers[link.LinkName] {
			if taken[i] || choice < 0 && !excluded[i] {
				choice = i
			}
		}
		if choice >= 0 {
			take(choice)
		}
	}
	take = func(i int) {
		if taken[i] || excluded[i] {
			return
		}
		taken[i] = true
		for _, d := range units[i].unit.Decls {
			if d.Defines && d.Symbol != nil {
				ir.SymbolUses(d.Symbol, need)
			}
		}
	}
	take(main)
	for i, u := range units {
		for _, d := range u.unit.Decls {
			if f, ok := d.Symbol.(*ir.Func); ok && f.Constructor+f.Destructor > 0 ||
				ir.LinkageOrNone(d.Symbol).Section != "" {
				take(i)
			}
		}
	}
	var needed []project.Unit
	for i, u := range units {
		if taken[i] {
			needed = append(needed, u.input)
		}
	}
	return needed
}

// defaultName is that of the file with main, or of the only file, or else of the current folder.
func defaultName(units []surveyed, mains []int) string {
	if len(mains) > 0 {
		return stem(units[mains[0]].input.Path)
	}
	if dir, err := os.Getwd(); err == nil && len(units) > 1 && filepath.Dir(dir) != dir {
		return stem(dir + ".")
	}
	return stem(units[0].input.Path)
}

// stem never starts with what a build tool would take for a flag or a hidden file.
func stem(path string) string {
	base := filepath.Base(path)
	return cmp.Or(strings.TrimLeft(strings.TrimSuffix(base, filepath.Ext(base)), "-."), "program")
}
