package ada

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"xlate/semantic/ir"
)

// components gives the fields that Ada declares: a representation clause does the work of unnamed bit-fields.
func components(r *ir.Record) []*ir.Field {
	return slices.DeleteFunc(slices.Clone(r.Fields), func(f *ir.Field) bool { return f.BitField && f.Anonymous })
}

func needsClause(r *ir.Record) bool {
	return !r.Natural || slices.ContainsFunc(r.Fields, func(f *ir.Field) bool {
		return f.BitField || ir.Size(f.Type) == 0 || ir.Align(f.Type) != ir.Align(plain(f.Type))
	})
}

// discriminant names the discriminant of every union. It takes no room; aggregates use it to choose a member.
const discriminant = "Union_Member"

func (p *printer) discriminantPart() string {
	return " (" + discriminant + " : " + p.typeName(ir.Int) + " := 0)"
}

func (p *printer) record(r *ir.Record) {
	name, fields := p.item.Name, components(r)
	if !r.Complete {
		p.Line("type " + name + " is limited null record" + aspects("Convention => C") + ";")
		return
	}
	list := []string{"Convention => C_Pass_By_Copy"}
	union := r.Union && len(fields) > 0
	if union {
		list = append(list, "Unchecked_Union")
		p.Line("type " + name + p.discriminantPart() + " is record")
	} else {
		p.Line("type " + name + " is record")
	}
	p.Indent()
	if union {
		p.variants(fields)
	} else {
		for _, f := range fields {
			p.component(f)
		}
	}
	if len(fields) == 0 {
		p.Line("null;")
	}
	for _, f := range r.Fields {
		if f.BitField && f.Anonymous {
			comments.Above(p.Writer, slices.Concat(f.Comments.Before, f.Comments.After))
		}
	}
	comments.Above(p.Writer, r.Closing)
	p.Dedent()
	if holdsPointer(r) {
		list = append(list, "Suppress_Initialization")
	}
	clause := needsClause(r) && len(fields) > 0
	if r.Size > 0 && needsClause(r) {
		list = append(list, fmt.Sprint("Size => ", r.Size*8))
	}
	if needsClause(r) {
		list = append(list, fmt.Sprint("Alignment => ", r.Align))
	}
	p.Line("end record" + aspects(list...) + ";")
	if clause {
		p.representationClause(name, fields)
	}
}

func (p *printer) variants(fields []*ir.Field) {
	p.Line("case " + discriminant + " is")
	p.Indent()
	for i, f := range fields {
		choice := strconv.Itoa(i)
		if i == len(fields)-1 {
			choice = "others"
		}
		p.commented(&f.Comments, func() { p.Line("when " + choice + " => " + p.componentText(f)) })
	}
	p.Dedent()
	p.Line("end case;")
}

func (p *printer) component(f *ir.Field) {
	p.commented(&f.Comments, func() { p.Line(p.componentText(f)) })
}

func (p *printer) componentText(f *ir.Field) string {
	name := p.names.Of(f)
	p.hide(name)
	if !isNarrowed(f) {
		return name + " : " + aliasedIf(p.aliased.fields[f]) + p.indication(storedType(f)) + ";"
	}
	low, high := bitFieldRange(f)
	if low.Sign() < 0 {
		p.operatorsOf(storedType(f))
	}
	return fmt.Sprintf("%s : %s range %v .. %v;", name, p.typeName(storedType(f)), low, high)
}

// isNarrowed tells whether f holds fewer values than its type.
func isNarrowed(f *ir.Field) bool {
	return f.BitField && !ir.IsBool(f.Type) && f.Bits < 8*ir.Size(f.Type)
}

// storedType gives the type of f in Ada, where a range of characters cannot be negative.
func storedType(f *ir.Field) ir.Type {
	if isNarrowed(f) && isChar(f.Type) {
		return ir.IntegerOfSize(1, ir.IsSigned(f.Type))
	}
	return f.Type
}

func bitFieldRange(f *ir.Field) (low, high *big.Int) {
	one := big.NewInt(1)
	low, high = new(big.Int), new(big.Int).Lsh(one, uint(f.Bits))
	if ir.IsSigned(f.Type) {
		low.Neg(high.Rsh(high, 1))
	}
	return low, high.Sub(high, one)
}

func (p *printer) representationClause(name string, fields []*ir.Field) {
	p.Line("for " + name + " use record")
	p.Indent()
	for _, f := range fields {
		first, bits := int64(0), 8*ir.Size(f.Type)
		if f.BitField {
			first, bits = f.BitOffset%8, f.Bits
		}
		if bits == 0 {
			p.operatorsOf(ir.Int)
		}
		p.Linef("%s at %d range %d .. %d;", p.names.Of(f), f.Offset, first, first+bits-1)
	}
	p.Dedent()
	p.Line("end record;")
}

// stored gives x as the value of the field f, reduced to its width.
func (p *printer) stored(f *ir.Field, x ir.Expr) value {
	if f == nil || !isNarrowed(f) {
		return p.expr(x)
	}
	t := ir.Unqualified(storedType(f))
	low, high := bitFieldRange(f)
	if n, constant := ir.ConstBig(x); constant {
		if n.Cmp(low) >= 0 && n.Cmp(high) <= 0 {
			return p.converted(x, t)
		}
		n = new(big.Int).Sub(n, low)
		return p.integer(n.Add(n.Mod(n, new(big.Int).Lsh(big.NewInt(1), uint(f.Bits))), low), t)
	}
	if cast, ok := x.(*ir.Cast); ok && ir.IsBool(cast.X.Type()) && high.Sign() > 0 {
		return p.converted(cast.X, t)
	}
	if source := ir.BitFieldOf(x); source != nil && source.Bits <= f.Bits {
		return p.converted(x, t)
	}
	if ir.IsSigned(t) {
		return call(p.use(p.signExtension(t)), p.converted(x, t), number(f.Bits))
	}
	p.operatorsOf(t)
	return infix(p.converted(x, t), "and", universal(fmt.Sprintf("16#%X#", high)))
}
