// Package ir is xlate's typed, structured form of a C program. It stays close to the source: loops, compound
// assignments, gotos, typedef names and literal spellings survive until a target needs them gone.
//
// The stages, in order, each of which changes the program in place:
//
//	cpp.Preprocess                                   tokens with their provenance, per unit
//	parse.Unit(unit, parse.Options, diags) *ir.Unit  typed IR, per unit, in parallel
//	symtab.Link(units, diags) *ir.Program            one symbol per entity, one module per own file
//	macro.Fold(program, target, macro.Options)       macros become declarations or are expanded; gives verdicts
//	infer.RemoveUnused, streams.Unfold, infer.Types  unused locals, unfolded streams, booleans, references
//	lower.Run(program, target, lower.Options, diags) removes what the target lacks; ends with infer.Facts
//	Generator.Generate(program, options, diags)      names and prints
//
// What holds at every stage:
//
//   - Statements and expressions form a tree: no node has two parents. Use Clone to repeat one.
//   - Every conversion is a Cast, so operands have the types that their node documents. Typedef names and
//     top-level qualifiers are no difference of type (see Identical).
//   - Comparisons and logical operators have type Bool, and every condition is a Bool. Where C uses one as an
//     int, an implicit Cast says so.
//   - An lvalue in a value position is read; there is no node for that. Its type keeps its qualifiers.
//   - Comments and blank lines inside a function are statements (Note), so a rewrite keeps them by leaving them
//     alone. Code that matches on statement lists looks through them with Code.
//   - Types, enumerators and extern declarations of block scope are declared at module level, just before their
//     function. Names need not be unique until naming runs.
//
// The data model is that of gcc on x86-64 Linux.
package ir

//go:generate go run ./gen
