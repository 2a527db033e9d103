// Package project turns a command line or a compilation database into the units to translate.
package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"xlate/frontend/cpp"
	"xlate/frontend/gnu"
	"xlate/semantic/platform"
	"xlate/support/diag"
	"xlate/support/source"
)

// Input is what the user asked for.
type Input struct {
	Files    []string // with a Database, the files to take from it; none takes all
	Flags    []string // spelled as for gcc; with a Database, added to every entry
	Database string   // compile_commands.json, the folder that holds it, or a capture

	// Defaults from the configuration, which flags override.
	Std          string // "" or "auto" is the compiler's own choice
	UnsignedChar bool
	SignedChar   bool // with neither, the compiler decides
	IncludeDirs  []string
	Defines      []string // "X" or "X=1"
}

// Unit is one file and how to read it.
type Unit struct {
	// PlainHandlers says that the processor calls an interrupt handler as it would any function.
	PlainHandlers bool
	Freestanding  bool // it counts on no C library
	Platform      *platform.Platform
	Path          string // absolute, or relative to the current folder
	Preprocess    cpp.Options
	Compiler      []string // the command that runs its compiler
	// Flags are the user's own, for a command that runs in Preprocess.Dir, but for those that name the inputs, the
	// outputs and the libraries.
	Flags        []string
	Hidden       bool // -fvisibility hides what does not say otherwise
	Layout       gnu.Layout
	implied      []string // the instruction sets that the compiler announces
	Std          string   // "kr", "c89", "c99", "c11", "c17", "c2x" or a gnu form
	UnsignedChar bool
	GNUInline    bool // inline has its gnu89 meaning
	Header       bool
	SystemDirs   []string // those given by -isystem and -idirafter
}

// Dialect gives the flags that a translation of the unit into C needs, beyond -std=gnu17 and the sign of char.
func (u Unit) Dialect() []string {
	flags := u.Layout.Flags()
	if cpp.IsC23(u.Std) {
		flags = append(flags, "-std=gnu2x")
	}
	return flags
}

// Features gives the instruction sets that the flags enable, as the attribute target names them.
func (u Unit) Features() (features []string) {
	for _, flag := range u.Flags {
		name, machine := strings.CutPrefix(flag, "-m")
		if machine && instructionSet.MatchString(name) {
			features = append(features, name)
		} else if machine && strings.HasPrefix(name, "arch=") {
			features = appendNew(features, u.implied)
		}
	}
	return features
}

// Project is a whole program or library.
type Project struct {
	Units   []Unit // sorted by real path, each file once
	Libs    []string
	LibDirs []string // absolute
	Capture *Capture // if the Database is one
}

// UsageError is a fault of the command line rather than of the files that it names.
type UsageError struct{ Text string }

func (e *UsageError) Error() string { return e.Text }

// command is one file with the flags that it is compiled with.
type command struct {
	dir, name string // name is relative to dir, unless absolute
	settings  settings
}

func (c command) path() string { return within(c.dir, c.name) }

// Load resolves the input. Warnings go to diags; every refusal is in the error, one per line.
func Load(in Input, diags *diag.List) (*Project, error) {
	defaults := settings{std: standards[in.Std], published: namesC23(in.Std)}
	if in.UnsignedChar {
		defaults.char, defaults.flags = "-funsigned-char", []string{"-funsigned-char"}
	} else if in.SignedChar {
		defaults.char, defaults.flags = "-fsigned-char", []string{"-fsigned-char"}
	}
	for _, define := range in.Defines {
		defaults.defines, defaults.flags = append(defaults.defines, "-D"+define), append(defaults.flags, "-D"+define)
	}
	given, flags := defaults.clone(), in.Flags
	if in.Database == "" {
		flags = slices.Concat(given.useCompiler(Compiler()), flags)
	}
	if err := given.parse(flags, ""); err != nil {
		return nil, &UsageError{err.Error()}
	}
	var commands []command
	switch {
	case in.Database != "":
		build, err := readCapture(in.Database)
		if err != nil {
			return nil, err
		}
		if build != nil {
			return loadCapture(build, in, defaults, diags)
		}
		commands, err = readDatabase(in, defaults)
		if err != nil {
			return nil, err
		}
	case len(in.Files) == 0:
		return nil, &UsageError{"no input: name C files, or a compilation database with -p"}
	default:
		for _, file := range in.Files {
			commands = append(commands, command{name: file, settings: given})
		}
	}
	commands, err := distinct(commands, diags)
	if err != nil {
		return nil, err
	}
	hosts, err := askHosts(commands)
	if _, foreign := errors.AsType[*platformError](err); foreign && in.Database == "" && len(given.hostFlags) > 0 {
		return nil, &UsageError{err.Error()}
	} else if err != nil {
		return nil, err
	}
	warn(commands, hosts, diags)
	project := &Project{}
	for _, c := range commands {
		project.Units = append(project.Units, c.unit(hosts[c.hostKey()], in.IncludeDirs))
		project.Libs = appendNew(project.Libs, c.settings.libs)
		project.LibDirs = appendNew(project.LibDirs, c.settings.libDirs)
	}
	return project, nil
}

// warn names each flag that is not followed, once.
func warn(commands []command, hosts map[string]*host, diags *diag.List) {
	var warnings []string
	for _, c := range commands {
		host := hosts[c.hostKey()]
		warnings = appendNew(appendNew(warnings, c.settings.warnings), host.added.warnings)
		if host.defines("__FP_FAST_FMA") && c.settings.mayFuse() {
			warnings = appendNew(warnings, []string{"with these flags the compiler fuses products and sums, which " +
				"the translation does not, so floating results may differ; -ffp-contract=off makes them agree"})
		}
	}
	for _, text := range warnings {
		diags.Warnf(source.Pos{}, "%s", text)
	}
}

func (c command) unit(host *host, configDirs []string) Unit {
	s := c.settings
	s.std = cmp.Or(s.std, host.std())
	includeDirs, flags := slices.Clone(s.includeDirs), append([]string{"-std=" + s.compilerStd()}, s.flags...)
	for _, dir := range configDirs {
		includeDirs, flags = append(includeDirs, fromHere(dir, c.dir)), append(flags, "-I"+fromHere(dir, c.dir))
	}
	predefined, layout := host.predefined, host.added.layout
	layout.ShortEnums = layout.ShortEnums || host.macros["__ARM_SIZEOF_MINIMAL_ENUM"] == "1"
	if s.published {
		predefined += "#define __STDC_VERSION__ 202311L\n"
	}
	return Unit{
		Path:          c.path(),
		Std:           s.std,
		SystemDirs:    slices.Concat(s.systemDirs, s.afterDirs),
		Compiler:      slices.Clip(s.compiler),
		Flags:         slices.Clip(flags),
		Hidden:        s.hidden || host.added.hidden,
		Platform:      host.platform,
		Layout:        layout,
		PlainHandlers: host.macros["__ARM_ARCH_PROFILE"] == strconv.Itoa('M'),
		Freestanding:  host.platform.Bare || host.macros["__STDC_HOSTED__"] == "0",
		implied:       host.instructionSets(),
		UnsignedChar:  host.defines("__CHAR_UNSIGNED__"),
		GNUInline:     host.defines("__GNUC_GNU_INLINE__"),
		Header:        s.language == "c-header" || s.language == "" && filepath.Ext(c.name) == ".h",
		Preprocess: cpp.Options{
			Dir:         c.dir,
			Name:        c.name,
			QuoteDirs:   s.quoteDirs,
			IncludeDirs: includeDirs,
			SystemDirs:  slices.Concat(s.systemDirs, host.includeDirs, s.afterDirs),
			Predefined:  predefined,
			EmbedDirs:   s.embedDirs,
			Defines:     s.defines,
			Includes:    s.includes,
			PrefixMaps:  s.prefixMaps,
			Std:         s.compilerStd(),
			Trigraphs:   s.trigraphs,
			Knows:       host.knows,
		},
	}
}

// distinct checks that each command names a C file, and keeps the first command of each file.
func distinct(commands []command, diags *diag.List) ([]command, error) {
	byFile := map[string]command{}
	var files []string
	var errs []error
	for _, c := range commands {
		if err := c.check(); err != nil {
			errs = append(errs, err)
			continue
		}
		file := realPath(c.path())
		first, seen := byFile[file]
		if !seen {
			byFile[file] = c
			files = append(files, file)
		} else if first.hostKey() != c.hostKey() || !slices.Equal(first.settings.flags, c.settings.flags) {
			diags.Warnf(source.Pos{}, "%s is listed twice with different flags; the first entry is used", c.path())
		}
	}
	slices.Sort(files)
	commands = nil
	for _, file := range files {
		commands = append(commands, byFile[file])
	}
	return commands, errors.Join(errs...)
}

var otherLanguages = map[string]string{
	".cc": "C++", ".cpp": "C++", ".cxx": "C++", ".c++": "C++", ".C": "C++", ".cp": "C++", ".CPP": "C++",
	".hh": "C++", ".hpp": "C++", ".hxx": "C++", ".m": "Objective-C", ".mm": "Objective-C++",
	".s": "assembly", ".S": "assembly", ".asm": "assembly", ".cu": "CUDA",
	".o": "a binary file", ".a": "a binary file", ".so": "a binary file",
}

func (c command) check() error {
	language := c.settings.language
	if language == "" {
		language = otherLanguages[filepath.Ext(c.name)]
	}
	if language != "" && language != "c" && language != "c-header" {
		return fmt.Errorf("%s is %s; xlate reads only C", c.path(), language)
	}
	info, err := os.Stat(c.path())
	if err != nil {
		return readError(c.path(), err)
	}
	if info.IsDir() {
		return fmt.Errorf("%s is a folder; name the C files in it", c.path())
	}
	return nil
}

func readError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// within resolves path against dir. It does not clean the result, as ".." may follow a link.
func within(dir, path string) string {
	if dir == "" || filepath.IsAbs(path) {
		return path
	}
	return strings.TrimSuffix(dir, "/") + "/" + path
}

// fromHere respells a path that is relative to the current folder for a command that runs in dir.
func fromHere(path, dir string) string {
	if dir == "" {
		return path
	}
	return absolute(path)
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return absolute(path)
}

func appendNew(list, items []string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
