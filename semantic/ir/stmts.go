package ir

import "xlate/support/source"

// Stmt is a statement.
type Stmt interface {
	Node
	isStmt()
}

// StmtInfo is what all statements have.
type StmtInfo struct{ Pos source.Pos }

// Position gives the place of the statement's first token.
func (s *StmtInfo) Position() source.Pos { return s.Pos }

func (*StmtInfo) isStmt() {}

// Note is comments between statements, or a blank line when it has none. A Trailing note belongs at the end of
// the line before it, which for the first statement of a block is the line that opens the block.
type Note struct {
	StmtInfo
	Comments []Comment
	Trailing bool
}

// Block is a scope. The body of every compound statement is one. With a Label, a Break may leave it.
type Block struct {
	StmtInfo
	Label *Label
	Stmts []Stmt
	// Part says that it runs as a routine of its own, nested in its function. No jump enters or leaves it.
	Part bool
}

// ExprStmt evaluates X and drops its value.
type ExprStmt struct {
	StmtInfo
	X Expr
}

// Declare brings an Automatic or StaticLocal variable into scope. Init, if any, has the variable's type.
type Declare struct {
	StmtInfo
	Var  *Var
	Init Expr
}

// If has an Else that may be nil. An Else whose only code is an If is an else-if.
type If struct {
	StmtInfo
	Cond       Expr
	Then, Else *Block
}

// While tests before each round. Without a Cond it loops for ever.
type While struct {
	StmtInfo
	Label *Label
	Cond  Expr
	Body  *Block
}

// DoWhile tests after each round. A Continue goes to the test.
type DoWhile struct {
	StmtInfo
	Label *Label
	Body  *Block
	Cond  Expr
}

// For is C's for loop. Any of Init, Cond and Post may be missing.
type For struct {
	StmtInfo
	Label      *Label
	Init       []Stmt
	Cond, Post Expr
	Body       *Block
}

// Counted runs Body with Var at each value from From to Limit in steps of one, and not at all when the range
// is empty. The bounds have Var's integer type and are evaluated once. The loop declares Var; nothing assigns
// it, takes its address or jumps into Body.
type Counted struct {
	StmtInfo
	Label       *Label
	Var         *Var
	From, Limit Expr
	// Exclusive says that the loop stops before Limit. Unless the target has ExclusiveRanges, it is set only
	// where stepping Limit back by one cannot wrap.
	Exclusive bool
	Down      bool
	Body      *Block
}

// Switch is C's switch. Its Case statements stand anywhere in Body, nested blocks and loops included.
type Switch struct {
	StmtInfo
	Label *Label
	Tag   Expr // promoted
	Body  *Block
}

// Case marks a place in the innermost Switch: `default` when Low is nil, a range when High is not.
// Both are constants of the tag's type.
type Case struct {
	StmtInfo
	Low, High Expr
}

// Match runs the one arm that holds Tag's value, else the Default arm, which is last, else none. Arms do not
// fall through. A Break may name its Label.
type Match struct {
	StmtInfo
	Label *Label
	Tag   Expr
	Arms  []*Arm
}

// Arm is one arm of a Match.
type Arm struct {
	Before  []Comment
	Cases   []*Case // each has a Low
	Default bool    // it also takes every value that no arm lists
	Body    *Block
}

// Position gives the place of the arm's body.
func (a *Arm) Position() source.Pos { return a.Body.Pos }

// Break leaves the enclosing loop, switch, match or block that has this Label.
type Break struct {
	StmtInfo
	Label *Label
}

// Continue starts the next round of the enclosing loop that has this Label.
type Continue struct {
	StmtInfo
	Label *Label
}

// Mark is the place of a goto's label.
type Mark struct {
	StmtInfo
	Label *Label
}

// Goto jumps to a Mark.
type Goto struct {
	StmtInfo
	Label *Label
}

// ComputedGoto jumps to the label whose LabelAddress is X.
type ComputedGoto struct {
	StmtInfo
	X Expr
}

// Return leaves the function. Value has the result's type, and is nil exactly when that is void.
// Where C may fall off the end of a function with a result, the body just ends; main gets its `return 0`.
type Return struct {
	StmtInfo
	Value Expr
}

// Protect replaces SetJump for targets where nothing returns twice. It arms Buffer, a void pointer to a
// jmp_buf, and runs Body, then sets Status to 0. A LongJump to Buffer abandons Body and sets Status to its
// value. No jump or Return leaves Body.
type Protect struct {
	StmtInfo
	Buffer Expr
	Status *Var
	Body   *Block
}
