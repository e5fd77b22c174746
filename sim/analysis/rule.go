package analysis

import (
	"context"
	"errors"
	"math"
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
)

// MaxRuleLines is the most lines in a rule, and MaxRuleCases the most choices that one is sought among.
const (
	MaxRuleLines = 5
	MaxRuleCases = 50_000
)

// A search plays drafts until they have gone through searchBytes of graph in all, but at least fewestDrafts.
const (
	searchBytes  = 1 << 30
	fewestDrafts = 40
)

// A Rule is advice that a person can hold in mind. At each choice, the first line that fits decides, or else the habit.
type Rule struct {
	Lines  []RuleLine
	Habits []rules.Option // all that the habit takes, if that is always the plain option
	Result *sim.Result    // of playing so
	Kept   float64        // the share of best play's gain on the habit
}

// A RuleLine takes an option wherever a choice offers it and some conditions hold.
type RuleLine struct {
	Choice     string
	Option     rules.Option
	Conditions []Condition
}

// A Condition holds if a fact has one of some values, which are in rising order. Numbers leave out none between them
// that the choice can come up with.
type Condition struct {
	Fact   string
	Values []rules.Fact
}

// A draft is a rule that has been played.
type draft struct {
	lines   []line
	options []int // by case
	plan    *sim.Plan
}

// A ruleFinder adds the line that gains most, and then mends each. It proposes lines by what they would gain if
// nothing else changed, and judges them by playing them.
type ruleFinder struct {
	*caseIndex
	best       *sim.Plan
	bestVisits []float64
	least      float64 // the gain that a line must bring
	draftsLeft int
}

// findRule gives nil if the habit is best, if there are too many cases, or if no short rule does better than the habit.
func (a *adviser) findRule(ctx context.Context, best *sim.Plan, habit *sim.Result) (*Rule, error) {
	value := func(r *sim.Result) float64 {
		e, _ := r.Answer(a.Value)
		return e.Value
	}
	gain := value(a.Advised) - value(habit)
	if !(math.Abs(gain) > 1e-9) {
		return nil, nil
	}
	cases, ok := best.AllCases(MaxRuleCases)
	if !ok {
		return nil, nil
	}
	f := &ruleFinder{caseIndex: newCaseIndex(cases), best: best, least: math.Abs(gain) / 100, draftsLeft: max(fewestDrafts, searchBytes/best.Size())}
	found, err := f.find(ctx)
	if errors.Is(err, sim.ErrTooLarge) || errors.Is(err, sim.ErrEndless) || err == nil && len(found.lines) == 0 {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	rule := &Rule{Lines: generic.Map(found.lines, f.tell), Habits: f.habits()}
	if rule.Result, err = found.plan.Solve(ctx, sim.Follow); err != nil {
		return nil, err
	}
	rule.Kept = (value(rule.Result) - value(habit)) / gain
	return rule, nil
}

func (f *ruleFinder) find(ctx context.Context) (*draft, error) {
	habit, err := f.play(ctx, nil, nil)
	if err == nil {
		f.bestVisits, err = f.best.Visits(ctx, f.cases)
	}
	if err != nil {
		return nil, err
	}
	now := habit
	// A line that loses is added too, since the next may make it pay. Mending drops it if not.
	for len(now.lines) < MaxRuleLines && f.best.Value()-now.plan.Value() > f.least {
		longer, err := f.extend(ctx, now, slices.Compact([]int{len(now.lines), 0}))
		if err != nil {
			return nil, err
		}
		if longer == nil {
			break
		}
		now = longer
	}
	const rounds = 2
	for range rounds {
		before := now
		for i := len(now.lines) - 1; i >= 0; i-- {
			if now, err = f.mend(ctx, now, i); err != nil {
				return nil, err
			}
		}
		if now == before {
			break
		}
	}
	if now.plan.Value() < habit.plan.Value()+f.least {
		return habit, nil
	}
	return now, nil
}

// better reports whether one draft beats another of as many lines. Each test must earn its place.
func (f *ruleFinder) better(a, b *draft) bool {
	merit := func(d *draft) float64 {
		tests := 0
		for _, l := range d.lines {
			tests += len(l.tests)
		}
		return d.plan.Value() - float64(float64(tests)*f.least/2)
	}
	return merit(a) > merit(b)+f.least/100
}

// mend puts a better line in place of one, or drops it if it adds next to nothing.
func (f *ruleFinder) mend(ctx context.Context, d *draft, i int) (*draft, error) {
	without, err := f.play(ctx, slices.Delete(slices.Clone(d.lines), i, i+1), []*draft{d})
	if errors.Is(err, sim.ErrEndless) {
		return d, nil
	}
	if err != nil {
		return nil, err
	}
	const many = 5000 // cases, past which a better line is not worth the wait
	if len(f.cases) <= many {
		other, err := f.extend(ctx, without, slices.Compact([]int{len(without.lines), i, 0}))
		if err != nil {
			return nil, err
		}
		if other != nil && f.better(other, d) {
			d = other
		}
	}
	if d.plan.Value() < without.plan.Value()+f.least {
		return without, nil
	}
	return d, nil
}

// extend gives the best draft with one more line at one of some places, or nil if none is proposed or the work is spent.
func (f *ruleFinder) extend(ctx context.Context, d *draft, places []int) (best *draft, err error) {
	if f.draftsLeft <= 0 {
		return nil, nil
	}
	visits, err := d.plan.Visits(ctx, f.cases)
	if err != nil {
		return nil, err
	}
	// What a change gains is weighed in two ways: with the draft's play after it, and with best play after it.
	// Every case counts a little, so that a range does not stop short of those that the draft never meets.
	const little = 1e-9
	weighings := []func(c, option int) float64{
		func(c, option int) float64 { return (visits[c] + little) * f.change(d.plan, d, c, option) },
		func(c, option int) float64 {
			return (visits[c] + f.bestVisits[c] + little) * f.change(f.best, d, c, option)
		},
	}
	played := []*draft{d}
	for _, place := range places {
		for _, gain := range weighings {
			for _, l := range f.propose(d.lines[:place], gain) {
				longer, err := f.play(ctx, slices.Insert(slices.Clone(d.lines), place, l), played)
				if errors.Is(err, sim.ErrEndless) {
					continue
				}
				if err != nil {
					return nil, err
				}
				if played = append(played, longer); best == nil || f.better(longer, best) {
					best = longer
				}
			}
		}
	}
	return best, nil
}

// change is what it gains to take an option at a case in place of a draft's, with some plan's play after it.
func (f *ruleFinder) change(after *sim.Plan, d *draft, c, option int) float64 {
	return after.Worth(f.cases[c], option) - after.Worth(f.cases[c], d.options[c])
}

// play makes a draft of some lines. It takes the plan of any that has been played and chooses just the same.
func (f *ruleFinder) play(ctx context.Context, lines []line, played []*draft) (_ *draft, err error) {
	d := &draft{lines: lines, options: generic.Map(f.cases, func(c sim.Case) int { return c.Habit })}
	for _, l := range slices.Backward(lines) {
		for _, o := range l.offer.openings {
			if l.fits(o.c) {
				d.options[o.c] = o.option
			}
		}
	}
	if i := slices.IndexFunc(played, func(other *draft) bool { return slices.Equal(other.options, d.options) }); i >= 0 {
		d.plan = played[i].plan
		return d, nil
	}
	f.draftsLeft--
	d.plan, err = f.best.Instead(ctx, f.cases, d.options)
	return d, err
}
