// Package decls orders declarations for the languages whose modules have an interface and an implementation, and
// that want a name declared before its use.
//
// A printer writes each declaration on its own, as an Item that records which others it names. Publish then decides
// what stands in an interface, and Arrange in which order.
package decls

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
)

// Unit is one module.
type Unit struct {
	Name    string
	Rank    int // its interface needs only those of lower ranks
	Header  bool
	Written bool
	Items   []*Item // in the order of the C file
	Helpers []*Item // what C leaves unnamed
}

// Later gives the unit that may name what both declare.
func Later(a, b *Unit) *Unit {
	if a.Rank > b.Rank {
		return a
	}
	return b
}

// Item is one declaration, or comments that stand alone.
type Item struct {
	Home        *Unit
	Name        string
	Symbol      ir.Symbol
	Section     string // the keyword under which the language groups it, if any
	Text        string
	BlankBefore bool
	IsComment   bool
	Public      bool // it stands in the interface

	Needs   []*Item
	Imports []string // the units of the compiler's library that it names
	Visible []string // the units and types whose names or operators a clause must make visible for it

	// Ahead is a type that it names, and that may follow it.
	Ahead *Item
	// OnlyAhead says that it only announces that type, and is dropped if the type comes first.
	OnlyAhead bool
	// Freezes says that the types named ahead must be complete before it.
	Freezes bool
	// MovesUp says that it would rather stand before the item that named them, if it needs nothing of that section.
	MovesUp bool

	Definition *Item  // of the heading of a routine, or of a variable whose value stands apart
	Heading    *Item  // of such a definition
	IsBody     bool   // it defines a routine
	Alone      string // the text of a definition whose heading stands nowhere else

	placed, done bool // its placing has begun, and ended
}

// LeadingComments counts the lines before the code of it.
func (it *Item) LeadingComments(opener string) (count int) {
	for line := range strings.Lines(it.Text) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, opener) {
			break
		}
		count++
	}
	return count
}

// Publisher moves items into interfaces.
type Publisher map[*Item]bool

// Show makes it public, with all that it names.
func (shown Publisher) Show(it *Item) {
	if it == nil || shown[it] {
		return
	}
	shown[it], it.Public = true, true
	for _, needed := range it.Needs {
		shown.Show(needed)
	}
	shown.Show(it.Ahead)
}

// Publish makes public all that another unit or an interface needs.
func Publish(units []*Unit) Publisher {
	shown := Publisher{}
	for _, u := range units {
		for _, it := range slices.Concat(u.Items, u.Helpers) {
			if it.Public {
				shown.Show(it)
			}
			for _, needed := range it.Needs {
				if needed.Home != u {
					shown.Show(needed)
				}
			}
		}
	}
	return shown
}
