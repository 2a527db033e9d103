package pointers

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// Allocator names a function that gives fresh memory, and the one that frees that.
type Allocator struct {
	Pos            source.Pos
	Allocate, Free string
}

// Assertion is what the user knows of one pointer.
type Assertion struct {
	Pos     source.Pos
	Subject string // function.parameter, function.local, function.return or record.member
	Claim   string
}

type assertion struct {
	Assertion
	kind     string
	optional bool
	size     int // for a slice parameter, the index of the one that counts its elements; else -1
}

var claimSyntax = regexp.MustCompile(`^(optional )?(raw|reference|text|owner|(?:owner )?slice\((\w+)\))$`)

// CheckClaim tells what is wrong with the wording of a claim.
func CheckClaim(claim string) error {
	if !claimSyntax.MatchString(claim) {
		return fmt.Errorf(`%q is no claim; write "reference", "slice(SIZE)", "text", "owner", "owner slice(SIZE)" `+
			`or "raw", after "optional " if it may be null`, claim)
	}
	return nil
}

func (m *model) functionsNamed(name string) (found []*ir.Func) {
	for s := range m.program.Symbols {
		if f, ok := s.(*ir.Func); ok && f.Name == name {
			found = append(found, f)
		}
	}
	return found
}

func (m *model) allocators(named []Allocator) map[*ir.Func]*ir.Func {
	all := map[*ir.Func]*ir.Func{}
	for _, a := range named {
		allocates, frees := m.functionsNamed(a.Allocate), m.functionsNamed(a.Free)
		switch {
		case len(allocates) == 0:
			m.diags.Errorf(a.Pos, "the program has no function '%s'", a.Allocate)
		case len(frees) == 0 && a.Free != "":
			m.diags.Errorf(a.Pos, "the program has no function '%s'", a.Free)
		case !ir.IsDataPointer(allocates[0].Type.Result):
			m.diags.Errorf(a.Pos, "'%s' is no allocator: it returns no pointer", a.Allocate)
		default:
			for i, f := range allocates {
				all[f] = append(frees, nil)[min(i, max(len(frees)-1, 0))]
			}
		}
	}
	return all
}

// subjects gives the declarations that a name such as "checksum.data" stands for.
func (m *model) subjects(name string) (found []ir.Symbol) {
	outer, inner, _ := strings.Cut(name, ".")
	for s := range m.program.Symbols {
		if f, ok := s.(*ir.Func); s.Info().Name != outer || ok && f.Wraps != nil {
			continue
		}
		if t, ok := s.(ir.Type); ok && ir.RecordOf(t) != nil {
			for _, f := range ir.RecordOf(t).Fields {
				if f.Name == inner && !slices.Contains(found, ir.Symbol(f)) {
					found = append(found, f)
				}
			}
		}
		f, _ := s.(*ir.Func)
		if b := m.bodies[f]; b != nil && inner == "return" {
			found = append(found, f)
		} else if b != nil {
			for v := range b.scopes {
				if v.Name == inner && v.Shadows == nil {
					found = append(found, v)
				}
			}
		}
	}
	return found
}

func (m *model) assert(assertions []Assertion) {
	for _, a := range assertions {
		parts, subjects := claimSyntax.FindStringSubmatch(a.Claim), m.subjects(a.Subject)
		if len(subjects) == 0 {
			m.diags.Errorf(a.Pos, "'%s' names no parameter, local, result or member of the program", a.Subject)
		}
		for _, subject := range subjects {
			s := m.slotOf(subject)
			kind, _, _ := strings.Cut(parts[2], "(")
			claim := &assertion{Assertion: a, kind: kind, optional: parts[1] != "", size: -1}
			switch {
			case s == nil:
				m.diags.Errorf(a.Pos, "'%s' is no pointer to data", a.Subject)
			case kind == "raw":
				m.doomed = append(m.doomed, doom{slot: s, pos: a.Pos, reason: "the configuration keeps it raw"})
			case kind == "text" && !isByte(s.elem):
				m.diags.Errorf(a.Pos, "'%s' is no text: it does not point to characters", a.Subject)
			case parts[3] == "" || m.findSize(claim, s, parts[3]):
				s.assertion = claim
				if kind == "text" || parts[3] != "" {
					s.own |= indexed
				}
			}
		}
	}
}

func (m *model) findSize(claim *assertion, s *slot, name string) bool {
	outer, _, _ := strings.Cut(claim.Subject, ".")
	for _, size := range m.subjects(outer + "." + name) {
		switch x := size.(type) {
		case *ir.Field:
			if ir.IsNumber(x.Type) {
				return true
			}
		case *ir.Var:
			if s.function != nil && ir.IsNumber(x.Type) && slices.Contains(s.function.Params, x) {
				claim.size = slices.Index(s.function.Params, x)
				return true
			}
		}
	}
	m.diags.Errorf(claim.Pos, "'%s' has no integer parameter or member '%s'", outer, name)
	return false
}

// whyNotAsserted tells what speaks against lending a raw pointer to a parameter on the user's word.
func (m *model) whyNotAsserted(f *flow, to *slot) *Cause {
	claim := to.assertion
	switch {
	case to.has(indexed) && claim.kind != "text" && claim.size < 0:
		return because(f.pos(), "it is used as an array, and nothing says how long that is")
	case claim.size >= 0 && ir.HasEffects(f.call.Args[claim.size]):
		return because(f.pos(), "its size is computed with effects here; put that in a variable first")
	}
	for _, other := range f.call.flows {
		if other.argument != f.argument && ir.Equal(other.expr, f.expr) &&
			(to.has(writes) || other.demands()&writes != 0) {
			return because(f.pos(), "this call passes the same pointer twice, and one of the two writes")
		}
	}
	return nil
}

// checkAssertions reports those that the program contradicts.
func (m *model) checkAssertions() {
	for _, s := range m.slots {
		claim := s.assertion
		if claim == nil {
			continue
		}
		switch s = s.root(); {
		case !s.isSafe():
			m.diags.Errorf(claim.Pos, "'%s' cannot be %q: %s (%v)", claim.Subject, claim.Claim, s.cause.Reason,
				s.cause.Pos)
		case strings.HasPrefix(claim.kind, "owner") && !s.has(owns):
			m.diags.Errorf(claim.Pos, "'%s' cannot be %q: it only borrows", claim.Subject, claim.Claim)
		case !strings.HasPrefix(claim.kind, "owner") && s.has(owns):
			m.diags.Errorf(claim.Pos, "'%s' cannot be %q: it owns its memory", claim.Subject, claim.Claim)
		case !claim.optional && s.role == parameter &&
			slices.ContainsFunc(s.in, func(f *flow) bool { return f.form == null }):
			m.diags.Errorf(claim.Pos, "'%s' is given null; write \"optional %s\"", claim.Subject, claim.Claim)
		}
	}
}
