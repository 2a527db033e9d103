package backends

import (
	"testing"

	"xlate/semantic/ir"
	"xlate/support/source"
)

func TestStepped(t *testing.T) {
	var at source.Pos
	n := ir.Ref(at, ir.NewTemp(at, "n", ir.Int))
	number := func(value int64) ir.Expr { return ir.NewInt(at, ir.Int, value) }
	zero := ir.NewInt(at, ir.UInt, 0)
	for i, c := range []struct {
		e    ir.Expr
		step int64
		want ir.Expr
	}{
		{n, -1, ir.NewBinary(ir.Sub, n, number(1))},
		{number(8), -1, number(7)},
		{ir.NewBinary(ir.Add, n, number(1)), -1, n},
		{ir.NewBinary(ir.Add, n, number(3)), -1, ir.NewBinary(ir.Add, n, number(2))},
		{ir.NewBinary(ir.Sub, n, number(2)), -1, ir.NewBinary(ir.Sub, n, number(3))},
		{ir.NewBinary(ir.Mul, n, number(2)), 1, ir.NewBinary(ir.Add, ir.NewBinary(ir.Mul, n, number(2)), number(1))},
		{zero, -1, ir.NewBinary(ir.Sub, zero, ir.NewInt(at, ir.UInt, 1))},
	} {
		if !ir.Equal(Stepped(c.e, c.step), c.want) {
			t.Errorf("case %d differs", i)
		}
	}
}
