package chart

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// A Curve is a figure against a number, with a line for each series.
type Curve struct {
	X, Y   Scale
	At     []float64 // rising
	Series []Row

	amounts *Distribution // if set, the places are the numbers of its bars
}

func (c Curve) check() error {
	if !slices.IsSorted(c.At) || slices.ContainsFunc(c.At, func(x float64) bool { return !(math.Abs(x) < 1e300) }) {
		return errors.New("a curve's places must be finite and rising")
	}
	return checkValues(len(c.At), rowValues(c.Series)...)
}

// A frame places a curve's values.
type frame struct {
	box
	y  axis
	xs []float64
}

// at keeps to the frame, which an interval may pass if the range is the author's.
func (f frame) at(i int, value float64) point {
	return xy(f.xs[i], f.y.place(min(max(value, f.y.low), f.y.high), f.Bottom, f.Top))
}

func (c Curve) draw(s *sheet) {
	height := s.flex(1, min(max(0.5*s.room(), 90), 120+0.13*s.room()), 45)
	y := s.valueAxis(c.Y, min(6, int(height/18)), rowValues(c.Series)...)
	f := frame{box: rect(s.left+s.labelWidth(y), 0, s.right, height), y: y}
	labels, gutter := c.endLabels(s, f)
	if s.XRange != nil && s.XRange.High > c.At[len(c.At)-1] { // the lines end short of the labels
		labels, gutter = nil, 0
	}
	if labels == nil && len(c.Series) > 1 {
		s.legend(rowLabels(c.Series), 20, func(i int, in box) {
			look, middle := s.stroke(i), in.Centre()
			s.Line(look.pen, xy(in.Left, middle.Y), xy(in.Right, middle.Y))
			s.Fill(look.pen.Color, look.marker.around(middle)...)
		})
	}
	s.nameTarget(c.Y)
	s.paragraph(cmp.Or(s.YTitle, c.Y.Title), s.plain)
	f.Top = s.y + line*0.8
	if _, high := extent(rowValues(c.Series)...); len(c.Series) == 1 && y.place(high, height, 0) < line {
		f.Top += line / 2 // room for a value above the highest point
	}
	f.Bottom, f.Right = f.Top+height, s.right-gutter
	inset := min(f.Width()/float64(2*len(c.At)), max(13, 0.05*f.Width()))
	left, right := f.Left+inset, f.Right-max(inset, 3)
	if labels != nil {
		right = f.Right - 3
	}
	first, last := c.At[0], c.At[len(c.At)-1]
	if s.XRange != nil {
		first, last = min(first, s.XRange.Low), max(last, s.XRange.High)
	}
	place := func(x float64) float64 {
		if first < last {
			return axis{low: first, high: last}.place(x, left, right)
		}
		return f.Centre().X
	}
	f.xs = generic.Map(c.At, place)

	for i, series := range c.Series {
		f.band(s, series.Values, s.stroke(i))
	}
	var printed []box
	if len(c.Series) == 1 {
		printed = f.labelValues(s, c.Series[0].Values)
	}
	s.levels(y, f.box, printed...)
	if s.Target != nil {
		s.across(s.targetPen(), f.box, f.at(0, s.Target.Value).Y, printed)
	}
	for i, series := range c.Series {
		f.line(s, series.Values, s.stroke(i))
	}
	for i, end := range labels {
		end.draw(s, f, s.stroke(i))
	}
	c.noteHidden(s, f)
	if c.amounts == nil && slices.ContainsFunc(slices.Concat(rowValues(c.Series)...), func(v Value) bool { return !v.known() }) {
		s.note("Where a line has no point, there is no value")
	}

	ticks := c.ticks(s, first, last, place)
	if c.amounts != nil {
		ticks = c.amounts.ticks(s, place, f.box)
	}
	s.markTicks(ticks, f.Bottom, f.Bottom+3)
	s.labelTicks(ticks, f.Bottom+4)
	s.y = f.Bottom + 4 + line
	s.caption(cmp.Or(s.XTitle, c.X.Title), f.Left, f.Right)
}

// ticks labels every place if there is room, and round numbers if not.
func (c Curve) ticks(s *sheet, first, last float64, place func(float64) float64) []tick {
	at := func(x float64) tick { return tick{place(x), c.X.label(x)} }
	if ticks := generic.Map(c.At, at); len(ticks) <= 21 && first == c.At[0] && last == c.At[len(c.At)-1] && s.apart(ticks) {
		return ticks
	}
	for steps := 12; steps > 1; steps-- {
		a := c.X.axis(first, last, steps)
		inside := slices.DeleteFunc(a.ticks(), func(x float64) bool { return x < first-slack*a.step || x > last+slack*a.step })
		if ticks := generic.Map(inside, at); len(ticks) > 1 && s.apart(ticks) {
			return ticks
		}
	}
	return s.thinned([]tick{at(first), at(last)}, func(i int) int { return i })
}

// runs lists the stretches of known values, as indexes.
func runs(values []Value) [][]int {
	var all [][]int
	for i, v := range values {
		if !v.known() {
			continue
		}
		if i == 0 || !values[i-1].known() {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], i)
	}
	return all
}

func (f frame) band(s *sheet, values []Value, look stroke) {
	for _, run := range runs(values) {
		var upper, lower []point
		width := 0.0
		for _, i := range run {
			low, high := values[i].interval()
			upper, lower = append(upper, f.at(i, high)), append(lower, f.at(i, low))
			width = max(width, f.at(i, low).Y-f.at(i, high).Y)
		}
		if len(run) == 1 {
			s.whisker(lower[0], upper[0])
		} else if width >= visible {
			slices.Reverse(lower)
			s.Fill(look.band, slices.Concat(upper, lower)...)
			s.note("Bands are 95% intervals")
		}
	}
}

func (f frame) line(s *sheet, values []Value, look stroke) {
	// On a crowded line, markers stand at every few points.
	stride := int(math.Ceil(float64(len(values)) * 9 / f.Width()))
	if stride > 1 {
		stride *= 2
	}
	for _, run := range runs(values) {
		points := generic.Map(run, func(i int) point { return f.at(i, values[i].Number) })
		if len(run) > 1 {
			s.Line(look.pen, points...)
		}
		for k, i := range run {
			if (len(run)-1-k)%stride == 0 && !s.markZero(values[i], points[k], look.pen.Color) {
				s.Fill(look.pen.Color, look.marker.around(points[k])...)
			}
		}
	}
	if slices.ContainsFunc(values, func(v Value) bool { return v.Shaky }) {
		s.note("Some points rest on a handful of trials")
	}
}

// noteHidden names the lines that lie on top of one another all the way.
func (c Curve) noteHidden(s *sheet, f frame) {
	same := func(a, b Value) bool {
		return a.known() == b.known() && (!a.known() || math.Abs(f.at(0, a.Number).Y-f.at(0, b.Number).Y) < 0.7)
	}
	told := make([]bool, len(c.Series))
	var groups []string
	for i, series := range c.Series {
		names := []string{series.Label}
		for j := i + 1; j < len(c.Series) && !told[i]; j++ {
			if !told[j] && slices.EqualFunc(series.Values, c.Series[j].Values, same) {
				names, told[j] = append(names, c.Series[j].Label), true
			}
		}
		if len(names) > 1 {
			groups = append(groups, english.Join(names, "and"))
		}
	}
	if groups != nil {
		s.note("These lines overlap: " + strings.Join(groups, "; "))
	}
}

func (c Curve) describe() string {
	told := []string{fmt.Sprintf("A line chart across %s", c.X.Title)}
	for _, series := range c.Series {
		places := generic.Map(c.At, func(x float64) string { return "at " + c.X.label(x) })
		told = append(told, named(series.Label, recite(series.Values, places, len(c.Series))))
	}
	return sentences(told)
}
