package rewrite

import (
	"slices"
	"strings"

	"xlate/frontend/project"
	"xlate/support/source"
)

// The flags of the messages that say a file is no C++. They count only in a file that had none.
const (
	compatWarning  = "-Wc++-compat"
	cplusplusError = "C++"
)

func isHeader(path string) bool { return !strings.HasSuffix(path, ".c") }

// compileAsCPlusPlus gives the errors in a unit's own headers, when C++ includes them as the unit does. Where no C++
// compiler is installed there are none, and compatWarning has to do.
func (w *Workspace) compileAsCPlusPlus(unit int, text version) []message {
	facts := w.Current.units[unit]
	if !slices.ContainsFunc(facts.own, func(file *source.File) bool { return isHeader(file.Abs) }) {
		return nil
	}
	withoutCode := func(path, current string) string {
		if path == facts.main.Abs && !w.project.Units[unit].Header {
			return w.directivesOf(path)
		}
		return text(path, current)
	}
	messages, _ := w.runCompiler(unit, withoutCode, []string{"-fsyntax-only", "-w", "-x", "c++"})
	messages = slices.DeleteFunc(messages, func(m message) bool { return !isHeader(m.at.path) })
	for i := range messages {
		messages[i].flag, messages[i].text = cplusplusError, messages[i].text+" [as C++]"
	}
	return messages
}

// directivesOf gives a file of the current version without its code.
func (w *Workspace) directivesOf(path string) string {
	file, outline := w.Current.cache.Outline(path)
	var text strings.Builder
	for _, d := range outline.Directives {
		text.WriteString(file.Text[d.Pos.Off:d.EndOffset] + "\n")
	}
	return text.String()
}

// excusesFile tells whether a message of the current version shows that its file is not meant to be C++.
func (m message) excusesFile(unit project.Unit) bool {
	return m.flag == cplusplusError || m.flag == compatWarning && !slices.Contains(warningFlags(unit), compatWarning)
}

func (m message) anywhereInFile() warning { return warning{place{path: m.at.path}, m.flag} }

func (d *Draft) touchesHeader(unit *unitFacts) bool {
	return slices.ContainsFunc(unit.own, func(f *source.File) bool {
		return d.oldLines[f.Abs] != nil && isHeader(f.Abs)
	})
}
