package flow

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/target"
	"xlate/support/source"
)

// machine is a variable that names a place in one function, and the constants for those places.
type machine struct {
	function *ir.Func
	states   *ir.Enum
	variable *ir.Var // nil until it is used
	name     string
}

// withMachines runs rewrite on each function, and declares the states and the variable that it comes to use.
// The variable has this name and starts as 0.
func withMachines(l *pass.Lowering, name string, rewrite func(f *ir.Func, m *machine)) {
	l.Program.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		f, ok := d.Symbol.(*ir.Func)
		if !ok || f.Body == nil {
			return nil
		}
		info := ir.SymbolInfo{Name: f.Name + "_" + name, Pos: f.Pos, Invented: true}
		m := &machine{function: f, name: name, states: &ir.Enum{SymbolInfo: info, Base: ir.Int, Anonymous: true}}
		rewrite(f, m)
		if m.variable != nil {
			declare := build.Declaration(f.Body.Pos, m.variable, ir.NewInt(f.Body.Pos, ir.Int, 0))
			f.Body.Stmts = ir.Prepend(f.Body.Stmts, declare)
			if !l.Target.Has(target.NestedLocals) {
				f.Body.Stmts = slices.Insert(f.Body.Stmts, endOfDeclarations(f.Body.Stmts, declare),
					takeInitialiser(declare))
			}
		}
		if len(m.states.Members) == 0 {
			return nil
		}
		return []*ir.Decl{build.Beside(d, m.states), d}
	})
}

// state adds a place. Their values start at 1.
func (m *machine) state(name string) *ir.Const {
	return m.stateAt("AT_"+strings.ToUpper(name), int64(len(m.states.Members)+1))
}

func (m *machine) stateAt(name string, value int64) *ir.Const {
	info := ir.SymbolInfo{Name: name, Pos: m.function.Pos, Module: m.function.Module, Invented: true}
	c := &ir.Const{
		SymbolInfo: info, Type: ir.Int, Value: ir.NewInt(info.Pos, ir.Int, value), Enum: m.states, Int: value,
	}
	m.states.Members = append(m.states.Members, c)
	return c
}

func (m *machine) current(pos source.Pos) ir.Expr {
	if m.variable == nil {
		m.variable = ir.NewTemp(m.function.Pos, m.name, ir.Int)
	}
	return ir.Ref(pos, m.variable)
}

// stateValue gives the value of a state, or 0 for nil.
func stateValue(pos source.Pos, state *ir.Const) ir.Expr {
	if state == nil {
		return ir.NewInt(pos, ir.Int, 0)
	}
	return &ir.ConstRef{ExprInfo: ir.At(pos, ir.Int), Const: state}
}

func (m *machine) enter(pos source.Pos, state *ir.Const) ir.Stmt {
	return ir.Do(ir.NewAssign(m.current(pos), stateValue(pos, state)))
}

func (m *machine) isNot(pos source.Pos, state *ir.Const) ir.Expr {
	return ir.NewBinary(ir.Ne, m.current(pos), stateValue(pos, state))
}

func stateArm(pos source.Pos, states []*ir.Const, body ...ir.Stmt) *ir.Arm {
	arm := &ir.Arm{Body: ir.NewBlock(pos, body...)}
	for _, state := range states {
		arm.Cases = append(arm.Cases, &ir.Case{StmtInfo: ir.StmtInfo{Pos: pos}, Low: stateValue(pos, state)})
	}
	return arm
}

// dispatch runs the arm of the current state, if there is one.
func (m *machine) dispatch(pos source.Pos, arms []*ir.Arm) ir.Stmt {
	if len(arms) == 1 && len(arms[0].Cases) == 1 && !arms[0].Default {
		return build.IfThen(ir.NewBinary(ir.Eq, m.current(pos), arms[0].Cases[0].Low), arms[0].Body.Stmts...)
	}
	return &ir.Match{StmtInfo: ir.StmtInfo{Pos: pos}, Tag: m.current(pos), Arms: arms}
}

// endOfDeclarations gives the place after first, which leads list, and the declarations that follow and run no code.
func endOfDeclarations(list []ir.Stmt, first *ir.Declare) (end int) {
	for i, s := range list {
		d, declares := s.(*ir.Declare)
		switch {
		case declares && (d == first || d.Init == nil || d.Var.Storage == ir.StaticLocal), ir.IsTrailingNote(s):
			end = i + 1
		case !ir.IsNode[*ir.Note](s):
			return end
		}
	}
	return end
}
