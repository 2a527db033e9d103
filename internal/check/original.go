package check

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"xlate/frontend/project"
)

// BuildOriginal compiles the C units with the user's own compiler and flags, and gives the executable, which it
// leaves in the absolute folder dir.
func BuildOriginal(ctx context.Context, p *project.Project, units []project.Unit, dir string) (string, error) {
	executable := filepath.Join(dir, "original")
	link := slices.Concat(units[0].Compiler, []string{"-o", executable})
	for i, unit := range units {
		if unit.Header {
			continue
		}
		object := filepath.Join(dir, fmt.Sprintf("original%d.o", i))
		command := slices.Concat(unit.Compiler, unit.Flags,
			[]string{"-c", "-w", "-o", object, "-xc", unit.Preprocess.Name})
		if err := Build(ctx, unit.Preprocess.Dir, command); err != nil {
			return "", err
		}
		link = append(link, object)
	}
	link = append(link, units[0].Flags...)
	for _, folder := range p.LibDirs {
		link = append(link, "-L"+folder, "-Xlinker", "-rpath", "-Xlinker", folder)
	}
	for _, lib := range p.Libs {
		link = append(link, "-l"+lib)
	}
	return executable, Build(ctx, units[0].Preprocess.Dir, append(link, "-lm"))
}
