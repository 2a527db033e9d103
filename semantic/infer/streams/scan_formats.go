package streams

import (
	"regexp"
	"strconv"
	"strings"

	"xlate/semantic/ir"
)

// scanDirective matches the parts of a format of scanf that a scanStep can stand for.
var scanDirective = regexp.MustCompile(`^(?:(\s|\v)[\s\v]*|[^%]|%(hh|h|ll|l|z|j|t)?([du])|%(c)|%([1-9]\d{0,8})?(s))`)

// scanStep is one part of a format. Verb is that of a conversion, ' ' for white space, or 0 for a literal byte.
type scanStep struct {
	verb   byte
	number int64 // the literal byte, or the most bytes that a word may have; 0 is any
	target ir.Expr
}

// readCall gives the arguments of a call that reads standard input, without the stream.
func readCall(x ir.Expr, direct string, viaStream ...string) (args []ir.Expr, ok bool) {
	call, _ := x.(*ir.Call)
	if call == nil || call.Callee() == nil || call.Callee().Defined {
		return nil, false
	}
	for _, name := range viaStream {
		if call.Callee().Name == name && len(call.Args) > 0 && isStream(call.Args[0], "stdin") {
			return call.Args[1:], true
		}
	}
	return call.Args, call.Callee().Name == direct
}

// stepsOf takes the arguments of scanf apart, or says why it cannot.
func stepsOf(args []ir.Expr) (steps []scanStep, obstacle string) {
	rest, ok := "", len(args) > 0
	if ok {
		rest, ok = ir.LiteralText(args[0])
	}
	if !ok || rest == "" {
		return nil, "has a format that is empty or not a string literal"
	}
	for args = args[1:]; rest != ""; {
		m := scanDirective.FindStringSubmatch(rest)
		switch {
		case m == nil:
			end := strings.IndexAny(rest+"n", "diouxXeEfFgGaAcspn]")
			return nil, "has the conversion " + strconv.Quote(rest[:min(end+1, len(rest))])
		case m[1] != "":
			steps = append(steps, scanStep{verb: ' '})
		case rest[0] != '%':
			steps, m[0] = append(steps, scanStep{number: int64(rest[0])}), rest[:1]
		default:
			step := scanStep{verb: m[0][len(m[0])-1]}
			step.number, _ = strconv.ParseInt(m[5], 10, 64)
			if len(args) == 0 || !takes(step.verb, m[2], args[0].Type()) {
				return nil, "has no argument of the type that " + m[0] + " needs"
			}
			if len(steps) > 0 && !isFixedAddress(args[0]) {
				return nil, "has an argument that reading might change or skip"
			}
			if n := len(steps); n > 0 && steps[n-1].verb == ' ' && step.verb != 'c' {
				steps = steps[:n-1] // the conversion skips white space itself
			}
			step.target, args = args[0], args[1:]
			steps = append(steps, step)
		}
		rest = rest[len(m[0]):]
	}
	if len(args) > 0 {
		return nil, "has more arguments than conversions"
	}
	return steps, ""
}

func takes(verb byte, length string, pointer ir.Type) bool {
	size := int64(1)
	if verb == 'd' || verb == 'u' {
		size = sizeForLength(length)
	}
	if !ir.IsPointer(pointer) {
		return false
	}
	t := ir.Elem(pointer)
	return ir.IsInteger(t) && !ir.IsBool(t) && ir.Size(t) == size && ir.QualsOf(t) == 0
}

// isFixedAddress tells whether e has no effect, and reads nothing but locals that no pointer reaches.
func isFixedAddress(e ir.Expr) bool {
	var place func(ir.Expr) bool
	place = func(e ir.Expr) bool {
		switch x := e.(type) {
		case *ir.Member:
			return place(x.X)
		case *ir.Deref:
			return isFixedAddress(x.X)
		case *ir.Index:
			return isFixedAddress(x.At) && (ir.IsArray(x.X.Type()) && place(x.X) || isFixedAddress(x.X))
		}
		return ir.IsNode[*ir.VarRef](e)
	}
	switch x := e.(type) {
	case *ir.AddressOf:
		return place(x.X)
	case *ir.Decay:
		return place(x.X)
	case *ir.Cast:
		return isFixedAddress(x.X)
	case *ir.Offset:
		return isFixedAddress(x.Ptr) && isFixedAddress(x.Count)
	case *ir.Binary:
		return isFixedAddress(x.X) && isFixedAddress(x.Y)
	case *ir.VarRef:
		return (x.Var.Storage == ir.Automatic || x.Var.Storage == ir.Parameter) && !x.Var.AddressTaken &&
			!ir.IsVolatile(x)
	}
	_, constant := ir.ConstInt(e)
	return constant
}

// conversionCount gives what scanf returns when all the steps succeed, or 0 if it may also return that when they
// do not.
func conversionCount(steps []scanStep) (count int64) {
	endsInLiteral := false
	for _, step := range steps {
		if step.target != nil {
			count++
		}
		endsInLiteral = step.verb == 0 || endsInLiteral && step.verb == ' '
	}
	if endsInLiteral {
		return 0
	}
	return count
}
