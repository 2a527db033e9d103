package graph

import (
	"fmt"
	"testing"
)

func TestComponentsFollowWhatTheyNeed(t *testing.T) {
	edges := map[rune]string{'a': "d", 'b': "z", 'c': "de", 'd': "c", 'e': "e"}
	got := Components([]rune("abcde"), func(n rune) []rune { return []rune(edges[n]) })
	if text, want := fmt.Sprintf("%c", got), "[[e] [c d] [a] [b]]"; text != want {
		t.Errorf("got %s, want %s", text, want)
	}
}
