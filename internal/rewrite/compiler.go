package rewrite

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"xlate/frontend/project"
	"xlate/support/source"
)

// warning identifies a message of the compiler across versions.
type warning struct {
	at   place
	flag string // such as -Wsign-compare; "" for an error
}

type message struct {
	warning
	text  string
	notes []place
}

// Compile asks the host's compiler about each unit that the draft touches, until one has errors or warnings
// that the current version lacks.
func (w *Workspace) Compile(d *Draft) ([]Fault, error) {
	faults, _, err := w.compileUntilFault(d, w.unitsToCompile())
	return faults, err
}

func (w *Workspace) unitsToCompile() []int {
	units := slices.Clone(w.suspect)
	for i := range w.project.Units {
		if !slices.Contains(w.suspect, i) {
			units = append(units, i)
		}
	}
	return units
}

// compileUntilFault also gives the units that have yet to pass.
func (w *Workspace) compileUntilFault(d *Draft, units []int) (faults []Fault, left []int, err error) {
	units = slices.DeleteFunc(slices.Clone(units), func(i int) bool { return !d.touches(d.base.units[i]) })
	// The size of a batch decides which faults are seen together, so it must not depend on the machine.
	const batchSize = 4
	for len(units) > 0 && len(faults) == 0 {
		batch := units[:min(batchSize, len(units))]
		found := make([][]Fault, len(batch))
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for k, i := range batch {
			group.Go(func() (err error) {
				found[k], err = w.newMessages(d, i)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, nil, err
		}
		for k, i := range batch {
			if len(found[k]) > 0 {
				faults, left = append(faults, found[k]...), append(left, i)
			}
		}
		units = units[len(batch):]
	}
	return faults, append(left, units...), nil
}

func (w *Workspace) newMessages(d *Draft, unit int) ([]Fault, error) {
	messages, err := w.compile(unit, d.texts, d.touchesHeader(d.base.units[unit]))
	if err != nil || len(messages) == 0 {
		return nil, err
	}
	known, err := w.knownMessages(unit)
	var faults []Fault
	for _, m := range messages {
		m.at = d.old(m.at)
		if known[m.warning] || known[m.anywhereInFile()] {
			continue
		}
		fault := Fault{Text: m.text, places: []place{m.at}, unit: unit}
		for _, note := range m.notes {
			fault.places = append(fault.places, d.old(note))
		}
		faults = append(faults, fault)
	}
	return faults, err
}

func (w *Workspace) knownMessages(unit int) (map[warning]bool, error) {
	a := w.Current
	a.mu.Lock()
	known := a.warnings[unit]
	a.mu.Unlock()
	if known != nil {
		return known, nil
	}
	messages, err := w.compile(unit, a.texts, true)
	known = map[warning]bool{}
	for _, m := range messages {
		known[m.warning] = true
		if m.excusesFile(w.project.Units[unit]) {
			known[m.anywhereInFile()] = true
		}
		if m.flag == "" && strings.HasPrefix(m.text, "error") {
			return nil, fmt.Errorf("%s refuses %s as it is, so no rewrite can be checked: %s:%d: %s",
				w.project.Units[unit].Compiler[0], w.project.Units[unit].Path, m.at.path, m.at.line, m.text)
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.warnings[unit] = known
	return known, err
}

// handOnWarnings moves the known warnings to their lines in the version that the draft makes, which has no others.
func (d *Draft) handOnWarnings(next *Analysis) {
	newLines := map[place][]int{}
	for path, lines := range d.oldLines {
		for line, old := range lines {
			newLines[place{path, old}] = append(newLines[place{path, old}], line)
		}
	}
	for unit, known := range d.base.warnings {
		next.warnings[unit] = map[warning]bool{}
		for w := range known {
			lines := newLines[w.at]
			if d.oldLines[w.at.path] == nil {
				lines = []int{w.at.line}
			}
			for _, line := range lines {
				next.warnings[unit][warning{place{w.at.path, line}, w.flag}] = true
			}
		}
	}
}

func absoluteIn(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	if dir == "" {
		dir, _ = os.Getwd() // Open has resolved the root, so this works
	}
	return dir + "/" + path
}

// compile gives the messages about one unit as C, and if asked those about its headers as C++.
func (w *Workspace) compile(unit int, texts map[string]string, headers bool) ([]message, error) {
	text := func(path, onDisk string) string { return cmp.Or(texts[path], onDisk) }
	messages, err := w.runCompiler(unit, text, checkingFlags(w.project.Units[unit], w.Original.units[unit]))
	if err == nil && headers {
		messages = append(messages, w.compileAsCPlusPlus(unit, text)...)
	}
	return messages, err
}

// version gives the text that a file has in one version of the sources.
type version func(path, current string) string

// runCompiler checks one unit in a scratch folder that mirrors its own files.
func (w *Workspace) runCompiler(unit int, text version, flags []string) (messages []message, err error) {
	mirror, err := os.MkdirTemp("", "xlate-rewrite-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(mirror)) }()
	mirror, err = filepath.Abs(mirror)
	if err != nil {
		return nil, err
	}
	input, facts := w.project.Units[unit], w.Current.units[unit]
	for _, file := range facts.own {
		if err := errors.Join(os.MkdirAll(mirror+filepath.Dir(file.Abs), 0o700),
			os.WriteFile(mirror+file.Abs, []byte(text(file.Abs, file.Text)), 0o600)); err != nil {
			return nil, err
		}
	}
	resolved := map[string]string{}
	link := func(path, target string) {
		path = absoluteIn("", path)
		if !filepath.IsLocal("." + path) {
			return
		}
		// A file that is already there needs no link, and the compiler reports any that is missing.
		dir, _ := filepath.Split(mirror + path)
		_, _ = os.MkdirAll(dir, 0o700), os.Symlink(mirror+target, mirror+path)
		resolved[filepath.Clean(path)] = target
	}
	link(input.Path, facts.main.Abs)
	for _, include := range facts.includes {
		link(include.Path, include.File.Abs)
	}
	compiler := input.Compiler
	cmd := exec.Command(compiler[0], slices.Concat(compiler[1:], flags, inputFlags(input, mirror))...)
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	printed, err := cmd.CombinedOutput()
	messages = parseMessages(strings.ReplaceAll(string(printed), mirror, ""), resolved)
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && (!ran || len(messages) == 0) {
		return nil, fmt.Errorf("%s could not check %s: %w: %.500s", compiler[0], input.Path, err, printed)
	}
	return messages, nil
}

// warningFlags gives the warnings that a unit's own command turns on. None of them is an error here, as any new
// message refuses a rewrite anyway.
func warningFlags(unit project.Unit) (flags []string) {
	for _, flag := range unit.Flags {
		name, isWarning := strings.CutPrefix(strings.Replace(flag, "-Werror=", "-W", 1), "-W")
		passedOn := len(name) > 1 && name[1] == ',' // such as -Wl,
		if isWarning && !passedOn && !strings.HasPrefix(name, "no-") && name != "error" && name != "fatal-errors" {
			flags = append(flags, "-W"+name)
		}
	}
	return flags
}

// longFile is the size from which gcc spends most of a check on finding lines: those that it shows in messages, and
// those whose indentation may mislead.
const longFile = 1 << 20

func checkingFlags(unit project.Unit, facts *unitFacts) []string {
	flags := []string{"-fsyntax-only"}
	strict := slices.ContainsFunc(unit.Flags, func(flag string) bool { return strings.HasPrefix(flag, "-Werror") })
	if strict {
		// Some warnings come only with code, and here one would break the build.
		flags = []string{"-S", "-o", os.DevNull}
		for _, flag := range unit.Flags {
			if strings.HasPrefix(flag, "-O") {
				flags = append(flags, flag)
			}
		}
	}
	language := "c"
	if unit.Header {
		language = "c-header"
	}
	flags = append(flags, "-Wall", "-Wextra", "-pedantic", compatWarning, "-std="+unit.Preprocess.Std, "-x", language)
	if slices.ContainsFunc(facts.own, func(file *source.File) bool { return len(file.Text) > longFile }) {
		flags = append(flags, withoutExcerpts(unit.Compiler)...)
		if !strict {
			flags = append(flags, "-Wno-misleading-indentation")
		}
	}
	return append(flags, warningFlags(unit)...)
}

// withoutExcerpts gives gcc's flag for messages without their source lines, if the compiler knows it.
func withoutExcerpts(compiler []string) []string {
	flags := []string{"-fno-diagnostics-show-caret"}
	trial := slices.Concat(compiler[1:], flags, []string{"-E", "-x", "c", os.DevNull})
	if exec.Command(compiler[0], trial...).Run() != nil {
		return nil
	}
	return flags
}

func inputFlags(unit project.Unit, mirror string) (flags []string) {
	o := unit.Preprocess
	for flag, wanted := range map[string]bool{
		"-funsigned-char": unit.UnsignedChar, "-fgnu89-inline": unit.GNUInline, "-trigraphs": o.Trigraphs,
	} {
		if wanted {
			flags = append(flags, flag)
		}
	}
	add := func(flag, under string, paths []string) {
		for _, path := range paths {
			flags = append(flags, flag, under+absoluteIn(o.Dir, path))
		}
	}
	add("-iquote", mirror, o.QuoteDirs)
	add("-I", mirror, o.IncludeDirs)
	add("-iquote", "", o.QuoteDirs)
	add("-I", "", o.IncludeDirs)
	add("-isystem", "", o.SystemDirs)
	for _, name := range o.Includes {
		if _, err := os.Stat(mirror + absoluteIn(o.Dir, name)); err == nil {
			name = mirror + absoluteIn(o.Dir, name)
		}
		flags = append(flags, "-include", name)
	}
	return slices.Concat(flags, o.Defines, []string{mirror + absoluteIn("", unit.Path)})
}

var messagePattern = regexp.MustCompile(
	`(?m)^(.+?):(\d+):(?:\d+:)? (?:fatal )?((warning|error|note): .*?(?: \[(-W[^\]]*)\])?)$`)

func parseMessages(printed string, resolved map[string]string) []message {
	var messages []message
	for _, match := range messagePattern.FindAllStringSubmatch(printed, -1) {
		path := filepath.Clean(match[1])
		line, _ := strconv.Atoi(match[2]) // digits
		at := place{cmp.Or(resolved[path], path), line}
		if match[4] != "note" {
			messages = append(messages, message{warning: warning{at, match[5]}, text: match[3]})
		} else if last := len(messages) - 1; last >= 0 {
			messages[last].notes = append(messages[last].notes, at)
		}
	}
	return messages
}
