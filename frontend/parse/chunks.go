package parse

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
)

// chunk is the tokens of one top-level declaration or function, and what they declare at a glance.
type chunk struct {
	span
	system      bool
	typedef     bool
	names       []string // ordinary identifiers
	tags        []string
	implicitInt int32 // the token before which the type is missing, or -1
	needed      bool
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

// neededChunks keeps the own chunks, and the system ones that declare a name which a kept chunk mentions.
func (c *checker) neededChunks(chunks []*chunk) []*chunk {
	names, tags := map[string][]*chunk{}, map[string][]*chunk{}
	var queue []*chunk
	for _, ch := range chunks {
		ch.needed = !ch.system
		if ch.needed {
			queue = append(queue, ch)
			continue
		}
		for _, name := range ch.names {
			names[name] = append(names[name], ch)
		}
		for _, tag := range ch.tags {
			tags[tag] = append(tags[tag], ch)
		}
	}
	need := func(index map[string][]*chunk, name string) {
		for _, ch := range index[name] {
			if !ch.needed {
				ch.needed, queue = true, append(queue, ch)
			}
		}
	}
	scan := func(tokens []cpp.Token) {
		for i := range tokens {
			if tokens[i].Kind != cpp.Ident {
				continue
			}
			switch name := tokens[i].Text; tokens[max(i-1, 0)].Text {
			case "struct", "union", "enum":
				need(tags, name)
			case ".", "->":
			default:
				need(names, name)
				if plain, builtin := strings.CutPrefix(name, builtinPrefix); builtin {
					need(names, plain)
				}
			}
		}
	}
	if c.options.Header {
		c.expandProbes(scan)
	}
	for i := 0; i < len(queue); i++ {
		scan(c.tokens[queue[i].first : queue[i].last+1])
	}
	return slices.DeleteFunc(chunks, func(ch *chunk) bool { return !ch.needed })
}

var config = sync.OnceValue(func() *cc.Config {
	abi, err := cc.NewABI("linux", "amd64")
	if err != nil {
		panic(err)
	}
	return &cc.Config{ABI: abi}
})

// parseChunks gives the tree of each chunk.
func (c *checker) parseChunks(chunks []*chunk) []*cc.ExternalDeclaration {
	f := c.newFeeder()
	for _, ch := range chunks {
		if ch.implicitInt >= 0 {
			f.insert[ch.implicitInt] = "int"
		}
		if c.hasOpaqueBody(ch) {
			f.feed(span{ch.first, c.partner[ch.last]})
			f.feed(span{ch.last, ch.last})
		} else {
			f.feed(ch.span)
		}
	}
	trees := f.parse()
	c.require(len(trees) == len(chunks), chunks[0].first, "this is no declaration")
	return trees
}

// parseStatements parses tokens that the surrounding tree does not hold, between some invented text, as the body
// of a function. It leaves c.origin set for that tree.
func (c *checker) parseStatements(before string, over span, after string) *cc.BlockItemList {
	f := c.newFeeder()
	f.invent("int whole(void) { "+before, over.first)
	f.feed(over)
	f.invent(after+" }", over.last)
	trees := f.parse()
	c.require(len(trees) == 1, over.first, "expected an expression")
	return bodyItems(trees[0].FunctionDefinition.CompoundStatement)
}

// bodyItems leaves out the declaration of __func__ that cc/v4 puts first in a function.
func bodyItems(body *cc.CompoundStatement) *cc.BlockItemList { return body.BlockItemList.BlockItemList }

func (f *feeder) parse() (trees []*cc.ExternalDeclaration) {
	prelude, invented := "int __predefined_declarator;\n", 1
	if len(f.stubs) > 0 {
		prelude, invented = prelude+"typedef int "+strings.Join(f.stubs, ",")+";\n", 2
	}
	text := append(append([]byte(prelude), f.out...), '\n')
	f.origin = append(append(make([]int32, len(prelude), len(text)+1), f.origins...), ^f.last, ^f.last)
	f.spareText, f.spareOrigins = f.out, f.origins
	ast, err := parseSafely(text)
	if err != nil || ast == nil {
		panic(f.syntaxError(text, err))
	}
	for list := ast.TranslationUnit; list != nil; list = list.TranslationUnit {
		trees = append(trees, list.ExternalDeclaration)
	}
	return trees[min(invented, len(trees)):]
}

// parseSafely gives neither a tree nor an error when cc/v4 panics, as it does on some invalid input.
func parseSafely(text []byte) (*cc.AST, error) {
	defer func() { _ = recover() }()
	return cc.Parse(config(), []cc.Source{{Name: "unit", Value: text}})
}

var (
	errorPlace    = regexp.MustCompile(`unit:(\d+):(\d+): (.*)`)
	errorExpected = regexp.MustCompile(`expected ('[^']+'|identifier|[a-z ]*expression|[a-z ]*declarator)(\s*\(|$)`)
)

// syntaxError puts the first of cc/v4's complaints in our words and at our token.
func (f *feeder) syntaxError(text []byte, err error) *failure {
	first := max(f.origins[0], ^f.origins[0])
	var match []string
	if err != nil {
		match = errorPlace.FindStringSubmatch(err.Error())
	}
	if match == nil {
		return f.invalid(first, "syntax error in this declaration")
	}
	line, _ := strconv.Atoi(match[1])
	offset, _ := strconv.Atoi(match[2])
	for _, above := range bytes.SplitAfterN(text, []byte("\n"), line)[:line-1] {
		offset += len(above)
	}
	i := f.origin[min(offset, len(f.origin))-1]
	i = max(i, ^i, first)
	previous := f.before(i)
	if f.isName(previous) && f.scope.find(f.text(previous)) == nil && (f.isName(i) || f.text(i) == "*") &&
		f.class(f.before(previous)) != typeKeyword && f.text(f.before(previous)) != "*" {
		return f.invalid(previous, "unknown type name '%s'%s", f.text(previous), cppHint(f.text(previous)))
	}
	if strings.Contains(match[3], "redecl") || strings.Contains(match[3], "already") {
		return f.invalid(i, "'%s' is defined twice", f.text(i))
	}
	if expected := errorExpected.FindStringSubmatch(match[3]); expected != nil {
		wanted := expected[1]
		if wanted[0] != '\'' {
			wanted = map[byte]string{'r': "a name", 'n': "an expression"}[wanted[len(wanted)-1]]
		}
		return f.invalid(i, "expected %s before '%s'%s", wanted, f.text(i), cppHint(f.text(i)))
	}
	return f.invalid(i, "unexpected '%s'%s", f.text(i), cppHint(f.text(i)))
}

func cppHint(token string) string {
	switch token {
	case "class", "namespace", "template", "using", "::", `"C"`:
		return "; this looks like C++, and xlate reads only C"
	}
	return ""
}
