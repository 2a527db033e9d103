package difftest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xlate/backends/registry"
)

// These programs meet faults of the targets' own optimisers, so they are built as users build them.
func TestOptimisedBuilds(t *testing.T) {
	programs := Programs(t, "../../testdata/optimised")
	for _, generator := range registry.All() {
		each(t, generator.Name(), programs, func(t *testing.T, p *Program) {
			translation := Translate(t, p.Options(generator))
			build := &translation.Build
			build.Quick, build.QuickArtifact = build.Command, build.Artifact
			p.Compare(t, translation)
		})
	}
}

// repeated joins count copies of a format, each with its number.
func repeated(count int, format, separator string) string {
	copies := make([]string, count)
	for i := range copies {
		copies[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(copies, separator)
}

func programOf(t *testing.T, name, text string) *Program {
	file := filepath.Join(t.TempDir(), name+".c")
	must(t, os.WriteFile(file, []byte("#include <stdio.h>\n"+text), 0o600))
	return New(t, name, file)
}

func TestLongChainsStayFlat(t *testing.T) {
	const links, deepest = 60, 40 // columns
	chains := []string{
		repeated(links, "if ((s = f()) == %[1]d) x = %[1]d;", "\nelse ") + "\nelse x = -1;",
		repeated(links, "if (n && (s = f()) == %[1]d) { int y = s + %[1]d; if (y > 50) return y; x = y; }", "\nelse "),
		"x = " + repeated(links, "(s = f()) == %[1]d ? %[1]d :", "\n") + " -1;",
		"if (" + repeated(links, "(s = f()) != %d", " &&\n") + ") x = 1;",
		"while (" + repeated(links, "(s = f()) != %d", " &&\n") + " && x < 2) x++;",
		"x = " + repeated(links, "(s = f()) != %d", " &&\n") + ";",
	}
	text := "static int n, calls;\nstatic int f(void) { calls++; return n; }\n"
	for i, chain := range chains {
		text += fmt.Sprintf("static int chain%d(void) {\nint s = 0, x = 0;\n%s\nreturn x + s;\n}\n", i, chain)
	}
	text += "int main(void) {\nfor (n = 0; n < 70; n++) {\n" +
		repeated(len(chains), `printf("%%d ", chain%d());`, "\n") + "\nprintf(\"%d\\n\", calls);\n}\n}\n"
	programs := []*Program{programOf(t, "chains", text)}
	for _, generator := range registry.All() {
		each(t, generator.Name(), programs, func(t *testing.T, p *Program) {
			translation := Translate(t, p.Options(generator))
			p.Compare(t, translation)
			for _, file := range translation.Output.Files {
				if strings.Contains(file.Text, "\n"+strings.Repeat(" ", deepest)) {
					t.Errorf("%s has lines indented by %d columns or more", file.Path, deepest)
				}
			}
		})
	}
}

// The front end reads the inner links of such a chain only once.
func TestLongChainOfMacrosKeepsItsNamesInC(t *testing.T) {
	const links = 140
	text := "#define F0(a) (a)\n"
	for i := 1; i < links; i++ {
		text += fmt.Sprintf("#define F%d(a) (F%d(a) + %[1]d)\n", i, i-1)
	}
	p := programOf(t, "macros", text+"int main(int x, char **v) {\n"+repeated(links, "x = F%d(x) %% 1000;", "\n")+
		"\nprintf(\"%d\\n\", x);\n}\n")
	translation := Translate(t, p.Options(registry.Find("c")))
	p.Compare(t, translation)
	var all string
	for _, file := range translation.Output.Files {
		all += file.Text
	}
	if !strings.Contains(all, "return F138(a) + 139;") || !strings.Contains(all, "F139(x)") {
		t.Errorf("the chain is lost in\n%s", all)
	}
}

// A call takes more of Free Pascal's virtual registers than its operands tell.
func TestManyCallsInOneFunction(t *testing.T) {
	for name, call := range map[string]string{
		"printf": `printf("line %%d of %%d\n", x, %d);`, "snprintf": `snprintf(b, sizeof b, "%%d %%d %%g", x, %d, d);`,
	} {
		p := programOf(t, name, "int main(int x, char **v) {\nchar b[40] = \"\"; double d = x;\n"+
			repeated(6000, call, "\n")+"\nreturn b[2];\n}\n")
		p.Compare(t, Translate(t, p.Options(registry.Find("pascal"))))
	}
}
