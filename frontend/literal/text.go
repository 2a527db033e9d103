package literal

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"xlate/semantic/ir"
)

// Characters are the types of the elements of literals without a prefix, with u8 and with L.
type Characters struct{ Plain, UTF8, Wide ir.Type }

// Char reads a character constant with its prefix and quotes.
func Char(text string, char Characters) (ir.Expr, error) {
	prefix, body := unquote(text)
	element := elementType(prefix, char)
	units, err := decode(nil, body, ir.Size(element))
	if err != nil {
		return nil, err
	}
	if len(units) == 0 {
		return nil, errors.New("the character constant is empty")
	}
	t, bits := element, units[len(units)-1]
	if prefix == "" {
		t = ir.Int
		if len(units) > 1 {
			element, bits = ir.Int, 0
			for _, unit := range units {
				bits = bits<<8 | unit
			}
		}
	}
	value := int64(bits)
	if unused := 64 - 8*ir.Size(element); ir.IsSigned(element) {
		value = value << unused >> unused
	}
	return &ir.IntLit{ExprInfo: typed(t), Value: value, Text: text}, nil
}

// String joins adjacent string literals, each with its prefix and quotes.
func String(texts []string, char Characters) (ir.Expr, error) {
	common := ""
	for _, text := range texts {
		if prefix, _ := unquote(text); common == "" {
			common = prefix
		} else if prefix != "" && prefix != common {
			return nil, fmt.Errorf("string literals with the prefixes %s and %s cannot be joined", common, prefix)
		}
	}
	element := elementType(common, char)
	width := ir.Size(element)
	var units []uint32
	for _, text := range texts {
		_, body := unquote(text)
		var err error
		units, err = decode(units, body, width)
		if err != nil {
			return nil, err
		}
	}
	value := make([]byte, 0, len(units)*int(width))
	for _, unit := range units {
		for i := range width {
			value = append(value, byte(unit>>(8*i)))
		}
	}
	t := &ir.Array{Elem: element, Len: int64(len(units)) + 1}
	return &ir.StringLit{ExprInfo: typed(t), Value: string(value), Parts: slices.Clone(texts)}, nil
}

func unquote(text string) (prefix, body string) {
	open := strings.IndexAny(text, `'"`)
	return text[:open], text[open+1 : len(text)-1]
}

func elementType(prefix string, char Characters) ir.Type {
	switch prefix {
	case "L":
		return char.Wide
	case "u8":
		return char.UTF8
	case "u":
		return ir.UShort
	case "U":
		return ir.UInt
	}
	return char.Plain
}

// decode appends the code units, of width bytes each, that the text between a literal's quotes stands for.
func decode(units []uint32, body string, width int64) ([]uint32, error) {
	for body != "" {
		var err error
		length := 1
		switch {
		case body[0] == '\\' && len(body) > 1:
			units, length, err = escape(units, body, width)
		case width == 1:
			units = append(units, uint32(body[0]))
		default:
			var r rune
			r, length = utf8.DecodeRuneInString(body)
			if r == utf8.RuneError && length == 1 {
				err = errors.New("a wide literal holds bytes that are not UTF-8")
			}
			units = encode(units, r, width)
		}
		if err != nil {
			return nil, err
		}
		body = body[length:]
	}
	return units, nil
}

func encode(units []uint32, r rune, width int64) []uint32 {
	switch {
	case width == 1:
		for _, b := range utf8.AppendRune(nil, r) {
			units = append(units, uint32(b))
		}
		return units
	case width == 2 && utf16.RuneLen(r) == 2:
		high, low := utf16.EncodeRune(r)
		return append(units, uint32(high), uint32(low))
	}
	return append(units, uint32(r))
}

// escape appends the escape sequence that text starts with, and gives its length.
func escape(units []uint32, text string, width int64) ([]uint32, int, error) {
	mask := ^uint32(0) >> (32 - 8*width) // gcc truncates a value that is out of range
	switch c := text[1]; {
	case c >= '0' && c <= '7':
		value, count := leadingDigits(text[1:], 8, 3)
		return append(units, value&mask), 1 + count, nil
	case c == 'x':
		value, count := leadingDigits(text[2:], 16, len(text))
		if count == 0 {
			return nil, 0, errors.New(`\x needs hexadecimal digits after it`)
		}
		return append(units, value&mask), 2 + count, nil
	case c == 'u' || c == 'U':
		needed := 4
		if c == 'U' {
			needed = 8
		}
		value, count := leadingDigits(text[2:], 16, needed)
		if count < needed || !utf8.ValidRune(rune(value)) {
			return nil, 0, fmt.Errorf("'%s' is not a valid universal character name", text[:2+count])
		}
		return encode(units, rune(value), width), 2 + count, nil
	case c >= utf8.RuneSelf:
		return units, 1, nil
	}
	if i := strings.IndexByte("abefnrtvE", text[1]); i >= 0 {
		return append(units, uint32("\a\b\x1b\f\n\r\t\v\x1b"[i])), 2, nil
	}
	return append(units, uint32(text[1])), 2, nil
}

func leadingDigits(text string, base, limit int) (value uint32, count int) {
	for ; count < min(limit, len(text)); count++ {
		digit, err := strconv.ParseUint(text[count:count+1], base, 8)
		if err != nil {
			break
		}
		value = value*uint32(base) + uint32(digit)
	}
	return value, count
}
