package rust

import (
	"slices"

	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// maxListedZeros is the number of fields up to which a record's zero is spelled out, where it could also be all bits.
const maxListedZeros = 24

// zeroed calls for the zero of a record that holds no safe pointer.
func (p *printer) zeroed(t ir.Type, s site) value {
	p.zeroedRecords = append(p.zeroedRecords, ir.RecordOf(t))
	if s >= alone {
		return call(p.crt(partZero, "zeroed") + "::<" + p.typ(t) + ">")
	}
	return call(p.crt(partZero, "zeroed"))
}

// implementZeros says, after each record whose zero some module calls for, what that is.
func implementZeros(printers []*printer) {
	var pending []*ir.Record
	homes := map[*ir.Record]*printer{}
	for _, p := range printers {
		pending = append(pending, p.zeroedRecords...)
		for r := range p.recordItems {
			homes[r] = p
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		r := pending[0]
		if p := homes[r]; p.recordItems[r].epilogue == "" {
			p.current, p.zeroedRecords = p.recordItems[r], nil
			p.current.epilogue = "\n" + p.zeroImplementation(r)
			pending = append(pending, p.zeroedRecords...)
		}
	}
}

// zeroImplementation lists the fields, unless there are bytes between or behind them that something may look at.
func (p *printer) zeroImplementation(r *ir.Record) string {
	if r.Union || len(r.Fields) == 0 || len(r.Fields) > maxListedZeros || !r.Unseen && !ir.IsDense(r) ||
		slices.ContainsFunc(r.Fields, func(f *ir.Field) bool { return p.shapes[r].unaligned[f] }) {
		return "unsafe impl " + p.crt(partZero, "AllBitsZero") + " for " + p.name(r) + " {}\n"
	}
	var fields []string
	p.constant = true
	for _, f := range r.Fields {
		fields = append(fields, p.names.Of(f)+": "+p.zero(f.Type, coerced).text)
	}
	p.constant = false
	w, zero := p.newWriter(), "const ZERO: Self = "+layout.ListComma("Self { ", fields, " }")+";"
	w.Line(layout.Block("impl "+p.crt(partZero, "Zero")+" for "+p.name(r)+" {", []string{zero}, "}"))
	return w.String()
}
