package output

import (
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// Update is Replace for files that exist and are the user's own. One that has further hard links, or another owner
// or group than a new file would get, is written where it is, so that it stays the same file. Its old bytes lie
// beside it meanwhile, as .NAME.xlate-old, where a crash would leave them.
func Update(files []File) (err error) {
	held := make(chan os.Signal, 1) // an interrupt must not leave a file half written, and all is over in a moment
	signal.Notify(held, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(held)
	var renamed []File
	for _, file := range files {
		info, statErr := os.Stat(file.Path)
		if statErr != nil || survivesRenaming(info, filepath.Dir(file.Path)) {
			renamed = append(renamed, file)
			continue
		}
		old, readErr := os.ReadFile(file.Path)
		spare := filepath.Join(filepath.Dir(file.Path), "."+filepath.Base(file.Path)+".xlate-old")
		if cause := errors.Join(readErr, writeInPlace(spare, old, os.O_CREATE|os.O_EXCL)); cause != nil {
			return failure(file.Path, cause)
		}
		defer func() {
			if now, _ := os.ReadFile(file.Path); err == nil || string(now) == string(old) ||
				writeInPlace(file.Path, old, 0) == nil {
				_ = os.Remove(spare) // a spare copy does no harm
			}
		}()
		cause := writeInPlace(file.Path, file.Data, 0)
		if cause != nil {
			return failure(file.Path, cause)
		}
	}
	return Replace(renamed)
}

func survivesRenaming(info fs.FileInfo, dir string) bool {
	stat, group := info.Sys().(*syscall.Stat_t), uint32(os.Getegid())
	if folder, err := os.Stat(dir); err == nil && folder.Mode()&fs.ModeSetgid != 0 {
		group = folder.Sys().(*syscall.Stat_t).Gid
	}
	return stat.Nlink == 1 && stat.Uid == uint32(os.Geteuid()) && stat.Gid == group
}

func writeInPlace(path string, data []byte, flags int) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Truncate(int64(len(data))), file.Sync(), file.Close())
}
