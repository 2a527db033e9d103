// Package parse turns a preprocessed unit into typed IR.
//
// cc/v4 supplies the syntax tree and nothing else: it is fed a few declarations at a time, spelled in the subset
// of C that it parses reliably (see feed.go), and its tokens lead back to ours. Names, types, layout and
// conversions are worked out here, in one pass, which also finds the expressions, statements and types that are
// exactly one macro invocation (see marks.go). Of the system headers only what own code names is read.
package parse

import (
	"slices"

	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
	"xlate/frontend/gnu"
	"xlate/semantic/ir"
	"xlate/support/diag"
	"xlate/support/source"
)

// Options say how one unit is read.
type Options struct {
	Std           string // as project.Unit spells it
	UnsignedChar  bool
	Hidden        bool // -fvisibility hides the definitions that do not say otherwise
	Layout        gnu.Layout
	Features      []string // the instruction sets that flags enable
	PlainHandlers bool     // see project.Unit
	Header        bool     // the unit is a header to be bound, so its macros are probed
	// LaneByLane reads as plain C each intrinsic that the Prelude can say so.
	LaneByLane bool
	// HasIntrinsic, if set, tells which ones LaneByLane leaves as they are.
	HasIntrinsic func(name string) bool
	// KeepGoing turns a function that holds something unsupported into an import.
	KeepGoing bool
	// KeepType tells whether a macro whose body is a type may become a typedef. Nil means never.
	KeepType func(macro string) bool
	// DeclareBeforeUse limits KeepType to the types that are declared above the #define.
	DeclareBeforeUse bool
	// Derive also marks what a macro makes of tokens that are no expression; see ir.Derivation.
	Derive bool
	// Variadics gives, for variadic functions of a Header, the lists of further types for which instances are wanted.
	Variadics map[string][]string
	// ReadEarlier, if set, tells which of these declarations another unit of the same link has. It is called at most
	// once.
	ReadEarlier func([]Repeatable) []bool
}

// checker holds the state of one unit.
type checker struct {
	*stream
	options Options
	diags   *diag.List
	out     *ir.Unit
	char    ir.Type // plain char
	fed     map[string]*fedName
	feeders int // how many there have been
	// The last feeder's buffers, for the next.
	spareText    []byte
	spareOrigins []int32

	scope, file *scope
	linked      map[string]ir.Symbol // functions and variables with linkage, whatever scope declared them
	assumed     map[*ir.Func]bool    // functions that were called without a declaration
	used        map[*ir.Func]int32   // the first use of each static function
	homes       map[ir.Symbol]home
	members     map[*ir.Record]map[string][]*ir.Field // the path to each member, through anonymous ones
	transparent map[*ir.Record]bool
	traitsOf    map[ir.Symbol]traits // for the attribute copy
	registers   map[*ir.Var]bool
	constexprs  map[*ir.Var]bool
	bitTypes    map[bitInteger]*ir.Typedef
	bitWidths   map[*ir.Typedef]int64
	signedTypes map[*ir.Typedef]bool // those that say signed, which -funsigned-bitfields respects
	modes       []mode
	warned      map[string]bool
	constants   map[*ir.Var]ir.Expr // the initialisers of const variables, which gcc reads in static initialisers
	narrow      map[ir.Expr]int64   // see precision
	jumper      *ir.Func            // see jumpFunction
	probes      map[*cpp.Macro]*cpp.Unit

	externals
	machine
	macros macroTable
	items  itemCursor
	chunk  *chunk     // the top-level declaration being read
	site   source.Pos // its place
	fn     *function  // the function being read, or nil
	bounds []bound    // lengths of variable arrays that have yet to be evaluated
	probe  *probe     // the macro being probed, or nil
	depth  int
}

// home is the declaration that stands for a module-level symbol so far.
type home struct {
	decl  *ir.Decl
	token int32 // where it was first declared
}

// batchTokens bounds what cc/v4 parses at once, as its tree is some 60 times the text.
const batchTokens = 20_000

// Unit checks a unit and builds its IR. After errors the result is not fit for use, and may be nil.
func Unit(unit *cpp.Unit, options Options, diags *diag.List) *ir.Unit {
	c := &checker{
		options: options, diags: diags, char: ir.Char, fed: map[string]*fedName{},
		out:    &ir.Unit{Main: unit.Main, Own: unit.Own, Header: options.Header},
		linked: map[string]ir.Symbol{}, assumed: map[*ir.Func]bool{}, used: map[*ir.Func]int32{},
		homes: map[ir.Symbol]home{}, members: map[*ir.Record]map[string][]*ir.Field{},
		transparent: map[*ir.Record]bool{},
		constants:   map[*ir.Var]ir.Expr{}, narrow: map[ir.Expr]int64{},
		traitsOf: map[ir.Symbol]traits{}, warned: map[string]bool{}, registers: map[*ir.Var]bool{},
		constexprs: map[*ir.Var]bool{}, bitTypes: map[bitInteger]*ir.Typedef{}, bitWidths: map[*ir.Typedef]int64{},
		signedTypes: map[*ir.Typedef]bool{},
		machine: machine{
			assemblies: map[string]*ir.Func{}, namedRegisters: map[*ir.Var]string{},
			vectors: map[vectorShape]*ir.Record{}, vectorHelpers: map[string]*ir.Func{},
		},
		externals: externals{externalNames: map[string]string{}, visibility: map[ir.Symbol]string{}},
	}
	if options.UnsignedChar {
		c.char = ir.CharUnsigned
	}
	c.file = &scope{}
	c.scope = c.file
	failed := c.attempt(func() {
		c.stream = newStream(unit, options.Std)
		c.matchBrackets()
		c.readPragmas()
	})
	if failed != nil {
		c.report(failed)
		return nil
	}
	c.declareBuiltinTypes()
	c.listMacros()
	chunks := c.neededChunks(c.splitChunks())
	if options.ReadEarlier != nil {
		c.passOverRepeats(chunks)
	}
	for len(chunks) > 0 {
		count, size := 0, int32(0)
		for ; count < len(chunks) && size < batchTokens; count++ {
			if ch := chunks[count]; ch.needed {
				size += ch.last - ch.first + 1
			}
		}
		c.readBatch(chunks[:count])
		chunks = chunks[count:]
	}
	c.site = source.Pos{}
	c.standAlone(c.itemsBefore(int32(len(c.tokens))))
	c.settleLinkage()
	c.spreadFeatures()
	c.finishExternals()
	if options.Header {
		c.probeMacros()
	}
	c.finishMacros()
	return c.out
}

// readBatch parses the needed chunks together, or one by one if that fails, so that every fault is found.
func (c *checker) readBatch(chunks []*chunk) {
	var trees []*cc.ExternalDeclaration
	clear(c.attributes)
	needed := slices.DeleteFunc(slices.Clone(chunks), func(ch *chunk) bool { return !ch.needed })
	var failed *failure
	if len(needed) > 0 {
		failed = c.attempt(func() { trees = c.parseChunks(needed) })
	}
	for i, ch := range chunks {
		switch {
		case !ch.needed:
			c.passOver(ch)
		case failed == nil:
			c.readChunk(ch, trees[0])
			trees = trees[1:]
		case len(needed) > 1:
			c.readBatch(chunks[i : i+1])
		default:
			c.abandon(ch, failed)
		}
	}
}

func (c *checker) readChunk(ch *chunk, tree *cc.ExternalDeclaration) {
	c.chunk, c.site = ch, c.pos(ch.first)
	defer ir.Blame(c.site)
	comments := c.itemsBefore(ch.first)
	c.declareLocalMacros(ch)
	var decl *ir.Decl
	failed := c.attempt(func() {
		switch {
		case tree.FunctionDefinition != nil:
			decl = c.functionDefinition(tree.FunctionDefinition)
		case tree.Declaration != nil:
			_, decl = c.declaration(tree.Declaration)
		}
	})
	if failed != nil {
		c.abandon(ch, failed)
		return
	}
	if decl == nil {
		c.standAlone(comments)
	} else {
		decl.Comments.Before, decl.Comments.BlankBefore = append(comments.Before, decl.Comments.Before...),
			comments.BlankBefore
	}
}

// abandon gives up a declaration. A fault in a system header counts only if own code uses what it declares. Under
// KeepGoing the same holds for what cannot be translated, if no other unit can see it.
func (c *checker) abandon(ch *chunk, failed *failure) {
	omitted := !ch.system && c.options.KeepGoing && failed.unsupported && c.isPrivateAndUndeclared(ch)
	if omitted {
		warning := failed.Diagnostic
		warning.Severity, warning.Text = diag.Warning, failed.Text+"; "+ch.names[0]+" is left out"
		c.diags.Add(warning)
		c.macros.skipped = append(c.macros.skipped, ch.span)
		note := ir.NewComment("Not translated:\n" + c.sourceText(ch.span))
		note.Pos = c.pos(ch.first)
		c.standAlone(ir.Comments{Before: []ir.Comment{note}, BlankBefore: true})
	} else if !ch.system {
		c.report(failed)
	}
	for _, name := range ch.names {
		if c.file.names[name] == nil {
			c.file.define(name, &entry{broken: failed, system: ch.system || omitted, isType: ch.typedef})
		}
	}
}

func (c *checker) isPrivateAndUndeclared(ch *chunk) bool {
	private := ch.typedef
	for i := ch.first; i <= ch.last; i = c.over(i) {
		private = private || c.word(i) == "static"
	}
	return private && len(ch.names) > 0 && !slices.ContainsFunc(ch.names, func(name string) bool {
		return c.file.names[name] != nil && c.file.names[name].broken == nil
	})
}

// emit adds a declaration to the unit, at the place of the top-level declaration being read.
func (c *checker) emit(s ir.Symbol, defines bool) *ir.Decl {
	decl := &ir.Decl{Pos: c.site, Symbol: s, Defines: defines}
	c.out.Decls = append(c.out.Decls, decl)
	known, ok := c.homes[s]
	if !ok {
		known.token = c.chunk.first
	}
	if defines && ok {
		known.decl.Defines = false
	}
	if defines || !ok {
		c.homes[s] = home{decl, known.token}
	}
	return decl
}

// symbol gives the common part of a symbol that is declared at a token.
func (c *checker) symbol(name string, token int32) ir.SymbolInfo {
	return ir.SymbolInfo{Name: name, Pos: c.pos(token), System: c.chunk.system}
}
