package pointsto

import (
	"strconv"
	"strings"

	"xlate/semantic/ir"
)

// shape stands for all types that differ only in names, qualifiers, sign and the lengths of arrays.
type shape struct {
	id     int
	record *ir.Record
	target *shape // of a pointer
	isVoid bool
	isByte bool

	indirect cellID  // of a pointer: the content of all that are reached through a pointer to them
	family   *family // of a function
	parts    map[*shape]bool

	erased   bool // a pointer to it becomes one to void or bytes, or comes from one
	restored bool // a pointer to it comes from one to void or bytes
	carved   bool // a pointer to it may be found by arithmetic, from a part of it or from what holds it
	short    bool // it may lack room for its last members
	escaped  bool
	counted  bool // a pointer to it is moved, so that it may point to the end of an array
	// leadsTo lists the types to which the program turns a pointer to it, by a cast or by selecting a part.
	leadsTo []*shape
	reach   map[*shape]bool
}

// family is the functions that one call through a pointer may reach.
type family struct {
	same     *family
	members  []*ir.Func
	params   []cellID
	result   cellID
	external bool // it may hold unknown functions, and unknown code may call its members
	mixed    bool // its pointers may be taken for those of another type
	summary  *Summary
}

func (f *family) root() *family {
	for f.same != nil {
		f = f.same
	}
	return f
}

type types struct {
	a         *Analysis
	byType    map[ir.Type]*shape
	byKey     map[any]*shape
	all       []*shape
	bytes     *shape
	forgotten *family // the functions whose addresses become data
}

func newTypes(a *Analysis) *types {
	t := &types{a: a, byType: map[ir.Type]*shape{}, byKey: map[any]*shape{}}
	t.bytes, t.forgotten = t.of(ir.UChar), &family{external: a.mayGetFunctions(), result: a.newCell()}
	return t
}

// mayGetFunctions tells whether the program may be handed, or hand out, a function in the guise of data.
func (a *Analysis) mayGetFunctions() bool {
	for s := range a.program.Symbols {
		f, ok := s.(*ir.Func)
		if ok && f != a.program.Main && (f.Exported || f.Name == "dlsym" || !f.Defined && a.meetsUnknownCode(f)) {
			return true
		}
	}
	return false
}

func (t *types) of(of ir.Type) *shape {
	if known := t.byType[of]; known != nil {
		return known
	}
	var key any
	fresh := &shape{id: len(t.all)}
	switch x := ir.Under(of).(type) {
	case *ir.Array:
		return t.of(x.Elem)
	case *ir.Record:
		key, fresh.record = x, x
	case *ir.Pointer:
		fresh.target = t.of(x.Elem)
		key = fresh.target
	case *ir.Signature:
		key = t.signatureKey(x)
	default:
		fresh.isVoid, fresh.isByte = ir.IsVoid(of), ir.IsInteger(of) && ir.Size(of) == 1
		key = [3]any{ir.Size(of), ir.IsInteger(of), fresh.isVoid}
	}
	if t.byKey[key] == nil {
		fresh.id, fresh.indirect = len(t.all), t.a.newCell()
		if ir.IsFunc(of) {
			fresh.family = &family{result: t.a.newCell()}
		}
		t.byKey[key], t.all = fresh, append(t.all, fresh)
	}
	t.byType[of] = t.byKey[key]
	return t.byKey[key]
}

func (t *types) signatureKey(s *ir.Signature) string {
	ids := []string{strconv.Itoa(t.of(s.Result).id)}
	for _, p := range s.Params {
		ids = append(ids, strconv.Itoa(t.of(p.Type).id))
	}
	return strings.Join(ids, ",")
}

func (s *shape) isUntyped() bool { return s.isVoid || s.isByte }

func (s *shape) isFunctionPointer() bool { return s.target != nil && s.target.family != nil }

func (t *types) partsOf(s *shape) map[*shape]bool {
	if s.parts == nil {
		s.parts = map[*shape]bool{s: true}
		if s.record != nil {
			for _, f := range s.record.Fields {
				for part := range t.partsOf(t.of(f.Type)) {
					s.parts[part] = true
				}
			}
		}
	}
	return s.parts
}

// contains needs the parts, which summarise works out for every shape.
func (s *shape) contains(part *shape) bool { return s == part || s.parts[part] }

// leaf is a pointer, or an array of them, inside an object.
type leaf struct {
	offset, size int64
	shape        *shape
	cell         cellID
}

func (t *types) leaves(s *shape) []leaf {
	if s.target != nil {
		return []leaf{{0, ir.Size(ir.PointerTo(ir.Void)), s, s.indirect}}
	}
	var all []leaf
	if s.record != nil {
		for _, f := range s.record.Fields {
			all = append(all, t.leavesOfMember(f)...)
		}
	}
	return all
}

func (t *types) leavesOfMember(f *ir.Field) []leaf {
	s := t.of(f.Type)
	if s.target != nil {
		return []leaf{{f.Offset, max(ir.Size(f.Type), 1), s, t.a.cellOf(f)}}
	}
	inner := t.leaves(s)
	for i := range inner {
		inner[i].offset += f.Offset
		if ir.IsArray(f.Type) {
			inner[i].offset, inner[i].size = f.Offset, max(ir.Size(f.Type), 1)
		}
	}
	return inner
}

func (t *types) unifyLeaves(x, y leaf) {
	t.a.unify(x.cell, y.cell)
	if from, to := x.shape.target, y.shape.target; from != to && !t.mixFunctions(from, to) {
		from.erased, to.erased = true, true
	}
}

func (t *types) overlay(some, others []leaf) {
	for _, x := range some {
		for _, y := range others {
			if x.offset < y.offset+y.size && y.offset < x.offset+x.size && t.a.find(x.cell) != t.a.find(y.cell) {
				t.unifyLeaves(x, y)
			}
		}
	}
}

// overlayMembers lets each pointer in a union be read as any other, or as an integer.
func (t *types) overlayMembers(union *ir.Record) {
	var earlier []leaf
	asInteger := false
	for _, f := range union.Fields {
		own := t.leavesOfMember(f)
		for _, x := range own {
			for _, y := range earlier {
				if x.offset < y.offset+y.size && y.offset < x.offset+x.size {
					t.a.unify(x.cell, y.cell)
					t.mixFunctions(x.shape.target, y.shape.target)
				}
			}
		}
		earlier = append(earlier, own...)
		asInteger = asInteger || t.of(f.Type).record == nil && len(own) == 0 && !ir.IsFloat(f.Type) &&
			ir.Size(f.Type) >= ir.Size(ir.PointerTo(ir.Void))
	}
	for _, x := range earlier {
		if asInteger {
			t.a.unify(x.cell, t.a.integers)
		}
	}
}

// mixFunctions notes that a pointer to x becomes one to y, and tells whether either is a function.
func (t *types) mixFunctions(x, y *shape) bool {
	if x.family == nil && y.family == nil {
		return false
	}
	familyOf := func(s *shape) *family {
		if s.family == nil {
			return t.forgotten.root()
		}
		return s.family.root()
	}
	if from, to := familyOf(x), familyOf(y); from != to {
		from.same, to.external, to.mixed = to, to.external || from.external, true
		to.members = append(to.members, from.members...)
		t.a.unify(from.result, to.result)
		for i, param := range from.params {
			t.a.unify(param, t.param(to, i))
		}
	}
	return true
}

func (t *types) param(f *family, i int) cellID {
	for len(f.params) <= i {
		f.params = append(f.params, t.a.newCell())
	}
	return f.params[i]
}

// converted notes that a pointer to from becomes one to to.
func (t *types) converted(from, to *shape) {
	switch {
	case from == to || t.mixFunctions(from, to):
	case to.isUntyped():
		from.erased = true
	case from.isUntyped():
		to.erased, to.restored = true, true
		to.carved = to.carved || from.isByte || to.record == nil
		to.short = to.short || from.isByte
	default:
		from.leadsTo, to.counted = append(from.leadsTo, to), to.counted || from.record == nil
		t.overlay(t.leaves(from), t.leaves(to))
	}
}

// unifyErased joins the pointers that may be taken for each other once their objects have lost their types: those that
// stand alike in two records, and those that may be reached by their address alone.
func (t *types) unifyErased() {
	type position struct {
		offset int64
		shape  *shape
	}
	var all []leaf
	first := map[position]leaf{}
	for _, s := range t.all {
		if !s.erased {
			continue
		}
		for _, x := range t.leaves(s) {
			all = append(all, x)
			at := position{x.offset, x.shape}
			if x.shape.isFunctionPointer() {
				at.shape = nil // the methods of a base and of what is derived from it
			}
			if earlier, seen := first[at]; seen && s.record != nil {
				t.unifyLeaves(earlier, x)
			} else if s.record != nil {
				first[at] = x
			} else if x.shape.isFunctionPointer() {
				t.mixFunctions(x.shape.target, t.bytes)
			}
		}
	}
	for _, s := range t.all {
		if !s.restored || s.target == nil {
			continue
		}
		for _, x := range all {
			alike := x.shape == s || x.shape.target.isVoid || s.target.isVoid
			if alike && (s.short || x.offset == 0) {
				t.a.unify(s.indirect, x.cell)
			}
		}
	}
}

// escape lets unknown code read and write every pointer that it can find from a value of this type.
func (t *types) escape(s *shape) {
	if s.escaped {
		return
	}
	s.escaped = true
	if s.target == nil {
		if s.record == nil || !s.record.Private {
			for _, x := range t.leaves(s) {
				t.a.unify(x.cell, t.a.outside)
				t.escape(x.shape)
			}
		}
		return
	}
	switch to := s.target; {
	case to.family != nil:
		to.family.root().external = true
	case to.target != nil:
		t.a.unify(to.indirect, t.a.outside)
	}
	t.escape(s.target)
}

// classifyFunctions sorts the functions whose addresses are taken into families, by their types and the casts of those.
func (t *types) classifyFunctions() {
	for s := range t.a.program.Symbols {
		switch x := s.(type) {
		case *ir.Func:
			if t.a.calls.AddressTaken(x) {
				own := t.of(x.Type).family.root()
				own.members = append(own.members, x)
			}
		case *ir.Record:
			if x.Union {
				t.overlayMembers(x)
			}
			if x.System {
				t.escape(t.of(x))
			}
		case *ir.Var:
			if x.Exported || !x.Defined {
				t.escape(t.of(x.Type))
			}
		}
		if f, ok := s.(*ir.Func); ok && t.a.meetsUnknownCode(f) {
			t.escapeSignature(f.Type)
		}
	}
	compared := map[ir.Node]bool{}
	t.a.program.Walk(func(n ir.Node) {
		cast, converts := n.(*ir.Cast)
		if ir.IsNode[*ir.Binary](n) || converts && (compared[n] || ir.IsBool(cast.T) || ir.IsVoid(cast.T)) {
			ir.Children(n, func(operand ir.Node) {
				if inner, ok := operand.(*ir.Cast); ok && ir.IsPointer(inner.T) {
					compared[inner] = true
				}
			})
		} else if converts && (ir.IsFuncPointer(cast.X.Type()) || ir.IsFuncPointer(cast.T)) && !isFixed(cast.X) {
			t.mixFunctions(t.targetOf(cast.X.Type()), t.targetOf(cast.T))
		}
	})
}

// isFixed tells whether e is null or another number, and so no object's address.
func isFixed(e ir.Expr) bool {
	inner := ir.WithoutCasts(e)
	if ref, ok := inner.(*ir.ConstRef); ok && ir.IsPointer(ref.T) {
		return isFixed(ref.Const.Value)
	}
	_, constant := ir.ConstInt(inner)
	return constant || ir.IsNode[*ir.Null](inner)
}

func (t *types) targetOf(pointer ir.Type) *shape {
	if target := t.of(pointer).target; target != nil {
		return target
	}
	return t.bytes
}

func (t *types) escapeSignature(s *ir.Signature) {
	t.escape(t.of(s.Result))
	for _, p := range s.Params {
		t.escape(t.of(p.Type))
	}
}

// related tells whether the program can turn a pointer to one type into a pointer to the other, other than through
// void, or else both into pointers to one object's overlapping parts.
func (t *types) related(x, y *shape) bool {
	return x == y || x.isUntyped() || y.isUntyped() || reachOf(x)[y] || reachOf(y)[x] ||
		(x.carved || y.carved) && (x.contains(y) || y.contains(x))
}

func reachOf(s *shape) map[*shape]bool {
	if s.reach == nil {
		s.reach = map[*shape]bool{s: true}
		for pending := []*shape{s}; len(pending) > 0; pending = pending[1:] {
			for _, next := range pending[0].leadsTo {
				if !s.reach[next] {
					s.reach[next], pending = true, append(pending, next)
				}
			}
		}
	}
	return s.reach
}
