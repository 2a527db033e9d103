package rewrite

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xlate/internal/config"
	"xlate/internal/difftest"
	"xlate/internal/driver"
	"xlate/support/diag"
)

type files map[string]string

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// enter writes the files in a new current folder, and gives options that name the .c files among them.
func enter(t *testing.T, sources files, flags ...string) Options {
	t.Chdir(t.TempDir())
	options := Options{Options: driver.Options{Config: config.Default(), Flags: flags}}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		must(0, os.MkdirAll(filepath.Dir(name), 0o700))
		must(0, os.WriteFile(name, []byte(sources[name]), 0o600))
		if strings.HasSuffix(name, ".c") {
			options.Files = append(options.Files, name)
		}
	}
	return options
}

// apply gives the workspace after the rules, and the premise that each refused macro failed.
func apply(t *testing.T, options Options) (*Workspace, map[string]string) {
	t.Helper()
	var diags diag.List
	w, err := Open(must(driver.Load(options.Options, &diags)), options, &diags)
	if err != nil {
		t.Fatal(err, diags.Sorted())
	}
	refused := map[string]string{}
	for _, v := range must(w.ApplyRules()) {
		if v.Rule == "" {
			refused[v.Macro.Name] = v.Refusal.Premise
		}
	}
	return w, refused
}

func text(path string) string { return string(must(os.ReadFile(path))) }

func command(t *testing.T, input string, words ...string) string {
	t.Helper()
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Stdin = strings.NewReader(input)
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", words, err, printed)
	}
	return string(printed)
}

func TestRandomMacros(t *testing.T) {
	for seed := range uint64(4) {
		options := enter(t, files{"main.c": difftest.RandomMacros(seed, 60)})
		behaviour := func() string {
			command(t, "", "gcc", "-w", "main.c")
			return command(t, "", "./a.out")
		}
		before := behaviour()
		w, refused := apply(t, options)
		must(0, w.Write())
		if after := behaviour(); after != before || len(refused) == 0 ||
			!strings.Contains(text("main.c"), "static inline") {
			t.Errorf("seed %d: %d refused; it printed\n%s\nand now prints\n%s", seed, len(refused), before, after)
		}
	}
}

// TestExamples rewrites each testdata/NAME.c, which must give NAME.after and still do what it did.
func TestExamples(t *testing.T) {
	for _, path := range must(filepath.Glob("testdata/*.c")) {
		before, want := text(path), text(strings.TrimSuffix(path, ".c")+".after")
		std := "-std=gnu17"
		if strings.Contains(path, "c89") {
			std = "-std=c89"
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			options := enter(t, files{"main.c": before}, std)
			behaviour := func() string {
				command(t, "", "clang", std, "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "main.c")
				command(t, "", "gcc", std, "-Wall", "-Wextra", "-Werror", "main.c")
				return command(t, "", "./a.out")
			}
			printed := behaviour()
			w, _ := apply(t, options)
			must(0, w.Write())
			if got := text("main.c"); got != want {
				t.Errorf("got\n%s", got)
			}
			if got := behaviour(); got != printed {
				t.Errorf("it printed\n%s\nand now prints\n%s", printed, got)
			}
			if again, _ := apply(t, options); again.Diff() != "" {
				t.Errorf("a second run changes\n%s", again.Diff())
			}
		})
	}
}

func TestPatchAppliesAndKeepsEveryOtherByte(t *testing.T) {
	const odd = "sub dir/é\"q.c"
	options := enter(t, files{
		"main.c": "\ufeff/* caf\xe9 */\r\n#define A \\\r\n  1 /* one */\r\nint b(void);\r\nint main(void) { " +
			"return A - b(); }",
		odd: "#define B 1\t \nint b(void) { return B; }\n\n",
	})
	w, _ := apply(t, options)
	command(t, w.Diff(), "git", "apply", "-")
	for path, want := range (files{
		"main.c": "\ufeff/* caf\xe9 */\r\nenum { A =\r\n  1 }; /* one */\r\nint b(void);\r\nint main(void) { " +
			"return A - b(); }",
		odd: "enum { B = 1 };\t \nint b(void) { return B; }\n\n",
	}) {
		if got := text(path); got != want {
			t.Errorf("%s: got %q", path, got)
		}
	}
}

func TestProtectedFiles(t *testing.T) {
	const header, library = "#define N 1\n", "#include \"n.h\"\nint f(void) { return N; }\n"
	const program = library + "int main(void) { return f(); }\n"
	for name, c := range map[string]struct {
		sources files
		adjust  func(*Options)
		premise string
	}{
		"a program's header": {files{"a.c": program, "n.h": header}, nil, ""},
		"a library's header": {files{"a.c": library, "n.h": header}, nil, UnknownUsers},
		"opted in":           {files{"a.c": library, "n.h": header}, func(o *Options) { o.Headers = true }, ""},
		"the API": {files{"a.c": program, "n.h": header}, func(o *Options) {
			o.API = []string{"n.h"}
		}, "private"},
		"beside the API": {files{"a.c": library, "n.h": header, "api.h": "int f(void);\n"},
			func(o *Options) { o.API = []string{"api.h"} }, ""},
		"outside the root": {files{"src/a.c": program, "other/n.h": header},
			func(o *Options) { o.Root, o.Flags = "src", []string{"-Iother"} }, OutsideProject},
		"a link out of the root": {files{"src/a.c": program, "other/n.h": header},
			func(o *Options) { o.Root = must("src", os.Symlink("../other/n.h", "src/n.h")) }, OutsideProject},
		"read twice": {files{"a.c": "#include \"n.h\"\n" + program, "n.h": header}, nil, "any"},
		"tested by another unit": {files{"a.c": program, "n.h": header,
			"b.c": "#include \"n.h\"\n#if N\nint x;\n#endif\n"}, nil, "any"},
		"a clash in another unit": {files{"a.c": program, "n.h": header,
			"b.c": "int N;\n#include \"n.h\"\n"}, nil, "any"},
	} {
		t.Run(name, func(t *testing.T) {
			options := enter(t, c.sources)
			if c.adjust != nil {
				c.adjust(&options)
			}
			w, refused := apply(t, options)
			if c.premise != "any" && refused["N"] != c.premise || (w.ChangedFiles() == 0) != (c.premise != "") {
				t.Errorf("refused %v, want %q\n%s", refused, c.premise, w.Diff())
			}
		})
	}
}

func TestWritesAllOrNothing(t *testing.T) {
	sources := files{
		"a.c": "#define A 1\nint a(void) { return A; }\n",
		"b.c": "#define B 2\nint b(void) { return B; }\n",
	}
	for want, spoil := range map[string]func() error{
		"b.c has changed":  func() error { return os.WriteFile("b.c", nil, 0o600) },
		"b.c is read-only": func() error { return os.Chmod("b.c", 0o400) },
		"cannot write":     func() error { return os.MkdirAll(".b.c.xlate-new/full", 0o700) },
	} {
		t.Run(want, func(t *testing.T) {
			w, _ := apply(t, enter(t, sources))
			must(0, spoil())
			if err := w.Write(); err == nil || !strings.Contains(err.Error(), want) || text("a.c") != sources["a.c"] {
				t.Errorf("got %v, and a.c holds %q", err, text("a.c"))
			}
		})
	}
}

func TestOnlyTheMacroThatWarnsIsDropped(t *testing.T) {
	w, refused := apply(t, enter(t, files{"a.c": `enum side { LEFT = -1, RIGHT };
#define FINE 4
#define ONE 1
#define ZERO 0
int table[ONE];
int f(enum side s) { return s == ONE; }
int g(void) { return FINE; }
int h(enum side s) { return s == ZERO; }
`}))
	if len(refused) != 1 || refused["ONE"] == "" || !strings.Contains(w.Diff(), "+static const int ZERO = 0;") {
		t.Errorf("refused %v, want only ONE, which would compare two enumerations\n%s", refused, w.Diff())
	}
}

func TestPremisesOfSingleKinds(t *testing.T) {
	_, refused := apply(t, enter(t, files{
		"a.h": "#define SHARED 1\n",
		"a.c": `#include "a.h"
#define NAME "name"
#define LETTERS "abc"
#define true 1
#define PAIR(a, b) three(a, b, 0)
#define SWAPPED(a, b) three(b, a, 0)
int three(int, int, int), next(void);
static const char *const names[] = {NAME}, letters[] = LETTERS;
int f(void) {
#define LOCAL 2
    return PAIR(next(), next()) + SWAPPED(next(), next()) + true + SHARED + LOCAL + *names[0] + *letters;
}
int main(void) { return LOCAL; }
`,
		"b.c": "#define SHARED 2\nint b(void) { return SHARED; }\n",
	}))
	want := map[string]string{
		"LETTERS": "whole string", "true": "free name", "SWAPPED": "call by value", "LOCAL": "local",
	}
	if !maps.Equal(refused, want) {
		t.Errorf("refused %v", refused)
	}
}

func TestBranchThatAnotherUnitCompilesHidesNothing(t *testing.T) {
	_, refused := apply(t, enter(t, files{
		"core.c": "#define SEEN 1.5\n#define UNSEEN 2.5\n#ifndef ONLY_MACROS\ndouble core(void) { return SEEN; }\n" +
			"#ifdef OTHER\ndouble other = UNSEEN;\n#endif\n#endif\n",
		"main.c": "#define ONLY_MACROS\n#include \"core.c\"\nint main(void) { return SEEN > UNSEEN; }\n",
	}))
	if refused["SEEN"] != "" || refused["UNSEEN"] != "all uses seen" {
		t.Errorf("refused %v", refused)
	}
}
