package analysis

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
)

// MaxRuleLines is the most lines in a rule.
const MaxRuleLines = 5

// A Rule is advice that a person can hold in mind. At each choice, the first line that fits decides, or else the habit.
type Rule struct {
	Lines  []RuleLine
	Habits []rules.Option // all that the habit takes, if that is known always to be the plain option
	Result *sim.Result    // of playing so
	Kept   float64        // the share of the advised play's gain on the habit
	Within float64        // half the width of that share's 95% interval; 0 if it is exact

	policy *sim.Policy
}

// A RuleLine takes an option wherever a choice offers it and some conditions hold.
type RuleLine struct {
	Choice     string
	Option     rules.Option
	Conditions []Condition
}

// A Condition holds if a fact has one of some values, which are in rising order. If all are numbers, any between the
// first and the last will do.
type Condition struct {
	Fact   string
	Values []rules.Fact
}

func (c Condition) holds(known []rules.Fact) bool {
	i := slices.IndexFunc(known, func(f rules.Fact) bool { return f.Name == c.Fact })
	if i < 0 {
		return false
	}
	if known[i].Text != "" || slices.ContainsFunc(c.Values, func(f rules.Fact) bool { return f.Text != "" }) {
		return slices.Contains(c.Values, known[i])
	}
	return c.Values[0].Value <= known[i].Value && known[i].Value <= c.Values[len(c.Values)-1].Value
}

// following decides by some lines as a reader would.
func following(lines []RuleLine) sim.Decider {
	return func(c sim.Case) int {
		known := c.Known()
		for _, l := range lines {
			if l.Choice != c.Choice.Name || slices.ContainsFunc(l.Conditions, func(c Condition) bool { return !c.holds(known) }) {
				continue
			}
			if i := slices.IndexFunc(c.Choice.Options, func(o rules.Option) bool { return o.Name == l.Option.Name }); i >= 0 {
				return i
			}
		}
		return c.Habit
	}
}

// findRule gives nil if the advised play gains nothing, or if no short rule seems to. The rule has no Result if the guide
// cannot follow it to its end. It is then for weighRule.
func (a *adviser) findRule(ctx context.Context, guide sim.Guide, habit *sim.Result) (*Rule, error) {
	if gain := a.ValueOf(a.Advised).Value - a.ValueOf(habit).Value; !(math.Abs(gain) > 1e-9) {
		return nil, nil
	}
	rule, err := draftRule(ctx, guide)
	if rule == nil {
		return nil, err
	}
	decide := following(rule.Lines)
	rule.policy = guide.Following(decide)
	switch rule.Result, err = guide.Instead(ctx, decide); {
	case errors.Is(err, sim.ErrEndless):
		return nil, nil
	case errors.Is(err, sim.ErrTooLarge):
		return rule, nil
	}
	return rule, err
}

// weighRule works out how much the rule keeps, and drops it unless it does better than the habit by more than luck.
// It may run a job, so no plan may be open.
func (a *adviser) weighRule(ctx context.Context) (err error) {
	rule := a.Rule
	if rule.Result == nil {
		job := a.job.Job
		job.Process, job.Key = rule.policy.Playing(job.Process), job.Key+"\x00rule"
		if rule.Result, err = a.r.cores.Run(ctx, job); errors.Is(err, sim.ErrTooLarge) || errors.Is(err, sim.ErrEndless) {
			a.Rule = nil
			return nil
		} else if err != nil {
			return a.r.explain(ctx, a.job, err)
		}
	}
	own, habit, advised := a.ValueOf(rule.Result), a.ValueOf(a.Habit), a.ValueOf(a.Advised)
	gain := advised.Value - habit.Value
	if rise(habit, own, sim.DefaultError)/gain <= 0 {
		a.Rule = nil
		return nil
	}
	rule.Kept = (own.Value - habit.Value) / gain
	// The three figures are independent, and each moves the share by a weight of its own.
	half := func(e sim.Estimate) float64 { return (e.High - e.Low) / 2 }
	rule.Within = math.Hypot(half(own), math.Hypot(rule.Kept*half(advised), (1-rule.Kept)*half(habit))) / math.Abs(gain)
	return nil
}

// draftRule fits lines to the cases that the guide and the habit meet. A rule leads to cases of its own, so it is
// reviewed, and fitted again with those as well. It gives the draft that lost least, or nil if that is the habit.
func draftRule(ctx context.Context, guide sim.Guide) (*Rule, error) {
	const mostDrafts, mostCases = 8, 15_000
	own, err := guide.Review(ctx, nil)
	if err != nil {
		return nil, err
	}
	habit, err := guide.Review(ctx, following(nil))
	if err != nil {
		return nil, err
	}
	var best *Rule
	var drafts [][]RuleLine
	least, leastCost := habit.Loss/100, habit.Loss
	cases := slices.Concat(own.Cases, habit.Cases)
	for len(drafts) < mostDrafts && len(cases) <= mostCases {
		f := &ruleFitter{caseIndex: newCaseIndex(cases), least: least}
		fitted := f.fit()
		lines := generic.Map(fitted, f.tell)
		if slices.ContainsFunc(drafts, func(d []RuleLine) bool { return reflect.DeepEqual(d, lines) }) {
			break
		}
		drafts = append(drafts, lines)
		review, err := guide.Review(ctx, following(lines))
		if err != nil {
			return nil, err
		}
		if cost := review.Loss + f.length(fitted); review.Endless {
			blameEndless(review, habit.Loss)
		} else if cost < leastCost && len(lines) > 0 {
			best, leastCost = &Rule{Lines: lines, Habits: f.habits()}, cost
		}
		for i := range cases { // so that the visits still add up to two resolutions, and the latest count for most
			cases[i].Visits /= 2
		}
		cases = append(cases, review.Cases...)
	}
	return best, nil
}

// blameEndless shares a loss among the decisions of play that does not end, each of which may lose nothing by itself.
func blameEndless(r *sim.Review, loss float64) {
	visits := 0.0
	for _, c := range r.Cases {
		visits += c.Visits
	}
	for _, c := range r.Cases {
		c.Losses[c.Value] += loss / visits
	}
}
