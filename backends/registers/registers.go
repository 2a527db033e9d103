// Package registers gives each operand of an asm statement for x86-64 a fixed register, for the languages whose
// assembly has no constraints as gcc's has.
package registers

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xlate/semantic/ir"
	"xlate/semantic/platform"
)

// Register is a general register, from rax on as the processor numbers them, or from firstFloating on an xmm register.
type Register int

// B is rbx, which Rust keeps for itself.
const B Register = 3

const (
	firstFloating Register = 16
	stackPointer  Register = 4
	framePointer  Register = 5
)

var (
	stems = strings.Fields("ax cx dx bx sp bp si di")
	// The order in which registers are given out: first those that a function need not save.
	general  = []Register{0, 1, 2, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	floating = []Register{16, 17, 18, 19, 20, 21, 22, 23}
	byLetter = map[rune]Register{'a': 0, 'c': 1, 'd': 2, 'b': B, 'S': 6, 'D': 7}
)

// IsFloating tells whether r is an xmm register.
func (r Register) IsFloating() bool { return r >= firstFloating }

// Name gives that of its low part of 1, 2, 4 or 8 bytes.
func (r Register) Name(size int64) string {
	switch {
	case r.IsFloating():
		return fmt.Sprint("xmm", int(r-firstFloating))
	case r >= 8:
		return fmt.Sprint("r", int(r), map[int64]string{1: "b", 2: "w", 4: "d"}[size])
	case size == 1:
		return strings.TrimSuffix(stems[r], "x") + "l"
	}
	return map[int64]string{4: "e", 8: "r"}[size] + stems[r]
}

func named(name string) (Register, bool) {
	name = strings.Replace(strings.TrimPrefix(name, "%"), "ymm", "xmm", 1)
	for r := range 2 * firstFloating {
		if slices.ContainsFunc([]int64{1, 2, 4, 8}, func(size int64) bool { return r.Name(size) == name }) ||
			r <= B && name == stems[r][:1]+"h" {
			return r, true
		}
	}
	return 0, false
}

// Move brings a parameter to a register before the code, or a register to where a parameter points after it.
type Move struct {
	Param    int
	Register Register
	Size     int64
	Through  bool // the value is what the parameter points to
}

// Plan is an asm statement without operands.
type Plan struct {
	Lines     []string // in AT&T's notation
	In, Out   []Move
	Clobbered []Register // the others that the code may change
	Spare     Register   // a general one that it leaves alone
}

type planner struct {
	Plan
	function *ir.Func
	taken    map[Register]bool
	places   []Register
}

var (
	mentionedRegister = regexp.MustCompile(`%%(\w+)`)
	dialects          = regexp.MustCompile(`%.|\{([^|}]*)[^}]*\}`)
	directive         = regexp.MustCompile(`%([a-zA-Z]?)(\d+)|%.`)
)

// For gives the plan of the asm statement f, unless it needs more than registers and memory of up to 8 bytes.
func For(f *ir.Func) (*Plan, bool) {
	p := &planner{function: f, taken: map[Register]bool{}, places: make([]Register, len(f.Assembly.Operands))}
	for _, match := range mentionedRegister.FindAllStringSubmatch(f.Assembly.Template, -1) {
		if r, ok := named(match[1]); ok {
			p.taken[r] = true
		}
	}
	ok := ir.Platform.Arch == platform.X8664 && p.readClobbers() && p.allocate() && p.substitute()
	if ok {
		p.Spare, ok = p.free(general)
	}
	p.Clobbered = slices.DeleteFunc(p.Clobbered, func(r Register) bool {
		return slices.ContainsFunc(p.Out, func(m Move) bool { return m.Register == r })
	})
	return &p.Plan, ok
}

func (p *planner) readClobbers() bool {
	for _, name := range p.function.Assembly.Clobbers {
		r, known := named(name)
		switch {
		case name == "cc" || name == "memory":
		case !known || r == stackPointer || r == framePointer:
			return false
		case !slices.Contains(p.Clobbered, r):
			p.taken[r], p.Clobbered = true, append(p.Clobbered, r)
		}
	}
	return true
}

func (p *planner) free(pool []Register) (Register, bool) {
	at := slices.IndexFunc(pool, func(r Register) bool { return !p.taken[r] })
	if at < 0 {
		return 0, false
	}
	p.taken[pool[at]] = true
	return pool[at], true
}

// flagPrefix starts the constraint of an output that is a condition code.
const flagPrefix = "@cc"

// choices gives the registers that an operand may be in, or the operand that it shares one with.
func choices(o ir.Operand) (pool []Register, tied int) {
	letters := strings.Trim(o.Constraint, "=+&%")
	if number, err := strconv.Atoi(letters); err == nil {
		return nil, number
	}
	if o.Register != "" {
		if r, known := named(o.Register); known {
			return []Register{r}, -1
		}
		return nil, -1
	}
	switch {
	case strings.HasPrefix(letters, flagPrefix):
		return general, -1
	case strings.ContainsAny(letters, ",@Y"):
		return nil, -1
	case o.InMemory || strings.ContainsAny(letters, "rqgXl"):
		return general, -1
	case strings.ContainsAny(letters, "QR"):
		return []Register{0, 1, 2, B}, -1
	case strings.ContainsAny(letters, "xv"):
		return floating, -1
	}
	for _, letter := range letters {
		if r, ok := byLetter[letter]; ok {
			return []Register{r}, -1
		}
	}
	return nil, -1
}

// allocate serves the operands with the fewest choices first.
func (p *planner) allocate() bool {
	operands := p.function.Assembly.Operands
	for _, most := range []int{1, 4, len(general)} {
		for i, o := range operands {
			pool, _ := choices(o)
			if o.Immediate || len(pool) == 0 || len(pool) > most || most > 1 && len(pool) == 1 ||
				most > 4 && len(pool) == 4 {
				continue
			}
			ok := true
			if len(pool) == 1 {
				p.places[i], p.taken[pool[0]] = pool[0], true
			} else {
				p.places[i], ok = p.free(pool)
			}
			if !ok {
				return false
			}
		}
	}
	for i, o := range operands {
		pool, tied := choices(o)
		if tied >= 0 && tied < i {
			p.places[i] = p.places[tied]
		} else if pool == nil && !o.Immediate {
			return false
		}
		if !o.Immediate && !p.move(i, o) {
			return false
		}
	}
	return true
}

func (p *planner) move(i int, o ir.Operand) bool {
	t := ir.OperandType(p.function, i)
	m := Move{Param: i, Register: p.places[i], Size: ir.Size(t), Through: o.Output}
	switch {
	case o.InMemory:
		p.In = append(p.In, Move{Param: i, Register: m.Register, Size: 8})
		return true
	case !o.Output || strings.Contains(o.Constraint, "+"):
		p.In = append(p.In, m)
	}
	if o.Output {
		p.Out = append(p.Out, m)
	}
	return m.Size <= 8 && ir.IsScalar(t) && ir.IsFloat(t) == m.Register.IsFloating()
}

func (p *planner) substitute() bool {
	text := dialects.ReplaceAllStringFunc(p.function.Assembly.Template, func(match string) string {
		if match[0] == '%' {
			return match
		}
		return dialects.FindStringSubmatch(match)[1]
	})
	ok := true
	text = directive.ReplaceAllStringFunc(text, func(match string) string {
		parts := directive.FindStringSubmatch(match)
		number, err := strconv.Atoi(parts[2])
		spelled := ""
		if err == nil && number < len(p.places) {
			spelled = p.spell(number, parts[1])
		} else if slices.Contains([]string{"%", "{", "|", "}"}, match[1:]) {
			spelled = match[1:]
		}
		ok = ok && spelled != ""
		return spelled
	})
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			p.Lines = append(p.Lines, strings.ReplaceAll(line, "\t", " "))
		}
	}
	for i, o := range p.function.Assembly.Operands {
		if _, condition, isFlag := strings.Cut(o.Constraint, flagPrefix); isFlag {
			low := "%" + p.places[i].Name(1)
			p.Lines = append(p.Lines, "set"+condition+" "+low, "movzbl "+low+", %"+p.places[i].Name(4))
		}
	}
	return ok
}

// spell gives an operand under a modifier, or nothing if it does not know that.
func (p *planner) spell(i int, modifier string) string {
	o, r, size := p.function.Assembly.Operands[i], p.places[i], ir.Size(ir.OperandType(p.function, i))
	asked := map[string]int64{"": size, "b": 1, "w": 2, "k": 4, "q": 8}[modifier]
	switch {
	case modifier == "z":
		return Suffix(size)
	case o.Immediate && (modifier == "c" || modifier == "P" || modifier == "p"):
		return fmt.Sprint(o.Value)
	case o.Immediate && asked != 0:
		return fmt.Sprint("$", o.Value)
	case o.Immediate:
	case o.InMemory && asked != 0, !o.InMemory && modifier == "a":
		return "(%" + r.Name(8) + ")"
	case asked != 0:
		return "%" + r.Name(asked)
	case modifier == "h" && r <= B && !o.InMemory:
		return "%" + stems[r][:1] + "h"
	}
	return ""
}

// Suffix gives the letter that ends an instruction on integers of this size.
func Suffix(size int64) string { return map[int64]string{1: "b", 2: "w", 4: "l", 8: "q"}[size] }

// HasNamedLabel tells whether the code defines a label that is no number.
func (p *Plan) HasNamedLabel() bool { return slices.ContainsFunc(p.Lines, namedLabel.MatchString) }

var namedLabel = regexp.MustCompile(`(^|;)\s*[A-Za-z_.][\w.$]*\s*:`)
