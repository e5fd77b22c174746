package scenarios

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// A walker reads YAML nodes as text with places. The library leaves repeated keys and runaway aliases to it.
type walker struct {
	file   Place
	lines  []string
	folder *Folder
	nodes  int
	faults problems
}

func (w *walker) place(n *yaml.Node) Place {
	return w.file.At(n.Line, n.Column)
}

// visit follows an alias, and counts the node against the limit. Past that, every node is empty.
func (w *walker) visit(n *yaml.Node) *yaml.Node {
	if w.nodes++; w.nodes > limits.ScenarioNodes {
		if w.nodes == limits.ScenarioNodes+1 {
			w.faults.add(w.place(n).Errorf("the file holds more than the limit of %d keys and values, counting each use of an alias", limits.ScenarioNodes))
		}
		return &yaml.Node{Kind: yaml.ScalarNode}
	}
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isEmpty(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Value == "" && n.Style&yaml.TaggedStyle == 0
}

func describe(n *yaml.Node) string {
	switch n.Kind {
	case yaml.MappingNode:
		return "a set of keys and values"
	case yaml.SequenceNode:
		return "a list"
	default:
		return english.Quote(n.Value)
	}
}

// text reads one value, just as it was written.
func (w *walker) text(n *yaml.Node, what string) Text {
	w.faults.add(w.hiddenList(n))
	return w.scalar(n, what)
}

func (w *walker) scalar(n *yaml.Node, what string) Text {
	switch {
	case n.Kind != yaml.ScalarNode:
		w.faults.add(w.place(n).Errorf("%s is %s, but must be one value; if it is text with a colon or brackets, put it in quotation marks",
			what, describe(n)))
	case n.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(n.Tag, "!!"):
		w.faults.add(w.place(n).Errorf("%s begins with !, so it must be in quotation marks", what))
	}
	return Text{strings.TrimSpace(n.Value), w.place(n)}
}

// items reads a list. One thing alone is a list of one.
func (w *walker) items(n *yaml.Node) []*yaml.Node {
	if isEmpty(n) {
		return nil
	}
	if n.Kind != yaml.SequenceNode {
		return []*yaml.Node{n}
	}
	return generic.Filter(generic.Map(n.Content, w.visit), func(item *yaml.Node) bool { return !isEmpty(item) })
}

func each[T any](w *walker, n *yaml.Node, read func(*yaml.Node) T) []T {
	var all []T
	for _, item := range w.items(n) {
		all = append(all, read(item))
	}
	return all
}

func (w *walker) texts(n *yaml.Node, what string) []Text {
	return each(w, n, func(item *yaml.Node) Text { return w.text(item, what) })
}

// valueAt gives the value of a key, or nil if a node has none. It checks nothing.
func valueAt(n *yaml.Node, key string) *yaml.Node {
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if spelling.Fold(n.Content[i].Value) == key {
			return n.Content[i+1]
		}
	}
	return nil
}

type pair struct {
	key   Text
	value *yaml.Node
}

// pairs reads keys and values, in order.
func (w *walker) pairs(n *yaml.Node, what string) []pair {
	if isEmpty(n) || n.Kind == yaml.SequenceNode && len(n.Content) == 0 {
		return nil
	}
	if n.Kind != yaml.MappingNode {
		w.faults.add(w.place(n).Errorf(`%s is %s, but must be lines of "name: value", with a space after each colon`, what, describe(n)))
		return nil
	}
	var pairs []pair
	seen := map[string]Place{}
	for i := 0; i < len(n.Content) && w.nodes <= limits.ScenarioNodes; i += 2 {
		p := pair{w.scalar(w.visit(n.Content[i]), "a key"), w.visit(n.Content[i+1])}
		name := spelling.Fold(p.key.Text)
		if first, twice := seen[name]; twice {
			w.faults.add(p.key.Place.Errorf("%s is given twice, here and on line %d; keep one", english.Quote(p.key.Text), first.Line))
		} else if !w.faults.add(strayKey(p, n)) {
			seen[name], pairs = p.key.Place, append(pairs, p)
		}
	}
	return pairs
}

// strayKey explains a key that YAML has made out of part of a value.
func strayKey(p pair, in *yaml.Node) error {
	if !isEmpty(p.value) || p.value.Style != 0 || in.Style&yaml.FlowStyle == 0 {
		return nil
	}
	if strings.ContainsAny(p.key.Text, ":=") {
		return p.key.Place.Errorf(`%s has no value; write "name: value", with a space after the colon`, english.Quote(p.key.Text))
	}
	return p.key.Place.Errorf("%s stands alone after a comma; inside { } a comma ends a value, so write a number without one (1000, 0.25), "+
		"a list in [ ], and text in quotation marks", english.Quote(p.key.Text))
}
