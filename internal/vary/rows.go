package vary

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"xlate/backends"
	"xlate/backends/variants"
	"xlate/frontend/cpp"
	"xlate/frontend/parse"
	"xlate/internal/driver"
	"xlate/support/diag"
	"xlate/support/logic"
	"xlate/support/source"
)

// row is what one translation covers: one setting of each option that is translated apart.
type row struct {
	combination variants.Combination // the other options are at their defaults
	in, valid   variants.Set         // valid holds those that reach no #error
	refusals    []refusal
	fingerprint string            // the same for rows that the preprocessor makes the same of
	units       []*cpp.Open       // kept from reading, if it is the only row
	outputs     [][]backends.File // for each program
	refused     variants.Set      // by the options of the joint program
}

// refusal is the first #error that some combinations reach.
type refusal struct {
	message string
	when    variants.Set
}

func (r *row) refuse(message string, when variants.Set) {
	if r.valid.Meets(when) {
		r.refusals = append(r.refusals, refusal{message, r.valid.And(when)})
		r.valid, r.refused = r.valid.Without(when), r.refused.Or(when)
	}
}

// open gives the combinations of the joint program's options that reach no #error.
func (r *row) open() variants.Set { return r.refused.Not() }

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

// readAll starts an attempt, and preprocesses its rows.
func (r *run) readAll() error {
	r.attempt = attempt{
		taken: map[place]bool{}, named: map[string]bool{}, reported: map[string]bool{}, messages: &diag.List{},
	}
	for _, c := range every(r.Options, r.apart) {
		in := c.Set(r.Options, r.apart)
		r.rows = append(r.rows, &row{combination: c, in: in, valid: in, refused: logic.None})
	}
	for _, row := range r.rows {
		var found diag.List
		var err error
		driver.Guard(source.Pos{}, "preprocessing", &found, func() {
			if r.together() == 0 {
				r.preprocess(row, &found)
			} else if row.units, err = r.readOpen(row); len(r.rows) > 1 {
				row.units = nil
			}
		})
		if err != nil {
			return err
		} else if found.HasErrors() && row.valid != logic.None {
			r.pass(&found, row.combination)
			return errReported
		}
	}
	if r.valid() == logic.None {
		return fmt.Errorf("every combination stops at an #error, such as %s", r.rows[0].refusals[0].message)
	}
	return nil
}

func (r *run) valid() variants.Set {
	valid := logic.None
	for _, row := range r.rows {
		valid = valid.Or(row.valid)
	}
	return valid
}

func (r *run) preprocess(row *row, found *diag.List) {
	hash := sha256.New()
	digest := bufio.NewWriter(hash)
	var branches []cpp.Branch
	for _, input := range r.projectOf(row).Units {
		input.Preprocess.Prelude = parse.Prelude(false)
		unit := cpp.Preprocess(r.cache, input.Path, input.Preprocess, found)
		if unit == nil {
			if message := refusalIn(found); message != "" {
				row.refuse(message, logic.All)
			}
			return
		}
		r.noteNames(unit)
		digestUnit(unit, digest)
		branches = append(branches, unit.Branches...)
		if input.Header { // bindings also hold the macros that nothing expands
			_, _ = fmt.Fprint(digest, row.combination) // a hash takes all that it is given
		}
	}
	r.noteBranches(branches)
	for _, b := range branches {
		_, _ = fmt.Fprint(digest, b.Pos.Off, b.Taken)
	}
	_ = digest.Flush() // a hash never fails
	row.fingerprint = string(hash.Sum(nil))
}

func (r *run) noteBranches(branches []cpp.Branch) {
	for _, b := range branches {
		if b.Taken {
			r.taken[place{b.Pos.File.Abs, b.Pos.Off}] = true
		}
	}
}

// noteNames records those that a unit tests or expands.
func (r *run) noteNames(unit *cpp.Unit) {
	for _, mention := range unit.Mentions {
		r.named[mention.Name] = true
	}
	for _, region := range unit.Regions {
		if region.Macro != nil && region.Macro.Pos.File == nil {
			r.named[region.Macro.Name] = true
		}
	}
}

func digestUnit(unit *cpp.Unit, digest io.Writer) {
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

const errorDirective = "#error "

// refusalIn gives the text of the first #error, or nothing.
func refusalIn(found *diag.List) string {
	for _, d := range found.Sorted() {
		if message, ok := strings.CutPrefix(d.Text, errorDirective); ok && d.Severity == diag.Error {
			return refusalText(d.Pos, message)
		}
	}
	return ""
}

// refusalText gives the message of an #error as one line of plain text, with its place.
func refusalText(pos source.Pos, message string) string {
	if strings.Count(message, `"`) == 2 && message[0] == '"' {
		message = strings.Trim(message, `"`)
	}
	return strings.Map(func(c rune) rune {
		if c < ' ' || c > '~' {
			return '?'
		}
		return c
	}, fmt.Sprintf("%s:%d: %s", filepath.Base(pos.File.Path), pos.Line(), message))
}
