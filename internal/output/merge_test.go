package output

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestMerge(t *testing.T) {
	const base = "1\n2\n3\n4\n"
	for name, c := range map[string]struct{ edited, fresh, want string }{
		"apart": {"one\n2\n3\n4\n", "1\n2\n3\nfour\n", "one\n2\n3\nfour\n"},
		"CRLF":  {"one\r\n2\r\n3\r\n4\r\n", "1\n2\n3\nfour\n", "one\r\n2\r\n3\r\nfour\r\n"},
		"clash": {
			"one\n2\n3\n4\n", "uno\n2\n3\n4\n",
			"<<<<<<< your edit\none\n=======\nuno\n>>>>>>> new translation\n2\n3\n4\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			write(t, Project{Dir: "o", Files: files("a=" + base)})
			must(t, Replace(files("o/a="+c.edited)))
			for range 2 { // a second run changes nothing, and still tells of a conflict
				result, err := Project{Dir: "o", Files: files("a=" + c.fresh), Merge: true}.Write()
				must(t, err)
				if clashed := len(result.Conflicts) > 0; clashed != (name == "clash") {
					t.Errorf("got %+v", result)
				}
				expectTree(t, "o/a="+c.want)
			}
		})
	}
}

func TestRemovedFileStaysAwayUntilItChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, Project{Dir: "o", Files: files("a=1", "b=1")})
	must(t, os.Remove("o/a"))
	must(t, os.Remove("o/b"))
	result, err := Project{Dir: "o", Files: files("a=1", "b=2"), Merge: true}.Write()
	must(t, err)
	expectTree(t, "o/b=2")
	if !slices.Equal(result.Restored, []string{"o/b"}) {
		t.Errorf("got %+v", result)
	}
}

// testdata/released is a folder as the last release without a base wrote it.
func TestFolderWithoutBase(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir+"/o", os.DirFS("testdata/released")))
	t.Chdir(dir)
	makefile, err := os.ReadFile("o/Makefile")
	must(t, err)
	program, err := os.ReadFile("o/one.c")
	must(t, err)
	must(t, Replace(files("o/one.c=edited")))
	p := Project{Dir: "o", Files: files("Makefile=2", "one.c=2"), Merge: true}
	expectRefusal(t, p, "no base to merge against")
	expectTree(t, "o/Makefile="+string(makefile)+" o/one.c=edited")
	p.Files[1].Data = program
	write(t, p)
	expectTree(t, "o/Makefile=2 o/one.c=edited")
}

// A kill falls between two renames, so each prefix of the files that a run replaces is a state that it may leave.
func TestKilledMergeLosesNothing(t *testing.T) {
	const steps = 6
	for done := range steps {
		t.Chdir(t.TempDir())
		write(t, Project{Dir: "o", Files: files("a=1\n2\n3\n4\n", "b=1", "stale=1")})
		must(t, Replace(files("o/a=one\n2\n3\n4\n")))
		p := Project{Dir: "o", Files: files("a=1\n2\n3\nfour\n", "b=2", "new=2"), Merge: true}
		u, err := p.plan()
		must(t, err)
		for i, file := range p.steps(u) {
			if i >= done {
				file.Path = stagingPath(file.Path)
			}
			must(t, os.WriteFile(file.Path, file.Data, 0o600))
		}
		write(t, p)
		expectTree(t, "o/a=one\n2\n3\nfour\n o/b=2 o/new=2")
	}
}

func TestRunsAtOnceLeaveOneWholeTranslation(t *testing.T) {
	t.Chdir(t.TempDir())
	var runs sync.WaitGroup
	for run := range 8 {
		p := Project{Dir: "o", Files: files(fmt.Sprintf("z%d=%[1]d", run))}
		for i := range 10 {
			p.Files = append(p.Files, files(fmt.Sprintf("%d=%d", i, run))...)
		}
		runs.Go(func() {
			if _, err := p.Write(); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	winner, err := os.ReadFile("o/0")
	must(t, err)
	var want strings.Builder
	for i := range 10 {
		fmt.Fprintf(&want, "o/%d=%s ", i, winner)
	}
	expectTree(t, fmt.Sprintf("%so/z%s=%[2]s", &want, winner))
}
