package ir

// CountOf gives the number of objects of type t in size bytes, if the code spells size as a multiple of their size;
// else nil. The result shares nodes with size.
func CountOf(size Expr, t Type) Expr {
	switch x := size.(type) {
	case *SizeOf:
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
