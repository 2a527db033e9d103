package workspace

import (
	"bytes"
	"cmp"
	"slices"

	"xlate/semantic/ir"
	"xlate/support/graph"
)

// part is the base, a library, or the code that exactly a certain set of products shares.
type part struct {
	ir.Part
	users   users
	library int            // its place among the libraries, from 1; otherwise 0
	below   map[*part]bool // the libraries that a library uses, directly or not
}

// users is a set of products, with a byte for each.
type users string

func (a users) combine(b users, op func(x, y byte) byte) users {
	result := []byte(a)
	for i := range result {
		result[i] = op(a[i], b[i])
	}
	return users(result)
}

func (a users) and(b users) users { return a.combine(b, func(x, y byte) byte { return x & y }) }
func (a users) or(b users) users  { return a.combine(b, func(x, y byte) byte { return x | y }) }
func (a users) count() int        { return bytes.Count([]byte(a), []byte{1}) }

// partition orders the parts by who may use whom.
type partition struct {
	base      *part
	libraries []*part
	shared    map[users]*part
	of        map[*Object]*part
}

// sharedBy gives the part for code of just these products. That of none holds what nothing can use.
func (t *partition) sharedBy(set users) *part {
	if t.shared[set] == nil {
		t.shared[set] = &part{users: set}
	}
	return t.shared[set]
}

// sees tells whether a may use b: whatever links a then links b anyway, and no cycle can form.
func (t *partition) sees(a, b *part) bool {
	switch {
	case a == b || b == t.base:
		return true
	case a == t.base || a.library > 0:
		return a.below[b]
	}
	return a.users.and(b.users) == a.users
}

// under gives a part that all of these see.
func (t *partition) under(parts ...*part) *part {
	for _, candidate := range parts {
		if !slices.ContainsFunc(parts, func(other *part) bool { return !t.sees(other, candidate) }) {
			return candidate
		}
	}
	set := parts[0].users
	for _, each := range parts {
		if each.library > 0 {
			return t.base
		}
		set = set.or(each.users)
	}
	return t.sharedBy(set)
}

// over gives a part that sees both.
func (t *partition) over(a, b *part) *part {
	if a.library > b.library {
		a, b = b, a
	}
	switch {
	case t.sees(a, b):
		return a
	case t.sees(b, a):
		return b
	case a.library == 0:
		return t.sharedBy(a.users.and(b.users))
	}
	t.join(b, a)
	return b
}

// join lets a library use an earlier one.
func (t *partition) join(user, used *part) {
	for _, each := range t.libraries {
		if each == user || each.below[user] {
			each.below[used] = true
			for further := range used.below {
				each.below[further] = true
			}
		}
	}
}

func (p *Plan) usersOf(objects ...*Object) users {
	set := make([]byte, len(p.products))
	for _, o := range objects {
		for _, s := range p.sites[o] {
			set[s.product.index] = 1
		}
	}
	return users(set)
}

// divide gives each object its library. One that only some users of the library can have leaves it, and so do all that
// use that one directly. Libraries that use each other become one.
func (p *Plan) divide() {
	t := &p.parts
	*t = partition{base: &part{users: p.usersOf(p.objects...)}, shared: map[users]*part{}, of: map[*Object]*part{}}
	libraryOf, uses := p.libraries(), map[*Object][]*Object{}
	for _, o := range p.objects {
		for _, name := range o.names() {
			if other := p.direct(o, name); other != nil && other != o && !other.hasInline(name) {
				uses[o] = append(uses[o], other)
			}
		}
	}
	for changed := true; changed; {
		changed = false
		for o := range libraryOf {
			if slices.ContainsFunc(uses[o], func(other *Object) bool { return libraryOf[other] == nil }) {
				delete(libraryOf, o)
				changed = true
			}
		}
	}
	p.makeLibraries(libraryOf, uses)
	for _, o := range p.objects {
		if t.of[o] == nil {
			t.of[o] = t.sharedBy(p.usersOf(o))
			t.of[o].Name = cmp.Or(t.of[o].Name, o.Name+"_common")
		}
		if o.Kept != nil && o.Kept.Data == nil {
			t.of[o].Kept = append(t.of[o].Kept, o.Kept)
		}
	}
}

// libraries gives an object to the only library product that has it, or else to the first archive that it came from.
func (p *Plan) libraries() map[*Object]*Link {
	products, libraryOf := map[*Object][]*Link{}, map[*Object]*Link{}
	for _, r := range p.products {
		for _, o := range r.taken {
			if r.version(o) != o {
				continue
			}
			if r.Product.Kind == ir.Library {
				products[o] = append(products[o], r.Link)
			}
			if libraryOf[o] == nil && r.from[o] != nil {
				libraryOf[o] = r.from[o]
			}
		}
	}
	for o, links := range products {
		if len(links) == 1 || libraryOf[o] == nil {
			libraryOf[o] = links[0]
		}
	}
	// The linker gets a library whole, so none may export a name that one of its users exports too.
	var clashing []*Object
	for d := range p.exported {
		if slices.ContainsFunc(p.definers[d.name], func(other *Object) bool {
			return other != d.object && p.exported[definition{other, d.name}] &&
				(libraryOf[other] == nil || products[d.object] == nil)
		}) {
			clashing = append(clashing, d.object)
		}
	}
	for _, o := range clashing {
		delete(libraryOf, o)
	}
	return libraryOf
}

func (p *Plan) makeLibraries(libraryOf map[*Object]*Link, uses map[*Object][]*Object) {
	var links []*Link
	members := map[*Link][]*Object{}
	for _, o := range p.objects {
		if link := libraryOf[o]; link != nil {
			if members[link] == nil {
				links = append(links, link)
			}
			members[link] = append(members[link], o)
		}
	}
	used := func(link *Link) []*Link {
		found := map[*Link]bool{}
		for _, o := range members[link] {
			for _, other := range uses[o] {
				found[libraryOf[other]] = true
			}
		}
		return slices.DeleteFunc(slices.Clone(links), func(other *Link) bool { return !found[other] })
	}
	t, partOf := &p.parts, map[*Link]*part{}
	for _, cycle := range graph.Components(links, used) {
		largest := slices.MaxFunc(cycle, func(a, b *Link) int {
			return cmp.Or(len(members[a])-len(members[b]), cmp.Compare(b.Name, a.Name))
		})
		library := &part{library: len(t.libraries) + 1, below: map[*part]bool{}, users: p.usersOf()}
		library.Name, t.libraries = "lib"+largest.Name, append(t.libraries, library)
		for _, link := range cycle {
			partOf[link], library.users = library, library.users.or(p.usersOf(members[link]...))
			for _, o := range members[link] {
				t.of[o] = library
			}
		}
		for _, link := range cycle {
			for _, other := range used(link) {
				if partOf[other] != library {
					t.join(library, partOf[other])
				}
			}
		}
	}
}
