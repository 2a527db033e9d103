package rewrite

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"xlate/frontend/cpp"
	"xlate/support/source"
)

// branch is the text that one conditional directive governs. Nil stands for the text outside them all.
type branch struct {
	outer     *branch
	condition string   // spelled alike wherever the same thing is tested; empty for an include guard
	tests     []string // the names in its condition, and in those that failed before it
	undefined []string // the names that are no macros where it starts
	excluded  []string // the names that are no macros in the branches after it
	skipped   bool     // no unit takes it
	pos       source.Pos
	isElse    bool
	// first and next are of its own conditional.
	first, next *branch
}

// within tells whether b is compiled whenever other is.
func (b *branch) within(other *branch) bool {
	for ; b != nil; b = b.outer {
		if b.condition != "" && !other.has(func(o *branch) bool { return o.condition == b.condition }) {
			return false
		}
	}
	return true
}

func (b *branch) has(test func(*branch) bool) bool { return b != nil && (test(b) || b.outer.has(test)) }

// excludes tells whether b and other lie in different branches of one conditional.
func (b *branch) excludes(other *branch) bool {
	return b.has(func(x *branch) bool {
		return other.has(func(y *branch) bool { return x.first == y.first && x != y })
	})
}

// outline is an own file with all of its branches.
type outline struct {
	*cpp.Outline
	file   *source.File
	unread bool      // only branches that no unit takes include it
	after  []*branch // the one in force after each directive
	// mayInclude lists the files that its skipped branches include.
	mayInclude []*source.File
}

func (a *Analysis) newOutline(file *source.File, text *cpp.Outline) *outline {
	o := &outline{Outline: text, file: file, unread: a.files[file.Abs] == nil}
	var open *branch
	for i, d := range o.Directives {
		switch opens := strings.HasPrefix(d.Name, "if"); {
		case opens || open != nil && strings.HasPrefix(d.Name, "el"):
			b := &branch{outer: open, condition: conditionOf(d), skipped: len(a.takers[d.Pos]) == 0, pos: d.Pos}
			b.first, b.undefined, b.excluded = b, namesIn(b.condition, "&&", "! defined "),
				namesIn(b.condition, "||", "defined ")
			if !opens {
				open.next, b.isElse = b, d.Name == "else"
				b.first, b.undefined, b.excluded = open.first, append(b.undefined, open.excluded...),
					append(b.excluded, open.excluded...)
				b.outer, b.condition, b.tests = open.outer, alternative(open.condition, b.condition),
					slices.Clone(open.tests)
			}
			for _, t := range d.Operands {
				b.tests = append(b.tests, t.Text)
			}
			open = b
			if o.isGuard(i) {
				b.condition = ""
			}
		case d.Name == "endif" && open != nil:
			open = open.outer
		}
		o.after = append(o.after, open)
	}
	return o
}

// namesIn gives what follows a prefix in the operands of a condition that is one chain of && or of ||.
func namesIn(condition, operator, prefix string) (names []string) {
	rest := strings.ReplaceAll(condition, operator, "")
	if strings.ContainsAny(rest, "(?|&") {
		return nil
	}
	for operand := range strings.SplitSeq(condition, " "+operator+" ") {
		if name, ok := strings.CutPrefix(operand, prefix); ok && !strings.Contains(name, " ") {
			names = append(names, name)
		}
	}
	return names
}

// alternative spells the condition of an #else or #elif, after the one before it.
func alternative(failed, own string) string {
	test, negated := strings.CutPrefix(failed, "! ")
	switch {
	case own != "" || !strings.HasPrefix(test, "defined ") || strings.Count(test, " ") > 1:
		return failed + " else " + own
	case negated:
		return test
	}
	return "! " + test
}

var definedCall = regexp.MustCompile(`defined \( (\S+) \)`)

func conditionOf(d cpp.Directive) string {
	var words []string
	switch strings.TrimPrefix(d.Name, "el") {
	case "ifdef":
		words = []string{"defined"}
	case "ifndef":
		words = []string{"!", "defined"}
	}
	for _, t := range d.Operands {
		words = append(words, t.Text)
	}
	return definedCall.ReplaceAllString(strings.Join(words, " "), "defined $1")
}

// guardName matches the guards of headers that were pasted into one file.
var guardName = regexp.MustCompile(`(?i)(_H|INCLUDED)_*$`)

// isGuard tells whether a directive keeps a header from being read twice.
func (o *outline) isGuard(i int) bool {
	name, negated := strings.CutPrefix(conditionOf(o.Directives[i]), "! defined ")
	defines := func(d cpp.Directive) bool { return d.Macro != nil && d.Macro.Name == name }
	if i == 0 && o.Guard != "" {
		return slices.ContainsFunc(o.Directives, defines)
	}
	return negated && guardName.MatchString(name) && i+1 < len(o.Directives) && defines(o.Directives[i+1])
}

// directiveBefore gives the index of the last directive that starts before an offset, or -1.
func (o *outline) directiveBefore(offset int32) int {
	return sort.Search(len(o.Directives), func(i int) bool { return o.Directives[i].Pos.Off >= offset }) - 1
}

// branchAt gives the innermost branch round an offset.
func (o *outline) branchAt(offset int32) *branch {
	if i := o.directiveBefore(offset); i >= 0 {
		return o.after[i]
	}
	return nil
}

func (o *outline) isSkipped(offset int32) bool {
	return o.unread || o.branchAt(offset).has(func(b *branch) bool { return b.skipped })
}

// tokenAt gives the index of the first token that starts at an offset or after it.
func (o *outline) tokenAt(offset int32) int {
	return sort.Search(len(o.Tokens), func(i int) bool { return o.Tokens[i].Pos.Off >= offset })
}

// arguments gives the tokens in the parentheses that follow a token.
func (o *outline) arguments(name int) []cpp.Token {
	depth := 0
	for i := name + 1; i < len(o.Tokens); i++ {
		switch o.Tokens[i].Text {
		case "(":
			depth++
		case ")":
			depth--
		}
		if depth <= 0 {
			return o.Tokens[min(name+2, i):i]
		}
	}
	return nil
}
