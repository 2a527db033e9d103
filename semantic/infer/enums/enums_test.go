package enums_test

import (
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/infer/enums"
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

const prelude = `#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum state { IDLE, BUSY, DONE = 5 };
struct job { enum state state; int size; struct job *next; };
static int is_done(struct job *j) { return j->state == DONE || j->state == IDLE; }
int main(int n, char **words) { struct job j = {BUSY}, *p = &j;`

func TestWhatMakesATypeOfFlags(t *testing.T) {
	for code, distinct := range map[string]bool{
		"m = READ | WRITE;":                       true,
		"m = READ; m &= ~WRITE; n = m + 1;":       true,
		"m = n ? READ : 0; m ^= m & RUN;":         true,
		"m = READ;":                               false,
		"m = READ | 8;":                           false,
		"m = READ | WRITE; m <<= 1;":              false,
		"m = READ | n;":                           false,
		"m = (char)(READ | WRITE);":               false,
		"m = READ | RUN; switch (m) {case RUN:;}": false,
	} {
		p := irtest.Lower(t, "enum mode { READ = 1, WRITE = 2, RUN = 4 } m; int main(int n, char **words) {"+code+"}",
			target.EffectsInExpressions|target.FallThrough)
		enums.Distinguish(p)
		if irtest.Find[*ir.Enum](t, p, "mode").Flags != distinct {
			t.Errorf("%s: want %v", code, distinct)
		}
		if err := ir.Verify(p); err != nil {
			t.Errorf("%s: %v", code, err)
		}
	}
}

func TestWhatKeepsAnEnumOpen(t *testing.T) {
	for code, closed := range map[string]bool{
		"j.state = n ? IDLE : p->state;":                           true,
		"j.state = 5; n = j.state + words[j.state][0];":            true,
		`printf("%d", j.state); fwrite(p, sizeof j, 1, stdout);`:   true,
		"p = malloc(sizeof j); p = realloc(p, 99); free(p);":       true,
		"memset(p, 0, sizeof j); memcpy(p, j.next, sizeof j);":     true,
		"switch (j.state) { case IDLE: case 5: n = j.state < n; }": true,
		"j.state = n;":                                              false,
		"j.state = 2;":                                              false,
		"j.state = (char)j.state;":                                  false,
		"j.state++;":                                                false,
		"j.state = IDLE | BUSY;":                                    false,
		"memset(p, 1, sizeof j);":                                   false,
		"memcpy(p, *words, sizeof j);":                              false,
		"fread(p, sizeof j, 1, stdin);":                             false,
		`scanf("%u", &j.state);`:                                    false,
		"*(int *)p = n;":                                            false,
		"p = (struct job *)*words;":                                 false,
		"p = realloc(*words, 99);":                                  false,
		"p = memchr(p, 0, 9);":                                      false,
		"*(char *)memchr(p, 0, 9) = 3;":                             false,
		"union { struct job *p; long n; } u = {p};":                 false,
		"void foreign(struct job *); foreign(p);":                   false,
		"switch (n) { case BUSY: return 1; }":                       false,
		"n = IDLE + BUSY * DONE + DONE * DONE + words[BUSY][DONE];": false,
	} {
		p := irtest.Lower(t, prelude+code+" return is_done(p); }", target.EffectsInExpressions|target.FallThrough)
		enums.Close(p)
		if irtest.Find[*ir.Enum](t, p, "state").Closed != closed {
			t.Errorf("%s: want %v", code, closed)
		}
		if err := ir.Verify(p); err != nil {
			t.Errorf("%s: %v", code, err)
		}
	}
}
