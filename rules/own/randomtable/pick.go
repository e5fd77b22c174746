package randomtable

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// A file is a text and the tables in it.
type file struct {
	origin rules.Place
	text   string
	tables []*table
	names  []string
	index  *index
	err    error
}

// lastRead spares each point of a sweep from reading the same file.
var lastRead atomic.Pointer[file]

func readFile(origin rules.Place, text string) *file {
	f := lastRead.Load()
	if f == nil || f.origin != origin || f.text != text {
		f = &file{origin: origin, text: text}
		f.tables, f.err = readTables(origin, text)
		f.names = names(f.tables)
		f.index = newIndex(f)
		for _, t := range f.tables {
			t.instructions = sync.OnceValue(func() []instruction {
				return generic.Map(t.rows, func(r row) instruction { return t.instruction(r, f.index) })
			})
		}
		lastRead.Store(f)
	}
	return f
}

// names tells tables apart: by title, else by the heading over their texts as well, else by number. Those that are set
// aside leave the others' names as they are.
func names(tables []*table) []string {
	if aside := slices.IndexFunc(tables, func(t *table) bool { return t.aside }); aside > 0 {
		return append(distinctNames(tables[:aside]), distinctNames(tables)[aside:]...)
	}
	return distinctNames(tables)
}

func distinctNames(tables []*table) []string {
	short := generic.Map(tables, func(t *table) string { return pastable(cmp.Or(t.title, t.header.At(t.column+1).Text, "Table")) })
	long := generic.Map(tables, func(t *table) string { return pastable(strings.Trim(t.title+": "+t.header.At(t.column+1).Text, ": ")) })
	shortCount, longCount := countFolded(short), countFolded(long)
	for i, name := range short {
		switch {
		case shortCount[spelling.Fold(name)] == 1 && name != "":
		case longCount[spelling.Fold(long[i])] == 1 && long[i] != "":
			short[i] = long[i]
		default:
			short[i] = strings.TrimSpace(fmt.Sprintf("%s (%d)", name, i+1))
		}
	}
	return short
}

// longestName leaves room for a number within what a message quotes.
const longestName = 70

// unpastable finds what a shell, a setting or a quotation would not leave as it is.
var unpastable = generic.Pattern(`[,"“”\\$!` + "`" + `\pC]|\.\.+|…`)

// pastable gives a name that can be copied from a message and given as a setting.
func pastable(name string) string {
	runes := []rune(withoutUnpastable(name))
	return strings.TrimSpace(string(runes[:min(longestName, len(runes))]))
}

func withoutUnpastable(name string) string {
	return strings.Join(strings.Fields(unpastable().ReplaceAllString(name, " ")), " ")
}

func countFolded(texts []string) map[string]int {
	count := map[string]int{}
	for _, text := range texts {
		count[spelling.Fold(text)]++
	}
	return count
}

// pick gives the table that a heading names, whole or in part. A file's only table needs none.
func (f *file) pick(heading string) (*table, error) {
	if f.err != nil {
		return nil, f.err
	}
	if t := f.find(heading); t != nil {
		return t, t.err
	}
	choices := english.Join(generic.Map(f.names, english.Quote), "or")
	if heading == "" {
		if doubt := f.tables[0].doubt(); doubt != nil { // those in doubt come last
			return nil, doubt
		}
		return nil, rules.Invalid("heading", "there are %d tables in the file; give %v as %s, or a part of one", len(f.names), rules.Named("heading"), choices)
	}
	return nil, rules.Refuse("heading", "is %s, but must name one table: %s", english.Quote(heading), choices)
}

// find gives the one table that a heading names, or nil.
func (f *file) find(heading string) *table {
	if i := spelling.Find(f.names, withoutUnpastable(heading)); i >= 0 {
		return f.tables[i]
	}
	part := spelling.Fold(withoutUnpastable(heading))
	var main, all []*table
	for i, t := range f.tables {
		whole := withoutUnpastable(t.title + ": " + t.header.At(t.column+1).Text)
		if strings.Contains(spelling.Fold(f.names[i]), part) || len(whole) > longestName && strings.Contains(spelling.Fold(whole), part) {
			if all = append(all, t); !t.aside {
				main = append(main, t)
			}
		}
	}
	switch {
	case len(main) == 1:
		return main[0]
	case len(all) == 1:
		return all[0]
	}
	return nil
}
