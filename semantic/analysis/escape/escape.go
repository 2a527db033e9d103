// Package escape tells which variables can be reached other than by their names, and which are ever assigned.
package escape

import (
	"xlate/semantic/analysis"
	"xlate/semantic/ir"
)

// Analysis gives the facts about all variables of the program.
var Analysis = &analysis.Analysis[*Facts]{Name: "escape", Run: func(c *analysis.Cache) *Facts {
	facts := In()
	for s := range c.Program.Symbols {
		for root := range ir.Roots(s) {
			facts.Add(root)
		}
	}
	return facts
}}

// Use is what a node does to a variable, or to a part of it, besides reading it.
type Use uint8

// The uses. A Borrow takes no address, since the reference ends with its call.
const (
	Addresses Use = 1 << iota
	Assigns       // after its Declare
)

// Step gives the variable that n itself assigns or takes the address of, or nil.
func Step(n ir.Node) (*ir.Var, Use) {
	switch x := n.(type) {
	case *ir.AddressOf:
		return ir.RootVar(x.X), Addresses
	case *ir.Decay:
		return ir.RootVar(x.X), Addresses
	case *ir.Declare:
		if x.Var.Cleanup != nil {
			return x.Var, Addresses
		}
	case *ir.Assign:
		return ir.RootVar(x.Target), Assigns
	case *ir.IncDec:
		return ir.RootVar(x.Target), Assigns
	case *ir.Borrow:
		if x.Write {
			return ir.RootVar(x.X), Assigns
		}
	case *ir.Protect:
		return x.Status, Assigns
	}
	return nil, 0
}

// Facts holds what some code does to variables. A function's body gives all the facts about its locals.
type Facts struct{ uses map[*ir.Var]Use }

// In gives the facts of the code.
func In(code ...ir.Node) *Facts {
	facts := &Facts{map[*ir.Var]Use{}}
	for _, n := range code {
		facts.Add(n)
	}
	return facts
}

// Add takes in more code.
func (f *Facts) Add(code ir.Node) {
	ir.Walk(code, func(n ir.Node) bool {
		if v, use := Step(n); v != nil {
			f.Note(v, use)
		}
		return !ir.IsNode[*ir.SizeOf](n)
	})
}

// Note takes in one use.
func (f *Facts) Note(v *ir.Var, use Use) { f.uses[v] |= use }

// Addressed tells whether the code takes the address of v or of a part of it.
func (f *Facts) Addressed(v *ir.Var) bool { return f.uses[v]&Addresses != 0 }

// Assigned tells whether the code changes v or a part of it by name.
func (f *Facts) Assigned(v *ir.Var) bool { return f.uses[v]&Assigns != 0 }

// Exposed tells whether v may be reached other than by its name in the program.
func (f *Facts) Exposed(v *ir.Var) bool {
	return f.Addressed(v) || v.Cleanup != nil || v.Passing != ir.ByValue ||
		v.Storage == ir.Global && v.External && (v.Exported || !v.Defined)
}

// IsPrivate tells whether only its function's own code, by name, can see v, which may be nil.
func (f *Facts) IsPrivate(v *ir.Var) bool { return v != nil && !ir.IsStatic(v) && !f.Exposed(v) }
