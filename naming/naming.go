// Package naming gives symbols legal, unique and stable names under a target's rules.
//
// A generator makes one root [Scope] for each name space of its language, claims names in batches, and then
// only looks them up:
//
//	root := naming.NewScope(naming.Rules{IgnoreCase: true, Reserved: keywords, Legalize: legal})
//	root.Claim([]naming.Request{{Key: sym, Name: sym.Name, Priority: uses}, ...})
//	locals := root.Child(func(key any) bool { return usedByThisFunction[key] })
//	locals.Claim(...)
//	locals.Name(sym)
//
// The result depends only on the requests and their order.
package naming

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"xlate/semantic/ir"
	"xlate/support/logic"
)

// Plain gives a name as the output will spell it. In a joint program a name may end in a tag, so two that are to be
// compared must go through this or Folded.
func Plain(name string) string {
	plain, _ := logic.Untagged(name)
	return plain
}

// Folded is Plain in lower case.
func Folded(name string) string { return strings.ToLower(Plain(name)) }

// Rules say which names a language allows.
type Rules struct {
	IgnoreCase bool
	// Reserved names are never given, in any scope. A request for one gets a suffix: RECORD_1.
	Reserved []string
	// Legalize turns any name into a well-formed identifier, and leaves a well-formed one alone. It need not
	// mind reserved words or clashes. Nil means [Identifier].
	Legalize func(string) string
}

// Request asks for a name.
type Request struct {
	Key  any // comparable; usually the symbol's pointer
	Name string
	// Priority decides a clash: the higher keeps its spelling. Of equals, the earlier request does.
	Priority int
	// Overload, if not nil, lets requests with the same Name and the same Overload value share a name.
	Overload any
	// Word, if set, is the suffix that is tried before a number.
	Word string

	when logic.Set // whose tag the name gets
}

// Scope holds the names of one region. Once a scope has had its last Claim, it is safe for concurrent use,
// and so its children can be filled concurrently.
type Scope struct {
	rules    *Rules
	reserved map[string]bool
	parent   *Scope
	inUse    func(key any) bool
	names    map[any]string
	owners   map[string][]owner // by folded name
	shared   map[overload]string
	suffixes map[string]int // the last suffix tried, by folded stem
}

// owner has a name in some combinations of a joint program's options. Others may have it in the rest.
type owner struct {
	key  any // nil stands for Reserve
	when logic.Set
}

type overload struct {
	name  string
	group any
}

// NewScope makes a root scope.
func NewScope(rules Rules) *Scope {
	if rules.Legalize == nil {
		rules.Legalize = Identifier
	}
	s := &Scope{rules: &rules, reserved: make(map[string]bool, len(rules.Reserved))}
	for _, word := range rules.Reserved {
		s.reserved[s.fold(word)] = true
	}
	return s
}

// Child makes a scope inside s. Its names may hide a name of s or of a scope further out, unless inUse says
// that the key which owns that name is needed inside. A nil inUse hides nothing.
func (s *Scope) Child(inUse func(key any) bool) *Scope {
	return &Scope{rules: s.rules, reserved: s.reserved, parent: s, inUse: inUse}
}

// Reserve keeps names from being given in s and in every scope inside it.
func (s *Scope) Reserve(names ...string) {
	for _, name := range names {
		s.own(name, nil)
	}
}

// Claim names a batch. Every name that is legal and free keeps its spelling before any other is legalized,
// and those come before any suffix is handed out. A key that s has already named is left alone.
func (s *Scope) Claim(requests []Request) {
	byPriority := func(a, b Request) int { return cmp.Compare(b.Priority, a.Priority) }
	waiting := slices.Clone(requests)
	if !slices.IsSortedFunc(waiting, byPriority) {
		slices.SortStableFunc(waiting, byPriority)
	}
	if s.names == nil {
		s.names = make(map[any]string, len(requests))
	}
	for _, choose := range []func(r Request, legal string) string{
		s.asWritten, s.asLegalized, s.withWord, s.withSuffix,
	} {
		waiting = slices.DeleteFunc(waiting, func(r Request) bool { return s.try(r, choose) })
	}
}

// Add claims one name and returns it.
func (s *Scope) Add(key any, name string) string {
	s.Claim([]Request{{Key: key, Name: name}})
	return s.names[key]
}

// Lookup finds the name of key in s or in a scope further out.
func (s *Scope) Lookup(key any) (name string, found bool) {
	for ; s != nil; s = s.parent {
		name, found = s.names[key]
		if found {
			return name, true
		}
	}
	return "", false
}

// Name is Lookup for a key that must have been named. It gives "" for any other.
func (s *Scope) Name(key any) string {
	name, _ := s.Lookup(key)
	return name
}

// Free tells whether s could give name as it is spelled.
func (s *Scope) Free(name string) bool {
	name, when := logic.Untagged(name)
	folded := s.fold(name)
	if s.reserved[folded] {
		return false
	}
	for scope := s; scope != nil; scope = scope.parent {
		for _, other := range scope.owners[folded] {
			if (scope == s || other.key == nil || s.inUse == nil || s.inUse(other.key)) && other.when.Meets(when) {
				return false
			}
		}
	}
	return true
}

func (s *Scope) try(r Request, choose func(r Request, legal string) string) (named bool) {
	_, named = s.names[r.Key]
	if named {
		return true
	}
	r.Name, r.when = logic.Untagged(r.Name)
	if symbol, ok := r.Key.(ir.Symbol); ok {
		r.when = r.when.And(symbol.Info().When)
	}
	var name string
	if r.Overload != nil {
		name = r.when.Tagged(s.shared[overload{r.Name, r.Overload}])
	}
	if name == "" {
		name = choose(r, s.rules.Legalize(r.Name))
		if name == "" {
			return false
		}
	}
	if r.Overload != nil {
		if s.shared == nil {
			s.shared = map[overload]string{}
		}
		s.shared[overload{r.Name, r.Overload}] = Plain(name)
	}
	s.names[r.Key] = name
	s.own(name, r.Key)
	return true
}

func (s *Scope) asWritten(r Request, legal string) string {
	if name := r.when.Tagged(legal); r.Name == legal && s.Free(name) {
		return name
	}
	return ""
}

func (s *Scope) asLegalized(r Request, legal string) string {
	return s.asWritten(Request{Name: legal, when: r.when}, legal)
}

func (s *Scope) withWord(r Request, legal string) string {
	if r.Word == "" {
		return ""
	}
	return s.asLegalized(r, strings.TrimSuffix(legal, "_")+r.Word)
}

func (s *Scope) withSuffix(r Request, legal string) string {
	if s.suffixes == nil {
		s.suffixes = map[string]int{}
	}
	stem := strings.TrimSuffix(legal, "_") + "_"
	folded := s.fold(stem)
	for {
		s.suffixes[folded]++
		if name := r.when.Tagged(stem + strconv.Itoa(s.suffixes[folded])); s.Free(name) {
			return name
		}
	}
}

func (s *Scope) own(name string, key any) {
	if s.owners == nil {
		s.owners = map[string][]owner{}
	}
	name, when := logic.Untagged(name)
	folded := s.fold(name)
	s.owners[folded] = append(s.owners[folded], owner{key, when})
}

func (s *Scope) fold(name string) string {
	if s.rules.IgnoreCase {
		return strings.ToLower(name)
	}
	return name
}
