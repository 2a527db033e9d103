package vary_test

import (
	"flag"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"xlate/backends"
	"xlate/backends/variants"
	"xlate/frontend/project"
	"xlate/internal/difftest"
	"xlate/internal/driver"
	"xlate/internal/vary"
	"xlate/support/diag"
	"xlate/support/source"
)

var seeds = flag.Int("seeds", 3, "how many random programs to try")

// author writes a random program, with conditionals on O0, O1 and O2 round parts of every kind.
type author struct{ *rand.Rand }

func (a author) pick(texts ...string) string { return texts[a.IntN(len(texts))] }

func (a author) condition() string {
	test := func() string { return fmt.Sprintf("%sdefined(O%d)", a.pick("", "!"), a.IntN(3)) }
	return a.pick(test(), test(), test()+" && "+test(), test()+" || "+test())
}

func (a author) maybe(text string) string {
	return a.pick(text, "\n#if "+a.condition()+"\n"+text+"\n#endif\n")
}

func (a author) either(first, second string) string {
	return a.pick(first, "\n#if "+a.condition()+"\n"+first+"\n#else\n"+second+"\n#endif\n")
}

func (a author) value() string {
	return a.pick("x", "s->sum", "total", "STEP", "table[x % 2]") + a.maybe(fmt.Sprintf(" + %du", a.IntN(99)))
}

func (a author) statements(depth int) (text string) {
	for range 1 + a.IntN(3) {
		text += a.either(a.maybe(a.statement(depth)), a.statement(0)) + "\n"
	}
	return text
}

func (a author) statement(depth int) string {
	if depth == 0 || a.IntN(2) == 0 {
		return a.pick("x += ", "s->sum ^= ", "total = ", "/* it's { */\nx = 3 * ") + a.value() + ";" +
			a.pick("", "", ` printf("} %u\n", x);`, " if (x == 7) return 1;")
	}
	inner := a.statements(depth - 1)
	return a.pick(
		"if (x & 1"+a.maybe(" && total")+") {\n"+inner+"}"+a.maybe(" else { x++; }"),
		"for (int i = 0; i < 3; i++) {\n"+inner+a.maybe("if (x & 4) continue;")+"}",
		"switch (x % 4) {\n"+a.maybe(
			"case 0: x += 9; break;")+"case 1: {\n"+inner+"}"+a.maybe("break;")+"default: x--; }",
		"{ "+a.either("unsigned", "unsigned char")+" y = "+a.value()+";\n"+inner+"x += y; }")
}

func (a author) program() string {
	text := "int printf(const char *, ...);\n" + a.either("#define STEP 3u", "#define STEP (total + 1)") + "\n" +
		"typedef " + a.either("unsigned", "unsigned short") + " word;\nstatic word total;\n" +
		"static const unsigned table[] = {1, " + a.maybe("5,") + " 2};\n" +
		"struct state { " + a.maybe("long spare;") + " word sum; " + a.maybe("char last;") + " };\n"
	calls := ""
	for i := range 3 {
		text += fmt.Sprintf("static unsigned f%d(struct state *s, unsigned x) {\n%s%s\n}\n",
			i, a.statements(2), a.either("return x;", "total++; return x + 1;"))
		calls += a.maybe(fmt.Sprintf("x = f%d(&s, x);", i))
	}
	return text + "int main(void) { struct state s = {0}; unsigned x = 1;\n" + calls +
		"\nprintf(\"%u %u %u\\n\", x, s.sum, (unsigned)sizeof s); return 0; }\n"
}

var (
	optionTest = regexp.MustCompile(`defined\((O\d)\)|feature = "(O\d)"|(O\d) = 1`)
	directive  = regexp.MustCompile(`^(?:#|\{\$)(ifdef|ifndef|if|else|end if|endif) ?(.*?)(?: then|\}|;)?$`)
	attribute  = regexp.MustCompile(`^ *#\[cfg\((.*feature.*)\)\]$`)
	listCall   = regexp.MustCompile(`(all|any)\(([^()]*)\)`)
	notCode    = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|.)'|//.*`)
	opening    = regexp.MustCompile(`[(\[{]`)
	closing    = regexp.MustCompile(`[)\]}]`)
	cfgMacro   = regexp.MustCompile(`cfg!\(([^{]*)\) `)
	longCfg    = regexp.MustCompile(`(?s)#\[cfg\([^\]]*\)\]`)
)

// holds evaluates a condition of any target by respelling it as Go.
func holds(t *testing.T, condition string, c variants.Combination) bool {
	condition = regexp.MustCompile(`(O\d) = 0`).ReplaceAllString(condition, "!$1 = 1")
	condition = optionTest.ReplaceAllStringFunc(condition, func(test string) string {
		return fmt.Sprint(c[test[strings.IndexByte(test, 'O')+1]-'0'] == 1)
	})
	condition = strings.NewReplacer("not(true)", "false", "not(false)", "true",
		"not ", "!", " and ", "&&", " or ",
		"||").
		Replace(condition)
	for listCall.MatchString(condition) {
		condition = listCall.ReplaceAllStringFunc(condition, func(call string) string {
			if strings.HasPrefix(call, "all") {
				return fmt.Sprint(!strings.Contains(call, "false"))
			}
			return fmt.Sprint(strings.Contains(call, "true"))
		})
	}
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, condition)
	must(t, err)
	return constant.BoolVal(result.Value)
}

func underDirectives(t *testing.T, text string, c variants.Combination) (kept string) {
	var open []bool
	for line := range strings.Lines(text) {
		switch d := directive.FindStringSubmatch(strings.TrimSpace(line)); {
		case d == nil && !slices.Contains(open, false) && !strings.Contains(line, "build_options"):
			kept += line
		case d == nil:
		case d[1] == "if":
			open = append(open, holds(t, d[2], c))
		case d[1] == "else":
			open[len(open)-1] = !open[len(open)-1]
		case strings.HasPrefix(d[1], "end"):
			open = open[:len(open)-1]
		default:
			open = append(open, holds(t, "defined("+d[2]+")", c) == (d[1] == "ifdef"))
		}
	}
	return kept
}

func underAttributes(t *testing.T, text string, c variants.Combination) (kept string) {
	text = longCfg.ReplaceAllStringFunc(text, func(cfg string) string { return strings.Join(strings.Fields(cfg), " ") })
	text = cfgMacro.ReplaceAllStringFunc(text, func(call string) string {
		return fmt.Sprint(holds(t, strings.Join(strings.Fields(cfgMacro.FindStringSubmatch(call)[1]), " "), c))
	})
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		cfg := attribute.FindStringSubmatch(lines[i])
		if cfg == nil {
			kept += lines[i] + "\n"
			continue
		}
		end := i
		for depth, code := 0, ""; depth > 0 || !strings.ContainsAny(code[max(0, len(code)-1):], ";,}"); {
			end++
			code = strings.TrimSpace(notCode.ReplaceAllString(lines[end], ""))
			depth += len(opening.FindAllString(code, -1)) - len(closing.FindAllString(code, -1))
		}
		if !holds(t, cfg[1], c) {
			i = end
		}
	}
	return kept
}

var (
	rustExtras = regexp.MustCompile(`(?m)//.*|^use [^;]*;|#\[allow\([^\]]*\]|\b(pub|mut) |[{},]`)
	spaces     = regexp.MustCompile(`\s+`)
)

// projection gives what a combination sees of a file, without white space. In Rust it also leaves out what merging
// regroups: comments, imports, commas, braces, and the marks that rows share. Building the result checks those.
func projection(t *testing.T, file backends.File, c variants.Combination) string {
	if path.Ext(file.Path) == ".rs" {
		return spaces.ReplaceAllString(rustExtras.ReplaceAllString(underAttributes(t, file.Text, c), ""), "")
	}
	return spaces.ReplaceAllString(underDirectives(t, file.Text, c), "")
}

// checkProjection compares what a combination sees of the merged files with its own.
func checkProjection(t *testing.T, merged, own []backends.File, c variants.Combination) {
	t.Helper()
	for _, file := range own {
		if !slices.Contains([]string{".c", ".rs", ".adb", ".pas"}, path.Ext(file.Path)) ||
			strings.Contains(file.Path, "build_options") {
			continue
		}
		both := merged[slices.IndexFunc(merged, func(f backends.File) bool { return f.Path == file.Path })]
		if projection(t, both, c) != projection(t, file, c) {
			t.Fatalf("combination %v: %s is\n%s\nbut merged\n%s", c, file.Path, file.Text, both.Text)
		}
	}
}

func eachProgram(t *testing.T, test func(t *testing.T, g backends.Generator, file string, seed uint64)) {
	inEachTarget(t, func(t *testing.T, g backends.Generator) {
		for seed := range uint64(*seeds) {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				test(t, g, write(t, author{rand.New(rand.NewPCG(seed, 0))}.program()), seed)
			})
		}
	})
}

// A combination's own translation is the one with the decisions that hold for all. That it is right in each is tested
// in C, which builds fastest, and in one for each program in the other targets.
func TestProjection(t *testing.T) {
	eachProgram(t, func(t *testing.T, g backends.Generator, file string, seed uint64) {
		var alone func(variants.Combination) ([]backends.File, error)
		r, messages := attemptBy(t,
			func(p *project.Project, o driver.Options, options []variants.Option, diags *diag.List) (r *vary.Result) {
				r, alone = vary.TranslateEach(p, o, options, diags)
				return r
			}, g, file, switches(3)...)
		if r == nil || reasons(r) != nil {
			t.Fatal(messages, reasons(r))
		}
		trials := r.Trials()
		for _, c := range trials {
			own, err := alone(c)
			must(t, err)
			checkProjection(t, r.Translations[0].Output.Files, own, c)
		}
		if g.Name() != "c" {
			trials = trials[seed%8:][:1]
		}
		compare(t, r, file, trials...)
	})
}

// Without a joint program, a combination's own translation is the one that it gets without --vary.
func TestProjectionOfSeparateTranslations(t *testing.T) {
	eachProgram(t, func(t *testing.T, g backends.Generator, file string, _ uint64) {
		r, messages := attemptBy(t, vary.TranslateApart, g, file, switches(3)...)
		if r == nil {
			t.Fatal(messages)
		}
		for _, c := range r.Trials() {
			options := difftest.New(t, "prog", file).Options(g)
			options.Flags = append(options.Flags, c.Defines(r.Options)...)
			options.Elsewhere = func(pos source.Pos) bool {
				return !strings.Contains(textOf(r), fmt.Sprintf("(input.c:%d)", pos.Line()))
			}
			checkProjection(t, r.Translations[0].Output.Files, difftest.Translate(t, options).Output.Files, c)
		}
	})
}
