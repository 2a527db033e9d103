// Package cpp is a C preprocessor that records where every token came from.
package cpp

import (
	"sync"

	"xlate/support/source"
)

// Kind is the lexical class of a token.
type Kind uint8

// The token kinds. Keywords are identifiers; digraphs are spelled as the tokens they stand for.
const (
	Ident Kind = iota
	Number
	Char   // with its prefix and quotes
	String // with its prefix and quotes; adjacent literals stay separate
	Punct
	Other // a stray byte
)

// Flags describe the surroundings of a token.
type Flags uint8

// The token flags. The first token of an outermost expansion takes them from the macro's name.
const (
	SpaceBefore Flags = 1 << iota
	LineStart
	BlankLineBefore // an empty line stands directly above
	System          // the token, or the outermost invocation that made it, stands in a system header
	Synthetic       // made by # or ##, or by a built-in such as __LINE__
)

// Token is one preprocessing token.
type Token struct {
	Text   string     // without line splices
	Pos    source.Pos // where it is spelled
	Region int32      // the innermost Region that holds it, or -1
	Kind   Kind
	Flags  Flags
}

// Comment is a comment of an own file, outside skipped branches and #define lines.
type Comment struct {
	Text        string     // as written, with its delimiters, without splices; line ends are "\n"
	Pos         source.Pos // of the opening delimiter
	Next        int32      // index of the first output token after it
	Trailing    bool       // code stands before it on its line
	InDirective bool       // it stands on the line of a directive
	BlankBefore bool
	BlankAfter  bool
	Orphan      bool // what it stood above was left out by a conditional
}

// Macro is one definition. Every unit that reads the same #define shares the same immutable Macro.
type Macro struct {
	Name         string
	Pos          source.Pos // of the name; zero for predefined and command-line macros
	Start, End   int32      // the directive's bytes in Pos.File: from '#' to the end of its last token
	FunctionLike bool
	Variadic     bool // the last parameter takes the rest
	Params       []string
	Body         []Token
	Comments     []Comment // those on the directive's lines
	BlankBefore  bool
	Pastes       bool // the body holds ##
	Quotes       bool // the body holds #

	roles   []role // of each token of the body; nil when all are plain
	builtin func(p *preprocessor, name Token) (Kind, string)

	spelling struct {
		sync.Once
		words []string
		text  string
	}
}

// Definition is the life of a macro in one unit, in output token indexes.
type Definition struct {
	Macro    *Macro
	From, To int32 // To is len(Tokens) when the macro is never undefined
	Own      bool
	Final    bool // still in force at the end of the unit
	// SeenBySystem says that it is own or from the command line, and that a system header tested or expanded it.
	SeenBySystem bool
}

// Region is a run of output tokens that came from one invocation, or from one substitution of one argument.
// Regions nest properly and are listed in pre-order. An invocation inside an argument that is substituted
// twice gives two regions. Empty regions are listed too.
type Region struct {
	Start, End int32
	Parent     int32      // the enclosing region, or -1
	Macro      *Macro     // nil for an argument
	Pos        source.Pos // where the macro's name, or the argument's first token, is spelled
	Invocation int32      // for an argument: the region of the invocation that it belongs to
	Param      int32      // for an argument: the parameter's index
	// Torn says that the tokens are not a plain substitution: rescanning joined some of them with
	// tokens from outside the region or split them over several arguments, or it was an operand of # or ##.
	Torn bool
	// Alias says that the region is torn only because the body is the name of a function-like macro, whose
	// arguments followed the invocation. The region then covers that macro's whole expansion.
	Alias bool
}

// MentionKind says how a name was used other than by expansion into code.
type MentionKind uint8

// The kinds of mention.
const (
	InCondition MentionKind = iota // #if, #elif, #ifdef, #ifndef or defined, directly or through other macros
	InUndef
	InDirective   // expanded in #include, #line or #pragma, or named by push_macro
	InSkipped     // in a skipped branch of an own file, where a directive or a macro could read it
	InSkippedCode // elsewhere in such a branch
	Quoted        // it, or its expansion, was an operand of #
	Pasted        // it, or its expansion, was an operand or the result of ##
	Discarded     // it stood in an argument that the body never substitutes
)

// Mention is the first place in a unit, or in a skipped branch, where a name was used in one way.
type Mention struct {
	Name   string
	Kind   MentionKind
	Pos    source.Pos
	Branch source.Pos // of the skipped branch's directive
}

// Include is one executed #include, listed even when a guard made it empty.
type Include struct {
	Pos     source.Pos // of the '#'; zero for -include
	Spelled string     // with its quotes or angle brackets
	Path    string     // by which it was opened, links and all
	File    *source.File
	Own     bool
	Next    int32 // index of the first output token after the directive
}

// Pragma is a #pragma or _Pragma that the preprocessor does not handle itself.
type Pragma struct {
	Tokens []Token
	Pos    source.Pos
	Next   int32 // index of the first output token after it
}

// Unit is one preprocessed translation unit. Every list is in reading order.
type Unit struct {
	Main        *source.File
	Own         []*source.File // Main and the headers reached by "..." or a -I path, other than from a system header
	Tokens      []Token
	Regions     []Region
	Comments    []Comment
	Definitions []Definition
	Mentions    []Mention
	Includes    []Include
	Pragmas     []Pragma
	Branches    []Branch
	LineUses    []source.Pos // the places in own files whose line __LINE__ gave

	macros  map[string]*Macro // those in force at the end
	opts    Options
	skipped []skippedBranch
}

// Branch records how one conditional directive of an own file was decided.
type Branch struct {
	Pos   source.Pos
	Taken bool
}
