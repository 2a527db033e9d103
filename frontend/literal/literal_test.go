package literal

import (
	"fmt"
	"strings"
	"testing"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
)

func describe(e ir.Expr, err error) string {
	if err != nil {
		return err.Error()
	}
	t := ir.Spell(e.Type(), "")
	switch x := e.(type) {
	case *ir.IntLit:
		return fmt.Sprint(t, " ", x.Value)
	case *ir.FloatLit:
		if x.Exact != nil {
			return t + " " + x.Exact.Text('p', 0)
		}
		return strings.TrimSpace(fmt.Sprint(t, " ", x.Value, " ", x.Text))
	case *ir.StringLit:
		return fmt.Sprintf("%s %x", t, x.Value)
	case *ir.Cast:
		return t + " of " + describe(x.X, nil)
	}
	return t + " of " + describe(e.(*ir.Builtin).Args[1], nil)
}

func check(t *testing.T, read func(string) string, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := read(text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestNumber(t *testing.T) {
	check(t, func(text string) string { return describe(Number(text)) }, map[string]string{
		"0":                             "int 0",
		"017":                           "int 15",
		"0b101u":                        "unsigned int 5",
		"0x1e":                          "int 30",
		"2147483648":                    "long 2147483648",
		"0x80000000":                    "unsigned int 2147483648",
		"4294967296U":                   "unsigned long 4294967296",
		"0xffffffffffffffffLL":          "unsigned long long -1",
		"9223372036854775808":           "__int128 of unsigned long -9223372036854775808",
		"18446744073709551616":          "the integer constant '18446744073709551616' does not fit in 64 bits",
		"2i":                            "the complex integer constant '2i' is not supported",
		"09.5":                          "double 9.5 09.5",
		"1.F":                           "float 1 1.F",
		"0.1f32":                        "float 0.10000000149011612 0.1f",
		"0x.8p2":                        "double 2 0x.8p2",
		"1e999":                         "double +Inf",
		"0.1L":                          "long double 0x.cccccccccccccccdp-3",
		"1.18973149535723176502e4932L":  "long double 0x.ffffffffffffffffp+16384",
		"3.64519953188247460253e-4951L": "long double 0x.8p-16444",
		"1e999999999999L":               "long double +Inf",
		"1e-99999999L":                  "long double 0",
		"1.5iF":                         "float _Complex of float 1.5 1.5F",
		"1.0q":                          "the type of the floating constant '1.0q' is not supported",
	})
	for _, text := range strings.Fields("08 0x 1lL 1uu 1_0 0o7 1e 1e+ 0x1.8 1.2.3 1f 0b2 1.0ff") {
		if _, err := Number(text); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestChar(t *testing.T) {
	check(t, func(text string) string {
		return describe(Char(text, Characters{ir.Char, ir.Char, ir.Int}))
	}, map[string]string{
		`'\''`:          "int 39",
		`'\e'`:          "int 27",
		`'\377'`:        "int -1",
		`'ab'`:          "int 24930",
		`'abcde'`:       "int 1650680933",
		`'é'`:           "int 50089",
		`L'é'`:          "int 233",
		`L'\xffffffff'`: "int -1",
		`u'\xffff'`:     "unsigned short 65535",
		`U'\U0001F600'`: "unsigned int 128512",
		`''`:            "the character constant is empty",
	})
	if got := describe(Char(`'\xff'`, Characters{ir.CharUnsigned, ir.CharUnsigned, ir.Int})); got != "int 255" {
		t.Errorf("with an unsigned char: %s", got)
	}
}

func TestString(t *testing.T) {
	check(t, func(text string) string {
		return describe(String(strings.Fields(text), Characters{ir.Char, ir.Char, ir.Int}))
	}, map[string]string{
		`"\x1" "2\0017"`: "char [5] 01320137",
		"\"\xe9\"":       "char [2] e9",
		`u8"\u00e9"`:     "char [3] c3a9",
		`"é" L"\x100"`:   "int [3] e900000000010000",
		`u"😀"`:           "unsigned short [3] 3dd800de",
		`u"a" L"b"`:      "string literals with the prefixes u and L cannot be joined",
		`"\ud800"`:       `'\ud800' is not a valid universal character name`,
		`"\x"`:           `\x needs hexadecimal digits after it`,
		"L\"\xe9\"":      "a wide literal holds bytes that are not UTF-8",
	})
}

func TestComment(t *testing.T) {
	check(t, func(text string) string {
		return strings.Join(Comment(cpp.Comment{Text: text}).Lines, "|")
	}, map[string]string{
		"/**/":                              "",
		"/* *p is set */":                   "*p is set",
		"///   kept ":                       "  kept",
		"/*****/":                           "***",
		"/**\n * one\n *\n *   two\n */":    "one||  two",
		"/*\n** one\n** * two\n*/":          "one|* two",
		"/* one\n     two\n       *p\n  */": "one|two|  *p",
		"/* caf\xe9 */":                     "café",
	})
}
