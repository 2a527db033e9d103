package cpp

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"xlate/frontend/gnu"
)

var builtins = []*Macro{
	{Name: "__LINE__", builtin: (*preprocessor).line},
	{Name: "__FILE__", builtin: func(p *preprocessor, _ Token) (Kind, string) {
		return String, quote(p.fileName(len(p.open) - 1))
	}},
	{Name: "__BASE_FILE__", builtin: func(p *preprocessor, _ Token) (Kind, string) {
		return String, quote(p.fileName(0))
	}},
	{Name: "__FILE_NAME__", builtin: func(p *preprocessor, _ Token) (Kind, string) {
		return String, quote(filepath.Base(p.fileName(len(p.open) - 1)))
	}},
	{Name: "__INCLUDE_LEVEL__", builtin: func(p *preprocessor, _ Token) (Kind, string) {
		return number(max(len(p.open)-1, 0))
	}},
	{Name: "__COUNTER__", builtin: func(p *preprocessor, _ Token) (Kind, string) {
		p.requireAll("__COUNTER__ is used under a condition")
		p.counter++
		return number(p.counter - 1)
	}},
	{Name: "__DATE__", builtin: clock("Jan _2 2006")},
	{Name: "__TIME__", builtin: clock(time.TimeOnly)},
	{Name: "__TIMESTAMP__", builtin: clock(time.ANSIC)},
	{Name: "__has_include", builtin: (*preprocessor).hasInclude},
	{Name: "__has_include_next", builtin: (*preprocessor).hasInclude},
	{Name: "__has_attribute", builtin: (*preprocessor).hasAttribute},
	{Name: "__has_c_attribute", builtin: (*preprocessor).hasAttribute},
	{Name: "__has_cpp_attribute", builtin: (*preprocessor).hasAttribute},
	{Name: "__has_builtin", builtin: (*preprocessor).hasBuiltin},
}

func number(n int) (Kind, string) { return Number, strconv.Itoa(n) }

func boolean(b bool) (Kind, string) { return number(int(truth(b).bits)) }

func (p *preprocessor) line(name Token) (Kind, string) {
	at := p.expansionPoint(name)
	if m := p.macro(p.outermost.Text); m != nil && !m.FunctionLike {
		at = p.outermost.Pos
	}
	line, _ := at.LineCol()
	if p.in != nil {
		line += p.in.lineShift
		if p.in.own {
			p.unit.LineUses = append(p.unit.LineUses, at)
		}
	}
	return number(line)
}

func (p *preprocessor) fileName(depth int) string {
	if len(p.open) == 0 {
		return p.unit.Main.Path
	}
	name := p.open[depth].shownName
	for _, mapping := range slices.Backward(p.opts.PrefixMaps) {
		old, replacement, _ := strings.Cut(mapping, "=")
		if rest, ok := strings.CutPrefix(name, old); ok {
			return replacement + rest
		}
	}
	return name
}

// startTime is the same for every unit of a run.
var startTime = sync.OnceValue(time.Now)

func clock(format string) func(*preprocessor, Token) (Kind, string) {
	return func(*preprocessor, Token) (Kind, string) {
		now := startTime()
		if seconds, err := strconv.ParseInt(os.Getenv("SOURCE_DATE_EPOCH"), 10, 64); err == nil {
			now = time.Unix(seconds, 0).UTC()
		}
		return String, quote(now.Format(format))
	}
}

// queryOperand reads and expands the parenthesised operand of a __has_ operator.
func (p *preprocessor) queryOperand(name Token) []Token {
	if !p.parenthesisFollows() {
		p.errorf(name.Pos, "%s needs an operand in parentheses", name.Text)
		return nil
	}
	call := invocation{macro: &Macro{Name: name.Text, Params: []string{"operand"}, Variadic: true}}
	p.collectArguments(&call, name)
	operand := slices.DeleteFunc(slices.Clone(p.expandArgument(&call.args[0])),
		func(t Token) bool { return t.isMark() })
	p.contexts = append(p.contexts, context{tokens: call.stranded, point: p.expansionPoint(name)})
	return operand
}

func (p *preprocessor) hasInclude(name Token) (Kind, string) {
	spelled, ok := headerOperand(p.queryOperand(name))
	if !ok || !p.inDirective {
		p.errorf(name.Pos, `%s expects "FILE" or <FILE>, in a directive`, name.Text)
		return boolean(false)
	}
	_, _, err := p.search(spelled, startFor(spelled, name.Text == "__has_include_next"))
	return boolean(err == nil || spelled == checkedHeader && IsC23(p.opts.Std))
}

func (p *preprocessor) hasAttribute(name Token) (Kind, string) {
	operand := p.queryOperand(name)
	if len(operand) == 0 {
		return boolean(false)
	}
	bare := func(t Token) string { return strings.TrimSuffix(strings.TrimPrefix(t.Text, "__"), "__") }
	attribute := bare(operand[len(operand)-1])
	if len(operand) > 1 {
		return boolean(bare(operand[0]) == "gnu" && p.knows(attribute, gnu.Attribute))
	}
	if IsC23(p.opts.Std) && slices.Contains(StandardAttributes, strings.TrimPrefix(attribute, "_")) {
		return number(202311)
	}
	if date := standardAttributes[attribute]; date != 0 {
		return number(date)
	}
	return boolean(name.Text != "__has_c_attribute" && p.knows(attribute, gnu.Attribute))
}

func (p *preprocessor) hasBuiltin(name Token) (Kind, string) {
	operand := p.queryOperand(name)
	if len(operand) != 1 {
		return boolean(false)
	}
	text := operand[0].Text
	return boolean(libraryBuiltins[strings.TrimPrefix(text, "__builtin_")] || p.knows(text, gnu.Builtin))
}

func (p *preprocessor) knows(name string, table func(string) gnu.Entry) bool {
	return table(name).Treatment != gnu.Unknown && (p.opts.Knows == nil || p.opts.Knows[name])
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// StandardAttributes are those that need no prefix in [[ ]].
var StandardAttributes = strings.Fields("deprecated fallthrough maybe_unused nodiscard noreturn Noreturn " +
	"reproducible unsequenced")

// The answers are gcc 12's.
var (
	standardAttributes = map[string]int{
		"deprecated": 201904, "fallthrough": 201904, "maybe_unused": 201904, "nodiscard": 202003,
	}

	libraryBuiltins = setOf(`abort abs alloca calloc ceil ceilf copysign copysignf cos exit exp fabs fabsf fabsl ffs
		ffsl ffsll floor floorf fma fmax fmin fmod fprintf free isinf isnan labs llabs log log2 malloc memchr memcmp
		memcpy memmove memset nan nanf nanl pow printf putchar puts realloc rint round signbit sin snprintf sprintf
		sqrt sqrtf sqrtl strcat strchr strcmp strcpy strlen strncmp strncpy strrchr strstr trunc vsnprintf`)
)
