package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// patience is how long work may take before a progress line appears.
const patience = 2 * time.Second

// progress is the line that tells how far long work has come. A terminal that cannot be written to is no reason to
// stop, so the bar's errors are dropped.
type progress struct {
	mu          sync.Mutex
	terminal    io.Writer // nil until the line is due
	bar         *progressbar.ProgressBar
	doing       string
	done, total int
}

// start lets the line appear after a delay, even in the middle of a step.
func (p *progress) start(terminal io.Writer, delay time.Duration) {
	time.AfterFunc(delay, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.terminal = terminal
		p.draw()
	})
}

// advance counts a step. Another total begins another count.
func (p *progress) advance(doing string, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if total != p.total || p.done == total {
		p.erase()
	}
	p.doing, p.total = doing, total
	p.done++
	p.draw()
}

func (p *progress) draw() {
	if p.terminal == nil || p.total == 0 {
		return
	}
	if p.bar == nil {
		p.bar = progressbar.NewOptions(p.total, progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	p.bar.Describe(fmt.Sprintf("%-17s", p.doing))
	_ = p.bar.Set(p.done - 1) // a step is announced as it begins, and a full bar draws no more
}

func (p *progress) erase() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	p.bar, p.done, p.total = nil, 0, 0
}

// clear removes the line until the next step.
func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.erase()
}
