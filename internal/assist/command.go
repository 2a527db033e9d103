package assist

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"xlate/internal/rewrite"
)

// checkTestCommand makes sure that the command passes without proposals, or else it could reject right ones.
func checkTestCommand(ctx context.Context, w *rewrite.Workspace, o Options) error {
	failed, err := runTests(ctx, w, w.Current, o)
	if failed != nil {
		return fmt.Errorf("before any proposal, %s", failed.text)
	}
	return err
}

// runTests runs the user's command in a scratch copy of the root folder that holds the given version.
func runTests(ctx context.Context, w *rewrite.Workspace, version *rewrite.Analysis, o Options) (_ *failure, err error) {
	if o.TestCommand == "" {
		return nil, nil
	}
	scratch, err := os.MkdirTemp("", "xlate-assist-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	if err := w.CopyTo(scratch, version); err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, o.TestTimeout)
	defer cancel()
	var printed tail
	cmd := exec.CommandContext(limited, "/bin/sh", "-c", o.TestCommand)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = scratch, &printed, &printed, time.Second
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, o.KeyVariable+"=") || strings.HasPrefix(entry, o.OtherKey+"=")
	})
	// A wrong proposal may loop for ever, in a process that the shell started.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case cmd.ProcessState == nil:
		return nil, err
	case cmd.ProcessState.Success():
		return nil, nil
	case limited.Err() != nil:
		return failf(gateTests, "the test command did not finish within %s", o.TestTimeout), nil
	}
	// The scratch folder's name is new in every run, and would keep a retry from being found in the cache.
	text := strings.ReplaceAll(string(printed), scratch, ".")
	return failf(gateTests, "the test command ends with %s: %s", cmd.ProcessState, text[max(len(text)-200, 0):]), nil
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	const kept = 4 << 10
	*t = append(*t, data...)
	*t = (*t)[max(len(*t)-kept, 0):]
	return len(data), nil
}
