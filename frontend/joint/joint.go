// Package joint makes one C program of all the combinations of some options, so that it is translated only once.
//
// For each fixed value of its guards, the joint program is that of one combination:
//
//   - Statements that only some combinations have stand in `if (guard)`. Nothing can evaluate a guard.
//   - A statement that differs within is repeated for each of its forms.
//   - A declaration at file scope that only some have is simply there, and so is a member of a struct.
//   - Where a name has different declarations, each gets the name with a tag, and what mentions it differs in turn.
//
// So whatever is proved of the joint program holds in every combination.
package joint

import (
	"xlate/frontend/cpp"
	"xlate/support/logic"
	"xlate/support/source"
)

// MaxForms is how many forms one statement or declaration may have.
const MaxForms = 128

// Program is the units of the joint program.
type Program struct {
	Valid logic.Set // the combinations that reach no #error

	units    []*unit
	typedefs map[string]bool
	// cells parts the combinations, for each name that has several declarations.
	cells map[string][]cell
	// fixed holds the members that may not simply be there; their struct is repeated instead.
	fixed map[source.Pos]bool
	// optional holds the names of those that some forms of their struct lack.
	optional map[source.Pos]bool
	// declared holds where the tokens of the declarations at file scope are.
	declared map[source.Pos]presence
	macros   map[definition]logic.Set
}

// definition tells macros apart. Those of the command line have no position.
type definition struct {
	pos        source.Pos
	name, body string
}

type presence struct {
	when     logic.Set
	repeated bool // it stands in several forms of a declaration
}

// Join makes the joint program. fixed is for Program.Fix to add to. The error is a *logic.Obstacle.
func Join(units []*cpp.Open, valid logic.Set, fixed map[source.Pos]bool) (_ *Program, err error) {
	defer logic.Catch(&err)
	p := &Program{
		Valid: valid, fixed: fixed, typedefs: map[string]bool{"__builtin_va_list": true}, cells: map[string][]cell{},
		optional: map[source.Pos]bool{}, declared: map[source.Pos]presence{}, macros: map[definition]logic.Set{},
	}
	for _, open := range units {
		u := newUnit(open, valid)
		u.fuse(p.read(u, true).functions)
		p.units = append(p.units, u)
		for m, when := range open.Defined {
			_, body := m.Spelling()
			key := definition{m.Pos, m.Name, body}
			if known, ok := p.macros[key]; ok {
				when = when.Or(known)
			}
			p.macros[key] = when
		}
	}
	for again := true; again; {
		again = p.splitNames()
	}
	for _, u := range p.units {
		u.items = p.read(u, false).out
		p.notePresence(u)
	}
	return p, nil
}

func (p *Program) notePresence(u *unit) {
	for _, it := range u.items {
		t := u.token(it)
		if !it.atFileScope || t == nil || t.Flags&cpp.System != 0 || t.Kind != cpp.Ident && t.Text != "{" {
			continue
		}
		pos, found := u.site(it.at), presence{when: it.when}
		if known, ok := p.declared[pos]; ok {
			found = presence{known.when.Or(it.when), known.repeated || !known.when.Meets(it.when)}
		}
		if p.declared[pos] = found; it.isOptional {
			p.optional[pos] = true
		}
	}
}

// Unit gives the tokens of a unit, for the caller to keep.
func (p *Program) Unit(index int) *cpp.Unit { return p.units[index].build() }

// Doubled gives an option for whose sake much of a large program is there twice, if there is one. It costs less to
// translate its settings apart.
func (p *Program) Doubled() logic.Group {
	const least, share = 300_000, 3
	repeats, total := map[logic.Set]int{}, 0
	for _, u := range p.units {
		seen := make([]bool, len(u.elements))
		for _, it := range u.items {
			if it.at != invented && seen[it.at] {
				repeats[it.when]++
			} else if it.at != invented {
				seen[it.at], total = true, total+1
			}
		}
	}
	doubled, most := logic.Group(0), max(least, total/share)
	for option := range logic.MaxOptions {
		count := 0
		for when, n := range repeats {
			if (when.Options() &^ p.Valid.Options()).Has(option) {
				count += n
			}
		}
		if count > most {
			doubled, most = 1<<option, count
		}
	}
	return doubled
}
