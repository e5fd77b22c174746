package answers

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/sim"
	"portent/sim/analysis"
)

// adviceReport tells how to play: for one point in full, and for a sweep as a table.
func adviceReport(a *analysis.Answer, o reports.Options) *reports.Report {
	r, c := reports.Frame(a.Study, o.Voice), a.Advice.Points[0]
	r.Add(prose.Aim, aim(c, o.Voice))
	if a.Scenario.Size() > 1 {
		r.Add(prose.Finding, sweepCaveat(a.Advice, o))
		r.Tables = adviceGrid(a, o)
		return r
	}
	if keepsHabit(c) && c.Decides {
		r.Prepend(prose.Method, "Best play was not solved, so better play may exist.")
	}
	if c.Last && !whole(o) { // the advice for now says it all
		brief := *c
		brief.Cards, brief.Rule, c = nil, nil, &brief
	}
	cards, instead := cardTables(c.Cards, o)
	r.Add(prose.Advice, adviceFirst(c, o.Voice, func(all []analysis.Effect) string { return effectsText(a.Mechanic(0), all, "") })...)
	r.Add(prose.Gain, gainSentence(c, o.Voice))
	r.Add(prose.Finding, ruleSentences(c)...)
	r.Sentences = append(r.Sentences, adviceDangers(a.Mechanic(0), c)...)
	r.Add(prose.Finding, flips(c), instead)
	r.Tables = append([]reports.ResultTable{optionsTable(a, c, o)}, cards...)
	return r
}

const rough = "is learned play: it was found by trial and scored on fresh trials. Better play may exist."

// sweepCaveat tells where a sweep lacks best play, or is "" if it never does.
func sweepCaveat(a *analysis.Advice, o reports.Options) string {
	switch {
	case !slices.ContainsFunc(a.Points, func(c *analysis.PointAdvice) bool { return c.Decides }):
		return "No choice came up, so these are the odds of the default habit."
	case mixed(a) && !o.Full:
		return "What is marked " + notBest + " " + rough
	case !mixed(a) && !a.Points[0].Best:
		return "This " + rough
	}
	return ""
}

// notBest marks the cells of a point at which best play was not found, in a sweep that has it elsewhere.
const notBest = "†"

// mixed reports whether best play was found at some points and not at others.
func mixed(a *analysis.Advice) bool {
	return slices.ContainsFunc(a.Points, func(c *analysis.PointAdvice) bool { return c.Best != a.Points[0].Best })
}

// markNotBest tells apart the points that lack best play: by a mark in each cell or, in a sheet, by one more series.
// What never happens at such a point is not called impossible, since another play may bring it about.
func markNotBest(a *analysis.Advice, series []reports.Series, o reports.Options) []reports.Series {
	mark := ""
	switch {
	case o.Full && mixed(a):
		return append(series, textSeries("Best play", func(i int) string { return strconv.FormatBool(a.Points[i].Best) }))
	case o.Full:
		return series
	case mixed(a):
		mark = notBest + " "
	}
	return generic.Map(series, func(s reports.Series) reports.Series {
		return reports.Series{Title: s.Title, Cell: func(i int) reports.Cell {
			switch cell := s.Cell(i); {
			case a.Points[i].Best || cell.Text == "":
				return cell
			case cell.Status == sim.Impossible:
				return reports.Cell{Text: mark + "not this way"}
			default:
				return reports.Cell{Text: mark + cell.Text, Status: cell.Status}
			}
		}}
	})
}

func aim(c *analysis.PointAdvice, v reports.Voice) string {
	text, better := reports.Quoted(c.Value), "more"
	if d := c.Advised.Measure(c.Value); d != nil && !v.Typed {
		text = "the mean " + noun(d.Measure)
	}
	if c.Aim.Minimize {
		better = "less"
	}
	switch worth := "A success is worth " + reports.Plain(c.Aim.Worth); {
	case c.Aim.Assumed:
		return fmt.Sprintf("There is no success to aim at, so the value of a play is %s, and %s is better.", text, better)
	case c.Aim.Ask != "":
		return fmt.Sprintf("The value of a play is %s, and %s is better.", text, better)
	case v.Typed:
		return fmt.Sprintf("%s, so the value of a play is the mean of %s.", worth, text)
	case len(c.Prices) == 0:
		return worth + " points."
	default:
		return worth + " points. Against it count: " + strings.Join(generic.Map(c.Prices, priceText), "; ") + "."
	}
}

func priceText(p analysis.Price) string {
	if p.Measure == nil {
		return p.Danger.Title + ", " + reports.Plain(p.Each)
	}
	return noun(p.Measure) + ", " + reports.Plain(p.Each) + " each"
}

// adviceDangers tells every danger of the advised play, and what it makes worse than the habit does.
func adviceDangers(m *rules.Mechanic, c *analysis.PointAdvice) prose.Sentences {
	var all prose.Sentences
	against := "Against the habit: "
	if c.Best {
		against = "Best play against the habit: "
	}
	if len(c.Effects) > 0 {
		all.Add(prose.Finding, against+effectsText(m, c.Effects, ""))
	}
	if sentences := dangerSentences(analysis.Dangers(m, c.Advised)); sentences != nil {
		sentences.Prepend(prose.Danger, "Played that way, it has these dangers.")
		all.AddParagraph(sentences)
	}
	return all
}

func gain(c *analysis.PointAdvice) sim.Estimate {
	if c.Advised == c.Habit {
		return sim.Estimate{Kind: c.ValueOf(c.Habit).Kind, Exact: true}
	}
	return sim.Difference(c.ValueOf(c.Advised), c.ValueOf(c.Habit), sim.DefaultError)
}

// gainsNothing reports whether the advice is known to be no better than the habit.
func gainsNothing(c *analysis.PointAdvice) bool {
	return gain(c).Exact && math.Abs(gain(c).Value) < 1e-10
}

func taken(e rules.Event) string { return e.Choice.Options[e.Value].String() }

// valueTitle heads the value of a play. On a command line, the aim has said what that is.
func valueTitle(c *analysis.PointAdvice, v reports.Voice) string {
	switch d := c.Advised.Measure(c.Value); {
	case v.Typed:
		return "Value"
	case d != nil:
		return "Mean " + noun(d.Measure)
	case c.Aim.Ask == "":
		return "Mean score"
	}
	return reports.Quoted(c.Value)
}

// valueText gives the value of the advised play, with its unit.
func valueText(c *analysis.PointAdvice, v reports.Voice) string {
	switch value, d := reports.Phrase(c.ValueOf(c.Advised)), c.Advised.Measure(c.Value); {
	case v.Typed:
		return "a value of " + value
	case d != nil:
		return "a mean of " + amount(d.Measure, value)
	case c.Aim.Ask == "":
		return "a mean score of " + value + " points"
	default:
		return reports.Quoted(c.Value) + " at " + value
	}
}

func adviceNow(c *analysis.PointAdvice) string {
	switch {
	case len(c.Now) > 0:
		return "Now: " + strings.Join(generic.Map(c.Now, taken), "; then ") + "."
	case !c.Best && !c.Decides:
		return "No choice came up while learning. The odds are those of the default habit."
	case !c.Decides:
		return "From here, only the dice decide."
	}
	return "No choice is open until the next roll."
}

// gainSentence is "" if nothing was advised.
func gainSentence(c *analysis.PointAdvice, v reports.Voice) string {
	if len(c.Now) == 0 && !c.Decides {
		return ""
	}
	value, more := valueText(c, v), reports.Signed(gain(c))
	if gain(c).Kind == ask.Chance {
		more += " percentage points"
	}
	switch same := gainsNothing(c); {
	case same && c.Best:
		return fmt.Sprintf("The default habit is already best play, with %s.", value)
	case same:
		return fmt.Sprintf("Keep to the default habit, with %s. Learned play did no better by more than luck.", value)
	case c.Best:
		return fmt.Sprintf("Best play has %s: %s on the default habit.", value, more)
	default:
		return fmt.Sprintf("The advised play has %s: %s on the default habit.", value, more)
	}
}

func flips(c *analysis.PointAdvice) string {
	if c.Flips == nil {
		return ""
	}
	if len(c.Flips) == 0 {
		return fmt.Sprintf("The advice is the same for any worth of success from 0 to %s.", reports.Plain(limits.Worth))
	}
	var parts []string
	for _, f := range c.Flips {
		side := "under"
		if f.Worth > c.Aim.Worth {
			side = "over"
		}
		worth := reports.Figure(sim.Estimate{Kind: ask.Mean, Exact: true, Value: cmp.Or(math.Round(f.Worth*100)/100, f.Worth)})
		parts = append(parts, fmt.Sprintf("if a success is worth %s %s: %s", side, worth, c.Now[0].Choice.Options[f.Option]))
	}
	return "The advice flips " + strings.Join(parts, "; and ") + "."
}

// keepsHabit reports whether learning found nothing better.
func keepsHabit(c *analysis.PointAdvice) bool { return !c.Best && c.Advised == c.Habit }

func playName(c *analysis.PointAdvice) string {
	switch {
	case c.Best:
		return "best play"
	case keepsHabit(c):
		return "the default habit"
	}
	return "learned play"
}

// optionsTable gives the odds and dangers of each choice open now, and of the habit.
func optionsTable(a *analysis.Answer, c *analysis.PointAdvice, o reports.Options) reports.ResultTable {
	figures := slices.DeleteFunc(slices.Clone(a.Figures), func(f rules.Figure) bool { return !slices.Contains(c.Advised.Asks, f.Ask) })
	results := append([]*sim.Result{c.Advised, c.Habit}, c.Options...)
	if c.Rule != nil {
		results = append(results, c.Rule.Result)
	}
	figures = withDire(figures, a.Mechanic(0), results)
	titles := generic.Map(figures, func(f rules.Figure) string { return f.Title })
	t := reports.NewTable("choices", []string{"Play"}, slices.Insert(titles, 0, valueTitle(c, o.Voice))...)
	add := func(name string, r *sim.Result) {
		cells := generic.Map(figures, func(f rules.Figure) reports.Cell { return cellOf(o, r, f.Ask) })
		t.AddRow([]string{name}, slices.Insert(cells, 0, o.Cell(c.ValueOf(r)))...)
	}
	for i, r := range c.Options {
		name := c.Now[0].Choice.Options[i].String()
		if i == c.Now[0].Value {
			name += " (advised)"
		}
		add(name, r)
	}
	if c.Options != nil {
		t.Title = c.Now[0].Name() + " Each choice, with " + playName(c) + " after it"
	} else if c.Decides && !keepsHabit(c) {
		add(playName(c), c.Advised)
	}
	if c.Rule != nil {
		add("the rule of thumb", c.Rule.Result)
	}
	if !keepsHabit(c) || c.Options == nil {
		add("the default habit", c.Habit)
	}
	return t
}

func adviceGrid(a *analysis.Answer, o reports.Options) []reports.ResultTable {
	advice := a.Advice
	series := []reports.Series{
		textSeries("Now", func(i int) string {
			if now := advice.Points[i].Now; len(now) > 0 && o.Full {
				return now[0].Word()
			} else if len(now) > 0 {
				return taken(now[0])
			}
			if o.Glance && advice.Points[i].Decides {
				return "roll first"
			}
			return "no choice"
		}),
		{Title: "Value", Cell: func(i int) reports.Cell { return o.Cell(advice.Points[i].ValueOf(a.Results[i])) }},
		{Title: "Gain on the habit", Cell: func(i int) reports.Cell { return o.ChangeCell(gain(advice.Points[i])) }},
	}
	figures := a.Figures[:min(3, len(a.Figures))]
	for i := 0; i < len(a.Results); i += a.Scenario.Grid() {
		figures = withDire(figures, a.Mechanic(i), a.Results[i:i+a.Scenario.Grid()])
	}
	series = append(series, answerSeries(a, o, figures)...)
	return reports.Spread(a.Study, "advice", markNotBest(advice, series, o)...)
}
