package platformtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/check"
	"xlate/internal/config"
	"xlate/internal/driver"
	"xlate/support/diag"
)

const layouts = `struct mixed { char c; double d; long l; long double e; };
struct gap { char a; int : 0; char b; };
#define IS(x, T) _Generic(x, T: 1, default: 0)
_Static_assert(sizeof(struct mixed) == MIXED && sizeof(struct gap) == GAP, "records");
_Static_assert(sizeof(__builtin_va_list) == LIST && ((char)200 < 0) == SIGNED, "va_list and char");
_Static_assert(IS(sizeof 0, __SIZE_TYPE__) && IS((char *)0 - (char *)0, __PTRDIFF_TYPE__), "sizes");
_Static_assert(IS(L'a', __WCHAR_TYPE__) && IS(5000000000, __INT64_TYPE__), "constants");
long first(struct mixed *m) { return m->l; }
`

// translate gives the folder and the translation of a text, or nil and the messages.
func translate(t *testing.T, target, text string, flags ...string) (string, *driver.Translation) {
	t.Helper()
	dir := t.TempDir()
	file := filepath.Join(dir, "unit.c")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	options := driver.Options{
		Files: []string{file}, Flags: flags, Config: config.Default(), Generator: registry.Find(target), Name: "unit",
		Verify: true,
	}
	var diags diag.List
	project, err := driver.Load(options, &diags)
	if err != nil {
		return err.Error(), nil
	}
	translations := driver.Translate(project, options, &diags)
	if translations == nil {
		return diags.Sorted()[0].Text, nil
	}
	out := filepath.Join(dir, "out")
	if _, err = driver.Write(translations, out, true); err != nil {
		t.Fatal(err)
	}
	return out, translations[0]
}

// The assertions hold for clang and for xlate, and no translation builds with the host's toolchain.
func TestLayoutsAreTheCompilersOwn(t *testing.T) {
	for _, c := range []struct{ triple, name, figures string }{
		{"aarch64-linux-gnu", "aarch64", "-DMIXED=48 -DGAP=8 -DLIST=32 -DSIGNED=0"},
		{"arm-linux-gnueabihf", "armhf", "-DMIXED=32 -DGAP=8 -DLIST=4 -DSIGNED=0"},
		{"i686-linux-gnu", "i686", "-DMIXED=28 -DGAP=5 -DLIST=4 -DSIGNED=1"},
	} {
		t.Setenv("CC", "clang --target="+c.triple)
		flags := strings.Fields(c.figures)
		text := layouts
		if c.name == "i686" {
			text = strings.Replace(text, "IS(L'a', __WCHAR_TYPE__) && ", "", 1) // clang's differs from gcc's
		}
		clang := exec.Command("clang", append(flags, "--target="+c.triple, "-fsyntax-only", "-xc", "-")...)
		clang.Stdin = strings.NewReader(text)
		if complaint, err := clang.CombinedOutput(); err != nil {
			t.Fatalf("%s: %s", c.name, complaint)
		}
		for _, generator := range registry.All() {
			t.Setenv("CC", "clang --target="+c.triple)
			out, translation := translate(t, generator.Name(), text, flags...)
			if translation == nil {
				t.Fatalf("%s, %s: %s", c.name, generator.Name(), out)
			}
			t.Setenv("CC", "gcc")
			err := check.Build(t.Context(), out, translation.Build.Quick)
			if err == nil || !strings.Contains(err.Error(), "C layouts of "+c.name) {
				t.Errorf("%s, %s: built for the host, or failed in another way: %v", c.name, generator.Name(), err)
			}
		}
	}
}

// Where an int is as wide as a size, Rust still tells the two apart.
func TestWordsOfThirtyTwoBits(t *testing.T) {
	t.Setenv("CC", "clang --target=i686-linux-gnu")
	system := t.TempDir()
	header := []byte("typedef __SIZE_TYPE__ size_t;\nchar *strchr(const char *, int);\n" +
		"void *malloc(size_t), free(void *);")
	if err := os.WriteFile(filepath.Join(system, "find.h"), header, 0o600); err != nil {
		t.Fatal(err)
	}
	message, translation := translate(t, "rust", `#include <find.h>
int f(char c) { return strchr("rwa", c) != 0; }
int g(unsigned n) {
	int *all = malloc(((size_t)0 + n) * sizeof *all), last = all[n - 1] = 7;
	free(all);
	return last;
}`, "-isystem", system)
	if translation == nil {
		t.Fatal(message)
	}
	unit := translation.Output.Files[0].Text
	for _, want := range []string{`crt::strchr(crt::literal(c"rwa"), c as i32)`, "((0 + n) as usize)"} {
		if !strings.Contains(unit, want) {
			t.Errorf("%s is missing from\n%s", want, unit)
		}
	}
}

func TestRefusals(t *testing.T) {
	const bare = "clang --target=thumbv7m-none-eabi"
	for _, c := range []struct{ compiler, target, text, want string }{
		{"clang --target=riscv64-linux-gnu", "c", "int x;", "another processor"},
		{"clang --target=arm-linux-gnueabi", "c", "int x;", "without floating-point registers"},
		{"clang --target=i686-linux-gnu", "rust", "__int128 x;", "__int128"},
		{"gcc", "rust", "__attribute__((interrupt)) void f(void *p) {}", "except on a Cortex-M"},
		{bare, "pascal", "int x;", "needs an operating system"},
		{bare, "rust", "int f(int n) { int a[n]; return a[0] = 1; }", "variable-length array"},
		{bare, "ada", "__attribute__((constructor)) void f(void) {}", "constructor or destructor"},
		{
			"clang --target=arm-linux-gnueabihf", "pascal",
			"struct p { float x, y; }; void g(struct p); void f(struct p *a) { g(*a); }", "record of floating values",
		},
	} {
		t.Setenv("CC", c.compiler)
		message, translation := translate(t, c.target, c.text)
		if translation != nil || !strings.Contains(message, c.want) {
			t.Errorf("%s for %s: got %q, want %q", c.text, c.compiler, message, c.want)
		}
	}
}

const deviceClient = `#include <stdio.h>
#include <sys/mman.h>
void exercise(void);
int main(void) {
    unsigned *device = mmap((void *)0x40018000, 4096, 3, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < 20; i++) device[i] = 0x01020304u * i;
    exercise();
    for (int i = 0; i < 20; i++) printf("%x ", device[i]);
}
`

// The firmware's device is plain memory here. `bench/measure registers` compares each access.
func TestFreestandingLibrary(t *testing.T) {
	const sample = "../../testdata/firmware/firmware.c"
	text, err := os.ReadFile(sample)
	if err != nil {
		t.Fatal(err)
	}
	linked := func(code string) string {
		client := filepath.Join(t.TempDir(), "client")
		gcc := exec.Command("gcc", "-w", "-o", client, "-xc", "-", "-xnone", code, "-Wl,-rpath,"+filepath.Dir(code))
		gcc.Stdin = strings.NewReader(deviceClient)
		if complaint, err := gcc.CombinedOutput(); err != nil {
			t.Fatalf("%s", complaint)
		}
		printed, err := exec.Command(client).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, printed)
		}
		return string(printed)
	}
	want := linked(sample)
	marks := map[string]string{"rust": "#![no_std]", "ada": "No_Secondary_Stack", "c": "-ffreestanding"}
	for target, mark := range marks {
		out, translation := translate(t, target, string(text), "-ffreestanding")
		if translation == nil {
			t.Fatal(out)
		}
		marked := false
		for _, file := range translation.Output.Files {
			marked = marked || strings.Contains(file.Text, mark)
		}
		if err := check.Build(t.Context(), out, translation.Build.Quick); err != nil {
			t.Fatal(err)
		}
		if got := linked(filepath.Join(out, translation.Build.QuickArtifact)); got != want || !marked {
			t.Errorf("%s: has %s: %v; the device holds\n%s, want\n%s", target, mark, marked, got, want)
		}
	}
}
