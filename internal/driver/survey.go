package driver

import (
	"slices"

	"xlate/frontend/cpp"
	"xlate/frontend/parse"
	"xlate/frontend/project"
	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/semantic/symtab"
	"xlate/semantic/target"
	"xlate/support/diag"
	"xlate/support/source"
)

// surveyed is one unit after the first pass.
type surveyed struct {
	input   project.Unit
	unit    *ir.Unit
	headers *unitHeaders
}

// Survey preprocesses, parses and links the units. It gives nil after errors.
func Survey(units []project.Unit, cache *cpp.Cache, o Options, diags *diag.List) *ir.Program {
	return link(readWhole(units, cache, o, diags), cache, o, diags)
}

// ReadUnits preprocesses and parses the units without linking them. It gives nil after errors.
func ReadUnits(units []project.Unit, cache *cpp.Cache, o Options, diags *diag.List) []*ir.Unit {
	return unitsOf(readWhole(units, cache, o, diags))
}

// readUnits reads units that will be linked together: each lacks the declarations that it leaves to an earlier one.
func readUnits(units []project.Unit, cache *cpp.Cache, o Options, diags *diag.List) []surveyed {
	return readEach(units, cache, o, diags, len(units) > 1)
}

// readWhole gives each unit all its declarations.
func readWhole(units []project.Unit, cache *cpp.Cache, o Options, diags *diag.List) []surveyed {
	return readEach(units, cache, o, diags, false)
}

func readEach(units []project.Unit, cache *cpp.Cache, o Options, diags *diag.List, share bool) []surveyed {
	if !usePlatform(units, diags) {
		return nil
	}
	results := make([]surveyed, len(units))
	readInTurns(units, cache, o, func(i int, t *turn) {
		if !share {
			t.end()
			t = nil
		}
		Guard(source.Pos{}, "reading "+units[i].Path, diags,
			func() { results[i] = readUnit(units[i], t, cache, o, diags) })
	})
	if slices.ContainsFunc(results, func(r surveyed) bool { return r.unit == nil }) || diags.HasErrors() {
		return nil
	}
	return results
}

// readUnit reads all the declarations if t is nil.
func readUnit(input project.Unit, t *turn, cache *cpp.Cache, o Options, diags *diag.List) surveyed {
	result := surveyed{input: input}
	tokens := preprocess(input, cache, o, diags)
	if tokens == nil {
		return result
	}
	if o.Preprocessed != nil {
		o.Preprocessed(tokens)
	}
	defer ir.Blame(source.Pos{File: tokens.Main})
	if o.Generator != nil && o.Generator.Target().Has(target.Preprocessor) {
		result.headers = describeHeaders(input, tokens)
	}
	if o.Generator != nil && !input.Header {
		tokens.CommentOnSkipped(o.Elsewhere)
	}
	if !o.Config.Style.Comments {
		tokens.Comments = nil
	}
	options := parseOptions(input, o)
	if t != nil && !input.Header && input.Preprocess.Copy == 0 {
		options.ReadEarlier = t.readEarlier
	}
	result.unit = parse.Unit(tokens, options, diags)
	if o.Preprocessed == nil {
		cache.Recycle(tokens)
	}
	if result.unit == nil {
		return result
	}
	if !o.Config.Style.Comments {
		// Those on #define lines came with the macros.
		for _, d := range result.unit.Decls {
			d.Comments.Before, d.Comments.After = nil, nil
		}
	}
	if o.Verify && !diags.HasErrors() {
		if err := ir.VerifyUnit(result.unit); err != nil {
			panic(err)
		}
	}
	return result
}

func unitsOf(results []surveyed) (units []*ir.Unit) {
	for _, r := range results {
		units = append(units, r.unit)
	}
	return units
}

func link(results []surveyed, cache *cpp.Cache, o Options, diags *diag.List) (program *ir.Program) {
	if results == nil {
		return nil
	}
	Guard(source.Pos{File: results[0].unit.Main}, "linking", diags, func() {
		api := FindAPI(unitsOf(results), results[0].input, cache, o, diags)
		program = symtab.Link(unitsOf(results), diags)
		if api != nil {
			api.Limit(program)
		}
	})
	if diags.HasErrors() {
		return nil
	}
	return program
}

func parseOptions(input project.Unit, o Options) parse.Options {
	options := parse.Options{
		Std: input.Std, UnsignedChar: input.UnsignedChar, Header: input.Header, KeepGoing: o.KeepGoing,
		Hidden: input.Hidden, Layout: input.Layout, Features: input.Features(), PlainHandlers: input.PlainHandlers,
	}
	if o.Generator != nil {
		options.LaneByLane = !o.Generator.Target().Has(target.Intrinsics)
		options.HasIntrinsic = o.Generator.Target().HasIntrinsic
		options.KeepType = macro.Options{Rules: o.Config.Macros.Rules, Skip: o.Config.Macros.Skip}.KeepsType
		options.DeclareBeforeUse = o.Generator.Target().Has(target.Preprocessor)
		if !options.DeclareBeforeUse {
			options.Variadics = o.Config.Bindings.Variadics
			options.Derive = !input.Header && macro.Options{Rules: o.Config.Macros.Rules}.Extends()
		}
	}
	return options
}
