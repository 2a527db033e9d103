package c

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/semantic/ir"
)

func (f *file) isCompiled() bool { return !f.scope.header && f.scope.file == f }

func (f *file) object() string { return strings.TrimSuffix(f.path, ".c") + ".o" }

// settings writes the variables with which a makefile starts. It also gives the objects that need each further flag.
func (g *project) settings(b *strings.Builder) (objects []string, needers map[string][]string) {
	var headers []string
	needers = map[string][]string{}
	for _, f := range g.files {
		if !f.isCompiled() {
			headers = append(headers, f.path)
			continue
		}
		object := f.object()
		objects = append(objects, object)
		unsigned, known := g.options.UnsignedChar[f.module.File]
		if known && unsigned != ir.Platform.UnsignedChar {
			flag := map[bool]string{true: "-funsigned-char", false: "-fsigned-char"}[unsigned]
			needers[flag] = append(needers[flag], object)
		}
		for _, flag := range g.system.Units[f.module.File].Flags {
			needers[flag] = append(needers[flag], object)
		}
	}
	dialect := []string{"-std=gnu17", "-fwrapv", "-fno-strict-aliasing"}
	if ir.Platform.Bare {
		dialect = append(dialect, "-fno-short-enums") // the units that had them say so
	}
	if g.program.Freestanding {
		dialect = append(dialect, "-ffreestanding")
	}
	if g.program.Kind == ir.Library && !ir.Platform.Bare {
		dialect = append(dialect, "-fPIC")
	}
	for _, dir := range g.system.Dirs {
		dialect = append(dialect, "-isystem", dir)
	}
	b.WriteString("CFLAGS ?= -O2\n")
	fmt.Fprintf(b, "DIALECT = %s\n", inVariable(dialect...))
	backends.MakeList(b, "HEADERS", headers)
	return objects, needers
}

func (g *project) makefile() string {
	var b strings.Builder
	objects, needers := g.settings(&b)
	if g.program.Kind == ir.Bindings {
		b.WriteString("\n.PHONY: check\ncheck:\n\t$(CC) $(DIALECT) $(CPPFLAGS) $(CFLAGS) -fsyntax-only $(HEADERS)\n")
		return b.String() + platformRule("check")
	}
	backends.MakeList(&b, "OBJECTS", objects)
	g.linkRules(&b)
	compileRules(&b, needers)
	return b.String()
}

func compileRules(b *strings.Builder, needers map[string][]string) {
	for _, flag := range slices.Sorted(maps.Keys(needers)) {
		fmt.Fprintf(b, "\n%s: DIALECT += %s\n", strings.Join(needers[flag], " "), flag)
	}
	b.WriteString("\n$(OBJECTS): %.o: %.c $(HEADERS)\n\t$(CC) $(DIALECT) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<\n")
	b.WriteString(platformRule("$(OBJECTS)"))
}

// platformRule keeps the targets from building where C's types have another layout.
func platformRule(targets string) string {
	p, system := ir.Platform, "__linux__"
	if p.Bare {
		system = "__ARM_EABI__"
	}
	return fmt.Sprintf("\n.PHONY: platform\n%s: | platform\nplatform:\n"+
		"\t@echo '%s %s __SIZEOF_POINTER__' | $(CC) $(CFLAGS) -E -P - | grep -q '1 1 %d' || \\\n"+
		"\t    { echo \"%s\" >&2; exit 1; }\n", targets, p.Macro, system, p.WordSize, p.Refusal())
}

func libraryFlags(libs, folders []string) (flags []string) {
	for _, dir := range folders {
		flags = append(flags, "-L"+dir)
	}
	for _, lib := range libs {
		flags = append(flags, "-l"+lib)
	}
	return flags
}

func (g *project) linkRules(b *strings.Builder) {
	libs := libraryFlags(g.options.Libs, g.options.LibDirs)
	b.WriteString(strings.TrimSpace("LIBS = "+inVariable(libs...)) + "\n")
	const link = "$(CC) $(CFLAGS) $(LDFLAGS) %s-o %%s $(OBJECTS) $(LIBS) $(LDLIBS)"
	name := g.options.Name
	products, recipes := []string{name}, []string{fmt.Sprintf(link, "")}
	if g.program.Kind == ir.Library {
		products = []string{"lib" + name + ".so", "lib" + name + ".a"}
		recipes = []string{fmt.Sprintf(link, "-shared "), "$(AR) rcs %s $(OBJECTS)"}
	}
	if ir.Platform.Bare {
		products, recipes = products[1:], recipes[1:]
	}
	b.WriteString("\n.PHONY: all clean\n")
	// A name that make would misread appears only in commands.
	taken := []string{"all", "clean", "platform", "include", "define", "export"}
	if plainPath(name) != name || slices.Contains(taken, name) {
		b.WriteString("all: $(OBJECTS)\n")
		for i, product := range products {
			fmt.Fprintf(b, "\t"+recipes[i]+"\n", backends.InRecipe(product))
		}
	} else {
		fmt.Fprintf(b, "all: %s\n", strings.Join(products, " "))
		for i, product := range products {
			fmt.Fprintf(b, "\n%s: $(OBJECTS)\n\t"+recipes[i]+"\n", product, "$@")
		}
	}
	fmt.Fprintf(b, "\nclean:\n\trm -f %s $(OBJECTS)\n", backends.InRecipe(products...))
}

func inVariable(words ...string) string {
	return strings.ReplaceAll(backends.InRecipe(words...), "#", `\#`)
}
