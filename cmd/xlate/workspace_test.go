package main

import (
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/semantic/ir"
)

// run gives what a command printed, and how it ended.
func (f folder) run(dir, libraries string, command ...string) string {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Env = filepath.Join(f.dir, dir), append(os.Environ(), "LD_LIBRARY_PATH="+libraries)
	printed, err := cmd.CombinedOutput()
	if err != nil {
		return string(printed) + err.Error()
	}
	return string(printed) + "succeeded"
}

// describeLibrary gives a shared library's SONAME, and what it exports under which version.
func describeLibrary(t *testing.T, path string) []string {
	library, err := elf.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = library.Close() }()
	names, _ := library.DynString(elf.DT_SONAME)
	symbols, _ := library.DynamicSymbols()
	for _, s := range symbols {
		if s.Section != elf.SHN_UNDEF && s.Section != elf.SHN_ABS {
			names = append(names, s.Name+"@"+s.Version)
		}
	}
	slices.Sort(names)
	return names
}

// Each product of testdata/workspace behaves like gcc's, whether all is translated or some stays C.
func TestWorkspace(t *testing.T) {
	f := newFolder(t, nil)
	if err := os.CopyFS(f.dir, os.DirFS("../../testdata/workspace")); err != nil {
		t.Fatal(err)
	}
	f.expect(0, "3 programs and 2 library files in build.json.\nLeft out, as generators",
		"capture", "--", "make", "-j2")
	f.expect(1, "nothing is no source", "--target=c", "-p", "build.json", "--keep-c", "nothing")
	for _, target := range registry.Names() {
		for name, flags := range map[string][]string{
			"whole": nil, "mixed": {"--keep-c", "libutil.a", "--keep-c", "client.c"},
		} {
			t.Run(target+"/"+name, func(t *testing.T) {
				t.Parallel()
				folder{t, f.dir}.checkWorkspace(target, target+"-"+name, flags)
			})
		}
	}
}

func (f folder) checkWorkspace(target, out string, flags []string) {
	f.expect(0, "libutil.a(answer.o) was not compiled from C",
		append([]string{"--target", target, "-p", "build.json", "-o", out, "--verify-ir"}, flags...)...)
	generator := registry.Find(target)
	build := generator.BuildWorkspace(&ir.Product{Name: "shapes-2", Soname: "libshapes-2.so.1.0", Kind: ir.Library})
	if printed := f.run(out, "", build.Quick...); !strings.HasSuffix(printed, "succeeded") {
		f.t.Fatal(printed)
	}
	for _, name := range []string{"one", "two", "client"} {
		program := generator.BuildWorkspace(&ir.Product{Name: name}).QuickArtifact
		if got, want := f.run("", "", "./"+out+"/"+program), f.run("", ".", "./"+name); got != want {
			f.t.Errorf("%s gives\n%s\nand gcc's gives\n%s", name, got, want)
		}
	}
	library := filepath.Join(f.dir, out, build.QuickArtifact)
	if got, want := f.run("", filepath.Dir(library), "./client"), f.run("", ".", "./client"); got != want {
		f.t.Errorf("under gcc's client the library gives\n%s", got)
	}
	got, want := describeLibrary(f.t, library), describeLibrary(f.t, filepath.Join(f.dir, "libshapes-2.so.1.0"))
	if !slices.Equal(got, want) {
		f.t.Errorf("the library shows %q, and gcc's %q", got, want)
	}
	if target == "rust" && flags == nil &&
		!strings.Contains(f.read(out+"/libraries/libutil/src/peek.rs"), "pub fn twice(value: &mut i32)") {
		f.t.Error("programs do not reach the library through a safe function")
	}
}

func TestCaptureOfBadBuilds(t *testing.T) {
	f := newFolder(t, map[string]string{"hi.c": greeter, "notes.json": "{}"})
	capture := func(status int, message, script string) {
		t.Helper()
		f.expect(status, message, "capture", "--", "sh", "-c", script)
		if written := f.read("build.json") != ""; written != (status == 0) {
			t.Errorf("%s: a capture was written: %v", script, written)
		}
	}
	capture(7, "said\nxlate: error: the build failed with status 7", "cc -c hi.c; echo said; exit 7")
	capture(1, "compiled no C", "cc --version; cc -E hi.c")
	capture(130, "interrupted", "cc -c hi.c; kill -INT $PPID; exec sleep 60")
	f.expect(1, "cannot run no-such-build", "capture", "--", "no-such-build")
	f.expect(1, "is not a capture", "capture", "-o", "notes.json", "--", "true")
	f.expect(2, "after --", "capture", "make")
	capture(0, "1 program", "cp hi.c brief.c; cc -o brief brief.c; rm brief.c")
	f.expect(0, "The workspace builds brief.", "--target=c", "-p", "build.json")
	capture(0, "1 program", "cc -o hi.tmp hi.c; mv hi.tmp hi")
	f.expect(0, "Same behaviour", "check", "--target=c", "-p", "build.json")
	if err := os.Remove(filepath.Join(f.dir, "hi.c")); err != nil {
		t.Fatal(err)
	}
	f.expect(1, "hi.c, which has moved or gone", "--target=c", "-p", "build.json")
	f.write("build.json", `{"version": 2}`)
	f.expect(1, "has format 2", "--target=c", "-p", "build.json")
}
