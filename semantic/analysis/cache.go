// Package analysis caches facts about a program. Each package below it computes one kind of fact, and changes
// nothing.
package analysis

import (
	"maps"
	"slices"
	"sync"

	"xlate/semantic/ir"
)

// Analysis computes a T from the whole program.
type Analysis[T any] struct {
	Name string
	// Run asks the cache for the other analyses that it needs.
	Run func(c *Cache) T
}

// Any is an Analysis, whatever it gives.
type Any interface{ compute(c *Cache) }

// Cache holds the results for one program until it is told that they are stale. It is safe for concurrent use.
type Cache struct {
	Program *ir.Program

	mutex   sync.Mutex
	results map[Any]func() any
	sealed  bool
}

// NewCache makes an empty cache.
func NewCache(p *ir.Program) *Cache { return &Cache{Program: p, results: map[Any]func() any{}} }

// Of gives the result of the analysis, which it runs unless the cache has that.
func (a *Analysis[T]) Of(c *Cache) T { return a.entry(c)().(T) }

func (a *Analysis[T]) entry(c *Cache) func() any {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.results[a] == nil {
		if c.sealed {
			panic("the analysis " + a.Name + " was not asked for before the functions began to change")
		}
		c.results[a] = sync.OnceValue(func() any { return a.Run(c) })
	}
	return c.results[a]
}

func (a *Analysis[T]) compute(c *Cache) { a.Of(c) }

// Invalidate says that the program has changed, so that all results but those of the kept analyses are stale.
func (c *Cache) Invalidate(kept ...Any) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	maps.DeleteFunc(c.results, func(a Any, _ func() any) bool { return !slices.Contains(kept, a) })
}

// Prepare runs those of the analyses whose results are not at hand.
func (c *Cache) Prepare(needed ...Any) {
	for _, a := range needed {
		a.compute(c)
	}
}

// Sealed runs work, during which no analysis may start: it would read the functions that work changes in parallel.
func (c *Cache) Sealed(work func()) {
	c.sealed = true
	defer func() { c.sealed = false }()
	work()
}
