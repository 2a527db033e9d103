package parse

import (
	"fmt"

	"xlate/semantic/ir"
	"xlate/support/diag"
)

// Limits on nesting. They keep the recursion of every pass within Go's stack.
const (
	maxBrackets = 1000    // brackets inside each other
	maxDepth    = 25_000  // expressions and statements inside each other, as in a long sum or else-if chain
	maxRun      = 200_000 // tokens of one expression, not counting those in inner brackets
)

// failure ends the statement or declaration being read. It travels by panic, up to attempt.
type failure struct {
	diag.Diagnostic
	unsupported bool // the C is valid, but cannot be translated
	silent      bool // it follows from a fault that has been reported
}

// attempt runs step, and gives the failure that ended it, if any.
func (c *checker) attempt(step func()) (failed *failure) {
	tokens, scope, depth, bounds, fn := c.stream, c.scope, c.depth, c.bounds, c.fn
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *failure:
			failed = cause
			c.stream, c.scope, c.depth, c.bounds, c.fn = tokens, scope, depth, bounds, fn
		default:
			panic(cause)
		}
	}()
	step()
	return nil
}

func (s *stream) diagnostic(token int32, format string, args ...any) diag.Diagnostic {
	pos, notes := s.unit.Backtrace(token)
	return diag.Diagnostic{Pos: pos, Text: fmt.Sprintf(format, args...), Notes: notes}
}

// invalid gives the failure for C that gcc rejects too.
func (s *stream) invalid(token int32, format string, args ...any) *failure {
	return &failure{Diagnostic: s.diagnostic(token, format, args...)}
}

// unsupported gives the failure for valid C that has no translation.
func (s *stream) unsupported(token int32, what string) *failure {
	return &failure{Diagnostic: s.diagnostic(token, "%s cannot be translated", what), unsupported: true}
}

func (s *stream) require(ok bool, token int32, text string) {
	if !ok {
		panic(s.invalid(token, "%s", text))
	}
}

// clash gives the failure for a declaration that disagrees with an earlier one.
func (s *stream) clash(token int32, format string, earlier ir.Symbol) *failure {
	failed := s.invalid(token, format, s.text(token))
	if earlier != nil && earlier.Info().Pos.File != nil {
		failed.Notes = append(failed.Notes, diag.Note{Pos: earlier.Info().Pos, Text: "the earlier one is here"})
	}
	return failed
}

func (c *checker) report(failed *failure) {
	if !failed.silent {
		c.diags.Add(failed.Diagnostic)
	}
}

func (c *checker) warn(token int32, format string, args ...any) {
	if c.probe != nil && c.probe.strict {
		panic(c.invalid(token, format, args...))
	}
	if c.tokens[token].Flags&systemFlag == 0 && c.probe == nil {
		warning := c.diagnostic(token, format, args...)
		warning.Severity = diag.Warning
		c.diags.Add(warning)
	}
}

// descend counts one more level of nesting. The caller counts it off again.
func (c *checker) descend(token func() int32) {
	c.depth++
	if c.depth > maxDepth {
		panic(c.invalid(token(), "expressions and statements nest more than %d deep here", maxDepth))
	}
}

func quoted(t ir.Type) string { return "'" + ir.Spell(t, "") + "'" }

func (s *stream) noteAt(token int32, text string) diag.Note {
	pos, _ := s.unit.Backtrace(token)
	return diag.Note{Pos: pos, Text: text}
}
