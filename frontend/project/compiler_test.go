package project

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"xlate/frontend/gnu"
	"xlate/support/diag"
)

// loadCommands loads a database of commands for a.c, and gives the first unit and all messages.
func loadCommands(t *testing.T, commands ...string) (Unit, string) {
	t.Helper()
	var entries []string
	for _, command := range commands {
		entries = append(entries, fmt.Sprintf(`{"directory": ".", "file": "a.c", "command": "%s -c a.c"}`, command))
	}
	if err := os.WriteFile("db.json", []byte("["+strings.Join(entries, ",")+"]"), 0o600); err != nil {
		t.Fatal(err)
	}
	var diags diag.List
	p, err := Load(Input{Database: "db.json"}, &diags)
	if err != nil {
		return Unit{}, "error: " + err.Error()
	}
	var messages strings.Builder
	for _, d := range diags.Sorted() {
		messages.WriteString(d.Text + "\n")
	}
	return p.Units[0], messages.String()
}

func wrapper(t *testing.T, name, flags string) {
	if err := os.WriteFile(name, []byte("#!/bin/sh\nexec gcc "+flags+" \"$@\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
}

func TestNoFlagIsDroppedInSilence(t *testing.T) {
	inFolder(t, "a.c", "")
	wrapper(t, "cc32", "-mx32")
	wrapper(t, "trapping", "-ftrapv")
	for command, want := range map[string]string{
		"cc -O2 -coverage -mllvm -inline-threshold=9 --target=x86_64-pc-linux-gnu -fno-trapv -Wl,-z,now": "",
		"ccache gcc -march=haswell -ffp-contract=off -O2 -fPIC -fno-omit-frame-pointer":                  "",

		"cc -ffast-math":                "-ffast-math is not followed: the translation keeps to IEEE",
		"cc -O2 -march=haswell":         "fuses products and sums",
		"cc -fmade-up":                  "-fmade-up is unknown",
		"cc -Xclang -made-up":           "-made-up is unknown",
		"cc -Wl,-O1,--version-script=v": "-Wl,--version-script=v is not followed",
		"cc -Xlinker --wrap=malloc":     "error: db.json: entry 1: a.c: the compiler flag -Wl,--wrap=malloc changes",
		"cc -mfpmath=387":               "not supported: it computes with excess precision",
		"./cc32":                        "cc32` builds for a platform that is not supported",
		"./trapping":                    "adds a flag of its own: the compiler flag -ftrapv",
		"absent-cc":                     "absent-cc is not installed, so cc is asked instead",
		"m68k-none-elf-gcc":             "only it knows its platform",
	} {
		if _, got := loadCommands(t, command); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s\n gave %s\n want %s", command, got, want)
		}
	}
	if _, got := loadCommands(t, "cc -Ione", "cc -Itwo"); !strings.Contains(got, "listed twice with different flags") {
		t.Errorf("a file with two commands gave %q", got)
	}
}

func TestTheDatabasesCompilerIsAsked(t *testing.T) {
	inFolder(t, "a.c", "")
	wrapper(t, "old", "-std=c99 -funsigned-char -fvisibility=hidden")
	u, messages := loadCommands(t, "./old -Wall -Xclang -include -Xclang x.h -MD -MF a.d -o a.o -lm")
	expect(t, fmt.Sprint(u.Std, u.UnsignedChar, u.Hidden, u.Preprocess.Includes, u.Flags, messages),
		"c99true true [x.h] [-std=c99 -Wall -include x.h]")
}

func TestFlagsInCCCount(t *testing.T) {
	inFolder(t, "a.c", "FROM_CC __CHAR_UNSIGNED__")
	t.Setenv("CC", "gcc -DFROM_CC=7 -funsigned-char")
	_, text := expanded(t, Input{Files: []string{"a.c"}})
	expect(t, text, "a.c: 7 1\n")
	t.Setenv("CC", "gcc -mx32")
	if _, err := Load(Input{Files: []string{"a.c"}}, &diag.List{}); err == nil {
		t.Error("a platform with other layouts is accepted")
	}
}

func TestEveryFlagOfGCCIsInTheTable(t *testing.T) {
	help, err := exec.Command("gcc", "--help=common", "--help=c", "--help=optimizers", "--help=target").Output()
	if err != nil {
		t.Fatal(err)
	}
	listed := regexp.MustCompile(`(?m)^  (-[fm][-\w.]+)`).FindAllSubmatch(help, -1)
	if len(listed) < 500 {
		t.Fatalf("gcc lists only %d flags", len(listed))
	}
	for _, match := range listed {
		if gnu.Flag(string(match[1])).Treatment == gnu.Unknown {
			t.Errorf("%s is in no table", match[1])
		}
	}
}
