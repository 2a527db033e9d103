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
	Inputs []string // never overwritten or removed, even with Force
}

// Write brings the folder up to date. It removes the files of an earlier run that are no longer generated,
// except those that were edited, which it returns. If any file may not be overwritten, it changes nothing,
// and its error joins one for each.
func (p Project) Write() (keptStale []string, err error) {
	old, err := p.readManifest()
	if err != nil {
		return nil, err
	}
	inputs := statAll(p.Inputs)
	final := manifest{manifestVersion, map[string][]string{}}
	during := manifest{manifestVersion, maps.Clone(old.Files)}
	var changed []File
	var refusals []error
	for _, file := range p.Files {
		if !filepath.IsLocal(file.Path) || final.Files[file.Path] != nil {
			return nil, fmt.Errorf("internal error: the generated path %q is repeated or leaves the folder", file.Path)
		}
		sum := digest(file.Data)
		final.Files[file.Path] = []string{sum}
		during.Files[file.Path] = append(slices.Clone(old.Files[file.Path]), sum)
		path := filepath.Join(p.Dir, file.Path)
		current, err := os.ReadFile(path)
		switch {
		case err == nil && inputs.has(path):
			refusals = append(refusals, fmt.Errorf("%s is an input file; choose another folder with -o", path))
		case err == nil && bytes.Equal(current, file.Data):
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			refusals = append(refusals, failure(path, err))
		case err != nil || p.Force || slices.Contains(old.Files[file.Path], digest(current)):
			changed = append(changed, File{path, file.Data})
		case old.Files[file.Path] == nil:
			refusals = append(refusals, fmt.Errorf("%s exists and xlate did not write it; --force overwrites it", path))
		default:
			refusals = append(refusals, fmt.Errorf("%s has changed since xlate wrote it; --force overwrites it", path))
		}
	}
	if refusals != nil {
		return nil, errors.Join(refusals...)
	}
	if err := Replace(append([]File{p.encode(during)}, changed...)); err != nil {
		return nil, err
	}
	keptStale, err = p.removeStale(old, final, inputs)
	if err != nil {
		return nil, err
	}
	return keptStale, Replace([]File{p.encode(final)})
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
