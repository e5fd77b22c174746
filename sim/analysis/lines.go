package analysis

import "slices"

// A ruleFitter finds the lines that lose least at some cases. It adds the line that gains most, and then mends each.
type ruleFitter struct {
	*caseIndex
	least float64 // the gain that a line must bring
}

// A draft is some lines, and what they do at the cases.
type draft struct {
	lines  []line
	losses []float64 // by case
	cost   float64   // what they lose, and their length
}

func (f *ruleFitter) fit() []line {
	now := f.draft(nil)
	for len(now.lines) < MaxRuleLines {
		longer := f.extend(now, len(now.lines), 0)
		if longer == now {
			break
		}
		now = longer
	}
	const rounds = 2
	for range rounds {
		before := now
		for i := len(now.lines) - 1; i >= 0; i-- {
			without := f.draft(slices.Delete(slices.Clone(now.lines), i, i+1))
			if other := f.extend(without, len(without.lines), i, 0); f.better(other, now) {
				now = other
			}
		}
		if now == before {
			break
		}
	}
	return now.lines
}

// length is what some lines must gain to earn their place, and that of each test.
func (f *ruleFitter) length(lines []line) (cost float64) {
	for _, l := range lines {
		cost += float64(f.least * float64(1+len(l.tests)) / 2)
	}
	return cost
}

func (f *ruleFitter) better(a, b *draft) bool { return a.cost < b.cost-f.least/100 }

// extend gives the best draft with one more line at one of some places, or the same draft if none is better.
func (f *ruleFitter) extend(d *draft, places ...int) *draft {
	best := d
	for _, place := range slices.Compact(places) {
		for _, l := range f.propose(d.lines[:place], d.losses) {
			if longer := f.draft(slices.Insert(slices.Clone(d.lines), place, l)); f.better(longer, best) {
				best = longer
			}
		}
	}
	return best
}

func (f *ruleFitter) draft(lines []line) *draft {
	d := &draft{lines: lines, losses: slices.Clone(f.habitLosses), cost: f.length(lines)}
	for _, l := range slices.Backward(lines) {
		for _, o := range l.offer.openings {
			if l.fits(o.c) {
				d.losses[o.c] = o.loss
			}
		}
	}
	for _, loss := range d.losses {
		d.cost += loss
	}
	return d
}
