//go:build !linux

package capture

import (
	"errors"
	"syscall"
)

func trace([]string, *recorder) (syscall.WaitStatus, error) {
	return 0, errors.New("xlate capture runs only on Linux")
}
