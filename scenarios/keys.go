package scenarios

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// A key is one that a mapping may have. Reading, writing and the schema all come from a list of these.
type key struct {
	name string
	field
	schema *schema
}

// A field is where a key's value is kept: how to read it, and what it holds now.
type field struct {
	read    reader
	written *yaml.Node // nil is left out
}

// A reader takes the value of the key with a name.
type reader func(w *walker, n *yaml.Node, name string)

// A Parsed is a key's text, and the value that resolving finds in it. The text is then in its usual spelling.
type Parsed[T any] struct {
	Text
	Value T
}

func (p *Parsed[T]) set(value T, text string) { p.Value, p.Text.Text = value, text }

func asText(t *Text) field {
	return field{func(w *walker, n *yaml.Node, name string) { *t = w.text(n, name) }, scalar(t.Text)}
}

func asTitle(t *Text) field {
	return field{func(w *walker, n *yaml.Node, _ string) { *t = w.title(n) }, scalar(t.Text)}
}

func asList(texts *[]Text) field {
	return field{func(w *walker, n *yaml.Node, name string) { *texts = w.texts(n, name) }, list(Strings(*texts))}
}

func asEach[T any](into *[]T, read func(*walker, *yaml.Node) T) field {
	return field{read: func(w *walker, n *yaml.Node, _ string) {
		*into = each(w, n, func(item *yaml.Node) T { return read(w, item) })
	}}
}

// unlessNone notes whether a list is the word that asks for nothing, and otherwise reads it.
func unlessNone(none *bool, list field) field {
	return field{read: func(w *walker, n *yaml.Node, name string) {
		*none = n.Kind == yaml.ScalarNode && spelling.Fold(n.Value) == "none"
		if !*none {
			list.read(w, n, name)
		}
	}}
}

func (w *walker) readKeys(n *yaml.Node, what string, keys []key) {
	names := generic.Map(keys, func(k key) string { return k.name })
	for _, p := range w.pairs(n, what) {
		if i := spelling.Find(names, p.key.Text); i >= 0 {
			keys[i].read(w, p.value, names[i])
		} else if strings.HasPrefix(spelling.Plain(p.key.Text), "-") {
			w.faults.add(p.key.Place.Errorf("%s has no key %s; begin each item of a list with a hyphen and a space", what, english.Quote(p.key.Text)))
		} else {
			w.faults.add(p.key.Place.Errorf("%s has no key %s%s", what, english.Quote(p.key.Text), spelling.Suggest(names, p.key.Text)))
		}
	}
}

// writeKeys gives a mapping on one line.
func writeKeys(keys []key) *yaml.Node {
	return flow(mapping(generic.Map(keys, func(k key) entry { return entry{k.name, k.written} })...))
}

func schemaOfKeys(keys []key, required ...string) *schema {
	s := closed(required...)
	for _, k := range keys {
		s.Properties[k.name] = k.schema
	}
	return s
}
