package bindtest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"xlate/internal/check"
	"xlate/internal/difftest"
	"xlate/internal/driver"
	"xlate/semantic/ir"
)

var headers = map[string]string{
	"/usr/include/zlib.h": "-lz", "/usr/include/bzlib.h": "-lbz2", "/usr/include/lz4.h": "-llz4",
	"/usr/include/sqlite3.h": "-lsqlite3",
	"/usr/include/expat.h":   "-lexpat", "/usr/include/libpng16/png.h": "-lpng",
	"/usr/include/lua5.4/lua.h":                 "-llua5.4",
	"/usr/include/x86_64-linux-gnu/curl/curl.h": "-lcurl", "../../testdata/headers/corners.h": "-lm",
}

// spelling gives the statement that prints each kind of fact. %[1]s is a constant or a type, and %[2]s a member.
type spelling struct{ head, use, tail, signed, unsigned, char, boolean, float, text, pointer, size, offset string }

var spellings = map[string]spelling{
	"c": {
		"#include <stddef.h>\n#include <stdio.h>\nint main(void) {\n", "", "}\n",
		`printf("%%ld\n", (long)(%[1]s));`, `printf("%%lu\n", (unsigned long)(%[1]s));`,
		`printf("%%d\n", (unsigned char)(%[1]s));`,
		`printf("%%d\n", %[1]s);`, `printf("%%ld\n", (long)((%[1]s) * 1024.0));`, `puts(%[1]s);`,
		`printf("%%lu\n", (unsigned long)(%[1]s));`,
		`printf("%%zu\n", sizeof(%[1]s));`, `printf("%%zu\n", offsetof(%[1]s, %[2]s));`,
	},
	"rust": {
		"fn main() {\n", "bindings::%s::%s", "}\n",
		`println!("{}", %[1]s);`, `println!("{}", %[1]s);`, `println!("{}", %[1]s as u8);`,
		`println!("{}", %[1]s as u8);`,
		`println!("{}", (%[1]s as f64 * 1024.0) as i64);`, `println!("{}", %[1]s.to_str().unwrap());`,
		`println!("{}", %[1]s as usize);`,
		`println!("{}", size_of::<%[1]s>());`, `println!("{}", core::mem::offset_of!(%[1]s, %[2]s));`,
	},
	"ada": {
		"with Ada.Text_IO; use Ada.Text_IO; with Interfaces.C;\nprocedure Facts is\n" +
			"procedure Show (N : Long_Long_Long_Integer) is S : constant String := N'Image; begin Put_Line (S " +
			"((if N < 0 then 1 else 2) .. S'Last)); end;\nbegin\n",
		"Standard.%s.%s", "end Facts;\n",
		`Show (Long_Long_Long_Integer (%[1]s));`, `Show (Long_Long_Long_Integer (%[1]s));`,
		`Show (Interfaces.C.char'Pos (%[1]s));`,
		`Show (Boolean'Pos (%[1]s));`,
		`Show (Long_Long_Long_Integer (Long_Float'Truncation (Long_Float (%[1]s) * 1024.0)));`,
		`for C of %[1]s loop exit when Character (C) = ASCII.NUL; Put (Character (C)); end loop; New_Line;`,
		`declare V : Interfaces.Unsigned_64 with Import, Address => %[1]s'Address; ` +
			`begin Show (Long_Long_Long_Integer (V)); end;`,
		`Show (%[1]s'Object_Size / 8);`, `declare V : %[1]s; begin Show (V.%[2]s'Position); end;`,
	},
	"pascal": {
		"begin\n", "%s.%s", "end.\n",
		`WriteLn(%[1]s);`, `WriteLn(%[1]s);`, `WriteLn(Ord(%[1]s));`, `WriteLn(Ord(%[1]s));`,
		`WriteLn(Trunc(%[1]s * 1024.0));`,
		`WriteLn(%[1]s);`, `WriteLn(PtrUInt(%[1]s));`, `WriteLn(SizeOf(%[1]s));`,
		`WriteLn(PtrUInt(@%[1]s(nil^).%[2]s));`,
	},
}

func (s spelling) forConstant(t ir.Type) string {
	switch {
	case ir.IsArray(t):
		return s.text
	case ir.IsFuncPointer(t):
		return ""
	case ir.IsPointer(t):
		return s.pointer
	case ir.IsFloat(t):
		return s.float
	case ir.IsBool(t):
		return s.boolean
	case ir.BasicOf(t) == ir.Char:
		return s.char
	case ir.IsSigned(t):
		return s.signed
	}
	return s.unsigned
}

// facts writes two programs that print every constant, and the size and offsets of every record: one in C, and one
// that uses the bindings.
func facts(bindings *driver.Translation, target string) (inC, inTarget string, units []string) {
	c, other, nameOf := spellings["c"], spellings[target], bindings.Output.NameOf
	add := func(s ir.Symbol, home *ir.Module, cName string, pick func(spelling) string, field *ir.Field) {
		if pick(c) == "" {
			return
		}
		spelled := func(form, name, member string) string { return fmt.Sprintf(form+"%.0[2]s\n", name, member) }
		cMember, member := "", ""
		if field != nil {
			cMember, member = field.Name, nameOf(field)
		}
		inC, inTarget = inC+spelled(pick(c), cName, cMember), inTarget+
			spelled(pick(other), fmt.Sprintf(other.use, nameOf(home), nameOf(s)), member)
		if !slices.Contains(units, nameOf(home)) {
			units = append(units, nameOf(home))
		}
	}
	constant := func(x *ir.Const, home *ir.Module) {
		if isBeyondPrinting(x) {
			return
		}
		add(x, home, x.Name, func(s spelling) string { return s.forConstant(x.Type) }, nil)
	}
	for s := range bindings.Program.Symbols {
		switch x := s.(type) {
		case *ir.Const:
			if !x.System && x.Origin != nil && x.Name == x.Origin.Name && x.Origin.ProbeNote == "" {
				constant(x, x.Module)
			}
		case *ir.Enum:
			for _, member := range x.Members {
				if !x.System && !member.Invented {
					constant(member, x.Module)
				}
			}
		case *ir.Record:
			name := cNameOf(bindings.Program, x)
			if name == "" {
				continue
			}
			add(x, x.Module, name, func(s spelling) string { return s.size }, nil)
			for _, f := range x.Fields {
				if !f.BitField && !f.Anonymous && !f.Invented {
					add(x, x.Module, name, func(s spelling) string { return s.offset }, f)
				}
			}
		}
	}
	return c.head + inC + c.tail, other.head + inTarget + other.tail, units
}

// isBeyondPrinting holds for a float that no long holds once it is scaled, a string that is no UTF-8, and a
// pointer to a string, which lies elsewhere in each program.
func isBeyondPrinting(c *ir.Const) bool {
	if text, ok := c.Value.(*ir.StringLit); ok {
		return !utf8.ValidString(text.Value)
	}
	if !ir.IsFloat(c.Type) {
		return ir.IsPointer(c.Type) && ir.Contains(c.Value, ir.IsNode[*ir.Decay])
	}
	value, known := ir.ConstFloat(c.Value)
	return !known || value.IsInf() || value.MantExp(nil) > 50
}

// cNameOf gives how C names a record of the header, or nothing if it cannot.
func cNameOf(program *ir.Program, r *ir.Record) string {
	if r.System || !r.Complete || r.Invented && !r.Anonymous {
		return ""
	}
	if !r.Anonymous {
		return map[bool]string{false: "struct ", true: "union "}[r.Union] + r.Name
	}
	for s := range program.Symbols {
		if t, ok := s.(*ir.Typedef); ok && t.Type == ir.Type(r) {
			return t.Name
		}
	}
	return ""
}

func TestConstantsAndLayoutsAreGCCs(t *testing.T) {
	var all []driver.Options
	for header, library := range headers {
		all = append(all, driver.Options{Files: []string{header}, Flags: []string{library}})
	}
	for namespace := range libraries {
		if *large {
			all = append(all, libraryOptions(t, namespace))
		}
	}
	for _, options := range all {
		header := options.Files[0]
		options.Name, options.Namespace = "bindings", ""
		for target := range clients {
			t.Run(target+"/"+filepath.Base(header), func(t *testing.T) {
				t.Parallel()
				bindings := shaped(t, target, "", options)
				inC, client, units := facts(bindings, target)
				switch target {
				case "ada":
					client = "with " + strings.Join(units, ", ") + ";\n" + client
				case "pascal":
					client = "uses " + strings.Join(units, ", ") + ";\n" + client
				}
				absolute, err := filepath.Abs(header)
				must(t, err)
				file := filepath.Join(t.TempDir(), "facts.c")
				must(t, os.WriteFile(file, []byte("#include \""+absolute+"\"\n"+inC), 0o600))
				original := difftest.New(t, "facts", file)
				original.Flags = append(original.Flags, options.Flags...)
				want, err := original.Reference()
				must(t, err)
				if difference := check.Difference(want,
					runClient(t, target, "facts", client, bindings)); difference != "" || len(want.Stdout) == 0 {
					t.Errorf("%d bytes were expected; %s", len(want.Stdout), difference)
				}
			})
		}
	}
}
