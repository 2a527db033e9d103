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

// feeder spells tokens for cc/v4. Only the shape matters, since the checker reads every name and literal from
// our own tokens. So each literal is 0 or "", each name is a short invented one, each type keyword is int, and
// attributes are kept aside. A type that is the operand of a built-in is fed as sizeof(type).
type feeder struct {
	*checker
	number  int
	out     []byte
	origins []int32
	insert  map[int32]string // invented text to put before a token
	replace map[int32]string // text to put in a token's place
	skip    map[int32]int32  // the last of some tokens to hide, by the first
	held    []attribute      // those that stand before the next token fed
	last    int32            // the last token fed
	stubs   []string         // the fed names that are types where the text starts
	column  int
	braces  []bool // for each open brace, whether it opens a struct or union
}

// fedName is what cc/v4 is told for a name.
type fedName struct {
	spelling   string
	lastFeeder int
}

func (c *checker) newFeeder() *feeder {
	c.feeders++
	return &feeder{
		checker: c, number: c.feeders, out: c.spareText[:0], origins: c.spareOrigins[:0],
		insert: map[int32]string{}, replace: map[int32]string{}, skip: map[int32]int32{}, last: -1,
	}
}

func (f *feeder) write(text string, origin int32) {
	const tokensPerLine = 256
	separator := byte(' ')
	f.column++
	if f.column%tokensPerLine == 0 {
		separator = '\n'
	}
	f.out = append(append(f.out, text...), separator)
	for range len(text) + 1 {
		f.origins = append(f.origins, origin)
	}
}

func (f *feeder) invent(text string, near int32) { f.write(text, ^near) }

func (f *feeder) put(text string, i int32) {
	if f.held != nil {
		f.attributes[i], f.held = f.held, nil
	}
	f.write(text, i)
	f.last = i
}

// hide keeps the tokens up to last from cc/v4, and gives last.
func (f *feeder) hide(first, last int32) int32 {
	for i := first; i <= last; i++ {
		f.hidden[i] = true
	}
	return last
}

func (f *feeder) feed(over span) {
	f.last = -1
	for i := over.first; i <= over.last; i++ {
		if len(f.insert) > 0 && f.insert[i] != "" {
			f.invent(f.insert[i], i)
			delete(f.insert, i)
		}
		if len(f.replace) > 0 && f.replace[i] != "" {
			f.put(f.replace[i], i)
			f.last = -1
			delete(f.replace, i)
			continue
		}
		switch t := &f.tokens[i]; t.Kind {
		case cpp.Number, cpp.Char:
			f.put("0", i)
		case cpp.String:
			if !f.is(f.last, cpp.String) {
				f.put(`""`, i)
			}
		case cpp.Punct:
			i = f.punctuator(i)
		case cpp.Ident:
			i = f.identifier(i)
		default:
			panic(f.invalid(i, "stray %s in the program", strconv.QuoteToGraphic(t.Text)))
		}
	}
}

// The methods below feed what starts at i, and give the last token that they dealt with.

func (f *feeder) punctuator(i int32) int32 {
	if last, skipped := f.skip[i]; skipped {
		return f.hide(i, last)
	}
	text := f.tokens[i].Text
	switch text {
	case "#", "##":
		panic(f.invalid(i, "stray '%s' in the program", text))
	case "(":
		if f.deferFormula(i) {
			f.put("0", i)
			f.last = f.partner[i]
			return f.last
		}
		f.forwardParameters(i)
	case "[":
		if f.text(i+1) == "[" {
			f.held = append(f.held, f.readAttributes(i+1)...)
			return f.hide(i, f.partner[i])
		}
	case "...":
		if f.text(f.last) == "(" && f.isC23() {
			panic(f.unsupported(i, "a variadic function without a named parameter"))
		}
	case "*":
		if f.text(f.last) == "[" && f.text(i+1) == "]" {
			text = "0"
		}
	case "{":
		f.braces = append(f.braces, f.opensRecord(i))
	case "}":
		if f.text(f.last) == ":" || f.inRecord() && f.text(f.last) != ";" && f.text(f.last) != "{" {
			f.invent(";", f.last)
		}
		f.braces = f.braces[:len(f.braces)-1]
	case ";":
		if f.inRecord() && (f.text(f.last) == ";" || f.text(f.last) == "{") {
			return f.hide(i, i)
		}
	}
	f.put(text, i)
	return i
}

// forwardParameters feeds as commas the semicolons in a parameter list, which end forward declarations.
func (f *feeder) forwardParameters(open int32) {
	if f.word(f.last) == "for" || f.class(open+1) == notKeyword && (!f.isName(open+1) || !f.isName(open+2)) {
		return
	}
	for i := open + 1; i < f.partner[open]; i = f.over(i) {
		if f.text(i) == ";" {
			f.replace[i] = ","
		}
	}
}

func (f *feeder) inRecord() bool { return len(f.braces) > 0 && f.braces[len(f.braces)-1] }

func (f *feeder) opensRecord(brace int32) bool {
	i := f.before(brace)
	if f.isName(i) {
		i = f.before(i)
	}
	return f.word(i) == "struct" || f.word(i) == "union"
}

// before gives the previous token that cc/v4 sees.
func (s *stream) before(i int32) int32 {
	for i--; i >= 0 && s.hidden[i]; {
		i--
	}
	return i
}

func (f *feeder) identifier(i int32) int32 {
	switch class := f.class(i); class {
	case notKeyword:
		f.name(i)
	case noiseKeyword:
		return f.hide(i, i)
	case constantKeyword:
		f.put("0", i)
	case attributeKeyword:
		f.require(f.text(i+1) == "(" && f.text(i+2) == "(", i, "expected '((' after '__attribute__'")
		f.held = append(f.held, f.readAttributes(i+2)...)
		return f.hide(i, f.partner[i+1])
	case alignasKeyword:
		f.held = append(f.held, attribute{"aligned", i, i + 1})
		return f.hide(i, f.closing(i))
	case asmKeyword:
		return f.assembly(i)
	case plainKeyword:
		return f.plainKeyword(i)
	default:
		f.specifier(i, class)
	}
	return i
}

// closing gives the parenthesis that closes the arguments of the keyword at i.
func (f *feeder) closing(i int32) int32 {
	f.require(f.text(i+1) == "(", i, "expected '(' after '"+f.text(i)+"'")
	return f.partner[i+1]
}

func (f *feeder) specifier(i int32, class class) {
	word := f.word(i)
	if over := f.fixedType(i, f.inRecord()); over != nowhere {
		f.skip[over.first-1] = over.last
	}
	if f.text(f.last) == "[" && (class == qualifierKeyword || word == "static") ||
		class == storageKeyword && f.startsLiteral(i) {
		f.hide(i, i)
		return
	}
	if f.text(f.last) == ":" { // a declaration after a label
		f.invent(";", f.last)
	}
	switch {
	case class == typeKeyword:
		word = "int"
	case class == storageKeyword && word != "typedef":
		word = "register"
	case class == typeofKeyword:
		f.insert[i+1], f.insert[f.closing(i)+1] = "( sizeof", ") "+f.insert[f.closing(i)+1]
		word = "typeof"
	}
	f.put(word, i)
}

// startsLiteral tells whether a storage class stands among the first words of a compound literal's type.
func (f *feeder) startsLiteral(i int32) bool {
	for f.class(i) == storageKeyword || f.class(i) == qualifierKeyword {
		i--
	}
	return f.isC23() && f.text(i) == "(" && f.text(f.partner[i]+1) == "{" && !f.isName(i-1) &&
		!slices.Contains([]string{"for", ")"}, f.text(i-1))
}

func (f *feeder) plainKeyword(i int32) int32 {
	word := f.word(i)
	switch word {
	case "_Alignof":
		word = "sizeof"
	case "goto":
		// As a computed goto it escapes cc/v4's check of labels, which knows nothing of __label__.
		if f.isName(i + 1) {
			f.put(word, i)
			f.invent("*", i+1)
			f.put("0", i+1)
			return i + 1
		}
	case "_Static_assert":
		end := f.closing(i)
		if len(f.split(i+1)) == 1 {
			f.insert[end] += `, ""`
		}
		// Outside a function cc/v4 would take the semicolon for a declaration of its own.
		if len(f.braces) == 0 && f.text(end+1) == ";" {
			f.replace[end+1] = " "
		}
	}
	f.put(word, i)
	return i
}

func (f *feeder) name(i int32) {
	text := f.tokens[i].Text
	fed := f.fed[text]
	if fed == nil {
		fed = &fedName{spelling: "N" + strconv.Itoa(len(f.fed))}
		f.fed[text] = fed
	}
	if fed.lastFeeder != f.number {
		fed.lastFeeder = f.number
		if known := f.scope.find(text); known != nil && known.isType {
			f.stubs = append(f.stubs, fed.spelling)
		}
	}
	f.put(fed.spelling, i)
	if text[0] == '_' && f.text(i+1) == "(" {
		f.typeOperands(text, i+1)
	}
}

// typeOperands makes a built-in that takes types look like a call.
func (f *feeder) typeOperands(name string, open int32) {
	measure := func(operand span) {
		f.insert[operand.first] += " sizeof ("
		f.insert[operand.last+1] = ") " + f.insert[operand.last+1]
	}
	switch name {
	case "_Generic":
		for _, association := range f.split(open)[min(1, len(f.split(open))):] {
			colon := association.first
			for colon <= association.last && f.text(colon) != ":" {
				colon = f.over(colon)
			}
			f.require(colon <= association.last, association.first, "expected a type and ':'")
			f.replace[colon] = ","
			if f.word(association.first) == "default" {
				f.replace[association.first] = "0"
			} else {
				measure(span{association.first, colon - 1})
			}
		}
	case "__builtin_va_arg", "__builtin_convertvector", "__builtin_offsetof", "__builtin_types_compatible_p":
		operands := f.split(open)
		f.require(len(operands) == 2, open, "'"+name+"' takes two arguments")
		if name != "__builtin_va_arg" && name != "__builtin_convertvector" {
			measure(operands[0])
		}
		if name != "__builtin_offsetof" {
			measure(operands[1])
		} else {
			f.insert[operands[1].first] += " whole ."
		}
	}
}

// split gives the parts, between commas, of what the bracket at open encloses.
func (s *stream) split(open int32) []span {
	var parts []span
	first, end := open+1, s.partner[open]
	for i := first; i <= end; i = s.over(i) {
		if i == end && i > first || i < end && s.text(i) == "," {
			parts, first = append(parts, span{first, i - 1}), i+1
		}
	}
	return parts
}

// assembly feeds an asm statement as the expression 0, and holds an asm label like an attribute.
func (f *feeder) assembly(i int32) int32 {
	open := f.assemblyOperands(i)
	f.require(f.text(open) == "(", i, "expected '(' after 'asm'")
	afterDeclarator := f.isName(f.last) || f.text(f.last) == "]" ||
		f.text(f.last) == ")" && f.class(f.before(f.partner[f.last])) != plainKeyword
	if afterDeclarator {
		f.held = append(f.held, attribute{"asm", i, open})
		return f.hide(i, f.partner[open])
	}
	if f.last < 0 && len(f.braces) == 0 && f.probe == nil {
		panic(f.unsupported(i, "assembly outside a function"))
	}
	f.put("0", i)
	f.last = f.partner[open]
	return f.last
}

func (s *stream) assemblyOperands(keyword int32) int32 {
	open := keyword + 1
	for s.class(open) != notKeyword {
		open++
	}
	return open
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
