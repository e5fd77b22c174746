package script

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/grid"
	"portent/rules/core/spelling"
	"portent/rules/own/randomtable"
	"portent/rules/own/script/interp"
)

// A layout is what a table's rows and columns are called, and what each column holds. No setting changes it.
type layout struct {
	columns []column
	named   int      // the column that names the rows, or -1
	keys    []string // by row: its name in a setting
}

type column struct {
	index   int // in the records
	heading string
	field   string
	kind    rules.Kind // Int, Chance, Number or Text
	isDice  bool
	// stray is the row of the first cell that is no number, if most are. It is -1 otherwise.
	stray int
}

// identifier gives text in lower case, with _ between its words.
func identifier(text string) string {
	plain := strings.ToLower(strings.ReplaceAll(spelling.Plain(text), "'", ""))
	return strings.Join(strings.FieldsFunc(plain, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.Nd) }), "_")
}

// isBlank reports whether a cell is empty, or has the dash that books put in an empty one.
func isBlank(text string) bool { return text == "" || spelling.Plain(text) == "-" }

func layoutOf(r *randomtable.Records) (layout, error) {
	l, width := layout{named: -1}, len(r.Header)
	for _, cells := range r.Rows {
		width = max(width, len(cells))
	}
	for i := range width {
		heading := r.Header.At(i)
		if heading.Text == "" && !slices.ContainsFunc(r.Rows, func(cells grid.Row) bool { return cells.At(i).Text != "" }) {
			continue
		}
		c := column{index: i, heading: heading.Text, field: cmp.Or(identifier(heading.Text), unheaded(r, i))}
		if slices.ContainsFunc(l.columns, func(other column) bool { return other.field == c.field }) {
			return l, heading.Place.Errorf("two columns would both be read as %s; rename one", c.field)
		}
		if c.findKind(r.Rows); l.named < 0 && c.kind == rules.Text && i != r.Results && !c.isDice && c.stray < 0 {
			l.named = len(l.columns)
		}
		l.columns = append(l.columns, c)
	}
	l.keys = rowKeys(r.Rows, l.columns[max(0, l.named)].index)
	return l, nil
}

// unheaded names a column that has no word above it.
func unheaded(r *randomtable.Records, i int) string {
	switch {
	case r.Header.At(i).Text == "%":
		return "percent"
	case i == r.Results:
		return "roll"
	case i == r.Results+1 && r.Header == nil:
		return "result"
	}
	return "column_" + strconv.Itoa(i+1)
}

var likeDice = generic.Pattern(`(?i)^\d*d[\d%f]\S*( ?[-+*] ?\S+)*$`)

func (c *column) findKind(rows []grid.Row) {
	filled, wholes, numbers, chances, dice, percent := 0, 0, 0, 0, 0, false
	c.stray = -1
	for i, cells := range rows {
		text := cells.At(c.index).Text
		if isBlank(text) {
			continue
		}
		filled++
		n, isWhole := spelling.ParseInt(text)
		x, isNumber := spelling.ParseNumber(text)
		if isNumber && !strings.HasSuffix(text, ".000") { // which is a thousand in much of the world
			numbers, wholes = numbers+1, wholes+rules.Count(isWhole && -widestParam <= n && n <= widestParam)
			chances, percent = chances+rules.Count(0 <= x && x <= 1), percent || strings.HasSuffix(text, "%")
			continue
		}
		if dice += rules.Count(likeDice().MatchString(text) && !strings.Contains(text, ",")); c.stray < 0 {
			c.stray = i
		}
	}
	switch {
	case filled == 0 || numbers < filled:
		c.kind, c.isDice = rules.Text, dice > 0 && dice+numbers == filled
	case wholes == filled:
		c.kind = rules.Int
	case percent && chances == filled:
		c.kind = rules.Chance
	default:
		c.kind = rules.Number
	}
	if 2*numbers < filled {
		c.stray = -1
	}
}

// rowKeys names each row by its cell in a column. One that has none, or shares it, goes by its number.
func rowKeys(rows []grid.Row, column int) []string {
	keys, count := make([]string, len(rows)), map[string]int{}
	for i, cells := range rows {
		keys[i] = identifier(cells.At(column).Text)
		count[keys[i]]++
	}
	for i, key := range keys {
		if key != "" && count[key] == 1 {
			continue
		}
		for keys[i] = "row_" + strconv.Itoa(i+1); count[keys[i]] > 0; {
			keys[i] += "_"
		}
	}
	return keys
}

// setting reads a cell. A blank one among numbers is unset.
func (c column) setting(text string) rules.Value {
	if c.kind == rules.Text {
		return rules.TextValue(text)
	}
	switch x, ok := spelling.ParseNumber(text); {
	case !ok:
		return rules.Value{}
	case c.kind == rules.Int:
		return rules.IntValue(int(x))
	default:
		return rules.NumberValue(x)
	}
}

// value gives a cell as a script sees it.
func (c column) value(text string) interp.Value {
	switch v := c.setting(text); {
	case c.kind == rules.Text:
		return interp.ValueOf(starlark.String(text))
	case !v.IsSet():
		return interp.None
	case c.kind == rules.Int:
		return interp.Int(int(v.Float()))
	default:
		return interp.ValueOf(starlark.Float(v.Float()))
	}
}
