package pointers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"xlate/backends/registry"
	"xlate/internal/difftest"
	"xlate/internal/driver"
	"xlate/support/diag"
)

var modeTargets = []string{"ada", "pascal"}

func translateTo(t *testing.T, p *difftest.Program, language, configuration string) *driver.Translation {
	t.Helper()
	o := options(t, p, configuration, &diag.List{})
	o.Generator = registry.Find(language)
	return difftest.Translate(t, o)
}

// The program is run beside gcc's build with all the others of its folder.
func TestModes(t *testing.T) {
	p := difftest.New(t, "modes", "../../../testdata/programs/parameter-modes.c")
	headings := map[string][]string{
		"ada": {
			"point : in out point", "to : in out int", "shown : state_Type", "cleared : in out ", "terms : int_Array",
			"cells : in out int_Array", "letters : in out char_Array",
		},
		"pascal": {
			"var point: ", "var number: Int32", "constref shown: ", "var cleared: ", "constref terms: array of Int32",
			"var cells: array of Int32", "var letters: array of ",
		},
	}
	for _, language := range modeTargets {
		translation := translateTo(t, p, language, "")
		with, without := ownCode(translation), ownCode(translateTo(t, p, language, "[style]\ninfer_pointers = false\n"))
		for _, heading := range headings[language] {
			if !strings.Contains(with, heading) {
				t.Errorf("%s lacks %q", language, heading)
			}
		}
		if array := headings[language][4]; strings.Contains(without, array) {
			t.Errorf("%s has %q without infer_pointers", language, array)
		}
		var raw []string
		for _, cause := range translation.Pointers.Causes {
			raw = append(raw, cause.Subject)
		}
		for _, subject := range strings.Fields(`both.a beside_global.p keep.p is_same.p has_member.p unless.p
			peek_or_set.p give_up.p finish.p second.t before.p shift.to`) {
			if !slices.Contains(raw, subject) {
				t.Errorf("%s reports no cause for %s", language, subject)
			}
		}
	}
}

func TestRawAssertionKeepsAccessValue(t *testing.T) {
	p := difftest.New(t, "modes", "../../../testdata/programs/parameter-modes.c")
	code := ownCode(translateTo(t, p, "pascal", "[pointers.assert]\n\"shout.letters\" = \"raw\"\n"))
	if strings.Contains(code, "var letters") {
		t.Error("the parameter has a mode")
	}
}

func TestRandomProgramsWithModes(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seedCount; seed++ {
		language := modeTargets[seed%2]
		t.Run(fmt.Sprint(language, seed), func(t *testing.T) {
			t.Parallel()
			p := program(t, randomProgram(seed))
			translation := translateTo(t, p, language, "")
			p.Compare(t, translation)
			if report := translation.Pointers; report.Safe == 0 || report.Raw == 0 {
				t.Errorf("%d parameters have modes and %d are raw; the test needs both", report.Safe, report.Raw)
			}
		})
	}
}
