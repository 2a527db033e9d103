package ir

import (
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"xlate/support/source"
)

// Fault is a panic with the place in the C that was being worked on.
type Fault struct {
	Pos   source.Pos
	Cause any
	Stack []byte
}

func (f *Fault) Error() string { return fmt.Sprintf("%v: %v\n%s", f.Pos, f.Cause, f.Stack) }

// Blame is to be deferred. It turns a panic into a Fault at pos, unless it is one already.
func Blame(pos source.Pos) {
	switch cause := recover().(type) {
	case nil:
	case *Fault:
		panic(cause)
	default:
		panic(&Fault{pos, cause, debug.Stack()})
	}
}

// EachFunc calls visit for every function that has a body, on up to workers goroutines. A panic in one of them
// is raised again in the caller.
func (p *Program) EachFunc(workers int, visit func(*Func)) {
	funcs := slices.Collect(p.Funcs)
	var next atomic.Int64
	var fault atomic.Pointer[Fault]
	var group sync.WaitGroup
	for range max(workers, 1) {
		group.Go(func() {
			var f *Func
			defer func() {
				if r := recover(); r != nil {
					fault.Store(&Fault{f.Pos, r, debug.Stack()})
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
		panic(err)
	}
}
