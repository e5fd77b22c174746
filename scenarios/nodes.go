package scenarios

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// These build what the YAML library writes. Each gives nil for what is empty, and a mapping leaves that out.

// An entry is a key and its value.
type entry struct {
	key   string
	value *yaml.Node
}

func scalar(text string) *yaml.Node {
	if text == "" {
		return nil
	}
	n := &yaml.Node{Kind: yaml.ScalarNode, Value: strings.ToValidUTF8(text, "\ufffd")}
	if _, number := spelling.ParseNumber(text); !number && (strings.HasPrefix(spelling.Plain(text), "-") || bullet().MatchString(text)) {
		n.Style = yaml.DoubleQuotedStyle // so that it is not taken for a list's item
	}
	return n
}

func numberText(x float64) string { return rules.NumberValue(x).String() }

func orNone(none bool, items []*yaml.Node) *yaml.Node {
	if none {
		return scalar("none")
	}
	return blockList(items)
}

func mapping(entries ...entry) *yaml.Node {
	n := emptyMapping()
	for _, e := range entries {
		if e.value != nil {
			n.Content = append(n.Content, scalar(e.key), e.value)
		}
	}
	if n.Content == nil {
		return nil
	}
	return n
}

func emptyMapping() *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode} }

func blockList(items []*yaml.Node) *yaml.Node {
	if items = slices.DeleteFunc(items, func(n *yaml.Node) bool { return n == nil }); len(items) == 0 {
		return nil
	}
	return &yaml.Node{Kind: yaml.SequenceNode, Content: items}
}

// list gives texts on one line, and one alone as itself.
func list(texts []string) *yaml.Node {
	if len(texts) == 1 {
		return scalar(texts[0])
	}
	return flow(blockList(generic.Map(texts, scalar)))
}

// flow puts a mapping or a sequence on one line.
func flow(n *yaml.Node) *yaml.Node {
	if n != nil {
		n.Style = yaml.FlowStyle
	}
	return n
}

// dump writes a node. If it holds a character that reading would change or refuse, all beyond ASCII is escaped.
func dump(n *yaml.Node) string {
	write := func(unicode bool) string {
		options := []yaml.Option{yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1), yaml.WithUnicode(unicode)}
		return string(generic.Must(yaml.Dump(n, options...))) // the nodes above are always valid
	}
	if text := write(true); oddSpaces.Replace(text) == text && !strings.ContainsRune(text, '\ufffd') {
		return text
	}
	return write(false)
}
