package ranges_test

import (
	"testing"

	"xlate/internal/irtest"
	"xlate/semantic/analysis/ranges"
	"xlate/semantic/infer"
	"xlate/semantic/ir"
)

func TestSignsFollowCalls(t *testing.T) {
	for body, want := range map[string]bool{
		"see(pass(3));":                         true,
		"pass(-1); see(pass(3));":               false,
		"count++; see(count);":                  true,
		"count = argc - 9; see(count);":         false,
		"int *p = &count; *p = -1; see(count);": false,
	} {
		p := irtest.Parse(t, "void see(int); static int count; static int pass(int n) { return n; }\n"+
			"int main(int argc, char **argv) {"+body+"}")
		infer.Facts(p)
		signs := ranges.SignsOf(p)
		ir.EachNode(func(call *ir.Call) {
			if call.Callee().Name == "see" && signs.IsNeverNegative(call.Args[0]) != want {
				t.Errorf("%s: want %v", body, want)
			}
		}, p.Main.Body)
	}
}
