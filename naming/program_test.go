package naming

import (
	"testing"

	"xlate/semantic/ir"
	"xlate/support/source"
)

func named(name string) ir.SymbolInfo { return ir.SymbolInfo{Name: name} }

func function(name string, body ...ir.Stmt) *ir.Func {
	return &ir.Func{
		SymbolInfo: named(name), Type: &ir.Signature{Result: ir.Void}, Body: ir.NewBlock(source.Pos{}, body...),
	}
}

func TestAssign(t *testing.T) {
	var at source.Pos
	variable := func(name string) *ir.Var { return &ir.Var{SymbolInfo: named(name), Type: ir.Int} }
	tag := &ir.Record{SymbolInfo: named("j"), Fields: []*ir.Field{{SymbolInfo: named("record"), Type: ir.Int}}}
	alias := &ir.Typedef{SymbolInfo: named("j"), Type: tag}
	exported, count, old := variable("j"), variable("Count"), variable("old")
	exported.External, exported.Exported = true, true
	hider, left, right, temp := variable("count"), variable("i"), variable("i"), ir.NewTemp(at, "i", ir.Int)
	free := variable("count")
	first := function("helper", &ir.Declare{Var: temp}, &ir.Declare{Var: hider, Init: ir.Ref(at, count)},
		ir.NewBlock(at, &ir.Declare{Var: left}), ir.NewBlock(at, &ir.Declare{Var: right}))
	second := function("helper", &ir.Declare{Var: free})
	a, b := &ir.Module{Name: "count"}, &ir.Module{Name: "b"}
	for _, s := range []ir.Symbol{tag, alias, exported, count, old, first} {
		a.Add(s)
	}
	b.Add(second)

	names := Assign(&ir.Program{Modules: []*ir.Module{a, b}}, Options{
		Rules:   Rules{IgnoreCase: true, Reserved: []string{"record"}},
		Renames: map[string]string{"old": "fresh"}, ModuleSuffix: "_c", BlockScopes: true,
	})
	for _, c := range []struct {
		key  any
		want string
	}{
		{exported, "j"}, {tag, "j_1"}, {alias, "j_1"}, {tag.Fields[0], "record_1"}, {old, "fresh"},
		{first, "helper"}, {second, "helper"}, {hider, "count_1"}, {free, "count"},
		{left, "i"}, {right, "i"}, {temp, "i_1"}, {a, "count_c"}, {b, "b"},
	} {
		if got := names.Of(c.key); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	if got := names.Claim("extra", "i"); got != "i_2" {
		t.Errorf("a claimed name is %q, want i_2", got)
	}
}
