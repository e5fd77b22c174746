package chart

import (
	"cmp"
	"slices"
	"strings"

	"portent/reports/chart/canvas"
	"portent/rules/core/generic"
)

// mostShares is the most that a reader can tell apart in a stack. More are drawn as a heat map.
const mostShares = 8

// A Stack is a level bar for each row, cut into shares that run from good to dire.
type Stack struct {
	Title  string // of the rows
	Shares []string
	Good   int // how many of the first shares are successes; 0 if the shares are only in order
	Rows   []Row
}

// A Row has a value for each of a stack's shares, a heat map's columns, or a curve's places.
type Row struct {
	Group  string // in a stack, a heading above the first of the rows that share it
	Label  string
	Values []Value
}

func (r Row) name() string { return strings.TrimPrefix(r.Group+", "+r.Label, ", ") }

func rowLabels(rows []Row) []string { return generic.Map(rows, func(r Row) string { return r.Label }) }
func rowValues(rows []Row) [][]Value {
	return generic.Map(rows, func(r Row) []Value { return r.Values })
}

func column(rows []Row, i int) []Value {
	return generic.Map(rows, func(r Row) Value { return r.Values[i] })
}

func (k Stack) check() error { return checkValues(len(k.Shares), rowValues(k.Rows)...) }

func (k Stack) draw(s *sheet) {
	if len(k.Shares) > mostShares {
		HeatMap{Y: k.Title, Scale: Scale{Percent: true}, Columns: k.Shares, Rows: k.Rows}.transposed().draw(s)
		return
	}
	fills := s.fills(len(k.Shares), k.Good)
	swatch := func(i int, in box) {
		s.paint(fills[i], in)
		if s.print {
			s.Outline(canvas.Pen{Color: s.ink, Width: hairline}, in.Corners()...)
		}
	}
	s.legend(k.Shares, 10, swatch)
	labels, labelWidth, labelHeight := s.wrapAll(rowLabels(k.Rows), s.plain, 0.3*s.room())
	left := s.left + labelWidth + min(labelWidth, gap)
	above := labelHeight > 2*line || labelWidth > 0.22*s.room() && len(k.Rows) <= 10 || s.breaksWord(strings.Join(rowLabels(k.Rows), " "), 0.3*s.room())
	if above {
		labels, _, _ = s.wrapAll(rowLabels(k.Rows), s.plain, s.room())
		left = s.left
	}
	aside, right := k.asides(s, left)

	title := s.wrap(cmp.Or(s.YTitle, k.Title), s.plain, right-s.left)
	s.hang(title, xy(s.left, s.y), flushLeft)
	if title.height > 0 || len(aside) > 0 {
		s.y += max(title.height, line) + 2
	}
	for _, c := range aside {
		swatch(c.share, rect(c.right-10, s.y-line-0.5, c.right, s.y-3.5))
	}
	thickness := s.flex(len(k.Rows), max(11, 17-float64(len(k.Rows))/3), line)
	for i, row := range k.Rows {
		if i == 0 || row.Group != k.Rows[i-1].Group {
			s.group(row.Group, i)
		}
		height := thickness
		if above {
			s.hang(labels[i], xy(s.left, s.y), flushLeft)
			s.y += labels[i].height + 0.5
		} else {
			height = max(height, labels[i].height)
			s.beside(labels[i], xy(left-gap, s.y+height/2), flushRight)
		}
		middle := s.y + height/2
		row.stack(s, fills, aside, rect(left, middle-thickness/2, right, middle+thickness/2))
		s.y += height + 2.5
	}
	ticks := generic.Map([]float64{0, 0.25, 0.5, 0.75, 1}, func(share float64) tick {
		return tick{left + share*(right-left), Scale{Percent: true}.label(share)}
	})
	s.markTicks(ticks, s.y-1, s.y+2)
	s.labelTicks(s.thinned(ticks, func(i int) int { return i }), s.y+3)
	s.y += 3 + line
	s.caption(s.XTitle, left, right)
}

// A sideColumn prints, beside the bars, those of one share's values that do not fit in them.
type sideColumn struct {
	share int
	right float64
}

func (s *sheet) holds(v Value, length float64) bool {
	return v.State == Plain && s.measure(v.Text, s.plain)+3 <= v.Number*length
}

// asides gives a column to each share that is somewhere too thin for its text, the direst first, while the bars keep
// two fifths of the room. It returns them, and the bars' right end.
func (k Stack) asides(s *sheet, left float64) (aside []sideColumn, right float64) {
	right = s.right
	widths := map[int]float64{}
	for again := true; again; {
		again = false
		for i := range slices.Backward(k.Shares) {
			values := column(k.Rows, i)
			width := max(s.widest(texts(values), s.plain), 10) + 1.5*gap
			thin := slices.ContainsFunc(values, func(v Value) bool { return v.Text != "" && !s.holds(v, right-left) })
			if thin && widths[i] == 0 && right-width-left >= 0.4*(s.right-left) {
				widths[i], right, again = width, right-width, true
			}
		}
	}
	x := right
	for i := range k.Shares {
		if widths[i] > 0 {
			x += widths[i]
			aside = append(aside, sideColumn{i, x})
		}
	}
	return aside, right
}

func (r Row) stack(s *sheet, fills []fill, aside []sideColumn, in box) {
	var parts []box
	x := in.Left
	for _, v := range r.Values {
		part := rect(x, in.Top, x, in.Bottom)
		if v.State == Plain {
			part.Right = min(x+v.Number*in.Width(), in.Right)
		}
		parts, x = append(parts, part), part.Right
	}
	for i, v := range r.Values {
		if v.State == Plain && parts[i].Width() >= sliver {
			s.paint(fills[i], parts[i])
		}
	}
	for i, v := range r.Values {
		part := parts[i]
		if v.State == Plain && part.Width() < sliver { // over its neighbours, so that it shows
			s.Fill(fills[i].color, rect(part.Right-sliver, in.Top, part.Right, in.Bottom).Corners()...)
		}
		at := slices.IndexFunc(aside, func(c sideColumn) bool { return c.share == i })
		switch {
		case v.Text == "":
		case s.holds(v, in.Width()):
			t, middle := s.plain, part.Centre()
			t.Color = on(fills[i].color)
			if half := s.measure(v.Text, t)/2 + 1; fills[i].hatched {
				s.Fill(fills[i].color, rect(middle.X-half, middle.Y-4.2, middle.X+half, middle.Y+4.2).Corners()...)
			}
			s.figure(v, t, middle, centred)
		case at >= 0:
			s.figure(v, s.plain, xy(aside[at].right, in.Centre().Y), flushRight)
		default:
			s.note("Shares too thin for a figure are left unlabelled")
		}
		if s.print && part.Width() > 0 {
			s.Outline(canvas.Pen{Color: s.ink, Width: hairline}, part.Corners()...)
		}
	}
}

func (k Stack) describe() string {
	return describeRows("A chart of shares", k.Title, k.Rows, prefixed("for ", k.Shares))
}
