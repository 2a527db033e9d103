package symtab

import (
	"reflect"
	"slices"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// place identifies a declaration across units.
type place struct {
	kind    reflect.Type
	name    string
	pos     source.Pos
	ordinal int // tells apart those that one unit makes at one place, by a macro or a second #include
}

type tag struct {
	name  string
	union bool
}

// mergeAlike groups the types and static definitions that units got from one place. It starts from the
// hope that they are all alike, so that recursive types merge, and splits groups until that is so.
func (l *linker) mergeAlike() {
	classes := l.groupByPlace()
	standIn := l.resolveIncomplete()
	for changed := true; changed; {
		changed = false
		for i := 0; i < len(classes); i++ {
			c := classes[i]
			first, rest := c.members[0], &class{}
			var different []*entity
			c.members = slices.DeleteFunc(c.members, func(e *entity) bool {
				if e == first || l.alike(first.symbol, e.symbol, standIn) {
					return false
				}
				different = append(different, e)
				return true
			})
			for _, e := range different {
				rest.add(e)
			}
			if len(different) > 0 {
				classes, changed = append(classes, rest), true
			}
		}
	}
	for _, e := range l.entities {
		if complete := standIn[e]; complete != nil {
			complete.class.add(e)
		}
	}
}

func (l *linker) groupByPlace() []*class {
	classes := map[place]*class{}
	var order []*class
	for _, unit := range l.units {
		made := map[place]int{}
		for _, d := range unit.Decls {
			e := l.entityOf[d.Symbol]
			if e == nil || e.class != nil || isIncomplete(e.symbol) {
				continue
			}
			if hasOwnState(e.symbol) {
				new(class).add(e)
				continue
			}
			key := placeOf(e.symbol)
			made[key]++
			key.ordinal = made[key]
			if classes[key] == nil {
				order = append(order, group(classes, key))
			}
			classes[key].add(e)
		}
	}
	return order
}

func placeOf(s ir.Symbol) place {
	info := s.Info()
	key := place{kind: reflect.TypeOf(s), name: info.Name, pos: info.Pos}
	// System headers declare a name wherever it is needed first.
	if info.System && info.Name != "" && !info.Invented {
		key.pos = source.Pos{}
	}
	return key
}

func isIncomplete(s ir.Symbol) bool {
	r, ok := s.(*ir.Record)
	return ok && !r.Complete
}

// hasOwnState tells whether each unit needs its own copy of a static function or variable.
func hasOwnState(s ir.Symbol) bool {
	mutable := func(v *ir.Var) bool { return ir.QualsOf(v.Type) != ir.QualConst || v.Section != "" }
	switch x := s.(type) {
	case *ir.Var:
		return mutable(x)
	case *ir.Func:
		state := x.Constructor != 0 || x.Destructor != 0
		for body := range ir.Roots(x) {
			ir.Walk(body, func(n ir.Node) bool {
				if d, ok := n.(*ir.Declare); ok && d.Var.Storage == ir.StaticLocal && mutable(d.Var) {
					state = true
				}
				return !state
			})
		}
		return state
	}
	return false
}

// resolveIncomplete finds the complete record that each incomplete one stands for. The others become one
// opaque record per tag.
func (l *linker) resolveIncomplete() map[*entity]*entity {
	complete, ambiguous := map[tag]*entity{}, map[tag]bool{}
	for _, e := range l.entities {
		if r, ok := e.symbol.(*ir.Record); ok && r.Complete && !r.Anonymous && !r.Local {
			if key := (tag{r.Name, r.Union}); complete[key] == nil {
				complete[key] = e
			} else if complete[key].class != e.class {
				ambiguous[key] = true
			}
		}
	}
	standIn, opaque := map[*entity]*entity{}, map[tag]*class{}
	for _, e := range l.entities {
		if !isIncomplete(e.symbol) {
			continue
		}
		r := e.symbol.(*ir.Record)
		key := tag{r.Name, r.Union}
		// The system module depends on no other.
		if c := complete[key]; c != nil && !ambiguous[key] && (!r.System || c.symbol.Info().System) {
			standIn[e] = c
		} else {
			group(opaque, key).add(e)
		}
	}
	for _, c := range opaque {
		c.promote(func(e *entity) int {
			if e.symbol.Info().System {
				return 1
			}
			return 0
		})
	}
	return standIn
}

// comparison decides whether two definitions are alike, given the classes as they stand.
type comparison struct {
	*linker
	standIn map[*entity]*entity
	locals  map[ir.Symbol]ir.Symbol
	trees   ir.Matcher
}

func (l *linker) alike(a, b ir.Symbol, standIn map[*entity]*entity) bool {
	c := &comparison{linker: l, standIn: standIn}
	c.trees = ir.Matcher{Symbol: c.symbols, Type: c.types}
	switch x := a.(type) {
	case *ir.Typedef:
		y := b.(*ir.Typedef)
		return x.Align == y.Align && c.types(x.Type, y.Type)
	case *ir.Record:
		y := b.(*ir.Record)
		return x.Union == y.Union && x.Size == y.Size && x.Align == y.Align &&
			slices.EqualFunc(x.Fields, y.Fields, func(f, g *ir.Field) bool {
				return sameSlot(f, g) && c.types(f.Type, g.Type)
			})
	case *ir.Enum:
		y := b.(*ir.Enum)
		return x.Base == y.Base &&
			slices.EqualFunc(x.Members, y.Members, func(m, n *ir.Const) bool {
				return m.Name == n.Name && m.Int == n.Int
			})
	case *ir.Const:
		y := b.(*ir.Const)
		return x.Int == y.Int && c.types(x.Type, y.Type) && c.trees.Equal(x.Value, y.Value)
	case *ir.Var:
		y := b.(*ir.Var)
		return c.variables(x, y) && c.trees.Equal(x.Init, y.Init)
	case *ir.Func:
		y := b.(*ir.Func)
		if x.Body == nil || y.Body == nil {
			return x.Body == y.Body && c.types(x.Type, y.Type) && reflect.DeepEqual(x.Assembly, y.Assembly)
		}
		return c.types(x.Type, y.Type) &&
			slices.EqualFunc(x.Params, y.Params, func(p, q *ir.Var) bool { return c.symbols(p, q) }) &&
			c.trees.Equal(x.Body, y.Body)
	}
	return false
}

func sameSlot(f, g *ir.Field) bool {
	return f.Name == g.Name && f.Offset == g.Offset && f.BitOffset == g.BitOffset && f.Bits == g.Bits
}

func (c *comparison) classOf(s ir.Symbol) *class {
	e := c.entityOf[s]
	if e == nil {
		return nil
	}
	if complete := c.standIn[e]; complete != nil {
		return complete.class
	}
	return e.class
}

func (c *comparison) symbols(a, b ir.Symbol) bool {
	if x, y := c.classOf(a), c.classOf(b); x != nil || y != nil || a == b {
		return x == y
	}
	switch x := a.(type) {
	case *ir.Field:
		y := b.(*ir.Field)
		return sameSlot(x, y) && c.symbols(x.Record, y.Record)
	case *ir.Const:
		y := b.(*ir.Const)
		return x.Name == y.Name && x.Enum != nil && y.Enum != nil && c.symbols(x.Enum, y.Enum)
	case *ir.Var:
		return c.pair(a, b) && c.variables(x, b.(*ir.Var))
	case *ir.Label:
		return c.pair(a, b)
	}
	return false
}

// pair tells whether two locals have corresponded each time that either was met.
func (c *comparison) pair(a, b ir.Symbol) bool {
	if c.locals == nil {
		c.locals = map[ir.Symbol]ir.Symbol{}
	}
	if c.locals[a] == nil && c.locals[b] == nil {
		c.locals[a], c.locals[b] = b, a
	}
	return c.locals[a] == b
}

func (c *comparison) variables(a, b *ir.Var) bool {
	if (a.Cleanup == nil) != (b.Cleanup == nil) || a.Cleanup != nil && !c.symbols(a.Cleanup, b.Cleanup) {
		return false
	}
	return a.Storage == b.Storage && a.Align == b.Align && a.ThreadLocal == b.ThreadLocal && c.types(a.Type, b.Type)
}

// types looks through typedefs, as feature macros often change only which name a system type goes by.
func (c *comparison) types(a, b ir.Type) bool {
	if a == b {
		return true
	}
	if ir.QualsOf(a) != ir.QualsOf(b) || ir.IsComplete(a) && ir.IsComplete(b) && ir.Align(a) != ir.Align(b) {
		return false
	}
	a, b = ir.Under(a), ir.Under(b)
	if reflect.TypeOf(a) != reflect.TypeOf(b) {
		return false
	}
	switch x := a.(type) {
	case *ir.Pointer:
		return c.types(x.Elem, ir.Elem(b))
	case *ir.Array:
		return x.Len == b.(*ir.Array).Len && c.types(x.Elem, ir.Elem(b))
	case *ir.Signature:
		y := b.(*ir.Signature)
		return x.Variadic == y.Variadic && x.Unprototyped == y.Unprototyped && c.types(x.Result, y.Result) &&
			slices.EqualFunc(x.Params, y.Params, func(p, q ir.Param) bool { return c.types(p.Type, q.Type) })
	case ir.Symbol:
		return c.symbols(x, b.(ir.Symbol))
	}
	return ir.Identical(a, b)
}
