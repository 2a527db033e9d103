package macro

import (
	"slices"
	"strconv"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/target"
)

// variant is one declaration made from a macro. A polymorphic macro has several.
type variant struct {
	symbol ir.Symbol
	rule   Rule
	place  position
	uses   int // but for those in Late probes
}

// outcome is what has become of the invocations of one macro so far.
type outcome struct {
	variadic *bool // some invocation has several arguments for its ..., once that has been asked
	hook     *bool // see isHook, likewise
	variants []*variant
	extended []Rule
	judged   map[*ir.Invocation]bool
	kept     int // the invocations that became references or calls
	marked   int // those that may stay invocations of a #define
	refusal  *Refusal
}

// maxVariants bounds the declarations made from one macro for one module; with more, expansions read better.
const maxVariants = 12

func (f *folder) outcomeOf(m *ir.Macro) *outcome {
	o := f.outcomes[m]
	if o == nil {
		o = &outcome{judged: map[*ir.Invocation]bool{}}
		f.outcomes[m] = o
	}
	return o
}

// record notes what became of one invocation.
func (f *folder) record(use *ir.Invocation, r *Refusal) {
	o := f.outcomeOf(use.Macro)
	o.judged[use] = true
	switch {
	case r == nil:
		o.kept++
	case o.refusal == nil:
		o.refusal, r.At = r, use.Site
	}
}

// define gives the declaration for an invocation: an equal one that exists already, or else s.
func (f *folder) define(use *ir.Invocation, s ir.Symbol, rule Rule, needed []Rule) (ir.Symbol, *Refusal) {
	m, o := use.Macro, f.outcomeOf(use.Macro)
	needed = append(f.rulesOfDefinition(use), needed...)
	var v *variant
	if i := slices.IndexFunc(o.variants, func(v *variant) bool { return sameDefinition(v.symbol, s) }); i >= 0 {
		v = o.variants[i]
	} else {
		place, moved := f.placeFor(s)
		if r := o.roomFor(m, place); r != nil {
			return nil, r
		}
		v = &variant{symbol: s, rule: rule, place: place}
		needed = appendIf(appendIf(needed, Moved, moved), Polymorphic, len(o.variants) > 0)
	}
	if r := f.options.baseRulesOnly(needed); r != nil {
		return nil, r
	}
	if !f.late {
		v.uses++
	}
	if v.symbol == s {
		s.Info().Yields = f.late
		s.Info().Module, f.definitions[s] = v.place.module, v.place
		o.variants, f.made = append(o.variants, v), append(f.made, v)
	}
	for _, rule := range needed {
		o.extended = appendIf(o.extended, rule, true)
	}
	return v.symbol, nil
}

func (o *outcome) roomFor(m *ir.Macro, place position) *Refusal {
	if m.System && place.module != m.Module {
		return refuse("own", "it is a system macro, and this use of it needs the program's own types")
	}
	count := 0
	for _, v := range o.variants {
		if v.place.module == place.module {
			count++
		}
	}
	if count == maxVariants {
		return refuse("few variants", "it already has %d declarations, for other types or variables", maxVariants)
	}
	return nil
}

// nameVariants leaves the macro's name to its most used variant, and to those that can overload it.
// The others get the type that sets them apart as a suffix, or else a number.
func (o *outcome) nameVariants(language target.Target) {
	if len(o.variants) < 2 {
		return
	}
	slices.SortStableFunc(o.variants, func(a, b *variant) int { return b.uses - a.uses })
	chief := o.variants[0].symbol
	var overloads []*ir.Func
	if function, ok := chief.(*ir.Func); ok {
		overloads = append(overloads, function)
	}
	taken := map[string]bool{"": true}
	for i, v := range o.variants[1:] {
		if function, ok := v.symbol.(*ir.Func); ok && language.Has(target.Overloading) &&
			function.Yields == chief.Info().Yields &&
			canOverload(function, overloads) {
			overloads = append(overloads, function)
			continue
		}
		suffix := distinction(v.symbol, chief)
		if taken[suffix] {
			suffix = strconv.Itoa(i + 2)
		}
		taken[suffix] = true
		v.symbol.Info().Name = strings.TrimRight(v.symbol.Info().Name, "_") + "_" + suffix
	}
	if len(overloads) > 1 {
		for _, function := range overloads {
			function.Overloads = overloads
		}
	}
}

func canOverload(function *ir.Func, others []*ir.Func) bool {
	alike := func(other *ir.Func) bool {
		return other.Module != function.Module || len(other.Params) == 0 ||
			slices.EqualFunc(other.Params, function.Params, func(a, b *ir.Var) bool {
				return confusable(a.Type, b.Type)
			})
	}
	return len(others) > 0 && len(function.Params) > 0 && !slices.ContainsFunc(others, alike)
}

// confusable tells whether a language might take an argument of one type for one of the other.
func confusable(a, b ir.Type) bool {
	if ir.IsPointer(a) && ir.IsPointer(b) {
		a, b = ir.Elem(a), ir.Elem(b)
		return ir.RecordOf(a) == nil || ir.RecordOf(b) == nil || ir.RecordOf(a) == ir.RecordOf(b)
	}
	if ir.RecordOf(a) != nil || ir.RecordOf(b) != nil {
		return ir.RecordOf(a) == ir.RecordOf(b) || ir.IsPointer(a) || ir.IsPointer(b)
	}
	return ir.IsFloat(a) == ir.IsFloat(b) || ir.IsPointer(a) || ir.IsPointer(b)
}

// distinction gives a word for the first type in which s differs from chief, or "".
func distinction(s, chief ir.Symbol) string {
	types, others := typesOf(s), typesOf(chief)
	if len(types) == len(others) {
		for i, t := range types {
			if !ir.Identical(t, others[i]) {
				return typeWord(t, others[i])
			}
		}
	}
	return ""
}

func typesOf(s ir.Symbol) (types []ir.Type) {
	function, ok := s.(*ir.Func)
	if !ok {
		return []ir.Type{s.(*ir.Const).Type}
	}
	for _, p := range function.Params {
		types = append(types, p.Type)
	}
	return append(types, function.Type.Result)
}

var typeWords = strings.NewReplacer("unsigned ", "u", "signed ", "s", " ", "", "_", "")

// typeWord names t as opposed to other.
func typeWord(t, other ir.Type) string {
	switch x := t.(type) {
	case *ir.Basic:
		return typeWords.Replace(x.Name)
	case *ir.Qualified:
		return typeWord(x.Type, other)
	case *ir.Pointer:
		if !ir.IsPointer(other) {
			return "ptr"
		}
		if !ir.Identical(x.Elem, ir.Elem(other)) {
			return typeWord(x.Elem, ir.Elem(other))
		}
		if ir.QualsOf(x.Elem)&ir.QualConst != 0 {
			return "const"
		}
		return "mut"
	case ir.Symbol:
		return strings.Trim(x.Info().Name, "_")
	}
	return ""
}
