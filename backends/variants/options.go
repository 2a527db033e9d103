// Package variants merges the translations of several configurations into one project, whose options are chosen when
// it is built. Choosing a combination from the merged text gives back that combination's own translation.
package variants

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"xlate/support/logic"
)

// Option is a macro that stays open.
type Option struct {
	Name   string
	Values []string // none for a switch, which is undefined in state 0 and defined in state 1
}

var optionSyntax = regexp.MustCompile(`^[A-Za-z_]\w*(=(0|[1-9]\d{0,8})(,(0|[1-9]\d{0,8}))+)?$`)

// ParseOptions reads texts of the forms NAME and NAME=1,2,3. One that is repeated counts once.
func ParseOptions(texts []string) (options []Option, err error) {
	symbols := map[string]string{}
	for i, text := range texts {
		if slices.Contains(texts[:i], text) {
			continue
		}
		if !optionSyntax.MatchString(text) {
			return nil, fmt.Errorf("cannot vary %q: give NAME, or two or more whole numbers as in NAME=1,2,3", text)
		}
		name, values, valued := strings.Cut(text, "=")
		option := Option{Name: name}
		names := []string{name}
		if valued {
			option.Values = strings.Split(values, ",")
			names = append(names, option.Symbols()...)
		}
		for _, symbol := range names {
			if other, taken := symbols[strings.ToUpper(symbol)]; taken {
				return nil, fmt.Errorf("cannot vary %s: a build could not tell its %s from that of %s",
					text, symbol, other)
			}
			symbols[strings.ToUpper(symbol)] = text
		}
		options = append(options, option)
	}
	return options, nil
}

// States counts the settings of the option. State 0 is the default.
func (o Option) States() int { return max(2, len(o.Values)) }

// Value gives the number that stands for a state.
func (o Option) Value(state int) string {
	if o.Values == nil {
		return fmt.Sprint(state)
	}
	return o.Values[state]
}

// Symbols lists the names that choose a state where a build has only switches: NAME, or NAME_1, NAME_2 and so on.
func (o Option) Symbols() (symbols []string) {
	if o.Values == nil {
		return []string{o.Name}
	}
	for _, value := range o.Values {
		symbols = append(symbols, o.Name+"_"+value)
	}
	return symbols
}

// Combination gives the state of each option.
type Combination []int

// Symbols lists the names that choose the combination where a build has only switches.
func (c Combination) Symbols(options []Option) (symbols []string) {
	for i, o := range options {
		if o.Values != nil {
			symbols = append(symbols, o.Symbols()[c[i]])
		} else if c[i] == 1 {
			symbols = append(symbols, o.Name)
		}
	}
	return symbols
}

// Defines lists the -D flags that choose the combination in C.
func (c Combination) Defines(options []Option) (flags []string) {
	for i, o := range options {
		if o.Values != nil {
			flags = append(flags, "-D"+o.Name+"="+o.Values[c[i]])
		} else if c[i] == 1 {
			flags = append(flags, "-D"+o.Name)
		}
	}
	return flags
}

// Set holds combinations.
type Set = logic.Set

// Nowhere holds no combination.
var Nowhere = logic.None

// Set gives the combinations that are like c in a group of the options.
func (c Combination) Set(options []Option, group logic.Group) (like Set) {
	for i, o := range options {
		if group.Has(i) {
			like = like.And(logic.Is(i, c[i], o.States()))
		}
	}
	return like
}
