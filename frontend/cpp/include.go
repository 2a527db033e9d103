package cpp

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"xlate/support/source"
)

// input is a file that is being read.
type input struct {
	*lexed
	name       string // as gcc spells it
	dirIndex   int    // where the search found it
	own        bool
	at         int32 // the next token
	comment    int   // the next comment
	includedAt source.Pos
	shownName  string // for __FILE__, as #line left it
	lineShift  int
}

// found is the result of a search for a header.
type found struct {
	file     *source.File
	name     string // as gcc spells it
	dirIndex int    // in the search path, or -1
}

type includes struct {
	in   *input // the last of open
	open []*input

	dirs         []string // the search path
	firstAngled  int
	firstSystem  int
	systemRoots  []string
	mainIsSystem bool
	ownFiles     map[*source.File]bool
	once         map[*source.File]bool
	seenBranches map[*directive]bool
}

// setUpSearch orders the search path as gcc does: a folder counts once, and as a system folder if it is one.
func (p *preprocessor) setUpSearch() {
	p.ownFiles, p.once, p.seenBranches = map[*source.File]bool{}, map[*source.File]bool{}, map[*directive]bool{}
	resolved := func(dir string) string { return p.cache.RealPath(within(p.opts.Dir, dir)) }
	for _, dir := range p.opts.SystemDirs {
		p.systemRoots = append(p.systemRoots, resolved(dir))
	}
	add := func(dirs, except []string) {
		seen := slices.Clone(except)
		for _, dir := range dirs {
			if !slices.Contains(seen, resolved(dir)) {
				seen = append(seen, resolved(dir))
				p.dirs = append(p.dirs, dir)
			}
		}
	}
	add(p.opts.QuoteDirs, p.systemRoots)
	p.firstAngled = len(p.dirs)
	add(p.opts.IncludeDirs, p.systemRoots)
	p.firstSystem = len(p.dirs)
	add(p.opts.SystemDirs, nil)
	p.mainIsSystem = p.underSystemRoot(p.unit.Main)
}

func (p *preprocessor) isNamedOwn(file *source.File) bool {
	return slices.ContainsFunc(p.opts.Own, func(path string) bool {
		resolved := p.cache.RealPath(path)
		return file.Abs == resolved || strings.HasPrefix(file.Abs, strings.TrimSuffix(resolved, "/")+"/")
	})
}

func (p *preprocessor) underSystemRoot(file *source.File) bool {
	return slices.ContainsFunc(p.systemRoots, func(root string) bool { return strings.HasPrefix(file.Abs, root+"/") })
}

// searchStart says where the search for a header begins.
type searchStart uint8

const (
	searchFromQuoted searchStart = iota
	searchFromAngled
	searchFromNext
)

func startFor(spelled string, next bool) searchStart {
	switch {
	case next:
		return searchFromNext
	case spelled[0] == '<':
		return searchFromAngled
	}
	return searchFromQuoted
}

// search looks for a header. When there is none, it gives the folders that it tried.
func (p *preprocessor) search(spelled string, start searchStart) (header found, tried []string, err error) {
	name := spelled[1 : len(spelled)-1]
	if start == searchFromNext && (p.in == nil || p.in.file == p.unit.Main) {
		start = startFor(spelled, false)
	}
	try := func(dir string, index int) bool {
		header = found{name: within(dir, name), dirIndex: index}
		header.file, err = p.cache.open(within(p.opts.Dir, header.name))
		return !errors.Is(err, fs.ErrNotExist)
	}
	if filepath.IsAbs(name) {
		try("", -1)
		return header, nil, err
	}
	first := p.firstAngled
	switch start {
	case searchFromQuoted:
		beside := ""
		if p.in != nil {
			beside, _ = filepath.Split(p.in.name)
		}
		if try(beside, -1) {
			return header, nil, err
		}
		first, tried = 0, []string{filepath.Clean(beside)}
	case searchFromNext:
		first = p.in.dirIndex + 1
	}
	for i := first; i < len(p.dirs); i++ {
		if try(p.dirs[i], i) {
			return header, nil, err
		}
	}
	return header, append(tried, p.dirs[first:]...), fs.ErrNotExist
}

// include starts reading a header, and gives it.
func (p *preprocessor) include(at source.Pos, spelled string, start searchStart) *source.File {
	header, tried, err := p.search(spelled, start)
	supplemented := p.in != nil && p.in.own && (err != nil || header.dirIndex >= p.firstSystem)
	if supplemented && spelled == checkedHeader && IsC23(p.opts.Std) {
		return p.supplement(spelled, at)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && len(tried) > 0:
		p.fatalf(at, "cannot find the header %s; searched %s (add its folder with -I)", spelled,
			strings.Join(tried, ", "))
	case err != nil:
		p.fatalf(at, "cannot read the header %s: %v", spelled, err)
	case len(p.open) >= maxIncludeDepth:
		p.fatalf(at, "#include is nested more than %d deep; does %s include itself?", maxIncludeDepth, spelled)
	case len(p.unit.Includes) >= maxIncludes:
		p.fatalf(at, "the unit runs more than %d #include directives", maxIncludes)
	}
	own := p.in == nil || p.in.own
	if header.dirIndex >= p.firstSystem || p.underSystemRoot(header.file) {
		own = own && p.mainIsSystem && spelled[0] == '"'
	}
	own = p.markOwn(header.file, own || p.isNamedOwn(header.file))
	p.unit.Includes = append(p.unit.Includes, Include{
		Pos: at, Spelled: spelled, Path: within(p.opts.Dir, header.name), File: header.file, Own: own, Next: p.next(),
	})
	if supplemented {
		p.supplement(spelled, at)
	}
	if !p.once[header.file] {
		p.enter(header, at)
	} else if p.opening != nil {
		p.enterOnce(header, at)
	}
	return header.file
}

// markOwn settles whether a file is own. The first inclusion decides.
func (p *preprocessor) markOwn(file *source.File, own bool) bool {
	if decided, ok := p.ownFiles[file]; ok {
		return decided
	}
	p.ownFiles[file] = own
	if own {
		p.unit.Own = append(p.unit.Own, file)
	}
	return own
}

func (p *preprocessor) enter(header found, at source.Pos) {
	l := p.cache.tokensOf(header.file, p.dialect)
	if guard := p.macros[l.guard]; guard != nil && guard != undecided && p.seenBranches[l.directives[0]] {
		return
	}
	p.in = &input{
		lexed: l, name: header.name, dirIndex: header.dirIndex, own: p.ownFiles[header.file],
		includedAt: at, shownName: header.name,
	}
	p.open = append(p.open, p.in)
	if l.fault != nil {
		p.fatalf(l.fault.pos, "%s", l.fault.text)
	}
	p.charge(len(l.tokens), at)
}

func (p *preprocessor) leave() {
	p.flushComments(int32(len(p.in.tokens)))
	p.open, p.in = p.open[:len(p.open)-1], nil
	if len(p.open) > 0 {
		p.in = p.open[len(p.open)-1]
	}
}

// flushComments records the comments that stand before a token of the current file.
func (p *preprocessor) flushComments(token int32) {
	in := p.in
	for ; in.own && in.comment < len(in.comments) && in.comments[in.comment].Next <= token; in.comment++ {
		c := in.comments[in.comment]
		c.Next = p.next()
		if !c.InDirective {
			p.itemsAtComment = len(p.unit.Definitions) + len(p.unit.Includes)
		}
		p.unit.Comments = append(grown(p.unit.Comments), c)
	}
}

// readFile gives the next token of the current file, after running the directives before it.
// The comments inside an invocation wait until its expansion is out.
func (p *preprocessor) readFile() Token {
	for p.in != nil && int(p.in.at) < len(p.in.tokens) {
		in := p.in
		t := in.tokens[in.at]
		if t.Kind == directiveStart {
			p.runDirective(in.directives[t.Region])
			continue
		}
		if p.collecting == 0 {
			p.flushComments(in.at)
			p.outermost, p.spans, p.expansionWork = t, p.spans[:0], 0
		}
		in.at++
		return t
	}
	return Token{Kind: endOfInput}
}

// headerOperand reads the name of a header, with its delimiters, from tokens that are already expanded.
func headerOperand(tokens []Token) (spelled string, ok bool) {
	switch {
	case len(tokens) == 0:
		return "", false
	case tokens[0].Kind == headerName || tokens[0].Kind == String && tokens[0].Text[0] == '"':
		spelled = tokens[0].Text
	case tokens[0].is("<"):
		if end := slices.IndexFunc(tokens, func(t Token) bool { return t.is(">") }); end > 0 {
			spelled = "<" + spell(tokens[1:end]) + ">"
		}
	}
	return spelled, len(spelled) > 2
}

// spell joins tokens as they were spaced.
func spell(tokens []Token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Flags&SpaceBefore != 0 {
			text.WriteByte(' ')
		}
		text.WriteString(t.spelled())
	}
	return text.String()
}
