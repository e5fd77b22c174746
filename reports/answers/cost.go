package answers

import (
	"fmt"
	"math"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules"
	"portent/rules/core/english"
	"portent/sim"
	"portent/sim/analysis"
)

// worstOf gives the highest value that came up, and whether none higher is possible.
func worstOf(d *sim.Distribution) (worst float64, bounded bool) {
	worst = d.Bins[len(d.Bins)-1].Value
	return worst, d.AtLeast(int(worst)+1).Status == sim.Impossible
}

// Price gives the cost at a point where no dice decide it, and a sentence on how it adds up. Elsewhere it gives "" for both.
func Price(st *analysis.Study, point int) (cost, sum string) {
	r := st.Results[point]
	d := r.Measure(st.Mechanic(point).Cost)
	if r.Price == "" || d == nil {
		return "", ""
	}
	cost = amount(d.Measure, reports.Plain(d.Bins[0].Value))
	return cost, fmt.Sprintf("It costs %s: %s.", cost, r.Price)
}

// quantity is amount for a sentence on what something costs or comes to, where "20 Ki spent" is "20 Ki".
func quantity(m *rules.Measure, text string) string {
	if text == "0" {
		text = "no"
	}
	if m.Unit != "" {
		m = &rules.Measure{Title: m.Unit, One: m.OneUnit}
	}
	return amount(m, text)
}

func spanText(s analysis.Span) string {
	switch {
	case s.OrMore:
		return reports.Plain(s.Low) + " or more"
	case s.High > s.Low:
		return reports.Plain(s.Low) + " to " + reports.Plain(s.High)
	}
	return reports.Plain(s.Low)
}

// often tells how often a case comes.
func often(e sim.Estimate) string {
	if e.Value < 0.00995 {
		return "(" + reports.Rough(e) + ")"
	}
	return reports.Rough(e) + " of the time"
}

// yieldText is "" if the chance that it works says it all.
func yieldText(o analysis.Outlook) string {
	y := o.Yield
	if y == nil || len(y.Bins) == 1 && o.Works != nil && !y.IfWorks {
		return ""
	}
	usual := quantity(y.Measure, spanText(y.Usual))
	if y.IfWorks {
		return "When it works: usually " + usual + "."
	}
	return fmt.Sprintf("It usually comes to %s (the mean is %s).", usual, reports.Phrase(y.Mean()))
}

// costText tells a cost's cases. If dangers were told before it, it claims nothing of them.
func costText(c *analysis.Amount, dangers bool) string {
	if len(c.Bins) == 1 {
		return onlyCost(c.Distribution, dangers)
	}
	text := "Usually costs " + quantity(c.Measure, spanText(c.Usual))
	if c.TwoHumps {
		text = "Costs " + quantity(c.Measure, spanText(c.Usual)) + " " + often(c.Usual.Chance)
	}
	switch {
	case c.More == nil:
		return text + "."
	case c.More.OrMore:
		return fmt.Sprintf("%s; %s %s.", text, spanText(*c.More), often(c.More.Chance))
	}
	return fmt.Sprintf("%s; %s %s.", text, quantity(c.Measure, spanText(*c.More)), often(c.More.Chance))
}

// cost tells a cost's cases, its mean and the worst.
func cost(c *analysis.Amount, dangers bool) (sentences prose.Sentences) {
	if c == nil {
		return nil
	}
	if sentences.Add(prose.Cost, costText(c, dangers)); len(c.Bins) > 1 {
		sentences.Add(prose.Cost, "The mean is "+reports.Phrase(c.Mean())+".")
		sentences.Add(prose.Cost, worstCost(c.Distribution))
	}
	return sentences
}

func onlyCost(d *sim.Distribution, dangers bool) string {
	only, bounded := worstOf(d)
	switch bad, text := d.Percentile(analysis.BadCase), quantity(d.Measure, reports.Plain(only)); {
	case !bad.Exact && !bounded:
		return fmt.Sprintf("It cost %s%s.", text, inTrials(bad))
	case dangers && only == 0:
		return fmt.Sprintf("Apart from that, it costs %s.", text)
	case bounded:
		return fmt.Sprintf("Whatever happens, it costs %s.", text)
	default:
		return fmt.Sprintf("It costs %s; anything else is impossible or rarer than 1 in a trillion.", text)
	}
}

func worstCost(d *sim.Distribution) string {
	const negligible = 1e-9
	worst, bounded := worstOf(d)
	chance, most := d.Chance(int(worst)), quantity(d.Measure, reports.Plain(worst))
	limit := "It has no known limit"
	switch {
	case bounded && chance.Value > negligible:
		return fmt.Sprintf("The worst is %s: %s.", most, reports.Odds(chance))
	case !chance.Exact:
		return fmt.Sprintf("The worst%s was %s: %s; worse may be possible.", inTrials(chance), most, reports.Odds(chance))
	case chance.Value > negligible:
		return fmt.Sprintf("The worst is %s: %s; anything worse is impossible or rarer than 1 in a trillion.", most, reports.Odds(chance))
	case bounded:
		limit = "The worst is " + most
	}
	high := min(d.Percentile(0.999).Value, worst-1)
	return fmt.Sprintf("%s, but the chance of more than %s is %s.", limit, reports.Plain(high), reports.Odds(d.AtLeast(int(high)+1)))
}

// otherCosts tells the rest of what is spent: each measure with a price that is not always 0.
func otherCosts(r *sim.Result, m *rules.Mechanic) string {
	var spent amounts
	for _, d := range r.Measures {
		if d.Price > 0 && d.Name != m.Cost && d.Mean().Value != 0 {
			spent.add(d.Measure, d.Mean(), len(d.Bins) == 1, "")
		}
	}
	return spent.String()
}

// amounts are the means of some measures, in words.
type amounts struct{ steady, varying []string }

// add adds a mean, which is steady if the measure is always that. A word such as " more" may follow its number.
func (a *amounts) add(m *rules.Measure, mean sim.Estimate, steady bool, word string) {
	if steady {
		a.steady = append(a.steady, quantity(m, reports.Plain(math.Round(mean.Value))+word))
	} else {
		a.varying = append(a.varying, quantity(m, reports.Phrase(mean)+word))
	}
}

func (a *amounts) String() string {
	switch steady, varying := english.Join(a.steady, "and"), english.Join(a.varying, "and"); {
	case varying == "":
		return steady
	case steady == "":
		return varying + " on average"
	default:
		return steady + ", and on average " + varying
	}
}

// prefixed gives "" if there is no text.
func prefixed(start, text string) string {
	if text == "" {
		return ""
	}
	return start + text
}

// sentence gives "" if there is nothing to follow the start.
func sentence(start, rest string) string {
	if rest == "" {
		return ""
	}
	return start + rest + "."
}
