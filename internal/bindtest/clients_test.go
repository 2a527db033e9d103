package bindtest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/check"
	"xlate/internal/config"
	"xlate/internal/difftest"
	"xlate/internal/driver"
)

// client says how a user builds a program against bindings, each of which lies in a folder beside the program's.
type client struct {
	extension, projectFile string
	head, tail             string                                    // of the project file
	dependency             func(bindings *driver.Translation) string // its line in the project file
	build                  []string
	executable             string
}

var packageName = regexp.MustCompile(`\[package\]\nname = "(.*)"`)

// In these, PROGRAM stands for the name of the client's source file.
var clients = map[string]client{
	"rust": {
		extension: ".rs", projectFile: "Cargo.toml",
		head: "[package]\nname = 'client'\nedition = '2021'\n[[bin]]\nname = 'client'\npath = 'PROGRAM'\n" +
			"[dependencies]\n",
		dependency: func(b *driver.Translation) string {
			return packageName.FindStringSubmatch(textOf(b))[1] + " = { path = '../" + b.Name + "' }\n"
		},
		build: []string{"cargo", "build", "--quiet", "--offline"}, executable: "target/debug/client",
	},
	"ada": {
		extension: ".adb", projectFile: "client.gpr", tail: `project Client is for Main use ("PROGRAM"); end Client;`,
		dependency: func(b *driver.Translation) string { return `with "../` + b.Name + "/" + b.Name + `.gpr";` },
		build:      []string{"gprbuild", "-q", "-p", "-XMODE=debug", "-o", "client"}, executable: "client",
	},
	"pascal": {
		extension: ".lpr", projectFile: "paths.cfg",
		dependency: func(b *driver.Translation) string { return "-Fu../" + b.Name + "\n" },
		build:      []string{"fpc", "-v0e", "@paths.cfg", "-oclient", "PROGRAM"}, executable: "client",
	},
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

// buildClient builds a program against untouched bindings, and gives its path.
func buildClient(t *testing.T, target, name, text string, bindings ...*driver.Translation) (string, error) {
	client, root := clients[target], t.TempDir()
	project, file := client.head, name+client.extension
	for _, b := range bindings {
		_, err := driver.Write([]*driver.Translation{b}, filepath.Join(root, b.Name), true)
		must(t, err)
		project += client.dependency(b)
	}
	project = strings.ReplaceAll(project+client.tail, "PROGRAM", file)
	dir := filepath.Join(root, "client")
	must(t, os.Mkdir(dir, 0o700))
	must(t, os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, client.projectFile), []byte(project), 0o600))
	command := strings.Fields(strings.ReplaceAll(strings.Join(client.build, " "), "PROGRAM", file))
	return filepath.Join(dir, client.executable), check.Build(t.Context(), dir, command)
}

// runClient gives what such a program prints.
func runClient(t *testing.T, target, name, text string, bindings ...*driver.Translation) check.Outcome {
	executable, err := buildClient(t, target, name, text, bindings...)
	must(t, err)
	outcome, err := difftest.Run(executable)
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
				got := runClient(t, target, name, string(text), bind(t, target, sample.header, sample.library))
				if string(got.Stdout) != sample.want {
					t.Errorf("it printed %q and %q", got.Stdout, got.Stderr)
				}
			})
		}
	}
}
