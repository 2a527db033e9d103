package features

import (
	"regexp"
	"slices"
	"strings"

	"xlate/backends/rust/tidy"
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

// list makes a piece of each item, and within them of each statement, member and arm.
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

var (
	continuation = regexp.MustCompile(`^(else\b|where\b|as\b|=|\.[^.]|\?|\| )`)
	blockInHead  = regexp.MustCompile(`\b(if|while|for|match) .*[^{]\}$`)
)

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
	case next.code == "{" && (last.indent > first.indent || blockInHead.MatchString(last.code)):
		return false // the body after a long condition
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

// opensList tells whether statements, members or arms follow a line of a piece that starts at a depth. In a staircase
// of labelled blocks, they also follow the end of each but the last.
func opensList(l line, depth int, inStairs bool) bool {
	if inStairs && l.code == "}" {
		return l.depth > depth
	}
	return strings.HasSuffix(l.code, "{") && !sealed.MatchString(l.code) &&
		(l.depth == depth+1 || inStairs || strings.Contains(l.code, "&mut || "))
}

func isStairs(l line) bool { return strings.HasPrefix(l.code, "'") && strings.HasSuffix(l.code, "{") }

func element(lines []line, depth int) []*variants.Piece {
	piece := &variants.Piece{BlankBefore: lines[0].blank}
	var frame strings.Builder
	inStairs := lines[0].code == tidy.Skip
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		frame.WriteString(l.text)
		inner := lines[i+1:]
		if !opensList(l, depth, inStairs) || isStairs(l) && len(inner) > 0 && isStairs(inner[0]) &&
			inner[0].indent == l.indent {
			continue
		}
		length := slices.IndexFunc(inner, func(other line) bool { return other.lowest < l.depth })
		isBase := func(other line) bool { return other.depth == l.depth && strings.HasPrefix(other.code, "..") }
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
