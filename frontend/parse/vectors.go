package parse

import (
	"fmt"
	"math/bits"
	"strings"

	"xlate/semantic/ir"
)

// A vector is a record that holds one array, and each operation on it is a helper that loops over the lanes.

type vectorShape struct {
	lane  *ir.Basic
	count int64
}

// vectorOf gives the vector of these many bytes.
func (c *checker) vectorOf(t ir.Type, size int64, token int32) ir.Type {
	lane := ir.BasicOf(t)
	if !ir.IsInteger(t) && !ir.IsFloat(t) || lane == ir.Bool || lane.Size > 8 || c.bitWidth(t) != 0 {
		panic(c.unsupported(token, "a vector of "+quoted(t)))
	}
	c.require(size%lane.Size == 0 && bits.OnesCount64(uint64(size/lane.Size)) == 1 && size <= 1<<16, token,
		"a vector needs a power of two of lanes")
	shape := vectorShape{lane, size / lane.Size}
	if c.vectors[shape] == nil {
		name := fmt.Sprint(strings.ReplaceAll(lane.Name, " ", "_"), "_x", shape.count)
		r := &ir.Record{SymbolInfo: ir.SymbolInfo{Name: name, System: true, Invented: true}, Vector: true}
		r.Fields = []*ir.Field{{
			SymbolInfo: ir.SymbolInfo{Name: "lanes", System: true}, Record: r,
			Type: &ir.Array{Elem: lane, Len: shape.count},
		}}
		align := size
		if !isX86() {
			align = min(size, ir.Platform.MaxAlign)
		}
		layOut(r, make([]traits, 1), traits{align: align}, 0)
		c.vectors[shape] = r
		c.emit(r, true)
	}
	return ir.Qualify(c.vectors[shape], ir.QualsOf(t))
}

func lanesOf(vector ir.Expr) ir.Expr {
	return ir.NewMember(vector, ir.RecordOf(vector.Type()).Fields[0])
}

// vectorCall calls the helper for an operator, which write gives a body the first time.
func (c *checker) vectorCall(operator, word string, result ir.Type, args []ir.Expr, token int32,
	write func(params []*ir.Var) []ir.Stmt,
) ir.Expr {
	if c.fn == nil {
		panic(c.unsupported(token, "an operation on vectors outside a function"))
	}
	result = ir.Under(result)
	signature, name := &ir.Signature{Result: result}, word
	spell := func(t ir.Type) string {
		if r := ir.RecordOf(t); r != nil {
			return r.Name
		}
		return strings.ReplaceAll(ir.BasicOf(t).Name, " ", "_")
	}
	mentioned := map[string]bool{}
	for i, arg := range args {
		signature.Params = append(signature.Params, ir.Param{Name: string(rune('a' + i)), Type: ir.Under(arg.Type())})
		if part := spell(arg.Type()); !mentioned[part] {
			mentioned[part], name = true, name+"_"+part
		}
	}
	if !mentioned[spell(result)] {
		name += "_to_" + spell(result)
	}
	key := name + ir.Spell(signature, "")
	if c.vectorHelpers[key] == nil {
		f := &ir.Func{
			SymbolInfo: ir.SymbolInfo{Name: name, System: true, Invented: true}, Type: signature, Inline: true,
			Linkage: ir.Linkage{Defined: true}, Machine: ir.Machine{Operator: operator},
		}
		for _, param := range signature.Params {
			v := ir.NewTemp(f.Pos, param.Name, param.Type)
			v.Storage, f.Params = ir.Parameter, append(f.Params, v)
		}
		f.Body, c.vectorHelpers[key] = ir.NewBlock(f.Pos, write(f.Params)...), f
		c.emit(f, true)
	}
	return ir.NewCall(c.pos(token), c.vectorHelpers[key], args...)
}

// laneReader gives a lane of a parameter of a helper: the current one, unless at names another.
type laneReader func(param int, at ...ir.Expr) ir.Expr

// lanewise calls the helper that computes each lane of its result alike.
func (c *checker) lanewise(operator, word string, result ir.Type, args []ir.Expr, token int32,
	compute func(lane laneReader) ir.Expr,
) ir.Expr {
	return c.vectorCall(operator, word, result, args, token, func(params []*ir.Var) []ir.Stmt {
		pos := params[0].Pos
		out, i := ir.NewTemp(pos, "result", ir.Under(result)), ir.NewTemp(pos, "i", ir.Int)
		element := func(v *ir.Var, at ir.Expr) ir.Expr {
			if !ir.IsVector(v.Type) {
				return ir.Ref(pos, v)
			}
			return &ir.Index{ExprInfo: ir.At(pos, ir.Lanes(v.Type).Elem), X: lanesOf(ir.Ref(pos, v)), At: at}
		}
		value := compute(func(param int, at ...ir.Expr) ir.Expr {
			return element(params[param], append(at, ir.Ref(pos, i))[0])
		})
		loop := &ir.For{
			Label: &ir.Label{}, Init: []ir.Stmt{&ir.Declare{Var: i, Init: ir.NewInt(pos, ir.Int, 0)}},
			Cond: ir.NewBinary(ir.Lt, ir.Ref(pos, i), ir.NewInt(pos, ir.Int, ir.Lanes(result).Len)),
			Post: &ir.IncDec{ExprInfo: ir.At(pos, ir.Int), Target: ir.Ref(pos, i), Postfix: true},
			Body: ir.NewBlock(pos, ir.Do(ir.NewAssign(element(out, ir.Ref(pos, i)), value))),
		}
		return []ir.Stmt{&ir.Declare{Var: out}, loop, &ir.Return{Value: ir.Ref(pos, out)}}
	})
}

var operatorWords = map[ir.Op]string{
	ir.Add: "add", ir.Sub: "sub", ir.Mul: "mul", ir.Div: "div", ir.Rem: "rem", ir.And: "and", ir.Or: "or",
	ir.Xor: "xor", ir.Shl: "shl", ir.Shr: "shr",
	ir.Eq: "eq", ir.Ne: "ne", ir.Lt: "lt", ir.Le: "le", ir.Gt: "gt", ir.Ge: "ge",
	ir.Neg: "neg", ir.Complement: "not",
}

// vectorOperation applies an operator to operands of which one at least is a vector.
func (c *checker) vectorOperation(op ir.Op, a, b ir.Expr, token int32) ir.Expr {
	t := a.Type()
	if !ir.IsVector(t) {
		t = b.Type()
	}
	args, shape := []ir.Expr{a, b}, ir.Lanes(t)
	for i, e := range args {
		switch {
		case ir.IsInteger(e.Type()) || ir.IsFloat(e.Type()) && ir.IsFloat(shape.Elem):
			args[i] = c.lanewise("splat", "splat", t, []ir.Expr{ir.Convert(e, shape.Elem)}, token,
				func(lane laneReader) ir.Expr { return lane(0) })
		case !ir.IsVector(e.Type()) || ir.Lanes(e.Type()).Len != shape.Len || ir.Size(e.Type()) != ir.Size(t) ||
			ir.IsFloat(ir.Lanes(e.Type()).Elem) != ir.IsFloat(shape.Elem):
			panic(c.badOperands(a, b, token))
		}
	}
	sample := ir.ZeroOf(a.Position(), shape.Elem)
	c.requireOperands(op, sample, sample, token)
	result := t
	if op.IsComparison() {
		result = c.vectorOf(ir.IntegerOfSize(ir.Size(shape.Elem), true), ir.Size(t), token)
	}
	return c.lanewise(op.String(), operatorWords[op], result, args, token, func(lane laneReader) ir.Expr {
		// Of two lanes that differ in sign, the unsigned one decides, but for a shift.
		x, y, common := lane(0), lane(1), shape.Elem
		if !op.IsShift() && !ir.IsSigned(y.Type()) {
			common = y.Type()
		}
		e := ir.NewBinary(op, promoted(ir.Convert(x, common)), promoted(ir.Convert(y, common)))
		if op.IsComparison() {
			return &ir.Unary{ExprInfo: ir.At(e.Pos, ir.Int), Op: ir.Neg, X: ir.Convert(e, ir.Int)}
		}
		return e
	})
}

func (c *checker) vectorSign(e ir.Expr, token int32) ir.Expr {
	op := map[string]ir.Op{"-": ir.Neg, "~": ir.Complement}[c.text(token)]
	c.require(op != ir.Complement || ir.IsInteger(ir.Lanes(e.Type()).Elem), token, "'~' needs lanes of integers")
	if op == ir.OpNone {
		return e
	}
	return c.lanewise(op.String(), operatorWords[op], e.Type(), []ir.Expr{e}, token, func(lane laneReader) ir.Expr {
		x := promoted(lane(0))
		return &ir.Unary{ExprInfo: ir.At(x.Position(), x.Type()), Op: op, X: x}
	})
}

// vectorCast keeps the bytes of a vector or an integer. It gives nil where the types allow no cast.
func (c *checker) vectorCast(e ir.Expr, t ir.Type, token int32) ir.Expr {
	suits := func(t ir.Type) bool { return ir.IsVector(t) || ir.IsInteger(t) }
	if !suits(t) || !suits(e.Type()) || ir.Size(t) != ir.Size(e.Type()) {
		return nil
	}
	return c.vectorCall("()", "cast", t, []ir.Expr{e}, token, func(params []*ir.Var) []ir.Stmt {
		return []ir.Stmt{&ir.Return{Value: reinterpreted(ir.Ref(params[0].Pos, params[0]), ir.Under(t))}}
	})
}

func (c *checker) vectorBuiltin(name string, call *site) ir.Expr {
	if name != "convertvector" && name != "shuffle" {
		return nil
	}
	c.require(len(call.nodes) == 2 || name == "shuffle" && len(call.nodes) == 3, call.name, "wrong number of arguments")
	args := []ir.Expr{c.value(c.expr(call.nodes[0]))}
	c.require(ir.IsVector(args[0].Type()), call.name, "this needs a vector")
	t, count := args[0].Type(), ir.Lanes(args[0].Type()).Len
	if name == "convertvector" {
		t = c.typeOperand(call.nodes[1])
		c.require(ir.IsVector(t) && ir.Lanes(t).Len == count, call.name, "this needs a vector type with as many lanes")
		return c.lanewise(builtinPrefix+name, "convert", t, args, call.name,
			func(lane laneReader) ir.Expr { return lane(0) })
	}
	for _, n := range call.nodes[1:] {
		e := c.value(c.expr(n))
		c.require(ir.IsVector(e.Type()) && ir.Lanes(e.Type()).Len == count, call.name,
			"this needs vectors with as many lanes")
		args = append(args, e)
	}
	last := len(args) - 1
	c.require(ir.IsInteger(ir.Lanes(args[last].Type()).Elem) && (last == 1 || compatible(t, args[1].Type())), call.name,
		"this needs vectors of one type, and a mask of integers")
	word := fmt.Sprint("shuffle", last)
	return c.lanewise(builtinPrefix+name, word, t, args, call.name, func(lane laneReader) ir.Expr {
		masked := func(mask int64) ir.Expr {
			index := ir.Convert(lane(last), ir.Int)
			return ir.NewBinary(ir.And, index, ir.NewInt(index.Position(), ir.Int, mask))
		}
		first := lane(0, masked(count-1))
		if last == 1 {
			return first
		}
		return &ir.Conditional{
			ExprInfo: *first.Info(), Cond: ir.Convert(masked(count), ir.Bool),
			Then: lane(1, masked(count-1)), Else: first,
		}
	})
}
