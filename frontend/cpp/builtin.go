package cpp

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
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
	if m := p.macros[p.outermost.Text]; m != nil && !m.FunctionLike {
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
	return boolean(err == nil)
}

func (p *preprocessor) hasAttribute(name Token) (Kind, string) {
	operand := p.queryOperand(name)
	if len(operand) == 0 {
		return boolean(false)
	}
	bare := func(t Token) string { return strings.TrimSuffix(strings.TrimPrefix(t.Text, "__"), "__") }
	attribute := bare(operand[len(operand)-1])
	if len(operand) > 1 {
		return boolean(bare(operand[0]) == "gnu" && gnuAttributes[attribute])
	}
	if date := standardAttributes[attribute]; date != 0 {
		return number(date)
	}
	return boolean(name.Text != "__has_c_attribute" && gnuAttributes[attribute])
}

func (p *preprocessor) hasBuiltin(name Token) (Kind, string) {
	operand := p.queryOperand(name)
	if len(operand) != 1 {
		return boolean(false)
	}
	text := operand[0].Text
	bare, prefixed := strings.CutPrefix(text, "__builtin_")
	return boolean(libraryBuiltins[bare] || prefixed && compilerBuiltins[bare] || atomicBuiltins[text])
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// The answers are gcc 12's.
var (
	standardAttributes = map[string]int{
		"deprecated": 201904, "fallthrough": 201904, "maybe_unused": 201904, "nodiscard": 202003,
	}

	gnuAttributes = setOf(`access alias aligned alloc_align alloc_size always_inline artificial assume_aligned cdecl
		cleanup cold common const constructor copy deprecated designated_init destructor error externally_visible
		fallthrough fastcall flatten format format_arg gcc_struct gnu_inline hot ifunc leaf malloc may_alias mode
		ms_abi ms_struct naked no_icf no_instrument_function no_profile_instrument_function no_reorder no_sanitize
		no_sanitize_address no_sanitize_coverage no_sanitize_thread no_sanitize_undefined no_split_stack
		no_stack_protector noclone nocommon noinit noinline noipa nonnull nonstring noplt noreturn nothrow optimize
		packed pure regparm retain returns_nonnull returns_twice scalar_storage_order section sentinel simd
		stack_protect stdcall symver sysv_abi target target_clones tls_model transparent_union unavailable
		uninitialized unused used vector_size visibility warn_if_not_aligned warn_unused_result warning weak weakref`)

	compilerBuiltins = setOf(`add_overflow sub_overflow mul_overflow add_overflow_p sub_overflow_p mul_overflow_p
		sadd_overflow saddl_overflow saddll_overflow uadd_overflow uaddl_overflow uaddll_overflow
		ssub_overflow ssubl_overflow ssubll_overflow usub_overflow usubl_overflow usubll_overflow
		smul_overflow smull_overflow smulll_overflow umul_overflow umull_overflow umulll_overflow
		assume_aligned bswap16 bswap32 bswap64 bswap128 choose_expr classify_type clrsb clrsbl clrsbll clz clzl clzll
		constant_p ctz ctzl ctzll dynamic_object_size expect expect_with_probability fpclassify frame_address
		huge_val huge_valf huge_vall inf inff infl isfinite isgreater isgreaterequal isinf_sign isless islessequal
		islessgreater isnormal isunordered object_size offsetof parity parityl parityll popcount popcountl popcountll
		prefetch return_address trap types_compatible_p unreachable va_copy va_end va_start FILE FUNCTION LINE`)

	libraryBuiltins = setOf(`abort abs alloca calloc ceil ceilf copysign copysignf cos exit exp fabs fabsf fabsl ffs
		ffsl ffsll floor floorf fma fmax fmin fmod fprintf free isinf isnan labs llabs log log2 malloc memchr memcmp
		memcpy memmove memset nan nanf nanl pow printf putchar puts realloc rint round signbit sin snprintf sprintf
		sqrt sqrtf sqrtl strcat strchr strcmp strcpy strlen strncmp strncpy strrchr strstr trunc vsnprintf`)

	atomicBuiltins = setOf(`__atomic_load __atomic_load_n __atomic_store __atomic_store_n __atomic_exchange
		__atomic_exchange_n __atomic_compare_exchange __atomic_compare_exchange_n __atomic_fetch_add __atomic_fetch_sub
		__atomic_fetch_and __atomic_fetch_or __atomic_fetch_xor __atomic_add_fetch __atomic_sub_fetch
		__atomic_thread_fence __sync_synchronize __sync_fetch_and_add __sync_fetch_and_sub __sync_add_and_fetch
		__sync_sub_and_fetch __sync_bool_compare_and_swap __sync_val_compare_and_swap __sync_lock_test_and_set
		__sync_lock_release`)
)
