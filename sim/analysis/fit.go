package analysis

import (
	"cmp"
	"math"
	"slices"

	"portent/rules/core/generic"
)

// A stake is what a line would gain at a case.
type stake struct {
	c    int
	gain float64
}

// propose gives the lines for the few offers that would gain most, at the cases that earlier lines leave open.
// Losses are what is lost at each case as things stand.
func (b *caseIndex) propose(earlier []line, losses []float64) []line {
	const few = 2
	decided := make([]bool, len(b.cases))
	for _, l := range earlier {
		for _, o := range l.offer.openings {
			decided[o.c] = decided[o.c] || l.fits(o.c)
		}
	}
	var leading [][]line
	gainOf := func(lines []line) float64 { return lines[len(lines)-1].gain }
	stakes := make([]stake, 0, len(b.cases))
	for _, o := range b.offers {
		atMost := 0.0
		stakes = stakes[:0]
		for _, open := range o.openings {
			if gain := losses[open.c] - open.loss; gain != 0 && !decided[open.c] {
				stakes, atMost = append(stakes, stake{open.c, gain}), atMost+max(0, gain)
			}
		}
		if atMost > 0 && (len(leading) < few || atMost > gainOf(leading[few-1])) {
			leading = append(leading, o.fit(stakes))
			generic.SortStable(leading, func(a, b []line) int { return cmp.Compare(gainOf(b), gainOf(a)) })
		}
	}
	return slices.Concat(leading[:min(len(leading), few)]...)
}

// fit gives the line with no test, and then the best with one and with two, if each gains more than the last.
func (o *offer) fit(stakes []stake) []line {
	plain := line{offer: o}
	for _, s := range stakes {
		plain.gain += s.gain
	}
	one, two := plain, plain
	keep := func(best *line, gain float64, tests ...test) {
		if gain >= best.gain { // of equals the last, since running totals and rolls come last
			*best = line{o, tests, gain}
		}
	}
	passing := make([]stake, 0, len(stakes))
	for _, col := range o.columns {
		first, gain := col.fit(stakes, nil)
		keep(&one, gain, first)
		passing = slices.DeleteFunc(append(passing[:0], stakes...), func(s stake) bool { return !first.passes[col.at[s.c]] })
		var second test
		most := gain
		for _, other := range o.columns {
			if t, gain := other.fit(passing, nil); other != col && gain > most {
				second, most = t, gain
			}
		}
		if second.column != nil {
			first, _ = col.fit(stakes, &second)
			second, gain = second.fit(stakes, &first)
			keep(&two, gain, first, second)
		}
	}
	lines := []line{plain}
	for _, l := range []line{one, two} {
		if l.gain > lines[len(lines)-1].gain {
			lines = append(lines, l)
		}
	}
	return lines
}

// fit gives the test that gains most among the stakes that pass another, if there is one: a range or a few words.
func (col *column) fit(stakes []stake, also *test) (test, float64) {
	const fewWords = 3
	sums, t := make([]float64, len(col.values)+1), test{col, make([]bool, len(col.values)+1)}
	for _, s := range stakes {
		if also == nil || also.passes[also.at[s.c]] {
			sums[col.at[s.c]] += s.gain
		}
	}
	most, from, to := math.Inf(-1), 0, 0
	for start, i, sum := 0, 0, 0.0; i < len(col.values); i++ {
		if sum < 0 || col.worded && i-start == fewWords {
			start, sum = i, 0
		}
		if sum += sums[i]; sum > most {
			most, from, to = sum, start, i
		}
	}
	for from < to && sums[from] == 0 {
		from++
	}
	for i := from; i <= to; i++ {
		t.passes[i] = true
	}
	return t, most
}
