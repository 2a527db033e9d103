package rust

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/semantic/ir"
)

// What makes bindings a -sys crate.

//go:embed bindings/*.rs
var bindingFiles embed.FS

func template(name string, replacements ...string) string {
	text, err := bindingFiles.ReadFile("bindings/" + name + ".rs")
	if err != nil {
		panic(err)
	}
	return strings.NewReplacer(replacements...).Replace(string(text))
}

func stringLiteral(text string) string { return `"` + escaped(text, '"', true) + `"` }

func (c *crate) linksToLibrary() bool {
	return c.program.Kind == ir.Bindings && len(c.options.Libs) > 0 && c.program.Binding.Loader == nil
}

func (c *crate) packageName() string {
	if c.options.Namespace != "" && !c.options.NameIsGiven {
		return packageName(c.options.Name + "-sys")
	}
	return packageName(c.options.Name)
}

// bindingsManifest follows [package]. Cargo lets only one crate of a program link to each native library, so only a
// -sys crate claims that; any other may stand beside one, and claims its own name.
func (c *crate) bindingsManifest() (text string) {
	name := c.packageName()
	if c.linksToLibrary() && strings.HasSuffix(name, "-sys") {
		text = fmt.Sprintf("links = %q\n", packageName(c.options.Libs[0]))
	} else if c.linksToLibrary() {
		text = fmt.Sprintf("links = %q\n", name)
	}
	text += "\n[lib]\n"
	if c.options.Namespace != "" {
		text += fmt.Sprintf("name = %q\n", legalName(c.options.Namespace))
	}
	return text + "doctest = false\n"
}

func (c *crate) pkgConfigScript() string {
	list := func(texts []string) string {
		var items []string
		for _, text := range texts {
			items = append(items, stringLiteral(text))
		}
		return strings.Join(items, ", ")
	}
	var packages []string
	for _, lib := range c.options.Libs {
		packages = append(packages, "lib"+lib, lib)
	}
	packages = append(packages, strings.TrimSuffix(c.options.Name, "-sys"), strings.ToLower(c.options.Libs[0]))
	var distinct []string
	for _, name := range packages {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return template("build", "$LIBRARIES", list(c.options.Libs), "$PACKAGES", list(distinct),
		"$FOLDERS", list(c.options.LibDirs))
}

var needsStd = regexp.MustCompile(
	`(?m)^\s*[^/\s].*\b(std::|Vec\b|thread_local!|(e?print(ln)?|format|vec)!)|^\s*thread_local!`)

// isFreestanding tells whether the files of a crate need nothing but core.
func isFreestanding(files []backends.File) bool {
	return !slices.ContainsFunc(files, func(f backends.File) bool {
		return strings.HasPrefix(f.Path, "src/") && needsStd.MatchString(f.Text)
	})
}

const assertionsModule = "layout_assertions"

// layoutAssertions makes rustc refuse the crate where a record would not have the layout that C gave it.
func (c *crate) layoutAssertions() string {
	w := c.newWriter()
	for s := range c.program.Symbols {
		r, ok := s.(*ir.Record)
		if !ok || c.program.Kind != ir.Bindings || !r.Complete || len(r.Fields) == 0 {
			continue
		}
		lines := []string{
			"use crate::" + c.names.Of(r.Module) + "::" + c.names.Of(r) + " as T;",
			fmt.Sprintf("assert!(size_of::<T>() == %d && align_of::<T>() == %d);", r.Size, r.Align),
		}
		for _, f := range r.Fields {
			if !r.Union && !f.Invented {
				lines = append(lines,
					fmt.Sprintf("assert!(core::mem::offset_of!(T, %s) == %d);", c.names.Of(f), f.Offset))
			}
		}
		w.Blank()
		w.Line(layout.Block("const _: () = {", lines, "};"))
	}
	if w.String() == "" {
		return ""
	}
	return "//! The sizes and offsets that the C compiler gave.\n\n" + w.String()
}

// markdown matches what rustdoc would take for a link, a tag or Rust code.
var markdown = regexp.MustCompile("[[<`~\t]|://|    ")

// verbatim fences the comments that document an item, if they hold such text.
func verbatim(comments []ir.Comment) []ir.Comment {
	var lines []string
	for _, comment := range comments {
		lines = append(lines, comment.Lines...)
	}
	text, fence := strings.Join(lines, "\n"), "```"
	if !markdown.MatchString(text) {
		return comments
	}
	for strings.Contains(text, fence) {
		fence += "`"
	}
	fenced := comments[0]
	fenced.Lines = slices.Concat([]string{fence + "text"}, lines, []string{fence})
	return []ir.Comment{fenced}
}

func (p *printer) distinctType(t *ir.Typedef) {
	replacements := []string{"$TYPE", p.name(t), "$BASE", p.typ(t.Type)}
	text := template("choice", replacements...)
	if t.Distinct == ir.Flags {
		text += "\n" + template("flags", replacements...)
	}
	p.w.Raw(strings.TrimSuffix(text, "\n"))
	p.w.Blank()
}

func (p *printer) distinctValue(c *ir.Const) string {
	value, _ := ir.ConstBig(c.Value)
	if ir.DistinctOf(c.Type).Distinct == ir.Flags && value.Sign() > 0 {
		return fmt.Sprintf("%s(%#x)", p.typ(c.Type), value)
	}
	return fmt.Sprintf("%s(%d)", p.typ(c.Type), value)
}

func (c *crate) loaderText() string {
	loader := c.program.Binding.Loader
	symbols := ""
	for _, name := range loader.Symbols {
		symbols += "    c" + stringLiteral(name) + ",\n"
	}
	return template("loader", "$SYMBOLS", symbols, "$COUNT", fmt.Sprint(len(loader.Symbols)),
		"$ADDRESS", c.names.Of(loader.Address))
}
