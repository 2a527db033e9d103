// Package capture runs a build and records what it compiles, archives and links.
package capture

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"xlate/frontend/captured"
)

// Result is a build that succeeded.
type Result struct {
	Build      *captured.Build
	Generators []string // the programs that were left out because they wrote sources during the build
}

// Failure is a build that did not succeed.
type Failure struct {
	Status int // as a shell gives it
	how    string
}

func (f *Failure) Error() string { return "the build " + f.how + ", so no capture was written" }

// killedStatus is what a shell adds to a signal's number.
const killedStatus = 128

// Run runs the command with xlate's own standard streams. If the build fails, its error is a *Failure.
func Run(command []string, keepGenerators bool) (*Result, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	r := newRecorder()
	status, err := trace(command, r)
	switch interrupt := syscall.Signal(r.interrupted.Load()); {
	case err != nil:
		return nil, err
	case interrupt != 0:
		return nil, &Failure{killedStatus + int(interrupt), "was interrupted"}
	case status.Signaled():
		return nil, &Failure{killedStatus + int(status.Signal()), "ended by the signal " + status.Signal().String()}
	case status.ExitStatus() != 0:
		return nil, &Failure{status.ExitStatus(), fmt.Sprint("failed with status ", status.ExitStatus())}
	}
	result := &Result{Build: &captured.Build{Version: captured.Version, Directory: dir, Command: command}}
	var kept []*product
	for _, p := range r.lasting() {
		if !keepGenerators && r.isGenerator(p) {
			result.Generators = append(result.Generators, p.Output)
		} else {
			kept = append(kept, p)
		}
	}
	if len(kept) == 0 {
		kept = r.looseObjects(dir)
	}
	number(result.Build, kept)
	if !slices.ContainsFunc(result.Build.Objects, func(o captured.Object) bool { return !o.Foreign }) {
		return nil, errors.New(
			"the build compiled no C, so no capture was written; if it was up to date, clean it first")
	}
	return result, errors.Join(r.faults...)
}

// probeFolder matches where CMake and Meson leave the programs with which they try the compiler.
var probeFolder = regexp.MustCompile(`/(CMakeFiles/(\d[^/]*|CMakeScratch|CMakeTmp|Check[^/.]*)|meson-private)/`)

// lasting gives the products that are still there. What a configure script tries is not.
func (r *recorder) lasting() (products []*product) {
	for _, path := range r.archives {
		if data := readRegular(path); captured.IsArchive(data) {
			r.archive(path, data)
		}
	}
	for _, p := range r.products {
		relinked := strings.Contains(p.Output, "/.libs/lt-") // libtool's copy for running in place
		compiled := slices.ContainsFunc(input{product: p}.members(), func(o *object) bool { return o.File != "" })
		if compiled && !p.replaced && !relinked && !probeFolder.MatchString(p.Output) && p.locate() {
			products = append(products, p)
		}
	}
	slices.SortStableFunc(products, func(a, b *product) int { return cmp.Compare(a.Output, b.Output) })
	return products
}

func (o *object) hasSource() bool { return o.File != "" && exists(o.Source()) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// locate tells whether the product still exists, perhaps renamed within its folder.
func (p *product) locate() bool {
	if exists(p.Output) {
		return true
	}
	if p.Kind == captured.Archive || !slices.ContainsFunc(input{product: p}.members(), (*object).hasSource) {
		return false
	}
	entries, _ := os.ReadDir(filepath.Dir(p.Output)) // the folder may be gone too
	for _, entry := range entries {
		path := filepath.Join(filepath.Dir(p.Output), entry.Name())
		info, err := entry.Info()
		if err == nil && info.Mode()&0o100 != 0 && sha256.Sum256(readRegular(path)) == p.digest {
			p.Output = path
			return true
		}
	}
	return false
}

// clockLag allows for the coarse clock by which files are stamped, and for a filter after a generator.
const clockLag = 20 * time.Millisecond

var sourceSuffixes = []string{".c", ".h", ".inc", ".def", ".tbl", ".i"}

// isGenerator tells a generator from a test that the build ran: while it ran, a source appeared in a folder that a
// later compile reads.
func (r *recorder) isGenerator(p *product) bool {
	for _, run := range p.runs {
		folders := map[string]bool{}
		for _, o := range r.compiled {
			if o.compiled.After(run.end) {
				o.addFolders(folders)
			}
		}
		for folder := range folders {
			entries, _ := os.ReadDir(folder) // an include folder need not exist
			if slices.ContainsFunc(entries, run.wroteSource) {
				return true
			}
		}
	}
	return false
}

func (o *object) addFolders(folders map[string]bool) {
	folders[filepath.Dir(o.Source())] = true
	for i, arg := range o.Arguments[1:] {
		if dir, joined := strings.CutPrefix(arg, "-I"); joined && dir != "" || o.Arguments[i] == "-I" {
			folders[captured.Object{Directory: o.Directory, File: dir}.Source()] = true
		}
	}
}

func (run span) wroteSource(entry os.DirEntry) bool {
	if !slices.Contains(sourceSuffixes, filepath.Ext(entry.Name())) {
		return false
	}
	info, err := entry.Info()
	return err == nil && info.ModTime().After(run.start.Add(-clockLag)) && info.ModTime().Before(run.end.Add(clockLag))
}

// looseObjects makes a library of a build that only compiles.
func (r *recorder) looseObjects(dir string) []*product {
	library := &product{}
	library.Kind, library.Output = captured.Archive, filepath.Join(dir, "lib"+filepath.Base(dir)+".a")
	latest := map[string]*object{}
	for _, o := range r.compiled {
		if o.hasSource() && exists(o.Output) && !probeFolder.MatchString(o.Output) {
			latest[o.Output] = o
		}
	}
	for _, o := range latest {
		library.inputs = append(library.inputs, input{object: o})
	}
	slices.SortFunc(library.inputs, func(a, b input) int { return cmp.Compare(a.object.Output, b.object.Output) })
	return []*product{library}
}

// listed keeps the text of a source only if the file no longer has it.
func (o *object) listed() captured.Object {
	listed := o.Object
	if o.Foreign || bytes.Equal(o.Text, readRegular(o.Source())) {
		listed.Text = nil
	}
	return listed
}

// number lists the products and all that they link, in an order that does not depend on the build's timing.
func number(b *captured.Build, products []*product) {
	indices := map[any]*int{}
	var add func(p *product) *int
	add = func(p *product) *int {
		if indices[p] != nil {
			return indices[p]
		}
		listed := p.Product
		for _, in := range p.inputs {
			if in.product != nil {
				in.Product = add(in.product)
			}
			if in.object != nil && indices[in.object] == nil {
				indices[in.object], b.Objects = new(len(b.Objects)), append(b.Objects, in.object.listed())
			}
			in.Object = indices[in.object]
			listed.Inputs = append(listed.Inputs, in.Input)
		}
		indices[p], b.Products = new(len(b.Products)), append(b.Products, listed)
		return indices[p]
	}
	for _, p := range products {
		add(p)
	}
}
