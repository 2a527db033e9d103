// Package captured defines the file in which xlate capture records a build.
package captured

import (
	"encoding/json"
	"fmt"
	"path/filepath"
)

// Version is that of the format.
const Version = 1

// Build is everything that a build compiled and linked. All paths are absolute, except in commands.
type Build struct {
	Version   int       `json:"version"`
	Directory string    `json:"directory"`
	Command   []string  `json:"command"`
	Objects   []Object  `json:"objects"`
	Products  []Product `json:"products"` // each after those that it links
}

// Object is one object file. That of a C source has the fields of an entry in a compilation database.
type Object struct {
	Directory string   `json:"directory,omitempty"`
	File      string   `json:"file,omitempty"` // empty if the build did not compile it
	Arguments []string `json:"arguments,omitempty"`
	Text      []byte   `json:"text,omitempty"` // of a source that the build itself removed or rewrote
	// Foreign says that it was not made from C, so that only the object itself is of use.
	Foreign bool   `json:"foreign,omitempty"`
	Output  string `json:"output,omitempty"` // empty if it was linked by the command that compiled it
	Member  string `json:"member,omitempty"` // its name in Output, if that is an archive
}

// Kind says what a product is.
type Kind string

// The kinds of product.
const (
	Program Kind = "program"
	Shared  Kind = "shared"
	Archive Kind = "archive"
)

// Product is the result of a link, or an archive.
type Product struct {
	Kind          Kind    `json:"kind"`
	Output        string  `json:"output"`
	Inputs        []Input `json:"inputs"`
	Soname        string  `json:"soname,omitempty"`
	VersionScript string  `json:"version_script,omitempty"` // its text
	// Options are the other options that the linker was given, each with its value.
	Options []string `json:"options,omitempty"`
}

// Input is one thing given to the linker. Exactly one of Object, Product and Library is set.
type Input struct {
	Object  *int `json:"object,omitempty"`  // an index into Objects
	Product *int `json:"product,omitempty"` // an index into Products
	Whole   bool `json:"whole,omitempty"`   // all members of that archive are taken
	// Library comes from outside the build. It is named as for -l, and Folder is where it was found, unless the
	// linker looks there by itself.
	Library string `json:"library,omitempty"`
	Folder  string `json:"folder,omitempty"`
}

// Source gives the absolute path of the file that o was compiled from.
func (o Object) Source() string {
	if filepath.IsAbs(o.File) {
		return o.File
	}
	return filepath.Join(o.Directory, o.File)
}

// Encode gives the text of the file.
func (b *Build) Encode() []byte {
	data, _ := json.MarshalIndent(b, "", " ") // strings and numbers always encode
	return append(data, '\n')
}

// Decode reads the text of a file. It gives nil for one that does not claim to be a capture.
func Decode(text []byte) (*Build, error) {
	var head struct{ Version *int }
	if json.Unmarshal(text, &head) != nil || head.Version == nil {
		return nil, nil
	}
	if *head.Version != Version {
		return nil, fmt.Errorf("this capture has format %d, and this xlate reads format %d", *head.Version, Version)
	}
	b := &Build{}
	if err := json.Unmarshal(text, b); err != nil {
		return nil, fmt.Errorf("the capture is damaged: %w", err)
	}
	if len(b.Objects) == 0 || len(b.Products) == 0 {
		return nil, fmt.Errorf("the capture is damaged: it lists no objects or no products")
	}
	for i, p := range b.Products {
		if !b.isSound(p, i) {
			return nil, fmt.Errorf("the capture is damaged: product %d has an unknown kind or input", i+1)
		}
	}
	return b, nil
}

func (b *Build) isSound(p Product, at int) bool {
	outside := func(index *int, count int) bool { return index != nil && (*index < 0 || *index >= count) }
	for _, in := range p.Inputs {
		if outside(in.Object, len(b.Objects)) || outside(in.Product, at) || p.Kind == Archive && in.Object == nil ||
			in.Object == nil && in.Product == nil && in.Library == "" {
			return false
		}
	}
	return p.Output != "" && (p.Kind == Program || p.Kind == Shared || p.Kind == Archive)
}
