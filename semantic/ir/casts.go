package ir

// WithoutWidening removes the implicit conversions that leave an integer's value alone.
func WithoutWidening(e Expr) Expr {
	for {
		cast, ok := e.(*Cast)
		if !ok || !cast.Implicit || !IsNumber(cast.T) || !IsNumber(cast.X.Type()) || !KeepsValue(cast.X, cast.T) {
			return e
		}
		e = cast.X
	}
}

// WithoutPointerCasts removes the conversions from one pointer type to another.
func WithoutPointerCasts(e Expr) Expr {
	for {
		cast, ok := e.(*Cast)
		if !ok || !IsPointer(cast.T) || !IsPointer(cast.X.Type()) {
			return e
		}
		e = cast.X
	}
}

// IsLossless tells whether converting the number x to t surely leaves its value alone.
func IsLossless(x Expr, t Type) bool {
	from := x.Type()
	if IsFloat(from) && IsFloat(t) {
		return Size(t) >= Size(from)
	}
	return IsInteger(from) && IsInteger(t) && KeepsValue(x, t)
}

// KeepsConstant is KeepsValue, but also evaluates x if it can.
func KeepsConstant(x Expr, t Type) bool {
	if KeepsValue(x, t) {
		return true
	}
	n, constant := ConstBig(x)
	return constant && Fits(n, t)
}

// CanSkip tells whether converting the operand of inner straight to t gives the same as going through inner.
func CanSkip(inner *Cast, t Type) bool {
	from, via := inner.X.Type(), inner.T
	switch {
	case IsPointer(from) && IsPointer(via):
		return IsBool(t) || IsPointer(t) && IsFuncPointer(from) == IsFuncPointer(t)
	case IsPointer(from) && IsInteger(via):
		return Size(via) == Size(from) && IsDataPointer(from) && IsDataPointer(t)
	case IsFloat(from) && IsFloat(via):
		return IsLossless(inner.X, via) && (IsFloat(t) || IsInteger(t))
	case !IsInteger(from) || !IsNumber(via):
		return false
	case IsBool(t):
		return Size(via) >= Size(from)
	case IsInteger(t):
		return Size(t) <= Size(via) || IsLossless(inner.X, via)
	}
	return IsFloat(t) && !IsBool(from) && IsLossless(inner.X, via)
}

// OperandFor gives the least of e that converts to t with the same result. It serves the conversions that a
// printer adds of its own.
func OperandFor(e Expr, t Type) Expr {
	if IsPointer(t) {
		return WithoutPointerCasts(e)
	}
	if IsInteger(t) {
		return WithoutWidening(e)
	}
	return e
}
