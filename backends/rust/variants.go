package rust

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/backends/rust/features"
	"xlate/backends/rust/tidy"
	"xlate/backends/variants"
)

// Choose implements variants.Generator.
func (Generator) Choose(build backends.Build, options []variants.Option, c variants.Combination) backends.Build {
	if symbols := c.Symbols(options); symbols != nil {
		flags := []string{"--features", strings.Join(symbols, ",")}
		build.Command, build.Quick = slices.Concat(build.Command, flags), slices.Concat(build.Quick, flags)
	}
	return build
}

// Merge implements variants.Generator.
func (Generator) Merge(p *variants.Project) ([]backends.File, error) {
	return p.Each(func(path string) (string, error) {
		if path == "Cargo.toml" {
			return mergeManifests(p, path)
		} else if !strings.HasSuffix(path, ".rs") {
			return p.Common(path)
		}
		if path == "build.rs" {
			p.Edit(path, func(text string, _ map[string]string) string { return cmp.Or(text, "fn main() {}\n") })
		}
		text := features.Merge(p, path)
		if path == "src/main.rs" || path == "src/lib.rs" {
			text += refusals(p)
		}
		text, _ = tidy.Format(text, p.LineWidth)
		return text, nil
	})
}

func refusals(p *variants.Project) (text string) {
	refuse := func(condition, message string) {
		text += "\n#[cfg(" + condition + ")]\ncompile_error!(\"" + escaped(message, '"', true) + "\");\n"
	}
	for _, o := range p.Options {
		if o.Values != nil {
			refuse(features.Logic.Clash(o, features.Enabled), "choose only one of "+strings.Join(o.Symbols(), ", "))
		}
	}
	for _, r := range p.Refusals {
		refuse(features.Logic.Spell(r.When, p.Options), r.Message)
	}
	return text
}

var lintSetting = regexp.MustCompile(`^(#|\[lints\.|\w+ = "allow")`)

// mergeManifests declares the features, and allows each lint that any combination does.
func mergeManifests(p *variants.Project, path string) (text string, err error) {
	pieces, rows := p.Merge(path, func(text string, _ variants.Set) []*variants.Piece {
		return variants.Lines(text, nil)
	})
	for _, piece := range pieces {
		line := piece.Frame[0]
		if piece.In != rows && !lintSetting.MatchString(line) {
			return "", variants.Unmergeable(path)
		}
		if piece.BlankBefore {
			text += "\n"
		}
		if piece.In == rows || !strings.Contains(text, "\n"+line) {
			text += line
		}
	}
	const title = "\n[features]\n"
	if !strings.Contains(text, title) {
		text += title
	}
	table := title
	for _, o := range p.Options {
		for _, symbol := range o.Symbols() {
			if symbol == "default" {
				return "", errors.New("cannot vary default: Cargo keeps that name for itself")
			}
			table += symbol + " = []\n"
		}
	}
	return strings.Replace(text, title, table, 1), nil
}
