package reports

import (
	"maps"
	"math"
	"slices"
	"strconv"

	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// A valueRange is a row of a numeric measure's table. An open end takes in all values beyond it.
type valueRange struct {
	low, high int
	band      string // as the author wrote it, if it is one
}

const openEnd = scenarios.OpenEnd

func (r valueRange) String() string {
	low, high := Plain(float64(r.low)), Plain(float64(r.high))
	switch {
	case r.low == r.high:
		return low
	case r.high == openEnd && r.band != "":
		return low + "+"
	case r.high == openEnd:
		return low + " or more"
	case r.low == -openEnd:
		return high + " or less"
	}
	return between(low, high)
}

// keys are those by which an author drops or renames the row.
func (r valueRange) keys() []string {
	if r.low == r.high {
		return []string{strconv.Itoa(r.low)}
	}
	return []string{r.band}
}

// rows gives the author's bands, and the values that came up outside them.
func (l layout) rows(found []*sim.Distribution, whole bool) []valueRange {
	rows := ranges(found, whole, l.isTotal(found[0].Name))
	for _, b := range l.spec.Bands {
		rows = slices.DeleteFunc(rows, func(r valueRange) bool { return b.Low <= r.low && r.high <= b.High })
		rows = append(rows, valueRange{b.Low, b.High, b.String()})
	}
	generic.SortStable(rows, func(a, b valueRange) int { return a.low - b.low })
	return rows
}

// ranges covers every value that came up, each in a row of its own. Unless whole, thin tails are one row each, but for
// a total that has an end; and more than mostRows are cut into a screenful of equal ranges.
func ranges(found []*sim.Distribution, whole, total bool) []valueRange {
	const screenful, fewValues, mostRows = 24, 12, 400
	seen := map[int]bool{}
	from, to := math.MaxInt, math.MinInt // the values outside the tails of some point
	for _, d := range found {
		for _, b := range d.Bins {
			seen[int(b.Value)] = true
		}
		low, high := body(d.Bins)
		from, to = min(from, low), max(to, high)
	}
	values := slices.Sorted(maps.Keys(seen))
	first, _ := slices.BinarySearch(values, from)
	last, _ := slices.BinarySearch(values, to)
	ends := !slices.ContainsFunc(found, func(d *sim.Distribution) bool { return !d.Complete() })
	if whole || len(values) <= fewValues || total && ends && len(values) <= mostRows {
		first, last = 0, len(values)-1
	}
	var rows []valueRange
	if whole || last-first < mostRows {
		for _, v := range values[first : last+1] {
			rows = append(rows, valueRange{low: v, high: v})
		}
	} else {
		width := RoundWidth((to - from + screenful) / screenful)
		for low := from - ((from%width)+width)%width; low <= to; low += width {
			rows = append(rows, valueRange{low: max(low, values[0]), high: min(low+width-1, values[len(values)-1])})
		}
	}
	if low := rows[0].low; low > values[0] {
		rows = slices.Insert(rows, 0, valueRange{low: -openEnd, high: low - 1})
	}
	if high := rows[len(rows)-1].high; high < values[len(values)-1] {
		rows = append(rows, valueRange{low: high + 1, high: openEnd})
	}
	return rows
}

// body gives the least and greatest values that lie outside tails too thin to print a digit for.
func body(bins []sim.Bin) (low, high int) {
	const thin = 0.001
	total, sum := analysis.WeightOf(bins), 0.0
	for _, b := range bins {
		if sum < thin*total {
			low = int(b.Value)
		}
		if sum < (1-thin)*total {
			high = int(b.Value)
		}
		sum += b.Weight
	}
	return low, high
}

// RoundWidth is the least of 1, 2, 5, 10, 20, 50… that is at least n.
func RoundWidth(n int) int {
	for ten := 1; ; ten *= 10 {
		for _, width := range []int{ten, 2 * ten, 5 * ten} {
			if width >= n {
				return width
			}
		}
	}
}
