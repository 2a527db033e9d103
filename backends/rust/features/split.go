package features

import (
	"regexp"
	"slices"
	"strings"

	"xlate/backends/variants"
)

// line is one line of Rust, or several that a literal or a comment joins.
type line struct {
	text   string
	code   string // trimmed, without comments, and with each literal as a 0
	indent int
	depth  int // of brackets, after it
	lowest int // the least depth within it
	blank  bool
}

var opaque = regexp.MustCompile(
	`^(?s://[^\n]*|/\*.*?\*/|r#"(.*?)"#|r"[^"]*"|"(\\.|[^"\\])*"|'(\\.[^']*|[^'\\])')`)

func scan(text string) (lines []line) {
	var code []byte
	start, depth, lowest, blank := 0, 0, 0, false
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch c {
		case '/', '"', '\'', 'r':
			if c == 'r' && !strings.HasPrefix(text[i:], `r"`) && !strings.HasPrefix(text[i:], `r#"`) {
				break
			}
			if span := opaque.FindStringIndex(text[i:]); span != nil {
				i += span[1] - 1
				if c != '/' {
					code = append(code, '0')
				}
				continue
			}
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
			lowest = min(lowest, depth)
		case '\n':
			whole := text[start : i+1]
			if whole != "\n" {
				indent := len(whole) - len(strings.TrimLeft(whole, " "))
				lines = append(lines, line{whole, strings.TrimSpace(string(code)), indent, depth, lowest, blank})
			}
			start, code, lowest, blank = i+1, code[:0], depth, whole == "\n"
			continue
		}
		code = append(code, c)
	}
	return lines
}

// split makes a piece of each item, and within them of each statement, member and arm.
func split(text string) []*variants.Piece {
	items := list(scan(text), 0)
	for _, item := range items {
		takeMarks(item)
	}
	return items
}

func list(lines []line, depth int) (pieces []*variants.Piece) {
	for len(lines) > 0 {
		n := 1
		for n < len(lines) && !ends(lines[:n], lines[n], depth) {
			n++
		}
		pieces = append(pieces, element(lines[:n], depth)...)
		lines = lines[n:]
	}
	return pieces
}

var continuation = regexp.MustCompile(`^(else\b|where\b|as\b|=|\.[^.]|\?|\| )`)

// ends tells whether the lines are a whole piece, given the next one.
func ends(lines []line, next line, depth int) bool {
	first, last := lines[0], lines[len(lines)-1]
	switch {
	case last.depth > depth:
		return false
	case first.code == "" && !isDocComment(first.text), strings.HasPrefix(first.code, "#!["):
		return true
	case strings.HasSuffix(last.code, ";"):
		return true
	case next.code == "{" && last.indent > first.indent: // the body after a long condition
		return false
	case strings.HasSuffix(last.code, ","):
		return !slices.ContainsFunc(lines, func(l line) bool {
			return l.code == "where"
		}) && next.indent <= first.indent
	}
	return strings.HasSuffix(last.code, "}") && next.indent <= first.indent && !continuation.MatchString(next.code)
}

func isDocComment(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "///") || strings.HasPrefix(text, "/**")
}

var (
	importList = regexp.MustCompile(`^((?:pub )?use [\w:#]+::)(?:\{([^{}/]*)\}|([\w#]+));\n$`)
	// sealed matches a line whose braces hold no statements, members or arms.
	sealed = regexp.MustCompile(`(::|!|! \w+) ?\{$`)
)

func element(lines []line, depth int) []*variants.Piece {
	piece := &variants.Piece{BlankBefore: lines[0].blank}
	var frame strings.Builder
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		frame.WriteString(l.text)
		if l.depth != depth+1 || !strings.HasSuffix(l.code, "{") || sealed.MatchString(l.code) {
			continue
		}
		inner := lines[i+1:]
		length := slices.IndexFunc(inner, func(l line) bool { return l.lowest <= depth })
		isBase := func(l line) bool { return l.depth == depth+1 && strings.HasPrefix(l.code, "..") }
		if length < 0 || !strings.HasPrefix(inner[length].code, "}") ||
			length > 0 && inner[length-1].depth != l.depth ||
			slices.ContainsFunc(inner[:length], isBase) {
			continue
		}
		piece.Frame, piece.Lists = append(piece.Frame, frame.String()),
			append(piece.Lists, list(inner[:length], l.depth))
		frame.Reset()
		i += length
	}
	piece.Frame = append(piece.Frame, frame.String())
	if match := importList.FindStringSubmatch(piece.Frame[0]); match != nil {
		return imports(match[1], match[2]+match[3], piece.BlankBefore)
	}
	return []*variants.Piece{piece}
}

// imports makes a piece of each name, so that a list is not repeated for the sake of one.
func imports(prefix, names string, blankBefore bool) (pieces []*variants.Piece) {
	for name := range strings.SplitSeq(names, ",") {
		name = strings.TrimSpace(name)
		if name != "" {
			pieces = append(pieces,
				&variants.Piece{Frame: []string{prefix + "{" + name + "};\n"}, BlankBefore: blankBefore})
			blankBefore = false
		}
	}
	return pieces
}

var shortLiteral = regexp.MustCompile(
	`(?m)^( *)((?:pub )?(?:let|const|static) [^=\n]*=)\s+(\w+) \{ (\w+: [^\n"'/]*) \};$`)

// oneFieldToALine keeps the line of a struct's literal from depending on each option that adds a field.
func oneFieldToALine(text string) string {
	return shortLiteral.ReplaceAllStringFunc(text, func(statement string) string {
		match := shortLiteral.FindStringSubmatch(statement)
		indent, depth := match[1], 0
		lines := indent + match[2] + " " + match[3] + " {\n" + indent + "    "
		for _, c := range match[4] {
			lines += string(c)
			switch {
			case strings.ContainsRune("([{", c):
				depth++
			case strings.ContainsRune(")]}", c):
				depth--
			case c == ',' && depth == 0:
				lines += "\n" + indent + "   "
			}
		}
		return lines + ",\n" + indent + "};"
	})
}
