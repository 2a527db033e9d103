// Package driver runs the three passes: survey, analyse and build.
package driver

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/frontend/cpp"
	"xlate/frontend/project"
	"xlate/internal/config"
	"xlate/semantic/ir"
	"xlate/semantic/lower"
	"xlate/support/diag"
	"xlate/support/source"
)

// Options are the choices for one run.
type Options struct {
	Files     []string
	Flags     []string // spelled as for gcc
	Database  string
	API       []string // the headers that say what a library's clients may use
	KeepC     []string // the files, folders and libraries of a capture that stay C
	Config    config.Config
	Generator backends.Generator // Survey needs none
	Name      string             // of the result; empty picks one
	Jobs      int                // 0 is one for each processor
	KeepGoing bool
	Bind      []string // folders whose headers are all bound
	Namespace string   // under which bindings stand

	DumpStage string    // one of Stages
	Dump      io.Writer // receives the IR after DumpStage
	// Progress, if set, is told of each step done out of total. It may be called concurrently.
	Progress func(doing string, total int)
	// Preprocessed, if set, sees each unit before it is parsed. It may be called concurrently.
	Preprocessed func(*cpp.Unit)
	// Elsewhere, if set, tells the branches that another configuration translates, and that so need no comment.
	Elsewhere func(directive source.Pos) bool
	// Joint, if set, makes the translation that of a joint program.
	Joint Joint

	Verify       bool   // check the IR after every stage
	OnlyLowering string // run just this lowering, and those that it needs
}

func (o Options) jobs() int { return cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)) }

func (o Options) advance(doing string, total int) {
	if o.Progress != nil {
		o.Progress(doing, total)
	}
}

// The stages that are not lowerings.
const (
	stageLink   = "link"
	stageMacros = "macros"
	stageInfer  = "infer"
	// StageFinal is the IR that the generator is given.
	StageFinal = "final"
)

// Stages lists, in order, the points at which the IR can be dumped.
func Stages() []string {
	return slices.Concat([]string{stageLink, stageMacros, stageInfer}, lower.Stages(), []string{StageFinal})
}

// Load finds the units that the options name. Its error is a *project.UsageError if the command line is at fault.
func Load(o Options, diags *diag.List) (*project.Project, error) {
	p, err := project.Load(project.Input{
		Files: o.Files, Flags: o.Flags, Database: o.Database,
		Std: o.Config.Dialect.Std, UnsignedChar: o.Config.Dialect.Char == "unsigned",
		SignedChar:  o.Config.Dialect.Char == "signed",
		IncludeDirs: o.Config.Input.IncludeDirs, Defines: o.Config.Input.Defines,
	}, diags)
	if err != nil {
		return nil, err
	}
	return p, prepareBindings(p, o)
}

// TraceVariable names the environment variable that adds Go's stack to the message of an internal error.
const TraceVariable = "XLATE_TRACE"

// Guard runs step and reports a panic in it as an internal error: at the place that the panic names, or else
// at pos. It tells whether step returned.
func Guard(pos source.Pos, doing string, diags *diag.List, step func()) (returned bool) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		fault := &ir.Fault{Pos: pos, Cause: cause, Stack: debug.Stack()}
		if err, ok := cause.(error); ok {
			errors.As(err, &fault)
		}
		text, _, _ := strings.Cut(fmt.Sprint(fault.Cause), "\ngoroutine ")
		note := "this is a fault in xlate; set " + TraceVariable + "=1 for the details that a bug report needs"
		if os.Getenv(TraceVariable) != "" {
			note = fmt.Sprintf("%v\n%s", fault.Cause, fault.Stack)
		}
		diags.Add(diag.Diagnostic{
			Pos:   cmp.Or(fault.Pos, pos),
			Text:  fmt.Sprintf("internal error while %s: %s", doing, text),
			Notes: []diag.Note{{Text: note}},
		})
	}()
	step()
	return true
}
