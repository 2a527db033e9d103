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
	"xlate/internal/difftest"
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
		"struct state { " + a.maybe("long spare;") + " word sum; };\n"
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

func TestProjection(t *testing.T) {
	inEachTarget(t, func(t *testing.T, g backends.Generator) {
		for seed := range uint64(*seeds) {
			file := write(t, author{rand.New(rand.NewPCG(seed, 0))}.program())
			r := translate(t, g, file, switches(3)...)
			merged := r.Translations[0].Output.Files
			for _, c := range r.Accepted {
				options := difftest.New(t, "prog", file).Options(g)
				options.Flags = append(options.Flags, c.Defines(r.Options)...)
				options.Elsewhere = func(pos source.Pos) bool {
					place := fmt.Sprintf("(input.c:%d)", pos.Line())
					return !slices.ContainsFunc(merged, func(f backends.File) bool {
						return strings.Contains(f.Text, place)
					})
				}
				for _, own := range difftest.Translate(t, options).Output.Files {
					if !slices.Contains([]string{".c", ".rs", ".adb", ".pas"}, path.Ext(own.Path)) {
						continue
					}
					both := merged[slices.IndexFunc(merged, func(f backends.File) bool { return f.Path == own.Path })]
					if projection(t, both, c) != projection(t, own, c) {
						t.Fatalf("seed %d, combination %v: %s is\n%s\nbut merged\n%s", seed, c, own.Path, own.Text,
							both.Text)
					}
				}
			}
			compare(t, r, file, r.Accepted[seed%8])
		}
	})
}
