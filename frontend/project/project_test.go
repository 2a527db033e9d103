package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xlate/frontend/cpp"
	"xlate/support/diag"
)

// inFolder makes a folder from pairs of path and text, and enters it.
func inFolder(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	t.Chdir(dir)
	for i := 0; i < len(files); i += 2 {
		if err := errors.Join(os.MkdirAll(filepath.Dir(files[i]), 0o755),
			os.WriteFile(files[i], []byte(files[i+1]), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// expanded loads the input and gives each unit's tokens on a line.
func expanded(t *testing.T, in Input) (*Project, string) {
	t.Helper()
	var diags diag.List
	p, err := Load(in, &diags)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, u := range p.Units {
		unit := cpp.Preprocess(cpp.NewCache(), u.Path, u.Preprocess, &diags)
		if unit == nil {
			t.Fatal(diags.Sorted())
		}
		text.WriteString(unit.Main.Path + ":")
		for _, token := range unit.Tokens {
			text.WriteString(" " + token.Text)
		}
		text.WriteString("\n")
	}
	return p, text.String()
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestSplitArgs(t *testing.T) {
	flags, rest := SplitArgs(strings.Fields(
		"--target=c -I inc a.c -o out -DX=1 -j 2 -lm -std=c99 -O2 -Wall -pthread -p db b.c -- -Dy"))
	expect(t, fmt.Sprint(flags, rest),
		"[-I inc -DX=1 -lm -std=c99 -O2 -Wall -pthread] [--target=c a.c -o out -j 2 -p db b.c -- -Dy]")
}

func TestFlagsOverrideDefaults(t *testing.T) {
	inFolder(t, "b.c", "#include <h.h>\nA B __STDC_VERSION__ __CHAR_UNSIGNED__ __SSE2__ _FORTIFY_SOURCE", "a.h", "a",
		"flag/h.h", "flag", "config/h.h", "config", "first.h", "first")
	p, text := expanded(t, Input{
		Files: []string{"b.c", "a.h", "./b.c"},
		Flags: strings.Fields("-std=c99 -fsigned-char -UA -Iflag -include first.h -Wp,-D_FORTIFY_SOURCE=2 " +
			"-lm -l z -lm"),
		Std: "c11", UnsignedChar: true, IncludeDirs: []string{"config"}, Defines: []string{"A=1", "B=2"},
	})
	expect(t, text, "a.h: first a\nb.c: first flag A 2 199901L __CHAR_UNSIGNED__ __SSE2__ _FORTIFY_SOURCE\n")
	expect(t, fmt.Sprint(p.Libs, p.Units[0].Header, p.Units[1].Header), "[m z] true false")
}

func TestDatabase(t *testing.T) {
	dir := inFolder(t, "my src/a.c", "#include \"h.h\"\nMSG __FILE__ EXTRA", "my src/b.c", "N __CHAR_UNSIGNED__",
		"inc/h.h", "h", "build/flags.rsp", "\xef\xbb\xbf-DN=2\r\n-funsigned-char\r\n")
	database := "\xef\xbb\xbf" + `[
		{"directory": "` + dir +
		`/build", "file": "../my src/b.c", "arguments": ["cc", "@flags.rsp", "-c", "../my src/b.c"]},
		{"directory": ".", "file": "../my src/a.c",
		 "command": "ccache gcc -I../inc \"-DMSG=\\\"a b\\\"\" -O2 -g -fPIC -MD -MF x.d -o a.o -c '../my src/a.c'"},
		{"directory": "..", "file": "my src/b.c", "command": "cc -DN=3 -c 'my src/b.c'"}]`
	if err := os.WriteFile("build/compile_commands.json", []byte(database), 0o644); err != nil {
		t.Fatal(err)
	}
	_, text := expanded(t, Input{Database: "build", Flags: []string{"-DEXTRA=9"}})
	expect(t, text, "my src/a.c: h \"a b\" \"../my src/a.c\" 9\nmy src/b.c: 2 1\n")
	_, text = expanded(t, Input{Database: "build/compile_commands.json", Files: []string{"my src/b.c"}})
	expect(t, text, "my src/b.c: 2 1\n")
}

func TestRefusals(t *testing.T) {
	inFolder(t, "a.c", "", "b.cpp", "", "loop.rsp", "@loop.rsp", "empty.json", "[]", "cut.json", "[\n{\"file\": }]",
		"object.json", "{}", "enums.json", `[{"directory": ".", "file": "a.c", "command": "cc -ftrapv a.c"}, {}]`)
	for _, c := range []struct {
		in    Input
		usage bool
		want  string
	}{
		{Input{}, true, "no input"},
		{Input{Files: []string{"a.c"}, Flags: []string{"-mx32"}}, true, "-mx32` builds for a platform"},
		{Input{Files: []string{"a.c"}, Flags: []string{"-std=c++17"}}, true, "is no C dialect"},
		{Input{Files: []string{"a.c"}, Flags: []string{"-I"}}, true, "-I needs a value"},
		{Input{Files: []string{"a.c"}, Flags: []string{"@loop.rsp"}}, true, "includes itself"},
		{
			Input{Files: []string{"b.cpp", "no.c"}}, false,
			"b.cpp is C++; xlate reads only C\ncannot read no.c: no such file",
		},
		{Input{Database: "empty.json"}, false, "lists no files"},
		{Input{Database: "cut.json"}, false, "cut.json:2:10: not valid JSON"},
		{Input{Database: "object.json"}, false, "object.json:1:1: unexpected object"},
		{Input{Database: "enums.json"}, false, "entry 1: a.c: the compiler flag -ftrapv"},
		{Input{Database: "enums.json"}, false, `entry 2: "file" is missing`},
	} {
		_, err := Load(c.in, &diag.List{})
		if _, usage := errors.AsType[*UsageError](err); err == nil || usage != c.usage ||
			!strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %s", c.in, err, c.want)
		}
	}
}

func TestMissingCompilerIsNamed(t *testing.T) {
	dir := inFolder(t, "a.c", "")
	t.Setenv("CC", filepath.Join(dir, "no-cc"))
	if _, err := Load(Input{Files: []string{"a.c"}}, &diag.List{}); err == nil ||
		!strings.Contains(err.Error(), "apt-get install") {
		t.Errorf("got %v", err)
	}
}
