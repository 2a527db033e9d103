package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"xlate/backends/registry"
	"xlate/frontend/project"
	"xlate/internal/config"
	"xlate/internal/driver"
	"xlate/support/diag"
)

// session holds what all commands share: the flags that name the input, and the messages.
type session struct {
	claims     bool // check what is proved of pointers
	options    driver.Options
	configPath string
	target     string
	order      string
	variation  variation

	diags   diag.List
	summary []string // printed after the diagnostics

	progress progress
}

// inputFlags adds the flags that load reads.
func (s *session) inputFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&s.target, "target", "t", "", "the `LANGUAGE` to write: "+strings.Join(registry.Names(), ", "))
	flags.StringVarP(&s.options.Database, "compile-commands", "p", "",
		"take the files and their flags from this capture or compilation database `FILE`")
	flags.StringArrayVar(&s.options.API, "api", nil,
		"clients may use only what this `HEADER` declares, so export nothing else (may be repeated)")
	flags.StringVar(&s.configPath, "config", "",
		"the configuration `FILE` (default: "+config.DefaultFile+", if it exists)")
	flags.StringVar(&s.order, "eval-order", "",
		"the `ORDER` of operands and arguments: "+strings.Join(config.EvaluationOrders, ", "))
	flags.IntVarP(&s.options.Jobs, "jobs", "j", 0, "use at most `N` processors (default: all)")
	offer(cmd, "target", registry.Names())
	offer(cmd, "eval-order", config.EvaluationOrders)
	cmd.ValidArgsFunction = cobra.FixedCompletions([]string{"c", "h"}, cobra.ShellCompDirectiveFilterFileExt)
}

func offer(cmd *cobra.Command, flag string, values []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag,
		cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}

func flagError(cmd *cobra.Command, err error) error {
	text := err.Error()
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var valid []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { valid = append(valid, "--"+f.Name) })
		text = fmt.Sprintf("%s; did you mean %s?", text, config.Nearest("--"+unknown.GetSpecifiedName(), valid))
	}
	return usagef("%s (see %s --help)", text, cmd.CommandPath())
}

// load checks the input flags, reads the configuration into s.options and finds the units.
func (s *session) load(files []string) (*project.Project, error) {
	s.options.Config = config.Load(s.configPath, &s.diags)
	if s.diags.HasErrors() {
		return nil, statusUsage
	}
	dialect := &s.options.Config.Dialect
	dialect.EvaluationOrder = cmp.Or(s.order, dialect.EvaluationOrder)
	if err := config.Choice("evaluation order", dialect.EvaluationOrder, config.EvaluationOrders); err != nil {
		return nil, usagef("%v", err)
	}
	if s.target != "" {
		if err := config.Choice("target", s.target, registry.Names()); err != nil {
			return nil, usagef("%v", err)
		}
		s.options.Generator = registry.Find(s.target)
	}
	if s.options.Jobs < 0 {
		return nil, usagef("-j needs a positive number")
	}
	s.options.Jobs = min(s.options.Jobs, runtime.GOMAXPROCS(0))
	if s.options.Jobs > 0 {
		runtime.GOMAXPROCS(s.options.Jobs)
	}
	if onTerminal() && s.options.DumpStage == "" {
		s.progress.start(os.Stderr, patience)
		s.options.Progress = s.progress.advance
	}
	s.options.Files = files
	p, err := driver.Load(s.options, &s.diags)
	if err == nil && p.Capture == nil && len(s.options.KeepC) > 0 {
		return nil, usagef("--keep-c needs -p with a file that xlate capture wrote")
	}
	return p, err
}

// translate is load, and then all three passes.
func (s *session) translate(files []string) (*project.Project, []*driver.Translation, error) {
	if s.target == "" {
		return nil, nil, usagef("choose a language with --target=%s (see xlate --help)",
			strings.Join(registry.Names(), "|"))
	}
	p, err := s.load(files)
	if err != nil {
		return nil, nil, err
	}
	if err := s.prepareClaims(); err != nil {
		return nil, nil, err
	}
	translations, err := s.translateVaried(p)
	s.progress.clear()
	if err != nil {
		return nil, nil, err
	}
	if translations == nil {
		s.say("%s; nothing was written", count(s.diags.Count(diag.Error), "error"))
		return nil, nil, statusRefused
	}
	return p, translations, nil
}

func onTerminal() bool { return term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" }

// say adds a line to the closing summary.
func (s *session) say(format string, args ...any) {
	s.summary = append(s.summary, fmt.Sprintf(format, args...))
}

// finish prints the diagnostics and the summary.
func (s *session) finish() {
	s.progress.clear()
	if s.diags.Render(os.Stderr, onTerminal() && os.Getenv("NO_COLOR") == "") != nil {
		return
	}
	for _, line := range s.summary {
		fmt.Fprintln(os.Stderr, diag.Printable(line))
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
