// Package bind shapes the bindings for a library as its user asks: which names they hold, which constants get a type
// of their own, how the library is reached, and under which name it all stands. It runs once macros are declarations.
package bind

import (
	"path"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/semantic/target"
	"xlate/support/diag"
	"xlate/support/source"
)

// Options are the user's choices. Their patterns are the shell's, braces included.
type Options struct {
	Namespace     string
	Allow, Deny   []string
	StripPrefixes []string
	Groups        []Group
	Variadics     []string // the functions that were to get instances
	// Absent tells which of some names the library does not export.
	Absent     func(linkNames []string) []string
	NativeSize bool // size_t is the target's own type of that name
	AtRunTime  bool // the client opens the library, instead of linking to it
}

// Group is a set of constants that becomes a distinct type.
type Group struct {
	Name      string
	Flags     bool     // they combine as bits
	Constants []string // patterns
	UsedBy    []string // "FUNCTION.PARAMETER" or "FUNCTION.return"; each part is a pattern
}

type binder struct {
	Options
	program  *ir.Program
	language target.Target
	verdicts []macro.Verdict
	diags    *diag.List
}

// Shape changes p, and the verdicts on the macros that it leaves out. It gives suggestions for the report.
func Shape(p *ir.Program, language target.Target, verdicts []macro.Verdict, o Options, diags *diag.List) []diag.Note {
	b := &binder{o, p, language, verdicts, diags}
	b.importAliases()
	b.nameInstances()
	b.choose()
	if !o.AtRunTime && !language.LazyInlines {
		b.leaveOutUnlinkable()
	}
	for _, group := range o.Groups {
		b.distinguish(group)
	}
	if o.NativeSize && language.DistinctSize {
		b.distinguishSizes()
	}
	suggestions := b.suggestGroups()
	b.markLatecomers()
	if o.AtRunTime {
		b.loadAtRunTime()
	}
	b.stripPrefixes()
	if o.Namespace != "" && !language.Has(target.CyclicInterfaces) {
		b.mergeModules()
	}
	return suggestions
}

func (b *binder) warnf(format string, args ...any) { b.diags.Warnf(source.Pos{}, format, args...) }

// declared yields the library's own symbols, with each enumerator after its enum.
func (b *binder) declared(yield func(ir.Symbol) bool) {
	for s := range b.program.Symbols {
		if s.Info().System {
			continue
		}
		if !yield(s) {
			return
		}
		if enum, ok := s.(*ir.Enum); ok {
			for _, member := range enum.Members {
				if !yield(member) {
					return
				}
			}
		}
	}
}

// matching gives the library's symbols that a pattern names, and warns of each pattern that names nothing.
func (b *binder) matching(key string, patterns []string) map[ir.Symbol]bool {
	found := map[ir.Symbol]bool{}
	for _, pattern := range patterns {
		matches, used := matcher(pattern), false
		for s := range b.declared {
			if matches(nameInC(s)) {
				found[s], used = true, true
			}
		}
		for _, v := range b.verdicts {
			used = used || matches(v.Macro.Name)
		}
		if !used {
			b.warnf("%s: the pattern %q matches nothing", key, pattern)
		}
	}
	return found
}

func nameInC(s ir.Symbol) string {
	if f, ok := s.(*ir.Func); ok && f.InstanceOf != "" {
		return f.InstanceOf
	}
	if m := s.Info().Origin; m != nil {
		return m.Name
	}
	return s.Info().Name
}

func matcher(patterns ...string) func(name string) bool {
	var plain []string
	for _, pattern := range patterns {
		plain = append(plain, expandBraces(pattern)...)
	}
	return func(name string) bool {
		for _, pattern := range plain {
			if matched, _ := path.Match(pattern, name); matched { // the configuration has checked the patterns
				return true
			}
		}
		return false
	}
}

func expandBraces(pattern string) (all []string) {
	head, tail, closed := strings.Cut(pattern, "}")
	open := strings.LastIndexByte(head, '{')
	if !closed || open < 0 {
		return []string{pattern}
	}
	seen := map[string]bool{}
	for choice := range strings.SplitSeq(head[open+1:], ",") {
		for _, expanded := range expandBraces(head[:open] + strings.TrimSpace(choice) + tail) {
			if !seen[expanded] {
				seen[expanded], all = true, append(all, expanded)
			}
		}
	}
	return all
}

// reach adds to set what its members need, at any depth.
func reach(set map[ir.Symbol]bool) {
	var queue []ir.Symbol
	for s := range set {
		queue = append(queue, s)
	}
	add := func(s ir.Symbol) {
		if !set[s] {
			set[s], queue = true, append(queue, s)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		switch x := queue[0].(type) {
		case *ir.Field:
			add(x.Record)
		case *ir.Const:
			if x.Enum != nil {
				add(x.Enum)
			}
		}
		ir.SymbolUses(queue[0], add)
	}
}

// rewrite applies a hook to every expression of the program, operands first.
func (b *binder) rewrite(hook func(ir.Expr) ir.Expr) {
	r := ir.Rewriter{Expr: hook}
	for s := range b.program.Symbols {
		r.Symbol(s)
	}
	for _, array := range b.program.Bounds {
		if array.LenExpr != nil {
			array.LenExpr = r.Rewrite(array.LenExpr)
		}
	}
}
