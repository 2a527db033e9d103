package pascal

import (
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/platform"
	"xlate/support/source"
)

//go:embed runtime.txt
var runtimeSource string

// snippets are the declarations of the runtime unit. A need is another snippet.
var snippets = backends.Snippets(runtimeSource)

var declaredName = regexp.MustCompile(`(?m)^(?:function |procedure |  )(\w+)(?:\(| =|: \w+;$|;)|\bAtomic[A-Z]\w+`)

// runtimeNames lists what the runtime unit may show.
func runtimeNames() (names []string) {
	for _, key := range slices.Sorted(maps.Keys(snippets)) {
		for _, match := range declaredName.FindAllStringSubmatch(snippets[key].Declaration, -1) {
			if match[1] == "" {
				match[1] = match[0]
			}
			names = append(names, match[1])
		}
	}
	return names
}

func (p *printer) runtimeName(name string) string {
	type key string
	first := name
	if name == "UInt128" {
		first = "Int128"
	}
	it := p.helpers[key(first)]
	if it == nil {
		it = &item{Home: p.runtime, Public: true, BlankBefore: true, Text: snippets[first].Declaration + "\n"}
		p.helpers[key(first)] = it
		inner := p.printerFor(it)
		for _, need := range snippets[first].Needs {
			inner.runtimeName(need)
		}
		p.runtime.Items = append(p.runtime.Items, it)
		if body := snippets[first].Body; body != "" {
			p.runtime.Items = append(p.runtime.Items,
				&item{Home: p.runtime, BlankBefore: true, Text: strings.TrimSuffix(body, "\n") + "\n"})
		}
	}
	p.need(it)
	return name
}

// startCall calls main or a constructor with as many of the process's arguments as it takes.
func (p *printer) startCall(f *ir.Func) value {
	var args []string
	for i, v := range f.Params[:min(len(f.Params), 3)] {
		given := atom("System." + []string{"argc", "argv", "envp"}[i])
		args = append(args, p.convert(given,
			[]ir.Type{ir.Int, ir.PointerTo(charPointer), ir.PointerTo(charPointer)}[i], v.Type).text)
	}
	return call(p.unitOf[f.Module].Name+"."+p.nameOf(f), args...)
}

// printStart writes what follows the uses clause of the program or library.
func (g *project) printStart() *item {
	start := g.fill(&item{Home: &unit{}}, func(p *printer) {
		constructors, destructors := backends.StartAndEnd(g.program)
		if g.program.Kind == ir.Library {
			if len(destructors) > 0 {
				p.runAtUnload(destructors)
				destructors = nil
			}
			if g.program.Workspace == nil { // there a version script says what is exported
				p.exports()
			}
		}
		p.Line("begin")
		p.Indent()
		if g.program.Main != nil {
			p.Line(p.runtimeName("StartLikeC") + ";")
		}
		if slices.ContainsFunc(slices.Collect(g.program.Funcs), prints) {
			p.Line(p.runtimeName("WriteLikeC") + ";")
		}
		if g.asserts {
			p.Line(p.system("AssertErrorProc") + " := @" + p.runtimeName("AbortLikeC") + ";")
		}
		for _, f := range slices.Backward(destructors) {
			p.Line(call(p.runtimeName("RunAtExit"), "@"+p.nameOf(f)).text + ";")
		}
		for _, f := range constructors {
			p.Line(p.startCall(f).text + ";")
		}
		if main := g.program.Main; main != nil && ir.IsVoid(main.Type.Result) {
			p.Line(p.startCall(main).text + ";")
			p.Line(p.runtimeName("ExitLikeC") + "(0);")
		} else if main != nil {
			p.Line(call(p.runtimeName("ExitLikeC"),
				p.convert(p.startCall(main), main.Type.Result, ir.Int).text).text + ";")
		}
		p.Dedent()
		p.Line("end.")
	})
	for _, needed := range start.Needs {
		needed.Public = true
	}
	return start
}

func prints(f *ir.Func) bool { return ir.HasNode[*ir.Print](f.Body) }

func (p *printer) exports() {
	var list []string
	for s := range p.program.Symbols {
		var linkage ir.Linkage
		it := p.items[s]
		switch x := s.(type) {
		case *ir.Func:
			linkage = x.Linkage
			if x.AliasOf != nil {
				it = p.items[x.AliasOf]
			}
			if x.Stub != nil {
				it = p.helpers[x]
			}
		case *ir.Var:
			if !x.ThreadLocal {
				linkage = x.Linkage
			}
			if p.split[x] && !x.ThreadLocal {
				it = p.helpers[x]
			}
		}
		if linkage.Exported && linkage.Defined && it != nil {
			list = append(list, it.Home.Name+"."+p.use(it)+" name "+shortText(linkage.LinkName))
		}
	}
	if len(list) > 0 {
		p.Line("exports")
		p.Indent()
		p.Raw(strings.Join(list, ",\n") + ";")
		p.Dedent()
		p.Blank()
	}
}

// linkDirectives refuses a name that would end its directive, or that the compiler would garble for the linker.
func (g *project) linkDirectives() (text string) {
	add := func(directive, name string) {
		if strings.ContainsAny(name, "}\";\r\n") {
			g.diags.Errorf(source.Pos{}, "%q cannot be written in a Pascal directive", name)
		}
		text += "{$" + directive + " '" + strings.ReplaceAll(name, "'", "''") + "'}\n"
	}
	for _, dir := range g.options.LibDirs {
		add("librarypath", dir)
	}
	system := []string{"m", "c"}
	if ir.Platform.LongDouble == platform.Quad {
		system = append(system, "gcc") // for its arithmetic
	}
	for _, lib := range slices.Concat(g.options.Libs, system) {
		if file := g.libraryFile(lib); file != "" {
			add("link", file)
		} else if !strings.Contains(text, "linklib '"+lib+"'") {
			add("linklib", lib)
		}
	}
	return text
}

func (g *project) programFile(start *item) backends.File {
	var units []string
	if slices.ContainsFunc(g.runtime.Items, func(it *item) bool { return strings.Contains(it.Text, "TAllocation") }) {
		units = append(units, "cmem") // the compiler's own heap does not expect threads that C starts
	}
	if g.hasThreadLocals() {
		units = append(units, threadsUnit)
	}
	for _, u := range g.units {
		if u.Written {
			units = append(units, u.Name)
		}
	}
	if g.runsKeptStart() {
		units = append(units, constructorsUnit)
	}
	w := layout.NewWriter(indentation, g.options.LineWidth)
	w.Line(map[bool]string{false: "program ", true: "library "}[g.program.Kind == ir.Library] + g.programName() + ";")
	w.Line("{$i " + directivesFile + "}")
	if g.program.Kind != ir.Bindings {
		w.Raw(g.linkDirectives())
	}
	w.Blank()
	if len(units) > 0 {
		w.Line("uses " + strings.Join(units, ","+layout.Fill) + ";")
	}
	return backends.File{Path: programPath(g.options.Name, g.program.Kind), Text: w.String() + "\n" + start.Text}
}
