// Package registry lists the generators.
package registry

import (
	"slices"

	"xlate/backends"
	"xlate/backends/ada"
	"xlate/backends/c"
	"xlate/backends/pascal"
	"xlate/backends/rust"
)

// All gives every generator, in the order in which help lists them.
func All() []backends.Generator {
	return []backends.Generator{
		c.Generator{},
		rust.Generator{},
		ada.Generator{},
		pascal.Generator{},
	}
}

// Names gives the values of --target.
func Names() []string {
	var names []string
	for _, generator := range All() {
		names = append(names, generator.Name())
	}
	return names
}

// Find gives the generator of that name, or nil.
func Find(name string) backends.Generator {
	if i := slices.Index(Names(), name); i >= 0 {
		return All()[i]
	}
	return nil
}
