package parse

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
	"strings"

	"xlate/frontend/cpp"
	"xlate/frontend/gnu"
	"xlate/frontend/literal"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// mode is what the pragmas have set from a token on.
type mode struct {
	from       int32
	pack       int64  // the cap on the alignment of members, or 0
	visibility string // empty where none is pushed
	features   string // those of #pragma GCC target, each after a comma
	byteOrder  string
}

// packLevel is what #pragma pack(push) saved.
type packLevel struct {
	label string
	pack  int64
}

// pragmaReader follows the pragmas of a unit in order.
type pragmaReader struct {
	*checker
	now          mode
	packs        []packLevel
	visibilities []string
	targets      []string // the features that push_options saved
}

func (c *checker) readPragmas() {
	r := &pragmaReader{checker: c, now: mode{pack: c.options.Layout.Pack}}
	c.modes = []mode{r.now}
	for _, pragma := range c.unit.Pragmas {
		words := make([]string, len(pragma.Tokens), len(pragma.Tokens)+5)
		for i, t := range pragma.Tokens {
			words[i] = t.Text
		}
		if len(words) > 0 {
			r.read(pragma, words[:cap(words)])
		}
		r.now.from = pragma.Next
		c.modes = append(c.modes, r.now)
	}
}

// read is given the words of a pragma, with enough empty ones after them that it need not count.
func (r *pragmaReader) read(pragma cpp.Pragma, words []string) {
	name := words[0]
	if name == "GCC" || name == "STDC" || name == "clang" {
		name += " " + words[1]
	}
	switch treatment := gnu.Pragma(words[0], words[1]).Treatment; {
	case treatment == gnu.Refused:
		r.diags.Errorf(pragma.Pos, "'#pragma %s' cannot be translated", name)
	case treatment == gnu.Unknown:
		r.warnAt(pragma.Pos, "'#pragma %s' is unknown, and is not followed", name)
	case name == "pack":
		r.pack(pragma)
	case name == "scalar_storage_order":
		r.now.byteOrder = strings.Join(words[1:], "")
	case name == "weak":
		r.weakNames = append(r.weakNames, weakName{words[1], words[3], pragma.Pos})
	case name == "redefine_extname":
		r.externalNames[words[1]] = words[2]
	case name == "GCC visibility" && words[2] == "push":
		r.visibilities, r.now.visibility = append(r.visibilities, r.now.visibility), words[4]
	case name == "GCC visibility" && len(r.visibilities) > 0:
		last := len(r.visibilities) - 1
		r.visibilities, r.now.visibility = r.visibilities[:last], r.visibilities[last]
	case name == "GCC target":
		r.now.features += featuresIn(pragma.Tokens)
	case name == "GCC push_options":
		r.targets = append(r.targets, r.now.features)
	case name == "GCC pop_options" && len(r.targets) > 0:
		r.targets, r.now.features = r.targets[:len(r.targets)-1], r.targets[len(r.targets)-1]
	case name == "GCC reset_options":
		r.now.features = ""
	case name == "GCC optimize":
		if refused := r.judgeOptimisations(pragma.Tokens, pragma.Pos); refused != "" {
			r.diags.Errorf(pragma.Pos, "the optimisation %s cannot be translated", refused)
		}
	}
}

// pack passes over a pragma that gcc does, with a warning.
func (r *pragmaReader) pack(pragma cpp.Pragma) {
	action, label, value := "", "", int64(-1)
	valid := len(pragma.Tokens) > 2 && pragma.Tokens[1].Text == "("
	for i, t := range pragma.Tokens[1:] {
		switch {
		case t.Kind == cpp.Ident && i == 1:
			action = t.Text
		case t.Kind == cpp.Ident:
			label = t.Text
		case t.Kind == cpp.Number:
			if number, err := literal.Number(t.Text); err == nil {
				value, _ = ir.ConstInt(number)
			}
			valid = valid && action != "pop" && value <= 16 && bits.OnesCount64(uint64(value)) <= 1
		}
	}
	switch {
	case r.options.Layout.Packed:
		r.warnAt(pragma.Pos, "'#pragma pack' does nothing under -fpack-struct, as in gcc")
	case r.options.Layout.Pack > 0 && (value == 0 || value > r.options.Layout.Pack):
		r.diags.Errorf(pragma.Pos, "a '#pragma pack' that loosens -fpack-struct cannot be translated")
	case valid && action == "":
		r.now.pack = cmp.Or(max(value, 0), r.options.Layout.Pack)
	case valid && action == "push":
		r.packs = append(r.packs, packLevel{label, r.now.pack})
		if value >= 0 {
			r.now.pack = value
		}
	case valid && action == "pop" && len(r.packs) > 0:
		top := len(r.packs) - 1
		for i, level := range r.packs {
			if label != "" && level.label == label {
				top = i
			}
		}
		r.packs, r.now.pack = r.packs[:top], r.packs[top].pack
	default:
		r.warnAt(pragma.Pos, "this '#pragma pack' does nothing, as in gcc")
	}
}

// judgeOptimisations looks up the flags that an optimize attribute or pragma names, and gives the first that is
// refused.
func (c *checker) judgeOptimisations(tokens []cpp.Token, pos source.Pos) (refused string) {
	for _, t := range tokens {
		if t.Kind != cpp.String {
			continue
		}
		for _, flag := range strings.FieldsFunc(t.Text, func(r rune) bool { return strings.ContainsRune(`", `, r) }) {
			switch {
			case flag[0] == 'O':
				flag = "-" + flag
			case flag == "s" || flag[0] >= '0' && flag[0] <= '9':
				flag = "-O" + flag
			case flag[0] != '-':
				flag = "-f" + flag
			}
			switch entry := gnu.Flag(flag); entry.Treatment {
			case gnu.Refused, gnu.Honoured:
				return flag
			case gnu.Dropped:
				c.warnAt(pos, "the optimisation %s is not followed: %s", flag, entry.Reason)
			case gnu.Unknown:
				c.warnAt(pos, "the optimisation %s is unknown, and is not followed", flag)
			}
		}
	}
	return ""
}

// warnAt warns of a place in an own file.
func (c *checker) warnAt(pos source.Pos, format string, args ...any) {
	if slices.Contains(c.unit.Own, pos.File) {
		c.diags.Warnf(pos, format, args...)
	}
}

func (c *checker) modeAt(token int32) mode {
	if i := sort.Search(len(c.modes), func(i int) bool { return c.modes[i].from > token }); i > 0 {
		return c.modes[i-1]
	}
	return mode{}
}
