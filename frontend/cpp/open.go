package cpp

import (
	"slices"

	"xlate/support/diag"
	"xlate/support/logic"
	"xlate/support/source"
)

// An open reading leaves some macros undecided, and takes every branch that some combination of them does. It always
// knows the combinations for which it is reading. Where a macro is not the same in all of those, the condition or the
// invocation at hand is read again for each part.

// Setting is one definition that an option may have.
type Setting struct {
	Flag string // as in Options.Defines
	When logic.Set
}

// Stretch starts a part of the output that only some combinations have. The numbers are indexes into the unit's lists.
type Stretch struct {
	Tokens, Regions, Comments, Pragmas int
	When                               logic.Set
}

// Refusal is an #error that some combinations reach.
type Refusal struct {
	Pos  source.Pos
	Text string
	When logic.Set
}

// Open is a unit with all its branches. Each combination that reaches no #error has the tokens of its stretches.
type Open struct {
	*Unit
	Stretches []Stretch
	Defined   map[*Macro]logic.Set // where each own macro is
	Refusals  []Refusal
}

// maxReadings bounds how often one condition or invocation is read.
const maxReadings = 4096

// undecided stands in the table of macros for those that depend on the options.
var undecided = &Macro{}

type meaning struct {
	macro *Macro
	when  logic.Set
}

// chain is a conditional of which a branch is being read.
type chain struct {
	in          *input
	next        *directive // nil for a whole file
	outer, left logic.Set  // left has taken no branch yet
}

// opening is the state of an open reading.
type opening struct {
	Open
	settings    []Setting
	when, valid logic.Set
	meanings    map[string][]meaning
	readOnce    map[*source.File]logic.Set
	chains      []chain
	expanding   bool // an invocation in the text
	readings    int
}

// split is the panic by which a reading asks to be done apart for a set and for the rest.
type split struct{ logic.Set }

// PreprocessOpen reads a unit for all settings. It gives nil after errors. Its error is a *logic.Obstacle.
func PreprocessOpen(
	cache *Cache, path string, opts Options, settings []Setting, diags *diag.List,
) (_ *Open, err error) {
	defer logic.Catch(&err)
	p := newPreprocessor(cache, opts, diags)
	p.opening = &opening{
		Open:     Open{Stretches: []Stretch{{}}, Defined: map[*Macro]logic.Set{}},
		settings: settings, meanings: map[string][]meaning{}, readOnce: map[*source.File]logic.Set{},
	}
	if p.opening.Unit = p.result(path); p.opening.Unit == nil {
		return nil, nil
	}
	return &p.opening.Open, nil
}

func (p *preprocessor) defineSettings() {
	for _, s := range p.opening.settings {
		p.opening.when = s.When
		p.runDirectives(directiveFor(s.Flag), s.Flag)
	}
	p.opening.when = logic.All
}

// live gives the combinations for which the text is being read.
func (o *opening) live() logic.Set { return o.when.And(o.valid) }

// isPartial tells whether there are combinations for which the text at hand is not read.
func (p *preprocessor) isPartial() bool {
	return p.opening != nil && !p.opening.valid.Within(p.opening.when)
}

func (p *preprocessor) readFor(when logic.Set) {
	o, u := p.opening, p.unit
	if when != o.when {
		o.when = when
		o.Stretches = append(o.Stretches, Stretch{len(u.Tokens), len(u.Regions), len(u.Comments), len(u.Pragmas), when})
	}
}

// obstacle gives up an open reading.
func (p *preprocessor) obstacle(options logic.Group, what string) {
	obstacle := &logic.Obstacle{Options: options, What: what}
	for _, in := range p.open {
		if in.own && in.at > 0 {
			obstacle.Pos = in.tokens[in.at-1].Pos
		}
	}
	panic(obstacle)
}

// requireAll gives up where only some combinations do something that lasts.
func (p *preprocessor) requireAll(what string) {
	if p.isPartial() {
		p.obstacle(p.opening.when.Options(), what)
	}
}

// macro gives the definition that a name has.
func (p *preprocessor) macro(name string) *Macro {
	if m := p.macros[name]; m != undecided {
		return m
	}
	live := p.opening.live()
	var chosen *Macro
	for _, m := range p.opening.meanings[name] {
		if p.in != nil && !p.in.own && !p.isSystem(m.macro) && m.when.Options() != 0 {
			p.obstacle(m.when.Options(), "a system header uses "+name)
		}
		if live.Within(m.when) {
			chosen = m.macro
		} else if live.Meets(m.when) {
			panic(split{m.when})
		}
	}
	return chosen
}

func (p *preprocessor) isSystem(m *Macro) bool { return m.Pos.File != nil && !p.ownFiles[m.Pos.File] }

// redefine gives a name a definition, or none, in the live combinations. It does nothing, and says so, if the name
// does not depend on the options.
func (p *preprocessor) redefine(name string, m *Macro) (done bool) {
	o, old := p.opening, p.macros[name]
	if o == nil {
		return false
	}
	if m != nil && !p.isSystem(m) {
		known, again := o.Defined[m]
		if o.Defined[m] = o.when; again {
			o.Defined[m] = known.Or(o.when)
		}
	}
	if old != undecided && !p.isPartial() {
		return false
	}
	meanings, when := o.meanings[name], o.when
	if old != undecided && old != nil {
		meanings = []meaning{{old, logic.All}}
	}
	var kept []meaning
	for _, other := range meanings {
		switch left := other.when.Without(o.when); {
		case m != nil && (other.macro == m || p.isSystem(m) && p.isSystem(other.macro) && m.sameAs(other.macro)):
			m, when = other.macro, when.Or(other.when)
		case left.Meets(o.valid):
			kept = append(kept, meaning{other.macro, left})
		}
	}
	if m != nil {
		kept = append(kept, meaning{m, when})
	}
	delete(o.meanings, name)
	switch {
	case len(kept) == 0:
		delete(p.macros, name)
	case o.valid.Within(kept[0].when):
		p.macros[name] = kept[0].macro
	default:
		p.macros[name], o.meanings[name] = undecided, kept
	}
	return true
}

// attempt runs a piece of reading for the combinations at hand, and tells by what to split them if that fails.
func (p *preprocessor) attempt(read func()) (by logic.Set, ok bool) {
	defer func() {
		if ok {
			return
		}
		cause := recover()
		asked, isSplit := cause.(split)
		if !isSplit {
			panic(cause)
		}
		by = asked.Set
		clear(p.active)
		p.contexts, p.unlisted, p.region, p.pending = p.contexts[:0], p.unlisted[:0], -1, 0
		p.collecting, p.nesting, p.inDirective = 0, 0, false
		if p.opening.readings++; p.opening.readings >= maxReadings {
			p.obstacle(p.opening.when.Options()|by.Options(), "they meet in this condition or invocation")
		}
	}()
	read()
	return by, true
}

// truthOf gives the combinations, of some, in which the condition of a directive holds.
func (p *preprocessor) truthOf(d *directive, among logic.Set) logic.Set {
	o, holds := p.opening, false
	if !among.Meets(o.valid) {
		return logic.None
	}
	outer := o.when
	o.when = among
	by, ok := p.attempt(func() { holds = p.holds(d) })
	o.when = outer
	switch {
	case !ok:
		return p.truthOf(d, among.And(by)).Or(p.truthOf(d, among.Without(by)))
	case holds:
		return among
	}
	return logic.None
}

// runOpenDirective does what differs in an open reading, and tells whether that was all.
func (p *preprocessor) runOpenDirective(d *directive) (done bool) {
	o := p.opening
	if last := len(o.chains) - 1; last >= 0 && o.chains[last].in == p.in && o.chains[last].next == d {
		c := o.chains[last]
		if o.expanding {
			p.obstacle(o.when.Options(), "an invocation ends after its branch")
		}
		o.chains = o.chains[:last]
		if d.name == "endif" {
			p.orphanComment(d)
		}
		p.takeBranches(d, c)
		return true
	}
	switch d.name {
	case "if", "ifdef", "ifndef":
		if !o.expanding {
			p.takeBranches(d, chain{in: p.in, outer: o.when, left: o.when})
		}
		return !o.expanding
	case "error":
		if !p.isPartial() {
			return false
		}
		o.Refusals = append(o.Refusals, Refusal{p.in.tokens[d.start].Pos, spell(p.in.operands(d)), o.live()})
		o.valid = o.valid.Without(o.when)
		return true
	}
	return false
}

// takeBranches goes to the first branch, from that of d on, which any of the combinations that are left takes.
func (p *preprocessor) takeBranches(d *directive, c chain) {
	for ; d.name != "endif"; d = d.next {
		p.readFor(c.outer)
		p.opening.readings = 0
		taking := p.truthOf(d, c.left)
		if c.left == logic.None {
			p.mentionAll(p.in.operands(d), InCondition)
		}
		p.recordBranch(d, taking != logic.None)
		if taking != logic.None {
			p.seenBranches[d] = true
			c.next, c.left = d.next, c.left.Without(taking)
			p.opening.chains = append(p.opening.chains, c)
			p.readFor(taking)
			return
		}
		p.skipBranch(d)
	}
	p.readFor(c.outer)
}

// enterOnce reads a file with #pragma once for the combinations that have not read it.
func (p *preprocessor) enterOnce(header found, at source.Pos) {
	o, outer := p.opening, p.in
	read, known := o.readOnce[header.file]
	if !known || o.live().Within(read) {
		return
	}
	if p.enter(header, at); p.in != outer {
		o.chains = append(o.chains, chain{in: p.in, outer: o.when})
		p.readFor(o.when.Without(read))
	}
}

func (p *preprocessor) markOnce(file *source.File) {
	if o := p.opening; o != nil && p.once[file] {
		o.readOnce[file] = o.readOnce[file].Or(o.when)
	} else if o != nil {
		o.readOnce[file] = o.when
	}
	p.once[file] = true
}

// runOpen is run for an open reading.
func (p *preprocessor) runOpen() {
	o := p.opening
	for p.in != nil {
		in := p.in
		switch {
		case int(in.at) == len(in.tokens):
			p.leave()
			if last := len(o.chains) - 1; last >= 0 && o.chains[last].in == in {
				p.readFor(o.chains[last].outer)
				o.chains = o.chains[:last]
			}
		case in.tokens[in.at].Kind == directiveStart:
			if by, ok := p.attempt(func() { p.runDirective(in.directives[in.tokens[in.at].Region]) }); !ok {
				p.obstacle(by.Options(), "they decide what this directive says")
			}
		default:
			p.flushComments(in.at)
			o.expanding, o.readings = true, 0
			p.expandOpen()
			o.expanding = false
		}
	}
}

// expandOpen puts out the next token of the file, or what it expands to in each combination.
func (p *preprocessor) expandOpen() {
	o, u, in := p.opening, p.unit, p.in
	start, comment, stretches, skipped := in.at, in.comment, len(o.Stretches), len(u.skipped)
	before := Stretch{len(u.Tokens), len(u.Regions), len(u.Comments), len(u.Pragmas), o.when}
	by, ok := p.attempt(p.expandWhole)
	if ok {
		return
	}
	u.Tokens, u.Regions = u.Tokens[:before.Tokens], u.Regions[:before.Regions]
	u.Comments, u.Pragmas = u.Comments[:before.Comments], u.Pragmas[:before.Pragmas]
	o.Stretches, u.skipped = o.Stretches[:stretches], u.skipped[:skipped]
	// A name may take arguments in one part only. The other then reads on to the same place.
	type part struct {
		when    logic.Set
		at      int32
		comment int
	}
	behind, ahead := part{before.When.And(by), start, comment}, part{before.When.Without(by), start, comment}
	for behind.at != ahead.at || behind.at == start {
		in.at, in.comment = behind.at, behind.comment
		if in.tokens[in.at].Kind == directiveStart {
			p.obstacle(by.Options(), "a directive stands in what may be the arguments of a macro")
		}
		p.readFor(behind.when)
		p.expandOpen()
		if behind.at, behind.comment = in.at, in.comment; behind.at > ahead.at {
			behind, ahead = ahead, behind
		}
	}
	p.readFor(before.When)
}

// expandWhole puts out tokens until all that is left to read is in the file.
func (p *preprocessor) expandWhole() {
	for {
		if t := p.expandNext(); t.Kind != endOfInput {
			p.emit(t)
		}
		if !slices.ContainsFunc(p.contexts, func(c context) bool { return c.at < len(c.tokens) }) {
			break
		}
	}
	for _, c := range p.contexts {
		delete(p.active, c.macro)
		p.release(c.tokens)
	}
	p.contexts = p.contexts[:0]
}

// CommentOnSkipped is that of the unit, and keeps the stretches true.
func (o *Open) CommentOnSkipped(elsewhere func(directive source.Pos) bool) {
	old := o.Comments
	o.Unit.CommentOnSkipped(elsewhere)
	next, at := 0, 0
	for i := range o.Stretches {
		s := &o.Stretches[i]
		for ; at < len(o.Comments); at++ {
			isOld := next < len(old) && o.Comments[at] == old[next]
			if next == s.Comments && (isOld || int(o.Comments[at].Next) >= s.Tokens) {
				break
			} else if isOld {
				next++
			}
		}
		s.Comments = at
	}
}

// DropComments removes all.
func (o *Open) DropComments() {
	o.Comments = nil
	for i := range o.Stretches {
		o.Stretches[i].Comments = 0
	}
}
