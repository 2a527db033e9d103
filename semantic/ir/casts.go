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
