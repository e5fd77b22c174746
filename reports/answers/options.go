package answers

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// optionWords tells what an audit found of a mechanic's options.
type optionWords struct {
	*analysis.Options
	scenario *scenarios.Scenario
}

// addOptions adds to an audit's report what a good player makes of the options, and reports whether any is amiss.
func addOptions(r *reports.Report, a *analysis.Answer, o reports.Options) bool {
	if a.Findings.Options == nil {
		return false
	}
	w := optionWords{a.Findings.Options, a.Scenario}
	tested := w.Tested()
	if w.Untested > 0 {
		where := ""
		if len(tested) > 0 {
			where = " " + o.Points(w.Untested)
		}
		r.Add(prose.Finding, "The options were not tested"+where+", since best play is not quick to find."+
			o.Either(" Give an aim to test them at any size.", ""))
	}
	if len(tested) == 0 {
		return false
	}
	r.Add(prose.Aim, w.aims()...)
	for _, text := range w.sentences() {
		if o.Glance && !whole(o) && len(a.Findings.All) > 0 { // as the other findings then are
			text = "• " + text
		}
		r.Add(prose.Finding, text)
	}
	if w.learned() {
		r.Prepend(prose.Method, "Learned play cannot prove that an option is never worth taking, or always right. "+
			"It does not learn again after a ban, so it may lose more by one than it need.")
	}
	if len(tested) == 1 || whole(o) {
		r.Tables = append(r.Tables, w.pointsTable(o))
	} else {
		r.Tables = append(r.Tables, w.sweepTable(o))
	}
	return len(w.Findings) > 0
}

func (w optionWords) first() *analysis.PointOptions { return w.Points[w.Tested()[0]] }

func (w optionWords) learned() bool {
	return slices.ContainsFunc(w.Tested(), func(i int) bool { return w.Points[i].Play == sim.LearnedPlay })
}

func (w optionWords) aims() []string {
	return generic.Unique(generic.Map(w.Tested(), func(i int) string {
		return "Options are tested for a good player who aims at " + w.Points[i].Aim + "."
	}))
}

// sentences tells each choice's findings. Where an option is always right, that says it all.
func (w optionWords) sentences() (sentences []string) {
	for _, own := range w.ByChoice() {
		of := func(kind string) []analysis.OptionFinding {
			return generic.FlatMap(own, func(o sim.Option) []analysis.OptionFinding {
				return generic.Filter(w.Findings, func(f analysis.OptionFinding) bool { return f.Kind == kind && f.Option == o })
			})
		}
		always, never := of(analysis.AlwaysBest), of(analysis.NeverBest)
		if len(always) == len(own) {
			sentences = append(sentences, reports.Quoted(own[0].Choice)+" makes no difference to a good player.")
			continue
		}
		always = generic.Filter(always, func(f analysis.OptionFinding) bool { return !f.Tied })
		groups := slices.Collect(slices.Chunk(always, 1))
		if len(own) > 2 || always == nil {
			groups = slices.Concat(groups, generic.Groups(never, isAsGood), [][]analysis.OptionFinding{of(analysis.Marginal)})
		}
		for _, group := range groups {
			if group != nil {
				sentences = append(sentences, w.sentence(group...))
			}
		}
	}
	if sentences == nil && w.Untested == 0 && !w.learned() {
		return []string{"Every option has a use, and none is always right."}
	}
	return sentences
}

// isAsGood reports whether an option that is never best is, somewhere, no worse than its rivals.
func isAsGood(f analysis.OptionFinding) bool { return f.Taken || f.Tied }

// sentence tells of some options of one choice, of which the same was found.
func (w optionWords) sentence(found ...analysis.OptionFinding) string {
	f, names := found[0], generic.Map(found, func(f analysis.OptionFinding) string { return reports.Quoted(f.String()) })
	subject := fmt.Sprintf("At %s, %s", reports.Quoted(f.Choice), english.Join(names, "and"))
	is, matters, it, who := "is", "matters", "it", "a good player"
	if len(found) > 1 {
		is, matters, it = "are", "matter", "any one of them"
	}
	if w.learned() {
		who = "learned play"
	}
	switch {
	case f.Kind == analysis.AlwaysBest:
		return subject + " is always right: a good player loses nothing by taking it whenever it is offered."
	case f.Kind == analysis.NeverBest && isAsGood(f):
		return fmt.Sprintf("%s %s never needed: a good player does as well without %s.", subject, is, it)
	case f.Kind == analysis.NeverBest:
		return fmt.Sprintf("%s %s never worth taking.", subject, is)
	}
	most := slices.Max(generic.Map(found, func(f analysis.OptionFinding) float64 { return f.MostLoss }))
	return fmt.Sprintf("%s hardly %s: %s loses under %s without %s.", subject, matters, who, w.bound(most), it)
}

// bound rounds a loss up to one digit.
func (w optionWords) bound(loss float64) string {
	unit := ""
	if w.first().Value.Kind == ask.Chance {
		loss, unit = 100*loss, " percentage points"
	}
	step := math.Pow10(int(math.Floor(math.Log10(max(loss, 0.001)))))
	return reports.Plain(generic.Significant((math.Floor(loss/step)+1)*step, 6)) + unit
}

func (w optionWords) lostTitle() string {
	if w.first().Value.Kind == ask.Chance {
		return "Lost (points)"
	}
	return "Lost"
}

func lossCell(u *analysis.Use, o reports.Options) reports.Cell {
	switch {
	case !u.Loss.Known():
		return reports.Cell{Text: "it never ends"}
	case o.Full:
		return o.Cell(u.Loss)
	case u.Loss.Learned:
		return reports.Cell{Text: reports.Signed(u.Loss) + " (learned)"}
	}
	return reports.Cell{Text: reports.Unsigned(u.Loss)}
}

const picksNote = "Picks are how often it is taken from start to end, on average."

// pointsTable has a row for each option at each point.
func (w optionWords) pointsTable(o reports.Options) reports.ResultTable {
	words, swept := []string{"Choice", "Option"}, w.scenario.Size() > 1
	if swept {
		words = append(words, "At")
	}
	t := reports.NewTable("options", words, "Picks", "Without it", w.lostTitle())
	for _, option := range w.All() {
		for i, p := range w.Points {
			if u := p.Use(option); u != nil {
				row := []string{option.Choice, option.String(), reports.PointName(w.scenario.Point(i))}
				t.AddRow(row[:len(words)], o.Cell(u.Picks), o.Cell(u.Without), lossCell(u, o))
			}
		}
	}
	if t.Notes = []string{picksNote}; !swept {
		t.Notes = append(t.Notes, "With every option, the aim comes to "+reports.Phrase(w.first().Value)+".")
	}
	return t
}

// sweepTable has a row for each option, at the point where it is missed most.
func (w optionWords) sweepTable(o reports.Options) reports.ResultTable {
	t := reports.NewTable("options", []string{"Choice", "Option", "Missed most at"}, "Picks there", w.lostTitle())
	for _, option := range w.All() {
		points := slices.DeleteFunc(w.Tested(), func(i int) bool { return w.Points[i].Use(option) == nil })
		at := slices.MaxFunc(points, func(a, b int) int {
			return cmp.Compare(w.Points[a].Use(option).Loss.Value, w.Points[b].Use(option).Loss.Value)
		})
		u, where := w.Points[at].Use(option), reports.PointName(w.scenario.Point(at))
		if u.Loss.Exact && u.Loss.Value == 0 {
			where = "nowhere"
		}
		t.AddRow([]string{option.Choice, option.String(), cmp.Or(where, scenarios.Plain)}, o.Cell(u.Picks), lossCell(u, o))
	}
	t.Notes = []string{picksNote, o.Hinted(o.Either("Other points", "Other cases")+" are left out", reports.WholeTable, "")}
	return t
}
