package build

import "xlate/semantic/ir"

// Size makes a size_t.
func Size(value int64) ir.Expr { return ir.NewInt(Nowhere, ir.SizeType, value) }

// SizeOf makes the size of a type: a number, unless that depends on the options of a joint program.
func SizeOf(t ir.Type) ir.Expr {
	if ir.Varies(t) {
		return &ir.SizeOf{ExprInfo: ir.At(Nowhere, ir.SizeType), Of: ir.Unqualified(t)}
	}
	return Size(ir.Size(t))
}

// Moved gives the address that lies some bytes after a copy of the pointer p, as a char pointer.
func Moved(p, bytes ir.Expr) ir.Expr {
	start := As(p, ir.PointerTo(ir.UChar))
	if ir.IsZero(bytes) {
		return start
	}
	return &ir.Offset{ExprInfo: ir.At(p.Position(), start.Type()), Ptr: start, Count: ir.Clone(bytes)}
}

// Inside gives the address of a byte of a copy of the lvalue x.
func Inside(x ir.Expr, offset int64) ir.Expr {
	return Moved(ir.NewAddress(ir.Clone(x)), Number(offset))
}

// Aligned gives the first address from a copy of the pointer p that is a multiple of align, as a char pointer.
func Aligned(p ir.Expr, align int64) ir.Expr {
	return Moved(p, Apply(ir.And, Negated(As(p, ir.SizeType)), Size(align-1)))
}

// CopyBytes makes a statement that copies memory between two addresses, without the C library. Its reads
// are volatile, since an optimiser may take a plain read of padding for a fault.
func CopyBytes(p *ir.Program, to, from ir.Expr, count int64) ir.Stmt {
	target, origin := ir.PointerTo(ir.UChar), ir.PointerTo(ir.Qualify(ir.UChar, ir.QualConst|ir.QualVolatile))
	f := SupportFunc(p, "copy_bytes", ir.Void, func(r *Routine) {
		to, from, count := r.Param("to", target), r.Param("from", origin), r.Param("count", ir.SizeType)
		i := r.Local("i", ir.SizeType, Number(0))
		at := func(p ir.Expr) ir.Expr {
			return &ir.Index{ExprInfo: ir.At(Nowhere, ir.Elem(p.Type())), X: p, At: i}
		}
		step := ir.NewBlock(Nowhere, Set(at(to), at(from)), Set(i, Apply(ir.Add, i, Number(1))))
		r.Add(&ir.While{Cond: Apply(ir.Lt, i, count), Body: step})
	})
	return ir.Do(ir.NewCall(Nowhere, f, As(to, target), As(from, origin), Size(count)))
}

// NewRecord makes an invented struct with a field of each name and type, laid out by C's plain rules.
func NewRecord(name string, names []string, types []ir.Type) *ir.Record {
	r := &ir.Record{SymbolInfo: ir.SymbolInfo{Name: name, Invented: true}, Complete: true, Natural: true, Align: 1}
	for i, t := range types {
		align := ir.Align(t)
		offset := (r.Size + align - 1) / align * align
		r.Fields = append(r.Fields, &ir.Field{
			SymbolInfo: ir.SymbolInfo{Name: names[i], Invented: true}, Record: r, Type: t, Offset: offset, Align: align,
		})
		r.Size, r.Align = offset+ir.Size(t), max(r.Align, align)
	}
	r.Size = (r.Size + r.Align - 1) / r.Align * r.Align
	return r
}

// Helpers makes the symbols that need a module's own types, and so cannot stand in the support module. Each is
// declared once in every module that uses it, before the first declaration that does.
type Helpers struct {
	module *ir.Module
	made   []helper
	fresh  []ir.Symbol
}

type helper struct {
	name   string
	t      ir.Type
	symbol ir.Symbol
}

// EachDecl calls rewrite for the declaration of every symbol, which gives what is to stand in its place, or nil.
func (h *Helpers) EachDecl(p *ir.Program, rewrite func(d *ir.Decl) []*ir.Decl) {
	p.ExpandDecls(func(d *ir.Decl) []*ir.Decl {
		if home := d.Symbol.Info().Module; home != h.module {
			h.module, h.made = home, nil
		}
		list := rewrite(d)
		if list == nil && h.fresh != nil {
			list = []*ir.Decl{d}
		}
		var decls []*ir.Decl
		for _, s := range h.fresh {
			decls = append(decls, Beside(d, s))
		}
		h.fresh = nil
		return append(decls, list...)
	})
}

// For gives the helper of this name for the type t, and makes it on first use.
func (h *Helpers) For(name string, t ir.Type, create func() ir.Symbol) ir.Symbol {
	for _, known := range h.made {
		if known.name == name && ir.Identical(known.t, t) {
			return known.symbol
		}
	}
	s := create()
	h.made, h.fresh = append(h.made, helper{name, t, s}), append(h.fresh, s)
	return s
}

// Func is For for a function, whose parameters and body write makes.
func (h *Helpers) Func(name string, t, result ir.Type, write func(r *Routine)) *ir.Func {
	return h.For(name, t, func() ir.Symbol {
		r := NewRoutine(name, result)
		r.Inline = false
		write(r)
		return r.Func
	}).(*ir.Func)
}
