package parse

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// machine holds what a unit has made for assembly and vectors, so that it makes each once.
type machine struct {
	assemblies     map[string]*ir.Func
	namedRegisters map[*ir.Var]string
	vectors        map[vectorShape]*ir.Record
	vectorHelpers  map[string]*ir.Func
}

// asmStatement is an asm statement being read.
type asmStatement struct {
	ir.Assembly
	args  []ir.Expr
	names map[string]int

	// These are for an asm goto.
	labels  []int32
	taken   *ir.Var
	takenAt int // among the operands
}

// assemblyStatement gives a call of a function that stands for the statement, or a barrier if that is all it is.
func (c *checker) assemblyStatement(keyword int32) operand {
	open := c.assemblyOperands(keyword)
	over, sections := span{keyword, c.partner[open]}, c.splitAt(open+1, c.partner[open], ":")
	s := &asmStatement{names: map[string]int{}}
	s.Template = c.stringLiteral(open + 1).e.(*ir.StringLit).Value
	if len(sections) == 1 {
		s.Template = strings.NewReplacer("%", "%%", "{", "%{", "|", "%|", "}", "%}").Replace(s.Template)
	}
	jumps := false
	for i := keyword; i < open; i++ {
		jumps = jumps || c.word(i) == "goto"
		s.Volatile = s.Volatile || jumps || c.word(i) == "volatile"
	}
	c.require(len(sections) <= 4 && !jumps || len(sections) == 5 && jumps, keyword,
		"only 'asm goto' has labels, and needs them")
	for i, section := range sections[1:] {
		for _, part := range c.splitAt(section.first, section.last+1, ",") {
			switch {
			case part.first > part.last:
			case i == 2:
				s.Clobbers = append(s.Clobbers, c.stringLiteral(part.first).e.(*ir.StringLit).Value)
			case i == 3:
				c.require(part.first == part.last && c.isName(part.first), part.first, "expected a label")
				s.labels = append(s.labels, part.first)
			default:
				c.assemblyOperand(s, part, i == 0)
			}
		}
		if jumps && i == 0 {
			c.exitOutput(s, keyword)
		}
	}
	if jumps {
		c.redirectJumps(s, keyword)
	}
	s.Volatile = s.Volatile || len(s.Operands) == 0 || !s.Operands[0].Output
	if strings.TrimSpace(s.Template) == "" && len(s.args) == 0 {
		return operand{&ir.Builtin{ExprInfo: c.typed(keyword, ir.Void), Builtin: ir.Barrier}, over}
	}
	if c.options.Header {
		panic(c.unsupported(keyword, "in bindings, inline assembly"))
	}
	s.Template = operandName.ReplaceAllStringFunc(s.Template, func(use string) string {
		modifier, name, named := strings.Cut(strings.TrimSuffix(use, "]"), "[")
		if !named {
			return use
		}
		number, known := s.names[name]
		c.require(known, open+1, "no operand is named '"+name+"'")
		return modifier + strconv.Itoa(number)
	})
	call := ir.NewCall(c.pos(keyword), c.assemblyFunction(s, keyword), s.args...)
	if jumps {
		return operand{c.withJumps(s, call, keyword), over}
	}
	return operand{call, over}
}

var operandName = regexp.MustCompile(`%%|%[a-zA-Z]?\[\w+\]`)

// An asm goto becomes a plain asm statement that gives the number of the label it took, and a goto for each label.

// firstExit is the local label at the end of such a statement. The stand-ins for C's labels are numbered on from it.
const firstExit = 7700

var operandUse = regexp.MustCompile(`%%|%([a-zA-Z]?)(?:(\d+)|\[(\w+)\])`)

// exitOutput adds the output that tells which label was taken, or 0 if none was.
func (c *checker) exitOutput(s *asmStatement, keyword int32) {
	s.taken, s.takenAt = c.temporary("taken", ir.Int, keyword), len(s.Operands)
	s.Operands = append(s.Operands, ir.Operand{Constraint: "=r", Output: true})
	s.args = append(s.args, ir.NewAddress(ir.Ref(s.taken.Pos, s.taken)))
}

// redirectJumps points the template at local labels, and moves the numbers of its inputs past the added output.
func (c *checker) redirectJumps(s *asmStatement, keyword int32) {
	// Labels are numbered after the operands, where one that is both read and written counts twice.
	firstLabel := len(s.Operands) - 1
	for _, o := range s.Operands {
		firstLabel += strings.Count(o.Constraint, "+")
	}
	s.Template = operandUse.ReplaceAllStringFunc(s.Template, func(use string) string {
		parts := operandUse.FindStringSubmatch(use)
		label := slices.IndexFunc(s.labels, func(token int32) bool { return c.text(token) == parts[3] })
		number, err := strconv.Atoi(parts[2])
		if err == nil {
			label = number - firstLabel
		}
		switch {
		case label >= 0:
			c.require(parts[1] == "l" && label < len(s.labels), keyword, "'"+use+"' is no label of this 'asm goto'")
			return fmt.Sprint(firstExit+1+label, "f")
		case err == nil && number >= s.takenAt:
			return fmt.Sprint("%", parts[1], number+1)
		}
		return use
	})
	set, jump := "movl $%d, %%%d", "jmp"
	if !isX86() {
		set, jump = "mov %%%[2]d, #%[1]d", "b"
	}
	if ir.Platform.Arch == platform.AArch64 {
		set = "mov %%w%[2]d, #%[1]d"
	}
	s.Template += "\n" + fmt.Sprintf(set, 0, s.takenAt)
	for i := range s.labels {
		s.Template += fmt.Sprintf("\n%s %df\n%d: ", jump, firstExit, firstExit+1+i) + fmt.Sprintf(set, i+1, s.takenAt)
	}
	s.Template += fmt.Sprint("\n", firstExit, ":")
}

// withJumps follows the call that stands for the statement with its jumps.
func (c *checker) withJumps(s *asmStatement, call ir.Expr, keyword int32) ir.Expr {
	at := ir.StmtInfo{Pos: c.pos(keyword)}
	body := ir.NewBlock(at.Pos, ir.Do(call))
	for i, token := range s.labels {
		target := c.label(token)
		c.fn.jumps = append(c.fn.jumps, jump{keyword, c.scope.barrier, target})
		body.Stmts = append(body.Stmts, &ir.If{
			StmtInfo: at, Cond: ir.NewBinary(ir.Eq, ir.Ref(at.Pos, s.taken), ir.NewInt(at.Pos, ir.Int, int64(i+1))),
			Then: ir.NewBlock(at.Pos, &ir.Goto{StmtInfo: at, Label: target.Label}),
		})
	}
	return &ir.BlockExpr{ExprInfo: c.typed(keyword, ir.Void), Body: body}
}

// splitAt gives the parts of the tokens from first up to end that a separator outside brackets parts.
func (s *stream) splitAt(first, end int32, separator string) (parts []span) {
	for i := first; i <= end; i = s.over(i) {
		if i == end || s.text(i) == separator {
			parts, first = append(parts, span{first, i - 1}), i+1
		}
	}
	return parts
}

func (c *checker) assemblyOperand(s *asmStatement, part span, output bool) {
	if c.text(part.first) == "[" {
		s.names[c.text(part.first+1)], part.first = len(s.Operands), c.over(part.first)
	}
	constraint := c.stringLiteral(part.first)
	open := constraint.last + 1
	c.require(c.text(open) == "(" && c.partner[open] == part.last, open, "expected an operand in parentheses")
	o := ir.Operand{Constraint: constraint.e.(*ir.StringLit).Value, Output: output}
	if name, tied := strings.CutPrefix(o.Constraint, "["); tied {
		o.Constraint = strconv.Itoa(s.names[strings.TrimSuffix(name, "]")])
	}
	c.require(output == strings.ContainsAny(o.Constraint, "=+"), part.first,
		"only an output has '=' or '+', and needs one")
	memory := "moV<>"
	if !isX86() {
		memory += "QU"
	}
	o.InMemory = strings.Trim(o.Constraint, "=+&%,"+memory) == "" && strings.ContainsAny(o.Constraint, memory)

	outer := c.origin
	statement := c.parseStatements("", span{open, part.last}, ";").BlockItem.Statement
	x := c.expr(statement.ExpressionStatement.ExpressionList)
	c.origin = outer
	if ref, ok := ir.Strip(x.e).(*ir.VarRef); ok {
		o.Register = c.namedRegisters[ref.Var]
	}
	var arg ir.Expr
	if o.ByAddress() {
		c.require(ir.IsLvalue(x.e), x.first, "this operand must be an object")
		if ir.BitFieldOf(x.e) != nil {
			panic(c.unsupported(x.first, "a bit-field as this operand"))
		}
		arg = ir.Convert(ir.NewAddress(x.e), ir.PointerTo(c.operandKind(x, o.InMemory)))
	} else {
		x.e = c.value(x)
		arg = ir.Convert(x.e, c.operandKind(x, false))
		c.immediate(&o, x)
	}
	s.Operands, s.args = append(s.Operands, o), append(s.args, arg)
}

func isX86() bool { return ir.Platform.Arch == platform.X8664 || ir.Platform.Arch == platform.I686 }

// operandKind gives the plain type in which an operand travels.
func (c *checker) operandKind(x operand, inMemory bool) ir.Type {
	switch t := x.e.Type(); {
	case ir.IsPointer(t):
		return voidPointer
	case ir.IsInteger(t):
		return ir.IntegerOfSize(ir.Size(t), ir.IsSigned(t))
	case ir.IsFloat(t) || ir.IsVector(t):
		return ir.Under(t)
	case inMemory:
		return ir.UChar
	}
	panic(c.unsupported(x.first, "an operand of the type "+quoted(x.e.Type())))
}

// immediateRanges holds the constants that each letter of a constraint takes on x86.
var immediateRanges = map[rune][2]int64{
	'I': {0, 31}, 'J': {0, 63}, 'K': {-128, 127}, 'M': {0, 3}, 'N': {0, 255}, 'O': {0, 127}, 'Z': {0, math.MaxUint32},
	'e': {math.MinInt32, math.MaxInt32}, 'i': {math.MinInt32, math.MaxInt32}, 'n': {math.MinInt32, math.MaxInt32},
	'g': {math.MinInt32, math.MaxInt32},
}

func (c *checker) immediate(o *ir.Operand, x operand) {
	value, constant := ir.ConstInt(x.e)
	demanded := strings.Trim(o.Constraint, "%inIJKLMNOPeZ") == ""
	if demanded && !constant {
		panic(c.unsupported(x.first, "an immediate operand that is no integer constant"))
	}
	if demanded || constant && isX86() && strings.ContainsFunc(o.Constraint, func(letter rune) bool {
		limits, takes := immediateRanges[letter]
		return takes && limits[0] <= value && value <= limits[1]
	}) {
		o.Immediate, o.Value = true, value
		c.demand(x.span, ir.NeedsIntegerConstant)
	}
}

// assemblyFunction gives one function to all statements that are alike.
func (c *checker) assemblyFunction(s *asmStatement, keyword int32) *ir.Func {
	signature := &ir.Signature{Result: ir.Void}
	for i, arg := range s.args {
		signature.Params = append(signature.Params, ir.Param{Name: fmt.Sprint("operand", i), Type: arg.Type()})
	}
	key := fmt.Sprintf("%#v %s", s.Assembly, ir.Spell(signature, ""))
	if c.assemblies[key] == nil {
		c.assemblies[key] = &ir.Func{
			SymbolInfo: c.symbol(strings.TrimLeft(c.fn.Name, "_")+"_asm", keyword), Type: signature,
			Machine: ir.Machine{Assembly: &s.Assembly},
		}
		c.assemblies[key].Invented = true
		c.emit(c.assemblies[key], true)
	}
	return c.assemblies[key]
}

// nameRegister notes the register of a local variable, which counts only where that is the operand of an asm statement.
func (c *checker) nameRegister(v *ir.Var, d *declarator) {
	name := strings.TrimPrefix(d.linkName, "%")
	if slices.Contains(strings.Fields("rsp esp sp rbp ebp fp lr x29 x30 r13 r14"), name) &&
		(!isX86() || !strings.HasPrefix(name, "r1")) {
		panic(c.unsupported(d.name, "a variable in the register "+name))
	}
	c.namedRegisters[v] = name
}

// isIntrinsic tells whether the function being defined stands in one of the compiler's headers for some instructions,
// and either the target has it or the prelude cannot say it.
func (c *checker) isIntrinsic(d *declarator) bool {
	native := !c.options.LaneByLane || c.options.HasIntrinsic != nil && c.options.HasIntrinsic(c.text(d.name))
	for i := c.chunk.first; i <= c.chunk.last; i++ {
		text := c.text(i)
		if c.is(i, cpp.Ident) && machineBuiltin.MatchString(text) && (native || c.file.find(text) == nil) {
			return true
		}
	}
	return native && ir.PassesVectors(ir.SignatureOf(d.typ))
}

var machineBuiltin = regexp.MustCompile(`^__builtin_(ia32|aarch64|arm|neon)_`)

// hasOpaqueBody tells whether a chunk defines an intrinsic for Arm. Its body names types that only gcc knows.
func (c *checker) hasOpaqueBody(ch *chunk) bool {
	return ch.system && !isX86() && c.text(ch.last) == "}" && c.isCompilerHeader(ch.last) &&
		slices.ContainsFunc(c.tokens[ch.first:ch.last],
			func(t cpp.Token) bool { return machineBuiltin.MatchString(t.Text) })
}

// spreadFeatures gives the functions of a unit that has vectors or intrinsics the instruction sets of its flags.
func (c *checker) spreadFeatures() {
	needed := len(c.vectors) > 0 || slices.ContainsFunc(c.out.Decls, func(d *ir.Decl) bool {
		f, ok := d.Symbol.(*ir.Func)
		return ok && f.Intrinsic
	})
	for _, d := range c.out.Decls {
		if f, ok := d.Symbol.(*ir.Func); ok && needed && d.Defines && f.Body != nil && !f.System {
			f.Features = append(slices.Clip(f.Features), c.options.Features...)
		}
	}
}

// featuresIn gives what the strings among the tokens of an attribute or pragma target name, each after a comma.
func featuresIn(tokens []cpp.Token) (features string) {
	for _, t := range tokens {
		if t.Kind == cpp.String {
			features += strings.Trim(t.Text, `"`)
		} else if t.Text == "," {
			features += ","
		}
	}
	return "," + features
}

// fixImmediates replaces by its value a constant that ends the arguments of an intrinsic, since the instruction may
// have to hold it.
func (c *checker) fixImmediates(call *ir.Call, args []operand) {
	for i := len(args) - 1; i >= max(len(args)-2, 0); i-- {
		value, constant := ir.ConstInt(call.Args[i])
		if _, literal := call.Args[i].(*ir.IntLit); !constant || literal {
			continue
		}
		c.demand(args[i].span, ir.NeedsIntegerConstant)
		c.drop(call.Args[i])
		t, pos := call.Args[i].Type(), call.Args[i].Position()
		call.Args[i] = ir.NewInt(pos, t, value)
	}
}

// processorFeatures says where cpuid reports each: the leaf, the register from eax on, the bit, and the bits of XCR0
// by which the system shows that it saves the feature's registers.
var processorFeatures = map[string][4]int64{
	"cmov": {1, 3, 15}, "mmx": {1, 3, 23}, "sse": {1, 3, 25}, "sse2": {1, 3, 26}, "sse3": {1, 2, 0},
	"pclmul": {1, 2, 1}, "ssse3": {1, 2, 9}, "sse4.1": {1, 2, 19}, "sse4.2": {1, 2, 20}, "movbe": {1, 2, 22},
	"popcnt": {1, 2, 23}, "aes": {1, 2, 25}, "rdrnd": {1, 2, 30}, "fma": {1, 2, 12, 6}, "avx": {1, 2, 28, 6},
	"f16c": {1, 2, 29, 6}, "bmi": {7, 1, 3}, "avx2": {7, 1, 5, 6}, "bmi2": {7, 1, 8}, "rdseed": {7, 1, 18},
	"adx": {7, 1, 19}, "sha": {7, 1, 29}, "gfni": {7, 2, 8}, "vaes": {7, 2, 9, 6}, "vpclmulqdq": {7, 2, 10, 6},
	"avx512f": {7, 1, 16, 0xe6}, "avx512dq": {7, 1, 17, 0xe6}, "avx512ifma": {7, 1, 21, 0xe6},
	"avx512cd": {7, 1, 28, 0xe6}, "avx512bw": {7, 1, 30, 0xe6}, "avx512vl": {7, 1, 31, 0xe6},
	"avx512vbmi": {7, 2, 1, 0xe6}, "avx512vbmi2": {7, 2, 6, 0xe6}, "avx512vnni": {7, 2, 11, 0xe6},
	"avx512bitalg": {7, 2, 12, 0xe6}, "avx512vpopcntdq": {7, 2, 14, 0xe6},
}

// processorSupports asks the Prelude's function, which goes by the built-in's name.
func (c *checker) processorSupports(call *site) ir.Expr {
	x := c.arguments(call, 1)[0]
	name, _ := ir.Strip(x.e).(*ir.StringLit)
	c.require(name != nil, x.first, "expected the name of a feature, in quotes")
	place, known := processorFeatures[name.Value]
	helper := c.file.find(builtinPrefix + "cpu_supports")
	if !known || helper == nil || helper.broken != nil {
		panic(c.unsupported(x.first, "a test for this feature"))
	}
	c.drop(x.e)
	var args []ir.Expr
	for _, number := range place {
		args = append(args, c.integer(call, number))
	}
	return ir.NewCall(c.pos(call.name), helper.symbol.(*ir.Func), args...)
}
