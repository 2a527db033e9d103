package driver

import (
	"path/filepath"

	"xlate/internal/output"
)

// Write puts the translations in dir.
func Write(translations []*Translation, dir string, force bool) (output.Result, error) {
	folder := Folder(translations, dir)
	folder.Force = force
	return folder.Write()
}

// Folder gives what dir should hold.
func Folder(translations []*Translation, dir string) output.Project {
	project := output.Project{Dir: dir}
	for _, t := range translations {
		for _, file := range t.Output.Files {
			project.Files = append(project.Files,
				output.File{Path: filepath.Join(t.Folder, file.Path), Data: []byte(file.Text)})
		}
		for _, file := range t.Sources {
			project.Inputs = append(project.Inputs, file.Abs)
		}
	}
	return project
}
