package project

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"golang.org/x/sync/errgroup"
)

// host is what the host's C compiler knows under one set of flags.
type host struct {
	predefined  string
	includeDirs []string
}

// Compiler gives the command that runs the host's C compiler: CC, else cc.
func Compiler() []string {
	if words := strings.Fields(os.Getenv("CC")); len(words) > 0 {
		return words
	}
	return []string{"cc"}
}

// hostKey joins the flags that the compiler's answer depends on.
func (s settings) hostKey() string {
	char := "-fsigned-char"
	if s.unsignedChar {
		char = "-funsigned-char"
	}
	return strings.Join(append([]string{"-std=" + s.compilerStd(), char}, s.hostFlags...), "\x00")
}

func askHosts(commands []command) (map[string]*host, error) {
	hosts := map[string]*host{}
	var group errgroup.Group
	for _, c := range commands {
		if key := c.settings.hostKey(); hosts[key] == nil {
			h := &host{}
			hosts[key] = h
			group.Go(func() error { return h.ask(strings.Split(key, "\x00")) })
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

func (h *host) ask(flags []string) error {
	compiler := Compiler()
	cmd := exec.Command(compiler[0], append(append(compiler[1:], flags...), "-x", "c", "-E", "-dM", "-v", "-")...)
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	var log bytes.Buffer
	cmd.Stderr = &log
	macros, err := cmd.Output()
	if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
		return fmt.Errorf("cannot run the C compiler %q, which xlate asks for its macros and include paths: "+
			"install one (on Debian or Ubuntu: sudo apt-get install build-essential), or set CC", compiler[0])
	}
	if err != nil || !bytes.Contains(macros, []byte("#define __STDC__")) {
		lines := strings.Split(strings.TrimSpace(log.String()), "\n")
		return fmt.Errorf("the C compiler %q did not list its macros for %s (set CC to gcc or clang): %s",
			compiler[0], strings.Join(flags, " "), lines[len(lines)-1])
	}
	var predefined strings.Builder
	for line := range strings.Lines(string(macros)) {
		if !unannounced.MatchString(line) {
			predefined.WriteString(line)
		}
	}
	if bytes.Contains(macros, []byte("#define __clang__ ")) {
		predefined.WriteString(clangQueries)
	}
	h.predefined = predefined.String()
	_, list, _ := strings.Cut(log.String(), "#include <...> search starts here:\n")
	list, _, _ = strings.Cut(list, "End of search list.")
	for line := range strings.Lines(list) {
		h.includeDirs = append(h.includeDirs, strings.TrimSpace(line))
	}
	return nil
}
