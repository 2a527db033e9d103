package pointers

import (
	"cmp"
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// Report says how many of the program's pointers are safe, and why the others are not. A pointer is one declared
// parameter, local, result, member or static.
type Report struct {
	Safe, Raw int
	Stretches int
	Causes    []*Cause // the one that costs most first
}

func (m *model) report() Report {
	var r Report
	for _, list := range m.stretches {
		r.Stretches += len(list)
	}
	for _, s := range m.slots {
		if s.symbol == nil || s.symbol.Info().System || s.symbol.Info().Invented ||
			s.function != nil && (s.function.Wraps != nil || m.wrappers[s.function] != nil) {
			continue
		}
		own := s.root()
		if v, ok := s.symbol.(*ir.Var); ok && v.Shadows != nil {
			continue
		}
		if own.isSafe() {
			r.Safe++
			continue
		}
		r.Raw++
		own.cause.Pointers++
		if own.cause.Pointers == 1 {
			own.cause.Subject, r.Causes = s.name(), append(r.Causes, own.cause)
		}
		if own.cause.Pos.Line() == 0 { // it lies in code that lowering has added
			own.cause.Pos = s.pos
		}
		if own.cause.first == s {
			own.cause.Subject = s.name()
		}
	}
	slices.SortStableFunc(r.Causes, func(a, b *Cause) int {
		return cmp.Or(b.Pointers-a.Pointers, source.Compare(a.Pos, b.Pos), cmp.Compare(a.Subject, b.Subject))
	})
	return r
}

// name spells a slot as an assertion would.
func (s *slot) name() string {
	switch x := s.symbol.(type) {
	case *ir.Field:
		return x.Record.Name + "." + x.Name
	case *ir.Func:
		return x.Name + ".return"
	}
	if s.function != nil {
		return s.function.Name + "." + s.symbol.Info().Name
	}
	return s.symbol.Info().Name
}
