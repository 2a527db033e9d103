package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"xlate/frontend/project"
	"xlate/internal/check"
	"xlate/internal/driver"
	"xlate/semantic/ir"
)

const checkHelp = `Builds the C program and its translation in a scratch folder, runs both with the same
arguments and standard input, and shows the first difference in standard output, exit status
or standard error. Both run in the current folder, the original first.

Exit status: 0 they behave alike; 1 they differ, or one could not be built; 2 wrong usage.`

const checkExamples = `  xlate check --target=LANGUAGE main.c util.c -lm
  xlate check --target=LANGUAGE -p compile_commands.json -- --level 9 < input.txt`

func checkCommand(s *session) *cobra.Command {
	var invocation check.Invocation
	var keep string
	cmd := &cobra.Command{
		Use:     "check --target=LANGUAGE [flags] [compiler flags] FILE... [-- ARGUMENTS]",
		Short:   "Run a program and its translation, and compare what they do",
		Long:    checkHelp,
		Example: withTarget(checkExamples),
		RunE: func(cmd *cobra.Command, files []string) error {
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				files, invocation.Args = files[:dash], files[dash:]
			}
			return s.check(files, invocation, keep)
		},
	}
	s.inputFlags(cmd)
	s.variation.flag(cmd)
	cmd.Flags().DurationVar(&invocation.Timeout, "timeout", 5*time.Minute,
		"stop a program that runs for longer than this")
	cmd.Flags().StringVar(&keep, "keep", "", "build in this new `FOLDER`, and leave both programs there")
	cmd.Flags().BoolVar(&s.claims, "claims", false,
		"run C that checks what was proved or asserted of each pointer, in place of the translation")
	return cmd
}

func (s *session) check(files []string, invocation check.Invocation, keep string) (err error) {
	if s.claims && s.target == "" {
		s.target = defaultJudged()
	}
	p, translations, err := s.translate(files)
	if err != nil {
		return err
	}
	t := translations[0]
	if len(translations) > 1 || t.Program.Kind != ir.Executable {
		return usagef("check needs a program with exactly one main")
	}
	if w := t.Program.Workspace; w != nil {
		if slices.ContainsFunc(w.Products[0].Kept, func(kept *ir.Kept) bool { return !kept.Extracted }) {
			return usagef("check needs a program that is translated whole")
		}
		p.Libs, p.LibDirs = w.Products[0].Libs, w.Products[0].LibDirs
	}
	if _, err := exec.LookPath(t.Build.Command[0]); err != nil {
		return fmt.Errorf("%s is needed to build the translation, and was not found: %s", t.Build.Command[0],
			t.Build.Install)
	}
	invocation.Name = t.Name
	if !term.IsTerminal(int(os.Stdin.Fd())) {
		invocation.Stdin, err = io.ReadAll(os.Stdin)
		if err != nil {
			return fmt.Errorf("cannot read standard input: %w", err)
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	scratch := keep
	if keep == "" {
		scratch, err = os.MkdirTemp("", "xlate-check-")
		defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	} else {
		err = os.Mkdir(keep, 0o777)
	}
	if err != nil {
		return err
	}
	scratch, err = filepath.Abs(scratch)
	if err != nil {
		return err
	}
	return s.compareVaried(ctx, p, t, invocation, scratch)
}

func (s *session) compare(
	ctx context.Context, p *project.Project, t *driver.Translation, in check.Invocation, scratch string,
) error {
	const steps = 4
	step := func(doing string) {
		if s.options.Progress != nil {
			s.progress.advance(doing, steps)
		}
	}
	step("building the C")
	original, err := check.BuildOriginal(ctx, p, t.Units, scratch)
	if err != nil {
		return fmt.Errorf("the original does not build: %w", err)
	}
	step("building")
	dir := filepath.Join(scratch, "translation")
	if _, err := driver.Write([]*driver.Translation{t}, dir, false); err != nil {
		return err
	}
	if err := check.Build(ctx, dir, t.Build.Command); err != nil {
		return fmt.Errorf("the translation does not build: %w", err)
	}
	step("running")
	want, err := in.Run(ctx, original)
	if err != nil {
		return fmt.Errorf("the original: %w", err)
	}
	got, err := in.Run(ctx, filepath.Join(dir, t.Build.Artifact))
	if err != nil {
		return fmt.Errorf("the translation: %w", err)
	}
	s.progress.clear()
	if broken := check.BrokenClaim(&got); s.claims && broken != "" {
		fmt.Print(broken)
		return statusRefused
	}
	if difference := check.Difference(want, got); difference != "" {
		fmt.Print(difference)
		return statusRefused
	}
	if s.claims {
		fmt.Print("Every claim held. ")
	}
	fmt.Printf("Same behaviour: %s on standard output, %d on standard error, %s.\n",
		count(len(got.Stdout), "byte"), len(got.Stderr), got.Ending)
	return nil
}
