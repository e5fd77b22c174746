package answers

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// auditReport tells what is amiss in a design, the gravest kinds first.
func auditReport(answer *analysis.Answer, o reports.Options) *reports.Report {
	a, r := auditWords{answer, o.Voice}, reports.Frame(answer.Study, o.Voice)
	r.Drop(prose.Flaw) // the flaws are among the findings
	if probed := a.Findings.Probed; len(probed) > 0 {
		r.Add(prose.Setting, "Also tries "+english.Join(generic.Map(probed, a.probe), "and")+".")
	}
	if o.Glance && !whole(o) && len(a.Findings.All) > 0 {
		r.Add(prose.Finding, a.causes()...)
		addOptions(r, answer, o)
		r.Add(prose.Method, o.Hinted("", reports.TheRest, ""))
		return r
	}
	if amiss := addOptions(r, answer, o); !amiss || len(a.Findings.All) > 0 {
		r.Add(prose.Finding, a.summary())
	}
	if t := a.table(whole(o)); t.Rows != nil || o.Full {
		r.Tables = slices.Insert(r.Tables, 0, t)
	}
	return r
}

type auditWords struct {
	*analysis.Answer
	reports.Voice
}

func (a auditWords) probe(p scenarios.Axis) string {
	if a.Typed {
		return fmt.Sprintf("%s=%s..%s", p.Name, p.Values[0], p.Values[len(p.Values)-1])
	}
	return reports.Setting(p.Param, p.Values[0]) + " to " + reports.ValueText(p.Param, p.Values[len(p.Values)-1])
}

// findingKinds are in the order of a report.
var findingKinds = []struct{ kind, one, many string }{
	{"gap", "gap", "gaps"},
	{"overlap", "overlap", "overlaps"},
	{"unplayed", "thing that is not played", "things that are not played"},
	{analysis.Unreachable, "unreachable result", "unreachable results"},
	{analysis.Unseen, "result never seen", "results never seen"},
	{analysis.Rare, "rare result", "rare results"},
	{analysis.Inversion, "inversion", "inversions"},
	{analysis.OutOfReach, "setting with rows out of reach", "settings with rows out of reach"},
	{analysis.Cliff, "cliff", "cliffs"},
	{needsSetting, "result that only needs another setting", "results that only need another setting"},
}

// needsSetting is how a report lists an unreachable result that a change of one setting brings within reach.
const needsSetting = "needs a setting"

func (a auditWords) ofKind(kind string) []analysis.Finding {
	return generic.Filter(a.Findings.All, func(f analysis.Finding) bool {
		if f.Needs != nil {
			return kind == needsSetting
		}
		return f.Kind == kind
	})
}

func (a auditWords) summary() string {
	var counts []string
	for _, k := range findingKinds {
		if n := len(a.ofKind(k.kind)); n > 0 {
			counts = append(counts, english.Count(n, k.one, k.many))
		}
	}
	if counts == nil {
		return "Nothing was found: no dead or rare results, gaps or overlaps, no sudden jump, and no skill that does harm."
	}
	return "Found " + english.Join(counts, "and") + "."
}

// table has a row for each finding, but one for all of a measure's dead labels. Unless whole, it keeps only the
// largest few of each kind.
func (a auditWords) table(whole bool) reports.ResultTable {
	const few = 6
	t := reports.NewTable("findings", []string{"Kind", "Finding"})
	for _, k := range findingKinds {
		found := a.ofKind(k.kind)
		if k.kind == analysis.Unreachable || k.kind == analysis.Unseen || k.kind == needsSetting {
			found = byMeasure(found)
		}
		if len(found) > few && !whole && found[0].Flaw.Text == "" {
			generic.SortStable(found, func(x, y analysis.Finding) int { return cmp.Compare(size(y), size(x)) })
			t.Notes = append(t.Notes, a.Hinted(fmt.Sprintf("These are %d of the %d %s", few, len(found), k.many), reports.WholeTable, ""))
			found = found[:few]
		}
		for _, f := range found {
			t.AddRow([]string{k.kind, a.sentence(f)})
		}
	}
	return t
}

func size(f analysis.Finding) float64 {
	return math.Abs(f.After.Value-f.Before.Value) + float64(len(f.Labels))
}

func byMeasure(found []analysis.Finding) []analysis.Finding {
	var merged []analysis.Finding
	for _, f := range found {
		if i := slices.IndexFunc(merged, func(m analysis.Finding) bool { return m.Measure.Name == f.Measure.Name && m.Needs == f.Needs }); i >= 0 {
			merged[i].Labels = slices.Concat(merged[i].Labels, f.Labels)
		} else {
			merged = append(merged, f)
		}
	}
	return merged
}

// where names a finding's place after some words, but for the parameter along which it lies. It is "" if it has none.
func (a auditWords) where(lead string, f analysis.Finding) string {
	p := a.Scenario.Point(f.At.Point)
	var parts []string
	if f.At.Value.IsSet() {
		parts = append(parts, reports.Setting(f.At.Param, f.At.Value))
	}
	for i, axis := range a.Scenario.Axes {
		if axis.Name != f.Param.Name {
			parts = append(parts, reports.Setting(axis.Param, axis.Values[p.At[i]]))
		}
	}
	if p.Variant.Name != "" {
		parts = append(parts, reports.Quoted(p.Variant.Name))
	}
	return prefixed(lead, strings.Join(parts, ", "))
}

func labelName(l rules.Label) string {
	if strings.ContainsAny(l.Name, "0123456789") {
		return l.Name
	}
	return l.String()
}

// apart gives two chances that print alike so that they can be told apart: as odds if they are rare, as intervals if
// they are simulated, and else with more digits.
func apart(a, b sim.Estimate) (string, string) {
	if x, y := reports.Odds(a), reports.Odds(b); x != y {
		return x, y
	}
	if !a.Exact || !b.Exact {
		return cmp.Or(reports.Interval(a), reports.Phrase(a)), cmp.Or(reports.Interval(b), reports.Phrase(b))
	}
	places := 1 - int(math.Floor(math.Log10(100*math.Abs(a.Value-b.Value))))
	return fmt.Sprintf("%.*f%%", places, 100*a.Value), fmt.Sprintf("%.*f%%", places, 100*b.Value)
}

func (a auditWords) sentence(f analysis.Finding) string {
	if f.Flaw.Text != "" {
		return f.Flaw.Text
	}
	if f.Measure == nil {
		verb := "falls"
		if f.After.Value > f.Before.Value {
			verb = "rises"
		}
		before, after := reports.Phrase(f.Before), reports.Phrase(f.After)
		if before == after {
			before, after = apart(f.Before, f.After)
		}
		return fmt.Sprintf("%s %s from %s to %s as %s goes from %s to %s%s.", english.Capital(f.Figure.Title), verb, before, after,
			reports.ParamTitle(f.Param), reports.ValueText(f.Param, f.From), reports.ValueText(f.Param, f.To), a.where(", at ", f))
	}
	title := reports.MeasureTitle(f.Measure)
	// "none" stands for no row of a table, so it is not one of its results unless it is the one at fault.
	all := len(slices.DeleteFunc(slices.Clone(f.Measure.Labels), func(l rules.Label) bool { return l.Name == "none" && !slices.Contains(f.Labels, l) }))
	rows := fmt.Sprintf("%d of its %d", len(f.Labels), all)
	if len(f.Labels) == all {
		rows = fmt.Sprintf("any of these %d", all)
	}
	list := english.Join(generic.Map(f.Labels, labelName), "and")
	if f.Needs != nil {
		return fmt.Sprintf("%s needs another setting, such as %s, for %s results: %s.", title, a.Setting(f.Needs.Param, f.Needs.Value), rows, list)
	}
	switch f.Kind {
	case analysis.Unreachable:
		return fmt.Sprintf("At the settings given, %s can never give %s results: %s.", title, rows, list)
	case analysis.OutOfReach:
		return fmt.Sprintf("%s can't reach %s results%s: %s.", title, rows, a.where(" at ", f), list)
	case analysis.Unseen:
		return fmt.Sprintf("%s never gave %s results, though they may be possible: %s.", title, rows, list)
	}
	return fmt.Sprintf("%s gives %s almost never: %s%s.", title, reports.Quoted(reports.LabelText(f.Labels[0])),
		cmp.Or(reports.OneIn(f.Chance), reports.Phrase(f.Chance)), a.where(" at best, at ", f))
}
