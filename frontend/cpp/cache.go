package cpp

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"xlate/support/source"
)

// memo computes each key's value once, however many goroutines ask.
type memo[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]func() V
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	m.mu.Lock()
	entry := m.entries[key]
	if entry == nil {
		if m.entries == nil {
			m.entries = map[K]func() V{}
		}
		entry = sync.OnceValue(compute)
		m.entries[key] = entry
	}
	m.mu.Unlock()
	return entry()
}

type loaded struct {
	file *source.File
	err  error
}

type lexKey struct {
	file    *source.File
	dialect dialect
}

// Cache reads and lexes each file once for all units. It is safe for concurrent use.
type Cache struct {
	workDir   string
	overlay   map[string]string
	realPaths memo[string, string]
	byPath    memo[string, loaded]
	byReal    memo[string, loaded]
	dialects  memo[lexKey, dialect]
	lexed     memo[lexKey, *lexed]
	builtIn   memo[string, *lexed]
	ours      memo[string, *source.File]
	spare     sync.Pool // of Units that hold only empty lists
}

// NewCache gives an empty cache.
func NewCache() *Cache {
	c := &Cache{overlay: map[string]string{}}
	if dir, err := os.Getwd(); err == nil {
		c.workDir = c.RealPath(dir)
	}
	return c
}

// Overlay makes text stand in for the file at path. Call it before the cache is used.
func (c *Cache) Overlay(path, text string) { c.overlay[c.RealPath(path)] = text }

// Recycle lets another unit fill the longest lists of u, which nothing may use any more.
func (c *Cache) Recycle(u *Unit) {
	c.spare.Put(&Unit{
		Tokens: u.Tokens[:0], Regions: u.Regions[:0], Definitions: u.Definitions[:0], Mentions: u.Mentions[:0],
	})
}

func (c *Cache) newUnit() *Unit {
	if u, ok := c.spare.Get().(*Unit); ok {
		return u
	}
	return &Unit{}
}

// RealPath gives the Abs that the file at path has.
func (c *Cache) RealPath(path string) string {
	return c.realPaths.get(path, func() string {
		abs := within(c.workDir, path)
		if resolved, err := filepath.EvalSymlinks(abs); err == nil {
			return resolved
		}
		return filepath.Clean(abs)
	})
}

// within resolves path against dir as gcc spells it. It does not clean the result, as ".." may follow a link.
func within(dir, path string) string {
	if dir == "" || filepath.IsAbs(path) {
		return path
	}
	return strings.TrimSuffix(dir, "/") + "/" + path
}

// open gives the one File for path, or fs.ErrNotExist where a search should go on.
func (c *Cache) open(path string) (*source.File, error) {
	result := c.byPath.get(path, func() loaded {
		info, err := os.Stat(path)
		if err != nil || info.IsDir() {
			if _, ok := c.overlay[filepath.Clean(within(c.workDir, path))]; !ok {
				return loaded{err: fs.ErrNotExist}
			}
		}
		resolved := c.RealPath(path)
		return c.byReal.get(resolved, func() loaded { return c.read(resolved, info) })
	})
	return result.file, result.err
}

func (c *Cache) read(resolved string, info fs.FileInfo) loaded {
	text, ok := c.overlay[resolved]
	if !ok {
		if !info.Mode().IsRegular() && resolved != os.DevNull {
			return loaded{err: errors.New("it is not a regular file")}
		}
		if info.Size() > maxFileBytes {
			return loaded{err: fmt.Errorf("it is larger than %d MB", maxFileBytes>>20)}
		}
		bytes, err := os.ReadFile(resolved)
		if err != nil {
			return loaded{err: errors.Unwrap(err)}
		}
		text = string(bytes)
	}
	if strings.IndexByte(text, 0) >= 0 {
		return loaded{err: errors.New("it is a binary or UTF-16 file, not C source")}
	}
	// The shown path depends only on the file, not on which unit reached it first.
	shown := strings.TrimPrefix(resolved, c.workDir+"/")
	return loaded{file: &source.File{Path: shown, Abs: resolved, Text: text}}
}

func (c *Cache) tokensOf(file *source.File, d dialect) *lexed {
	if d != 0 {
		d = c.dialects.get(lexKey{file, d}, func() dialect { return d.relevantTo(file.Text) })
	}
	return c.lexed.get(lexKey{file, d}, func() *lexed { return lex(file, d) })
}

// directivesOf lexes directives that stand in no file, and so have no places.
func (c *Cache) directivesOf(text string) *lexed {
	return c.builtIn.get(text, func() *lexed {
		l := lex(&source.File{Text: text}, 0)
		for i := range l.tokens {
			l.tokens[i].Pos = source.Pos{}
		}
		for _, d := range l.directives {
			if d.macro != nil {
				d.macro.Pos, d.macro.Start, d.macro.End, d.macro.Comments = source.Pos{}, 0, 0, nil
			}
		}
		return l
	})
}

// supplied gives the one File for a header that xlate itself supplies.
func (c *Cache) supplied(name, text string) *source.File {
	return c.ours.get(text, func() *source.File {
		return &source.File{Path: "<" + name + ">", Abs: "<" + name + ">", Text: text}
	})
}
