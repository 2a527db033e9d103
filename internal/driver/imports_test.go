package driver_test

import (
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"xlate/backends/registry"
)

// floors lists the folders from the ground up. A package imports only from its own floor and those below.
var floors = []string{
	"support", "semantic/platform", "semantic/ir", "semantic/symtab", "semantic/libc", "semantic/target",
	"semantic/analysis", "semantic/macro", "semantic/bind", "semantic/strict", "semantic/infer", "semantic/safety",
	"semantic/lower", "semantic/workspace", "naming", "backends", "frontend", "internal", "bench", "cmd",
}

func under(path, folder string) bool { return strings.HasPrefix(path+"/", "xlate/"+folder+"/") }

func floorOf(path string) int {
	return slices.IndexFunc(floors, func(folder string) bool { return under(path, folder) })
}

// obstacle says why one package may not import another, or is empty.
func obstacle(from, to string) string {
	isGenerator := registry.Find(strings.TrimPrefix(to, "xlate/backends/")) != nil
	switch {
	case strings.HasPrefix(to, "modernc.org/cc") && from != "xlate/frontend/parse":
		return "only the parser knows cc/v4"
	case floorOf(to) > floorOf(from):
		return "imports never run upwards"
	case isGenerator && from != "xlate/backends/registry":
		return "only the registry names a generator"
	case under(from, "frontend") && under(to, "frontend"):
		return ""
	case under(from, "frontend") && floorOf(to) >= floorOf("xlate/semantic/target"):
		return "the front end knows no target"
	}
	return ""
}

func TestImports(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "xlate/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		words := strings.Fields(line)
		from := words[0]
		if floorOf(from) < 0 {
			t.Errorf("%s is on no floor: add it to the list", from)
			continue
		}
		for _, to := range words[1:] {
			if reason := obstacle(from, to); reason != "" {
				t.Errorf("%s imports %s, but %s", from, to, reason)
			}
		}
	}
}

func TestPackagesStaySmall(t *testing.T) {
	const mostFiles = 35
	listing, err := exec.Command("go", "list", "-f", "{{.ImportPath}} {{len .GoFiles}}", "xlate/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		path, count, _ := strings.Cut(strings.TrimSpace(line), " ")
		if files, _ := strconv.Atoi(count); files > mostFiles {
			t.Errorf("%s has %d source files: split it by subject", path, files)
		}
	}
}
