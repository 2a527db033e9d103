package rust

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"xlate/backends/layout"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// runtimeImports are the functions of the C library that the runtime declares with types of its own.
var runtimeImports = strings.Fields(`fflush flockfile funlockfile fputc fwrite getc ungetc snprintf strnlen
	__assert_fail`)

var streamOperations = map[ir.BuiltinOp]string{
	ir.ReadByte: "getchar", ir.PeekByte: "peek_input", ir.FlushOutput: "flush_stdout", ir.FlushErrors: "flush_stderr",
}

// fitsStr tells whether text can stand in a literal of type &str.
func fitsStr(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool {
		return r >= utf8.RuneSelf && !unicode.IsPrint(r)
	})
}

func (p *printer) print(s *ir.Print) {
	name := "print"
	if s.Errors {
		name = "eprint"
	}
	if p.forwardedFrom(s) >= 0 {
		p.w.Line(p.crtType(partStdio, name) + "!(" + p.forward(s, func() []string {
			format, args := p.format(s.Items)
			return append([]string{p.quoted("", format)}, args...)
		}) + ");")
		return
	}
	if item := s.Items[0]; len(s.Items) == 1 && item.Verb == 'c' && item.Width == 0 && item.IsPlain() && !s.Errors {
		p.w.Line(call(p.crt(partStdio, "putchar"), p.to(item.Value, ir.UChar, coerced).text).text + ";")
		return
	}
	format, args := p.format(s.Items)
	if line, ends := strings.CutSuffix(format, "\n"); ends {
		name, format = name+"ln", line
	}
	if format != "" {
		args = append([]string{p.quoted("", format)}, args...)
	}
	p.w.Line(call(p.crtType(partStdio, name)+"!", args...).text + ";")
}

func (p *printer) format(items []*ir.PrintItem) (format string, args []string) {
	for _, item := range items {
		if item.Value == nil {
			format, args = p.printedLiteral(item.Text, format, args)
			continue
		}
		argument, spec, named := p.printed(item, isExposedIn(items, item.Value))
		if spec != "" {
			spec = ":" + spec
		}
		if named {
			spec = argument + spec
		} else {
			args = append(args, argument)
		}
		format += "{" + spec + "}"
	}
	return format, args
}

// printedLiteral adds text to a format. A line with bytes that are no printable UTF-8 becomes an argument.
func (p *printer) printedLiteral(text, format string, args []string) (string, []string) {
	for line := range strings.Lines(text) {
		if fitsStr(line) {
			format += strings.NewReplacer("{", "{{", "}", "}}").Replace(line)
			continue
		}
		bytes := strings.TrimSuffix(line, "\n")
		format += "{}" + line[len(bytes):]
		args = append(args, call(p.crt(partText, "text"), p.quoted("c", bytes)).text)
	}
	return format, args
}

// isExposedIn tells whether an item takes the address of the variable that holds e. A format borrows what it prints,
// which would then forbid that.
func isExposedIn(items []*ir.PrintItem, e ir.Expr) bool {
	v := ir.OwningVar(ir.WithoutCasts(e))
	takesAddress := func(n ir.Node) bool {
		switch n.(type) {
		case *ir.AddressOf, *ir.Decay, *ir.Borrow:
			return ir.OwningVar(ir.PlaceOf(n)) == v
		}
		return false
	}
	return v != nil && slices.ContainsFunc(items, func(item *ir.PrintItem) bool {
		return item.Value != nil && ir.Evaluates(item.Value, takesAddress) && isChangeable(ir.Ref(v.Pos, v))
	})
}

// printed gives the argument for an item and its format. A named argument can stand in the format itself. With copies,
// a number is not borrowed.
func (p *printer) printed(item *ir.PrintItem, copies bool) (argument, spec string, named bool) {
	format := *item
	switch item.Verb {
	case 's':
		argument = p.marked(item, func() value { return atom(p.printedText(&format)) }).text
	case 'p':
		argument = p.to(item.Value, item.Value.Type(), alone).text
	case 'c':
		argument = p.to(item.Value, ir.UChar, alone).text
	default:
		number := ir.WithoutWidening(item.Value)
		if hasNativeFormat(item) && item.Verb != 'f' {
			if copies && ir.IsLvalue(ir.WithoutCasts(number)) && p.canBorrow(ir.WithoutCasts(number)) {
				return "{ " + p.natural(number, alone).text + " }", formatSpec(item), false
			}
			ref, isVariable := number.(*ir.VarRef)
			if isVariable && !p.isArgument(ref) && p.canBorrow(ref) && !p.needsBlock(ref) && !ir.IsVolatile(ref) &&
				strict.RaisedAlign(ref.Var) == 0 {
				return p.name(ref.Var), formatSpec(item), true
			}
			return p.copied(number, alone).text, formatSpec(item), false
		}
		argument = p.natural(item.Value, alone).text
	}
	switch {
	case !hasNativeFormat(&format):
		return p.formatted(&format, argument), "", false
	case item.Verb == 'c':
		argument = call(p.crt(partStdio, "character"), argument).text
	case item.Verb == 'f':
		argument = call(p.crt(partConversions, "fixed"), argument).text
	}
	return argument, formatSpec(&format), false
}

// printedText spells the string of a %s. It takes the precision out of item where that limits what may be read.
func (p *printer) printedText(item *ir.PrintItem) string {
	if ir.IsSafePointer(item.Value.Type()) {
		return p.printedSlice(item)
	}
	if ir.IsBoundedText(item.Value) {
		return call(p.crt(partText, "text"), p.boundedText(item.Value)).text
	}
	start := p.to(item.Value, ir.PointerTo(ir.Qualify(ir.PlainChar, ir.QualConst)), coerced).text
	most := strconv.Itoa(item.Precision)
	if item.GivenPrecision != nil {
		most = p.to(item.GivenPrecision, ir.Int, coerced).text
	} else if item.Precision < 0 {
		return call(p.crt(partText, "text_at"), start).text
	}
	item.Precision, item.GivenPrecision = -1, nil
	return call(p.crt(partText, "text_within"), start, most).text
}

func (p *printer) printedSlice(item *ir.PrintItem) string {
	slice, most := p.operand(item.Value), strconv.Itoa(item.Precision)
	if item.GivenPrecision != nil {
		most = p.to(item.GivenPrecision, ir.Int, coerced).text
	} else if item.Precision < 0 {
		return call(p.crt(partText, "text"), slice).text
	}
	item.Precision, item.GivenPrecision = -1, nil
	return call(p.crt(partText, "text_up_to"), slice, most).text
}

// boundedText spells a reference to what ir.IsBoundedText accepts.
func (p *printer) boundedText(e ir.Expr) string {
	if x, ok := ir.WithoutPointerCasts(e).(*ir.Conditional); ok {
		otherwise := p.boundedText(x.Else)
		if !ir.IsNode[*ir.Conditional](ir.WithoutPointerCasts(x.Else)) {
			otherwise = braced("{", otherwise)
		}
		then := braced("{", p.boundedText(x.Then))
		return layout.Group("if " + p.condition(x.Cond) + " " + then + " else " + otherwise)
	}
	array := ir.WithoutPointerCasts(e).(*ir.Decay).X
	if isText(array) {
		reference, _ := p.textReference(array)
		return reference.text
	}
	return p.place(array).prefixed("&").text
}

func (p *printer) formatted(item *ir.PrintItem, argument string) string {
	v := call(p.crt(partConversions, "formatted"), strconv.Quote(item.Conversion()), argument)
	for _, given := range []ir.Expr{item.GivenWidth, item.GivenPrecision} {
		if given != nil {
			v = v.method("star", p.to(given, ir.Int, coerced).text)
		}
	}
	return v.text
}

// hasNativeFormat tells whether one of Rust's formats writes the same bytes.
func hasNativeFormat(item *ir.PrintItem) bool {
	if item.GivenWidth != nil || item.GivenPrecision != nil || item.Marks != "" && item.Marks != "+" {
		return false
	}
	return hasVerb(item, "sf") || hasVerb(item, "dxXoc") && item.Precision < 0
}

func hasVerb(item *ir.PrintItem, verbs string) bool { return strings.IndexByte(verbs, item.Verb) >= 0 }

func formatSpec(item *ir.PrintItem) (spec string) {
	switch {
	case item.Width > 0 && item.Left:
		spec = "<"
	case item.Width > 0 && (item.Verb == 's' || item.Verb == 'c'):
		spec = ">"
	}
	spec += item.Marks
	if item.Width > 0 && item.ZeroPad {
		spec += "0"
	}
	if item.Width > 0 {
		spec += strconv.Itoa(item.Width)
	}
	if item.Precision >= 0 {
		spec += "." + strconv.Itoa(item.Precision)
	}
	if hasVerb(item, "xXo") {
		spec += string(rune(item.Verb))
	}
	return spec
}

// failedAssertion spells what identifies the assertion, if e is the call that assert makes when its test fails.
func (p *printer) failedAssertion(e ir.Expr) (place string, ok bool) {
	x, isCall := e.(*ir.Call)
	if !isCall {
		return "", false
	}
	text, ok := ir.FailedAssertion(x)
	return p.quoted("", text), ok
}

// assertion prints s as the assert that it was, and tells whether it was one.
func (p *printer) assertion(s ir.Stmt) bool {
	if block, ok := s.(*ir.Block); ok && len(block.Stmts) == 1 && p.labels[block.Label] == "" {
		return p.assertion(block.Stmts[0])
	}
	x, ok := s.(*ir.If)
	if !ok || x.Else != nil || len(x.Then.Stmts) != 1 || !ir.IsNode[*ir.ExprStmt](x.Then.Stmts[0]) {
		return false
	}
	place, ok := p.failedAssertion(x.Then.Stmts[0].(*ir.ExprStmt).X)
	if ok {
		p.w.Line(call(p.crtType(partAssert, "assert")+"!", p.condition(ir.Negate(x.Cond)), place).text + ";")
	}
	return ok
}
