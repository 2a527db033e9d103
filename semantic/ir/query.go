package ir

// IsLvalue tells whether e designates an object.
func IsLvalue(e Expr) bool {
	switch x := Strip(e).(type) {
	case *VarRef, *Deref, *StringLit, *CompoundLit:
		return true
	case *Index:
		return IsPointer(x.X.Type()) || IsLvalue(x.X)
	case *Member:
		return IsLvalue(x.X)
	case *Unary:
		return (x.Op == Real || x.Op == Imag) && IsLvalue(x.X)
	}
	return false
}

// BitFieldOf gives the bit-field that e designates, or nil.
func BitFieldOf(e Expr) *Field {
	if m, ok := Strip(e).(*Member); ok && m.Field.BitField {
		return m.Field
	}
	return nil
}

// RootVar gives the variable that the lvalue e is, or is a part of; nil when it is reached through a pointer.
func RootVar(e Expr) *Var {
	for {
		switch x := Strip(e).(type) {
		case *VarRef:
			return x.Var
		case *Member:
			e = x.X
		case *Index:
			if !IsArray(x.X.Type()) {
				return nil
			}
			e = x.X
		case *Unary:
			if x.Op != Real && x.Op != Imag {
				return nil
			}
			e = x.X
		default:
			return nil
		}
	}
}

// HasEffects tells whether evaluating e may do more than give a value: store, call, jump or touch something
// volatile or atomic.
func HasEffects(e Expr) bool {
	found := false
	Walk(e, func(n Node) bool {
		switch x := n.(type) {
		case *Assign, *IncDec, *Call, *BlockExpr:
			found = true
		case *Builtin:
			found = found || !x.Builtin.IsPure()
		case *VarRef, *Deref, *Index, *Member:
			t := x.(Expr).Type()
			found = found || QualsOf(t)&(QualVolatile|QualAtomic) != 0 && !IsArray(t)
		case *SizeOf:
			return false
		}
		return !found
	})
	return found
}

// IsZero tells whether the initialiser e is known to be all zero bits.
func IsZero(e Expr) bool {
	switch x := Strip(e).(type) {
	case *Zero, *Null:
		return true
	case *IntLit:
		return x.Value == 0
	case *FloatLit:
		return 1/x.Value > 0 && x.Value == 0 && (x.Exact == nil || x.Exact.Sign() == 0)
	case *Cast:
		return IsZero(x.X)
	case *InitList:
		for _, elem := range x.Elems {
			if !IsZero(elem.Value) {
				return false
			}
		}
		return true
	}
	return false
}

// Declarer gives the symbol whose declaration brings s into being: the record of a field, the enum of an enumerator, or
// else s.
func Declarer(s Symbol) Symbol {
	switch x := s.(type) {
	case *Field:
		return x.Record
	case *Const:
		if x.Enum != nil {
			return x.Enum
		}
	}
	return s
}

// LinkageOrNone gives a copy of the linkage of s, which is empty unless that is a function or a variable.
func LinkageOrNone(s Symbol) Linkage {
	if linkage := LinkageOf(s); linkage != nil {
		return *linkage
	}
	return Linkage{}
}

// TypeUses calls use for each symbol that spelling t mentions, those in array bounds included. It does not
// look inside named types. behindPointer says that only a pointer to, or a signature with, the type is needed.
func TypeUses(t Type, use func(s Symbol, behindPointer bool)) { typeUses(t, false, use) }

func typeUses(t Type, behind bool, use func(Symbol, bool)) {
	switch x := t.(type) {
	case *Pointer:
		typeUses(x.Elem, true, use)
	case *Qualified:
		typeUses(x.Type, behind, use)
	case *Array:
		typeUses(x.Elem, false, use)
		if x.LenExpr != nil {
			NodeUses(x.LenExpr, func(s Symbol) { use(s, false) })
		}
	case *Signature:
		typeUses(x.Result, true, use)
		for _, p := range x.Params {
			typeUses(p.Type, true, use)
		}
	case *Typedef:
		use(x, behind)
	case *Record:
		use(x, behind)
	case *Enum:
		use(x, behind)
	}
}

// NodeUses calls use for each symbol that n mentions, those in the types of its expressions and locals included.
func NodeUses(n Node, use func(Symbol)) {
	viaType := func(s Symbol, _ bool) { use(s) }
	refs := Refs{
		Symbol: func(s Symbol) Symbol { use(s); return s },
		Type:   func(t Type) Type { TypeUses(t, viaType); return t },
	}
	Walk(n, func(n Node) bool {
		if d, ok := n.(*Declare); ok {
			TypeUses(d.Var.Type, viaType)
		}
		refs.Edit(n)
		return true
	})
}

// SymbolUses calls use for each symbol that the definition of s mentions.
func SymbolUses(s Symbol, use func(Symbol)) {
	if linkage := LinkageOf(s); linkage != nil && linkage.AliasOf != nil {
		use(linkage.AliasOf)
	}
	viaType := func(s Symbol, _ bool) { use(s) }
	switch x := s.(type) {
	case *Var:
		TypeUses(x.Type, viaType)
	case *Func:
		TypeUses(x.Type, viaType)
		if x.Entry != nil {
			use(x.Entry)
		}
	case *Const:
		TypeUses(x.Type, viaType)
	case *Typedef:
		TypeUses(x.Type, viaType)
	case *Record:
		for _, f := range x.Fields {
			TypeUses(f.Type, viaType)
		}
	}
	for n := range Roots(s) {
		NodeUses(n, use)
	}
}

// CountOf gives the number of objects of type t in size bytes, if the code spells size as a multiple of their size;
// else nil. The result shares nodes with size.
func CountOf(size Expr, t Type) Expr {
	switch x := size.(type) {
	case *SizeOf:
		if Varies(x.Of) && innermostRecord(x.Of) != innermostRecord(t) {
			break
		}
		if array := ArrayOf(x.Of); array != nil && !x.Alignment && !Identical(x.Of, t) && Size(t) > 1 {
			if Size(x.Of)%Size(t) == 0 && ContainsType(array.Elem, func(part Type) bool { return Identical(part, t) }) {
				return NewInt(x.Pos, x.T, Size(x.Of)/Size(t))
			}
		} else if !x.Alignment && Size(x.Of) == Size(t) && (Identical(x.Of, t) || IsScalar(t)) {
			return NewInt(x.Pos, x.T, 1)
		}
	case *Cast:
		if IsInteger(x.X.Type()) && (Size(x.T) >= Size(x.X.Type()) || IsNode[*SizeOf](x.X)) && Size(t) > 1 {
			return CountOf(x.X, t)
		}
	case *Binary:
		if x.Op == Mul {
			if count := CountOf(x.Y, t); count != nil && Size(t) > 1 || isOne(count) {
				return times(x.X, count)
			}
			if count := CountOf(x.X, t); count != nil && Size(t) > 1 || isOne(count) {
				return times(x.Y, count)
			}
		}
	}
	if Size(t) == 1 && IsInteger(t) {
		return size
	}
	return nil
}

func isOne(e Expr) bool {
	lit, ok := e.(*IntLit)
	return ok && lit.Value == 1
}

func times(factor, count Expr) Expr {
	if isOne(count) {
		return factor
	}
	return NewBinary(Mul, Convert(count, factor.Type()), factor)
}
