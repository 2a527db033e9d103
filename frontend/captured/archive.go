package captured

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Member is a file in an archive.
type Member struct {
	Name string
	Data []byte
}

const (
	archiveMagic, thinMagic = "!<arch>\n", "!<thin>\n"
	// The fields of a member's header.
	nameEnd, sizeStart, sizeEnd, headerSize = 16, 48, 58, 60
)

// IsArchive tells whether data is that of an archive.
func IsArchive(data []byte) bool {
	return bytes.HasPrefix(data, []byte(archiveMagic)) || bytes.HasPrefix(data, []byte(thinMagic))
}

// Members lists what the archive at path holds. A thin archive only names its members, so those are read from beside
// it.
func Members(path string, data []byte) (members []Member, err error) {
	thin, longNames := bytes.HasPrefix(data, []byte(thinMagic)), ""
	for data = data[len(archiveMagic):]; len(data) >= headerSize; {
		name := strings.TrimSpace(string(data[:nameEnd]))
		size, err := strconv.Atoi(strings.TrimSpace(string(data[sizeStart:sizeEnd])))
		index := name == "/" || name == "//" || name == "/SYM64/"
		if thin && !index {
			size = 0
		}
		if err != nil || size < 0 || size > len(data)-headerSize {
			return nil, fmt.Errorf("the archive %s is damaged", path)
		}
		member := Member{strings.TrimSuffix(name, "/"), data[headerSize:][:size]}
		data = data[min(headerSize+size+size%2, len(data)):]
		if name == "//" {
			longNames = string(member.Data)
		}
		if index {
			continue
		}
		if digits, long := strings.CutPrefix(name, "/"); long {
			offset, _ := strconv.Atoi(strings.TrimRight(digits, " /"))
			member.Name, _, _ = strings.Cut(longNames[min(max(offset, 0), len(longNames)):], "/\n")
		}
		if thin {
			member.Data, err = os.ReadFile(Object{Directory: filepath.Dir(path), File: member.Name}.Source())
			if err != nil {
				return nil, err
			}
		}
		members = append(members, member)
	}
	return members, nil
}

// Read gives the bytes of the object file.
func (o Object) Read() ([]byte, error) {
	if o.Output == "" {
		return nil, errors.New("the command that compiled it also linked it, so there is no object file")
	}
	data, err := os.ReadFile(o.Output)
	if err != nil || o.Member == "" {
		return data, err
	}
	if IsArchive(data) {
		members, err := Members(o.Output, data)
		if err != nil {
			return nil, err
		}
		for _, m := range members {
			if m.Name == o.Member {
				return m.Data, nil
			}
		}
	}
	return nil, fmt.Errorf("%s no longer holds %s", o.Output, o.Member)
}
