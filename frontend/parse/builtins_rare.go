package parse

import (
	"cmp"
	_ "embed"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
)

var (
	//go:embed prelude.h
	prelude string
	//go:embed lanes.h
	lanes string

	preludeWithLanes = prelude + lanes
)

// Prelude gives the text that the preprocessor must put before a unit. Few units need the lanes, which are long.
func Prelude(withLanes bool) string {
	if withLanes {
		return preludeWithLanes
	}
	return prelude
}

// NeedsLanes tells whether a unit names a built-in of x86 outside the prelude.
func NeedsLanes(unit *cpp.Unit) bool {
	return slices.ContainsFunc(unit.Tokens, func(t cpp.Token) bool {
		return strings.HasPrefix(t.Text, "__builtin_ia32_") && t.Pos.File.Text != prelude
	})
}

// intrinsicName matches the functions of gcc's headers for x86 and Arm, which no library defines.
var intrinsicName = regexp.MustCompile(`^(_mm(256|512)?_|_m_|_tile_|__(rdtsc|rdpmc|cpuid|get_cpuid|crc32|pause$)|` +
	`_(pext|pdep|bextr|bzhi|blsi|blsr|blsmsk|lzcnt|tzcnt|mulx|addcarryx?|subborrow)_u\d+$|_(rdrand|rdseed)\d+_step$|` +
	`_(rdtsc|popcnt32|popcnt64|bswap|bswap64|bit_scan_forward|bit_scan_reverse|xgetbv)$)`)

func (c *checker) rareBuiltin(name string, call *site) ir.Expr {
	switch name {
	case "FUNCTION":
		if c.fn == nil {
			return c.constantText("", call)
		}
		return c.constantText(c.fn.Name, call)
	case "assoc_barrier", "speculation_safe_value":
		args := c.arguments(call, -1)
		c.require(len(args) > 0, call.name, "this call needs an argument")
		result := c.value(args[0])
		for _, x := range args[1:] {
			result = c.afterEffectsOf(c.decayed(x), result)
		}
		return result
	case "alloca_with_align", "alloca_with_align_and_max":
		return c.alignedAlloca(call)
	case "classify_type":
		c.requireCount(call, 1)
		return c.integer(call, typeClass(c.value(c.unevaluated(call.nodes[0], 0)).Type()))
	case "object_size", "dynamic_object_size":
		return c.objectSize(call)
	case "tgmath":
		return c.typeGeneric(call)
	}
	return nil
}

func (c *checker) constantText(text string, call *site) ir.Expr {
	t := &ir.Array{Elem: c.char, Len: int64(len(text)) + 1}
	return ir.Convert(ir.NewDecay(&ir.StringLit{ExprInfo: c.typed(call.name, t), Value: text}),
		ir.PointerTo(ir.Qualify(c.char, ir.QualConst)))
}

// alignedAlloca asks for enough more that an aligned address lies within.
func (c *checker) alignedAlloca(call *site) ir.Expr {
	c.require(len(call.nodes) >= 2, call.name, "this call needs a size and an alignment")
	size, pos := c.assigned(c.expr(call.nodes[0]), ir.SizeType), c.pos(call.name)
	slack := ir.NewInt(pos, ir.SizeType, max(c.droppedConstant(call.nodes[1])/8, 1)-1)
	start := ir.Convert(c.builtin(ir.Alloca, voidPointer, call, ir.NewBinary(ir.Add, size, slack)), ir.SizeType)
	mask := &ir.Unary{ExprInfo: ir.At(pos, ir.SizeType), Op: ir.Complement, X: ir.Clone(slack)}
	aligned := ir.NewBinary(ir.And, ir.NewBinary(ir.Add, start, ir.Clone(slack)), mask)
	return &ir.Cast{ExprInfo: ir.At(pos, voidPointer), X: aligned}
}

// typeClass gives gcc's number for the kind of an argument.
func typeClass(t ir.Type) int64 {
	const integer, pointer, floating, complexes, structure, union = 1, 5, 8, 9, 12, 13
	switch record := ir.RecordOf(t); {
	case ir.IsInteger(t):
		return integer
	case ir.IsPointer(t):
		return pointer
	case ir.IsFloat(t):
		return floating
	case ir.IsComplex(t):
		return complexes
	case record != nil && record.Union:
		return union
	case record != nil:
		return structure
	}
	return 0
}

// objectSize knows what gcc knows without optimising: the room after a constant place in a named object.
func (c *checker) objectSize(call *site) ir.Expr {
	c.requireCount(call, 2)
	pointer, kind := c.decayed(c.unevaluated(call.nodes[0], 0)), c.droppedConstant(call.nodes[1])
	c.require(kind >= 0 && kind <= 3, call.name, "the last argument must be 0, 1, 2 or 3")
	pos := c.pos(call.name)
	left, known := roomAt(pointer)
	switch {
	case known && kind&1 == 0:
		return ir.NewInt(pos, ir.SizeType, max(left.whole, 0))
	case known:
		return ir.NewInt(pos, ir.SizeType, max(min(left.whole, left.member), 0))
	case kind >= 2:
		return ir.NewInt(pos, ir.SizeType, 0)
	}
	return ir.Convert(&ir.Unary{ExprInfo: ir.At(pos, ir.Int), Op: ir.Neg, X: c.integer(call, 1)}, ir.SizeType)
}

// room is the bytes from a place to the end of its variable, and to that of the innermost member.
type room struct{ whole, member int64 }

func (r room) after(count ir.Expr, step int64) (room, bool) {
	n, constant := ir.ConstInt(count)
	return room{r.whole - n*step, r.member - n*step}, constant
}

func roomAt(pointer ir.Expr) (room, bool) {
	switch x := ir.Strip(pointer).(type) {
	case *ir.Cast:
		return roomAt(x.X)
	case *ir.AddressOf:
		return roomOf(x.X)
	case *ir.Decay:
		return roomOf(x.X)
	case *ir.Offset:
		step := ir.Size(ir.Elem(x.T))
		if x.Subtract {
			step = -step
		}
		if left, known := roomAt(x.Ptr); known {
			return left.after(x.Count, step)
		}
	}
	return room{}, false
}

func roomOf(place ir.Expr) (room, bool) {
	switch x := ir.Strip(place).(type) {
	case *ir.VarRef, *ir.StringLit, *ir.CompoundLit:
		size := ir.Size(x.Type())
		return room{size, size}, size > 0 && !ir.IsFunc(x.Type())
	case *ir.Member:
		left, known := roomOf(x.X)
		return room{left.whole - x.Field.Offset, ir.Size(x.T)}, known && ir.IsComplete(x.T)
	case *ir.Index:
		if left, known := roomOf(x.X); known && ir.IsArray(x.X.Type()) {
			return left.after(x.At, ir.Size(x.T))
		}
	}
	return room{}, false
}

// typeGeneric is the built-in behind <tgmath.h>: some functions, and then the arguments for the one that suits them.
func (c *checker) typeGeneric(call *site) ir.Expr {
	var functions []*ir.FuncRef
	nodes := call.nodes
	for len(nodes) > 0 && (functions == nil || len(nodes) > len(functions[0].Func.Type.Params)) {
		// The functions on types that cannot be translated suit no argument.
		if found := c.scope.find(c.text(c.start(nodes[0]))); found == nil || found.broken == nil {
			ref, ok := ir.Strip(c.expr(nodes[0]).e).(*ir.FuncRef)
			c.require(ok && (functions == nil || len(ref.Func.Type.Params) == len(functions[0].Func.Type.Params)),
				call.name, "this call must start with functions that take as many arguments")
			functions = append(functions, ref)
		}
		nodes = nodes[1:]
	}
	c.require(len(functions) > 0 && len(nodes) == len(functions[0].Func.Type.Params), call.name,
		"this call has too few arguments")
	call = &site{name: call.name, nodes: nodes, span: call.span}
	args := c.arguments(call, -1)
	var wanted ir.Type = ir.Float
	varying := 0
	for i, arg := range args {
		if t := arg.e.Type(); variesAt(functions, i) && ir.IsArithmetic(t) {
			if ir.IsInteger(t) {
				t = ir.Double
			}
			wanted, varying = ir.Common(wanted, t), i
		}
	}
	for _, f := range functions {
		if t := f.Func.Type.Params[varying].Type; ir.IsArithmetic(t) && ir.Identical(ir.Common(t, wanted), t) {
			return c.applied(f, args, call)
		}
	}
	panic(c.invalid(call.name, "no function suits an argument of the type %s", quoted(wanted)))
}

func variesAt(functions []*ir.FuncRef, param int) bool {
	for _, f := range functions {
		if !ir.Identical(f.Func.Type.Params[param].Type, functions[0].Func.Type.Params[param].Type) {
			return true
		}
	}
	return false
}

// notANumber gives the NaN of type t that has the payload of a call. One that no literal spells is read from its bits.
func (c *checker) notANumber(t *ir.Basic, signalling bool, call *site) ir.Expr {
	x := c.arguments(call, 1)[0]
	text, constant := ir.Strip(x.e).(*ir.StringLit)
	if constant && text.Value == "" && !signalling {
		return &ir.FloatLit{ExprInfo: c.typed(call.name, t), Value: math.NaN()}
	}
	if !constant || t.Size > 8 || c.fn == nil {
		panic(c.unsupported(call.name, "this NaN with a payload"))
	}
	c.drop(x.e)
	payload, err := strconv.ParseUint(cmp.Or(text.Value, "0"), 0, 64)
	if err != nil || strings.ContainsAny(text.Value, "_oO") {
		panic(c.unsupported(x.first, "this payload"))
	}
	infinity, quiet := math.Float64bits(math.Inf(1)), uint64(1)<<51
	if t.Size == 4 {
		infinity, quiet = uint64(math.Float32bits(float32(math.Inf(1)))), 1<<22
	}
	payload &= quiet - 1
	switch {
	case !signalling:
		payload |= quiet
	case payload == 0:
		payload = quiet / 2
	}
	bits := ir.NewInt(c.pos(call.name), ir.IntegerOfSize(t.Size, false), int64(infinity|payload))
	bits.Text = "0x" + strconv.FormatInt(bits.Value, 16)
	return reinterpreted(bits, t)
}

// reinterpreted gives the bytes of a value as another type of the same size.
func reinterpreted(e ir.Expr, t ir.Type) ir.Expr {
	stored := &ir.CompoundLit{ExprInfo: ir.At(e.Position(), ir.Unqualified(e.Type())), Init: e}
	return ir.NewDeref(&ir.Cast{ExprInfo: ir.At(e.Position(), ir.PointerTo(t)), X: ir.NewAddress(stored)})
}
