package pointers_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var (
	firstSeed = flag.Uint64("pointer-seed", 1, "the first seed of the random programs")
	seedCount = flag.Uint64("pointer-seeds", 3, "how many random programs to try")
)

// Each program is a few worlds that alias, own and call back at random, but stay valid C. Most worlds leave out some
// of the ways to alias, so that much is proved safe and the rest sits at the edge of that.
func TestRandomPrograms(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			p := program(t, randomProgram(seed))
			if report := compare(t, p); report.Safe == 0 || report.Raw == 0 {
				t.Errorf("%d pointers are safe and %d raw; the test needs both", report.Safe, report.Raw)
			}
			if broken := brokenClaim(t, p, ""); broken != "" {
				t.Error(broken)
			}
		})
	}
}

func randomProgram(seed uint64) string {
	const worlds = 8
	text, calls := "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n", ""
	for i := range uint64(worlds) {
		text += strings.ReplaceAll(newWorld(seed, i), "$", fmt.Sprintf("w%d_", i))
		calls += fmt.Sprintf("    w%d_run();\n", i)
	}
	return text + "int main(void) {\n" + calls + "    return 0;\n}\n"
}

const worldHead = `
struct $item { unsigned a, b, v[8]; };
struct $node { unsigned value; struct $node *next; };
struct $bag { struct $item in; struct $item *peer; unsigned *room, size; struct $node *list; const char *name; };
static struct $item $shared, *$kept;
static unsigned $count;
static void (*$hook)(void);
static void $bump(void) { $shared.a++; if ($kept) $kept->b += 3; }
static void $push(struct $node **list, unsigned value) {
    struct $node *n = malloc(sizeof *n);
    n->value = value;
    n->next = *list;
    *list = n;
}
static unsigned $total(const struct $node *n) {
    unsigned sum = 0;
    for (; n; n = n->next) sum = sum * 3 + n->value;
    return sum;
}
static void $show(const struct $item *p) {
    printf("%u %u", p->a, p->b);
    for (int i = 0; i < 8; i++) printf(" %u", p->v[i]);
}
`

// The sorts of pointer, by their C types. Four elements lie at a span.
const (
	item  = "struct $item *"
	maybe = "/* or null */ struct $item *"
	cell  = "unsigned *"
	span  = "/* 4 */ unsigned *"
	bag   = "struct $bag *"
	text  = "const char *"
)

type routine struct {
	name, result string
	params       []string
}

type world struct {
	*rand.Rand
	strings.Builder
	traits   map[string]bool
	routines []routine
	pointers map[string][]string // the expressions of each sort that are in scope
	locals   int
}

func newWorld(seed, index uint64) string {
	w := &world{Rand: rand.New(rand.NewPCG(seed, index)), traits: map[string]bool{}}
	for _, trait := range strings.Fields("twice statics keeps peers casts back shares heap results locals") {
		w.traits[trait] = w.IntN(10) < 3
	}
	w.WriteString(worldHead)
	for i := range 3 + w.IntN(4) {
		w.routine(fmt.Sprint("$f", i))
	}
	w.run()
	return w.String()
}

func pick[T any](w *world, options ...T) T { return options[w.IntN(len(options))] }

// fill replaces each word of the form <sort> in a pattern. It fails if there is no pointer of some sort.
func (w *world) fill(pattern string) (string, bool) {
	sorts := map[string]string{"item": item, "maybe": maybe, "cell": cell, "span": span, "bag": bag, "text": text}
	w.locals++
	pattern = strings.ReplaceAll(pattern, "@", fmt.Sprint("t", w.locals))
	for _, word := range []string{"item", "maybe", "cell", "span", "bag", "text"} {
		// With a capital, the pointer is the same throughout.
		same, found := w.pointer(sorts[word])
		capital := "<" + strings.ToUpper(word) + ">"
		if !found && (strings.Contains(pattern, capital) || strings.Contains(pattern, "<"+word+">")) {
			return "", false
		}
		pattern = strings.ReplaceAll(pattern, capital, same)
		for strings.Contains(pattern, "<"+word+">") {
			other, _ := w.pointer(sorts[word])
			pattern = strings.Replace(pattern, "<"+word+">", other, 1)
		}
	}
	for strings.Contains(pattern, "#") {
		pattern = strings.Replace(pattern, "#", fmt.Sprint(w.IntN(4)), 1)
	}
	return pattern, true
}

func (w *world) pointer(sort string) (string, bool) {
	options := slices.Clone(w.pointers[sort])
	derive := func(from string, patterns ...string) {
		for _, pattern := range patterns {
			if inner, ok := w.pointer(from); ok {
				options = append(options, fmt.Sprintf(pattern, inner))
			}
		}
	}
	switch sort {
	case item:
		derive(bag, "(&%s->in)")
		if w.traits["peers"] {
			derive(bag, "%s->peer")
		}
		if w.traits["statics"] {
			options = append(options, "(&$shared)")
		}
	case maybe:
		derive(item, "%s")
		options = append(options, "(("+item+")0)")
	case span:
		derive(item, "%s->v", "(%s->v + 3)")
		derive(bag, "%s->room")
	case cell:
		derive(item, "(&%s->a)", "(&%s->b)")
		derive(span, "(&%s[2])")
	case text:
		derive(bag, "%s->name")
		options = append(options, `"plain"`)
	}
	if len(options) == 0 {
		return "", false
	}
	return pick(w, options...), true
}

// patterns holds the statements by the trait that they need.
var patterns = map[string][]string{
	"": {
		"r += <item>->a;", "<item>->b += r + #;", "<item>->v[r % 8] ^= <item>->a;", "*<cell> += r;",
		"r = r * 5 + *<cell>;",
		"<span>[#] += <span>[#] + 1;", "r += <span>[r % 4];",
		"<ITEM>->a += 1; <ITEM>->b ^= <ITEM>->a; r += <ITEM>->v[#];",
		"for (unsigned *@ = <SPAN>; @ < <SPAN> + 4; @++) *@ += r++;", "if (<MAYBE>) <MAYBE>->a += r;",
		"for (const char *@ = <text>; *@; @++) r += *@;", "r += strlen(<text> + 1);", "<bag>->name = <text>;",
		"$push(&<bag>->list, r);", "r += $total(<bag>->list);", "memmove(<span>, <span>, 2 * sizeof(unsigned));",
		"for (struct $node *@ = <bag>->list; @; @ = @->next) @->value += r;", "*<item> = *<item>;",
		"{ unsigned @[4] = {r, 1, 2, 3}; memcpy(<span>, @, sizeof @); }", "memset(<item>, 0, sizeof(struct $item));",
		"if (<BAG>->list) { struct $node *@ = <BAG>->list; $push(&<BAG>->list, 7); r += @->value; }",
		"{ struct $node *@ = <BAG>->list; <BAG>->list = NULL; while (@) { $push(&<BAG>->list, @->value); @ = " +
			"@->next; } }",
	},
	"unshared": {
		"if (<BAG>->list) { struct $node *@ = <BAG>->list; <BAG>->list = @->next; r += @->value; free(@); }",
		"if (<BAG>->list) { struct $node *@ = <BAG>->list; <BAG>->list = @->next; @->next = NULL; r += $total(@); }",
	},
	"shares":  {"<bag>->list = <bag>->list;", "if (<BAG>->list) <BAG>->list->value += $total(<bag>->list);"},
	"statics": {"$count += r; r ^= $count;", "$shared.v[#] += r;", "r += $shared.a;"},
	"keeps":   {"$kept = <item>;", "if ($kept) $kept->a += r;", "if ($hook) $hook();", "$hook = $bump;"},
	"peers":   {"<bag>->peer = <item>;"},
	"casts": {
		"((unsigned char *)<item>)[#] += r;", "r += ((struct $item *)(void *)<item>)->b;",
		"((struct $item *)(size_t)<item>)->a++;",
	},
	"back": {"r += (<item>->v + 5)[-#];", "{ unsigned *@ = <span> + 3; while (r++ % 3) *@-- += 1; }"},
	"locals": {
		"{ struct $item *@ = r & 1 ? <item> : <item>; <item>->a++; @->a *= 3; }",
		"{ unsigned *@ = <cell>; *<cell> += 2; r += *@; }",
	},
}

func (w *world) statements(count int) {
	options := slices.Clone(patterns[""])
	for _, trait := range strings.Fields("shares statics keeps peers casts back locals") {
		if w.traits[trait] {
			options = slices.Concat(options, patterns[trait], patterns[trait])
		}
	}
	if !w.traits["shares"] {
		options = append(options, patterns["unshared"]...)
	}
	for range count {
		line, ok := w.fill(pick(w, options...))
		if w.IntN(3) == 0 {
			line, ok = w.call()
		}
		if ok {
			line = fmt.Sprintf(pick(w, "%s", "%s", "%s", "if (r & 2) { %s }", "for (int k = 0; k < 2; k++) { %s }"),
				line)
			w.WriteString("    " + line + "\n")
		}
	}
}

func (w *world) call() (string, bool) {
	if len(w.routines) == 0 {
		return "", false
	}
	callee := pick(w, w.routines...)
	args := []string{"r"}
	for _, sort := range callee.params {
		arg, ok := w.pointer(sort)
		root := func(e string) string {
			return strings.FieldsFunc(e, func(c rune) bool { return strings.ContainsRune("(&-[) ", c) })[0]
		}
		if !ok || !w.traits["twice"] &&
			slices.ContainsFunc(args, func(other string) bool { return root(other) == root(arg) }) {
			return "", false
		}
		args = append(args, arg)
	}
	called := callee.name + "(" + strings.Join(args, ", ") + ")"
	if callee.result == item {
		return w.fill("{ struct $item *@ = " + called + "; " + pick(w, "", "", "<item>->a++; ") +
			"@->a += 2; r += @->b; }")
	}
	return "r = " + called + ";", true
}

func (w *world) routine(name string) {
	own := routine{name: name, result: "unsigned "}
	w.pointers = map[string][]string{}
	heading := []string{"unsigned r"}
	for i := range 1 + w.IntN(3) {
		sort := pick(w, item, item, maybe, cell, span, bag, bag, text)
		own.params, heading = append(own.params, sort), append(heading, fmt.Sprint(sort, "p", i))
		w.pointers[sort] = append(w.pointers[sort], fmt.Sprint("p", i))
	}
	value := "r"
	if result, ok := w.pointer(item); ok && w.traits["results"] && w.IntN(2) == 0 {
		own.result, value = item, result
	}
	w.WriteString("static " + own.result + name + "(" + strings.Join(heading, ", ") + ") {\n")
	w.statements(3 + w.IntN(8))
	w.WriteString("    return " + value + ";\n}\n")
	w.routines = append(w.routines, own)
}

func (w *world) run() {
	w.WriteString(`static void $run(void) {
    unsigned r = 1, numbers[6] = {1, 2, 3, 4, 5, 6};
    char word[] = "local";
    struct $item x = {1, 2}, y = {3, 4}, *z = calloc(1, sizeof *z);
    struct $bag one = {{5}}, *two = calloc(1, sizeof *two);
    one.room = calloc(4, sizeof(unsigned));
    two->room = calloc(4, sizeof(unsigned));
    one.name = two->name = "bag";
`)
	w.pointers = map[string][]string{
		item: {"(&x)", "(&y)", "z"}, bag: {"(&one)", "two"}, span: {"numbers", "(numbers + 2)"},
	}
	if w.traits["peers"] {
		w.WriteString("    one.peer = &y;\n    two->peer = &two->in;\n")
	}
	if w.traits["locals"] {
		w.pointers[text] = []string{"word"}
	}
	if w.traits["heap"] {
		w.WriteString("    z = (void *)realloc((char *)z, 100);\n    two = (void *)realloc((char *)two, 200);\n")
		w.WriteString("    two->peer = &two->in;\n")
	}
	w.statements(12)
	for range 12 {
		if line, ok := w.call(); ok {
			w.WriteString("    " + line + "\n")
		}
	}
	w.WriteString(`    $show(&x), $show(&y), $show(z), $show(&one.in), $show(&two->in), $show(&$shared);
    printf(" %u %u %u %u %u", r, numbers[2], one.room[1], two->room[2], $count);
    printf(" %u %u %s %s\n", $total(one.list), $total(two->list), one.name, two->name);
}
`)
}
