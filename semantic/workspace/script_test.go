package workspace

import "testing"

func TestVersionScript(t *testing.T) {
	script, err := ParseScript(`# a comment
V1 { global: open; read_*; extern "C++" { "ns::f(int)"; other; }; local: read_raw; *; };
/* another */ V2 { extern "C" { close; }; _?_kept; } V1;`)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"open": "V1", "read_all": "V1", "read_raw": "", "other": "", "close": "V2", "_a_kept": "V2",
	} {
		if version, global := script.versionOf(name); version != want || global != (want != "") {
			t.Errorf("%s: got %q, %v", name, version, global)
		}
	}
	if _, err := ParseScript("V1 { global: open;"); err == nil {
		t.Error("an open node was accepted")
	}
}
