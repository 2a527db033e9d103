package streams

import (
	"math"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/support/source"
)

// scanner writes the functions that do scanf's steps as glibc does, on top of C's own stream.
// Each tells whether it succeeded.
type scanner struct{ program *ir.Program }

const endOfInput = -1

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
			args = append(args, build.Number(step.number))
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

func (s scanner) function(name string, result ir.Type, write func(r *build.Routine)) *ir.Func {
	f := build.SupportFunc(s.program, name, result, write)
	f.Inline = false
	return f
}

func (s scanner) peek() ir.Expr { return operation(build.Nowhere, ir.PeekByte) }

func (s scanner) take() ir.Expr { return operation(build.Nowhere, ir.ReadByte) }

func character(code byte) ir.Expr {
	lit := ir.NewInt(build.Nowhere, ir.Int, int64(code))
	if code > ' ' && code < 0x7f && code != '\'' && code != '\\' {
		lit.Text = "'" + string(rune(code)) + "'"
	}
	return lit
}

func (s scanner) nextIn(low, high ir.Expr) ir.Expr {
	return build.Apply(ir.LogicalAnd, build.Apply(ir.Ge, s.peek(), low), build.Apply(ir.Le, s.peek(), high))
}

func (s scanner) atSpace() ir.Expr {
	return build.Apply(ir.LogicalOr, build.Apply(ir.Eq, s.peek(), build.Number(' ')),
		s.nextIn(build.Number('\t'), build.Number('\r')))
}

func (s scanner) atEnd() ir.Expr { return build.Apply(ir.Eq, s.peek(), build.Number(endOfInput)) }

func truth(r *build.Routine, value bool) ir.Stmt { return r.Result(ir.NewBool(build.Nowhere, value)) }

func while(cond ir.Expr, body ...ir.Stmt) ir.Stmt {
	loop := build.Forever(build.Nowhere, nil, body...)
	loop.Cond = cond
	return loop
}

func (s scanner) space() *ir.Func {
	return s.function("read_space", ir.Bool, func(r *build.Routine) {
		r.Add(while(s.atSpace(), ir.Do(s.take())), truth(r, true))
	})
}

func (s scanner) skipSpace() ir.Stmt { return ir.Do(ir.NewCall(build.Nowhere, s.space())) }

func (s scanner) literal() *ir.Func {
	return s.function("read_literal", ir.Bool, func(r *build.Routine) {
		r.Add(build.When(build.Apply(ir.Ne, s.peek(), r.Param("wanted", ir.Int)), truth(r, false)),
			ir.Do(s.take()),
			truth(r, true))
	})
}

func (s scanner) char() *ir.Func {
	return s.function("read_char", ir.Bool, func(r *build.Routine) {
		target := ir.NewDeref(r.Param("target", ir.PointerTo(ir.PlainChar)))
		r.Add(build.When(s.atEnd(), truth(r, false)), build.Set(target, build.As(s.take(), ir.PlainChar)),
			truth(r, true))
	})
}

func (s scanner) word() *ir.Func {
	return s.function("read_word", ir.Bool, func(r *build.Routine) {
		text, limit := r.Param("text", ir.PointerTo(ir.PlainChar)), r.Param("limit", ir.Long)
		r.Add(s.skipSpace(), build.When(s.atEnd(), truth(r, false)))
		length := r.Local("length", ir.Long, build.Number(0))
		next := &ir.Index{ExprInfo: ir.At(build.Nowhere, ir.PlainChar), X: text, At: length}
		r.Add(
			while(build.Apply(ir.LogicalAnd, build.Apply(ir.Ne, length, limit), ir.Negate(s.atEnd()),
				ir.Negate(s.atSpace())),
				build.Set(next, build.As(s.take(), ir.PlainChar)), build.Set(length,
					build.Apply(ir.Add, length, build.Number(1)))),
			build.Set(next, build.As(build.Number(0), ir.PlainChar)), truth(r, true))
	})
}

// integer stores the low bits of a number that has been read as a long or an unsigned long.
func (s scanner) integer(t ir.Type, signed bool) *ir.Func {
	name := "read_" + build.TypeWord(t)
	if signed != ir.IsSigned(t) {
		name += map[bool]string{true: "_as_signed", false: "_as_unsigned"}[signed]
	}
	t = ir.BasicOf(t)
	word := ir.ULong
	if ir.Size(t) > word.Size {
		word = ir.UInt64
	}
	return s.function(name, ir.Bool, func(r *build.Routine) {
		target, value := ir.NewDeref(r.Param("target", ir.PointerTo(t))), r.Local("value", word, build.Number(0))
		read := ir.NewCall(build.Nowhere, s.number(word), ir.NewAddress(ir.Clone(value)),
			ir.NewBool(build.Nowhere, signed))
		r.Add(build.When(ir.Negate(read), truth(r, false)), build.Set(target, build.As(value, t)), truth(r, true))
	})
}

// number gives the nearest limit for a number that is out of range, like strtol and strtoul.
func (s scanner) number(word *ir.Basic) *ir.Func {
	name, spare := "read_number", 64-8*word.Size
	if word != ir.ULong {
		name = "read_wide_number"
	}
	return s.function(name, ir.Bool, func(r *build.Routine) {
		target, signed := ir.NewDeref(r.Param("target", ir.PointerTo(word))), r.Param("signed", ir.Bool)
		sign := func(code byte) ir.Expr { return ir.NewCall(build.Nowhere, s.literal(), character(code)) }
		atDigit, ten := s.nextIn(character('0'), character('9')), build.Number(10)
		r.Add(s.skipSpace())
		negative := r.Local("negative", ir.Bool, sign('-'))
		r.Add(build.When(ir.Negate(negative), ir.Do(sign('+'))),
			build.When(ir.Negate(ir.Clone(atDigit)), truth(r, false)))
		limit := r.Local("limit", word, ir.NewInt(build.Nowhere, word, int64(uint64(math.MaxUint64)>>spare)))
		r.Add(build.When(signed, build.Set(limit,
			build.Apply(ir.Add, ir.NewInt(build.Nowhere, word, math.MaxInt64>>spare), negative))))
		value, fits, digit := r.Local("value", word, build.Number(0)), r.Local("fits", ir.Bool, build.Number(1)),
			r.Local("digit", word, build.Number(0))
		r.Add(
			while(atDigit,
				build.Set(digit, build.As(build.Apply(ir.Sub, s.take(), character('0')), word)),
				build.Set(fits, build.Apply(ir.LogicalAnd, fits,
					build.Apply(ir.Le, value, build.Apply(ir.Div, build.Apply(ir.Sub, limit, digit), ten)))),
				build.Set(value, build.Apply(ir.Add, build.Apply(ir.Mul, value, ten), digit))),
			build.When(negative, build.Set(value, build.Negated(value))),
			build.Else(build.When(fits, build.Set(target, value)), build.Set(target, limit)), truth(r, true))
	})
}
