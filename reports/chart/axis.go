package chart

import (
	"math"
	"slices"
	"strconv"

	"portent/reports/chart/canvas"
	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// An axis is a range with round ticks.
type axis struct {
	Scale
	low, high, step float64
}

// extent gives the range of values and their intervals. It is 0 to 0 if none is known.
func extent(rows ...[]Value) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, v := range slices.Concat(rows...) {
		if v.known() {
			from, to := v.interval()
			low, high = min(low, from), max(high, to)
		}
	}
	if low > high {
		return 0, 0
	}
	return low, high
}

// interval is the value alone if it was given none.
func (v Value) interval() (low, high float64) {
	if v.Low == v.High {
		return v.Number, v.Number
	}
	return min(v.Low, v.Number), max(v.High, v.Number)
}

// slack keeps a value that is round but for its last bits from adding a step.
const slack = 1e-9

// widened gives a flat range something to be seen against: zero, or all chances if it is not a rare one.
func (sc Scale) widened(low, high float64) (float64, float64) {
	switch size := max(math.Abs(low), math.Abs(high)); {
	case size < 1e-300:
		return 0, 1
	case high-low > slack*size:
		return low, high
	case sc.Percent && low >= 0.05:
		return 0, 1
	}
	return min(low, 0), max(high, 0)
}

// axis covers a range in at most so many steps, or in two if the range straddles a round number.
func (sc Scale) axis(low, high float64, steps int) axis {
	low, high = sc.widened(low, high)
	for power := math.Floor(math.Log10((high - low) / float64(max(steps, 2)))); ; power++ {
		for _, digit := range []float64{1, 2, 2.5, 5} {
			step := digit * math.Pow(10, power)
			quarter := sc.Percent && power == -1 || power >= 1
			if sc.Whole && step < 1 || digit == 2.5 && !quarter {
				continue
			}
			first, last := math.Floor(low/step+slack), math.Ceil(high/step-slack)
			if last-first <= float64(max(steps, 2)) {
				return axis{sc, first * step, max(last, first+1) * step, step}
			}
		}
	}
}

func (a axis) ticks() []float64 {
	const near = 1e-3 // of a step: far from zero, dividing is that rough
	first := math.Ceil(a.low/a.step - near)
	ticks := make([]float64, int(math.Floor(a.high/a.step+near)-first)+1)
	for i := range ticks {
		ticks[i] = (first + float64(i)) * a.step
	}
	return ticks
}

// place finds a value on a line that runs from the axis's low end to its high end.
func (a axis) place(value, from, to float64) float64 {
	return from + (value-a.low)/(a.high-a.low)*(to-from)
}

// label writes a round number.
func (sc Scale) label(value float64) string {
	unit := ""
	if sc.Percent {
		value, unit = value*100, "%"
	}
	value = generic.Significant(value, 13) // drops the error of multiplying
	size := math.Abs(value)
	text := strconv.FormatFloat(size, 'f', -1, 64)
	switch {
	case size >= 1e10 || size != 0 && size < 1e-6:
		text = strconv.FormatFloat(size, 'e', -1, 64)
	case size >= 1e4:
		text = english.Thousands(text)
	}
	if value < 0 {
		text = "−" + text
	}
	return text + unit
}

// labelWidth is the room that an upright axis's labels need.
func (s *sheet) labelWidth(a axis) float64 {
	return s.widest(generic.Map(a.ticks(), a.label), s.quiet) + gap
}

// levels draws an upright axis as lines across a plot, labelled on the left.
func (s *sheet) levels(a axis, plot box, gaps ...box) {
	for _, tick := range a.ticks() {
		y, c := a.place(tick, plot.Bottom, plot.Top), s.grid
		if tick == 0 {
			c = s.ink
		}
		s.across(canvas.Pen{Color: c, Width: hairline}, plot, y, gaps)
		s.put(a.label(tick), s.quiet, xy(plot.Left-gap, y), flushRight)
	}
}

// across draws a level line over a plot, with a gap for each of some boxes, given from the left.
func (s *sheet) across(pen canvas.Pen, plot box, y float64, gaps []box) {
	x := plot.Left
	for _, b := range gaps {
		if b.Top <= y && y <= b.Bottom {
			s.Line(pen, xy(x, y), xy(max(x, b.Left), y))
			x = min(b.Right, plot.Right)
		}
	}
	s.Line(pen, xy(x, y), xy(plot.Right, y))
}

// A tick is a label on a level axis.
type tick struct {
	x    float64
	text string
}

// span gives the room that a tick's label takes, with a little space on each side.
func (s *sheet) span(t tick) box {
	width := s.measure(t.text, s.quiet)
	x := s.within(t.x, width)
	return rect(x-width/2, 0, x+width/2, 0).Grown(2.7)
}

// apart reports whether ticks, given from left to right, have room for their labels.
func (s *sheet) apart(ticks []tick) bool {
	for i := 1; i < len(ticks); i++ {
		if s.span(ticks[i-1]).Right > s.span(ticks[i]).Left {
			return false
		}
	}
	return true
}

// thinned keeps the ticks whose number is a multiple of the least round stride that leaves them room, and the first
// if no stride does.
func (s *sheet) thinned(ticks []tick, number func(i int) int) []tick {
	for power := 1; power <= len(ticks); power *= 10 {
		for _, stride := range []int{power, 2 * power, 5 * power} {
			var kept []tick
			for i, t := range ticks {
				if number(i)%stride == 0 {
					kept = append(kept, t)
				}
			}
			if len(kept) > 0 && s.apart(kept) {
				return kept
			}
		}
	}
	return ticks[:1]
}

// markTicks draws an upright stroke for each tick.
func (s *sheet) markTicks(ticks []tick, top, bottom float64) {
	for _, t := range ticks {
		s.rule(s.ink, xy(t.x, top), xy(t.x, bottom))
	}
}

// labelTicks sets ticks' labels with their tops at y.
func (s *sheet) labelTicks(ticks []tick, y float64) {
	for _, t := range ticks {
		s.put(t.text, s.quiet, xy(s.span(t).Centre().X, y+line/2), centred)
	}
}
