// Package diag collects located errors and warnings, and renders them in one place.
package diag

import (
	"fmt"
	"sync"

	"xlate/support/source"
)

// Severity tells whether a diagnostic stops the run.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
)

// Note adds a place to a diagnostic, such as one step of a macro backtrace.
type Note struct {
	Pos  source.Pos
	Text string
}

// Diagnostic is one message to the user.
type Diagnostic struct {
	Severity Severity
	Pos      source.Pos
	Text     string
	Notes    []Note
}

// List gathers diagnostics. It is safe for concurrent use, and the zero List is ready.
type List struct {
	mu    sync.Mutex
	items []Diagnostic
}

// Add records d.
func (l *List) Add(d Diagnostic) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.items = append(l.items, d)
}

// Errorf records an error at pos.
func (l *List) Errorf(pos source.Pos, format string, args ...any) {
	l.Add(Diagnostic{Severity: Error, Pos: pos, Text: fmt.Sprintf(format, args...)})
}

// Warnf records a warning at pos.
func (l *List) Warnf(pos source.Pos, format string, args ...any) {
	l.Add(Diagnostic{Severity: Warning, Pos: pos, Text: fmt.Sprintf(format, args...)})
}

// HasErrors tells whether any error was recorded.
func (l *List) HasErrors() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, d := range l.items {
		if d.Severity == Error {
			return true
		}
	}
	return false
}
