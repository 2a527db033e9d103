package effects

import (
	"slices"

	"xlate/semantic/analysis"
	"xlate/semantic/analysis/callgraph"
	"xlate/semantic/analysis/escape"
	"xlate/semantic/ir"
	"xlate/semantic/libc"
)

// Analysis works out what each function of the program may touch.
var Analysis = &analysis.Analysis[*Summaries]{Name: "effects", Run: summarise}

// Summaries holds the whole-program facts that decide whether two pieces of code can affect each other.
type Summaries struct {
	*escape.Facts
	calls map[*ir.Func]*Set // what a caller can see of each function that has a body
	wary  bool
}

// Wary gives summaries that assume the worst of every call and every static variable. They hold for code that is
// also compiled in other configurations, or with other files.
func Wary(escapes *escape.Facts) *Summaries { return &Summaries{Facts: escapes, wary: true} }

// The effects of the functions that the program does not define.
var (
	TouchesNothing  = &Set{}
	readsMemory     = &Set{reads: places{reach: reachMemory}}
	writesMemory    = &Set{writes: places{reach: reachMemory}}
	touchesAnything = &Set{writes: places{reach: reachAnything}}
)

func summarise(c *analysis.Cache) *Summaries {
	s := &Summaries{Facts: escape.Analysis.Of(c), calls: map[*ir.Func]*Set{}}
	calls := callgraph.Analysis.Of(c)
	work := slices.Collect(c.Program.Funcs)
	for _, f := range work {
		s.calls[f] = &Set{}
	}
	for _, f := range work {
		body := Set{reads: places{forSummary: true}, writes: places{forSummary: true}}
		s.AddAll(f.Body, &body)
		s.calls[f].absorb(&body)
	}
	for ; len(work) > 0; work = work[1:] {
		for _, site := range calls.To(work[0]) {
			if caller := s.calls[site.Caller]; caller != nil && caller.absorb(s.OfCallee(work[0])) {
				work = append(work, site.Caller)
			}
		}
	}
	return s
}

// absorb adds to a function's summary what outlives a call, and tells whether the summary grew.
func (e *Set) absorb(body *Set) bool {
	reads, writes := e.reads.absorb(&body.reads), e.writes.absorb(&body.writes)
	return reads || writes
}

// OfCallee gives the effects of calling f, which is nil for a call through a pointer. Do not change them.
func (s *Summaries) OfCallee(f *ir.Func) *Set {
	if summary := s.calls[f]; summary != nil && !f.Weak {
		return summary
	}
	if s.wary {
		return touchesAnything
	}
	return ofLibrary(libc.Of(f))
}

// ofLibrary does not count errno as an effect of the functions that write nothing else.
func ofLibrary(f *libc.Function) *Set {
	switch {
	case f == nil || f.Is(libc.ChangesState|libc.Allocates|libc.RunsHandlers) || f.Uses(libc.CallsBack):
		return touchesAnything
	case f.Uses(libc.Writes):
		return writesMemory
	case f.Uses(libc.Reads) || f.Is(libc.ReadsState):
		return readsMemory
	}
	return TouchesNothing
}
