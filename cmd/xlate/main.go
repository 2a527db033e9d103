// Command xlate translates C into other languages, keeping its macros, comments and structure.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"xlate/frontend/project"
	"xlate/internal/driver"
	"xlate/support/diag"
	"xlate/support/source"
)

// version is set by make dist.
var version string

// exitStatus ends a command whose messages are already among the diagnostics.
type exitStatus int

const (
	statusRefused  exitStatus = 1
	statusUsage    exitStatus = 2
	statusPartial  exitStatus = 3
	statusConflict exitStatus = 4
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func usagef(format string, args ...any) error {
	return &project.UsageError{Text: fmt.Sprintf(format, args...)}
}

// ballast is never touched, so it takes no memory, but it makes the collector wait until the heap has grown by
// as much. Most runs then collect only a few times.
const ballast = 192 << 20

func main() {
	weight := make([]byte, ballast)
	status := run(os.Args[1:])
	runtime.KeepAlive(weight)
	os.Exit(status)
}

func run(args []string) int {
	s := &session{}
	if len(args) == 0 || !strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		s.options.Flags, args = project.SplitArgs(args)
	}
	root := translateCommand(s)
	root.AddCommand(macrosCommand(s), checkCommand(s), captureCommand(s))
	root.Version = buildVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(flagError)
	root.SetArgs(append([]string{}, args...))
	var err error
	if !driver.Guard(source.Pos{}, "running", &s.diags, func() { err = root.Execute() }) {
		err = statusRefused
	}
	status, reported := errors.AsType[exitStatus](err)
	if err != nil && !reported {
		status = statusRefused
		if _, usage := errors.AsType[*project.UsageError](err); usage {
			status = statusUsage
		}
		s.fail(err)
	}
	s.finish()
	return int(status)
}

// fail records each of the errors that err joins.
func (s *session) fail(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			s.fail(each)
		}
		return
	}
	s.diags.Add(diag.Diagnostic{Text: err.Error()})
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version, "unknown")
	}
	return version
}
