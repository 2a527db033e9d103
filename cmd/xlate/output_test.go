package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"xlate/backends/registry"
)

const twoFunctions = `int first(int n)
{
    return n + 111;
}

int between(int n)
{
    return n;
}

int last(int n)
{
    return n + 222;
}
`

func TestMergeKeepsEditsInEveryTarget(t *testing.T) {
	folders := map[string]string{"rust": "src", "ada": "src"}
	for _, target := range registry.Names() {
		f, path := newFolder(t, map[string]string{"sums.c": twoFunctions}), ""
		change := func(file, old, text string) { f.write(file, strings.Replace(f.read(file), old, text, 1)) }
		holds := func(texts ...string) {
			t.Helper()
			for _, text := range texts {
				if !strings.Contains(f.read(path), text) {
					t.Errorf("%s lacks %s:\n%s", path, text, f.read(path))
				}
			}
		}
		translate := []string{"--target", target, "-o", "out", "sums.c"}
		f.expect(0, "Translated", translate...)
		written, _ := filepath.Glob(filepath.Join(f.dir, "out", folders[target], "sums*"))
		for _, file := range written {
			if name, _ := filepath.Rel(f.dir, file); strings.Contains(f.read(name), "111") {
				path = name
			}
		}
		change(path, "111", "333")
		change("sums.c", "222", "444")
		f.expect(1, "--merge keeps the edits", translate...)
		f.expect(0, "Kept your edits in 1 file", append(translate, "--merge")...)
		holds("333", "444")
		change("sums.c", "111", "555")
		f.expect(4, "clash", append(translate, "--merge")...)
		holds("<<<<<<<", "333", "=======", "555", ">>>>>>>", "444")
		f.expect(2, "only one", append(translate, "--merge", "--force")...)
	}
}

func TestInterruptLeavesNoStagedFile(t *testing.T) {
	const count = 300
	sources := map[string]string{}
	args := []string{"--target=c", "-o", "out"}
	for i := range count {
		name := fmt.Sprintf("unit%d.c", i)
		sources[name], args = fmt.Sprintf("int value%d = 1;\n", i), append(args, name)
	}
	f := newFolder(t, sources)
	binary, _ := built()
	command := exec.Command(binary, args...)
	command.Dir = f.dir
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	list := func(pattern string) []string {
		found, _ := filepath.Glob(filepath.Join(f.dir, "out", pattern))
		return found
	}
	for len(list(".*.xlate-new")) == 0 && len(ended) == 0 {
		continue
	}
	_ = command.Process.Signal(os.Interrupt) // it may have ended
	<-ended
	if staged, written := list(".*.xlate-new"), list("*.c"); len(staged) > 0 || len(written) != count {
		t.Errorf("%d files are staged and %d written", len(staged), len(written))
	}
}

func TestQuotesInPascalsPaths(t *testing.T) {
	f := newFolder(t, map[string]string{`say "hi".c`: greeter, "it's here/empty": ""})
	f.expect(0, "Same behaviour", "check", "--target=pascal", `say "hi".c`, "-Lit's here")
	f.expect(1, "cannot be written", "--target=pascal", `say "hi".c`, `-L"here"`)
	f.expect(0, "cannot link it from another folder", "--target=pascal", "-o", `"out"`, `say "hi".c`)
}
