package listing

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"xlate/semantic/ir"
	"xlate/support/diag"
	"xlate/support/source"
)

// Table writes a line for each macro, and the totals.
func (l *Listing) Table(w io.Writer) error {
	l.finish()
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i, cell := range cells {
			cells[i] = oneLine(cell)
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) // it writes to memory
	}
	row("MACRO", "PLACE", "USES", "VERDICT", "RULE", "SIGNATURE, OR THE PREMISE THAT FAILED")
	for _, e := range l.Macros {
		row(e.Name, e.String(), fmt.Sprint(e.Uses), e.Verdict, cmp.Or(e.rules(), "-"), cmp.Or(e.detail(), "-"))
	}
	_ = table.Flush()
	_, err := fmt.Fprintf(w, "%s\n%s\n", &text, l.Summary())
	return err
}

func oneLine(text string) string { return diag.Printable(strings.Join(strings.Fields(text), " ")) }

func (p Place) String() string { return fmt.Sprint(p.File, ":", p.Line) }

func (e *Entry) rules() string {
	text := string(e.Rule)
	for _, rule := range e.Extended {
		text += ", " + string(rule)
	}
	return text
}

func (e *Entry) detail() string {
	switch e.Verdict {
	case Proposed:
		return e.Assist.Proposal
	case Rejected:
		return e.Assist.Gate + ": " + e.Assist.Message
	case Unused:
		return ""
	}
	parts := slices.Clone(e.Signatures)
	if r := e.Refusal; r != nil {
		text := r.Premise + ": " + r.Reason
		if r.File != "" {
			text += " (" + r.String() + ")"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, "; ")
}

// Summary gives the totals in a sentence.
func (l *Listing) Summary() string {
	l.finish()
	parts := []string{fmt.Sprint(l.Totals[Converted], " converted by rule")}
	for _, kind := range [][2]string{
		{PartlyConverted, "converted at some uses"},
		{Proposed, "proposed by the model and passed the gates"},
		{Rejected, "proposed by the model and rejected"},
		{Refused, "refused"},
		{Unused, "unused"},
	} {
		if n := l.Totals[kind[0]]; n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", kind[1]))
		}
	}
	noun := "macros"
	if len(l.Macros) == 1 {
		noun = "macro"
	}
	return fmt.Sprintf("%d %s: %s.", len(l.Macros), noun, strings.Join(parts, ", "))
}

// Explain writes all that is known of each macro.
func (l *Listing) Explain(w io.Writer) error {
	l.finish()
	var texts []string
	for _, e := range l.Macros {
		texts = append(texts, e.explain())
	}
	_, err := io.WriteString(w, strings.Join(texts, "\n"))
	return err
}

func (e *Entry) explain() string {
	var text strings.Builder
	field := func(label, value string) {
		for line := range strings.Lines(value) {
			fmt.Fprintf(&text, "  %-12s %s\n", label, diag.Printable(strings.TrimRight(line, "\r\n")))
			label = ""
		}
	}
	m := e.macro
	fmt.Fprintf(&text, "%s (%s)\n", e.Name, diag.Printable(e.String()))
	field("program", e.Program)
	field("definition", m.Pos.File.Text[m.Start:m.End])
	field("verdict", e.Verdict)
	field("rule", e.rules())
	field("signature", strings.Join(e.Signatures, "\n"))
	field("becomes", strings.TrimSpace(e.Declaration))
	if r := e.Refusal; r != nil {
		field("premise", r.Premise+": "+r.Reason)
		field("failed at", excerpt(r.at))
	}
	if a := e.Assist; a != nil {
		field("model", strings.Join(slices.DeleteFunc([]string{a.Outcome, a.Gate, a.Message},
			func(s string) bool { return s == "" }), ": "))
		field("proposal", a.Proposal)
	}
	if e.Verdict == PartlyConverted {
		field("uses", fmt.Sprintf("%d, of which %d keep the name", e.Uses, e.Kept))
	} else {
		field("uses", fmt.Sprint(e.Uses))
	}
	for _, site := range sites(m) {
		field("", excerpt(site))
	}
	return text.String()
}

// sites gives one place for each line that invokes m, directly or through other macros.
func sites(m *ir.Macro) []source.Pos {
	var places []source.Pos
	for _, use := range m.Invocations {
		places = append(places, use.Site)
	}
	slices.SortFunc(places, source.Compare)
	return slices.CompactFunc(places, func(a, b source.Pos) bool { return a.File == b.File && a.Line() == b.Line() })
}

func excerpt(pos source.Pos) string {
	if pos.File == nil {
		return ""
	}
	const longest = 160
	line := pos.File.Text[pos.File.LineStart(pos.Line()):pos.File.LineStart(pos.Line()+1)]
	return fmt.Sprintf("%s: %.*s", pos, longest, strings.TrimSpace(line))
}
