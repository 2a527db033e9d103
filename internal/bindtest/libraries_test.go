package bindtest

import (
	"flag"
	"os/exec"
	"strings"
	"testing"

	"xlate/internal/driver"
)

var large = flag.Bool("large", false, "also bind GLib, SDL2 and ncurses, and check the layouts of all five libraries")

// libraries gives, by namespace, the header, the folder to bind, and the name for pkg-config.
var libraries = map[string]struct{ header, folder, pkg string }{
	"git2":    {"/usr/include/git2.h", "", "libgit2"},
	"uv":      {"/usr/include/uv.h", "", "libuv"},
	"glib":    {"/usr/include/glib-2.0/glib.h", "/usr/include/glib-2.0", "glib-2.0"},
	"sdl2":    {"/usr/include/SDL2/SDL.h", "/usr/include/SDL2", "sdl2"},
	"ncurses": {"/usr/include/ncurses.h", "", "ncurses"},
}

func libraryOptions(t *testing.T, namespace string) driver.Options {
	library := libraries[namespace]
	flags, err := exec.Command("pkg-config", "--cflags", "--libs", library.pkg).Output()
	must(t, err)
	return driver.Options{
		Files: []string{library.header}, Flags: strings.Fields(string(flags)), Bind: strings.Fields(library.folder),
		Namespace: namespace,
	}
}

func TestSideBySide(t *testing.T) {
	type program struct{ dir, name, namespaces, want string }
	programs := []program{{"../../samples/bindings/", "two_libraries", "git2 uv", "c0ffee ENOENT\n"}}
	if *large {
		programs = append(programs, program{"testdata/large/", "three_libraries", "glib ncurses sdl2", "1 1 ^A\n"})
	}
	for _, p := range programs {
		for target, client := range clients {
			t.Run(target+"/"+p.name, func(t *testing.T) {
				t.Parallel()
				var all []*driver.Translation
				for namespace := range strings.FieldsSeq(p.namespaces) {
					all = append(all, shaped(t, target, "", libraryOptions(t, namespace)))
				}
				got := runClient(t, target, p.name, read(t, p.dir+p.name+client.extension), all...)
				if string(got.Stdout) != p.want {
					t.Errorf("it printed %q and %q", got.Stdout, got.Stderr)
				}
			})
		}
	}
}
