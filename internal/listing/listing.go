// Package listing describes the verdicts on a program's macros: as a table, as JSON, or one macro in full.
package listing

import (
	"encoding/json"
	"io"
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/support/source"
)

// version changes when a field of the JSON form goes away or changes its meaning.
const version = 1

// The verdicts.
const (
	Converted       = "converted" // proved by rule
	PartlyConverted = "partly converted"
	Proposed        = "proposed" // by a model, and it passed the gates
	Rejected        = "rejected" // proposed by a model, and it failed a gate
	Refused         = "refused"
	Unused          = "unused"
)

// Listing is every macro of a program.
type Listing struct {
	Version int            `json:"version"`
	Target  string         `json:"target,omitempty"` // empty for rewriting in place
	Model   string         `json:"model,omitempty"`
	Macros  []*Entry       `json:"macros"`
	Totals  map[string]int `json:"totals"` // by verdict
}

// Place is where something stands.
type Place struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// Entry is one macro.
type Entry struct {
	Name string `json:"name"`
	Place
	Program      string       `json:"program,omitempty"` // when a translation makes several
	FunctionLike bool         `json:"function_like"`
	Uses         int          `json:"uses"`
	Kept         int          `json:"kept"`
	Verdict      string       `json:"verdict"`
	Rule         macro.Rule   `json:"rule,omitempty"`
	Extended     []macro.Rule `json:"extended,omitempty"`
	Signatures   []string     `json:"signatures,omitempty"`
	Declaration  string       `json:"declaration,omitempty"` // the C that replaces the #define
	Refusal      *Refusal     `json:"refusal,omitempty"`
	Assist       *Assist      `json:"assist,omitempty"`

	macro *ir.Macro
}

// Refusal is the premise that failed, and the place that failed it.
type Refusal struct {
	Premise string `json:"premise"`
	Reason  string `json:"reason"`
	Place

	at source.Pos
}

// Assist is what came of the model for one macro.
type Assist struct {
	Outcome  string `json:"outcome"`
	Attempts int    `json:"attempts"`           // the proposals that it made
	Proposal string `json:"proposal,omitempty"` // the last of them
	Gate     string `json:"gate,omitempty"`
	Message  string `json:"message,omitempty"`
}

func placeOf(pos source.Pos) Place {
	if pos.File == nil {
		return Place{}
	}
	line, column := pos.LineCol()
	return Place{pos.File.Path, line, column}
}

// Add lists a verdict.
func (l *Listing) Add(v macro.Verdict) *Entry {
	e := &Entry{
		Name: v.Macro.Name, Place: placeOf(v.Macro.Pos), FunctionLike: v.Macro.FunctionLike, Uses: v.Uses, Kept: v.Kept,
		Rule: v.Rule, Extended: v.Extended, Signatures: v.Signatures, macro: v.Macro,
	}
	switch {
	case v.Rule != "" && v.Kept >= v.Uses:
		e.Verdict = Converted
	case v.Rule != "" && v.Kept > 0:
		e.Verdict = PartlyConverted
	case v.Uses == 0:
		e.Verdict = Unused
	default:
		e.Verdict = Refused
	}
	if r := v.Refusal; r != nil {
		e.Refusal = &Refusal{r.Premise, r.Reason, placeOf(r.At), r.At}
	}
	l.Macros = append(l.Macros, e)
	return e
}

// Only keeps the macros of one name.
func (l *Listing) Only(name string) {
	l.Macros = slices.DeleteFunc(l.Macros, func(e *Entry) bool { return e.Name != name })
}

func (l *Listing) finish() {
	l.Version, l.Totals = version, map[string]int{}
	l.Macros = append([]*Entry{}, l.Macros...)
	slices.SortStableFunc(l.Macros, func(a, b *Entry) int { return source.Compare(a.macro.Pos, b.macro.Pos) })
	for _, e := range l.Macros {
		l.Totals[e.Verdict]++
	}
}

// JSON writes the listing for programs to read.
func (l *Listing) JSON(w io.Writer) error {
	l.finish()
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(l)
}
