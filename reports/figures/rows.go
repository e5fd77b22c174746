package figures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/chart"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

const (
	pageOfRows = 40
	mostRows   = 3 * pageOfRows
)

// A row is a label of a measure, or a row of a list.
type row struct {
	rules.Label
	chance func(*sim.Result) (sim.Estimate, bool)
}

func hasRows(st *analysis.Study, r *sim.Result, name string) bool {
	if list := reports.FindList(st.Scenario, name); list != nil {
		return slices.ContainsFunc(list.Rows, func(f rules.Figure) bool { return slices.Contains(r.Asks, f.Ask) })
	}
	d := r.Measure(name)
	return d != nil && d.Labels != nil
}

// results gives those at each stop of a dimension.
func (v *view) results(at stop, d dimension) []*sim.Result {
	return generic.Map(d.Stops, func(s stop) *sim.Result { return v.Results[at.Offset+s.Offset] })
}

// rows gives the title and the rows that some results have of the view's list or measure. Of too many it keeps the
// likeliest, with a note.
func (v *view) rows(results []*sim.Result) (title string, rows []row, notes []string) {
	name := v.spec.Figure()
	if list := reports.FindList(v.Scenario, name); list != nil {
		for _, f := range list.Rows {
			rows = append(rows, row{v.renamed(rules.Label{Name: f.Title}), func(r *sim.Result) (sim.Estimate, bool) { return r.Answer(f.Ask) }})
		}
		return list.Title, rows, nil
	}
	var found []*sim.Distribution
	for _, r := range results {
		if hasRows(v.Study, r, name) {
			found = append(found, r.Measure(name))
			title = cmp.Or(title, reports.MeasureTitle(r.Measure(name).Measure))
		}
	}
	labels := reports.ShownLabels(found)
	if len(labels) > mostRows {
		notes = []string{fmt.Sprintf("These are the likeliest %d of %s", mostRows, english.Count(len(labels), "row", "rows"))}
		labels = likeliest(labels, found)
	}
	if slices.ContainsFunc(found, func(d *sim.Distribution) bool { return d.Standing != nil }) {
		notes = append(notes, "Each chance is of standing at least once")
	}
	for _, label := range labels {
		rows = append(rows, row{v.renamed(label), func(r *sim.Result) (sim.Estimate, bool) {
			if !hasRows(v.Study, r, name) {
				return sim.Estimate{}, false
			}
			return reports.LabelChance(r.Measure(name), label)
		}})
	}
	return title, rows, notes
}

// renamed gives a label under the author's name for it, if there is one.
func (v *view) renamed(label rules.Label) rules.Label {
	if own := v.spec.Names.Of("", label.Name, label.String()); own != "" {
		label.Name, label.Text = own, ""
	}
	return label
}

// likeliest keeps mostRows of labels, in their order.
func likeliest(labels []rules.Label, found []*sim.Distribution) []rules.Label {
	chances := map[rules.Label]float64{}
	for _, d := range found {
		for _, i := range d.Shown() {
			chances[d.Labels[i]] += d.Chance(i).Value
		}
	}
	kept := slices.Clone(labels)
	generic.SortStable(kept, func(a, b rules.Label) int { return cmp.Compare(chances[b], chances[a]) })
	return slices.DeleteFunc(labels, func(l rules.Label) bool { return !slices.Contains(kept[:mostRows], l) })
}

// text is the row's label, cut short if it would crowd out the chart. Tables give it whole.
func (r row) text() string {
	const longest = 60
	text := []rune(reports.LabelText(r.Label))
	if len(text) <= longest {
		return string(text)
	}
	short := string(text[:longest])
	if space := strings.LastIndexByte(short, ' '); space > longest/2 {
		short = short[:space]
	}
	return strings.TrimRight(short, " ,;:.") + "…"
}

func (r row) values(results []*sim.Result) []chart.Value {
	return generic.Map(results, func(result *sim.Result) chart.Value { return value(r.chance(result)) })
}

// sameRows reports whether two results give every row alike.
func (v *view) sameRows(a, b *sim.Result) bool {
	_, rows, _ := v.rows([]*sim.Result{a, b})
	return !slices.ContainsFunc(rows, func(r row) bool {
		first, inA := r.chance(a)
		second, inB := r.chance(b)
		return !inA || !inB || !alike(first, second)
	})
}

// survey holds the dimensions that change no row, and finds whether the variants have the same rows.
func (v *view) survey() {
	v.holdIdle(v.sameRows)
	for _, d := range v.free {
		if d.Name == scenarios.ByVariant {
			results := v.results(v.held, d)
			_, rows, _ := v.rows(results)
			v.unlike = slices.ContainsFunc(rows, func(r row) bool {
				return slices.ContainsFunc(results, func(result *sim.Result) bool { _, found := r.chance(result); return !found })
			})
		}
	}
}
