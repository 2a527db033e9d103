package workspace

import (
	"maps"
	"slices"

	"xlate/semantic/ir"
)

// Link is one run of the linker, or an archive.
type Link struct {
	Name    string // of a library, without "lib" and its suffix
	Inputs  []Input
	Archive bool
	// Product is what the workspace makes of it, so far without its contents. It is nil for an archive that only serves
	// other links.
	Product *ir.Product

	Undefined []string // the names that it must define, beside main
	Groups    bool     // its archives are searched again until none gives more
	Symbolic  bool     // a library's own uses cannot be sent to a client's definitions
	Script    Script
	// Wanted tells which names of a program the code outside the build may look for, or which a library may export.
	Wanted func(name string) bool
}

// Input is an object, an archive or a shared library of the build.
type Input struct {
	Object *Object
	Link   *Link
	Whole  bool
}

// resolution is what a link comes to.
type resolution struct {
	*Link
	index    int
	taken    []*Object
	from     map[*Object]*Link // for each of those, its archive or nil
	defs     map[string]*Object
	missing  map[string]bool
	shared   []*resolution // in the order in which the loader searches them
	exports  map[string]bool
	replaced map[*Object]*Object // the objects that this product needs in a copy of its own
}

// resolve takes the inputs in order. The shared libraries among them are already resolved.
func resolve(link *Link, resolved map[*Link]*resolution) *resolution {
	r := &resolution{
		Link: link, from: map[*Object]*Link{}, defs: map[string]*Object{}, missing: map[string]bool{},
		exports: map[string]bool{}, replaced: map[*Object]*Object{},
	}
	r.missing["main"] = link.Product.Kind == ir.Executable
	for _, name := range link.Undefined {
		r.missing[name] = true
	}
	var archives []*Link
	for _, in := range link.Inputs {
		switch {
		case in.Object != nil && link.Archive:
			r.take(in.Object, link)
		case in.Object != nil:
			r.take(in.Object, nil)
		case !in.Link.Archive:
			r.load(resolved[in.Link])
		default:
			archives = append(archives, in.Link)
			r.search(in.Link, in.Whole)
		}
	}
	for before := -1; link.Groups && before != len(r.taken); {
		before = len(r.taken)
		for _, archive := range archives {
			r.search(archive, false)
		}
	}
	for i := 0; i < len(r.shared); i++ {
		for _, further := range r.shared[i].shared {
			r.load(further)
		}
	}
	if link.Product.Kind == ir.Library {
		for name, o := range r.defs {
			_, global := link.Script.versionOf(name)
			r.exports[name] = global && !o.Defines[name].Hidden && link.Wanted(name)
		}
	}
	return r
}

func (r *resolution) take(o *Object, archive *Link) {
	if _, taken := r.from[o]; taken {
		return
	}
	r.taken, r.from[o] = append(r.taken, o), archive
	for name, d := range o.Defines {
		if before := r.defs[name]; before == nil || d.Strength > before.Defines[name].Strength {
			r.defs[name] = o
		}
	}
	r.want(o)
}

func (r *resolution) want(o *Object) {
	for name, draws := range o.Needs {
		r.missing[name] = r.missing[name] || draws
	}
}

func (r *resolution) load(library *resolution) {
	if !slices.Contains(r.shared, library) {
		r.shared = append(r.shared, library)
		for _, o := range library.taken {
			for name, draws := range o.Needs {
				r.missing[name] = r.missing[name] || draws && library.defs[name] == nil
			}
		}
	}
}

// search takes members for as long as one defines a missing name. An inline function draws one only as a last resort.
func (r *resolution) search(archive *Link, whole bool) {
	for _, least := range []Strength{Weak, Inline} {
		for before := -1; before != len(r.taken); {
			before = len(r.taken)
			for _, member := range archive.Inputs {
				if _, taken := r.from[member.Object]; !taken && (whole || r.gains(member.Object, least)) {
					r.take(member.Object, archive)
				}
			}
		}
	}
}

func (r *resolution) gains(member *Object, least Strength) bool {
	for name, d := range member.Defines {
		present := r.defs[name]
		if present == nil && r.missing[name] && d.Strength >= least && r.loaded(name) == nil ||
			present != nil && present.Defines[name].Strength == Common && d.Strength == Strong {
			return true
		}
	}
	return false
}

// loaded gives the object of a shared library in which the loader finds a name.
func (r *resolution) loaded(name string) *Object {
	for _, library := range r.shared {
		if library.exports[name] {
			return library.defs[name]
		}
	}
	return nil
}

// preferShared gives each inline function and common variable to the object that most products have, so that they
// agree on it; and of those, to one that is likely to stay in a library.
func (r *resolution) preferShared(users func(*Object) int) {
	merits := map[*Object][]int{}
	for _, o := range r.taken {
		merits[o] = []int{users(o), 0}
		weak := slices.ContainsFunc(slices.Collect(maps.Values(o.Defines)), func(d Definition) bool {
			return d.Strength == Weak
		})
		if r.from[o] != nil && !weak {
			merits[o][1] = 1
		}
	}
	for _, o := range r.taken {
		for name, d := range o.Defines {
			chosen := r.defs[name]
			if (d.Strength == Inline || d.Strength == Common) && d.Strength == chosen.Defines[name].Strength &&
				slices.Compare(merits[o], merits[chosen]) > 0 {
				r.defs[name] = o
			}
		}
	}
}

// site is one occurrence of an object: in a product itself, or in a shared library that a program has loaded. In the
// workspace a program holds such a library's code, so that it can call it directly.
type site struct{ product, within *resolution }

// sites gives the product's own, and then those of its libraries.
func (r *resolution) sites() []site {
	sites := []site{{r, r}}
	if r.Product.Kind == ir.Executable {
		for _, library := range r.shared {
			sites = append(sites, site{r, library})
		}
	}
	return sites
}

// definer gives the object in which a use of name ends up, or nil if it is outside the product.
func (s site) definer(name string) *Object {
	o := s.within.defs[name]
	if o == nil || s.within.exports[name] && !s.within.Symbolic {
		o = s.product.defs[name]
	}
	if o == nil && s.product.Product.Kind == ir.Executable {
		o = s.product.loaded(name)
	}
	return s.product.version(o)
}

// version gives the product's copy of o, if it has one.
func (r *resolution) version(o *Object) *Object {
	for r.replaced[o] != nil {
		o = r.replaced[o]
	}
	return o
}

// objects gives all that the product holds, each once.
func (r *resolution) objects() (objects []*Object) {
	seen := map[*Object]bool{}
	for _, s := range r.sites() {
		for _, o := range s.within.taken {
			if !seen[o] {
				seen[o], objects = true, append(objects, r.version(o))
			}
		}
	}
	return objects
}

// describeExports fills in what a library shows to its clients.
func (r *resolution) describeExports() {
	product := r.Product
	for _, node := range r.Script {
		if node.name != "" {
			product.Versions = append(product.Versions, ir.Version{Name: node.name, Parents: node.parents})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.defs)) {
		if !r.exports[name] {
			product.Private = append(product.Private, name)
			continue
		}
		product.Exports = append(product.Exports, name)
		version, _ := r.Script.versionOf(name)
		if at := slices.IndexFunc(product.Versions, func(v ir.Version) bool { return v.Name == version }); at >= 0 {
			product.Versions[at].Symbols = append(product.Versions[at].Symbols, name)
		}
	}
}
