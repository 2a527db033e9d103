package symtab_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"xlate/frontend/cpp"
	"xlate/internal/config"
	"xlate/internal/driver"
	"xlate/semantic/ir"
	"xlate/semantic/symtab"
	"xlate/support/diag"
)

type files map[string]string

func read(t *testing.T, sources files) []*ir.Unit {
	t.Helper()
	t.Chdir(t.TempDir())
	options := driver.Options{Config: config.Default(), Verify: true}
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		if err := os.WriteFile(name, []byte(sources[name]), 0o600); err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(name, ".c") {
			options.Files = append(options.Files, name)
		}
	}
	var diags diag.List
	loaded, err := driver.Load(options, &diags)
	if err != nil {
		t.Fatal(err)
	}
	units := driver.ReadUnits(loaded.Units, cpp.NewCache(), options, &diags)
	if units == nil {
		t.Fatal(messages(&diags))
	}
	return units
}

func messages(diags *diag.List) string {
	var lines []string
	for _, d := range diags.Sorted() {
		lines = append(lines, fmt.Sprintf("%s: %s: %s", d.Pos.File.Path, d.Severity, d.Text))
	}
	return strings.Join(lines, "\n")
}

func link(t *testing.T, sources files) (*ir.Program, string) {
	t.Helper()
	var diags diag.List
	p := symtab.Link(read(t, sources), &diags)
	if err := ir.Verify(p); err != nil {
		t.Fatalf("%v\n%s", err, ir.Dump(p))
	}
	return p, messages(&diags)
}

// outline lists what each own module defines.
func outline(p *ir.Program) string {
	var modules []string
	for _, m := range p.Modules[1:] {
		text := m.File.Path + ":"
		for s := range m.Symbols {
			text += " " + s.Info().Name
		}
		modules = append(modules, text)
	}
	return strings.Join(modules, "; ")
}

const include = "#include \"h.h\"\n"

var programs = []struct {
	name    string
	sources files
	outline string
}{
	{"types and inline functions merge", files{
		"h.h": `#define LIMIT 4
			struct node { struct node *next; int v[LIMIT]; };
			typedef enum { RED, GREEN } colour;
			static const int weights[2] = {1, 2};
			static inline int first(struct node *n) { int w = weights[GREEN]; return n->v[0] * w; }
			int sum(struct node *, colour);`,
		"a.c": include + "int sum(struct node *n, colour c) { return first(n) + c; }",
		"b.c": include + "int main(void) { struct node n = {0}; return sum(&n, RED) + first(&n); }",
	}, "a.c: sum; b.c: main; h.h: LIMIT node colour colour weights first"},
	{"a header that expands differently has variants", files{
		"h.h": `struct same { int x; }; struct cell { T v; }; struct row { struct cell *cells; };
			static inline int width(void) { return sizeof(T); }`,
		"a.c": "#define T char\n" + include + "struct row a; int fa(void) { return width(); }",
		"b.c": "#define T long\n" + include + "struct row b; int fb(void) { return width(); }",
		"c.c": "#define T char\n" + include + "struct row c; int fc(void) { return width(); }",
	}, "a.c: T a fa; b.c: T b fb; c.c: T c fc; h.h: same cell cell row row width width"},
	{"each unit keeps its own state", files{
		"h.h": `static int count; static int bump(void) { return ++count; }
			static int next(void) { static int n; return ++n; }`,
		"a.c": include + "static int own = 1; int fa(void) { return bump() + next() + own; }",
		"b.c": include + "static long own = 2; int fb(void) { return bump() + next() + own; }",
	}, "a.c: own fa; b.c: own fb; h.h: count count bump bump next next"},
	{"an opaque record is the one complete record", files{
		"h.h": "typedef struct box box_t; box_t *make(void);",
		"a.c": include + "struct box { int v; }; box_t *make(void) { static box_t b; return &b; }",
		"b.c": include + "int main(void) { return !make(); }",
	}, "a.c: box make; b.c: main; h.h: box_t"},
	{"records of one tag in two files stay apart", files{
		"a.c": "struct s { int i; }; int fa(struct s *p) { return p->i; }",
		"b.c": "struct s { double d; }; int fb(struct s *p) { return p->d; }",
		"c.c": "struct s; int fa(struct s *); int fc(struct s *p) { return fa(p); }",
	}, "a.c: s fa; b.c: s fb; c.c: s fc"},
	{"mismatched declarations are converted", files{
		"a.c": `int table[3] = {1, 2, 3}; unsigned flags; long twice(long n) { return 2 * n; }
			void quiet(char *s) { (void)s; } double half(double d) { return d / 2; }`,
		"b.c": `extern int table[]; extern int flags; int twice(int); int quiet(); double half();
			int main(void) { int (*f)(int) = twice; quiet("x"); flags++;
				return twice(table[1]) + f(1) + half(2.0) + half(); }`,
	}, "a.c: table flags twice quiet half; b.c: main"},
	{"a weak definition yields", files{
		"a.c": "__attribute__((weak)) int hook(void) { return 1; } int main(void) { return hook(); }",
		"b.c": "int hook(void) { return 0; }",
	}, "a.c: main; b.c: hook"},
	{"anonymous types are named after their first use", files{
		"a.c": "struct { union { int i; float f; }; enum { MODE_A, MODE_B } mode; } state;",
	}, "a.c: state_struct_union state_struct_mode_enum state_struct state"},
}

func TestModules(t *testing.T) {
	for _, program := range programs {
		t.Run(program.name, func(t *testing.T) {
			p, said := link(t, program.sources)
			if got := outline(p); got != program.outline || said != "" {
				t.Errorf("\n got %s\nwant %s\n%s", got, program.outline, said)
			}
		})
	}
}

func TestOrderOfUnitsDoesNotMatter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, program := range programs {
		t.Run(program.name, func(t *testing.T) {
			want := ir.Dump(symtab.Link(read(t, program.sources), &diag.List{}))
			units := read(t, program.sources)
			slices.Reverse(units)
			if len(units) > 2 {
				random.Shuffle(len(units)-1, func(i, j int) { units[i], units[j] = units[j], units[i] })
			}
			if got := ir.Dump(symtab.Link(units, &diag.List{})); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestClashes(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"int f(void) { return 1; }", "int f(void) { return 2; }", "b.c: error: 'f' is defined twice"},
		{"int main(void) { return 1; }", "int main(void) { return 2; }", "b.c: error: 'main' is defined twice"},
		{include, include, "h.h: error: 'shared' is defined twice, as several source files include this definition"},
		{
			"int x = 1;", "int x(void); int g(void) { return x(); }",
			"b.c: error: 'x' is a function in one file and a variable in another",
		},
		{
			"int x;", "int x = 1;", "a.c: warning: 'x' is defined in several source files, and taken as one " +
				"variable, as with -fcommon",
		},
	} {
		t.Run(c.want, func(t *testing.T) {
			if _, got := link(t, files{"a.c": c.a, "b.c": c.b, "h.h": "int shared = 1;"}); got != c.want {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestSystemModuleHoldsWhatIsUsedOnce(t *testing.T) {
	p, _ := link(t, files{
		"a.c": "#include <stdlib.h>\nint fa(int n) { return div(n, 2).rem; }",
		"b.c": "#define _GNU_SOURCE\n#include <stdio.h>\n#include <stdlib.h>\nint fa(int); int main(void) { " +
			"return div(fa(3), 2).quot; }",
	})
	var got []string
	for s := range p.System.Symbols {
		got = append(got, s.Info().Name)
	}
	slices.Sort(got)
	if !slices.Equal(got, []string{"div", "div_t", "div_t"}) {
		t.Errorf("got %v, want the function, the typedef and its record", got)
	}
}

func TestKindAndExports(t *testing.T) {
	for source, want := range map[string]string{
		"int f(void) { return 0; }":                                         fmt.Sprint(ir.Library, true),
		"int f(void) { return 0; } int main(void) { return f(); }":          fmt.Sprint(ir.Executable, false),
		"int f(void) { return 0; } int g(void); int main() { return g(); }": fmt.Sprint(ir.Executable, true),
	} {
		p, _ := link(t, files{"a.c": source})
		if got := fmt.Sprint(p.Kind, slices.Collect(p.Funcs)[0].Exported); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestInvocationsInMergedCodeCountOnce(t *testing.T) {
	p, _ := link(t, files{
		"h.h": "#define N 3\nstruct s { int v[N]; unsigned b : N; }; static inline int n(void) { return N; }",
		"a.c": include + "struct s a; int fa(void) { return n() + N; }",
		"b.c": include + "struct s b; int fb(void) { return n() + N; }",
	})
	if len(p.Macros) != 1 || len(p.Macros[0].Invocations) != 5 {
		t.Errorf("got %d macros, the first with %d invocations; want 1 with 5", len(p.Macros),
			len(p.Macros[0].Invocations))
	}
}
