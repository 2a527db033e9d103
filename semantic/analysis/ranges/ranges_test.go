package ranges_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis/cfg"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
)

func TestRanges(t *testing.T) {
	names := strings.NewReplacer(fmt.Sprint(int64(math.MinInt64)), "-inf", fmt.Sprint(int64(math.MaxInt64)), "inf",
		fmt.Sprint(math.MinInt32), "min", fmt.Sprint(math.MaxInt32), "max")
	for body, want := range map[string]string{
		"see(c + 1);":                                         "{1 256}",
		"see(n & 7);":                                         "{0 7}",
		"see(n % 4);":                                         "{-3 3}",
		"see(size % 4);":                                      "{0 3}",
		"see(size + 1);":                                      "{0 inf}",
		"see((int)size);":                                     "{min max}",
		"see(c << 8 | c);":                                    "{0 65535}",
		"see(n >> 28);":                                       "{-8 7}",
		"see(-c);":                                            "{-255 0}",
		"see(n ? 2 : c * 2);":                                 "{0 510}",
		"see((unsigned char)(c - 1));":                        "{0 255}",
		"n = 3; n += c; n++; see(n);":                         "{4 259}",
		"if (n >= 0) see(n + 1);":                             "{min max}",
		"if (0 < n && n < 10) see(n);":                        "{1 9}",
		"if (n < 0 || n > c) return; see(n);":                 "{0 255}",
		"if ((unsigned)n < 10) see(n);":                       "{min max}",
		"if (size < 10) see(size);":                           "{0 9}",
		"switch (n) { case 2 ... 4: case 7: see(n); }":        "{2 7}",
		"for (int i = 0; i < n; i++) see(i + 1);":             "{1 max}",
		"for (long i = 0; i < (long)size; i++) see(i + 1);":   "{1 inf}",
		"for (int i = 9; i >= 0; i--) see(i);":                "{0 9}",
		"for (int i = 0; i <= n; i++) see(i);":                "{min max}",
		"int *p = &n; n = 1; *p = 2; see(n);":                 "{min max}",
		"n = 1; if (setjmp(buffer)) see(n); else n = 2, g();": "{1 max}",
	} {
		f := irtest.Func(t, "#include <setjmp.h>\njmp_buf buffer; void g(void), see();\n"+
			"void f(int n, unsigned char c, unsigned long size) {"+body+"}")
		flow, got := ranges.Solve(cfg.New(f), escape.In(f.Body)), ""
		ir.EachNode(func(call *ir.Call) {
			if call.Callee().Name == "see" {
				got = names.Replace(fmt.Sprint(flow.Of(call.Args[0])))
			}
		}, f.Body)
		if got != want {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

func TestOnlyCountingIsTrustedNotToOverflow(t *testing.T) {
	for step, want := range map[string]bool{"k++": true, "k += 2": true, "k = k + 1": true, "k += c": false,
		"k *= 3": false} {
		f := irtest.Func(t, "int f(char *s, unsigned char c) { int k = 1; while (s[k]) "+step+"; return k; }")
		g, escapes, result := cfg.New(f), escape.In(f.Body), f.Body.Stmts[2].(*ir.Return).Value
		if ranges.Solve(g, escapes).Of(result).Low >= 0 ||
			ranges.Across(nil, nil, true).Solve(g, escapes).Of(result).Low >= 0 != want {
			t.Errorf("%s: want %v", step, want)
		}
	}
}
