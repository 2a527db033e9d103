// Package difftest tests translations by building and running them beside gcc's build of the original.
//
// Its own tests take every program in testdata/programs and samples through every target:
//
//	go test ./internal/difftest -run 'Programs/TARGET/PROGRAM'
//	go test ./internal/difftest -run 'Lowerings/PASS/PROGRAM'
//
// A program is a C file, or a folder of them. A line of the form "/* flags: -std=gnu89 -DX */" in one of its
// files gives compiler flags. With -args -keep=DIR, the translations are left in DIR.
package difftest

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"xlate/backends"
	"xlate/internal/check"
	"xlate/internal/config"
	"xlate/internal/driver"
	"xlate/support/diag"
)

var keep = flag.String("keep", "", "leave the translations in this folder")

// Program is a whole C program.
type Program struct {
	Name         string
	Files, Flags []string
	// Reference gives what gcc's build does. It is built once.
	Reference func() (check.Outcome, error)
}

var flagsLine = regexp.MustCompile(`(?m)^/\* flags: (.*) \*/`)

// Programs lists the programs in dir.
func Programs(t testing.TB, dir string) []*Program {
	entries, err := os.ReadDir(dir)
	must(t, err)
	var programs []*Program
	for _, entry := range entries {
		files := []string{filepath.Join(dir, entry.Name())}
		if entry.IsDir() {
			files, err = filepath.Glob(filepath.Join(files[0], "*.c"))
			must(t, err)
		}
		if len(files) > 0 && filepath.Ext(files[0]) == ".c" {
			programs = append(programs, New(t, strings.TrimSuffix(entry.Name(), ".c"), files...))
		}
	}
	return programs
}

// New makes a program of the given files.
func New(t testing.TB, name string, files ...string) *Program {
	p := &Program{Name: name, Files: files, Flags: []string{"-lm"}}
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		if line := flagsLine.FindSubmatch(text); line != nil {
			p.Flags = append(p.Flags, strings.Fields(string(line[1]))...)
		}
	}
	p.Reference = sync.OnceValues(p.runOriginal)
	return p
}

func (p *Program) runOriginal() (check.Outcome, error) {
	dir, err := os.MkdirTemp("", "xlate-reference-")
	if err != nil {
		return check.Outcome{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	executable := filepath.Join(dir, "prog")
	if err := check.Build(context.Background(), "",
		slices.Concat([]string{"gcc", "-w", "-o", executable}, p.Files, p.Flags)); err != nil {
		return check.Outcome{}, err
	}
	return Run(executable)
}

// input is what every test program may read: numbers, words, and what is neither.
const input = "12 34 text\n-7,+8 ; x\t99999999999999999999 -99999999999999999999 -1 300 70000 longer-word - " +
	"5\r\n\xff\x1a\x00 1 2 3"

// Run runs a test program in its own folder.
func Run(executable string) (check.Outcome, error) {
	in := check.Invocation{Name: "prog", Dir: filepath.Dir(executable), Stdin: []byte(input), Timeout: 2 * time.Minute}
	return in.Run(context.Background(), executable)
}

// Options gives the default options for translating p, with the verifier on.
func (p *Program) Options(generator backends.Generator) driver.Options {
	return driver.Options{
		Files: p.Files, Flags: p.Flags, Config: config.Default(), Generator: generator, Name: "prog", Verify: true,
	}
}

// Translate fails the test unless the options give exactly one translation.
func Translate(t testing.TB, options driver.Options) *driver.Translation {
	t.Helper()
	var diags diag.List
	project, err := driver.Load(options, &diags)
	must(t, err)
	translations := driver.Translate(project, options, &diags)
	if len(translations) != 1 {
		var messages strings.Builder
		must(t, diags.Render(&messages, false))
		t.Fatalf("not translated:\n%s", &messages)
	}
	return translations[0]
}

// Build writes the translation to a scratch folder, builds it with the least compile time, and gives the path of
// the executable or library.
func Build(t testing.TB, translation *driver.Translation) string {
	t.Helper()
	dir := t.TempDir()
	if *keep != "" {
		dir = filepath.Join(*keep, t.Name())
	}
	dir, err := filepath.Abs(dir)
	must(t, err)
	_, err = driver.Write([]*driver.Translation{translation}, dir, true)
	must(t, err)
	if err := check.Build(t.Context(), dir, translation.Build.Quick); err != nil {
		t.Fatalf("%v\n(%s)", err, translation.Build.Install)
	}
	return filepath.Join(dir, translation.Build.QuickArtifact)
}

// Compare fails the test unless the translation prints the same and ends in the same way as gcc's build of p.
func (p *Program) Compare(t testing.TB, translation *driver.Translation) {
	t.Helper()
	want, err := p.Reference()
	if err != nil {
		t.Fatal(fmt.Errorf("gcc's build: %w", err))
	}
	got, err := Run(Build(t, translation))
	must(t, err)
	if difference := check.Difference(want, got); difference != "" {
		t.Errorf("%s%s", difference, got.Stderr)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
