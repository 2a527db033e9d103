package infer

import (
	"slices"
	"testing"

	"xlate/semantic/ir"
	"xlate/support/source"
)

func TestFactsAndPrune(t *testing.T) {
	var at source.Pos
	function := func(info ir.SymbolInfo, body ...ir.Stmt) *ir.Func {
		return &ir.Func{SymbolInfo: info, Type: &ir.Signature{Result: ir.Void}, Body: ir.NewBlock(at, body...)}
	}
	called := function(ir.SymbolInfo{Name: "called", System: true})
	indirect := function(ir.SymbolInfo{Name: "indirect", System: true})
	helper := function(ir.SymbolInfo{Name: "helper", Invented: true}, ir.Do(ir.NewCall(at, indirect)))
	set, addressed := ir.NewTemp(at, "set", ir.Int), ir.NewTemp(at, "addressed", ir.Int)
	user := function(ir.SymbolInfo{Name: "user"},
		&ir.Declare{Var: set}, &ir.Declare{Var: addressed},
		ir.Do(ir.NewAssign(ir.Ref(at, set), ir.NewInt(at, ir.Int, 1))),
		ir.Do(ir.NewAddress(ir.Ref(at, addressed))),
		ir.Do(ir.NewCall(at, called)))
	system, own := &ir.Module{}, &ir.Module{}
	system.Add(called)
	system.Add(indirect)
	own.Add(helper)
	own.Add(user)
	p := &ir.Program{Modules: []*ir.Module{system, own}, System: system}

	Facts(p)
	Facts(p)
	if !set.Assigned || set.AddressTaken || addressed.Assigned || !addressed.AddressTaken || set.Uses != 1 {
		t.Errorf("wrong facts about locals: %+v, %+v", set, addressed)
	}
	if !called.Shared || called.Uses != 1 || called.AddressTaken || user.Shared {
		t.Errorf("wrong facts about functions: %+v, %+v", called, user)
	}

	Prune(p)
	if got := slices.Collect(p.Symbols); !slices.Equal(got, []ir.Symbol{called, user}) {
		t.Errorf("Prune kept %d symbols, want called and user", len(got))
	}
}
