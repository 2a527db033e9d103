package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/support/diag"
	"xlate/support/source"
)

// ApplyRules converts all that the rules allow, and gives a verdict on each own macro of the original.
// One conversion can make another possible, so it goes on until a round converts nothing. A second run would be
// that last round again, and so changes nothing.
func (w *Workspace) ApplyRules() ([]macro.Verdict, error) {
	var verdicts []macro.Verdict
	index := map[identity]int{}
	for {
		r := w.newRound()
		next, err := r.settle()
		if err != nil {
			return nil, err
		}
		first := verdicts == nil
		if first {
			verdicts = r.verdicts
		}
		for i, v := range r.verdicts {
			if id := identityOf(v.Macro); first {
				index[id] = i
			} else if at, known := index[id]; known && v.Rewrite != nil {
				v.Macro, v.Uses, v.Kept = verdicts[at].Macro, verdicts[at].Uses, verdicts[at].Uses
				verdicts[at] = v
			}
		}
		if next == nil {
			return verdicts, nil
		}
		w.Current = next
	}
}

// identity names a macro across versions. One that shares it with another is never converted.
type identity struct{ path, name, body string }

func identityOf(m *ir.Macro) identity { return identity{m.Pos.File.Abs, m.Name, m.BodyText} }

// Declaration gives the text that the rules put in place of a converted macro.
func (w *Workspace) Declaration(m *ir.Macro) string { return w.declarations[identityOf(m)] }

// round is one pass of the rules over the current version.
type round struct {
	w          *Workspace
	verdicts   []macro.Verdict
	candidates []*candidate
	orVariable map[*ir.Macro]bool

	verdictOf   map[*ir.Macro]*macro.Verdict // as the rules gave it
	declOf      map[*ir.Macro]*ir.Decl
	expansionOf map[*ir.Macro]ir.Node // any one
	byName      map[string][]*ir.Macro
	styles      map[*source.File]style
	lastLineUse map[*source.File]int32 // see linesCount
}

// candidate is a conversion that has yet to pass the checks.
type candidate struct {
	verdict *macro.Verdict
	text    string
	edits   []Edit
	undef   []Edit // those that remove its #undef
	depth   int
}

// judge asks what the rules say of the current version's macros, before any check of the text.
func (r *round) judge() {
	w, rules := r.w, r.w.options.Config.Macros
	r.verdicts, r.orVariable = macro.InPlace(w.Current.Program, macro.Options{Rules: rules.Rules, Skip: rules.Skip},
		w.configurationsOf(w.Current))
	r.verdicts = slices.DeleteFunc(r.verdicts, func(v macro.Verdict) bool { return v.Macro.Pos.File == nil })
}

func (w *Workspace) newRound() *round {
	r := &round{
		w: w, verdictOf: map[*ir.Macro]*macro.Verdict{}, declOf: map[*ir.Macro]*ir.Decl{},
		expansionOf: map[*ir.Macro]ir.Node{}, byName: map[string][]*ir.Macro{},
	}
	r.judge()
	r.index(w.Current.Program)
	r.styles, r.lastLineUse = stylesOf(w.Current.files), w.configurationsOf(w.Current).lastLineUses()
	for i := range r.verdicts {
		v := &r.verdicts[i]
		if v.Rewrite == nil {
			continue
		}
		c := &candidate{verdict: v}
		if refusal := r.plan(c); refusal != nil {
			c.refuse(refusal)
		} else {
			r.candidates = append(r.candidates, c)
		}
	}
	r.adoptUnused()
	slices.SortStableFunc(r.candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.verdict.Macro.Start, b.verdict.Macro.Start))
	})
	return r
}

func (r *round) index(p *ir.Program) {
	for _, v := range r.verdicts {
		r.verdictOf[v.Macro] = &v
	}
	for _, m := range p.Macros {
		r.byName[m.Name] = append(r.byName[m.Name], m)
	}
	for _, module := range p.Modules {
		for _, d := range module.Decls {
			if m, ok := d.Symbol.(*ir.Macro); ok {
				r.declOf[m] = d
			}
		}
	}
	for f := range p.Funcs {
		ir.Walk(f.Body, func(n ir.Node) bool {
			switch x := n.(type) {
			case *ir.MacroUse:
				r.expansionOf[x.Use.Macro] = x
			case *ir.MacroStmt:
				r.expansionOf[x.Use.Macro] = x
			}
			return true
		})
	}
}

func (r *round) plan(c *candidate) *macro.Refusal {
	if refusal := r.textRefusal(c.verdict); refusal != nil {
		return refusal
	}
	m := c.verdict.Macro
	c.text = declare(*c.verdict, r.w.Current.definitions[m.Pos], functionSpecifiers(r.w.Std(), r.neverReturns(m)),
		r.layoutAt(m))
	if d := r.w.configurationsOf(r.w.Current).closingUndef(m); d != nil {
		c.undef = []Edit{r.removal(d)}
	}
	if c.verdict.Rewrite.Below != nil {
		return r.move(c)
	}
	c.edits = []Edit{{File: m.Pos.File, Start: m.Start, End: m.End, Text: c.text}}
	return nil
}

// removal gives the edit that drops a directive, and its line too where that may go.
func (r *round) removal(d *cpp.Directive) Edit {
	file, last := d.Pos.File, d.Operands[0]
	edit := Edit{File: file, Start: d.Pos.Off, End: last.Pos.Off + int32(len(last.Text))}
	start := file.LineStart(d.Pos.Line())
	if end, ok := endOfLine(file, edit.End); ok && !r.linesCount(d.Pos) &&
		strings.TrimSpace(file.Text[start:edit.Start]+file.Text[edit.End:end]) == "" {
		edit.Start, edit.End = start, end
	}
	return edit
}

func (c *candidate) refuse(refusal *macro.Refusal) {
	*c.verdict = macro.Verdict{Macro: c.verdict.Macro, Uses: c.verdict.Uses, Refusal: refusal}
}

func (r *round) draft(candidates []*candidate) *Draft {
	return r.w.Draft(r.joinEnums(candidates))
}

// dropDependents refuses the candidates that require a macro which is no candidate.
func (r *round) dropDependents() {
	for count := -1; count != len(r.candidates); {
		count = len(r.candidates)
		converted := map[*ir.Macro]bool{}
		for _, c := range r.candidates {
			converted[c.verdict.Macro] = true
		}
		r.candidates = slices.DeleteFunc(r.candidates, func(c *candidate) bool {
			for _, other := range c.verdict.Rewrite.Requires {
				if !converted[other] {
					c.refuse(&macro.Refusal{
						Premise: "nested", Reason: "it can change only together with " + other.Name +
							", which stays a macro", At: other.Pos,
					})
					return true
				}
			}
			return false
		})
	}
}

// settle drops candidates until the rest pass the compiler and the front end, and gives the version that they
// make, or nil when none is left.
func (r *round) settle() (*Analysis, error) {
	w := r.w
	units := w.unitsToCompile()
	for r.dropDependents(); len(r.candidates) > 0; r.dropDependents() {
		draft := r.draft(r.candidates)
		faults, left, err := w.compileUntilFault(draft, units)
		units = left
		check := func(d *Draft) ([]Fault, error) { return w.newMessages(d, faults[0].unit) }
		switch {
		case err != nil:
			return nil, err
		case len(faults) > 0:
			if !slices.Contains(w.suspect, faults[0].unit) {
				w.suspect = append(w.suspect, faults[0].unit)
			}
		default:
			var next *Analysis
			next, faults = w.Read(draft)
			if next != nil {
				for _, c := range r.candidates {
					w.declarations[identityOf(c.verdict.Macro)] = c.text
				}
				draft.handOnWarnings(next)
				return next, nil
			}
			check = func(d *Draft) ([]Fault, error) {
				_, faults := w.Read(d)
				return faults, nil
			}
		}
		if err := r.dropCulprits(faults, check); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// Read checks a draft with xlate's own front end. Without faults, it gives the version that the draft makes.
func (w *Workspace) Read(d *Draft) (*Analysis, []Fault) {
	var diags diag.List
	next := w.analyse(d.texts, &diags)
	if next != nil {
		if faults := d.changedBranches(next); faults != nil {
			return nil, faults
		}
		return next, nil
	}
	var faults []Fault
	for _, message := range diags.Sorted() {
		if message.Severity != diag.Error {
			continue
		}
		fault := Fault{Text: "error: " + message.Text, places: []place{d.old(placeOf(message.Pos))}}
		for _, note := range message.Notes {
			fault.places = append(fault.places, d.old(placeOf(note.Pos)))
		}
		faults = append(faults, fault)
	}
	return nil, faults
}

// ChangedBranch is the text of the fault of a conditional directive that decides otherwise.
const ChangedBranch = "a conditional directive would decide otherwise"

func (d *Draft) changedBranches(next *Analysis) []Fault {
	for i, unit := range d.base.units {
		after := next.units[i].branches
		for k, branch := range unit.branches {
			if k >= len(after) || after[k].Taken != branch.Taken {
				return []Fault{{Text: ChangedBranch, places: []place{placeOf(branch.Pos)}}}
			}
		}
	}
	return nil
}
