package vary

import (
	"slices"
	"strings"

	"xlate/frontend/cpp"
	"xlate/support/source"
)

// A translation folds constants and drops code that cannot be reached. Both may turn on one combination in thousands,
// which no sample shows, so the options that meet in such places count as tested together.

var (
	// deciders are the words by which a constant operand can change the translation of the code round it.
	deciders = strings.Fields("if while for switch ? && || ! == != < > <= >= - / % >> & ^ ~ [")
	jumps    = strings.Fields("return break continue goto exit _exit _Exit abort longjmp __builtin_unreachable")
)

// operand is a statement or an argument, as far as it has been read.
type operand struct {
	group
	pos     source.Pos
	decides bool
	joined  bool // it stands in the arguments of a macro, which may combine them
}

// block is what braces enclose.
type block struct {
	jumps      group // the options that decide whether this point can be reached
	enumerates bool
	statements bool
}

// codeReader follows the tokens of a file through all its branches.
type codeReader struct {
	*dependence
	branch   group
	operands []operand // one more for each open parenthesis
	blocks   []block   // one more for each open brace
	depths   []int     // how many blocks were open at each open conditional
	words    []string  // of the statement so far
	named    group     // all options that have a say in it

	start       int32 // of the declaration at file scope
	startBranch group
	varies      bool
	settled     []span
	landmarks   []int32
}

func newCodeReader(d *dependence, branch group) *codeReader {
	return &codeReader{dependence: d, branch: branch, operands: []operand{{}}, blocks: []block{{}}, start: -1}
}

// pass takes a directive, after which the options of branch decide what is read.
func (c *codeReader) pass(d cpp.Directive, branch group) {
	directive, last := d.Name, len(c.depths)-1
	conditional := strings.HasPrefix(directive, "if") || strings.HasPrefix(directive, "el") || directive == "endif"
	if conditional && branch|c.branch != 0 && len(c.words) == 0 && c.blocks[len(c.blocks)-1].statements {
		c.landmarks = append(c.landmarks, d.Pos.Off)
	}
	switch {
	case strings.HasPrefix(directive, "if"):
		c.depths = append(c.depths, len(c.blocks))
	case strings.HasPrefix(directive, "el") && last >= 0: // each branch may open or close the same brace
		c.blocks = append(c.blocks, make([]block, c.depths[last])...)[:c.depths[last]]
	case directive == "endif" && last >= 0:
		c.depths = c.depths[:last]
	case directive == "include":
		c.varies = true
	}
	c.branch, c.varies = branch, c.varies || branch != c.startBranch
}

func (c *codeReader) read(tokens []cpp.Token) {
	for _, t := range tokens {
		if c.start < 0 {
			c.start, c.startBranch, c.varies = t.Pos.Off, c.branch, false
		}
		c.varies = c.varies || c.deciding[t.Text] != 0
		c.noteJump(t)
		c.take(t)
		if len(c.blocks) == 1 && (t.Text == "}" || t.Text == ";") {
			if !c.varies && t.Text == "}" {
				c.settled = append(c.settled, span{c.start, t.Pos.Off})
			}
			c.start = -1
		}
	}
}

// noteJump joins the options that put jumps into one run of statements, since each jump hides those after it.
func (c *codeReader) noteJump(t cpp.Token) {
	b := &c.blocks[len(c.blocks)-1]
	switch {
	case t.Text == "case" || t.Text == "default":
		b.jumps = 0
	case len(c.words) == 0 && slices.Contains(jumps, t.Text):
		b.jumps |= c.branch
		c.note(b.jumps, t.Pos, "whether this is reached")
	}
}

func (c *codeReader) take(t cpp.Token) {
	top, inside := &c.operands[len(c.operands)-1], &c.blocks[len(c.blocks)-1]
	labelled := t.Text == ":" && len(c.words) > 0 && (len(c.words) == 1 || c.words[0] == "case")
	switch {
	case t.Text == "{":
		enumerates := slices.Contains(c.words[max(0, len(c.words)-2):], "enum")
		statements := len(c.words) == 0 && (inside.statements || len(c.blocks) == 1) ||
			len(c.words) > 0 && slices.Contains([]string{")", "else", "do"}, c.words[len(c.words)-1])
		c.endStatement()
		c.blocks = append(c.blocks, block{enumerates: enumerates, statements: statements})
		return
	case t.Text == "}":
		c.endStatement()
		c.blocks = c.blocks[:max(1, len(c.blocks)-1)]
		return
	case t.Text == ";" || labelled || t.Text == "," && inside.enumerates && len(c.operands) == 1:
		c.endStatement()
		return
	case t.Text == "," && !top.joined:
		c.noteOperand(*top)
		*top = operand{}
	case t.Text == "(":
		joined := top.joined || len(c.words) > 0 && c.invoked[c.words[len(c.words)-1]]
		c.operands = append(c.operands, operand{joined: joined, decides: joined})
	case t.Text == ")" && len(c.operands) > 1:
		c.closeParenthesis()
	default:
		top.group, top.pos = top.group|c.branch|c.deciding[t.Text], t.Pos
		top.decides = top.decides || slices.Contains(deciders, t.Text)
	}
	c.words, c.named = append(c.words, t.Text), c.named|c.branch|c.deciding[t.Text]
}

func (c *codeReader) closeParenthesis() {
	last := len(c.operands) - 1
	inner, outer := c.operands[last], &c.operands[last-1]
	outer.group, outer.decides = outer.group|inner.group, outer.decides || inner.decides
	if inner.pos.File != nil {
		outer.pos = inner.pos
	}
	c.operands = c.operands[:last]
}

func (c *codeReader) noteOperand(o operand) {
	if o.decides {
		c.note(o.group, o.pos, "this expression")
	}
}

func (c *codeReader) endStatement() {
	for len(c.operands) > 1 {
		c.closeParenthesis()
	}
	c.noteOperand(c.operands[0])
	switch {
	case len(c.words) == 0:
	case c.blocks[len(c.blocks)-1].enumerates:
		c.decide(c.words[0], c.named)
	case c.words[0] == "typedef" && len(c.blocks) == 1 && isName(c.words[len(c.words)-1]):
		c.decide(c.words[len(c.words)-1], c.named)
	}
	c.operands[0], c.words, c.named = operand{}, c.words[:0], 0
}

func isName(word string) bool {
	return !slices.Contains([]string{")", "]", "struct", "union", "enum"}, word)
}
