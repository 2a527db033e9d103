package driver

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"xlate/backends"
	"xlate/frontend/cpp"
	"xlate/frontend/project"
	"xlate/internal/config"
	"xlate/semantic/infer"
	"xlate/semantic/infer/natives"
	"xlate/semantic/infer/pointers"
	"xlate/semantic/infer/streams"
	"xlate/semantic/ir"
	"xlate/semantic/lower"
	"xlate/semantic/macro"
	"xlate/semantic/symtab"
	"xlate/semantic/target"
	"xlate/support/diag"
	"xlate/support/source"
)

// Translation is one program, library or set of bindings.
type Translation struct {
	Name     string
	Folder   string // inside the output folder; empty unless the input has several mains
	Units    []project.Unit
	Sources  []*source.File // the own files
	Program  *ir.Program    // as it was printed
	Verdicts []macro.Verdict
	Remarks  []diag.Note // decisions that only the report shows
	Pointers pointers.Report
	LeftOut  []string // the sources of a capture that no product needs
	Output   backends.Output
	Build    backends.Build
}

// Untranslated counts the functions that --keep-going left out.
func (t *Translation) Untranslated() int {
	count := 0
	for s := range t.Program.Symbols {
		if f, ok := s.(*ir.Func); ok && f.Untranslated != "" {
			count++
		}
	}
	return count
}

// Translate makes a translation for each main, or one if there is none. It gives nil after errors.
func Translate(p *project.Project, o Options, diags *diag.List) []*Translation {
	cache := cpp.NewCache()
	if o.Joint != nil {
		cache = o.Joint.Cache()
	}
	if p.Capture != nil {
		return translateBuild(&builder{project: p, options: o, cache: cache}, diags)
	}
	units := readUnits(p.Units, cache, o, diags)
	if units == nil {
		return nil
	}
	jobs := plan(units, cmp.Or(o.Name, o.Namespace))
	if len(jobs) > 1 {
		// What a unit needs depends on all its declarations. Linking consumes units, so each program reads its own.
		units = readWhole(p.Units, cache, o, diags)
		if units == nil {
			return nil
		}
		jobs, units = plan(units, cmp.Or(o.Name, o.Namespace)), nil
	}
	var translations []*Translation
	for _, job := range jobs {
		b := builder{job: job, project: p, options: o, cache: cache}
		translations = append(translations, b.translate(units, diags))
	}
	if slices.Contains(translations, nil) {
		return nil
	}
	return translations
}

// libcParts are the libraries that never call a program's functions by name.
var libcParts = []string{"c", "m", "dl", "pthread", "rt", "util"}

func mayCallBack(lib string) bool { return !slices.Contains(libcParts, lib) }

// builder takes one job through the passes after the survey.
type builder struct {
	job
	project *project.Project
	options Options
	cache   *cpp.Cache
	omitted map[source.Pos]bool // the functions that --keep-going leaves out, by the place of their name
	dumped  bool
	build   *wholeBuild // of a capture
}

// translate starts again without the functions at fault for as long as --keep-going allows.
func (b *builder) translate(units []surveyed, diags *diag.List) *Translation {
	for ; ; units = nil {
		var found diag.List
		if units == nil {
			units = b.read(&found)
		}
		t := b.attempt(units, &found)
		retry := found.HasErrors() && b.options.KeepGoing && t != nil && b.omitCulprits(t.Program, &found, diags)
		if retry {
			continue
		}
		for _, d := range found.Sorted() {
			diags.Add(d)
		}
		if found.HasErrors() {
			return nil
		}
		return t
	}
}

func (b *builder) attempt(units []surveyed, diags *diag.List) *Translation {
	owners := ownersOf(units) // before linking merges the symbols
	var read readings
	if b.build != nil {
		read = noteReadings(units)
	}
	if b.options.Joint != nil && units != nil {
		if b.options.Joint.Parsed(unitsOf(units), diags); diags.HasErrors() {
			return nil
		}
	}
	program := b.link(units, diags)
	if program == nil {
		return nil
	}
	o, language := b.options, b.options.Generator.Target()
	t := &Translation{Name: b.name, Folder: b.folder, Units: b.units, Sources: ownFiles(units), Program: program}
	headers, start := mergeHeaders(units), source.Pos{File: units[0].unit.Main}
	unsignedChar := map[*source.File]bool{}
	for _, u := range units {
		unsignedChar[u.unit.Main] = u.input.UnsignedChar
	}
	clear(units)
	var parted *split
	var keptFiles []backends.File
	var kept []backends.CSource
	steps := []struct {
		doing, stage string
		run          func()
	}{
		{"linking", stageLink, func() {
			refuseEmptyBindings(program, diags)
			if o.Joint != nil {
				o.Joint.Linked(program, diags)
			}
			if b.build == nil && slices.ContainsFunc(b.project.Libs, mayCallBack) {
				symtab.ExportDefinitions(program)
			}
			parted = planSplit(program, language, diags)
			if parted != nil {
				parted.nameCrossings(program, b.name)
				if b.build != nil {
					keptFiles = b.keptInWorkspace(parted, program, read, diags)
				} else {
					keptFiles, kept = b.keptInC(parted, diags)
				}
			}
			read = readings{} // it holds all that linking has merged away
			if !language.Has(target.Aliases) {
				symtab.Unalias(program, diags)
			}
			if !slices.ContainsFunc(b.units, func(u project.Unit) bool { return !u.Freestanding }) {
				symtab.MakeFreestanding(program)
			}
		}},
		{"converting macros", stageMacros, func() {
			t.Verdicts = macro.Fold(program, b.foldingTarget(), macro.Options{
				Rules: o.Config.Macros.Rules, Skip: o.Config.Macros.Skip, NoComments: !o.Config.Style.Comments,
			})
			b.omit(program)
			if parted != nil {
				parted.leaveOut(program, language, diags)
			}
			b.shapeBindings(t, diags)
		}},
		{"analysing", stageInfer, func() {
			t.Remarks = append(t.Remarks, improve(program, language, o.Config.Style)...)
		}},
		{"lowering", StageFinal, func() {
			options := lower.Options{
				Order: ir.Order(o.Config.Dialect.EvaluationOrder), Workers: o.jobs(), Verify: o.Verify,
				Only: o.OnlyLowering, SignedWraps: slices.ContainsFunc(b.units, definesOverflow),
			}
			options.Pointers = b.pointerOptions(t)
			if o.DumpStage != "" {
				options.After = func(stage string) { b.dump(stage, program) }
			}
			lower.Run(program, language, options, diags)
		}},
		{"printing", "", func() {
			if o.Joint != nil {
				if o.Joint.Lowered(program, diags); diags.HasErrors() {
					return
				}
			}
			t.Build = o.Generator.Build(b.name, program.Kind)
			if b.build != nil {
				b.build.plan.Place(program, language.Has(target.Preprocessor))
				t.Build, t.LeftOut = o.Generator.BuildWorkspace(program.Workspace.Products[0]), b.build.leftOut
			}
			t.Output = o.Generator.Generate(program, backends.Options{
				Name: b.name, Libs: b.libraries(program), LibDirs: b.project.LibDirs, Kept: kept,
				LineWidth: o.Config.Style.LineWidth,
				Renames:   o.Config.Names, Workers: o.jobs(), Headers: headers, Owners: owners,
				UnsignedChar: unsignedChar, NativeNames: o.Config.Style.Names == "native",
				Namespace: o.Namespace, NameIsGiven: o.Name != "",
			}, diags)
			t.Output.Files = append(t.Output.Files, keptFiles...)
			macro.CountRestored(t.Verdicts)
			checkNamespace(t, diags)
		}},
	}
	for _, step := range steps {
		o.advance(step.doing, len(steps))
		Guard(start, step.doing, diags, func() {
			step.run()
			if step.stage != "" && !diags.HasErrors() {
				b.finish(step.stage, program)
			}
		})
		if diags.HasErrors() {
			return t
		}
	}
	if o.DumpStage != "" && !b.dumped {
		diags.Warnf(source.Pos{}, "nothing was dumped: this target does not need the stage %s", o.DumpStage)
	}
	return t
}

func definesOverflow(unit project.Unit) bool {
	return slices.Contains(unit.Flags, "-fwrapv") || slices.Contains(unit.Flags, "-fno-strict-overflow")
}

// improve makes the program read as if written in the target, and gives the reasons why a stream stays with libc.
// A target that keeps the preprocessor gets the program as it is: each use of a macro must stay its expansion.
func improve(program *ir.Program, language target.Target, style config.Style) (remarks []diag.Note) {
	if language.Has(target.Preprocessor) {
		return nil
	}
	if style.RemoveUnused {
		infer.RemoveUnused(program)
	}
	natives.Replace(program, language)
	infer.Facts(program)
	if style.UnfoldIO && !program.Freestanding {
		remarks = streams.Unfold(program, language)
	}
	references := style.InferReferences && !ProvesPointers(language, style)
	infer.Types(program, language, infer.Options{Booleans: style.InferBooleans, References: references})
	return remarks
}

func (b *builder) finish(stage string, program *ir.Program) {
	b.dump(stage, program)
	if b.options.Verify {
		if err := ir.Verify(program); err != nil {
			panic(fmt.Errorf("after %s: %w", stage, err))
		}
	}
}

func (b *builder) dump(stage string, program *ir.Program) {
	if stage == b.options.DumpStage {
		b.dumped = true
		_, _ = io.WriteString(b.options.Dump, ir.Dump(program)) // a reader may stop early
	}
}

func ownFiles(units []surveyed) []*source.File {
	var files []*source.File
	for _, u := range units {
		files = append(files, u.unit.Own...)
	}
	slices.SortFunc(files, func(a, b *source.File) int {
		return source.Compare(source.Pos{File: a}, source.Pos{File: b})
	})
	return slices.Compact(files)
}

// ownersOf gives the unit that compiles each function and variable which an included file defines.
func ownersOf(units []surveyed) map[ir.Symbol]*source.File {
	owners := map[ir.Symbol]*source.File{}
	for _, u := range units {
		for _, d := range u.unit.Decls {
			if d.Defines && backends.IsObject(d.Symbol) && d.Pos.File != u.unit.Main {
				owners[d.Symbol] = u.unit.Main
			}
		}
	}
	return owners
}
