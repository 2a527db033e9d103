// Package platform describes the machines that C is compiled for: the sizes and alignments of types, the format of
// long double, the layout of records, va_list and the passing of arguments. No other package knows these.
//
// It knows nothing of the IR. Types reach it as a Member or a Shape.
package platform

// Arch is a processor with its C conventions on Linux.
type Arch uint8

// The architectures.
const (
	X8664 Arch = iota
	AArch64
	I686
	ARMHF
)

// Integer names one of C's integer types.
type Integer uint8

// The types that stand behind size_t, ptrdiff_t and wchar_t somewhere.
const (
	Int Integer = iota
	UnsignedInt
	Long
	UnsignedLong
)

// FloatFormat is a binary floating format.
type FloatFormat struct {
	Precision uint // bits of the significand
	Limit     int  // every finite value lies below 2 to this power
	Smallest  int  // the least positive value is 2 to this power
}

// The floating formats.
var (
	Single   = FloatFormat{24, 128, -149}
	Double   = FloatFormat{53, 1024, -1074}
	Extended = FloatFormat{64, 16384, -16445} // of the x87 unit
	Quad     = FloatFormat{113, 16384, -16494}
)

// Platform is what a C compiler and its ABI settle. All are little-endian, with 8-bit bytes, a 16-bit short, a
// 32-bit int and a 64-bit long long.
type Platform struct {
	Arch  Arch
	Name  string // as messages and the manual spell it
	Macro string // that the C compiler defines for the processor

	// Bare says that there is no operating system. Such a platform may be SoftFloat: without floating registers in
	// any call.
	Bare, SoftFloat bool

	WordSize int64 // of long and of every pointer
	// ScalarAlign caps the alignment of a scalar, which is otherwise its size. MaxAlign is what the attribute aligned
	// gives without a number.
	ScalarAlign, MaxAlign int64
	UnsignedChar          bool // unless a flag says otherwise
	HasInt128             bool
	Size, Distance, Wide  Integer // size_t, ptrdiff_t and wchar_t

	LongDouble     FloatFormat
	LongDoubleSize int64
	// NegativeNaN says that an invalid operation, such as 0.0 / 0.0, gives a NaN whose sign is set.
	NegativeNaN bool
	// Saturates says that a floating value outside the range of an integer type converts to the nearest one.
	Saturates bool

	// PaddingAligns says that an unnamed bit-field raises the alignment of its record, as a named one does.
	PaddingAligns bool

	// ArgumentsForward says that gcc evaluates the arguments of a call from left to right.
	ArgumentsForward bool

	JumpBufferSize int64 // of libc's jmp_buf
	List           List
}

// SignalSetSize is the size of libc's sigset_t on every platform.
const SignalSetSize = 128

var platforms = [...]Platform{
	X8664: {
		Arch: X8664, Name: "x86-64", Macro: "__x86_64__",
		WordSize: 8, ScalarAlign: 16, MaxAlign: 16, HasInt128: true,
		Size: UnsignedLong, Distance: Long, Wide: Int,
		LongDouble: Extended, LongDoubleSize: 16, NegativeNaN: true, JumpBufferSize: 200,
		List: List{
			Tag: "__va_list_tag", IsArray: true, Stack: 2,
			Fields: []ListField{
				{"gp_offset", UnsignedCursor}, {"fp_offset", UnsignedCursor},
				{"overflow_arg_area", Address}, {"reg_save_area", Address},
			},
			Banks: []Bank{
				General:  {Cursor: 0, Base: 3, End: 48, Step: 8, Registers: 6},
				Floating: {Cursor: 1, Base: 3, End: 176, Step: 16, Registers: 8},
			},
		},
	},
	AArch64: {
		Arch: AArch64, Name: "aarch64", Macro: "__aarch64__",
		WordSize: 8, ScalarAlign: 16, MaxAlign: 16, HasInt128: true, UnsignedChar: true,
		Size: UnsignedLong, Distance: Long, Wide: UnsignedInt,
		LongDouble: Quad, LongDoubleSize: 16, Saturates: true, PaddingAligns: true, JumpBufferSize: 312,
		ArgumentsForward: true,
		List: List{
			Tag: "__va_list", Stack: 0, Exhausts: true,
			Fields: []ListField{
				{"__stack", Address}, {"__gr_top", Address}, {"__vr_top", Address},
				{"__gr_offs", SignedCursor}, {"__vr_offs", SignedCursor},
			},
			Banks: []Bank{
				General:  {Cursor: 3, Base: 1, Step: 8, Registers: 8},
				Floating: {Cursor: 4, Base: 2, Step: 16, Registers: 8},
			},
		},
	},
	I686: {
		Arch: I686, Name: "i686", Macro: "__i386__",
		WordSize: 4, ScalarAlign: 4, MaxAlign: 16,
		Size: UnsignedInt, Distance: Int, Wide: Long,
		LongDouble: Extended, LongDoubleSize: 12, NegativeNaN: true, JumpBufferSize: 156,
	},
	ARMHF: {
		Arch: ARMHF, Name: "armhf", Macro: "__arm__",
		WordSize: 4, ScalarAlign: 8, MaxAlign: 8, UnsignedChar: true,
		Size: UnsignedInt, Distance: Int, Wide: UnsignedInt,
		LongDouble: Double, LongDoubleSize: 8, Saturates: true, PaddingAligns: true, JumpBufferSize: 392,
		ArgumentsForward: true,
		List:             List{Tag: "__va_list", Fields: []ListField{{"__ap", Address}}},
	},
}

// bare holds the two conventions of Arm without an operating system, whose types are those of armhf.
var bare = [...]Platform{bareArm("arm-none-eabi", true), bareArm("arm-none-eabihf", false)}

func bareArm(name string, soft bool) Platform {
	p := platforms[ARMHF]
	p.Name, p.Bare, p.SoftFloat = name, true, soft
	return p
}

// For gives the platform of an architecture. Do not change it.
func For(arch Arch) *Platform { return &platforms[arch] }

// AlignOf gives the alignment of a scalar of this size.
func (p *Platform) AlignOf(size int64) int64 { return min(size, p.ScalarAlign) }

// PreferredAlignOf gives what gcc's __alignof__ says of a scalar of this size, which can be more than a record
// gives it.
func (p *Platform) PreferredAlignOf(size int64) int64 {
	if size == 8 {
		return size
	}
	return p.AlignOf(size)
}

// AtomicAlignOf gives the alignment that _Atomic gives a type, which lets one instruction reach all of it.
func (p *Platform) AtomicAlignOf(size, align int64) int64 {
	if size > 0 && size <= 16 && size&(size-1) == 0 {
		return max(align, min(size, p.MaxAlign))
	}
	return align
}

// RoundUp gives the least multiple that is n or more.
func RoundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

// Refusal is what a translation says when it is built for another platform.
func (p *Platform) Refusal() string {
	if p.Bare {
		return "this code has the C layouts of " + p.Name
	}
	return "this code has the C layouts of " + p.Name + " Linux"
}

// IsX86 tells whether the processor is of that family, whose assemblers have two notations.
func (p *Platform) IsX86() bool { return p.Arch == X8664 || p.Arch == I686 }
