package ada

import (
	"path"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// privateNames match the link names that GNAT and its binder make up.
var privateNames = []string{"*__*", "*_E", "_ada_*", "gnat_*"}

// alone gives g as if it held just one product.
func (g *project) alone(product *ir.Product) *project {
	view := *g
	view.program, view.options = backends.Alone(g.program, product, g.options)
	view.options.Name, view.units = product.Own.Name, []*unit{g.runtime}
	for _, m := range product.Modules {
		view.units = append(view.units, g.unitOf[m])
	}
	return &view
}

func (g *project) findParts() {
	if w := g.program.Workspace; w != nil {
		g.partOf = map[*unit]*ir.Part{g.runtime: w.Parts[0]}
		for m, u := range g.unitOf {
			g.partOf[u] = m.Part
		}
		g.findFirstUsers()
	}
}

// findFirstUsers notes the earliest part that mentions each function type.
func (g *project) findFirstUsers() {
	g.firstUser = map[*shape]*ir.Part{}
	for _, m := range g.program.Modules {
		mentions := ir.TypeMap{Replace: func(t ir.Type) ir.Type {
			if _, ok := t.(*ir.Signature); ok && g.firstUser[g.shapes.of(t)] == nil {
				g.firstUser[g.shapes.of(t)] = m.Part
			}
			return nil
		}}
		for s := range m.Symbols {
			if f, ok := s.(*ir.Func); ok {
				mentions.Of(f.Type.Result)
				for _, param := range f.Type.Params {
					mentions.Of(param.Type)
				}
			} else {
				mentions.Declarations(s)
			}
			for root := range ir.Roots(s) {
				ir.Walk(root, func(n ir.Node) bool {
					if d, ok := n.(*ir.Declare); ok {
						mentions.Of(d.Var.Type)
					} else if !is[*ir.FuncRef](n) {
						mentions.Node(n)
					}
					return true
				})
			}
		}
	}
}

// mayPlaceCallback tells whether every user of a function type could see its access type in home.
func (g *project) mayPlaceCallback(sig *ir.Signature, home *unit) bool {
	part := g.partOf[home]
	return part == nil || part.Common && part == g.firstUser[g.shapes.of(sig)] || part == g.partOf[g.homeOf(sig)]
}

// workspace writes a project for each part, and one that aggregates those of the products.
func (g *project) workspace() backends.Output {
	w := g.program.Workspace
	var starts []backends.File
	views := map[*ir.Product]*project{}
	for _, product := range w.Products {
		views[product] = g.alone(product)
		for _, file := range views[product].printStart() {
			file.Path = path.Join(backends.Folder(product.Own), file.Path)
			starts = append(starts, file)
		}
	}
	g.publish()
	out := g.packages()
	folders := map[string]string{}
	for u, part := range g.partOf {
		folders[sourcePath(u.Name, "")] = backends.Folder(part)
	}
	out.Move(func(file string) string { return path.Join(folders[strings.TrimSuffix(file, path.Ext(file))], file) })
	out.Files, out.NameOf = slices.Concat(out.Files, starts, backends.KeptFiles(w)), g.names.Of
	var aggregated []string
	for _, part := range w.Parts {
		out.Files = append(out.Files, g.partProject(part, views[part.Product])...)
		if part.Product != nil {
			aggregated = append(aggregated, projectPath(part))
		}
	}
	root := layout.NewWriter(indentation, g.options.LineWidth)
	root.Line(layout.Block("aggregate project Workspace is",
		[]string{"for Project_Files use " + quotedList(aggregated...) + ";"}, "end Workspace;"))
	out.Files = append(out.Files, backends.File{Path: "workspace.gpr", Text: root.String()})
	return out
}

func partName(part *ir.Part) string {
	if part.Name == "workspace" {
		return "Workspace_Project"
	}
	return projectName(part.Name)
}

func projectPath(part *ir.Part) string {
	return backends.Folder(part) + "/" + strings.ToLower(partName(part)) + ".gpr"
}

// usedParts adds to a part's uses those that hold the access and array types which its packages name.
func (g *project) usedParts(part *ir.Part) []*ir.Part {
	used := map[*ir.Part]bool{}
	for u, home := range g.partOf {
		if home != part {
			continue
		}
		for _, it := range slices.Concat(u.Items, u.Helpers) {
			for _, needed := range it.Needs {
				used[g.partOf[needed.Home]] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(g.program.Workspace.Parts), func(other *ir.Part) bool {
		return other == part || !used[other] && !slices.Contains(part.Uses, other)
	})
}

// hasAda tells whether any package is written in the folder of a part.
func (g *project) hasAda(part *ir.Part) bool {
	return part.Product != nil ||
		slices.ContainsFunc(g.units, func(u *unit) bool { return u.Written && g.partOf[u] == part })
}

// partProject writes the project of a part; view is that of its product. A shared library cannot link the objects of
// other projects, so it compiles their sources itself.
func (g *project) partProject(part *ir.Part, view *project) []backends.File {
	base, product := g.program.Workspace.Parts[0], part.Product
	library := product != nil && product.Kind == ir.Library
	withs, sources, kept := g.usedParts(part), []*ir.Part{part}, part.Kept
	if library {
		withs, sources, kept = nil, slices.Concat(withs, sources), product.Kept
	}
	kept = slices.DeleteFunc(slices.Clone(kept), func(k *ir.Kept) bool { return k.Data != nil })
	w := layout.NewWriter(indentation, g.options.LineWidth)
	for _, used := range withs {
		w.Line("with " + quoted("../../"+projectPath(used)) + ";")
	}
	w.Blank()
	w.Line(map[bool]string{true: "library "}[library] + "project " + partName(part) + " is")
	w.Indent()
	mode := partName(base) + ".Mode"
	if len(withs) == 0 {
		mode = "Mode"
		modeVariable(w)
	}
	g.sourceAttributes(w, sources, kept)
	w.Line(`for Object_Dir use "../../obj/" & ` + mode + ` & "/` + part.Name + `";`)
	var files []backends.File
	if library {
		files = view.libraryAttributes(w, product, g.writtenIn(sources))
	} else if product != nil {
		view.programAttributes(w, product)
	}
	settings := []string{`for Default_Switches ("Ada") use ` + partName(base) + `.Compiler'Default_Switches ("Ada");`}
	if len(withs) == 0 {
		// A program drops what it does not reach, and with that the imports that only other programs define.
		settings = compilerSettings(append(g.vectorSwitches(), "-ffunction-sections", "-fdata-sections")...)
	}
	for _, k := range kept {
		settings = append(settings,
			"for Switches ("+quoted(k.Name+".c")+") use "+quotedList(backends.KeptFlags(k)...)+";")
	}
	section(w, "Compiler", settings...)
	w.Dedent()
	w.Line("end " + partName(part) + ";")
	return append(files, backends.File{Path: projectPath(part), Text: w.String()})
}

func (g *project) sourceAttributes(w *layout.Writer, parts []*ir.Part, kept []*ir.Kept) {
	var folders, languages, others []string
	for i, part := range parts {
		if !g.hasAda(part) {
			continue
		}
		languages, folders = []string{"Ada"}, append(folders, "../../"+backends.Folder(part)+"/src")
		if i == len(parts)-1 {
			folders[len(folders)-1] = "src"
		}
	}
	if len(kept) > 0 {
		languages, folders = append(languages, "C"), append(folders, "../../kept")
		for _, other := range backends.AllKept(g.program.Workspace) {
			if other.Data == nil && !slices.Contains(kept, other) {
				others = append(others, other.Name+".c")
			}
		}
		w.Line("for Languages use " + quotedList(languages...) + ";")
	}
	w.Line("for Source_Dirs use " + quotedList(folders...) + ";")
	if others != nil {
		w.Line("for Excluded_Source_Files use " + quotedList(others...) + ";")
	}
}

func (g *project) writtenIn(parts []*ir.Part) (names []string) {
	for _, u := range g.units {
		if u.Written && slices.Contains(parts, g.partOf[u]) {
			names = append(names, u.Name)
		}
	}
	return append(names, startName)
}

// productSwitches gives the list of a product's switches for the linker.
func (g *project) productSwitches(product *ir.Product, more ...string) string {
	var switches []string
	for _, kept := range product.Kept {
		if kept.Data != nil {
			switches = append(switches, "Project'Project_Dir & "+quoted("../../"+backends.KeptPath(kept, ".o")))
		} else if product.Kind == ir.Executable {
			switches = append(switches, quoted("-Wl,-u,"+kept.Name))
		}
	}
	for _, option := range product.LinkOptions {
		switches = append(switches, quoted("-Wl,"+option))
	}
	switches = append(switches, more...)
	for _, each := range g.linkSwitches() {
		switches = append(switches, quoted(each))
	}
	for i, each := range switches {
		switches[i] = layout.Text(each)
	}
	return layout.List("(", switches, ")")
}

func (g *project) programAttributes(w *layout.Writer, program *ir.Product) {
	main := strings.ToLower(g.mainName()) + ".adb"
	w.Line(`for Exec_Dir use "../../bin";`)
	w.Line("for Main use " + quotedList(main) + ";")
	section(w, "Builder", "for Executable ("+quoted(main)+") use "+layout.Text(quoted(program.Name))+";")
	section(w, "Binder", `for Default_Switches ("Ada") use ("-static");`)
	section(w, "Linker", `for Default_Switches ("Ada") use `+g.productSwitches(program, `"-Wl,--gc-sections"`)+";")
}

func (g *project) libraryAttributes(w *layout.Writer, library *ir.Product, units []string) []backends.File {
	name := strings.ToLower(legal(library.Name)) // GNAT names its start-up routines after it
	w.Line("for Library_Name use " + layout.Text(quoted(name)) + ";")
	if library.Soname != "lib"+name+".so" {
		w.Line("for Library_Version use " + layout.Text(quoted(library.Soname)) + ";")
	}
	w.Line(`for Library_Dir use "../../lib";`)
	w.Line(`for Library_ALI_Dir use "../../obj/` + library.Own.Name + `";`)
	w.Line(`for Library_Kind use "dynamic";`)
	w.Line(`for Library_Symbol_Policy use "unrestricted";`)
	w.Line("for Library_Interface use " + quotedList(units...) + ";")
	w.Line("for Library_Options use " + g.productSwitches(library, quoted(wrapStartUp),
		quoted("-Wl,-soname="+library.Soname), `"-Wl,--version-script=" & Project'Project_Dir & "exports.map"`) + ";")
	private := append(slices.Clone(privateNames), name+"init", name+"final")
	for _, unit := range units {
		private = append(private, strings.ToLower(unit)+"[BS]") // the versions of its body and specification
	}
	script := backends.VersionScript(library, private...)
	return []backends.File{{Path: backends.Folder(library.Own) + "/exports.map", Text: script}}
}

// BuildWorkspace implements backends.Generator.
func (g Generator) BuildWorkspace(product *ir.Product) backends.Build {
	build := g.Build(product.Name, product.Kind)
	if product.Kind == ir.Library {
		build.Artifact, build.QuickArtifact = "lib/"+product.Soname, "lib/"+product.Soname
	}
	return build
}
