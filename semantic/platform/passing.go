package platform

import "slices"

// Class is a kind of argument register.
type Class uint8

// The classes.
const (
	General Class = iota
	Floating
)

// Shape is what the passing of a value depends on.
type Shape struct {
	Size, Align int64
	// MemberAlign is the greatest alignment of a record's members, without the record's own attribute. For another
	// type it is Align.
	MemberAlign int64
	Record      bool
	Complex     bool
	Scalars     []Scalar // all that it holds, at any depth; none if it is larger than MaxInRegisters
}

// MaxInRegisters is the size of the largest value that some platform passes in registers.
const MaxInRegisters = 64

// Scalar is a number or a pointer in a Shape. A bit-field counts as the bytes that it touches.
type Scalar struct {
	Offset, Size int64
	Float        bool
	BitField     bool
}

// Piece is the part of a value that one register holds.
type Piece struct {
	Class        Class
	Offset, Size int64
}

// Passing says how an argument travels.
type Passing struct {
	// Pieces go in registers if there are enough for all of them. Otherwise, or without any, it goes on the stack.
	Pieces []Piece
	// Align and Size give its place on the stack. An Align of two words also makes a platform that Exhausts its
	// registers start at an even General one.
	Align, Size int64
	// Indirect says that the address of a copy travels instead, to which the other fields then apply.
	Indirect bool
}

// Argument says how a value is passed to a variadic function. Only armhf passes it to others in another way.
func (p *Platform) Argument(s Shape) Passing {
	passing := Passing{Align: p.WordSize, Size: RoundUp(s.Size, p.WordSize)}
	switch p.Arch {
	case X8664:
		passing.Pieces, passing.Align = eightbytes(s), max(s.Align, p.WordSize)
	case AArch64:
		passing.Pieces = homogeneous(s)
		if passing.Pieces == nil && s.Size > 2*p.WordSize {
			return Passing{Pieces: p.words(p.WordSize), Align: p.WordSize, Size: p.WordSize, Indirect: true}
		}
		if passing.Pieces == nil {
			passing.Pieces = p.words(s.Size)
		}
		fallthrough
	case ARMHF:
		passing.Align = min(max(s.MemberAlign, p.WordSize), 2*p.WordSize)
	case I686:
	}
	return passing
}

// Return says how a result comes back.
type Return uint8

// The ways of returning.
const (
	// InRegisters: each of the Pieces is in the next result register of its class.
	InRegisters Return = iota
	// ThroughArgument: the caller passes an address before the first argument, and gets it back as the result.
	ThroughArgument
	// ThroughRegister: the caller passes an address in a register that holds no argument.
	ThroughRegister
	// OnX87Stack: it is in the x87 unit.
	OnX87Stack
)

// Result says how a value comes back from a variadic function. Only armhf returns it from others in another way.
func (p *Platform) Result(s Shape) (Return, []Piece) {
	switch p.Arch {
	case X8664:
		if s.Size <= 16 && len(s.Scalars) > 0 && !slices.ContainsFunc(s.Scalars, isNotExtended) ||
			s.Complex && s.Size > 16 {
			return OnX87Stack, nil
		}
		if pieces := eightbytes(s); pieces != nil || s.Size == 0 {
			return InRegisters, pieces
		}
	case AArch64:
		if passing := p.Argument(s); !passing.Indirect {
			return InRegisters, passing.Pieces
		}
		return ThroughRegister, nil
	case I686:
		if !s.Record && !s.Complex && s.Scalars[0].Float {
			return OnX87Stack, nil
		}
		if !s.Record && s.Size <= 8 {
			return InRegisters, p.words(s.Size)
		}
	case ARMHF:
		if s.Size <= p.WordSize || !s.Record && !s.Complex {
			return InRegisters, p.words(s.Size)
		}
	}
	return ThroughArgument, nil
}

// words cuts a value of this size into General pieces.
func (p *Platform) words(size int64) (pieces []Piece) {
	for offset := int64(0); offset < size; offset += p.WordSize {
		pieces = append(pieces, Piece{General, offset, min(p.WordSize, size-offset)})
	}
	return pieces
}

func isNotExtended(s Scalar) bool { return !s.Float || s.Size <= 8 }

// eightbytes classifies a value by the rules of x86-64. Eight bytes that hold only padding take no register.
func eightbytes(s Shape) (pieces []Piece) {
	const word = 8
	if s.Size > 2*word {
		return nil
	}
	for offset := int64(0); offset < s.Size; offset += word {
		var general, floating, extended bool
		for _, scalar := range s.Scalars {
			if !scalar.BitField && scalar.Offset%scalar.Size != 0 {
				return nil
			}
			if scalar.Offset >= offset+word || scalar.Offset+scalar.Size <= offset {
				continue
			}
			// The ABI merges in order: a long double survives only an integer that came before it or another float.
			general = general || !scalar.Float
			floating = floating || scalar.Float && scalar.Size <= word
			extended = extended || !isNotExtended(scalar)
			if extended && floating && !general {
				return nil
			}
		}
		piece := Piece{General, offset, min(word, s.Size-offset)}
		switch {
		case general:
		case extended:
			return nil
		case floating:
			piece.Class = Floating
		default:
			continue
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

// homogeneous gives a Floating piece for each element of a value that is one to four of one floating type, or nil.
func homogeneous(s Shape) (pieces []Piece) {
	const mostElements = 4
	if len(s.Scalars) == 0 {
		return nil
	}
	size, filled := s.Scalars[0].Size, map[int64]bool{}
	for _, scalar := range s.Scalars {
		if !scalar.Float || scalar.Size != size {
			return nil
		}
		filled[scalar.Offset] = true
	}
	if int64(len(filled))*size != s.Size || len(filled) > mostElements {
		return nil
	}
	for offset := int64(0); offset < s.Size; offset += size {
		pieces = append(pieces, Piece{Floating, offset, size})
	}
	return pieces
}

// Place is where one argument of a call goes.
type Place struct {
	Passing
	Registers []int // for each of the Pieces, its number in its bank; nil on the stack
	Offset    int64 // on the stack
}

// Assign places the arguments of a call of a variadic function, and gives the bytes of stack that they take. Where
// the platform has no Banks, they count from the first word, wherever that travels.
func (p *Platform) Assign(arguments []Shape) (places []Place, stack int64) {
	var used [2]int
	for _, s := range arguments {
		place, after := Place{Passing: p.Argument(s)}, used
		if p.StartsEven(place.Passing) {
			after[General] += after[General] % 2
		}
		fits := len(place.Pieces) > 0
		for _, piece := range place.Pieces {
			place.Registers = append(place.Registers, after[piece.Class])
			after[piece.Class]++
			fits = fits && after[piece.Class] <= p.List.Banks[piece.Class].Registers
		}
		if fits || p.List.Exhausts {
			used = after
		}
		if !fits {
			place.Registers, place.Offset = nil, RoundUp(stack, place.Align)
			stack = place.Offset + place.Size
		}
		places = append(places, place)
	}
	return places, stack
}

// StartsEven tells whether the first piece of an argument must go in a General register with an even number.
func (p *Platform) StartsEven(passing Passing) bool {
	return p.List.Exhausts && passing.Align > p.WordSize && len(passing.Pieces) > 0 &&
		passing.Pieces[0].Class == General
}

// DependsOnMembers tells whether more than its size and alignment decides how a record is passed or returned.
func (p *Platform) DependsOnMembers(s Shape) bool {
	switch p.Arch {
	case X8664:
		return s.Size <= 16
	case AArch64:
		return s.Size <= 16 || slices.ContainsFunc(s.Scalars, func(s Scalar) bool { return s.Float })
	case I686:
		return s.Size == 0 || s.Align > p.WordSize
	case ARMHF:
	}
	return true
}

// CalleePopsAddress tells whether a function that returns ThroughArgument takes that argument off the stack.
func (p *Platform) CalleePopsAddress() bool { return p.Arch == I686 }

// CountsFloatingRegisters tells whether the caller of a variadic function says how many floating registers it uses.
func (p *Platform) CountsFloatingRegisters() bool { return p.Arch == X8664 }
