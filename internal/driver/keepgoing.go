package driver

import (
	"strings"

	"xlate/semantic/ir"
	"xlate/support/diag"
	"xlate/support/source"
)

// written is a function and the bytes of its definition.
type written struct {
	function   *ir.Func
	start, end int32
}

// writtenFunctions finds the functions of each file. One reaches from the line of its declaration to the last
// closing brace before the next item.
func writtenFunctions(p *ir.Program) map[*source.File][]written {
	functions := map[*source.File][]written{}
	for _, m := range p.Modules {
		for i, d := range m.Decls {
			f, ok := d.Symbol.(*ir.Func)
			if !ok || !d.Defines || f.Body == nil || f.Invented || f.Origin != nil || m.File == nil ||
				d.Pos.File != m.File {
				continue
			}
			text := m.File.Text
			start := strings.LastIndexAny(text[:min(d.Pos.Off, max(f.Pos.Off, 0))], "\n};") + 1
			end := len(text)
			for _, next := range m.Decls[i+1:] {
				if len(next.Comments.Before) > 0 && next.Comments.Before[0].Pos.File == m.File {
					next = &ir.Decl{Pos: next.Comments.Before[0].Pos}
				}
				if next.Pos.File == m.File && next.Pos.Off > max(d.Pos.Off, f.Body.Pos.Off) {
					end = int(next.Pos.Off)
					break
				}
			}
			if brace := strings.LastIndexByte(text[start:end], '}'); brace >= 0 {
				end = start + brace + 1
			}
			functions[m.File] = append(functions[m.File], written{f, int32(start), int32(end)})
		}
	}
	return functions
}

// omitCulprits adds to b.omitted the functions that hold the errors, and passes those on as warnings. It does
// nothing, and says so, if any error lies outside a function.
func (b *builder) omitCulprits(p *ir.Program, found, diags *diag.List) bool {
	functions := writtenFunctions(p)
	culprits := map[source.Pos]bool{}
	var warnings []diag.Diagnostic
	for _, d := range found.Sorted() {
		if d.Severity != diag.Error {
			continue
		}
		var culprit *ir.Func
		for _, w := range functions[d.Pos.File] {
			if w.start <= d.Pos.Off && d.Pos.Off < w.end {
				culprit = w.function
			}
		}
		if culprit == nil || culprit == p.Main || b.omitted[culprit.Pos] {
			return false
		}
		culprits[culprit.Pos] = true
		d.Severity, d.Text = diag.Warning, d.Text+"; "+culprit.Name+" is left untranslated"
		warnings = append(warnings, d)
	}
	for _, d := range warnings {
		diags.Add(d)
	}
	for pos := range b.omitted {
		culprits[pos] = true
	}
	b.omitted = culprits
	return true
}

// omit turns the omitted functions into imports.
func (b *builder) omit(p *ir.Program) {
	if len(b.omitted) == 0 {
		return
	}
	for file, functions := range writtenFunctions(p) {
		for _, w := range functions {
			if f := w.function; b.omitted[f.Pos] {
				f.Untranslated = strings.ToValidUTF8(strings.ReplaceAll(file.Text[w.start:w.end], "\r", ""), "\ufffd")
				f.Body, f.Params, f.Inline, f.Constructor, f.Destructor = nil, nil, false, 0, 0
				f.Linkage = ir.Linkage{External: true, LinkName: f.Name}
			}
		}
	}
}
