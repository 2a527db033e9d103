package variants

import (
	"cmp"
	"slices"
	"strings"

	"xlate/support/logic"
)

// Space holds the options.
type Space struct {
	Options []Option

	known map[[2]Set]Condition
}

// Test says that an option, given by its index, is in a state.
type Test struct{ Option, State int }

// Condition holds where all the tests of one of its terms do.
type Condition [][]Test

// Condition finds a short condition that, among the combinations of context, holds for just those of in.
func (s *Space) Condition(in, context Set) Condition {
	key := [2]Set{in, context}
	if found, ok := s.known[key]; ok {
		return found
	}
	in, out := in.And(context), context.Without(in)
	var condition Condition
	for left := in; left != logic.None; {
		term := s.term(left, out)
		condition, left = append(condition, term), left.Without(s.setOf(term))
	}
	for i := len(condition) - 1; i >= 0; i-- { // a later term may cover an earlier one
		others, left := slices.Delete(slices.Clone(condition), i, i+1), in
		for _, term := range others {
			left = left.Without(s.setOf(term))
		}
		if left == logic.None {
			condition = others
		}
	}
	slices.SortFunc(condition, func(a, b []Test) int {
		return slices.CompareFunc(a, b, func(x, y Test) int { return cmp.Or(x.Option-y.Option, x.State-y.State) })
	})
	if s.known == nil {
		s.known = map[[2]Set]Condition{}
	}
	s.known[key] = condition
	return condition
}

// term describes one combination of in, and then drops tests for as long as none of out passes. Of several orders of
// dropping, it takes the one that leaves the fewest.
func (s *Space) term(in, out Set) (best []Test) {
	c := make(Combination, len(s.Options))
	in.Nearest(c)
	var whole []Test
	for option, state := range c {
		if (in.Options() | out.Options()).Has(option) {
			whole = append(whole, Test{option, state})
		}
	}
	best = whole
	for first := range whole {
		term := whole
		for _, test := range slices.Concat(whole[first:], whole[:first]) {
			shorter := slices.DeleteFunc(slices.Clone(term), func(t Test) bool { return t == test })
			if !s.setOf(shorter).Meets(out) {
				term = shorter
			}
		}
		if len(term) < len(best) || len(term) == len(best) && in.Within(s.setOf(term)) {
			best = term
		}
	}
	return best
}

func (s *Space) setOf(term []Test) (set Set) {
	for _, t := range term {
		set = set.And(logic.Is(t.Option, t.State, s.Options[t.Option].States()))
	}
	return set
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
