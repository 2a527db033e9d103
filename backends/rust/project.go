package rust

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/backends/rust/tidy"
	"xlate/semantic/ir"
	"xlate/semantic/strict"
)

// oldestRust is the first release with naked functions.
const oldestRust = "1.88"

const runtimeModule = "crt"

// The parts of the runtime, each a file in runtime/.
const (
	partAlignment   = "alignment"
	partAlloca      = "alloca"
	partArrays      = "arrays"
	partAssert      = "assert"
	partBytes       = "bytes"
	partConversions = "conversions"
	partAtomics     = "atomics"
	partFunctions   = "functions"
	partJoins       = "joins"
	partJumps       = "jumps"
	partLongDouble  = "long_double"
	partStdio       = "stdio"
	partText        = "text"
	partVariadic    = "variadic"
	partZero        = "zero"
)

// partNeeds lists a part that another needs before those that it needs itself.
var partNeeds = []struct{ by, part string }{
	{partScanning, partStrings}, {partTokens, partStrings},
	{partConversions, partText}, {partText, partStdio}, {partDuplicates, partOwners}, {partDuplicates, partStrings},
	{partArguments, partSlices}, {partBuffers, partSlices}, {partBuffers, partStdio}, {partStrings, partSlices},
	{partLines, partSlices}, {partLines, partStdio}, {partErrors, partSlices}, {partSlices, partBytes},
}

//go:embed runtime/*.rs
var runtimeFiles embed.FS

func (c *crate) output(printers []*printer) backends.Output {
	out := backends.Output{NameOf: c.names.Of}
	root := newPrinter(c, &ir.Module{})
	if main := c.program.Main; main != nil && slices.ContainsFunc(main.Params, isSafeVariable) {
		root.parts[partArguments] = true
	}
	var modules []string
	for _, p := range printers {
		if loader := c.program.Binding.Loader; loader != nil && p.module == loader.Address.Module {
			p.text, p.places = c.tidied(c.loaderText()), nil
		}
		if p.text != "" {
			modules = append(modules, c.names.Of(p.module))
			out.Files, out.Places = append(out.Files, backends.File{Path: p.path(), Text: p.text}), append(out.Places,
				p.places...)
		}
		maps.Copy(root.parts, p.parts)
		root.takeLints(p)
		maps.Copy(root.alignments, p.alignments)
	}
	out.Files = append(out.Files, backends.File{Path: "Cargo.toml", Text: c.manifest() + c.clippyTable()},
		backends.File{Path: "rustfmt.toml", Text: tidy.Config(c.options.LineWidth)})
	if len(root.parts) > 0 {
		out.Files = append(out.Files,
			backends.File{Path: "src/" + runtimeModule + ".rs", Text: c.tidied(root.runtime())})
	}
	assertions := c.layoutAssertions()
	if assertions != "" {
		out.Files = append(out.Files,
			backends.File{Path: "src/" + assertionsModule + ".rs", Text: c.tidied(assertions)})
		modules = append(modules, assertionsModule)
	}
	out.Files = append(out.Files, root.root(modules, root.bindings() && isFreestanding(out.Files)))
	if c.linksToLibrary() {
		out.Files = append(out.Files, backends.File{Path: "build.rs", Text: c.tidied(c.pkgConfigScript())})
	} else if len(c.options.LibDirs)+len(c.options.Kept) > 0 || len(backends.AliasOptions(c.program)) > 0 {
		out.Files = append(out.Files, backends.File{Path: "build.rs", Text: c.tidied(c.buildScript())})
	}
	return out
}

// takeLints lets the root of a crate allow what no item of a module can allow for itself.
func (p *printer) takeLints(module *printer) {
	for _, it := range module.items {
		if it.line == 0 {
			maps.Copy(p.lints, it.lints)
		}
	}
}

func (c *crate) tidied(text string) string {
	text, _ = tidy.Format(text, c.options.LineWidth)
	return text
}

func packageSection(name string) string {
	return fmt.Sprintf("[package]\nname = %q\nversion = \"0.1.0\"\nedition = \"2021\"\nrust-version = %q\n",
		name, oldestRust)
}

func (c *crate) manifest() string {
	text := packageSection(c.packageName())
	switch c.program.Kind {
	case ir.Bindings:
		return text + c.bindingsManifest()
	case ir.Library:
		shared := map[bool]string{false: `"cdylib", `}[ir.Platform.Bare]
		text += "\n[lib]\ncrate-type = [" + shared + "\"staticlib\", \"rlib\"]\ndoctest = false\n"
		if c.noStd {
			text += panicFeatures()
		}
	default: // the others need nothing here
	}
	return text + profiles
}

const profiles = `
# As in C, arithmetic wraps and pointers go unchecked. Inside a workspace, Cargo takes the profiles of its root.
[profile.dev]
overflow-checks = false
debug-assertions = false
panic = "abort"

[profile.release]
codegen-units = 1
panic = "abort"
`

func (c *crate) buildScript() string {
	w := c.newWriter()
	w.Line("fn main() {")
	w.Indent()
	for _, dir := range c.options.LibDirs {
		w.Line(`println!("cargo::rustc-link-search=native={}", "` + escaped(dir, '"', true) + `");`)
	}
	if c.options.Kept != nil {
		w.Raw(c.compileKept())
	}
	for _, option := range backends.AliasOptions(c.program) {
		w.Line(`println!("cargo::rustc-link-arg={}", "` + escaped(option, '"', true) + `");`)
	}
	w.Dedent()
	w.Line("}")
	return w.String()
}

func (p *printer) runtime() string {
	text := "//! What C has and Rust lacks.\n#![allow(dead_code, unused_imports, unused_macros)]\n"
	for _, need := range partNeeds {
		if p.parts[need.by] {
			p.parts[need.part] = true
		}
	}
	for _, part := range slices.Sorted(maps.Keys(p.parts)) {
		source, err := runtimeFiles.ReadFile("runtime/" + part + ".rs")
		if err != nil {
			panic(err)
		}
		text += "\n" + string(source) + platformPart(part)
	}
	for _, align := range slices.Sorted(maps.Keys(p.alignments)) {
		text += fmt.Sprintf("\n#[repr(C, align(%d))]\npub struct Align%[1]d<T>(pub T);\n", align)
	}
	return text
}

// root writes main.rs or lib.rs.
func (p *printer) root(modules []string, freestanding bool) backends.File {
	p.w = p.newWriter()
	path, keyword := "src/lib.rs", "pub mod "
	if p.program.Kind == ir.Executable {
		path, keyword = "src/main.rs", "mod "
		p.w.Line("#![no_main] // Rust's own start-up would change how the program takes SIGPIPE")
	}
	if freestanding || p.noStd {
		p.w.Line("#![no_std]")
	}
	if !p.options.NativeNames {
		p.w.Line("#![" + allow(casingLints) + "]")
	}
	if !p.bindings() {
		p.lints["arithmetic_overflow"], p.lints["unconditional_panic"] = true, true
	}
	if len(p.lints) > 0 {
		p.w.Line("#![allow" + layout.ListComma("(", slices.Sorted(maps.Keys(p.lints)), ")") +
			"] // gcc builds such code")
	}
	p.platformCheck()
	p.w.Blank()
	declared := slices.Clone(modules)
	if len(p.parts) > 0 {
		declared = append(declared, runtimeModule)
	}
	for _, name := range slices.Sorted(slices.Values(declared)) {
		if name == assertionsModule && p.bindings() || p.options.Namespace != "" {
			p.w.Line("mod " + name + ";")
		} else {
			p.w.Line(keyword + name + ";")
		}
	}
	p.w.Blank()
	if p.bindings() {
		var offering []string
		for _, m := range p.program.Modules {
			if slices.ContainsFunc(m.Decls, isPrinted) {
				offering = append(offering, p.names.Of(m))
			}
		}
		for _, name := range slices.SortedFunc(slices.Values(offering), compareImports) {
			p.w.Line("pub use " + name + "::*;")
		}
	}
	p.linkParts()
	p.links()
	constructors, destructors := backends.StartAndEnd(p.program)
	p.runAll("start_up", ".init_array", constructors)
	p.runAll("shut_down", ".fini_array", destructors)
	if p.noStd && !p.bindings() {
		p.replaceStd()
	}
	if p.program.Main != nil {
		p.main(p.program.Main)
	}
	return backends.File{Path: path, Text: p.tidied(p.w.String())}
}

func (p *printer) links() {
	p.w.Blank()
	for _, lib := range p.options.Libs {
		p.w.Line(`#[link(name = "` + escaped(lib, '"', true) + `")]`)
	}
	if len(p.options.Libs) > 0 {
		p.w.Line(`extern "C" {}`)
	}
}

var startParameters = []string{"argc: i32", "argv: *mut *mut core::ffi::c_char", "envp: *mut *mut core::ffi::c_char"}

// startCall calls main or a constructor with as many of the process's arguments as it takes.
func (p *printer) startCall(f *ir.Func) string {
	var args []string
	for i, v := range f.Params[:min(len(f.Params), len(startParameters))] {
		name, _, _ := strings.Cut(startParameters[i], ":")
		if ir.IsSafePointer(v.Type) {
			name = p.safeArguments(v.Type)
		} else if !strict.Same(v.Type, ir.Int) && !strict.Same(v.Type, ir.PointerTo(ir.PointerTo(ir.PlainChar))) {
			name += " as _"
		}
		args = append(args, name)
	}
	started := call(p.pathTo(f.Module)+"::"+p.names.Of(f), args...)
	if f.Unsafe {
		return started.inUnsafeBlock().text
	}
	return started.text
}

func (p *printer) startFunction(name string, functions []*ir.Func, lines []string) {
	count, head := 0, `extern "C" fn `
	for _, f := range functions {
		if raw := slices.IndexFunc(f.Params, isSafeVariable); raw >= 0 {
			count = max(count, raw)
		} else {
			count = max(count, min(len(f.Params), len(startParameters)))
		}
		if f.Unsafe {
			head = `unsafe extern "C" fn `
		}
	}
	p.w.Line(layout.Block(head+name+layout.ListComma("(", startParameters[:count], ")")+" {", lines, "}"))
}

func (p *printer) runAll(name, section string, functions []*ir.Func) {
	if len(functions) == 0 {
		return
	}
	var lines []string
	for _, f := range functions {
		lines = append(lines, p.startCall(f)+";")
	}
	p.w.Blank()
	p.startFunction(name, functions, lines)
	p.w.Blank()
	p.w.Line("#[used]")
	p.w.Line(`#[link_section = "` + section + `"]`)
	p.w.Line("static mut " + strings.ToUpper(name) + ": *const () = " + name + " as *const ();")
}

func (p *printer) main(f *ir.Func) {
	lines := []string{"std::process::exit(" + p.startCall(f) + ");"}
	if result := f.Type.Result; ir.IsVoid(result) {
		lines = []string{p.startCall(f) + ";", "std::process::exit(0);"}
	} else if !strict.Same(result, ir.Int) {
		lines[0] = "std::process::exit(" + p.startCall(f) + " as i32);"
	}
	p.w.Blank()
	p.w.Line("#[no_mangle]")
	p.startFunction("main", []*ir.Func{f}, lines)
}
