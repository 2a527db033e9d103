package macro

import (
	"slices"
	"strings"
	"testing"

	"xlate/semantic/ir"
)

func TestQuotedBodyIsCutOnlyBetweenStatements(t *testing.T) {
	m := &ir.Macro{Body: strings.Fields(`for ( ; ; ) f ( ) ; s = ";" ;`), BodyText: `for (;;) f(); s = ";";`}
	if got, want := statementsOf(m), []string{"for (;;) f();", `s = ";";`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
