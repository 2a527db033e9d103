package ada

import (
	_ "embed"
	"maps"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/semantic/ir"
)

//go:embed runtime.txt
var runtimeSource string

// snippets are the declarations of the runtime package. A need is another snippet, with:UNIT, or ops:TYPE.
var snippets = backends.Snippets(runtimeSource)

// snippet gives the declaration of a name: one of the snippets, or the subtype for one of C's types.
func snippet(name string) backends.Snippet {
	if given, ok := snippets[name]; ok {
		return given
	}
	base := runtimeBase(name)
	return backends.Snippet{
		Needs:       []string{"with:" + base[:strings.LastIndexByte(base, '.')]},
		Declaration: "subtype " + name + " is " + base + ";",
	}
}

// boundSuffix marks the form that a snippet has in bindings.
const boundSuffix = " bound"

// runtimeBase gives the predefined type behind one of the runtime's subtypes.
func runtimeBase(subtype string) string {
	special := map[string]string{
		"void_Ptr": "System.Address", "char_Ptr": "Interfaces.C.Strings.chars_ptr",
		"int128": "Interfaces.Integer_128", "unsigned_int128": "Interfaces.Unsigned_128",
	}
	if ir.Int64 == ir.Long {
		special["long_long"], special["unsigned_long_long"] = "Interfaces.C.long", "Interfaces.C.unsigned_long"
	}
	if base, ok := special[subtype]; ok {
		return base
	}
	return "Interfaces.C." + subtype
}

// runtimeNames lists what the runtime package may declare.
func runtimeNames(prints bool) []string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(snippets)), func(key string) bool {
		return strings.HasSuffix(key, boundSuffix) || !prints && (strings.HasPrefix(key, "Put") || key == "New_Line")
	})
	for _, own := range basicNames {
		if own != "" && own != "Boolean" && !slices.Contains(names, own) {
			names = append(names, own)
		}
	}
	return append(names, "Shift_Left", "Shift_Right", "Steps", "Va_Arg", "char_Ref", "Jump_Buffer", "Signal_Set")
}

func (p *printer) runtimeName(key string) string { return p.use(p.runtimeItem(key)) }

func (g *project) runtimeItem(key string) *item {
	type runtimeKey string
	source := snippet(key)
	if bound, differs := snippets[key+boundSuffix]; differs && g.program.Kind == ir.Bindings {
		source = bound
	}
	return g.helper(runtimeKey(key), g.runtime, key, func(p *printer) {
		p.item.Freezes = false
		p.Raw(source.Declaration)
		definition := p.complete(source.Body)
		for _, need := range source.Needs {
			kind, what, _ := strings.Cut(need, ":")
			user := p
			if definition != nil && !strings.Contains(source.Declaration, what+".") {
				user = g.printerFor(definition)
			}
			switch kind {
			case "with":
				user.with(what)
			case "ops":
				p.runtimeName(what)
				user.useOperators(what)
			default:
				p.runtimeName(need)
			}
		}
	})
}

// complete gives the declaration being printed a body in the runtime package.
func (p *printer) complete(body string) *item {
	if body == "" {
		return nil
	}
	return p.completeWith(func(p *printer) { p.Raw(body) })
}

// completeWith gives the declaration being printed a body in its own package.
func (p *printer) completeWith(printBody func(*printer)) *item {
	declaration, home := p.item, p.item.Home
	definition := &item{Home: home, Heading: declaration, IsBody: true, Needs: []*item{declaration}}
	p.fill(definition, printBody)
	declaration.Definition, declaration.Public, home.Items = definition, true, append(home.Items, definition)
	return definition
}

func (g *project) putNumber(t ir.Type) *item {
	return g.overload("Put", t, t, false, func(p *printer, t, _ ir.Type) {
		profile := "procedure Put (Item : " + p.typeName(t) + "; Width : Natural := 0)"
		p.Line(profile + ";")
		p.complete(profile + " is\nbegin\n   " + p.runtimeName("Put_Image") + " (Item'Image, Width);\nend Put;")
	})
}

// linkerOptions lets whoever uses the bindings link without more ado.
func (g *project) linkerOptions() {
	for _, u := range g.units[1:] {
		if u == g.unitOf[g.program.System] || len(g.linkSwitches()) == 0 {
			continue
		}
		it := &item{Home: u, Public: true, BlankBefore: true}
		g.fill(it, func(p *printer) {
			for _, option := range g.linkSwitches() {
				p.Raw("pragma Linker_Options (" + quoted(option) + ");")
			}
		})
		u.Items = append(u.Items, it)
	}
}
