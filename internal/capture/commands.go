package capture

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// tool is what a program does in a build.
type tool uint8

const (
	otherTool tool = iota
	cCompiler
	cxxCompiler
	linker
	archiver
)

// A tool's name may have a platform before it and a version after it.
var toolNames = []struct {
	tool    tool
	pattern *regexp.Regexp
}{
	{cCompiler, regexp.MustCompile(`(^|-)(cc|gcc|clang|c89|c99|tcc|icx)(-[\d.]+)?$`)},
	{cxxCompiler, regexp.MustCompile(`(^|-)(c|g|clang)\+\+(-[\d.]+)?$`)},
	{linker, regexp.MustCompile(`(^|-)ld(\.\w+)?$`)},
	{archiver, regexp.MustCompile(`(^|-)ar(-[\d.]+)?$`)},
}

// recognise gives the tool that a command runs, and the command without a cache in front of it: on a hit, the cache
// never starts the compiler.
func recognise(args []string) (tool, []string) {
	if name := filepath.Base(args[0]); len(args) > 1 && slices.Contains([]string{"ccache", "sccache", "distcc"}, name) {
		args = args[1:]
	}
	for _, t := range toolNames {
		if t.pattern.MatchString(filepath.Base(args[0])) {
			return t.tool, args
		}
	}
	return otherTool, args
}

// operand is a source, a file or a -l of a command.
type operand struct {
	path, library string
	language      string // of a source, as -x names it
	whole, static bool
}

// command is what a compiler or linker was asked to do.
type command struct {
	flags    []string // the compiler, and all that bears on compiling
	operands []operand
	output   string

	idle, compileOnly, shared, partial bool

	libraryDirs           []string
	soname, versionScript string
	options               []string // the linker's others
}

var (
	// idleFlags make a compiler write no object.
	idleFlags = regexp.MustCompile(
		`^(-E|-S|-M|-MM|-###|-fsyntax-only|--version|--help.*|-dump(v|fullv|m|s).*|--?print-.*)$`)
	linkFlags = regexp.MustCompile(`^-(static.*|rdynamic|pie|no-pie|s|nostdlib|nostartfiles|nodefaultlibs|fuse-ld=.*)$`)
	// These take the next word as their value.
	compilerValueFlags = strings.Fields(`-I -D -U -A -B -include -imacros -isystem -iquote -idirafter -isysroot -iprefix
		-iwithprefix -iwithprefixbefore -MF -MT -MQ -MJ -Xassembler -Xpreprocessor -Xclang -mllvm -target --sysroot
		--param -aux-info -dumpbase -dumpbase-ext -dumpdir -wrapper`)
	linkerValueFlags = strings.Fields(`-o -l -L -h -soname -version-script -z -T -u -e -m -R -O -rpath -rpath-link -Map
		-wrap -defsym -dynamic-list -dynamic-linker -entry -undefined -script -init -fini -exclude-libs -plugin
		-retain-symbols-file -export-dynamic-symbol`)
	languages = map[string]string{
		".c": "c", ".i": "c", ".s": "assembler", ".S": "assembler", ".sx": "assembler", ".cc": "c++", ".cpp": "c++",
		".cxx": "c++", ".c++": "c++", ".C": "c++", ".m": "objective-c", ".mm": "objective-c++", ".f": "f77",
		".f90": "f95", ".h": "c-header",
	}
)

// parseCompiler reads a compiler's command, and hands what is meant for the linker on as the compiler would.
func parseCompiler(t tool, args []string) *command {
	c, language := &command{flags: args[:1:1]}, "none"
	var forLinker []string
	sources := map[string]string{}
	for i := 1; i < len(args); i++ {
		arg, next := args[i], args[min(i+1, len(args)-1)]
		switch {
		case idleFlags.MatchString(arg):
			c.idle = true
		case arg == "-c":
			c.compileOnly = true
		case arg == "-x":
			language, i = next, i+1
		case strings.HasPrefix(arg, "-x"):
			language = arg[2:]
		case arg == "-Xlinker":
			forLinker, i = append(forLinker, next), i+1
		case strings.HasPrefix(arg, "-Wl,"):
			forLinker = append(forLinker, strings.Split(arg, ",")[1:]...)
		case slices.Contains([]string{"-o", "-l", "-L", "-z", "-T", "-u", "-e"}, arg):
			forLinker, i = append(forLinker, arg, next), i+1
		case slices.Contains(compilerValueFlags, arg):
			c.flags, i = append(c.flags, arg, next), i+1
		case arg == "-shared" || arg == "-r" || linkFlags.MatchString(arg) || hasJoinedValue(arg):
			forLinker = append(forLinker, arg)
		case arg == "-pthread":
			c.flags, forLinker = append(c.flags, arg), append(forLinker, "-lpthread")
		case strings.HasPrefix(arg, "-") && arg != "-":
			c.flags = append(c.flags, arg)
		default:
			sources[arg], forLinker = languageOf(arg, language, t), append(forLinker, arg)
		}
	}
	if t == cxxCompiler {
		forLinker = append(forLinker, "-lstdc++", "-lm")
	}
	c.parseLinker(forLinker)
	for i, o := range c.operands {
		c.operands[i].language = sources[o.path]
	}
	return c
}

func languageOf(path, given string, t tool) string {
	if given != "none" {
		return given
	}
	if t == cxxCompiler && filepath.Ext(path) == ".c" {
		return "c++"
	}
	return languages[filepath.Ext(path)]
}

func hasJoinedValue(arg string) bool {
	return len(arg) > 2 && arg[0] == '-' && strings.ContainsRune("olL", rune(arg[1]))
}

func (c *command) parseLinker(args []string) {
	whole, static := false, false
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if !strings.HasPrefix(arg, "-") || arg == "-" {
			c.operands = append(c.operands, operand{path: arg, whole: whole})
			continue
		}
		name, value, joined := strings.Cut("-"+strings.TrimLeft(arg, "-"), "=")
		if hasJoinedValue(arg) {
			name, value = arg[:2], arg[2:]
		} else if !joined && slices.Contains(linkerValueFlags, name) && i+1 < len(args) {
			value, i = args[i+1], i+1
		}
		switch name {
		case "-o":
			c.output = value
		case "-l":
			c.operands = append(c.operands, operand{library: value, whole: whole, static: static})
		case "-L":
			c.libraryDirs = append(c.libraryDirs, value)
		case "-soname", "-h":
			c.soname = value
		case "-version-script":
			c.versionScript = value
		case "-shared", "-Bshareable":
			c.shared = true
		case "-r", "-relocatable":
			c.partial = true
		case "-whole-archive", "-no-whole-archive":
			whole = name == "-whole-archive"
		case "-Bstatic", "-static", "-Bdynamic":
			static = name != "-Bdynamic"
		default:
			c.options = append(c.options, strings.TrimSuffix(name+"="+value, "="))
		}
	}
}
