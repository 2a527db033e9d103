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
	given   []string
	ignored bool // by the command at hand
	options []variants.Option
	result  *vary.Result // nil if there are none
}

func (v *variation) flag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&v.given, "vary", nil,
		"cover each setting of the macro `NAME`, or NAME=1,2,3, and keep its conditionals (repeatable)")
}

// readOptions joins the options of the configuration and of the flags.
func (s *session) readOptions(p *project.Project) (err error) {
	v := &s.variation
	if v.ignored {
		return nil
	}
	v.options, err = variants.ParseOptions(slices.Concat(s.options.Config.Input.Vary, v.given))
	switch {
	case err != nil:
		return usagef("%v", err)
	case v.options == nil:
	case s.options.DumpStage != "":
		return usagef("--dump-ir shows one configuration: choose it with -D, and vary nothing")
	case p.Capture != nil:
		return usagef("a captured build is one configuration: to vary options, name the files of one program")
	}
	return nil
}

// spread gives the project with its units once for each combination, if there are options.
func (s *session) spread(p *project.Project) (*project.Project, error) {
	if err := s.readOptions(p); err != nil || s.variation.options == nil {
		return p, err
	}
	spread := vary.Spread(p, s.variation.options, &s.diags)
	if spread == nil {
		return nil, statusRefused
	}
	return spread, nil
}

// translateVaried makes one translation for all combinations, if there are options. It gives nil after errors.
func (s *session) translateVaried(p *project.Project) ([]*driver.Translation, error) {
	if err := s.readOptions(p); err != nil {
		return nil, err
	}
	v := &s.variation
	if v.options == nil {
		return driver.Translate(p, s.options, &s.diags), nil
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
