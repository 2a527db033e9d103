package callgraph_test

import (
	"slices"
	"strings"
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis/callgraph"
	"xlate/semantic/ir"
)

const program = `#include <stdlib.h>
static int odd(int);
static int even(int n) { return !n || odd(n - 1); }
static int odd(int n) { return n && even(n - 1); }
static void self(void) { self(); }
static void tidy(int *p) {}
static int leaf(int n) { return abs(n); }
static int compare(const void *a, const void *b);
static void sort(void) { qsort(0, 0, 0, compare); }
static int compare(const void *a, const void *b) { sort(); return 0; }
int (*hook)(int) = leaf;
int main(void) { int x __attribute__((cleanup(tidy))) = 0; return even(leaf(1)) + hook(2); }`

func names(funcs []*ir.Func, chosen func(*ir.Func) bool) string {
	var list []string
	for _, f := range funcs {
		if chosen(f) {
			list = append(list, f.Name)
		}
	}
	return strings.Join(list, " ")
}

func TestGraph(t *testing.T) {
	p := irtest.Parse(t, program)
	g, funcs := callgraph.New(p), slices.Collect(p.Funcs)
	var groups []string
	for _, group := range g.BottomUp() {
		groups = append(groups, names(group, func(*ir.Func) bool { return true }))
	}
	calledByMain := func(f *ir.Func) bool {
		return slices.ContainsFunc(g.To(f), func(s callgraph.Site) bool { return s.Caller == p.Main })
	}
	for want, got := range map[string]string{
		"even odd,self,tidy,leaf,sort,compare,main": strings.Join(groups, ","),
		"leaf compare main":                         names(funcs, g.HasUnseenCallers),
		"even tidy leaf":                            names(funcs, calledByMain),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if len(g.To(nil)) != 1 || len(g.From(p.Main)) != 4 {
		t.Errorf("main makes %d calls, %d through a pointer", len(g.From(p.Main)), len(g.To(nil)))
	}
}
