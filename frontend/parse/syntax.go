package parse

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"modernc.org/cc/v4"
)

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
