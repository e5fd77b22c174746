package web

import (
	"math"
	"slices"
	"strconv"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/scenarios"
)

// About how many values are suggested for a first sweep, for tuning, and for each further sweep or dial.
const sweepValues, tuneValues, furtherValues = 10, 20, 5

// fillIn gives a suggestion to each key that the designer's view needs and the state lacks. What it suggests can be played.
func fillIn(r *request) {
	if r.mechanics == nil {
		return
	}
	for i, name := range r.swept {
		count := furtherValues
		if i == 0 {
			count = sweepValues
		}
		suggestValues(r, name, count)
	}
	switch r.tab {
	case "tune":
		suggestDials(r, 1, tuneValues)
		if f, ok := findFigure(r, chiefAsk(r).Text); ok && !r.Has(keyTarget) {
			suggest(r, keyTarget, fairValue(r, f))
		}
	case "search":
		suggestGoals(r)
		suggestDials(r, 2, furtherValues)
	}
}

func suggest(r *request, key, text string) {
	if !r.Has(key) && text != "" {
		*r = *r.with(edit{key: {text}})
		r.suggested.Set(key, text)
	}
}

func suggestValues(r *request, name string, count int) {
	p, key := r.plainParam(name), r.valuesKey(name)
	if r.Has(key) {
		return
	}
	values := playableValues(r, p, count)
	if len(values) == 0 {
		values = candidateValues(r, p, count) // their fault says what is lacking
	}
	suggest(r, key, sweepText(scenarios.Axis{Param: p, Values: values}))
}

// candidateValues gives about so many values of a parameter, around its present one.
func candidateValues(r *request, p rules.Param, count int) []rules.Value {
	now, err := p.Parse(r.given(0, p.Name))
	if err != nil || now.String() == "" {
		if now = p.Default; !now.IsSet() {
			now = r.begin().process.Implied[p.Name]
		}
	}
	var values []rules.Value
	switch n := int(now.Float()); p.Kind {
	case rules.Int:
		from := max(p.Min, min(max(min(n, 0), n-count/2), p.Max-count+1))
		for n := from; n <= min(p.Max, from+count-1); n++ {
			values = append(values, rules.IntValue(n))
		}
	case rules.Enum, rules.Bool:
		values = scenarios.Options(p)
	case rules.Chance:
		for tenths := range 11 {
			values = append(values, rules.NumberValue(float64(tenths)/10))
		}
	case rules.Number:
		values = []rules.Value{rules.NumberValue(now.Float()), rules.NumberValue(now.Float() + 1), rules.NumberValue(now.Float() + 2)}
	case rules.Text, rules.Rows:
		if now.IsSet() {
			values = []rules.Value{now}
		}
	}
	return values
}

// playableValues gives those candidates for a varied parameter that go with the other settings and sweeps, within the page's limits.
func playableValues(r *request, p rules.Param, count int) []rules.Value {
	const mostTried = 100 // points for each value
	points := 0
	return slices.DeleteFunc(candidateValues(r, p, count), func(v rules.Value) bool {
		s, err := r.with(edit{r.valuesKey(p.Name): {v.String()}, keyAsk: nil, keyScenario: nil, keyFigure: nil}).scenario()
		if err != nil || points+s.Size() > limits.PagePoints {
			return true
		}
		for i := s.Size() - 1; i > 0; i -= 1 + s.Size()/mostTried {
			if _, err := s.Point(i).Process(r.ctx); err != nil {
				return true
			}
		}
		points += s.Size()
		return false
	})
}

// tunableParams lists the parameters that a question can turn.
func tunableParams(r *request) []rules.Param {
	return slices.DeleteFunc(variableParams(r), takesLines)
}

// suggestDials gives the first few dials a parameter, and all of them values. It prefers a number that matters, and
// that the designer has not varied already and a player cannot choose.
func suggestDials(r *request, few, count int) {
	idle := generic.Map(r.begin().process.Idle, func(i rules.Idle) string { return i.Param })
	drawbacks := func(p rules.Param) []int {
		compared := slices.ContainsFunc(r.draft.Variants, func(v scenarios.VariantDraft) bool {
			_, found := fixedText(v.Settings, p.Name)
			return found
		})
		return generic.Map([]bool{slices.Contains(idle, p.Name), p.Kind != rules.Int, compared, !p.Main, r.valuesKey(p.Name) != "", p.Skill || p.Lever}, rules.Count)
	}
	params := tunableParams(r)
	slices.Reverse(params) // the caster comes before the spell
	generic.SortStable(params, func(a, b rules.Param) int { return slices.Compare(drawbacks(a), drawbacks(b)) })
	for i, dial := range r.dials {
		for ; i < few && !r.Has(dial.nameKey) && len(params) > 0; params = params[1:] {
			p := params[0]
			if tried := r.with(edit{dial.nameKey: {p.Name}}); !r.turns(p.Name) && !inGoals(r, p.Name) && len(playableValues(tried, p, count)) > 1 {
				suggest(r, dial.nameKey, p.Name)
			}
		}
		if name := r.Get(dial.nameKey); name != "" {
			suggestValues(r, name, count)
		}
	}
}

// fairValue gives a figure something to aim at: a common chance of success, a round chance a little better than the one
// that it has now, or about its mean.
func fairValue(r *request, f figure) string {
	if f.Ask == "success" {
		return "65%"
	}
	now, known := roughValue(r, f.Ask)
	if !known {
		now = 0.5
	}
	if !f.chance {
		return rules.NumberValue(max(math.Round(2*now)/2, min(math.Round(100*now)/100, 0.5))).String()
	}
	round := []int{1, 2, 5, 10, 20, 30, 40, 50, 60, 70, 80, 90}
	i, _ := slices.BinarySearch(round, int(math.Round(100*now)))
	return strconv.Itoa(round[max(0, min(len(round)-1, i-rules.Count(isDanger(r, f.Ask))))]) + "%"
}

// roughValue gives what an ask comes to in a few trials, if they can tell.
func roughValue(r *request, text string) (float64, bool) {
	rough := r.with(edit{keyView: nil, keyQuestion: {"results"}, keyAsk: {text}, keyEngine: {string(scenarios.Direct)}, keyTrials: {"400"}, keyPrecision: nil})
	rough.progress, rough.split = nil, nil
	if a, err := rough.answer(); err == nil {
		if e, ok := a.Results[0].Answer(text); ok && e.Known() {
			return e.Value, true
		}
	}
	return 0, false
}
