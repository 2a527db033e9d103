package ada

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"xlate/backends/decls"
	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// Each line has an intrinsic, its instruction sets, the built-in that does its work, and the built-in's result and
// arguments. An argument is TYPE:SOURCE, where the source is a number, a letter that counts the intrinsic's parameters,
// or N for its last one if that must be a constant, perhaps with a factor. bench/intrinsics.py writes the table.
//
//go:embed intrinsics.txt
var intrinsicTable string

type builtIn struct {
	name, features, result string
	types, sources         []string
}

var builtIns = sync.OnceValue(func() map[string]builtIn {
	table := map[string]builtIn{}
	for line := range strings.Lines(intrinsicTable) {
		words := strings.Fields(line)
		b := builtIn{features: words[1], name: words[2], result: words[3]}
		for _, argument := range words[4:] {
			t, source, _ := strings.Cut(argument, ":")
			b.types, b.sources = append(b.types, t), append(b.sources, source)
		}
		table[words[0]] = b
	}
	return table
})

var builtInScalars = map[string]ir.Type{
	"i8": ir.SChar, "u8": ir.UChar, "i16": ir.Short, "u16": ir.UShort, "i32": ir.Int, "u32": ir.UInt,
	"i64": ir.LongLong, "u64": ir.ULongLong, "f32": ir.Float, "f64": ir.Double, "void": ir.Void,
}

var wrapperParams = strings.Split("ABCDEF", "")

// hasIntrinsic implements target.Target.HasIntrinsic.
func hasIntrinsic(name string) bool {
	_, known := builtIns()[name]
	return known && ir.Platform.Arch == platform.X8664
}

func (b builtIn) needsConstant() bool {
	return slices.ContainsFunc(b.sources, func(source string) bool { return source[0] == 'N' })
}

func canSayIntrinsic(x *ir.Call) bool {
	name := x.Callee().Name
	return hasIntrinsic(name) && (!builtIns()[name].needsConstant() || is[*ir.IntLit](x.Args[len(x.Args)-1]))
}

func isIntrinsic(s ir.Symbol) bool {
	f, ok := s.(*ir.Func)
	return ok && f.Intrinsic
}

// instance is an intrinsic with the constant that its instruction holds, if it has one. Each is a subprogram of its
// own, since GNAT passes no constant on without optimisation.
type instance struct {
	f        *ir.Func
	constant int64
}

func (p *printer) intrinsicCall(x *ir.Call) value {
	wanted, args := instance{f: x.Callee()}, x.Args
	function := p.names.Of(wanted.f)
	if builtIns()[wanted.f.Name].needsConstant() {
		wanted.constant, _ = ir.ConstInt(args[len(args)-1])
		args = args[:len(args)-1]
		function = p.invent(function + "_" + strings.Replace(strconv.FormatInt(wanted.constant, 10), "-", "minus_", 1))
	}
	values := make([]value, len(args))
	for i, arg := range args {
		values[i] = p.expr(arg)
	}
	return call(p.use(p.wrapper(wanted, function, len(args))), values...)
}

// wrapper declares an instance at the types that the rest of the program uses, where a vector is a record. With GNAT's
// own vectors, subprograms for different instruction sets would disagree on how to pass one.
func (g *project) wrapper(wanted instance, function string, count int) *item {
	sig, b := *wanted.f.Type, builtIns()[wanted.f.Name]
	sig.Params = sig.Params[:count]
	return g.helper(wanted, g.homeOf(&sig), function, func(p *printer) {
		head := p.plainProfile(function, &sig, wrapperParams)
		if ir.IsVoid(sig.Result) {
			p.Line(head + aspects("Inline") + ";")
			p.completeWrapper(wanted, &sig)
		} else {
			result := p.fromBuiltIn(p.builtInCall(wanted), b.result, sig.Result)
			p.Line(head + " is" + layout.Space + "(" + result.bare() + ")" + aspects("Inline") + ";")
		}
		p.enableFeatures(function, strings.Split(b.features, ","))
	})
}

// completeWrapper gives a body to the procedure being declared.
func (p *printer) completeWrapper(wanted instance, sig *ir.Signature) {
	heading := p.item
	definition := p.completeWith(func(p *printer) {
		p.Line(layout.Group(p.plainProfile(heading.Name, sig, wrapperParams) + layout.Return + "is"))
		p.Line(layout.Block("begin", []string{p.builtInCall(wanted).text + ";"}, "end "+heading.Name+";"))
	})
	definition.BlankBefore = true
}

func (p *printer) builtInCall(wanted instance) value {
	b := builtIns()[wanted.f.Name]
	args := make([]value, len(b.sources))
	for i, source := range b.sources {
		switch fixed, err := strconv.ParseInt(strings.TrimPrefix(source, "N*"), 10, 64); {
		case source == "N":
			args[i] = number(wanted.constant)
		case source[0] == 'N':
			args[i] = number(wanted.constant * fixed)
		case err == nil:
			args[i] = number(fixed)
		default:
			at := source[0] - 'a'
			args[i] = p.toBuiltIn(name(wrapperParams[at]), plain(wanted.f.Type.Params[at].Type), b.types[i])
		}
	}
	return call(p.use(p.importBuiltIn(b)), args...)
}

func (g *project) importBuiltIn(b builtIn) *item {
	external := "__builtin_ia32_" + b.name
	function := g.invent("Builtin_" + b.name)
	return g.helper(external, g.runtime, function, func(p *printer) {
		sig := &ir.Signature{Result: ir.Int, Params: make([]ir.Param, len(b.types))}
		if b.result == "void" {
			sig.Result = ir.Void
		}
		head := p.profile(function, sig, wrapperParams,
			func(i int) string { return p.builtInType(b.types[i]) },
			func(ir.Type) string { return p.builtInType(b.result) })
		p.Line(head + aspects("Import", "Convention => Intrinsic", externalName(external)) + ";")
	})
}

// scalarOf gives the type that the table names so, or nil for a vector.
func scalarOf(word string) ir.Type {
	if word == "ptr" {
		return voidPointer
	}
	return builtInScalars[word]
}

func (p *printer) builtInType(word string) string {
	if t := scalarOf(word); t != nil {
		return p.typeName(t)
	}
	vector := p.invent("Vector_" + word)
	return p.use(p.helper(vector, p.runtime, vector, func(p *printer) {
		lane, count, _ := strings.Cut(word, "x")
		lanes, _ := strconv.ParseInt(count, 10, 64)
		alignment := number(lanes * ir.Size(scalarOf(lane))).text
		p.Line("type " + vector + " is array (1 .. " + count + ") of " + p.typeName(scalarOf(lane)) +
			aspects("Alignment => "+alignment) + ";")
		p.Line("pragma Machine_Attribute (" + vector + `, "vector_type");`)
	}))
}

func (p *printer) toBuiltIn(v value, from ir.Type, word string) value {
	if to := scalarOf(word); to != nil {
		return p.convert(v, from, to)
	}
	return call(p.use(p.vectorConversion(p.invent("To_"+word), from, word, false)), v)
}

func (p *printer) fromBuiltIn(v value, word string, to ir.Type) value {
	if from := scalarOf(word); from != nil {
		return p.convert(v, from, to)
	}
	return call(p.use(p.vectorConversion(p.conversionName(to), plain(to), word, true)), v)
}

// vectorConversion goes between a record and one of GNAT's vectors.
func (g *project) vectorConversion(function string, record ir.Type, word string, toRecord bool) *item {
	key := helperKey{name: function + " " + word, a: g.shapes.of(record)}
	return g.helper(key, decls.Later(g.runtime, g.homeOf(record)), function, func(p *printer) {
		p.with("Ada.Unchecked_Conversion")
		types := []value{name(p.typeName(record)), name(p.builtInType(word))}
		if toRecord {
			slices.Reverse(types)
		}
		p.Line("function " + function + " is new" + layout.Hang + call("Ada.Unchecked_Conversion", types...).text + ";")
	})
}

// enableFeatures lets a subprogram use instruction sets beyond the platform's, and inline those that do.
func (p *printer) enableFeatures(subprogram string, features []string) {
	if slices.ContainsFunc(features, func(feature string) bool { return feature != "sse2" }) {
		p.Line("pragma Machine_Attribute (" + subprogram + `, "target", ` + quoted(strings.Join(features, ",")) + ");")
	}
}

// featuresOf gives the instruction sets that f needs to inline its intrinsics.
func (g *project) featuresOf(f *ir.Func) []string {
	if len(g.intrinsics) == 0 || f.Yields {
		return nil
	}
	return f.Features
}

func findIntrinsics(program *ir.Program) (names []string) {
	for s := range program.Symbols {
		if isIntrinsic(s) && hasIntrinsic(s.Info().Name) {
			names = append(names, s.Info().Name)
		}
	}
	return names
}

// vectorSwitches keep a record of 32 bytes in one register.
func (g *project) vectorSwitches() []string {
	if !slices.ContainsFunc(g.intrinsics, func(name string) bool { return strings.HasPrefix(name, "_mm256_") }) {
		return nil
	}
	return []string{"-mmove-max=256", "-mstore-max=256"}
}
