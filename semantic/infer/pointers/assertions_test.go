package pointers_test

import (
	"strings"
	"testing"

	"xlate/internal/driver"
	"xlate/support/diag"
)

const summing = hidden + `
struct box { int *items; int count; };
static unsigned checksum(const unsigned char *data, size_t size) {
	unsigned sum = 0;
	for (size_t i = 0; i < size; i++) sum = sum * 31 + data[i];
	return sum;
}
static void twice(int *a, int *b) { *a += *b; *a += *b; }
static int peek(int *p) { return p ? *p : 0; }
int main(void) {
	unsigned char bytes[] = {1, 2, 3, 4};
	int n = 1, *q = hidden(&n), m = 2;
	twice(q, q);
	printf("%u %d %d\n", checksum(hidden(bytes), sizeof bytes), n, peek(0) + peek(&m));
}`

func TestAnAssertionMakesAFunctionSafe(t *testing.T) {
	t.Parallel()
	const word, safe = "[pointers.assert]\nchecksum.data = 'slice(size)'", "\nfn checksum(data: &[u8]"
	p := program(t, summing)
	if strings.Contains(ownCode(translate(t, p, "")), safe) {
		t.Error("a length was guessed")
	}
	translation := translate(t, p, word)
	if code := ownCode(translation); !strings.Contains(code, safe) {
		t.Error(code)
	}
	p.Compare(t, translation)
	if broken := brokenClaim(t, p, word); broken != "" {
		t.Error(broken)
	}
}

const keeping = hidden + `
struct reader { const unsigned char *data; size_t size, at; };
struct task { char *name; int rank; };
struct stack { char *items[4]; int count; };
static void start(struct reader *r, const unsigned char *data, size_t size) {
	r->data = data;
	r->size = size;
	r->at = 0;
}
static int next(struct reader *r) { return r->at < r->size ? r->data[r->at++] : -1; }
static char *pop(struct stack *s) { return s->items[--s->count]; }
static void drop_first(struct task *tasks, int count) {
	free(tasks[0].name);
	for (int i = 1; i < count; i++) tasks[i - 1] = tasks[i];
}
static int length(const char *s) { return s ? (int)strlen(s) : -1; }
static void *load(size_t *count) { static int numbers[] = {5, 6, 7}; *count = 3; return hidden(numbers); }
int main(void) {
	unsigned char bytes[] = {1, 2, 3};
	struct reader r, other = {hidden(bytes), 1, 0};
	start(&r, hidden(bytes), 2);
	struct stack s = {{strdup("a"), strdup("b")}, 2};
	char *top = pop(&s);
	struct task tasks[] = {{strdup("c"), 1}, {strdup("d"), 2}};
	drop_first(tasks, 2);
	const char *unset = getenv("NO SUCH NAME");
	size_t count;
	int *numbers = load(&count);
	numbers[2]++;
	printf("%d %d %s %s %d %d\n", next(&r), next(&other), top, tasks[0].name, length(unset), numbers[2]);
	free(top);
}`

func TestAssertionsOnMembersAndLocals(t *testing.T) {
	t.Parallel()
	const words = `[pointers.assert]
		reader.data = "slice(size)"
		stack.items = "owner"
		task.name = "owner"
		main.unset = "optional text"
		main.numbers = "slice(count)"`
	p := program(t, keeping)
	translation := translate(t, p, words)
	before, after := ownCode(translate(t, p, "")), ownCode(translation)
	for _, safe := range []string{"\nfn next(", "items: [Vec<", "name: Vec<", "\nfn length(", "numbers: &mut [i32]"} {
		if strings.Contains(before, safe) || !strings.Contains(after, safe) {
			t.Errorf("%q does not come of the assertions:\n%s", safe, after)
		}
	}
	p.Compare(t, translation)
	if broken := brokenClaim(t, p, words); broken != "" {
		t.Error(broken)
	}
}

func TestPointersCanBeKeptRaw(t *testing.T) {
	t.Parallel()
	p := program(t, summing)
	for configuration, want := range map[string]string{
		"":                                    "fn peek(p: Option<&i32>)",
		"[pointers.assert]\n'peek.p' = 'raw'": "fn peek(p: *mut i32)",
		"[style]\ninfer_pointers = false":     "fn peek(p: *mut i32)",
	} {
		if code := ownCode(translate(t, p, configuration)); !strings.Contains(code, want) {
			t.Errorf("%q gives no %q in:\n%s", configuration, want, code)
		}
	}
}

func TestWrongWordsAreLocatedErrors(t *testing.T) {
	t.Parallel()
	p := program(t, summing)
	for line, want := range map[string]string{
		`assert."checksum.bytes" = "text"`:     "names no parameter",
		`assert."checksum.size" = "reference"`: "is no pointer",
		`assert."checksum.data" = "slice(n)"`:  "no integer parameter or member 'n'",
		`assert."checksum.data" = "array"`:     "is no claim",
		`assert."checksum.data" = "reference"`: "used as an array",
		`assert."peek.p" = "text"`:             "does not point to characters",
		`assert."peek.p" = "reference"`:        "is given null",
		`assert."peek.p" = "optional owner"`:   "only borrows",
		`assert."twice.a" = "reference"`:       "same pointer twice",
		`allocators.grab = "free"`:             "no function 'grab'",
		`allocators.peek = ""`:                 "returns no pointer",
		`alocators = {}`:                       "allocators",
	} {
		var diags diag.List
		o := options(t, p, "[pointers]\n\n"+line, &diags)
		if !diags.HasErrors() {
			project, err := driver.Load(o, &diags)
			if err != nil {
				t.Fatal(err)
			}
			driver.Translate(project, o, &diags)
		}
		var said strings.Builder
		if err := diags.Render(&said, false); err != nil {
			t.Fatal(err)
		}
		if !diags.HasErrors() || !strings.Contains(said.String(), "xlate.toml:3:") ||
			!strings.Contains(said.String(), want) {
			t.Errorf("%s: want %q at its line, got:\n%s", line, want, &said)
		}
	}
}

func TestTheReportRanksCauses(t *testing.T) {
	t.Parallel()
	report := translate(t, program(t, hidden+`
		static int third(int *c) { return c[2]; }
		static int second(int *b) { return b[1] + third(b); }
		static int first(int *a) { return a[0] + second(a); }
		static int get(int *safe) { return *safe; }
		int main(void) {
			int n[3] = {0}, m = 0;
			int *origin = hidden(n);
			return first(origin) + get(&m);
		}`), "").Pointers
	if top := report.Causes[0]; report.Safe != 1 || top.Pointers < 4 || !strings.Contains(top.Pos.String(), "test.c:") {
		t.Errorf("%d are safe, and the first cause is %+v", report.Safe, top)
	}
}
