package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"xlate/internal/listing"
)

const macrosSource = `#define LIMIT 8
#define ODD(n) ((n) % 2 != 0)
#define IDLE(x) x
int main(int argc, char **argv) {
    return ODD(argc) + ODD(argv[0] - argv[1]) > LIMIT;
}
`

// runMacros runs the command on a new main.c, and gives its status, all that it printed, and the file.
func runMacros(t *testing.T, args ...string) (status int, printed, source string) {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(t.TempDir())
	check(os.WriteFile("main.c", []byte(macrosSource), 0o600))
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	check(err)
	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout, os.Stderr = log, log
	status = run(append([]string{"macros", "main.c"}, args...))
	os.Stdout, os.Stderr = stdout, stderr
	check(log.Close())
	output, err := os.ReadFile(log.Name())
	check(err)
	file, err := os.ReadFile("main.c")
	check(err)
	return status, string(output), string(file)
}

func TestMacrosCommand(t *testing.T) {
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"", 0, "3 macros: 1 converted by rule, 1 refused, 1 unused."},
		{"--explain LIMIT", 0, "becomes      enum { LIMIT = 8 };"},
		{"--explain ODD", 0, "failed at    main.c:5:"},
		{"--target=c --format=json", 0, `"target": "c"`},
		{"--diff", 0, "-#define LIMIT 8\n+enum { LIMIT = 8 };\n"},
		{"--assist --dry-run", 0, "#define ODD(n)"},
		{"--explain LIMT", 2, "did you mean LIMIT?"},
		{"--format=xml", 2, "xml"},
		{"--diff --write", 2, "choose one"},
		{"--write --target=c", 2, "no --target"},
		{"--test-command true", 2, "needs --assist"},
		{"--assist --write", 2, "needs a server"},
		{"--write -DLIMIT=1 -Dargc=(", 1, "nothing was written"},
	} {
		status, printed, source := runMacros(t, strings.Fields(c.args)...)
		if status != c.status || !strings.Contains(printed, c.want) || source != macrosSource {
			t.Errorf("%s: status %d, printed\n%s\nand left\n%s", c.args, status, printed, source)
		}
	}
}

func TestMacrosAsJSON(t *testing.T) {
	_, printed, _ := runMacros(t, "--format=json")
	var list listing.Listing
	if err := json.Unmarshal([]byte(printed), &list); err != nil || list.Version != 1 || len(list.Macros) != 3 {
		t.Fatalf("%v in %s", err, printed)
	}
	limit, odd := list.Macros[0], list.Macros[1]
	if limit.Verdict != listing.Converted || limit.Rule != "enumerator" || odd.Uses != 2 || odd.Line != 2 ||
		odd.Refusal.Line != 5 {
		t.Error(printed)
	}
}

func TestMacrosWithAModel(t *testing.T) {
	var broken atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if broken.Load() {
			w.WriteHeader(http.StatusBadRequest)
		}
		_, _ = io.WriteString(w,
			`{"choices": [{"message": {"content": "static inline int ODD(long n) { return n % 2 != 0; }"}}]}`)
	}))
	defer server.Close()
	const proposal = "/* proposed by a language model */ static inline int ODD"
	for _, c := range []struct {
		args, printed string
		broken        bool
		rules, model  bool // whose work is written
	}{
		{args: "", printed: "1 converted by rule, 1 proposed by the model and passed the gates"},
		{args: "--diff", printed: "+" + proposal},
		{args: "--write", printed: "add --accept-proposals", rules: true},
		{args: "--write --accept-proposals", printed: "Changed 1 file", rules: true, model: true},
		{
			args: "--write --accept-proposals", printed: "warning: no answer for 1 macro: the server answered 400",
			broken: true, rules: true,
		},
	} {
		broken.Store(c.broken)
		args := []string{"--assist", "--assist-url", server.URL, "--assist-model=test", "--assist-cache", t.TempDir()}
		status, printed, source := runMacros(t, append(args, strings.Fields(c.args)...)...)
		if status != 0 || !strings.Contains(printed, c.printed) ||
			strings.Contains(source, "enum { LIMIT") != c.rules || strings.Contains(source, proposal) != c.model {
			t.Errorf("%s: status %d, printed\n%s\nand left\n%s", c.args, status, printed, source)
		}
	}
}

func TestConfiguredKeyStaysWithItsServer(t *testing.T) {
	t.Setenv("MADE_UP_KEY", "made-up-for-this-test")
	var sent atomic.Value
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent.Store(r.Header.Get("Authorization"))
		w.WriteHeader(http.StatusUnauthorized)
	})
	own, other := httptest.NewServer(handler), httptest.NewServer(handler)
	defer own.Close()
	defer other.Close()
	settings := filepath.Join(t.TempDir(), "xlate.toml")
	text := "[assist]\nurl = '" + own.URL + "'\nmodel = 'test'\napi_key_env = 'MADE_UP_KEY'\n"
	if err := os.WriteFile(settings, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	for flags, wanted := range map[string]bool{
		"": true, "--assist-url=" + own.URL + "/v2": true, "--assist-url=" + other.URL: false,
		"--assist-key-env=MADE_UP_KEY --assist-url=" + other.URL: true,
	} {
		args := []string{
			"--assist", "--config", settings, "--assist-cache", t.TempDir(), `--test-command=test -z "$MADE_UP_KEY"`,
		}
		status, printed, _ := runMacros(t, append(args, strings.Fields(flags)...)...)
		if status != 0 || (sent.Swap("unasked") != "") != wanted || strings.Contains(printed, "no API key") == wanted {
			t.Errorf("%s: status %d, printed\n%s", flags, status, printed)
		}
	}
}
