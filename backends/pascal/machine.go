package pascal

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"xlate/backends/registers"
	"xlate/semantic/ir"
)

// foreignSyntax matches what Free Pascal's assembler does not read as gcc's does: directives other than .byte,
// comments, segments, masks, and the x87 instructions, whose operands it may take the other way round.
var foreignSyntax = regexp.MustCompile(`(^|[;:])\s*(\.([^b]|b[^y])|f\w+)|[#{}@]|/[*/]|%[fg]s:`)

// canSay implements target.Target.Says.
func canSay(x *ir.Call) bool {
	if x.Callee().Assembly == nil {
		return false
	}
	plan, ok := registers.For(x.Callee())
	return ok && !plan.HasNamedLabel() && !slices.ContainsFunc(plan.Lines, foreignSyntax.MatchString)
}

var numberedLabel = regexp.MustCompile(`^(\d+):|\b(\d+)([bf])\b`)

// instructions gives one on each line, with names for the labels that gcc's assembler knows by number.
func instructions(lines []string) (named []string) {
	defined := map[string]int{}
	for line := range strings.FieldsFuncSeq(strings.Join(lines, ";"), func(r rune) bool { return r == ';' }) {
		line = numberedLabel.ReplaceAllStringFunc(strings.TrimSpace(line), func(match string) string {
			parts := numberedLabel.FindStringSubmatch(match)
			switch {
			case parts[1] != "":
				defined[parts[1]]++
				return fmt.Sprint(".L", parts[1], "_", defined[parts[1]], ":")
			case parts[3] == "b":
				return fmt.Sprint(".L", parts[2], "_", defined[parts[2]])
			}
			return fmt.Sprint(".L", parts[2], "_", defined[parts[2]]+1)
		})
		named = append(named, line)
	}
	return named
}

// assemble writes the asm statement that the procedure being printed stands for, but for its semicolon.
func (p *printer) assemble() string {
	plan, _ := registers.For(p.function)
	changed := append([]registers.Register{plan.Spare}, plan.Clobbered...)
	var lines []string
	move := func(m registers.Move, format string) {
		place, instruction := p.localName(p.function.Params[m.Param]), "mov"+registers.Suffix(m.Size)
		if m.Register.IsFloating() {
			instruction = map[int64]string{4: "movss", 8: "movsd"}[m.Size]
		}
		if m.Through {
			lines = append(lines, "movq "+place+", %"+plan.Spare.Name(8))
			place = "(%" + plan.Spare.Name(8) + ")"
		}
		lines = append(lines, fmt.Sprintf(format, instruction, place, "%"+m.Register.Name(m.Size)))
		changed = append(changed, m.Register)
	}
	for _, m := range plan.In {
		move(m, "%s %s, %s")
	}
	lines = append(lines, instructions(plan.Lines)...)
	for _, m := range plan.Out {
		move(m, "%[1]s %[3]s, %[2]s")
	}
	var names []string
	for _, r := range slices.Compact(slices.Sorted(slices.Values(changed))) {
		names = append(names, "'"+r.Name(8)+"'")
	}
	p.Raw("{$asmmode att}\nasm\n  " + strings.Join(lines, "\n  "))
	return "end [" + strings.Join(names, ", ") + "]"
}
