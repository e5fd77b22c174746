package answers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim/analysis"
)

// cardRows is the most rows, in all, of cards that are shown without being asked for.
const cardRows = 12

// cardTables gives a table for each card that has something to look up, and one for all those that have not.
// If they are long and not asked for, it gives a sentence instead.
func cardTables(cards []analysis.Card, o reports.Options) (tables []reports.ResultTable, instead string) {
	simple := reports.NewTable("card", []string{"Whenever this comes up", "Choose"})
	simple.Title = "Card"
	for _, card := range cards {
		switch {
		case card.Unclear:
			simple.AddRow([]string{card.Choice, "it depends on more than a card can show; ask again at that point"})
		case card.Ranged == "":
			simple.AddRow([]string{card.Choice, card.Rows[0].Runs[0].Option.String()})
		default:
			tables = append(tables, cardTable(card))
		}
	}
	if simple.Rows != nil {
		tables = append(tables, simple)
	}
	rows := generic.Sum(tables, func(t reports.ResultTable) int { return len(t.Rows) })
	if rows > cardRows && !whole(o) {
		return nil, o.Hinted("The card of best play has "+english.Count(rows, "row", "rows"), reports.WholeTable, "")
	}
	return tables, ""
}

// A cardRow has some values of each of a card's facts, and for each option the values of the ranged fact that take it.
type cardRow struct {
	facts [][]rules.Fact
	cells []string
}

// cardTable has a column for each option. The rows in which the plain option is always taken are left to a note.
func cardTable(card analysis.Card) reports.ResultTable {
	t := reports.ResultTable{Name: "card", Title: fmt.Sprintf("Card: %s Choose by %s", card.Choice, card.Ranged)}
	if !strings.HasSuffix(card.Choice, "?") {
		t.Title = fmt.Sprintf("Card: %s, by %s", card.Choice, card.Ranged)
	}
	shown := slices.DeleteFunc(slices.Clone(card.Rows), func(row analysis.CardRow) bool { return len(row.Runs) == 1 && row.Runs[0].Option == card.Plain })
	if len(shown) < len(card.Rows) {
		t.Notes = append(t.Notes, fmt.Sprintf("In any other case: %s.", card.Plain))
	}
	t.Notes = append(t.Notes, "It holds for play that follows the advice from here; after any other, ask again.")
	options := generic.Unique(generic.FlatMap(shown, func(row analysis.CardRow) []rules.Option {
		return generic.Map(row.Runs, func(run analysis.CardRun) rules.Option { return run.Option })
	}))
	taking := generic.Map(options, func(o rules.Option) string { return o.String() + " with" })
	for _, title := range slices.Concat(card.Facts, taking) {
		t.Columns = append(t.Columns, table.Column{Title: english.Capital(title)})
	}
	rows := generic.Map(shown, func(row analysis.CardRow) cardRow {
		return cardRow{
			generic.Map(row.Facts, func(f rules.Fact) []rules.Fact { return []rules.Fact{f} }),
			generic.Map(options, func(option rules.Option) string { return runsText(row.Runs, option) }),
		}
	})
	for column := range slices.Backward(card.Facts) {
		rows = merged(rows, column)
	}
	for _, row := range rows {
		t.AddRow(append(generic.Map(row.facts, valuesText), row.cells...))
	}
	return t
}

// merged joins the rows that differ only in one fact: in any of its words, or in numbers that follow one another.
func merged(rows []cardRow, column int) []cardRow {
	var all []cardRow
	latest := map[string]int{}
	for _, row := range rows {
		others := append(generic.Map(row.facts, valuesText), row.cells...)
		others[column] = ""
		key, value := strings.Join(others, "\x00"), row.facts[column][0]
		if i, seen := latest[key]; seen {
			values := &all[i].facts[column]
			if last := (*values)[len(*values)-1]; value.Text != "" || last.Text == "" && last.Value+1 == value.Value {
				*values = append(*values, value)
				continue
			}
		}
		latest[key], all = len(all), append(all, row)
	}
	return all
}

func factText(f rules.Fact) string { return cmp.Or(f.Text, reports.Plain(float64(f.Value))) }

// valuesText lists words, and gives numbers as a range. No range is open, since past its end the choice may not come up:
// a roll that has already succeeded needs no help.
func valuesText(values []rules.Fact) string {
	if len(values) == 1 || slices.ContainsFunc(values, func(f rules.Fact) bool { return f.Text != "" }) {
		return english.Join(generic.Map(values, factText), "or")
	}
	return factText(values[0]) + " to " + factText(values[len(values)-1])
}

// runsText gives the values of a row at which an option is taken.
func runsText(runs []analysis.CardRun, option rules.Option) string {
	taking := generic.Filter(runs, func(run analysis.CardRun) bool { return run.Option == option })
	return strings.Join(generic.Map(taking, func(run analysis.CardRun) string { return valuesText(run.Values) }), ", ")
}
