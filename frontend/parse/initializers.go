package parse

import (
	"maps"
	"slices"

	"modernc.org/cc/v4"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// aggregate is an array or a record while its initialiser is read. A slot's key is an index or a field's number.
type aggregate struct {
	t     ir.Type
	pos   source.Pos
	slots map[int64]*slot
}

// slot holds either a finished value or an aggregate that later items may add to.
type slot struct {
	designated bool
	indexName  *ir.Const
	value      ir.Expr
	inner      *aggregate
	comments   *ir.Comments
}

// cursor is the way from the braces' own aggregate to the slot that the next item fills.
type cursor []position

type position struct {
	*aggregate
	key int64
}

// initializer reads the initialiser of an object of type t. That of an array of unknown length has the length found.
func (c *checker) initializer(n *cc.Initializer, t ir.Type) (ir.Expr, span) {
	if n.Case == cc.InitializerExpr {
		x := c.expr(n.AssignmentExpression)
		return c.initialValue(x, t), x.span
	}
	body := c.brackets(n.Token)
	return c.braced(n.InitializerList, t, body), body
}

func (c *checker) compoundLiteral(n *cc.PostfixExpression) operand {
	t, withLengths := c.operandType(n.TypeName)
	over := span{c.at(n.Token), c.brackets(n.Token3).last}
	c.require(!ir.IsVariable(t) && (ir.IsComplete(t) || ir.IsArray(t)), over.first,
		"a compound literal cannot have this type")
	init := c.braced(n.InitializerList, t, c.brackets(n.Token3))
	if !ir.IsComplete(t) {
		t = init.Type()
	}
	c.require(!fillsFlexibleMember(init), over.first, "only a static variable can initialise a flexible array")
	literal := &ir.CompoundLit{ExprInfo: c.typed(over.first, t), Init: withLengths(init)}
	return operand{c.storedLiteral(literal, over.first), over}
}

func isAggregate(t ir.Type) bool { return ir.IsArray(t) || ir.RecordOf(t) != nil }

// fills tells whether e is the value of a whole aggregate, not that of its first scalar.
func fills(e ir.Expr, t ir.Type) bool {
	if array := ir.ArrayOf(t); array != nil {
		_, text := ir.Strip(e).(*ir.StringLit)
		return text && ir.IsInteger(array.Elem) && ir.Size(array.Elem) == ir.Size(ir.Elem(e.Type()))
	}
	return ir.RecordOf(e.Type()) == ir.RecordOf(t)
}

func (c *checker) initialValue(x operand, t ir.Type) ir.Expr {
	array := ir.ArrayOf(t)
	if array == nil {
		return c.assigned(x, t)
	}
	if literal, ok := x.e.(*ir.CompoundLit); ok && compatible(literal.T, t) {
		return literal.Init
	}
	c.require(fills(x.e, t), x.first, "an array's initialiser must be a list in braces, or a string")
	text := ir.Strip(x.e).(*ir.StringLit)
	noteContext(x.e, ir.InitialisesArray)
	if array.Len == ir.LenUnknown {
		t = &ir.Array{Elem: array.Elem, Len: ir.ArrayOf(text.T).Len}
	} else if int64(len(text.Value)) > ir.Size(t) {
		c.warn(x.first, "this string is longer than its array")
		text.Value, text.Parts = text.Value[:ir.Size(t)], nil
	}
	text.T = t
	return beneathMarks(x.e, text)
}

func (c *checker) braced(list *cc.InitializerList, t ir.Type, body span) ir.Expr {
	c.descend(func() int32 { return body.first })
	defer func() { c.depth-- }()
	if !isAggregate(t) {
		if list == nil {
			return ir.ZeroOf(c.pos(body.first), t)
		}
		c.require(list.Designation == nil, body.first, "only an array, struct or union has parts to designate")
		value, _ := c.initializer(list.Initializer, t)
		return value
	}
	root := newAggregate(t, c.pos(body.first))
	at := cursor{{root, 0}}
	for first := true; list != nil; list, first = list.InitializerList, false {
		var x *operand
		comments := c.leading(c.itemStart(list))
		paths := c.designated(list.Designation, t)
		if list.Initializer.Case == cc.InitializerExpr {
			read := c.expr(list.Initializer.AssignmentExpression)
			x = &read
			if first && paths == nil && ir.IsArray(t) && fills(x.e, t) {
				return c.initialValue(*x, t)
			}
		}
		at = c.fillItem(at, paths, list.Initializer, x, comments)
		if len(paths) == 1 && root.slots[paths[0][0]] != nil {
			named := root.slots[paths[0][0]]
			named.designated, named.indexName = true, c.enumeratorOf(list.Designation.DesignatorList.Designator)
		}
	}
	return root.finish()
}

// enumeratorOf gives the enumerator that is all of an index designator, or nil.
func (c *checker) enumeratorOf(d *cc.Designator) *ir.Const {
	if d.ConstantExpression == nil {
		return nil
	}
	token := c.start(d.ConstantExpression)
	if c.text(c.after(token)) != "]" {
		return nil
	}
	found := c.scope.find(c.text(token))
	if found == nil {
		return nil
	}
	enumerator, _ := found.symbol.(*ir.Const)
	return enumerator
}

func (c *checker) itemStart(list *cc.InitializerList) int32 {
	if list.Designation != nil {
		return c.start(list.Designation)
	}
	return c.start(list.Initializer)
}

// fillItem stores one item, x unless it is in braces, at each of the paths or else at the cursor.
func (c *checker) fillItem(at cursor, paths [][]int64, n *cc.Initializer, x *operand, comments ir.Comments) cursor {
	var value ir.Expr
	var over span
	for i := range max(len(paths), 1) {
		if paths != nil {
			at = at[0].reach(paths[i])
		}
		var room bool
		at, room = at.settle(x)
		if !room {
			c.warn(c.start(n), "this initialiser has more elements than its object")
			return at
		}
		top := &at[len(at)-1]
		filled := &slot{}
		switch {
		case i > 0:
			if ir.HasEffects(value) {
				panic(c.unsupported(over.first, "a range whose value has effects"))
			}
			value = ir.Clone(value)
		case x != nil:
			value, over = c.initialValue(*x, top.typeAt(top.key)), x.span
		default:
			value, over = c.initializer(n, top.typeAt(top.key))
			if len(paths) <= 1 {
				value = c.markBraces(operand{value, over})
			}
		}
		filled.value = value
		if i == 0 {
			if c.text(c.after(over.last)) == "," {
				over.last = c.after(over.last)
			}
			comments.After = c.trailing(over.last)
			if len(comments.Before)+len(comments.After) > 0 {
				filled.comments = &comments
			}
		}
		c.overwrite(top.aggregate, top.key, filled)
		top.advance()
	}
	return at
}

func (c *checker) overwrite(a *aggregate, key int64, with *slot) {
	if earlier := a.slots[key]; earlier != nil && earlier.value != nil {
		c.drop(earlier.value)
	}
	a.put(key, with)
}

// maxDesignated bounds the elements that one designation names.
const maxDesignated = 1 << 22

// designated gives the keys that lead to each slot which a designation names, or nil.
func (c *checker) designated(n *cc.Designation, t ir.Type) [][]int64 {
	if n == nil {
		return nil
	}
	paths := [][]int64{nil}
	extend := func(low, high int64) {
		var longer [][]int64
		for _, path := range paths {
			for key := low; key <= high; key++ {
				longer = append(longer, append(slices.Clip(path), key))
			}
		}
		paths = longer
	}
	for list := n.DesignatorList; list != nil; list = list.DesignatorList {
		d, token := list.Designator, c.at(list.Designator.Token)
		if d.ConstantExpression == nil {
			if d.Case == cc.DesignatorField {
				token = c.at(d.Token2)
			}
			for _, field := range c.memberPath(t, token) {
				key := int64(slices.Index(field.Record.Fields, field))
				extend(key, key)
				t = field.Type
			}
			continue
		}
		array := ir.ArrayOf(t)
		c.require(array != nil, token, "only an array has elements to designate")
		low := c.droppedConstant(d.ConstantExpression)
		high := low
		if d.ConstantExpression2 != nil {
			high = c.droppedConstant(d.ConstantExpression2)
		}
		inside := high < array.Len || array.Len == ir.LenUnknown && high < maxObjectSize/max(ir.Size(array.Elem), 1)
		c.require(0 <= low && low <= high && inside, token, "this index lies outside the array")
		if high-low >= maxDesignated/int64(len(paths)) {
			panic(c.invalid(token, "this range names more than %d elements", maxDesignated))
		}
		extend(low, high)
		t = array.Elem
	}
	return paths
}

func newAggregate(t ir.Type, pos source.Pos) *aggregate {
	return &aggregate{t: t, pos: pos, slots: map[int64]*slot{}}
}

func (a *aggregate) typeAt(key int64) ir.Type {
	if record := ir.RecordOf(a.t); record != nil {
		return record.Fields[key].Type
	}
	return ir.Elem(a.t)
}

func (a *aggregate) put(key int64, s *slot) {
	if record := ir.RecordOf(a.t); record != nil && record.Union {
		clear(a.slots)
	}
	a.slots[key] = s
}

// open gives the aggregate in a slot, with the parts that earlier items have set.
func (a *aggregate) open(key int64) *aggregate {
	s := a.slots[key]
	if s == nil {
		s = &slot{}
		a.put(key, s)
	}
	if s.inner != nil {
		return s.inner
	}
	s.inner = newAggregate(a.typeAt(key), a.pos)
	switch earlier := ir.Strip(s.value).(type) {
	case *ir.InitList:
		for _, elem := range earlier.Elems {
			key := elem.Index
			if elem.Field != nil {
				key = int64(slices.Index(elem.Field.Record.Fields, elem.Field))
			}
			s.inner.slots[key] = &slot{value: elem.Value, comments: elem.Comments}
		}
	case *ir.StringLit:
		elem := ir.Elem(earlier.T)
		size := ir.Size(elem)
		for i := range int64(len(earlier.Value)) / size {
			var code int64
			for k := range size {
				code |= int64(earlier.Value[i*size+k]) << (8 * k)
			}
			s.inner.slots[i] = &slot{value: ir.Convert(ir.NewInt(a.pos, ir.Int64, code), elem)}
		}
	}
	s.value = nil
	return s.inner
}

func (a *aggregate) reach(path []int64) cursor {
	at := cursor{{a, path[0]}}
	for _, key := range path[1:] {
		top := at[len(at)-1]
		at = append(at, position{top.open(top.key), key})
	}
	return at
}

func (p *position) advance() {
	if record := ir.RecordOf(p.t); record != nil && record.Union {
		p.key = int64(len(record.Fields))
	} else {
		p.key++
	}
}

// hasRoom passes over padding, and tells whether a slot is left.
func (p *position) hasRoom() bool {
	if array := ir.ArrayOf(p.t); array != nil {
		return p.key < array.Len || array.Len == ir.LenUnknown
	}
	fields := ir.RecordOf(p.t).Fields
	for p.key < int64(len(fields)) && fields[p.key].BitField && fields[p.key].Anonymous {
		p.key++
	}
	return p.key < int64(len(fields))
}

// settle moves to the slot that the next item fills, which for an expression may lie inside omitted braces.
func (at cursor) settle(x *operand) (cursor, bool) {
	for {
		top := &at[len(at)-1]
		if !top.hasRoom() {
			if len(at) == 1 {
				return at, false
			}
			at = at[:len(at)-1]
			at[len(at)-1].advance()
			continue
		}
		t := top.typeAt(top.key)
		if x == nil || !isAggregate(t) || fills(x.e, t) {
			return at, true
		}
		if ir.Size(t) == 0 && ir.IsArray(top.t) {
			return at, false
		}
		at = append(at, position{top.open(top.key), 0})
	}
}

func (a *aggregate) finish() ir.Expr {
	list := &ir.InitList{ExprInfo: ir.At(a.pos, ir.Unqualified(a.t)), Elems: make([]*ir.InitElem, 0, len(a.slots))}
	record, length := ir.RecordOf(a.t), int64(0)
	for _, key := range slices.Sorted(maps.Keys(a.slots)) {
		s := a.slots[key]
		elem := &ir.InitElem{
			Index: key, Value: s.value, Comments: s.comments, Designated: s.designated, IndexName: s.indexName,
		}
		if s.inner != nil {
			elem.Value = s.inner.finish()
		}
		if record != nil {
			elem.Field, elem.Index = record.Fields[key], 0
		}
		list.Elems, length = append(list.Elems, elem), key+1
	}
	if array := ir.ArrayOf(a.t); array != nil && array.Len == ir.LenUnknown {
		list.T = &ir.Array{Elem: array.Elem, Len: length}
	}
	return list
}

func fillsFlexibleMember(init ir.Expr) bool {
	list, ok := init.(*ir.InitList)
	if !ok || len(list.Elems) == 0 {
		return false
	}
	last := list.Elems[len(list.Elems)-1]
	return last.Field != nil && !ir.IsComplete(last.Field.Type) && ir.Size(last.Value.Type()) > 0
}
