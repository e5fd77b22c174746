package script

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/randomtable"
	"portent/rules/own/script/interp"
)

// A tableFile is one table of a file, as it was read. It never changes.
type tableFile struct {
	path, name string // in the folder, and as errors show it
	records    *randomtable.Records
	layout
	settings rules.Cells // set once all tables have been read
}

// A tableName is what table is given.
type tableName struct{ file, heading string }

// A table is one that a script reads, with any cells that were set.
type table struct {
	*tableFile
	records *randomtable.Records
	rows    interp.Value
	byName  map[string]int // -1 for a name that several rows have
	dice    func() (*randomtable.Dice, error)
}

// tables are those of one script. They are fixed once it is loaded.
type tables struct {
	open   func(tableName) (*tableFile, *randomtable.Records, error) // nil once it is loaded
	byName map[tableName]*table
	faults map[tableName]error
	all    []*table
}

// readTable reads a file of a folder, once.
func (f *files) readTable(path, heading string) (*tableFile, error) {
	if known := f.tables[tableName{path, heading}]; known != nil {
		return known, nil
	}
	if f.sealed {
		return nil, errors.New("a setting cannot change which table is read")
	}
	if len(f.tables) >= limits.ScriptTables {
		return nil, fmt.Errorf("more than %d tables are read, which is the limit", limits.ScriptTables)
	}
	name, text, err := f.read(path)
	if err != nil {
		return nil, err
	}
	records, err := randomtable.ReadRecords(rules.Place{File: name}, text, heading)
	if err != nil {
		return nil, inTable(name, err)
	}
	t := &tableFile{path: path, name: name, records: records}
	if t.layout, err = layoutOf(records); err != nil {
		return nil, inTable(name, err)
	}
	if i := slices.IndexFunc(f.inOrder, t.isSame); i >= 0 { // under another part of its heading
		t = f.inOrder[i]
	} else {
		f.inOrder = append(f.inOrder, t)
	}
	f.tables[tableName{path, heading}] = t
	return t, nil
}

func (t *tableFile) isSame(other *tableFile) bool {
	a, b := t.records, other.records
	return t.path == other.path && a.Title == b.Title && a.Rows[0].At(0).Place == b.Rows[0].At(0).Place
}

// get gives a table, which it reads if the script is still being loaded.
func (all *tables) get(thread *interp.Thread, name tableName) (*table, error) {
	if t, err := all.byName[name], all.faults[name]; t != nil || err != nil {
		return t, err
	}
	if all.open == nil {
		return nil, errors.New(`in a function, a table's name must be written out in full; or read it at the top, as in SPELLS = table("spells.csv")`)
	}
	file, records, err := all.open(name)
	if err != nil {
		all.faults[name] = err
		return nil, err
	}
	t := newTable(thread, file, records)
	all.byName[name], all.all = t, append(all.all, t)
	return t, nil
}

// builtin is the function table.
func (all *tables) builtin() *interp.Builtin {
	return &interp.Builtin{Name: "table", Call: func(thread *interp.Thread, args interp.Args) interp.Value {
		var name tableName
		thread.Unpack("table", args, "file", &name.file, "heading?", &name.heading)
		t, err := all.get(thread, name)
		thread.Check(err)
		return t.rows
	}}
}

// finish reads the tables whose names are written out in functions, and then no more. A fault is kept for the call.
func (all *tables) finish(thread *interp.Thread, calls []*syntax.CallExpr) {
	for _, call := range calls {
		if name, ok := writtenName(call); ok && interp.BuiltinName(call.Fn) == "table" {
			_, all.faults[name] = all.get(thread, name)
		}
	}
	all.open = nil
}

// writtenName gives the arguments of a call of table, if they are all strings.
func writtenName(call *syntax.CallExpr) (name tableName, ok bool) {
	for i, arg := range call.Args {
		op, keyword, value := interp.Argument(arg)
		into := &name.file
		if keyword == "heading" || keyword == "" && i > 0 {
			into = &name.heading
		}
		if *into, ok = stringIn(value); !ok || op == syntax.STAR || op == syntax.STARSTAR {
			return name, false
		}
	}
	return name, ok
}

func newTable(thread *interp.Thread, file *tableFile, records *randomtable.Records) *table {
	t := &table{tableFile: file, records: records, byName: map[string]int{}, dice: sync.OnceValues(records.Dice)}
	names := t.rowNames()
	for i, name := range names {
		if _, taken := t.byName[name]; taken {
			i = -1
		}
		t.byName[name] = i
	}
	abilities := interp.RowMethods{
		Row:  t.row,
		Has:  func(name string) bool { _, found := t.byName[name]; return found },
		Roll: &interp.Builtin{Name: "roll", Rolls: true, Call: t.roll},
	}
	fields := interp.NewNames(generic.Map(t.columns, func(c column) string { return c.field }))
	t.rows = thread.NewTable(abilities, fields, len(records.Rows), func(row int, values []interp.Value) string {
		for i, c := range t.columns {
			values[i] = c.value(records.Rows[row].At(c.index).Text)
		}
		if names == nil {
			return ""
		}
		return names[row]
	})
	return t
}

// nameColumn is that of each row's first text, or -1.
func (t *table) nameColumn() int {
	if t.named >= 0 {
		return t.named
	}
	return slices.IndexFunc(t.columns, func(c column) bool { return c.kind == rules.Text && c.index != t.records.Results })
}

// rowNames is nil if the table has none.
func (t *table) rowNames() (names []string) {
	named := t.nameColumn()
	for i := 0; named >= 0 && i < len(t.records.Rows); i++ {
		names = append(names, t.records.Rows[i].At(t.columns[named].index).Text)
	}
	return names
}

func (t *table) row(name string) (int, error) {
	i, found := t.byName[name]
	switch {
	case !found && spelling.Nearest(t.rowNames(), name) != "":
		return 0, fmt.Errorf("%s has no row %s%s", t.name, english.Quote(name), spelling.Suggest(t.rowNames(), name))
	case !found:
		return 0, fmt.Errorf("%s has no row %s; a row is known by its first text, or by its number from 0", t.name, english.Quote(name))
	case i < 0:
		return 0, fmt.Errorf("%s has several rows named %s; rename them, or pick one by its number from 0", t.name, english.Quote(name))
	}
	return i, nil
}

// roll is the method of that name.
func (t *table) roll(thread *interp.Thread, args interp.Args) interp.Value {
	p := thread.Host.(*worker)
	plus, isPlain := 0, len(args.Values) == 0
	if len(args.Values) == 1 && args.Names == nil {
		plus, isPlain = args.Values[0].Small()
	}
	if !isPlain {
		var given int32
		thread.Unpack("roll", args, "plus?", &given)
		plus = int(given)
	}
	dice, err := t.dice()
	thread.Check(inTable(t.name, err))
	var total int
	if dice.Covered != nil && plus == 0 {
		p.needTable(thread)
		total = p.Roll(dice.Covered)
	} else {
		total = p.total(thread, dice.Notation)
	}
	row, err := dice.Row(total + plus)
	thread.Check(inTable(t.name, err))
	return interp.ValueOf(t.rows.Starlark().(starlark.Indexable).Index(row))
}

// guessedDice tells how the tables that the script rolls on are rolled, where they do not say.
func (s *script) guessedDice() (told []rules.Message) {
	var rolled []*table
	for _, call := range s.outline.calls {
		if method, ok := call.Fn.(*syntax.DotExpr); ok && method.Name.Name == "roll" {
			rolled = append(rolled, s.tablesMeant(method.X)...)
		}
	}
	for _, t := range s.tables.all {
		if !slices.Contains(rolled, t) {
			continue
		}
		if dice, err := t.dice(); err == nil && dice.Guessed {
			told = append(told, rules.Messagef("%s names no dice, so it is rolled on %s. If it takes others, put them in its first heading.", t.name, dice.Notation))
		}
	}
	return told
}

// tablesMeant gives the table that a global's name stands for. Any other expression could be any table.
func (s *script) tablesMeant(e syntax.Expr) []*table {
	if name, ok := e.(*syntax.Ident); ok {
		list, _ := s.globals[name.Name].(*starlark.List)
		if i := slices.IndexFunc(s.tables.all, func(t *table) bool { return t.rows.Starlark() == list }); i >= 0 {
			return s.tables.all[i : i+1]
		}
	}
	return s.tables.all
}
