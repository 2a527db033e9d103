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
	size     ir.Symbol // the variable or member that counts the elements of a slice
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
			claim := &assertion{Assertion: a, kind: kind, optional: parts[1] != ""}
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
	if len(assertions) > 0 {
		for _, b := range m.ordered {
			m.findExtents(b)
		}
	}
}

// findExtents gives each flow into an asserted slice the value that its size has then, or is given next.
func (m *model) findExtents(b *body) {
	give := func(value ir.Expr, extent func(size ir.Symbol) ir.Expr) {
		if f := m.flowOf[value]; f != nil && f.to != nil && f.to.assertion != nil && f.to.assertion.size != nil {
			if e := extent(f.to.assertion.size); e != nil && !ir.HasEffects(e) {
				f.extent = ir.Clone(e)
			}
		}
	}
	for _, site := range b.calls {
		for _, f := range site.flows {
			give(f.expr, func(size ir.Symbol) ir.Expr {
				v, _ := size.(*ir.Var)
				if at := slices.Index(f.to.function.Params, v); at >= 0 && at < len(site.Args) {
					return site.Args[at]
				}
				return nil
			})
		}
	}
	set := map[ir.Symbol]bool{}
	for _, param := range b.Params {
		set[param] = true
	}
	var visit func(list []ir.Stmt)
	visit = func(list []ir.Stmt) {
		for code := ir.Code(list); len(code) > 0; code = code[1:] {
			value := valueGivenBy(code[0])
			give(value, func(size ir.Symbol) ir.Expr { return extentIn(code, size, set) })
			for _, inner := range blocksOf(code[0]) {
				visit(inner.Stmts)
			}
			if d, ok := code[0].(*ir.Declare); ok && d.Init != nil {
				set[d.Var] = true
				defer delete(set, d.Var)
			}
		}
	}
	visit(b.Body.Stmts)
	ir.EachNode(func(list *ir.InitList) {
		for _, elem := range list.Elems {
			give(elem.Value, func(size ir.Symbol) ir.Expr {
				at := slices.IndexFunc(list.Elems, func(e *ir.InitElem) bool { return ir.Symbol(e.Field) == size })
				if at < 0 {
					return nil
				}
				return list.Elems[at].Value
			})
		}
	}, b.Body)
}

func valueGivenBy(s ir.Stmt) ir.Expr {
	if x, ok := s.(*ir.Return); ok {
		return x.Value
	} else if x := assignmentIn(s); x != nil {
		return x.Value
	}
	_, value := storeIn(s)
	return value
}

// extentIn gives the size of the slice that the first statement stores, or nil. set holds the variables that have a
// value there.
func extentIn(code []ir.Stmt, size ir.Symbol, set map[ir.Symbol]bool) ir.Expr {
	if v, ok := size.(*ir.Var); ok && set[v] {
		return ir.Ref(code[0].Position(), v)
	}
	field, _ := size.(*ir.Field)
	store := assignmentIn(code[0])
	if field == nil || store == nil || memberOf(store.Target) == nil || memberOf(store.Target).Record != field.Record {
		return nil
	}
	beside := ir.NewMember(store.Target.(*ir.Member).X, field)
	if len(code) > 1 && assignmentIn(code[1]) != nil && ir.Equal(assignmentIn(code[1]).Target, beside) {
		next := assignmentIn(code[1]).Value
		if ir.Contains(next, func(n ir.Node) bool { return ir.Equal(n, store.Target) }) {
			return nil
		}
		return next
	}
	return beside
}

// isTrusted tells whether the user vouches for a raw pointer that a local, a result or a member is given.
func (f *flow) isTrusted() bool {
	to := f.destination()
	if to == nil || to.assertion == nil || strings.HasPrefix(to.assertion.kind, "owner") || f.function.Func == nil ||
		f.call != nil || to.role == parameter {
		return false
	}
	return (f.form == held || f.form == called || f.form == opaque) && !f.place.carrier().isSafe()
}

func (m *model) findSize(claim *assertion, s *slot, name string) bool {
	outer, _, _ := strings.Cut(claim.Subject, ".")
	for _, size := range m.subjects(outer + "." + name) {
		switch x := size.(type) {
		case *ir.Field:
			if ir.IsNumber(x.Type) {
				claim.size = x
				return true
			}
		case *ir.Var:
			if b := m.bodies[s.function]; b != nil && ir.IsNumber(x.Type) && b.scopes[x] != nil &&
				(s.role != parameter || x.Storage == ir.Parameter) {
				claim.size = x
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
	case to.has(indexed) && claim.kind != "text" && claim.size == nil:
		return because(f.pos(), "it is used as an array, and nothing says how long that is")
	case claim.size != nil && f.extent == nil:
		return because(f.pos(), "its size is not known here, or is computed with effects; put that in a variable first")
	case f.call == nil:
		return nil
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
		s = s.root()
		switch {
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
