package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xlate/frontend/captured"
	"xlate/support/diag"
)

// Capture is a whole build, as xlate capture recorded it.
type Capture struct {
	*captured.Build
	// Sources says, for each of the build's Objects, how to read it. That of a foreign one is zero.
	Sources []Source
}

// Source is how one object was compiled.
type Source struct {
	Unit  Unit
	Fault error // why it cannot be translated; it may still stay C, or not be needed
}

// readCapture gives nil if the file is something else.
func readCapture(path string) (*captured.Build, error) {
	text, err := readText(path)
	if err != nil {
		return nil, nil // a compilation database has its own messages
	}
	build, err := captured.Decode(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return build, nil
}

// loadCapture also lists each file once among the Units, for the commands that know nothing of links.
func loadCapture(build *captured.Build, in Input, defaults settings, diags *diag.List) (*Project, error) {
	extra, err := anchored(in.Flags)
	if err != nil {
		return nil, err
	}
	capture := &Capture{Build: build, Sources: make([]Source, len(build.Objects))}
	var commands []command
	var indices []int
	for i, o := range build.Objects {
		if o.Foreign {
			continue
		}
		if _, err := os.Stat(o.Source()); errors.Is(err, fs.ErrNotExist) && o.Text == nil {
			return nil, fmt.Errorf("%s names %s, which has moved or gone; capture the build again", in.Database,
				o.Source())
		}
		c := command{dir: o.Directory, name: o.File, settings: defaults.clone()}
		capture.Sources[i].Fault = c.configure(entry{File: o.File, Arguments: o.Arguments}, extra)
		if capture.Sources[i].Fault == nil {
			commands, indices = append(commands, c), append(indices, i)
		}
	}
	hosts, err := askHosts(commands)
	if err != nil {
		return nil, err
	}
	warn(commands, hosts, diags)
	project, listed := &Project{Capture: capture}, map[string]bool{}
	for i, c := range commands {
		unit, file := c.unit(hosts[c.hostKey()], in.IncludeDirs), realPath(c.path())
		capture.Sources[indices[i]].Unit = unit
		if !listed[file] && build.Objects[indices[i]].Text == nil && (len(in.Files) == 0 || Selects(in.Files, file)) {
			listed[file], project.Units = true, append(project.Units, unit)
		}
		project.Libs = appendNew(project.Libs, c.settings.libs)
		project.LibDirs = appendNew(project.LibDirs, c.settings.libDirs)
	}
	slices.SortFunc(project.Units, func(a, b Unit) int { return strings.Compare(a.Path, b.Path) })
	return project, nil
}

// Selects tells whether one of the paths names the file, or a folder that holds it.
func Selects(paths []string, file string) bool {
	file = realPath(file)
	return slices.ContainsFunc(paths, func(path string) bool {
		inside, err := filepath.Rel(realPath(path), file)
		return err == nil && filepath.IsLocal(inside)
	})
}

// PortableFlags gives the flags with which a captured object can be compiled in any folder, and to the same effect.
func PortableFlags(o captured.Object) []string {
	var flags []string
	for i := 1; i < len(o.Arguments); i++ {
		arg := o.Arguments[i]
		name := matchPrefix(arg, pathFlags)
		switch {
		case slices.Contains([]string{"-MF", "-MT", "-MQ", "-MJ", "-x"}, arg):
			i++
		case arg == "-c" || arg == o.File || matchPrefix(arg, []string{"-M", "-Wp,-M", "-flto", "-Werror"}) != "":
		case name == arg && i+1 < len(o.Arguments):
			i++
			flags = append(flags, name, within(o.Directory, o.Arguments[i]))
		case name != "":
			flags = append(flags, name+within(o.Directory, arg[len(name):]))
		default:
			flags = append(flags, arg)
		}
	}
	if !filepath.IsAbs(o.File) {
		flags = append(flags, "-fmacro-prefix-map="+o.Directory+"/=")
	}
	return flags
}
