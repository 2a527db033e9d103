package difftest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// The parts of RandomMacros. In a body, a and b are the parameters, and M stands for an earlier macro.
var (
	constantBodies = []string{
		"7", "1u", "-1L", "sizeof(int)", "(1 << 4)", "2 + 3", "0", "'x'", "(0u - 1)", "__LINE__", "(g + 1)",
	}
	valueBodies = []string{
		"((a) + (b))", "a * b", "((a) > (b) ? (a) : (b))", "((a) && (b))", "((b), (a))", "(a)", "((a) < 0)",
		"((b) ? 100 / (b) : (a))",
		"(g += 2, (a) - (b))", "(sizeof(a) + (b))", "((a) + local)", "(M(b, a) ^ 1)", "((a) + __LINE__ * 0 + tick())",
		"((p) ? (a) : (b))",
	}
	statementBodies = []string{
		"do { g = (a); h = (b); } while (0)", "do { h = g; g = (b) + (a); } while (0)",
		"{ int t = (a); local += t + (b); }",
		"if (a) local = (b); else h++", "do { if ((a) > 40) break; g ^= (b); } while (0)",
	}
	pureArguments   = []string{"3", "g", "h", "local", "u", "wide", "bits.small", "(p ? *p : 0)", "1 + 2", "-2"}
	effectArguments = []string{"tick()", "counter", "table[tick() & 3]"}
)

// RandomMacros gives a program whose macros and call sites mix what makes a conversion wrong: arguments with
// effects, unsigned and wide constants, bit-fields, captured locals, missing parentheses. C defines all that it prints.
func RandomMacros(seed uint64, count int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	var macros, calls strings.Builder
	values := []string{"FIRST"}
	show := func(expression string) {
		fmt.Fprintf(&calls, "    shown = %s;\n    report(shown, sizeof(+(%[1]s)), local);\n", expression)
	}
	for i := range count {
		name := fmt.Sprint("MACRO_", i)
		for use := range 1 + random.IntN(3) {
			// Only one argument has effects, and only on its own state, so that no order is left open.
			a, b := pick(pureArguments), pick(pureArguments)
			if random.IntN(3) == 0 {
				a = pick(effectArguments)
			}
			switch i % 3 {
			case 0:
				if use == 0 {
					fmt.Fprintf(&macros, "#define %s %s\n", name, pick(constantBodies))
				}
				show(fmt.Sprintf(pick([]string{"%s * 2", "-1 < %s", "%s"}), name))
			case 1:
				if use == 0 {
					body := pick(valueBodies)
					fmt.Fprintf(&macros, "#define %s(a, b) %s\n", name,
						strings.ReplaceAll(body, "M(", pick(values)+"("))
					if !strings.ContainsAny(body, "g_") {
						values = append(values, name)
					}
				}
				show(fmt.Sprintf("%s(%s, %s)", name, a, b))
			default:
				if use == 0 {
					fmt.Fprintf(&macros, "#define %s(a, b) %s\n", name, pick(statementBodies))
				}
				fmt.Fprintf(&calls, "    %s(%s, %s);\n    g &= 63; h &= 63; local &= 63;\n    report(0, 0, local);\n",
					name, a, b)
			}
		}
	}
	return `#include <stdio.h>
static int g = 5, h = 9, ticks, table[4] = {4, 3, 2, 1};
static volatile int counter = 2;
static unsigned u = 3;
static long wide = 1L << 33;
static struct { unsigned small : 3; } bits = {5};
static int tick(void) { ticks++; return 6; }
static void report(long value, unsigned long size, int local)
{ printf("%ld %lu %d %d %d %d\n", value, size, g, h, local, ticks); }
#define FIRST(a, b) ((a) - (b))
` + strings.ReplaceAll(macros.String(), "a * b", "a % 7 * b") +
		"int main(void) {\n    int local = 1, *p = 0;\n    long shown;\n" + calls.String() + "    return 0;\n}\n"
}
