package workspace

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Script is a linker's version script.
type Script []scriptNode

type scriptNode struct {
	name                   string
	parents, global, local []string
}

var (
	scriptComment = regexp.MustCompile(`(?s)/\*.*?\*/|#[^\n]*`)
	scriptToken   = regexp.MustCompile(`"[^"]*"|[{};:]|[^\s{};:"]+`)
)

// ParseScript reads a version script. The patterns of an extern block count only if it is for C.
func ParseScript(text string) (Script, error) {
	var script Script
	var node scriptNode
	var list *[]string
	depth, closed, foreign := 0, false, false
	tokens := scriptToken.FindAllString(scriptComment.ReplaceAllString(text, " "), -1)
	for i := 0; i < len(tokens); i++ {
		switch token, next := tokens[i], tokens[min(i+1, len(tokens)-1)]; {
		case token == "{":
			if depth == 0 {
				list = &node.global
			}
			depth++
		case token == "}":
			depth, foreign = depth-1, false
			closed = depth == 0
		case token == ";" && closed:
			script, node, closed = append(script, node), scriptNode{}, false
		case token == ";":
		case closed:
			node.parents = append(node.parents, token)
		case depth <= 0:
			node.name = token
		case token == "global" && next == ":":
			list, i = &node.global, i+1
		case token == "local" && next == ":":
			list, i = &node.local, i+1
		case token == "extern" && strings.HasPrefix(next, `"`):
			foreign, i = next != `"C"`, i+1
		case !foreign:
			*list = append(*list, strings.Trim(token, `"`))
		}
	}
	if depth != 0 || closed || node.name != "" {
		return nil, errors.New("its version script cannot be read")
	}
	return script, nil
}

// versionOf tells whether the script leaves a name global, and under which version. As in the linker, the name itself
// counts before a pattern, and a pattern before a lone star.
func (s Script) versionOf(name string) (version string, global bool) {
	for _, matches := range []func(pattern string) bool{
		func(pattern string) bool { return pattern == name },
		func(pattern string) bool {
			matched, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), name) // a faulty one matches nothing
			return matched && pattern != "*"
		},
		func(pattern string) bool { return pattern == "*" },
	} {
		for _, node := range s {
			if slices.ContainsFunc(node.global, matches) {
				return node.name, true
			}
		}
		if slices.ContainsFunc(s, func(node scriptNode) bool { return slices.ContainsFunc(node.local, matches) }) {
			return "", false
		}
	}
	return "", true
}
