package cpp

import "xlate/support/source"

// Outline is a file as it is written: every branch, and no macro expanded.
type Outline struct {
	Tokens     []Token // those of directives too
	Directives []Directive
	Guard      string // the macro whose definition makes the file empty
}

// Directive is one line that starts with '#'.
type Directive struct {
	Name       string
	Pos        source.Pos
	First, End int // its tokens
	EndOffset  int32
	Operands   []Token
	Macro      *Macro // of a well-formed #define
}

// Header gives the file that an #include names, without its delimiters, or "" if a macro names it.
func (d Directive) Header() string {
	if spelled, ok := headerOperand(d.Operands); ok && (d.Name == "include" || d.Name == "include_next") {
		return spelled[1 : len(spelled)-1]
	}
	return ""
}

// Outline gives the outline of the file at path, or nil if it cannot be read.
func (c *Cache) Outline(path string) (*source.File, *Outline) {
	file, err := c.open(path)
	if err != nil {
		return nil, nil
	}
	l := c.tokensOf(file, 0)
	outline := &Outline{Tokens: l.tokens, Guard: l.guard}
	for _, d := range l.directives {
		outline.Directives = append(outline.Directives, Directive{
			Name: d.name, Pos: l.tokens[d.start].Pos, First: int(d.start), End: int(d.end), EndOffset: d.endOffset,
			Operands: l.operands(d), Macro: d.macro,
		})
	}
	return file, outline
}
