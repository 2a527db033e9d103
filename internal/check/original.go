package check

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"xlate/frontend/project"
)

// BuildOriginal compiles the C units with the host's compiler, unoptimised, and gives the executable, which it
// leaves in the absolute folder dir.
func BuildOriginal(ctx context.Context, p *project.Project, units []project.Unit, dir string) (string, error) {
	executable := filepath.Join(dir, "original")
	link := append(project.Compiler(), "-o", executable)
	for i, unit := range units {
		if unit.Header {
			continue
		}
		object := filepath.Join(dir, fmt.Sprintf("original%d.o", i))
		command := slices.Concat(project.Compiler(), compileFlags(unit),
			[]string{"-o", object, "-xc", unit.Preprocess.Name})
		if err := Build(ctx, unit.Preprocess.Dir, command); err != nil {
			return "", err
		}
		link = append(link, object)
	}
	for _, folder := range p.LibDirs {
		link = append(link, "-L"+folder, "-Xlinker", "-rpath", "-Xlinker", folder)
	}
	for _, lib := range p.Libs {
		link = append(link, "-l"+lib)
	}
	return executable, Build(ctx, dir, append(link, "-lm"))
}

func compileFlags(unit project.Unit) []string {
	o := unit.Preprocess
	flags := append([]string{"-c", "-w", "-std=" + o.Std}, o.Defines...)
	each := func(flag string, values []string) {
		for _, value := range values {
			flags = append(flags, flag, value)
		}
	}
	each("-iquote", o.QuoteDirs)
	each("-I", o.IncludeDirs)
	each("-isystem", o.SystemDirs)
	each("-include", o.Includes)
	for _, mapping := range o.PrefixMaps {
		flags = append(flags, "-fmacro-prefix-map="+mapping)
	}
	if unit.UnsignedChar {
		flags = append(flags, "-funsigned-char")
	}
	if unit.GNUInline {
		flags = append(flags, "-fgnu89-inline")
	}
	if o.Trigraphs {
		flags = append(flags, "-trigraphs")
	}
	return flags
}
