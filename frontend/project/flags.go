package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"xlate/frontend/gnu"
)

// settings are the compiler and the flags of one command.
type settings struct {
	compiler []string // its name, and the words that stand before its flags
	flags    []string // all but those that name inputs and outputs

	std, language string // std is empty for the compiler's own choice
	char          string // the flag that gives plain char its sign, if any
	trigraphs     bool
	hidden        bool // -fvisibility hides what does not say otherwise
	layout        gnu.Layout
	published     bool // C23 is named by its year, which an older compiler does not know

	quoteDirs, includeDirs, systemDirs, afterDirs []string
	defines, includes, prefixMaps                 []string
	libs, libDirs                                 []string
	embedDirs                                     []string
	hostFlags                                     []string // they change the compiler's macros or paths
	warnings                                      []string
}

func (s settings) clone() settings {
	s.defines, s.flags = slices.Clone(s.defines), slices.Clone(s.flags)
	return s
}

// compilerStd is the -std under which a compiler reads the dialect.
func (s settings) compilerStd() string {
	if s.std == "kr" {
		return "gnu89"
	}
	return s.std
}

var standards = map[string]string{
	"kr":  "kr",
	"c89": "c89", "c90": "c89", "iso9899:1990": "c89", "iso9899:199409": "c89", "gnu89": "gnu89", "gnu90": "gnu89",
	"c99": "c99", "c9x": "c99", "iso9899:1999": "c99", "gnu99": "gnu99", "gnu9x": "gnu99",
	"c11": "c11", "c1x": "c11", "iso9899:2011": "c11", "gnu11": "gnu11", "gnu1x": "gnu11",
	"c17": "c17", "c18": "c17", "iso9899:2017": "c17", "iso9899:2018": "c17", "gnu17": "gnu17", "gnu18": "gnu17",
	"c2x": "c2x", "c23": "c2x", "iso9899:2024": "c2x", "gnu2x": "gnu2x", "gnu23": "gnu2x",
}

func namesC23(std string) bool { return strings.HasSuffix(std, "23") || strings.HasSuffix(std, "2024") }

// valueFlags take a value, joined or as the next word. Longer names stand before their prefixes.
var valueFlags = []string{
	"-I", "-D", "-U", "-l", "-L", "-isystem", "-iquote", "-idirafter", "-include", "-isysroot", "-x",
	"-MF", "-MT", "-MQ", "-MJ", "-Xlinker", "-Xassembler", "-Xpreprocessor", "-imacros", "-mllvm",
}

// buildValueFlags take a value too, but occur only in a build's own commands.
var buildValueFlags = []string{
	"--sysroot", "--param", "-o", "-z", "-T", "-B", "-dumpbase-ext", "-dumpbase", "-dumpdir", "-target", "-aux-info",
	"-include-pch", "--serialize-diagnostics", "-gcc-toolchain",
}

// outputFlags say what the compiler writes, and where. Each is a prefix.
var outputFlags = []string{"-o", "-M", "-dump", "-save-temps", "-aux-info", "--serialize-diagnostics", "-x"}

// The compiler flags that xlate's own command line takes, apart from valueFlags.
var (
	givenPrefixes = []string{
		"@", "-W", "-O", "-g", "-f", "-m", "-M", "-pedantic", "-static", "-save-temps", "-specs=", "-std=", "-ansi",
		"-pthread", "-trigraphs", "--sysroot=", "--embed-dir=", "-traditional",
	}
	givenFlags = []string{
		"-c", "-S", "-w", "-s", "-pipe", "-pg", "-pie", "-no-pie", "-shared", "-rdynamic", "-Qunused-arguments",
		"-nostdinc", "-undef",
	}
)

func matchPrefix(arg string, prefixes []string) string {
	for _, prefix := range prefixes {
		if strings.HasPrefix(arg, prefix) {
			return prefix
		}
	}
	return ""
}

// SplitArgs pulls the compiler flags out of a command line, wherever they stand before "--".
// The rest, which is xlate's own flags and the files, keeps its order.
func SplitArgs(args []string) (compilerFlags, rest []string) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			return compilerFlags, append(rest, args[i:]...)
		case (arg == "-o" || arg == "-p") && i+1 < len(args):
			rest = append(rest, arg, args[i+1])
			i++
		case slices.Contains(valueFlags, arg) && i+1 < len(args):
			compilerFlags = append(compilerFlags, arg, args[i+1])
			i++
		case isCompilerFlag(arg):
			compilerFlags = append(compilerFlags, arg)
		default:
			rest = append(rest, arg)
		}
	}
	return compilerFlags, rest
}

func isCompilerFlag(arg string) bool {
	return matchPrefix(arg, slices.Concat(valueFlags, givenPrefixes)) != "" || slices.Contains(givenFlags, arg)
}

// parse applies the flags of a command that runs in dir. Words that are no flags are passed over.
func (s *settings) parse(args []string, dir string) error {
	args, err := ExpandResponseFiles(args, dir)
	if err != nil {
		return err
	}
	args = unwrap(args)
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if !strings.HasPrefix(arg, "-") {
			continue
		}
		name := cmp.Or(matchPrefix(arg, buildValueFlags), matchPrefix(arg, valueFlags))
		if name == "" || gnu.Flag(arg).Treatment == gnu.Refused {
			err = s.set(arg)
		} else {
			value := arg[len(name):]
			if value == "" {
				i++
				if i == len(args) || args[i] == "" {
					return fmt.Errorf("the compiler flag %s needs a value", name)
				}
				value = args[i]
			}
			err = s.setValue(name, value, dir)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// judge looks a flag up, and refuses it or warns of it as the table says.
func (s *settings) judge(flag string) (gnu.Treatment, error) {
	if strings.HasSuffix(strings.ToLower(flag), "-charset=utf-8") {
		return gnu.Harmless, nil
	}
	entry := gnu.Flag(flag)
	switch entry.Treatment {
	case gnu.Refused:
		return gnu.Refused, fmt.Errorf("the compiler flag %s changes what the program means, and is not supported",
			flag)
	case gnu.Dropped:
		s.warnings = append(s.warnings, fmt.Sprintf("the compiler flag %s is not followed: %s", flag, entry.Reason))
	case gnu.Unknown:
		s.warnings = append(s.warnings, fmt.Sprintf("the compiler flag %s is unknown, and is not followed", flag))
	}
	return entry.Treatment, nil
}

func (s *settings) set(flag string) error {
	treatment, err := s.judge(flag)
	name, value, _ := strings.Cut(flag, "=")
	switch {
	case err != nil:
		return err
	case name == "--target":
		return s.setValue("-target", value, "")
	case name == "-std" || name == "--std":
		s.std, s.published = standards[value], namesC23(value)
		if s.std == "" {
			return fmt.Errorf("%s is no C dialect: use kr, c89, c99, c11, c17, c23 or a gnu form such as gnu17", flag)
		}
		return nil
	case name == "-ansi" || name == "--ansi":
		s.std = "c89"
		return nil
	case flag == "-c" || flag == "-S" || matchPrefix(flag, outputFlags) != "":
		return nil
	}
	s.flags = append(s.flags, flag)
	s.layout.Apply(flag)
	switch name {
	case "-funsigned-char", "-fno-signed-char", "-fsigned-char", "-fno-unsigned-char":
		s.char = flag
	case "-trigraphs":
		s.trigraphs = true
	case "-pthread":
		s.defines = append(s.defines, "-D_REENTRANT")
		s.libs = append(s.libs, "pthread")
	case "-fmacro-prefix-map", "-ffile-prefix-map":
		s.prefixMaps = append(s.prefixMaps, value)
	case "--embed-dir":
		s.embedDirs = append(s.embedDirs, value)
	case "-fvisibility":
		s.hidden = value == "hidden" || value == "internal"
	default:
		if treatment == gnu.Honoured || slices.Contains(announcedFlags, flag) {
			s.hostFlags = append(s.hostFlags, flag)
		}
	}
	return nil
}

// announcedFlags are not followed, but programs test the macros that they define.
var announcedFlags = []string{"-ffast-math", "-fno-fast-math", "-ffinite-math-only", "-fno-finite-math-only"}

// mayFuse tells whether the flags let gcc round a product and a sum only once, where the machine can.
func (s settings) mayFuse() bool {
	optimised, allowed := false, !strings.HasPrefix(s.std, "c")
	for _, flag := range s.flags {
		if mode, ok := strings.CutPrefix(flag, "-ffp-contract="); ok {
			allowed = mode != "off"
		} else if level, ok := strings.CutPrefix(flag, "-O"); ok {
			optimised = !slices.Contains([]string{"", "0", "1", "g"}, level)
		}
	}
	return optimised && allowed
}

func (s *settings) setValue(name, value, dir string) (err error) {
	if name == "-target" && isHostTriple(value) {
		return nil
	}
	if name == "--sysroot" || name == "--param" {
		value = strings.TrimPrefix(value, "=")
	}
	if matchPrefix(name, outputFlags) == "" && name != "-l" && name != "-L" && name != "-include-pch" {
		s.flags = append(s.flags, name, value)
	}
	switch name {
	case "-I":
		s.includeDirs = append(s.includeDirs, value)
	case "-iquote":
		s.quoteDirs = append(s.quoteDirs, value)
	case "-isystem":
		s.systemDirs = append(s.systemDirs, value)
	case "-idirafter":
		s.afterDirs = append(s.afterDirs, value)
	case "-include":
		s.includes = append(s.includes, value)
	case "-D", "-U":
		// Fortification only swaps library calls for checking built-ins.
		if macro, _, _ := strings.Cut(value, "="); macro != "_FORTIFY_SOURCE" {
			s.defines = append(s.defines, name+value)
		}
	case "-l":
		s.libs = append(s.libs, value)
	case "-L":
		s.libDirs = append(s.libDirs, absolute(within(dir, value)))
	case "-x":
		s.language = value
		if value == "none" {
			s.language = ""
		}
	case "--sysroot", "-isysroot":
		s.hostFlags = append(s.hostFlags, "--sysroot="+absolute(within(dir, value)))
	case "-target":
		s.hostFlags = append(s.hostFlags, "--target="+value)
	case "-B":
		s.hostFlags = append(s.hostFlags, name, value)
	case "-T":
		_, err = s.judge("-Wl,-T" + value)
	case "-Xlinker":
		if strings.HasPrefix(value, "-") {
			_, err = s.judge("-Wl," + value)
		}
	}
	return err
}

// unwrap replaces -Wp,A,B, -Xpreprocessor A and -Xclang A by the flags that they pass on, and splits -Wl,A,B
// where a further flag starts.
func unwrap(args []string) []string {
	var out []string
	for _, arg := range args {
		switch {
		case strings.HasPrefix(arg, "-Wp,"):
			out = append(out, strings.Split(arg, ",")[1:]...)
		case strings.HasPrefix(arg, "-Wl,-"):
			for part := range strings.SplitSeq(arg[len("-Wl,-"):], ",-") {
				out = append(out, "-Wl,-"+part)
			}
		case arg != "-Xpreprocessor" && arg != "-Xclang":
			out = append(out, arg)
		}
	}
	return out
}

const maxResponseDepth = 16

// ExpandResponseFiles replaces each @FILE of a command that runs in dir by the words in that file.
func ExpandResponseFiles(args []string, dir string) ([]string, error) {
	return expandResponseFiles(args, dir, 0)
}

func expandResponseFiles(args []string, dir string, depth int) ([]string, error) {
	var out []string
	for _, arg := range args {
		name, ok := strings.CutPrefix(arg, "@")
		if !ok {
			out = append(out, arg)
			continue
		}
		if depth == maxResponseDepth {
			return nil, fmt.Errorf("the response file %s includes itself", name)
		}
		text, err := readText(within(dir, name))
		if err != nil {
			return nil, err
		}
		words, err := shellquote.Split(strings.ReplaceAll(string(text), "\r", "\n"))
		if err != nil {
			return nil, fmt.Errorf("response file %s: %w", name, err)
		}
		words, err = expandResponseFiles(words, dir, depth+1)
		if err != nil {
			return nil, err
		}
		out = append(out, words...)
	}
	return out, nil
}
