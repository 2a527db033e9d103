package variants

import (
	"slices"
	"sort"
)

// maxTable bounds the work of aligning two stretches that have no key in common just once.
const maxTable = 1 << 20

// align pairs equal keys, in order. It gives for each of b its partner in a, or -1.
func align(a, b []string) []int {
	partners := slices.Repeat([]int{-1}, len(b))
	alignInto(partners, a, b, 0)
	return partners
}

// alignAnchors is align for only the keys that each side has once.
func alignAnchors(a, b []string) []int {
	partners := slices.Repeat([]int{-1}, len(b))
	for _, at := range anchors(a, b) {
		partners[at.b] = at.a
	}
	return partners
}

// alignInto anchors on the keys that each side has once, so that an "end" is not paired with another function's.
func alignInto(partners []int, a, b []string, offset int) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		partners[0] = offset
		partners, a, b, offset = partners[1:], a[1:], b[1:], offset+1
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
		partners[len(b)] = offset + len(a)
	}
	if len(a) == 0 || len(b) == 0 {
		return
	}
	found := anchors(a, b)
	if found == nil {
		if len(a)*len(b) <= maxTable {
			alignByTable(partners, a, b, offset)
		}
		return
	}
	from := pair{}
	for _, at := range found {
		alignInto(partners[from.b:at.b], a[from.a:at.a], b[from.b:at.b], offset+from.a)
		partners[at.b] = offset + at.a
		from = pair{at.a + 1, at.b + 1}
	}
	alignInto(partners[from.b:], a[from.a:], b[from.b:], offset+from.a)
}

type pair struct{ a, b int }

// anchors gives the longest run of keys that stand once on each side, and in the same order.
func anchors(a, b []string) (run []pair) {
	inA, inB := onlyPlaces(a), onlyPlaces(b)
	type link struct {
		pair
		before *link
	}
	var ends []*link // of the best run of each length
	for j, key := range b {
		i, shared := inA[key]
		if !shared || i < 0 || inB[key] < 0 {
			continue
		}
		length := sort.Search(len(ends), func(n int) bool { return ends[n].a > i })
		end := &link{pair: pair{i, j}}
		if length > 0 {
			end.before = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, nil)
		}
		ends[length] = end
	}
	if ends == nil {
		return nil
	}
	for end := ends[len(ends)-1]; end != nil; end = end.before {
		run = append(run, end.pair)
	}
	slices.Reverse(run)
	return run
}

// onlyPlaces gives the index of each key, or -1 for one that is repeated.
func onlyPlaces(keys []string) map[string]int {
	places := make(map[string]int, len(keys))
	for i, key := range keys {
		if _, repeated := places[key]; repeated {
			i = -1
		}
		places[key] = i
	}
	return places
}

// alignByTable finds a longest common subsequence.
func alignByTable(partners []int, a, b []string, offset int) {
	width := len(b) + 1
	longest := make([]int32, (len(a)+1)*width)
	for i := range slices.Backward(a) {
		for j := range slices.Backward(b) {
			at := i*width + j
			longest[at] = max(longest[at+1], longest[at+width])
			if a[i] == b[j] {
				longest[at] = longest[at+width+1] + 1
			}
		}
	}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch at := i*width + j; {
		case a[i] == b[j]:
			partners[j] = offset + i
			i, j = i+1, j+1
		case longest[at+width] >= longest[at+1]:
			i++
		default:
			j++
		}
	}
}
