package parse

import (
	"strings"

	"modernc.org/cc/v4"

	"xlate/semantic/ir"
)

// site is a call whose arguments have yet to be read.
type site struct {
	name  int32
	nodes []cc.ExpressionNode
	span
}

func (c *checker) call(n *cc.PostfixExpression) operand {
	call := &site{name: c.start(n.PostfixExpression), span: c.brackets(n.Token)}
	call.first = call.name
	for list := n.ArgumentExpressionList; list != nil; list = list.ArgumentExpressionList {
		call.nodes = append(call.nodes, list.AssignmentExpression)
	}
	if name, ok := n.PostfixExpression.(*cc.PrimaryExpression); ok && c.isName(c.at(name.Token)) {
		if e := c.builtinCall(call); e != nil {
			return operand{c.markRenamedBuiltin(e, call), call.span}
		}
		if c.resolve(call.name) == nil && !strings.HasPrefix(c.text(call.name), builtinPrefix) {
			c.assumeFunction(call.name)
		}
	}
	callee := c.expr(n.PostfixExpression)
	call.first = callee.first
	target := callee.e
	if _, named := ir.Strip(target).(*ir.FuncRef); !named {
		target = c.decayed(callee)
	}
	if address, ok := target.(*ir.AddressOf); ok {
		target = address.X
	}
	if ir.SignatureOf(target.Type()) == nil {
		panic(c.invalid(callee.first, "this has the type %s, so it cannot be called", quoted(typeInC(callee.e))))
	}
	args := c.arguments(call, -1)
	return c.markForwarding(operand{c.applied(target, args, call), call.span}, args)
}

// arguments reads those of a call, of which there must be count unless that is negative.
func (c *checker) arguments(call *site, count int) []operand {
	c.requireCount(call, count)
	args := make([]operand, len(call.nodes))
	for i, n := range call.nodes {
		args[i] = c.expr(n)
	}
	return args
}

func (c *checker) requireCount(call *site, count int) {
	if count >= 0 && len(call.nodes) != count {
		panic(c.invalid(call.name, "this call needs %d arguments, and has %d", count, len(call.nodes)))
	}
}

func (c *checker) applied(target ir.Expr, args []operand, call *site) ir.Expr {
	signature := ir.SignatureOf(target.Type())
	if len(args) < len(signature.Params) ||
		len(args) > len(signature.Params) && !signature.Variadic && !signature.Unprototyped {
		c.requireCount(call, len(signature.Params))
	}
	if !ir.IsVoid(signature.Result) && !ir.IsComplete(signature.Result) {
		panic(c.invalid(call.name, "the result has the type %s, which is not defined here", quoted(signature.Result)))
	}
	node := &ir.Call{ExprInfo: c.typed(call.first, signature.Result), Func: target, Args: make([]ir.Expr, len(args))}
	for i, arg := range args {
		if i < len(signature.Params) {
			node.Args[i] = c.passed(arg, signature.Params[i].Type)
			continue
		}
		value := c.value(arg)
		c.require(!ir.IsVoid(value.Type()), arg.first, "an argument cannot have the type 'void'")
		if ir.IsVector(value.Type()) {
			panic(c.unsupported(arg.first, "a vector among variadic arguments"))
		}
		node.Args[i] = ir.Convert(value, promotedArgument(promotedType(value)))
	}
	if f := node.Callee(); f != nil && f.Intrinsic {
		c.fixImmediates(node, args)
	}
	return node
}

func (c *checker) passed(arg operand, t ir.Type) ir.Expr {
	if union := ir.RecordOf(t); c.transparent[union] && ir.RecordOf(arg.e.Type()) != union {
		value := c.value(arg)
		field := union.Fields[0]
		for _, other := range union.Fields {
			if compatible(other.Type, value.Type()) {
				field = other
			}
		}
		elem := &ir.InitElem{Field: field, Value: c.assigned(operand{value, arg.span}, field.Type)}
		return &ir.InitList{ExprInfo: ir.At(value.Position(), ir.Unqualified(t)), Elems: []*ir.InitElem{elem}}
	}
	return c.assigned(arg, t)
}

// assumeFunction declares a function that is called without a declaration, as gcc does.
func (c *checker) assumeFunction(token int32) {
	name := c.text(token)
	if c.probe != nil {
		panic(c.invalid(token, "'%s' is not declared", name))
	}
	f, known := c.linked[name].(*ir.Func)
	if !known {
		if intrinsicName.MatchString(name) {
			panic(c.unsupported(token, "the intrinsic '"+name+"', which no header declares here,"))
		}
		c.warn(token, "'%s' is called without a declaration", name)
		f = c.libraryFunction(name)
		if f == nil {
			f = c.importFunction(name, &ir.Signature{Result: ir.Int, Unprototyped: true})
			f.Pos, f.System = c.pos(token), false
		}
	}
	c.file.define(name, &entry{symbol: f, typ: f.Type})
}

func (c *checker) importFunction(name string, signature *ir.Signature) *ir.Func {
	f := &ir.Func{SymbolInfo: ir.SymbolInfo{Name: name, System: true}, Type: signature}
	link(&f.Linkage, name, true)
	c.linked[name], c.assumed[f] = f, true
	c.emit(f, false)
	return f
}

// jumpKind tells whether a name is one of libc's ways to spell setjmp or longjmp.
func jumpKind(name string) (op ir.BuiltinOp, ok bool) {
	switch strings.TrimLeft(strings.TrimPrefix(name, builtinPrefix), "_") {
	case "setjmp", "sigsetjmp":
		return ir.SetJump, true
	case "longjmp", "siglongjmp":
		return ir.LongJump, true
	}
	return 0, false
}

// jumpFunction gives what stands for longjmp where it is not simply called, and nil for any other function.
// A target may have its own kind of jmp_buf, which libc's function would misread.
func (c *checker) jumpFunction(f *ir.Func, token int32) *ir.Func {
	op, jumps := jumpKind(f.Name)
	if !jumps || !f.External || f.Defined || c.options.Header {
		return nil
	}
	if op == ir.SetJump || len(f.Type.Params) != 2 {
		panic(c.unsupported(token, "this use of '"+f.Name+"'"))
	}
	if c.jumper != nil {
		return c.jumper
	}
	pos := c.pos(token)
	c.jumper = &ir.Func{
		SymbolInfo: ir.SymbolInfo{Name: "long_jump", Pos: pos, Invented: true}, Type: f.Type, NoReturn: true,
	}
	jump := &ir.Builtin{ExprInfo: ir.At(pos, ir.Void), Builtin: ir.LongJump}
	for i, t := range []ir.Type{voidPointer, ir.Int} {
		param := ir.NewTemp(pos, []string{"buffer", "value"}[i], f.Type.Params[i].Type)
		param.Storage = ir.Parameter
		c.jumper.Params, jump.Args = append(c.jumper.Params, param), append(jump.Args,
			ir.Convert(ir.Ref(pos, param), t))
	}
	c.jumper.Defined, c.jumper.Body = true, ir.NewBlock(pos, ir.Do(jump))
	c.emit(c.jumper, true)
	return c.jumper
}

const builtinPrefix = "__builtin_"

// librarySignatures holds the functions of libc that gcc knows without a declaration. A signature is spelled as
// one letter for the result and one for each parameter (see letterType); a dot makes it variadic.
var librarySignatures = func() map[string]string {
	table := map[string]string{}
	for signature, names := range map[string]string{
		"v": "abort", "vi": "exit _exit _Exit", "vp": "free", "pz": "malloc", "pzz": "calloc aligned_alloc",
		"ppz":  "realloc",
		"ppPz": "memcpy memmove mempcpy", "ppiz": "memset", "iPPz": "memcmp bcmp", "pPiz": "memchr", "vpz": "bzero",
		"vPpz": "bcopy",
		"zS":   "strlen", "zSz": "strnlen", "zSS": "strspn strcspn", "iSS": "strcmp strcasecmp",
		"iSSz": "strncmp strncasecmp",
		"ssS":  "strcpy strcat stpcpy", "ssSz": "strncpy strncat stpncpy", "sSi": "strchr strrchr index rindex",
		"sSS": "strstr strpbrk", "sS": "strdup", "sSz": "strndup",
		"iS.": "printf scanf", "isS.": "sprintf", "iszS.": "snprintf", "iSS.": "sscanf", "ipS.": "fprintf fscanf",
		"iS": "puts", "iSp": "fputs vprintf", "iip": "fputc putc", "zPzzp": "fwrite", "isSp": "vsprintf",
		"iszSp": "vsnprintf",
		"ipSp":  "vfprintf", "ll": "labs", "jj": "imaxabs", "qq": "llabs",
		"ii": "abs putchar toupper tolower toascii isalnum isalpha isascii isblank iscntrl isdigit isgraph " +
			"islower isprint " +
			"ispunct isspace isupper isxdigit",
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = signature
		}
	}
	// These come in three precisions: r is the real type, R points to it, and c is the complex one.
	for signature, names := range map[string]string{
		"rr": "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 exp10 expm1 fabs floor " +
			"lgamma log log10 " +
			"log1p log2 logb nearbyint rint round sin sinh sqrt tan tanh tgamma trunc",
		"rrr": "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder", "rrrr": "fma", "rri": "ldexp scalbn",
		"rrI": "frexp", "rrR": "modf", "lr": "lrint lround", "qr": "llrint llround", "rc": "cabs carg", "ccc": "cpow",
		"cc": "cexp clog csqrt csin ccos ctan cproj", "ir": "ilogb __isnan __isinf __finite __signbit __fpclassify",
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = strings.NewReplacer("r", "d", "R", "D", "c", "x").Replace(signature)
			table[name+"f"] = strings.NewReplacer("r", "f", "R", "F", "c", "w").Replace(signature)
			table[name+"l"] = strings.NewReplacer("r", "e", "R", "E", "c", "y").Replace(signature)
		}
	}
	return table
}()

func (c *checker) letterType(letter rune) ir.Type {
	pointer, constant := ir.PointerTo, func(t ir.Type) ir.Type { return ir.PointerTo(ir.Qualify(t, ir.QualConst)) }
	return map[rune]ir.Type{
		'v': ir.Void, 'i': ir.Int, 'l': ir.Long, 'q': ir.LongLong, 'z': ir.SizeType, 'f': ir.Float, 'd': ir.Double,
		'e': ir.LongDouble, 'j': ir.Int64,
		'w': &ir.Complex{Elem: ir.Float}, 'x': &ir.Complex{Elem: ir.Double}, 'y': &ir.Complex{Elem: ir.LongDouble},
		'I': pointer(ir.Int), 'F': pointer(ir.Float), 'D': pointer(ir.Double), 'E': pointer(ir.LongDouble),
		'p': voidPointer, 'P': constant(ir.Void), 's': pointer(c.char), 'S': constant(c.char),
	}[letter]
}

// libraryFunction gives the function of libc with this name, declared by now, or nil if it is unknown.
func (c *checker) libraryFunction(name string) *ir.Func {
	if f, ok := c.linked[name].(*ir.Func); ok && f.External && !f.Type.Unprototyped {
		return f
	}
	letters, known := librarySignatures[name]
	if !known {
		return nil
	}
	signature := &ir.Signature{Result: c.letterType(rune(letters[0])), Variadic: strings.HasSuffix(letters, ".")}
	for _, letter := range strings.TrimSuffix(letters[1:], ".") {
		signature.Params = append(signature.Params, ir.Param{Type: c.letterType(letter)})
	}
	earlier := c.linked[name]
	if f, ok := earlier.(*ir.Func); ok && f.External {
		f.Type = signature
		return f
	}
	f := c.importFunction(name, signature)
	f.NoReturn = letters == "v" || letters == "vi"
	if earlier != nil {
		c.linked[name] = earlier
	}
	return f
}

// builtinLibraryFunction gives the function that a name such as __builtin_memcpy stands for, or nil for a name
// that is no built-in's.
func (c *checker) builtinLibraryFunction(token int32) *ir.Func {
	name, builtin := strings.CutPrefix(c.text(token), builtinPrefix)
	if !builtin {
		return nil
	}
	f := c.libraryFunction(name)
	if f == nil {
		panic(c.unsupported(token, "the built-in '"+c.text(token)+"'"))
	}
	return f
}

func (c *checker) callLibrary(name string, call *site, args ...operand) ir.Expr {
	f := c.libraryFunction(name)
	return c.applied(&ir.FuncRef{ExprInfo: c.typed(call.name, f.Type), Func: f}, args, call)
}
