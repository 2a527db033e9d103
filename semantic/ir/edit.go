package ir

// Rewrite applies hook to every expression of the program, children first.
func (p *Program) Rewrite(hook func(Expr) Expr) {
	p.RewriteData(hook)
	for f := range p.Funcs {
		Rewriter{Expr: hook}.Symbol(f)
	}
}

// RewriteData is Rewrite for what lies outside function bodies.
func (p *Program) RewriteData(hook func(Expr) Expr) {
	r := Rewriter{Expr: hook}
	for s := range p.Symbols {
		if _, function := s.(*Func); !function {
			r.Symbol(s)
		}
	}
	for _, array := range p.Bounds {
		if array.LenExpr != nil {
			array.LenExpr = r.Rewrite(array.LenExpr)
		}
	}
}

// Walk visits every node of the program, parents first.
func (p *Program) Walk(visit func(Node)) {
	for s := range p.Symbols {
		for root := range Roots(s) {
			Walk(root, func(n Node) bool { visit(n); return true })
		}
	}
}

// ExpandDecls replaces each defining declaration by the list that expand gives for it; nil keeps it.
func (p *Program) ExpandDecls(expand func(d *Decl) []*Decl) {
	for _, m := range p.Modules {
		decls := make([]*Decl, 0, len(m.Decls))
		for _, d := range m.Decls {
			var list []*Decl
			if d.Defines && d.Symbol != nil {
				list = expand(d)
			}
			for _, added := range list {
				added.Symbol.Info().Module = m
			}
			if list == nil {
				list = []*Decl{d}
			}
			decls = append(decls, list...)
		}
		m.Decls = decls
	}
}

// Compact replaces each function's body by a copy, whose nodes then lie in memory in the order in which they are
// walked. That pays where many passes follow, since a walk mostly waits on memory. Nothing may hold a node of a body.
func (p *Program) Compact() {
	for f := range p.Funcs {
		f.Body = Clone(f.Body)
	}
}
