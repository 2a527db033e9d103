package platform

// Member is a member of a record that is to be laid out.
type Member struct {
	Size, Align int64 // of its type
	Raised      int64 // the alignment that an attribute of its own asks for, or 0
	Packed      bool
	BitField    bool
	Bits        int64
	Unnamed     bool
}

// Record is a struct or a union that is to be laid out.
type Record struct {
	Members   []Member
	Union     bool
	Raised    int64 // the alignment that an attribute asks for, or 0
	Pack      int64 // the value of #pragma pack, or 0
	Microsoft bool  // attribute ms_struct
}

// Layout says where the members of a record lie.
type Layout struct {
	Bits        []int64 // the offset of each member
	Aligns      []int64 // the alignment that each was placed with
	Size, Align int64
}

// LayOut places the members as gcc does.
func (p *Platform) LayOut(r Record) Layout {
	if r.Microsoft {
		return r.layOutInUnits()
	}
	l := Layout{Align: max(r.Raised, 1)}
	var next, end int64 // in bits
	for _, m := range r.Members {
		if r.Union {
			next = 0
		}
		align, width := r.alignOf(m), 8*m.Size
		if m.BitField {
			next, width = r.startOfBits(m, next), m.Bits
		} else {
			next = RoundUp(next, 8*align)
		}
		switch {
		case m.BitField && m.Bits == 0 && p.PaddingAligns:
			l.Align = max(l.Align, m.Align, m.Raised)
		case !m.BitField || !m.Unnamed || p.PaddingAligns:
			l.Align = max(l.Align, align)
		}
		l.Bits, l.Aligns = append(l.Bits, next), append(l.Aligns, align)
		next += width
		end = max(end, next)
	}
	l.Size = RoundUp(end, 8*l.Align) / 8
	return l
}

// layOutInUnits gives a run of bit-fields of one size whole units of that size, as Microsoft's compiler does.
func (r Record) layOutInUnits() Layout {
	l := Layout{Align: max(r.Raised, 1)}
	var next, end, unit, free int64 // in bits; the last unit ends at next, and has free bits left
	for _, m := range r.Members {
		if r.Union {
			next, unit, free = 0, 0, 0
		}
		align := m.Align
		if m.Packed {
			align = 1
		}
		align = r.capped(max(align, m.Raised))
		start := RoundUp(next, 8*align)
		switch {
		case !m.BitField:
			next, unit, free = start+8*m.Size, 0, 0
		case m.Bits == 0 && unit == 0:
			start, align = next, 1
		case m.Bits == 0:
			next, unit, free = start, 0, 0
			if m.Packed {
				l.Align = max(l.Align, r.capped(m.Align))
			}
		case unit == 8*m.Size && m.Bits <= free:
			start, free = next-free, free-m.Bits
		case r.Union:
			next = m.Bits
		default:
			next, unit, free = start+8*m.Size, 8*m.Size, 8*m.Size-m.Bits
		}
		l.Bits, l.Aligns, l.Align, end = append(l.Bits, start), append(l.Aligns, align), max(l.Align, align),
			max(end, next)
	}
	l.Size = RoundUp(end, 8*l.Align) / 8
	return l
}

func (r Record) capped(align int64) int64 {
	if r.Pack > 0 {
		return min(align, r.Pack)
	}
	return align
}

func (r Record) alignOf(m Member) int64 {
	align := m.Align
	if m.Packed && (r.Pack == 0 || !m.BitField) {
		align = 1
	}
	return r.capped(max(align, m.Raised))
}

// startOfBits gives the first bit of a bit-field, given the first that is free.
func (r Record) startOfBits(m Member, free int64) int64 {
	unit := 8 * m.Align
	if m.Bits == 0 {
		return RoundUp(free, unit)
	}
	if m.Raised > 0 {
		free = RoundUp(free, 8*r.capped(m.Raised))
	}
	// A bit-field may not span more units than its type does, unless it is packed.
	if !m.Packed && r.Pack == 0 && free%unit+m.Bits > 8*m.Size {
		return RoundUp(free, unit)
	}
	return free
}
