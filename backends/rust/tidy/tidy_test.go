package tidy

import "testing"

func TestFormatTellsWhereItemsWent(t *testing.T) {
	const text = "fn first(alpha: i32, beta: i32) {\n    if alpha > beta { second() }\n    second();\n}\n\n" +
		"// About it.\nfn second() {\n}\n"
	const want = "fn first(\n    alpha: i32,\n    beta: i32,\n) {\n    if alpha > beta {\n        second()\n    }\n" +
		"    second();\n}\n\n// About it.\nfn second() {}\n"
	got, moved := Format(text, 30)
	if got != want || moved(1) != 1 || moved(7) != 12 {
		t.Errorf("got lines %d and %d in\n%s", moved(1), moved(7), got)
	}
}

func TestWhatCannotBeParsedOrFittedStays(t *testing.T) {
	const text = "fn f() {\n    odd!(a => b;\n        c);\n    let x = /* why */ 1;\n" +
		"    g(c\"// a string too long for any line }\");\n    h('}', b'\\'');\n}\n"
	if got, _ := Format(text, 30); got != text {
		t.Errorf("got\n%s", got)
	}
}

func TestPlainStringMayPassTheMargin(t *testing.T) {
	const long = `"a string that is too long for any line"`
	const text = "fn f() {\n    show!(1, " + long + ");\n    let x = " + long + ";\n" +
		"    let y = \"fits on the next\";\n}\n"
	const want = "fn f() {\n    show!(\n        1,\n        " + long + "\n    );\n    let x = " + long + ";\n" +
		"    let y =\n        \"fits on the next\";\n}\n"
	if got, _ := Format(text, 30); got != want {
		t.Errorf("got\n%s", got)
	}
}
