package capture

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"xlate/frontend/captured"
	"xlate/frontend/project"
)

// process is one run of a program.
type process struct {
	parent       int
	program, dir string
	args         []string
	start        time.Time
	tool         tool
	inTool       bool // a tool started it, as a compiler starts the linker
}

// digest identifies a file by its contents, since builds move and copy objects, and unpack and repack archives.
type digest [sha256.Size]byte

type object struct {
	captured.Object
	compiled time.Time
}

type product struct {
	captured.Product // without its Inputs
	inputs           []input
	digest           digest
	runs             []span
	replaced         bool // a later link wrote the same path
}

type input struct {
	captured.Input // of a library from outside
	object         *object
	product        *product
}

type span struct{ start, end time.Time }

// recorder is told of every process. It reads a tool's files as the tool ends, while it is still held, so that
// nothing else has touched them.
type recorder struct {
	running  map[int]*process
	objects  map[digest][]*object // several if the file is a partial link
	linked   map[digest]*product
	latest   map[string]*product // by path
	products []*product
	compiled []*object
	archives []string // those that the build wrote
	faults   []error

	interrupted atomic.Int32 // by this signal
}

func newRecorder() *recorder {
	return &recorder{
		running: map[int]*process{}, objects: map[digest][]*object{}, linked: map[digest]*product{},
		latest: map[string]*product{},
	}
}

func (r *recorder) began(pid int, p *process) {
	p.start = time.Now()
	p.tool, p.args = recognise(p.args)
	if before := r.running[pid]; before != nil && before.tool != otherTool {
		return // a cache has handed over to the compiler
	}
	if parent := r.running[p.parent]; parent != nil {
		p.inTool = parent.inTool || parent.tool != otherTool
	}
	r.running[pid] = p
}

func (r *recorder) ended(pid int, succeeded bool) {
	p := r.running[pid]
	delete(r.running, pid)
	if p == nil || p.inTool {
		return
	}
	if own := r.latest[p.program]; own != nil {
		own.runs = append(own.runs, span{p.start, time.Now()})
		return
	}
	if !succeeded || p.tool == otherTool {
		return
	}
	args, err := project.ExpandResponseFiles(p.args, p.dir)
	switch {
	case err != nil:
		r.faults = append(r.faults, err)
	case p.tool == archiver:
		r.archived(p, args)
	case p.tool == linker:
		c := &command{}
		c.parseLinker(args[1:])
		r.link(p, c)
	default:
		r.compile(p, parseCompiler(p.tool, args))
	}
}

// path makes a path of the process absolute.
func (p *process) path(name string) string {
	if !filepath.IsAbs(name) {
		name = p.dir + "/" + name
	}
	folder, err := filepath.EvalSymlinks(name[:strings.LastIndexByte(name, '/')+1])
	if err != nil {
		return name
	}
	return filepath.Join(folder, filepath.Base(name))
}

func (r *recorder) archived(p *process, args []string) {
	for _, arg := range args[1:] {
		if path := p.path(arg); filepath.Ext(path) == ".a" {
			if !slices.Contains(r.archives, path) && strings.ContainsAny(args[1], "rq") {
				r.archives = append(r.archives, path)
			}
			return
		}
	}
}

func (r *recorder) compile(p *process, c *command) {
	if c.idle || len(c.operands) == 0 {
		return
	}
	if !c.compileOnly {
		r.link(p, c)
		return
	}
	for _, source := range c.operands {
		if source.language == "" || strings.HasSuffix(source.language, "-header") {
			continue
		}
		o, name := r.newObject(p, c, source), filepath.Base(source.path)
		o.Output = p.path(cmp.Or(c.output, strings.TrimSuffix(name, filepath.Ext(name))+".o"))
		if data := readRegular(o.Output); data != nil {
			r.objects[sha256.Sum256(data)] = []*object{o}
		}
	}
}

// readRegular gives nil for anything but a file that can be read: an output may be a device.
func readRegular(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, _ := os.ReadFile(path)
	return data
}

func (r *recorder) newObject(p *process, c *command, source operand) *object {
	o := &object{compiled: p.start}
	o.Directory, o.File, o.Foreign = p.dir, source.path, source.language != "c"
	o.Arguments, o.Text = slices.Clone(c.flags), readRegular(o.Source())
	if compiler := o.Arguments[0]; strings.Contains(compiler, "/") {
		o.Arguments[0] = p.path(compiler)
	}
	if languages[filepath.Ext(source.path)] != source.language {
		o.Arguments = append(o.Arguments, "-x", source.language)
	}
	o.Arguments = append(o.Arguments, "-c", source.path)
	r.compiled = append(r.compiled, o)
	return o
}

func (r *recorder) link(p *process, c *command) {
	made := &product{}
	made.Kind, made.Output, made.Soname, made.Options = captured.Program, p.path(cmp.Or(c.output, "a.out")), c.soname,
		c.options
	data := readRegular(made.Output)
	if !bytes.HasPrefix(data, []byte("\x7fELF")) || len(c.operands) == 0 {
		return
	}
	made.digest = sha256.Sum256(data)
	for _, o := range c.operands {
		made.inputs = append(made.inputs, r.inputs(p, c, o)...)
	}
	if c.partial {
		r.objects[made.digest] = nil
		for _, in := range made.inputs {
			r.objects[made.digest] = append(r.objects[made.digest], in.members()...)
		}
		return
	}
	if c.shared {
		made.Kind = captured.Shared
	}
	if c.versionScript != "" {
		made.VersionScript = string(readRegular(p.path(c.versionScript)))
	}
	r.add(made)
}

func (r *recorder) add(made *product) {
	if before := r.latest[made.Output]; before != nil {
		before.replaced = true
	}
	r.linked[made.digest], r.latest[made.Output], r.products = made, made, append(r.products, made)
}

// members gives the objects behind an input.
func (in input) members() (objects []*object) {
	if in.object != nil {
		return []*object{in.object}
	}
	if in.product != nil {
		for _, inner := range in.product.inputs {
			objects = append(objects, inner.members()...)
		}
	}
	return objects
}

// inputs finds out what an operand of a link stands for.
func (r *recorder) inputs(p *process, c *command, o operand) (inputs []input) {
	if o.language != "" {
		if strings.HasSuffix(o.language, "-header") {
			return nil
		}
		return []input{{object: r.newObject(p, c, o)}}
	}
	path := p.path(o.path)
	if o.library != "" {
		path = findLibrary(p, c, o)
	}
	data := readRegular(path)
	sum := digest(sha256.Sum256(data))
	if captured.IsArchive(data) {
		if archive := r.archive(path, data); archive != nil {
			return []input{{product: archive, Input: captured.Input{Whole: o.whole}}}
		}
	} else if resolved, _ := filepath.EvalSymlinks(path); r.linked[sum] != nil || r.latest[resolved] != nil {
		return []input{{product: cmp.Or(r.linked[sum], r.latest[resolved])}}
	}
	if r.objects[sum] == nil && !isObjectFile(data) {
		return []input{{Input: outsideLibrary(o.library, path)}}
	}
	for _, each := range r.objectsOf(data, path, "") {
		inputs = append(inputs, input{object: each})
	}
	return inputs
}

// findLibrary looks only where the command says, as the build's own libraries are nowhere else.
func findLibrary(p *process, c *command, o operand) string {
	names := []string{"lib" + o.library + ".so", "lib" + o.library + ".a"}
	if exact, ok := strings.CutPrefix(o.library, ":"); ok {
		names = []string{exact}
	} else if o.static {
		names = names[1:]
	}
	for _, dir := range c.libraryDirs {
		for _, name := range names {
			if _, err := os.Stat(p.path(dir + "/" + name)); err == nil {
				return p.path(dir + "/" + name)
			}
		}
	}
	return ""
}

func outsideLibrary(name, path string) captured.Input {
	if path == "" {
		return captured.Input{Library: name}
	}
	file := filepath.Base(path)
	if ext := filepath.Ext(file); name == "" && strings.HasPrefix(file, "lib") && (ext == ".so" || ext == ".a") {
		name = strings.TrimSuffix(file[len("lib"):], ext)
	}
	return captured.Input{Library: cmp.Or(name, ":"+file), Folder: filepath.Dir(path)}
}

func isObjectFile(data []byte) bool {
	const typeOffset, relocatable = 16, 1 // either byte order
	return bytes.HasPrefix(data, []byte("\x7fELF")) && len(data) > typeOffset+1 &&
		data[typeOffset]+data[typeOffset+1] == relocatable
}

// objectsOf takes an object that no compiler of the build wrote as foreign.
func (r *recorder) objectsOf(data []byte, path, member string) []*object {
	sum := sha256.Sum256(data)
	if r.objects[sum] == nil {
		r.objects[sum] = []*object{{Object: captured.Object{Foreign: true}}}
	}
	if found := r.objects[sum]; len(found) == 1 && found[0].Foreign {
		found[0].Output, found[0].Member = path, member // the place where it was last seen
	}
	return r.objects[sum]
}

// archive gives nil for one that has nothing to do with the build.
func (r *recorder) archive(path string, data []byte) *product {
	members, err := captured.Members(path, data)
	if err != nil {
		r.faults = append(r.faults, err)
		return nil
	}
	own, contents := slices.Contains(r.archives, path), sha256.New()
	for _, m := range members {
		sum := sha256.Sum256(m.Data)
		own = own || r.objects[sum] != nil
		contents.Write(sum[:])
	}
	made := &product{digest: digest(contents.Sum(nil))}
	if known := r.linked[made.digest]; known != nil || !own {
		return known
	}
	made.Kind, made.Output = captured.Archive, path
	for _, m := range members {
		for _, o := range r.objectsOf(m.Data, path, m.Name) {
			made.inputs = append(made.inputs, input{object: o})
		}
	}
	r.add(made)
	return made
}
