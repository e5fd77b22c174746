package answers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// The most of each kind that a comparison tells, so that it fits a screen.
const (
	mostChanges = 6
	mostAdvice  = 3
	mostEdits   = 5
	mostNamed   = 3 // in a sentence
)

// comparisonWords words a comparison, of two versions or of a scenario's variants.
type comparisonWords struct {
	*analysis.Comparison
	reports.Options
}

// compareReport tells the goals, the changes, the advice and the edits, in that order.
func compareReport(a *analysis.Answer, o reports.Options) *reports.Report {
	if o.Typed && !o.Glance {
		o.Tables = []string{reports.AllTables}
	}
	c := comparisonWords{a.Comparison, o}
	r := &reports.Report{Title: a.Scenario.Title}
	if o.Typed {
		r.Title = target(c.Old.Scenario) + " → " + target(a.Scenario)
	}
	r.Add(prose.Finding, c.goalSentences()...)
	changes, advice, edits := c.changesTable(), c.adviceTable(), c.editsTable()
	if len(changes.Rows) == 0 {
		r.Add(prose.Finding, reports.Joined(" ", "No figure changes"+c.beyond()+".", c.leftOut(0)))
	}
	r.Add(prose.Warning, c.mismatches()...)
	r.Sentences = append(r.Sentences, o.Warnings(c.New)...)
	r.Tables = slices.DeleteFunc([]reports.ResultTable{changes, advice, edits}, func(t reports.ResultTable) bool { return len(t.Rows) == 0 })
	r.Add(prose.Method, reports.Joined(" ", c.adviceScope(), reports.Joined(" ", c.otherEdits()...)))
	r.Add(prose.Engine, c.engines()...)
	return r
}

func (c comparisonWords) engines() []string {
	before, after := c.Engines(c.Old.Scenario, c.Old.Results), c.Engines(c.New.Scenario, c.New.Results)
	if before == after {
		return []string{after}
	}
	return []string{"Old: " + before, "New: " + after}
}

// runReport reports a study, with its variants' comparison if it has one.
func runReport(a *analysis.Answer, o reports.Options) (*reports.Report, error) {
	r, err := reports.Of(a.Study, o)
	if err == nil && a.Variants != nil && !o.Brief {
		addVariants(r, a, o)
	}
	return r, err
}

// addVariants tells, in a run's report, what each variant does to the goals and the figures.
func addVariants(r *reports.Report, a *analysis.Answer, o reports.Options) {
	c := comparisonWords{a.Variants, o}
	var goals []string
	for _, g := range c.Goals {
		if g.Fate <= analysis.NowHolds {
			goals = append(goals, c.goalSentence(g))
		}
	}
	r.Prepend(prose.Finding, goals...)
	for _, v := range a.Scenario.Variants[1:] {
		r.Add(prose.Finding, c.variantSentence(v))
	}
	usual := len(o.Tables) == 0 && a.Scenario.Tables == nil && !a.Scenario.NoTables
	if t := c.changesTable(); len(t.Rows) > 0 && !o.Book && (usual || slices.Contains(o.Tables, reports.AllTables)) {
		t.Title, t.Width = o.Either("Changes from the plain parameters", "Changes")+", the weightiest first", o.Width
		t.Columns[2].Title, t.Columns[3].Title = o.Either("Plain", "Before"), o.Either("Variant", "After")
		after := min(1, len(r.Tables)) // the figures, unless each has a grid of its own
		if len(a.Scenario.Axes) > 1 {
			after = 0
		}
		r.Tables = slices.Insert(r.Tables, after, t)
	}
}

// variantSentence tells a variant's weightiest change, and then that of the scenario's first figure.
func (c comparisonWords) variantSentence(v *scenarios.Variant) string {
	var parts []string
	first := false
	for _, s := range c.Changes {
		isFirst := s.Ask == c.New.Figures[0].Ask
		if s.Slight || c.New.Scenario.VariantOf(s.New) != v || parts != nil && (first || !isFirst) {
			continue
		}
		before, after := bothPhrases(s.Before, s.After)
		at := prefixed(" at ", reports.SweptAt(c.New.Scenario.Point(s.New)))
		parts, first = append(parts, fmt.Sprintf("%s from %s to %s%s", reports.Subject(s.Figure), before, after, at)), first || isFirst
	}
	if parts == nil {
		return reports.Quoted(v.Name) + " changes none of the figures" + c.beyond() + "."
	}
	return reports.Quoted(v.Name) + " changes " + strings.Join(parts, ", and ") + "."
}

// beyond qualifies the claim that nothing changes.
func (c comparisonWords) beyond() string {
	switch {
	case c.Noise > 0:
		return " by more than luck could"
	case slices.ContainsFunc(c.Changes, func(s analysis.Shift) bool { return s.Slight }):
		return " enough to notice"
	}
	return ""
}

// bothPhrases gives two answers that differ, with digits enough to see it.
func bothPhrases(a, b sim.Estimate) (before, after string) {
	if before, after = reports.Phrase(a), reports.Phrase(b); a.Kind == ask.Chance && (before == after || isRare(a) || isRare(b)) {
		return apart(a, b)
	}
	return before, after
}

// isRare reports whether a chance would show no digit as a percentage.
func isRare(e sim.Estimate) bool { return e.Status == sim.Plain && e.Value < analysis.RareChance/2 }

// where names a pair's point, with any setting that only the old version sweeps.
func (c comparisonWords) where(p analysis.Pair) string {
	name, old := reports.PointName(c.New.Scenario.Point(p.New)), c.Old.Scenario.Point(p.Old)
	for a, axis := range old.Scenario.Axes {
		if c.New.Scenario.Axis(axis.Name) < 0 {
			name = reports.Joined(", ", name, reports.Setting(axis.Param, axis.Values[old.At[a]]))
		}
	}
	return name
}

// changesTable gives the weightiest changes. If not all fit, each figure gets a row before any gets a second.
func (c comparisonWords) changesTable() reports.ResultTable {
	t := reports.NewTable("changes", []string{"Figure", "Where"}, "Old", "New", "Change")
	cell := func(e sim.Estimate) reports.Cell { return reports.Options{Full: c.Full, RareAsOdds: isRare(e)}.Cell(e) }
	told, shown := map[string]bool{}, make([]bool, len(c.Changes))
	rows := 0
	for _, again := range []bool{false, true} {
		for i, s := range c.Changes {
			if !shown[i] && (whole(c.Options) || !s.Slight && rows < mostChanges && (again || !told[s.Ask])) {
				shown[i], told[s.Ask], rows = true, true, rows+1
			}
		}
	}
	for i, s := range c.Changes {
		if shown[i] {
			t.AddRow([]string{s.Title, c.where(s.Pair)}, cell(s.Before), cell(s.After), c.ChangeCell(sim.Difference(s.After, s.Before, sim.DefaultError)))
		}
	}
	if note := c.leftOut(rows); note != "" && !c.Full {
		t.Notes = []string{note}
	}
	return t
}

// leftOut counts the changes that are not among so many shown, and the noise.
func (c comparisonWords) leftOut(shown int) string {
	var noise, smaller string
	if c.Noise > 0 {
		noise = "Left out as noise: " + english.Count(c.Noise, "difference", "differences") + "."
	}
	if n := len(c.Changes) - shown; n > 0 {
		smaller = c.Hinted("Left out: "+english.Count(n, "lesser change", "lesser changes"), reports.WholeTable, "")
	}
	return reports.Joined(" ", smaller, noise)
}

// cutShort keeps a table's first rows, unless it is wanted whole.
func (c comparisonWords) cutShort(t reports.ResultTable, most int) reports.ResultTable {
	if more := len(t.Rows) - most; more > 1 && !whole(c.Options) {
		t.Rows, t.Notes = t.Rows[:most], []string{c.Hinted(fmt.Sprintf("And %d more", more), reports.WholeTable, "")}
	}
	return t
}

func (c comparisonWords) adviceTable() reports.ResultTable {
	const longestFact = 20 // a longer one is most likely a list
	t := reports.NewTable("advice", []string{"Best play", "Old", "New", "As when"})
	for _, a := range c.Advice.Changes {
		var facts []string
		for _, f := range a.Facts {
			if f.Text == "" || len(f.Text) <= longestFact || whole(c.Options) {
				facts = append(facts, f.Name+" "+factText(f))
			}
		}
		t.AddRow([]string{english.Capital(a.Choice), a.Before.String(), a.After.String(), reports.Joined(": ", c.where(a.Pair), strings.Join(facts, ", "))})
	}
	return c.cutShort(t, mostAdvice)
}

// adviceScope tells what the table of advice does not.
func (c comparisonWords) adviceScope() string {
	a, scope := c.Advice, ""
	if a.Compared < len(c.Pairs) {
		scope = fmt.Sprintf("Best play was compared %s of %d.", c.Points(a.Compared), len(c.Pairs))
	}
	switch {
	case a.Compared > 0 && a.Changes == nil && scope == "":
		return "Best play is much the same."
	case a.Compared > 0 && a.Changes == nil:
		return scope + " There it is much the same."
	case a.Compared > 0:
		return scope
	case a.Unsolved > 0:
		return "Best play was not solved for, so it is not compared."
	case a.Unlike > 0:
		return "Best play is not compared, since the versions have no situation in common."
	}
	return ""
}

func (c comparisonWords) editsTable() reports.ResultTable {
	t := reports.NewTable("settings", []string{"Setting", "Old", "New"})
	for _, e := range c.Settings {
		name := paramName(e.Param, c.Voice)
		if n := len(e.Pairs); n == 1 && len(c.Pairs) > 1 {
			name += " (" + c.where(e.Pairs[0]) + ")"
		} else if n < len(c.Pairs) {
			name += fmt.Sprintf(" (%s, and %d more)", c.where(e.Pairs[0]), n-1)
		}
		before, after := reports.ValueText(e.Param, e.Before), reports.ValueText(e.Param, e.After)
		if before == after { // a table is told by its name or its size
			after = "edited"
		}
		t.AddRow([]string{name, before, after})
	}
	return c.cutShort(t, mostEdits)
}

// otherEdits tells what differs besides settings and cells.
func (c comparisonWords) otherEdits() (sentences []string) {
	before, after := c.Old.Scenario, c.New.Scenario
	for _, t := range c.Reshaped {
		if len(t.Added) > 0 {
			sentences = append(sentences, "New in "+t.File+": "+c.some(t.Added)+".")
		}
		if len(t.Removed) > 0 {
			sentences = append(sentences, "Gone from "+t.File+": "+c.some(t.Removed)+".")
		}
	}
	if before.Mechanic().Title != after.Mechanic().Title && before.Steps == nil {
		sentences = append(sentences, fmt.Sprintf("It plays %s in place of %s.", c.Mechanic(after.Mechanic()), c.Mechanic(before.Mechanic())))
	}
	if c.Texts != nil {
		sentences = append(sentences, "The text of "+c.some(c.Texts)+" differs.")
	}
	if c.Steps {
		sentences = append(sentences, "The steps of the sequence differ.")
	}
	if sentences == nil && c.Settings == nil {
		return []string{"No setting, cell or script differs."}
	}
	return sentences
}

// some names the first few of a list, and counts the rest.
func (c comparisonWords) some(names []string) string {
	if len(names) > mostNamed+1 && !whole(c.Options) {
		names = append(names[:mostNamed:mostNamed], fmt.Sprintf("%d more", len(names)-mostNamed))
	}
	return english.Join(names, "and")
}

// mismatches tells what the versions do not share, and so is not compared.
func (c comparisonWords) mismatches() (sentences []string) {
	for i, version := range []string{"old", "new"} {
		s, points := []*analysis.Study{c.Old, c.New}[i].Scenario, [][]int{c.OnlyOld, c.OnlyNew}[i]
		if points != nil {
			names := generic.Map(points, func(p int) string { return reports.Quoted(reports.PointName(s.Point(p))) })
			sentences = append(sentences, fmt.Sprintf("Not compared, since only the %s version plays it: %s.", version, c.some(names)))
		}
		var dangers, others []string
		for _, l := range c.Lone {
			if l.InNew == (i == 1) && l.Danger != nil && l.Most.Found() {
				dangers = append(dangers, fmt.Sprintf("%s (at worst %s)", l.Title, reports.Odds(l.Most)))
			} else if l.InNew == (i == 1) {
				others = append(others, reports.Subject(l.Figure))
			}
		}
		if names := slices.Concat(dangers, others); names != nil {
			sentences = append(sentences, fmt.Sprintf("Not compared, since only the %s version has such a figure: %s.", version, c.some(names)))
		}
	}
	if c.Player {
		sentences = append(sentences, "The versions differ in who plays, or in the player's aim or bans.")
	}
	if c.Success {
		sentences = append(sentences, "The versions count different outcomes as success.")
	}
	if before, after := c.Old.Scenario.After, c.New.Scenario.After; !slices.Equal(before, after) {
		sentences = append(sentences, fmt.Sprintf("The old version starts after %s, and the new one after %s.",
			cmp.Or(strings.Join(before, ", "), "nothing"), cmp.Or(strings.Join(after, ", "), "nothing")))
	}
	return sentences
}
