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

// badCase is the share of castings that cost no more than the bad case: all but 1 in 20.
const badCase = 0.95

// about gives a percentile in a sentence.
func about(e sim.Estimate) string {
	if e.Low != e.High || e.Status == sim.Unreliable {
		return "about " + reports.Plain(e.Value)
	}
	return reports.Plain(e.Value)
}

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

// usualRange gives the ends of what comes up at least half the time: one value if that does, and else the middle half.
func usualRange(d *sim.Distribution) (low, high float64) {
	if middle := d.Percentile(0.5).Value; d.Chance(int(middle)).Value > 0.5 {
		return middle, middle
	}
	return d.Percentile(0.25).Value, d.Percentile(0.75).Value
}

// usually tells what a measure usually comes to, and its mean.
func usually(d *sim.Distribution) string {
	low, high := usualRange(d)
	text := reports.Plain(low)
	if high > low {
		text += " to " + reports.Plain(high)
	}
	return fmt.Sprintf("%s (the mean is %s)", quantity(d.Measure, text), reports.Phrase(d.Mean()))
}

// cost tells the usual cost, the bad case and the worst. If dangers were told before it, it claims nothing of them.
func cost(r *sim.Result, m *rules.Mechanic, dangers bool) (sentences prose.Sentences) {
	switch d := r.Measure(m.Cost); {
	case d == nil:
	case len(d.Bins) == 1:
		sentences.Add(prose.Cost, prose.Lead, onlyCost(d, dangers))
	default:
		sentences.Add(prose.Cost, prose.Lead, "It usually costs "+usually(d)+".")
		sentences.Add(prose.Cost, prose.Support, badCost(d))
		sentences.Add(prose.Cost, prose.Detail, worstCost(d))
	}
	return sentences
}

func onlyCost(d *sim.Distribution, dangers bool) string {
	only, bounded := worstOf(d)
	switch bad, text := d.Percentile(badCase), quantity(d.Measure, reports.Plain(only)); {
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

// badCost is "" if the usual cost and the worst say it all.
func badCost(d *sim.Distribution) string {
	worst, _ := worstOf(d)
	_, high := usualRange(d)
	switch bad := d.Percentile(badCase); {
	case bad.Value == worst:
	case bad.Value > high:
		return fmt.Sprintf("A bad case, 1 time in 20, is %s or more.", about(bad))
	case d.Bins[len(d.Bins)-2].Value > high:
		return fmt.Sprintf("The chance of more is %s.", reports.Odds(d.AtLeast(int(high)+1)))
	}
	return ""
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
	return sentence("It costs ", spent.String())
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

// sentence gives "" if there is nothing to follow the start.
func sentence(start, rest string) string {
	if rest == "" {
		return ""
	}
	return start + rest + "."
}
