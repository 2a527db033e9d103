package vary_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"xlate/backends"
	"xlate/backends/registry"
	"xlate/backends/variants"
	"xlate/frontend/project"
	"xlate/internal/check"
	"xlate/internal/difftest"
	"xlate/internal/driver"
	"xlate/internal/report"
	"xlate/internal/vary"
	"xlate/support/diag"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "input.c")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// attempt gives the result, which may be nil, and the messages.
func attempt(t *testing.T, g backends.Generator, file string, varied ...string) (*vary.Result, string) {
	return attemptBy(t, vary.Translate, g, file, varied...)
}

type method func(*project.Project, driver.Options, []variants.Option, *diag.List) *vary.Result

func attemptBy(t *testing.T, by method, g backends.Generator, file string, varied ...string) (*vary.Result, string) {
	options, err := variants.ParseOptions(varied)
	must(t, err)
	var diags diag.List
	o := difftest.New(t, "prog", file).Options(g)
	p, err := driver.Load(o, &diags)
	must(t, err)
	result := by(p, o, options, &diags)
	var messages strings.Builder
	must(t, diags.Render(&messages, false))
	return result, messages.String()
}

func translate(t *testing.T, g backends.Generator, file string, varied ...string) *vary.Result {
	t.Helper()
	result, messages := attempt(t, g, file, varied...)
	if result == nil {
		t.Fatal(messages)
	}
	return result
}

// reasons gives the remarks that say why options were translated apart.
func reasons(r *vary.Result) (texts []string) {
	for _, remark := range r.Translations[0].Remarks {
		if strings.Contains(remark.Text, "translated apart") {
			texts = append(texts, remark.Text)
		}
	}
	return texts
}

// jointly is translate for a program that must be translated only once.
func jointly(t *testing.T, g backends.Generator, file string, varied ...string) *vary.Result {
	t.Helper()
	r := translate(t, g, file, varied...)
	if reasons(r) != nil {
		t.Fatal(reasons(r))
	}
	return r
}

func textOf(r *vary.Result) (text string) {
	for _, f := range r.Translations[0].Output.Files {
		text += f.Text
	}
	return text
}

func inEachTarget(t *testing.T, test func(t *testing.T, g backends.Generator)) {
	for _, name := range registry.Names() {
		t.Run(name, func(t *testing.T) { test(t, registry.Find(name)) })
	}
}

// compare builds the combinations one after another in the same folder, as a user would, and gives that folder.
func compare(t *testing.T, r *vary.Result, file string, combinations ...variants.Combination) string {
	dir := t.TempDir()
	_, err := driver.Write(r.Translations, dir, false)
	must(t, err)
	for _, c := range combinations {
		program := difftest.New(t, "prog", file)
		program.Flags = append(program.Flags, c.Defines(r.Options)...)
		want, err := program.Reference()
		must(t, err)
		build := r.Build(c)
		must(t, check.Build(t.Context(), dir, build.Quick))
		got, err := difftest.Run(filepath.Join(dir, build.QuickArtifact))
		must(t, err)
		if difference := check.Difference(want, got); difference != "" {
			t.Errorf("with %s: %s", vary.Describe(r.Options, c), difference)
		}
	}
	return dir
}

func TestEveryCombinationBehavesLikeGcc(t *testing.T) {
	inEachTarget(t, func(t *testing.T, g backends.Generator) {
		r := jointly(t, g, "testdata/options.c", "WIDE", "TRACE", "CHECKED")
		if len(r.Trials()) != 8 {
			t.Fatalf("trials: %v", r.Trials())
		}
		compare(t, r, "testdata/options.c", r.Trials()...)
	})
}

func TestValuesAndRefusals(t *testing.T) {
	inEachTarget(t, func(t *testing.T, g backends.Generator) {
		r := jointly(t, g, "testdata/settings.c", "MODE=1,2,3", "EXTRA")
		dir := compare(t, r, "testdata/settings.c", []variants.Combination{{0, 0}, {1, 1}, {2, 0}}...)
		err := check.Build(t.Context(), dir, r.Build(variants.Combination{2, 1}).Quick)
		if err == nil || !strings.Contains(err.Error(), "settings.c:8: mode 3 has") {
			t.Errorf("the #error gave: %v", err)
		}
	})
}

func TestAnOptionsValueKeepsItsName(t *testing.T) {
	file := write(t, `int printf(const char *, ...);
#define LAST (SIZE - 1)
static char buffer[SIZE];
int main(void) {
    for (int i = 0; i < SIZE; i++)
        buffer[i] = i;
    printf("%d %d\n", SIZE + buffer[LAST], (int)sizeof buffer);
    return 0;
}
`)
	inEachTarget(t, func(t *testing.T, g backends.Generator) {
		r := jointly(t, g, file, "SIZE=16,64")
		compare(t, r, file, []variants.Combination{{0}, {1}}...)
		if text := textOf(r); regexp.MustCompile(`\b(SIZE|LAST)_([12]|Const)\b`).MatchString(text) {
			t.Errorf("one value has another name in\n%s", text)
		}
	})
}

func TestLibraryExportsFollowTheOptions(t *testing.T) {
	file := write(t, `#define HIDDEN __attribute__((visibility("hidden")))
HIDDEN int inner(void) { return 1; }
#ifdef O0
int more(void) { return inner(); }
#else
HIDDEN int more(void) { return 2; }
#endif
int base(void) { return more() + inner(); }
`)
	inEachTarget(t, func(t *testing.T, g backends.Generator) {
		r := translate(t, g, file, "O0")
		if g.Name() != "ada" && reasons(r) != nil { // whose list of hidden symbols can hold no condition
			t.Error(reasons(r))
		}
		dir := compare(t, r, file)
		for state, want := range []string{"base", "base more"} {
			build := r.Build(variants.Combination{state})
			must(t, check.Build(t.Context(), dir, build.Quick))
			symbols, err := exec.Command("nm", "-D", "--defined-only", filepath.Join(dir, build.QuickArtifact)).Output()
			must(t, err)
			got := regexp.MustCompile(`\b(base|more|inner)\b`).FindAllString(string(symbols), -1)
			if strings.Join(got, " ") != want {
				t.Errorf("state %d exports %q", state, got)
			}
		}
	})
}

func TestPascalRefusesStaleUnits(t *testing.T) {
	r := translate(t, registry.Find("pascal"), "testdata/options.c", "WIDE")
	dir := compare(t, r, "testdata/options.c", variants.Combination{0})
	command := slices.DeleteFunc(r.Build(variants.Combination{1}).Quick, func(word string) bool { return word == "-B" })
	if err := check.Build(t.Context(), dir, command); err == nil || !strings.Contains(err.Error(), "build with -B") {
		t.Errorf("got %v", err)
	}
}

func switches(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint("O", i))
	}
	return names
}

// forEach repeats a text for each of twelve options. In it, @ is the option's number, and "#on" and "#off" test for
// its setting in the combination unseen, and for the other.
func forEach(text string) (all string) {
	for i, state := range unseen {
		tests := []string{"#ifndef O@", "#ifdef O@"}
		tested := strings.NewReplacer("#on", tests[state], "#off", tests[1-state]).Replace(text)
		all += strings.ReplaceAll(tested, "@", fmt.Sprint(i))
	}
	return all
}

var unseen = variants.Combination{1, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 0}

func TestIndependentOptionsAreTranslatedOnce(t *testing.T) {
	file := write(t, "int printf(const char *, ...);\nstatic int calls;\n"+
		"struct all { int first;\n"+forEach("#on\nint m@;\n#endif\n")+"};\n"+
		forEach("#on\nstatic unsigned f@(unsigned x) { return x * 3 + @; }\n#endif\n")+
		// Only in that combination is the index negative, and the counter read after its loop.
		"static int at(void) {\nint i = 11, table[12] = {0};\n"+forEach("#on\ni -= 1;\n#endif\n")+
		"if (i >= 0) table[i]++;\nreturn (i < 0) + table[0];\n}\n"+
		"static int counter(void) {\nint i;\nfor (i = 0; i < 3; i++) calls++;\n"+
		forEach("#off\ni = @;\n#endif\n")+"return i;\n}\n"+
		forEach("#on\n#define V@ @\n#else\n#define V@ (-3)\n#endif\n")+
		"static int pick(int k) {\nint sum = "+forEach("V@ * @ + ")+"1;\nswitch (k) {\n"+
		forEach("#on\ncase @: sum += @; break;\n#endif\n")+"case 20: sum++;\ndefault: sum *= 2;\n}\nreturn sum;\n}\n"+
		"int main(void) {\nstatic struct all all;\nunsigned x = 1;\nint i;\n"+
		"if (!calls) {\n"+forEach("#on\nx = x * 5 + 1;\n#endif\n")+"}\n"+
		forEach("#on\nint n@ = all.m@++;\nfor (i = 0; i < 2; i++) x = f@(x) + n@;\ncalls++;\n#else\nx += @;\n#endif\n")+
		"for (i = 0; i < 21; i++) x = x * 3 + pick(i);\n"+
		"#if defined O5\nx = (int)((long)x >> 1) & 1023;\n#endif\n"+
		"#if defined O1 && defined O2 && !defined O3 && defined O4\nx ^= 255;\n#endif\n"+
		"printf(\"%u %d %d %d\\n\", x, at(), counter(), (int)sizeof all);\nreturn 0;\n}\n")
	inEachTarget(t, func(t *testing.T, g backends.Generator) {
		compare(t, jointly(t, g, file, switches(12)...), file, unseen)
	})
}

func TestTraps(t *testing.T) {
	inEachTarget(t, func(t *testing.T, g backends.Generator) {
		r := jointly(t, g, "testdata/traps.c", switches(3)...)
		compare(t, r, "testdata/traps.c", []variants.Combination{{0, 1, 0}, {1, 0, 1}}...)
	})
}

func TestDecisionsAreJoint(t *testing.T) {
	file := write(t, `int printf(const char *, ...);
static int *kept;
static int peek(int *p) {
#ifdef O0
    kept = p;
#endif
#ifdef O1
    printf("peek\n");
#endif
    return *p;
}
static void bump(int *p) {
#ifdef O0
    ++*p;
#endif
    ++*p;
}
int main(void) {
    int a = 1, b = 2;
    bump(&b);
    return peek(&a) + b + (kept != 0) > 9;
}
`)
	text := textOf(jointly(t, registry.Find("rust"), file, switches(2)...))
	for _, want := range []string{"fn peek(", "fn bump(p: &mut i32)", `if cfg!(feature = "O1") {`} {
		if strings.Count(text, want) != 1 {
			t.Errorf("want %s once in\n%s", want, text)
		}
	}
}

// What one program cannot cover is translated apart, and merged with the rest.
func TestOptionsThatAreTranslatedApart(t *testing.T) {
	file := write(t, `#include <assert.h>
#include <stdio.h>
int main(void) {
    int n = 0;
    assert(++n);
#ifdef O1
    n += 10;
#endif
    printf("%d\n", n);
    return 0;
}
`)
	inEachTarget(t, func(t *testing.T, g backends.Generator) {
		r := translate(t, g, file, "NDEBUG", "O1")
		got := reasons(r)
		if len(got) != 1 || !strings.Contains(got[0], "of NDEBUG are translated apart: a system header") {
			t.Errorf("got %q", got)
		}
		compare(t, r, file, variants.Combination{1, 1})
	})
}

func TestRefusals(t *testing.T) {
	const main = "int main(void) { return 0; }\n"
	for _, c := range []struct {
		text, want string
		varied     []string
	}{
		{
			forEach("#on\n#define V@ 1\n#else\n#define V@ 0\n#endif\n") +
				"int x = " + forEach("V@ && ") + "1;\n" + main,
			"O10, O11 interact in 4096 combinations", switches(12),
		},
		{
			"const char *s = \"\"\n" + forEach("#on\n\"@\"\n#endif\n") + ";\n" + main,
			"too many forms", switches(12),
		},
		{main, "the limit is 64", switches(70)},
		{"#error never\n" + main, "every combination stops at an #error", switches(1)},
		{"#ifdef O0\nint x = y;\n#endif\n" + main, "with -DO0", switches(1)},
		{"int x;\n#ifdef O0\n" + main + "#endif\n", "another program or library", switches(1)},
	} {
		r, messages := attempt(t, registry.Find("c"), write(t, c.text), c.varied...)
		if r != nil || !strings.Contains(messages, c.want) {
			t.Errorf("want %q, got: %s", c.want, messages)
		}
	}
	for _, texts := range [][]string{
		{"A=1"}, {"A=x,y"}, {"1A"}, {"A", "a"}, {"A=1,1"}, {"A=1,2", "A_2"}, {"A", "A=1,2"},
	} {
		if _, err := variants.ParseOptions(texts); err == nil {
			t.Errorf("%q was accepted", texts)
		}
	}
}

func TestCommentsOnWhatIsNotTranslated(t *testing.T) {
	file := write(t, `#ifdef __cplusplus
extern "C" {
#endif
#ifdef _WIN32
int handle;
#endif
int main(void) {
#ifndef O0
    return 1;
#elif 2 > 1
    return 2;
#else
    return 3;
#endif
}
`)
	inEachTarget(t, func(t *testing.T, g backends.Generator) {
		var got []string
		for _, f := range translate(t, g, file, "O0").Translations[0].Output.Files {
			got = append(got, regexp.MustCompile(`Not translated: .*\)`).FindAllString(f.Text, -1)...)
		}
		want := []string{
			"Not translated: #ifdef _WIN32 (input.c:4)", "Not translated: #else of #elif 2 > 1 (input.c:12)",
		}
		if !slices.Equal(slices.Compact(got), want) {
			t.Errorf("got %q", got)
		}
	})
}

func TestSurvey(t *testing.T) {
	var got []string
	files := []report.File{{Path: "testdata/options.c"}, {Path: "testdata/extra.h"}}
	for _, o := range vary.Survey(files, []variants.Option{{Name: "TRACE"}}) {
		got = append(got, fmt.Sprint(o.Name, " ", o.Lines, o.Tests, o.Varied, o.Source.Line))
	}
	if want := []string{"WIDE 6 3 false 4", "TRACE 4 3 true 12", "CHECKED 2 2 false 25"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
