package tidy

import "strings"

// kind says what a node is, and so what its text, parts and entries hold.
type kind uint8

const (
	word         kind = iota // text: a literal or a path
	variable                 // a name as a pattern, or a jump without a value, which count as fitting anywhere
	prefixed                 // text, parts[0]: unary operators, references, pointer types
	introduced               // the same for "return x", "name: type" and the like
	parenthesis              // parts[0]
	binary                   // parts[0] text parts[1]
	cast                     // likewise
	interval                 // likewise
	repeat                   // [parts[0]; parts[1]]
	assignment               // parts[0] text parts[1]
	index                    // parts[0][parts[1]]
	call                     // parts[0](entries), or a tuple without parts
	macro                    // text(entries), or with brackets
	array                    // [entries]
	generic                  // text<entries>, then perhaps the rest of the path as parts[0]
	chain                    // parts[0], then a link for each other part
	link                     // text, such as ".len", and entries if it is a call
	record                   // text { entries }
	member                   // text: parts[0], in a record
	functionType             // text(entries), and perhaps -> parts[0]
	alternatives             // parts, of a pattern
	closure                  // text parts[0]
	block                    // text { statements }, where the text is a label, "unsafe " or "const "
	control                  // text parts[0] { parts[1] } else parts[2]: an if or a loop, whose parts may be nil
	match                    // match parts[0] { entries }
	arm                      // parts[0] if parts[1] => parts[2]
	binding                  // text: parts[0] = parts[1]: let, const, static and type, or a field
	function                 // text(entries) -> parts[0] { parts[1] }
	definition               // text { entries }: a struct, a union or an enum
	group                    // text { statements }: extern, impl, macro_rules! and its rules
	imports                  // text{entries}
	attribute                // text[parts[0]]
	verbatim                 // what the parser does not know
)

// node is a piece of Rust, with no more structure than its layout needs.
type node struct {
	kind       kind
	isType     bool
	beforeElse bool
	inMacro    bool
	brackets   string // of the entries: "()", "[]" or "<>"; empty for a link that is no call
	text       string
	source     string
	parts      []*node
	entries    []entry
	statements []statement // the last may have no node, and hold the comments that close the block
	tried      []attempt
}

// entry is an element of a list.
type entry struct {
	*node
	before  []comment
	heading []string // its documentation and attributes
	after   string   // the comment at the end of its line
	closing []comment
	blank   bool // an empty line follows
}

// statement is a statement or an item.
type statement struct {
	*node
	before    []comment
	blank     bool // an empty line comes directly before it
	semicolon bool
	line      int
}

// isOneExpression tells whether n is a block that holds nothing but its value.
func (n *node) isOneExpression() bool {
	if n == nil || n.kind != block || len(n.statements) != 1 {
		return false
	}
	only := n.statements[0]
	return only.node != nil && !only.semicolon && len(only.before) == 0 &&
		(only.kind < binding || only.kind == verbatim && n.text == "unsafe " && !strings.HasSuffix(only.source, ";"))
}

// isPlainLine tells whether the source of n is its layout wherever that fits.
func (n *node) isPlainLine() bool {
	return n.kind != arm && n.text != "return " && !strings.ContainsAny(n.source, "{\n")
}

// operand strips the operators that leave the look of an expression's end alone.
func (n *node) operand() *node {
	for n.kind == prefixed || n.kind == cast {
		n = n.parts[0]
	}
	return n
}

func (n *node) isMethodCall() bool { return n.kind == chain && n.parts[len(n.parts)-1].brackets != "" }
