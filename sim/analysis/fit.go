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
func (b *caseIndex) propose(earlier []line, gain func(c, option int) float64) []line {
	const few = 2
	decided := make([]bool, len(b.cases))
	for _, l := range earlier {
		for _, o := range l.offer.openings {
			decided[o.c] = decided[o.c] || l.fits(o.c)
		}
	}
	var byOffer [][]line
	for _, o := range b.offers {
		var stakes []stake
		for _, open := range o.openings {
			if g := gain(open.c, open.option); g != 0 && !decided[open.c] {
				stakes = append(stakes, stake{open.c, g})
			}
		}
		if slices.ContainsFunc(stakes, func(s stake) bool { return s.gain > 0 }) {
			byOffer = append(byOffer, o.fit(stakes))
		}
	}
	generic.SortStable(byOffer, func(a, b []line) int { return cmp.Compare(b[len(b)-1].gain, a[len(a)-1].gain) })
	return slices.Concat(byOffer[:min(len(byOffer), few)]...)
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
	for _, col := range o.columns {
		first, gain := col.fit(stakes, nil)
		keep(&one, gain, first)
		passing := slices.DeleteFunc(slices.Clone(stakes), func(s stake) bool { return !first.passes[col.at[s.c]] })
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
