package pointers_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"xlate/internal/check"
	"xlate/internal/difftest"
)

const library = `
struct point { int x, y; };
int norm(const struct point *p) { return p->x * p->x + p->y * p->y; }
void shift(struct point *p, const struct point *by) { p->x += by->y; p->y += by->x; }
int mirrored(int x) { struct point p = {x, x}; return norm(&p); }
`

const client = `
struct point { int x, y; };
int norm(const struct point *), mirrored(int);
void shift(struct point *, const struct point *);
int main(void) { struct point p = {1, 2}; shift(&p, &p); return norm(&p) + mirrored(2); }
`

// A client may pass one object twice, so only norm can be safe.
func TestExportsKeepTheirSignatures(t *testing.T) {
	t.Parallel()
	translation := translate(t, program(t, library), "")
	code := ownCode(translation)
	for _, want := range []string{
		`extern "C" fn norm(p: *const point)`, "fn norm_safe(p: &point)",
		`extern "C" fn shift(p: *mut point, by: *const point)`,
	} {
		if !strings.Contains(code, want) || strings.Contains(code, "shift_safe") {
			t.Errorf("want %q, and no safe shift, in:\n%s", want, code)
		}
	}
	shared, dir := difftest.Build(t, translation), t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "client.c"), []byte(client), 0o600); err != nil {
		t.Fatal(err)
	}
	link := []string{"gcc", "-o", "client", "client.c", shared, "-Wl,-rpath," + filepath.Dir(shared)}
	if err := check.Build(t.Context(), dir, link); err != nil {
		t.Fatal(err)
	}
	if got, err := difftest.Run(filepath.Join(dir, "client")); err != nil || got.Ending != "exit status 42" {
		t.Errorf("%+v, %v", got, err)
	}
}
