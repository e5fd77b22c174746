package reports

import (
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
)

// distributions lists a measure's, in those of some results that have it.
func distributions(results []*sim.Result, name string) []*sim.Distribution {
	all := generic.Map(results, func(r *sim.Result) *sim.Distribution { return r.Measure(name) })
	return generic.Filter(all, func(d *sim.Distribution) bool { return d != nil })
}

// constant reports whether a measure has one value, the same at every point.
func constant(found []*sim.Distribution) bool {
	return !slices.ContainsFunc(found, func(d *sim.Distribution) bool { return len(d.Bins) != 1 || d.Bins[0].Value != found[0].Bins[0].Value })
}

// isTotal reports whether a measure is all that a roll is made for: the yield, where there is no outcome.
func (l layout) isTotal(name string) bool {
	return name == l.Mechanic(0).Yield && l.Results[0].Measure(rules.Outcome) == nil
}

// A Reading is the chance that a row or a bar of a numeric measure gives.
type Reading int

// The readings.
const (
	Exactly Reading = iota
	OrMore
	OrLess
)

// The endings of the names of a total's tables, where several rolls leave no room for more columns.
const atLeastEnding, atMostEnding = "_at_least", "_at_most"

// measure gives the chance of each label or value of a measure. Unless whole, very many values are grouped in ranges.
func (l layout) measure(name string, whole bool) []ResultTable {
	free, held := l.sides()
	found := distributions(generic.Map(Product(free), func(at Stop) *sim.Result { return l.Results[held.Offset+at.Offset] }), name)
	if found == nil {
		return nil
	}
	title := l.spec.Names.Of(MeasureTitle(found[0].Measure), name)
	if found[0].Labels != nil {
		lines := l.edited(l.labelLines(found))
		t := l.breakdown(title, lines)
		if slices.ContainsFunc(found, repeats) {
			t.Notes = append(t.Notes, "Each chance is of standing at least once.")
			if free == nil {
				l.addColumn(&t, "Mean times", scenarios.MeanRow, timesLines(found[0], lines))
			}
		}
		tables := l.finish(name, title, t)
		return generic.Map(tables, func(t ResultTable) ResultTable { return l.withOwnColumns(t, found) })
	}
	var lines, atLeast, atMost []line
	for _, r := range l.rows(found, whole) {
		from := l.measured(found[0], r.String(), r.keys(), func(d *sim.Distribution) (sim.Estimate, bool) { return d.AtLeast(r.low), true })
		one := l.measured(found[0], r.String(), r.keys(), func(d *sim.Distribution) (sim.Estimate, bool) { return d.Between(r.low, r.high), true })
		if l.spec.AtLeast.Value && r.low != -openEnd {
			one, one.title = from, Plain(float64(r.low))+"+"
		}
		upTo := l.measured(found[0], r.String(), r.keys(), func(d *sim.Distribution) (sim.Estimate, bool) { return d.Between(-openEnd, r.high), true })
		lines, atLeast, atMost = append(lines, one), append(atLeast, from), append(atMost, upTo)
	}
	switch l.reading {
	case OrMore:
		return l.finish(name+atLeastEnding, title+": this or more", l.breakdown(title, atLeast))
	case OrLess:
		return l.finish(name+atMostEnding, title+": this or less", l.breakdown(title, atMost))
	default:
	}
	if free != nil {
		lines = append(lines, l.measured(found[0], "Mean", []string{scenarios.MeanRow}, func(d *sim.Distribution) (sim.Estimate, bool) { return d.Mean(), true }))
	}
	t := l.breakdown(title, l.edited(lines))
	if free == nil && !l.spec.AtLeast.Value {
		l.addColumn(&t, "This or more", scenarios.OrMoreColumn, l.edited(atLeast))
		if !l.spec.Name.Given() && l.isTotal(name) {
			l.addColumn(&t, "This or less", "", atMost)
		}
	}
	return l.finish(name, title, t)
}

func repeats(d *sim.Distribution) bool {
	return slices.ContainsFunc(d.Standing, func(s rules.Standing) bool { return s.Repeats })
}

// timesLines gives, for the lines of some labels, how many times each stands on average.
func timesLines(d *sim.Distribution, lines []line) []line {
	index := map[string]int{}
	for i, label := range d.Labels {
		index[label.Name] = i
	}
	return generic.Map(lines, func(one line) line {
		return line{at: func(int) (sim.Estimate, bool) { return d.Times(index[one.keys[0]]), true }}
	})
}

// measured makes a line of the points whose measure is like another.
func (l layout) measured(like *sim.Distribution, title string, keys []string, estimate func(*sim.Distribution) (sim.Estimate, bool)) line {
	return line{title: title, keys: keys, at: func(i int) (sim.Estimate, bool) {
		if d := l.Results[i].Measure(like.Name); d != nil && (d.Labels == nil) == (like.Labels == nil) {
			return estimate(d)
		}
		return sim.Estimate{}, false
	}}
}

// labelLines gives a line for each label, or band of them.
func (l layout) labelLines(found []*sim.Distribution) (lines []line) {
	first, places := found[0], map[rules.Label]int{}
	for i, label := range slices.Backward(first.Labels) {
		places[label] = i
	}
	for _, label := range ShownLabels(found) {
		i, declared := places[label]
		if !declared {
			i = -1
		}
		band := slices.IndexFunc(l.spec.Bands, func(b scenarios.Band) bool { return i >= 0 && b.Low <= i && i <= b.High && b.Low < b.High })
		if band < 0 {
			chance := func(d *sim.Distribution) (sim.Estimate, bool) {
				if declared && i < len(d.Labels) && d.Labels[i] == label { // which spares a long table a search for each row
					return d.Chance(i), true
				}
				return LabelChance(d, label)
			}
			lines = append(lines, l.measured(first, LabelText(label), []string{label.Name, label.String()}, chance))
		} else if b := l.spec.Bands[band]; i == max(b.Low, 0) {
			title := label.Name + " to " + first.Labels[min(b.High, len(first.Labels)-1)].Name
			lines = append(lines, l.measured(first, strings.ReplaceAll(title, "_", " "), []string{b.String()}, func(d *sim.Distribution) (sim.Estimate, bool) {
				return d.Between(b.Low, b.High), slices.Equal(d.Labels, first.Labels)
			}))
		}
	}
	return lines
}

// LabelText gives a label as a table's row does: with its name first if that is a number or a range of them.
func LabelText(label rules.Label) string {
	if !strings.HasPrefix(label.String(), label.Name) && !strings.HasSuffix(label.Text, ": "+label.Name) && label.Name[0] >= '0' && label.Name[0] <= '9' {
		return label.Name + ": " + label.Text
	}
	return label.String()
}

// ShownLabels lists the labels that any of some distributions shows, each once, in order.
func ShownLabels(distributions []*sim.Distribution) []rules.Label {
	var labels []rules.Label
	seen := map[rules.Label]bool{}
	for _, d := range distributions {
		for _, i := range d.Shown() {
			if label := d.Labels[i]; !seen[label] {
				seen[label], labels = true, append(labels, label)
			}
		}
	}
	return labels
}

// LabelChance gives a label's chance, and reports false if the distribution's measure declares others only.
func LabelChance(d *sim.Distribution, label rules.Label) (sim.Estimate, bool) {
	i := slices.Index(d.Labels, label)
	return d.Chance(i), i >= 0 || d.Guessed
}
