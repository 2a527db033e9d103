// Package vary translates a project for all combinations of some options. It makes one joint program of as many options
// as it can, translates the settings of the others apart, and has the generator merge the results.
package vary

import (
	"cmp"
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
	"xlate/support/logic"
	"xlate/support/source"
)

// Result is a translation that holds every combination.
type Result struct {
	Translations []*driver.Translation // their build commands choose the first of Trials
	Options      []variants.Option
	Valid        variants.Set // the combinations that reach no #error

	generator variants.Generator
	plain     backends.Build
}

// Build gives the commands that build one combination of the first translation.
func (r *Result) Build(c variants.Combination) backends.Build {
	return r.generator.Choose(r.plain, r.Options, c)
}

// Configure gives the project as one combination sees it.
func Configure(p *project.Project, options []variants.Option, c variants.Combination) *project.Project {
	return configure(p, options, c, allOf(options))
}

// configure sets the options of a group, and leaves the others undefined.
func configure(p *project.Project, options []variants.Option, c variants.Combination, g logic.Group) *project.Project {
	var flags []string
	for i, o := range options {
		if flags = append(flags, "-U"+o.Name); g.Has(i) {
			flags = append(flags, c[i:i+1].Defines(options[i:i+1])...)
		}
	}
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
	cache     *cpp.Cache

	apart   logic.Group         // the options whose settings are translated apart
	reasons []diag.Note         // why
	fixed   map[source.Pos]bool // see joint.Join
	attempt
}

// attempt is what starts again when more options must be translated apart.
type attempt struct {
	rows     []*row
	taken    map[place]bool // the branches that some row takes
	named    map[string]bool
	messages *diag.List
	reported map[string]bool
	first    []*driver.Translation // of the first row that is accepted
}

func newRun(p *project.Project, options []variants.Option) *run {
	return &run{
		Space: variants.Space{Options: options}, project: p, cache: cpp.NewCache(), fixed: map[source.Pos]bool{},
	}
}

// errReported stands for errors that are in the diagnostics.
var errReported = errors.New("reported")

// Translate is driver.Translate for every combination of the options. It gives nil after errors.
func Translate(p *project.Project, o driver.Options, options []variants.Option, diags *diag.List) *Result {
	return newRun(p, options).result(o, diags)
}

func (r *run) result(o driver.Options, diags *diag.List) *Result {
	options := r.Options
	generator, ok := o.Generator.(variants.Generator)
	switch {
	case !ok:
		diags.Errorf(source.Pos{}, "this target cannot keep options")
		return nil
	case len(options) > logic.MaxOptions:
		diags.Errorf(source.Pos{}, "%d options are too many to vary: the limit is %d", len(options), logic.MaxOptions)
		return nil
	}
	r.options, r.generator = o, generator
	r.options.Elsewhere = func(pos source.Pos) bool { return r.taken[place{pos.File.Abs, pos.Off}] }
	merged, err := r.translateAll()
	for obstacle := (*logic.Obstacle)(nil); errors.As(err, &obstacle) && r.together() != 0; {
		if !r.setApart(obstacle, diags) {
			return nil
		}
		merged, err = r.translateAll()
	}
	if !r.finish(err, diags) {
		return nil
	}
	for _, option := range options {
		if !r.named[option.Name] {
			diags.Warnf(source.Pos{}, "nothing tests or uses %s, so varying it changes nothing", option.Name)
		}
	}
	return r.resultOf(merged)
}

// setApart takes the options of an obstacle out of the joint program, or all if it names none. It tells whether that
// stays within the limit.
func (r *run) setApart(obstacle *logic.Obstacle, diags *diag.List) bool {
	blamed := cmp.Or(obstacle.Options&r.together(), r.together())
	r.apart |= blamed
	r.reasons = append(r.reasons, diag.Note{
		Pos:  obstacle.Pos,
		Text: "the settings of " + names(r.Options, blamed) + " are translated apart: " + obstacle.What,
	})
	count := combinations(r.Options, r.apart)
	if count > MaxCombinations {
		diags.Add(diag.Diagnostic{Pos: obstacle.Pos, Notes: r.reasons, Text: fmt.Sprintf(
			"%s interact in %.0f combinations, and the limit is %d; fix some of them with -D or -U",
			names(r.Options, r.apart), count, MaxCombinations)})
	}
	return count <= MaxCombinations
}

// finish hands on the messages of the last attempt, and tells whether it succeeded.
func (r *run) finish(err error, diags *diag.List) bool {
	for _, d := range r.messages.Sorted() {
		diags.Add(d)
	}
	if err != nil && !errors.Is(err, errReported) {
		diags.Errorf(source.Pos{}, "%v", err)
	}
	return err == nil
}

// translateAll gives the merged files of each program.
func (r *run) translateAll() (merged [][]backends.File, err error) {
	isHeader := func(u project.Unit) bool { return u.Header }
	if r.together() != 0 && (r.options.API != nil || slices.ContainsFunc(r.project.Units, isHeader)) {
		return nil, &logic.Obstacle{What: "bindings and an API are read one configuration at a time"}
	}
	if err := r.readAll(); err != nil {
		return nil, err
	}
	for _, row := range r.rows {
		if err := r.translate(row); err != nil {
			return nil, err
		}
	}
	for program := range r.first {
		files, err := r.merge(program)
		if err != nil {
			return nil, err
		}
		merged = append(merged, files)
	}
	return merged, nil
}

func (r *run) merge(program int) (files []backends.File, err error) {
	p := &variants.Project{
		Space: &r.Space, Refusals: r.refusals(), LineWidth: r.options.Config.Style.LineWidth, Joint: r.together() != 0,
	}
	for _, row := range r.rows {
		p.Rows, p.Files = append(p.Rows, variants.Row{Combination: row.combination, In: row.valid}),
			append(p.Files, row.files(program))
	}
	var found diag.List
	driver.Guard(source.Pos{}, "merging the combinations", &found, func() {
		defer logic.Catch(&err)
		files, err = r.generator.Merge(p)
	})
	if found.HasErrors() && p.Joint {
		return nil, obstacleIn(&found)
	} else if found.HasErrors() {
		r.pass(&found, nil)
		return nil, errReported
	}
	return files, err
}

func (r *run) translate(row *row) (err error) {
	if row.valid == logic.None {
		return nil
	}
	for _, other := range r.rows {
		if other.outputs != nil && other.fingerprint == row.fingerprint && r.together() == 0 {
			row.outputs = other.outputs
			return nil
		}
	}
	var found diag.List
	var translations []*driver.Translation
	if r.together() == 0 {
		translations = driver.Translate(r.projectOf(row), r.options, &found)
		r.pass(&found, row.combination)
	} else if translations, err = r.translateJoint(row, &found); err == nil {
		r.pass(&found, nil)
	}
	if translations == nil {
		return cmp.Or(err, errReported)
	}
	return r.keep(row, translations)
}

func (r *run) keep(row *row, translations []*driver.Translation) error {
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

// pass hands on the messages that no earlier combination gave. c is nil if they are of several.
func (r *run) pass(found *diag.List, c variants.Combination) {
	for _, d := range found.Sorted() {
		key := d.Pos.String() + d.Text
		if r.reported[key] || c == nil && strings.HasPrefix(d.Text, errorDirective) {
			continue
		}
		r.reported[key] = true
		if c != nil && (d.Severity == diag.Error || !slices.Equal(c, r.rows[0].combination)) {
			d.Notes = append(d.Notes, diag.Note{Text: "with " + Describe(r.Options, c)})
		}
		r.messages.Add(d)
	}
}

func (r *run) refusals() (refusals []variants.Refusal) {
	var messages []string
	reaching := map[string]variants.Set{}
	for _, row := range r.rows {
		for _, each := range row.refusals {
			if known, ok := reaching[each.message]; ok {
				each.when = each.when.Or(known)
			} else {
				messages = append(messages, each.message)
			}
			reaching[each.message] = each.when
		}
	}
	for _, message := range messages {
		refusals = append(refusals, variants.Refusal{When: r.Condition(reaching[message], logic.All), Message: message})
	}
	return refusals
}

func (r *run) resultOf(merged [][]backends.File) *Result {
	result := &Result{
		Translations: r.first, Options: r.Options, Valid: r.valid(), generator: r.generator, plain: r.first[0].Build,
	}
	for i, t := range r.first {
		movePlaces(t.Output, merged[i])
		t.Output.Files, t.Build = merged[i], r.generator.Choose(t.Build, r.Options, result.Trials()[0])
		t.Remarks = append(t.Remarks, r.reasons...)
	}
	return result
}

func movePlaces(out backends.Output, merged []backends.File) {
	texts, moved := byPath(merged), map[string][]int{}
	for _, file := range out.Files {
		plain, _ := logic.Untagged(file.Text)
		moved[file.Path] = variants.Moved(plain, texts[file.Path])
	}
	for i, p := range out.Places {
		out.Places[i].Name, _ = logic.Untagged(p.Name)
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
