package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
)

// advicePairs is the most points at which best play is compared, since each takes as long as many runs.
const advicePairs = 3

// rareAdvice is how often a change of advice must come up in one resolution, on average, to be worth telling.
const rareAdvice = 0.01

// AdviceChanges are how best play differs in the situations that it meets in both versions.
type AdviceChanges struct {
	Changes  []AdviceChange // the commonest first
	Compared int            // the points at which it was
	Unsolved int            // those with choices at which it was too much work, or was not to be solved for
	Unlike   int            // those at which the two versions have no situation in common
}

// An AdviceChange is one option of a choice taking another's place.
type AdviceChange struct {
	Choice        string
	Before, After rules.Option
	// Pair is the point at which it comes up most, and Times about how often in one resolution there, on average.
	Pair
	Times float64
	Facts []rules.Fact // of its commonest situation there
	most  float64      // how often that one comes up
}

func (a AdviceChange) same(b AdviceChange) bool {
	return a.Choice == b.Choice && a.Before.Name == b.Before.Name && a.After.Name == b.After.Name
}

// compareAdvice compares best play at a few pairs, spread from the first to the last. Where even the habit had to be
// simulated, it does not try.
func (c *Comparison) compareAdvice(ctx context.Context, before, after *runner) (AdviceChanges, error) {
	pairs := slices.DeleteFunc(slices.Clone(c.Pairs), func(p Pair) bool {
		return c.Old.Results[p.Old].Engine != sim.Exact || c.New.Results[p.New].Engine != sim.Exact
	})
	if len(pairs) == 0 {
		j, err := after.job(ctx, after.scenario.Point(c.Pairs[0].New), nil, nil)
		if err != nil {
			return AdviceChanges{}, err
		}
		return AdviceChanges{Unsolved: rules.Count(j.Process.Habit.IsSet())}, nil
	}
	found := make([]AdviceChanges, min(len(pairs), advicePairs))
	err := after.cores.Each(ctx, len(found), func(ctx context.Context, i int) (err error) {
		found[i], err = adviceAt(ctx, before, after, pairs[i*(len(pairs)-1)/max(1, len(found)-1)], len(found))
		return err
	})
	var all AdviceChanges
	var changes []AdviceChange
	for _, one := range found {
		all.Compared, all.Unsolved, all.Unlike = all.Compared+one.Compared, all.Unsolved+one.Unsolved, all.Unlike+one.Unlike
		changes = append(changes, one.Changes...)
	}
	generic.SortStable(changes, func(a, b AdviceChange) int { return cmp.Compare(b.Times, a.Times) })
	for _, change := range changes {
		if change.Times >= rareAdvice && !slices.ContainsFunc(all.Changes, change.same) {
			all.Changes = append(all.Changes, change)
		}
	}
	return all, err
}

func adviceAt(ctx context.Context, before, after *runner, p Pair, share int) (found AdviceChanges, err error) {
	advised := playbook{}
	solved, err := before.withBestPlay(ctx, p.Old, share, func(plan *sim.Plan) error {
		for c := range plan.Cases {
			advised.add(c)
		}
		return ctx.Err()
	})
	if err == nil && solved && len(advised) > 0 {
		solved, err = after.withBestPlay(ctx, p.New, share, func(plan *sim.Plan) (err error) {
			found, err = changedAdvice(ctx, plan, advised, p)
			return err
		})
	}
	if !solved {
		found = AdviceChanges{Unsolved: 1}
	}
	return found, err
}

// withBestPlay uses a point's best plan, if it has choices. It reports false if that was not found.
func (r *runner) withBestPlay(ctx context.Context, point, share int, use func(*sim.Plan) error) (bool, error) {
	j, err := r.job(ctx, r.scenario.Point(point), nil, nil)
	if err != nil || !j.Process.Habit.IsSet() {
		return true, err
	}
	j.Work = r.work().Share(share)
	p, err := purposeOf(j)
	if errors.Is(err, errNoAim) { // so there is no advice
		return true, nil
	} else if err != nil {
		return false, err
	}
	solved, err := r.withBestPlan(ctx, j.aiming(p), use)
	if errors.Is(err, sim.ErrTooLarge) || errors.Is(err, sim.ErrEndless) {
		return false, nil
	}
	return solved, err
}

// A playbook is what a plan takes in each situation. It has each under all its facts, and under its numbers alone.
type playbook map[string]taken

type taken struct {
	option  rules.Option // zero where the facts do not tell which
	offered []rules.Option
}

func situations(c sim.Case) (whole, numbers string) {
	var all, some []byte
	for _, f := range c.Known() {
		if all = fmt.Appendf(all, "%s\x00%s\x00", f.Name, cmp.Or(f.Text, strconv.Itoa(f.Value))); f.Text == "" {
			some = fmt.Appendf(some, "%s\x00%d\x00", f.Name, f.Value)
		}
	}
	return c.Choice.Name + "\x01" + string(all), c.Choice.Name + "\x02" + string(some)
}

func (b playbook) add(c sim.Case) {
	whole, numbers := situations(c)
	for _, key := range []string{whole, numbers} {
		t := taken{c.Choice.Options[c.Value], c.Choice.Options}
		if earlier, seen := b[key]; seen && earlier.option != t.option {
			t.option = rules.Option{}
		}
		b[key] = t
	}
}

// find gives what is taken in another version's situation, or the zero Option. Where that offers other options, its
// numbers are enough, since a script's other facts may well list the options.
func (b playbook) find(c sim.Case) rules.Option {
	whole, numbers := situations(c)
	if t, found := b[whole]; found {
		return t.option
	}
	if t := b[numbers]; !slices.Equal(t.offered, c.Choice.Options) {
		return t.option
	}
	return rules.Option{}
}

// changedAdvice finds where a plan leaves some earlier advice, other than for an option that is just as good.
func changedAdvice(ctx context.Context, plan *sim.Plan, advised playbook, p Pair) (AdviceChanges, error) {
	review, err := plan.Review(ctx, nil)
	if err != nil {
		return AdviceChanges{}, err
	}
	found := AdviceChanges{Unlike: 1}
	for _, c := range review.Cases {
		was := advised.find(c.Case)
		if was.Name == "" {
			continue
		}
		found.Compared, found.Unlike = 1, 0
		still := slices.IndexFunc(c.Choice.Options, func(o rules.Option) bool { return o.Name == was.Name })
		if still < 0 || c.Losses[still] > 0 {
			found.add(AdviceChange{Choice: c.Choice.Name, Before: was, After: c.Choice.Options[c.Value], Pair: p}, c)
		}
	}
	return found, nil
}

// add counts one situation toward a change.
func (a *AdviceChanges) add(change AdviceChange, c sim.ReviewedCase) {
	own := findOrAdd(&a.Changes, change, change.same)
	if own.Times += c.Visits; c.Visits > own.most {
		own.most, own.Facts = c.Visits, c.Known()
	}
}
