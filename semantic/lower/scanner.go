package lower

import (
	"math"

	"xlate/semantic/ir"
	"xlate/support/source"
)

// scanner writes the functions that do scanf's steps as glibc does, on top of the target's way to read a byte.
// Each tells whether it succeeded.
type scanner struct{ *lowering }

// Values of the byte that has been looked at, but not taken.
const endOfInput, notLookedAt = -1, -2

// scan gives the test that does the steps in turn, until one fails.
func (s scanner) scan(pos source.Pos, steps []scanStep) (all ir.Expr) {
	for _, step := range steps {
		var f *ir.Func
		args := []ir.Expr{step.target}
		switch step.verb {
		case 0:
			f, args = s.literal(), []ir.Expr{character(byte(step.number))}
		case ' ':
			f, args = s.space(), nil
		case 'c':
			f = s.char()
		case 's':
			f = s.word()
			if step.number == 0 {
				step.number = -1
			}
			args = append(args, number(step.number))
		default:
			f = s.integer(ir.Elem(step.target.Type()), step.verb == 'd')
		}
		for i, arg := range args {
			args[i] = ir.Convert(arg, f.Params[i].Type)
		}
		if call := ir.NewCall(pos, f, args...); all == nil {
			all = call
		} else {
			all = ir.NewBinary(ir.LogicalAnd, all, call)
		}
	}
	return all
}

func (s scanner) function(name string, result ir.Type, write func(r *routine)) *ir.Func {
	f := s.supportFunc(name, result, write)
	f.Inline = false
	return f
}

func (s scanner) lookahead() ir.Expr {
	return ir.Ref(nowhere, s.supportSymbol("next_input", func() ir.Symbol {
		v := ir.NewTemp(nowhere, "next_input", ir.Int)
		v.Storage, v.Defined, v.Init = ir.Global, true, number(notLookedAt)
		return v
	}).(*ir.Var))
}

func (s scanner) peek() ir.Expr {
	return ir.NewCall(nowhere, s.function("peek_input", ir.Int, func(r *routine) {
		next := s.lookahead()
		r.add(when(apply(ir.Eq, next, number(notLookedAt)), set(next, builtin(nowhere, ir.ReadByte, ir.Int))),
			r.result(next))
	}))
}

// take is getchar. The end of the input stays.
func (s scanner) take(pos source.Pos) ir.Expr {
	return ir.NewCall(pos, s.function("take_input", ir.Int, func(r *routine) {
		taken := r.local("taken", ir.Int, s.peek())
		r.add(when(apply(ir.Ne, taken, number(endOfInput)), set(s.lookahead(), number(notLookedAt))), r.result(taken))
	}))
}

func character(code byte) ir.Expr {
	lit := ir.NewInt(nowhere, ir.Int, int64(code))
	if code > ' ' && code < 0x7f && code != '\'' && code != '\\' {
		lit.Text = "'" + string(rune(code)) + "'"
	}
	return lit
}

func (s scanner) nextIn(low, high ir.Expr) ir.Expr {
	return apply(ir.LogicalAnd, apply(ir.Ge, s.peek(), low), apply(ir.Le, s.peek(), high))
}

func (s scanner) atSpace() ir.Expr {
	return apply(ir.LogicalOr, apply(ir.Eq, s.peek(), number(' ')), s.nextIn(number('\t'), number('\r')))
}

func (s scanner) atEnd() ir.Expr { return apply(ir.Eq, s.peek(), number(endOfInput)) }

func truth(r *routine, value bool) ir.Stmt { return r.result(ir.NewBool(nowhere, value)) }

func while(cond ir.Expr, body ...ir.Stmt) ir.Stmt {
	loop := forever(nowhere, nil, body...)
	loop.Cond = cond
	return loop
}

func (s scanner) space() *ir.Func {
	return s.function("read_space", ir.Bool, func(r *routine) {
		r.add(while(s.atSpace(), ir.Do(s.take(nowhere))), truth(r, true))
	})
}

func (s scanner) skipSpace() ir.Stmt { return ir.Do(ir.NewCall(nowhere, s.space())) }

func (s scanner) literal() *ir.Func {
	return s.function("read_literal", ir.Bool, func(r *routine) {
		r.add(when(apply(ir.Ne, s.peek(), r.param("wanted", ir.Int)), truth(r, false)), ir.Do(s.take(nowhere)),
			truth(r, true))
	})
}

func (s scanner) char() *ir.Func {
	return s.function("read_char", ir.Bool, func(r *routine) {
		target := ir.NewDeref(r.param("target", ir.PointerTo(ir.Char)))
		r.add(when(s.atEnd(), truth(r, false)), set(target, as(s.take(nowhere), ir.Char)), truth(r, true))
	})
}

func (s scanner) word() *ir.Func {
	return s.function("read_word", ir.Bool, func(r *routine) {
		text, limit := r.param("text", ir.PointerTo(ir.Char)), r.param("limit", ir.Long)
		r.add(s.skipSpace(), when(s.atEnd(), truth(r, false)))
		length := r.local("length", ir.Long, number(0))
		next := &ir.Index{ExprInfo: ir.At(nowhere, ir.Char), X: text, At: length}
		r.add(
			while(apply(ir.LogicalAnd, apply(ir.Ne, length, limit), ir.Negate(s.atEnd()), ir.Negate(s.atSpace())),
				set(next, as(s.take(nowhere), ir.Char)), set(length, apply(ir.Add, length, number(1)))),
			set(next, as(number(0), ir.Char)), truth(r, true))
	})
}

// integer stores the low bits of a number that has been read as a long or an unsigned long.
func (s scanner) integer(t ir.Type, signed bool) *ir.Func {
	name := "read_" + typeWord(t)
	if signed != ir.IsSigned(t) {
		name += map[bool]string{true: "_as_signed", false: "_as_unsigned"}[signed]
	}
	t = ir.BasicOf(t)
	return s.function(name, ir.Bool, func(r *routine) {
		target, value := ir.NewDeref(r.param("target", ir.PointerTo(t))), r.local("value", ir.ULong, number(0))
		read := ir.NewCall(nowhere, s.number(), ir.NewAddress(ir.Clone(value)), ir.NewBool(nowhere, signed))
		r.add(when(ir.Negate(read), truth(r, false)), set(target, as(value, t)), truth(r, true))
	})
}

// number gives the nearest limit for a number that is out of range, like strtol and strtoul.
func (s scanner) number() *ir.Func {
	return s.function("read_number", ir.Bool, func(r *routine) {
		target, signed := ir.NewDeref(r.param("target", ir.PointerTo(ir.ULong))), r.param("signed", ir.Bool)
		sign := func(code byte) ir.Expr { return ir.NewCall(nowhere, s.literal(), character(code)) }
		atDigit, ten := s.nextIn(character('0'), character('9')), number(10)
		r.add(s.skipSpace())
		negative := r.local("negative", ir.Bool, sign('-'))
		r.add(when(ir.Negate(negative), ir.Do(sign('+'))), when(ir.Negate(ir.Clone(atDigit)), truth(r, false)))
		limit := r.local("limit", ir.ULong, ir.NewInt(nowhere, ir.ULong, -1))
		r.add(when(signed, set(limit, apply(ir.Add, ir.NewInt(nowhere, ir.ULong, math.MaxInt64), negative))))
		value, fits, digit := r.local("value", ir.ULong, number(0)), r.local("fits", ir.Bool, number(1)),
			r.local("digit", ir.ULong, number(0))
		r.add(
			while(atDigit,
				set(digit, as(apply(ir.Sub, s.take(nowhere), character('0')), ir.ULong)),
				set(fits, apply(ir.LogicalAnd, fits,
					apply(ir.Le, value, apply(ir.Div, apply(ir.Sub, limit, digit), ten)))),
				set(value, apply(ir.Add, apply(ir.Mul, value, ten), digit))),
			when(negative, set(value, negated(value))),
			otherwise(when(fits, set(target, value)), set(target, limit)), truth(r, true))
	})
}
