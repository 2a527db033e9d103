package backends

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// Each runs work on all items in parallel, and raises a panic of theirs in the caller.
func Each[T any](items []T, workers int, work func(T)) {
	var group errgroup.Group
	group.SetLimit(max(workers, 1))
	for _, item := range items {
		group.Go(func() (fault error) {
			defer func() { fault, _ = recover().(error) }()
			defer ir.Blame(source.Pos{})
			work(item)
			return nil
		})
	}
	if fault := group.Wait(); fault != nil {
		panic(fault)
	}
}

// StartAndEnd gives the constructors and the destructors of a program, each in the order in which they run.
func StartAndEnd(p *ir.Program) (constructors, destructors []*ir.Func) {
	for f := range p.Funcs {
		if f.Constructor != 0 {
			constructors = append(constructors, f)
		}
		if f.Destructor != 0 {
			destructors = append(destructors, f)
		}
	}
	slices.SortStableFunc(constructors, func(a, b *ir.Func) int { return cmp.Compare(a.Constructor, b.Constructor) })
	slices.SortStableFunc(destructors, func(a, b *ir.Func) int { return cmp.Compare(a.Destructor, b.Destructor) })
	slices.Reverse(destructors)
	return constructors, destructors
}

// Radix gives the base in which C spelled an integer, and its digits without prefix, suffix or sign.
func Radix(lit *ir.IntLit) (base int, digits string) {
	text, magnitude := strings.TrimRight(lit.Text, "uUlL"), uint64(lit.Value)
	if IsNegative(lit) {
		magnitude, text = -magnitude, ""
	}
	switch lower := strings.ToLower(text); {
	case strings.HasPrefix(lower, "0x"):
		return 16, text[2:]
	case strings.HasPrefix(lower, "0b"):
		return 2, text[2:]
	case strings.HasPrefix(lower, "0") && magnitude > 7:
		return 8, text[1:]
	}
	return 10, strconv.FormatUint(magnitude, 10)
}

// IsNegative tells whether the value of a literal is below zero.
func IsNegative(lit *ir.IntLit) bool { return lit.Value < 0 && ir.IsSigned(lit.T) }

// Character gives the ASCII code of a literal that C spelled as a character.
func Character(lit *ir.IntLit) (code byte, ok bool) {
	return byte(lit.Value), ir.IsCharacter(lit)
}

// Elements gives the values of a string's elements, without the terminator.
func Elements(lit *ir.StringLit) []uint64 {
	size := int(ir.Size(ir.Elem(lit.T)))
	codes := make([]uint64, len(lit.Value)/size)
	for i := range len(lit.Value) {
		codes[i/size] |= uint64(lit.Value[i]) << (8 * (i % size))
	}
	return codes
}

// ElseIf gives the If that is all of an else branch, or nil. Comments before it belong above its test.
func ElseIf(block *ir.Block) (next *ir.If, before, after []ir.Stmt) {
	if code := ir.Code(block.Stmts); len(code) == 1 && block.Label == nil {
		next, _ = code[0].(*ir.If)
		if next != nil {
			i := slices.Index(block.Stmts, code[0])
			return next, block.Stmts[:i], block.Stmts[i+1:]
		}
	}
	return nil, nil, nil
}
