package chart

import (
	"math"
	"slices"
)

// heading sets a panel's title and its mean. It gives their bottom.
func (p Panel) heading(s *sheet, in box) float64 {
	const mark = 8
	title := s.wrap(p.Title, s.strong, in.Width())
	s.hang(title, xy(in.Left, in.Top), flushLeft)
	if p.Mean.Text == "" {
		return in.Top + title.height
	}
	mean := s.wrap("mean "+p.Mean.Text, s.plain, in.Width()-mark)
	left, top := in.Left+title.width+min(title.width, 2*gap), in.Top
	if left+mark+mean.width > in.Right {
		left, top = in.Left, top+title.height
	}
	s.note(p.Mean.Key)
	s.hang(mean, xy(left+mark, top), flushLeft)
	s.Fill(s.dire, triangle.around(xy(left+2.5, top+line/2+0.7))...)
	return max(in.Top+title.height, top+mean.height)
}

func (d Distribution) panel(s *sheet, p Panel, y axis, in box, valued bool) {
	pitch := min(in.Width()/float64(len(p.Bars)), 60)
	x := func(i float64) float64 { return in.Centre().X + (i-float64(len(p.Bars)-1)/2)*pitch }
	level := func(value float64) float64 { return y.place(value, in.Bottom, in.Top) }
	if !valued {
		for _, t := range y.ticks()[1:] {
			s.rule(s.grid, xy(in.Left, level(t)), xy(in.Right, level(t)))
		}
	}
	s.rule(s.ink, xy(in.Left, in.Bottom), xy(in.Right, in.Bottom))
	for i, v := range p.Bars {
		middle, half := x(float64(i)), 0.41*pitch
		low, high := v.interval()
		if v.State == Plain && high > y.high*(1+slack) {
			s.cutBar(v, rect(middle-half, in.Top, middle+half, in.Bottom-hairline/2))
			continue
		}
		if v.State == Plain {
			s.Fill(s.bar, rect(middle-half, min(level(v.Number), in.Bottom-hairline/2-sliver), middle+half, in.Bottom-hairline/2).Corners()...)
			s.whisker(xy(middle, level(low)), xy(middle, level(high)))
		} else {
			high = 0
		}
		switch {
		case valued:
			s.figure(v, s.plain, xy(middle, level(high)-line/2-1), centred)
		case v.State == Unseen && pitch > 5:
			s.markZero(v, xy(middle, in.Bottom-2.8), s.soft)
		case v.State != Plain:
			s.note("Where there is no bar, the value " + map[State]string{
				Impossible: "is impossible", Unseen: "never came up", Missing: "has no figure"}[v.State])
		}
	}
	if s.Target != nil {
		s.across(s.targetPen(), in, level(s.Target.Value), nil)
	}
	if p.Mean.Text != "" && p.Mean.known() {
		place := (p.Mean.Number - float64(d.First)) / float64(d.Step)
		if d.AtMost {
			place -= float64(d.Step-1) / float64(d.Step)
		} else if !d.AtLeast {
			place -= float64(d.Step-1) / float64(2*d.Step)
		}
		place = min(max(place, -0.5), float64(len(p.Bars))-0.5) // a mean in an open tail stands at its outer edge
		s.Fill(s.dire, triangle.around(xy(x(place), in.Bottom+3.4))...)
	}
	ticks := d.ticks(s, x, in)
	if len(ticks) < len(p.Bars) {
		s.markTicks(ticks, in.Bottom, in.Bottom+2.5)
	}
	s.labelTicks(ticks, in.Bottom+5)
}

// ticks labels as many bars as have room within their panel, and before any other an open end, or a first bar that
// dwarfs the rest.
func (d Distribution) ticks(s *sheet, x func(float64) float64, in box) []tick {
	var all []tick
	for i, name := range d.names() {
		all = append(all, tick{x(float64(i)), name})
	}
	ticks := s.thinned(all, func(i int) int { return int(math.Floor(float64(d.First)/float64(d.Step))) + i })
	if first := all[0]; d.OpenBelow || len(d.scaled()[0]) < len(all) {
		ticks = slices.Insert(slices.DeleteFunc(ticks, func(t tick) bool { return !s.apart([]tick{first, t}) }), 0, first)
	}
	if last := all[len(all)-1]; d.OpenAbove {
		ticks = append(slices.DeleteFunc(ticks, func(t tick) bool { return !s.apart([]tick{t, last}) }), last)
	}
	return slices.DeleteFunc(ticks, func(t tick) bool {
		return s.span(t).Left < in.Left-gutter/2 && len(d.Panels) > 1 || s.span(t).Right > in.Right+gutter/2
	})
}

// cutBar draws a bar that is too tall for its scale, with a break in it and its figure above.
func (s *sheet) cutBar(v Value, bar box) {
	bar.Top -= overshoot
	y := bar.Top + overshoot/2
	s.Fill(s.bar, xy(bar.Left, bar.Top), xy(bar.Right, bar.Top), xy(bar.Right, y-1.7), xy(bar.Left, y+0.3))
	s.Fill(s.bar, xy(bar.Left, y+1.7), xy(bar.Right, y-0.3), xy(bar.Right, bar.Bottom), xy(bar.Left, bar.Bottom))
	s.figure(v, s.plain, xy(max(bar.Left, bar.Centre().X-s.measure(v.Text, s.plain)/2), bar.Top-line/2), flushLeft)
	s.note("A broken bar is cut short to show the rest")
}
