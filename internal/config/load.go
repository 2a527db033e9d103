package config

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"xlate/support/diag"
	"xlate/support/source"
)

// DefaultFile is read from the current folder when no file is named.
const DefaultFile = "xlate.toml"

// Load reads the file at path over the defaults. An empty path means DefaultFile, which need not exist.
// Every fault goes to diags.
func Load(path string, diags *diag.List) Config {
	c := Default()
	optional := path == ""
	if optional {
		path = DefaultFile
	}
	data, err := os.ReadFile(path)
	if optional && errors.Is(err, fs.ErrNotExist) {
		return c
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	}
	if err != nil {
		diags.Errorf(source.Pos{}, "cannot read the configuration: %v", err)
		return c
	}
	r := reader{config: &c, file: &source.File{Path: path, Abs: path, Text: string(data)}, diags: diags}
	r.read()
	for i, dir := range c.Input.IncludeDirs {
		if !filepath.IsAbs(dir) {
			c.Input.IncludeDirs[i] = filepath.Join(filepath.Dir(path), dir)
		}
	}
	return c
}

type reader struct {
	config *Config
	file   *source.File
	diags  *diag.List
	meta   toml.MetaData
}

func (r *reader) read() {
	var document map[string]toml.Primitive
	var err error
	r.meta, err = toml.Decode(r.file.Text, &document)
	if err != nil {
		r.report("", err)
		return
	}
	tables := r.config.tables()
	for name, table := range document {
		var entries map[string]toml.Primitive
		keys, known := tables[name]
		if name == "pointers" {
			r.readPointers(table)
			continue
		}
		if !known {
			r.set("", table, r.unknown("table", name, slices.Sorted(maps.Keys(tables))))
			continue
		}
		if r.set(name+": ", table, isTable) {
			r.report(name+": ", r.meta.PrimitiveDecode(table, &entries))
		}
		for key, value := range entries {
			switch {
			case keys == nil:
				r.set(name+"."+key+": ", value, r.config.rename(key))
			case keys[key] == nil:
				r.set("", value, r.unknown("key", key, slices.Sorted(maps.Keys(keys))))
			default:
				r.set(name+"."+key+": ", value, keys[key])
			}
		}
	}
}

func isTable(value any) error {
	if _, ok := value.(map[string]any); !ok {
		return errors.New("expected a table")
	}
	return nil
}

// unknown refuses any value, and says where the name belongs if it is a key of another table.
func (r *reader) unknown(what, name string, valid []string) setter {
	return func(any) error {
		for table, keys := range r.config.tables() {
			if keys[name] != nil {
				return fmt.Errorf("the key %q belongs under [%s]", name, table)
			}
		}
		return Choice(what, name, valid)
	}
}

func (r *reader) set(prefix string, value toml.Primitive, set setter) bool {
	err := r.meta.PrimitiveDecode(value, &set)
	r.report(prefix, err)
	return err == nil
}

func (r *reader) startOfLine(number int) source.Pos {
	offset := 0
	for _, line := range strings.SplitAfterN(r.file.Text, "\n", max(1, number)) {
		if offset+len(line) == len(r.file.Text) {
			break
		}
		offset += len(line)
	}
	return source.Pos{File: r.file, Off: int32(offset)}
}

func (r *reader) report(prefix string, err error) {
	var located toml.ParseError
	switch {
	case errors.As(err, &located):
		r.diags.Errorf(r.startOfLine(located.Position.Line), "%s%s", prefix, located.Message)
	case err != nil:
		r.diags.Errorf(source.Pos{File: r.file}, "%s%v", prefix, err)
	}
}
