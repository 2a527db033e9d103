package rewrite

import (
	"slices"
	"strings"

	"xlate/semantic/macro"
	"xlate/support/source"
)

// suspects files the candidates by the lines on which they could cause a fault, from the most telling on:
// their definitions, their names in invocations, and the outermost invocations round those.
type suspects [3]map[place][]*candidate

func (r *round) suspects() suspects {
	s := suspects{{}, {}, {}}
	add := func(rank int, at place, c *candidate) {
		if list := s[rank][at]; len(list) == 0 || list[len(list)-1] != c {
			s[rank][at] = append(list, c)
		}
	}
	for _, c := range r.candidates {
		m := c.verdict.Macro
		at, last := placeOf(source.Pos{File: m.Pos.File, Off: m.Start}), source.Pos{File: m.Pos.File, Off: m.End}.Line()
		for ; at.line <= last; at.line++ {
			add(0, at, c)
		}
		for _, use := range m.Invocations {
			add(1, placeOf(use.Pos), c)
			add(2, placeOf(use.Site), c)
		}
	}
	return s
}

// of gives the candidates that most likely caused a fault.
func (s suspects) of(fault Fault, harmlessness func(*candidate) int) []*candidate {
	var all []*candidate
	for _, byPlace := range s {
		for _, at := range fault.places {
			all = append(all, byPlace[at]...)
		}
	}
	for _, c := range all {
		if strings.Contains(fault.Text, "'"+c.verdict.Macro.Name+"'") {
			return []*candidate{c}
		}
	}
	for _, byPlace := range s {
		for _, at := range fault.places {
			found := slices.DeleteFunc(slices.Clone(byPlace[at]), func(c *candidate) bool {
				return fault.isAboutEnums() && c.verdict.Rule != macro.Enumerator
			})
			// The next check shows whether the others on the line are at fault too.
			if len(found) > 0 {
				return []*candidate{slices.MinFunc(found, func(a, b *candidate) int {
					return harmlessness(a) - harmlessness(b)
				})}
			}
		}
	}
	return nil
}

func (f Fault) isAboutEnums() bool {
	return strings.Contains(f.Text, "[-Wenum-") || strings.Contains(f.Text, "enum types")
}

// harmlessness ranks conversions by how little the compiler can tell them from the macro.
func (r *round) harmlessness(c *candidate) int {
	rank := slices.Index([]macro.Rule{macro.Function, macro.Procedure, macro.Variable, macro.Alias, macro.Enumerator},
		c.verdict.Rule)
	if c.verdict.Rule == macro.Enumerator && !r.orVariable[c.verdict.Macro] {
		rank++ // the other has a way out
	}
	return rank
}

// dropCulprits refuses or changes at least one candidate. Where no line points at one, it bisects with check.
func (r *round) dropCulprits(faults []Fault, check func(*Draft) ([]Fault, error)) error {
	culprits, suspects := map[*candidate]Fault{}, r.suspects()
	for _, fault := range slices.Backward(faults) {
		for _, c := range suspects.of(fault, r.harmlessness) {
			culprits[c] = fault
		}
	}
	if len(culprits) == 0 {
		passing, failing, fault := 0, len(r.candidates), faults[0]
		for failing-passing > 1 {
			middle := (passing + failing) / 2
			found, err := check(r.draft(r.candidates[:middle]))
			if err != nil {
				return err
			}
			if len(found) == 0 {
				passing = middle
			} else {
				failing, fault = middle, found[0]
			}
		}
		culprits[r.candidates[passing]] = fault
	}
	r.candidates = slices.DeleteFunc(r.candidates, func(c *candidate) bool {
		fault, guilty := culprits[c]
		guilty = guilty && !r.retryAsVariable(c, fault)
		if guilty {
			c.refuse(&macro.Refusal{
				Premise: "compiles cleanly", Reason: "the rewritten program would get this " + fault.Text,
				At: r.w.Current.PosOf(fault),
			})
		}
		return guilty
	})
	return nil
}

// PosOf gives the start of the line at which a fault lies.
func (a *Analysis) PosOf(fault Fault) source.Pos {
	for _, at := range fault.places {
		if file := a.files[at.path]; file != nil {
			return source.Pos{File: file, Off: file.LineStart(at.line)}
		}
	}
	return source.Pos{}
}
