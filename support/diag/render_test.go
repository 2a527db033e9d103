package diag

import (
	"strings"
	"testing"

	"xlate/support/source"
)

func render(t *testing.T, l *List, colour bool) string {
	t.Helper()
	var b strings.Builder
	if err := l.Render(&b, colour); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestRenderSortsAndDropsRepeats(t *testing.T) {
	file := &source.File{Path: "a.c", Text: "int x;\r\n\tbad \x1b[2J here\r\n"}
	var l List
	for range 2 {
		l.Add(Diagnostic{Pos: source.Pos{File: file, Off: 9}, Text: "no", Notes: []Note{{Text: "why"}}})
	}
	l.Warnf(source.Pos{File: file, Off: 4}, "unused %s", "x")
	want := "a.c:1:5: warning: unused x\n    1 | int x;\n      |     ^\n" +
		"a.c:2:2: error: no\n    2 | \tbad \ufffd[2J here\n      | \t^\nxlate: note: why\n"
	if got := render(t, &l, false); got != want {
		t.Errorf("got\n%s", got)
	}
	if !strings.Contains(render(t, &l, true), "\x1b[1;31merror:\x1b[0m") {
		t.Error("no colour")
	}
}

func TestRenderBoundsItsOutput(t *testing.T) {
	file := &source.File{Path: "a.c", Text: strings.Repeat("(", 100000)}
	var l List
	for i := range int32(1000) {
		l.Errorf(source.Pos{File: file, Off: 5000 + i}, "deep")
	}
	if got := render(t, &l, false); len(got) > 100000 || !strings.HasSuffix(got, "800 more errors are not shown\n") {
		t.Errorf("%d bytes, ending %q", len(got), got[len(got)-80:])
	}
}

func TestWarningsWithOneCauseAreSaidOnce(t *testing.T) {
	file := &source.File{Path: "a.c", Text: "one\ntwo\nthree\n"}
	var list List
	for _, offset := range []int32{8, 0, 4} {
		list.Warnf(source.Pos{File: file, Off: offset}, "alike")
		list.Errorf(source.Pos{File: file, Off: offset}, "wrong")
	}
	list.Warnf(source.Pos{File: file}, "apart")
	got := render(t, &list, false)
	for text, count := range map[string]int{
		"alike": 1, "a.c:1:1: warning: alike [3 places": 1, "apart\n": 1, "wrong": 3,
	} {
		if strings.Count(got, text) != count {
			t.Errorf("want %q %d times in\n%s", text, count, got)
		}
	}
}
