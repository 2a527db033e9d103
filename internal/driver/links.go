package driver

import (
	"bytes"
	"cmp"
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"xlate/frontend/captured"
	"xlate/frontend/project"
	"xlate/semantic/ir"
	"xlate/semantic/workspace"
	"xlate/support/source"
)

// This file turns the products of a capture into links.

// The linker's options, as a capture spells them.
var (
	harmlessLinkOptions = regexp.MustCompile(`^-(z=.*|O.*|s|S|x|X|(no-)?(pie|as-needed|gc-sections|undefined|relax)|` +
		`(no-)?allow-shlib-undefined|strip-.*|build-id.*|hash-style.*|sort-.*|Map=.*|fuse-ld=.*|` +
		`rpath.*|R=.*|end-group|\)|` +
		`(en|dis)able-new-dtags|dependency-file=.*|warn-.*|fatal-warnings|(push|pop)-state|static-libgcc|icf=.*|` +
		`compress-debug-sections=.*|no-copy-dt-needed-entries|undefined-version)$`)
	refusedLinkOptions = regexp.MustCompile(`^-(wrap|defsym|T|script|e|entry|init|fini)=|^-(nostdlib|nostartfiles)$`)
)

// libraryName gives "z" for libz.so.1. A library that is called just lib.a takes the name of its folder.
func libraryName(path string) string {
	name, _, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".a"), ".so")
	return cmp.Or(strings.TrimPrefix(name, "lib"), stem(filepath.Dir(path)+"."))
}

// links gives one for each product of the capture.
func (w *wholeBuild) links() []*workspace.Link {
	links := make([]*workspace.Link, len(w.Products))
	for i, p := range w.Products {
		link := &workspace.Link{Name: libraryName(p.Output), Archive: p.Kind == captured.Archive, Wanted: w.inAPI}
		links[i], link.Product = link, &ir.Product{Kind: ir.Library, Soname: cmp.Or(p.Soname, filepath.Base(p.Output))}
		switch p.Kind {
		case captured.Program:
			link.Name, link.Product = stem(p.Output+"."), &ir.Product{Kind: ir.Executable}
		case captured.Archive:
			link.Product.Soname, link.Product.Static = "lib"+link.Name+".so", true
		case captured.Shared:
		}
		for _, in := range p.Inputs {
			switch {
			case in.Object != nil:
				link.Inputs = append(link.Inputs, workspace.Input{Object: w.objects[*in.Object].Object})
			case in.Product != nil:
				link.Inputs = append(link.Inputs, workspace.Input{Link: links[*in.Product], Whole: in.Whole})
				w.linkToLibrary(link, links[*in.Product])
			default:
				addLibraries(link.Product, []string{in.Library}, []string{in.Folder})
			}
		}
		addLibraries(link.Product, w.project.Libs, w.project.LibDirs)
		w.applyOptions(link, p)
	}
	w.chooseArchives(links)
	return links
}

// linkToLibrary passes on what a shared library needs, since a program of the workspace holds its code.
func (w *wholeBuild) linkToLibrary(link, library *workspace.Link) {
	if library.Archive {
		return
	}
	addLibraries(link.Product, library.Product.Libs, library.Product.LibDirs)
	if link.Product.Kind == ir.Library {
		w.diags.Warnf(source.Pos{}, "the translated %s does not load %s by itself: link its clients to both",
			link.Product.Soname, library.Product.Soname)
	}
}

func addLibraries(p *ir.Product, names, folders []string) {
	for _, name := range names {
		if !slices.Contains(p.Libs, name) {
			p.Libs = append(p.Libs, name)
		}
	}
	for _, folder := range folders {
		if folder != "" && !slices.Contains(p.LibDirs, folder) {
			p.LibDirs = append(p.LibDirs, folder)
		}
	}
}

func (w *wholeBuild) applyOptions(link *workspace.Link, p captured.Product) {
	dynamic := false
	for _, option := range p.Options {
		switch name, value, _ := strings.Cut(option, "="); {
		case name == "-start-group" || name == "-(":
			link.Groups = true
		case name == "-u" || name == "-undefined":
			link.Undefined = append(link.Undefined, value)
		case strings.HasPrefix(name, "-Bsymbolic"):
			link.Symbolic = true
		case name == "-rdynamic" || name == "-export-dynamic" || name == "-E":
			dynamic = true
		case name == "-rpath" && slices.Contains(link.Product.LibDirs, filepath.Clean(value)):
			link.Product.LinkOptions = append(link.Product.LinkOptions, option)
		case refusedLinkOptions.MatchString(option):
			w.diags.Errorf(source.Pos{}, "%s is linked with %s, which changes what the program means, and is not "+
				"supported", p.Output, option)
		case !harmlessLinkOptions.MatchString(option):
			w.diags.Warnf(source.Pos{}, "the linker option %s is not carried over", option)
		}
	}
	var err error
	link.Script, err = workspace.ParseScript(p.VersionScript)
	if err != nil {
		w.diags.Errorf(source.Pos{}, "%s: %v", p.Output, err)
	}
	if p.Kind != captured.Program {
		return
	}
	link.Wanted = w.mentionedBy(link.Product)
	if dynamic && loadsPlugins(link) {
		link.Wanted = func(string) bool { return true }
		link.Product.LinkOptions = append(link.Product.LinkOptions, "--export-dynamic")
	}
}

func loadsPlugins(link *workspace.Link) bool {
	return slices.ContainsFunc(link.Inputs, func(in workspace.Input) bool {
		return in.Link != nil && loadsPlugins(in.Link) ||
			in.Object != nil && (in.Object.Needs["dlopen"] || in.Object.Needs["dlsym"])
	})
}

// mentionedBy tells which names the libraries from outside the build use or define, and so may look for in a program.
func (w *wholeBuild) mentionedBy(p *ir.Product) func(name string) bool {
	var tables []map[string]bool
	for _, lib := range p.Libs {
		if !mayCallBack(lib) {
			continue
		}
		if _, known := w.outside[lib]; !known {
			w.outside[lib] = dynamicNames(lib, p.LibDirs)
		}
		tables = append(tables, w.outside[lib])
	}
	return func(name string) bool {
		return slices.ContainsFunc(tables, func(names map[string]bool) bool { return names == nil || names[name] })
	}
}

// dynamicNames gives nil for anything but a shared library that can be found.
func dynamicNames(lib string, folders []string) map[string]bool {
	file, compiler := "lib"+lib+".so", project.Compiler()
	found, _ := exec.Command(compiler[0], append(compiler[1:], "-print-file-name="+file)...).Output()
	path := strings.TrimSpace(string(found))
	for _, folder := range slices.Backward(folders) {
		if _, err := os.Stat(filepath.Join(folder, file)); err == nil {
			path = filepath.Join(folder, file)
		}
	}
	library, err := elf.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = library.Close() }()
	symbols, err := library.DynamicSymbols()
	if err != nil {
		return nil
	}
	names := map[string]bool{}
	for _, s := range symbols {
		names[s.Name] = true
	}
	return names
}

// chooseArchives leaves as products only the archives that are there for clients: those that no link of the build
// uses, and those that hold the API. One that doubles a shared library is built along with that.
func (w *wholeBuild) chooseArchives(links []*workspace.Link) {
	used := map[*workspace.Link]bool{}
	for _, link := range links {
		for _, in := range link.Inputs {
			used[in.Link] = true
		}
	}
	for _, archive := range links {
		if !archive.Archive {
			continue
		}
		wanted := !used[archive] || w.api != nil && slices.ContainsFunc(archive.Inputs, w.definesAPI)
		for _, other := range links {
			if other == archive || other.Product == nil || other.Product.Kind != ir.Library {
				continue
			}
			twin := !other.Archive && other.Name == archive.Name
			other.Product.Static = other.Product.Static || twin
			wanted = wanted && !twin && (other.Archive && used[other] || !holdsAll(other, archive))
		}
		if !wanted {
			archive.Product = nil
		}
	}
}

func (w *wholeBuild) definesAPI(in workspace.Input) bool {
	for name := range in.Object.Defines {
		if w.inAPI(name) {
			return true
		}
	}
	return false
}

func holdsAll(link, archive *workspace.Link) bool {
	held := map[*workspace.Object]bool{}
	for _, in := range link.Inputs {
		if in.Link == archive && in.Whole {
			return true
		}
		held[in.Object] = true
	}
	return !slices.ContainsFunc(archive.Inputs, func(in workspace.Input) bool { return !held[in.Object] })
}

// describeELF gives what the linker sees of an object file.
func describeELF(data []byte) (*workspace.Object, error) {
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	o := &workspace.Object{Defines: map[string]workspace.Definition{}, Needs: map[string]bool{}}
	symbols, _ := file.Symbols() // an empty file has none
	for _, s := range symbols {
		binding, strength := elf.ST_BIND(s.Info), workspace.Strong
		switch {
		case binding == elf.STB_LOCAL:
			continue
		case s.Section == elf.SHN_UNDEF:
			o.Needs[s.Name] = binding != elf.STB_WEAK
			continue
		case binding == elf.STB_WEAK:
			strength = workspace.Weak
		case s.Section == elf.SHN_COMMON:
			strength = workspace.Common
		}
		visibility := elf.ST_VISIBILITY(s.Other)
		o.Defines[s.Name] = workspace.Definition{
			Strength: strength, Hidden: visibility == elf.STV_HIDDEN || visibility == elf.STV_INTERNAL,
		}
	}
	return o, nil
}
