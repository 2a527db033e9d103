package config

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"xlate/support/diag"
)

func load(t *testing.T, text string) (Config, string) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(DefaultFile, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	var diags diag.List
	var messages strings.Builder
	c := Load("", &diags)
	if err := diags.Render(&messages, false); err != nil {
		t.Fatal(err)
	}
	return c, messages.String()
}

func TestTheDocumentedFileListsEveryKeyWithItsDefault(t *testing.T) {
	text, err := os.ReadFile("../../config.toml")
	if err != nil {
		t.Fatal(err)
	}
	c, messages := load(t, string(text))
	if messages != "" || !reflect.DeepEqual(c, Default()) {
		t.Errorf("got %+v\n%s", c, messages)
	}
	for table, keys := range c.tables() {
		for key := range keys {
			if !regexp.MustCompile(`(?m)^#.*\n` + key + ` = `).Match(text) {
				t.Errorf("%s.%s is missing, or has no comment", table, key)
			}
		}
	}
}

func TestFaultsAreLocated(t *testing.T) {
	for text, want := range map[string]string{
		"[style]\n\ncoments = true": `xlate.toml:3:1: error: unknown key "coments"; did you mean "comments"?`,
		"\n[stlye]\n":               `xlate.toml:2:1: error: unknown table "stlye"; did you mean "style"?`,
		"[dialect]\nchar = 'unsinged'": `xlate.toml:2:1: error: dialect.char: unknown value "unsinged"; ` +
			`did you mean "unsigned"?`,
		"std = 'c99'":                     `xlate.toml:1:1: error: the key "std" belongs under [dialect]`,
		"[style]\nline_width = 5":         "xlate.toml:2:1: error: style.line_width: expected a whole number from 40",
		"[style]\ncomments = 'no'":        "xlate.toml:2:1: error: style.comments: expected true or false",
		"[macros]\nskip = ['[']":          `xlate.toml:2:1: error: macros.skip: "[" is not a shell pattern`,
		"[names]\na = 'b c'":              "xlate.toml:2:1: error: names.a: a renaming needs two identifiers",
		"style = 3":                       "xlate.toml:1:1: error: style: expected a table",
		"[style]\ncomments = true\n[oops": "xlate.toml:3:1: error: ",
	} {
		if _, got := load(t, text); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got\n%s", text, got)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const clean = "[input]\ninclude_dirs = ['a b']\n[names]\nx = 'y'"
	want, _ := load(t, clean)
	if want.Names["x"] != "y" || want.Input.IncludeDirs[0] != filepath.Clean("a b") {
		t.Fatalf("got %+v", want)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), "# caf\xe9\n" + clean, wide,
	} {
		if got, messages := load(t, text); messages != "" || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v\n%s", text, got, messages)
		}
	}
}
