package libc_test

import (
	"fmt"
	"strings"
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

const headers = `assert complex ctype dirent errno fcntl fnmatch getopt grp inttypes langinfo locale malloc math poll
	pthread pwd signal stdio stdlib string strings termios time ucontext unistd utime wchar wctype arpa/inet sys/file
	sys/mman sys/resource sys/select sys/socket sys/stat sys/time sys/times sys/uio sys/utsname sys/wait`

func TestRowsAgreeWithTheHeaders(t *testing.T) {
	undeclared := map[string]bool{"gets": true, "savectx": true, "strlcpy": true, "strlcat": true}
	var text strings.Builder
	text.WriteString("#define _GNU_SOURCE\n")
	for header := range strings.FieldsSeq(headers) {
		fmt.Fprintf(&text, "#include <%s.h>\n", header)
	}
	for name := range libc.Table() {
		if !undeclared[name] {
			fmt.Fprintf(&text, "void *use_%s = %[1]s;\n", name)
		}
	}
	checked := 0
	for s := range irtest.Parse(t, text.String()).Symbols {
		if f, ok := s.(*ir.Func); ok && libc.Of(f) != nil {
			checked++
			compare(t, f, libc.Of(f))
		}
	}
	if want := len(libc.Table()) - len(undeclared); checked != want {
		t.Errorf("checked %d rows of %d", checked, want)
	}
}

func compare(t *testing.T, f *ir.Func, row *libc.Function) {
	if len(row.Params) != len(f.Type.Params) {
		t.Errorf("%s has %d parameters", f.Name, len(f.Type.Params))
		return
	}
	if ir.IsPointer(f.Type.Result) == (row.Result.Origin == libc.NoPointer) || f.NoReturn != row.Is(libc.NoReturn) {
		t.Errorf("%s: wrong result", f.Name)
	}
	for i, p := range row.Params {
		declared := f.Type.Params[i].Type
		if record := ir.RecordOf(declared); record != nil && record.Union {
			continue // a socket address
		}
		constant := ir.IsPointer(declared) && ir.QualsOf(ir.Elem(declared))&ir.QualConst != 0
		if ir.IsPointer(declared) != (p.Use != 0) || ir.IsFuncPointer(declared) != p.Has(libc.CallsBack) ||
			constant && p.Has(libc.Writes) && !p.Has(libc.Deep|libc.Keeps) {
			t.Errorf("%s: parameter %d is %s", f.Name, i, ir.Spell(declared, ""))
		}
		for _, factor := range p.Bytes {
			if !ir.IsInteger(f.Type.Params[factor].Type) {
				t.Errorf("%s: parameter %d is no size", f.Name, factor)
			}
		}
	}
}

func TestWhatACallDoesWithAnArgument(t *testing.T) {
	for call, want := range map[string]string{
		`printf("%s", p)`:       "borrows",
		`printf("%d%ln", 1, p)`: "writes borrows",
		`printf(q, p)`:          "writes borrows",
		`strchr(p, 1)`:          "borrows returns",
		`memcpy(p, q, 1)`:       "writes borrows returns",
		`strtol(p, &q, 10)`:     "",
		`putenv(p)`:             "",
		`free(p)`:               "",
		`strlen(p)`:             "unknown",
	} {
		f := irtest.Func(t, "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"+
			"size_t strlen(const char *s) { return 0; } void f(char *p, char *q) {"+call+";}")
		x := f.Body.Stmts[0].(*ir.ExprStmt).X.(*ir.Call)
		if got := describe(x, f.Params[0]); got != want {
			t.Errorf("%s: got %q, want %q", call, got, want)
		}
	}
}

func describe(call *ir.Call, p *ir.Var) string {
	row := libc.OfCall(call)
	if row == nil {
		return "unknown"
	}
	at := 0
	for ir.Mentions(call.Args[at], p) == 0 {
		at++
	}
	var words []string
	for i, holds := range []bool{row.Argument(call, at).Has(libc.Writes), row.Borrows(call, at), row.Returns(at)} {
		if holds {
			words = append(words, []string{"writes", "borrows", "returns"}[i])
		}
	}
	return strings.Join(words, " ")
}
