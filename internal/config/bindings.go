package config

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Bindings is the [bindings] table.
type Bindings struct {
	Allow, Deny, StripPrefixes []string
	RunTime, NativeSize        bool
	Enums, Flags               []Group             // sorted by name
	Variadics                  map[string][]string // for each function, its lists of further arguments
}

// Group is one key of [bindings.enums] or [bindings.flags].
type Group struct {
	Name              string
	Constants, UsedBy []string
}

func (b *Bindings) keys() map[string]setter {
	return map[string]setter{
		"allow":          list(&b.Allow, isPattern, "a shell pattern"),
		"deny":           list(&b.Deny, isPattern, "a shell pattern"),
		"strip_prefixes": list(&b.StripPrefixes, identifier.MatchString, "the start of a name"),
		"load": func(value any) error {
			var load string
			err := oneOf(&load, "link", "run-time")(value)
			b.RunTime = load == "run-time"
			return err
		},
		"native_size_t": flag(&b.NativeSize),
		"enums":         byName(func(name string) setter { return group(&b.Enums, name) }),
		"flags":         byName(func(name string) setter { return group(&b.Flags, name) }),
		"variadics":     byName(b.variadic),
	}
}

// byName reads a table whose keys are names in C.
func byName(setterFor func(name string) setter) setter {
	return func(value any) error {
		if err := isTable(value); err != nil {
			return err
		}
		table := value.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(table)) {
			if !identifier.MatchString(name) {
				return fmt.Errorf("%q is no identifier", name)
			}
			if err := setterFor(name)(table[name]); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return nil
	}
}

// group reads patterns, or a table that holds them beside the group's uses.
func group(into *[]Group, name string) setter {
	return func(value any) error {
		g := Group{Name: name}
		keys := map[string]setter{
			"constants": oneOrList(&g.Constants, isPattern, "a shell pattern"),
			"used_by":   oneOrList(&g.UsedBy, isSlot, `"FUNCTION.PARAMETER" or "FUNCTION.return"`),
		}
		table, ok := value.(map[string]any)
		if !ok {
			table = map[string]any{"constants": value}
		}
		for _, key := range slices.Sorted(maps.Keys(table)) {
			if keys[key] == nil {
				return Choice("key", key, slices.Sorted(maps.Keys(keys)))
			}
			if err := keys[key](table[key]); err != nil {
				return err
			}
		}
		if len(g.Constants) == 0 {
			return errors.New(`expected constants, as in "PREFIX_*"`)
		}
		*into = append(*into, g)
		return nil
	}
}

func oneOrList(into *[]string, valid func(string) bool, what string) setter {
	return func(value any) error {
		if s, ok := value.(string); ok {
			value = []any{s}
		}
		return list(into, valid, what)(value)
	}
}

func isSlot(s string) bool {
	function, param, _ := strings.Cut(s, ".")
	return function != "" && param != "" && isPattern(function) && isPattern(param)
}

func (b *Bindings) variadic(name string) setter {
	return func(value any) error {
		var lists []string
		err := list(&lists, func(s string) bool {
			return !strings.ContainsAny(s, "{};#\"'")
		}, "a list of C types")(value)
		if b.Variadics == nil {
			b.Variadics = map[string][]string{}
		}
		b.Variadics[name] = lists
		return err
	}
}
