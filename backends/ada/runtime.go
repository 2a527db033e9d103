package ada

import (
	_ "embed"
	"maps"
	"slices"
	"strings"

	"xlate/semantic/ir"
)

//go:embed runtime.txt
var runtimeSource string

// snippet is one declaration of the runtime package. In runtime.txt it starts with a line "== NAME: NEEDS", and a
// line "-- body" parts its declaration from its completion. A need is another snippet, with:UNIT, or ops:TYPE.
type snippet struct {
	needs      []string
	spec, body string
}

var snippets = func() map[string]snippet {
	all := map[string]snippet{}
	for _, text := range strings.Split("\n"+runtimeSource, "\n== ")[1:] {
		head, code, _ := strings.Cut(text, "\n")
		key, needs, _ := strings.Cut(head, ":")
		spec, body, _ := strings.Cut(code, "\n-- body\n")
		all[key] = snippet{strings.Fields(needs), spec, body}
	}
	for _, own := range basicNames {
		if _, given := all[own]; !given && own != "" && own != "Boolean" {
			unit, _, _ := strings.Cut(runtimeBase(own), "."+own)
			unit = map[bool]string{true: "Interfaces.C", false: "Interfaces"}[strings.HasPrefix(unit, "Interfaces.C")]
			all[own] = snippet{needs: []string{"with:" + unit}, spec: "subtype " + own + " is " + runtimeBase(own) + ";"}
		}
	}
	return all
}()

// boundSuffix marks the form that a snippet has in bindings.
const boundSuffix = " bound"

// runtimeBase gives the predefined type behind one of the runtime's subtypes.
func runtimeBase(subtype string) string {
	special := map[string]string{
		"void_Ptr": "System.Address", "char_Ptr": "Interfaces.C.Strings.chars_ptr", "long_long": "Interfaces.C.long",
		"unsigned_long_long": "Interfaces.C.unsigned_long", "int128": "Interfaces.Integer_128", "unsigned_int128": "Interfaces.Unsigned_128",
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
	return append(names, "Shift_Left", "Shift_Right", "Steps", "Va_Arg", "Va_Integers", "Va_Floats", "Va_List_Ref", "Va_Record", "char_Ref", "Jump_Buffer")
}

func (p *printer) runtimeName(key string) string { return p.use(p.runtimeItem(key)) }

func (g *project) runtimeItem(key string) *item {
	type runtimeKey string
	source := snippets[key]
	if bound, differs := snippets[key+boundSuffix]; differs && g.program.Kind == ir.Bindings {
		source = bound
	}
	return g.helper(runtimeKey(key), g.runtime, key, func(p *printer) {
		p.item.freezes = false
		for _, need := range source.needs {
			switch kind, what, _ := strings.Cut(need, ":"); kind {
			case "with":
				p.with(what)
			case "ops":
				p.runtimeName(what)
				p.item.operators |= 1 << slices.Index(operatorTypes, what)
			default:
				p.runtimeName(need)
			}
		}
		p.Raw(source.spec)
		p.complete(source.body)
	})
}

// complete gives the declaration being printed a body in the runtime package.
func (p *printer) complete(body string) {
	if body == "" {
		return
	}
	declaration := p.item
	definition := &item{home: p.runtime, declares: declaration, isBody: true, needs: []*item{declaration}}
	p.fill(definition, func(p *printer) { p.Raw(body) })
	declaration.completion, declaration.public, p.runtime.items = definition, true, append(p.runtime.items, definition)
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
		it := &item{home: u, public: true, blankBefore: true}
		g.fill(it, func(p *printer) {
			for _, option := range g.linkSwitches() {
				p.Raw("pragma Linker_Options (" + quoted(option) + ");")
			}
		})
		u.items = append(u.items, it)
	}
}
