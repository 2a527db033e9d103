package ir

import "slices"

// WithoutConst gives the type for a variable that is assigned where C initialised it.
func WithoutConst(t Type) Type {
	quals := QualsOf(t)
	if quals&QualConst == 0 {
		return t
	}
	if array := ArrayOf(t); array != nil {
		writable := *array
		writable.Elem, writable.LenExpr = WithoutConst(array.Elem), nil
		return &writable
	}
	return Qualify(Unqualified(t), quals&^QualConst)
}

// TypeMap replaces types wherever they occur within others. It does not look inside named types.
type TypeMap struct {
	Replace func(Type) Type // gives nil to look further down
}

// Of gives t with the replacements made.
func (m TypeMap) Of(t Type) Type {
	if replaced := m.Replace(t); replaced != nil {
		return replaced
	}
	switch x := t.(type) {
	case *Pointer:
		if elem := m.Of(x.Elem); elem != x.Elem {
			return PointerTo(elem)
		}
	case *Qualified:
		if inner := m.Of(x.Type); inner != x.Type {
			return Qualify(inner, x.Quals)
		}
	case *Array:
		if elem := m.Of(x.Elem); elem != x.Elem {
			return &Array{Elem: elem, Len: x.Len, LenVar: x.LenVar}
		}
	case *Signature:
		changed := *x
		changed.Result, changed.Params = m.Of(x.Result), slices.Clone(x.Params)
		for i, p := range x.Params {
			changed.Params[i].Type = m.Of(p.Type)
		}
		if changed.Result != x.Result || !slices.Equal(changed.Params, x.Params) {
			return &changed
		}
	}
	return t
}

// Node replaces the types that n itself mentions.
func (m TypeMap) Node(n Node) { Refs{Type: m.Of}.Edit(n) }

// Declarations replaces the types in the declaration of s, but not those in its body or initialiser.
func (m TypeMap) Declarations(s Symbol) {
	switch x := s.(type) {
	case *Var:
		x.Type = m.Of(x.Type)
	case *Const:
		x.Type = m.Of(x.Type)
	case *Typedef:
		x.Type = m.Of(x.Type)
	case *Record:
		for _, f := range x.Fields {
			f.Type = m.Of(f.Type)
		}
	case *Func:
		x.Type = m.Of(x.Type).(*Signature)
		for _, p := range x.Params {
			p.Type = m.Of(p.Type)
		}
	}
}

// TypeSet holds enums, records and signatures.
type TypeSet map[Type]bool

// AddParts adds those that an object of type t is made of. A pointer to a function counts as its signature.
func (s TypeSet) AddParts(t Type) {
	switch x := Under(t).(type) {
	case *Enum:
		s[x] = true
	case *Pointer:
		if signature := SignatureOf(x); signature != nil {
			s[signature] = true
		}
	case *Array:
		s.AddParts(x.Elem)
	case *Record:
		s.addRecord(x, s.AddParts)
	}
}

// AddReached adds all that can be reached from an object of type t, through pointers and calls too. A set takes only
// this or only AddParts.
func (s TypeSet) AddReached(t Type) {
	switch x := Under(t).(type) {
	case *Enum:
		s[x] = true
	case *Pointer, *Array:
		s.AddReached(Elem(x))
	case *Signature:
		if !s[x] {
			s[x] = true
			s.AddReached(x.Result)
			for _, p := range x.Params {
				s.AddReached(p.Type)
			}
		}
	case *Record:
		s.addRecord(x, s.AddReached)
	}
}

func (s TypeSet) addRecord(r *Record, addMember func(Type)) {
	if !s[r] {
		s[r] = true
		for _, f := range r.Fields {
			addMember(f.Type)
		}
	}
}
