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
		"    g(\"// a string too long for any line }\");\n    h('}', b'\\'');\n}\n"
	if got, _ := Format(text, 30); got != text {
		t.Errorf("got\n%s", got)
	}
}
