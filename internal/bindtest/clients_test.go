package bindtest

import (
	"os"
	"path/filepath"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/check"
	"xlate/internal/config"
	"xlate/internal/difftest"
	"xlate/internal/driver"
)

// clients says how a user builds a program against bindings that lie in the folder above.
var clients = map[string]struct {
	extension, projectFile string
	project                func(name string) string
	build                  func(name string) []string
	executable             string
}{
	"rust": {".rs", "Cargo.toml", func(name string) string {
		return "[package]\nname = \"client\"\nedition = \"2021\"\n[[bin]]\nname = \"client\"\npath = \"" + name +
			".rs\"\n" +
			"[dependencies]\nbindings = { path = \"..\" }\n"
	}, func(string) []string { return []string{"cargo", "build", "--quiet", "--offline"} }, "target/debug/client"},
	"ada": {".adb", "client.gpr", func(name string) string {
		return `with "../bindings.gpr"; project Client is for Main use ("` + name + `.adb"); end Client;`
	}, func(string) []string { return []string{"gprbuild", "-q", "-p", "-XMODE=debug", "-o", "client"} }, "client"},
	"pascal": {".lpr", "", nil, func(name string) []string {
		return []string{"fpc", "-v0e", "-Fu..", "-oclient", name + ".lpr"}
	}, "client"},
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func bind(t *testing.T, target, header string, flags ...string) *driver.Translation {
	return difftest.Translate(t, driver.Options{
		Files: []string{header}, Flags: flags, Config: config.Default(), Generator: registry.Find(target),
		Name: "bindings", Verify: true,
	})
}

// runClient builds a program against the untouched bindings, and gives what it prints.
func runClient(t *testing.T, target string, bindings *driver.Translation, name, text string) check.Outcome {
	client, root := clients[target], t.TempDir()
	_, err := driver.Write([]*driver.Translation{bindings}, root, true)
	must(t, err)
	dir := filepath.Join(root, "client")
	must(t, os.Mkdir(dir, 0o700))
	must(t, os.WriteFile(filepath.Join(dir, name+client.extension), []byte(text), 0o600))
	if client.project != nil {
		must(t, os.WriteFile(filepath.Join(dir, client.projectFile), []byte(client.project(name)), 0o600))
	}
	must(t, check.Build(t.Context(), dir, client.build(name)))
	outcome, err := difftest.Run(filepath.Join(dir, client.executable))
	must(t, err)
	return outcome
}

func TestSamples(t *testing.T) {
	for name, sample := range map[string]struct{ header, library, want string }{
		"round_trip": {"/usr/include/zlib.h", "-lz", "again and again and again\n"},
		"query":      {"/usr/include/sqlite3.h", "-lsqlite3", "answer = 42\n"},
	} {
		for target, client := range clients {
			t.Run(target+"/"+name, func(t *testing.T) {
				t.Parallel()
				text, err := os.ReadFile("../../samples/bindings/" + name + client.extension)
				must(t, err)
				got := runClient(t, target, bind(t, target, sample.header, sample.library), name, string(text))
				if string(got.Stdout) != sample.want {
					t.Errorf("it printed %q and %q", got.Stdout, got.Stderr)
				}
			})
		}
	}
}
