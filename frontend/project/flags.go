package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// settings are the flags of one command that bear on its meaning.
type settings struct {
	std, language           string
	unsignedChar, trigraphs bool

	quoteDirs, includeDirs, systemDirs, afterDirs []string
	defines, includes, prefixMaps                 []string
	libs, libDirs                                 []string
	hostFlags                                     []string // they change the compiler's macros or paths
}

func (s settings) clone() settings {
	s.defines = slices.Clone(s.defines)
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
	"c2x": "c2x", "c23": "c2x", "gnu2x": "gnu2x", "gnu23": "gnu2x",
}

// valueFlags take a value, joined or as the next word. Longer names stand before their prefixes.
var valueFlags = []string{
	"-I", "-D", "-U", "-l", "-L", "-isystem", "-iquote", "-idirafter", "-include", "-isysroot", "-x",
	"-MF", "-MT", "-MQ", "-MJ", "-Xlinker", "-Xassembler", "-Xpreprocessor", "-imacros",
}

// buildValueFlags take a value too, but occur only in a build's own commands.
var buildValueFlags = []string{
	"--sysroot", "--param", "-o", "-z", "-T", "-B", "-dumpbase-ext", "-dumpbase", "-dumpdir", "-Xclang",
}

// refusedFlags change what a program means, in ways that xlate does not follow. Each is a prefix.
var refusedFlags = []string{
	"-m16", "-m32", "-mx32", "-mabi=ms", "-mms-bitfields", "-mlong-double-64", "-mlong-double-128", "-mfpmath=387",
	"-malign-double", "-fshort-enums", "-fshort-wchar", "-fpack-struct", "-funsigned-bitfields",
	"-fno-signed-bitfields", "-fms-extensions", "-fplan9-extensions", "-fopenmp", "-fopenacc", "-fblocks",
	"-fsingle-precision-constant", "-fsso-struct", "-ftrapv", "-fexec-charset", "-fwide-exec-charset",
	"-finput-charset", "-fleading-underscore", "-fpcc-struct-return", "-fno-asm", "-fpreprocessed",
	"-traditional", "-imacros", "-Wl,--wrap", "-Wl,-wrap",
}

// Flags that cannot change what a valid program means, once the refused ones are out.
var (
	idlePrefixes = []string{"-W", "-O", "-g", "-f", "-m", "-M", "-pedantic", "-static", "-save-temps", "-specs="}
	idleFlags    = []string{
		"-c", "-S", "-w", "-s", "-pipe", "-pg", "-pie", "-no-pie", "-shared", "-rdynamic", "-Qunused-arguments",
	}
	idleBuildFlags = []string{"-v", "-p", "-H", "--coverage", "--pedantic", "-no-canonical-prefixes"}
	hostOnlyFlags  = []string{
		"-nostdinc", "-undef", "-ffreestanding", "-fhosted", "-fgnu89-inline", "-fno-gnu89-inline",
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
	others := []string{"@", "-std=", "-ansi", "-pthread", "-trigraphs", "--sysroot="}
	return matchPrefix(arg, slices.Concat(valueFlags, idlePrefixes, refusedFlags, others)) != "" ||
		slices.Contains(idleFlags, arg) || slices.Contains(hostOnlyFlags, arg)
}

// parse applies the flags of a command that runs in dir. Words that are no flags are passed over.
func (s *settings) parse(args []string, dir string) error {
	args, err := expandResponseFiles(args, dir, 0)
	if err != nil {
		return err
	}
	args = unwrapPreprocessorFlags(args)
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if !strings.HasPrefix(arg, "-") || strings.HasSuffix(strings.ToLower(arg), "-charset=utf-8") {
			continue
		}
		if matchPrefix(arg, refusedFlags) != "" {
			return fmt.Errorf("the compiler flag %s changes what the program means, and is not supported", arg)
		}
		name := cmp.Or(matchPrefix(arg, valueFlags), matchPrefix(arg, buildValueFlags))
		if name == "" {
			if err := s.set(arg); err != nil {
				return err
			}
			continue
		}
		value := arg[len(name):]
		if value == "" {
			i++
			if i == len(args) || args[i] == "" {
				return fmt.Errorf("the compiler flag %s needs a value", name)
			}
			value = args[i]
		}
		s.setValue(name, value, dir)
	}
	return nil
}

func (s *settings) set(flag string) error {
	name, value, _ := strings.Cut(flag, "=")
	switch name {
	case "-std", "--std":
		s.std = standards[value]
		if s.std == "" {
			return fmt.Errorf("%s is no C dialect: use kr, c89, c99, c11, c17 or a gnu form such as gnu17", flag)
		}
	case "-ansi":
		s.std = "c89"
	case "-funsigned-char", "-fno-signed-char":
		s.unsignedChar = true
	case "-fsigned-char", "-fno-unsigned-char":
		s.unsignedChar = false
	case "-trigraphs":
		s.trigraphs = true
	case "-pthread":
		s.defines = append(s.defines, "-D_REENTRANT")
		s.libs = append(s.libs, "pthread")
	case "-fmacro-prefix-map", "-ffile-prefix-map":
		s.prefixMaps = append(s.prefixMaps, value)
	default:
		if slices.Contains(hostOnlyFlags, flag) {
			s.hostFlags = append(s.hostFlags, flag)
		} else if matchPrefix(flag, idlePrefixes) == "" &&
			!slices.Contains(idleFlags, flag) && !slices.Contains(idleBuildFlags, flag) {
			return fmt.Errorf("the compiler flag %s is not supported", flag)
		}
	}
	return nil
}

func (s *settings) setValue(name, value, dir string) {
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
		s.hostFlags = append(s.hostFlags, "--sysroot="+absolute(within(dir, strings.TrimPrefix(value, "="))))
	}
}

// unwrapPreprocessorFlags replaces -Wp,A,B and -Xpreprocessor A by the flags that they pass on.
func unwrapPreprocessorFlags(args []string) []string {
	var out []string
	for _, arg := range args {
		if list, ok := strings.CutPrefix(arg, "-Wp,"); ok {
			out = append(out, strings.Split(list, ",")...)
		} else if arg != "-Xpreprocessor" {
			out = append(out, arg)
		}
	}
	return out
}

const maxResponseDepth = 16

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
