package parse

import (
	"cmp"
	"fmt"

	"xlate/semantic/ir"
)

// alias is a function that the attribute alias makes another name of a function of the same unit.
type alias struct {
	function *ir.Func
	target   int32 // the string that names the other
}

// defineAliases gives each alias a body that calls the other function, since no target can give one two names.
func (c *checker) defineAliases() {
	for _, a := range c.aliases {
		if failed := c.attempt(func() { c.defineAlias(a) }); failed != nil {
			c.report(failed)
		}
	}
}

func (c *checker) defineAlias(a alias) {
	f, name := a.function, c.stringLiteral(a.target).e.(*ir.StringLit).Value
	target, _ := c.linked[name].(*ir.Func)
	if target == nil || !target.Defined || f.Defined {
		panic(c.invalid(a.target, "'%s' must be a function that this file defines, and '%s' must not", name, f.Name))
	}
	if target.Type.Variadic || !compatible(f.Type, target.Type) {
		panic(c.unsupported(a.target, "an alias of a variadic function, or of one of another type,"))
	}
	c.warn(a.target, "'%s' becomes a function that calls '%s', so their addresses will differ", f.Name, name)
	f.Type, f.Defined = target.Type, true
	call := ir.NewCall(f.Pos, target)
	for i, param := range f.Type.Params {
		info := ir.SymbolInfo{Name: cmp.Or(param.Name, fmt.Sprint("arg", i+1)), Pos: f.Pos}
		v := &ir.Var{SymbolInfo: info, Type: param.Type, Storage: ir.Parameter}
		f.Params, call.Args = append(f.Params, v), append(call.Args, ir.Ref(f.Pos, v))
	}
	f.Body = ir.NewBlock(f.Pos, ir.Do(call))
	if !ir.IsVoid(f.Type.Result) {
		f.Body.Stmts[0] = &ir.Return{StmtInfo: ir.StmtInfo{Pos: f.Pos}, Value: call}
	}
}
