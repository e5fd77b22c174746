package chart

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"portent/rules/core/generic"
)

// A Distribution is the chances of a whole number as upright bars, in one panel or several on one scale.
// Bar i stands for Step values, from First + i × Step.
type Distribution struct {
	Title       string // of the values
	First, Step int
	// OpenBelow and OpenAbove say that the first bar holds all lesser values too, and the last all greater.
	OpenBelow, OpenAbove bool
	AtLeast              bool // each bar is the chance of its first value or more
	AtMost               bool // each bar is the chance of its last value or less
	Overlaid             bool // the panels are lines on one plot, with a point for each bar
	Panels               []Panel
}

// A Panel is one set of a distribution's bars.
type Panel struct {
	Title string
	Bars  []Value
	Mean  Value // marked if it has text
}

func (d Distribution) rows() [][]Value {
	return generic.Map(d.Panels, func(p Panel) []Value { return p.Bars })
}

func (d Distribution) check() error {
	if d.Step < 1 || len(d.Panels) == 0 {
		return errors.New("a distribution needs a panel, and a step of 1 or more")
	}
	return checkValues(len(d.Panels[0].Bars), d.rows()...)
}

// names gives each bar's label.
func (d Distribution) names() []string {
	names := make([]string, len(d.Panels[0].Bars))
	number := func(n int) string { return Scale{}.label(float64(n)) }
	for i := range names {
		from := d.First + i*d.Step
		to := from + d.Step - 1
		switch {
		case d.AtMost:
			names[i] = "≤" + number(to)
		case d.AtLeast || d.OpenAbove && i == len(names)-1:
			names[i] = number(from) + "+"
		case d.OpenBelow && i == 0:
			names[i] = "≤" + number(to)
		case from == to:
			names[i] = number(from)
		case from < 0:
			names[i] = number(from) + " to " + number(to)
		default:
			names[i] = number(from) + "–" + number(to)
		}
	}
	return names
}

// columns gives the number of panels in a row, and whether every bar then has room for its value.
func (d Distribution) columns(s *sheet) (columns int, valued bool) {
	n := len(d.Panels)
	needed := float64(len(d.Panels[0].Bars)) * (s.widest(texts(slices.Concat(d.rows()...)), s.plain) + 2.5)
	most := max(1, min(n, int((s.room()+gutter)/(100+gutter))))
	columns = min(most, int((s.room()+gutter)/(needed+gutter)))
	if valued = columns > 0 && (n+columns-1)/columns <= 6; !valued {
		columns = max(min(most, int(s.room()/150)), min(most, (n+5)/6))
	}
	rows := (n + columns - 1) / columns
	return (n + rows - 1) / rows, valued
}

const (
	gutter    = 14.0 // between panels
	overshoot = 7.0  // how far a bar that is cut short rises above its scale
)

// scaled gives the bars that the scale must hold: all but the first ones if those would dwarf the rest, as the chance
// of no cost at all often does.
func (d Distribution) scaled() [][]Value {
	rest := generic.Map(d.rows(), func(bars []Value) []Value { return bars[1:] })
	_, all := extent(d.rows()...)
	if _, others := extent(rest...); others > 0 && all > 3*others {
		return rest
	}
	return d.rows()
}

func (d Distribution) draw(s *sheet) {
	mark := "bar"
	if d.Overlaid {
		mark = "point"
		d.overlay(s)
	} else {
		d.panels(s)
	}
	if d.AtLeast || d.AtMost {
		return
	}
	names := d.names()
	if d.OpenBelow {
		s.note("The first " + mark + " holds every lower value too")
	}
	if d.OpenAbove {
		s.note("The last " + mark + ", " + names[len(names)-1] + ", holds every higher value too")
	}
	if d.Step > 1 {
		s.note("Each " + mark + " groups " + strconv.Itoa(d.Step) + " values")
	}
}

func (d Distribution) panels(s *sheet) {
	columns, valued := d.columns(s)
	valued = valued && s.YRange == nil && s.Target == nil // those need an axis
	rows := (len(d.Panels) + columns - 1) / columns
	natural := min(max(0.4*s.room(), 70), 150)
	if len(d.Panels) > 1 {
		natural = max(min(natural*1.3/float64(rows), 80), 36)
	}
	height := s.flex(rows, natural, 24)
	left := s.left
	y := s.valueAxis(Scale{Percent: true}, min(5, int(height/12)), d.scaled()...)
	if _, high := s.reach(d.rows()...); !valued {
		left += s.labelWidth(y)
	} else {
		y.high = max(high, 1e-300)
	}
	s.nameTarget(Scale{Percent: true})
	s.paragraph(s.YTitle, s.plain)
	_, peak := extent(d.rows()...)
	cut := peak > y.high*(1+slack)
	const between = 7 // rows of panels
	width := (s.right - left - gutter*float64(columns-1)) / float64(columns)
	for row := range slices.Chunk(d.Panels, columns) {
		top := s.y
		x := func(i int) float64 { return left + float64(i)*(width+gutter) }
		for i, p := range row {
			top = max(top, p.heading(s, rect(x(i), s.y, x(i)+width, 0)))
		}
		if valued {
			top += line + 2.5
		} else {
			if top += line/2 + 1; cut {
				top += overshoot + line/2
			}

			s.levels(y, rect(left, top, left, top+height))
		}
		for i, p := range row {
			d.panel(s, p, y, rect(x(i), top, x(i)+width, top+height), valued)
		}
		s.y = top + height + 5 + line + between
	}
	s.y -= between
	s.caption(cmp.Or(s.XTitle, d.Title), left, s.right)
}

func (d Distribution) describe() string {
	told := []string{"A chart of " + d.Title}
	for _, p := range ends(d.Panels) {
		text := recite(p.Bars, prefixed("for ", d.names()), len(d.Panels))
		if p.Mean.Text != "" {
			text += "; mean " + p.Mean.Text
		}
		told = append(told, named(p.Title, text))
	}
	return sentences(told)
}
