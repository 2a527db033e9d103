package vary

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/variants"
	"xlate/frontend/cpp"
	"xlate/frontend/parse"
	"xlate/internal/driver"
	"xlate/support/diag"
	"xlate/support/source"
)

// row is one combination that was read.
type row struct {
	combination variants.Combination
	refusal     string            // the first #error that it reaches
	fingerprint string            // the same for rows that the preprocessor makes the same of
	outputs     [][]backends.File // for each program
}

func (r *row) files(program int) map[string]string {
	if r.outputs == nil {
		return nil
	}
	return byPath(r.outputs[program])
}

// place is a position that means the same in every reading of its file.
type place struct {
	file   string
	offset int32
}

// read preprocesses the combinations that are new, and adds them as rows.
func (r *run) read(combinations []variants.Combination) error {
	for _, c := range combinations {
		if r.has(c) {
			continue
		}
		if len(r.rows) == variants.MaxRows {
			return r.entangled(allOf(r.Options))
		}
		added := &row{combination: c}
		r.Rows, r.rows = append(r.Rows, c), append(r.rows, added)
		var found diag.List
		driver.Guard(source.Pos{}, "preprocessing", &found, func() { r.preprocess(added, &found) })
		if found.HasErrors() && added.refusal == "" {
			r.pass(&found, c)
			return errReported
		}
	}
	return nil
}

func (r *run) has(c variants.Combination) bool {
	return slices.ContainsFunc(r.Rows, func(known variants.Combination) bool { return slices.Equal(known, c) })
}

func (r *run) preprocess(row *row, found *diag.List) {
	hash := sha256.New()
	digest := bufio.NewWriter(hash)
	var branches []cpp.Branch
	for _, input := range Configure(r.project, r.Options, row.combination).Units {
		input.Preprocess.Prelude = parse.Prelude(parse.Options{})
		unit := cpp.Preprocess(r.cache, input.Path, input.Preprocess, found)
		if unit == nil {
			row.refusal = refusalIn(found)
			return
		}
		r.note(unit, digest)
		branches = append(branches, unit.Branches...)
		if input.Header { // bindings also hold the macros that nothing expands
			_, _ = fmt.Fprint(digest, row.combination) // a hash takes all that it is given
		}
	}
	for _, b := range branches {
		if b.Taken {
			r.taken[place{b.Pos.File.Abs, b.Pos.Off}] = true
		}
		_, _ = fmt.Fprint(digest, b.Pos.Off, b.Taken)
	}
	_ = digest.Flush() // a hash never fails
	row.fingerprint = string(hash.Sum(nil))
}

// note records a unit's files and the names that it tests or expands, and digests what it holds.
func (r *run) note(unit *cpp.Unit, digest io.Writer) {
	for _, file := range unit.Own {
		if !slices.Contains(r.own, file) {
			r.own = append(r.own, file)
		}
	}
	for _, mention := range unit.Mentions {
		r.named[mention.Name] = true
	}
	for _, region := range unit.Regions {
		if region.Macro != nil && region.Macro.Pos.File == nil {
			r.named[region.Macro.Name] = true
		}
	}
	for _, d := range unit.Definitions {
		if d.SeenBySystem {
			_, _ = fmt.Fprintln(digest, d.Macro.Name, spell(d.Macro.Body))
		}
	}
	for _, pragma := range unit.Pragmas {
		_, _ = fmt.Fprintln(digest, spell(pragma.Tokens))
	}
	_, _ = fmt.Fprintln(digest, spell(unit.Tokens))
}

func spell(tokens []cpp.Token) string {
	var b strings.Builder
	for _, t := range tokens {
		b.WriteString(t.Text)
		b.WriteByte(' ')
	}
	return b.String()
}

// refusalIn gives the message of an #error, as one line of plain text with its place.
func refusalIn(found *diag.List) string {
	for _, d := range found.Sorted() {
		message, ok := strings.CutPrefix(d.Text, "#error ")
		if !ok || d.Severity != diag.Error {
			continue
		}
		if strings.Count(message, `"`) == 2 && message[0] == '"' {
			message = strings.Trim(message, `"`)
		}
		return strings.Map(func(c rune) rune {
			if c < ' ' || c > '~' {
				return '?'
			}
			return c
		}, fmt.Sprintf("%s:%d: %s", filepath.Base(d.Pos.File.Path), d.Pos.Line(), message))
	}
	return ""
}
