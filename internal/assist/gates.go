package assist

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xlate/frontend/cpp"
	"xlate/internal/rewrite"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// The gates, in the order in which a proposal meets them.
const (
	gateDeclarations = "declarations"
	gateCallSites    = "call sites"
	gateConditions   = "conditions"
	gateLayouts      = "layouts"
	gateReach        = "reach"
	gateTypes        = "types"
	gateValues       = "values"
	gateCompiler     = "compiler"
	gateTests        = "tests"
)

// mark stands before each proposal, in the patch and in the source.
const mark = "/* proposed by a language model */ "

type failure struct{ gate, text string }

func failf(gate, format string, args ...any) *failure {
	return &failure{gate, brief(fmt.Sprintf(format, args...))}
}

// trial is one proposal before the gates.
type trial struct {
	w      *rewrite.Workspace
	macro  *ir.Macro
	before *index
	edit   rewrite.Edit
	after  *rewrite.Analysis
	own    []ir.Symbol // what the proposal declares
}

// judge gives the first gate that a proposal fails, or else makes it part of the current version.
func judge(ctx context.Context, w *rewrite.Workspace, m *ir.Macro, proposal string, o Options) (*failure, error) {
	tokens, failed := lexProposal(proposal)
	if failed != nil {
		return failed, nil
	}
	t := &trial{w: w, macro: m, before: indexOf(w.Current.Program), edit: w.ReplaceDefinition(m, mark, tokens)}
	draft := w.Draft([]rewrite.Edit{t.edit})
	var faults []rewrite.Fault
	t.after, faults = w.Read(draft)
	if t.after == nil {
		return t.blame(faults[0]), nil
	}
	for _, gate := range []func() *failure{t.declaresOnlyItsName, t.keepsLayouts, t.reachesTheSame, t.keepsUses} {
		if failed := gate(); failed != nil {
			return failed, nil
		}
	}
	faults, err := w.Compile(draft)
	if err != nil {
		return nil, err
	}
	if len(faults) > 0 {
		return failf(gateCompiler, "%s", faults[0].Text), nil
	}
	if failed, err := runTests(ctx, w, t.after, o); failed != nil || err != nil {
		return failed, err
	}
	w.Current = t.after
	return nil, nil
}

const maxProposalBytes = 8 << 10

var forbidden = []string{"#", "##", "_Pragma", "asm", "__asm", "__asm__", "__attribute", "__attribute__"}

// lexProposal refuses text that could act on anything beyond itself.
func lexProposal(text string) ([]cpp.Token, *failure) {
	hidden := func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsPrint(r) }
	switch {
	case len(text) > maxProposalBytes:
		return nil, failf(gateDeclarations, "it is longer than %d bytes", maxProposalBytes)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, hidden):
		return nil, failf(gateDeclarations, "it holds characters that cannot be seen")
	case strings.Contains(text, "??") || strings.Contains(strings.Join(strings.FieldsFunc(text, isBlank), ""), "\\\n"):
		return nil, failf(gateDeclarations, "it holds a trigraph or a line splice")
	}
	tokens, err := cpp.Lex(text)
	if err != nil {
		return nil, failf(gateDeclarations, "%v", err)
	}
	depth := 0
	for i, t := range tokens {
		switch t.Text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if depth < 0 || t.Kind == cpp.Other || slices.Contains(forbidden, t.Text) ||
			t.Text == "[" && i > 0 && tokens[i-1].Text == "[" {
			return nil, failf(gateDeclarations, "'%s' is not allowed there", t.Text)
		}
	}
	if n := len(tokens); depth != 0 || n == 0 || tokens[n-1].Text != ";" && tokens[n-1].Text != "}" {
		return nil, failf(gateDeclarations, "it is not a list of whole C declarations")
	}
	return tokens, nil
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' }

func (t *trial) blame(fault rewrite.Fault) *failure {
	at := t.w.Current.PosOf(fault)
	switch {
	case fault.Text == rewrite.ChangedBranch:
		return failf(gateConditions, "%s: %s", fault.Text, lineAt(at))
	case at.File == nil || at.File == t.edit.File && at.Line() >= t.macro.Pos.Line() && at.Off < t.edit.End:
		return failf(gateDeclarations, "%s", fault.Text)
	}
	return failf(gateCallSites, "%s, in: %s", fault.Text, lineAt(at))
}

// inProposal tells whether a place of the new version lies in the proposal.
func (t *trial) inProposal(pos source.Pos) bool {
	return pos.File != nil && pos.File.Abs == t.edit.File.Abs && pos.Off >= t.edit.Start &&
		pos.Off < t.edit.Start+int32(len(t.edit.Text))
}

func (t *trial) declaresOnlyItsName() *failure {
	for _, module := range t.after.Program.Modules {
		for _, d := range module.Decls {
			if d.Symbol == nil || !t.inProposal(d.Pos) {
				continue
			}
			if enum, ok := d.Symbol.(*ir.Enum); ok {
				for _, member := range enum.Members {
					t.own = append(t.own, member)
				}
			} else {
				t.own = append(t.own, d.Symbol)
			}
		}
	}
	reached := t.reachedFromName()
	if len(reached) == 0 {
		return failf(gateDeclarations, "it does not declare %s", t.macro.Name)
	}
	for _, s := range t.own {
		name := s.Info().Name
		if reason := unfit(s); reason != "" {
			return failf(gateDeclarations, "%s %s", name, reason)
		}
		switch {
		case name == t.macro.Name:
		case !reached[s]:
			return failf(gateDeclarations, "it declares %s, which %s does not need", name, t.macro.Name)
		case t.w.Current.Mentions(name) || s.Info().System || !t.inProposal(s.Info().Pos):
			return failf(gateDeclarations, "the program already uses the name %s", name)
		}
	}
	return nil
}

func (t *trial) reachedFromName() map[ir.Symbol]bool {
	reached := map[ir.Symbol]bool{}
	var reach func(ir.Symbol)
	reach = func(s ir.Symbol) {
		if reached[s] || !slices.Contains(t.own, s) {
			return
		}
		reached[s] = true
		ir.SymbolUses(s, reach)
	}
	for _, s := range t.own {
		if s.Info().Name == t.macro.Name {
			reach(s)
		}
	}
	return reached
}

func unfit(s ir.Symbol) (reason string) {
	switch x := s.(type) {
	case *ir.Var:
		if x.External || x.Init == nil || ir.QualsOf(x.Type)&ir.QualConst == 0 {
			return "must be static, const and initialised"
		}
	case *ir.Func:
		if x.External || x.Body == nil {
			return "must be static and have a body"
		}
		ir.Walk(x.Body, func(n ir.Node) bool {
			if d, ok := n.(*ir.Declare); ok && d.Var.Storage == ir.StaticLocal &&
				ir.QualsOf(d.Var.Type)&ir.QualConst == 0 {
				reason = "keeps state in " + d.Var.Name
			}
			return true
		})
	}
	return reason
}

// reachesTheSame holds the proposal to the functions and variables that the macro's body uses. That also keeps
// a reply from naming whatever it likes for the test command to run.
func (t *trial) reachesTheSame() *failure {
	before, after, own := names{}, names{}, names{}
	for _, e := range t.before.expansions[t.macro] {
		e.walk(before.addReferent, nil)
	}
	for _, s := range t.own {
		own[s.Info().Name] = true
		for root := range ir.Roots(s) {
			ir.Walk(root, func(n ir.Node) bool { after.addReferent(n); return true })
		}
	}
	if lost := before.without(after); lost != "" {
		return failf(gateReach, "the macro uses %s, and the proposal does not", lost)
	}
	if after[t.macro.Name] {
		return failf(gateReach, "%s refers to itself", t.macro.Name)
	}
	for name := range own {
		delete(after, name)
	}
	if added := after.without(before); added != "" {
		return failf(gateReach, "the proposal uses %s, and the macro does not", added)
	}
	return nil
}
