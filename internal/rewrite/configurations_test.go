package rewrite

import (
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestOtherConfigurationsStayAsTheyWere(t *testing.T) {
	sources := files{
		"main.c": text("testdata/configurations/main.c"), "other.h": text("testdata/configurations/other.h"),
	}
	options := enter(t, sources, "-DGIVEN=3", "-DNDEBUG")
	behaviour := func() (printed string) {
		for _, flags := range []string{"-DGIVEN=3", "-DGIVEN=0.5 -DSCALE=2.5 -DOTHER", "-DGIVEN=1 -DKEEP_ASKED=3"} {
			command(t, "", append([]string{"gcc", "-Wall", "-Werror", "main.c"}, strings.Fields(flags)...)...)
			printed += command(t, "", "./a.out")
		}
		return printed
	}
	before := behaviour()
	w, refused := apply(t, options)
	must(0, w.Write())
	if after := behaviour(); after != before {
		t.Errorf("it printed\n%s\nand now prints\n%s", before, after)
	}
	if again, _ := apply(t, options); again.Diff() != "" {
		t.Errorf("a second run changes\n%s", again.Diff())
	}
	for _, m := range w.Original.Program.Macros {
		if keep := strings.HasPrefix(m.Name, "KEEP"); m.Pos.File != nil && !m.System &&
			keep != (refused[m.Name] != "") {
			t.Errorf("%s: refused for %q", m.Name, refused[m.Name])
		}
	}
}

func TestProjectsOwnWarningsCount(t *testing.T) {
	const source = "int size;\n#define DOUBLED(size) ((size) * 2)\nint f(int n) { return DOUBLED(n); }\n"
	for flags, want := range map[string]string{
		"": "", "-Wshadow": "compiles cleanly", "-Werror=shadow -O2 -Wl,-z,now": "compiles cleanly",
	} {
		if _, refused := apply(t,
			enter(t, files{"a.c": source}, strings.Fields(flags)...)); refused["DOUBLED"] != want {
			t.Errorf("%s: refused %v", flags, refused)
		}
	}
}

func TestHeaderStaysCPlusPlus(t *testing.T) {
	const header = "#define FINE 1\n#define NEGATE(b) (!(b))\n#define STORE(to, p) (*(to) = (p))\n" +
		"#define SUM(new) ((new) + 1)\n"
	const main = "#include \"a.h\"\nint main(int n, char **v) { _Bool b = n; void *p = v; STORE(v, p);\n" +
		"return NEGATE(b) + SUM(n) + FINE; }\n"
	w, refused := apply(t, enter(t, files{"main.c": main, "a.h": header}))
	must(0, w.Write())
	command(t, "", "gcc", "-x", "c++", "-fsyntax-only", "a.h")
	if refused["FINE"] != "" {
		t.Errorf("refused %v", refused)
	}
	if _, refused = apply(t, enter(t, files{"main.c": main, "a.h": "int class;\n" + header})); len(refused) > 0 {
		t.Errorf("refused %v in a header that never was C++", refused)
	}
}

func TestOwnerAndHardLinksStay(t *testing.T) {
	options := enter(t, files{
		"a.c": "#define A 1\nint a(void) { return A; }\n", "b.c": "#define B 2\nint b(void) { return B; }\n",
	})
	must(0, os.Link("a.c", "link"))
	owner := func() uint32 { return must(os.Stat("b.c")).Sys().(*syscall.Stat_t).Uid }
	if os.Geteuid() == 0 { // nobody else can give a file away
		must(0, os.Chown("b.c", 12345, 12345))
	}
	before := owner()
	w, _ := apply(t, options)
	must(0, w.Write())
	if !strings.Contains(text("link"), "enum") || !strings.Contains(text("b.c"), "enum") || owner() != before ||
		len(must(os.ReadDir("."))) != 3 {
		t.Errorf("the link holds %q, b.c belongs to %d, and the folder has %v", text("link"), owner(),
			must(os.ReadDir(".")))
	}
}
