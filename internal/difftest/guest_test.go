package difftest

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/check"
	"xlate/internal/driver"
)

// hosted builds a C program with these arguments of gcc, and runs it.
func hosted(t *testing.T, arguments ...string) check.Outcome {
	t.Helper()
	executable := filepath.Join(t.TempDir(), "host")
	must(t, check.Build(t.Context(), "", slices.Concat([]string{"gcc", "-o", executable}, arguments)))
	outcome, err := Run(executable)
	must(t, err)
	return outcome
}

// A host loads and unloads the library, and finds its signals, floating-point state, threads and streams as C's
// library leaves them.
func TestLibraryIsAGoodGuest(t *testing.T) {
	const guest, host = "../../testdata/guest/guest.c", "../../testdata/guest/host.c"
	original := filepath.Join(t.TempDir(), "guest.so")
	must(t, check.Build(t.Context(), "", []string{"gcc", "-shared", "-fPIC", "-o", original, guest}))
	want := hosted(t, "-DGUEST="+strconv.Quote(original), host, "-lm")
	for _, generator := range registry.All() {
		each(t, generator.Name(), []*Program{New(t, "guest", guest)}, func(t *testing.T, p *Program) {
			shared := Build(t, Translate(t, p.Options(generator)))
			got := hosted(t, "-DGUEST="+strconv.Quote(shared), host, "-lm")
			if difference := check.Difference(want, got); difference != "" {
				t.Error(difference, got.Stderr)
			}
		})
	}
}

// hostCrate is a workspace whose program calls the library in its folder "guest", with all of Rust's checks on.
var hostCrate = map[string]string{
	"Cargo.toml": "[package]\nname = \"host\"\nedition = \"2021\"\n[dependencies]\nprog = { path = \"guest\" }\n" +
		"[workspace]\n[profile.dev]\ndebug = false\nincremental = false\n",
	"src/main.rs": "use prog as _;\nextern \"C\" { fn entry() -> i32; }\n" +
		"fn main() { std::process::exit(unsafe { entry() }) }\n",
}

func TestRustLibraryUnderAnotherProfile(t *testing.T) {
	signed := filepath.Join(t.TempDir(), "signed.c")
	must(t, os.WriteFile(signed, []byte("/* flags: -fwrapv */\n"+
		"int main(void) { volatile int n = 2147483647; int h = n; h += n; return (h * n - n + n * 31) & 63; }"), 0o600))
	programs := slices.DeleteFunc(slices.Clone(all(t)), func(p *Program) bool {
		return p.Name != "data-wrapping" && p.Name != "data-misaligned"
	})
	each(t, "rust", append(programs, New(t, "signed", signed)), func(t *testing.T, p *Program) {
		options, dir := p.Options(registry.Find("rust")), t.TempDir()
		options.Flags = append([]string{"-Dmain=entry"}, options.Flags...)
		_, err := driver.Write([]*driver.Translation{Translate(t, options)}, filepath.Join(dir, "guest"), true)
		must(t, err)
		must(t, os.Mkdir(filepath.Join(dir, "src"), 0o750))
		for name, text := range hostCrate {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		}
		must(t, check.Build(t.Context(), dir, []string{"cargo", "build", "--quiet", "--offline"}))
		want, err := p.Reference()
		must(t, err)
		got, err := Run(filepath.Join(dir, "target/debug/host"))
		must(t, err)
		if difference := check.Difference(want, got); difference != "" {
			t.Error(difference, string(got.Stderr))
		}
	})
}
