package bindtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/check"
	"xlate/internal/config"
	"xlate/internal/difftest"
	"xlate/internal/driver"
	"xlate/support/diag"
)

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

// attempt gives the bindings, or nil, and all messages.
func attempt(t *testing.T, target, settings string, options driver.Options) (*driver.Translation, string) {
	var diags diag.List
	file := filepath.Join(t.TempDir(), "xlate.toml")
	must(t, os.WriteFile(file, []byte(settings), 0o600))
	options.Config, options.Generator, options.Verify = config.Load(file, &diags), registry.Find(target), true
	var bindings *driver.Translation
	if !diags.HasErrors() {
		project, err := driver.Load(options, &diags)
		if err != nil {
			return nil, err.Error()
		}
		if all := driver.Translate(project, options, &diags); all != nil {
			bindings = all[0]
		}
	}
	var messages strings.Builder
	must(t, diags.Render(&messages, false))
	return bindings, messages.String()
}

func shaped(t *testing.T, target, settings string, options driver.Options) *driver.Translation {
	t.Helper()
	bindings, messages := attempt(t, target, settings, options)
	if bindings == nil {
		t.Fatal(messages)
	}
	return bindings
}

func textOf(bindings *driver.Translation) (text string) {
	for _, file := range bindings.Output.Files {
		text += file.Text
	}
	return text
}

func expect(t *testing.T, text string, parts map[string]bool) {
	t.Helper()
	for part, wanted := range parts {
		if strings.Contains(text, part) != wanted {
			t.Errorf("%q: wanted %v", part, wanted)
		}
	}
}

const gadget = "testdata/gadget/"

// TestShapedLibrary uses groups, instances, strings and each kind of macro, linked and loaded at run time.
func TestShapedLibrary(t *testing.T) {
	libraries := t.TempDir()
	source, err := filepath.Abs(gadget + "gadget.c")
	must(t, err)
	must(t, check.Build(t.Context(), libraries, []string{"sh", "-c",
		`gcc -c -fPIC "$0" && ar rc libgadget.a gadget.o && gcc -shared -o loaded.so gadget.o`, source}))
	for target, client := range clients {
		for _, load := range []string{"link", "run-time"} {
			t.Run(target+"/"+load, func(t *testing.T) {
				t.Parallel()
				settings := strings.Replace(read(t, gadget+"shaped.toml"), "\n", "\nload = '"+load+"'\n", 1)
				bindings := shaped(t, target, settings, driver.Options{
					Files: []string{gadget + "gadget.h"}, Flags: []string{"-L" + libraries, "-lgadget"},
					Namespace: "gadget",
				})
				text := read(t, gadget+"shaped"+client.extension)
				if load == "run-time" {
					opening := read(t, gadget+"load"+client.extension)
					opening = strings.Replace(opening, "LIBRARY", libraries+"/loaded.so", 1)
					text = strings.NewReplacer("//LOAD", opening, "--LOAD", opening, "{USES}", "gadget_loader,",
						"--WITH", "with Gadget_Loader; use Gadget_Loader;").Replace(text)
				}
				if got := runClient(t, target, "shaped", text, bindings); string(got.Stdout) != "7 9 9 17 2 7\n" {
					t.Errorf("it printed %q and %q", got.Stdout, got.Stderr)
				}
			})
		}
	}
}

func TestGroupsAreDistinct(t *testing.T) {
	for target, wrong := range map[string]string{
		"rust":   "fn main() { let _: gadget::outcome = gadget::OPEN_READ; }",
		"ada":    "with Gadget; procedure Wrong is X : Gadget.outcome := Gadget.OPEN_READ; begin null; end Wrong;",
		"pascal": "uses gadget; var x: outcome; begin x := OPEN_READ end.",
	} {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			bindings := shaped(t, target, read(t, gadget+"shaped.toml"),
				driver.Options{Files: []string{gadget + "gadget.h"}, Namespace: "gadget"})
			if _, err := buildClient(t, target, "wrong", wrong, bindings); err == nil ||
				!strings.Contains(err.Error(), "open_mode") {
				t.Errorf("a flag was taken for an outcome: %v", err)
			}
		})
	}
}

func TestClashes(t *testing.T) {
	header := driver.Options{Files: []string{gadget + "gadget.h"}}
	// The function keeps the name that it had when the string was not bound.
	expect(t, textOf(shaped(t, "ada", "", header)), map[string]bool{
		"function gadget_version return int": true, "GADGET_VERSION_1 : constant": true, "pragma Preelaborate;": true,
	})
	expect(t, textOf(shaped(t, "ada", "[style]\nnames = 'native'", header)),
		map[string]bool{"function Gadget_Version return": true, "Gadget_Version_Const :": true, "Version_1": false})
	expect(t, textOf(shaped(t, "pascal", "[bindings]\nstrip_prefixes = ['gadget_']", header)),
		map[string]bool{"function set_func(": true, "set_1": false, "version_1": false})
}

func TestCountStaysANumber(t *testing.T) {
	header := filepath.Join(t.TempDir(), "count.h")
	must(t, os.WriteFile(header, []byte("#define FIRST(p, count) ((count) ? *(p) : 0)\n"+
		"static inline int none(int *p) { return FIRST(p, 0); }\n"), 0o600))
	expect(t, textOf(bind(t, "rust", header)), map[string]bool{"count: c_int": true, "bool": false})
}

func TestAllowAndDeny(t *testing.T) {
	const settings = "[bindings]\nallow = ['deflate*', 'nothing*']\ndeny = ['deflateTune', 'deflateInit2_']"
	for target := range clients {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			bindings, messages := attempt(t, target, settings,
				driver.Options{Files: []string{"/usr/include/zlib.h"}, Flags: []string{"-lz"}})
			expect(t, messages, map[string]bool{`allow: the pattern "nothing*" matches nothing`: true})
			expect(t, textOf(bindings),
				map[string]bool{"deflateEnd": true, "z_stream_s": true, "gzopen": false, "deflateTune": false})
			for _, m := range driver.Report([]*driver.Translation{bindings}, target, &diag.List{}).Macros {
				if m.Name == "deflateInit2" && !strings.Contains(m.Reason, "needs deflateInit2_") {
					t.Errorf("%+v", m)
				}
			}
			difftest.Build(t, bindings)
		})
	}
}

func TestUmbrellaHeader(t *testing.T) {
	const dir = "testdata/umbrella"
	flags, umbrella := []string{"-isystem", dir}, []string{dir + "/umbrella.h"}
	bindings, messages := attempt(t, "rust", "", driver.Options{Files: umbrella, Flags: flags})
	if bindings != nil || !strings.Contains(messages, "--bind ") || !strings.Contains(messages, dir+"/parts") {
		t.Errorf("an empty binding gives %q", messages)
	}
	for _, options := range []driver.Options{
		{Files: umbrella, Flags: flags, Bind: []string{dir}},
		{Files: []string{dir + "/parts/base.h", dir + "/parts/types.h"}, Flags: flags},
		{Files: []string{dir + "/parts/base.h", dir + "/parts/types.h"}, Flags: []string{"-I" + dir}},
	} {
		expect(t, textOf(shaped(t, "rust", "", options)), map[string]bool{
			"pub const BASE: c_int = 3;": true, "pub const TOP": true, `c"go"`: true, "type small = c_uchar;": true,
		})
	}
	_, messages = attempt(t, "pascal", "", driver.Options{Files: umbrella, Flags: flags, Bind: []string{dir}})
	expect(t, messages, map[string]bool{"the unit types hides": true})
}

func TestMistakesAreNamed(t *testing.T) {
	for _, c := range []struct{ settings, namespace, want string }{
		{"[bindings]\nload = 'runtime'", "", `did you mean "run-time"`},
		{"[bindings.enums]\nx = { constant = 'A' }", "", `did you mean "constants"`},
		{"[bindings.enums]\nx = 'NONE_*'", "", "matches nothing"},
		{"[bindings.enums]\nx = { constants = 'GADGET_OK', used_by = 'gadget_open.mod' }", "", "matches no integer"},
		{"[bindings.enums]\nx = { constants = 'GADGET_OK', used_by = 'gadget_{open,set}.return' }", "", "serve both"},
		{"[bindings.variadics]\ngadget_set = ['lng']", "", `cannot read "lng"`},
		{"[bindings.variadics]\ngadget_open = ['long']", "", "no variadic function gadget_open"},
		{"[bindings]\ndeny = ['gadget_box']", "", "but it stays"},
		{"", "system", "choose another"},
	} {
		options := driver.Options{Files: []string{gadget + "gadget.h"}, Namespace: c.namespace}
		if _, messages := attempt(t, "ada", c.settings, options); !strings.Contains(messages, c.want) {
			t.Errorf("%s gives %q", c.settings, messages)
		}
	}
}

func TestSuggestedGroups(t *testing.T) {
	var notes string
	for _, remark := range bind(t, "rust", "/usr/include/sqlite3.h").Remarks {
		notes += remark.Text + "\n"
	}
	expect(t, notes, map[string]bool{
		`[bindings.flags] sqlite_open = "SQLITE_OPEN_*"`:   true,
		`[bindings.enums] sqlite_limit = "SQLITE_LIMIT_*"`: true,
	})
}

func TestSysCrate(t *testing.T) {
	bindings := shaped(t, "rust", "",
		driver.Options{Files: []string{"/usr/include/sqlite3.h"}, Flags: []string{"-lsqlite3"}, Namespace: "sqlite"})
	expect(t, textOf(bindings), map[string]bool{
		"mod sqlite3_h;":      true,
		`name = "sqlite-sys"`: true, `links = "sqlite3"`: true, "#![no_std]": true,
		"offset_of!(T, pMethods) == 0": true,
	})
	dir := t.TempDir()
	_, err := driver.Write([]*driver.Translation{bindings}, dir, true)
	must(t, err)
	must(t, check.Build(t.Context(), dir, strings.Fields("env RUSTDOCFLAGS=-Dwarnings cargo doc -q --offline")))
}
