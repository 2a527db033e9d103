package parse

import (
	"encoding/binary"
	"slices"
	"strings"

	"xlate/frontend/cpp"
	"xlate/frontend/gnu"
	"xlate/support/source"
)

// chunk is the tokens of one top-level declaration or function, and what they declare at a glance.
type chunk struct {
	span
	system      bool
	typedef     bool
	names       []string // ordinary identifiers
	tags        []string
	declarators int32 // the token after the specifiers
	implicitInt int32 // the token before which the type is missing, or -1
	needed      bool
	run         []*chunk // those that macro invocations join to it, itself included; see passOverRepeats
}

// splitChunks cuts the unit into declarations, without parsing them.
func (c *checker) splitChunks() []*chunk {
	var chunks []*chunk
	count := int32(len(c.tokens))
	for first := int32(0); first < count; {
		last := c.chunkEnd(first)
		if c.text(first) == "{" {
			// The semicolons before this body ended the parameters of an old-style definition.
			for i := len(chunks) - 1; i >= max(0, len(chunks)-maxOldStyleParameters); i-- {
				if c.isOldStyleHead(chunks[i].span) {
					first, chunks = chunks[i].first, chunks[:i]
					break
				}
			}
		}
		if first < last || c.text(first) != ";" {
			chunks = append(chunks, &chunk{span: span{first, last}, system: c.tokens[first].Flags&systemFlag != 0})
		}
		first = last + 1
	}
	typedefs := map[string]bool{}
	for name := range c.file.names {
		typedefs[name] = true
	}
	for _, ch := range chunks {
		c.scanNames(ch, typedefs)
	}
	return chunks
}

const maxOldStyleParameters = 256

func (s *stream) chunkEnd(first int32) int32 {
	previous, initialised := "", false
	for i := first; int(i) < len(s.tokens); i = s.over(i) {
		text := s.text(i)
		switch {
		case s.class(i) == attributeKeyword:
			i++
			continue
		case s.isAttribute(i):
			continue
		case text == ";":
			return i
		case text == "=":
			initialised = true
		case text == "{" && !initialised && (previous == "(" || previous == "[" || i == first):
			return s.partner[i]
		}
		previous = text
	}
	return int32(len(s.tokens)) - 1
}

// isOldStyleHead tells whether the tokens hold `name(a, b)` followed by a declaration.
func (s *stream) isOldStyleHead(over span) bool {
	for i := over.first; i < over.last; i++ {
		if !s.isName(i) || s.text(i+1) != "(" || !s.isName(i+2) {
			continue
		}
		end := i + 3
		for s.text(end) == "," && s.isName(end+1) {
			end += 2
		}
		if s.text(end) != ")" {
			continue
		}
		for end++; s.text(end) == ")" || s.opens(end) && s.text(end) != "{"; {
			end = s.over(end)
		}
		if s.is(end, cpp.Ident) && s.class(end) != attributeKeyword && s.class(end) != asmKeyword {
			return true
		}
	}
	return false
}

// scanNames finds what a chunk declares, and adds its typedefs to those known.
func (s *stream) scanNames(ch *chunk, typedefs map[string]bool) {
	ch.implicitInt = -1
	i, typed := s.scanSpecifiers(ch, typedefs)
	ch.declarators = i
	if !typed && (s.isName(i) || s.text(i) == "*" || s.text(i) == "(") {
		ch.implicitInt = i
	}
	for named, depth := false, 0; i <= ch.last; {
		switch text := s.text(i); {
		case s.class(i) == attributeKeyword:
			i++
		case !named && text == "(":
			depth, i = depth+1, i+1
			continue
		case !named && s.isName(i):
			ch.names, named = append(ch.names, text), true
			if ch.typedef {
				typedefs[text] = true
			}
		case text == ")":
			depth--
		case text == "," && depth == 0 && s.text(ch.last) == ";":
			named = false
		}
		i = s.over(i)
	}
}

// scanSpecifiers gives the first token after the specifiers, and whether they name a type.
func (s *stream) scanSpecifiers(ch *chunk, typedefs map[string]bool) (i int32, typed bool) {
	for i = ch.first; i <= ch.last; i = s.over(i) {
		switch s.class(i) {
		case attributeKeyword, alignasKeyword:
			i++
		case typeofKeyword:
			i, typed = i+1, true
		case qualifierKeyword:
			if s.word(i) == "_Atomic" && s.text(i+1) == "(" {
				i, typed = i+1, true
			}
		case typeKeyword:
			typed = true
		case storageKeyword:
			ch.typedef = ch.typedef || s.word(i) == "typedef"
		case tagKeyword:
			i, typed = s.scanTag(ch, i), true
		case noiseKeyword:
		default:
			if s.isAttribute(i) {
				continue
			}
			if typed || !s.isName(i) || !typedefs[s.text(i)] {
				return i, typed
			}
			typed = true
		}
	}
	return i, typed
}

// scanTag notes the tags and enumerators that a struct, union or enum defines. It gives its tag or opening brace.
func (s *stream) scanTag(ch *chunk, keyword int32) int32 {
	i := s.afterAttributes(keyword + 1)
	fixed := s.fixedType(keyword, false)
	if s.isName(i) {
		if s.text(i+1) != "{" && fixed == nowhere {
			return i
		}
		ch.tags, i = append(ch.tags, s.text(i)), i+1
	}
	if fixed != nowhere {
		i = fixed.last + 1
		if s.text(i) != "{" {
			return fixed.last
		}
	}
	if s.text(i) != "{" {
		return keyword
	}
	for k := i + 1; k < s.partner[i]; k = s.over(k) {
		if s.class(k) == tagKeyword {
			k = s.scanTag(ch, k)
		} else if s.word(keyword) == "enum" && s.isName(k) && (k == i+1 || s.text(k-1) == ",") {
			ch.names = append(ch.names, s.text(k))
		}
	}
	return i
}

// chunkIndex holds chunks that are read only if a needed one mentions a name that they declare.
type chunkIndex struct {
	names, tags map[string][]*chunk
	queue       []*chunk // needed, and not yet scanned
}

func newChunkIndex() *chunkIndex {
	return &chunkIndex{names: map[string][]*chunk{}, tags: map[string][]*chunk{}}
}

func (x *chunkIndex) add(ch *chunk) {
	ch.needed = false
	for _, name := range ch.names {
		x.names[name] = append(x.names[name], ch)
	}
	for _, tag := range ch.tags {
		x.tags[tag] = append(x.tags[tag], ch)
	}
}

func (x *chunkIndex) need(chunks ...*chunk) {
	for _, ch := range chunks {
		if !ch.needed {
			ch.needed, x.queue = true, append(x.queue, ch)
			x.need(ch.run...)
		}
	}
}

// scan needs what the tokens mention.
func (x *chunkIndex) scan(tokens []cpp.Token) {
	for i := range tokens {
		if tokens[i].Kind != cpp.Ident {
			continue
		}
		switch name := tokens[i].Text; tokens[max(i-1, 0)].Text {
		case "struct", "union", "enum":
			x.need(x.tags[name]...)
		case ".", "->":
		default:
			x.need(x.names[name]...)
			if plain, builtin := strings.CutPrefix(name, builtinPrefix); builtin {
				x.need(x.names[plain]...)
			}
		}
	}
}

// neededChunks keeps the own chunks, and the system ones that declare a name which a kept chunk mentions.
func (c *checker) neededChunks(chunks []*chunk) []*chunk {
	index := newChunkIndex()
	for _, ch := range chunks {
		if ch.system {
			index.add(ch)
		} else {
			index.need(ch)
		}
	}
	if c.options.Header {
		c.expandProbes(index.scan)
	}
	for i := 0; i < len(index.queue); i++ {
		index.scan(c.tokens[index.queue[i].first : index.queue[i].last+1])
	}
	return slices.DeleteFunc(chunks, func(ch *chunk) bool { return !ch.needed })
}

// Every unit of a large program includes the same headers, and uses little of them. Linking keeps one copy of each
// declaration, so a unit passes over those that an earlier one has read, unless it mentions them.

// Repeatable is a declaration of an own header that does nothing in a unit which never mentions it. Two are equal if
// they have the same tokens, invocations and comments.
type Repeatable struct {
	Pos  source.Pos
	Text string
}

// passOverRepeats marks the chunks that need not be read.
func (c *checker) passOverRepeats(chunks []*chunk) {
	runs, found := c.findRepeatable(chunks)
	index := newChunkIndex()
	for i, isRead := range c.options.ReadEarlier(found) {
		for _, ch := range runs[i] {
			if isRead {
				ch.run = runs[i]
				index.add(ch)
			}
		}
	}
	if len(index.names)+len(index.tags) == 0 {
		index.need(chunks...)
		return
	}
	for _, ch := range chunks {
		if ch.needed {
			index.queue = append(index.queue, ch)
		}
	}
	for _, pragma := range c.unit.Pragmas {
		index.scan(pragma.Tokens)
	}
	for i := 0; i < len(index.queue); i++ {
		ch := index.queue[i]
		index.scan(c.tokens[ch.first : ch.last+1])
		c.scanAttributes(index, ch)
	}
}

// scanAttributes needs what scan misses: the names in an attribute's strings, and a tag that follows one.
func (s *stream) scanAttributes(index *chunkIndex, ch *chunk) {
	for i := ch.first; i <= ch.last; i++ {
		if s.class(i) != attributeKeyword && !s.isAttribute(i) {
			continue
		}
		end := s.afterAttributes(i)
		for ; i < end; i++ {
			if s.is(i, cpp.String) {
				index.need(index.names[strings.Trim(s.text(i), `"`)]...)
			}
		}
		index.need(index.tags[s.text(end)]...)
	}
}

// repeatFinder goes through the chunks of a unit in order.
type repeatFinder struct {
	*checker
	// local holds the names and tags of the chunks that are not repeatable. What mentions one is not either, since it
	// may mean something else in each unit.
	local           map[string]bool
	declaredTags    map[string]bool
	spelling        []byte
	region, comment int // the next of the unit's
}

// findRepeatable gives the runs of chunks that are repeatable, and what each is like.
func (c *checker) findRepeatable(chunks []*chunk) (runs [][]*chunk, found []Repeatable) {
	for len(chunks) > 0 && c.pos(chunks[len(chunks)-1].first).File == c.unit.Main {
		chunks = chunks[:len(chunks)-1]
	}
	r := &repeatFinder{checker: c, local: map[string]bool{}, declaredTags: map[string]bool{}}
	times := map[source.Pos]int{} // a header may be included again, to other ends
	for _, ch := range chunks {
		times[c.pos(ch.first)]++
	}
	for len(chunks) > 0 {
		pos, count, here := c.pos(chunks[0].first), 1, 1
		for ; count < len(chunks) && c.pos(chunks[count-1].last) == c.pos(chunks[count].first); count++ {
			if c.pos(chunks[count].first) == pos {
				here++
			}
		}
		run := chunks[:count]
		chunks = chunks[count:]
		if r.describe(run) && times[pos] == here {
			runs, found = append(runs, run), append(found, Repeatable{pos, string(r.spelling)})
			continue
		}
		for _, ch := range run {
			for _, name := range slices.Concat(ch.names, ch.tags) {
				r.local[name] = r.local[name] || !ch.system
			}
		}
	}
	return runs, found
}

// describe spells a run in r.spelling, and tells whether it is repeatable.
func (r *repeatFinder) describe(run []*chunk) bool {
	r.spelling = r.spelling[:0]
	file := r.pos(run[0].first).File
	repeatable := file != r.unit.Main
	for _, ch := range run {
		r.noteTags(ch)
		repeatable = repeatable && !ch.system && r.onlyDeclares(ch) && r.spell(ch, file)
		r.spellSurroundings(ch, file)
	}
	return repeatable
}

// noteTags adds to a chunk's tags those that it declares by being the first to mention them.
func (r *repeatFinder) noteTags(ch *chunk) {
	end := r.headEnd(ch)
	for i := ch.first; i < end; i++ {
		if r.class(i) != tagKeyword {
			continue
		}
		tag := r.afterAttributes(i + 1)
		if !r.isName(tag) {
			continue
		}
		isFirst := !r.declaredTags[r.text(tag)]
		if isFirst {
			r.spelling = append(r.spelling, r.tokens[tag].Text...)
			r.declaredTags[r.text(tag)] = end == ch.last
		}
		if isFirst || r.text(tag+1) == ";" {
			ch.tags = append(ch.tags, r.text(tag))
		}
	}
}

// headEnd gives the brace that opens a function's body, or else the last token.
func (s *stream) headEnd(ch *chunk) int32 {
	if s.text(ch.last) == "}" {
		return s.partner[ch.last]
	}
	return ch.last
}

// onlyDeclares tells whether a chunk is a type, a prototype, an extern variable, a static constant or a static inline
// function.
func (s *stream) onlyDeclares(ch *chunk) bool {
	says := func(word string) bool {
		for i := ch.first; i < ch.declarators; i = s.over(i) {
			if s.word(i) == word {
				return true
			}
		}
		return false
	}
	hasValue := false
	for i := ch.declarators; i < ch.last; i = s.over(i) {
		hasValue = hasValue || s.text(i) == "="
	}
	switch {
	case hasValue:
		return says("static") && says("const") && !says("volatile") && len(ch.names) == 1 && s.isName(ch.declarators)
	case s.text(ch.last) == "}":
		return says("static") && says("inline")
	case says("static") || len(ch.names)+len(ch.tags) == 0 && ch.declarators < ch.last:
		return false
	case ch.typedef || says("extern") || ch.declarators == ch.last:
		return true
	}
	name := ch.declarators
	for s.text(name) == "*" || s.class(name) == qualifierKeyword {
		name++
	}
	return s.isName(name) && s.text(name+1) == "(" && s.afterAttributes(s.over(name+1)) == ch.last
}

// spell adds the tokens of a chunk, and tells whether all of them suit a repeatable one.
func (r *repeatFinder) spell(ch *chunk, file *source.File) bool {
	head, parenthesised := r.headEnd(ch), int32(-1)
	for i := ch.first; i <= ch.last; i++ {
		t := &r.tokens[i]
		r.spelling = append(append(r.spelling, t.Text...), ' ')
		suits := r.pos(i).File == file
		switch class := r.class(i); {
		case t.Kind == cpp.Punct:
			if t.Text == "(" || t.Text == "[" {
				parenthesised = max(parenthesised, r.partner[i])
			}
			// scanNames does not see what is defined in such a place.
			suits = suits && (t.Text != "{" || i > parenthesised || i > head) && !r.isAttribute(i)
		case class == notKeyword:
			suits = suits && !r.local[t.Text]
		case class == attributeKeyword:
			suits = suits && r.text(i+2) == "(" && !slices.ContainsFunc(r.split(i+2), r.reachesBeyond)
		default:
			suits = suits && class != asmKeyword && (i < head || r.word(i) != "static")
		}
		if !suits {
			return false
		}
	}
	return true
}

// reachesBeyond tells whether an attribute may matter to a unit that never mentions its declaration.
func (s *stream) reachesBeyond(attribute span) bool {
	switch name := strings.Trim(s.text(attribute.first), "_"); name {
	case "noreturn", "always_inline", "aligned", "packed", "visibility":
		return false
	default:
		return gnu.Attribute(name).Treatment != gnu.Harmless
	}
}

// spellSurroundings adds the invocations in a chunk, and the comments in and above it.
func (r *repeatFinder) spellSurroundings(ch *chunk, file *source.File) {
	add := func(pos source.Pos) { r.spelling = binary.AppendUvarint(r.spelling, uint64(pos.Off)) }
	for all := r.unit.Regions; r.region < len(all) && all[r.region].Start <= ch.last; r.region++ {
		if region := &all[r.region]; region.Start >= ch.first && region.Macro != nil {
			r.spelling = append(r.spelling, region.Macro.Name...)
			add(region.Macro.Pos)
			add(region.Pos)
			if region.Parent < 0 && region.Pos.File != file {
				r.spelling = append(r.spelling, region.Pos.String()...)
			}
		}
	}
	for all := r.unit.Comments; r.comment < len(all) && all[r.comment].Next <= ch.last; r.comment++ {
		if comment := &all[r.comment]; comment.Pos.File == file {
			add(comment.Pos)
			r.spelling = binary.AppendUvarint(r.spelling, uint64(len(comment.Text)))
		}
	}
}

// passOver leaves a chunk's comments and invocations to the unit that reads it.
func (c *checker) passOver(ch *chunk) {
	c.chunk, c.site = ch, c.pos(ch.first)
	c.itemsBefore(ch.first)
	c.declareLocalMacros(ch)
	c.trailing(ch.last)
	c.macros.skipped = append(c.macros.skipped, ch.span)
}
