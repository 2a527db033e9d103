package cpp_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xlate/frontend/cpp"
	"xlate/frontend/project"
	"xlate/support/diag"
)

func TestTokensEqualGCC(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "1000000000")
	files := []string{"testdata/expansion.c", "testdata/conditions.c", "testdata/libc.c"}
	for _, std := range []string{"-std=gnu17", "-std=c11"} {
		t.Run(std, func(t *testing.T) {
			compareWithGCC(t, files,
				[]string{std, "-Itestdata/inc/a", "-I", "testdata/inc/b", "-DONE=1", "-DGONE", "-UGONE"})
		})
	}
}

// TestCorpusTokensEqualGCC adds whole programs to the comparison. XLATE_CPP_CORPUS holds one per line,
// as a folder followed by file patterns and flags, separated by blanks.
func TestCorpusTokensEqualGCC(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "1000000000")
	for line := range strings.Lines("testdata inc/*.h\n" + os.Getenv("XLATE_CPP_CORPUS")) {
		words := strings.Fields(line)
		t.Run(filepath.Base(words[0]), func(t *testing.T) {
			t.Chdir(words[0])
			flags, patterns := project.SplitArgs(words[1:])
			var files []string
			for _, pattern := range patterns {
				matches, _ := filepath.Glob(pattern)
				files = append(files, matches...)
			}
			compareWithGCC(t, files, flags)
		})
	}
}

func compareWithGCC(t *testing.T, files, flags []string) {
	var diags diag.List
	loaded, err := project.Load(project.Input{Files: files, Flags: flags}, &diags)
	if err != nil {
		t.Fatal(err)
	}
	unannounced := []string{"-U__SSE__", "-U__SSE2__", "-U__MMX__", "-U__SSE_MATH__", "-U__SSE2_MATH__"}
	cache, total := cpp.NewCache(), 0
	for _, unit := range loaded.Units {
		got := cpp.Preprocess(cache, unit.Path, unit.Preprocess, &diags)
		if got == nil {
			t.Fatalf("%s: %s", unit.Path, messages(&diags))
		}
		checkRegions(t, got)
		text, err := exec.Command("gcc", slices.Concat([]string{"-E", "-P", unit.Path}, unannounced, flags)...).Output()
		if err != nil {
			t.Fatalf("gcc -E %s: %v", unit.Path, err)
		}
		a, b := texts(got.Tokens), texts(mustPreprocess(t, string(text)).Tokens)
		for i := range max(len(a), len(b)) {
			if i >= len(a) || i >= len(b) || a[i] != b[i] {
				pos, _ := got.Backtrace(int32(i))
				t.Fatalf("%s:\n got %q\nwant %q", pos, a[max(i-5, 0):min(i+5, len(a))], b[max(i-5, 0):min(i+5, len(b))])
			}
		}
		total += len(a)
	}
	t.Logf("%d tokens of %d units agree", total, len(loaded.Units))
}
