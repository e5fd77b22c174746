package chart

import (
	"cmp"
	"math"
	"slices"

	"portent/rules/core/generic"
)

// An endLabel names a line at its right end. Its heights are from the top of the frame.
type endLabel struct {
	block
	end, middle float64
}

const leader = 9.0 // the room between a frame and its end labels

// endLabels names each line at its end and gives the width that takes, or returns nil if a reader could mistake them.
func (c Curve) endLabels(s *sheet, f frame) ([]endLabel, float64) {
	if len(c.Series) < 2 || len(c.At) < 2 {
		return nil, 0
	}
	blocks, width, height := s.wrapAll(rowLabels(c.Series), s.plain, 0.27*s.room())
	labels := make([]endLabel, len(blocks))
	order := make([]*endLabel, len(blocks))
	for i, series := range c.Series {
		last := series.Values[len(c.At)-1]
		if !last.known() || height > 2*line || s.breaksWord(series.Label, 0.27*s.room()) {
			return nil, 0
		}
		end := f.y.place(last.Number, f.Height(), 0)
		labels[i], order[i] = endLabel{blocks[i], end, end}, &labels[i]
	}
	generic.SortStable(order, func(a, b *endLabel) int { return cmp.Compare(a.end, b.end) })
	dodge(order, -line/2, f.Height()+gap)
	for i, l := range order {
		if math.Abs(l.middle-l.end) > 1.2*line || i > 0 && l.end-order[i-1].end < 2.5 || l.middle-l.height/2 < -line/2-slack {
			return nil, 0
		}
	}
	return labels, leader + width
}

// dodge parts labels, given from the top down, moving each about as little as it can, and none below bottom.
func dodge(labels []*endLabel, top, bottom float64) {
	for range 30 {
		for i := 1; i < len(labels); i++ {
			above, l := labels[i-1], labels[i]
			if overlap := (above.height+l.height)/2 - (l.middle - above.middle); overlap > 0 {
				above.middle, l.middle = above.middle-overlap/2, l.middle+overlap/2
			}
		}
	}
	for _, l := range labels {
		l.middle = max(l.middle, top+l.height/2)
		top = l.middle + l.height/2
	}
	for _, l := range slices.Backward(labels) {
		l.middle = min(l.middle, bottom-l.height/2)
		bottom = l.middle - l.height/2
	}
}

func (l endLabel) draw(s *sheet, f frame, look stroke) {
	if math.Abs(l.middle-l.end) > 1.5 {
		s.rule(look.pen.Color, xy(f.Right+1, f.Top+l.end), xy(f.Right+leader-2, f.Top+l.middle))
	}
	if !s.print { // darkened, to read as small type
		l.style.Color = blend(look.pen.Color, black, 0.28)
	}
	s.beside(l.block, xy(f.Right+leader, f.Top+l.middle), flushLeft)
}

// labelValues prints each value of a lone line by its point, if all of them have room, and says where.
func (f frame) labelValues(s *sheet, values []Value) []box {
	var placed []box
	var shown []Value
	for i, v := range values {
		if !v.known() || v.State != Plain {
			continue
		}
		low, high := v.interval()
		width := s.measure(v.Text, s.plain)
		above, below := f.at(i, high).Y-line/2-2.5, f.at(i, low).Y+line/2+2.5
		x, aside := f.xs[i], width/2-1
		var free []box
		for _, at := range []point{
			xy(x, above), xy(x, above-2.5), xy(x-aside, above), xy(x+aside, above), xy(x-aside-6, above+2), xy(x+aside+6, above+2),
			xy(x, below), xy(x+aside, below), xy(x-aside, below), xy(x-aside/2, above-2.5), xy(x+aside/2, above-2.5),
			xy(x+aside, above-4), xy(x-aside, above-4), xy(x, above-7),
		} {
			b := rect(at.X-width/2-1, at.Y-line/2+1, at.X+width/2+1, at.Y+line/2-1)
			inside := b.Left >= f.Left-2 && b.Right <= s.right+1 && b.Top >= s.y && b.Bottom <= f.Bottom
			if inside && !slices.ContainsFunc(placed, b.Grown(1).Meets) && !f.crosses(values, b.Grown(0.7)) {
				free = append(free, b)
			}
		}
		if free == nil {
			return nil
		}
		placed, shown = append(placed, free[0]), append(shown, v)
	}
	for i, b := range placed {
		s.figure(shown[i], s.plain, b.Centre(), centred)
	}
	return placed
}

// crosses reports whether a line or its band passes through a box.
func (f frame) crosses(values []Value, b box) bool {
	for i := 1; i < len(values); i++ {
		left, right := max(b.Left, f.xs[i-1]), min(b.Right, f.xs[i])
		if left >= right || !values[i-1].known() || !values[i].known() {
			continue
		}
		across := axis{low: f.xs[i-1], high: f.xs[i]}
		y := func(x, from, to float64) float64 { return across.place(x, f.at(i, from).Y, f.at(i, to).Y) }
		fromLow, fromHigh := values[i-1].interval()
		toLow, toHigh := values[i].interval()
		top := min(y(left, fromHigh, toHigh), y(right, fromHigh, toHigh))
		bottom := max(y(left, fromLow, toLow), y(right, fromLow, toLow))
		if b.Meets(rect(left, top, right, bottom)) {
			return true
		}
	}
	return false
}
