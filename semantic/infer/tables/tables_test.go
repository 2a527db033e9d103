package tables_test

import (
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/difftest"
)

// The program is run beside gcc's build with all the others of its folder.
func TestOnlyPointersWithoutNegativeIndexesBecomeTables(t *testing.T) {
	p := difftest.New(t, "indexed", "../../../testdata/programs/indexed-pointers.c")
	code := func(inferring bool) (text string) {
		options := p.Options(registry.Find("ada"))
		options.Config.Style.InferPointers = inferring
		for _, file := range difftest.Translate(t, options).Output.Files {
			text += file.Text
		}
		return text
	}
	with := code(true)
	for _, form := range []string{
		"values (j) := values (j - 1);", "cells : cell_Table_U32_Ptr;", "totals : long_Table_U64_Ptr",
		"free (totals);", "Elem (middle, -reach).all", "Elem (end_Arg, Steps (back - 1)).all",
		"Elem (second, ", "others_Field : row_Ptr;",
	} {
		if !strings.Contains(with, form) {
			t.Errorf("the translation lacks %q", form)
		}
	}
	if strings.Contains(code(false), "_Table") {
		t.Error("there are tables without infer_pointers")
	}
}
