package c

import (
	"slices"
	"testing"
)

func TestTokensOf(t *testing.T) {
	const text = "  #if A /* b */\nx$é->y<<=1.5e+3f-.5... L'\\''u8\"a\\\"\"Lu\"\" /*/ c\n*/ a#b // d\n' /*"
	want := []string{
		"  #if A /* b */", "x$é", "->", "y", "<<=", "1.5e+3f", "-", ".5...", `L'\''`, `u8"a\""`, "Lu", `""`,
		"/*/ c\n*/", "a", "#", "b", "// d", "'", "/", "*",
	}
	var got []string
	for _, token := range tokensOf(text) {
		got = append(got, text[token.start:token.end])
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
