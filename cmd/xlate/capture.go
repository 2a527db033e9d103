package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"xlate/frontend/captured"
	"xlate/internal/capture"
	"xlate/internal/output"
)

const captureHelp = `Runs a build and records every compile, archive and link, so that xlate -p can translate the
whole project into one workspace. Start from a clean tree: what is up to date is not seen.
Configure probes, and programs that write sources during the build, are left out.

Exit status: that of the build; 1 if it compiled no C; 2 wrong usage.`

const captureExamples = `  xlate capture -o build.json -- make -j8
  xlate capture -o build.json -- cmake --build build --clean-first
  xlate --target=LANGUAGE -o out -p build.json`

func captureCommand(s *session) *cobra.Command {
	var path string
	var keepGenerators bool
	cmd := &cobra.Command{
		Use:     "capture [flags] -- COMMAND...",
		Short:   "Record what a build compiles and links",
		Long:    captureHelp,
		Example: withTarget(captureExamples),
		RunE: func(cmd *cobra.Command, command []string) error {
			if len(command) == 0 || cmd.ArgsLenAtDash() != 0 || len(s.options.Flags) > 0 {
				return usagef("give the build's command after --, as in: xlate capture -o build.json -- make")
			}
			return s.capture(command, path, keepGenerators)
		},
	}
	cmd.Flags().StringVarP(&path, "output", "o", "build.json", "write the capture to `FILE`")
	cmd.Flags().BoolVar(&keepGenerators, "keep-generators", false,
		"keep the programs that wrote sources during the build")
	return cmd
}

func (s *session) capture(command []string, path string, keepGenerators bool) error {
	if err := checkCapturePath(path); err != nil {
		return err
	}
	result, err := capture.Run(command, keepGenerators)
	if failure, failed := errors.AsType[*capture.Failure](err); failed {
		s.fail(failure)
		return exitStatus(failure.Status)
	}
	if err != nil {
		return err
	}
	if err := output.Replace([]output.File{{Path: path, Data: result.Build.Encode()}}); err != nil {
		return err
	}
	programs := 0
	for _, p := range result.Build.Products {
		if p.Kind == captured.Program {
			programs++
		}
	}
	s.say("Captured %s, %s and %s in %s.", count(len(result.Build.Objects), "object"), count(programs, "program"),
		count(len(result.Build.Products)-programs, "library file"), path)
	if len(result.Generators) > 0 {
		for i, generator := range result.Generators {
			result.Generators[i] = filepath.Base(generator)
		}
		s.say("Left out, as generators (--keep-generators keeps them): %s.", strings.Join(result.Generators, ", "))
	}
	s.say("Translate it with: xlate --target=LANGUAGE -p %s", shellquote.Join(path))
	return nil
}

// checkCapturePath runs before the build, which may be long.
func checkCapturePath(path string) error {
	text, err := os.ReadFile(path)
	if errors.Is(err, os.ErrNotExist) || err == nil && len(text) == 0 {
		return nil
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	if build, _ := captured.Decode(text); build == nil {
		return fmt.Errorf("%s exists and is not a capture; remove it, or choose another file with -o", path)
	}
	return nil
}
