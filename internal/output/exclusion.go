package output

import (
	"errors"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"
)

// lockFolder makes dir and waits until no other run holds it. The lock is on the folder itself, so it leaves no file
// behind, and it ends with the process. Unlocking removes the folders that were made in vain.
func lockFolder(dir string) (unlock func(), err error) {
	var made []func() error
	for {
		err := makeFolders(dir, &made)
		if err != nil {
			return nil, err
		}
		folder, err := os.Open(dir)
		if err != nil {
			return nil, err
		}
		// Some network file systems have no locks; a run there goes on as if alone.
		for errors.Is(syscall.Flock(int(folder.Fd()), syscall.LOCK_EX), syscall.EINTR) {
			continue
		}
		if isStill(folder, dir) {
			return func() {
				for _, remove := range slices.Backward(made) {
					_ = remove() // it fails on a folder that holds anything
				}
				_ = folder.Close() // it was only read
			}, nil
		}
		_ = folder.Close() // the run before this one failed, and removed it
	}
}

func isStill(folder *os.File, path string) bool {
	opened, openedErr := folder.Stat()
	named, namedErr := os.Stat(path)
	return openedErr != nil || namedErr == nil && os.SameFile(opened, named)
}

// holdSignals puts off an interrupt until release is called, so that writing is finished or undone first.
func holdSignals() (release func()) {
	caught := make(chan os.Signal, 1)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(caught, s)
		}
	}
	return func() {
		signal.Stop(caught)
		select {
		case s := <-caught:
			_ = syscall.Kill(os.Getpid(), s.(syscall.Signal)) // a process may always signal itself
			time.Sleep(time.Second)                           // another thread may be the one to take it
		default:
		}
	}
}
