package randomtable

import (
	"net/url"
	"path"
	"strings"

	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/spelling"
)

// An index finds the tables of a file by the ways that a row may point to one. A key that several share finds nil.
type index struct {
	byName map[string]*table
	byID   map[string]*table
	names  map[*table]string
	note   string // the file's name, as noteName gives it
}

var (
	// blockID finds the line, such as "^beasts", by which Obsidian names what stands above it.
	blockID = generic.Pattern(`^[>\s]*\^([\w-]+)\s*$`)
	// aroundName finds the words that may come with a table's name, in a name that spelling.Slug gave.
	aroundName = generic.Pattern(`^(?:the_)?(?:table_)?(?:\d*d\d+_)?|(?:_(?:sub_?)?table|_chart|_list|_above|_below|_\d*d\d+)+$`)
)

func nameKey(name string) string { return aroundName().ReplaceAllString(spelling.Slug(name), "") }

func newIndex(f *file) *index {
	x := &index{map[string]*table{}, map[string]*table{}, map[*table]string{}, noteName(f.origin.File)}
	add := func(keys map[string]*table, key string, t *table) {
		if known, taken := keys[key]; taken && known != t || t.err != nil {
			t = nil
		}
		if key != "" {
			keys[key] = t
		}
	}
	endsOn := map[int]*table{}
	for i, t := range f.tables {
		x.names[t] = f.names[i]
		add(x.byName, nameKey(t.title), t)
		add(x.byName, nameKey(f.names[i]), t)
		if t.export != nil {
			add(x.byID, strings.ToLower(t.export.id), t)
			continue
		}
		for _, r := range t.rows {
			endsOn[r.cells.At(len(r.cells)-1).Place.Line] = t
		}
	}
	var above *table
	for i, line := range strings.Split(f.text, "\n") {
		if strings.Contains(line, "^") && above != nil && blockID().MatchString(line) {
			add(x.byID, strings.ToLower(blockID().FindStringSubmatch(line)[1]), above)
		}
		if strings.Trim(line, "> \t\r") != "" {
			above = endsOn[f.origin.Line+i+1]
		}
	}
	return x
}

func (x *index) named(name string) *table { return x.byName[nameKey(name)] }

// linked gives the table that a link leads to, or nil.
func (x *index) linked(link grid.Link) *table {
	target, err := url.PathUnescape(link.Target)
	if err != nil { // it is not an address, so its % is only a sign
		target = link.Target
	}
	if _, id, found := strings.Cut(target, foundryTable); found {
		if t := x.byID[strings.ToLower(id)]; t != nil {
			return t
		}
		return x.named(link.Text) // an export may have lost its id
	}
	if strings.Contains(target, "://") {
		return nil
	}
	if _, id, found := strings.Cut(target, "^"); found {
		return x.byID[strings.ToLower(id)]
	}
	if _, heading, found := strings.Cut(target, "#"); found {
		return x.named(heading)
	}
	if dot := strings.LastIndex(target, "."); dot >= 0 { // a document in a pack, or another file
		return x.byID[strings.ToLower(target[dot+1:])]
	}
	return x.named(target)
}

func noteName(file string) string { return spelling.Slug(strings.TrimSuffix(path.Base(file), ".md")) }

// isElsewhere reports whether a link to a heading or a block names another file than this.
func (x *index) isElsewhere(link grid.Link) bool {
	end := strings.IndexAny(link.Target, "#^")
	return end > 0 && noteName(strings.ReplaceAll(link.Target[:end], "%20", " ")) != x.note
}

// meansTable reports whether a link is surely meant to lead to a table.
func meansTable(link grid.Link) bool {
	return strings.Contains(link.Target, "^") || strings.Contains(strings.ToLower(link.Target), "table")
}
