package rewrite

import (
	"math/big"
	"slices"
	"strings"

	"xlate/frontend/cpp"
	"xlate/semantic/ir"
	"xlate/support/source"
)

// Other text matters to a #define only if some configuration reads it while that definition is in force.

// noteReaders gives each own file a bit for every unit that some configuration may make read it.
func (c *configurations) noteReaders() {
	includes := map[*source.File]map[*source.File]bool{}
	for file, o := range c.outlines {
		includes[file] = map[*source.File]bool{}
		for _, included := range o.mayInclude {
			includes[file][included] = true
		}
	}
	for _, u := range c.units {
		for _, include := range u.includes {
			if from := includes[include.Pos.File]; from != nil {
				from[include.File] = true
			}
		}
	}
	c.readers = map[*source.File]*big.Int{}
	for file := range c.outlines {
		c.readers[file] = new(big.Int)
	}
	for i, u := range c.units {
		for queue := slices.Clone(u.own); len(queue) > 0; queue = queue[1:] {
			if readers := c.readers[queue[0]]; readers != nil && readers.Bit(i) == 0 {
				readers.SetBit(readers, i, 1)
				for included := range includes[queue[0]] {
					queue = append(queue, included)
				}
			}
		}
	}
}

func (c *configurations) Apart(a, b source.Pos) bool {
	x, y := c.readers[a.File], c.readers[b.File]
	switch {
	case x == nil || y == nil:
		return false
	case a.File == b.File:
		return c.viewpointOf(a).branch.excludes(c.viewpointOf(b).branch) && !c.isReadTwice(a.File)
	}
	return new(big.Int).And(x, y).Sign() == 0
}

// isReadTwice tells whether a unit reads a conditional of the file more than once, as it does those of a template.
func (c *configurations) isReadTwice(file *source.File) bool {
	if c.readTwice == nil {
		c.readTwice = map[*source.File]bool{}
		for _, u := range c.units {
			seen := map[source.Pos]bool{}
			for _, b := range u.branches {
				if o := c.outlines[b.Pos.File]; o != nil && seen[b.Pos] && o.branchAt(b.Pos.Off+1).condition != "" {
					c.readTwice[b.Pos.File] = true
				}
				seen[b.Pos] = true
			}
		}
	}
	return c.readTwice[file]
}

// Compiles implements macro.Reading. A file that another includes may skip there what it compiles on its own.
func (c *configurations) Compiles(directive, definition source.Pos) bool {
	home := c.viewpointOf(definition).branch
	return slices.ContainsFunc(c.takers[directive], func(u *unitFacts) bool {
		return u.paths[definition.File] != nil && slices.Compare(u.pathTo(definition), u.pathTo(directive)) < 0 &&
			(home == nil || slices.Contains(c.takers[home.pos], u))
	})
}

func (c *configurations) Rival(m *ir.Macro) (at source.Pos, found bool) {
	if slices.Contains(c.open[m.Name], source.Pos{}) {
		return source.Pos{}, true
	}
	// Under a test that the name is no macro, only what follows the test can have made it one.
	var guard *branch
	c.viewpointOf(m.Pos).branch.has(func(b *branch) bool {
		if slices.Contains(b.undefined, m.Name) {
			guard = b
		}
		return guard != nil
	})
	for _, d := range c.defines[m.Name] {
		// One further down takes over from the declaration as it did from the macro.
		precedes := guard == nil
		if d.pos.File == m.Pos.File {
			precedes = d.pos.Off < m.Pos.Off && (guard == nil || d.pos.Off > guard.pos.Off)
		}
		if precedes && !c.Apart(d.pos, m.Pos) {
			return d.pos, true
		}
	}
	return source.Pos{}, false
}

// leadingTo lists some words, and the macros whose expansions may hold one of them.
func (c *configurations) leadingTo(words ...string) []string {
	seen := map[string]bool{}
	for i := 0; i < len(words); i++ {
		for _, user := range c.users[words[i]] {
			if !seen[user] {
				seen[user], words = true, append(words, user)
			}
		}
	}
	return words
}

func (c *configurations) Tested(m *ir.Macro) (at source.Pos, found bool) {
	for _, name := range c.leadingTo(m.Name) {
		if c.isTestedBySystem(name) {
			return source.Pos{}, true
		}
		for _, d := range c.directives[name] {
			above := d.Pos.File == m.Pos.File && d.Pos.Off < m.Pos.Off && !c.isReadTwice(m.Pos.File)
			inside := source.Pos{File: d.Pos.File, Off: d.Pos.Off + 1} // an #elif counts as part of its own branch
			tells := name == m.Name && (d.Name != "undef" || d != c.closingUndef(m)) || expands(d, name)
			if tells && !above && !c.Apart(inside, m.Pos) {
				return d.Pos, true
			}
		}
	}
	return source.Pos{}, false
}

// expands tells whether a directive reads the body of a macro, and not just whether there is one.
func expands(d *cpp.Directive, name string) bool {
	if strings.HasSuffix(d.Name, "def") {
		return false
	}
	asked := false
	for _, t := range d.Operands {
		if t.Text == name && !asked {
			return true
		}
		asked = t.Text == "defined" || asked && t.Text == "("
	}
	return false
}

func (c *configurations) isTestedBySystem(name string) bool {
	if c.bySystem == nil {
		c.bySystem = map[string]bool{}
		read := map[*source.File]bool{}
		for _, u := range c.units {
			for file := range u.paths {
				if !read[file] && file != nil && c.outlines[file] == nil {
					read[file] = true
					c.noteSystemTests(file)
				}
			}
		}
	}
	return c.bySystem[name]
}

func (c *configurations) noteSystemTests(file *source.File) {
	_, text := c.cache.Outline(file.Abs)
	if text == nil {
		return
	}
	for _, d := range text.Directives {
		if isConditional(&d) || d.Name == "undef" {
			for _, t := range d.Operands {
				c.bySystem[t.Text] = true
			}
		}
	}
}

func (c *configurations) Spelled(m *ir.Macro) bool {
	return slices.ContainsFunc(c.leadingTo(m.Name), func(name string) bool {
		return slices.ContainsFunc(c.spelled[name], func(at source.Pos) bool { return !c.Apart(at, m.Pos) })
	})
}

// closingUndef gives the #undef that only tidies a macro away: both stand in one branch of a source file, and the name
// stands nowhere but between them. It gives nil for none.
func (c *configurations) closingUndef(m *ir.Macro) *cpp.Directive {
	o := c.outlines[m.Pos.File]
	i := slices.IndexFunc(c.directives[m.Name], func(d *cpp.Directive) bool {
		return d.Name == "undef" && d.Pos.File == m.Pos.File && d.Pos.Off > m.Pos.Off
	})
	if i < 0 || isHeader(o.file.Abs) {
		return nil
	}
	undef, between := c.directives[m.Name][i], 0
	for _, t := range o.Tokens[o.tokenAt(m.Pos.Off):undef.End] {
		if t.Text == m.Name {
			between++
		}
	}
	if between != c.counts[m.Name] || len(c.defines[m.Name]) > 1 || o.branchAt(undef.Pos.Off) != o.branchAt(m.Pos.Off) {
		return nil
	}
	return undef
}

// lastLineUses gives for each file the last place at which some configuration may ask for the number of the line.
func (c *configurations) lastLineUses() map[*source.File]int32 {
	asks, last := map[string]bool{}, map[*source.File]int32{}
	for _, word := range c.leadingTo("__LINE__", "__builtin_LINE", "assert") {
		asks[word] = true
	}
	for file, o := range c.outlines {
		for i, t := range slices.Backward(o.Tokens) {
			if !asks[t.Text] {
				continue
			}
			if d := o.directiveBefore(t.Pos.Off); d < 0 || i >= o.Directives[d].End || isConditional(&o.Directives[d]) {
				last[file] = t.Pos.Off
				break
			}
		}
		last[file] = slices.Max(append([]int32{last[file]}, c.lineUses[file]...))
	}
	return last
}
