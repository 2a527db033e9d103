package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"xlate/internal/config"
	"xlate/internal/listing"
	"xlate/internal/rewrite"
	"xlate/support/diag"
)

const macrosHelp = `Lists every macro of a program with what can become of it: the rule that converts it, or the
premise that fails and where.

Without --target the verdicts are those for rewriting the C in place, which --diff shows and
--write does. Only the converted definitions change. The result is checked with xlate's own
front end and with the C compiler under -Wall -Wextra before any file is written.

With --assist, a language model is asked about the refused macros, and its proposals are put
through further checks. Without it, xlate opens no connection.

Exit status: 0 done; 1 the input was refused; 2 wrong usage or configuration.`

const macrosExamples = `  xlate macros main.c util.c -Iinclude
  xlate macros --explain MAX_DEPTH -p compile_commands.json
  xlate macros --target=LANGUAGE --format=json main.c util.c
  xlate macros --diff main.c util.c > macros.patch`

var listingFormats = []string{"table", "json"}

// macros holds the flags of the macros command.
type macros struct {
	*session
	format, explain, root string
	diff, write, headers  bool
	assistance            assistance
}

func macrosCommand(s *session) *cobra.Command {
	m := &macros{session: s}
	cmd := &cobra.Command{
		Use:     "macros [flags] [compiler flags] FILE...",
		Short:   "List a program's macros, or rewrite them as C declarations",
		Long:    macrosHelp,
		Example: withTarget(macrosExamples),
		RunE:    func(_ *cobra.Command, files []string) error { return m.run(files) },
	}
	s.inputFlags(cmd)
	s.variation.flag(cmd)
	flags := cmd.Flags()
	flags.Lookup("target").Usage = "give the verdicts of a translation into `LANGUAGE`"
	flags.StringVar(&m.format, "format", "", "list the macros in this `FORMAT`: table (the default) or json")
	flags.StringVar(&m.explain, "explain", "", "describe the macro `NAME` in full")
	flags.BoolVar(&m.diff, "diff", false, "print the rewrite as a patch, to be applied in the root folder")
	flags.BoolVar(&m.write, "write", false, "rewrite the files")
	flags.StringVar(&m.root, "root", "", "change no file outside `DIR` (default: the current folder)")
	flags.BoolVar(&m.headers, "rewrite-headers", false,
		"change headers although no main is given, so that other sources may include them")
	m.assistance.addFlags(cmd)
	offer(cmd, "format", listingFormats)
	cobra.CheckErr(cmd.MarkFlagDirname("root"))
	return cmd
}

func (m *macros) checkFlags() error {
	switch {
	case m.diff && m.write:
		return errors.New("choose one of --diff and --write")
	case m.target != "" && (m.diff || m.write):
		return errors.New("--diff and --write rewrite the C itself, so they take no --target")
	case m.explain != "" && (m.diff || m.write):
		return errors.New("--explain goes with neither --diff nor --write; macros.skip chooses the macros to " +
			"leave alone")
	case m.target != "" && m.variation.given != nil:
		return errors.New("a translation judges macros in each combination apart: with --target, choose one with -D")
	case m.diff && m.format != "":
		return errors.New("--diff prints a patch, so it takes no --format")
	}
	return config.Choice("format", cmp.Or(m.format, "table"), listingFormats)
}

func (m *macros) run(files []string) error {
	if err := cmp.Or(m.checkFlags(), m.checkAssistFlags()); err != nil {
		return usagef("%v", err)
	}
	if m.target != "" {
		return m.listTranslation(files)
	}
	p, err := m.load(files)
	if err == nil {
		p, err = m.spread(p)
	}
	if err != nil {
		return err
	}
	if m.assistance.wanted {
		if err := m.assistance.complete(m.options.Config.Assist, &m.diags); err != nil {
			return err
		}
	}
	w, err := rewrite.Open(p, rewrite.Options{Options: m.options, Root: m.root, Headers: m.headers}, &m.diags)
	if errors.Is(err, rewrite.ErrRefused) {
		m.say("%s; nothing was written", count(m.diags.Count(diag.Error), "error"))
		return statusRefused
	} else if err != nil {
		return err
	}
	verdicts, err := w.ApplyRules()
	if err != nil {
		return err
	}
	if m.assistance.dryRun {
		return m.showRequests(w, verdicts)
	}
	list := &listing.Listing{}
	for _, v := range verdicts {
		list.Add(v).Declaration = w.Declaration(v.Macro)
	}
	if m.assistance.wanted {
		if err := m.consult(w, verdicts, list); err != nil {
			return err
		}
	}
	m.progress.clear()
	return m.deliver(w, list)
}

func (m *macros) listTranslation(files []string) error {
	m.variation.ignored = true
	_, translations, err := m.translate(files)
	if err != nil {
		return err
	}
	list := &listing.Listing{Target: m.target}
	for _, t := range translations {
		for _, v := range t.Verdicts {
			if v.Macro.Pos.File != nil {
				list.Add(v).Program = t.Folder
			}
		}
	}
	return m.print(list)
}

func (m *macros) deliver(w *rewrite.Workspace, list *listing.Listing) error {
	if !m.diff && !m.write {
		return m.print(list)
	}
	m.say("%s", list.Summary())
	m.sayWhatWasSpared(list)
	if m.diff {
		_, err := io.WriteString(os.Stdout, w.Diff())
		return err
	}
	if err := w.Write(); err != nil {
		m.summary = nil
		return err
	}
	m.say("Changed %s.", count(w.ChangedFiles(), "file"))
	if m.format != "" {
		return m.print(list)
	}
	return nil
}

func (m *macros) sayWhatWasSpared(list *listing.Listing) {
	spared := map[string]int{}
	for _, e := range list.Macros {
		if e.Refusal != nil {
			spared[e.Refusal.Premise]++
		}
	}
	if n := spared[rewrite.UnknownUsers]; n > 0 {
		m.say("Left alone: %s in headers that other sources may include, as no main is given (see "+
			"--rewrite-headers).", count(n, "macro"))
	}
	if n := spared[rewrite.OutsideProject]; n > 0 {
		m.say("Left alone: %s in system folders or outside the root folder (see --root).", count(n, "macro"))
	}
}

func (m *macros) print(list *listing.Listing) error {
	if m.explain != "" {
		var names []string
		for _, e := range list.Macros {
			names = append(names, e.Name)
		}
		list.Only(m.explain)
		if len(list.Macros) == 0 {
			hint := ""
			if len(names) > 0 {
				hint = fmt.Sprintf("; did you mean %s?", config.Nearest(m.explain, names))
			}
			return usagef("the program defines no macro %s%s", m.explain, hint)
		}
	}
	switch {
	case m.format == "json":
		return list.JSON(os.Stdout)
	case m.explain != "":
		return list.Explain(os.Stdout)
	}
	return list.Table(os.Stdout)
}
