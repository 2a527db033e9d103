package pascal

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// What Pascal's programmers expect of bindings.

// isEnumeration tells whether a distinct type can be an enumeration, which nothing converts to unasked.
func isEnumeration(t *ir.Typedef) bool { return ir.Size(t) == ir.Int.Size }

// distinctType declares an enumeration over all 32 bits, since C may give values that have no name.
func (p *printer) distinctType(t *ir.Typedef) {
	if !isEnumeration(t) {
		p.Line(p.item.Name + " = type " + p.typeName(t.Type) + ";")
		return
	}
	end := func(suffix, value string) string {
		return p.names.Claim(p.item.Name+suffix, p.item.Name+suffix) + " = System." + value + "(Int32)"
	}
	p.Line(p.item.Name + " = " + layout.List("(", []string{end("_lowest", "Low"), end("_highest", "High")}, ")") + ";")
}

func (p *printer) distinctValue(c *ir.Const) value {
	number, _ := ir.ConstInt(c.Value)
	if isEnumeration(ir.DistinctOf(c.Type)) {
		number = int64(int32(number))
	}
	return call(p.typeName(c.Type), fmt.Sprint(number))
}

// addRoutine adds an inline routine of the bindings' own, with one statement, after the items so far.
func (g *project) addRoutine(home *unit, head, statement func(p *printer) string) {
	heading := &item{Home: home, Public: true, Freezes: true}
	definition := &item{Home: home, Heading: heading, IsBody: true}
	heading.Definition, home.Items = definition, append(home.Items, heading, definition)
	g.fill(heading, func(p *printer) { p.Line(head(p) + " inline;") })
	g.fill(definition, func(p *printer) {
		p.need(heading)
		p.Line(head(p) + " inline;")
		p.Line(layout.Block("begin", []string{statement(p) + ";"}, "end;"))
	})
}

func (g *project) printFlagOperators(t *ir.Typedef) {
	if t.Distinct != ir.Flags || !isEnumeration(t) {
		return
	}
	for _, operator := range []string{"or", "and", "xor", "not"} {
		params, left := "lhs, rhs", "Int32(lhs) "
		if operator == "not" {
			params, left = "rhs", ""
		}
		g.addRoutine(g.items[t].Home, func(p *printer) string {
			return fmt.Sprintf("operator %s(%s: %s): %[3]s;", operator, params, p.typeName(t))
		}, func(p *printer) string {
			return fmt.Sprintf("Result := %s(%s%s Int32(rhs))", p.typeName(t), left, operator)
		})
	}
}

// printStringOverload lets a string stand wherever f takes a const char *. The overload's parameter is a record of
// just that pointer, to which a string converts. So an import needs no code that would fail to link where the library
// lacks f, and a call that suits f itself still goes there.
func (g *project) printStringOverload(original *item, f *ir.Func) {
	if g.program.Kind != ir.Bindings || !backends.TakesText(f) {
		return
	}
	overload := *f
	overload.Type = &ir.Signature{Result: f.Type.Result, Params: slices.Clone(f.Type.Params), Variadic: f.Type.Variadic}
	for i, param := range f.Type.Params {
		if backends.IsTextParameter(param.Type) {
			overload.Type.Params[i].Type = g.textType()
		}
	}
	if f.Body == nil {
		it := &item{Home: original.Home, Name: original.Name, Public: true, Freezes: true}
		g.fill(it, func(p *printer) { p.imported(&overload) })
		it.Home.Items = append(it.Home.Items, it)
		return
	}
	names := g.names.Params(f.Type)
	for i, name := range names {
		if strings.EqualFold(name, original.Name) {
			names[i] = g.names.Scope().Add(i, name)
		}
	}
	g.addRoutine(original.Home, func(p *printer) string {
		p.hint = f.Name
		return p.heading(original.Name, overload.Type, names, nil) + ";"
	}, func(p *printer) string {
		args := slices.Clone(names)
		for i, param := range f.Type.Params {
			if backends.IsTextParameter(param.Type) {
				args[i] += ".start"
			}
		}
		return map[bool]string{false: "Result := "}[ir.IsVoid(f.Type.Result)] + call(p.nameOf(f), args...).text
	})
}

type textKey struct{}

// textType gives the record that string overloads take, and declares it in the runtime on first use.
func (g *project) textType() *ir.Record {
	if known := g.helpers[textKey{}]; known != nil {
		return known.Symbol.(*ir.Record)
	}
	record := &ir.Record{}
	name := g.names.Claim(record, "TCString")
	declaration := &item{
		Home: g.runtime, Name: name, Symbol: record, Section: typeSection, Public: true, BlankBefore: true,
		Text: template("text_type.pas", "$TYPE", name),
	}
	g.items[record], g.helpers[textKey{}] = declaration, declaration
	g.runtime.Items = append(g.runtime.Items, declaration,
		&item{Home: g.runtime, BlankBefore: true, Text: template("text_operators.pas", "$TYPE", name)})
	return record
}

//go:embed bindings/*
var bindingTemplates embed.FS

func template(name string, replacements ...string) string {
	text, err := bindingTemplates.ReadFile("bindings/" + name)
	if err != nil {
		panic(err)
	}
	return strings.NewReplacer(replacements...).Replace(string(text))
}

// bindingFiles completes the output for bindings.
func (g *project) bindingFiles(files []backends.File) []backends.File {
	if g.program.Kind != ir.Bindings {
		return files
	}
	g.warnOfHiddenUnits()
	if loader := g.program.Binding.Loader; loader != nil {
		home, symbols := g.items[loader.Address].Home.Name, ""
		for _, name := range loader.Symbols {
			symbols += "    " + shortText(name) + ",\n"
		}
		at := slices.IndexFunc(files, func(f backends.File) bool { return f.Path == home+".pas" })
		files[at].Text = template("loader.pas", "$UNIT", home, "$ADDRESS", g.names.Of(loader.Address),
			"$SYMBOLS", layout.Flat(symbols), "$COUNT", fmt.Sprint(len(loader.Symbols)))
	}
	return append(files, g.lazarusPackage())
}

// libraryFile finds a library of bindings in the folders of -L. The compiler passes only a program's own library path
// to the linker, and not a unit's.
func (g *project) libraryFile(lib string) string {
	for _, dir := range g.options.LibDirs {
		for _, extension := range []string{".so", ".a"} {
			file := filepath.Join(dir, "lib"+lib+extension)
			if _, err := os.Stat(file); err == nil && g.program.Kind == ir.Bindings {
				return file
			}
		}
	}
	return ""
}

// commonUnits are those of Free Pascal's own library that a header's name is likely to hide.
var commonUnits = strings.Fields(`types linux classes sysutils math typinfo variants sockets dynlibs process crt dos
	objects character keyboard mouse video ipc termio sysconst contnrs printer matrix`)

func (g *project) warnOfHiddenUnits() {
	for _, u := range g.units {
		if u.Written && slices.Contains(commonUnits, u.Name) {
			g.diags.Warnf(source.Pos{}, "the unit %s hides Free Pascal's own, which others such as Classes may need; "+
				"--namespace NAME avoids that", u.Name)
		}
	}
}

func (g *project) lazarusPackage() backends.File {
	name, entries, count := legal(g.options.Name)+"_bindings", "", 0
	for _, u := range g.units {
		if u.Written {
			count++
			entries += template("unit.xml", "$INDEX", fmt.Sprint(count), "$UNIT", u.Name)
		}
	}
	return backends.File{
		Path: name + ".lpk", Text: template("package.xml", "$NAME", name, "$COUNT", fmt.Sprint(count), "$UNITS",
			entries),
	}
}
