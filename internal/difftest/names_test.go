package difftest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/check"
)

// Names that differ only in their casing, or that become reserved words, stay apart.
func TestNativeNames(t *testing.T) {
	chosen := slices.DeleteFunc(slices.Clone(all(t)), func(p *Program) bool {
		return !strings.HasPrefix(p.Name, "names-") && p.Name != "calc"
	})
	for _, target := range []string{"rust", "ada", "pascal"} {
		each(t, target, chosen, func(t *testing.T, p *Program) {
			options := p.Options(registry.Find(target))
			options.Config.Style.Names = "native"
			p.Compare(t, Translate(t, options))
		})
	}
}

func TestNativeNamesKeepTheSymbols(t *testing.T) {
	const library, client = "../../testdata/names/nodes.c", "../../testdata/names/client.c"
	want := hosted(t, library, client)
	for target, names := range map[string]string{
		"rust":   "HashNode MAX_DEPTH NODE_COUNT add_node next_node",
		"ada":    "Hash_Node Max_Depth Node_Count Add_Node Next_Node",
		"pascal": "THashNode PHashNode MaxDepth NodeCount AddNode NextNode",
	} {
		each(t, target, []*Program{New(t, "nodes", library)}, func(t *testing.T, p *Program) {
			options := p.Options(registry.Find(target))
			options.Config.Style.Names = "native"
			translation, text := Translate(t, options), ""
			for _, file := range translation.Output.Files {
				text += file.Text
			}
			for _, name := range strings.Fields(names) {
				if !strings.Contains(text, name) {
					t.Errorf("nothing is named %s", name)
				}
			}
			shared := Build(t, translation)
			got := hosted(t, client, shared, "-Wl,-rpath,"+filepath.Dir(shared))
			if difference := check.Difference(want, got); difference != "" {
				t.Error(difference)
			}
		})
	}
}
