package assist

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const rightLimit = "enum { LIMIT = 8 };"

func TestServerFailures(t *testing.T) {
	for _, c := range []struct {
		handler http.HandlerFunc
		message string
	}{
		{raw(500, `{"error": {"message": "out of memory"}}`), "answered 500 Internal Server Error: out of memory"},
		{raw(404, "<html>"), "answered 404"},
		{func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere", http.StatusFound)
		}, "answered 302"},
		{raw(200, ""), "malformed"},
		{raw(200, "null"), "malformed"},
		{raw(200, `{"choices": []}`), "malformed"},
		{raw(200, `{"choices": [{"mess`), "cut off"},
		{raw(200, strings.Repeat(" ", maxReplyBytes+1)), "longer than"},
		{ending(" \n", "stop"), "empty"},
		{ending(rightLimit, "length"), "cut off"},
		{func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "99")
			raw(200, "{")(w, r)
		}, "cut off"},
	} {
		t.Run(c.message, func(t *testing.T) {
			f := newFixture(t, limit, c.handler, proposes(rightLimit))
			f.expect(f.run(), Failed, "", c.message)
			f.expect(f.run(), Passed, "", "") // a failure is not cached
		})
	}
}

func TestDeadServer(t *testing.T) {
	f := newFixture(t, limit)
	f.server.Close()
	f.expect(f.run(), Failed, "", "cannot reach the server")
}

func TestSilentServer(t *testing.T) {
	f := newFixture(t, limit, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	f.options.Timeout = 50 * time.Millisecond
	f.expect(f.run(), Failed, "", "did not answer within 50ms")
}

func TestRequestsAreRetried(t *testing.T) {
	f := newFixture(t, limit, raw(429, "{}"), raw(503, "{}"), proposes(rightLimit))
	f.options.Retries = 2
	f.expect(f.run(), Passed, "", "")
}

func manyMacros(count int) (source string) {
	for i := range count {
		source += fmt.Sprintf("#define M%[1]d %[1]d\nint v%[1]d = M%[1]d;\n", i)
	}
	return source
}

func TestFailingServerIsGivenUpAndTheRunResumes(t *testing.T) {
	declines := ending(decline, "stop")
	f := newFixture(t, manyMacros(20), declines, declines, raw(401, "{}"))
	f.run()
	if len(f.bodies) != 2+maxFailures {
		t.Errorf("%d requests", len(f.bodies))
	}
	f.handlers, f.bodies = []http.HandlerFunc{declines}, nil
	for range 2 {
		f.run()
		if len(f.bodies) != 18 {
			t.Errorf("%d requests, want one for each macro that had no answer", len(f.bodies))
		}
	}
}

func TestConcurrencyIsBounded(t *testing.T) {
	var open atomic.Int32
	f := newFixture(t, manyMacros(12), func(w http.ResponseWriter, r *http.Request) {
		if open.Add(1) > 3 {
			t.Error("more than 3 requests are open")
		}
		time.Sleep(10 * time.Millisecond)
		open.Add(-1)
		ending(decline+": no", "stop")(w, r)
	})
	f.options.Concurrency = 3
	f.expect(f.run(), Declined, "", "no")
}

func TestKeyGoesOnlyToTheServer(t *testing.T) {
	const key = "secret-made-up-for-this-test"
	t.Setenv("OPENAI_API_KEY", key)
	f := newFixture(t, limit, raw(400, "{}"), raw(401, `{"error": {"message": "bad key `+key+`"}}`),
		proposes("/* "+key+" */"+rightLimit))
	f.run()
	if f.headers[0].Get("Authorization") != "" {
		t.Error("a key was sent although none was named")
	}
	f.options.KeyVariable, f.options.TestCommand = "OPENAI_API_KEY", `test -z "$OPENAI_API_KEY"`
	f.expect(f.run(), Failed, "", "bad key [key]")
	if got := f.headers[1].Get("Authorization"); got != "Bearer "+key {
		t.Errorf("Authorization: %q", got)
	}
	written := fmt.Sprint(f.run(), f.w.Diff())
	for _, path := range must(filepath.Glob(f.options.CacheDir + "/*")) {
		written += string(must(os.ReadFile(path)))
	}
	if strings.Contains(written, key) {
		t.Errorf("the key is in %q", written)
	}
}

func TestDryRunShowsWhatIsSent(t *testing.T) {
	source := "struct box { long side; };\n#define SKIP_SCALE 2\n#define SIDE(b) ((b)->side * SKIP_SCALE)\nlong " +
		"f(struct box *p) {\n"
	for i := range 20 {
		source += fmt.Sprintf("p[%d].side = SIDE(p);\n", i)
	}
	sent := map[string]bool{}
	for _, prompt := range Prompts {
		f := newFixture(t, source+"return 0; }\nint unrelated;\n", ending(decline, "stop"))
		f.options.Prompt = prompt
		var shown strings.Builder
		if n := must(DryRun(&shown, f.w, f.verdicts, f.options)); n != 1 || len(f.bodies) > 0 {
			t.Fatalf("%d requests shown, %d sent", n, len(f.bodies))
		}
		f.run()
		var a, b any
		must(0, json.Unmarshal([]byte(shown.String()), &a))
		must(0, json.Unmarshal([]byte(f.bodies[0]), &b))
		if !reflect.DeepEqual(a, b) {
			t.Errorf("shown %s\nsent %s", &shown, f.bodies[0])
		}
		for part, wanted := range map[string]bool{
			"#define SIDE(b)": true, "#define SKIP_SCALE 2": true, "long side;": true,
			"(struct box *), type long": true,
			"selected":                  true, "p[5].side": true, "p[6].side": false, "unrelated": false,
			"main.c": false,
		} {
			if strings.Contains(f.bodies[0], part) != wanted {
				t.Errorf("%q: wanted %v in %s", part, wanted, &shown)
			}
		}
		sent[f.bodies[0]] = true
	}
	if len(sent) != len(Prompts) {
		t.Error("two styles of prompt are the same")
	}
}

func TestAnswerIn(t *testing.T) {
	for reply, want := range map[string]string{
		"int x;": "int x; false",
		"First\n```c\nint a;\n```\nthen\n```\r\nint b;\r\n```": "int b; false",
		"I could DECLINE, but\n```c\nint a;\n```":              "int a; false",
		"```c\nint a;\n```\nis wrong. **DECLINE**: no way":     "no way true",
		"<think>DECLINE?</think>int a;":                        "int a; false",
	} {
		if answer, declined := answerIn(reply); fmt.Sprint(answer, " ", declined) != want {
			t.Errorf("%q: got %q, %v", reply, answer, declined)
		}
	}
}

func TestQueryIsKept(t *testing.T) {
	const query = "z=a%20b&api-version=2024-10-21"
	f := newFixture(t, limit, func(w http.ResponseWriter, r *http.Request) {
		if r.RequestURI != "/v1/chat/completions?"+query {
			t.Error(r.RequestURI)
		}
		proposes(rightLimit)(w, r)
	})
	f.options.URL += "?" + query
	f.expect(f.run(), Passed, "", "")
}

func TestRefusedParametersAreLeftOut(t *testing.T) {
	for name, c := range map[string]struct {
		refusals map[string]http.HandlerFunc // by a part of the request
		kept     string
	}{
		"a reasoning model": {map[string]http.HandlerFunc{
			`"max_tokens"`:  raw(400, `{"error": {"message": "Use max_completion_tokens.", "param": "max_tokens"}}`),
			`"temperature"`: raw(400, `{"error": {"message": "Unsupported value.", "param": "temperature"}}`),
			`"system"`:      raw(400, `{"error": {"message": "Unsupported value.", "param": "messages[0].role"}}`),
		}, `"max_completion_tokens":100`},
		"an older server": {map[string]http.HandlerFunc{
			`"max_completion_tokens"`: raw(422, `{"detail": [{"loc": ["body", "max_completion_tokens"]}]}`),
		}, `"max_tokens":100`},
	} {
		t.Run(name, func(t *testing.T) {
			const macros = 6
			var f *fixture
			f = newFixture(t, manyMacros(macros), func(w http.ResponseWriter, r *http.Request) {
				for part, refuse := range c.refusals {
					if strings.Contains(f.bodies[len(f.bodies)-1], part) {
						refuse(w, r)
						return
					}
				}
				ending(decline+": no", "stop")(w, r)
			})
			f.expect(f.run(), Declined, "", "no")
			if last := f.bodies[len(f.bodies)-1]; len(f.bodies) > macros+2 || !strings.Contains(last, c.kept) {
				t.Errorf("%d requests, the last of them %s", len(f.bodies), last)
			}
		})
	}
}

func TestKeyIsFor(t *testing.T) {
	for _, c := range []struct {
		variable, configured, address string
		want                          bool
	}{
		{"KEY", "https://a.test/v1", "https://A.test:443/v2?x=1", true},
		{"KEY", "https://a.test/v1", "http://a.test/v1", false},
		{"KEY", "https://a.test/v1", "https://a.test:8443/v1", false},
		{"KEY", "https://a.test/v1", "https://a.test@b.test/v1", false},
		{"KEY", "", "https://a.test/v1", false},
		{"OPENAI_API_KEY", "", "https://a.test/v1", false},
	} {
		if KeyIsFor(c.variable, c.configured, c.address) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

// The file in testdata/cache is what the first release stored for this source and these options.
func TestReleasedCacheIsRead(t *testing.T) {
	cache := must(filepath.Abs("testdata/cache"))
	f := newFixture(t, string(must(os.ReadFile("testdata/cached.c"))))
	f.options.URL, f.options.CacheDir = "http://127.0.0.1:18473/v1", cache
	_, open := choose(f.w, f.verdicts, f.options.Prompt)
	if reply, _ := must(entryFor(open[0].messages, f.options)).load(); reply != rightLimit {
		t.Errorf("the cache gives %q", reply)
	}
}
