// Package vary translates a project in several configurations, and has the generator merge the results.
package vary

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/variants"
	"xlate/frontend/cpp"
	"xlate/frontend/project"
	"xlate/internal/driver"
	"xlate/support/diag"
	"xlate/support/source"
)

// Result is a translation that holds every combination.
type Result struct {
	Translations []*driver.Translation // their build commands choose the first of Accepted
	Options      []variants.Option
	Accepted     []variants.Combination // those that were read, and reach no #error

	generator variants.Generator
	plain     backends.Build
}

// Build gives the commands that build one combination of the first translation.
func (r *Result) Build(c variants.Combination) backends.Build {
	return r.generator.Choose(r.plain, r.Options, c)
}

// Configure gives the project as one combination sees it.
func Configure(p *project.Project, options []variants.Option, c variants.Combination) *project.Project {
	var flags []string
	for _, o := range options {
		flags = append(flags, "-U"+o.Name)
	}
	flags = append(flags, c.Defines(options)...)
	configured := *p
	configured.Units = slices.Clone(p.Units)
	for i := range configured.Units {
		u := &configured.Units[i]
		u.Flags, u.Preprocess.Defines = slices.Concat(u.Flags, flags), slices.Concat(u.Preprocess.Defines, flags)
	}
	return &configured
}

// Describe names a combination in a message.
func Describe(options []variants.Option, c variants.Combination) string {
	if flags := c.Defines(options); flags != nil {
		return strings.Join(flags, " ")
	}
	return "every option off"
}

// run is the state of one call of Translate.
type run struct {
	variants.Space
	project   *project.Project
	options   driver.Options
	generator variants.Generator
	diags     *diag.List

	cache    *cpp.Cache
	rows     []*row
	own      []*source.File // of all rows
	taken    map[place]bool // the branches that some row takes
	named    map[string]bool
	reported map[string]bool
	first    []*driver.Translation // of the first row that is accepted
	spaces   []*variants.Space     // of the last merge, for each program
}

// errReported stands for errors that are in the diagnostics.
var errReported = errors.New("reported")

// Translate is driver.Translate for every combination of the options. It gives nil after errors.
func Translate(p *project.Project, o driver.Options, options []variants.Option, diags *diag.List) *Result {
	generator, ok := o.Generator.(variants.Generator)
	if !ok {
		diags.Errorf(source.Pos{}, "this target cannot keep options")
		return nil
	}
	r := newRun(p, options, diags)
	r.options, r.generator = o, generator
	r.options.Elsewhere = func(pos source.Pos) bool { return r.taken[place{pos.File.Abs, pos.Off}] }
	translate := r.translateAll
	if combinations(options) > MaxCombinations {
		translate = r.compose
	}
	merged, err := translate()
	if err != nil {
		r.fail(err)
		return nil
	}
	for _, option := range options {
		if !r.named[option.Name] {
			diags.Warnf(source.Pos{}, "nothing tests or uses %s, so varying it changes nothing", option.Name)
		}
	}
	return r.result(merged)
}

func (r *run) fail(err error) {
	if !errors.Is(err, errReported) {
		r.diags.Errorf(source.Pos{}, "%v", err)
	}
}

func (r *run) allRefused() error {
	return fmt.Errorf("every combination stops at an #error, such as %s", r.rows[0].refusal)
}

func (r *run) readAll() error {
	return r.read(every(r.Options, allOf(r.Options), make(variants.Combination, len(r.Options))))
}

func (r *run) translateAll() ([][]backends.File, error) {
	if err := r.readAll(); err != nil {
		return nil, err
	}
	return r.merge()
}

// merge translates the rows that are new, and gives the merged files of each program.
func (r *run) merge() (merged [][]backends.File, err error) {
	for _, row := range r.rows {
		if err := r.translate(row); err != nil {
			return nil, err
		}
	}
	if r.first == nil {
		return nil, r.allRefused()
	}
	r.spaces = nil
	for program := range r.first {
		space := &variants.Space{Options: r.Options, Rows: r.Rows}
		p := &variants.Project{Space: space, Refusals: r.refusals(space), LineWidth: r.options.Config.Style.LineWidth}
		p.Sampled = r.options.Annotate != nil
		for _, row := range r.rows {
			p.Files = append(p.Files, row.files(program))
		}
		var files []backends.File
		merge := func() { files, err = r.generator.Merge(p) }
		if !driver.Guard(source.Pos{}, "merging the combinations", r.diags, merge) {
			return nil, errReported
		} else if err != nil {
			return nil, err
		}
		merged, r.spaces = append(merged, files), append(r.spaces, space)
	}
	return merged, nil
}

func (r *run) translate(row *row) error {
	if row.refusal != "" || row.outputs != nil {
		return nil
	}
	for _, other := range r.rows {
		if other.outputs != nil && other.fingerprint == row.fingerprint {
			row.outputs = other.outputs
			return nil
		}
	}
	var found diag.List
	translations := driver.Translate(Configure(r.project, r.Options, row.combination), r.options, &found)
	r.pass(&found, row.combination)
	if translations == nil {
		return errReported
	}
	if r.first == nil {
		r.first = translations
	}
	if !slices.EqualFunc(r.first, translations, func(a, b *driver.Translation) bool {
		return a.Folder == b.Folder && reflect.DeepEqual(a.Build, b.Build)
	}) {
		return fmt.Errorf("with %s the files make another program or library, so the two cannot share a project",
			Describe(r.Options, row.combination))
	}
	for i, t := range translations {
		row.outputs = append(row.outputs, t.Output.Files)
		first := r.first[i]
		for _, file := range t.Sources {
			if !slices.ContainsFunc(first.Sources, func(known *source.File) bool { return known.Abs == file.Abs }) {
				first.Sources = append(first.Sources, file)
			}
		}
		if t.Untranslated() > first.Untranslated() {
			first.Program = t.Program
		}
	}
	return nil
}

// pass hands on the messages that no earlier combination gave.
func (r *run) pass(found *diag.List, c variants.Combination) {
	for _, d := range found.Sorted() {
		key := d.Pos.String() + d.Text
		if r.reported[key] {
			continue
		}
		r.reported[key] = true
		if d.Severity == diag.Error || !slices.Equal(c, r.Rows[0]) {
			d.Notes = append(d.Notes, diag.Note{Text: "with " + Describe(r.Options, c)})
		}
		r.diags.Add(d)
	}
}

func (r *run) refusals(space *variants.Space) (refusals []variants.Refusal) {
	var messages []string
	var all variants.Set
	reaching := map[string]variants.Set{}
	for i, row := range r.rows {
		if row.refusal != "" && !slices.Contains(messages, row.refusal) {
			messages = append(messages, row.refusal)
		}
		all, reaching[row.refusal] = all.With(i), reaching[row.refusal].With(i)
	}
	for _, message := range messages {
		refusals = append(refusals, variants.Refusal{When: space.Condition(reaching[message], all), Message: message})
	}
	return refusals
}

func (r *run) result(merged [][]backends.File) *Result {
	result := &Result{Translations: r.first, Options: r.Options, generator: r.generator, plain: r.first[0].Build}
	for _, row := range r.rows {
		if row.refusal == "" {
			result.Accepted = append(result.Accepted, row.combination)
		}
	}
	for i, t := range r.first {
		movePlaces(t.Output, merged[i])
		t.Output.Files, t.Build = merged[i], r.generator.Choose(t.Build, r.Options, result.Accepted[0])
	}
	return result
}

func movePlaces(out backends.Output, merged []backends.File) {
	texts, moved := byPath(merged), map[string][]int{}
	for _, file := range out.Files {
		moved[file.Path] = variants.Moved(file.Text, texts[file.Path])
	}
	for i, p := range out.Places {
		if lines := moved[p.Path]; 0 < p.Line && p.Line <= len(lines) {
			out.Places[i].Line = lines[p.Line-1] + 1
		}
	}
}

func byPath(files []backends.File) map[string]string {
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Path] = file.Text
	}
	return texts
}

// Trials picks the combinations that a check builds: all of a few, or else each setting of each option with the
// others as near to their defaults as the C allows, and the one furthest from the defaults.
func (r *Result) Trials() (trials []variants.Combination) {
	const few = 8
	if len(r.Accepted) <= few {
		return r.Accepted
	}
	distance := func(c variants.Combination) (n int) {
		for _, state := range c {
			n += min(state, 1)
		}
		return n
	}
	sorted := slices.SortedStableFunc(slices.Values(r.Accepted),
		func(a, b variants.Combination) int { return distance(a) - distance(b) })
	tried := map[variants.Test]bool{}
	for i, c := range sorted {
		before := len(tried)
		for option, state := range c {
			tried[variants.Test{Option: option, State: state}] = true
		}
		if len(tried) > before || i == len(sorted)-1 {
			trials = append(trials, c)
		}
	}
	return trials
}
