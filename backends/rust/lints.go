package rust

import (
	"strings"

	"xlate/naming"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// casingLints are about C's names, which a translation keeps unless it is asked not to.
var casingLints = []string{"non_camel_case_types", "non_snake_case", "non_upper_case_globals"}

// allowCasing sees to a name that is not native after all, since the user chose it or it had to yield to another.
func (p *printer) allowCasing(it *item) {
	name := p.names.Of(it.symbol)
	if !p.options.NativeNames || p.module == p.program.System {
		return
	}
	switch it.symbol.(type) {
	case ir.Type:
		if strings.Contains(strings.Trim(name, "_"), "_") || name[:1] != strings.ToUpper(name[:1]) {
			it.lints["non_camel_case_types"] = true
		}
	case *ir.Func:
		if naming.Snake(name) != strings.TrimRight(name, "_") {
			it.lints["non_snake_case"] = true
		}
	default:
		if name != strings.ToUpper(name) {
			it.lints["non_upper_case_globals"] = true
		}
	}
}

// allowLeftovers allows in f what gcc would point out only under -Wall, or not at all.
func (p *printer) allowLeftovers(f *ir.Func) {
	found := strict.FindLeftovers(f)
	for lint, needed := range map[string]bool{
		"unused_variables": found.Variables, "unused_assignments": found.Assignments, "unreachable_code": found.Code,
	} {
		if needed {
			p.lints[lint] = true
		}
	}
}

// authorsChoices are Clippy's lints of what the C's author wrote and a translation must not change: the values,
// the names, the comments, the signatures and the nesting.
var authorsChoices = strings.Fields(`approx_constant collapsible_else_if collapsible_if collapsible_match
	doc_lazy_continuation doc_overindented_list_items eq_op erasing_op excessive_precision identity_op
	if_same_then_else missing_safety_doc module_inception tabs_in_doc_comments too_many_arguments upper_case_acronyms`)

func (c *crate) clippyTable() string {
	return "\n# These judge the C original rather than its translation. Remove each when you have seen to it.\n" +
		"[lints.clippy]\ncorrectness = { level = \"warn\", priority = -1 }\n" +
		strings.Join(authorsChoices, " = \"allow\"\n") + " = \"allow\"\n"
}
