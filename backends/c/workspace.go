package c

import (
	"fmt"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/semantic/ir"
)

// workspaceFiles gives the makefile of a whole build. The sources stay in their folders, and each library's objects are
// compiled once.
func (g *project) workspaceFiles() []backends.File {
	w := g.program.Workspace
	files := backends.KeptFiles(w)
	var b strings.Builder
	objects, needers := g.settings(&b)
	var built []string
	for _, product := range w.Products {
		built = append(built, backends.ProductFile(product))
		if product.Static {
			built = append(built, archiveOf(product))
		}
	}
	backends.MakeList(&b, "OBJECTS", objects)
	backends.MakeList(&b, "PRODUCTS", built)
	b.WriteString("\n.PHONY: all clean\nall: $(PRODUCTS)\n")
	var made []string
	for _, product := range w.Products {
		files = append(files, g.productRules(&b, product)...)
		if link := backends.LinkerName(product); link != "" {
			made = append(made, link)
		}
	}
	compileRules(&b, needers)
	made = append(made, backends.MakeKept(&b, w)...)
	fmt.Fprintf(&b, "\nclean:\n\t%s\n", strings.Join(append([]string{"rm -f $(PRODUCTS) $(OBJECTS)"}, made...), " "))
	return append(files, backends.File{Path: "Makefile", Text: b.String()})
}

func archiveOf(library *ir.Product) string { return backends.MakeName("lib" + library.Name + ".a") }

func (g *project) productRules(b *strings.Builder, product *ir.Product) (files []backends.File) {
	var objects []string
	for _, f := range g.files {
		if f.isCompiled() && slices.Contains(product.Modules, f.module) {
			objects = append(objects, f.object())
		}
	}
	variable := strings.ToUpper(product.Own.Name) + "_OBJECTS"
	b.WriteString("\n")
	backends.MakeList(b, variable, append(objects, backends.KeptObjects(product)...))
	file, variable := backends.ProductFile(product), "$("+variable+")"
	options, script := slices.Clone(product.LinkOptions), ""
	if product.Kind == ir.Library {
		script = product.Own.Name + ".map"
		options = append(options, "-soname="+product.Soname, "--version-script="+script)
		files = append(files, backends.File{Path: script, Text: backends.VersionScript(product)})
	}
	var flags []string
	if product.Kind == ir.Library {
		flags = append(flags, "-shared")
	}
	for _, option := range options {
		flags = append(flags, "-Xlinker", option)
	}
	flags = append(flags, libraryFlags(product.Libs, product.LibDirs)...)
	fmt.Fprintf(b, "%s\n\t%s $(LDLIBS)\n", strings.TrimSpace(file+": "+variable+" "+script),
		strings.TrimSpace("$(CC) $(CFLAGS) $(LDFLAGS) -o $@ "+variable+" "+backends.InRecipe(flags...)))
	if link := backends.LinkerName(product); link != "" {
		fmt.Fprintf(b, "\tln -sf $@ %s\n", link)
	}
	if product.Static {
		fmt.Fprintf(b, "\n%s: %s\n\trm -f $@\n\t$(AR) qcs $@ $^\n", archiveOf(product), variable)
	}
	return files
}

// isTaken tells whether the makefile, or something that it builds, has this name.
func (g *project) isTaken(name string) bool {
	w := g.program.Workspace
	if w == nil {
		return name == g.options.Name || name == "Makefile"
	}
	return name == "Makefile" || name == "kept" ||
		slices.ContainsFunc(w.Products, func(p *ir.Product) bool { return backends.ProductFile(p) == name })
}

// BuildWorkspace implements backends.Generator.
func (g Generator) BuildWorkspace(product *ir.Product) backends.Build {
	build := g.Build(product.Name, product.Kind)
	build.Artifact, build.QuickArtifact = backends.ProductFile(product), backends.ProductFile(product)
	return build
}
