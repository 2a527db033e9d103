package check

import (
	"bytes"
	_ "embed"
	"regexp"
	"strings"

	"xlate/backends"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
)

//go:embed runtime/claims.c
var claimsRuntime string

const claimsFile = "xlate-claims.c"

// Claims is a generator that takes a program as far as the target Judged proves its pointers, and then prints it as C
// that checks each claim as it runs.
type Claims struct {
	backends.Generator // C's
	Judged             backends.Generator
}

// Target implements backends.Generator.
func (c Claims) Target() target.Target {
	judged := c.Judged.Target()
	judged.Lacks &^= target.WeakImports // only the judged target's own printer can spell what stands for them
	judged.Lacks |= target.Intrinsics   // C has them only from headers, which lowered code does not include
	judged.HasIntrinsic = nil
	return judged
}

// Build implements backends.Generator.
func (c Claims) Build(name string, kind ir.ProgramKind) backends.Build {
	build := c.Generator.Build(name, kind)
	build.Command = []string{"make", "CFLAGS=-O0 -g -w -pipe -fsanitize=address", "LDLIBS=" + claimsFile + " -lm"}
	build.Quick = build.Command
	return build
}

// Generate implements backends.Generator.
func (c Claims) Generate(program *ir.Program, options backends.Options, diags *diag.List) backends.Output {
	out := c.Generator.Generate(program, options, diags)
	out.Files = append(out.Files, backends.File{Path: claimsFile, Text: claimsRuntime})
	return out
}

var refusedAllocation = regexp.MustCompile(`(?m)^==\d+==WARNING: AddressSanitizer failed to allocate .*\n`)

// BrokenClaim says what a program that Claims printed found wrong, or gives "". It takes the checker's other remarks
// out of the run.
func BrokenClaim(run *Outcome) string {
	run.Stderr = refusedAllocation.ReplaceAll(run.Stderr, nil)
	if _, claim, found := bytes.Cut(run.Stderr, []byte("\nxlate claim: ")); found {
		return diag.Printable(string(claim))
	}
	if _, fault, found := bytes.Cut(run.Stderr, []byte("ERROR: AddressSanitizer: ")); found {
		lines := strings.SplitAfter(string(fault), "\n")
		return diag.Printable("the program uses memory that is not its to use, which no claim allows: " +
			strings.Join(lines[:min(len(lines), 8)], ""))
	}
	return ""
}
