package widths_test

import (
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis/holders"
	"xlate/semantic/infer/widths"
	"xlate/semantic/ir"
	"xlate/semantic/target"
)

const lacks = target.EffectsInExpressions | target.FallThrough | target.ImplicitConversions

func verify(t *testing.T, p *ir.Program, code string) {
	t.Helper()
	if err := ir.Verify(p); err != nil {
		t.Errorf("%s: %v", code, err)
	}
}

func TestConversionsThatAreLeft(t *testing.T) {
	for code, want := range map[string]int{
		"(byte & 64) != 0":              0,
		"(byte & 0x140) != 0":           1,
		"(byte >> 4) == (other & 3)":    0,
		"(byte >> 9) != 0":              1,
		"(byte & other) >= 0":           2,
		"(byte + other) == 7":           2,
		"(unsigned)(byte + other) == 7": 2,
		"(unsigned)(byte - other) == 7": 3,
		"(long)(byte * n) == 7":         1,
		"(long)(n ? byte : other) == 7": 3,
	} {
		p := irtest.Lower(t, "_Bool f(unsigned char byte, unsigned char other, int n) { return "+code+"; }", 0)
		p.Rewrite(widths.Fitted)
		verify(t, p, code)
		got := 0
		ir.EachNode(func(*ir.Cast) { got++ }, irtest.Find[*ir.Func](t, p, "f").Body)
		if got != want {
			t.Errorf("%s: got %d, want %d", code, got, want)
		}
	}
}

func TestWhatHoldsCharacters(t *testing.T) {
	for code, want := range map[string]bool{
		"is_stop('a') + is_stop(*bytes)":      true,
		"is_stop('a') + is_stop(-1)":          false,
		"is_stop('a') + is_stop(*bytes + 1)":  false,
		"is_stop('a') + is_stop(**words)":     !ir.IsSigned(ir.PlainChar),
		"is_stop('a') + (n ? is_stop : 0)(n)": false,
	} {
		p := irtest.Lower(t, "static int is_stop(int c) { return c == '.' || c == '!'; }\n"+
			"int main(int n, char **words) { unsigned char *bytes = (void *)*words; return "+code+"; }",
			target.EffectsInExpressions)
		widths.RetypeCharacters(p, holders.New(p), ir.UChar)
		verify(t, p, code)
		if got := irtest.Find[*ir.Var](t, p, "c").Type == ir.UChar; got != want {
			t.Errorf("%s: want %v", code, want)
		}
	}
}

func TestTheTypeOfConstants(t *testing.T) {
	for code, want := range map[string]*ir.Basic{
		"byte = LOW; n = byte == HIGH;":                               ir.UChar,
		"byte = LOW; n = HIGH;":                                       ir.Int,
		"wide = LOW; wide += HIGH; n = LOW;":                          ir.UInt,
		"byte = LOW; byte = HIGH; switch (n) { case LOW: byte = 0; }": ir.Int,
		"switch (byte) { case LOW: case HIGH: n = 0; }":               ir.UChar,
	} {
		p := irtest.Lower(t, "enum { LOW = 1, HIGH = 200 }; unsigned char byte; unsigned wide; int n;\n"+
			"int main(void) {"+code+"}", lacks)
		widths.RetypeConstants(p)
		verify(t, p, code)
		for s := range p.Symbols {
			if e, ok := s.(*ir.Enum); ok && (e.Members[0].Type != want || e.Members[1].Type != want) {
				t.Errorf("%s: want %s", code, want.Name)
			}
		}
	}
}
