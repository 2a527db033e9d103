package rewrite

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"xlate/frontend/cpp"
	"xlate/frontend/project"
	"xlate/internal/driver"
	"xlate/semantic/ir"
	"xlate/semantic/symtab"
	"xlate/support/diag"
	"xlate/support/source"
)

// Analysis is one version of the sources, as xlate's front end reads it.
type Analysis struct {
	Program *ir.Program

	texts       map[string]string // of the files that differ from those on disk, by real path
	units       []*unitFacts      // in the order of the project's units
	files       map[string]*source.File
	definitions map[source.Pos]*cpp.Macro
	macros      map[nameInFile]*ir.Macro
	repeated    map[*cpp.Macro]bool         // some unit reads the #define twice
	takers      map[source.Pos][]*unitFacts // the units that take each branch
	lineUses    map[*source.File][]int32
	terminators map[*source.File][]terminator
	warnings    map[int]map[warning]bool // the compiler's, for the units that were asked about
	cache       *cpp.Cache
	mu          sync.Mutex

	configurations *configurations // see configurationsOf
}

// unitFacts is what is kept of a unit's preprocessing.
type unitFacts struct {
	main     *source.File
	own      []*source.File
	includes []cpp.Include // of own files
	branches []cpp.Branch
	// includesOf lists the #include lines that each file ran, system headers too. Under nil is -include.
	includesOf map[*source.File][]cpp.Include
	// paths gives, for each file, the offsets of the #include lines that first lead to it.
	paths map[*source.File][]int32
}

// terminator is a ';' or '}' that stands outside all braces.
type terminator struct {
	offset    int32
	brace     bool
	fromMacro bool
}

// analyse reads the sources with texts in place of the files on disk. It gives nil after errors.
func (w *Workspace) analyse(texts map[string]string, diags *diag.List) *Analysis {
	a := &Analysis{
		texts: texts, files: map[string]*source.File{}, definitions: map[source.Pos]*cpp.Macro{},
		repeated: map[*cpp.Macro]bool{}, takers: map[source.Pos][]*unitFacts{}, lineUses: map[*source.File][]int32{},
		terminators: map[*source.File][]terminator{}, warnings: map[int]map[warning]bool{},
	}
	cache := cpp.NewCache()
	a.cache = cache
	for path, text := range texts {
		cache.Overlay(path, text)
	}
	options := w.options.Options
	options.Generator, options.Preprocessed, options.Config.Style.Comments = nil, a.record, true
	var units []*ir.Unit
	for inputs := range w.configurationsGiven() {
		read := driver.ReadUnits(inputs, cache, options, diags)
		if read == nil {
			return nil
		}
		slices.SortFunc(a.units[len(units):], func(x, y *unitFacts) int { return cmp.Compare(x.main.Abs, y.main.Abs) })
		units = append(units, read...)
	}
	for file, list := range a.terminators {
		slices.SortFunc(list, func(x, y terminator) int { return cmp.Compare(x.offset, y.offset) })
		a.terminators[file] = slices.Compact(list)
	}
	api := driver.FindAPI(units, w.project.Units[0], cache, options, diags)
	if diags.HasErrors() {
		return nil
	}
	// The files need not make one program, so names that several of them define are no fault here.
	a.Program = symtab.Link(units, &diag.List{})
	if api != nil {
		api.Limit(a.Program)
	}
	a.indexMacros()
	return a
}

// configurationsGiven splits the units, which under --vary list the same files once for each combination.
func (w *Workspace) configurationsGiven() iter.Seq[[]project.Unit] {
	units := w.project.Units
	again := slices.IndexFunc(units[1:], func(u project.Unit) bool { return u.Path == units[0].Path })
	if again < 0 || w.project.Capture != nil {
		return slices.Chunk(units, len(units))
	}
	return slices.Chunk(units, again+1)
}

func (a *Analysis) record(unit *cpp.Unit) {
	facts := &unitFacts{
		main: unit.Main, own: unit.Own, branches: unit.Branches, paths: map[*source.File][]int32{unit.Main: {}},
		includesOf: map[*source.File][]cpp.Include{},
	}
	for i, include := range unit.Includes {
		facts.includesOf[include.Pos.File] = append(facts.includesOf[include.Pos.File], include)
		if include.Own {
			facts.includes = append(facts.includes, include)
		}
		if facts.paths[include.File] != nil {
			continue
		}
		facts.paths[include.File] = facts.pathTo(include.Pos)
		if include.Pos.File == nil {
			facts.paths[include.File] = []int32{int32(i - len(unit.Includes))}
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.units = append(a.units, facts)
	for _, file := range unit.Own {
		a.files[file.Abs] = file
	}
	for _, branch := range unit.Branches {
		if branch.Taken {
			a.takers[branch.Pos] = append(a.takers[branch.Pos], facts)
		}
	}
	for _, pos := range unit.LineUses {
		a.lineUses[pos.File] = append(a.lineUses[pos.File], pos.Off)
	}
	read := map[*cpp.Macro]bool{}
	for _, d := range unit.Definitions {
		if d.Own {
			a.definitions[d.Macro.Pos] = d.Macro
			a.repeated[d.Macro] = a.repeated[d.Macro] || read[d.Macro]
			read[d.Macro] = true
		}
	}
	a.recordTerminators(unit)
}

func (a *Analysis) recordTerminators(unit *cpp.Unit) {
	depth := 0
	for i := range unit.Tokens {
		t := &unit.Tokens[i]
		switch t.Text {
		case "{":
			depth++
		case "}":
			depth--
		}
		if depth > 0 || t.Flags&cpp.System != 0 || t.Text != ";" && t.Text != "}" {
			continue
		}
		pos := t.Pos
		for r := t.Region; r >= 0; r = unit.Regions[r].Parent {
			pos = unit.Regions[r].Pos
		}
		a.terminators[pos.File] = append(a.terminators[pos.File], terminator{pos.Off, t.Text == "}", t.Region >= 0})
	}
}

func (u *unitFacts) pathTo(pos source.Pos) []int32 {
	return append(slices.Clip(u.paths[pos.File]), pos.Off)
}

// Before implements macro.Reading.
func (a *Analysis) Before(first, second source.Pos) bool {
	if first.File == nil || first.File == second.File && first.Off >= second.Off {
		return first.File == nil
	}
	for _, u := range a.units {
		if u.paths[second.File] != nil &&
			(u.paths[first.File] == nil || slices.Compare(u.pathTo(first), u.pathTo(second)) >= 0) {
			return false
		}
	}
	return true
}

// lineMatters tells whether __LINE__ gives the number of a line between two offsets of a file.
func (a *Analysis) lineMatters(file *source.File, from, to int32) bool {
	return slices.ContainsFunc(a.lineUses[file], func(offset int32) bool { return offset >= from && offset < to })
}

// Find gives this version's one macro of that name in the file with that real path, or nil.
func (a *Analysis) Find(path, name string) *ir.Macro { return a.macros[nameInFile{path, name}] }

type nameInFile struct{ path, name string }

func (a *Analysis) indexMacros() {
	a.macros = map[nameInFile]*ir.Macro{}
	for _, m := range a.Program.Macros {
		if m.Pos.File == nil {
			continue
		}
		id := nameInFile{m.Pos.File.Abs, m.Name}
		if _, repeated := a.macros[id]; repeated {
			m = nil
		}
		a.macros[id] = m
	}
}
