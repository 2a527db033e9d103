package rust

import (
	"cmp"
	_ "embed"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"xlate/backends/layout"
	"xlate/backends/registers"
	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// These list the intrinsics of core::arch that the oldest Rust has. Each line starts with the number of last arguments
// that must be constants.
var (
	//go:embed intrinsics.txt
	x86Intrinsics string
	//go:embed intrinsics_neon.txt
	neonIntrinsics string
)

// archModule gives the module of the platform's intrinsics, or nothing.
func archModule() string {
	return map[platform.Arch]string{platform.X8664: "arch::x86_64", platform.AArch64: "arch::aarch64"}[ir.Platform.Arch]
}

var immediates = sync.OnceValue(func() map[string]int {
	counts := map[string]int{}
	for line := range strings.Lines(x86Intrinsics + neonIntrinsics) {
		for name := range strings.FieldsSeq(line[1:]) {
			counts[name] = int(line[0] - '0')
		}
	}
	return counts
})

// renamed has the intrinsics that core::arch knows by another name.
var renamed = map[string]string{
	"__bextr_u32": "_bextr2_u32", "__bextr_u64": "_bextr2_u64", "__lzcnt32": "_lzcnt_u32", "__lzcnt64": "_lzcnt_u64",
	"_mm_cvtsi64x_ss": "_mm_cvtsi64_ss", "_mm_cvtss_si64x": "_mm_cvtss_si64", "_mm_cvttss_si64x": "_mm_cvttss_si64",
}

var (
	laneShift = regexp.MustCompile(`^(_mm(?:256)?_s(?:ll|rl|ra))i(_epi\d+)$`)
	// In core::arch, these take a reference for gcc's pointer.
	loadsThrough  = regexp.MustCompile(`^_mm(256)?_broadcast_`)
	storesThrough = regexp.MustCompile(`^_(addcarryx?|subborrow)_`)
)

// shiftsByVariable tells whether x shifts lanes by a count that does not fit in the instruction.
func shiftsByVariable(x *ir.Call) bool {
	if !laneShift.MatchString(x.Callee().Name) {
		return false
	}
	count, _ := ir.ConstInt(x.Args[1])
	return !ir.IsNode[*ir.IntLit](x.Args[1]) || count < 0 || count > math.MaxUint8
}

func intrinsicName(x *ir.Call) string {
	if shiftsByVariable(x) {
		return laneShift.ReplaceAllString(x.Callee().Name, "$1$2")
	}
	return archName(x.Callee().Name)
}

func archName(name string) string {
	if strings.HasPrefix(name, "__") {
		return cmp.Or(renamed[name], name[1:])
	}
	return cmp.Or(renamed[name], name)
}

// hasIntrinsic implements target.Target.HasIntrinsic.
func hasIntrinsic(name string) bool {
	_, known := immediates()[archName(name)]
	return known && archModule() != ""
}

// canSay implements target.Target.Says.
func canSay(x *ir.Call) bool {
	f := x.Callee()
	if f.Assembly != nil {
		plan, ok := registers.For(f)
		return ok && !plan.HasNamedLabel()
	}
	count, known := immediates()[intrinsicName(x)]
	return known && archModule() != "" && count <= len(x.Args) &&
		!slices.ContainsFunc(x.Args[len(x.Args)-count:], func(arg ir.Expr) bool {
			return !ir.IsNode[*ir.IntLit](arg)
		}) &&
		!slices.ContainsFunc(append([]ir.Expr{x}, x.Args...), func(e ir.Expr) bool {
			return ir.IsVector(e.Type()) && archType(e.Type()) == ""
		})
}

// archType gives the type of core::arch that has the shape of a vector, or nothing.
func archType(t ir.Type) string {
	if lanes := ir.Lanes(t); ir.Platform.Arch == platform.AArch64 && (ir.Size(t) == 8 || ir.Size(t) == 16) {
		kind := map[bool]string{false: "uint", true: "int"}[ir.IsSigned(lanes.Elem)]
		if ir.IsFloat(lanes.Elem) {
			kind = "float"
		}
		return fmt.Sprint(kind, 8*ir.Size(lanes.Elem), "x", lanes.Len, "_t")
	}
	suffix, known := map[*ir.Basic]string{ir.Float: "", ir.Double: "d", ir.LongLong: "i"}[ir.BasicOf(ir.Lanes(t).Elem)]
	if size := ir.Size(t); known && ir.Platform.Arch == platform.X8664 && (size == 16 || size == 32) {
		return fmt.Sprint("__m", 8*size, suffix)
	}
	return ""
}

func isIntrinsic(e ir.Expr) bool {
	x, ok := e.(*ir.Call)
	return ok && x.Callee() != nil && x.Callee().Intrinsic
}

func (p *printer) intrinsic(x *ir.Call) value {
	switch v := p.bareIntrinsic(x); {
	case ir.IsVector(x.T):
		return call(p.typ(ir.Under(x.T))+"::from", v.text)
	case ir.IsVoid(x.T):
		return v
	default:
		return v.as(p.typ(x.T))
	}
}

// bareIntrinsic has the result that core::arch gives it. The numbers and pointers there differ from gcc's only in sign
// and constness.
func (p *printer) bareIntrinsic(x *ir.Call) value {
	name := intrinsicName(x)
	args := make([]string, len(x.Args))
	for i, arg := range x.Args {
		switch t := x.Signature().Params[i].Type; {
		case i >= len(args)-immediates()[name]:
			number, _ := ir.ConstInt(arg)
			args[i] = strconv.FormatInt(number, 10)
		case ir.IsVector(t) && isIntrinsic(arg):
			args[i] = p.bareIntrinsic(arg.(*ir.Call)).text
		case ir.IsVector(t):
			args[i] = p.to(arg, t, alone).method("into").text
		case shiftsByVariable(x):
			args[i] = call(p.std(archModule(), "_mm_cvtsi32_si128"), p.to(arg, t, alone).text).text
		case ir.IsPointer(t) && loadsThrough.MatchString(name):
			args[i] = "&" + call(p.std("ptr", "read_unaligned"), p.receiver(arg, t).as("_").text).text
		case ir.IsPointer(t) && storesThrough.MatchString(name):
			args[i] = "&mut *" + p.receiver(arg, t).method("cast").text
		default:
			args[i] = p.receiver(arg, t).as("_").text
		}
	}
	return call(p.std(archModule(), name), args...)
}

// conversions follows the definition of a vector that intrinsics may take.
func (p *printer) conversions(r *ir.Record) {
	if !r.Vector || archType(r) == "" || !slices.ContainsFunc(p.program.System.Decls, func(d *ir.Decl) bool {
		f, ok := d.Symbol.(*ir.Func)
		return ok && f.Intrinsic
	}) {
		return
	}
	ours, theirs := p.name(r), "core::"+archModule()+"::"+archType(r)
	for _, pair := range [][2]string{{ours, theirs}, {theirs, ours}} {
		p.w.Blank()
		p.w.Raw(fmt.Sprintf("impl From<%s> for %s {\n    #[inline(always)]\n    fn from(vector: %[1]s) -> Self {\n"+
			"        unsafe { core::mem::transmute(vector) }\n    }\n}", pair[0], pair[1]))
	}
}

// rustFeatures gives Rust's name for each of gcc's instruction sets that it has intrinsics for.
var rustFeatures = map[string]string{
	"sse3": "sse3", "ssse3": "ssse3", "sse4": "sse4.2", "sse4.1": "sse4.1", "sse4.2": "sse4.2", "avx": "avx",
	"avx2": "avx2", "fma": "fma", "f16c": "f16c", "aes": "aes", "sha": "sha", "pclmul": "pclmulqdq", "bmi": "bmi1",
	"bmi2": "bmi2", "lzcnt": "lzcnt", "popcnt": "popcnt", "adx": "adx", "xsave": "xsave",
}

// enableFeatures lets rustc inline the intrinsics of a function. They work without that, so a safe one stays safe.
func (p *printer) enableFeatures(f *ir.Func) {
	var names []string
	for _, feature := range f.Features {
		if name := rustFeatures[feature]; name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if f.Unsafe && names != nil && ir.Platform.Arch == platform.X8664 {
		p.w.Line(`#[target_feature(enable = "` + strings.Join(names, ",") + `")]`)
	}
}

// assemble writes the asm statement that the function being printed stands for.
func (p *printer) assemble() value {
	plan, _ := registers.For(p.function)
	lines, operands := plan.Lines, []string{}
	usesB := false
	operand := func(direction string, r registers.Register, size int64, text string) {
		if r == registers.B {
			r, usesB = plan.Spare, true
		}
		operands = append(operands, fmt.Sprintf("%s(%q) %s", direction, r.Name(size), text))
	}
	moved := func(direction string, m registers.Move) {
		text := p.name(p.function.Params[m.Param])
		if m.Through {
			text = "*" + text
		}
		operand(direction, m.Register, m.Size, text)
	}
	for _, m := range plan.In {
		if slices.Contains(plan.Out, m) {
			moved("inout", m)
		} else {
			moved("in", m)
		}
	}
	for _, m := range plan.Out {
		if !slices.Contains(plan.In, m) {
			moved("lateout", m)
		}
	}
	for _, r := range plan.Clobbered {
		operand("lateout", r, 8, "_")
	}
	if usesB { // rustc keeps rbx for itself
		if !slices.Contains(plan.Clobbered, registers.B) &&
			!slices.ContainsFunc(plan.Out, func(m registers.Move) bool { return m.Register == registers.B }) {
			operand("lateout", plan.Spare, 8, "_")
		}
		exchange := "xchg %rbx, %" + plan.Spare.Name(8)
		lines = slices.Concat([]string{exchange}, lines, []string{exchange})
	}
	spaceLikeProducts(operands)
	args := []string{`""`}
	if lines != nil {
		args = nil
	}
	for _, line := range lines {
		args = append(args, p.quoted("", strings.NewReplacer("{", "{{", "}", "}}").Replace(line)))
	}
	args = slices.Concat(args, operands, []string{"options(att_syntax)"})
	return atom(p.std("arch", "asm") + "!" + layout.ListComma("(", args, ")"))
}

// spaceLikeProducts follows rustfmt, which takes `inout("al") *p` for a product if every operand reads as one.
func spaceLikeProducts(operands []string) {
	for _, operand := range operands {
		if strings.HasPrefix(operand, "in(") || !strings.Contains(operand, ") *") {
			return
		}
	}
	for i, operand := range operands {
		operands[i] = strings.Replace(operand, ") *", ") * ", 1)
	}
}

// compileKept gives the lines of a build script that compile the functions which stay in C.
func (c *crate) compileKept() string {
	library := crateName(c.options.Name) + "_c"
	text := "let out = std::env::var(\"OUT_DIR\").unwrap();\n" +
		"let compiler = std::env::var(\"CC\").unwrap_or(\"cc\".into());\n" +
		"let run = |line: &str, words: &[&str]| {\n" +
		"    let mut line = line.split_whitespace();\n" +
		"    let mut command = std::process::Command::new(line.next().unwrap());\n" +
		"    assert!(command.args(line).args(words).status().unwrap().success());\n};\n" +
		"let archive = format!(\"{out}/lib" + library + ".a\");\n"
	for i, source := range c.options.Kept {
		words := ""
		for _, word := range append(slices.Clone(source.Flags), "-c", source.Path, "-o") {
			words += `"` + escaped(word, '"', true) + `", `
		}
		text += fmt.Sprintf("let object = format!(\"{out}/%d.o\");\nrun(&compiler, &[%s&object]);\n"+
			"run(\"ar crs\", &[&archive, &object]);\n", i, words)
	}
	return text + "println!(\"cargo::rustc-link-search=native={out}\");\n" +
		"println!(\"cargo::rustc-link-lib=static=" + library + "\");"
}

// entry defines the symbol of a function that stable Rust can only declare.
func (p *printer) entry(f *ir.Func) {
	const operand = "FUNCTION"
	escape := strings.NewReplacer("{", "{{", "}", "}}", operand, "{}")
	var lines []string
	for _, line := range f.Stub.Lines(operand) {
		lines = append(lines, strconv.Quote(escape.Replace(line))+",")
	}
	if f.Entry != nil {
		lines = append(lines, "sym "+p.name(f.Entry)+",")
	}
	if ir.Platform.IsX86() {
		lines = append(lines, "options(att_syntax),")
	}
	p.w.Blank()
	p.w.Line("// " + f.Stub.Purpose)
	p.w.Line("#[export_name = " + p.quoted("", p.symbolOf(f)) + "]")
	p.w.Line("#[unsafe(naked)]")
	body := layout.Block("core::arch::naked_asm!(", lines, ")")
	p.w.Line(layout.Block(`unsafe extern "C" fn `+p.ownName(p.name(f)+"_stub")+"() {", []string{body}, "}"))
}

func (p *printer) pointerSymbol(v *ir.Var) string {
	return crateName(p.options.Name) + "_" + p.names.Of(p.module) + "_" + p.name(v)
}

// linkerPointer defines an Indirect variable, since stable Rust cannot name a symbol that may be missing.
func (p *printer) linkerPointer(v *ir.Var) {
	pointer, symbol := p.pointerSymbol(v), strconv.Quote(v.LinkName)
	lines := []string{
		`.pushsection .data.rel.ro,"aw"`, ".balign " + strconv.FormatInt(ir.Size(v.Type), 10),
		".globl " + pointer, ".hidden " + pointer, pointer + ": .dc.a " + symbol, ".popsection",
	}
	if !slices.ContainsFunc(slices.Collect(p.program.Symbols), func(s ir.Symbol) bool {
		linkage := ir.LinkageOf(s)
		return linkage != nil && linkage.Defined && linkage.LinkName == v.LinkName
	}) {
		lines = slices.Insert(lines, 0, ".weak "+symbol)
	}
	for i, line := range lines {
		lines[i] = layout.Text(`"` + escaped(strings.NewReplacer("{", "{{", "}", "}}").Replace(line), '"', true) + `"`)
	}
	p.w.Line("core::arch::global_asm!" + layout.ListComma("(", lines, ")") + ";")
}
