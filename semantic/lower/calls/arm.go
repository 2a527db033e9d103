package calls

import (
	"regexp"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/platform"
	"xlate/semantic/target"
)

var complexOperator = regexp.MustCompile(`^(creal|cimag|conj)[fl]?$`)

// travelsApart tells whether a value goes in the floating registers that only armhf's functions without "..." use.
// It has no bearing on the other arguments then, so the target's compiler is left to place it.
func travelsApart(t ir.Type, variadic bool) bool {
	return !variadic && ir.IsComplete(t) && !ir.Platform.FixedLikeVariadic(ir.ShapeOf(t))
}

// passesFloatingRecord tells whether a function, or a callback of its, takes or returns a record or a complex number
// that travels apart.
func passesFloatingRecord(sig *ir.Signature) bool {
	return slices.ContainsFunc(append(argumentTypes(sig, nil), sig.Result), func(t ir.Type) bool {
		if inner := ir.SignatureOf(t); inner != nil {
			return passesFloatingRecord(inner)
		}
		return ir.BasicOf(t) == nil && travelsApart(t, sig.Variadic)
	})
}

func (c *lowerer) refuseFloatingRecord(d *ir.Decl, f *ir.Func) []*ir.Decl {
	const fault = "on %s, this target's compiler misplaces a record of floating values or a complex number"
	switch {
	case c.Program.Kind == ir.Bindings && f.Uses == 0:
		c.Diags.Warnf(f.Pos, "'%s' is left out: "+fault, f.Name, ir.Platform.Name)
		return []*ir.Decl{}
	case f.System && complexOperator.MatchString(f.Name):
		return nil // a later pass spells these out
	}
	c.Diags.Errorf(d.Pos, "'%s' cannot be translated: "+fault, f.Name, ir.Platform.Name)
	return nil
}

// clobbersArguments tells whether an argument holds a variadic call that uses the stack. Free Pascal for armhf lets
// that overwrite the arguments of the outer call which it has already placed.
func (c *lowerer) clobbersArguments(arg ir.Expr) bool {
	return ir.Platform.Arch == platform.ARMHF && !c.Target.Has(target.ExactPassing) &&
		ir.Contains(arg, isLongVariadicCall)
}

func isLongVariadicCall(n ir.Node) bool {
	call, ok := n.(*ir.Call)
	return ok && call.Signature().Variadic && len(call.Args) > len(call.Signature().Params)
}

// shielded moves such a call into a helper, whose parameters the compiler can count.
func (c *lowerer) shielded(x ir.Expr) ir.Expr {
	if !isLongVariadicCall(x) {
		return x
	}
	return c.spelledOutCall(x.(*ir.Call))
}
