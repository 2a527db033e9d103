package parse

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
)

// A macro that is no expression or statement as it stands may be one with a little help: a type for its braces or
// for a parameter, or a declaration that its caller was to include. Such a reading must pass without a warning.

// probeFurther tries each kind of help on a macro whose plain probe has failed.
func (c *checker) probeFurther(m *cpp.Macro, expanded *cpp.Unit) {
	macro := c.macro(m)
	if c.bindType(macro, expanded) {
		return
	}
	if f, ok := c.linked[m.Name].(*ir.Func); ok && m.FunctionLike && !f.System {
		macro.ProbeNote = "the function of the same name is bound instead"
		return
	}
	c.declareLibraryFunctions(expanded.Tokens)
	expanded = withoutLiteralCheck(expanded)
	if expanded.Tokens[0].Text == "{" {
		t := c.initialisedType(m.Name)
		if t == nil {
			macro.ProbeNote = "it is in braces, and its name does not tell which type it initialises"
			return
		}
		c.file.define(probeType, &entry{typ: t, isType: true})
		expanded = asCompoundLiteral(expanded)
	}
	for _, given := range []func() map[int]ir.Type{
		func() map[int]ir.Type { return c.namesakeParameters(m) },
		func() map[int]ir.Type { return c.usedParameters(macro, expanded) },
	} {
		if types := given(); types != nil && c.settleProbe(macro, expanded, types, true) == nil {
			c.acceptProbe(macro)
			macro.Late = true
			return
		}
	}
}

// bindType makes a typedef of a macro that is a type.
func (c *checker) bindType(macro *ir.Macro, expanded *cpp.Unit) bool {
	if macro.FunctionLike || c.macros.typedefs[macro] != nil || c.options.DeclareBeforeUse ||
		c.options.KeepType == nil || !c.options.KeepType(macro.Name) {
		return false
	}
	t, failed := c.readType(expanded.Tokens)
	named, _ := t.(ir.Symbol)
	if failed != nil || ir.IsVoid(t) || ir.IsVariablyModified(t) || named != nil && named.Info().Name == macro.Name {
		return false
	}
	c.macros.typedefs[macro] = &ir.Typedef{
		SymbolInfo: ir.SymbolInfo{Name: macro.Name, Pos: macro.Pos, Origin: macro, Yields: true}, Type: t,
	}
	return true
}

// readType reads tokens as the name of a type that is declared at the end of the unit.
func (c *checker) readType(tokens []cpp.Token) (t ir.Type, failed *failure) {
	unit := &cpp.Unit{Tokens: slices.Clone(tokens)}
	for i := range unit.Tokens {
		unit.Tokens[i].Region = -1
	}
	loose := c.out.Loose
	c.probe, c.scope = &probe{}, c.file
	failed = c.attempt(func() {
		c.startProbe(unit)
		c.require(slices.ContainsFunc(c.indexes(), c.namesType), 0, "it is no type")
		for _, i := range c.indexes() {
			c.require(c.class(i) != tagKeyword || c.file.tags[c.text(i+1)] != nil, i, "this tag is not declared")
			c.require(!c.isName(i) || c.class(i-1) == tagKeyword || c.file.names[c.text(i)] != nil, i,
				"'"+c.text(i)+"' is not declared")
		}
		items := c.parseStatements("sizeof (", c.chunk.span, ");")
		measure, _ := items.BlockItem.Statement.ExpressionStatement.ExpressionList.(*cc.UnaryExpression)
		c.require(measure != nil && measure.TypeName != nil, 0, "it is no type")
		t, _ = c.typeName(measure.TypeName)
	})
	if failed != nil {
		c.out.Loose = loose
	}
	return t, failed
}

func (s *stream) indexes() (all []int32) {
	for i := range s.tokens {
		all = append(all, int32(i))
	}
	return all
}

func (c *checker) namesType(i int32) bool {
	known := c.file.names[c.text(i)]
	return c.class(i) == typeKeyword || c.class(i) == tagKeyword || c.isName(i) && known != nil && known.isType
}

// declareLibraryFunctions declares the functions of libc that tokens name, and that the header leaves to its user.
func (c *checker) declareLibraryFunctions(tokens []cpp.Token) {
	for i, t := range tokens[:len(tokens)-1] {
		if next := tokens[i+1].Text; t.Kind != cpp.Ident || next != "(" || c.file.names[t.Text] != nil {
			continue
		}
		if f := c.libraryFunction(t.Text); f != nil {
			c.file.define(t.Text, &entry{symbol: f, typ: f.Type})
		}
	}
}

// withoutLiteralCheck takes away the "" by which a macro demands a string literal as its argument.
func withoutLiteralCheck(expanded *cpp.Unit) *cpp.Unit {
	unit := *expanded
	unit.Tokens = slices.Clone(unit.Tokens)
	for i := 1; i < len(unit.Tokens); i++ {
		if t := &unit.Tokens[i-1]; t.Text == `""` && strings.HasPrefix(unit.Tokens[i].Text, probeArgumentPrefix) {
			t.Kind, t.Text = cpp.Ident, "__extension__"
		}
	}
	return &unit
}

// probeType names the type that braces are tried with.
const probeType = "__xlate_type"

func asCompoundLiteral(expanded *cpp.Unit) *cpp.Unit {
	at := expanded.Tokens[0].Pos
	head := []cpp.Token{
		{Text: "(", Kind: cpp.Punct, Pos: at}, {Text: probeType, Kind: cpp.Ident, Pos: at},
		{Text: ")", Kind: cpp.Punct, Pos: at},
	}
	unit := &cpp.Unit{Tokens: slices.Concat(head, expanded.Tokens), Regions: slices.Clone(expanded.Regions)}
	for i := range unit.Regions {
		unit.Regions[i].Start += int32(len(head))
		unit.Regions[i].End += int32(len(head))
	}
	unit.Regions[0].Start = 0
	return unit
}

// initialisedType gives the record that a name such as PTHREAD_MUTEX_INITIALIZER speaks of, or nil.
func (c *checker) initialisedType(macro string) ir.Type {
	return c.likeliestRecord(macro, func(*ir.Record) bool { return true })
}

// likeliestRecord gives the one record, of those that suit, whose own name or typedef says most of a macro's name.
func (c *checker) likeliestRecord(macro string, suits func(*ir.Record) bool) (best ir.Type) {
	most, tie := 0, false
	for _, t := range c.recordNames() {
		name := t.(ir.Symbol).Info().Name
		said := 2 * nameInName(name, macro)
		if said > 0 && name[0] != '_' { // before the library's internal one
			said++
		}
		switch {
		case said < max(most, 1) || !suits(ir.RecordOf(t)):
		case said > most:
			best, most, tie = t, said, false
		case ir.RecordOf(t) != ir.RecordOf(best):
			tie = true
		default:
			best = t // the typedef, which follows the tag
		}
	}
	if tie {
		return nil
	}
	return best
}

// recordNames lists the complete records and their typedefs, in the order of declaration.
func (c *checker) recordNames() []ir.Type {
	if c.macros.records == nil {
		for _, d := range c.out.Decls {
			t, ok := d.Symbol.(ir.Type)
			if ok && d.Defines && ir.RecordOf(t) != nil && ir.IsComplete(t) && !ir.RecordOf(t).Local {
				c.macros.records = append(c.macros.records, t)
			}
		}
	}
	return c.macros.records
}

// nameInName counts the letters of a type's name if a macro's name starts with its first word and has the others in
// order. Case and underscores do not count, so G_VALUE_INIT has GValue.
func nameInName(typeName, macro string) (letters int) {
	typeName = strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(typeName), "_t"), "_s")
	words := strings.FieldsFunc(strings.ToLower(macro), func(r rune) bool { return r == '_' })
	rest := strings.ReplaceAll(typeName, "_", "")
	letters = len(rest)
	for i, word := range words {
		var found bool
		rest, found = strings.CutPrefix(rest, word)
		if i == 0 && !found {
			return 0
		}
	}
	if rest != "" {
		return 0
	}
	return letters
}

// namesakeParameters gives the types that a function takes whose name differs from the macro's only in case.
func (c *checker) namesakeParameters(m *cpp.Macro) map[int]ir.Type {
	f, ok := c.linked[strings.ToLower(m.Name)].(*ir.Func)
	if !ok || !m.FunctionLike || len(f.Type.Params) != len(m.Params) {
		return nil
	}
	types := map[int]ir.Type{}
	for i, p := range f.Type.Params {
		types[i] = ir.Unqualified(p.Type)
	}
	return types
}

// usedParameters gives types to the parameters from which members are selected, or through which values are stored.
// It gives nil if a pointer is only read, since nothing then says to what it points.
func (c *checker) usedParameters(macro *ir.Macro, expanded *cpp.Unit) map[int]ir.Type {
	types, pointers := map[int]ir.Type{}, map[int]ir.Type{}
	for i := range macro.Params {
		use := usesOf(probeArgument(i), expanded.Tokens)
		if t := c.recordWith(use.members, macro.Name); t != nil && use.pointer {
			types[i] = ir.PointerTo(t)
		} else if t != nil {
			types[i] = t
		} else if use.stored {
			pointers[i] = ir.PointerTo(ir.Int)
		}
	}
	if len(pointers) == 0 {
		return types
	}
	trial := maps.Clone(types)
	maps.Copy(trial, pointers)
	loose := c.out.Loose
	if c.settleProbe(macro, expanded, trial, false) != nil {
		return nil
	}
	ir.Walk(macro.Probe, func(n ir.Node) bool {
		if store, ok := n.(*ir.Assign); ok && store.Op == ir.OpNone {
			target, _ := ir.Strip(store.Target).(*ir.Deref)
			if t := c.typeAsWritten(store.Value); target != nil && t != nil &&
				pointers[c.parameterAt(target.X)] != nil {
				types[c.parameterAt(target.X)] = ir.PointerTo(t)
			}
		}
		return true
	})
	macro.Probe, c.out.Loose = nil, loose
	if len(types) < len(trial) {
		return nil
	}
	return types
}

// typeAsWritten gives the type of a stored value before its conversion, or nil if the value does not tell one.
func (c *checker) typeAsWritten(value ir.Expr) ir.Type {
	if cast, ok := value.(*ir.Cast); ok && cast.Implicit {
		value = cast.X
	}
	switch ir.Strip(value).(type) {
	case *ir.Cast, *ir.Call, *ir.Member:
		return ir.Unqualified(value.Type())
	}
	return nil
}

// parameterUse is what the tokens round a parameter say of it.
type parameterUse struct {
	members         []string
	pointer, stored bool
}

func usesOf(name string, tokens []cpp.Token) (use parameterUse) {
	text := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i].Text
	}
	for i := range tokens {
		if text(i) != name {
			continue
		}
		before, after := i-1, i+1
		for text(before) == "(" && text(after) == ")" && (before == 0 || tokens[before-1].Kind != cpp.Ident) {
			before, after = before-1, after+1
		}
		switch {
		case text(after) == "->" || text(after) == ".":
			use.members, use.pointer = append(use.members, text(after+1)), text(after) == "->"
		case text(before) == "*" && text(after) == "=":
			use.stored = true
		}
	}
	return use
}

// recordWith gives the record that has all these members: the only one, the one that the macro is named after, or
// that of its kin.
func (c *checker) recordWith(members []string, macro string) ir.Type {
	if len(members) == 0 {
		return nil
	}
	suits := func(r *ir.Record) bool {
		return !slices.ContainsFunc(members, func(name string) bool { return c.members[r][name] == nil })
	}
	var only ir.Type
	for _, t := range c.recordNames() {
		if r := ir.RecordOf(t); !suits(r) || c.isAnonymousMember(r) {
			continue
		}
		if only != nil && ir.RecordOf(only) != ir.RecordOf(t) {
			return cmp.Or(c.likeliestRecord(macro, suits), c.recordOfKin(macro, suits))
		}
		only = t
	}
	return only
}

// recordOfKin gives the one record, of those that suit, that most functions with the macro's first word take first.
func (c *checker) recordOfKin(macro string, suits func(*ir.Record) bool) (best ir.Type) {
	word, _, _ := strings.Cut(strings.TrimLeft(macro, "_"), "_")
	counts, most := map[*ir.Record]int{}, 0
	for _, d := range c.out.Decls {
		f, ok := d.Symbol.(*ir.Func)
		if !ok || !strings.Contains(f.Name, word+"_") || len(f.Type.Params) == 0 ||
			!ir.IsPointer(f.Type.Params[0].Type) {
			continue
		}
		if r := ir.RecordOf(ir.Elem(f.Type.Params[0].Type)); r != nil && suits(r) {
			counts[r]++
			if counts[r] > most {
				best, most = r, counts[r]
			} else if counts[r] == most {
				best = nil
			}
		}
	}
	return best
}
