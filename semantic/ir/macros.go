package ir

import (
	"slices"

	"xlate/support/source"
)

// Macro is one #define, identified by its place. Predefined and command-line macros have no place.
type Macro struct {
	SymbolInfo
	FunctionLike bool
	Variadic     bool
	Params       []string
	Body         []string // token spellings
	BodyText     string   // on one line, spaced as written, without comments
	Start, End   int32    // the directive's bytes in Pos.File, from '#' to the end of its last token
	Pastes       bool
	Quotes       bool
	// Local says that the #define stands inside a declaration or function. Its Decl then comes just before
	// that declaration's, and has the Pos of that declaration.
	Local       bool
	InFunction  bool
	Invocations []*Invocation // all of them in own code, aligned or not, of every unit
	Mentions    []Mention     // the first use of its name in each way, per unit and skipped branch
	// Probe is an invocation that the front end made at the end of a header to be bound, when the body is an
	// expression or statements there: a *MacroUse or a *MacroStmt. Its arguments are ProbeParams.
	Probe       Node
	ProbeParams []*Var
	// ProbeNote says why there is no Probe, or which parameter types were left to the default.
	ProbeNote string
	// Late says that the Probe is bound after all others, and changes nothing of theirs: what is made for it Yields.
	Late bool
}

// MentionKind says how a macro's name was used other than by expansion into code.
type MentionKind uint8

// The kinds of mention.
const (
	InCondition MentionKind = iota
	InUndef
	InDirective
	InSkipped     // in a skipped branch, where a directive or a macro could read it
	InSkippedCode // elsewhere in a skipped branch
	Quoted
	Pasted
	Discarded    // in an argument that the body never substitutes
	AsIdentifier // unexpanded in the code: a member, variable, tag or function has this name
	InSystemCode // invoked by a system header's declarations
)

// Mention is one such use.
type Mention struct {
	Kind   MentionKind
	Pos    source.Pos
	Branch source.Pos // of the directive that governs a skipped branch
}

// Alignment says what the tokens of an invocation are.
type Alignment uint8

// The alignments.
const (
	Unaligned    Alignment = iota
	AlignedEmpty           // no tokens, or only attributes
	AlignedExpr            // there is a MacroUse for it
	AlignedStmt            // there is a MacroStmt for it
	AlignedType            // see Invocation.Type
)

// Context says what the surroundings of an invocation or an argument demand.
type Context uint16

// The contexts.
const (
	NeedsIntegerConstant Context = 1 << iota // array bound, case label, enumerator, designator, width, assertion
	NeedsStaticConstant                      // the initialiser of a static variable
	Unevaluated                              // inside sizeof, typeof, alignof, or a _Generic's selector or unchosen arm
	UsedAsNull                               // it is an integer constant that was converted to a null pointer
	Concatenated                             // it is one of several adjacent string literals, so it is Unaligned
	InitialisesArray                         // it is the string that initialises an array
	InFunction
	TestedConstant // inside __builtin_constant_p
)

// Invocation is one expansion of a macro in own code. One inside an argument that is substituted twice is
// listed twice.
type Invocation struct {
	Macro     *Macro
	Pos       source.Pos  // where the name is spelled
	Site      source.Pos  // where the outermost invocation round it stands
	Parent    *Invocation // the invocation whose body spells this one, or nil
	Alignment Alignment
	Context   Context
	// Alias says that the macro's body is just the name of a function-like macro. Its MacroUse or MacroStmt
	// then directly holds that macro's.
	Alias bool
	// Repeats is an earlier invocation whose expansion is the same long formula. The invocations inside this one have
	// no marks and are not listed. If the formula is a constant, the Body of its MacroUse is just the value.
	Repeats   *Invocation
	Synthetic bool   // its expansion holds __LINE__, __FILE__, __func__, __COUNTER__ or the result of # or ##
	Type      Type   // for AlignedType. Where the front end was told to keep the macro, a Typedef with an Origin
	Word      string // the identifier that is all of its expansion, if it is object-like
	// Args holds one for each of Macro.Params, and then those that are derived from them.
	Args []Argument
	// Forwards holds the calls that end in its "...", unless those are derived arguments.
	Forwards []Forward
	// Selects says that it is the path to a member, whose Member node has its Site as place.
	Selects bool
	// Expanded says that it left statements which macro.Sites can find, Valued that it left such an expression, and
	// Restored that a printer has put a macro of its own language in their place.
	Expanded, Valued, Restored bool
	// Heads says that the statements which it Expanded to hold a loop round the one that follows it.
	Heads bool
}

// Forward is a call whose arguments, from one on, are the further ones of a variadic macro.
type Forward struct {
	Call Expr
	From int
}

// Argument describes one argument of an invocation.
type Argument struct {
	Substituted int     // how often the body substitutes it, other than under # or ##
	Aligned     int     // how many of those are exactly one expression, and so have a MacroArg
	Evaluated   int     // how many of those are evaluated
	Context     Context // the union over those
	Type        Type    // when every substitution is exactly one type name
	Text        string  // its expanded tokens, when it is not aligned
	Spelling    string  // the source's word, where that is an operand of # or ##
	Word        string  // the source's identifier, where that is all of it and the invocation starts a statement
	Local       *Var    // the parameter or automatic variable that Word names there
	Consumed    int     // how many substitutions are no expression, but lie inside a derived argument

	Derived Derivation
	Name    string // of a derived one
	// Source is the parameter that a derived one is made from. For Forwarded, it is the first argument of the call that
	// the macro's "..." gives.
	Source int
}

// Derivation says how a body makes an expression of what is none. A caller can pass that expression instead.
type Derivation uint8

// The derivations.
const (
	NotDerived Derivation = iota
	Joined                // a name or a literal that # or ## gives, or a string that is joined to ""
	Measured              // the size of an argument, or its number of elements
	Located               // __LINE__, __FILE__ or __func__
	Forwarded             // a call whose last arguments are the macro's "..."
)

// ParamName gives the name of the parameter for an argument.
func (use *Invocation) ParamName(i int) string {
	if i < len(use.Macro.Params) {
		return use.Macro.Params[i]
	}
	derived := use.Args[i]
	if source := slices.Index(use.Macro.Params, derived.Name); source >= 0 && use.Args[source].Aligned > 0 {
		return derived.Name + "_name" // the argument is passed as it is, too
	}
	return derived.Name
}

// MacroUse marks an expression that is exactly one invocation. It is transparent: it has the type of Body, is
// an lvalue when Body is, and conversions that its surroundings need stand outside it.
type MacroUse struct {
	ExprInfo
	Use  *Invocation
	Body Expr
}

// MacroArg marks an expression that is exactly one substitution of an argument of Use. It is transparent too.
// It lies inside the MacroUse or MacroStmt of Use, unless Use is unaligned.
type MacroArg struct {
	ExprInfo
	Use   *Invocation
	Param int
	X     Expr
}

// MacroStmt marks whole statements of one list that are exactly one invocation, with or without the semicolon
// after it. It opens no scope. An invocation that is an expression is a MacroUse instead.
type MacroStmt struct {
	StmtInfo
	Use  *Invocation
	Body []Stmt
	// SemicolonFollows says that one stands after the invocation, even if only as an empty statement.
	SemicolonFollows bool
}

// Strip removes macro marks from the top of e.
func Strip(e Expr) Expr {
	for {
		switch x := e.(type) {
		case *MacroUse:
			e = x.Body
		case *MacroArg:
			e = x.X
		default:
			return e
		}
	}
}

// HasSeveralExtraArguments tells whether what stands for a variadic macro's "..." is more than one expression.
func (use *Invocation) HasSeveralExtraArguments() bool {
	if !use.Macro.Variadic || len(use.Args) == 0 {
		return false
	}
	extra := use.Args[len(use.Macro.Params)-1]
	return extra.Aligned < extra.Substituted && extra.Text != ""
}

// TakesOnlyLocals tells whether each argument is the name of a parameter or an automatic variable.
func (use *Invocation) TakesOnlyLocals() bool {
	return !use.Macro.Variadic && !slices.ContainsFunc(use.Args, func(a Argument) bool { return a.Local == nil })
}
