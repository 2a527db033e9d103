package ir

// PointerKind says what is known of a pointer. Every kind but Raw is safe: it may write only if its Elem is not const,
// and it is null only if it is Optional.
type PointerKind uint8

// The kinds of pointer.
const (
	Raw        PointerKind = iota
	Reference              // borrows one object
	Slice                  // borrows an array, from some element to its end
	Owner                  // owns one object
	OwnedSlice             // owns an array. It is never Optional: without storage it stands for null
)

// Lifetime says how long a Reference or a Slice in a declaration lasts.
type Lifetime uint8

// The lifetimes.
const (
	Inferred Lifetime = iota
	OfResult          // a result, and the parameters that it borrows from
	OfViews           // the one lifetime of a View, and of all that a signature has
	Forever
)

// PointerOf gives the pointer type behind t, or nil.
func PointerOf(t Type) *Pointer {
	p, _ := Under(t).(*Pointer)
	return p
}

// KindOf gives the kind of the pointer t, and Raw for any other type.
func KindOf(t Type) PointerKind {
	if p := PointerOf(t); p != nil {
		return p.Kind
	}
	return Raw
}

// IsSafePointer tells whether t is a pointer of any kind but Raw.
func IsSafePointer(t Type) bool { return KindOf(t) != Raw }

// IsOwner tells whether t is a pointer that owns its object or array.
func IsOwner(t Type) bool { return KindOf(t) >= Owner }

// CountViews counts the places in t that have the lifetime OfViews.
func CountViews(t Type) int {
	if record := RecordOf(t); record != nil && record.View {
		return 1
	}
	switch {
	case IsSafePointer(t) && PointerOf(t).Lifetime == OfViews:
		return 1 + CountViews(Elem(t))
	case IsSafePointer(t) || IsArray(t):
		return CountViews(Elem(t))
	}
	return 0
}

// OwningVar gives the variable that the lvalue e is a part of, or that owns it; else nil.
func OwningVar(e Expr) *Var {
	for {
		if v := RootVar(e); v != nil {
			return v
		}
		operands := AddressSlots(nil, e)
		if len(operands) == 0 || !IsOwner((*operands[0]).Type()) {
			return nil
		}
		e = *operands[0]
	}
}

// IsBehindRawPointer tells whether the last pointer on the way to the object e is raw.
func IsBehindRawPointer(e Expr) bool {
	operands := AddressSlots(nil, e)
	return len(operands) > 0 && IsPointer((*operands[0]).Type()) && !IsSafePointer((*operands[0]).Type())
}

// IsNullPointer tells whether e is a null pointer, of whatever type.
func IsNullPointer(e Expr) bool { return IsNode[*Null](WithoutPointerCasts(e)) }

// IsClosed tells whether all the code that can use the program's unexported symbols is in it.
func (p *Program) IsClosed() bool {
	for s := range p.Symbols {
		if f, ok := s.(*Func); ok && f.Untranslated != "" {
			return false
		}
	}
	return p.Kind != Bindings
}

// PointerOp is an operation on safe pointers. Deref and Index take those that are not Optional.
type PointerOp struct {
	ExprInfo
	Step  PointerStep
	Name  string // of a Native step. A Lend that has one makes a Slice of a single object
	Args  []Expr
	Items []*PrintItem // the text that a Native step formats
}

// PointerStep is what a PointerOp does.
type PointerStep uint8

// The steps, with their arguments. A `place` is a Borrow.
const (
	Lend     PointerStep = iota // (place): a Reference to it, or a Slice of the array that it is
	Reborrow                    // (pointer): a Reference or Slice of all that a safe pointer reaches
	Tail                        // (slice, count): a Slice without its first elements
	View                        // (place): an Optional borrow of what the Optional pointer there reaches
	Take                        // (place): the owner there, which becomes null
	Wrap                        // (pointer): the same, but Optional
	Unwrap                      // (pointer): the same, but not Optional. Null stops the program
	OrEmpty                     // (slice): likewise, but null gives a slice of nothing
	Present                     // (pointer) Bool: whether it is not null; it is only looked at
	Drop                        // (owner): frees it
	// (pointer or array, [count]): a Raw pointer, count elements on; it may point anywhere
	Expose
	Trust  // (raw pointer, [count]): the safe pointer that it is proved or asserted to be
	Load   // (variable): the value of an Atomic one
	Store  // (variable, value)
	Native // the function Name of the runtime, which is safe
)

var pointerSteps = [...]string{
	"lend", "reborrow", "tail", "view", "take", "wrap", "unwrap", "or-empty", "present", "drop", "expose", "trust",
	"load", "store", "native",
}

func (s PointerStep) String() string { return pointerSteps[s] }
