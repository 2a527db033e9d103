// Package check builds a C program and its translation, runs both and finds where they differ.
package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"xlate/support/diag"
)

// Outcome is what one run of a program showed.
type Outcome struct {
	Stdout, Stderr []byte
	Ending         string // "exit status 0", "signal: segmentation fault"
}

// Invocation is how both programs are run.
type Invocation struct {
	Name    string // argv[0], the same for both
	Args    []string
	Dir     string
	Stdin   []byte
	Timeout time.Duration
}

const maxOutput = 256 << 20

// boundedBuffer refuses more than maxOutput bytes, which ends a program that prints for ever.
type boundedBuffer struct {
	data []byte
	stop context.CancelCauseFunc
}

func (b *boundedBuffer) Write(data []byte) (int, error) {
	if len(b.data)+len(data) > maxOutput {
		err := fmt.Errorf("printed over %d MB", maxOutput>>20)
		b.stop(err)
		return 0, err
	}
	b.data = append(b.data, data...)
	return len(data), nil
}

// Run runs the executable. It fails only if the program cannot start or has to be stopped.
func (in Invocation) Run(ctx context.Context, executable string) (Outcome, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, in.Timeout, fmt.Errorf("did not finish within %s", in.Timeout))
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	stdout, stderr := boundedBuffer{stop: stop}, boundedBuffer{stop: stop}
	cmd := exec.CommandContext(ctx, executable, in.Args...)
	cmd.Args[0], cmd.Dir, cmd.WaitDelay = in.Name, in.Dir, time.Second
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(in.Stdin), &stdout, &stderr
	err := cmd.Run()
	if ctx.Err() != nil {
		return Outcome{}, context.Cause(ctx)
	}
	if cmd.ProcessState == nil {
		return Outcome{}, err
	}
	return Outcome{stdout.data, stderr.data, strings.TrimSuffix(cmd.ProcessState.String(), " (core dumped)")}, nil
}

// Build runs a build command in dir. Its error holds the end of what the command printed.
func Build(ctx context.Context, dir string, command []string) error {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	printed, err := cmd.CombinedOutput()
	var exit *exec.ExitError
	if !errors.As(err, &exit) {
		return err
	}
	const shown = 4000
	if len(printed) > shown {
		printed = append([]byte("..."), printed[len(printed)-shown:]...)
	}
	return fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, bytes.TrimSpace(printed))
}

// Difference describes the first way in which the translation's outcome differs, or is empty.
func Difference(original, translation Outcome) string {
	if d := streamDifference("standard output", original.Stdout, translation.Stdout); d != "" {
		if original.Ending != translation.Ending {
			d += "the translation ended with " + translation.Ending + "\n"
		}
		return d
	}
	if original.Ending != translation.Ending {
		return sideBySide("the programs end differently", original.Ending, translation.Ending)
	}
	return streamDifference("standard error", original.Stderr, translation.Stderr)
}

func streamDifference(stream string, a, b []byte) string {
	if bytes.Equal(a, b) {
		return ""
	}
	at := 0
	for at < len(a) && at < len(b) && a[at] == b[at] {
		at++
	}
	lineStart := bytes.LastIndexByte(a[:at], '\n') + 1
	excerpt := func(data []byte) string {
		if lineStart == len(data) {
			return "(nothing more)"
		}
		const context = 60
		data = data[max(lineStart, at-context):min(len(data), at+context)]
		if end := bytes.IndexByte(data, '\n'); end >= 0 {
			data = data[:end+1]
		}
		return fmt.Sprintf("%q", data)
	}
	line := bytes.Count(a[:at], []byte("\n")) + 1
	return sideBySide(fmt.Sprintf("%s differs at line %d, column %d", stream, line, at-lineStart+1), excerpt(a),
		excerpt(b))
}

func sideBySide(title, original, translation string) string {
	return diag.Printable(fmt.Sprintf("%s\n  original:    %s\n  translation: %s\n", title, original, translation))
}
