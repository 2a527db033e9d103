package variants

import (
	"slices"
	"strings"

	"xlate/support/logic"
)

// Piece is whole lines that a condition can govern.
type Piece struct {
	// Frame is its own text, which has a hole for each of Lists. Pieces with the same frame are merged.
	Frame       []string
	Lists       [][]*Piece
	Marks       []string // what does no harm in a row that lacks it; a merged piece has those of all rows
	BlankBefore bool
	In          Set // the combinations that have it

	scope, opener string // keep a line from being paired with its like elsewhere
}

func (p *Piece) key() string { return strings.Join(p.Frame, "\x00") + p.scope + p.opener }

func (p *Piece) absorb(other *Piece) {
	p.In, p.BlankBefore = p.In.Or(other.In), p.BlankBefore || other.BlankBefore
	p.Marks = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Marks, other.Marks))))
}

func keys(pieces []*Piece) []string {
	keys := make([]string, len(pieces))
	for i, p := range pieces {
		keys[i] = p.key()
	}
	return keys
}

// enter leaves the pieces only to some combinations.
func enter(pieces []*Piece, when Set) {
	for _, p := range pieces {
		p.In = p.In.And(when)
		for _, list := range p.Lists {
			enter(list, when)
		}
	}
}

// pairUp gives for each of the pieces its partner in merged, or -1. It looks first among the pieces that all rows have,
// then among those of the row that is most like the new one, and then among all, each time within the gaps.
func pairUp(merged, pieces []*Piece, like Set) []int {
	all := logic.None
	for _, p := range merged {
		all = all.Or(p.In)
	}
	partners, old, fresh := slices.Repeat([]int{-1}, len(pieces)), keys(merged), keys(pieces)
	fill := func(eligible func(*Piece) bool, match func(a, b []string) []int) {
		from := pair{}
		for j, end := range append(slices.Clip(partners), len(merged)) {
			if end < 0 {
				continue
			}
			var places []int
			var candidates []string
			for i := from.a; i < end && from.b < j; i++ {
				if eligible(merged[i]) {
					places, candidates = append(places, i), append(candidates, old[i])
				}
			}
			for n, found := range match(candidates, fresh[from.b:j]) {
				if found >= 0 {
					partners[from.b+n] = places[found]
				}
			}
			from = pair{end + 1, j + 1}
		}
	}
	fill(func(p *Piece) bool { return p.In == all }, alignAnchors)
	fill(func(p *Piece) bool { return p.In.Meets(like) }, align)
	fill(func(*Piece) bool { return true }, align)
	return partners
}

// add merges in the pieces of further combinations. Those of each stay a subsequence of the result.
func add(merged, pieces []*Piece, like Set) (result []*Piece) {
	partners := pairUp(merged, pieces, like)
	var fresh []*Piece
	next := 0
	for j, p := range pieces {
		if partners[j] < 0 {
			fresh = append(fresh, p)
			continue
		}
		old := merged[partners[j]]
		result = append(append(append(result, merged[next:partners[j]]...), fresh...), old)
		fresh, next = nil, partners[j]+1
		old.absorb(p)
		for n := range old.Lists {
			old.Lists[n] = add(old.Lists[n], p.Lists[n], like)
		}
	}
	result = append(append(result, merged[next:]...), fresh...)
	if len(merged) > 0 && len(result) > len(merged) {
		return unite(result, (*Piece).key)
	}
	return result
}

// reach bounds how far back a piece looks for its like.
const reach = 500

// unite makes one of two pieces with the same key, where no row's order forbids it. Pieces that no row had together
// were put in some order, and a later row may have shown that to be the wrong one.
func unite(pieces []*Piece, key func(*Piece) string) (united []*Piece) {
	earlier := map[string][]*Piece{}
	for _, p := range pieces {
		k := key(p)
		likes := earlier[k]
		likes = likes[max(0, len(likes)-reach):]
		if !slices.ContainsFunc(likes, func(like *Piece) bool { return !like.In.Meets(p.In) }) ||
			!join(united, p, likes, key) {
			united, earlier[k] = append(united, p), append(likes, p)
		}
	}
	return united
}

// join merges p, which would come next, into one of likes. What must precede p moves before that one.
func join(pieces []*Piece, p *Piece, likes []*Piece, key func(*Piece) string) bool {
	var before, after []*Piece
	bound := p.In
	for i := len(pieces) - 1; i >= max(0, len(pieces)-reach) && len(likes) > 0; i-- {
		other := pieces[i]
		switch {
		case other.In.Meets(bound):
			before, bound = append(before, other), bound.Or(other.In)
		case !slices.Contains(likes, other):
			after = append(after, other)
		default:
			other.absorb(p)
			for n := range other.Lists {
				other.Lists[n] = unite(append(other.Lists[n], p.Lists[n]...), key)
			}
			slices.Reverse(before)
			slices.Reverse(after)
			copy(pieces[i:], slices.Concat(before, []*Piece{other}, after))
			return true
		}
	}
	return false
}

// Run is neighbouring pieces that the same rows have.
type Run struct {
	In     Set
	Pieces []*Piece
}

// Runs groups the pieces. One moves up to join its like, past others that no row has together with it.
func Runs(pieces []*Piece) (runs []Run) {
	for _, p := range pieces {
		at := len(runs) - 1
		for at >= 0 && !runs[at].In.Meets(p.In) {
			at--
		}
		if at >= 0 && runs[at].In == p.In {
			runs[at].Pieces = append(runs[at].Pieces, p)
		} else {
			runs = append(runs, Run{p.In, []*Piece{p}})
		}
	}
	return runs
}
