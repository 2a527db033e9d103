package cpp

import (
	"sort"
	"strings"
)

// dialect holds the ways in which a standard changes how text splits into tokens.
type dialect uint8

const (
	hasTrigraphs      dialect = 1 << iota
	noLineComments            // so "//*" is a division and a comment
	noUnicodeLiterals         // so u"x" is two tokens
	c23Literals               // so 1'000 and u8'a' are one token each
)

func dialectOf(opts Options) dialect {
	var d dialect
	if IsC23(opts.Std) {
		d |= c23Literals
	}
	if opts.Trigraphs || isISO(opts.Std) && !IsC23(opts.Std) {
		d |= hasTrigraphs
	}
	switch opts.Std {
	case "c89":
		d |= noLineComments | noUnicodeLiterals
	case "gnu89", "c99":
		d |= noUnicodeLiterals
	}
	return d
}

func isISO(std string) bool { return strings.HasPrefix(std, "c") }

// relevantTo drops the differences that text cannot show, so that units of different standards share it.
func (d dialect) relevantTo(text string) dialect {
	signs := map[dialect][]string{
		hasTrigraphs:      {"??"},
		noLineComments:    {"//*"},
		noUnicodeLiterals: {`u"`, `U"`, `u8"`, "u'", "U'"},
		c23Literals:       {"'"},
	}
	var relevant dialect
	for difference, list := range signs {
		for _, sign := range list {
			if d&difference != 0 && strings.Contains(text, sign) {
				relevant |= difference
			}
		}
	}
	return relevant
}

// shift says that cleaned text from offset from on lies by bytes further in the file.
type shift struct{ from, by int32 }

// cleaned is a file's text with "\n" line ends, and without byte order mark, trigraphs and splices.
type cleaned struct {
	text   string
	shifts []shift
}

const byteOrderMark = "\xef\xbb\xbf"

func clean(text string, d dialect) cleaned {
	var c cleaned
	var out []byte
	copied := 0
	replace := func(start, end int, with string) {
		if out == nil {
			out = make([]byte, 0, len(text))
		}
		out = append(append(out, text[copied:start]...), with...)
		copied = end
		c.shifts = append(c.shifts, shift{int32(len(out)), int32(end - len(out))})
	}
	if strings.HasPrefix(text, byteOrderMark) {
		replace(0, len(byteOrderMark), "")
	}
	for i := copied; i < len(text); i++ {
		char := text[i]
		if char != '\\' && char != '\r' && char != '?' {
			continue
		}
		end := i + 1
		if char == '?' {
			char = trigraphAt(text[i:])
			if char == 0 || d&hasTrigraphs == 0 {
				continue
			}
			end = i + 3
		}
		switch {
		case char == '\r':
			end = i + lineEndLength(text[i:])
			replace(i, end, "\n")
		case char == '\\' && spliceLength(text[end:]) > 0:
			end += spliceLength(text[end:])
			replace(i, end, "")
		case end > i+1:
			replace(i, end, string(char))
		}
		i = end - 1
	}
	c.text = text
	if out != nil {
		c.text = string(append(out, text[copied:]...))
	}
	return c
}

func trigraphAt(text string) byte {
	if len(text) >= 3 && text[0] == '?' && text[1] == '?' {
		if i := strings.IndexByte(`=/'()!<>-`, text[2]); i >= 0 {
			return `#\^[]|{}~`[i]
		}
	}
	return 0
}

func lineEndLength(text string) int {
	switch {
	case strings.HasPrefix(text, "\r\n"):
		return 2
	case text != "" && (text[0] == '\n' || text[0] == '\r'):
		return 1
	}
	return 0
}

// spliceLength measures the line end that follows a backslash. As in gcc, blanks may stand between.
func spliceLength(text string) int {
	rest := strings.TrimLeft(text, " \t\f\v")
	if n := lineEndLength(rest); n > 0 {
		return len(text) - len(rest) + n
	}
	return 0
}

// original maps an offset in the cleaned text back to the file.
func (c *cleaned) original(offset int) int32 {
	i := sort.Search(len(c.shifts), func(i int) bool { return int(c.shifts[i].from) > offset })
	if i == 0 {
		return int32(offset)
	}
	return int32(offset) + c.shifts[i-1].by
}
