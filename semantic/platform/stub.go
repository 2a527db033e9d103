package platform

import (
	"fmt"
	"slices"
)

// Stub is a function in machine code, as lines for the GNU assembler.
type Stub struct {
	Purpose string // a sentence for a comment
	Before  []string
	Call    string // if it calls a function by name: the instruction, which takes that as its operand
	After   []string
}

// EntryStub gives a function that C can call with any arguments. It makes a va_list of them all, calls a function
// with the address of that, and leaves its result as it is. result is nil for void. The Pieces of a result that is
// InQuads are taken from the start of the list's Floating bank instead.
func (p *Platform) EntryStub(result *Shape) *Stub {
	stub := p.entryCode(result)
	stub.Purpose = "Makes a va_list of all the arguments."
	return &stub
}

func (p *Platform) entryCode(result *Shape) Stub {
	way := InRegisters
	if result != nil {
		way, _ = p.Result(*result)
	}
	switch p.Arch {
	case AArch64:
		return aarch64Stub(result != nil && p.InQuads(*result))
	case I686:
		leave := "ret"
		if way == ThroughArgument {
			leave = "ret $4"
		}
		return Stub{
			Before: []string{"leal 4(%esp), %eax", "subl $4, %esp", "pushl %eax", "pushl %esp"},
			Call:   "call", After: []string{"addl $12, %esp", leave},
		}
	case ARMHF:
		return Stub{
			Before: []string{"stmfd sp!, {r0, r1, r2, r3}", "mov r0, sp", "stmfd sp!, {r0, lr}", "mov r0, sp"},
			Call:   "bl", After: []string{"ldr lr, [sp, #4]", "add sp, sp, #24", "bx lr"},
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
	return Stub{Before: before, Call: "call", After: []string{"addq $200, %rsp", "ret"}}
}

// The frame holds the va_list from byte 16, the vector registers from 48 and the general ones from 176.
func aarch64Stub(quads bool) Stub {
	before := []string{"stp x29, x30, [sp, #-240]!", "mov x29, sp"}
	for i := 0; i < 8; i += 2 {
		before = append(before, fmt.Sprintf("stp x%d, x%d, [sp, #%d]", i, i+1, 176+8*i),
			vectorPair("stp", i, stackPointer, 48+16*i))
	}
	before = append(before, "add x9, sp, #240", "stp x9, x9, [sp, #16]", "add x9, sp, #176", "str x9, [sp, #32]",
		"movn w9, #63", "movn w10, #127", "stp w9, w10, [sp, #40]", "add x0, sp, #16")
	var after []string
	if quads {
		after = []string{vectorPair("ldp", 0, stackPointer, 48), vectorPair("ldp", 2, stackPointer, 80)}
	}
	return Stub{Before: before, Call: "bl", After: append(after, "ldp x29, x30, [sp], #240", "ret")}
}

const stackPointer = 31

// vectorPair encodes stp or ldp of two whole vector registers, which Free Pascal's assembler does not know.
func vectorPair(operation string, first, base, offset int) string {
	code := map[string]int64{"stp": 0xad000000, "ldp": 0xad400000}[operation]
	code |= int64(offset/16<<15 | (first+1)<<10 | base<<5 | first)
	return fmt.Sprintf(".long %#x // %s q%d, q%d", code, operation, first, first+1)
}

// InQuads tells whether a value travels in whole vector registers, as a long double does on aarch64.
func (p *Platform) InQuads(s Shape) bool {
	pieces := p.Argument(s).Pieces
	return len(pieces) > 0 && pieces[0].Size == QuadSize
}

// QuadSize is the size of a Quad and of a vector register.
const QuadSize = 16

// The parts of a call's description, as CallStub reads it, by their offsets.
const (
	CallGeneral   = 0   // eight words for the General registers; afterwards, the first two hold a result
	CallFloating  = 64  // eight whole Floating registers; afterwards, the first four hold a result
	CallResult    = 192 // the address for a result that comes back ThroughRegister
	CallFunction  = 200
	CallStack     = 208 // the address of what goes on the stack
	CallStackSize = 216 // a multiple of StackAlign
	CallSize      = 224
)

// CallStub gives a function for aarch64 that takes the address of a call's description, and makes that call.
func CallStub() *Stub {
	const description = 19
	code := []string{
		"stp x29, x30, [sp, #-32]!", "mov x29, sp", "str x19, [sp, #16]", "mov x19, x0",
		"ldp x9, x10, [x19, #208]", "add x9, x9, x10", "cbz x10, .Lcopied",
		".Lcopy:", "ldp x11, x12, [x9, #-16]!", "stp x11, x12, [sp, #-16]!", "sub x10, x10, #16", "cbnz x10, .Lcopy",
		".Lcopied:",
	}
	for i := 0; i < 8; i += 2 {
		code = append(code, fmt.Sprintf("ldp x%d, x%d, [x19, #%d]", i, i+1, CallGeneral+8*i),
			vectorPair("ldp", i, description, CallFloating+QuadSize*i))
	}
	code = append(code, "ldp x8, x9, [x19, #192]", "blr x9", "stp x0, x1, [x19]",
		vectorPair("stp", 0, description, CallFloating), vectorPair("stp", 2, description, CallFloating+2*QuadSize),
		"mov sp, x29", "ldr x19, [sp, #16]", "ldp x29, x30, [sp], #32", "ret")
	return &Stub{Purpose: "Makes a call from a description of its registers and its stack.", Before: code}
}

// Lines gives all the code, for a function with this name.
func (s Stub) Lines(function string) []string {
	if s.Call == "" {
		return s.Before
	}
	return slices.Concat(s.Before, []string{s.Call + " " + function}, s.After)
}

// Definition gives the code with the directives that define it as a symbol in the midst of other code.
func (s Stub) Definition(symbol, function string, hidden bool) []string {
	lines := []string{`.pushsection .text.stubs, "ax"`, ".globl " + symbol}
	if s.Call != "" {
		lines = append(lines, ".hidden "+function)
	}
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
func (p *Platform) FixedLikeVariadic(s Shape) bool {
	return p.Arch != ARMHF || p.SoftFloat || homogeneous(s) == nil
}

// FloatingBytesOnARM is the room in the floating registers that take arguments there.
const FloatingBytesOnARM = 64

// StackAlign gives the alignment that the stack has at every call.
func (p *Platform) StackAlign() int64 { return p.MaxAlign }
