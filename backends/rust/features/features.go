// Package features merges the Rust of several configurations under #[cfg(feature)]. An attribute governs a whole item,
// statement, member or arm, so that is what it repeats where two configurations differ.
package features

import (
	"regexp"
	"slices"
	"strings"

	"xlate/backends/variants"
	"xlate/support/logic"
)

// Enabled spells the test of a feature.
func Enabled(name string) string { return `feature = "` + name + `"` }

func call(name string) func([]string) string {
	return func(operands []string) string { return name + "(" + strings.Join(operands, ", ") + ")" }
}

// Logic spells the conditions of cfg.
var Logic = variants.Logic{All: call("all"), Any: call("any")}.
	BySymbols(Enabled, func(operand string) string { return "not(" + operand + ")" })

// Merge gives the merged text of one source file.
func Merge(p *variants.Project, path string) string {
	pieces, rows := p.Merge(path, func(text string, in variants.Set) []*variants.Piece {
		items := list(scan(text), 0)
		if p.Joint && logic.HasTag(text) {
			items = resolver{p.Space}.file(items, in)
		}
		for _, item := range items {
			takeMarks(item)
		}
		return items
	})
	for _, item := range pieces {
		restoreMarks(item)
	}
	w := writer{Space: p.Space}
	w.list(joinImports(pieces), rows, "", true)
	return w.text.String()
}

// joinImports makes one list of the neighbouring names that the same rows take from a module.
func joinImports(pieces []*variants.Piece) (joined []*variants.Piece) {
	type source struct {
		prefix string
		in     variants.Set
	}
	lists := map[source]*variants.Piece{}
	for _, p := range pieces {
		match := importList.FindStringSubmatch(p.Frame[0])
		if match == nil {
			clear(lists)
			joined = append(joined, p)
			continue
		}
		from, name := source{match[1], p.In}, match[2]
		if first := lists[from]; first != nil {
			earlier := importList.FindStringSubmatch(first.Frame[0])
			first.Frame[0] = from.prefix + "{" + earlier[2] + earlier[3] + ", " + name + "};\n"
			continue
		}
		if !strings.HasPrefix(name+" ", "self ") && !strings.Contains(name, " ") {
			p.Frame[0] = from.prefix + name + ";\n"
		}
		lists[from], joined = p, append(joined, p)
	}
	return joined
}

type writer struct {
	*variants.Space
	text strings.Builder
}

func (w *writer) list(pieces []*variants.Piece, context variants.Set, shift string, items bool) {
	for _, run := range variants.Runs(pieces) {
		if run.In == context {
			w.pieces(run.Pieces, shift)
			continue
		}
		condition := Logic.Spell(w.Condition(run.In, context), w.Options)
		if !slices.ContainsFunc(run.Pieces, func(p *variants.Piece) bool { return outline(p) != "" }) {
			first := run.Pieces[0]
			text := strings.TrimLeft(first.Frame[0], " ")
			first.Frame[0] = strings.TrimSuffix(first.Frame[0], text) + "// Where " + condition + ":\n" + first.Frame[0]
		}
		for left := run.Pieces; len(left) > 0; {
			left = left[w.governed(left, condition, shift, items):]
		}
	}
}

// governed writes the first of the pieces under a condition, or as many as one block can hold, and counts them.
func (w *writer) governed(pieces []*variants.Piece, condition, shift string, items bool) int {
	first := pieces[0]
	text := strings.TrimLeft(first.Frame[0], " ")
	indent := shift + first.Frame[0][:len(first.Frame[0])-len(text)]
	if first.BlankBefore {
		w.text.WriteString("\n")
		first.BlankBefore = false
	}
	switch {
	case outline(first) == "":
		w.pieces(pieces[:1], shift)
		return 1
	case strings.HasPrefix(text, "#!["):
		end := strings.LastIndexByte(text, ']')
		w.text.WriteString(indent + "#![cfg_attr(" + condition + ", " + text[len("#!["):end] + ")" + text[end:])
		return 1
	}
	if code := outline(first); strings.Contains(code, "; ") || strings.Count(code, "=>") > 1 {
		panic("one attribute cannot govern all of: " + code)
	}
	for strings.HasPrefix(text, "///") {
		line, rest, _ := strings.Cut(first.Frame[0], "\n")
		w.text.WriteString(shift + line + "\n")
		first.Frame[0], text = rest, strings.TrimLeft(rest, " ")
	}
	w.text.WriteString(indent + "#[cfg(" + condition + ")]\n")
	n := 0
	for i, p := range pieces {
		code := outline(p)
		if items || standsAlone(code) {
			break
		} else if code != "" {
			n = i + 1
		}
	}
	if n == 0 || n == 1 && takesAttribute.MatchString(outline(first)) {
		w.pieces(pieces[:1], shift)
		return 1
	}
	w.text.WriteString(indent + "{\n")
	w.pieces(pieces[:n], shift+"    ")
	w.text.WriteString(indent + "}\n")
	return n
}

func (w *writer) pieces(pieces []*variants.Piece, shift string) {
	for _, p := range pieces {
		if p.BlankBefore {
			w.text.WriteString("\n")
		}
		for i, frame := range p.Frame {
			if shift == "" {
				w.text.WriteString(frame)
			} else {
				for _, l := range scan(frame) {
					w.text.WriteString(shift + l.text)
				}
			}
			if i < len(p.Lists) {
				w.list(p.Lists[i], p.In, shift, false)
			}
		}
	}
}

var (
	attributes  = regexp.MustCompile(`^(#\[\] ?)+`)
	declaration = regexp.MustCompile(
		`^(let|pub|fn|static|const|type|struct|enum|union|use|impl|mod|extern|macro_rules|unsafe (fn|extern|impl))\b`)
	// Before any other statement an attribute would govern only the first operand.
	takesAttribute = regexp.MustCompile(
		`^((if|while|for|loop|match|'\w+:) [^{;]*\{\}( else [^{;]*\{\})*|` +
			`(return|break|continue)\b[^;]*;|[\w:]+!?\(\);)$`)
)

// outline gives the code of a piece without attributes, comments and what brackets enclose.
func outline(p *variants.Piece) string {
	var code []byte
	depth := 0
	for _, l := range scan(strings.Join(p.Frame, "")) {
		for _, c := range []byte(l.code + " ") {
			if slices.Contains([]byte(")]}"), c) {
				depth--
			}
			if depth == 0 {
				code = append(code, c)
			}
			if slices.Contains([]byte("([{"), c) {
				depth++
			}
		}
	}
	return attributes.ReplaceAllString(strings.TrimSpace(string(code)), "")
}

// standsAlone tells a declaration, a member or an arm, which no block may enclose.
func standsAlone(code string) bool {
	return strings.HasSuffix(code, ",") || strings.Contains(code, "=>") ||
		declaration.MatchString(code) && !strings.HasPrefix(code, "const {")
}
