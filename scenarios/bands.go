package scenarios

import (
	"regexp"
	"slices"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// OpenEnd is the high end of a band that has none, and its negative the low end.
const OpenEnd = 1 << 53

// A Band is rows of a table that are merged: values of a measure from Low to High, or the indexes of its labels.
type Band struct {
	Text      // as it was written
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

func asBands(bands *[]Band) field {
	return field{func(w *walker, n *yaml.Node, name string) {
		*bands = generic.Map(w.texts(n, name), func(text Text) Band { return Band{Text: text} })
	}, list(generic.Map(*bands, Band.String))}
}

// readBands finds the ends of bands, and gives them in rising order.
func readBands(written []Band, m *rules.Measure) ([]Band, error) {
	var bands []Band
	for _, b := range written {
		if m == nil || m.Guessed {
			return nil, b.Place.Errorf("bands are only for the table of a measure whose values have an order")
		}
		if !b.read(m) {
			low, high := "3", "5"
			if len(m.Labels) > 0 {
				low, high = m.Labels[0].Name, m.Labels[len(m.Labels)-1].Name
			}
			return nil, b.Place.Errorf("%s is no band of %s; write one as %s..%s, %[3]s+ or ..%s", english.Quote(b.String()), m.Name, low, high)
		}
		if i := slices.IndexFunc(bands, func(o Band) bool { return o.Low <= b.High && b.Low <= o.High }); i >= 0 {
			return nil, b.Place.Errorf("the bands %s and %s overlap", english.Quote(bands[i].String()), english.Quote(b.String()))
		}
		bands = append(bands, b)
	}
	generic.SortStable(bands, func(a, b Band) int { return a.Low - b.Low })
	return bands, nil
}

// read finds the band's ends, and reports whether it has them.
func (b *Band) read(m *rules.Measure) bool {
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
	if one, ok := end(b.String(), 0); ok {
		b.Low, b.High = one, one
		return b.Given()
	}
	for _, form := range bandForms {
		if ends := form().FindStringSubmatch(spelling.Plain(b.String())); ends != nil {
			low, lowOK := end(ends[1], -OpenEnd)
			if high, highOK := end(ends[2], OpenEnd); lowOK && highOK {
				b.Low, b.High = low, high
				return low <= high
			}
		}
	}
	return false
}
