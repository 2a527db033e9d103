package project

import (
	"fmt"
	"runtime"
	"strings"
)

// platformError says that a compiler builds for a platform which xlate cannot translate for.
type platformError struct{ compiler, fault string }

func (e *platformError) Error() string {
	return fmt.Sprintf("the C compiler `%s` builds for a platform that is not supported: %s", e.compiler, e.fault)
}

// checkPlatform says what is wrong with the platform that a compiler's macros describe, or nothing.
func checkPlatform(macros map[string]string) (fault string) {
	for _, need := range []struct{ macro, body, fault string }{
		{"__x86_64__", "1", "it is not x86-64"},
		{"__linux__", "1", "it is not Linux"},
		{"__SIZEOF_POINTER__", "8", "a pointer has not 8 bytes"},
		{"__LDBL_MANT_DIG__", "64", "long double is not the x87 unit's"},
	} {
		if macros[need.macro] != need.body {
			return need.fault
		}
	}
	if method := macros["__FLT_EVAL_METHOD__"]; method != "" && method != "0" {
		return "it computes with excess precision"
	}
	return ""
}

// isHostTriple tells whether a name such as x86_64-pc-linux-gnu is that of the machine which xlate runs on.
func isHostTriple(triple string) bool {
	machine := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH]
	return strings.HasPrefix(triple, machine+"-") && strings.HasSuffix(strings.TrimSuffix(triple, "-gnu"), runtime.GOOS)
}
