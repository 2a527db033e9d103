package ir

import (
	"errors"
	"fmt"
)

const maxFaults = 20

// Verify checks the rules that the node types document, and lists the faults that it finds.
func Verify(p *Program) error {
	v := verifier{seen: map[Node]bool{}}
	for s := range p.Symbols {
		v.symbol(s)
	}
	return errors.Join(v.faults...)
}

// VerifyFunc is Verify for one function, while others may be changing.
func VerifyFunc(f *Func) error {
	v := verifier{seen: map[Node]bool{}}
	v.symbol(f)
	return errors.Join(v.faults...)
}

// VerifyUnit is Verify for a unit before linking.
func VerifyUnit(u *Unit) error {
	v := verifier{seen: map[Node]bool{}, unlinked: true}
	for _, d := range u.Decls {
		if d.Defines {
			v.symbol(d.Symbol)
		}
	}
	return errors.Join(v.faults...)
}

type verifier struct {
	faults    []error
	unlinked  bool // a reference may still have the type of the declaration that it saw
	seen      map[Node]bool
	function  *Func
	enclosing map[*Label]bool
	marked    map[*Label]bool
	declared  map[*Var]bool
}

func (v *verifier) require(ok bool, n Node, fault string) {
	if !ok && len(v.faults) < maxFaults {
		v.faults = append(v.faults, fmt.Errorf("%v: %T: %s", n.Position(), n, fault))
	}
}

func (v *verifier) hasType(e Expr, t Type, in Node) {
	if !Identical(e.Type(), t) {
		v.require(false, in, fmt.Sprintf("has a %T of type %s where %s belongs", e, Spell(e.Type(), ""), Spell(t, "")))
	}
}

func (v *verifier) symbol(s Symbol) {
	v.enclosing, v.marked, v.declared = map[*Label]bool{}, map[*Label]bool{}, map[*Var]bool{}
	switch x := s.(type) {
	case *Var:
		if x.Init != nil {
			v.hasType(x.Init, x.Type, x.Init)
		}
	case *Const:
		if x.Value != nil {
			v.hasType(x.Value, x.Type, x.Value)
		}
	case *Func:
		v.function = x
		for _, p := range x.Params {
			v.declared[p] = true
		}
	}
	for root := range Roots(s) {
		Walk(root, func(n Node) bool {
			if mark, ok := n.(*Mark); ok {
				v.require(!v.marked[mark.Label], n, "marks a label twice")
				v.marked[mark.Label] = true
			}
			return true
		})
		v.node(root)
	}
}

func (v *verifier) node(n Node) {
	v.require(!v.seen[n], n, "has two parents")
	v.seen[n] = true
	switch x := n.(type) {
	case Expr:
		if x.Type() == nil {
			v.require(false, n, "has no type")
			return
		}
		v.expr(x)
	case Stmt:
		v.stmt(x)
		if label := LabelOf(x); label != nil {
			v.enclosing[label] = true
			defer delete(v.enclosing, label)
		}
	}
	Children(n, v.node)
}

// LabelOf gives the label by which a Break or Continue names s, or nil.
func LabelOf(s Stmt) *Label {
	switch x := s.(type) {
	case *Block:
		return x.Label
	case *While:
		return x.Label
	case *DoWhile:
		return x.Label
	case *For:
		return x.Label
	case *Counted:
		return x.Label
	case *Switch:
		return x.Label
	case *Match:
		return x.Label
	}
	return nil
}

func (v *verifier) condition(e Expr, in Node) {
	if e != nil {
		v.hasType(e, Bool, in)
	}
}

func (v *verifier) stmt(s Stmt) {
	switch x := s.(type) {
	case *Declare:
		v.require(!v.declared[x.Var], s, "declares "+x.Var.Name+" twice")
		v.declared[x.Var] = true
		if x.Init != nil {
			v.hasType(x.Init, x.Var.Type, s)
		}
	case *If:
		v.condition(x.Cond, s)
	case *While:
		v.condition(x.Cond, s)
	case *DoWhile:
		v.condition(x.Cond, s)
	case *For:
		v.condition(x.Cond, s)
	case *Counted:
		v.declared[x.Var] = true
		v.hasType(x.From, x.Var.Type, s)
		v.hasType(x.Limit, x.Var.Type, s)
	case *Break:
		v.require(v.enclosing[x.Label], s, "is outside its target")
	case *Continue:
		v.require(v.enclosing[x.Label], s, "is outside its loop")
	case *Goto:
		v.require(v.marked[x.Label], s, "has no mark")
	case *Return:
		if x.Value != nil {
			v.hasType(x.Value, v.function.Type.Result, s)
		}
		v.require((x.Value == nil) == IsVoid(v.function.Type.Result), s, "disagrees with the result type")
	}
}

func (v *verifier) expr(e Expr) {
	switch x := e.(type) {
	case *VarRef:
		v.require(x.Var.Storage == Global || v.declared[x.Var], e, x.Var.Name+" is not declared")
		v.require(Identical(x.T, x.Var.Type) || IsArray(x.T) && IsArray(x.Var.Type), e,
			"disagrees with the type of "+x.Var.Name)
	case *FuncRef:
		if !v.unlinked {
			v.hasType(e, x.Func.Type, e)
		}
	case *ConstRef:
		v.hasType(e, x.Const.Type, e)
	case *Unary:
		if x.Op != Real && x.Op != Imag {
			v.hasType(x.X, x.T, e)
		}
		v.require((x.Op == Not) == IsBool(x.T), e, "mixes Bool and arithmetic")
	case *Binary:
		v.binary(x)
	case *Offset:
		v.hasType(x.Ptr, x.T, e)
		v.require(IsPointer(x.T) && IsInteger(x.Count.Type()), e, "needs a pointer and an integer")
	case *Distance:
		v.hasType(x.Y, x.X.Type(), e)
	case *Cast:
		retyped := x.Implicit && Identical(x.T, x.X.Type())
		v.require(IsVoid(x.T) || IsScalar(x.T) && IsScalar(x.X.Type()) || retyped, e, "converts what is no scalar")
	case *Decay:
		v.require(IsArray(x.X.Type()), e, "needs an array")
	case *AddressOf:
		v.require(IsLvalue(x.X) && BitFieldOf(x.X) == nil || IsFunc(x.X.Type()), e, "needs an lvalue")
	case *Deref:
		v.require(IsPointer(x.X.Type()) && Identical(x.T, Elem(x.X.Type())), e, "disagrees with its pointer")
	case *Index:
		v.require(Elem(x.X.Type()) != nil && Identical(x.T, Elem(x.X.Type())), e, "disagrees with its array")
	case *Member:
		v.require(RecordOf(x.X.Type()) == x.Field.Record, e, x.Field.Name+" belongs to another record")
		v.hasType(e, x.Field.Type, e)
	case *Call:
		v.call(x)
	case *Assign:
		v.require(IsLvalue(x.Target), e, "needs an lvalue")
		if x.Op == OpNone {
			v.hasType(x.Value, x.Target.Type(), e)
		} else if !x.Op.IsShift() && !IsPointer(x.T) {
			v.hasType(x.Value, x.Compute, e)
		}
	case *IncDec:
		v.require(IsLvalue(x.Target), e, "needs an lvalue")
	case *Conditional:
		v.condition(x.Cond, e)
		v.hasType(x.Then, x.T, e)
		v.hasType(x.Else, x.T, e)
	case *Comma:
		v.hasType(x.Y, x.T, e)
	case *InitList:
		v.initList(x)
	}
}

func (v *verifier) binary(x *Binary) {
	if !x.Op.IsShift() {
		v.hasType(x.Y, x.X.Type(), x)
	}
	switch {
	case x.Op.IsComparison():
		v.hasType(x, Bool, x)
	case x.Op.IsLogical():
		v.hasType(x, Bool, x)
		v.hasType(x.X, Bool, x)
	default:
		v.hasType(x.X, x.T, x)
		v.require(IsArithmetic(x.T) && (Size(x.T) >= Int.Size || x.Narrow), x, "computes in a type narrower than int")
	}
}

func (v *verifier) call(x *Call) {
	signature := x.Signature()
	if signature == nil {
		v.require(false, x, "calls what is no function")
		return
	}
	v.hasType(x, signature.Result, x)
	extra := len(x.Args) - len(signature.Params)
	v.require(extra == 0 || extra > 0 && (signature.Variadic || signature.Unprototyped), x,
		"has the wrong number of arguments")
	for i, p := range signature.Params[:min(len(x.Args), len(signature.Params))] {
		v.hasType(x.Args[i], p.Type, x)
		_, borrowed := x.Args[i].(*Borrow)
		v.require(borrowed == (p.Passing != ByValue), x, "passes an argument in the wrong way")
	}
}

func (v *verifier) initList(x *InitList) {
	for _, elem := range x.Elems {
		if array := ArrayOf(x.T); array != nil {
			v.hasType(elem.Value, array.Elem, x)
		} else if elem.Field == nil || elem.Field.Record != RecordOf(x.T) {
			v.require(false, x, "sets a field of another record")
		} else if field := ArrayOf(elem.Field.Type); field == nil || field.Len != LenUnknown {
			v.hasType(elem.Value, elem.Field.Type, x)
		}
	}
}
