package backends

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"xlate/semantic/ir"
)

// This file holds what the workspaces of all targets have in common.

// Folder gives where the sources of a part stand.
func Folder(part *ir.Part) string {
	if part.Product != nil && part.Product.Kind == ir.Executable {
		return "programs/" + part.Name
	}
	return "libraries/" + part.Name
}

// Move gives each file the path that to says.
func (o *Output) Move(to func(path string) string) {
	for i, file := range o.Files {
		o.Files[i].Path = to(file.Path)
	}
	for i, place := range o.Places {
		o.Places[i].Path = to(place.Path)
	}
}

// Alone gives a product as a program of its own, with its options, for writing what starts and links it.
func Alone(whole *ir.Program, product *ir.Product, options Options) (*ir.Program, Options) {
	program := *whole
	program.Kind, program.Main, program.Modules = product.Kind, product.Main, product.Modules
	options.Name, options.Libs, options.LibDirs = product.Name, product.Libs, product.LibDirs
	return &program, options
}

// KeptPath gives the file that stands for what is not translated, with a suffix such as ".o".
func KeptPath(kept *ir.Kept, suffix string) string { return "kept/" + kept.Name + suffix }

// renamedMain gives main another link name but leaves it main, which returns 0 at its end. In C23 a declaration must
// list the parameters.
const renamedMain = `#if __STDC_VERSION__ > 201710L
#define main(...) main(__VA_ARGS__) __asm__("` + ir.KeptMain + `"); int main(__VA_ARGS__)
#else
int main() __asm__("` + ir.KeptMain + `");
#endif
`

// KeptFiles gives the copies of foreign objects and, for each source that stays C, a file that includes it where it is.
// That file defines its own name, by which a link can ask for it.
func KeptFiles(w *ir.Workspace) (files []File) {
	for _, kept := range AllKept(w) {
		if kept.Data != nil {
			files = append(files, File{Path: KeptPath(kept, ".o"), Text: string(kept.Data)})
			continue
		}
		text := "/* This source is not translated. */\n"
		if kept.HasMain {
			text += renamedMain
		}
		text += fmt.Sprintf("#include \"%s\"\n\n__attribute__((visibility(\"hidden\"))) char %s = 0;\n",
			kept.Source, kept.Name)
		files = append(files, File{Path: KeptPath(kept, ".c"), Text: text})
	}
	return files
}

// AllKept lists what any product keeps, each once.
func AllKept(w *ir.Workspace) (all []*ir.Kept) {
	seen := map[*ir.Kept]bool{}
	for _, product := range w.Products {
		for _, kept := range product.Kept {
			if !seen[kept] {
				seen[kept], all = true, append(all, kept)
			}
		}
	}
	return all
}

// KeptFlags gives the flags for compiling a source that stays C, so that it fits any product.
func KeptFlags(kept *ir.Kept) []string { return append(slices.Clone(kept.Flags), "-fPIC") }

// VersionScript says what a library exports. A script cannot name the symbols that have no version beside those that
// have, so where there are both it lists what is not exported instead: private holds patterns for the target's own
// names.
func VersionScript(library *ir.Product, private ...string) string {
	versions, unversioned := slices.Clone(library.Versions), slices.Clone(library.Exports)
	for _, v := range versions {
		unversioned = slices.DeleteFunc(unversioned, func(name string) bool { return slices.Contains(v.Symbols, name) })
	}
	local := []string{"*"}
	if len(versions) == 0 {
		versions = []ir.Version{{Symbols: unversioned}}
	} else if len(unversioned) > 0 {
		local = slices.Concat(library.Private, private)
		versions[0].Symbols = slices.Concat(versions[0].Symbols, slices.DeleteFunc(unversioned, func(name string) bool {
			return !slices.ContainsFunc(private, func(pattern string) bool {
				matched, _ := path.Match(pattern, name) // the patterns are ours
				return matched
			})
		}))
	}
	var b strings.Builder
	list := func(title string, names []string) {
		if len(names) > 0 {
			fmt.Fprintf(&b, "  %s:\n    %s;\n", title, strings.Join(names, ";\n    "))
		}
	}
	for _, v := range versions {
		b.WriteString(strings.TrimSpace(v.Name+" {") + "\n")
		list("global", v.Symbols)
		list("local", local)
		b.WriteString(strings.TrimSpace("} "+strings.Join(v.Parents, " ")) + ";\n")
		local = nil
	}
	return b.String()
}

// MakeKept writes the rules that compile what stays C.
func MakeKept(b *strings.Builder, w *ir.Workspace) (objects []string) {
	for _, kept := range AllKept(w) {
		if kept.Data == nil {
			objects = append(objects, KeptPath(kept, ".o"))
			fmt.Fprintf(b, "\n%s: %s\n\t$(CC) %s -MMD -c -o $@ $<\n", KeptPath(kept, ".o"), KeptPath(kept, ".c"),
				InRecipe(KeptFlags(kept)...))
		}
	}
	if objects != nil {
		b.WriteString("\n-include $(wildcard kept/*.d)\n")
	}
	return objects
}

// KeptObjects lists the object files of a product that are not translated.
func KeptObjects(product *ir.Product) (objects []string) {
	for _, kept := range product.Kept {
		objects = append(objects, KeptPath(kept, ".o"))
	}
	return objects
}

// MakeName gives a file name that make reads as just that, and that nothing else in a workspace has.
func MakeName(name string) string {
	name = strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t\n#$%&'()*:;<=>?[\\]`|\"~!{}", r) {
			return '_'
		}
		return r
	}, name)
	if slices.Contains(strings.Fields("all clean include define export kept libraries programs obj Makefile"), name) {
		return name + "_"
	}
	return name
}

// ProductFile gives the name of the file that a makefile builds for a product.
func ProductFile(product *ir.Product) string {
	if product.Kind == ir.Library {
		return MakeName(product.Soname)
	}
	return MakeName(product.Name)
}

// LinkerName gives the name under which -l finds a library, or nothing if it has that name already.
func LinkerName(product *ir.Product) string {
	name := MakeName("lib" + product.Name + ".so")
	if product.Kind != ir.Library || name == ProductFile(product) {
		return ""
	}
	return name
}
