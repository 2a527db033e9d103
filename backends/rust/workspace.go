package rust

import (
	"fmt"
	"maps"
	"path"
	"strings"

	"xlate/backends"
	"xlate/backends/layout"
	"xlate/backends/rust/tidy"
	"xlate/semantic/ir"
)

// privateNames match the link names that rustc makes up.
var privateNames = []string{"_ZN*", "_R*", "rust_*", "__rust*", "DW.ref.*"}

// crateOf gives the path by which code in this printer's module reaches a part's modules.
func (p *printer) crateOf(part *ir.Part) string {
	if part == p.module.Part {
		return "crate"
	}
	return part.Name
}

func (p *printer) runtimePath() string {
	if p.program.Workspace == nil {
		return "crate::" + runtimeModule
	}
	return p.crateOf(p.program.Workspace.Parts[0]) + "::" + runtimeModule
}

// crateNames lists what a type must not be called, as it would make a path ambiguous.
func (c *crate) crateNames() (names []string) {
	if c.program.Workspace != nil {
		for _, part := range c.program.Workspace.Parts {
			if part.Product == nil {
				names = append(names, part.Name)
			}
		}
	}
	return names
}

// workspace writes a crate for each part.
func (c *crate) workspace(printers []*printer) backends.Output {
	w, out := c.program.Workspace, backends.Output{NameOf: c.names.Of}
	runtime := newPrinter(c, &ir.Module{})
	for _, p := range printers {
		maps.Copy(runtime.parts, p.parts)
		maps.Copy(runtime.alignments, p.alignments)
	}
	var members []string
	for _, part := range w.Parts {
		root, own := newPrinter(c.viewOf(part), &ir.Module{Part: part}), backends.Output{}
		var modules []string
		for _, p := range printers {
			if p.module.Part == part && p.text != "" {
				modules = append(modules, c.names.Of(p.module))
				own.Files, own.Places = append(own.Files, backends.File{Path: p.path(), Text: p.text}),
					append(own.Places, p.places...)
				root.takeLints(p)
			}
		}
		if part == w.Parts[0] && len(runtime.parts) > 0 {
			modules = append(modules, runtimeModule)
			text := c.tidied(shared(runtime.runtime()))
			own.Files = append(own.Files, backends.File{Path: "src/" + runtimeModule + ".rs", Text: text})
		}
		own.Files = append(own.Files, root.root(modules, false),
			backends.File{Path: "Cargo.toml", Text: partManifest(part)})
		own.Files = append(own.Files, c.buildFiles(part)...)
		own.Move(func(file string) string { return path.Join(backends.Folder(part), file) })
		out.Files, out.Places = append(out.Files, own.Files...), append(out.Places, own.Places...)
		members = append(members, fmt.Sprintf("    %q,\n", backends.Folder(part)))
	}
	manifest := "[workspace]\nresolver = \"2\"\nmembers = [\n" + strings.Join(members, "") + "]\n" + profiles +
		strings.Replace(c.clippyTable(), "[lints.", "[workspace.lints.", 1)
	out.Files = append(append(out.Files, backends.KeptFiles(w)...), backends.File{Path: "Cargo.toml", Text: manifest},
		backends.File{Path: "rustfmt.toml", Text: tidy.Config(c.options.LineWidth)})
	return out
}

// viewOf gives c as if it held just what the root of a part must start and link.
func (c *crate) viewOf(part *ir.Part) *crate {
	view, product := *c, part.Product
	if product == nil {
		product = &ir.Product{Name: part.Name, Kind: ir.Library}
	}
	view.program, view.options = backends.Alone(c.program, product, c.options)
	return &view
}

// shared lets other crates use the runtime's macros.
func shared(runtime string) string {
	runtime = strings.ReplaceAll(runtime, "\nmacro_rules!", "\n#[macro_export]\nmacro_rules!")
	return strings.ReplaceAll(runtime, "pub(crate) ", "pub ")
}

// linkParts names the crates of a product, since some are there only for what they export.
func (p *printer) linkParts() {
	if part := p.module.Part; part != nil && part.Product != nil {
		for _, used := range part.Uses {
			p.w.Line("use " + used.Name + " as _;")
		}
	}
}

// pathTo gives the path of a module from the root of a crate.
func (p *printer) pathTo(m *ir.Module) string {
	return strings.TrimPrefix(p.crateOf(m.Part)+"::", "crate::") + p.names.Of(m)
}

func partManifest(part *ir.Part) string {
	product := part.Product
	target := "[lib]\ndoctest = false\n"
	switch {
	case product == nil:
	case product.Kind == ir.Executable:
		target = fmt.Sprintf("[[bin]]\nname = %q\npath = \"src/main.rs\"\n", packageName(product.Name))
	default:
		target += fmt.Sprintf("name = %q\ncrate-type = [\"cdylib\"%s]\n", crateName(product.Name),
			map[bool]string{true: `, "staticlib"`}[product.Static])
	}
	text := packageSection(packageName(part.Name)) + "\n" + target
	if len(part.Uses) > 0 {
		text += "\n[dependencies]\n"
	}
	for _, used := range part.Uses {
		text += fmt.Sprintf("%s = { path = %q }\n", used.Name, "../../"+backends.Folder(used))
	}
	return text + "\n[lints]\nworkspace = true\n"
}

func literal(text string) string { return layout.Text(`"` + escaped(text, '"', true) + `"`) }

// buildFiles gives the build script of a part, if it has C to compile or options for the linker.
func (c *crate) buildFiles(part *ir.Part) (files []backends.File) {
	var lines, helpers []string
	if len(part.Kept) > 0 {
		var units []string
		for _, kept := range part.Kept {
			var flags []string
			for _, flag := range backends.KeptFlags(kept) {
				flags = append(flags, literal(flag))
			}
			source := kept.Source
			if kept.Extracted {
				source = path.Join("../../kept", source)
			}
			units = append(units, layout.ListComma("(", []string{
				literal(kept.Name), literal(source), "&" + layout.ListComma("[", flags, "]"),
			}, ")"))
		}
		compile := call("compile_c", literal(part.Name+"_kept"), "&"+layout.ListComma("[", units, "]"))
		lines = append(lines, compile.text+";")
		helpers = append(helpers, compileC)
	}
	if product := part.Product; product != nil {
		lines = append(lines, linkLines(product, backends.AliasOptions(c.viewOf(part).program))...)
		if built := "lib" + crateName(product.Name) + ".so"; product.Kind == ir.Library && built != product.Soname {
			lines = append(lines, call("link_beside", literal(built), literal(product.Soname)).text+";")
			helpers = append(helpers, linkBeside)
		}
		if product.Kind == ir.Library {
			files = append(files, backends.File{Path: "link.sh", Text: linkWrapper},
				backends.File{Path: "exports.map", Text: backends.VersionScript(product, privateNames...)})
		}
	}
	if lines == nil {
		return nil
	}
	w := c.newWriter()
	w.Line(layout.Block("fn main() {", lines, "}"))
	return append(files, backends.File{Path: "build.rs", Text: c.tidied(w.String() + strings.Join(helpers, ""))})
}

func linkLines(product *ir.Product, aliases []string) (lines []string) {
	tell := func(key, format, value string) {
		lines = append(lines, call("println!", `"cargo::rustc-link-`+key+"="+format+`"`, value).text+";")
	}
	const here = `env!("CARGO_MANIFEST_DIR")`
	for _, dir := range product.LibDirs {
		tell("search", "native={}", literal(dir))
	}
	for _, option := range product.LinkOptions {
		tell("arg", "-Wl,{}", literal(option))
	}
	for _, option := range aliases {
		tell("arg", "{}", literal(option))
	}
	for _, kept := range product.Kept {
		if kept.Data != nil {
			tell("arg", "{}/../../"+backends.KeptPath(kept, ".o"), here)
		} else {
			tell("arg", "-Wl,-u,{}", literal(kept.Name))
		}
	}
	if product.Kind == ir.Library {
		tell("arg", "-Wl,-soname={}", literal(product.Soname))
		tell("arg", "{}", `"-wrapper"`)
		tell("arg", "sh,{}/link.sh", here)
	}
	return lines
}

const compileC = `
/// Compiles the files that stay C, each given by its name in kept/, the source that it includes, and its flags.
fn compile_c(archive: &str, units: &[(&str, &str, &[&str])]) {
    let run = |command: &mut std::process::Command| assert!(command.status().unwrap().success(), "{command:?} failed");
    let tool = |variable, default| std::process::Command::new(std::env::var(variable).unwrap_or(String::from(default)));
    let out = std::env::var("OUT_DIR").unwrap();
    let mut objects = Vec::new();
    for (name, source, flags) in units {
        let object = format!("{out}/{name}.o");
        run(tool("CC", "cc").args(*flags).args(["-c", "-o", &object, &format!("../../kept/{name}.c")]));
        println!("cargo::rerun-if-changed={source}");
        objects.push(object);
    }
    run(tool("AR", "ar").args(["crs", &format!("{out}/lib{archive}.a")]).args(objects));
    println!("cargo::rustc-link-search=native={out}");
    println!("cargo::rustc-link-lib=static={archive}");
}
`

const linkBeside = `
/// Gives the library that Cargo builds the name under which its clients look for it.
fn link_beside(built: &str, soname: &str) {
    let out = std::path::PathBuf::from(std::env::var("OUT_DIR").unwrap());
    let link = out.ancestors().nth(3).unwrap().join(soname);
    let _ = std::fs::remove_file(&link);
    std::os::unix::fs::symlink(built, link).unwrap();
}
`

const linkWrapper = `# gcc runs the linker through this.
# rustc gives it a version script without versions, so ours takes its place.
for argument; do
    shift
    case $argument in
    --version-script=*) set -- "$@" "--version-script=$(dirname "$0")/exports.map" ;;
    --no-undefined-version) set -- "$@" --undefined-version ;;
    *) set -- "$@" "$argument" ;;
    esac
done
exec "$@"
`

// BuildWorkspace implements backends.Generator.
func (g Generator) BuildWorkspace(product *ir.Product) backends.Build {
	build := g.Build(product.Name, product.Kind)
	if product.Kind == ir.Library {
		build.Artifact, build.QuickArtifact = "target/release/"+product.Soname, "target/debug/"+product.Soname
	}
	return build
}
