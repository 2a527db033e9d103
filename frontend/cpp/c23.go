package cpp

import (
	"embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"xlate/support/source"
)

// IsC23 tells whether a value of Options.Std names C23.
func IsC23(std string) bool { return strings.HasSuffix(std, "2x") }

// c23Headers hold what C23 adds to the compiler's own headers, so that neither the compiler that is asked nor the one
// that builds a translation into C need have it. Each is read after its namesake, but for checkedHeader.
//
//go:embed c23
var c23Headers embed.FS

const checkedHeader = "<stdckdint.h>"

// supplement starts reading what C23 adds to a header, if anything.
func (p *preprocessor) supplement(spelled string, at source.Pos) *source.File {
	name := strings.Trim(spelled, `<>"`)
	text, err := c23Headers.ReadFile("c23/" + name)
	if err != nil || !IsC23(p.opts.Std) {
		return nil
	}
	file := p.cache.supplied(name, string(text))
	p.enter(found{file: file, name: file.Path, dirIndex: -1}, at)
	return file
}

// resource is what #embed or __has_embed names.
type resource struct {
	spelled    string
	data       []byte
	parameters map[string][]Token // prefix, suffix and if_empty
}

var errUnknownParameter = errors.New("a parameter is not one of limit, prefix, suffix and if_empty")

// readResource takes expanded operands.
func (p *preprocessor) readResource(at source.Pos, operands []Token) (resource, error) {
	r := resource{parameters: map[string][]Token{}}
	var ok bool
	r.spelled, ok = headerOperand(operands)
	if !ok {
		p.fatalf(at, `#embed expects "FILE" or <FILE>`)
	}
	rest := operands[1:]
	if operands[0].is("<") {
		rest = operands[slices.IndexFunc(operands, func(t Token) bool { return t.is(">") })+1:]
	}
	for len(rest) > 0 {
		name, end := strings.Trim(rest[0].Text, "_"), (&Macro{Body: rest}).groupEnd(0)
		if end < 0 || !slices.Contains([]string{"limit", "prefix", "suffix", "if_empty"}, name) {
			return r, errUnknownParameter
		}
		r.parameters[name], rest = rest[2:end], rest[end+1:]
	}
	limit := uint64(maxTokens)
	if tokens, limited := r.parameters["limit"]; limited {
		limit = min(limit, p.evaluate(at, tokens).bits)
	}
	var err error
	r.data, err = p.readBytes(r.spelled, int64(limit))
	return r, err
}

func (p *preprocessor) readBytes(spelled string, limit int64) ([]byte, error) {
	dirs := p.opts.EmbedDirs
	if spelled[0] == '"' && p.in != nil {
		beside, _ := filepath.Split(p.in.name)
		dirs = append([]string{beside}, dirs...)
	}
	name := spelled[1 : len(spelled)-1]
	if filepath.IsAbs(name) {
		dirs = []string{""}
	}
	for _, dir := range dirs {
		path := within(p.opts.Dir, within(dir, name))
		info, err := os.Stat(path)
		switch {
		case err != nil:
			continue
		case !info.Mode().IsRegular():
			return nil, errors.New("it is not a regular file")
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(io.LimitReader(file, limit))
		return data, errors.Join(err, file.Close())
	}
	return nil, fs.ErrNotExist
}

func (p *preprocessor) embedDirective(d *directive, at source.Pos) {
	r, err := p.readResource(at, p.expandLine(at, p.in.operands(d), InDirective))
	switch {
	case err != nil:
		p.fatalf(at, "cannot embed %s: %v", r.spelled, err)
	case p.collecting > 0:
		p.fatalf(at, "#embed inside the arguments of a macro cannot be translated")
	}
	put := func(tokens ...Token) {
		for _, t := range tokens {
			p.emit(Token{Text: t.Text, Kind: t.Kind, Pos: at, Flags: SpaceBefore})
		}
	}
	if len(r.data) == 0 {
		put(r.parameters["if_empty"]...)
		return
	}
	put(r.parameters["prefix"]...)
	for i, b := range r.data {
		if i > 0 {
			put(Token{Text: ",", Kind: Punct})
		}
		put(Token{Text: strconv.Itoa(int(b)), Kind: Number})
	}
	put(r.parameters["suffix"]...)
}

// hasEmbed gives __STDC_EMBED_NOT_FOUND__, __STDC_EMBED_FOUND__ or __STDC_EMBED_EMPTY__.
func (p *preprocessor) hasEmbed(name Token) (Kind, string) {
	switch r, err := p.readResource(name.Pos, p.queryOperand(name)); {
	case err != nil:
		return number(0)
	case len(r.data) == 0:
		return number(2)
	}
	return number(1)
}

// c23Macros are defined for a compiler that lacks them.
const c23Macros = `#define __STDC_EMBED_NOT_FOUND__ 0
#define __STDC_EMBED_FOUND__ 1
#define __STDC_EMBED_EMPTY__ 2
`
