package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kballard/go-shellquote"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"xlate/support/source"
)

// entry is one element of compile_commands.json.
type entry struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Command   string   `json:"command"`
	Arguments []string `json:"arguments"`
}

func readDatabase(in Input, defaults settings) ([]command, error) {
	path := in.Database
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "compile_commands.json")
	}
	entries, err := readEntries(path)
	if err != nil {
		return nil, err
	}
	extra, err := anchored(in.Flags)
	if err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	for _, file := range in.Files {
		listed[realPath(file)] = false
	}
	var commands []command
	var errs []error
	for i, e := range entries {
		c := command{dir: within(absolute(filepath.Dir(path)), e.Directory), name: e.File, settings: defaults.clone()}
		if len(in.Files) > 0 {
			file := realPath(c.path())
			if _, wanted := listed[file]; !wanted {
				continue
			}
			listed[file] = true
		}
		if err := c.configure(e, extra); err != nil {
			errs = append(errs, fmt.Errorf("%s: entry %d: %w", path, i+1, err))
			continue
		}
		commands = append(commands, c)
	}
	for _, file := range in.Files {
		if !listed[realPath(file)] {
			errs = append(errs, fmt.Errorf("%s has no entry for %s", path, file))
		}
	}
	return commands, errors.Join(errs...)
}

func readEntries(path string) ([]entry, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	var entries []entry
	err = json.Unmarshal(text, &entries)
	at := func(offset int64) source.Pos {
		return source.Pos{File: &source.File{Path: path, Text: string(text)}, Off: int32(max(offset-1, 0))}
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s: not valid JSON: %w", at(syntax.Offset), err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s: unexpected %s: a compilation database is a list of objects, "+
			`each with "directory", "file", and "command" or "arguments"`, at(wrong.Offset), wrong.Value)
	}
	if err == nil && len(entries) == 0 {
		err = fmt.Errorf("%s lists no files", path)
	}
	return entries, err
}

func (c *command) configure(e entry, extra []string) error {
	if e.File == "" {
		return errors.New(`"file" is missing`)
	}
	args := e.Arguments
	if len(args) == 0 {
		var err error
		args, err = shellquote.Split(e.Command)
		if err != nil {
			return fmt.Errorf("the command for %s: %w", e.File, err)
		}
	}
	if len(args) == 0 {
		return fmt.Errorf(`%s has neither "command" nor "arguments"`, e.File)
	}
	if language := otherLanguages[filepath.Ext(e.File)]; language != "" && !slices.Contains(args, "-x") {
		return fmt.Errorf("%s is %s; xlate reads only C (name the C files after -p to take only those)", e.File,
			language)
	}
	args, err := c.settings.chooseCompiler(args, c.dir)
	if err != nil {
		return fmt.Errorf("%s: %w", e.File, err)
	}
	if err := c.settings.parse(slices.Concat(args, extra), c.dir); err != nil {
		return fmt.Errorf("%s: %w", e.File, err)
	}
	return nil
}

// pathFlags take a path as their value.
var pathFlags = []string{"-I", "-L", "-isystem", "-iquote", "-idirafter", "-include"}

// anchored makes the paths in the user's own flags absolute, as each entry runs in a folder of its own.
func anchored(flags []string) ([]string, error) {
	flags, err := ExpandResponseFiles(flags, "")
	for i := 0; i < len(flags); i++ {
		name := matchPrefix(flags[i], pathFlags)
		if name == flags[i] && i+1 < len(flags) {
			i++
			flags[i] = absolute(flags[i])
		} else if name != "" {
			flags[i] = name + absolute(flags[i][len(name):])
		}
	}
	return flags, err
}

// readText reads a file that may start with a byte order mark.
func readText(path string) ([]byte, error) {
	text, err := os.ReadFile(path)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return nil, readError(path, err)
	}
	return text, nil
}
