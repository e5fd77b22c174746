package tablerow

import (
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// NoRow is what a Lookup finds for a result that no row covers.
const NoRow = -1

// Unlisted labels the results that no row covers.
var Unlisted = rules.Label{Name: "unlisted", Text: "not on the table"}

// A Lookup finds the row that covers a result. Of several, it finds the first.
type Lookup struct {
	rows   [][]Range
	starts []int    // of the runs of results that the same rows cover, rising from NoLow
	covers [][2]int // by run, the first two rows that cover it, or NoRow
}

// NewLookup takes the ranges of each row.
func NewLookup(rows [][]Range) *Lookup {
	l := &Lookup{rows: rows, starts: []int{NoLow}}
	for _, r := range slices.Concat(rows...) {
		if l.starts = append(l.starts, r.Low); r.High != NoHigh {
			l.starts = append(l.starts, r.High+1)
		}
	}
	slices.Sort(l.starts)
	l.starts = slices.Compact(l.starts)
	l.covers = slices.Repeat([][2]int{{NoRow, NoRow}}, len(l.starts))
	for row, ranges := range rows {
		for _, r := range ranges {
			for i, last := l.Run(r.Low), l.Run(r.High); i <= last; i++ {
				if cover := &l.covers[i]; cover[0] == NoRow {
					cover[0] = row
				} else if cover[1] == NoRow && cover[0] != row {
					cover[1] = row
				}
			}
		}
	}
	return l
}

// Runs parts all results, in rising order, wherever a row begins or ends.
func (l *Lookup) Runs() []Range {
	runs := make([]Range, len(l.starts))
	for i, start := range l.starts {
		runs[i] = Range{start, NoHigh}
		if i > 0 {
			runs[i-1].High = start - 1
		}
	}
	return runs
}

// Run gives the index of the run that holds a result.
func (l *Lookup) Run(result int) int {
	i, found := slices.BinarySearch(l.starts, result)
	return i - rules.Count(!found)
}

// Row gives the index of the row that a result leads to, or NoRow.
func (l *Lookup) Row(result int) int { return l.covers[l.Run(result)][0] }

// Covers reports whether any row covers a result.
func (l *Lookup) Covers(result int) bool { return l.Row(result) != NoRow }

// Overlaps reports whether two rows cover any result.
func (l *Lookup) Overlaps() bool {
	return slices.ContainsFunc(l.covers, func(cover [2]int) bool { return cover[1] != NoRow })
}

// OnlyRow is Row where a gap or an overlap is an error.
func (l *Lookup) OnlyRow(total int) (int, error) {
	switch cover := l.covers[l.Run(total)]; {
	case cover[0] == NoRow:
		return 0, rules.Errorf("no row covers a roll of %d; leave no gaps, and write the first and last rows as in \"3 or less\" and \"12+\"", total)
	case cover[1] != NoRow:
		return 0, rules.Errorf("the rows %s and %s both cover a roll of %d, which must lead to one",
			Name(l.rows[cover[0]]), Name(l.rows[cover[1]]), total)
	default:
		return cover[0], nil
	}
}

// A Wording is how a mechanic tells of its table's flaws.
type Wording struct {
	Measure string // whose labels are the rows
	Table   string // such as "the table"
	Result  string // such as "a roll"
	InAGap  string // what becomes of a result that no row covers
}

// Flaws lists the gaps and then the overlaps. Of each gap, possible gives the parts that can come up.
func (l *Lookup) Flaws(w Wording, possible func(gap Range) []Range) (flaws []rules.Flaw, hasGap bool) {
	var overlaps []rules.Flaw
	runs := l.Runs()
	for i := 0; i < len(runs); {
		r, cover := runs[i], l.covers[i]
		for ; i < len(runs) && l.covers[i] == cover; i++ {
			r.High = runs[i].High
		}
		if cover[0] == NoRow {
			for _, gap := range possible(r) {
				flaws = append(flaws, rules.Flaw{Kind: "gap", Measure: w.Measure, Value: gap.String(),
					Text: fmt.Sprintf("No row of %s covers %s of %s; %s.", w.Table, w.Result, gap, w.InAGap)})
			}
		} else if cover[1] != NoRow {
			overlaps = append(overlaps, rules.Flaw{Kind: "overlap", Measure: w.Measure, Value: r.String(),
				Text: fmt.Sprintf("The rows %s and %s of %s both cover %s of %s; the first of them is played.",
					Name(l.rows[cover[0]]), Name(l.rows[cover[1]]), w.Table, w.Result, r)})
		}
	}
	return slices.Concat(flaws, overlaps), len(flaws) > 0
}

// Name tells the results that a row covers.
func Name(ranges []Range) string { return english.Join(generic.Map(ranges, Range.String), "or") }
