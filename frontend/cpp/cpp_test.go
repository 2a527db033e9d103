package cpp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xlate/frontend/cpp"
	"xlate/support/diag"
)

// preprocess reads main.c, given pairs of path and text.
func preprocess(opts cpp.Options, files ...string) (*cpp.Unit, string) {
	cache := cpp.NewCache()
	for i := 0; i < len(files); i += 2 {
		cache.Overlay(files[i], files[i+1])
	}
	var diags diag.List
	return cpp.Preprocess(cache, files[0], opts, &diags), messages(&diags)
}

func mustPreprocess(t *testing.T, text string, headers ...string) *cpp.Unit {
	t.Helper()
	unit, errs := preprocess(cpp.Options{}, append([]string{"main.c", text}, headers...)...)
	if unit == nil {
		t.Fatal(errs)
	}
	return unit
}

func messages(diags *diag.List) string {
	var text strings.Builder
	for _, d := range diags.Sorted() {
		fmt.Fprintf(&text, "%s: %s\n", d.Pos, d.Text)
	}
	return text.String()
}

func texts(tokens []cpp.Token) []string {
	var list []string
	for _, t := range tokens {
		list = append(list, t.Text)
	}
	return list
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// checkRegions asserts that regions nest in pre-order, and that each token names its innermost one.
func checkRegions(t *testing.T, u *cpp.Unit) {
	t.Helper()
	innermost := slices.Repeat([]int32{-1}, len(u.Tokens))
	for i, r := range u.Regions {
		if r.Start > r.End || r.Parent >= int32(i) || i > 0 && r.Start < u.Regions[i-1].Start {
			t.Fatalf("region %d is out of order: %+v", i, r)
		}
		for k := r.Start; k < r.End; k++ {
			if innermost[k] != r.Parent {
				t.Fatalf("region %d does not nest in its parent: %+v", i, r)
			}
			innermost[k] = int32(i)
		}
		if r.Macro == nil {
			above := r.Parent
			for above >= 0 && above != r.Invocation {
				above = u.Regions[above].Parent
			}
			if above < 0 || int(r.Param) >= len(u.Regions[above].Macro.Params) {
				t.Fatalf("argument %d lies outside its invocation: %+v", i, r)
			}
		}
	}
	for i, token := range u.Tokens {
		if token.Region != innermost[i] || token.Kind > cpp.Other {
			t.Fatalf("token %d is %+v, and lies in region %d", i, token, innermost[i])
		}
	}
}

// outline shows invocations as NAME[...] and arguments as param[...], with ! when torn and = for an alias.
func outline(u *cpp.Unit) string {
	var words []string
	next := 0
	var walk func(parent, from, to int32)
	walk = func(parent, from, to int32) {
		for next < len(u.Regions) && u.Regions[next].Parent == parent {
			r := u.Regions[next]
			words = append(words, texts(u.Tokens[from:r.Start])...)
			var name string
			if r.Macro != nil {
				name = r.Macro.Name
			} else {
				name = u.Regions[r.Invocation].Macro.Params[r.Param]
			}
			if r.Alias {
				name += "="
			} else if r.Torn {
				name += "!"
			}
			words = append(words, name+"[")
			next++
			walk(int32(next-1), r.Start, r.End)
			words, from = append(words, "]"), r.End
		}
		words = append(words, texts(u.Tokens[from:to])...)
	}
	walk(-1, 0, int32(len(u.Tokens)))
	return strings.NewReplacer("[ ", "[", " ]", "]").Replace(strings.Join(words, " "))
}

const regionMacros = `
#define N 1
#define NOTHING
#define ID(x) x
#define SQ(x) x * x
#define ADD(a, b) a + b
#define OUTER(y) SQ(y + N)
#define OTHER_NAME ID
#define TAIL 2 + ID
#define APPLY(f, v) f(v)
#define FORWARD(...) ADD(__VA_ARGS__)
#define STR(s) #s
#define CHECK(c) c ? 0 : STR(c)
#define CAT(l, r) l ## r
#define QUIET(q) _Pragma("x") q
`

func TestRegions(t *testing.T) {
	for text, want := range map[string]string{
		"N NOTHING;":    "N[1] NOTHING[] ;",
		"SQ(N)":         "SQ[x[N[1]] * x[N[1]]]",
		"ID()":          "ID[x[]]",
		"ID(ID(2))":     "ID[x[ID[x[2]]]]",
		"OUTER(k)":      "OUTER[SQ[x[y[k] + N[1]] * x[y[k] + N[1]]]]",
		"OTHER_NAME(3)": "OTHER_NAME=[ID[x[3]]]",
		"TAIL(3)":       "TAIL![2 + ID[x[3]]]",
		"APPLY(ID, 4)":  "APPLY[f![ID[x[v[4]]]]]",
		"FORWARD(1, 2)": "FORWARD[ADD[a[1] + b[2]] __VA_ARGS__![]]",
		"CHECK(N)":      `CHECK[c[N[1]] ? 0 : STR[s!["1" c![N![]]]]]`,
		"CAT(a, b)":     "CAT[l![ab] r![]]",
		"QUIET(5)":      "QUIET![q[5]]",
		"ID(__LINE__)":  "ID[x[16]]",
	} {
		unit := mustPreprocess(t, regionMacros+text)
		checkRegions(t, unit)
		expect(t, text, outline(unit), want)
	}
}

func TestCommentsAndLayout(t *testing.T) {
	unit := mustPreprocess(t, `/* head */

#define F(x) x /* of F */
#if 1 // on if
a; // trailing
#else
/* skipped */
#endif

F(b /* inside */) c
/* last */`)
	var got []string
	for _, c := range unit.Comments {
		got = append(got, fmt.Sprint(c.Text, c.Next, c.Trailing, c.InDirective, c.BlankAfter))
	}
	expect(t, "comments", strings.Join(got, "\n"), `/* head */0 false false true
// on if0 true true false
// trailing2 true false false
/* inside */3 true false false
/* last */4 false false false`)
	m := unit.Definitions[0].Macro
	expect(t, "definition", unit.Main.Text[m.Start:m.End]+m.Comments[0].Text, "#define F(x) x/* of F */")
	expect(t, "flags of b", unit.Tokens[2].Flags, cpp.SpaceBefore|cpp.LineStart|cpp.BlankLineBefore)
	expect(t, "branches", fmt.Sprint(unit.Branches), "[{main.c:4:1 true} {main.c:6:1 false}]")
}

func TestMentionsAndLifetimes(t *testing.T) {
	unit := mustPreprocess(t, `#include "g.h"
#include "g.h"
#define A B
#define S(x) #x
#define P(x) x ## 2
#define D(x)
#if A
hidden
#endif
S(q) P(p) D(d)
#undef A
z`, "g.h", "#ifndef G\n#define G\ng\n#endif\n")
	var got []string
	for _, m := range unit.Mentions {
		got = append(got, fmt.Sprint(m.Name, ":", m.Kind))
	}
	expect(t, "mentions", strings.Join(got, " "), "G:0 A:0 B:0 hidden:4 q:5 p:6 p2:6 d:7 A:1")
	a := unit.Definitions[1]
	expect(t, "life of A", fmt.Sprintln(a.Macro.Name, a.From, a.To, a.Own, a.Final), "A 1 3 true false\n")
	expect(t, "includes", len(unit.Includes), 2)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "#define A(x) \\\n  x + 1 // one\n/* two\n lines */ A(\"caf\xe9\")\nend"
	want := mustPreprocess(t, clean)
	for name, text := range map[string]string{
		"BOM": "\xef\xbb\xbf" + clean, "form feed": "\f" + clean + "\n",
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
	} {
		got := mustPreprocess(t, text)
		expect(t, name, outline(got), outline(want))
		expect(t, name, got.Comments[0].Text, want.Comments[0].Text)
		expect(t, name, got.Tokens[3].Pos.String(), "main.c:5:1")
		m := got.Definitions[0].Macro
		expect(t, name, text[m.Start:m.Start+2]+text[m.End-3:m.End], "#d+ 1")
	}
}

func TestOwnFiles(t *testing.T) {
	files := []string{
		"main.c", "#include <lib.h>\n#include <mine.h>\n", "inc/mine.h", "m", "sys/lib.h",
		"#include \"conf.h\"\n#include <other.h>",
		"sys/conf.h", "c", "sys/other.h", "o",
	}
	opts := cpp.Options{IncludeDirs: []string{"sys", "inc"}, SystemDirs: []string{"sys"}}
	own := func(files []string) (list string) {
		unit, _ := preprocess(opts, files...)
		for _, file := range unit.Own {
			list += file.Path + " "
		}
		for _, token := range unit.Tokens {
			if token.Flags&cpp.System == 0 {
				list += token.Text
			}
		}
		return list
	}
	expect(t, "program", own(files), "main.c inc/mine.h m")
	expect(t, "system header as main file", own(files[4:]), "sys/lib.h sys/conf.h c")
}

func TestSeenBySystem(t *testing.T) {
	opts := cpp.Options{
		SystemDirs: []string{"sys"}, Predefined: "#define HOST 1\n", Defines: []string{"-DFLAG", "-DIDLE"},
	}
	unit, _ := preprocess(opts, "main.c", "#define TYPE int\n#include <lib.h>\n#define LATE\n",
		"sys/lib.h", "#if HOST && defined FLAG && !defined LATE\nTYPE x;\n#endif")
	var seen string
	for _, d := range unit.Definitions {
		if d.SeenBySystem {
			seen += d.Macro.Name + " "
		}
	}
	expect(t, "seen", seen, "FLAG TYPE ")
}

func TestUnitsShareMacros(t *testing.T) {
	cache := cpp.NewCache()
	cache.Overlay("h.h", "#define M 1\n")
	cache.Overlay("a.c", `#include "h.h"`)
	cache.Overlay("b.c", `#include "./h.h"`)
	a := cpp.Preprocess(cache, "a.c", cpp.Options{}, &diag.List{})
	b := cpp.Preprocess(cache, "b.c", cpp.Options{Std: "c89"}, &diag.List{})
	expect(t, "macro", a.Definitions[0].Macro, b.Definitions[0].Macro)
}

func TestProbe(t *testing.T) {
	unit := mustPreprocess(t, "#define F(a, b) a + N\n#define OPEN F(\n#define GONE\n#undef GONE\n#define N 2\n")
	probe, _ := unit.Probe(unit.Definitions[0].Macro)
	expect(t, "F", outline(probe), "F[a[__xlate_arg0] + N[2]]")
	for _, d := range unit.Definitions[1:3] {
		_, ok := unit.Probe(d.Macro)
		expect(t, d.Macro.Name, ok, false)
	}
}

func TestBacktrace(t *testing.T) {
	unit := mustPreprocess(t, "#define IN(x) x bad\n#define OUT(y) IN(y)\n  OUT(arg)")
	expect(t, "argument", fmt.Sprint(unit.Backtrace(0)), "main.c:3:7 []")
	expect(t, "body", fmt.Sprint(unit.Backtrace(1)),
		"main.c:3:3 [{main.c:2:16 expanded from macro 'OUT'} {main.c:1:17 expanded from macro 'IN'}]")
}

func TestRefusals(t *testing.T) {
	doubling := "#define A0 x\n"
	for i := range 40 {
		doubling += fmt.Sprintf("#define A%d A%d A%d\n", i+1, i, i)
	}
	nested := func(name string, depth int) string {
		return strings.Repeat(name+"(", depth) + "1" + strings.Repeat(")", depth)
	}
	for text, want := range map[string]string{
		"#include <no.h>":                      "1:1: cannot find the header <no.h>; searched here, there",
		`#include "main.c"`:                    "1:1: #include is nested more than 200 deep",
		"#include":                             `1:1: #include expects "FILE"`,
		"a\x00b":                               "binary",
		"/* open":                              "1:1: unterminated comment",
		"x 'a":                                 "1:3: missing terminating ' character",
		"@":                                    `1:1: stray "@"`,
		"#if 1":                                "1:1: #if without #endif",
		"#endif":                               "1:1: #endif without #if",
		"#if 1\n#else\n#else\n#endif":          "3:1: #else after #else",
		"#if 1 / 0\n#endif":                    "division by zero",
		"#if 1.5\n#endif":                      "1:5: expected an integer",
		"#if (1\n#endif":                       "expected ')' at the end of #if",
		"#error it's bad\n#bogus":              "1:1: #error it's bad\nmain.c:2:1: unknown directive #bogus",
		"#define F(a, a)":                      "1:14: duplicate macro parameter",
		"#define F(a,)":                        "1:13: expected a parameter name",
		"#define F(a) #b":                      "1:14: '#' is not followed",
		"#define F ## a":                       "1:11: '##' cannot stand",
		"#define F(a) a\nF(1, 2)":              "2:1: macro 'F' takes 1 arguments, but is given 2",
		"#define F(a) a\nF(1":                  "2:1: the argument list of macro 'F' is never closed",
		"#define F(a) a ## +\nF(x)":            "2:3: pasting 'x' and '+'",
		doubling + "A40":                       "42:1: expanding 'A40' takes more than",
		"#define D(x) x x\n" + nested("D", 40): "2:1: expanding 'D' takes more than",
		"#define I(x) x\n" + nested("I", 100_000): "2:1: expanding 'I' takes more than",
		"#define C(x) x ## x\n#define D(x) C(x)\n" + strings.Replace(nested("D", 40), "1", strings.Repeat("1", 9999),
			1): "3:1: '#' and '##' make more than",
		"#if " + nested("", 100_000) + "\n#endif": "1:1: the expression of #if is nested",
	} {
		unit, errs := preprocess(cpp.Options{IncludeDirs: []string{"here", "there"}}, "main.c", text)
		if unit != nil || !strings.Contains(errs, want) {
			t.Errorf("%.60q:\n got %.300s\nwant %s", text, errs, want)
		}
	}
}

func FuzzPreprocess(f *testing.F) {
	seeds, _ := filepath.Glob("testdata/*.c")
	for _, path := range seeds {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(strings.ReplaceAll(string(text), "include", "pragma"))
	}
	f.Add(regionMacros + "APPLY(CHECK, FORWARD(TAIL(1), CAT(O, UTER)(N))) QUIET(OTHER_NAME)(2)")
	f.Fuzz(func(t *testing.T, text string) {
		unspliced := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' }), "")
		if strings.Contains(unspliced, "include") || strings.Contains(unspliced, "import") {
			return // generated input opens no file of this machine
		}
		unit, errs := preprocess(cpp.Options{Trigraphs: len(text)%2 == 0}, "main.c", text)
		if unit == nil {
			expect(t, "an error is given", errs != "", true)
			return
		}
		checkRegions(t, unit)
		for _, d := range unit.Definitions {
			if probe, ok := unit.Probe(d.Macro); ok {
				checkRegions(t, probe)
			}
		}
	})
}
