package platform

import "fmt"

// Stub is the machine code of a function that C can call with any arguments. It makes a va_list of them all, calls
// a function with the address of that, and leaves its result as it is. The lines are for the GNU assembler.
type Stub struct {
	Before []string
	Call   string // the instruction, which takes the function as its operand
	After  []string
}

// Stub gives the stub for a function whose result comes back in this way.
func (p *Platform) Stub(result Return) Stub {
	switch p.Arch {
	case AArch64:
		return aarch64Stub()
	case I686:
		leave := "ret"
		if result == ThroughArgument {
			leave = "ret $4"
		}
		return Stub{
			[]string{"leal 4(%esp), %eax", "subl $4, %esp", "pushl %eax", "pushl %esp"},
			"call", []string{"addl $12, %esp", leave},
		}
	case ARMHF:
		return Stub{
			[]string{"stmfd sp!, {r0, r1, r2, r3}", "mov r0, sp", "stmfd sp!, {r0, lr}", "mov r0, sp"},
			"bl", []string{"ldr lr, [sp, #4]", "add sp, sp, #24", "bx lr"},
		}
	case X8664:
	}
	return x8664Stub()
}

// The frame holds the registers in its first 176 bytes, and then the va_list.
func x8664Stub() Stub {
	before := []string{"subq $200, %rsp"}
	for i, register := range []string{"rdi", "rsi", "rdx", "rcx", "r8", "r9"} {
		before = append(before, fmt.Sprintf("movq %%%s, %d(%%rsp)", register, 8*i))
	}
	for i := range 8 {
		before = append(before, fmt.Sprintf("movaps %%xmm%d, %d(%%rsp)", i, 48+16*i))
	}
	before = append(before, "leaq 176(%rsp), %rdi", "movl $0, (%rdi)", "movl $48, 4(%rdi)",
		"leaq 208(%rsp), %rax", "movq %rax, 8(%rdi)", "movq %rsp, 16(%rdi)")
	return Stub{before, "call", []string{"addq $200, %rsp", "ret"}}
}

// The frame holds the va_list from byte 16, the vector registers from 48 and the general ones from 176.
func aarch64Stub() Stub {
	before := []string{"stp x29, x30, [sp, #-240]!", "mov x29, sp"}
	for i := 0; i < 8; i += 2 {
		before = append(before, fmt.Sprintf("stp x%d, x%d, [sp, #%d]", i, i+1, 176+8*i),
			fmt.Sprintf("stp q%d, q%d, [sp, #%d]", i, i+1, 48+16*i))
	}
	before = append(before, "add x9, sp, #240", "stp x9, x9, [sp, #16]", "add x9, sp, #176", "str x9, [sp, #32]",
		"movn w9, #63", "movn w10, #127", "stp w9, w10, [sp, #40]", "add x0, sp, #16")
	return Stub{before, "bl", []string{"ldp x29, x30, [sp], #240", "ret"}}
}

// Lines gives all the code, for a function with this name.
func (s Stub) Lines(function string) []string {
	return append(append(s.Before[:len(s.Before):len(s.Before)], s.Call+" "+function), s.After...)
}

// Definition gives the code with the directives that define it as a symbol in the midst of other code.
func (s Stub) Definition(symbol, function string, hidden bool) []string {
	lines := []string{`.pushsection .text.stubs, "ax"`, ".globl " + symbol, ".hidden " + function}
	if hidden {
		lines = append(lines, ".hidden "+symbol)
	}
	lines = append(lines, ".type "+symbol+", %function", ".balign 16", symbol+":")
	return append(append(lines, s.Lines(function)...), ".popsection")
}

// ExtendedComplex tells whether a value of this shape comes back in two registers of the x87 unit.
func (p *Platform) ExtendedComplex(s Shape) bool {
	way, _ := p.Result(s)
	return s.Complex && way == OnX87Stack
}

// FixedLikeVariadic tells whether a function without "..." takes and returns a value of this shape as one with it
// does.
func (p *Platform) FixedLikeVariadic(s Shape) bool { return p.Arch != ARMHF || homogeneous(s) == nil }

// StackAlign gives the alignment that the stack has at every call.
func (p *Platform) StackAlign() int64 { return p.MaxAlign }
