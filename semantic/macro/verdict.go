// Package macro decides what becomes of each macro: in a translation per invocation (Fold), and when C is
// rewritten in place per definition (InPlace).
package macro

import (
	"path"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// The values of Options.Rules.
const (
	Extended = "extended" // all rules; also the meaning of the empty string
	Strict   = "strict"   // the base rules only
	None     = "none"     // expand everything
)

// Options are the user's choices.
type Options struct {
	Rules string
	Skip  []string // shell patterns of names that are never converted
	// NoComments leaves out the comments that say what was expanded.
	NoComments bool
}

// KeepsType tells whether the macro of this name, whose body is a type, may become an alias.
func (o Options) KeepsType(name string) bool { return o.Extends() && !o.skipsName(name) }

// Extends tells whether the extended rules apply.
func (o Options) Extends() bool { return o.Rules != Strict && o.Rules != None }

func (o Options) skips(m *ir.Macro) bool { return o.skipsName(m.Name) }

func (o Options) skipsName(name string) bool {
	for _, pattern := range o.Skip {
		if matched, _ := path.Match(pattern, name); matched {
			return true
		}
	}
	return false
}

// Rule names a row of the rule table.
type Rule string

// The base rules.
const (
	Variable   Rule = "variable"
	Enumerator Rule = "enumerator"
	Function   Rule = "function"
	Procedure  Rule = "procedure"
)

// The extended rules.
const (
	Nested      Rule = "nested"
	Shared      Rule = "shared"
	Moved       Rule = "moved"
	Redefined   Rule = "redefined"
	Local       Rule = "local"
	Polymorphic Rule = "polymorphic"
	ByReference Rule = "by reference"
	Capturing   Rule = "capturing"
	Place       Rule = "place"
	Computed    Rule = "computed"
	Alias       Rule = "alias"
	Jumping     Rule = "jumping"
	Derived     Rule = "derived"
	Renaming    Rule = "renaming"
	Verbatim    Rule = "verbatim" // it stays a #define, in a target that has them
)

// Verdict says what became of one of the program's own macros.
type Verdict struct {
	Macro      *ir.Macro
	Uses, Kept int      // its invocations, and how many of them keep the name
	Rule       Rule     // what it became; empty when it was not converted
	Extended   []Rule   // the extended rules that it also needed
	Signatures []string // in C's syntax, one for each declaration made
	Symbols    []ir.Symbol
	Refusal    *Refusal // why it, or the first of its invocations that was expanded, was not converted
	Rewrite    *Rewrite // from InPlace, when it is converted
}

// Refusal is a premise that failed.
type Refusal struct {
	Premise string     // its short name, such as "aligned"
	Reason  string     // in plain words
	At      source.Pos // the invocation or mention that failed it; nowhere when the definition did
}

// Rewrite is what it takes to replace a #define in C. The verdict's Rule is Enumerator, Variable, Function,
// Procedure or Alias (a typedef).
type Rewrite struct {
	Type   ir.Type   // of the variable, the result or the alias, without the const that a variable gets
	Params []ir.Type // one for each of Macro.Params
	// Below is the declaration, later in the macro's file, that the definition must move below; or nil. It is
	// the Decl of another converted macro when that one, wherever it goes, must come first.
	Below *ir.Decl
	// Requires lists the macros that must be converted too, or else this one must stay a macro.
	Requires []*ir.Macro
}
