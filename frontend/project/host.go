package project

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/kballard/go-shellquote"
	"golang.org/x/sync/errgroup"

	"xlate/frontend/gnu"
	"xlate/semantic/platform"
)

// host is what one C compiler knows under one set of flags.
type host struct {
	platform    *platform.Platform
	macros      map[string]string // the body of each that it defines
	predefined  string            // the #define lines that programs are shown
	includeDirs []string
	knows       map[string]bool // the attributes and built-ins that it has
	added       settings        // the flags that a wrapper script passed on; its layout follows the others too
}

func (h *host) defines(name string) bool {
	_, defined := h.macros[name]
	return defined
}

// std gives the dialect that the compiler read.
func (h *host) std() string {
	family, year := "gnu", "89"
	if h.defines("__STRICT_ANSI__") {
		family = "c"
	}
	for _, next := range [][2]string{{"199901L", "99"}, {"201112L", "11"}, {"201710L", "17"}, {"202000L", "2x"}} {
		if h.macros["__STDC_VERSION__"] >= next[0] {
			year = next[1]
		}
	}
	return family + year
}

// instructionSet matches the names of those for x86 that have intrinsics.
var instructionSet = regexp.MustCompile(`^(sse[34].*|ssse3|avx(2|512[a-z0-9]+|vnni)?|aes|vaes|pclmul|vpclmulqdq|gfni|` +
	`sha|fma|f16c|bmi2?|lzcnt|popcnt|crc32|adx|rdrnd|rdseed|xsave)$`)

// instructionSets gives those whose macros the compiler defines.
func (h *host) instructionSets() (sets []string) {
	for name := range h.macros {
		set := strings.ReplaceAll(strings.ToLower(strings.Trim(name, "_")), "_", ".")
		if instructionSet.MatchString(set) {
			sets = append(sets, set)
		}
	}
	slices.Sort(sets)
	return sets
}

// askedFlags are those that the compiler's answer depends on.
func (s settings) askedFlags() (flags []string) {
	if s.std != "" {
		flags = append(flags, "-std="+s.compilerStd())
	}
	if s.char != "" {
		flags = append(flags, s.char)
	}
	return append(flags, s.hostFlags...)
}

// folder is where the compiler is asked: that of the command, if a flag may name a file in it.
func (c command) folder() string {
	if slices.ContainsFunc(c.settings.hostFlags, func(flag string) bool { return strings.Contains(flag, "specs=") }) ||
		slices.Contains(c.settings.hostFlags, "-B") {
		return c.dir
	}
	return ""
}

func (c command) hostKey() string {
	return strings.Join(slices.Concat([]string{c.folder()}, c.settings.compiler, c.settings.askedFlags()), "\x00")
}

func askHosts(commands []command) (map[string]*host, error) {
	hosts := map[string]*host{}
	var group errgroup.Group
	for _, c := range commands {
		if key := c.hostKey(); hosts[key] == nil {
			h := &host{macros: map[string]string{}, knows: map[string]bool{}}
			hosts[key] = h
			group.Go(func() error { return h.ask(c) })
		}
	}
	return hosts, group.Wait()
}

// unannounced matches the features that only lead programs to intrinsics and inline assembly.
var unannounced = regexp.MustCompile(`^#define (__(MMX|SSE|SSSE3|AVX|FXSR|3dNOW|AES|PCLMUL|BMI|FMA|F16C|POPCNT|` +
	`LZCNT|CRC32|SHA|XSAVE|ARM_NEON|ARM_FEATURE|ALTIVEC|VSX|SEG_[FG]S|OPTIMIZE|GCC_ASM_FLAG_OUTPUTS)|_FORTIFY_SOURCE)`)

// clangQueries stand in for the operators that clang's own headers use and gcc lacks.
const clangQueries = `#define __has_feature(x) 0
#define __has_extension(x) 0
#define __has_warning(x) 0
#define __has_declspec_attribute(x) 0
#define __building_module(x) 0
#define __is_identifier(x) 1
`

// knownPrefix starts the macros by which the compiler answers the questions.
const knownPrefix = "__xlate_knows_"

// questions is a source that asks about every attribute and built-in.
var questions = sync.OnceValue(func() string {
	var text strings.Builder
	ask := func(operator string, names []string) {
		fmt.Fprintf(&text, "#ifdef %s\n", operator)
		for _, name := range names {
			fmt.Fprintf(&text, "#if %s(%s)\n#define %s%[2]s\n#endif\n", operator, name, knownPrefix)
		}
		text.WriteString("#endif\n")
	}
	ask("__has_attribute", gnu.Attributes())
	ask("__has_builtin", gnu.Builtins())
	return text.String()
})

func (h *host) ask(c command) error {
	words := slices.Concat(c.settings.compiler, c.settings.askedFlags())
	cmd := exec.Command(words[0], slices.Concat(words[1:], []string{"-x", "c", "-E", "-dM", "-v", "-"})...)
	var log bytes.Buffer
	cmd.Dir, cmd.Env = c.folder(), append(os.Environ(), "LC_ALL=C")
	cmd.Stdin, cmd.Stderr = strings.NewReader(questions()), &log
	macros, err := cmd.Output()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		return fmt.Errorf("cannot run the C compiler %q, which xlate asks for its macros and include paths: "+
			"install one (on Debian or Ubuntu: sudo apt-get install build-essential), or set CC", words[0])
	}
	name := shellquote.Join(words...)
	if err != nil || !bytes.Contains(macros, []byte("#define __STDC__")) {
		return fmt.Errorf("the C compiler `%s` did not list its macros (xlate needs gcc or clang): %s", name,
			complaint(log.String()))
	}
	h.readMacros(string(macros))
	_, list, _ := strings.Cut(log.String(), "#include <...> search starts here:\n")
	list, _, _ = strings.Cut(list, "End of search list.")
	for line := range strings.Lines(list) {
		h.includeDirs = append(h.includeDirs, strings.TrimSpace(line))
	}
	h.platform, err = platform.Identify(h.macros)
	if err != nil {
		return &platformError{name, err.Error()}
	}
	if err := h.readAddedFlags(log.String(), words); err != nil {
		return fmt.Errorf("the C compiler `%s` adds a flag of its own: %w", name, err)
	}
	return nil
}

// complaint picks the first error from what a compiler printed, or else its last line.
func complaint(log string) (last string) {
	for line := range strings.Lines(log) {
		last = strings.TrimSpace(line)
		if strings.Contains(last, "error: ") {
			break
		}
	}
	return last
}

func (h *host) readMacros(lines string) {
	var predefined strings.Builder
	for line := range strings.Lines(lines) {
		name, body, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(line, "#define ")), " ")
		if known, ok := strings.CutPrefix(name, knownPrefix); ok {
			h.knows[known] = true
			continue
		}
		h.macros[name] = body
		if !unannounced.MatchString(line) {
			predefined.WriteString(line)
		}
	}
	if h.defines("__clang__") {
		predefined.WriteString(clangQueries)
	}
	h.predefined = predefined.String()
}

// The lines of a log on which gcc and clang show the flags that reached them, and those of the flags that count.
var (
	flagsLine = regexp.MustCompile(`(?m)^COLLECT_GCC_OPTIONS=.*| -cc1 .*`)
	addedFlag = regexp.MustCompile(`[ '](-[fm][^ ']+)`)
)

// readAddedFlags judges the flags that reached the compiler although they were not among the words of its command.
func (h *host) readAddedFlags(log string, words []string) error {
	for _, match := range addedFlag.FindAllStringSubmatch(flagsLine.FindString(log), -1) {
		flag := match[1]
		// clang's driver makes up flags of its own for its inner stage.
		if slices.Contains(words, flag) || h.defines("__clang__") && gnu.Flag(flag).Treatment == gnu.Unknown {
			continue
		}
		if err := h.added.set(flag); err != nil {
			return err
		}
	}
	for _, word := range words {
		h.added.layout.Apply(word)
	}
	return nil
}
