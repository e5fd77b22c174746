package chart

import (
	"math"
	"slices"

	"portent/reports/chart/canvas"
)

// shades are the classes of a heat map. Class i runs from break i to the next.
type shades struct {
	Scale
	breaks []float64
	colors []canvas.Color
}

// shades cuts the values' range into equal classes or, where most chances would share the palest, into growing ones.
func (h HeatMap) shades(s *sheet) shades {
	var numbers []float64
	for _, v := range slices.Concat(rowValues(h.Rows)...) {
		if v.State == Plain {
			numbers = append(numbers, v.Number)
		}
	}
	if slices.Sort(numbers); numbers == nil {
		numbers = []float64{0}
	}
	low, high := numbers[0], numbers[len(numbers)-1]
	if s.Holds != nil {
		low, high = s.Holds.Low, s.Holds.High
	}
	sh := shades{Scale: h.Scale, breaks: h.Scale.axis(low, high, len(s.ramp)).ticks()}
	if h.Scale.Percent && s.Holds == nil && high > 1e-6 && numbers[len(numbers)*2/3] < high/8 {
		sh.breaks = growing(high, min(len(s.ramp), 7))
	}
	for i := range len(sh.breaks) - 1 {
		sh.colors = append(sh.colors, s.ramp[spread(i, len(sh.breaks)-1, len(s.ramp))])
	}
	return sh
}

// growing gives breaks for n classes from zero to high, among 1, 2, 5, 10, 20, 50… Few classes take every other one.
func growing(high float64, n int) []float64 {
	round := func(i int) float64 { return []float64{1, 2, 5}[(i%3+3)%3] * math.Pow10(int(math.Floor(float64(i)/3))) }
	top, stride := 3*int(math.Floor(math.Log10(high))), max(1, 8/n)
	for round(top) < high*(1-slack) {
		top++
	}
	breaks := []float64{0}
	for i := n - 1; i >= 0; i-- {
		breaks = append(breaks, round(top-i*stride))
	}
	return breaks
}

func (sh shades) of(v Value) canvas.Color {
	if v.State != Plain {
		return paper
	}
	above, _ := slices.BinarySearch(sh.breaks, v.Number+slack*(sh.breaks[1]-sh.breaks[0]))
	return sh.colors[min(max(above-1, 0), len(sh.colors)-1)]
}

// key draws the classes, centred under cells that start at left.
func (sh shades) key(s *sheet, left float64) {
	width := min(28*float64(len(sh.colors))+40, max(s.right-left, 0.7*s.room())-24)
	left = s.within((left+s.right)/2, width+24) - width/2
	right := left + width
	ticks := make([]tick, len(sh.breaks))
	for i, value := range sh.breaks {
		ticks[i] = tick{left + width*float64(i)/float64(len(sh.colors)), sh.label(value)}
	}
	for i, c := range sh.colors {
		s.Fill(c, rect(ticks[i].x, s.y, right, s.y+6).Corners()...)
	}
	ticks = s.thinned(ticks, func(i int) int { return len(sh.colors) - i })
	s.markTicks(ticks, s.y+6, s.y+8.5)
	s.labelTicks(ticks, s.y+9)
	s.y += 9 + line
	s.caption(sh.Title, left, right)
}
