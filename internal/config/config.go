// Package config reads xlate's TOML configuration. The repository's config.toml documents every key.
package config

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/agext/levenshtein"

	"xlate/backends/variants"
)

// Config holds every setting.
type Config struct {
	Dialect  Dialect
	Input    Input
	Macros   Macros
	Style    Style
	Names    map[string]string // C name to printed name
	Pointers Pointers
	Bindings Bindings
	Assist   Assist
}

// Dialect is the [dialect] table.
type Dialect struct{ Std, Char, EvaluationOrder string }

// Input is the [input] table.
type Input struct{ IncludeDirs, Defines, Vary []string }

// Macros is the [macros] table.
type Macros struct {
	Rules string
	Skip  []string
}

// Style is the [style] table.
type Style struct {
	Comments, InferBooleans, InferReferences, InferPointers, UnfoldIO, RemoveUnused bool
	LineWidth                                                                       int
	Names                                                                           string // "c" or "native"
}

// Assist is the [assist] table.
type Assist struct{ URL, Model, APIKeyEnv string }

// Default gives the settings that hold without a file.
func Default() Config {
	return Config{
		Dialect: Dialect{Std: "auto", Char: "platform", EvaluationOrder: "gcc"},
		Macros:  Macros{Rules: "extended"},
		Style: Style{
			Comments: true, InferBooleans: true, InferReferences: true, InferPointers: true, UnfoldIO: true,
			RemoveUnused: true,
			LineWidth:    100, Names: "c",
		},
	}
}

// EvaluationOrders lists the values of dialect.evaluation_order.
var EvaluationOrders = []string{"gcc", "left-to-right", "right-to-left"}

var identifier = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`)

// setter checks a TOML value and stores it.
type setter func(value any) error

// UnmarshalTOML makes the TOML library call s, and add the place of the value to any error.
func (s setter) UnmarshalTOML(value any) error { return s(value) }

// tables lists the keys. [names] has none of its own.
func (c *Config) tables() map[string]map[string]setter {
	return map[string]map[string]setter{
		"dialect": {
			"std": oneOf(&c.Dialect.Std, "auto", "kr", "c89", "c99", "c11", "c17", "gnu89", "gnu99", "gnu11",
				"gnu17", "c23", "gnu23"),
			"char":             oneOf(&c.Dialect.Char, "platform", "signed", "unsigned"),
			"evaluation_order": oneOf(&c.Dialect.EvaluationOrder, EvaluationOrders...),
		},
		"input": {
			"include_dirs": list(&c.Input.IncludeDirs, func(string) bool { return true }, "a folder"),
			"defines":      list(&c.Input.Defines, isDefine, "NAME or NAME=VALUE"),
			"vary":         list(&c.Input.Vary, isOption, "NAME or NAME=1,2,3"),
		},
		"macros": {
			"rules": oneOf(&c.Macros.Rules, "extended", "strict", "none"),
			"skip":  list(&c.Macros.Skip, isPattern, "a shell pattern"),
		},
		"style": {
			"comments":         flag(&c.Style.Comments),
			"infer_booleans":   flag(&c.Style.InferBooleans),
			"infer_references": flag(&c.Style.InferReferences),
			"infer_pointers":   flag(&c.Style.InferPointers),
			"unfold_io":        flag(&c.Style.UnfoldIO),
			"remove_unused":    flag(&c.Style.RemoveUnused),
			"names":            oneOf(&c.Style.Names, "c", "native"),
			"line_width":       number(&c.Style.LineWidth, 40, 1000),
		},
		"names": nil, "pointers": nil,
		"bindings": c.Bindings.keys(),
		"assist": {
			"url": text(&c.Assist.URL), "model": text(&c.Assist.Model), "api_key_env": text(&c.Assist.APIKeyEnv),
		},
	}
}

func (c *Config) rename(from string) setter {
	return func(value any) error {
		to, _ := value.(string)
		if !identifier.MatchString(from) || !identifier.MatchString(to) {
			return errors.New(`a renaming needs two identifiers, as in old = "new"`)
		}
		if c.Names == nil {
			c.Names = map[string]string{}
		}
		c.Names[from] = to
		return nil
	}
}

func text(into *string) setter {
	return func(value any) error {
		s, ok := value.(string)
		if !ok {
			return errors.New("expected a string in quotes")
		}
		*into = s
		return nil
	}
}

func flag(into *bool) setter {
	return func(value any) error {
		b, ok := value.(bool)
		if !ok {
			return errors.New("expected true or false, without quotes")
		}
		*into = b
		return nil
	}
}

func number(into *int, low, high int64) setter {
	return func(value any) error {
		n, ok := value.(int64)
		if !ok || n < low || n > high {
			return fmt.Errorf("expected a whole number from %d to %d", low, high)
		}
		*into = int(n)
		return nil
	}
}

func oneOf(into *string, valid ...string) setter {
	return func(value any) error {
		if err := text(into)(value); err != nil {
			return err
		}
		return Choice("value", *into, valid)
	}
}

func list(into *[]string, valid func(string) bool, what string) setter {
	return func(value any) error {
		items, ok := value.([]any)
		if !ok {
			return errors.New("expected a list of strings in [ ]")
		}
		for _, item := range items {
			s, _ := item.(string)
			if s == "" || !valid(s) {
				return fmt.Errorf("%#v is not %s", item, what)
			}
			*into = append(*into, s)
		}
		return nil
	}
}

func isDefine(s string) bool {
	if end := strings.IndexAny(s, "(="); end >= 0 {
		s = s[:end]
	}
	return identifier.MatchString(s)
}

func isOption(s string) bool {
	_, err := variants.ParseOptions([]string{s})
	return err == nil
}

func isPattern(s string) bool {
	_, err := path.Match(s, "")
	return err == nil
}

// Choice checks that got is among the valid words. Its error names the nearest, and then all of them.
func Choice(what, got string, valid []string) error {
	if slices.Contains(valid, got) {
		return nil
	}
	return fmt.Errorf("unknown %s %q; did you mean %q? (valid: %s)", what, got, Nearest(got, valid),
		strings.Join(valid, ", "))
}

// Nearest gives the valid word that is spelled most like got.
func Nearest(got string, valid []string) string {
	distance := func(word string) int { return levenshtein.Distance(strings.ToLower(got), strings.ToLower(word), nil) }
	return slices.MinFunc(valid, func(a, b string) int { return distance(a) - distance(b) })
}
