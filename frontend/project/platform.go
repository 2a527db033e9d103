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

// isHostTriple tells whether a name such as x86_64-pc-linux-gnu is that of the machine which xlate runs on.
func isHostTriple(triple string) bool {
	machine := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH]
	return strings.HasPrefix(triple, machine+"-") && strings.HasSuffix(strings.TrimSuffix(triple, "-gnu"), runtime.GOOS)
}
