package rewrite

import (
	"maps"
	"math/big"
	"path/filepath"
	"slices"
	"strings"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// configurations implements macro.Configurations from the text of all branches, taken or not.
type configurations struct {
	*Analysis
	outlines  map[*source.File]*outline
	readers   map[*source.File]*big.Int // see noteReaders
	readTwice map[*source.File]bool
	defines   map[string][]define
	users     map[string][]string     // the macros whose bodies hold each word
	open      map[string][]source.Pos // where another configuration may define each name otherwise; nowhere for -D
	skipped   map[string]source.Pos   // the names in text that no unit compiles
	unread    map[string]source.Pos   // those in headers that no unit reads
	counts    map[string]int          // how often each name stands in own files
	symbols   map[string]ir.Symbol    // one for each name that is declared
	typeNames map[string]bool
	typedefs  map[string][]source.Pos // in any branch

	directives map[string][]*cpp.Directive // those that read or undefine each name
	spelled    map[string][]source.Pos     // where a macro may quote or paste each name
	bySystem   map[string]bool             // the names that conditions of system headers read

	variances map[wordAt]variance
	reached   map[viewpoint]map[*source.File]bool
}

// define is a #define in any branch, or of a system header.
type define struct {
	pos    source.Pos
	words  []string // of the body, without the parameters
	spells bool     // it pastes or quotes
	plain  bool     // it has no parameters
}

// viewpoint is what decides which declarations a place can count on.
type viewpoint struct {
	file   *source.File
	branch *branch
}

type wordAt struct {
	word string
	viewpoint
}

type variance struct {
	name string // empty if nothing varies
	at   source.Pos
}

// configurationsOf indexes a version when it is first asked for.
func (w *Workspace) configurationsOf(a *Analysis) *configurations {
	if a.configurations != nil {
		return a.configurations
	}
	c := &configurations{
		Analysis: a, outlines: map[*source.File]*outline{}, defines: map[string][]define{},
		users: map[string][]string{}, open: map[string][]source.Pos{"assert": {{}}}, skipped: map[string]source.Pos{},
		unread: map[string]source.Pos{}, counts: map[string]int{}, symbols: map[string]ir.Symbol{},
		typeNames: map[string]bool{}, directives: map[string][]*cpp.Directive{}, spelled: map[string][]source.Pos{},
		typedefs: map[string][]source.Pos{}, variances: map[wordAt]variance{},
		reached: map[viewpoint]map[*source.File]bool{},
	}
	var folders []string
	for _, u := range w.project.Units {
		for _, dir := range slices.Concat(u.Preprocess.QuoteDirs, u.Preprocess.IncludeDirs) {
			folders = append(folders, absoluteIn(u.Preprocess.Dir, dir))
		}
		for _, flag := range u.Preprocess.Defines {
			name, _, _ := strings.Cut(flag[len("-D"):], "=")
			name, _, _ = strings.Cut(name, "(")
			c.open[name] = []source.Pos{{}}
		}
	}
	slices.Sort(folders)
	outlines := c.readOutlines(slices.Compact(folders))
	for _, o := range outlines {
		c.noteDefinitions(o)
	}
	for _, m := range a.Program.Macros {
		if c.outlines[m.Pos.File] == nil {
			c.defines[m.Name] = append(c.defines[m.Name], newDefine(m.Pos, m.Body, m.Params, m.Pastes || m.Quotes))
		}
	}
	c.noteReaders()
	c.noteNames()
	harmless := c.harmlessCallees()
	for _, o := range outlines {
		c.noteDirectives(o)
		c.noteTypedefs(o)
		c.noteWords(o, harmless)
	}
	c.closeRenames()
	a.configurations = c
	return c
}

// readOutlines reads the own files, and the own headers that any branch of them includes.
func (c *configurations) readOutlines(folders []string) (outlines []*outline) {
	add := func(path string) *source.File {
		file, text := c.cache.Outline(path)
		if file != nil && c.outlines[file] == nil {
			c.outlines[file] = c.newOutline(file, text)
			outlines = append(outlines, c.outlines[file])
		}
		return file
	}
	for _, path := range slices.Sorted(maps.Keys(c.files)) {
		add(path)
	}
	for i := 0; i < len(outlines); i++ {
		o := outlines[i]
		for _, d := range o.Directives {
			if d.Header() != "" && o.isSkipped(d.Pos.Off) {
				for _, dir := range append([]string{filepath.Dir(o.file.Abs)}, folders...) {
					o.mayInclude = append(o.mayInclude, add(absoluteIn(dir, d.Header())))
				}
			}
		}
	}
	return outlines
}

func newDefine(pos source.Pos, body, params []string, spells bool) define {
	words := slices.DeleteFunc(slices.Clone(body), func(word string) bool { return slices.Contains(params, word) })
	return define{pos, words, spells, len(params) == 0}
}

func (c *configurations) noteDefinitions(o *outline) {
	for i, d := range o.Directives {
		if d.Macro == nil && d.Name != "undef" || len(d.Operands) == 0 {
			continue
		}
		name, in := d.Operands[0], o.after[i]
		if m := d.Macro; m != nil {
			c.defines[m.Name] = append(c.defines[m.Name],
				newDefine(m.Pos, wordsOf(m.Body), m.Params, m.Pastes || m.Quotes))
		}
		isDefault := in.has(func(b *branch) bool { return slices.Contains(b.tests, name.Text) })
		if o.isSkipped(name.Pos.Off) || isDefault || d.Macro == nil && !in.within(nil) {
			c.open[name.Text] = append(c.open[name.Text], name.Pos)
		}
	}
}

func wordsOf(tokens []cpp.Token) (words []string) {
	for _, t := range tokens {
		words = append(words, t.Text)
	}
	return words
}

func (c *configurations) noteNames() {
	for s := range c.Program.Symbols {
		if _, isMacro := s.(*ir.Macro); !isMacro {
			_, isType := s.(*ir.Typedef)
			c.symbols[s.Info().Name], c.typeNames[s.Info().Name] = s, isType || c.typeNames[s.Info().Name]
		}
		if enum, ok := s.(*ir.Enum); ok {
			for _, constant := range enum.Members {
				c.symbols[constant.Name] = constant
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.defines)) {
		for _, d := range c.defines[name] {
			for _, word := range d.words {
				c.users[word] = append(c.users[word], name)
			}
		}
	}
}

// harmlessCallees gives the words before a '(' that are known neither to quote nor to paste what it encloses.
func (c *configurations) harmlessCallees() map[string]bool {
	harmless := map[string]bool{}
	for word := range strings.FieldsSeq("if else do while for switch case return sizeof") {
		harmless[word] = true
	}
	for name := range c.symbols {
		harmless[name] = true
	}
	var spelling []string
	for name, defines := range c.defines {
		harmless[name] = true
		spells := slices.ContainsFunc(defines, func(d define) bool { return d.spells })
		if spells && name != "assert" { // which only quotes for its message
			spelling = append(spelling, name)
		}
	}
	harmless["assert"] = true
	for ; len(spelling) > 0; spelling = spelling[1:] {
		if name := spelling[0]; harmless[name] {
			harmless[name], spelling = false, append(spelling, c.users[name]...)
		}
	}
	return harmless
}

func (c *configurations) noteDirectives(o *outline) {
	for i := range o.Directives {
		d := &o.Directives[i]
		if d.Name == "define" {
			continue
		}
		for _, t := range d.Operands {
			if t.Kind != cpp.Ident {
				continue
			}
			c.directives[t.Text] = append(c.directives[t.Text], d)
			// A declaration under a test of its own name is a default, which -D replaces.
			if isConditional(d) && (c.defines[t.Text] == nil || c.isDeclared(t.Text)) {
				c.open[t.Text] = append(c.open[t.Text], d.Pos)
			}
		}
	}
}

// isDeclared tells whether own code declares a name.
func (c *configurations) isDeclared(name string) bool {
	return c.symbols[name] != nil && !c.symbols[name].Info().System
}

func isConditional(d *cpp.Directive) bool {
	return strings.HasPrefix(d.Name, "if") || strings.HasPrefix(d.Name, "elif")
}

func (c *configurations) noteWords(o *outline, harmless map[string]bool) {
	covered := 0
	for i, t := range o.Tokens {
		if t.Kind != cpp.Ident {
			continue
		}
		c.counts[t.Text]++
		if _, known := c.skipped[t.Text]; !known && o.isSkipped(t.Pos.Off) {
			c.skipped[t.Text] = t.Pos
		}
		if o.unread {
			c.unread[t.Text] = t.Pos
		}
		isMember := i > 0 && (o.Tokens[i-1].Text == "." || o.Tokens[i-1].Text == "->")
		isDefined := i > 0 && o.Tokens[i-1].Text == "define"
		if i >= covered && !isMember && !isDefined && !harmless[t.Text] {
			arguments := o.arguments(i)
			for _, argument := range arguments {
				if c.defines[argument.Text] != nil {
					c.spelled[argument.Text] = append(c.spelled[argument.Text], argument.Pos)
				}
			}
			covered = i + len(arguments)
		}
	}
}

// closeRenames overlooks the macros that give an own declaration a name that nothing else has, as a library's prefix
// does: the code means the same with them and without.
func (c *configurations) closeRenames() {
	for name, places := range c.open {
		defines := c.defines[name]
		if !c.isDeclared(name) || len(defines) != 1 || !slices.Equal(places, []source.Pos{defines[0].pos}) {
			continue
		}
		d := defines[0]
		if d.plain && len(d.words) == 1 && strings.HasSuffix(d.words[0], name) && c.counts[d.words[0]] == 1 &&
			c.Before(d.pos, c.symbols[name].Info().Pos) {
			delete(c.open, name)
			delete(c.defines, name)
		}
	}
}

func (c *configurations) InSkippedText(name string) bool { return c.skipped[name].File != nil }

func (c *configurations) InUnreadHeader(name string) source.Pos { return c.unread[name] }

func (c *configurations) viewpointOf(pos source.Pos) viewpoint {
	if o := c.outlines[pos.File]; o != nil {
		return viewpoint{pos.File, o.branchAt(pos.Off)}
	}
	return viewpoint{file: pos.File}
}

func (c *configurations) Optional(declared, from source.Pos) bool {
	view := c.viewpointOf(from)
	return c.missingFiles(view)[declared.File] || !c.viewpointOf(declared).branch.within(view.branch) &&
		c.readTogether(declared.File, from.File)
}

func (c *configurations) readTogether(a, b *source.File) bool {
	return a == b ||
		slices.ContainsFunc(c.units, func(u *unitFacts) bool { return u.paths[a] != nil && u.paths[b] != nil })
}

// missingFiles gives the files that a unit reads only under conditions which need not hold at a viewpoint.
func (c *configurations) missingFiles(view viewpoint) map[*source.File]bool {
	missing := c.reached[view]
	if missing != nil {
		return missing
	}
	missing = map[*source.File]bool{}
	for _, u := range c.units {
		if u.paths[view.file] == nil {
			continue
		}
		sure := map[*source.File]bool{}
		for queue := []*source.File{nil, u.main, view.file}; len(queue) > 0; queue = queue[1:] {
			if sure[queue[0]] {
				continue
			}
			sure[queue[0]] = true
			for _, include := range u.includesOf[queue[0]] {
				if c.viewpointOf(include.Pos).branch.within(view.branch) {
					queue = append(queue, include.File)
				}
			}
		}
		for file := range u.paths {
			missing[file] = missing[file] || !sure[file]
		}
	}
	c.reached[view] = missing
	return missing
}

func (c *configurations) Varies(word string, from source.Pos) (culprit string, at source.Pos) {
	if _, open := c.open[word]; !open && c.defines[word] == nil {
		return "", source.Pos{}
	}
	key := wordAt{word, c.viewpointOf(from)}
	v, known := c.variances[key]
	if !known {
		v = c.findVariance(word, from)
		c.variances[key] = v
	}
	return v.name, v.at
}

func (c *configurations) findVariance(word string, from source.Pos) variance {
	seen := map[string]bool{word: true}
	for queue := []string{word}; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if c.isAlwaysInt(name, from) {
			continue
		}
		for _, at := range c.open[name] {
			if !c.Apart(at, from) {
				return variance{name, at}
			}
		}
		for _, d := range c.defines[name] {
			if c.Apart(d.pos, from) {
				continue
			}
			if c.Optional(d.pos, from) {
				return variance{name, d.pos}
			}
			for _, inner := range d.words {
				if !seen[inner] {
					seen[inner], queue = true, append(queue, inner)
				}
			}
		}
	}
	return variance{}
}

func (c *configurations) Arguments(invocation source.Pos) []string {
	if o := c.outlines[invocation.File]; o != nil {
		return wordsOf(o.arguments(o.tokenAt(invocation.Off)))
	}
	return nil
}

var typeKeywords = strings.Fields(
	"void char short int long float double signed unsigned _Bool _Complex __int128 const volatile struct union enum *")

func (c *configurations) TypeVaries(name source.Pos) bool {
	o := c.outlines[name.File]
	if o == nil || o.tokenAt(name.Off) == len(o.Tokens) {
		return false
	}
	varies := func(t cpp.Token) bool {
		culprit, _ := c.Varies(t.Text, name)
		return culprit != "" && c.spellsType(t.Text, map[string]bool{})
	}
	at, depth, home := o.tokenAt(name.Off), 0, o.branchAt(name.Off)
	for i := at; i >= 0; i-- {
		t := o.Tokens[i]
		if d := o.directiveBefore(t.Pos.Off + 1); d >= 0 && i < o.Directives[d].End {
			i = o.Directives[d].First
			continue
		}
		switch t.Text {
		case ")":
			depth++
		case "(":
			depth--
		}
		if t.Text == ";" || t.Text == "{" || t.Text == "}" || depth < 0 && t.Text == "(" && o.Tokens[i+1].Text != "*" {
			break
		}
		if varies(t) || !o.branchAt(t.Pos.Off).within(home) && c.spellsType(t.Text, map[string]bool{}) {
			return true
		}
	}
	return slices.ContainsFunc(o.arguments(at), varies)
}

// spellsType tells a word that adds to a type in some configuration from one that only exports or decorates.
func (c *configurations) spellsType(word string, seen map[string]bool) bool {
	if seen[word] {
		return false
	}
	seen[word] = true
	return c.typeNames[word] || slices.Contains(typeKeywords, word) ||
		slices.ContainsFunc(c.defines[word], func(d define) bool {
			isFormula := len(d.words) > 0 && d.words[0] == "("
			return !isFormula && slices.ContainsFunc(d.words, func(w string) bool { return c.spellsType(w, seen) })
		})
}
