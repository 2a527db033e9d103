package vary

import (
	"errors"
	"slices"

	"xlate/backends/variants"
	"xlate/frontend/cpp"
	"xlate/frontend/joint"
	"xlate/frontend/project"
	"xlate/internal/driver"
	"xlate/semantic/ir"
	"xlate/semantic/lower/presence"
	"xlate/semantic/target"
	"xlate/support/diag"
	"xlate/support/logic"
	"xlate/support/source"
)

// together lists the options that one joint program covers.
func (r *run) together() logic.Group { return allOf(r.Options) &^ r.apart }

// settings gives the definitions that those options may have.
func (r *run) settings() (settings []cpp.Setting) {
	for i, o := range r.Options {
		for state := range o.States() {
			if flags := (variants.Combination{state}).Defines(r.Options[i : i+1]); flags != nil && r.together().Has(i) {
				settings = append(settings, cpp.Setting{Flag: flags[0], When: logic.Is(i, state, o.States())})
			}
		}
	}
	return settings
}

// projectOf gives the project in which only the options that are translated apart are set.
func (r *run) projectOf(row *row) *project.Project {
	return configure(r.project, r.Options, row.combination, r.apart)
}

// readOpen preprocesses a row for all its combinations at once.
func (r *run) readOpen(row *row) (units []*cpp.Open, err error) {
	var found diag.List
	row.refusals, row.valid, row.refused = nil, row.in, logic.None
	for _, input := range driver.Prepared(r.projectOf(row).Units, &found) {
		unit, err := cpp.PreprocessOpen(r.cache, input.Path, input.Preprocess, r.settings(), &found)
		if err != nil {
			return nil, err
		} else if unit == nil {
			break
		}
		for _, refusal := range unit.Refusals {
			row.refuse(refusalText(refusal.Pos, refusal.Text), refusal.When)
		}
		if i := slices.IndexFunc(unit.Own, func(f *source.File) bool { return logic.HasTag(f.Text) }); i >= 0 {
			return nil, &logic.Obstacle{Pos: source.Pos{File: unit.Own[i]}, What: "a word here looks like a tag"}
		}
		r.noteNames(unit.Unit)
		r.noteBranches(unit.Branches)
		units = append(units, unit)
	}
	if message := refusalIn(&found); message != "" {
		row.refuse(message, logic.All)
	} else if found.HasErrors() {
		return nil, obstacleIn(&found)
	}
	r.pass(&found, nil)
	return units, nil
}

// obstacleIn blames all options for an error. Translating their combinations apart will tell which has it, if any.
func obstacleIn(found *diag.List) error {
	all := found.Sorted()
	first := all[slices.IndexFunc(all, func(d diag.Diagnostic) bool { return d.Severity == diag.Error })]
	text, _ := logic.Untagged(first.Text)
	return &logic.Obstacle{Pos: first.Pos, What: text}
}

// translateJoint translates all combinations of a row as one program.
func (r *run) translateJoint(row *row, found *diag.List) ([]*driver.Translation, error) {
	units := row.units
	if row.units = nil; units == nil {
		var err error
		if units, err = r.readOpen(row); err != nil {
			return nil, err
		}
	}
	for _, unit := range units {
		if unit.CommentOnSkipped(r.options.Elsewhere); !r.options.Config.Style.Comments {
			unit.DropComments()
		}
	}
	for {
		program, err := joint.Join(units, row.open(), r.fixed)
		if err != nil {
			return nil, err
		}
		if doubled := program.Doubled(); doubled != 0 && combinations(r.Options, r.apart|doubled) <= MaxCombinations {
			return nil, &logic.Obstacle{Options: doubled, What: "much of the program depends on it"}
		}
		t := &translation{
			program: program, cache: r.cache, project: r.projectOf(row), target: r.options.Generator.Target(),
		}
		o := r.options
		o.Joint, o.KeepGoing = t, false
		var messages diag.List
		translations := driver.Translate(t.project, o, &messages)
		isMeasured := func(t *driver.Translation) bool { return program.FixMeasured(t.Program) }
		switch {
		case slices.ContainsFunc(translations, isMeasured):
		case translations != nil:
			for _, d := range messages.Sorted() {
				d.Text, _ = logic.Untagged(d.Text)
				found.Add(d)
			}
			return translations, nil
		case errors.Is(t.err, errFixed):
		case t.err != nil:
			return nil, t.err
		case !t.isLinked && program.HasOptionalMembers(): // values may have gone to the wrong members
			program.FixAll()
		default:
			return nil, obstacleIn(&messages)
		}
	}
}

// errFixed says that the joint program must be made again.
var errFixed = errors.New("the layout of a record must be known")

// translation implements driver.Joint.
type translation struct {
	program  *joint.Program
	cache    *cpp.Cache
	project  *project.Project
	target   target.Target
	isLinked bool
	err      error
}

func (t *translation) Cache() *cpp.Cache { return t.cache }

func (t *translation) Unit(input project.Unit) *cpp.Unit {
	return t.program.Unit(slices.IndexFunc(t.project.Units, func(u project.Unit) bool {
		return u.Path == input.Path && u.Preprocess.Copy == input.Preprocess.Copy
	}))
}

func (t *translation) Parsed(units []*ir.Unit, diags *diag.List) {
	for _, unit := range units {
		if t.program.Fix(unit) {
			t.fail(errFixed, diags)
		}
	}
}

func (t *translation) Linked(program *ir.Program, diags *diag.List) {
	t.isLinked = true
	if err := t.program.Mark(program); err != nil {
		t.fail(err, diags)
	}
}

func (t *translation) Lowered(program *ir.Program, diags *diag.List) {
	if err := presence.Settle(program, t.target, t.program.Valid); err != nil {
		t.fail(err, diags)
	}
}

func (t *translation) fail(err error, diags *diag.List) {
	t.err = err
	diags.Errorf(source.Pos{}, "%v", err)
}
