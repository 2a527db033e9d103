package ir

import "iter"

// Editor replaces the direct children of a node; see its Children method. A nil hook leaves its kind alone.
type Editor struct {
	Expr func(Expr) Expr
	// Stmts is given each statement list below the node: its own, and those of its *Block fields.
	Stmts func([]Stmt) []Stmt
}

func (ed Editor) expr(e *Expr) {
	if ed.Expr != nil && *e != nil {
		*e = ed.Expr(*e)
	}
}

func (ed Editor) stmts(list *[]Stmt) {
	if ed.Stmts != nil {
		*list = ed.Stmts(*list)
	}
}

// Rewriter rewrites a whole tree in place, children first. A nil hook leaves its kind alone.
type Rewriter struct {
	Expr func(Expr) Expr
	// Stmt appends to out what replaces s, and returns out. It is not given the *Block fields of statements.
	Stmt func(out []Stmt, s Stmt) []Stmt

	list func([]Stmt) []Stmt // see EachList
}

func (r *Rewriter) expr(e *Expr) {
	if *e == nil {
		return
	}
	r.belowExpr(*e)
	if r.Expr != nil {
		*e = r.Expr(*e)
	}
}

func (r *Rewriter) stmts(slot *[]Stmt) {
	list := *slot
	if r.Stmt == nil {
		for _, s := range list {
			r.belowStmt(s)
		}
	} else {
		out := make([]Stmt, 0, len(list))
		for _, s := range list {
			r.belowStmt(s)
			out = r.Stmt(out, s)
		}
		list = out
	}
	if r.list != nil {
		list = r.list(list)
	}
	*slot = list
}

// Below rewrites everything below n, but not n itself.
func (r Rewriter) Below(n Node) { r.below(n) }

// Rewrite rewrites e and everything below it.
func (r Rewriter) Rewrite(e Expr) Expr {
	r.expr(&e)
	return e
}

// Symbol rewrites the body, initialiser or values that belong to s.
func (r Rewriter) Symbol(s Symbol) {
	switch x := s.(type) {
	case *Var:
		r.expr(&x.Init)
	case *Const:
		r.expr(&x.Value)
	case *Enum:
		for _, member := range x.Members {
			r.expr(&member.Value)
		}
	case *Func:
		if x.Body != nil {
			r.belowStmt(x.Body)
		}
	}
}

// Roots yields the body, initialiser or values that belong to s.
func Roots(s Symbol) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		switch x := s.(type) {
		case *Var:
			_ = x.Init == nil || yield(x.Init)
		case *Const:
			_ = x.Value == nil || yield(x.Value)
		case *Func:
			_ = x.Body == nil || yield(x.Body)
		case *Enum:
			for _, member := range x.Members {
				if member.Value != nil && !yield(member.Value) {
					return
				}
			}
		}
	}
}

// Refs replaces the symbols and types that one node mentions; see its Edit method. A nil hook leaves its kind
// alone. Nothing is written unless a hook returns something else, so it also serves concurrent readers.
type Refs struct {
	Symbol func(Symbol) Symbol
	Type   func(Type) Type
}

func editSymbol[S interface {
	Symbol
	comparable
}](r Refs, field *S) {
	var none S
	if r.Symbol != nil && *field != none {
		if s := r.Symbol(*field).(S); s != *field {
			*field = s
		}
	}
}

func (r Refs) editType(field *Type) {
	if r.Type != nil && *field != nil {
		if t := r.Type(*field); t != *field {
			*field = t
		}
	}
}

// Clone copies a tree. The copy declares the same variables and labels as the original: to repeat code that
// declares some, replace them with Refs.
func Clone[N Node](n N) N { return clone(n).(N) }

func cloneAll[N Node](list []N) []N {
	if list == nil {
		return nil
	}
	out := make([]N, len(list))
	for i, n := range list {
		out[i] = Clone(n)
	}
	return out
}

// Matcher compares trees. Places, comments and literal spellings never count.
type Matcher struct {
	Symbol func(a, b Symbol) bool // nil: the same symbol
	Type   func(a, b Type) bool   // nil: Identical
	// Node, if set, may decide a pair of nodes itself.
	Node func(a, b Node) (equal, decided bool)
}

// Equal tells whether two trees have the same structure, types and symbols.
func Equal(a, b Node) bool { return (&Matcher{}).Equal(a, b) }

// Equal tells whether two trees match.
func (m *Matcher) Equal(a, b Node) bool {
	if a == nil || b == nil {
		return a == b
	}
	if m.Node != nil {
		if equal, decided := m.Node(a, b); decided {
			return equal
		}
	}
	return m.equal(a, b)
}

func (m *Matcher) types(a, b Type) bool {
	switch {
	case a == nil || b == nil:
		return a == b
	case m.Type != nil:
		return m.Type(a, b)
	}
	return Identical(a, b)
}

func (m *Matcher) blocks(a, b *Block) bool {
	if a == nil || b == nil {
		return a == b
	}
	return m.Equal(a, b)
}

func matchSymbols[S interface {
	Symbol
	comparable
}](m *Matcher, a, b S) bool {
	var none S
	if m.Symbol == nil || a == none || b == none {
		return a == b
	}
	return m.Symbol(a, b)
}

func matchAll[N Node](m *Matcher, a, b []N) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if !m.Equal(a[i], b[i]) {
			return false
		}
	}
	return true
}

// matchInvocations compares by the place of the definition, so that it works before linking too.
func matchInvocations(a, b *Invocation) bool {
	return a.Macro.Pos == b.Macro.Pos && a.Macro.Name == b.Macro.Name
}
