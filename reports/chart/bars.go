package chart

import (
	"cmp"
	"math"
	"strings"

	"portent/rules/core/generic"
)

// Bars are a labelled bar for each row, such as the odds of a feedback table.
type Bars struct {
	Scale Scale
	Rows  []Bar
}

// A Bar is one row of Bars.
type Bar struct {
	Group string // a heading, set above the first of the rows that share it
	Label string
	Value Value
	Aside string // a second reading of the value, such as "1 in 36"
	Dire  bool   // it is drawn in the colour of danger
}

func (b Bars) values() []Value { return generic.Map(b.Rows, func(r Bar) Value { return r.Value }) }

func (b Bars) check() error { return checkValues(len(b.Rows), b.values()) }

// Bars need no axis: every value is printed, in a column on the right.
func (b Bars) draw(s *sheet) {
	asides, asideWidth, _ := s.wrapAll(generic.Map(b.Rows, func(r Bar) string { return r.Aside }), s.quiet, 0.36*s.room())
	figures, figureWidth, _ := s.wrapAll(generic.Map(b.Rows, func(r Bar) string { return r.Value.Text }), s.plain, 0.36*s.room())
	figureRight := s.right
	if asideWidth > 0 {
		figureRight -= asideWidth + 2*gap
	}
	right := figureRight - figureWidth - 1.5*gap
	names := generic.Map(b.Rows, func(r Bar) string { return r.Label })
	limit := 0.6 * (right - s.left)
	labels, labelWidth, labelHeight := s.wrapAll(names, s.plain, limit)
	left := s.left + labelWidth + 1.5*gap
	// Labels too long to stand beside their bars stand above them.
	above := labelHeight > 3*line || s.breaksWord(strings.Join(names, " "), limit)
	if above {
		labels, _, _ = s.wrapAll(names, s.plain, s.room())
		left = s.left
	}
	s.nameTarget(b.Scale)
	for _, title := range []string{cmp.Or(s.YTitle, b.Scale.Title), s.XTitle} {
		if title != "" {
			s.paragraph(title, s.plain)
			s.y += 2
		}
	}
	low, high := s.reach(b.values())
	scale := axis{low: min(low, 0), high: max(high, 0)}
	if scale.high-scale.low < 1e-300 || b.Scale.Percent && s.YRange == nil && (len(b.Rows) == 1 && s.Holds == nil || high > 0.75) {
		scale.high = max(scale.high, 1)
	}
	padding := s.flex(len(b.Rows), math.Max(2, 6-float64(len(b.Rows))/5), 0.5)
	for i, row := range b.Rows {
		if i == 0 || row.Group != b.Rows[i-1].Group {
			s.group(row.Group, i)
		}
		s.rule(s.grid, xy(s.left, s.y), xy(s.right, s.y))
		s.y += padding / 2
		height := max(line, figures[i].height, asides[i].height)
		if above {
			s.hang(labels[i], xy(s.left, s.y), flushLeft)
			s.y += labels[i].height
		} else {
			height = max(height, labels[i].height)
			s.beside(labels[i], xy(s.left, s.y+height/2), flushLeft)
		}
		middle := s.y + height/2
		row.draw(s, scale, rect(left, middle-3.5, max(right, left+gap), middle+3.5))
		s.beside(figures[i], xy(figureRight, middle), flushRight)
		s.note(row.Value.Key)
		s.beside(asides[i], xy(s.right, middle), flushRight)
		s.y += height + padding/2
	}
	s.rule(s.grid, xy(s.left, s.y), xy(s.right, s.y))
}

func (r Bar) draw(s *sheet, scale axis, in box) {
	x := func(value float64) float64 {
		return scale.place(min(max(value, scale.low), scale.high), in.Left, in.Right)
	}
	if s.Target != nil {
		defer s.Line(s.targetPen(), xy(x(s.Target.Value), in.Top-3), xy(x(s.Target.Value), in.Bottom+3))
	}
	if r.Value.State != Plain {
		return
	}
	zero, c := x(0), s.bar
	if r.Dire {
		c = s.dire
	}
	if r.Value.Number != 0 {
		end := zero + math.Copysign(max(math.Abs(x(r.Value.Number)-zero), sliver), r.Value.Number)
		s.Fill(c, rect(zero, in.Top, end, in.Bottom).Corners()...)
	}
	if scale.low < 0 {
		s.rule(s.ink, xy(zero, in.Top-1.5), xy(zero, in.Bottom+1.5))
	}
	low, high := r.Value.interval()
	s.whisker(xy(x(low), in.Centre().Y), xy(x(high), in.Centre().Y))
}

func (b Bars) describe() string {
	places := generic.Map(b.Rows, func(r Bar) string { return "for " + Row{Group: r.Group, Label: r.Label}.name() })
	return "A bar chart. " + named(b.Scale.Title, recite(b.values(), places, 1))
}
