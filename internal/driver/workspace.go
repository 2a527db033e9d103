package driver

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xlate/backends"
	"xlate/frontend/captured"
	"xlate/frontend/cpp"
	"xlate/frontend/project"
	"xlate/semantic/ir"
	"xlate/semantic/symtab"
	"xlate/semantic/workspace"
	"xlate/support/diag"
	"xlate/support/source"
)

// wholeBuild reads a capture, and finds out what the workspace is made of.
type wholeBuild struct {
	*project.Capture
	project *project.Project
	options Options
	cache   *cpp.Cache
	diags   *diag.List

	objects  []*buildObject // for each of the capture's; those that are alike are one
	byPlan   map[*workspace.Object]*buildObject
	copies   map[string]int    // how often each source is read
	restored map[string]string // the texts of the sources that the capture holds, by path
	api      *symtab.API
	outside  map[string]map[string]bool // the names in each library from outside the build

	plan    *workspace.Plan
	leftOut []string // the sources that no product needs
}

// buildObject is an object with what reading it gave. Its faults count only if some product takes it.
type buildObject struct {
	*workspace.Object
	captured captured.Object
	source   project.Source
	stays    bool // it is not to be translated
	surveyed surveyed
	turn     *turn // nil if it is read in full
	faults   diag.List
	unknown  bool // nothing tells what it defines
}

// translateBuild makes one workspace of a capture.
func translateBuild(b *builder, diags *diag.List) []*Translation {
	b.name = cmp.Or(b.options.Name, stem(b.project.Capture.Directory+"."))
	t := b.translate(nil, diags)
	if t != nil {
		return []*Translation{t}
	}
	return nil
}

// read gives the job's units, or nil after errors.
func (b *builder) read(diags *diag.List) (units []surveyed) {
	if b.project.Capture == nil {
		return readUnits(b.units, b.cache, b.options, diags)
	}
	b.units = nil
	Guard(source.Pos{}, "reading the capture", diags, func() {
		b.build, units = readBuild(b.project, b.cache, b.options, diags)
	})
	for _, u := range units {
		b.units = append(b.units, u.input)
	}
	return units
}

// readBuild gives the units that the workspace needs, or nil after errors.
func readBuild(p *project.Project, cache *cpp.Cache, o Options, diags *diag.List) (*wholeBuild, []surveyed) {
	w := &wholeBuild{
		Capture: p.Capture, project: p, options: o, cache: cache, diags: diags, copies: map[string]int{},
		byPlan: map[*workspace.Object]*buildObject{}, outside: map[string]map[string]bool{},
		restored: map[string]string{},
	}
	if !usePlatform(p.Units, diags) {
		return w, nil
	}
	if ir.Platform.Bare {
		diags.Errorf(source.Pos{}, "a workspace needs an operating system, and %s has none", ir.Platform.Name)
		return w, nil
	}
	distinct := w.findObjects()
	order := w.readAll(distinct)
	var units []surveyed
	for _, each := range distinct {
		w.byPlan[each.Object] = each
		if each.unknown {
			w.report(each)
		} else if each.surveyed.unit != nil {
			units = append(units, each.surveyed)
		}
	}
	if units != nil {
		w.api = FindAPI(unitsOf(units), units[0].input, cache, o, diags)
	}
	if diags.HasErrors() {
		return w, nil
	}
	links := w.startPrograms(w.links())
	if !diags.HasErrors() {
		w.nameProducts(links)
		w.plan = workspace.NewPlan(links, w.again)
		w.fillGaps(order)
		units = w.taken(distinct)
	}
	if diags.HasErrors() {
		return w, nil
	}
	w.objects, w.byPlan = nil, nil // linking frees what it merges away only if nothing else holds it
	return w, units
}

// readAll gives the objects in the order of their turns.
func (w *wholeBuild) readAll(objects []*buildObject) (ordered []*buildObject) {
	inputs := make([]project.Unit, len(objects))
	for i, o := range objects {
		inputs[i] = o.source.Unit
	}
	for _, i := range readInTurns(inputs, w.cache, w.options, func(i int, t *turn) {
		if !objects[i].stays {
			objects[i].turn = t
		}
		w.read(objects[i])
	}) {
		ordered = append(ordered, objects[i])
	}
	return ordered
}

// fillGaps reads again the units of the plan that left declarations to one which it does not take.
func (w *wholeBuild) fillGaps(ordered []*buildObject) {
	taken, covered := map[*workspace.Object]bool{}, coverage{}
	for _, o := range w.plan.Objects() {
		taken[o] = true
	}
	for _, o := range ordered {
		if !taken[o.Object] || o.turn == nil || o.surveyed.unit == nil {
			continue
		}
		if covered.add(o.turn) {
			whole := readUnit(o.source.Unit, nil, w.cache, w.options, &o.faults)
			if whole.unit != nil {
				*o.Unit = *whole.unit
			}
		}
	}
}

func (w *wholeBuild) inAPI(name string) bool { return w.api == nil || w.api.Declares(name) }

// findObjects makes one of the objects compiled alike from one source, as for a static and a shared library.
func (w *wholeBuild) findObjects() (distinct []*buildObject) {
	stays, times := w.staying(), map[string]int{}
	for i, o := range w.Objects {
		each := &buildObject{captured: o, source: w.Sources[i], stays: stays[i] || o.Foreign}
		if o.Text != nil {
			w.restore(each)
		}
		w.objects = append(w.objects, each)
		times[o.Source()]++
	}
	keys := make([]string, len(w.objects))
	indices := make([]int, len(w.objects))
	for i := range indices {
		indices[i] = i
	}
	backends.Each(indices, w.options.jobs(), func(i int) {
		keys[i] = fmt.Sprint(i)
		if o := w.objects[i]; !o.captured.Foreign && o.source.Fault == nil && times[o.captured.Source()] > 1 {
			keys[i] = cmp.Or(w.meaning(o.source.Unit), keys[i])
		}
	})
	first := map[string]*buildObject{}
	for i, o := range w.objects {
		if same := first[keys[i]]; same != nil {
			same.source.Unit.Hidden = same.source.Unit.Hidden || o.source.Unit.Hidden
			same.stays, w.objects[i] = same.stays || o.stays, same
			continue
		}
		first[keys[i]], distinct = o, append(distinct, o)
		o.source.Unit.Preprocess.Copy = w.copies[o.captured.Source()]
		w.copies[o.captured.Source()]++
	}
	return distinct
}

// restore gives a source that the build removed or rewrote a path at which it can be read. It cannot stay C.
func (w *wholeBuild) restore(o *buildObject) {
	path, text := o.captured.Source(), string(o.captured.Text)
	for w.restored[path] != text && (w.restored[path] != "" || exists(path)) {
		path = strings.TrimSuffix(path, ".c") + "_.c"
	}
	w.cache.Overlay(path, text)
	w.restored[path], o.source.Unit.Path, o.captured.Foreign = text, path, o.stays
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// meaning is the same for two compiles that give the same code. It is empty if preprocessing fails.
func (w *wholeBuild) meaning(unit project.Unit) string {
	tokens := cpp.Preprocess(w.cache, unit.Path, unit.Preprocess, &diag.List{})
	if tokens == nil {
		return ""
	}
	sum := sha256.New()
	defer w.cache.Recycle(tokens)
	_, _ = fmt.Fprintln(sum, tokens.Main.Abs, unit.Std, unit.UnsignedChar, unit.GNUInline, hasCommons(unit))
	for _, token := range tokens.Tokens {
		_, _ = fmt.Fprintln(sum, token.Text) // a hash cannot fail
	}
	return string(sum.Sum(nil))
}

func hasCommons(unit project.Unit) bool {
	return slices.Index(unit.Flags, "-fcommon") > slices.Index(unit.Flags, "-fno-common")
}

// staying tells which objects the user keeps in C: those that --keep-c names, and those that the files, if any, do not.
func (w *wholeBuild) staying() []bool {
	named := func(choices []string) []bool {
		chosen := make([]bool, len(w.Objects))
		for _, choice := range choices {
			found := w.objectsNamed(choice)
			if found == nil {
				w.diags.Errorf(source.Pos{}, "%s is no source, folder, library or program of the capture", choice)
			}
			for _, i := range found {
				chosen[i] = true
			}
		}
		return chosen
	}
	stays, translated := named(w.options.KeepC), named(w.options.Files)
	for i := range stays {
		stays[i] = stays[i] || len(w.options.Files) > 0 && !translated[i]
	}
	return stays
}

func (w *wholeBuild) objectsNamed(choice string) (found []int) {
	for i, o := range w.Objects {
		if o.File != "" && project.Selects([]string{choice}, o.Source()) {
			found = append(found, i)
		}
	}
	for _, p := range w.Products {
		names := []string{filepath.Base(p.Output)}
		if name := "lib" + libraryName(p.Output); p.Kind != captured.Program {
			names = append(names, name, name+".so", p.Soname)
		}
		if slices.Contains(names, choice) || project.Selects([]string{choice}, p.Output) {
			found = append(found, w.members(p)...)
		}
	}
	return found
}

// members lists a product's objects, with those of the archives that it takes whole.
func (w *wholeBuild) members(p captured.Product) (found []int) {
	for _, in := range p.Inputs {
		if in.Object != nil {
			found = append(found, *in.Object)
		} else if in.Whole && in.Product != nil {
			found = append(found, w.members(w.Products[*in.Product])...)
		}
	}
	return found
}

// read describes an object by its source or by its object file, whichever is at hand and suits it better.
func (w *wholeBuild) read(o *buildObject) {
	if o.stays {
		w.readObjectFile(o)
	}
	if o.Object == nil && !o.captured.Foreign {
		w.readSource(o)
	}
	if o.Object == nil && !o.stays {
		w.readObjectFile(o)
	}
	if o.Object == nil {
		o.Object, o.unknown = &workspace.Object{}, true
	}
	o.Name = stem(cmp.Or(o.captured.File, o.captured.Member, o.captured.Output))
	if o.stays && !o.captured.Foreign {
		o.Unit, o.surveyed = nil, surveyed{}
		o.Kept = &ir.Kept{Source: o.captured.Source(), Flags: project.PortableFlags(o.captured)}
	}
}

func (w *wholeBuild) readSource(o *buildObject) {
	if o.source.Fault != nil {
		o.faults.Errorf(source.Pos{}, "%v", o.source.Fault)
		return
	}
	input := o.source.Unit
	Guard(source.Pos{}, "reading "+input.Path, &o.faults, func() {
		read := readUnit(input, o.turn, w.cache, w.options, &o.faults)
		if read.unit != nil && !o.faults.HasErrors() {
			o.surveyed, o.Object = read, workspace.Describe(read.unit, hasCommons(input))
		}
	})
}

func (w *wholeBuild) readObjectFile(o *buildObject) {
	data, err := o.captured.Read()
	if err == nil {
		o.Object, err = describeELF(data)
	}
	if !o.captured.Foreign {
		return
	}
	if err != nil {
		o.faults.Errorf(source.Pos{}, "cannot keep the object of %s: %v", o.describe(), err)
		return
	}
	o.Kept = &ir.Kept{Data: data}
	why := "is not C"
	if o.captured.Text != nil {
		why = "was removed or rewritten by the build"
	} else if o.captured.File == "" {
		why = "was not compiled from C while the build was captured"
	}
	o.faults.Warnf(source.Pos{}, "%s %s, so the workspace links a copy of the object file", o.describe(), why)
}

func (o *buildObject) describe() string {
	switch c := o.captured; {
	case c.File != "":
		return c.Source()
	case c.Member != "":
		return c.Output + "(" + c.Member + ")"
	}
	return o.captured.Output
}

func (w *wholeBuild) report(o *buildObject) {
	for _, d := range o.faults.Sorted() {
		w.diags.Add(d)
	}
	if o.faults.HasErrors() && !o.stays && !o.captured.Foreign {
		w.diags.Warnf(source.Pos{}, "--keep-c FILE leaves a file that cannot be translated in C")
	}
}

// again reads an object's source once more, as another file.
func (w *wholeBuild) again(o *workspace.Object) *workspace.Object {
	first := w.byPlan[o]
	second := &buildObject{captured: first.captured, source: first.source}
	second.source.Unit.Preprocess.Copy = w.copies[first.captured.Source()]
	w.copies[first.captured.Source()]++
	w.read(second)
	w.byPlan[second.Object] = second
	return second.Object
}

// startText is the main of a program whose own stays C.
const startText = `/* The program's own main is still in C. */
int kept_main(int argc, char **argv, char **envp) __asm__("` + ir.KeptMain + `");

int main(int argc, char **argv, char **envp)
{
    return kept_main(argc, argv, envp);
}
`

// startPrograms gives each program a translated main, or else leaves it out.
func (w *wholeBuild) startPrograms(links []*workspace.Link) (startable []*workspace.Link) {
	var renamed []*workspace.Object
	var start *workspace.Object
	for i, link := range links {
		if link.Product == nil || link.Product.Kind != ir.Executable {
			startable = append(startable, link)
			continue
		}
		main := workspace.Main(link, links[:i])
		if main == nil || main.Kept != nil && main.Kept.Data != nil {
			w.diags.Warnf(source.Pos{}, "%s is left out, as its main is not in C", w.Products[i].Output)
			continue
		}
		startable = append(startable, link)
		if main.Kept != nil {
			if start == nil {
				start = w.readStart()
			}
			link.Inputs, renamed = slices.Insert(link.Inputs, 0, workspace.Input{Object: start}), append(renamed, main)
		}
	}
	for _, o := range renamed {
		o.Kept.HasMain, o.Defines[ir.KeptMain] = true, workspace.Definition{Strength: workspace.Strong}
		delete(o.Defines, "main")
	}
	if !slices.ContainsFunc(startable, func(link *workspace.Link) bool { return link.Product != nil }) {
		w.diags.Errorf(source.Pos{}, "the capture has no program or library in C")
	}
	return startable
}

func (w *wholeBuild) readStart() *workspace.Object {
	o := &buildObject{captured: captured.Object{File: filepath.Join(w.Directory, "kept_start.c")}}
	if len(w.project.Units) > 0 {
		like := w.project.Units[0]
		o.source.Unit = project.Unit{Std: like.Std, Platform: like.Platform, Preprocess: cpp.Options{
			Predefined: like.Preprocess.Predefined, Std: like.Preprocess.Std, Knows: like.Preprocess.Knows,
		}}
	}
	o.source.Unit.Path = o.captured.File
	w.cache.Overlay(o.captured.File, startText)
	w.read(o)
	w.byPlan[o.Object] = o
	return o.Object
}

// nameProducts numbers those of one name.
func (w *wholeBuild) nameProducts(links []*workspace.Link) {
	type key struct {
		name string
		kind ir.ProgramKind
	}
	taken := map[key]bool{}
	for _, link := range links {
		if link.Product == nil {
			continue
		}
		wish, kind := link.Name, link.Product.Kind
		for n := 2; taken[key{strings.ToLower(link.Name), kind}]; n++ {
			link.Name = fmt.Sprint(wish, "_", n)
		}
		if link.Name != wish {
			w.diags.Warnf(source.Pos{}, "the build makes more than one %s; another is called %s", wish, link.Name)
			link.Product.Soname = strings.Replace(link.Product.Soname, wish, link.Name, 1)
		}
		link.Product.Name, taken[key{strings.ToLower(link.Name), kind}] = link.Name, true
	}
}

// taken gives the units of the plan, and reports their faults.
func (w *wholeBuild) taken(all []*buildObject) (units []surveyed) {
	names, used := workspace.Identifiers{}, map[string]bool{}
	for _, each := range w.plan.Objects() {
		o := w.byPlan[each]
		used[o.captured.Source()] = true
		if !o.stays || o.captured.Foreign {
			w.report(o)
		}
		if o.Kept != nil {
			o.Kept.Name = names.Take("kept_" + o.Name)
		} else {
			units = append(units, o.surveyed)
		}
	}
	for _, o := range all {
		if file := o.captured.Source(); !used[file] && !o.captured.Foreign {
			used[file], w.leftOut = true, append(w.leftOut, filepath.Base(file))
		}
	}
	if units == nil {
		w.diags.Errorf(source.Pos{}, "nothing is left to translate")
	}
	return units
}

// link gives each name of a capture the meaning that it had in the build.
func (b *builder) link(units []surveyed, diags *diag.List) (program *ir.Program) {
	w := b.build
	if w == nil || units == nil {
		return link(units, b.cache, b.options, diags)
	}
	Guard(source.Pos{File: units[0].unit.Main}, "linking", diags, func() {
		program = symtab.LinkBuild(unitsOf(units), w.plan.Definer, diags)
		if w.api != nil {
			w.api.Limit(program)
		}
		w.plan.Export(program)
	})
	if diags.HasErrors() {
		return nil
	}
	return program
}
