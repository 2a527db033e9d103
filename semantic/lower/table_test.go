package lower_test

import (
	"os"
	"strings"
	"testing"

	"xlate/semantic/lower"
)

func TestManualListsThePassesInOrder(t *testing.T) {
	manual, err := os.ReadFile("../../docs/lowering.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(manual), "\n## Passes\n")
	for _, pass := range lower.Stages() {
		var listed bool
		if _, rest, listed = strings.Cut(rest, "\n| `"+pass+"` |"); !listed {
			t.Fatalf("%s is missing or out of order", pass)
		}
	}
}
