package pointers

import (
	"reflect"
	"slices"
	"testing"
)

// SkipBodyChecks breaks the analysis for the rest of a test: it no longer checks borrows and moves.
func SkipBodyChecks(t *testing.T) {
	whole := round
	t.Cleanup(func() { round = whole })
	round = slices.DeleteFunc(slices.Clone(round), func(check func(*model)) bool {
		return reflect.ValueOf(check).Pointer() == reflect.ValueOf((*model).checkBodies).Pointer()
	})
}
