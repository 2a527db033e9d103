package ir

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
)

// EachFunc calls visit for every function that has a body, on up to workers goroutines. A panic in one of them
// is raised again in the caller.
func (p *Program) EachFunc(workers int, visit func(*Func)) {
	funcs := slices.Collect(p.Funcs)
	var next atomic.Int64
	var fault atomic.Pointer[error]
	var group sync.WaitGroup
	for range max(workers, 1) {
		group.Go(func() {
			var f *Func
			defer func() {
				if r := recover(); r != nil {
					err := fmt.Errorf("in %s: %v\n%s", f.Name, r, debug.Stack())
					fault.Store(&err)
				}
			}()
			for i := next.Add(1); i <= int64(len(funcs)); i = next.Add(1) {
				f = funcs[i-1]
				visit(f)
			}
		})
	}
	group.Wait()
	if err := fault.Load(); err != nil {
		panic(*err)
	}
}
