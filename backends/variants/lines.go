package variants

import (
	"regexp"
	"slices"
	"strings"

	"xlate/support/logic"
)

// Lines makes a piece of each line, and of the next ones too for as long as open, which may be nil, says of a line.
func Lines(text string, open func(line string) bool) (pieces []*Piece) {
	var held strings.Builder
	blank := false
	for line := range strings.Lines(text) {
		if held.Len() == 0 && line == "\n" {
			blank = true
			continue
		}
		held.WriteString(line)
		if open == nil || !open(line) {
			pieces = append(pieces, &Piece{Frame: []string{held.String()}, BlankBefore: blank})
			held.Reset()
			blank = false
		}
	}
	if held.Len() > 0 {
		pieces = append(pieces, &Piece{Frame: []string{held.String()}})
	}
	return pieces
}

var nameList = regexp.MustCompile(`(?m)^( +)(&?\w+(?:,\s+&?\w+)+)( ?: [^;()\n]+;)$`)

// OneNameToALine splits each declaration `a, b: T;` of which a name has a tag.
func OneNameToALine(text string) string {
	if !logic.HasTag(text) {
		return text
	}
	return nameList.ReplaceAllStringFunc(text, func(list string) string {
		if !logic.HasTag(list) {
			return list
		}
		var lines []string
		match := nameList.FindStringSubmatch(list)
		for name := range strings.SplitSeq(match[2], ",") {
			lines = append(lines, match[1]+strings.TrimSpace(name)+match[3])
		}
		return strings.Join(lines, "\n")
	})
}

// Directives are the conditional lines of a language that has a preprocessor.
type Directives struct {
	If        func(Condition) string
	Else, End string
	Syntax    Syntax
	// Resolved, which may be nil, may change which combinations have the lines of a joint program's text.
	Resolved func(lines []*Piece)
	// Nests, which may be nil, matches a piece that is itself such a line. Its group is "if", "endif" or another word.
	Nests *regexp.Regexp
	// Declares, which may be nil, matches the first line of a routine or a type. Its last group is the name.
	Declares *regexp.Regexp
}

// dependent matches a line that belongs to an earlier one of the same indentation.
var dependent = regexp.MustCompile(`^\s*([{})]|(begin|end|else|is|var|const|type|label)\s*$|end\b|break;)`)

// place tells each line which declaration it is in, and a dependent one which line it belongs to.
func (d Directives) place(lines []*Piece) []*Piece {
	scope, scopeIndent, openers := "", 0, map[int]string{}
	for _, p := range lines {
		text := p.Frame[0]
		indent, depends := len(text)-len(strings.TrimLeft(text, " ")), dependent.MatchString(text)
		if indent < scopeIndent || indent == scopeIndent && (p.BlankBefore || !depends) {
			scope = ""
		}
		if scope == "" && d.Declares != nil {
			if match := d.Declares.FindStringSubmatch(text); match != nil {
				scope, scopeIndent = match[len(match)-1], indent
			}
		}
		p.scope = scope
		if !depends {
			openers[indent] = text
		} else if indent > scopeIndent && scope != "" {
			p.opener = openers[indent]
		}
	}
	return lines
}

// MergeLines merges a file under directives.
func (p *Project) MergeLines(path string, split func(text string) []*Piece, d Directives) string {
	pieces, rows := p.Merge(path, func(text string, in Set) []*Piece {
		if !p.Joint || d.Syntax.Opaque == nil || !logic.HasTag(text) {
			return d.place(split(text))
		}
		if d.Syntax.Member != nil {
			text = d.Syntax.isolateMembers(text)
		}
		pieces := d.Syntax.resolve(split(text), d.place, in)
		if d.Resolved != nil {
			d.Resolved(pieces)
		}
		return slices.DeleteFunc(pieces, func(piece *Piece) bool { return piece.In == logic.None })
	})
	pieces = unite(pieces, func(piece *Piece) string { return piece.Frame[0] + piece.scope })
	if torn := d.torn(pieces, rows); torn != nil && p.Joint {
		panic(Stray(torn.Frame[0], torn.In))
	} else if torn != nil {
		pieces, _ = p.Merge(path, func(text string, _ Set) []*Piece { return []*Piece{{Frame: []string{text}}} })
	}
	w := lineWriter{Space: p.Space, Directives: d}
	w.write(Runs(pieces), rows)
	return w.text.String()
}

// torn finds a conditional line of the text itself that could not be nested with those which merging adds.
func (d Directives) torn(pieces []*Piece, rows Set) *Piece {
	open := []Set{rows}
	for _, p := range pieces {
		around, word := open[len(open)-1], ""
		if d.Nests != nil && strings.ContainsAny(p.Frame[0], "#$") {
			if match := d.Nests.FindStringSubmatch(p.Frame[0]); match != nil {
				word = match[1]
			}
		}
		switch {
		case !p.In.Within(around), word != "" && word != "if" && (p.In != around || len(open) == 1):
			return p
		case word == "if" && !strings.Contains(p.Frame[0], "endif"):
			open = append(open, p.In)
		case word == "endif":
			open = open[:len(open)-1]
		}
	}
	return nil
}

type lineWriter struct {
	*Space
	Directives
	text    strings.Builder
	opening bool // the last line is a directive that opens a branch
}

func (w *lineWriter) line(text string, blankBefore, opening bool) {
	if blankBefore && !w.opening {
		w.text.WriteByte('\n')
	}
	w.text.WriteString(text)
	w.opening = opening
}

func (w *lineWriter) write(runs []Run, context Set) {
	for len(runs) > 0 {
		first := runs[0]
		if first.In == context {
			for _, p := range first.Pieces {
				w.line(p.Frame[0], p.BlankBefore, false)
			}
			runs = runs[1:]
			continue
		}
		rest := context.Without(first.In)
		then := leading(runs, first.In)
		otherwise := leading(runs[len(then):], rest)
		if !slices.ContainsFunc(otherwise, func(r Run) bool { return r.In == rest }) &&
			!w.isOneTest(first.In, context) {
			otherwise = nil
		}
		runs = runs[len(then)+len(otherwise):]
		in := first.In
		if len(otherwise) > 0 && weight(w.Condition(rest, context)) < weight(w.Condition(in, context)) {
			then, otherwise, in, rest = otherwise, then, rest, in
		}
		w.line(w.If(w.Condition(in, context))+"\n", first.Pieces[0].BlankBefore || then[0].Pieces[0].BlankBefore, true)
		w.write(then, in)
		if len(otherwise) > 0 {
			w.line(w.Else+"\n", false, true)
			w.write(otherwise, rest)
		}
		w.line(w.End+"\n", false, false)
	}
}

func (s *Space) isOneTest(in, context Set) bool {
	c := s.Condition(in, context)
	return len(c) == 1 && len(c[0]) == 1
}

// weight says how hard a condition is to read. A test for the default state is a negation.
func weight(c Condition) (sum int) {
	for _, t := range slices.Concat(c...) {
		sum += 3 - min(t.State, 1)
	}
	return sum
}

// leading gives the first runs, as far as only the given rows have them.
func leading(runs []Run, rows Set) []Run {
	if end := slices.IndexFunc(runs, func(r Run) bool { return !r.In.Within(rows) }); end >= 0 {
		return runs[:end]
	}
	return runs
}
