// Package rewrite replaces macros by C declarations in the sources themselves.
package rewrite

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"xlate/frontend/project"
	"xlate/internal/driver"
	"xlate/internal/output"
	"xlate/semantic/ir"
	"xlate/support/diag"
	"xlate/support/source"
)

// Options are the choices for one rewrite.
type Options struct {
	driver.Options
	Root string // no file outside this folder changes
	// Headers allows changes to headers although no main is given, so that other sources may include them.
	Headers bool
}

// Workspace holds the sources as they are on disk, and as they will be. Only Write changes a file.
type Workspace struct {
	Original *Analysis
	Current  *Analysis

	project       *project.Project
	options       Options
	root          string            // its real path
	suspect       []int             // the units that the compiler has faulted, which are asked about first
	systemFolders map[string]string // their real paths
	twins         map[string]bool   // see hasTwin
	declarations  map[identity]string
}

// ErrRefused says that the sources have errors, which are among the diagnostics.
var ErrRefused = errors.New("the sources have errors")

// Open reads the project.
func Open(p *project.Project, options Options, diags *diag.List) (*Workspace, error) {
	root, err := filepath.Abs(options.Root)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, &project.UsageError{Text: fmt.Sprintf("the root folder: %v", err)}
	}
	w := &Workspace{project: p, options: options, root: root, declarations: map[identity]string{}}
	w.Original = w.analyse(map[string]string{}, diags)
	if w.Original == nil {
		return nil, ErrRefused
	}
	w.Current = w.Original
	return w, nil
}

// Std gives the dialect of the unit with the oldest one, which new code has to suit.
func (w *Workspace) Std() string {
	age := func(u project.Unit) int {
		return slices.Index([]string{
			"kr", "c89", "gnu89", "c99", "gnu99", "c11", "gnu11", "c17", "gnu17", "c2x", "gnu2x",
		}, u.Std)
	}
	return slices.MinFunc(w.project.Units, func(a, b project.Unit) int { return age(a) - age(b) }).Std
}

// relative gives a real path as seen from the root.
func (w *Workspace) relative(path string) (rel string, inside bool) {
	rel, err := filepath.Rel(w.root, path)
	return rel, err == nil && filepath.IsLocal(rel)
}

// changed lists the real paths of the files that differ from those on disk.
func (w *Workspace) changed() []string { return slices.Sorted(maps.Keys(w.Current.texts)) }

// ChangedFiles counts the files that Write would change.
func (w *Workspace) ChangedFiles() int { return len(w.Current.texts) }

// Diff gives the changes as a patch that applies in the root folder.
func (w *Workspace) Diff() string {
	var patch strings.Builder
	for _, path := range w.changed() {
		rel, _ := w.relative(path)
		patch.WriteString(udiff.Unified(patchLabel("a/"+rel), patchLabel("b/"+rel), w.Original.files[path].Text,
			w.Current.texts[path]))
	}
	return patch.String()
}

// patchLabel spells a path as git does.
func patchLabel(path string) string {
	if strings.ContainsAny(path, "\"\\\t\n\r") {
		return `"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\t", `\t`, "\n", `\n`, "\r", `\r`).Replace(path) + `"`
	}
	if strings.Contains(path, " ") {
		return path + "\t"
	}
	return path
}

// Write changes all the files or none.
func (w *Workspace) Write() error {
	var files []output.File
	for _, path := range w.changed() {
		original := w.Original.files[path]
		if now, err := os.ReadFile(path); err != nil || string(now) != original.Text {
			return fmt.Errorf("%s has changed since xlate read it; nothing was written", original.Path)
		}
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o200 == 0 {
			return fmt.Errorf("%s is read-only; nothing was written", original.Path)
		}
		files = append(files, output.File{Path: path, Data: []byte(w.Current.texts[path])})
	}
	return output.Update(files)
}

// CopyTo fills an empty folder with a copy of the root folder in which the sources are those of version.
func (w *Workspace) CopyTo(dir string, version *Analysis) (err error) {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		if _, inside := w.relative(resolved); inside {
			return fmt.Errorf("the scratch folder %s lies in the root folder; set TMPDIR or --root", dir)
		}
	}
	if err := os.CopyFS(dir, os.DirFS(w.root)); err != nil {
		return fmt.Errorf("cannot copy the root folder: %w", err)
	}
	for path, text := range version.texts {
		rel, _ := w.relative(path)
		// The file system's own clock is too coarse for make to see that this is newer than the copied objects.
		path, now := filepath.Join(dir, rel), time.Now()
		err = errors.Join(err, os.WriteFile(path, []byte(text), 0o666), os.Chtimes(path, now, now))
	}
	return err
}

// Skips tells whether macros.skip names m.
func (w *Workspace) Skips(m *ir.Macro) bool {
	return slices.ContainsFunc(w.options.Config.Macros.Skip, func(pattern string) bool {
		matched, _ := filepath.Match(pattern, m.Name) // the configuration has checked the patterns
		return matched
	})
}

// The premises that protect a file.
const (
	UnknownUsers   = "all users known"
	OutsideProject = "in the project"
)

// Protected says why no edit may touch the definition of m, a macro of the current version, or gives "".
func (w *Workspace) Protected(m *ir.Macro) (premise, reason string) {
	premise, reason = w.protectedInFile(m)
	if premise == "" && w.Current.Find(m.Pos.File.Abs, m.Name) != m {
		return "defined once", "its file defines the name more than once"
	}
	return premise, reason
}

func (w *Workspace) protectedInFile(m *ir.Macro) (premise, reason string) {
	a, file := w.Current, m.Pos.File
	if _, inside := w.relative(file.Abs); !inside {
		return OutsideProject, "its file lies outside the root folder (see --root)"
	}
	if w.inSystemFolder(file) {
		return OutsideProject, "its file is a system header"
	}
	if a.Program.API[file] {
		return "private", "clients may use it, since its header is part of the API (see --api)"
	}
	if a.Program.Kind != ir.Executable && a.Program.API == nil && !w.options.Headers &&
		(m.Module == nil || m.Module.Header) {
		return UnknownUsers, "no main is given, so other sources may include its header (see --rewrite-headers)"
	}
	if w.hasTwin(file) {
		return "read once", "the program reads its file under two names, which are hard links"
	}
	if a.repeated[a.definitions[m.Pos]] {
		return "read once", "a unit reads this #define twice, and a declaration cannot be repeated"
	}
	return "", ""
}

func (w *Workspace) inSystemFolder(file *source.File) bool {
	if w.systemFolders == nil {
		w.systemFolders = map[string]string{}
		for _, u := range w.project.Units {
			for _, dir := range u.Preprocess.SystemDirs {
				dir = absoluteIn(u.Preprocess.Dir, dir)
				if w.systemFolders[dir] == "" {
					w.systemFolders[dir], _ = filepath.EvalSymlinks(dir) // one that does not exist holds nothing
				}
			}
		}
	}
	for _, dir := range w.systemFolders {
		if dir != "" && strings.HasPrefix(file.Abs, dir+"/") {
			return true
		}
	}
	return false
}

// hasTwin tells whether another own file is a hard link to this one, so that a change of one would change both.
func (w *Workspace) hasTwin(file *source.File) bool {
	if w.twins == nil {
		w.twins = map[string]bool{}
		paths := map[[2]uint64]string{}
		for path := range w.Original.files {
			var stat syscall.Stat_t
			if syscall.Stat(path, &stat) != nil {
				continue
			}
			inode := [2]uint64{uint64(stat.Dev), stat.Ino}
			if twin := paths[inode]; twin != "" {
				w.twins[twin], w.twins[path] = true, true
			}
			paths[inode] = path
		}
	}
	return w.twins[file.Abs]
}

// Varies names a macro that m is or uses, and that has another definition or may get one. It gives "" for none.
func (w *Workspace) Varies(m *ir.Macro) string {
	culprit, _ := w.configurationsOf(w.Current).Varies(m.Name, m.Pos)
	return culprit
}
