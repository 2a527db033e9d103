package pascal

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/semantic/ir"
)

// privateNames match the link names that Free Pascal makes up, and those of its own library.
var privateNames = []string{"*$*", "FPC_*", "fpc_*", "*__*", "PASCALMAIN", "INITFINAL", "SI_*", "_FPC_*", "_haltproc",
	"operatingsystem_*", "THREADVARLIST_*", "main", "_start"}

// alone gives g as if it held just one product.
func (g *project) alone(product *ir.Product) *project {
	view := *g
	view.program, view.options = backends.Alone(g.program, product, g.options)
	view.options.Name, view.units = g.names.Claim(product, product.Own.Name+"_main"), []*unit{g.runtime}
	for _, m := range product.Modules {
		view.units = append(view.units, g.unitOf[m])
	}
	if hasKeptStart(product) {
		view.units = append(view.units, &unit{Name: constructorsUnit, Written: true})
	}
	return &view
}

// hasKeptStart tells whether a product may link constructors that are not translated.
func hasKeptStart(product *ir.Product) bool {
	return product.Kind == ir.Executable && len(product.Kept) > 0
}

const constructorsUnit = "c__constructors"

const constructorsSource = `// Runs the constructors of the objects that are not Pascal,
// which Free Pascal's start-up leaves out.
unit ` + constructorsUnit + `;
{$mode objfpc}{$pointermath on}

interface

implementation

type
  TConstructor = procedure(argc: Int32; argv, envp: PPChar); cdecl;

var
  first: Pointer; external name '__init_array_start';
  limit: Pointer; external name '__init_array_end';
  next: PPointer;

initialization
  next := @first;
  while next < PPointer(@limit) do
  begin
    TConstructor(next^)(argc, argv, envp);
    Inc(next);
  end;
end.
`

// workspace writes a folder of units for each part, and a makefile that compiles each unit once.
func (g *project) workspace() backends.Output {
	w := g.program.Workspace
	starts := map[*ir.Product]*item{}
	for _, product := range w.Products {
		starts[product] = g.alone(product).printStart()
	}
	g.publish()
	out := g.writeUnits()
	out.Files, out.NameOf = append(out.Files, g.threadFiles()...), g.names.Of
	if slices.ContainsFunc(w.Products, hasKeptStart) {
		out.Files = append(out.Files, backends.File{Path: constructorsUnit + ".pas", Text: constructorsSource})
	}
	folders := map[string]string{}
	for m, u := range g.unitOf {
		folders[u.Name+".pas"] = backends.Folder(m.Part)
	}
	out.Move(func(file string) string {
		if folders[file] == "" {
			return backends.Folder(w.Parts[0]) + "/" + file
		}
		return folders[file] + "/" + file
	})
	var b strings.Builder
	var built []string
	for _, product := range w.Products {
		built = append(built, backends.ProductFile(product))
	}
	fmt.Fprintf(&b, makefileHead, backends.Folder(w.Parts[0]))
	backends.MakeList(&b, "PRODUCTS", built)
	b.WriteString("\n.PHONY: all clean\n.NOTPARALLEL: # the products share their compiled units\nall: $(PRODUCTS)\n")
	made := []string{"rm -rf obj $(PRODUCTS)"}
	for _, product := range w.Products {
		view := g.alone(product)
		main := view.programFile(starts[product])
		main.Path = path.Join(backends.Folder(product.Own), main.Path)
		out.Files = append(append(out.Files, main), productRules(&b, product, main.Path)...)
		if link := backends.LinkerName(product); link != "" {
			made = append(made, link)
		}
	}
	made = append(made, backends.MakeKept(&b, w)...)
	fmt.Fprintf(&b, "\nclean:\n\t%s\n", strings.Join(made, " "))
	out.Files = append(append(out.Files, backends.KeptFiles(w)...), backends.File{Path: "Makefile", Text: b.String()})
	return out
}

const makefileHead = `FPC ?= fpc
FPCFLAGS ?= -O2
# With -CX and -XX a product takes only the routines that it reaches.
COMPILE = $(FPC) -l- -v0e $(FPCFLAGS) -CX -XX -FUobj -Fi%s '-Fulibraries/*'
sources = $(wildcard $(addsuffix /*,$(1)))
`

func productRules(b *strings.Builder, product *ir.Product, main string) (files []backends.File) {
	var folders, flags []string
	for _, part := range product.Parts {
		folders = append(folders, backends.Folder(part))
	}
	kept := backends.KeptObjects(product)
	for _, option := range slices.Concat(kept, product.LinkOptions) {
		flags = append(flags, "-k"+option)
	}
	libgcc := ""
	if kept != nil {
		libgcc = " -k$$($(CC) -print-libgcc-file-name)"
	}
	fmt.Fprintf(b, "\n%s\n\t@mkdir -p obj\n", strings.TrimSpace(fmt.Sprintf("%s: $(call sources,%s) %s",
		backends.ProductFile(product), strings.Join(folders, " "), strings.Join(kept, " "))))
	if product.Kind == ir.Executable {
		fmt.Fprintf(b, "\t$(COMPILE) -FEobj -oobj/program.out %s\n\tmv obj/program.out $@\n",
			strings.TrimSpace(backends.InRecipe(flags...)+libgcc+" "+backends.InRecipe(main)))
		return nil
	}
	script := path.Join(path.Dir(main), "exports.map")
	flags = append(flags, "-k--version-script="+script)
	fmt.Fprintf(b, "\trm -f obj/link*.res\n\t$(COMPILE) -FEobj -Cn -oobj/library.so %s\n"+
		"\t@# The linker takes one version script, so the compiler's own must go.\n"+
		"\tsed -i '/^VERSION$$/,/^}$$/d' obj/link*.res\n"+
		"\tsed -i %s obj/ppas.sh\n\tsh obj/ppas.sh >/dev/null\n\tmv obj/library.so $@\n",
		backends.InRecipe(flags...)+libgcc+" "+backends.InRecipe(main), "'s/-soname [^ ]*/-soname $@/'")
	if link := backends.LinkerName(product); link != "" {
		fmt.Fprintf(b, "\tln -sf $@ %s\n", link)
	}
	return []backends.File{{Path: script, Text: backends.VersionScript(product, privateNames...)}}
}

// BuildWorkspace implements backends.Generator.
func (g Generator) BuildWorkspace(product *ir.Product) backends.Build {
	file := backends.ProductFile(product)
	return backends.Build{
		Command: []string{"make"}, Artifact: file, Quick: []string{"make", "FPCFLAGS="}, QuickArtifact: file,
		Install: g.Build(product.Name, product.Kind).Install + " make",
	}
}

// hasExportsClause tells whether that clause gives the exported routines their names for the linker.
func (g *project) hasExportsClause() bool {
	return g.program.Kind != ir.Executable && g.program.Workspace == nil
}
