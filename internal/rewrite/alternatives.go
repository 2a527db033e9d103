package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// What the text alone shows of definitions that no unit compiles.

// alternatives gives the branches of the conditional of b, if one of them is always taken.
func (b *branch) alternatives() (all []*branch) {
	for b = b.first; b != nil; b = b.next {
		all = append(all, b)
	}
	if !all[len(all)-1].isElse {
		return nil
	}
	return all
}

// inEveryBranch tells whether each configuration that compiles one place also compiles one of some others.
func (c *configurations) inEveryBranch(places []source.Pos, from source.Pos) bool {
	var covered func(b *branch) bool
	covered = func(b *branch) bool {
		return slices.ContainsFunc(places, func(at source.Pos) bool {
			inner := c.viewpointOf(at).branch
			return inner == b ||
				inner.has(func(x *branch) bool { return x.outer == b && allOf(x.alternatives(), covered) })
		})
	}
	return c.viewpointOf(places[0]).branch.has(func(b *branch) bool {
		return !c.Optional(b.first.pos, from) && allOf(b.alternatives(), covered)
	})
}

// allOf tells whether there are items, and all pass a test.
func allOf[T any](items []T, test func(T) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

func (c *configurations) AlwaysNamesType(name, from source.Pos) bool {
	o := c.outlines[name.File]
	if o == nil || o.tokenAt(name.Off) == len(o.Tokens) {
		return false
	}
	places := []source.Pos{name}
	for _, at := range c.typedefs[o.Tokens[o.tokenAt(name.Off)].Text] {
		if at.File == name.File && c.Apart(at, name) {
			places = append(places, at)
		}
	}
	return c.inEveryBranch(places, from)
}

// noteTypedefs finds the plain ones, which end in their name.
func (c *configurations) noteTypedefs(o *outline) {
	open := false
	for i, t := range o.Tokens {
		if open && t.Text == ";" {
			name := o.Tokens[i-1]
			c.typedefs[name.Text] = append(c.typedefs[name.Text], name.Pos)
		}
		open = t.Text == "typedef" || open && (t.Kind == cpp.Ident || t.Text == "*")
	}
}

// isAlwaysInt tells whether every configuration defines a name as a number of type int. Then only its value varies,
// and no declaration fixes that.
func (c *configurations) isAlwaysInt(name string, from source.Pos) bool {
	defines := c.defines[name]
	if len(defines) < 2 || slices.Contains(c.open[name], source.Pos{}) ||
		slices.ContainsFunc(c.directives[name], func(d *cpp.Directive) bool { return !expands(d, name) }) {
		return false
	}
	var places []source.Pos
	for _, d := range defines {
		if !d.plain || !isOperand(d.words, func(string) bool { return false }) || !c.Before(d.pos, from) {
			return false
		}
		places = append(places, d.pos)
	}
	return c.inEveryBranch(places, from)
}

var intOperators = strings.Fields("( ) + - * << >> | & ^ ~")

// isOperand tells whether words are one operand of type int: a number, or a formula of those and of some names.
func isOperand(words []string, isInt func(name string) bool) bool {
	pieces := make([]piece, len(words))
	for i, word := range words {
		pieces[i].text = word
	}
	if len(words) == 2 && words[0] == "-" {
		pieces = pieces[1:]
	}
	end, _ := closer(pieces)
	return end == len(pieces)-1 && allOf(words, func(word string) bool {
		_, err := strconv.ParseInt(word, 0, 32)
		return err == nil || len(words) > 1 && slices.Contains(intOperators, word) || isInt(word)
	})
}

// isUnusedInt tells whether m is an int that no compiled code uses, and that no other could tell from an enumerator.
func (c *configurations) isUnusedInt(m *ir.Macro) bool {
	if len(m.Invocations) > 0 || m.FunctionLike || m.Local || slices.ContainsFunc(m.Mentions, func(x ir.Mention) bool {
		return x.Kind != ir.InSkipped && x.Kind != ir.InSkippedCode && x.Kind != ir.Discarded
	}) {
		return false
	}
	if !c.isIntFormula(m.Body, m.Pos) {
		return false
	}
	_, rival := c.Rival(m)
	_, tested := c.Tested(m)
	return !rival && !tested && !c.Spelled(m)
}

func (c *configurations) isIntFormula(words []string, at source.Pos) bool {
	return isOperand(words, func(name string) bool {
		defines := slices.DeleteFunc(slices.Clone(c.defines[name]), func(d define) bool { return c.Apart(d.pos, at) })
		if culprit, _ := c.Varies(name, at); culprit != "" || len(defines) != 1 {
			return false
		}
		d := defines[0]
		return d.plain && d.pos.File == at.File && d.pos.Off < at.Off && c.isIntFormula(d.words, d.pos)
	})
}
