package c

import (
	"slices"
	"strings"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// A macro's arguments that have no marks are cut out of its printed body: those for its "...", and the operands of #
// and ##.

// callArguments prints the arguments of a call. Those that the "..." of a macro being printed gives are its argument.
func (p *printer) callArguments(call *ir.Call, spell func(i int) string) []string {
	frames, restore := p.frames, p.muted
	defer func() { p.frames, p.muted = frames, restore }()
	var list func(from int) []string
	list = func(from int) (args []string) {
		depth, start := p.forwarder(call, from)
		for i := from; i < start; i++ {
			args = append(args, spell(i))
		}
		if depth < 0 {
			return args
		}
		f, last := p.frames[depth], len(p.frames[depth].args)-1
		for _, inner := range p.frames[depth+1:] {
			inner.spoiled = true
		}
		p.frames, p.muted = p.frames[:depth:depth], false
		rest := strings.Join(list(start), ","+layout.Fill)
		if f.args[last] != "" && layout.Flat(f.args[last]) != layout.Flat(rest) {
			f.spoiled = true
		}
		f.args[last], f.cut[last] = rest, true
		return append(args, hole+paramName(f.use.Macro, last))
	}
	return list(0)
}

// forwarder gives the innermost frame whose "..." ends the call, and the argument at which it starts.
func (p *printer) forwarder(call *ir.Call, from int) (depth, start int) {
	for depth, f := range slices.Backward(p.frames) {
		for _, forward := range f.use.Forwards {
			if forward.Call == call && forward.From >= from && forward.From < len(call.Args) {
				return depth, forward.From
			}
		}
	}
	return -1, len(call.Args)
}

// cutJoined puts the operators # and ## back into a body, and tells whether it has found all that they made.
func (p *printer) cutJoined(f *frame, body *string) bool {
	m := f.use.Macro
	pieces, ok := piecesOf(m)
	for _, joint := range pieces {
		if !joint.pasted && !joint.quoted {
			continue
		}
		operand, given := f.use.Args[joint.param].Spelling, f.args[joint.param]
		if given != "" && given != operand || !isIdentifier(operand) || p.isMacro(operand) {
			return false
		}
		made, spelled := `"`+operand+`"`, "#"+hole+paramName(m, joint.param)
		if joint.pasted {
			made = joint.text + operand + joint.suffix
			spelled = strings.Trim(joint.text+"##"+hole+paramName(m, joint.param)+"##"+joint.suffix, "#")
		}
		if !replaceWord(body, made, spelled) && !strings.Contains(*body, spelled) {
			return false
		}
		f.args[joint.param], f.cut[joint.param] = operand, true
	}
	return ok
}

func (p *printer) isMacro(name string) bool {
	return len(p.fragments.names[name]) > 0 || len(p.system.Macros[name]) > 0 || p.macros[name]
}

// replaceWord replaces a name or a literal wherever it stands, and tells whether it does.
func replaceWord(body *string, old, with string) (found bool) {
	*body = word.ReplaceAllStringFunc(*body, func(w string) string {
		if w != old {
			return w
		}
		found = true
		return with
	})
	return found
}
