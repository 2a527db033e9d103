package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func files(pairs ...string) (list []File) {
	for _, pair := range pairs {
		path, data, _ := strings.Cut(pair, "=")
		list = append(list, File{path, []byte(data)})
	}
	return list
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, p Project) []string {
	t.Helper()
	result, err := p.Write()
	must(t, err)
	return result.KeptStale
}

func expectTree(t *testing.T, want string) {
	t.Helper()
	var got []string
	must(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == ManifestName || entry.Name() == baseName {
			return err
		}
		data, err := os.ReadFile(path)
		got = append(got, path+"="+string(data))
		return err
	}))
	if strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func expectRefusal(t *testing.T, p Project, want string) {
	t.Helper()
	if _, err := p.Write(); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestEditsAndForeignFilesSurvive(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, Project{Dir: "o", Files: files("a=1", "src/b=1")})
	must(t, Replace(files("o/a=edited", "o/c=mine")))
	next := Project{Dir: "o", Files: files("a=2", "src/b=2", "c=2")}
	expectRefusal(t, next, "o/a has changed")
	expectRefusal(t, next, "o/c exists")
	expectTree(t, "o/a=edited o/c=mine o/src/b=1")
	next.Force, next.Inputs = true, []string{"o/c"}
	expectRefusal(t, next, "o/c is an input")
	next.Inputs = nil
	write(t, next)
	expectTree(t, "o/a=2 o/c=2 o/src/b=2")
}

func TestStaleFilesGoUnlessEdited(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, Project{Dir: "o", Files: files("a=1", "b=1", "c=1")})
	must(t, Replace(files("o/b=edited")))
	if kept := write(t, Project{Dir: "o", Files: files("c=2")}); len(kept) != 1 || kept[0] != "o/b" {
		t.Errorf("kept %q", kept)
	}
	expectTree(t, "o/b=edited o/c=2")
}

func TestFailureLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Replace(files("a=old", "folder/x=1")))
	for _, bad := range []string{"a/under-a-file=1", "folder=1"} {
		if Replace(files("a=new", "new/b=1", bad)) == nil {
			t.Errorf("%s: no error", bad)
		}
		expectTree(t, "a=old folder/x=1")
	}
}

func TestInterruptedRunIsResumed(t *testing.T) {
	t.Chdir(t.TempDir())
	p := Project{Dir: "o", Files: files("a=3", "b=3")}
	both := []string{digest([]byte("1")), digest([]byte("2"))}
	half := p.encode(manifest{manifestVersion, map[string][]string{"a": both, "b": both}})
	must(t, Replace(append(files("o/a=2", "o/b=1", stagingPath("o/b")+"=2", stagingPath("o/gone")+"=2"), half)))
	write(t, p)
	expectTree(t, "o/a=3 o/b=3")
}

func TestManifestIsNotTrusted(t *testing.T) {
	t.Chdir(t.TempDir())
	p := Project{Dir: "o", Files: files("a=1")}
	must(t, Replace(files("o/"+ManifestName+`={"version": 2}`)))
	expectRefusal(t, p, "newer xlate")
	must(t, Replace(files("o/"+ManifestName+"={")))
	expectRefusal(t, p, "damaged")
	outside := p.encode(manifest{manifestVersion, map[string][]string{"../x": {digest([]byte("1"))}}})
	must(t, Replace(append(files("x=1"), outside)))
	write(t, p)
	expectTree(t, "o/a=1 x=1")
}
