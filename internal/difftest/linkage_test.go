package difftest

import (
	"debug/elf"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/check"
	"xlate/semantic/ir"
)

const linkageFolder = "../../testdata/linkage/"

func TestALibraryExportsOnlyItsAPI(t *testing.T) {
	for _, generator := range registry.All() {
		t.Run(generator.Name(), func(t *testing.T) {
			t.Parallel()
			options := New(t, "library", linkageFolder+"library.c").Options(generator)
			options.Flags, options.API = []string{"-fvisibility=hidden"}, []string{linkageFolder + "api.h"}
			library := Build(t, Translate(t, options))

			file, err := elf.Open(library)
			must(t, err)
			symbols, err := file.DynamicSymbols()
			must(t, err)
			must(t, file.Close())
			for _, hidden := range []string{"beyond_api", "by_pragma", "by_flag", "withdrawn", "inner"} {
				if slices.ContainsFunc(symbols, func(s elf.Symbol) bool { return strings.Contains(s.Name, hidden) }) {
					t.Errorf("%s is exported", hidden)
				}
			}

			client := filepath.Join(t.TempDir(), "client")
			must(t, check.Build(t.Context(), "", []string{
				"gcc", "-o", client, linkageFolder + "client.c", library, "-Wl,-rpath," + filepath.Dir(library),
			}))
			got, err := Run(client)
			must(t, err)
			// The client's own definitions override the weak ones, and the alias has its target's address.
			if want := "21040 7 1\n"; string(got.Stdout) != want {
				t.Errorf("printed %q, want %q", got.Stdout, want)
			}
		})
	}
}

func TestVisibilityAndTheAPIAreOnTheIR(t *testing.T) {
	describe := func(flags, api []string) string {
		options := New(t, "library", linkageFolder+"library.c").Options(registry.Find("c"))
		options.Flags, options.API = flags, api
		program := Translate(t, options).Program
		var words []string
		for s := range program.Symbols {
			if linkage := ir.LinkageOf(s); linkage != nil && linkage.Exported {
				words = append(words, linkage.LinkName)
			} else if r, ok := s.(*ir.Record); ok && r.Private {
				words = append(words, "private:"+r.Name)
			}
		}
		slices.Sort(words)
		return fmt.Sprint(len(program.API), words)
	}
	for _, c := range []struct {
		flags, api []string
		want       string
	}{
		{nil, nil, "0 [beyond_api by_flag by_flag_data hook limit only_name other_name shown]"},
		{[]string{"-fvisibility=hidden"}, nil, "0 [beyond_api hook limit only_name other_name shown]"},
		{nil, []string{linkageFolder + "api.h"}, "2 [hook limit only_name other_name private:handle shown]"},
		{nil, []string{linkageFolder + "umbrella.h"}, "2 [by_flag private:handle]"},
	} {
		if got := describe(c.flags, c.api); got != c.want {
			t.Errorf("%v %v\n got %s\nwant %s", c.flags, c.api, got, c.want)
		}
	}
}
