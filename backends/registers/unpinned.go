package registers

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// Unpinned gives the asm statement f for a language that has gcc's constraints, but no variables in named registers.
// Such an operand gets the constraint for its register or, if there is none, is moved there and back by the template.
func Unpinned(f *ir.Func) (ir.Assembly, bool) {
	a := *f.Assembly
	a.Operands, a.Clobbers = slices.Clone(a.Operands), slices.Clone(a.Clobbers)
	var before, after string
	for i, o := range a.Operands {
		if o.Register == "" || o.InMemory || o.Immediate || tiedTo(o) >= 0 {
			continue
		}
		modes := strings.TrimRightFunc(o.Constraint, func(r rune) bool { return !strings.ContainsRune("=+&%", r) })
		if letter := letterOf(o.Register); letter != "" {
			a.Operands[i].Constraint = modes + letter
			continue
		}
		register, in, out := moves(o.Register, i)
		if t := ir.OperandType(f, i); register == "" || ir.IsFloat(t) || ir.Size(t) > 8 || mentions(f.Assembly, i) {
			return a, false
		}
		isTied := func(other ir.Operand) bool { return tiedTo(other) == i }
		if !o.Output || strings.Contains(modes, "+") || slices.ContainsFunc(a.Operands, isTied) {
			before += in + "\n"
		}
		if o.Output {
			after += "\n" + out
		}
		a.Operands[i].Constraint = modes + "r"
		if !slices.Contains(a.Clobbers, register) {
			a.Clobbers = append(a.Clobbers, register)
		}
	}
	a.Template = before + a.Template + after
	return a, true
}

// tiedTo gives the operand that o shares a register with, or -1.
func tiedTo(o ir.Operand) int {
	_, tied := choices(o)
	return tied
}

// letterOf gives the constraint that allows only this register, or nothing.
func letterOf(name string) string {
	r, known := named(name)
	for letter, only := range byLetter {
		if known && only == r && ir.Platform.IsX86() {
			return string(letter)
		}
	}
	return ""
}

// moves gives the whole of a general register and the instructions between it and operand i, or nothing.
func moves(name string, i int) (register, in, out string) {
	switch r, known := named(name); {
	case ir.Platform.Arch == platform.X8664 && known && !r.IsFloating():
		register = r.Name(8)
		return register, fmt.Sprintf("movq %%q%d, %%%%%s", i, register), fmt.Sprintf("movq %%%%%s, %%q%d", register, i)
	case ir.Platform.Arch == platform.AArch64 && strings.ContainsAny(name[:1], "xwr"):
		register = "x" + name[1:]
		return register, fmt.Sprintf("mov %s, %%x%d", register, i), fmt.Sprintf("mov %%x%d, %s", i, register)
	}
	return "", "", ""
}

// mentions tells whether the template names operand i, or an input that is tied to it.
func mentions(a *ir.Assembly, i int) bool {
	return slices.ContainsFunc(directive.FindAllStringSubmatch(a.Template, -1), func(parts []string) bool {
		used, err := strconv.Atoi(parts[2])
		return err == nil && (used == i || used < len(a.Operands) && tiedTo(a.Operands[used]) == i)
	})
}
