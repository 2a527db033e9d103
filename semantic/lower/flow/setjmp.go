package flow

import (
	"slices"

	"xlate/semantic/ir"
	"xlate/semantic/ir/build"
	"xlate/semantic/lower/pass"
	"xlate/semantic/platform"
	"xlate/support/source"
)

// LowerSetJumps runs all that can follow a SetJump inside a Protect, which a loop enters again after a LongJump.
func LowerSetJumps(l *pass.Lowering) {
	var masks *ir.Func
	l.Program.Walk(func(n ir.Node) {
		if call, ok := n.(*ir.Builtin); ok && masks == nil && savesMask(call) {
			masks = signalMaskFunc(l)
		}
	})
	withMachines(l, "landing", func(f *ir.Func, m *machine) {
		if !ir.HoldsSetJump(f.Body) {
			return
		}
		p := &protector{machine: m, masks: masks, sites: map[ir.Stmt]*landing{}}
		ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt { return spliceBlocks(nil, list, ir.HoldsSetJump) })
		ir.Rewriter{Stmt: p.isolate}.Symbol(f)
		ir.EachNode(func(call *ir.Builtin) {
			if call.Builtin == ir.SetJump {
				l.Diags.Errorf(call.Pos,
					"setjmp cannot be translated in this position; call it in a condition or assign its result")
			}
		}, f.Body)
		if !ir.IsVoid(f.Type.Result) {
			p.result = ir.NewTemp(f.Pos, "result", f.Type.Result)
			p.front = append(p.front, build.Declaration(f.Pos, p.result, nil))
		}
		if p.inSequence(f.Body.Stmts) {
			f.Body.Stmts = p.protectRest(f.Body.Stmts)
		} else {
			p.protectAll(l, f)
		}
		f.Body.Stmts = ir.Prepend(f.Body.Stmts, p.front...)
	})
}

// landing is one SetJump.
type landing struct {
	pos            source.Pos
	buffer, status *ir.Var
	place          *ir.Mark // where it returns
	state          *ir.Const
}

type protector struct {
	*machine
	masks    *ir.Func
	sites    map[ir.Stmt]*landing // by place
	landings []*landing
	result   *ir.Var
	front    []ir.Stmt // the declarations that stay outside every Protect
}

func (p *protector) local(pos source.Pos, name string, t ir.Type) *ir.Var {
	v := ir.NewTemp(pos, name, t)
	p.front = append(p.front, build.Declaration(pos, v, nil))
	return v
}

// isolate takes a SetJump out of s, and puts a mark before s for where it returns.
func (p *protector) isolate(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
	if loop, ok := s.(*ir.While); ok && loop.Cond != nil && p.lands(loop.Cond) {
		if loop.Label == nil {
			loop.Label = &ir.Label{}
		}
		test := p.isolate(nil, build.IfThen(ir.Negate(loop.Cond), build.BreakOf(loop.Pos, loop.Label)))
		loop.Cond, loop.Body.Stmts = nil, ir.Prepend(loop.Body.Stmts, test...)
	}
	if _, body := ir.LoopOf(s); body == nil {
		ir.Editor{Expr: func(x ir.Expr) ir.Expr { return p.extract(&out, x) }}.Children(s)
	}
	if do, ok := s.(*ir.ExprStmt); ok && len(out) > 0 && p.sites[out[len(out)-1]] != nil && !ir.HasEffects(do.X) {
		return out
	}
	return append(out, s)
}

// lands tells whether n holds a SetJump, or the place of one that has been isolated.
func (p *protector) lands(n ir.Node) bool {
	return ir.Contains(n, func(n ir.Node) bool {
		mark, ok := n.(*ir.Mark)
		return ok && p.sites[mark] != nil || ir.IsSetJump(n)
	})
}

// extract appends to out what must run before x, and gives x without its SetJump.
func (p *protector) extract(out *[]ir.Stmt, x ir.Expr) ir.Expr {
	if x == nil || !p.lands(x) {
		return x
	}
	switch e := x.(type) {
	case *ir.Builtin:
		if e.Builtin == ir.SetJump {
			return p.land(out, e)
		}
	case *ir.BlockExpr:
		*out = append(*out, e.Body.Stmts...)
		if e.Value == nil {
			return build.Number(0)
		}
		return p.extract(out, e.Value)
	case *ir.Conditional:
		if p.lands(e.Then) || p.lands(e.Else) {
			chosen := ir.Ref(e.Pos, p.local(e.Pos, "chosen", ir.Unqualified(e.T)))
			choice := build.IfThen(p.extract(out, e.Cond), p.isolate(nil, store(chosen, e.Then))...)
			*out = append(*out, build.Else(choice, p.isolate(nil, store(chosen, e.Else))...))
			return chosen
		}
	case *ir.Binary:
		if e.Op.IsLogical() && p.lands(e.Y) {
			holds := ir.Ref(e.Pos, p.local(e.Pos, "holds", ir.Bool))
			first := build.Set(holds, p.extract(out, e.X))
			var goesOn ir.Expr = holds
			if e.Op == ir.LogicalOr {
				goesOn = ir.Negate(holds)
			}
			*out = append(*out, first, build.When(goesOn, p.isolate(nil, store(holds, e.Y))...))
			return holds
		}
	}
	ir.Editor{Expr: func(x ir.Expr) ir.Expr { return p.extract(out, x) }}.Children(x)
	return x
}

// store is set without the copy of the value, whose marks are known by their addresses.
func store(target, value ir.Expr) ir.Stmt { return ir.Do(ir.NewAssign(ir.Clone(target), value)) }

func (p *protector) land(out *[]ir.Stmt, call *ir.Builtin) ir.Expr {
	pos := call.Pos
	site := &landing{
		pos: pos, buffer: p.local(pos, "jump_buffer", call.Args[0].Type()), status: p.local(pos, "jumped", ir.Int),
		place: build.MarkOf(build.NewLabel(pos, "setjmp")),
	}
	p.sites[site.place], p.landings = site, append(p.landings, site)
	status := ir.Ref(pos, site.status)
	*out = append(*out, build.Set(ir.Ref(pos, site.buffer), call.Args[0]), build.Set(status, build.Number(0)))
	if !savesMask(call) {
		*out = append(*out, site.place)
		return status
	}
	saving := ir.Ref(pos, p.local(pos, "saving_mask", ir.Bool))
	mask := ir.NewDecay(ir.Ref(pos, p.local(pos, "signal_mask", wordsOf(platform.SignalSetSize))))
	*out = append(*out,
		build.Set(saving, call.Args[1]), build.When(saving, p.changeMask(build.Number(0), mask)),
		site.place, build.When(build.Apply(ir.LogicalAnd, saving, status), p.changeMask(mask, build.Number(0))))
	return status
}

// inSequence tells whether every SetJump stands directly in list, and no jump passes one.
func (p *protector) inSequence(list []ir.Stmt) bool {
	passed, simple := 0, true
	stage := map[*ir.Label]int{}
	note := func(label *ir.Label) {
		if other, seen := stage[label]; seen && other != passed {
			simple = false
		}
		stage[label] = passed
	}
	for _, s := range list {
		if p.sites[s] != nil {
			passed++
		}
		ir.EachNode(func(mark *ir.Mark) { note(mark.Label) }, s)
		ir.EachNode(func(jump *ir.Goto) { note(jump.Label) }, s)
	}
	return simple && passed == len(p.landings)
}

// protectRest protects the statements after each SetJump of list.
func (p *protector) protectRest(list []ir.Stmt) []ir.Stmt {
	i := slices.IndexFunc(list, func(s ir.Stmt) bool { return p.sites[s] != nil })
	if i < 0 {
		return list
	}
	site := p.sites[list[i]]
	rest := moveDeclarations(&p.front, list[i+1:], func(d *ir.Declare) bool { return !allocates(d) })
	body := p.withoutReturns(site.pos, p.protectRest(rest))
	return append(list[:i], p.thenReturn(site.protect(body, nil,
		build.Apply(ir.Eq, ir.Ref(site.pos, site.status), build.Number(0))))...)
}

// protectAll runs the whole function inside a Protect for each SetJump. To reach one is to leave them, arm its
// buffer and jump back in.
func (p *protector) protectAll(l *pass.Lowering, f *ir.Func) {
	pos := f.Body.Pos
	unarmed := ir.NewDecay(ir.Ref(pos, p.local(pos, "unarmed", wordsOf(ir.Platform.JumpBufferSize))))
	rearm := build.NewLabel(pos, "rearm")
	var arms []*ir.Arm
	var start []ir.Stmt
	for _, site := range p.landings {
		site.state = p.state("setjmp")
		start = append(start, build.Set(ir.Ref(pos, site.buffer), unarmed))
		arms = append(arms, stateArm(pos, []*ir.Const{site.state}, p.enter(pos, nil),
			build.JumpTo(pos, site.place.Label)))
	}
	ir.EachList(f.Body, func(list []ir.Stmt) []ir.Stmt {
		lands := func(s ir.Stmt) bool { return p.lands(s) }
		if !slices.ContainsFunc(list, lands) {
			return list
		}
		if i := slices.IndexFunc(list, allocates); i >= 0 && slices.ContainsFunc(list[i:], lands) {
			l.Diags.Errorf(list[i].Position(),
				"a variable-length array cannot be in scope at a setjmp in a branch or a loop")
		}
		var out []ir.Stmt
		for _, s := range moveDeclarations(&p.front, list, func(d *ir.Declare) bool { return !allocates(d) }) {
			if site := p.sites[s]; site != nil {
				out = append(append(out, p.disarmOthers(site, unarmed)...), p.enter(site.pos, site.state),
					build.JumpTo(site.pos, rearm))
			}
			out = append(out, s)
		}
		return out
	})
	stmts := slices.Concat([]ir.Stmt{p.dispatch(pos, arms)}, f.Body.Stmts, []ir.Stmt{build.MarkOf(rearm)})
	stmts = p.withoutReturns(pos, stmts)
	for _, site := range slices.Backward(p.landings) {
		jumped := build.When(build.Apply(ir.Ne, ir.Ref(pos, site.status), build.Number(0)), p.enter(pos, site.state))
		stmts = []ir.Stmt{site.protect(stmts, []ir.Stmt{jumped}, p.isNot(pos, site.state))}
	}
	f.Body.Stmts = slices.Concat(start, p.thenReturn(stmts[0]))
}

// disarmOthers keeps an inner Protect from catching a jump to the buffer that site now takes over.
func (p *protector) disarmOthers(site *landing, unarmed ir.Expr) (out []ir.Stmt) {
	for _, inner := range p.landings[slices.Index(p.landings, site)+1:] {
		buffer := ir.Ref(site.pos, inner.buffer)
		out = append(out, build.When(ir.NewBinary(ir.Eq, buffer, ir.Ref(site.pos, site.buffer)),
			build.Set(buffer, unarmed)))
	}
	return out
}

// protect runs body and then after, until done holds.
func (site *landing) protect(body, after []ir.Stmt, done ir.Expr) ir.Stmt {
	pos, label := site.pos, &ir.Label{}
	guard := &ir.Protect{
		StmtInfo: ir.StmtInfo{Pos: pos}, Buffer: ir.Ref(pos, site.buffer), Status: site.status,
		Body: ir.NewBlock(pos, body...),
	}
	return build.Forever(pos, label, slices.Concat([]ir.Stmt{guard}, after,
		[]ir.Stmt{build.IfThen(done, build.BreakOf(pos, label))})...)
}

// withoutReturns makes list keep the result and run to its end instead of returning.
func (p *protector) withoutReturns(pos source.Pos, list []ir.Stmt) []ir.Stmt {
	body := ir.NewBlock(pos)
	body.Label = build.NewLabel(pos, "protected")
	body.Stmts = ir.RewriteStmts(list, func(out []ir.Stmt, s ir.Stmt) []ir.Stmt {
		leave, ok := s.(*ir.Return)
		if !ok {
			return append(out, s)
		}
		if leave.Value != nil && !ir.RefersTo(leave.Value, p.result) {
			out = append(out, ir.Do(ir.NewAssign(ir.Ref(leave.Pos, p.result), leave.Value)))
		}
		return append(out, build.BreakOf(leave.Pos, body.Label))
	})
	return []ir.Stmt{body}
}

func (p *protector) thenReturn(s ir.Stmt) []ir.Stmt {
	if p.result == nil {
		return []ir.Stmt{s}
	}
	return []ir.Stmt{s, &ir.Return{StmtInfo: ir.StmtInfo{Pos: s.Position()}, Value: ir.Ref(s.Position(), p.result)}}
}

// sigSetMask is Linux's SIG_SETMASK.
const sigSetMask = 2

func wordsOf(size int64) ir.Type { return &ir.Array{Elem: ir.ULong, Len: size / ir.ULong.Size} }

func savesMask(call *ir.Builtin) bool {
	if call.Builtin != ir.SetJump || len(call.Args) < 2 {
		return false
	}
	value, known := ir.ConstInt(call.Args[1])
	return !known || value != 0
}

// signalMaskFunc gives sigprocmask, and imports it if the program does not.
func signalMaskFunc(l *pass.Lowering) *ir.Func {
	const name = "sigprocmask"
	for s := range l.Program.System.Symbols {
		if f, ok := s.(*ir.Func); ok && f.LinkName == name {
			return f
		}
	}
	pointer := ir.PointerTo(ir.Void)
	f := &ir.Func{
		SymbolInfo: ir.SymbolInfo{Name: name, System: true},
		Linkage:    ir.Linkage{External: true, LinkName: name},
		Type: &ir.Signature{Result: ir.Int, Params: []ir.Param{
			{Name: "how", Type: ir.Int}, {Name: "mask", Type: pointer}, {Name: "previous", Type: pointer},
		}},
	}
	l.Program.System.Add(f)
	return f
}

func (p *protector) changeMask(mask, previous ir.Expr) ir.Stmt {
	params := p.masks.Type.Params
	return ir.Do(ir.NewCall(p.function.Pos, p.masks, build.Number(sigSetMask), build.As(mask, params[1].Type),
		build.As(previous, params[2].Type)))
}
