package driver

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/registry"
	"xlate/frontend/project"
	"xlate/naming"
	"xlate/semantic/infer"
	"xlate/semantic/ir"
	"xlate/semantic/lower"
	"xlate/semantic/lower/modules"
	"xlate/semantic/lower/pass"
	"xlate/semantic/macro"
	"xlate/semantic/symtab"
	"xlate/semantic/target"
	"xlate/support/diag"
	"xlate/support/source"
)

// keptFolder holds the functions that stay in C, inside the translation.
const keptFolder = "c"

// split parts a program whose assembly or intrinsics the target cannot all say. The program is read a second time for
// the C target, and each copy imports what the other defines.
type split struct {
	objects []ir.Symbol          // the functions and variables as they were linked, which both copies list alike
	kept    map[*ir.Func]bool    // those that only the C defines
	copied  map[ir.Symbol]bool   // the small ones that both define
	names   map[ir.Symbol]string // for the linker, of those that cross
}

func objectsOf(p *ir.Program) []ir.Symbol {
	return slices.DeleteFunc(slices.Collect(p.Symbols), func(s ir.Symbol) bool { return ir.LinkageOf(s) == nil })
}

// unsaid gives a call in f that the language cannot say, or nil.
func unsaid(f *ir.Func, language target.Target) (found *ir.Call) {
	ir.EachNode(func(x *ir.Call) {
		if callee := x.Callee(); found == nil && callee != nil && (callee.Assembly != nil || callee.Intrinsic) &&
			!language.Says(x) {
			found = x
		}
	}, f.Body)
	return found
}

// cannotCross tells whether the other side could not call f.
func cannotCross(f *ir.Func) bool { return f.System || ir.PassesVectors(f.Type) }

// planSplit gives nil if the language can say all of a linked program.
func planSplit(p *ir.Program, language target.Target, diags *diag.List) *split {
	if !language.Has(target.Vectors) { // while the signatures are still C's, which lowering changes
		modules.RefuseForeignVectors(&pass.Lowering{Program: p, Diags: diags})
	}
	if language.Says == nil || !slices.ContainsFunc(objectsOf(p), func(s ir.Symbol) bool {
		f, ok := s.(*ir.Func)
		return ok && (f.Assembly != nil || f.Intrinsic)
	}) {
		return nil
	}
	s := &split{
		objects: objectsOf(p), kept: map[*ir.Func]bool{}, copied: map[ir.Symbol]bool{}, names: map[ir.Symbol]string{},
	}
	callers, callees := map[*ir.Func][]*ir.Func{}, map[*ir.Func][]*ir.Func{}
	for f := range p.Funcs {
		ir.EachNode(func(ref *ir.FuncRef) {
			callers[ref.Func], callees[f] = append(callers[ref.Func], f), append(callees[f], ref.Func)
		}, f.Body)
	}
	var keep func(f *ir.Func, pos source.Pos, reason string)
	keep = func(f *ir.Func, pos source.Pos, reason string) {
		if s.kept[f] {
			return
		}
		s.kept[f] = true
		if !f.System {
			diags.Warnf(pos, "'%s' stays in C, in the folder %s: %s", f.Name, keptFolder, reason)
		}
		for _, caller := range callers[f] {
			if cannotCross(f) {
				keep(caller, caller.Pos, "it calls '"+f.Name+"', which only C can")
			}
		}
		for _, callee := range callees[f] {
			if callee.Body != nil && !callee.System && cannotCross(callee) {
				keep(callee, callee.Pos, "'"+f.Name+"' passes it vectors")
			}
		}
	}
	for f := range p.Funcs {
		if x := unsaid(f, language); x != nil && x.Callee().Intrinsic {
			keep(f, x.Pos, "this target cannot say this use of "+x.Callee().Name)
		} else if x != nil {
			keep(f, x.Pos, "this target cannot say this assembly")
		}
	}
	if len(s.kept) == 0 {
		return nil
	}
	return s
}

// nameCrossings finds what the kept functions need of the others, once the exports are settled.
func (s *split) nameCrossings(p *ir.Program, project string) {
	taken := map[string]bool{}
	name := func(symbol ir.Symbol) {
		linkage := ir.LinkageOf(symbol)
		if f, _ := symbol.(*ir.Func); linkage.Exported && (!s.kept[f] || !isEntry(p, f)) {
			s.names[symbol] = linkage.LinkName
			return
		}
		wish := naming.Identifier(project + "_c_" + symbol.Info().Name)
		for taken[wish] {
			wish += "_"
		}
		taken[wish], s.names[symbol] = true, wish
	}
	var need func(symbol ir.Symbol)
	need = func(symbol ir.Symbol) {
		linkage := ir.LinkageOf(symbol)
		f, _ := symbol.(*ir.Func)
		switch {
		case linkage == nil || symbol.Info().Module == nil || !linkage.Defined:
		case s.kept[f] || s.copied[symbol] || s.names[symbol] != "":
		case f != nil && (f.System || f.Inline && !f.External && !hasStatics(f)):
			s.copied[f] = true
			ir.SymbolUses(f, need)
		default:
			name(symbol)
		}
	}
	for _, symbol := range s.objects {
		if f, _ := symbol.(*ir.Func); s.kept[f] {
			if !cannotCross(f) {
				name(f)
			}
			ir.SymbolUses(f, need)
		}
	}
}

func hasStatics(f *ir.Func) (found bool) {
	ir.EachNode(func(d *ir.Declare) { found = found || d.Var.Storage == ir.StaticLocal }, f.Body)
	return found
}

// isEntry tells whether the translation itself must define f, if only to call the C.
func isEntry(p *ir.Program, f *ir.Func) bool {
	return f == p.Main || f.Constructor+f.Destructor > 0 ||
		f.Exported && (p.Kind == ir.Library || p.Workspace != nil)
}

// leaveOut turns the kept functions of the translation into imports, once its macros are folded.
func (s *split) leaveOut(p *ir.Program, language target.Target, diags *diag.List) {
	gone := map[ir.Symbol]bool{}
	for _, symbol := range s.objects {
		f, _ := symbol.(*ir.Func)
		linkage, name := ir.LinkageOf(symbol), s.names[symbol]
		switch v, _ := symbol.(*ir.Var); {
		case !s.kept[f] && name == "":
		case v != nil && v.ThreadLocal:
			diags.Errorf(v.Pos, "a function that stays in C cannot use the thread-local variable '%s'", v.Name)
		case !s.kept[f]:
			linkage.External, linkage.Exported, linkage.LinkName = true, true, name
		case isEntry(p, f) && (name == "" || f.Type.Variadic):
			diags.Errorf(f.Pos, "'%s' stays in C, so it cannot be exported while it is variadic or passes vectors",
				f.Name)
		case name == "":
			gone[f] = true
		case isEntry(p, f):
			inC := &ir.Func{
				SymbolInfo: ir.SymbolInfo{Name: f.Name + "_in_c", Pos: f.Pos, Invented: true}, Type: f.Type,
				Linkage: ir.Linkage{External: true, LinkName: name}, NoReturn: f.NoReturn,
			}
			f.Module.Add(inC)
			symtab.Forward(f, inC)
		default:
			f.Body, f.Params, f.Inline, f.Linkage = nil, nil, false, ir.Linkage{External: true, LinkName: name}
		}
	}
	// What was made from a macro, for the kept functions alone, goes with them.
	for changed := true; changed; {
		changed = false
		for symbol := range p.Symbols {
			f, _ := symbol.(*ir.Func)
			doomed := f != nil && f.Body != nil && unsaid(f, language) != nil
			ir.SymbolUses(symbol, func(used ir.Symbol) { doomed = doomed || gone[used] })
			if doomed && !gone[symbol] {
				gone[symbol], changed = true, true
				if symbol.Info().Origin == nil {
					diags.Errorf(symbol.Info().Pos, "'%s' cannot be translated: it holds the address of a function "+
						"that stays in C and passes vectors", symbol.Info().Name)
				}
			}
		}
	}
	remove(p, func(symbol ir.Symbol) bool { return gone[symbol] })
}

func remove(p *ir.Program, unwanted func(ir.Symbol) bool) {
	for _, m := range p.Modules {
		m.Decls = slices.DeleteFunc(m.Decls, func(d *ir.Decl) bool { return d.Symbol != nil && unwanted(d.Symbol) })
	}
	infer.Prune(p)
}

// reduce leaves of the program's second copy, whose objects these are, what the C must define and declare.
func (s *split) reduce(p *ir.Program, objects []ir.Symbol) {
	wanted := map[ir.Symbol]bool{}
	for i, symbol := range objects {
		original, linkage := s.objects[i], ir.LinkageOf(symbol)
		was, _ := original.(*ir.Func)
		wanted[symbol] = s.kept[was] || s.copied[original] || s.names[original] != "" || !linkage.Defined
		if name := s.names[original]; name != "" {
			relink(p, symbol, name, s.kept[was])
		}
	}
	keepOnly(p, wanted)
}

// relink makes a function or variable of the C an import of that name, or its definition.
func relink(p *ir.Program, symbol ir.Symbol, name string, defines bool) {
	*ir.LinkageOf(symbol) = ir.Linkage{External: true, LinkName: name, Defined: defines, Exported: defines}
	switch x := symbol.(type) {
	case *ir.Var:
		x.Init = nil
	case *ir.Func:
		x.Constructor, x.Destructor = 0, 0
		if !defines {
			x.Body, x.Params, x.Inline = nil, nil, false
		} else if x == p.Main {
			x.Name = name
		}
	}
}

// keepOnly makes a library of the wanted functions and variables.
func keepOnly(p *ir.Program, wanted map[ir.Symbol]bool) {
	p.Main, p.Kind = nil, ir.Library
	remove(p, func(symbol ir.Symbol) bool { return ir.LinkageOf(symbol) != nil && !wanted[symbol] })
}

// readingAs is a generator for which units are read with the same functions as for another target.
type readingAs struct {
	backends.Generator
	other target.Target
}

func (g readingAs) Target() target.Target {
	t := g.Generator.Target()
	t.Lacks |= g.other.Lacks & target.Intrinsics
	t.HasIntrinsic = g.other.HasIntrinsic
	return t
}

// keptInC translates the kept functions into C, and gives the files and how to compile them.
func (b *builder) keptInC(s *split, diags *diag.List) ([]backends.File, []backends.CSource) {
	return b.inC(b.units, keptFolder, diags, func(p *ir.Program, objects []ir.Symbol, _ readings) {
		s.reduce(p, objects)
	})
}

// inC reads the inputs for the C target, and writes to a folder what reduce leaves of them.
func (b *builder) inC(inputs []project.Unit, folder string, diags *diag.List,
	reduce func(p *ir.Program, objects []ir.Symbol, read readings),
) (files []backends.File, sources []backends.CSource) {
	o, repeated := b.options, &diag.List{}
	o.Generator, o.API = readingAs{registry.Find("c"), o.Generator.Target()}, nil
	units := readUnits(inputs, b.cache, o, repeated)
	owners, headers, read := ownersOf(units), mergeHeaders(units), noteReadings(units)
	p := link(units, b.cache, o, repeated)
	objects := objectsOf(p)
	macro.Fold(p, o.Generator.Target(), macro.Options{Rules: "none", NoComments: !o.Config.Style.Comments})
	reduce(p, objects, read)
	order := ir.Order(o.Config.Dialect.EvaluationOrder)
	lower.Run(p, o.Generator.Target(), lower.Options{Order: order, Workers: 1}, repeated)
	out := o.Generator.Generate(p, backends.Options{
		Name: b.name, LineWidth: o.Config.Style.LineWidth, Workers: 1, Headers: headers, Owners: owners,
	}, diags)

	texts, written := map[string]string{}, map[string]bool{}
	for _, file := range out.Files {
		texts[file.Path] = file.Text
	}
	for _, place := range out.Places {
		f, ok := place.Symbol.(*ir.Func)
		if !ok || !f.Exported || f.Body == nil {
			continue
		}
		unit := inputs[max(0, slices.IndexFunc(units, func(u surveyed) bool {
			return u.unit.Main == cmp.Or(owners[f], f.Pos.File)
		}))]
		main := place.Path
		if path.Ext(main) != ".c" {
			main = includer(out.Files, texts, main)
		}
		if !written[main] {
			// No object file of the translation's own has such a name.
			source := backends.CSource{Path: path.Join(folder, strings.TrimSuffix(main, ".c")+".kept.c")}
			source.Flags = keptFlags(unit, headers)
			sources, files = append(sources, source), append(files, backends.File{Path: source.Path, Text: texts[main]})
			written[main] = true
			for _, header := range included(texts, main, written) {
				files = append(files, backends.File{Path: path.Join(folder, header), Text: texts[header]})
			}
		}
	}
	return files, sources
}

var ownInclude = regexp.MustCompile(`(?m)^#include "(.*)"`)

// included gives the headers that a file reaches, but for those seen, which it adds them to.
func included(texts map[string]string, file string, seen map[string]bool) (headers []string) {
	for _, match := range ownInclude.FindAllStringSubmatch(texts[file], -1) {
		header := path.Join(path.Dir(file), match[1])
		if _, exists := texts[header]; exists && !seen[header] {
			seen[header] = true
			headers = append(append(headers, header), included(texts, header, seen)...)
		}
	}
	return headers
}

// includer gives the first source file that reaches a header.
func includer(files []backends.File, texts map[string]string, header string) string {
	for _, file := range files {
		if path.Ext(file.Path) == ".c" && slices.Contains(included(texts, file.Path, map[string]bool{}), header) {
			return file.Path
		}
	}
	panic(fmt.Errorf("no source file includes %s", header))
}

func keptFlags(unit project.Unit, headers *backends.Headers) []string {
	flags := []string{"-std=gnu17", "-O2", "-fPIC", "-fwrapv", "-fno-strict-aliasing"}
	if unit.UnsignedChar != ir.Platform.UnsignedChar {
		flags = append(flags, map[bool]string{true: "-funsigned-char", false: "-fsigned-char"}[unit.UnsignedChar])
	}
	for _, dir := range headers.Dirs {
		flags = append(flags, "-isystem", dir)
	}
	return append(flags, unit.Dialect()...)
}
