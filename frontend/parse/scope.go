package parse

import (
	"xlate/semantic/ir"
	"xlate/support/diag"
)

// entry is what an ordinary identifier means in one scope.
type entry struct {
	symbol ir.Symbol
	// typ is the type that a typedef name stands for, or that the declarations in view give a variable or
	// function. That may say less than the symbol's own.
	typ      ir.Type
	isType   bool
	register bool
	broken   *failure // why its declaration could not be read
	system   bool     // that declaration stands in a system header
}

type scope struct {
	parent    *scope
	names     map[string]*entry
	tags      map[string]ir.Symbol
	labels    map[string]*label // those declared with __label__
	barrier   *barrier          // the innermost that holds the place being read
	prototype bool              // parameters are being declared in it
}

func (s *scope) find(name string) *entry {
	for ; s != nil; s = s.parent {
		if found := s.names[name]; found != nil {
			return found
		}
	}
	return nil
}

func (s *scope) findTag(name string) ir.Symbol {
	for ; s != nil; s = s.parent {
		if found := s.tags[name]; found != nil {
			return found
		}
	}
	return nil
}

func (s *scope) define(name string, e *entry) {
	if s.names == nil {
		s.names = map[string]*entry{}
	}
	s.names[name] = e
}

func (s *scope) defineTag(name string, tagged ir.Symbol) {
	if s.tags == nil {
		s.tags = map[string]ir.Symbol{}
	}
	s.tags[name] = tagged
}

func (c *checker) openScope()  { c.scope = &scope{parent: c.scope, barrier: c.scope.barrier} }
func (c *checker) closeScope() { c.scope = c.scope.parent }

// defineOnce declares the name at a token, which must be new to its scope.
func (c *checker) defineOnce(token int32, e *entry) {
	if earlier := c.scope.names[c.text(token)]; earlier != nil && earlier.broken == nil {
		panic(c.clash(token, "'%s' is declared twice", earlier.symbol))
	}
	c.scope.define(c.text(token), e)
}

// resolve gives the meaning of the name at a token, or nil.
func (c *checker) resolve(token int32) *entry {
	found := c.scope.find(c.text(token))
	switch {
	case found == nil || found.broken == nil:
		return found
	case !found.system:
		panic(&failure{Diagnostic: found.broken.Diagnostic, silent: true})
	}
	failed := c.unsupported(token, "'"+c.text(token)+"'")
	failed.Notes = append(failed.Notes, diag.Note{Pos: found.broken.Pos, Text: found.broken.Text})
	failed.Notes = append(failed.Notes, found.broken.Notes...)
	panic(failed)
}

// declareBuiltinTypes declares the types that gcc knows without a header.
func (c *checker) declareBuiltinTypes() {
	c.chunk = &chunk{span: span{-1, -1}, system: true}
	c.file.define("__builtin_va_list", &entry{typ: c.vaListType(), isType: true})
	if ir.Platform.HasInt128 {
		c.file.define("__int128_t", &entry{typ: ir.Int128, isType: true})
		c.file.define("__uint128_t", &entry{typ: ir.UInt128, isType: true})
	}
}

func (c *checker) vaListType() ir.Type {
	if ir.Platform.List.Fields == nil {
		return ir.PointerTo(c.char)
	}
	list := ir.NewVaList()
	c.indexMembers(list, -1)
	c.emit(list, true)
	if ir.Platform.List.IsArray {
		return &ir.Array{Elem: list, Len: 1}
	}
	return list
}

var voidPointer = ir.PointerTo(ir.Void)
