package check

import (
	"strings"
	"testing"
	"time"
)

func TestDifference(t *testing.T) {
	run := func(script string) Outcome {
		in := Invocation{Name: "sh", Args: []string{"-c", script}, Stdin: []byte("one\ntwo\n"), Timeout: time.Minute}
		outcome, err := in.Run(t.Context(), "/bin/sh")
		if err != nil {
			t.Fatal(err)
		}
		return outcome
	}
	original := run("cat")
	for script, want := range map[string]string{
		"cat": "",
		"sed s/w/W/": "standard output differs at line 2, column 2\n  original:    \"two\\n\"\n  " +
			"translation: \"tWo\\n\"\n",
		"head -1": "standard output differs at line 2, column 1\n  original:    \"two\\n\"\n  " +
			"translation: (nothing more)\n",
		"cat; exit 3": "the programs end differently\n  original:    exit status 0\n  translation: exit " +
			"status 3\n",
		"cat; echo no >&2": "standard error differs at line 1, column 1\n  original:    (nothing more)\n  " +
			"translation: \"no\\n\"\n",
	} {
		if got := Difference(original, run(script)); got != want {
			t.Errorf("%s: got\n%s", script, got)
		}
	}
}

func TestAProgramThatHangsIsStopped(t *testing.T) {
	in := Invocation{Name: "sleep", Args: []string{"600"}, Timeout: time.Millisecond}
	if _, err := in.Run(t.Context(), "sleep"); err == nil || !strings.Contains(err.Error(), "did not finish") {
		t.Errorf("got %v", err)
	}
}
