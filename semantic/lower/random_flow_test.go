package lower_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

const flowPrelude = `#include <setjmp.h>
#include <stdio.h>
static unsigned trace, seed;
static int fuel, armed[2];
static jmp_buf buffers[2];
static void step(unsigned n) { trace = trace * 31 + n; }
static int pick(int n) { seed = seed * 1103515245 + 12345; return (seed >> 16) % n; }
static int spent(void) { return --fuel < 0; }
static int flip(void) { return !spent() && pick(2); }
`

// flowWriter writes random functions that jump in every way, always end, and record the path that they take.
type flowWriter struct {
	strings.Builder
	random *rand.Rand
	names  int
	// Some functions have computed gotos, and some setjmp. Neither may enter the scope of a local with a value.
	computed, jumpsBack bool
}

// flowScope is what the statement being written may refer to.
type flowScope struct {
	depth            int
	labels           []string  // those that it may jump to
	unplaced         *[]string // those that it may define
	cases            *int      // the next case of the switch that it may add one to
	locals           []string
	inLoop, inSwitch bool
}

func randomFlow(seed uint64, functions int, withSetJump bool) string {
	w := &flowWriter{random: rand.New(rand.NewPCG(seed, 0))}
	w.line("%s", flowPrelude)
	for i := range functions {
		w.computed, w.jumpsBack = i%5 == 3, withSetJump && i%5 == 4
		w.line("static void f%d(void) {", i)
		w.withLabels(flowScope{depth: 1 + i%3}, 1+i%5)
		w.line("}")
	}
	w.line("static void (*const all[])(void) = {")
	for i := range functions {
		w.line("f%d,", i)
	}
	w.line("};\nint main(void) { for (int i = 0; i < %d; i++) {", functions)
	w.line("for (int run = 0; run < 40; run++) { seed = run; fuel = 60; armed[0] = armed[1] = 0; all[i](); }")
	w.line(`printf("f%%d %%u\n", i, trace); trace = 0; } return 0; }`)
	return w.String()
}

func (w *flowWriter) line(format string, args ...any) { _, _ = fmt.Fprintf(w, format+"\n", args...) }

func (w *flowWriter) name(prefix string) string {
	w.names++
	return fmt.Sprint(prefix, w.names)
}

func (w *flowWriter) oneOf(names []string) string { return names[w.random.IntN(len(names))] }

// withLabels writes statements with new labels that only they jump to.
func (w *flowWriter) withLabels(s flowScope, count int) {
	var own []string
	for range count {
		own = append(own, w.name("label"))
	}
	s.labels, s.unplaced, s.cases = append(own[:count:count], s.labels...), &own, nil
	for w.list(s); len(own) > 0; w.list(s) {
		w.label(s)
	}
}

func (w *flowWriter) label(s flowScope) {
	if len(*s.unplaced) > 0 {
		w.line("%s: if (spent()) return;", (*s.unplaced)[0])
		*s.unplaced = (*s.unplaced)[1:]
	}
}

func (w *flowWriter) list(s flowScope) {
	for range 1 + w.random.IntN(4) {
		if s.depth > 0 && w.random.IntN(5) < 2 {
			w.compound(s)
		} else {
			w.simple(s)
		}
	}
	if s.depth > 0 && !w.computed && !w.jumpsBack && w.random.IntN(6) == 0 {
		local := w.name("local")
		w.line("; int %s = pick(9);", local)
		s.locals, s.depth = append(s.locals[:len(s.locals):len(s.locals)], local), s.depth-1
		w.withLabels(s, w.random.IntN(3))
	}
}

func (w *flowWriter) simple(s flowScope) {
	guard := w.oneOf([]string{"if (flip()) ", "if (flip()) ", "if (flip()) ", "if (pick(4)) ", ""})
	w.names++
	switch choice := w.random.IntN(14); {
	case choice < 2:
		w.label(s)
	case choice < 4 && w.computed:
		w.line("%sgoto *(flip() ? &&%s : &&%s);", guard, w.oneOf(s.labels), w.oneOf(s.labels))
	case choice < 5:
		w.line("%s{ step(%d); goto %s; }", guard, w.names, w.oneOf(s.labels))
	case choice == 5 && (s.inLoop || s.inSwitch):
		w.line("%sbreak;", guard)
	case choice == 6 && s.inLoop:
		w.line("%scontinue;", guard)
	case choice < 9 && s.cases != nil:
		w.caseLabel(s)
	case choice == 9 && w.jumpsBack:
		w.line("if (setjmp(buffers[%d])) step(%d); armed[%[1]d] = 1;", w.names%2, w.names)
	case choice == 10 && w.jumpsBack:
		w.line("if (armed[%d] && flip()) longjmp(buffers[%[1]d], 1);", w.names%2)
	case choice < 12 && len(s.locals) > 0:
		w.line("step(%s++);", w.oneOf(s.locals))
	default:
		w.line("step(%d); /* note %[1]d */", w.names)
	}
}

func (w *flowWriter) caseLabel(s flowScope) {
	*s.cases++
	if *s.cases == 3 {
		w.line("default:;")
	} else {
		w.line("case %d:;", *s.cases)
	}
}

func (w *flowWriter) compound(s flowScope) {
	s.depth--
	loop := s
	loop.inLoop = true
	block := func(s flowScope, open, end string) {
		w.line("%s", open)
		w.list(s)
		w.line("%s", end)
	}
	switch w.random.IntN(11) {
	case 0:
		block(s, "if (flip()) {", "}")
	case 1:
		block(s, "if (flip()) {", "}")
		block(s, "else {", "}")
	case 2:
		block(loop, "while (flip()) {", "}")
	case 3:
		block(loop, "do {", w.oneOf([]string{"} while (flip());", "} while (0);"}))
	case 4:
		block(loop, "for (step(1); flip(); step(2)) {", "}")
	case 5:
		block(loop, "for (;;) { if (spent()) return;", "}")
	case 6:
		block(s, "{", "}")
	case 7:
		if !w.computed && !w.jumpsBack {
			w.line("for (int i = 0; i < 3; i++) { step(i);")
			w.withLabels(loop, w.random.IntN(2))
			w.line("}")
		}
	default:
		s.cases, s.inSwitch = new(int), true
		w.line("switch (pick(7)) {")
		for range w.random.IntN(5) {
			w.caseLabel(s)
			block(s, "", w.oneOf([]string{"break;", ""}))
		}
		w.line("}")
	}
}
