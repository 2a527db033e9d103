package driver

import (
	"path/filepath"

	"xlate/internal/output"
)

// Write puts the translations in dir. It returns the files of an earlier run that are no longer generated,
// but stay because they were edited.
func Write(translations []*Translation, dir string, force bool) (keptStale []string, err error) {
	project := output.Project{Dir: dir, Force: force}
	for _, t := range translations {
		for _, file := range t.Output.Files {
			project.Files = append(project.Files,
				output.File{Path: filepath.Join(t.Folder, file.Path), Data: []byte(file.Text)})
		}
		for _, file := range t.Sources {
			project.Inputs = append(project.Inputs, file.Abs)
		}
	}
	return project.Write()
}
