package tidy

import (
	"slices"
	"strings"
)

// formatter lays out nodes. It tries a few layouts of each, and so remembers them.
type formatter struct {
	width int
	// unbrokenChains refuses a chain that takes a line for each link.
	unbrokenChains bool
}

// attempt is the layout of a node in one room.
type attempt struct {
	room
	unbrokenChains bool
	text           string
}

// layout gives n as a part of an expression.
func (f *formatter) layout(n *node, r room) string {
	switch {
	case r.width < 0:
		return ""
	case n.kind == variable, len(n.source) <= min(r.width, f.width-r.column()) && n.isPlainLine():
		return n.source
	}
	for _, a := range n.tried {
		if a.room == r && a.unbrokenChains == f.unbrokenChains {
			return a.text
		}
	}
	text := f.layoutAnew(n, r)
	n.tried = append(n.tried, attempt{r, f.unbrokenChains, text})
	return text
}

func (f *formatter) layoutAnew(n *node, r room) string {
	switch n.kind {
	case word:
		if strings.HasPrefix(n.source, `"`) || strings.Contains(n.source, "\\\n") {
			return n.source // rustfmt lets these run past the margin
		}
		return f.ifFits(n.source, r)
	case prefixed, introduced:
		if n.text == "return " {
			r = r.before(len(";")) // rustfmt allows for it twice
		}
		return around(n.text, f.layout(n.parts[0], r.after(len(n.text))), "")
	case parenthesis:
		if n.brackets[0] == '.' { // a range without an end
			return around("", f.layout(n.parts[0], r.before(len(n.brackets))), n.brackets)
		}
		return around(n.brackets[:1], f.layout(n.parts[0], r.after(1).before(1)), n.brackets[1:])
	case binary:
		operands := operandsOf(n)
		if text := f.operandsInLine(operands, n.text, r); text != "" {
			return text
		}
		if text := f.operandsInColumn(operands, n.text, r); text != "" {
			return text
		}
		return f.pair(n, " "+n.text+" ", r)
	case cast:
		return f.pair(n, " as ", r)
	case interval:
		return f.pair(n, n.text, r)
	case repeat:
		return f.repeat(n, r)
	case assignment:
		return f.assigned(around("", f.layout(n.parts[0], r.before(len(n.text)+1)), " "+n.text), n.parts[1], r)
	case index:
		return f.index(n, r)
	case chain:
		return f.ifFits(f.chain(n, r), r)
	case binding:
		return f.binding(n, r)
	case block, control, match, arm, closure, alternatives:
		return f.flow(n, r)
	}
	return f.list(n, r)
}

// operandsOf gives those of a run of one operator.
func operandsOf(n *node) (operands []*node) {
	op := n.text
	for ; n.kind == binary && n.text == op; n = n.parts[0] {
		operands = append(operands, n.parts[1])
	}
	operands = append(operands, n)
	slices.Reverse(operands)
	return operands
}

// operand lays out an operand as it would stand in a column.
func (f *formatter) operand(operands []*node, i int, op string, r room) string {
	if i > 0 {
		r = f.below(r).after(len(op) + 1)
	}
	return f.layout(operands[i], r)
}

// operandsInLine lets only the last operand take several lines, and only if it starts like a block or early.
func (f *formatter) operandsInLine(operands []*node, op string, r room) string {
	text := ""
	for i := range len(operands) - 1 {
		operand := f.operand(operands, i, op, r)
		if !isLine(operand) || len(text) > r.width {
			return ""
		}
		text += operand + " " + op + " "
	}
	last := f.layout(operands[len(operands)-1], r.after(width(text)))
	if isTall(last) && last[0] != '{' && (last[0] == '(' || len(text) > tab) {
		return ""
	}
	return f.ifFits(around(text, last, ""), r)
}

func (f *formatter) operandsInColumn(operands []*node, op string, r room) string {
	var text strings.Builder
	for i, n := range operands {
		operand, gap := "", " "+op+" "
		end := lastWidth(text.String())
		if !isTall(text.String()) {
			end += r.column()
		}
		if i > 0 && end <= r.indent+tab { // a new line would start no further left
			operand = f.layout(n, r.after(len(gap)+width(strings.TrimSpace(lastLine(text.String())))))
		}
		if operand == "" {
			operand, gap = f.operand(operands, i, op, r), newline(r.indent+tab)+op+" "
		}
		if operand == "" {
			return ""
		}
		if i > 0 {
			text.WriteString(gap)
		}
		text.WriteString(operand)
	}
	return text.String()
}

// pair breaks before the sign between its two parts.
func (f *formatter) pair(n *node, sign string, r room) string {
	left := f.layout(n.parts[0], f.toMargin(r))
	if left == "" {
		return ""
	}
	if right := f.beside(left, n.parts[1], r.after(lastWidth(left)+len(sign))); right != "" {
		return left + sign + right
	}
	sign = strings.TrimLeft(sign, " ")
	return around(left+newline(r.indent+tab)+sign, f.layout(n.parts[1], f.below(r).after(len(sign))), "")
}

// beside lays out the second part of a pair if it may follow the first on its line.
func (f *formatter) beside(left string, n *node, r room) string {
	right := f.layout(n, r)
	if firstWidth(right) > r.width || isTall(right) && len(left) > tab && !strings.HasSuffix(firstLine(right), "{") {
		return ""
	}
	return right
}

func (f *formatter) repeat(n *node, r room) string {
	left := around("[", f.layout(n.parts[0], f.toMargin(r).before(len("[;"))), "")
	if left == "" {
		return ""
	}
	if right := f.beside(left, n.parts[1], r.after(lastWidth(left)+len("; ")).before(1)); right != "" {
		return left + "; " + right + "]"
	}
	return around(left+";"+newline(r.indent+tab), f.layout(n.parts[1], f.below(r)), "]")
}

// assigned puts a value after left, which ends in "=" or the like, or on the next line.
func (f *formatter) assigned(left string, value *node, r room) string {
	if left == "" {
		return ""
	}
	used := lastWidth(left) + 1
	if isTall(left) {
		used -= r.indent
	}
	r = r.after(used)
	r.width = max(r.width, 0)
	beside := f.layout(value, r)
	if isLine(beside) && width(beside) <= r.width {
		return left + " " + beside
	}
	below := f.layout(value, f.below(r))
	if below != "" && (beside == "" || f.fits(below, f.below(r)) && readsBetterBelow(beside, below)) {
		return left + newline(r.indent+tab) + below
	}
	return around(left+" ", beside, "")
}

func readsBetterBelow(beside, below string) bool {
	opens := func(bracket string) bool {
		return strings.HasSuffix(firstLine(beside), bracket) && !strings.HasSuffix(firstLine(below), bracket)
	}
	return !isTall(below) || height(beside) > height(below)+1 || opens("(") || opens("{") || opens("[")
}

func (f *formatter) index(n *node, r room) string {
	container := f.layout(n.parts[0], r)
	if container == "" {
		return ""
	}
	rest := r
	if isTall(container) {
		rest = room{width: f.width - f.reserved(r), indent: r.indent}
	}
	beside := f.layout(n.parts[1], rest.after(lastWidth(container)+1).before(1))
	if !isLine(beside) {
		below := f.layout(n.parts[1], f.below(r).after(1).before(1))
		if isLine(below) || beside == "" {
			return around(container+newline(r.indent+tab)+"[", below, "]")
		}
	}
	return container + "[" + beside + "]"
}

func (f *formatter) chain(n *node, r room) string {
	root, links := f.layout(n.parts[0], r), n.parts[1:]
	if root == "" {
		return ""
	}
	closed := isTall(root) && endsInBlock(n.parts[0])
	for len(links) > 0 && len(root) <= tab-r.offset && !isTall(root) { // too short to stand alone
		next := f.layout(links[0], r.after(len(root)))
		if next == "" {
			break
		}
		root, links = root+next, links[1:]
		closed = endsInClosers(root)
	}
	if len(links) == 0 {
		return root
	}
	column := f.line(r.indent + tab)
	if closed {
		column = f.line(r.indent)
	}
	texts := []string{root}
	for _, link := range links[:len(links)-1] {
		texts = append(texts, f.layout(link, column))
	}
	last, inLine := f.lastLink(texts, links[len(links)-1], r, column)
	texts = append(texts, last)
	switch {
	case slices.Contains(texts, ""), !inLine && f.unbrokenChains:
		return ""
	case inLine:
		return strings.Join(texts, "")
	}
	return strings.Join(texts, newline(column.indent))
}

// lastLink lays out the end of a chain, and tells whether the links before it stay in one line with it.
func (f *formatter) lastLink(texts []string, last *node, r, column room) (text string, inLine bool) {
	closed, used := endsInClosers(texts[0]), lastWidth(texts[0])
	if !closed {
		used = width(strings.Join(texts, ""))
	}
	inLine = !slices.ContainsFunc(texts, isTall) && used < r.width
	own, shared := column.before(f.reserved(r)), column
	switch {
	case inLine:
		shared = r
	case !closed:
		return f.layout(last, own), false
	}
	beside := f.layout(last, shared.after(used))
	if beside == "" {
		return f.layout(last, shared), false
	}
	starts := firstWidth(beside) <= r.width-used
	const tallEnough = 5
	if starts && height(beside) >= tallEnough {
		return beside, inLine
	}
	below := f.layout(last, own)
	if below != "" && (!starts || height(below) < height(beside)) {
		return below, false
	}
	return beside, starts && inLine
}

// endsInBlock tells whether n, if it takes several lines, ends in a bracket at the indentation where it began.
func endsInBlock(n *node) bool {
	switch n.kind {
	case parenthesis, prefixed:
		return !strings.HasPrefix(n.text, "&") && endsInBlock(n.parts[0])
	case word:
		return strings.Contains(n.source, "\n") && len(strings.TrimSpace(lastLine(n.source))) <= tab
	case binary, index:
		return endsInBlock(n.parts[1])
	case call, macro, array, record, control, block, match:
		return true
	}
	return n.isMethodCall()
}
