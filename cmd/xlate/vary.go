package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"xlate/backends/variants"
	"xlate/frontend/project"
	"xlate/internal/check"
	"xlate/internal/driver"
	"xlate/internal/vary"
)

// variation holds the options that stay open.
type variation struct {
	offered bool // by the command at hand
	given   []string
	options []variants.Option
	result  *vary.Result // nil if there are none
}

func (v *variation) flag(cmd *cobra.Command) {
	cmd.PreRun = func(*cobra.Command, []string) { v.offered = true }
	cmd.Flags().StringArrayVar(&v.given, "vary", nil,
		"keep the conditionals on the macro `NAME`, or NAME=1,2,3, to be chosen at build time (repeatable)")
}

// translateVaried makes one translation for all combinations, if there are options. It gives nil after errors.
func (s *session) translateVaried(p *project.Project) (translations []*driver.Translation, err error) {
	v := &s.variation
	v.options, err = variants.ParseOptions(slices.Concat(s.options.Config.Input.Vary, v.given))
	switch {
	case err != nil:
		return nil, usagef("%v", err)
	case v.options == nil || !v.offered:
		return driver.Translate(p, s.options, &s.diags), nil
	case s.options.DumpStage != "":
		return nil, usagef("--dump-ir shows one configuration: choose it with -D, and vary nothing")
	case p.Capture != nil:
		return nil, usagef("a captured build is one configuration: to vary options, name the files of one program")
	}
	v.result = vary.Translate(p, s.options, v.options, &s.diags)
	if v.result == nil {
		return nil, nil
	}
	return v.result.Translations, nil
}

// compareVaried is compare for each option on and off. It stops at the first difference.
func (s *session) compareVaried(
	ctx context.Context, p *project.Project, t *driver.Translation, in check.Invocation, scratch string,
) error {
	r := s.variation.result
	if r == nil {
		return s.compare(ctx, p, t, in, scratch)
	}
	for i, c := range r.Trials() {
		dir := filepath.Join(scratch, strconv.Itoa(i))
		if err := os.Mkdir(dir, 0o700); err != nil {
			return err
		}
		fmt.Printf("With %s:\n", vary.Describe(r.Options, c))
		chosen := *t
		chosen.Units = vary.Configure(&project.Project{Units: t.Units}, r.Options, c).Units
		chosen.Build = r.Build(c)
		if err := s.compare(ctx, p, &chosen, in, dir); err != nil {
			return err
		}
	}
	return nil
}
