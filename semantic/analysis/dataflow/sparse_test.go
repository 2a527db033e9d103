package dataflow

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSparseSetsAgreeWithMaps(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sets, models := [2]*Sparse{NewSparse(), NewSparse()}, [2]map[int]bool{{}, {}}
	for range 5000 {
		own, i := random.IntN(2), random.IntN(15)*random.IntN(3)*31
		set, model, before := sets[own], models[own], len(models[own])
		var changed bool
		switch choice := random.IntN(12); {
		case choice == 0:
			_, changed = set.Union(sets[1-own].Copy())
			maps.Copy(model, models[1-own])
		case choice == 1:
			_, changed = set.Intersection(sets[1-own])
			maps.DeleteFunc(model, func(i int, _ bool) bool { return !models[1-own][i] })
		case choice < 7:
			changed, model[i] = !set.Has(i), true
			set.Add(i)
		default:
			changed = set.Has(i)
			set.Remove(i)
			delete(model, i)
		}
		got, want := slices.Collect(set.All), slices.Sorted(maps.Keys(model))
		if !slices.Equal(got, want) || changed != (len(model) != before) {
			t.Fatalf("got %v, changed %v; want %v", got, changed, want)
		}
	}
}
