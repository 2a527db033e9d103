// Package report describes a translation, as JSON or as one self-contained HTML page.
package report

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"strings"
)

// Version is the format of the JSON report. It changes when a field changes its meaning or goes.
const Version = 1

// Report holds the facts. Both formats have all of them.
type Report struct {
	Generator    string        `json:"generator"`
	Version      int           `json:"version"`
	Name         string        `json:"name"`
	Target       string        `json:"target"`
	Build        string        `json:"build"` // the command that builds the output
	Sources      []File        `json:"sources"`
	Outputs      []File        `json:"outputs"`
	Declarations []Declaration `json:"declarations"`
	Macros       []Macro       `json:"macros"`
	Renames      []Rename      `json:"renames"`
	Messages     []Message     `json:"messages"`
	Pointers     Pointers      `json:"pointers"`
	Options      []Option      `json:"options"`
}

// Option is a macro that conditionals test.
type Option struct {
	Name   string `json:"name"`
	Lines  int    `json:"lines"` // in all the branches that it has a say in
	Tests  int    `json:"tests"`
	Varied bool   `json:"varied"`
	Source Place  `json:"source"` // of the first test
}

// Pointers counts the declared pointers of a target that gives them kinds.
type Pointers struct {
	Safe      int     `json:"safe"`
	Raw       int     `json:"raw"`
	Stretches int     `json:"stretches"` // the runs of statements for which a raw one is borrowed
	Causes    []Cause `json:"causes"`    // the one that costs most first
}

// Cause says why a pointer is raw.
type Cause struct {
	Subject  string `json:"subject"`
	Reason   string `json:"reason"`
	Pointers int    `json:"pointers"` // how many could turn safe without it
	Source   Place  `json:"source"`
}

// File is a C file or a generated one.
type File struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// Place is a line of a File, counted from 1.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Declaration links a C declaration to its translation.
type Declaration struct {
	Name   string `json:"name"`
	Kind   string `json:"kind"`
	Source Place  `json:"source"`
	Output Place  `json:"output"`
}

// Macro says what became of a macro, and why.
type Macro struct {
	Name    string `json:"name"`
	Source  Place  `json:"source"`
	Uses    int    `json:"uses"`
	Verdict string `json:"verdict"`
	Rule    string `json:"rule"`
	Reason  string `json:"reason"`
}

// Rename is a name that is not spelled as in C.
type Rename struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Source Place  `json:"source"`
}

// Message is a warning, a note on a decision, or an error that --keep-going passed over.
type Message struct {
	Severity string `json:"severity"`
	Text     string `json:"text"`
	Source   Place  `json:"source"`
}

//go:embed page.html
var page string

// CheckPath tells whether path names a format that Encode knows.
func CheckPath(path string) error {
	if ext := strings.ToLower(filepath.Ext(path)); ext != ".html" && ext != ".json" {
		return fmt.Errorf("the report's name must end in .html or .json, unlike %q", path)
	}
	return nil
}

// Replaceable tells whether path is free, empty or an earlier report.
func Replaceable(path string) bool {
	data, err := os.ReadFile(path)
	head := string(data[:min(len(data), 200)])
	return err != nil || head == "" || strings.Contains(head, `"generator": "xlate"`) ||
		strings.Contains(head, `<meta name="generator" content="xlate">`)
}

// Encode gives the report in the format that the extension of path names.
func (r Report) Encode(path string) ([]byte, error) {
	r.Generator, r.Version = "xlate", Version
	r.Declarations, r.Macros = orEmpty(r.Declarations), orEmpty(r.Macros)
	r.Renames, r.Messages = orEmpty(r.Renames), orEmpty(r.Messages)
	r.Pointers.Causes, r.Options = orEmpty(r.Pointers.Causes), orEmpty(r.Options)
	var out bytes.Buffer
	var err error
	if strings.EqualFold(filepath.Ext(path), ".json") {
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", " ")
		err = encoder.Encode(r)
	} else {
		err = template.Must(template.New("page").Parse(page)).Execute(&out, r)
	}
	return out.Bytes(), err
}

// orEmpty makes an empty list come out as [] rather than null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
