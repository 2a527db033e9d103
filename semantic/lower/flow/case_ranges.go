package flow

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"xlate/semantic/ir"
)

// minRange is the number of labels in a row from which a range reads better.
const minRange = 4

// withRanges joins the labels that are plain numbers, or letters or digits, and follow each other.
func withRanges(cases []*ir.Case) []*ir.Case {
	var out []*ir.Case
	for len(cases) > 0 {
		count := 1
		for count < len(cases) && isNextLabel(cases[count-1], cases[count]) {
			count++
		}
		if count >= minRange {
			out = append(out, &ir.Case{StmtInfo: cases[0].StmtInfo, Low: cases[0].Low, High: cases[count-1].Low})
		} else {
			out = append(out, cases[:count]...)
		}
		cases = cases[count:]
	}
	return out
}

func isNextLabel(a, b *ir.Case) bool {
	first, _ := a.Low.(*ir.IntLit)
	second, _ := b.Low.(*ir.IntLit)
	if first == nil || second == nil || a.High != nil || b.High != nil || first.Value < 0 ||
		second.Value-1 != first.Value {
		return false
	}
	// A range of other characters would hide which they are.
	isPlain := func(lit *ir.IntLit) bool {
		code := rune(lit.Value)
		return !strings.Contains(lit.Text, "'") || code < utf8.RuneSelf &&
			(unicode.IsLetter(code) || unicode.IsDigit(code))
	}
	return isPlain(first) && isPlain(second)
}
