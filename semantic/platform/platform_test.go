package platform

import (
	"fmt"
	"strings"
	"testing"
)

const x8664Macros = `#define __linux__ 1
#define __x86_64__ 1
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __SIZEOF_POINTER__ 8
#define __SIZEOF_LONG__ 8
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG_DOUBLE__ 16
#define __LDBL_MANT_DIG__ 64
`

func TestIdentify(t *testing.T) {
	for _, c := range []struct {
		edits []string
		want  string
	}{
		{nil, "x86-64"},
		{[]string{"x86_64", "aarch64", "DIG__ 64", "DIG__ 113"}, "aarch64"},
		{[]string{"x86_64", "i386", " 8", " 4", " 16", " 12"}, "i686"},
		{[]string{"__x86_64__", "__arm__ 1\n#define __ARM_PCS_VFP", " 8", " 4", " 16", " 8", " 64", " 53"}, "armhf"},
		{[]string{"linux", "ARM_EABI", " 8", " 4", " 16", " 8", " 64", " 53"}, "arm-none-eabi"},
		{[]string{" 8", " 4"}, "4 bytes in a pointer"},
		{[]string{"DIG__ 64", "DIG__ 113"}, "113 significant bits"},
		{[]string{"x86_64", "arm"}, "without floating-point registers"},
		{[]string{"x86_64", "riscv"}, "another processor"},
		{[]string{"linux", "APPLE"}, "not Linux"},
		{[]string{"LITTLE", "BIG"}, "big-endian"},
	} {
		macros := map[string]string{}
		for line := range strings.Lines(strings.NewReplacer(c.edits...).Replace(x8664Macros)) {
			words := strings.Fields(line)
			macros[words[1]] = words[2]
		}
		p, err := Identify(macros)
		if err == nil && p.Name != c.want || err != nil && (!strings.Contains(err.Error(), c.want) || len(c.want) < 8) {
			t.Errorf("%q: got %v, %v; want %s", c.edits, p, err, c.want)
		}
	}
}

func TestLayOut(t *testing.T) {
	char := Member{Size: 1, Align: 1}
	bits := func(n int64) Member { return Member{Size: 4, Align: 4, BitField: true, Bits: n} }
	gap := Member{Size: 4, Align: 4, BitField: true, Unnamed: true}
	for name, c := range map[string]struct {
		arch   Arch
		record Record
		want   string
	}{
		"bits stay in a unit": {X8664, Record{Members: []Member{char, bits(20), bits(20)}}, "[0 8 32] 8 4"},
		"pack lets them span": {X8664, Record{Members: []Member{char, bits(20), bits(20)}, Pack: 2}, "[0 8 28] 6 2"},
		"a gap on x86":        {X8664, Record{Members: []Member{char, gap, char}}, "[0 32 32] 5 1"},
		"a gap on Arm":        {ARMHF, Record{Members: []Member{char, gap, char}}, "[0 32 32] 8 4"},
		"a raised union":      {I686, Record{Members: []Member{char, bits(9)}, Union: true, Raised: 32}, "[0 0] 32 32"},
	} {
		l := For(c.arch).LayOut(c.record)
		if got := fmt.Sprint(l.Bits, l.Size, l.Align); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAlignments(t *testing.T) {
	i686 := For(I686)
	got := fmt.Sprint(i686.AlignOf(8), i686.PreferredAlignOf(8), i686.AtomicAlignOf(8, 4), i686.AtomicAlignOf(6, 2),
		For(ARMHF).AtomicAlignOf(16, 4))
	if want := "4 8 8 2 8"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func record(size, align int64, scalars ...Scalar) Shape {
	return Shape{Size: size, Align: align, MemberAlign: align, Record: true, Scalars: scalars}
}

var (
	word       = Shape{Size: 8, Align: 8, MemberAlign: 8, Scalars: []Scalar{{Size: 8}}}
	mixed      = record(16, 8, Scalar{Size: 8, Float: true}, Scalar{Offset: 8, Size: 4})
	floats     = record(12, 4, Scalar{0, 4, true, false}, Scalar{4, 4, true, false}, Scalar{8, 4, true, false})
	halfEmpty  = record(16, 16, Scalar{Size: 4})
	misaligned = record(5, 1, Scalar{Size: 1}, Scalar{Offset: 1, Size: 4})
	extended   = record(16, 16, Scalar{Size: 16, Float: true})
	large      = record(24, 8, Scalar{Size: 8}, Scalar{Offset: 8, Size: 8}, Scalar{Offset: 16, Size: 8})
)

func TestResults(t *testing.T) {
	for i, c := range []struct {
		arch   Arch
		shape  Shape
		way    Return
		pieces string
	}{
		{X8664, mixed, InRegisters, "[{1 0 8} {0 8 8}]"},
		{X8664, floats, InRegisters, "[{1 0 8} {1 8 4}]"},
		{X8664, halfEmpty, InRegisters, "[{0 0 8}]"},
		{X8664, misaligned, ThroughArgument, "[]"},
		{X8664, extended, OnX87Stack, "[]"},
		{AArch64, floats, InRegisters, "[{1 0 4} {1 4 4} {1 8 4}]"},
		{AArch64, mixed, InRegisters, "[{0 0 8} {0 8 8}]"},
		{AArch64, large, ThroughRegister, "[]"},
		{I686, misaligned, ThroughArgument, "[]"},
		{ARMHF, word, InRegisters, "[{0 0 4} {0 4 4}]"},
	} {
		way, pieces := For(c.arch).Result(c.shape)
		if way != c.way || fmt.Sprint(pieces) != c.pieces {
			t.Errorf("case %d: got %v %v, want %v %s", i, way, pieces, c.way, c.pieces)
		}
	}
}

func TestAssign(t *testing.T) {
	pair := record(16, 16, Scalar{Size: 16})
	call := []Shape{word, pair, word, word, pair, word, extended, large}
	for arch, want := range map[Arch]string{
		X8664:   "[0] [1 2] [3] [4] @0 [5] @16 @32 56",
		AArch64: "[0] [2 3] [4] [5] [6 7] @0 [0] @8 16",
	} {
		places, stack := For(arch).Assign(call)
		got := ""
		for _, place := range places {
			if place.Registers != nil {
				got += fmt.Sprint(place.Registers) + " "
			} else {
				got += fmt.Sprintf("@%d ", place.Offset)
			}
		}
		if got += fmt.Sprint(stack); got != want {
			t.Errorf("%s: got %s, want %s", For(arch).Name, got, want)
		}
	}
}
