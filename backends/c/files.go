package c

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/naming"
	"xlate/semantic/ir"
)

func (g *project) output() backends.Output {
	g.files = slices.DeleteFunc(g.files, func(f *file) bool { return f.module == nil && len(f.scope.placed) == 0 })
	g.choosePaths()
	var out backends.Output
	for _, s := range g.scopes {
		if s.file.path != "" {
			g.writeFile(&out, s.file, s.placed)
		}
	}
	slices.SortFunc(out.Files, func(a, b backends.File) int { return strings.Compare(a.Path, b.Path) })
	if g.program.Workspace != nil {
		out.Files = append(out.Files, g.workspaceFiles()...)
	} else {
		out.Files = append(out.Files, backends.File{Path: "Makefile", Text: g.makefile()})
	}
	return out
}

// choosePaths keeps the folders below the one that holds all files. Names lose what make cannot handle.
func (g *project) choosePaths() {
	root := ""
	for _, f := range g.files {
		if f.module != nil && root == "" {
			root = f.module.File.Abs
		}
		for f.module != nil && !strings.HasPrefix(f.module.File.Abs, strings.TrimSuffix(root, "/")+"/") {
			root = filepath.Dir(root)
		}
	}
	taken := map[string]bool{}
	for _, f := range slices.Concat(g.ownFiles(true), g.ownFiles(false)) {
		wish := f.name
		if f.module != nil {
			wish = strings.TrimPrefix(f.module.File.Abs[len(root):], "/")
		}
		wish = plainPath(wish)
		if !f.scope.header && f.scope.file == f && path.Ext(wish) != ".c" {
			wish += ".c"
		}
		if top, _, _ := strings.Cut(wish, "/"); g.isTaken(top) {
			wish = "_" + wish
		}
		f.path = wish
		for n := 1; taken[f.path]; n++ {
			f.path = strings.TrimSuffix(wish, path.Ext(wish)) + "_" + strconv.Itoa(n) + path.Ext(wish)
		}
		taken[f.path] = true
	}
}

func (g *project) ownFiles(own bool) []*file {
	return slices.DeleteFunc(slices.Clone(g.files), func(f *file) bool { return (f.module != nil) != own })
}

func plainPath(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("/.+-", r) {
			return r
		}
		return '_'
	}, name)
	if strings.IndexAny(name, "-.+") == 0 {
		return "_" + name
	}
	return name
}

// fileWriter writes one file.
type fileWriter struct {
	*project
	*file
	out    *backends.Output
	w      *layout.Writer
	opened bool
	tall   bool // the last item has several lines
}

// writeFile writes items up to the end of f, and gives the rest.
func (g *project) writeFile(out *backends.Output, f *file, items []*item) []*item {
	fw := &fileWriter{project: g, file: f, out: out, w: layout.NewWriter(indentWidth, g.options.LineWidth)}
	whole := f.scope.file == f
	added := f.scope.added
	if !whole {
		added = nil
	}
	for len(items) > 0 && items[0].closes != f {
		it := items[0]
		items = items[1:]
		isPart := it.include != nil && it.include.scope == f.scope
		isInclude := it.system != "" || it.include != nil
		comments := it.comments
		if whole && !fw.opened && (isInclude || it.text != "") {
			comments = fw.open(comments)
		}
		if it.text != "" || isPart {
			fw.includes(added)
			added = nil
		}
		if isInclude {
			added = slices.DeleteFunc(slices.Clone(added), func(a *item) bool {
				return a.system == it.system && a.include == it.include
			})
		}
		fw.item(it, comments)
		if isPart {
			items = g.writeFile(out, it.include, items)
		}
	}
	if len(added) > 0 && !fw.opened {
		fw.open(ir.Comments{})
	}
	fw.includes(added)
	if fw.opened && f.scope.header {
		fw.w.Blank()
		fw.w.Line("#endif")
	}
	out.Files = append(out.Files, backends.File{Path: f.path, Text: fw.w.String()})
	return items[min(1, len(items)):]
}

// open writes the comments that head the file, then its guard or feature macros. It gives the other comments.
func (fw *fileWriter) open(comments ir.Comments) ir.Comments {
	fw.opened = true
	if fw.w.Lines() == 0 && len(comments.Before) > 0 && comments.Before[0].Pos.Off == 0 &&
		comments.Before[0].Raw != "" {
		writeComments(fw.w, comments.Before[:1])
		comments.Before = comments.Before[1:]
	}
	fw.w.Blank()
	if fw.scope.header {
		fw.w.Line("#ifndef " + fw.switchOf(fw.file))
		fw.w.Line("#define " + fw.switchOf(fw.file))
	}
	if fw.module != nil {
		for _, definition := range fw.system.featureMacros(fw.module.File) {
			fw.w.Raw("#ifndef " + macroName(definition) + "\n#define " + definition + "\n#endif")
		}
	}
	for _, s := range fw.scopes {
		if s.users > 1 && slices.ContainsFunc(s.placed, func(it *item) bool { return it.owner == fw.file }) {
			fw.w.Line("#define " + fw.switchOf(fw.file))
			break
		}
	}
	fw.w.Blank()
	return comments
}

// switchOf names the guard of a header, or the macro by which a source file claims its definitions in headers.
func (g *project) switchOf(f *file) string {
	wish := strings.ToUpper(naming.Identifier(path.Base(f.path)))
	for len(g.system.Macros[wish])+len(g.system.Names[wish]) > 0 || g.words[wish] || g.macros[wish] || wish[0] == '_' {
		wish = "OWN_" + wish
	}
	return g.table.Claim(f, wish)
}

// jumpDeclarations replaces setjmp.h where no system header is used.
const jumpDeclarations = `int _setjmp(void *);
int __sigsetjmp(void *, int);
_Noreturn void longjmp(void *, int);`

func (fw *fileWriter) includes(added []*item) {
	for _, it := range added {
		fw.item(it, ir.Comments{})
	}
	if len(added) > 0 {
		fw.w.Blank()
	}
}

func (fw *fileWriter) item(it *item, comments ir.Comments) {
	text := it.text
	switch {
	case it.system == setjmp && !fw.system.included:
		text = jumpDeclarations
	case it.system != "":
		text = "#include <" + it.system + ">"
	case it.include != nil:
		relative, _ := filepath.Rel(path.Dir(fw.path), it.include.path) // both are relative to one folder
		text = `#include "` + relative + `"`
	case text == "" && len(comments.Before)+len(comments.After) == 0:
		if comments.BlankBefore {
			fw.w.Blank()
		}
		return
	}
	tall := strings.Contains(text, "{\n")
	comments.BlankBefore = comments.BlankBefore || tall || fw.tall
	fw.tall = tall
	if text == "" {
		writeBefore(fw.w, ir.Comments{
			Before: slices.Concat(comments.Before, comments.After), BlankBefore: comments.BlankBefore,
		})
		return
	}
	writeBefore(fw.w, comments)
	claimed := it.owner != nil && fw.scope.users > 1
	if claimed {
		fw.w.Line("#ifdef " + fw.switchOf(it.owner))
	}
	if it.defines || it.symbol != nil && fw.definers[it.symbol] == nil {
		fw.place(it)
	}
	fw.w.Raw(text)
	if strings.HasSuffix(text, packEnd) {
		writeComments(fw.w, slices.DeleteFunc(slices.Clone(comments.After), isTall))
	} else {
		writeAfter(fw.w, comments)
	}
	if claimed {
		declaration := &item{symbol: it.symbol}
		if ir.LinkageOrNone(it.symbol).External {
			fw.print(declaration, nil)
			fw.w.Raw("#else\n" + declaration.text)
		}
		fw.w.Line("#endif")
	}
}

func (fw *fileWriter) place(it *item) {
	for _, s := range it.symbols() {
		if c, ok := s.(*ir.Const); !ok || c.Enum == nil {
			fw.out.Places = append(fw.out.Places,
				backends.Place{Symbol: s, Name: fw.nameOf(s), Path: fw.path, Line: fw.w.Mark()})
		}
	}
}
