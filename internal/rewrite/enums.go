package rewrite

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/support/source"
)

const (
	enumStart = "enum { "
	enumEnd   = " };"
)

var (
	comment      = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\r\n]*`)
	onlyComments = regexp.MustCompile(`^(?:\s|/\*(?s:.*?)\*/|//[^\r\n]*)*`)
	// emptyLine ends a group. It also matches the lines that a continued #define leaves behind.
	emptyLine = regexp.MustCompile(`\n[ \t\r]*\n`)
)

// joinEnums gives the edits of the candidates, with one enum for each run of related constants.
func (r *round) joinEnums(candidates []*candidate) (edits []Edit) {
	var constants []*candidate
	var others []Edit
	for _, c := range candidates {
		others = append(others, c.undef...)
		if c.isPlainEnumerator() {
			constants = append(constants, c)
		} else {
			others = append(others, c.edits...)
		}
	}
	for _, run := range relatedRuns(constants, others) {
		edits = append(edits, r.enum(run)...)
	}
	return append(edits, others...) // what moves below an enum comes after its closing brace
}

func (c *candidate) isPlainEnumerator() bool {
	return c.verdict.Rule == macro.Enumerator && len(c.edits) == 1 && strings.HasSuffix(c.text, enumEnd)
}

// relatedRuns groups the constants. One of the other edits ends a run.
func relatedRuns(constants []*candidate, others []Edit) (runs [][]*candidate) {
	slices.SortFunc(constants, func(a, b *candidate) int {
		return source.Compare(a.verdict.Macro.Pos, b.verdict.Macro.Pos)
	})
	for i, c := range constants {
		m := c.verdict.Macro
		between := func(e Edit) bool {
			return e.File == m.Pos.File && e.Start > constants[i-1].verdict.Macro.End && e.Start <= m.Start
		}
		if i == 0 || !related(constants[i-1].verdict.Macro, m) || slices.ContainsFunc(others, between) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], c)
	}
	return runs
}

// enum gives the edits of a run. It is a block in the file's style, unless every line has to stay where it is.
func (r *round) enum(run []*candidate) (edits []Edit) {
	first, last := run[0].verdict.Macro, run[len(run)-1].verdict.Macro
	file, l := first.Pos.File, r.layoutAt(first)
	opening, indent, closing := enumStart, strings.Repeat(" ", len(enumStart)), enumEnd
	end, endsLine := endOfLine(file, last.End)
	if len(run) > 1 && !l.linesCount && endsLine {
		opening, indent, closing = "enum"+l.brace(l.typeBraceAlone)+l.newLine+l.margin+l.indent, l.indent, ""
		edits = append(edits, Edit{File: file, Start: end, End: end, Text: l.margin + "};" + l.newLine})
		for i, c := range run[1:] {
			edits = append(edits, indented(file, run[i].verdict.Macro.End, c.verdict.Macro.Start, indent)...)
		}
	}
	for i, c := range run {
		edit, before, after := c.edits[0], indent, ","
		if i == 0 {
			before = opening
		}
		if i == len(run)-1 {
			after = closing
		}
		edit.Text = before + strings.TrimSuffix(strings.TrimPrefix(edit.Text, enumStart), enumEnd) + after
		edits = append(edits, edit)
	}
	return edits
}

// indented gives the edits that indent the whole lines of comments between two definitions.
func indented(file *source.File, from, to int32, indent string) (edits []Edit) {
	start, ok := endOfLine(file, from)
	if !ok {
		return nil
	}
	for line := range strings.Lines(file.Text[start:to]) {
		if strings.TrimSpace(line) != "" {
			edits = append(edits, Edit{File: file, Start: start, End: start, Text: indent})
		}
		start += int32(len(line))
	}
	return edits
}

// retryAsVariable makes a variable of an enumerator that the compiler would warn of as one, where either serves.
func (r *round) retryAsVariable(c *candidate, fault Fault) bool {
	v := c.verdict
	if v.Rule != macro.Enumerator || !r.orVariable[v.Macro] || !fault.isAboutEnums() {
		return false
	}
	v.Rule = macro.Variable
	return r.plan(c) == nil
}

// adoptUnused converts the numbers that nothing uses where they belong to a run, so that they do not tear its enum.
func (r *round) adoptUnused() {
	if r.w.options.Config.Macros.Rules == macro.Strict {
		return
	}
	constants := slices.DeleteFunc(slices.Clone(r.candidates),
		func(c *candidate) bool { return !c.isPlainEnumerator() })
	verdicts := map[*candidate]*macro.Verdict{}
	for i := range r.verdicts {
		m := r.verdicts[i].Macro
		if r.w.Skips(m) || !r.w.configurationsOf(r.w.Current).isUnusedInt(m) {
			continue
		}
		c := &candidate{verdict: &macro.Verdict{
			Macro: m, Rule: macro.Enumerator, Signatures: []string{"const int " + m.Name},
			Rewrite: &macro.Rewrite{Type: ir.Int},
		}}
		if r.plan(c) == nil && c.isPlainEnumerator() {
			constants, verdicts[c] = append(constants, c), &r.verdicts[i]
		}
	}
	for _, run := range relatedRuns(constants, nil) {
		used := slices.IndexFunc(run, func(c *candidate) bool { return verdicts[c] == nil })
		for _, c := range run {
			if v := verdicts[c]; v != nil && used >= 0 {
				c.verdict.Rewrite.Requires = []*ir.Macro{run[used].verdict.Macro}
				*v, c.verdict = *c.verdict, v
				r.candidates = append(r.candidates, c)
			}
		}
	}
}

// related tells whether only comments stand between two definitions, and they are alike.
func related(a, b *ir.Macro) bool {
	if a.Pos.File != b.Pos.File || !alike(a, b) {
		return false
	}
	between := a.Pos.File.Text[a.End:b.Start]
	return len(onlyComments.FindString(between)) == len(between) &&
		!emptyLine.MatchString(comment.ReplaceAllString(between, ";"))
}

// alike tells whether two names start or end with the same word, or the second constant counts on from the first or is
// made of it.
func alike(a, b *ir.Macro) bool {
	x, y := strings.Split(strings.Trim(a.Name, "_"), "_"), strings.Split(strings.Trim(b.Name, "_"), "_")
	first, err := strconv.Atoi(a.BodyText)
	return x[0] == y[0] || x[len(x)-1] == y[len(y)-1] || err == nil && strconv.Itoa(first+1) == b.BodyText ||
		slices.Contains(b.Body, a.Name)
}
