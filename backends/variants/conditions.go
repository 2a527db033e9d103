package variants

import (
	"cmp"
	"slices"
	"strings"
)

// Space holds the combinations that were read, which are its rows.
type Space struct {
	Options []Option
	Rows    []Combination

	known   map[[2]Set]Condition
	asked   [][2]Set // the keys of known, in order
	all     Set
	passing [][]Set // the rows that have each option in each state
}

// Test says that an option, given by its index, is in a state.
type Test struct{ Option, State int }

// Condition holds where all the tests of one of its terms do.
type Condition [][]Test

// Condition finds a short condition that, among the rows of context, holds for just those of in.
func (s *Space) Condition(in, context Set) Condition {
	key := [2]Set{in, context}
	if found, ok := s.known[key]; ok {
		return found
	}
	out := context.without(in)
	var condition Condition
	for left := in; !left.empty(); {
		var best []Test
		var covered Set
		for row := range s.Rows {
			if !left.Has(row) || covered.Has(row) {
				continue
			}
			term := s.term(s.Rows[row], in, out)
			if rows := s.rowsOf(term).and(left); rows.count() > covered.count() {
				best, covered = term, rows
			}
		}
		condition, left = append(condition, best), left.without(covered)
	}
	slices.SortFunc(condition, func(a, b []Test) int {
		return slices.CompareFunc(a, b, func(x, y Test) int { return cmp.Or(x.Option-y.Option, x.State-y.State) })
	})
	if s.known == nil {
		s.known = map[[2]Set]Condition{}
	}
	s.known[key], s.asked = condition, append(s.asked, key)
	return condition
}

// Learnt yields the conditions that have been asked for, or the opposite of one where that has shorter terms.
func (s *Space) Learnt(yield func(Condition) bool) {
	for _, key := range slices.Clone(s.asked) {
		in, context := key[0], key[1]
		condition := s.Condition(in, context)
		if condition.Degree() > 1 {
			if opposite := s.Condition(context.without(in), context); opposite.Degree() < condition.Degree() {
				condition = opposite
			}
		}
		if !yield(condition) {
			return
		}
	}
}

// Degree counts the tests of the longest term.
func (c Condition) Degree() (n int) {
	for _, term := range c {
		n = max(n, len(term))
	}
	return n
}

// term describes a combination, and then drops tests for as long as no row of out passes, the most telling last.
func (s *Space) term(c Combination, in, out Set) (term []Test) {
	for option, state := range c {
		term = append(term, Test{option, state})
	}
	worth := map[Test]int{}
	for _, test := range term {
		rows := s.rowsOf([]Test{test})
		worth[test] = rows.and(in).count()*out.count() - rows.and(out).count()*in.count()
	}
	for _, test := range slices.SortedStableFunc(slices.Values(term),
		func(a, b Test) int { return worth[a] - worth[b] }) {
		shorter := slices.DeleteFunc(slices.Clone(term), func(t Test) bool { return t == test })
		if !s.rowsOf(shorter).meets(out) {
			term = shorter
		}
	}
	return term
}

func (s *Space) rowsOf(term []Test) Set {
	if s.passing == nil {
		for _, o := range s.Options {
			s.passing = append(s.passing, make([]Set, o.States()))
		}
		for row, c := range s.Rows {
			s.all = s.all.With(row)
			for option, state := range c {
				s.passing[option][state] = s.passing[option][state].With(row)
			}
		}
	}
	rows := s.all
	for _, t := range term {
		rows = rows.and(s.passing[t.Option][t.State])
	}
	return rows
}

// Logic spells conditions in one language.
type Logic struct {
	Test     func(o Option, state int) string
	All, Any func(operands []string) string // of two or more; the result may itself be an operand
}

// Infix joins operands with an operator, in parentheses.
func Infix(operator string) func([]string) string {
	return func(operands []string) string { return "(" + strings.Join(operands, " "+operator+" ") + ")" }
}

// Spell writes a condition, without parentheses round the whole.
func (l Logic) Spell(c Condition, options []Option) string {
	var terms []string
	for _, term := range c {
		var tests []string
		for _, t := range term {
			tests = append(tests, l.Test(options[t.Option], t.State))
		}
		terms = append(terms, joined(l.All, tests))
	}
	text := joined(l.Any, terms)
	if (len(c) > 1 || len(c[0]) > 1) && text[0] == '(' {
		return text[1 : len(text)-1]
	}
	return text
}

func joined(join func([]string) string, operands []string) string {
	if len(operands) == 1 {
		return operands[0]
	}
	return join(operands)
}

// BySymbols gives the Test of a language whose builds have only switches. An option's first value holds when no other
// is chosen.
func (l Logic) BySymbols(defined, not func(string) string) Logic {
	l.Test = func(o Option, state int) string {
		var chosen []string
		for _, symbol := range o.Symbols() {
			chosen = append(chosen, defined(symbol))
		}
		if o.Values == nil {
			chosen = []string{"", chosen[0]}
		}
		if state > 0 {
			return chosen[state]
		}
		return not(joined(l.Any, chosen[1:]))
	}
	return l
}

// Clash spells the condition that two values of an option are chosen at once.
func (l Logic) Clash(o Option, defined func(string) string) string {
	var symbols, clashes []string
	for _, symbol := range o.Symbols() {
		symbols = append(symbols, defined(symbol))
	}
	for i, symbol := range symbols[:len(symbols)-1] {
		clashes = append(clashes, l.All([]string{symbol, joined(l.Any, symbols[i+1:])}))
	}
	return joined(l.Any, clashes)
}
