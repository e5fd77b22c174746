package script

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/grid"
)

// A tableError is a fault in a table, which the script only met.
type tableError struct {
	place   rules.Place
	message string
}

func (e *tableError) Error() string { return e.place.String() + ": " + e.message }

// inTable blames a table's file for an error, if there is one.
func inTable(file string, err error) error {
	if err == nil {
		return nil
	}
	fault, ok := errors.AsType[*rules.Error](err)
	if !ok || fault.Place.File == "" {
		return &tableError{rules.Place{File: file}, err.Error()}
	}
	return &tableError{fault.Place, fault.Message.String()}
}

// blame tells where a cell is and what it holds, and then what is wrong with that.
func (t *table) blame(row int, c column, fault string) *tableError {
	cell, name := t.records.Rows[row].At(c.index), fmt.Sprint("row ", row+1)
	if t.named >= 0 {
		name = "the row " + english.Quote(t.records.Rows[row].At(t.columns[t.named].index).Text)
	}
	holds := "is " + english.Quote(cell.Text)
	switch {
	case cell.Text != t.tableFile.records.Rows[row].At(c.index).Text:
		holds = "is set to " + english.Quote(cell.Text)
	case cell.Text == "":
		holds = "is empty"
	}
	cell.Place.File = t.name
	return &tableError{cell.Place, fmt.Sprintf("in %s, the column %s %s%s", name, c.field, holds, fault)}
}

// usedColumns lists those of a table that a text reads as fields.
func (t *table) usedColumns(text string) []column {
	return slices.DeleteFunc(slices.Clone(t.columns), func(c column) bool {
		return !regexp.MustCompile(`\.` + c.field + `\b`).MatchString(text)
	})
}

// blameDice blames a text that is no dice on the cell that holds it, if one that the script reads does.
func (s *script) blameDice(text string, err error) error {
	if err == nil {
		return nil
	}
	var blamed []error
	for _, t := range s.tables.all {
		for _, c := range t.usedColumns(strings.Join(s.lines, "\n")) {
			row := slices.IndexFunc(t.records.Rows, func(cells grid.Row) bool { return cells.At(c.index).Text == text })
			if row < 0 || c.kind != rules.Text {
				continue
			}
			fault := t.blame(row, c, ", which cannot be rolled: "+err.Error())
			if c.isDice {
				return fault
			}
			blamed = append(blamed, fault)
		}
	}
	return append(blamed, err)[0]
}

const isStray = ", which is no number, so the whole column is text"

// suspectCell finds a cell that may be why the library met a string, or None, in place of a number. It looks among the
// columns that the failing line reads, and then among all that the script does. It may give nil.
func (s *script) suspectCell(message, line string) *tableError {
	metText, metNone := strings.Contains(message, "string"), strings.Contains(message, "None")
	for _, text := range []string{line, strings.Join(s.lines, "\n")} {
		for _, t := range s.tables.all {
			for _, c := range t.usedColumns(text) {
				if metText && c.stray >= 0 && c.index != t.records.Results {
					return t.blame(c.stray, c, isStray)
				}
				blank := slices.IndexFunc(t.records.Rows, func(cells grid.Row) bool { return isBlank(cells.At(c.index).Text) })
				if metNone && c.kind != rules.Text && blank >= 0 {
					return t.blame(blank, c, ", so it is None; write 0 if that is meant")
				}
			}
		}
	}
	return nil
}

// strayCells tells of each column that the script reads and that is text, though most of its cells are numbers. A slip
// there need not make any step fail: "3" is only unequal to 3.
func (s *script) strayCells() (told []rules.Message) {
	for _, t := range s.tables.all {
		for _, c := range t.usedColumns(strings.Join(s.lines, "\n")) {
			if c.stray >= 0 && !c.isDice && c.index != t.records.Results {
				told = append(told, rules.Messagef("At %s.", t.blame(c.stray, c, isStray).Error()))
			}
		}
	}
	return told
}
