package pointers

import (
	"regexp"
	"slices"
	"strings"

	"xlate/semantic/infer/streams"
	"xlate/semantic/ir"
	"xlate/semantic/libc"
	"xlate/semantic/strict"
)

// native is a safe function of the runtime that does what a library function does, on slices.
type native struct {
	name         string
	returnsFirst bool  // it gives null or a part of its first argument
	without      []int // the arguments that it does not take
	// count, if set, stands for the last argument: a number of elements in the place of one of bytes.
	count      ir.Expr
	format     int // the index of the format, if it has one; else 0
	comparator *ir.Func
	numbers    []int // the arguments that a scan stores a number through
}

func (n *native) ignores(argument int) bool { return n != nil && slices.Contains(n.without, argument) }

// isSingle tells whether it is a plain assignment of one object.
func (n *native) isSingle() bool { return n != nil && (n.name == "clear" || n.name == "assign") }

// takesOne tells whether an argument stands for one object, and not for an array.
func (n *native) takesOne(argument int) bool {
	return n.isSingle() || n != nil && slices.Contains(n.numbers, argument)
}

// sharesArray tells whether it takes one array and two indexes in the place of two pointers.
func (n *native) sharesArray() bool { return n.name == "shift" || n.name == "swap" }

func names(list string) []string { return strings.Fields(list) }

var (
	textMeasures = names("strlen strnlen strspn strcspn")
	textReaders  = append(names("strcmp strncmp memcmp atoi atol atof strdup strndup perror"), textMeasures...)
	textWriters  = names("strcpy strncpy strcat strncat")
	textFinders  = names("strchr strrchr strstr memchr")
	textParsers  = map[string]string{"strtol": "strtol", "strtoul": "strtoul", "strtod": "atof"}
	classifiers  = names(`isalnum isalpha isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper
		isxdigit`)
)

// nativeOf gives the native form of a call of libc, or nil.
func (m *model) nativeOf(x *ir.Call) *native {
	name, onBytes := x.Callee().Name, true
	for _, arg := range x.Args {
		if inner := ir.WithoutPointerCasts(arg); ir.IsPointer(arg.Type()) && !ir.IsNullPointer(arg) {
			onBytes = onBytes && ir.IsDataPointer(inner.Type()) && isByte(ir.Elem(inner.Type()))
		}
	}
	if len(x.Args) == 0 || len(x.Args) < len(x.Signature().Params) || ir.IsNullPointer(x.Args[0]) {
		return nil
	}
	switch {
	case name == "memcpy" || name == "memmove" || name == "memset":
		return m.nativeBlock(x)
	case m.comparators[comparatorOf(x)]:
		return &native{name: name, without: []int{2, 3}, comparator: comparatorOf(x)}
	case name == "scanf" || name == "sscanf":
		return nativeScan(x)
	case name == "fwrite":
		return nativeWrite(x)
	case !onBytes:
	case textParsers[name] != "" && ir.IsNullPointer(x.Args[1]):
		return &native{name: textParsers[name], without: []int{1}}
	case slices.ContainsFunc(x.Args, ir.IsNullPointer):
	case name == "sprintf" || name == "snprintf":
		return nativeFormat(x)
	case slices.Contains(textReaders, name), slices.Contains(textWriters, name) && m.dropped[x]:
		return &native{name: name}
	case slices.Contains(textFinders, name) && agree(ir.Elem(x.T), ir.Char):
		return &native{name: name, returnsFirst: true}
	}
	if name == "fgets" && isStream(x.Args[2], "stdin") && isByte(ir.Elem(ir.WithoutPointerCasts(x.Args[0]).Type())) {
		return &native{name: name, returnsFirst: true, without: []int{2}}
	}
	return nil
}

func nativeFormat(x *ir.Call) *native {
	format := len(x.Signature().Params) - 1
	items, ok := streams.Formatted(x.Args[format], x.Args[format+1:])
	if !ok || slices.ContainsFunc(items, func(item *ir.PrintItem) bool { return item.Verb == 'p' }) {
		return nil
	}
	return &native{name: x.Callee().Name, without: []int{format}, format: format}
}

// conversion matches one of scanf's that the runtime knows, or else a lone %.
var conversion = regexp.MustCompile(`%(?:%|(\*?)([1-9]\d{0,7})?(hh|h|ll|l|z|)([cdefgnosux]|\[\^?\]?[^\]]*\]))?`)

// maxScanned is the number of fields that the runtime has room for.
const maxScanned = 8

func nativeScan(x *ir.Call) *native {
	at := len(x.Signature().Params)
	format, known := ir.LiteralText(x.Args[at-1])
	source := ir.WithoutPointerCasts(x.Args[0]).Type()
	if !known || len(x.Args)-at > maxScanned || strings.Contains(format, "\x00") || !ir.IsDataPointer(source) ||
		!isByte(ir.Elem(source)) || ir.Platform.Bare {
		return nil
	}
	n := &native{name: x.Callee().Name}
	for _, parts := range conversion.FindAllStringSubmatch(format, -1) {
		if parts[0] == "%%" || parts[1] == "*" {
			continue
		}
		if parts[0] == "%" || at == len(x.Args) || ir.IsNullPointer(x.Args[at]) ||
			!ir.IsDataPointer(ir.WithoutPointerCasts(x.Args[at]).Type()) {
			return nil
		}
		elem, letter := ir.Elem(ir.WithoutPointerCasts(x.Args[at]).Type()), parts[4][0]
		if !fitsConversion(elem, parts[3], letter) || letter == 'c' && parts[2] != "" {
			return nil
		}
		if letter != 's' && letter != '[' {
			n.numbers = append(n.numbers, at)
		}
		at++
	}
	if at < len(x.Args) {
		return nil
	}
	return n
}

func fitsConversion(t ir.Type, length string, letter byte) bool {
	switch letter {
	case 'c', 's', '[':
		return isByte(t) && length == ""
	case 'e', 'f', 'g':
		return ir.BasicOf(t) != nil && ir.BasicOf(t) == map[string]*ir.Basic{"": ir.Float, "l": ir.Double}[length]
	}
	word := ir.Size(strict.Size)
	sizes := map[string]int64{"hh": 1, "h": 2, "": 4, "l": word, "z": word, "ll": 8}
	return ir.IsNumber(t) && !isEnum(t) && ir.Size(t) == sizes[length]
}

func nativeWrite(x *ir.Call) *native {
	if from := ir.WithoutPointerCasts(x.Args[0]).Type(); ir.IsDataPointer(from) && isByte(ir.Elem(from)) &&
		isStream(x.Args[3], "stdout") {
		return &native{name: "fwrite", without: []int{3}}
	}
	return nil
}

func isStream(e ir.Expr, name string) bool {
	ref, ok := e.(*ir.VarRef)
	return ok && isStandardStream(ref.Var) && ref.Var.Name == name
}

// isStandardStream tells whether v is one of the C library's three, and the program only reads it.
func isStandardStream(v *ir.Var) bool {
	return v.System && !v.Defined && !v.Assigned && !v.AddressTaken &&
		slices.Contains(names("stdin stdout stderr"), v.Name)
}

// nativeBlock gives the form of memcpy, memmove or memset that counts in elements.
func (m *model) nativeBlock(x *ir.Call) *native {
	elemOf := func(arg ir.Expr) ir.Type {
		if inner := ir.WithoutPointerCasts(arg); ir.IsDataPointer(inner.Type()) && !ir.IsNullPointer(arg) {
			return ir.Elem(inner.Type())
		}
		return ir.Void
	}
	elem := elemOf(x.Args[0])
	if !m.dropped[x] || unfit(ir.PointerTo(elem)) != "" || ir.ContainsType(elem, hasHiddenBytes) {
		return nil
	}
	n := &native{name: "copy", count: ir.CountOf(x.Args[2], elem)}
	if x.Callee().Name == "memset" {
		n.name = "fill"
		if !isByte(elem) {
			n.name = "wipe"
		}
		if !isByte(elem) && !ir.IsZero(x.Args[1]) {
			return nil
		}
	} else if !agree(elem, elemOf(x.Args[1])) {
		return nil
	} else if to, from := m.decompose(ir.WithoutPointerCasts(x.Args[0])),
		m.decompose(ir.WithoutPointerCasts(x.Args[1])); shareBase(to, from) {
		n.name = "shift"
	}
	if n.count == nil {
		return nil
	}
	if count, known := ir.ConstInt(n.count); known && count == 1 && !isByte(elem) {
		n.name = map[bool]string{true: "clear", false: "assign"}[n.name == "wipe"]
	}
	return n
}

// hasHiddenBytes tells whether assigning a value of type t may leave some of its bytes alone.
func hasHiddenBytes(t ir.Type) bool {
	record := ir.RecordOf(t)
	return record != nil && record.Union || ir.IsLongDouble(t)
}

// nameClassifiers turns the table lookups that glibc makes of isalpha and its kin back into calls.
func nameClassifiers(e ir.Expr) ir.Expr {
	if call, ok := e.(*ir.Call); ok && libc.OfCall(call) != nil && slices.Contains(classifiers, call.Callee().Name) {
		return nativeCall(call.Callee().Name, e, call.Args...)
	}
	test, ok := e.(*ir.Binary)
	if !ok || test.Op != ir.And {
		return e
	}
	entry, _ := ir.WithoutCasts(test.X).(*ir.Index)
	mask, _ := ir.WithoutCasts(test.Y).(*ir.ConstRef)
	if entry == nil || mask == nil || !mask.Const.System {
		return e
	}
	table, _ := entry.X.(*ir.Deref)
	if table == nil {
		return e
	}
	locate, _ := table.X.(*ir.Call)
	name := "is" + strings.TrimPrefix(mask.Const.Name, "_IS")
	if locate == nil || libc.OfCall(locate) == nil || locate.Callee().Name != "__ctype_b_loc" ||
		!slices.Contains(classifiers, name) {
		return e
	}
	return nativeCall(name, e, ir.Convert(entry.At, ir.Int))
}

func nativeCall(name string, like ir.Expr, args ...ir.Expr) *ir.PointerOp {
	return &ir.PointerOp{ExprInfo: ir.At(like.Position(), like.Type()), Step: ir.Native, Name: name, Args: args}
}

// swapsElements tells whether x exchanges two elements of one array, by a function that does nothing else. No two
// mutable references could stand for its arguments.
func (m *model) swapsElements(x *ir.Call) bool {
	f := x.Callee()
	code := ir.Code(f.Body.Stmts)
	if len(f.Params) != 2 || len(x.Args) != 2 || len(code) != 3 || !ir.IsVoid(x.T) || f.Weak {
		return false
	}
	behind := func(e ir.Expr) *ir.Var {
		if deref, ok := e.(*ir.Deref); ok && ir.IsNode[*ir.VarRef](deref.X) {
			return deref.X.(*ir.VarRef).Var
		}
		return nil
	}
	stores := func(s ir.Stmt) (to *ir.Var, value ir.Expr) {
		if do, ok := s.(*ir.ExprStmt); ok && ir.IsNode[*ir.Assign](do.X) && do.X.(*ir.Assign).Op == ir.OpNone {
			return behind(do.X.(*ir.Assign).Target), do.X.(*ir.Assign).Value
		}
		return nil, nil
	}
	kept, _ := code[0].(*ir.Declare)
	first, moved := stores(code[1])
	second, restored := stores(code[2])
	if kept == nil || ir.IsStatic(kept.Var) || first == nil || second == nil || first == second ||
		!slices.Contains(f.Params, first) || !slices.Contains(f.Params, second) ||
		behind(kept.Init) != first || behind(moved) != second || !ir.RefersTo(restored, kept.Var) {
		return false
	}
	return unfit(first.Type) == "" && pointerIn(ir.Elem(first.Type)) == nil &&
		ir.Identical(x.Args[0].Type(), ir.WithoutPointerCasts(x.Args[0]).Type()) &&
		shareBase(m.decompose(x.Args[0]), m.decompose(x.Args[1]))
}

// swapSlots lets the function itself be called, with raw pointers, if the array turns out to be raw.
func (m *model) swapSlots(site *call) {
	site.native = &native{name: "swap"}
	for i, arg := range site.Args {
		s := m.newSlot(nil, arg.Type(), parameter, arg.Position())
		s.own, s.tied = indexed|writes, []*slot{m.slotOf(site.callee.Params[i])}
		site.params[i] = s
	}
	tie(site.params...)
}
