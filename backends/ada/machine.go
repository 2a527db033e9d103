package ada

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"xlate/backends/layout"
	"xlate/backends/registers"
	"xlate/semantic/ir"
)

// canSay implements target.Target.Says. GNAT takes gcc's constraints, but not our vectors.
func canSay(x *ir.Call) bool {
	f := x.Callee()
	if f.Assembly == nil {
		return canSayIntrinsic(x)
	}
	for i := range f.Assembly.Operands {
		if ir.IsVector(ir.OperandType(f, i)) {
			return false
		}
	}
	_, ok := registers.Unpinned(f)
	return ok
}

// assemble writes the asm statement that the procedure being printed stands for.
func (p *printer) assemble() {
	p.with("System.Machine_Code")
	f := p.function
	statement, _ := registers.Unpinned(f)
	var lines, outputs, inputs []string
	for line := range strings.SplitSeq(statement.Template, "\n") {
		lines = append(lines, layout.Text(quoted(strings.TrimSpace(strings.ReplaceAll(line, "\t", " ")))))
	}
	clobbers := statement.Clobbers
	for i, o := range statement.Operands {
		t, constraint, text := p.typeName(ir.OperandType(f, i)), o.Constraint, p.names.Of(f.Params[i])
		switch {
		case o.Immediate:
			t, constraint, text = p.typeName(ir.Int64), "n", strconv.FormatInt(o.Value, 10)
		case o.ByAddress():
			text = p.place(ir.NewDeref(ir.Ref(f.Pos, f.Params[i]))).text
		}
		if o.InMemory && !slices.Contains(clobbers, "memory") { // the object may be larger than its parameter says
			clobbers = append(clobbers, "memory")
		}
		if o.Output {
			outputs = append(outputs, t+"'Asm_Output ("+quoted(constraint)+", "+text+")")
		} else {
			inputs = append(inputs, t+"'Asm_Input ("+quoted(constraint)+", "+text+")")
		}
	}
	args := []string{strings.Join(lines, " & ASCII.LF &"+layout.Fill)}
	for i, list := range [][]string{outputs, inputs} {
		if list != nil {
			args = append(args, []string{"Outputs", "Inputs"}[i]+" => "+layout.List("(", list, ")"))
		}
	}
	if clobbers != nil {
		args = append(args, "Clobber => "+quoted(strings.Join(clobbers, ", ")))
	}
	if f.Assembly.Volatile {
		args = append(args, "Volatile => True")
	}
	p.Line("System.Machine_Code.Asm" + layout.List(" (", args, ")") + ";")
}

// keptSwitches gives the lines of the package Compiler for the functions that stay in C.
func (g *project) keptSwitches() (lines []string) {
	for _, source := range g.options.Kept {
		lines = append(lines, "for Switches ("+quoted(path.Base(source.Path))+") use "+quotedList(source.Flags...)+";")
	}
	return lines
}

// sourceDirectories writes where the sources are, and their languages if one is C.
func (g *project) sourceDirectories(w *layout.Writer) {
	dirs := []string{"src"}
	for _, source := range g.options.Kept {
		if dir := path.Dir(source.Path); !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	if len(dirs) > 1 {
		w.Line(`for Languages use ("Ada", "C");`)
	}
	w.Line("for Source_Dirs use " + quotedList(dirs...) + ";")
}
