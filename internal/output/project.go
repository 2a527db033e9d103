package output

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ManifestName is the file in an output folder that records what xlate wrote there.
const ManifestName = ".xlate-manifest.json"

const manifestVersion = 1

// manifest gives, for each path, the digests of the contents that xlate wrote. There are two while a run is
// under way, so that the next run recognises both sides of an interrupted one.
type manifest struct {
	Version int                 `json:"version"`
	Files   map[string][]string `json:"files"`
}

// Project is a generated folder.
type Project struct {
	Dir    string
	Files  []File   // with paths relative to Dir
	Force  bool     // overwrite files that xlate did not write, or that were edited
	Merge  bool     // carry edits over into the new files
	Inputs []string // never overwritten or removed, even with Force
}

// Result lists the files that do not hold just what was generated.
type Result struct {
	KeptStale []string // no longer generated, but edited
	Merged    []string // they hold edits too
	Conflicts []string // they hold conflict markers
	Restored  []string // the user had removed them, but their translation has changed
}

// Write brings the folder up to date. It removes the files of an earlier run that are no longer generated,
// except those that were edited. If any file may not be overwritten, it changes nothing, and its error joins one
// for each. It waits for any other run that is writing to the folder.
func (p Project) Write() (result Result, err error) {
	unlock, err := lockFolder(p.Dir)
	if err != nil {
		return result, failure(p.Dir, err)
	}
	defer unlock()
	u, err := p.plan()
	if err != nil {
		return result, err
	}
	defer holdSignals()()
	p.sweep(u.during)
	err = replace(p.steps(u))
	if err != nil {
		return result, err
	}
	u.KeptStale, err = p.removeStale(u.old, u.final, u.inputs)
	if err != nil {
		return result, err
	}
	return u.Result, replace([]File{p.encode(u.final)})
}

// steps puts the base last: until then, another merge finds the same changes and makes them again.
func (p Project) steps(u *update) []File {
	return slices.Concat([]File{p.encode(u.during)}, u.changed, []File{p.encodeBase()})
}

// update is what one run does to a folder.
type update struct {
	Project
	Result
	old, during, final manifest
	inputs             fileSet
	base               map[string][]byte
	changed            []File
}

func (p Project) plan() (*update, error) {
	old, err := p.readManifest()
	if err != nil {
		return nil, err
	}
	u := &update{
		Project: p, inputs: statAll(p.Inputs), old: old,
		during: manifest{manifestVersion, maps.Clone(old.Files)},
		final:  manifest{manifestVersion, map[string][]string{}},
	}
	if p.Merge {
		u.base = p.readBase(old)
	}
	var refusals []error
	for _, file := range p.Files {
		if !filepath.IsLocal(file.Path) || u.final.Files[file.Path] != nil {
			return nil, fmt.Errorf("internal error: the generated path %q is repeated or leaves the folder", file.Path)
		}
		sum := digest(file.Data)
		u.final.Files[file.Path] = []string{sum}
		u.during.Files[file.Path] = append(slices.Clone(old.Files[file.Path]), sum)
		refusals = append(refusals, u.consider(file))
	}
	return u, errors.Join(refusals...)
}

// consider decides what becomes of one file, or refuses to touch it.
func (u *update) consider(file File) error {
	path, written := filepath.Join(u.Dir, file.Path), u.old.Files[file.Path]
	current, err := os.ReadFile(path)
	base, hasBase := u.base[file.Path]
	switch {
	case err == nil && u.inputs.has(path):
		return fmt.Errorf("%s is an input file; choose another folder with -o", path)
	case err == nil && bytes.Equal(current, file.Data):
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return failure(path, err)
	case err != nil && hasBase: // removing a file is an edit too
		if !bytes.Equal(base, file.Data) {
			u.changed, u.Restored = append(u.changed, File{path, file.Data}), append(u.Restored, path)
		}
	case err != nil || u.Force || slices.Contains(written, digest(current)):
		u.changed = append(u.changed, File{path, file.Data})
	case written == nil:
		return fmt.Errorf("%s exists and xlate did not write it; --force overwrites it", path)
	case !u.Merge:
		return fmt.Errorf("%s has changed since xlate wrote it; --merge keeps the edits, and --force overwrites it",
			path)
	case hasBase:
		return u.merge(path, base, current, file.Data)
	case slices.Equal(written, u.final.Files[file.Path]):
		return u.merge(path, file.Data, current, file.Data)
	default:
		return fmt.Errorf("%s was edited, but the folder has no base to merge against, so nothing was changed; "+
			"translate into a new folder and carry your edits over, and --merge works there from then on", path)
	}
	return nil
}

// sweep removes what a killed run had staged in the folders of these files.
func (p Project) sweep(m manifest) {
	folders := map[string]bool{".": true}
	for name := range m.Files {
		if filepath.IsLocal(name) {
			folders[filepath.Dir(name)] = true
		}
	}
	for folder := range folders {
		entries, _ := os.ReadDir(filepath.Join(p.Dir, folder)) // it may not exist yet
		for _, entry := range entries {
			if name := entry.Name(); strings.HasPrefix(name, ".") && strings.HasSuffix(name, stagingSuffix) {
				_ = os.Remove(filepath.Join(p.Dir, folder, name)) // it does no harm if it stays
			}
		}
	}
}

func (p Project) removeStale(old, final manifest, inputs fileSet) (kept []string, err error) {
	if len(old.Files) == 0 {
		return nil, nil
	}
	root, err := os.OpenRoot(p.Dir) // the manifest must not lead out of the folder, even through links
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	for _, name := range slices.Sorted(maps.Keys(old.Files)) {
		if final.Files[name] != nil {
			continue
		}
		path := filepath.Join(p.Dir, name)
		if current, err := root.ReadFile(name); err != nil || inputs.has(path) {
			continue
		} else if !slices.Contains(old.Files[name], digest(current)) {
			kept = append(kept, path)
		} else if err := root.Remove(name); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

func (p Project) readManifest() (manifest, error) {
	path := filepath.Join(p.Dir, ManifestName)
	empty := manifest{manifestVersion, map[string][]string{}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return empty, nil
	} else if err != nil {
		return empty, failure(p.Dir, err)
	}
	var m manifest
	err = json.Unmarshal(data, &m)
	switch {
	case err == nil && m.Version == manifestVersion && m.Files != nil:
		return m, nil
	case p.Force:
		return empty, nil
	case m.Version > manifestVersion:
		return empty, fmt.Errorf("%s was written by a newer xlate (format %d); --force overwrites the folder", path,
			m.Version)
	}
	return empty, fmt.Errorf("%s is damaged, so edits cannot be recognised; --force overwrites the folder", path)
}

func (p Project) encode(m manifest) File {
	data, _ := json.MarshalIndent(m, "", "  ") // strings and numbers always encode
	return File{filepath.Join(p.Dir, ManifestName), append(data, '\n')}
}

// digest ignores CRLF, which a version control system may have put in without anybody editing.
func digest(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
}

// fileSet recognises files under any name. It is indexed by size.
type fileSet map[int64][]fs.FileInfo

func statAll(paths []string) fileSet {
	set := fileSet{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			set[info.Size()] = append(set[info.Size()], info)
		}
	}
	return set
}

func (s fileSet) has(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(s[info.Size()],
		func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}
