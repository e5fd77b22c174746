package chart

import (
	"slices"
)

// overlay draws each of a distribution's panels as a line, on one plot.
func (d Distribution) overlay(s *sheet) {
	c := Curve{X: Scale{Title: d.Title, Whole: true}, Y: Scale{Percent: true}, amounts: &d}
	for i := range d.Panels[0].Bars {
		c.At = append(c.At, float64(i))
	}
	for _, p := range d.Panels {
		name := p.Title
		if p.Mean.Text != "" {
			name += " (mean\u00a0" + p.Mean.Text + ")"
			s.note(p.Mean.Key)
		}
		c.Series = append(c.Series, Row{Label: name, Values: trimmed(s, p.Bars)})
	}
	c.draw(s)
}

// trimmed ends a line at the first and the last amount that came up.
func trimmed(s *sheet, values []Value) []Value {
	values = slices.Clone(values)
	for range 2 {
		for i := 0; i < len(values) && values[i].State != Plain; i++ {
			if values[i].State == Unseen {
				s.note("Past the ends of a line, no amount came up")
			}
			values[i].State = Missing
		}
		slices.Reverse(values)
	}
	return values
}
