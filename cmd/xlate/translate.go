package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"xlate/backends/registry"
	"xlate/internal/config"
	"xlate/internal/driver"
	"xlate/internal/output"
	"xlate/internal/report"
	"xlate/internal/vary"
	"xlate/semantic/ir"
	"xlate/support/diag"
	"xlate/support/source"
)

const translateHelp = `xlate translates C into a project that builds untouched, behaves like gcc's build and still
reads like the original: the same files, names, comments, macros and control structure.

Sources with a main give a program, sources without give a library, and headers give bindings.

Compiler flags are spelled as for gcc and may stand anywhere:
  -I -isystem -include -D -U -std= -funsigned-char -fsigned-char -l -L

Exit status: 0 done; 1 the input was refused; 2 wrong usage or configuration;
3 partly translated, under --keep-going; 4 merged with conflicts, under --merge.`

const translateExamples = `  xlate --target=LANGUAGE -o out main.c util.c -Iinclude -lm
  xlate --target=LANGUAGE -o out -p build/compile_commands.json --report report.html
  xlate --target=LANGUAGE -o out -p build.json --keep-c src/parser.c --merge
  xlate --target=LANGUAGE -o bindings /usr/include/zlib.h -lz
  xlate check --target=LANGUAGE main.c util.c -- --verbose input.txt`

// withTarget makes examples runnable by naming a real target in each. The targets take turns, and C comes last.
func withTarget(examples string) string {
	names := registry.Names()
	for i := 1; strings.Contains(examples, "LANGUAGE"); i++ {
		examples = strings.Replace(examples, "LANGUAGE", names[i%len(names)], 1)
	}
	return examples
}

// translation holds the flags of the main command.
type translation struct {
	*session
	dir, report         string
	force, merge, quiet bool
}

func translateCommand(s *session) *cobra.Command {
	t := &translation{session: s}
	cmd := &cobra.Command{
		Use:     "xlate --target=LANGUAGE [flags] [compiler flags] FILE...",
		Long:    translateHelp,
		Example: withTarget(translateExamples),
		Args:    cobra.ArbitraryArgs,
		RunE:    func(_ *cobra.Command, files []string) error { return t.run(files) },
	}
	s.inputFlags(cmd)
	s.variation.flag(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&t.dir, "output", "o", "", "write the project in `DIR` (default: NAME-LANGUAGE)")
	flags.StringVar(&s.options.Name, "name", "",
		"the `NAME` of the program or library (default: that of the file with main)")
	flags.StringArrayVar(&s.options.Bind, "bind", nil,
		"bind every header that is reached under `DIR`, however it is included (repeatable)")
	flags.StringVar(&s.options.Namespace, "namespace", "", "put all of the bindings under the one `NAME`")
	flags.BoolVarP(&s.options.KeepGoing, "keep-going", "k", false,
		"leave a function that cannot be translated as an external declaration")
	flags.BoolVar(&t.force, "force", false, "overwrite files that xlate did not write, or that have changed since")
	flags.StringArrayVar(&s.options.KeepC, "keep-c", nil,
		"leave this source, folder or library of a capture in C, and link it with the rest (`NAME` may be repeated)")
	flags.BoolVar(&t.merge, "merge", false, "keep the edits made in DIR since the last translation")
	flags.StringVar(&t.report, "report", "", "also describe the translation in `FILE`.html or FILE.json")
	flags.BoolVarP(&t.quiet, "quiet", "q", false, "print no closing summary")
	flags.StringVar(&s.options.DumpStage, "dump-ir", "", "print the intermediate form after `STAGE`, and write nothing")
	flags.Lookup("dump-ir").NoOptDefVal = driver.StageFinal
	flags.BoolVar(&s.options.Verify, "verify-ir", false, "check the intermediate form after every stage")
	offer(cmd, "dump-ir", driver.Stages())
	cobra.CheckErr(cmd.MarkFlagDirname("output"))
	cobra.CheckErr(cmd.MarkFlagDirname("bind"))
	return cmd
}

// namespaceName matches what is an identifier in every target.
var namespaceName = regexp.MustCompile(`^[A-Za-z](_?[A-Za-z0-9])*$`)

func (t *translation) checkFlags() error {
	if name := t.options.Name; strings.IndexAny(name, "-.") == 0 || strings.Contains(name, "/") ||
		strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf(`--name %q must be a file name that starts with neither "-" nor "."`, name)
	}
	if name := t.options.Namespace; name != "" && !namespaceName.MatchString(name) {
		return fmt.Errorf("--namespace %q must be letters and digits, with single underscores between them", name)
	}
	if t.merge && t.force {
		return errors.New("--merge keeps edits and --force overwrites them: give only one")
	}
	if t.report != "" {
		if err := report.CheckPath(t.report); err != nil {
			return err
		}
	}
	if t.options.DumpStage != "" {
		return config.Choice("stage", t.options.DumpStage, driver.Stages())
	}
	return nil
}

func (t *translation) run(files []string) error {
	if err := t.checkFlags(); err != nil {
		return usagef("%v", err)
	}
	if t.report != "" && !t.force && !report.Replaceable(t.report) {
		return fmt.Errorf("%s exists and is not a report of xlate; --force overwrites it", t.report)
	}
	t.options.Dump = os.Stdout
	_, translations, err := t.translate(files)
	if err != nil || t.options.DumpStage != "" {
		return err
	}
	t.dir = cmp.Or(t.dir, cmp.Or(t.options.Name, translations[0].Name)+"-"+t.target)
	written, err := t.write(translations)
	if err != nil {
		return err
	}
	if t.report != "" {
		facts := driver.Report(translations, t.target, &t.diags)
		facts.Options = vary.Survey(facts.Sources, t.variation.options)
		data, err := facts.Encode(t.report)
		if err != nil {
			return err
		}
		if err := output.Replace([]output.File{{Path: t.report, Data: data}}); err != nil {
			return err
		}
	}
	var status error
	for _, each := range translations {
		if each.Untranslated() > 0 {
			status = statusPartial
		}
		if !t.quiet {
			t.summarise(each)
		}
	}
	if len(written.Merged) > 0 && !t.quiet {
		t.say("Kept your edits in %s.", count(len(written.Merged), "file"))
	}
	if len(written.Conflicts) > 0 {
		status = statusConflict
	}
	return status
}

func (t *translation) write(translations []*driver.Translation) (output.Result, error) {
	folder := driver.Folder(translations, t.dir)
	folder.Force, folder.Merge = t.force, t.merge
	written, err := folder.Write()
	build := translations[0].Build
	if at := strings.IndexAny(t.dir, build.Unquotable); at >= 0 && err == nil {
		t.diags.Warnf(source.Pos{}, "the path %s holds %c, so %s cannot link it from another folder: build it in place",
			t.dir, t.dir[at], build.Command[0])
	}
	for _, path := range written.KeptStale {
		t.diags.Warnf(source.Pos{}, "%s is no longer generated; it stays because it was edited", path)
	}
	for _, path := range written.Restored {
		t.diags.Warnf(source.Pos{}, "%s had been removed; it is back because its translation has changed", path)
	}
	for _, path := range written.Conflicts {
		t.diags.Errorf(source.Pos{}, "%s: your edits and the new translation clash; choose between the lines "+
			"that <<<<<<< and >>>>>>> mark", path)
	}
	return written, err
}

func (t *translation) summarise(each *driver.Translation) {
	invoked, kept, noun := 0, 0, "invoked macro"
	bindings := each.Program.Kind == ir.Bindings // they offer the macros that nothing invokes too
	if bindings {
		noun = "macro"
	}
	for _, v := range each.Verdicts {
		if v.Uses > 0 || bindings && len(v.Macro.Body) > 0 {
			invoked++
		}
		if v.Kept > 0 || bindings && v.Rule != "" && len(v.Macro.Body) > 0 {
			kept++
		}
	}
	dir := filepath.Join(t.dir, each.Folder)
	t.say("Translated %s into %s: %s, %d of %s kept, %s.", count(len(each.Sources), "C file"), dir,
		count(len(each.Output.Files), "file"), kept, count(invoked, noun),
		count(t.diags.Count(diag.Warning), "warning"))
	if left := each.Untranslated(); left > 0 {
		t.say("%s not translated: supply the missing code before you link.", count(left, "function"))
	}
	if w := each.Program.Workspace; w != nil {
		t.describe(w, each.LeftOut)
	}
	t.say("Build it with: %s && %s", shellquote.Join("cd", dir), shellquote.Join(each.Build.Command...))
}

func (t *translation) describe(w *ir.Workspace, leftOut []string) {
	var built []string
	for _, product := range w.Products {
		built = append(built, t.options.Generator.BuildWorkspace(product).Artifact)
	}
	t.say("The workspace builds %s.", some(built))
	if len(leftOut) > 0 {
		t.say("No program or library needs %s; --api HEADER makes a library of a whole archive.", some(leftOut))
	}
}

// some lists the first few.
func some(names []string) string {
	const most = 6
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return strings.Join(names, ", ")
}
