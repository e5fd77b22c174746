// Package chart lays out the five kinds of chart at a physical size, from plain numbers and ready-made text.
// Text is wrapped, never cut or shrunk, and whatever a chart cannot show it says in a note.
package chart

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"portent/reports/chart/canvas"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/core/generic"
)

// A Chart is a plot with its headings.
type Chart struct {
	Title    string
	Untitled bool // the title is left to a caption, and stands only in the alt text
	Subtitle string
	Plot     Plot
	Axes     Axes
	Notes    []string
}

// A Plot is a Curve, Distribution, Stack, Bars or HeatMap.
type Plot interface {
	// check refuses data of the wrong shape.
	check() error
	draw(s *sheet)
	// describe tells what the plot shows, in a sentence or a few.
	describe() string
}

// State qualifies a value.
type State int

// The states.
const (
	Plain      State = iota
	Impossible       // a chance that is truly zero
	Unseen           // a chance that never came up, but may not be zero
	Missing          // there is no number
)

// A Value is a figure with its 95% interval, and the text that a chart may print for it.
type Value struct {
	Number, Low, High float64
	State             State
	Text              string
	Key               string // explains a mark in Text, in a note under any chart that prints it
	Shaky             bool   // it rests on a handful of trials
}

func (v Value) known() bool { return v.State != Missing }

// A Scale says what values are.
type Scale struct {
	Title   string
	Percent bool // they are chances, from 0 to 1
	Whole   bool // ticks fall on whole numbers
}

// ErrTooLow is in the error of a chart that needs more height than it is given.
var ErrTooLow = errors.New("too little height")

// Draw lays a chart out.
func Draw(c Chart, style Style) (*canvas.Picture, error) {
	if err := c.Plot.check(); err != nil {
		return nil, fmt.Errorf("chart %q: %w", c.Title, err)
	}
	if err := c.checkRange(); err != nil {
		return nil, err
	}
	style.Width = cmp.Or(style.Width, DefaultWidth)
	s := c.lay(style, 0)
	if wanted := style.Height * canvas.MM; wanted > 0 {
		stretch := wanted - s.Height
		if s = c.lay(style, stretch); s.Height > wanted { // the new size brought another note, or a legend
			s = c.lay(style, stretch+wanted-s.Height)
		}
		if s.Height > wanted+0.01 {
			return nil, fmt.Errorf("chart %q is given %w, %g mm, but needs %g mm at this width",
				c.Title, ErrTooLow, style.Height, math.Ceil(s.Height/canvas.MM))
		}
		s.Height = wanted
	}
	if s.Height > tallest*canvas.MM {
		return nil, fmt.Errorf("chart %q would be %.0f mm high, and the limit is %d mm; give it fewer rows or shorter text",
			c.Title, s.Height/canvas.MM, tallest)
	}
	s.Alt = sentences(slices.Concat([]string{c.Title, c.Subtitle, c.Plot.describe()}, c.Notes))
	return s.Picture, s.Err()
}

// CheckText fails if text has a sign that a font cannot draw. If lenient, a symbol may be left out.
func CheckText(text string, font *canvas.Font, lenient bool) error {
	p := canvas.New(0, font)
	p.Text(table.Clean(text), canvas.Type{}, point{})
	if p.LeftOut != nil && !lenient {
		return rules.GiveFont.For(&canvas.GlyphError{Sign: p.LeftOut[0], Text: table.Clean(text)})
	}
	return p.Err()
}

// lay draws the chart with its plot made taller by stretch.
func (c Chart) lay(style Style, stretch float64) *sheet {
	s := newSheet(style, stretch)
	s.Axes = c.Axes
	if !c.Untitled {
		s.paragraph(c.Title, s.title)
	}
	s.paragraph(c.Subtitle, s.quiet)
	if s.y > margin {
		s.y += 6
	}
	c.Plot.draw(s)
	if notes := sentences(slices.Concat(s.notes, c.Notes)); notes != "" {
		s.y += 4
		s.paragraph(notes, s.quiet)
	}
	s.Height = s.y + margin
	return s
}

// sentences joins the texts that are not empty, ending each with a stop.
func sentences(texts []string) string {
	var all []string
	for _, text := range texts {
		if text = table.Clean(text); text == "" {
			continue
		}
		if !strings.ContainsAny(text[len(text)-1:], ".?!") {
			text += "."
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

// checkValues holds that there are some rows, each with a finite value for each of some columns.
func checkValues(columns int, rows ...[]Value) error {
	if columns == 0 || len(rows) == 0 {
		return fmt.Errorf("there is nothing to draw")
	}
	for _, row := range rows {
		if len(row) != columns {
			return fmt.Errorf("%d values came for %d places", len(row), columns)
		}
		for _, v := range row {
			if v.known() && !(math.Abs(v.Number)+math.Abs(v.Low)+math.Abs(v.High) < 1e300) {
				return fmt.Errorf("the value %g is too large to draw", v.Number)
			}
		}
	}
	return nil
}

// texts gives what sheet.figure prints for each of values.
func texts(values []Value) []string {
	return generic.Map(values, func(v Value) string {
		if v.State == Unseen {
			return ""
		}
		return v.Text
	})
}
