// Package gnu says what xlate does about each attribute, pragma, built-in and compiler flag of gcc.
//
// Each table is a text file. A line "[treatment] reason" opens a group, and the words after it are its names. A
// name that ends in * is a prefix; the longest match counts.
package gnu

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Treatment is what xlate does about a feature.
type Treatment uint8

// The treatments.
const (
	Unknown  Treatment = iota // it is in no table, and gets a warning
	Honoured                  // the translation does what it asks
	Harmless                  // it cannot change what a valid program does
	Dropped                   // the translation goes without it, and a warning says what differs
	Refused
)

// Entry is what a table says of a name.
type Entry struct {
	Treatment
	Reason string // for Dropped, what differs
}

var (
	//go:embed attributes.txt
	attributeText string
	//go:embed builtins.txt
	builtinText string
	//go:embed flags.txt
	flagText string
	//go:embed pragmas.txt
	pragmaText string

	attributes = sync.OnceValue(func() table { return read(attributeText) })
	builtins   = sync.OnceValue(func() table { return read(builtinText) })
	flags      = sync.OnceValue(func() table { return read(flagText) })
	pragmas    = sync.OnceValue(func() table { return read(pragmaText) })
)

type table map[string]Entry

var treatments = map[string]Treatment{
	"honoured": Honoured, "harmless": Harmless, "dropped": Dropped, "refused": Refused,
}

func read(text string) table {
	t := table{}
	var group Entry
	for line := range strings.Lines(text) {
		if heading, ok := strings.CutPrefix(line, "["); ok {
			name, reason, _ := strings.Cut(heading, "]")
			group = Entry{treatments[name], strings.TrimSpace(reason)}
		} else if !strings.HasPrefix(line, "#") {
			for name := range strings.FieldsSeq(line) {
				t[name] = group
			}
		}
	}
	return t
}

// find tries each of the spellings whole, and then each as the start of a prefix.
func (t table) find(spellings ...string) Entry {
	for _, name := range spellings {
		if entry, ok := t[name]; ok {
			return entry
		}
	}
	for _, name := range spellings {
		for end := len(name); end > 0; end-- {
			if entry, ok := t[name[:end]+"*"]; ok {
				return entry
			}
		}
	}
	return Entry{}
}

func (t table) names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t)), func(name string) bool {
		return strings.HasSuffix(name, "*")
	})
}

// Attribute looks up an attribute, spelled without the underscores round it.
func Attribute(name string) Entry { return attributes().find(name) }

// Attributes lists the attributes of the table.
func Attributes() []string { return attributes().names() }

// Builtin looks up a built-in function by its whole name. Those that stand for functions of libc are not listed.
func Builtin(name string) Entry { return builtins().find(name) }

// Builtins lists the built-in functions of the table.
func Builtins() []string { return builtins().names() }

// Pragma looks up a pragma by its first two words.
func Pragma(first, second string) Entry { return pragmas().find(first+"."+second, first) }

// Flag looks up a compiler flag. One that is not listed with its value is tried without it. Switching off a flag
// that is not followed is harmless, unless the table says otherwise.
func Flag(flag string) Entry {
	name, _, _ := strings.Cut(flag, "=")
	entry := flags().find(flag, name)
	if entry.Treatment == Unknown && len(flag) > 2 && strings.HasPrefix(flag[2:], "no-") {
		entry = Flag(flag[:2] + flag[len("-fno-"):])
		if entry.Treatment >= Dropped {
			return Entry{Treatment: Harmless}
		}
	}
	return entry
}

// Layout is what flags say of the layout of types.
type Layout struct {
	ShortEnums, ShortWideChar, UnsignedBitFields bool
	Packed                                       bool  // every record is
	Pack                                         int64 // the first value of #pragma pack
}

// Apply follows a flag, if it is one of those.
func (l *Layout) Apply(flag string) {
	name, value, _ := strings.Cut(strings.TrimPrefix(flag, "-f"), "=")
	name, off := strings.CutPrefix(name, "no-")
	switch {
	case name == "short-enums":
		l.ShortEnums = !off
	case name == "short-wchar":
		l.ShortWideChar = !off
	case name == "unsigned-bitfields" || name == "signed-bitfields":
		l.UnsignedBitFields = off == (name == "signed-bitfields")
	case name == "pack-struct" && value == "":
		l.Packed = !off
	case name == "pack-struct":
		l.Pack, _ = strconv.ParseInt(value, 10, 64) // the compiler has checked it
	}
}

// Flags gives the flags that system headers must be read under, to have this layout.
func (l Layout) Flags() (flags []string) {
	for i, on := range []bool{l.ShortEnums, l.ShortWideChar, l.Packed, l.Pack > 0} {
		if on {
			flags = append(flags,
				[]string{"-fshort-enums", "-fshort-wchar", "-fpack-struct", fmt.Sprint("-fpack-struct=", l.Pack)}[i])
		}
	}
	return flags
}
