package assist

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"xlate/internal/config"
	"xlate/internal/driver"
	"xlate/internal/rewrite"
	"xlate/semantic/macro"
	"xlate/support/diag"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// model is a loopback server that answers with its handlers in turn, and then with the last one.
type model struct {
	mu       sync.Mutex
	handlers []http.HandlerFunc
	bodies   []string
	headers  []http.Header
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	handler := m.handlers[min(len(m.bodies), len(m.handlers)-1)]
	m.bodies, m.headers = append(m.bodies, string(must(io.ReadAll(r.Body)))), append(m.headers, r.Header)
	m.mu.Unlock()
	handler(w, r)
}

func raw(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Retry-After-Ms", "1")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func ending(content, reason string) http.HandlerFunc {
	return raw(http.StatusOK, `{"choices": [{"finish_reason": "`+reason+`", "message": {"content": `+
		string(must(json.Marshal(content)))+`}}]}`)
}

func proposes(code string) http.HandlerFunc { return ending("Here:\n```c\n"+code+"\n```\n", "stop") }

// fixture is main.c in a new current folder, with no rule selected, and a model to ask about it.
type fixture struct {
	*model
	t        *testing.T
	server   *httptest.Server
	options  Options
	w        *rewrite.Workspace
	verdicts []macro.Verdict
}

func newFixture(t *testing.T, source string, handlers ...http.HandlerFunc) *fixture {
	t.Chdir(t.TempDir())
	must(0, os.WriteFile("main.c", []byte(source), 0o600))
	f := &fixture{t: t, model: &model{handlers: handlers}}
	f.server = httptest.NewServer(f.model)
	t.Cleanup(f.server.Close)
	f.options = Options{
		URL: f.server.URL + "/v1", Model: "test", Prompt: ZeroShot, MaxTokens: 100, Concurrency: 1, Attempts: 1,
		Timeout: time.Minute, TestTimeout: time.Minute, CacheDir: t.TempDir(),
	}
	f.open()
	return f
}

func (f *fixture) open() {
	options := driver.Options{Config: config.Default(), Files: []string{"main.c"}}
	options.Config.Macros.Rules, options.Config.Macros.Skip = macro.None, []string{"SKIP*"}
	var diags diag.List
	var err error
	f.w, err = rewrite.Open(must(driver.Load(options, &diags)), rewrite.Options{Options: options}, &diags)
	if err != nil {
		f.t.Fatal(diags.Sorted())
	}
	f.verdicts = must(f.w.ApplyRules())
}

// run gives the result for the first macro.
func (f *fixture) run() Result {
	return must(Run(f.t.Context(), f.w, f.verdicts, f.options))[f.verdicts[0].Macro]
}

func (f *fixture) expect(got Result, outcome Outcome, gate, message string) {
	f.t.Helper()
	if got.Outcome != outcome || got.Gate != gate || !strings.Contains(got.Message, message) {
		f.t.Errorf("got %+v, want %s, gate %q, message %q", got, outcome, gate, message)
	}
	if (f.w.Diff() != "") != (outcome == Passed) {
		f.t.Errorf("the outcome is %s, and the patch is %q", outcome, f.w.Diff())
	}
}
