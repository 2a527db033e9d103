package logic

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSetsAgreeWithTruthTables(t *testing.T) {
	const states = 3
	var all [][]int
	for i := range states * states * states {
		all = append(all, []int{i % states, i / states % states, i / states / states})
	}
	table := func(s Set) (holds [states * states * states]bool) {
		for i, c := range all {
			holds[i] = s.Has(c)
		}
		return holds
	}
	random, sets := rand.New(rand.NewPCG(1, 1)), []Set{All, None}
	for i := range states * states {
		sets = append(sets, Is(i/states, i%states, states))
	}
	for range 300 {
		a, b := sets[random.IntN(len(sets))], sets[random.IntN(len(sets))]
		union, difference := a.Or(b), a.Without(b)
		for _, c := range all {
			if union.Has(c) != (a.Has(c) || b.Has(c)) || difference.Has(c) != (a.Has(c) && !b.Has(c)) {
				t.Fatalf("wrong at %v", c)
			}
		}
		if (table(a) == table(b)) != (a == b) {
			t.Fatal("equal sets must be ==")
		}
		if c := slices.Clone(all[random.IntN(len(all))]); a != None {
			if a.Nearest(c); !a.Has(c) {
				t.Fatalf("%v is not in the set", c)
			}
		}
		sets = append(sets, union, difference)
	}
}

func TestTags(t *testing.T) {
	a, b := Is(0, 1, 2), Is(1, 0, 2)
	plain, when := Untagged(a.Tagged("x") + "_Ptr := " + b.Tagged("LIMIT") + " + q9z1")
	if plain != "x_Ptr := LIMIT + q9z1" || when != a.And(b) || All.Tagged("x") != "x" {
		t.Errorf("got %q", plain)
	}
}
