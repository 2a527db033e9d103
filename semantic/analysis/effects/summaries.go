package effects

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
)

// maxNamedStatics bounds the variables that a summary lists, which keeps the analysis linear.
const maxNamedStatics = 24

// Summaries holds the whole-program facts that decide whether two pieces of code can affect each other.
type Summaries struct {
	addressed map[*ir.Var]bool
	assigned  map[*ir.Var]bool
	calls     map[*ir.Func]*Set // what a caller can see of each function that has a body
}

// The effects of the functions that the program does not define.
var (
	TouchesNothing  = &Set{}
	readsMemory     = &Set{reads: places{reach: reachMemory}}
	touchesAnything = &Set{writes: places{reach: reachAnything}}
)

// libraryEffects lists the functions of the C library that change nothing but errno.
var libraryEffects = func() map[string]*Set {
	known := map[string]*Set{}
	for name := range strings.FieldsSeq(`abs labs llabs div ldiv lldiv htons htonl ntohs ntohl ffs __errno_location
		__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc toupper tolower isalnum isalpha isblank iscntrl isdigit
		isgraph islower isprint ispunct isspace isupper isxdigit`) {
		known[name] = TouchesNothing
	}
	for name := range strings.FieldsSeq(`acos asin atan atan2 cbrt ceil copysign cos cosh exp exp2 expm1 fabs floor fma
		fmax fmin fmod hypot ldexp log log10 log1p log2 lround pow round sin sinh sqrt tan tanh trunc __fpclassify
		__isinf __isnan __signbit __finite cabs carg cexp cimag clog conj cpow creal csqrt`) {
		known[name], known[name+"f"], known[name+"l"] = TouchesNothing, TouchesNothing, TouchesNothing
	}
	for name := range strings.FieldsSeq(`strlen strnlen strcmp strncmp strcasecmp strncasecmp strcoll strchr strrchr
		strstr strpbrk strspn strcspn memchr memcmp wcslen wcscmp atoi atol atoll atof getenv feof ferror fileno`) {
		known[name] = readsMemory
	}
	return known
}()

// Summarise works out what each function of p may touch.
func Summarise(p *ir.Program) *Summaries {
	s := &Summaries{addressed: map[*ir.Var]bool{}, assigned: map[*ir.Var]bool{}, calls: map[*ir.Func]*Set{}}
	callers := map[*ir.Func][]*ir.Func{}
	for symbol := range p.Symbols {
		caller, _ := symbol.(*ir.Func)
		for root := range ir.Roots(symbol) {
			ir.Walk(root, func(n ir.Node) bool {
				s.noteUse(n)
				if call, ok := n.(*ir.Call); ok && caller != nil && call.Callee() != nil {
					callers[call.Callee()] = append(callers[call.Callee()], caller)
				} else if declare, ok := n.(*ir.Declare); ok && declare.Var.Cleanup != nil {
					callers[declare.Var.Cleanup] = append(callers[declare.Var.Cleanup], caller)
				}
				return true
			})
		}
	}
	work := slices.Collect(p.Funcs)
	for _, f := range work {
		s.calls[f] = &Set{}
	}
	for _, f := range work {
		body := Set{reads: places{forSummary: true}, writes: places{forSummary: true}}
		s.AddAll(f.Body, &body)
		s.calls[f].absorb(&body)
	}
	for ; len(work) > 0; work = work[1:] {
		for _, caller := range callers[work[0]] {
			if s.calls[caller].absorb(s.OfCallee(work[0])) {
				work = append(work, caller)
			}
		}
	}
	return s
}

func (s *Summaries) noteUse(n ir.Node) {
	switch x := n.(type) {
	case *ir.AddressOf, *ir.Decay:
		if place := ir.PlaceOf(x); place != nil {
			s.addressed[ir.RootVar(place)] = true
		}
	case *ir.Assign, *ir.IncDec:
		s.assigned[ir.RootVar(ir.PlaceOf(x))] = true
	case *ir.Borrow:
		if x.Write {
			s.assigned[ir.RootVar(x.X)] = true
		}
	}
}

// exposed tells whether v may be reached other than by its name.
func (s *Summaries) exposed(v *ir.Var) bool {
	return s.addressed[v] || v.Cleanup != nil || v.Passing != ir.ByValue ||
		v.Storage == ir.Global && v.External && (v.Exported || !v.Defined)
}

// IsPrivate tells whether only its function's own code, by name, can see v.
func (s *Summaries) IsPrivate(v *ir.Var) bool { return v != nil && !ir.IsStatic(v) && !s.exposed(v) }

// OfCallee gives the effects of calling f, which is nil for a call through a pointer. Do not change them.
func (s *Summaries) OfCallee(f *ir.Func) *Set {
	switch {
	case f == nil || f.Weak:
		return touchesAnything
	case s.calls[f] != nil:
		return s.calls[f]
	case f.System && libraryEffects[f.Name] != nil:
		return libraryEffects[f.Name]
	}
	return touchesAnything
}

// absorb adds to a function's summary what outlives a call, and tells whether the summary grew.
func (e *Set) absorb(body *Set) bool {
	reads, writes := e.reads.absorb(&body.reads), e.writes.absorb(&body.writes)
	return reads || writes
}

func (p *places) absorb(other *places) bool {
	before, count := p.reach, len(p.vars)
	p.reach |= other.reach &^ reachExposed
	for _, v := range other.vars {
		switch {
		case !ir.IsStatic(v) || slices.Contains(p.vars, v):
		case len(p.vars) < maxNamedStatics:
			p.vars = append(p.vars, v)
			p.reach |= other.reach & reachExposed
		default:
			p.reach |= reachAllStatics | reachMemory
		}
	}
	return p.reach != before || len(p.vars) != count
}
