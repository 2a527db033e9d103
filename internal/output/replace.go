// Package output writes files so that no failure leaves one half written, and no edit is lost.
package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// File is a path and the bytes that it should hold.
type File struct {
	Path string
	Data []byte
}

// Replace writes all the files or none. Each is written beside its place first, and only when all are
// complete are they renamed, in order. An existing file keeps its permissions, and a new script can be run.
func Replace(files []File) error {
	defer holdSignals()()
	return replace(files)
}

func replace(files []File) (err error) {
	var undo []func() error
	defer func() {
		if err != nil {
			for _, step := range slices.Backward(undo) {
				_ = step() // the first error is the one to report
			}
		}
	}()
	for _, file := range files {
		if err := makeFolders(filepath.Dir(file.Path), &undo); err != nil {
			return failure(file.Path, err)
		}
		undo = append(undo, func() error { return os.Remove(stagingPath(file.Path)) })
		if err := stage(file); err != nil {
			return failure(file.Path, err)
		}
	}
	for _, file := range files {
		old, readErr := os.ReadFile(file.Path)
		if err := os.Rename(stagingPath(file.Path), file.Path); err != nil {
			return failure(file.Path, err)
		}
		if readErr == nil {
			undo = append(undo, func() error { return replace([]File{{file.Path, old}}) })
		} else {
			undo = append(undo, func() error { return os.Remove(file.Path) })
		}
	}
	return nil
}

func failure(path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

const stagingSuffix = ".xlate-new"

// stagingPath is the same in every run, so that a run clears what a killed one left.
func stagingPath(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+stagingSuffix)
}

func makeFolders(dir string, undo *[]func() error) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := makeFolders(filepath.Dir(dir), undo); err != nil {
		return err
	}
	*undo = append(*undo, func() error { return syscall.Rmdir(dir) })
	return os.MkdirAll(dir, 0o777) // another run may be making it too
}

func stage(file File) error {
	path := stagingPath(file.Path)
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	mode := fs.FileMode(0o666)
	if bytes.HasPrefix(file.Data, []byte("#!/")) {
		mode = 0o777
	}
	staged, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = staged.Write(file.Data)
	if old, statErr := os.Stat(file.Path); err == nil && statErr == nil && old.Mode().IsRegular() {
		// A crash must not swap a whole file for an empty one.
		err = errors.Join(staged.Chmod(old.Mode().Perm()), staged.Sync())
	}
	if closeErr := staged.Close(); err == nil {
		err = closeErr
	}
	return err
}
