package ada

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// importAgain takes the body from each function that only calls through the loader, and gives their indexes. As imports
// at an address they have the anonymous access parameters that they have when linked.
func importAgain(program *ir.Program) map[*ir.Func]int64 {
	indexes, loader := map[*ir.Func]int64{}, program.Binding.Loader
	for f := range program.Funcs {
		if loader == nil || len(f.Body.Stmts) != 1 {
			continue
		}
		var call *ir.Call
		switch s := f.Body.Stmts[0].(type) {
		case *ir.Return:
			call, _ = s.Value.(*ir.Call)
		case *ir.ExprStmt:
			call, _ = s.X.(*ir.Call)
		}
		if call == nil || !slices.EqualFunc(call.Args, f.Params, ir.RefersTo) ||
			!ir.Identical(call.Signature(), f.Type) {
			continue
		}
		if address, ok := ir.WithoutCasts(call.Func).(*ir.Call); ok && address.Callee() == loader.Address {
			indexes[f], _ = ir.ConstInt(address.Args[0])
			f.Body, f.Params, f.Defined = nil, nil, false
		}
	}
	return indexes
}

func (g *project) printLoaded(heading *item, f *ir.Func, d *ir.Decl) {
	definition := &item{Home: heading.Home, Name: heading.Name, Heading: heading, IsBody: true, Freezes: true}
	heading.Definition, heading.Home.Items = definition, append(heading.Home.Items, definition)
	g.fill(heading, func(p *printer) {
		p.prototypeNotes(f)
		p.commented(&d.Comments, func() {
			p.Line(p.importProfile(heading.Name, f.Type) + aspects("Convention => C") + ";")
		})
	})
	g.fill(definition, func(p *printer) {
		p.need(heading)
		own := g.names.Scope()
		own.Reserve(g.names.Params(f.Type)...)
		address, target := own.Add(0, "Found"), own.Add(1, "Target")
		p.Line(layout.Group(p.importProfile(heading.Name, f.Type) + layout.Return + "is"))
		p.Indent()
		p.Line(fmt.Sprintf("%s : constant %s := %s (%d);", address, p.typeName(voidPointer),
			p.nameOf(g.program.Binding.Loader.Address), g.loaded[f]))
		p.Line(p.importProfile(target, f.Type) + aspects("Import", "Convention => C", "Address => "+address) + ";")
		p.beginUnit()
		var args []value
		for _, param := range g.names.Params(f.Type) {
			args = append(args, name(param))
		}
		p.Line(map[bool]string{false: "return "}[ir.IsVoid(f.Type.Result)] + call(target, args...).text + ";")
		p.Dedent()
		p.Line("end " + heading.Name + ";")
	})
}

//go:embed bindings/loader.ad?
var loaderFiles embed.FS

// withLoader puts the loader in place of the package that was printed for it.
func (g *project) withLoader(files []backends.File) []backends.File {
	loader := g.program.Binding.Loader
	if loader == nil {
		return files
	}
	home := g.items[loader.Address].Home.Name
	var symbols strings.Builder
	for i, name := range loader.Symbols {
		fmt.Fprintf(&symbols, "         when %d => return %s;\n", i, quoted(name))
	}
	filler := strings.NewReplacer("$UNIT", home, "$ADDRESS", g.names.Of(loader.Address), "$SYMBOLS", symbols.String(),
		"$COUNT", fmt.Sprint(len(loader.Symbols)))
	files = slices.DeleteFunc(files, func(f backends.File) bool { return f.Path == sourcePath(home, ".ads") })
	for _, extension := range []string{".ads", ".adb"} {
		text, _ := loaderFiles.ReadFile("bindings/loader" + extension) // it is embedded
		files = append(files, backends.File{Path: sourcePath(home, extension), Text: filler.Replace(string(text))})
	}
	return files
}
