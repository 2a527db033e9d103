package layout

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLine(t *testing.T) {
	long := []string{"first_argument_1", "second_argument_2"}
	for _, c := range []struct{ name, in, want string }{
		{"fits", "f" + List("(", []string{"a", "b"}, ")") + ";", "f(a, b);"},
		{"empty list", "f" + List("(", nil, ")"), "f()"},
		{"own line", "a_long_function" + List("(", []string{"abcdefghijklm", "b"}, ");"),
			"a_long_function(\n  abcdefghijklm, b);"},
		{"one a line", "f" + List("(", long, ")"), "f(\n  first_argument_1,\n  second_argument_2)"},
		{"comma", "P" + ListComma(" { ", long, " }") + ";", "P {\n  first_argument_1,\n  second_argument_2,\n};"},
		{"filled", ListComma("[", strings.Fields(strings.Repeat("1234 ", 7)), "]"),
			"[\n  1234, 1234, 1234, 1234,\n  1234, 1234, 1234,\n]"},
		{"outermost first", Group(Group("aaaaaaaa"+Fill+"* bbbbbbbb") + Fill + "+ " + Group("cccc"+Fill+"* dddddd")),
			"aaaaaaaa * bbbbbbbb\n  + cccc * dddddd"},
		{"hang stays", "x =" + Hang + "f" + List("(", long, ")"), "x = f(\n  first_argument_1,\n  second_argument_2)"},
		{"hang breaks", "a_long_target =" + Hang + "an_unbreakable_value", "a_long_target =\n  an_unbreakable_value"},
		{"block", "x =" + Hang + Block("{", []string{"a;", "b"}, "}") + ";", "x = {\n  a;\n  b\n};"},
		{"remark", ListComma("[", []string{"1" + Remark("// one"), "2", "3"}, "]"), "[\n  1, // one\n  2, 3,\n]"},
		{"user text", Text("a\x01\x04\x12\x13b"), "a\x01\x04\x12\x13b"},
	} {
		w := NewWriter(2, 30)
		w.Line(c.in)
		if got := w.String(); got != c.want+"\n" {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

func TestWriter(t *testing.T) {
	w := NewWriter(2, 30)
	w.Blank()
	w.Line("begin")
	w.Indent()
	w.Blank()
	w.Line("a")
	w.Trailing("// \x04")
	w.Append(";")
	w.Blank()
	w.Blank()
	mark := w.Mark()
	w.Line("x = " + Block("{", []string{w.Capture(func() {
		w.Line("if a {")
		w.Indent()
		w.Line("f" + List("(", []string{"first_argument_1", "second_argument_2"}, ")"))
		w.Trailing("// why")
		w.Dedent()
		w.Line("}")
	})}, "}"))
	w.Blank()
	w.Dedent()
	w.Raw("end\n")
	want := "begin\n  a; // \x04\n\n  x = {\n    if a {\n      f(\n        first_argument_1,\n" +
		"        second_argument_2) // why\n    }\n  }\nend\n"
	if got := w.String(); got != want || mark != 4 || w.Lines() != 11 {
		t.Errorf("mark %d, %d lines:\n%s", mark, w.Lines(), got)
	}
}

func TestRandomExpressionsFitAndKeepTheirText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var build func(depth int) string
	build = func(depth int) string {
		switch choice := random.IntN(4); {
		case depth == 0 || choice == 0:
			return strings.Repeat("x", 1+random.IntN(14))
		case choice == 1:
			return Group(build(depth-1) + Fill + "+ " + build(depth-1))
		}
		items := make([]string, random.IntN(4))
		for i := range items {
			items[i] = build(depth - 1)
		}
		return "f" + List("(", items, ")")
	}
	squeeze := strings.NewReplacer(" ", "", "\n", "")
	for range 500 {
		in := build(6)
		w := NewWriter(2, 60)
		w.Line(in)
		if squeeze.Replace(w.String()) != squeeze.Replace(Flat(in)) {
			t.Fatalf("text changed:\n%s\n%s", Flat(in), w)
		}
		for line := range strings.Lines(w.String()) {
			if len(line) > 61 {
				t.Fatalf("too wide:\n%s", w)
			}
		}
	}
}
