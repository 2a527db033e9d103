package c

import (
	"fmt"
	"slices"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// object prints a Zero or an InitList outside an initialiser.
func (p *printer) object(e ir.Expr) value {
	if t := e.Type(); ir.IsScalar(t) {
		return p.castTo(t, value{"0", precPostfix, ir.Int})
	}
	return p.compoundLiteral(e.Type(), e)
}

func (p *printer) compoundLiteral(t ir.Type, init ir.Expr) value {
	p.complete(t)
	text := p.initialiser(ir.Strip(init))
	if !isBraced(init) {
		text = "{" + text + "}"
	}
	if ir.RecordOf(t) != nil && !isBraced(init) {
		return value{"*(" + p.typeName(&ir.Array{Elem: t, Len: 1}) + ")" + text, precUnary, t}
	}
	if array := ir.ArrayOf(t); array != nil && array.Len == 0 {
		// gcc takes (T[0]){} for the initialiser of a flexible member, and spoils the list that holds it.
		return value{"(" + p.typeName(&ir.Array{Elem: array.Elem, Len: ir.LenUnknown}) + ")" + text, precPostfix, t}
	}
	return value{"(" + p.typeName(t) + ")" + text, precPostfix, t}
}

func isBraced(e ir.Expr) bool {
	switch ir.Strip(e).(type) {
	case *ir.InitList, *ir.Zero:
		return !ir.IsScalar(e.Type())
	}
	return false
}

func (p *printer) initialiser(e ir.Expr) string {
	switch x := e.(type) {
	case *ir.InitList:
		return p.initList(x)
	case *ir.Zero:
		if ir.IsScalar(x.T) {
			return "0"
		}
		return zeroBraces(x.T)
	case *ir.MacroUse:
		if !ir.IsScalar(x.T) {
			return p.macroUse(x, func(e ir.Expr) value { return value{p.initialiser(e), precPostfix, e.Type()} }).text
		}
	case *ir.MacroArg:
		if isBraced(x) {
			p.spoilMacros()
			return p.initialiser(x.X)
		}
	case *ir.ConstRef:
		if ir.IsArray(x.T) {
			return p.initialiser(x.Const.Value)
		}
	case *ir.CompoundLit:
		if p.constant {
			return p.initialiser(x.Init)
		}
	}
	return p.assigned(e)
}

// zeroBraces uses the standard form where the type starts with a scalar.
func zeroBraces(t ir.Type) string {
	for ir.Size(t) > 0 && !ir.IsScalar(t) {
		if r := ir.RecordOf(t); r == nil {
			t = ir.Elem(t)
		} else if len(r.Fields) > 0 && !r.Fields[0].Anonymous && (!r.Union || ir.Size(r.Fields[0].Type) == r.Size) {
			t = r.Fields[0].Type
		} else {
			break
		}
	}
	if ir.IsScalar(t) {
		return "{0}"
	}
	return "{}"
}

// element is one entry between braces.
type element struct {
	text     string
	comments *ir.Comments
}

func (p *printer) initList(x *ir.InitList) string {
	if ir.IsVector(x.T) && len(x.Elems) > 0 {
		return p.initialiser(x.Elems[0].Value)
	}
	var elements []element
	if r := ir.RecordOf(x.T); r != nil {
		elements = p.members(x, !isInOrder(r, x.Elems) ||
			p.system.declares(r) && slices.ContainsFunc(x.Elems, p.hasPathMacro))
	} else {
		next := int64(0)
		for _, elem := range x.Elems {
			text := p.initialiser(elem.Value)
			if elem.IndexName != nil {
				name := &ir.ConstRef{ExprInfo: ir.At(x.Pos, elem.IndexName.Type), Const: elem.IndexName}
				text = "[" + p.same(name).text + "] = " + text
			} else if elem.Index != next || elem.Designated {
				text = fmt.Sprintf("[%d] = %s", elem.Index, text)
			}
			next, elements = elem.Index+1, append(elements, element{text, elem.Comments})
		}
	}
	if len(elements) == 0 {
		return zeroBraces(x.T)
	}
	if !slices.ContainsFunc(elements, element.hasComments) {
		return layout.ListComma("{", texts(elements), "}")
	}
	p.spoilMacros()
	return layout.Block("{", []string{p.w.Capture(func() { p.commented(elements) })}, "}")
}

func (e element) hasComments() bool {
	return e.comments != nil && len(e.comments.Before)+len(e.comments.After) > 0
}

func texts(elements []element) []string {
	list := make([]string, len(elements))
	for i, e := range elements {
		list[i] = e.text
	}
	return list
}

// commented fills lines with elements, and starts a new one wherever a comment stands.
func (p *printer) commented(elements []element) {
	line, width := "", 0
	flush := func() {
		if line != "" {
			p.w.Line(line)
		}
		line, width = "", 0
	}
	for _, e := range elements {
		size := layout.Width(e.text) + 2
		if width+size > p.options.LineWidth-3*indentWidth || e.text[0] == '{' ||
			e.hasComments() && (len(e.comments.Before) > 0 || slices.ContainsFunc(e.comments.After, isTall)) {
			flush()
		}
		if e.hasComments() {
			writeBefore(p.w, *e.comments)
		}
		line, width = join(line, e.text+","), width+size
		if e.hasComments() && len(e.comments.After) > 0 {
			flush()
			writeAfter(p.w, *e.comments)
		}
	}
	flush()
}

// isInOrder tells whether the elements need no designators.
func isInOrder(r *ir.Record, elems []*ir.InitElem) bool {
	for _, f := range r.Fields {
		if len(elems) == 0 || f.Anonymous && f.BitField {
			continue
		}
		if elems[0].Field != f || elems[0].Designated && !f.Anonymous {
			return false
		}
		elems = elems[1:]
	}
	return true
}

func (p *printer) members(x *ir.InitList, designated bool) (elements []element) {
	for _, elem := range x.Elems {
		if !designated {
			elements = append(elements, element{p.initialiser(elem.Value), elem.Comments})
		} else if inner := ir.Strip(elem.Value); p.isTransparent(elem.Field) && isBraced(inner) {
			if list, ok := inner.(*ir.InitList); ok {
				elements = append(elements, p.members(list, true)...)
			}
		} else {
			elements = append(elements, p.designated(elem)...)
		}
	}
	return elements
}

func (p *printer) designated(elem *ir.InitElem) []element {
	f := elem.Field
	if p.isTransparent(f) {
		p.tagged[ir.RecordOf(f.Type)] = true
	}
	if p.system.declares(f.Record) && p.hasPathMacro(elem) {
		var elements []element
		for _, inner := range elem.Value.(*ir.InitList).Elems {
			elements = append(elements,
				element{"." + p.pathMacro(elem, inner) + " = " + p.initialiser(inner.Value), elem.Comments})
		}
		return elements
	}
	return []element{{"." + p.nameOf(f) + " = " + p.initialiser(elem.Value), elem.Comments}}
}

// hasPathMacro tells whether a system header has macros, such as sa_handler, for the members that elem sets.
func (p *printer) hasPathMacro(elem *ir.InitElem) bool {
	list, ok := elem.Value.(*ir.InitList)
	return ok && len(list.Elems) > 0 && !slices.ContainsFunc(list.Elems, func(inner *ir.InitElem) bool {
		return p.pathMacro(elem, inner) == ""
	})
}

func (p *printer) pathMacro(outer, inner *ir.InitElem) string {
	if inner.Field == nil {
		return ""
	}
	return p.system.paths[outer.Field.Name+"."+inner.Field.Name]
}
