package scenarios

import (
	"regexp"
	"slices"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// OpenEnd is the high end of a band that has none, and its negative the low end.
const OpenEnd = 1 << 53

// A Band is rows of a table that are merged: values of a measure from Low to High, or the indexes of its labels.
type Band struct {
	Text      string // as it was written
	Low, High int
}

// bandForms find the low end and the high one. An end that is empty is open.
var bandForms = []func() *regexp.Regexp{
	generic.Pattern(`^(.+?)\s*(?:\+|\.\.| or more)()$`),
	generic.Pattern(`^(?:>=|≥)\s*(.+)()$`),
	generic.Pattern(`^()(?:\.\.|<=|≤)\s*(.+)$`),
	generic.Pattern(`^()(.+) or (?:less|fewer)$`),
	generic.Pattern(`^(.+?)\s*(?:\.\.| to )\s*(.+)$`),
	generic.Pattern(`^(.+?)\s*-\s*(.+)$`),
}

// readBands gives bands in rising order.
func readBands(texts []Text, m *rules.Measure) ([]Band, error) {
	var bands []Band
	for _, text := range texts {
		if m == nil || m.Guessed {
			return nil, text.Place.Errorf("bands are only for the table of a measure whose values have an order")
		}
		b, ok := readBand(text.Text, m)
		if !ok {
			low, high := "3", "5"
			if len(m.Labels) > 0 {
				low, high = m.Labels[0].Name, m.Labels[len(m.Labels)-1].Name
			}
			return nil, text.Place.Errorf("%s is no band of %s; write one as %s..%s, %[3]s+ or ..%s", english.Quote(text.Text), m.Name, low, high)
		}
		if i := slices.IndexFunc(bands, func(o Band) bool { return o.Low <= b.High && b.Low <= o.High }); i >= 0 {
			return nil, text.Place.Errorf("the bands %s and %s overlap", english.Quote(bands[i].Text), english.Quote(b.Text))
		}
		bands = append(bands, b)
	}
	generic.SortStable(bands, func(a, b Band) int { return a.Low - b.Low })
	return bands, nil
}

func readBand(text string, m *rules.Measure) (Band, bool) {
	end := func(text string, open int) (int, bool) {
		switch {
		case text == "":
			return open, true
		case m.Labels == nil:
			return spelling.ParseInt(text)
		}
		i := spelling.Find(generic.Map(m.Labels, func(l rules.Label) string { return l.Name }), text)
		return i, i >= 0
	}
	if one, ok := end(text, 0); ok {
		return Band{text, one, one}, text != ""
	}
	for _, form := range bandForms {
		if ends := form().FindStringSubmatch(spelling.Plain(text)); ends != nil {
			low, lowOK := end(ends[1], -OpenEnd)
			if high, highOK := end(ends[2], OpenEnd); lowOK && highOK {
				return Band{text, low, high}, low <= high
			}
		}
	}
	return Band{}, false
}
