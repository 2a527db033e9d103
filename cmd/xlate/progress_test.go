package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressAppearsOnlyForLongWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		var p progress
		shown := func() string {
			p.mu.Lock()
			defer p.mu.Unlock()
			return terminal.String()
		}
		p.start(&terminal, patience)
		p.advance("linking", 3)
		p.advance("lowering", 3)
		time.Sleep(patience - time.Millisecond)
		if shown() != "" {
			t.Errorf("too early: %q", shown())
		}
		time.Sleep(2 * time.Millisecond)
		if !strings.Contains(shown(), "lowering") {
			t.Errorf("the current step is missing: %q", shown())
		}
		p.clear()
		if !strings.HasSuffix(shown(), " \r") {
			t.Errorf("the line stays: %q", shown())
		}
	})
}
