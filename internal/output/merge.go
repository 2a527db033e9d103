package output

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// baseName is the file in an output folder that holds the last translation as it was generated. It is an archive so
// that searches and build tools do not find each file twice.
const baseName = ".xlate-base.zip"

// The labels of a conflict's sides.
const (
	editedLabel = "your edit"
	baseLabel   = "last translation"
	newLabel    = "new translation"
)

func (p Project) encodeBase() File {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		compressor.Reset(w)
		return compressor, nil
	})
	for _, file := range p.Files { // writing to memory cannot fail
		w, _ := archive.Create(file.Path)
		_, _ = w.Write(file.Data)
	}
	_ = archive.Close()
	return File{filepath.Join(p.Dir, baseName), data.Bytes()}
}

// readBase leaves out what is damaged, and what the manifest does not know: a release without merging has written
// the folder since.
func (p Project) readBase(m manifest) map[string][]byte {
	archive, err := zip.OpenReader(filepath.Join(p.Dir, baseName))
	if err != nil {
		return nil
	}
	defer func() { _ = archive.Close() }()
	base := map[string][]byte{}
	for name, digests := range m.Files {
		data, err := fs.ReadFile(archive, name)
		if err == nil && slices.Contains(digests, digest(data)) {
			base[name] = data
		}
	}
	return base
}

// merge plans to give an edited file the changes from base to fresh.
func (u *update) merge(path string, base, edited, fresh []byte) error {
	merged := edited
	if !bytes.Equal(base, fresh) {
		if crlf := []byte("\r\n"); bytes.Count(edited, crlf)*2 > bytes.Count(edited, []byte("\n")) {
			base, fresh = bytes.ReplaceAll(base, []byte("\n"), crlf), bytes.ReplaceAll(fresh, []byte("\n"), crlf)
		}
		var err error
		merged, err = mergeFile(base, edited, fresh)
		if err != nil {
			return fmt.Errorf("cannot merge %s: %w", path, err)
		}
		u.changed = append(u.changed, File{path, merged})
	}
	// A conflict of an earlier run counts until it is resolved.
	if bytes.Contains(merged, []byte("<<<<<<< "+editedLabel)) {
		u.Conflicts = append(u.Conflicts, path)
	} else {
		u.Merged = append(u.Merged, path)
	}
	return nil
}

func mergeFile(base, edited, fresh []byte) ([]byte, error) {
	dir, err := os.MkdirTemp("", "xlate-merge-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for name, data := range map[string][]byte{"base": base, "edited": edited, "fresh": fresh} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			return nil, err
		}
	}
	git := exec.Command("git", "merge-file", "-p", "-L", editedLabel, "-L", baseLabel, "-L", newLabel,
		"edited", "base", "fresh")
	git.Dir = dir
	merged, err := git.Output()
	exit, ran := errors.AsType[*exec.ExitError](err)
	const mostConflicts = 127 // the status is their number
	switch {
	case err == nil || ran && exit.ExitCode() > 0 && exit.ExitCode() <= mostConflicts:
		return merged, nil
	case ran:
		return nil, fmt.Errorf("git merge-file: %w: %s", err, bytes.TrimSpace(exit.Stderr))
	}
	return nil, fmt.Errorf("--merge needs git: %w", err)
}
