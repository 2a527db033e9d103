package ada

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// What Ada's programmers expect of bindings.

func (p *printer) distinctType(t *ir.Typedef) {
	if t.Distinct == ir.Extent {
		p.with("Interfaces.C")
		p.Line("subtype " + p.item.Name + " is Standard.Interfaces.C.size_t;")
		return
	}
	p.Line("type " + p.item.Name + " is new " + p.typeName(t.Type) + ";")
}

func (p *printer) distinctConstant(c *ir.Const) {
	value, _ := ir.ConstBig(c.Value)
	text := value.String()
	if ir.DistinctOf(c.Type).Distinct == ir.Flags && value.Sign() > 0 {
		text = fmt.Sprintf("16#%X#", value)
	}
	p.Line(p.names.Of(c) + " : constant " + p.typeName(c.Type) + " :=" + layout.Hang + text + ";")
}

// printStringOverload adds a subprogram that takes a String wherever f takes a const char *. It is always inlined, so
// that only a client which calls it needs the library to have f.
func (g *project) printStringOverload(original *item, f *ir.Func) {
	if g.program.Kind != ir.Bindings || !backends.TakesText(f) {
		return
	}
	names := g.names.Params(f.Type)
	heading := &item{Home: original.Home, Name: original.Name, Public: true, Freezes: true}
	definition := &item{Home: original.Home, Name: original.Name, Heading: heading, IsBody: true, Freezes: true}
	heading.Definition, original.Home.Items = definition, append(original.Home.Items, heading, definition)
	profile := func(p *printer) string {
		return p.profile(original.Name, f.Type, names, func(i int) string {
			t := f.Type.Params[i].Type
			if backends.IsTextParameter(t) {
				return p.predefinedName("String")
			}
			return p.parameterType(t, f.Body == nil && p.takesAnyAccess(t) || f.Body != nil && p.anonymous[f.Params[i]])
		}, p.typeName)
	}
	g.fill(heading, func(p *printer) { p.Line(profile(p) + aspects("Inline_Always") + ";") })
	g.fill(definition, func(p *printer) {
		p.need(heading)
		p.Line(layout.Group(profile(p) + layout.Return + "is"))
		p.Indent()
		own := g.names.Scope()
		own.Reserve(names...)
		var args []value
		for i, param := range f.Type.Params {
			args = append(args, name(names[i]))
			if backends.IsTextParameter(param.Type) {
				ended := own.Add(i, names[i]+"_Z")
				p.Line(ended + " : aliased constant " + p.predefinedName("String") + " := " + names[i] + " & " +
					p.predefinedName("ASCII") + ".NUL;")
				args[i] = call(p.runtimeName("As_char_Ptr"), name(ended+"'Address"))
			}
		}
		p.beginUnit()
		p.Line(map[bool]string{false: "return "}[ir.IsVoid(f.Type.Result)] + call(p.nameOf(f), args...).text + ";")
		p.Dedent()
		p.Line("end " + original.Name + ";")
	})
}

// predefinedName spells a name of package Standard.
func (p *printer) predefinedName(name string) string {
	if folded := strings.ToLower(name); p.hidden[folded] || p.ownNames[p.item.Home][folded] {
		return "Standard." + name
	}
	return name
}

// preelaborable tells whether a package of bindings, and all that it names, runs no code as the program starts.
func (g *project) preelaborable(u *unit) bool {
	if g.program.Kind != ir.Bindings {
		return false
	}
	seen := map[*unit]bool{u: true}
	for queue := []*unit{u}; len(queue) > 0; queue = queue[1:] {
		for _, it := range slices.Concat(queue[0].Items, queue[0].Helpers) {
			if it.Text != "" && runsAtStart(it) {
				return false
			}
			for _, needed := range it.Needs {
				if !seen[needed.Home] {
					seen[needed.Home], queue = true, append(queue, needed.Home)
				}
			}
		}
	}
	return true
}

var subprogram = regexp.MustCompile(`\A(\s*--.*\n)*\s*(function|procedure) `)

// runsAtStart errs towards yes.
func runsAtStart(it *item) bool {
	if subprogram.MatchString(it.Text) {
		return false
	}
	if v, ok := it.Symbol.(*ir.Var); ok && v.Defined && !isStaticNumber(v.Init) {
		return true
	}
	if c, ok := it.Symbol.(*ir.Const); ok && ir.IsPointer(c.Type) && !ir.IsZero(c.Value) {
		return true
	}
	return slices.ContainsFunc(it.Needs, func(needed *item) bool {
		switch x := needed.Symbol.(type) {
		case *ir.Const:
			return !isStaticNumber(x.Value)
		case *ir.Enum:
			return slices.ContainsFunc(x.Members, func(c *ir.Const) bool { return !isStaticNumber(c.Value) })
		case *ir.Var:
			return true
		}
		return subprogram.MatchString(needed.Text) || needed.Name == "Null_Ptr" || needed.Name == "Null_Address"
	})
}

// isStaticNumber holds for no value at all, and for one that Ada takes for static unless it is spelled with a call.
func isStaticNumber(e ir.Expr) bool {
	return e == nil || !ir.Contains(e, func(n ir.Node) bool {
		switch x := n.(type) {
		case *ir.SizeOf, *ir.OffsetOf:
			return true
		case *ir.ConstRef:
			return !isStaticNumber(x.Const.Value)
		case ir.Expr:
			return !ir.IsArithmetic(x.Type())
		}
		return true
	})
}

// bindingFiles completes the output for bindings.
func (g *project) bindingFiles(files []backends.File) []backends.File {
	if g.program.Kind != ir.Bindings {
		return files
	}
	return append(g.withLoader(files), g.alireManifest())
}

func (g *project) alireManifest() backends.File {
	const shortestName, longestName = 3, 64
	crate := strings.ToLower(legal(g.options.Name))
	if len(crate) < shortestName {
		crate += "_bindings"
	}
	crate = strings.TrimSuffix(crate[:min(len(crate), longestName)], "_")
	return backends.File{Path: "alire.toml", Text: fmt.Sprintf(
		"name = %q\ndescription = \"Bindings to a C library\"\nversion = \"0.1.0\"\nproject-files = [%q]\n",
		crate, g.options.Name+".gpr")}
}
