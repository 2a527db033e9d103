package naming

import (
	"slices"
	"strings"
	"testing"
)

func claim(s *Scope, requests ...Request) string {
	var names []string
	s.Claim(requests)
	for _, r := range requests {
		names = append(names, s.Name(r.Key))
	}
	return strings.Join(names, " ")
}

func TestClaim(t *testing.T) {
	rules := Rules{
		IgnoreCase: true,
		Reserved:   []string{"record"},
		Legalize:   func(name string) string { return strings.Trim(name, "_") },
	}
	for _, c := range []struct {
		want     string
		requests []Request
	}{
		{"j_1 J", []Request{{Key: 1, Name: "j"}, {Key: 2, Name: "J", Priority: 1}}},
		{"RECORD_1", []Request{{Key: 1, Name: "RECORD"}}},
		{"j j_2 j_1", []Request{{Key: 1, Name: "j"}, {Key: 2, Name: "j"}, {Key: 3, Name: "j_1"}}},
		{"x_1 x", []Request{{Key: 1, Name: "_x", Priority: 9}, {Key: 2, Name: "x"}}},
		{
			"f f_1 f_1", []Request{
				{Key: 1, Name: "f"}, {Key: 2, Name: "f", Overload: 1}, {Key: 3, Name: "f", Overload: 1},
			},
		},
	} {
		if got := claim(NewScope(rules), c.requests...); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestChildHidesOnlyWhatItDoesNotUse(t *testing.T) {
	root := NewScope(Rules{})
	root.Reserve("c")
	claim(root, Request{Key: 1, Name: "a"}, Request{Key: 2, Name: "b"})
	child := root.Child(func(key any) bool { return key == 1 })
	got := claim(child, Request{Key: 3, Name: "a"}, Request{Key: 4, Name: "b"}, Request{Key: 5, Name: "c"})
	if got != "a_1 b c_1" || child.Name(1) != "a" || root.Child(nil).Add(6, "b") != "b_1" {
		t.Errorf("got %q", got)
	}
}

func TestModules(t *testing.T) {
	got := NewScope(Rules{Reserved: []string{"main"}}).Modules(
		[]string{"zlib.h", "zlib.c", "lib/util.c", "tools/util.c", "7-zip é.c", "main.c", "only.h"})
	want := []string{"zlib_h", "zlib", "lib_util", "tools_util", "n7_zip_e", "main_1", "only"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
