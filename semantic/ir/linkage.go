package ir

// LinkageOf gives the linkage of a function or a variable, else nil.
func LinkageOf(s Symbol) *Linkage {
	switch x := s.(type) {
	case *Func:
		return &x.Linkage
	case *Var:
		return &x.Linkage
	}
	return nil
}

// IsPlaced tells whether the linker must keep a definition as it is, since code may reach it without naming it.
func (l *Linkage) IsPlaced() bool { return l.Kept || l.Section != "" }

// SpelledAlign gives the alignment that the definition of v must state, or 0. In a named section a compiler may not
// raise it, as that would leave gaps.
func SpelledAlign(v *Var) int64 {
	if v.Section != "" {
		return max(v.Align, Align(v.Type))
	}
	return v.Align
}
