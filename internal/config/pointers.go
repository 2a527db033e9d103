package config

import (
	"errors"
	"maps"
	"slices"

	"github.com/BurntSushi/toml"

	"xlate/semantic/infer/pointers"
	"xlate/support/source"
)

// Pointers is the [pointers] table. Its entries keep their places, since only the program can show that one is wrong.
type Pointers struct {
	Allocators []pointers.Allocator
	Assertions []pointers.Assertion
}

func (r *reader) readPointers(table toml.Primitive) {
	into := &r.config.Pointers
	r.eachEntry("pointers", table, func(key string, value toml.Primitive) {
		switch key {
		case "allocators":
			r.eachEntry("pointers.allocators", value, func(name string, value toml.Primitive) {
				a := pointers.Allocator{Pos: r.placeOf(value), Allocate: name}
				if r.set("pointers.allocators."+name+": ", value, text(&a.Free)) {
					into.Allocators = append(into.Allocators, a)
				}
			})
		case "assert":
			r.readAssertions("", value)
		default:
			r.set("", value, r.unknown("key", key, []string{"allocators", "assert"}))
		}
	})
}

// readAssertions takes a name with a dot whether or not it stands in quotes.
func (r *reader) readAssertions(outer string, table toml.Primitive) {
	r.eachEntry("pointers.assert", table, func(key string, value toml.Primitive) {
		nested := setter(isTable)
		if outer == "" && r.meta.PrimitiveDecode(value, &nested) == nil {
			r.readAssertions(key+".", value)
			return
		}
		a := pointers.Assertion{Pos: r.placeOf(value), Subject: outer + key}
		claim := func(value any) error {
			if err := text(&a.Claim)(value); err != nil {
				return err
			}
			return pointers.CheckClaim(a.Claim)
		}
		if r.set("pointers.assert."+a.Subject+": ", value, claim) {
			r.config.Pointers.Assertions = append(r.config.Pointers.Assertions, a)
		}
	})
}

func (r *reader) eachEntry(name string, table toml.Primitive, visit func(key string, value toml.Primitive)) {
	var entries map[string]toml.Primitive
	if r.set(name+": ", table, isTable) {
		r.report(name+": ", r.meta.PrimitiveDecode(table, &entries))
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		visit(key, entries[key])
	}
}

// placeOf finds a value by refusing it, which is the only time that the TOML library tells a place.
func (r *reader) placeOf(value toml.Primitive) source.Pos {
	refuse := setter(func(any) error { return errors.ErrUnsupported })
	var located toml.ParseError
	errors.As(r.meta.PrimitiveDecode(value, &refuse), &located)
	return r.startOfLine(located.Position.Line)
}
