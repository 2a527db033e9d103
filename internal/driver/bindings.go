package driver

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"xlate/frontend/project"
	"xlate/internal/config"
	"xlate/semantic/bind"
	"xlate/semantic/ir"
	"xlate/semantic/target"
	"xlate/support/diag"
	"xlate/support/source"
)

func isSource(u project.Unit) bool { return !u.Header }

// prepareBindings makes every header that is named, or lies under a folder of --bind, the library's own in all units.
func prepareBindings(p *project.Project, o Options) error {
	sources := slices.ContainsFunc(p.Units, isSource)
	switch {
	case sources && (len(o.Bind) > 0 || o.Namespace != ""):
		return &project.UsageError{Text: "--bind and --namespace are for bindings: give only headers"}
	case o.Namespace != "" && o.Generator != nil && o.Generator.Target().Has(target.Preprocessor):
		return &project.UsageError{Text: "C has no namespaces, so this target takes no --namespace"}
	case sources:
		return nil
	}
	own := slices.Clone(o.Bind)
	for _, dir := range o.Bind {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return &project.UsageError{Text: fmt.Sprintf("--bind %s: there is no such folder", dir)}
		}
	}
	for _, u := range p.Units {
		own = append(own, u.Path)
	}
	for i := range p.Units {
		p.Units[i].Preprocess.Own = own
	}
	return nil
}

// refuseEmptyBindings reports headers that declare nothing themselves, as an umbrella header does.
func refuseEmptyBindings(p *ir.Program, diags *diag.List) {
	if p.Kind != ir.Bindings {
		return
	}
	var first source.Pos
	var folders []string
	counts := map[string]int{}
	for _, m := range p.Modules[1:] {
		first = cmp.Or(first, source.Pos{File: m.File})
		for _, d := range m.Decls {
			if macro, ok := d.Symbol.(*ir.Macro); d.Symbol != nil && (!ok || len(macro.Body) > 0 && !isGuard(macro)) {
				return
			}
			if d.Include != nil && !d.Include.Own {
				folder := filepath.Dir(d.Include.File.Abs)
				folders = append(folders, folder)
				counts[folder]++
			}
		}
	}
	advice := "name the headers that hold the declarations, with the -D flags that they need"
	if len(folders) > 0 {
		folder := slices.MaxFunc(folders, func(a, b string) int { return counts[a] - counts[b] })
		advice = "to bind the headers that it includes, pass their folder, as in --bind " + folder
	}
	diags.Errorf(first, "the bindings would be empty, as this header declares nothing itself; %s", advice)
}

func isGuard(m *ir.Macro) bool {
	tested := func(mention ir.Mention) bool { return mention.Kind == ir.InCondition && mention.Pos.Off < m.Start }
	return m.BodyText == "1" && slices.ContainsFunc(m.Mentions, tested)
}

// shapeBindings applies [bindings] and --namespace.
func (b *builder) shapeBindings(t *Translation, diags *diag.List) {
	c, language := b.options.Config.Bindings, b.options.Generator.Target()
	if t.Program.Kind != ir.Bindings {
		return
	}
	if language.Has(target.Preprocessor) {
		if !reflect.DeepEqual(c, config.Bindings{}) {
			diags.Warnf(source.Pos{}, "[bindings] has no effect on this target, which keeps a header whole")
		}
		return
	}
	options := bind.Options{
		Namespace: b.options.Namespace, Allow: c.Allow, Deny: c.Deny, StripPrefixes: c.StripPrefixes,
		Variadics: slices.Sorted(maps.Keys(c.Variadics)), NativeSize: c.NativeSize, AtRunTime: c.RunTime,
		Absent: b.absentSymbols,
	}
	for i, g := range slices.Concat(c.Enums, c.Flags) {
		options.Groups = append(options.Groups,
			bind.Group{Name: g.Name, Flags: i >= len(c.Enums), Constants: g.Constants, UsedBy: g.UsedBy})
	}
	t.Remarks = append(t.Remarks, bind.Shape(t.Program, language, t.Verdicts, options, diags)...)
}

// checkNamespace refuses a name that the target had to change, since clients could not reach the library by it.
func checkNamespace(t *Translation, diags *diag.List) {
	if home := t.Program.Binding.Namespace; home != nil && !strings.EqualFold(t.Output.NameOf(home), home.Name) {
		diags.Errorf(source.Pos{}, "--namespace %s: the language keeps that name for itself; choose another", home.Name)
	}
}

// libraries gives those that the output links to.
func (b *builder) libraries(p *ir.Program) []string {
	if p.Binding.Loader != nil {
		return []string{"dl"}
	}
	libs := b.project.Libs
	for s := range p.System.Symbols {
		// A macro may call a function of libc that its header leaves to the caller, such as floor.
		if f, ok := s.(*ir.Func); ok && f.Yields && len(libs) > 0 && !slices.Contains(libs, "m") {
			libs = append(slices.Clip(libs), "m")
		}
	}
	return libs
}

// foldingTarget is the target for which macros become declarations. Under a namespace, where no client knows it as a
// constant, a pointer that would cost code at the start becomes a function instead.
func (b *builder) foldingTarget() target.Target {
	language := b.options.Generator.Target()
	if writable := language.Constant; b.options.Namespace != "" && language.CostlyPointers {
		language.Constant = func(e ir.Expr) bool { return !ir.IsPointer(e.Type()) && (writable == nil || writable(e)) }
	}
	return language
}
