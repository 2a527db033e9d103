package ada

import (
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// startCall calls main or a constructor with as many of the process's arguments as it takes.
func (p *printer) startCall(f *ir.Func) value {
	var args []value
	for i, v := range f.Params[:min(len(f.Params), 3)] {
		given := []string{"Argument_Count", "Argument_Vector", "Environment_Vector"}[i]
		args = append(args, p.convert(name(p.runtimeName(given)), []ir.Type{ir.Int, voidPointer, voidPointer}[i],
			v.Type))
	}
	return call(p.nameOf(f), args...)
}

// libraryUnit writes a unit that stands outside the packages of the program.
func (g *project) libraryUnit(
	unitName, opening string, clauses func(w *layout.Writer, needs []*item), write func(p *printer),
) backends.File {
	it := &item{Home: &unit{Name: unitName, Rank: len(g.units)}}
	g.fill(it, write)
	for _, needed := range it.Needs {
		needed.Public = true
	}
	w := layout.NewWriter(indentation, g.options.LineWidth)
	newContext(it.Home).clauses(w, []*item{it})
	clauses(w, it.Needs)
	w.Blank()
	w.Line(opening + unitName + " is")
	return backends.File{Path: sourcePath(unitName, ".adb"), Text: w.String() + it.Text + "end " + unitName + ";\n"}
}

// printStart writes the main procedure, and the package that starts a library and runs the constructors.
func (g *project) printStart() (files []backends.File) {
	constructors, destructors := backends.StartAndEnd(g.program)
	if ir.Platform.Bare {
		g.refuseStartUp(append(constructors, destructors...))
		return nil
	}
	library := g.program.Kind == ir.Library
	g.starts = library || len(constructors)+len(destructors) > 0
	if g.starts {
		spec := "package " + startName + " is\n   pragma Elaborate_Body;\nend " + startName + ";\n"
		files = append(files, backends.File{Path: sourcePath(startName, ".ads"), Text: spec})
		files = append(files, g.libraryUnit(startName, "package body ", elaborateAll, func(p *printer) {
			if library {
				p.keepHostSignals()
				p.runAtUnload(destructors)
				destructors = nil
			}
			if library && len(constructors) == 0 {
				return
			}
			p.beginUnit()
			p.startLikeC()
			for _, f := range slices.Backward(destructors) {
				p.Line(call(p.runtimeName("Run_At_Exit"), name(p.nameOf(f)+"'Address")).text + ";")
			}
			for _, f := range constructors {
				p.startStatement(f)
			}
		}))
	}
	if main := g.program.Main; main != nil {
		files = append(files, g.libraryUnit(g.mainName(), "procedure ", g.mainClauses, func(p *printer) {
			p.beginUnit()
			if !g.starts {
				p.startLikeC()
			}
			if ir.IsVoid(main.Type.Result) {
				p.startStatement(main)
			} else {
				p.Line(call(p.runtimeName("Exit_Process"),
					p.convert(p.startCall(main), main.Type.Result, ir.Int)).text + ";")
			}
		}))
	}
	return files
}

func (p *printer) beginUnit() {
	p.Dedent()
	p.Line("begin")
	p.Indent()
}

func (p *printer) startStatement(f *ir.Func) {
	if v := p.startCall(f); ir.IsVoid(f.Type.Result) {
		p.Line(v.text + ";")
	} else {
		p.Line(call(p.use(p.ignoring(f.Type.Result)), v).text + ";")
	}
}

func elaborateAll(w *layout.Writer, needs []*item) {
	var names []string
	for _, it := range needs {
		names = append(names, it.Home.Name)
	}
	if names == nil {
		return
	}
	w.Line("pragma Elaborate_All" + layout.List(" (", slices.Compact(slices.Sorted(slices.Values(names))), ")") + ";")
}

// mainClauses names every package, since some are there only for what they export.
func (g *project) mainClauses(w *layout.Writer, needs []*item) {
	if g.starts {
		w.Line("with " + startName + ";")
	}
	for _, u := range g.units[1:] {
		exports := slices.ContainsFunc(u.Items, func(it *item) bool { return strings.Contains(it.Text, "Export,") })
		if exports && !slices.ContainsFunc(needs, func(it *item) bool { return it.Home == u }) {
			w.Line("with " + u.Name + ";")
		}
	}
}

// startLikeC undoes GNAT's start-up, before any of the program's code runs. A library's client has none.
func (p *printer) startLikeC() {
	if p.program.Kind == ir.Executable {
		p.Line(p.runtimeName("Default_Fault_Signals") + ";")
	}
}

func quoted(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

func quotedList(texts ...string) string {
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = layout.Text(quoted(text))
	}
	return layout.List("(", items, ")")
}

func (g *project) linkSwitches() (switches []string) {
	for _, dir := range g.options.LibDirs {
		switches = append(switches, "-L"+dir)
	}
	for _, lib := range g.options.Libs {
		switches = append(switches, "-l"+lib)
	}
	if g.program.Kind != ir.Bindings && !slices.Contains(switches, "-lm") {
		switches = append(switches, "-lm")
	}
	switches = append(switches, backends.AliasOptions(g.program)...)
	return switches
}

var projectKeywords = strings.Fields("project extends external external_as_list aggregate library configuration")

func projectName(wish string) string {
	project := capitalised(wish)
	if folded := strings.ToLower(project); slices.Contains(keywords, folded) ||
		slices.Contains(projectKeywords, folded) {
		project += "_Project"
	}
	return project
}

func section(w *layout.Writer, title string, lines ...string) {
	w.Blank()
	w.Line(layout.Block("package "+title+" is", lines, "end "+title+";"))
}

func modeVariable(w *layout.Writer) {
	w.Line(`type Mode_Type is ("optimised", "debug");`)
	w.Line(`Mode : Mode_Type := external ("MODE", "optimised");`)
	w.Blank()
}

func compilerSettings(more ...string) []string {
	likeC := []string{"-gnatp"}
	if !ir.Platform.Bare {
		likeC = append(likeC, "-gnatE")
	}
	likeC = append(append(likeC, "-fno-strict-aliasing", "-fwrapv"), more...)
	return []string{
		"--  As in C: no checks, any pointer may reach any object, and files may use each other.",
		layout.Group("Like_C := " + quotedList(likeC...) + ";"),
		"--  GNAT 12's points-to analysis misses some accesses through converted addresses.",
		layout.Block("case Mode is", []string{
			`when "optimised" =>` + layout.Hang +
				`for Default_Switches ("Ada") use Like_C & ("-O2", "-gnatn", "-fno-tree-pta");`,
			`when "debug" => for Default_Switches ("Ada") use Like_C & ("-O0");`,
		}, "end case;"),
	}
}

func (g *project) projectFile() backends.File {
	project, w := projectName(g.options.Name), layout.NewWriter(indentation, g.options.LineWidth)
	w.Line(map[bool]string{true: "library "}[g.program.Kind == ir.Library] + "project " + project + " is")
	w.Indent()
	modeVariable(w)
	g.sourceDirectories(w)
	w.Line(`for Object_Dir use "obj/" & Mode;`)
	switch main := strings.ToLower(g.mainName()) + ".adb"; g.program.Kind {
	case ir.Executable:
		w.Line(`for Exec_Dir use "bin";`)
		w.Line("for Main use " + quotedList(main) + ";")
		section(w, "Builder", "for Executable ("+quoted(main)+") use "+layout.Text(quoted(g.options.Name))+";")
		section(w, "Binder", `for Default_Switches ("Ada") use ("-static");`)
		section(w, "Linker", `for Default_Switches ("Ada") use `+quotedList(g.linkSwitches()...)+";")
	case ir.Library:
		w.Line("for Library_Name use " + layout.Text(quoted(g.options.Name)) + ";")
		w.Line(`for Library_Dir use "lib";`)
		if ir.Platform.Bare {
			w.Line(`for Library_Kind use "static";`)
			break
		}
		w.Line(`for Library_Kind use "dynamic";`)
		w.Line("for Library_Interface use " + quotedList(g.writtenUnits()...) + ";")
		options := quotedList(append(g.linkSwitches(), wrapStartUp)...)
		if g.hiddenSymbols() != nil {
			w.Line(`for Library_Symbol_Policy use "unrestricted";`)
			options += " &" + layout.Hang + `("-Wl,--version-script=" & project'Project_Dir & "` + hiddenFile + `")`
		}
		w.Line("for Library_Options use " + options + ";")
	default: // the others need nothing here
	}
	settings := g.keptSwitches()
	if g.restrictions() != nil {
		settings = append(settings, "for Local_Configuration_Pragmas use "+quoted(restrictionsFile)+";")
	}
	section(w, "Compiler", append(settings, compilerSettings(g.vectorSwitches()...)...)...)
	w.Dedent()
	w.Line("end " + project + ";")
	return backends.File{Path: g.options.Name + ".gpr", Text: w.String()}
}

func (g *project) writtenUnits() (names []string) {
	for _, u := range g.units {
		if u.Written {
			names = append(names, u.Name)
		}
	}
	if g.starts {
		names = append(names, startName)
	}
	return names
}
