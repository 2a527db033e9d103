package pointers_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/check"
	"xlate/internal/config"
	"xlate/internal/difftest"
	"xlate/internal/driver"
	"xlate/semantic/infer/pointers"
	"xlate/support/diag"
)

func program(t *testing.T, text string) *difftest.Program {
	t.Helper()
	file := filepath.Join(t.TempDir(), "test.c")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return difftest.New(t, "test", file)
}

// options gives those for Rust with a configuration, and its faults.
func options(t *testing.T, p *difftest.Program, configuration string, diags *diag.List) driver.Options {
	t.Helper()
	file := filepath.Join(t.TempDir(), "xlate.toml")
	if err := os.WriteFile(file, []byte(configuration), 0o600); err != nil {
		t.Fatal(err)
	}
	o := p.Options(registry.Find("rust"))
	o.Config = config.Load(file, diags)
	return o
}

func translate(t *testing.T, p *difftest.Program, configuration string) *driver.Translation {
	t.Helper()
	return difftest.Translate(t, options(t, p, configuration, &diag.List{}))
}

// compare runs the Rust beside gcc's build.
func compare(t *testing.T, p *difftest.Program) pointers.Report {
	t.Helper()
	translation := translate(t, p, "")
	p.Compare(t, translation)
	return translation.Pointers
}

// brokenClaim runs the checker. Unless it finds a fault, the program must do what gcc's build does.
func brokenClaim(t *testing.T, p *difftest.Program, configuration string) string {
	t.Helper()
	o := options(t, p, configuration, &diag.List{})
	o.Generator, o.Verify = check.Claims{Generator: registry.Find("c"), Judged: o.Generator}, false
	got, err := difftest.Run(difftest.Build(t, difftest.Translate(t, o)))
	if err != nil {
		t.Fatal(err)
	}
	if broken := check.BrokenClaim(&got); broken != "" {
		return broken
	}
	want, err := p.Reference()
	if err != nil {
		t.Fatal(err)
	}
	return check.Difference(want, got)
}

// ownCode gives the text of a translation without its runtime.
func ownCode(translation *driver.Translation) string {
	var text strings.Builder
	for _, file := range translation.Output.Files {
		if name := filepath.Base(file.Path); name != "crt.rs" && name != "libc.rs" {
			text.WriteString(file.Text)
		}
	}
	return text.String()
}

func TestWhollySafePrograms(t *testing.T) {
	for _, p := range difftest.Programs(t, "../../../testdata/safe") {
		t.Run(p.Name, func(t *testing.T) {
			t.Parallel()
			translation := translate(t, p, "")
			p.Compare(t, translation)
			if strings.Contains(ownCode(translation), "unsafe") {
				t.Errorf("it is not wholly safe: %+v", append(translation.Pointers.Causes, nil)[0])
			}
			if broken := brokenClaim(t, p, ""); broken != "" {
				t.Error(broken)
			}
		})
	}
}
