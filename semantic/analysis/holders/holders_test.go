package holders_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis/holders"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

const prelude = `#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct list { int size, other; struct list *next; };
static int twice(int n) { return 2 * n; }
int main(int count, char **words) { struct list l = {3}, *p = &l;`

func TestValuesOfAMember(t *testing.T) {
	const unknown = "{min max}"
	names := strings.NewReplacer(fmt.Sprint(math.MinInt32), "min", fmt.Sprint(math.MaxInt32), "max")
	for code, want := range map[string]string{
		"p->size = twice(4);":                                    "{0 8}",
		"struct { struct list l; } outer = {{9}};":               "{0 9}",
		"p->size++;":                                             "{0 max}",
		"p = calloc(1, sizeof l); memcpy(p, &l, sizeof l);":      "{0 3}",
		"memset(p, 0, sizeof l); free(p);":                       "{0 3}",
		"p->size--;":                                             unknown,
		"p->size += p->size;":                                    unknown,
		"p->size = twice(4); twice(count);":                      unknown,
		"p->size = twice(4); int (*f)(int) = twice;":             unknown,
		"int *q = &p->other;":                                    unknown,
		"p = malloc(16);":                                        unknown,
		"p = malloc(2 * sizeof l);":                              unknown,
		"memset(p, 1, sizeof l);":                                unknown,
		"memset(p, 0, 6);":                                       unknown,
		"fwrite(p, sizeof l, 1, stdout);":                        unknown,
		"count = sizeof(struct { struct list l; });":             unknown,
		"count = offsetof(struct list, other);":                  unknown,
		"p[count].other = 1;":                                    unknown,
		"void *v = p;":                                           unknown,
		"union { struct list a; struct list b; } u = {.a = *p};": unknown,
	} {
		p := irtest.Lower(t, prelude+code+"}", target.EffectsInExpressions)
		size := irtest.Find[*ir.Record](t, p, "list").Fields[0]
		values := ranges.Across(holders.New(p), []ir.Symbol{size}, true).Of(size)
		if got := names.Replace(fmt.Sprint(values)); got != want {
			t.Errorf("%s: got %s, want %s", code, got, want)
		}
	}
}
