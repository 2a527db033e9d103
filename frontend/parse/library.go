package parse

import (
	"strings"

	"xlate/semantic/ir"
)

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
