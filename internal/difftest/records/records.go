// Package records writes random programs that pass records between two files: by value, as results and through "...",
// directly and by pointer. One file is for translating and the other for the C compiler.
package records

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Options choose a program.
type Options struct {
	Seed   uint64
	Shapes int
	// Scalars is the most that stand before a record in a call.
	Scalars int
	// LongDouble and Int128 let those types occur.
	LongDouble, Int128 bool
	// Mixed puts an integer in every record.
	Mixed bool
}

// Generate gives the file with main, and its peer.
func Generate(o Options) (own, peer string) {
	g := &generator{Rand: rand.New(rand.NewPCG(o.Seed, 0)), scalars: []string{
		"signed char", "short", "int", "unsigned", "long", "long long", "float", "float", "float", "double", "double",
	}}
	if o.LongDouble {
		g.scalars = append(g.scalars, "long double")
	}
	if o.Int128 {
		g.scalars = append(g.scalars, "__int128")
	}
	common, definitions, drive := "#include <stdarg.h>\n#include <stdio.h>\n#include <string.h>\n", "", ""
	for i := range o.Shapes {
		name := fmt.Sprint("shape", i)
		text, leaves := g.record(2)
		if o.Mixed {
			text = strings.Replace(text, "{", "{ short whole;", 1)
		}
		declared, defined, calls := g.functions(name, leaves, g.IntN(o.Scalars+1))
		common += "\ntypedef " + text + " " + name + ";\n" + declared
		definitions, drive = definitions+defined, drive+calls
	}
	text := common + definitions + "\nvoid OTHER_drive(void);\nvoid SELF_drive(void)\n{\n" + drive + "}\n"
	own = strings.NewReplacer("SELF", "own", "OTHER", "peer").Replace(text) +
		"\nint main(void)\n{\n    setbuf(stdout, NULL);\n    own_drive();\n    peer_drive();\n    return 0;\n}\n"
	return own, strings.NewReplacer("SELF", "peer", "OTHER", "own").Replace(text)
}

type generator struct {
	*rand.Rand
	scalars []string
	names   int
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g *generator) scalar() string { return g.scalars[g.IntN(len(g.scalars))] }

// record gives a type, and the paths to the numbers in it that can hold values at the same time.
func (g *generator) record(depth int) (text string, leaves []string) {
	union := g.oneIn(5)
	text = map[bool]string{false: "struct {", true: "union {"}[union]
	count := 1 + g.IntN(3)
	if g.oneIn(25) {
		count = 0
	}
	for i := range count {
		member, paths := g.member(depth)
		text += " " + member + ";"
		if !union || i == 0 || leaves == nil || g.oneIn(2) {
			if union {
				leaves = nil
			}
			leaves = append(leaves, paths...)
		}
	}
	text += " }"
	switch g.IntN(10) {
	case 0:
		text += " __attribute__((packed))"
	case 1:
		text += fmt.Sprintf(" __attribute__((aligned(%d)))", 4<<g.IntN(3))
	}
	return text, leaves
}

func (g *generator) member(depth int) (text string, leaves []string) {
	g.names++
	name := fmt.Sprint("m", g.names)
	switch kind := g.IntN(20); {
	case kind < 2 && depth > 0:
		inner, paths := g.record(depth - 1)
		for _, path := range paths {
			leaves = append(leaves, "."+name+path)
		}
		return inner + " " + name, leaves
	case kind < 5:
		length := 1 + g.IntN(3)
		for i := range length {
			leaves = append(leaves, fmt.Sprintf(".%s[%d]", name, i))
		}
		return fmt.Sprintf("%s %s[%d]", g.scalar(), name, length), leaves
	case kind < 7:
		t := []string{"unsigned", "long long"}[g.IntN(2)]
		return fmt.Sprintf("%s %s : %d", t, name, 8+g.IntN(20)), []string{"." + name}
	case kind < 8:
		return fmt.Sprintf("int : %d", 8*g.IntN(4)), nil
	case kind < 10:
		return fmt.Sprintf("%s %s __attribute__((aligned(%d)))", g.scalar(), name, 4<<g.IntN(3)), []string{"." + name}
	}
	return g.scalar() + " " + name, []string{"." + name}
}

const declarations = `static NAME make_NAME(int n) { NAME s; memset(&s, 0, sizeof s);FILL return s; }
static void show_NAME(const NAME *s) {SHOW printf(" |"); }
NAME OTHER_fixed_NAME(PARAMETERS NAME a, int middle, NAME b, double last);
NAME OTHER_variadic_NAME(NAME first, int count, ...);
`

const definitions = `
NAME SELF_fixed_NAME(PARAMETERS NAME a, int middle, NAME b, double last)
{
    printf("SELF fixed NAME %d %g", middle, last);PRINTS
    show_NAME(&a);
    show_NAME(&b);
    return make_NAME(middle);
}

NAME SELF_variadic_NAME(NAME first, int count, ...)
{
    va_list list;
    va_start(list, count);
    printf("SELF variadic NAME");
    show_NAME(&first);FETCHES
    while (count--) {
        NAME next = va_arg(list, NAME);
        show_NAME(&next);
        printf(" %d", va_arg(list, int));
    }
    printf(" %g", va_arg(list, double));
    va_end(list);
    return make_NAME(9);
}

static void drive_NAME(void)
{
    NAME a = make_NAME(1), b = make_NAME(2), results[5];
    NAME (*volatile fixed)(PARAMETERS NAME, int, NAME, double) = SELF_fixed_NAME;
    results[0] = OTHER_fixed_NAME(ARGUMENTS a, 3, b, 0.5);
    results[1] = fixed(ARGUMENTS a, 4, b, 1.5);
    fixed = OTHER_fixed_NAME;
    results[2] = fixed(ARGUMENTS b, 5, a, 2.5);
    results[3] = OTHER_variadic_NAME(a, 3, ARGUMENTS b, 6, a, 7, b, 8, 3.5);
    results[4] = SELF_variadic_NAME(b, 1, ARGUMENTS a, 9, 4.5);
    for (int i = 0; i < 5; i++)
        show_NAME(&results[i]);
    printf(" %d %d\n", (int)sizeof a, (int)_Alignof(NAME));
}
`

// functions gives the code for one shape. Some scalars go first, so that the record meets each state of the registers.
func (g *generator) functions(name string, leaves []string, scalars int) (declared, defined, calls string) {
	var fill, show, parameters, arguments, prints, fetches string
	for i, leaf := range leaves {
		fill += fmt.Sprintf(" s%s = n * 11 + %d;", leaf, i)
		show += fmt.Sprintf(` printf(" %%d", (int)(*s)%s);`, leaf)
	}
	for i := range scalars {
		t := g.scalar()
		promoted := map[string]string{"signed char": "int", "short": "int", "float": "double"}[t]
		if promoted == "" {
			promoted = t
		}
		parameters += fmt.Sprintf("%s p%d, ", t, i)
		arguments += fmt.Sprintf("(%s)%d, ", t, 20+i)
		prints += fmt.Sprintf("\n    printf(\" %%d\", (int)p%d);", i)
		fetches += fmt.Sprintf("\n    printf(\" %%d\", (int)va_arg(list, %s));", promoted)
	}
	r := strings.NewReplacer("NAME", name, "FILL", fill, "SHOW", show, "PARAMETERS ", parameters,
		"ARGUMENTS ", arguments, "PRINTS", prints, "FETCHES", fetches)
	return r.Replace(declarations), r.Replace(definitions), "    drive_" + name + "();\n"
}
