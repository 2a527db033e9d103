package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var built = sync.OnceValues(func() (string, error) {
	dir, err := os.MkdirTemp("", "xlate-command-")
	if err != nil {
		return "", err
	}
	binary := filepath.Join(dir, "xlate")
	return binary, exec.Command("go", "build", "-o", binary, ".").Run()
})

func TestMain(m *testing.M) {
	binary, err := built()
	if err != nil {
		panic(err)
	}
	status := m.Run()
	_ = os.RemoveAll(filepath.Dir(binary))
	os.Exit(status)
}

// folder is a user's project.
type folder struct {
	t   *testing.T
	dir string
}

func newFolder(t *testing.T, files map[string]string) folder {
	f := folder{t, filepath.Join(t.TempDir(), "my café")}
	for name, text := range files {
		f.write(name, text)
	}
	return f
}

func (f folder) write(name, text string) {
	path := filepath.Join(f.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		f.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		f.t.Fatal(err)
	}
}

func (f folder) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(f.dir, name))
	return string(text)
}

func (f folder) expect(status int, message string, args ...string) {
	f.t.Helper()
	binary, _ := built()
	command := exec.Command(binary, args...)
	command.Dir = f.dir
	printed, _ := command.CombinedOutput()
	if got := command.ProcessState.ExitCode(); got != status || !strings.Contains(string(printed), message) {
		f.t.Errorf("xlate %q: status %d, want %d and %q; it printed\n%s", args, got, status, message, printed)
	}
}

const greeter = "#include <stdio.h>\n#define TWICE(n) ((n) * 2) /* </script><b>caf\xe9 */\nint main(int argc, " +
	"char **argv) { return printf(\"%d %s\\n\", TWICE(argc), argv[argc - 1]) < 0; }"

func TestCheckAcceptsFilesAsPeopleSaveThem(t *testing.T) {
	f := newFolder(t, map[string]string{"the main.c": "\xef\xbb\xbf" + strings.ReplaceAll(greeter, "\n", "\r\n\f")})
	for _, target := range []string{"c", "rust", "ada", "pascal"} {
		f.expect(0, "", "check", "--target="+target, "the main.c", "--", "one", "two")
	}
}

func TestCheckShowsTheFirstDifference(t *testing.T) {
	f := newFolder(t, map[string]string{
		"m.c": "#include <stdio.h>\nint n;\nint next(void) { return ++n; }\nint main(void) { printf(\"%d %d\\n\", " +
			"next(), next()); }",
	})
	f.expect(1, "differs at line 1", "check", "--target=c", "--eval-order=left-to-right", "m.c")
}

func TestClaimsAndTheirReport(t *testing.T) {
	f := newFolder(t, map[string]string{
		"m.c": "static int last(int *a, int n) { return a[n]; }\nint main(void) {\nint a[3] = {0};\n" +
			"volatile long bits = (long)a;\nreturn last((int *)bits, 2);\n}\n",
		"wrong.toml": "[pointers.assert]\n'last.a' = 'slice(n)'\n",
	})
	f.expect(0, "Every claim held", "check", "--claims", "--keep", "kept", "m.c")
	if f.read("kept/translation/Makefile") == "" {
		t.Error("the build was not kept")
	}
	f.expect(1, "kept", "check", "--claims", "--keep", "kept", "m.c")
	f.expect(1, "m.c:1:", "check", "--claims", "--config", "wrong.toml", "m.c")
	f.expect(0, "", "--target=rust", "-o", "out", "--report", "r.json", "m.c")
	if !strings.Contains(f.read("r.json"), `"last.a"`) {
		t.Error(f.read("r.json"))
	}
}

func TestEditsAreNotOverwritten(t *testing.T) {
	f := newFolder(t, map[string]string{"m.c": greeter})
	f.expect(0, "1 of 1 invoked macro kept", "--target=rust", "-o", "out", "m.c")
	f.write("out/src/m.rs", "// mine\n")
	f.expect(1, "--force", "--target=rust", "-o", "out", "m.c")
	if f.read("out/src/m.rs") != "// mine\n" {
		t.Error("the edit is lost")
	}
	f.expect(0, "", "--target=rust", "-o", "out", "--force", "m.c")
}

func TestRefusedInputWritesNothing(t *testing.T) {
	f := newFolder(t, map[string]string{
		"half.c": "static int sum(_Float16 v) { return v; }\n" +
			"int fast(void *p) { return sum(*(_Float16 *)p); }\nint slow(int *p) { return *p; }\n",
		"frame.c": "void *peek(void) { return __builtin_apply_args(); }\n", "lost.c": "#include \"gone.h\"\n",
		"binary.c": "\x7fELF\x00\x00\x01",
		"a.c":      "int twice = 1;\n", "b.c": "int twice = 2;\n", "bad.toml": "[style]\nline_widht = 80\n",
		"db.json": "[{",
	})
	f.expect(1, "frame.c:1:27: error: the built-in", "--target=ada", "-o", "out", "frame.c")
	f.expect(1, "gone.h", "--target=ada", "-o", "out", "lost.c")
	f.expect(1, "binary.c", "--target=ada", "-o", "out", "binary.c")
	f.expect(1, "twice", "--target=ada", "-o", "out", "a.c", "b.c")
	f.expect(1, "db.json", "--target=ada", "-o", "out", "-p", "db.json")
	f.expect(2, "line_width", "--target=ada", "-o", "out", "--config", "bad.toml", "a.c")
	f.expect(2, "rust", "--target=rsut", "-o", "out", "a.c")
	if _, err := os.Stat(filepath.Join(f.dir, "out")); err == nil {
		t.Error("something was written")
	}
	f.expect(3, "left untranslated", "--target=pascal", "-o", "out", "--keep-going", "frame.c")
	f.expect(3, "sum is left out", "--target=rust", "-o", "halves", "--keep-going", "half.c")
}

func TestNamesAreRenamedEverywhere(t *testing.T) {
	f := newFolder(t, map[string]string{"m.c": greeter, "xlate.toml": "\xef\xbb\xbf[names]\r\nTWICE = \"doubled\"\r\n"})
	f.expect(0, "", "--target=rust", "-o", "out", "m.c")
	if strings.Count(f.read("out/src/m.rs"), "doubled(") != 2 {
		t.Error(f.read("out/src/m.rs"))
	}
}

func TestReports(t *testing.T) {
	f := newFolder(t, map[string]string{"m.c": greeter})
	for _, target := range []string{"c", "rust", "ada", "pascal"} {
		f.expect(0, "", "--target="+target, "-o", target, "--report", target+".json", "m.c")
		var report struct {
			Declarations []struct {
				Name   string
				Output struct {
					File string
					Line int
				}
			}
		}
		if err := json.Unmarshal([]byte(f.read(target+".json")), &report); err != nil || len(report.Declarations) < 2 {
			t.Fatal(target, err, report)
		}
		for _, d := range report.Declarations {
			lines := strings.Split(f.read(filepath.Join(target, d.Output.File)), "\n")
			if near := strings.Join(lines[max(d.Output.Line-1, 0):min(d.Output.Line+2, len(lines))],
				"\n"); !strings.Contains(near, d.Name) {
				t.Errorf("%s: %s is not at %v, where there is\n%s", target, d.Name, d.Output, near)
			}
		}
	}
	f.expect(0, "", "--target=rust", "-o", "page", "--report", "page.html", "m.c")
	if strings.Contains(f.read("page.html"), "<b>caf") {
		t.Error("a comment acts as markup")
	}
}
