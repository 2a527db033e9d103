package driver

import (
	"path"
	"strings"

	"github.com/kballard/go-shellquote"

	"xlate/internal/report"
	"xlate/semantic/ir"
	"xlate/semantic/macro"
	"xlate/support/diag"
	"xlate/support/source"
)

// Report gathers the facts of a run.
func Report(translations []*Translation, target string, diags *diag.List) report.Report {
	r := report.Report{Target: target, Build: shellquote.Join(translations[0].Build.Command...)}
	var names []string
	listed := map[*source.File]bool{}
	for _, t := range translations {
		names = append(names, t.Name)
		for _, file := range t.Sources {
			if !listed[file] {
				r.Sources = append(r.Sources,
					report.File{Path: file.Path, Text: strings.TrimPrefix(file.Text, "\ufeff")})
			}
			listed[file] = true
		}
		for _, file := range t.Output.Files {
			r.Outputs = append(r.Outputs, report.File{Path: path.Join(t.Folder, file.Path), Text: file.Text})
		}
		reportPlaces(&r, t, listed)
		for _, v := range t.Verdicts {
			r.Macros = append(r.Macros, reportMacro(v))
		}
		reportPointers(&r, t.Pointers)
		for _, remark := range t.Remarks {
			r.Messages = append(r.Messages,
				report.Message{Severity: "note", Text: remark.Text, Source: placeOf(remark.Pos)})
		}
	}
	r.Name = strings.Join(names, ", ")
	for _, d := range diags.Sorted() {
		r.Messages = append(r.Messages,
			report.Message{Severity: d.Severity.String(), Text: d.Text, Source: placeOf(d.Pos)})
	}
	return r
}

func reportPlaces(r *report.Report, t *Translation, own map[*source.File]bool) {
	for _, place := range t.Output.Places {
		info := place.Symbol.Info()
		if !own[info.Pos.File] || info.Invented && kindOf(place.Symbol) != "type" {
			continue
		}
		r.Declarations = append(r.Declarations, report.Declaration{
			Name: info.Name, Kind: kindOf(place.Symbol), Source: placeOf(info.Pos),
			Output: report.Place{File: path.Join(t.Folder, place.Path), Line: place.Line},
		})
		if place.Name != info.Name && !info.Invented {
			r.Renames = append(r.Renames, report.Rename{From: info.Name, To: place.Name, Source: placeOf(info.Pos)})
		}
	}
}

func reportMacro(v macro.Verdict) report.Macro {
	m := report.Macro{Name: v.Macro.Name, Source: placeOf(v.Macro.Pos), Uses: v.Uses, Rule: string(v.Rule)}
	for _, rule := range v.Extended {
		m.Rule += ", " + string(rule)
	}
	switch {
	case v.Rule != "" && v.Kept >= v.Uses:
		m.Verdict = "kept"
	case v.Rule != "" && v.Kept > 0:
		m.Verdict = "partly kept"
	case v.Uses == 0:
		m.Verdict = "unused"
	default:
		m.Verdict = "expanded"
	}
	if v.Refusal != nil {
		m.Reason = v.Refusal.Reason
		if v.Refusal.At.File != nil {
			m.Reason += " (" + v.Refusal.At.String() + ")"
		}
	}
	return m
}

func kindOf(s ir.Symbol) string {
	if s.Info().Origin != nil {
		return "macro"
	}
	switch s.(type) {
	case *ir.Func:
		return "function"
	case *ir.Var:
		return "variable"
	case *ir.Const:
		return "constant"
	case *ir.Macro:
		return "macro"
	}
	return "type"
}

func placeOf(pos source.Pos) report.Place {
	if pos.File == nil {
		return report.Place{}
	}
	line, _ := pos.LineCol()
	return report.Place{File: pos.File.Path, Line: line}
}
