package lower

import (
	"slices"
	"strings"

	"xlate/semantic/ir"
)

// maxNamedStatics bounds the variables that a summary lists, which keeps the analysis linear.
const maxNamedStatics = 24

// summaries holds the whole-program facts that decide whether two pieces of code can affect each other.
type summaries struct {
	addressed map[*ir.Var]bool
	assigned  map[*ir.Var]bool
	calls     map[*ir.Func]*effects // what a caller can see of each function that has a body
}

var (
	touchesNothing  = &effects{}
	readsMemory     = &effects{reads: places{reach: reachMemory}}
	touchesAnything = &effects{writes: places{reach: reachAnything}}
)

// libraryEffects lists the functions of the C library that change nothing but errno.
var libraryEffects = func() map[string]*effects {
	known := map[string]*effects{}
	for name := range strings.FieldsSeq(`abs labs llabs div ldiv lldiv htons htonl ntohs ntohl ffs __errno_location
		__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc toupper tolower isalnum isalpha isblank iscntrl isdigit
		isgraph islower isprint ispunct isspace isupper isxdigit`) {
		known[name] = touchesNothing
	}
	for name := range strings.FieldsSeq(`acos asin atan atan2 cbrt ceil copysign cos cosh exp exp2 expm1 fabs floor fma
		fmax fmin fmod hypot ldexp log log10 log1p log2 lround pow round sin sinh sqrt tan tanh trunc __fpclassify
		__isinf __isnan __signbit __finite cabs carg cexp cimag clog conj cpow creal csqrt`) {
		known[name], known[name+"f"], known[name+"l"] = touchesNothing, touchesNothing, touchesNothing
	}
	for name := range strings.FieldsSeq(`strlen strnlen strcmp strncmp strcasecmp strncasecmp strcoll strchr strrchr
		strstr strpbrk strspn strcspn memchr memcmp wcslen wcscmp atoi atol atoll atof getenv feof ferror fileno`) {
		known[name] = readsMemory
	}
	return known
}()

func refreshSummaries(l *lowering) { l.summaries = summarise(l.program) }

func summarise(p *ir.Program) *summaries {
	s := &summaries{addressed: map[*ir.Var]bool{}, assigned: map[*ir.Var]bool{}, calls: map[*ir.Func]*effects{}}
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
		s.calls[f] = &effects{}
	}
	for _, f := range work {
		body := effects{reads: places{forSummary: true}, writes: places{forSummary: true}}
		s.gather(f.Body, &body)
		s.calls[f].absorb(&body)
	}
	for ; len(work) > 0; work = work[1:] {
		for _, caller := range callers[work[0]] {
			if s.calls[caller].absorb(s.ofCallee(work[0])) {
				work = append(work, caller)
			}
		}
	}
	return s
}

func (s *summaries) noteUse(n ir.Node) {
	switch x := n.(type) {
	case *ir.AddressOf, *ir.Decay:
		if place := placeOf(x); place != nil {
			s.addressed[ir.RootVar(place)] = true
		}
	case *ir.Assign, *ir.IncDec:
		s.assigned[ir.RootVar(placeOf(x))] = true
	case *ir.Borrow:
		if x.Write {
			s.assigned[ir.RootVar(x.X)] = true
		}
	}
}

// exposed tells whether v may be reached other than by its name.
func (s *summaries) exposed(v *ir.Var) bool {
	return s.addressed[v] || v.Cleanup != nil || v.Passing != ir.ByValue ||
		v.Storage == ir.Global && v.External && (v.Exported || !v.Defined)
}

// isPrivate tells whether only its function's own code, by name, can see v.
func (s *summaries) isPrivate(v *ir.Var) bool { return v != nil && !isStatic(v) && !s.exposed(v) }

// ofCallee gives the effects of calling f, which is nil for a call through a pointer. Do not change them.
func (s *summaries) ofCallee(f *ir.Func) *effects {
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
func (e *effects) absorb(body *effects) bool {
	reads, writes := e.reads.absorb(&body.reads), e.writes.absorb(&body.writes)
	return reads || writes
}

func (p *places) absorb(other *places) bool {
	before, count := p.reach, len(p.vars)
	p.reach |= other.reach &^ reachExposed
	for _, v := range other.vars {
		switch {
		case !isStatic(v) || slices.Contains(p.vars, v):
		case len(p.vars) < maxNamedStatics:
			p.vars = append(p.vars, v)
			p.reach |= other.reach & reachExposed
		default:
			p.reach |= reachAllStatics | reachMemory
		}
	}
	return p.reach != before || len(p.vars) != count
}
