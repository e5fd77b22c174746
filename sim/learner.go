package sim

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/budget"
	"portent/rules/core/limits"
)

// Learning is Q(λ) over tiles. A round plays some blocks of trials with the weights as they stand, on any cores, and then
// learns from them in order. An option's advantage is measured against the chances with which the options were tried,
// so an error in the worth of a case does not favour any of them.
const (
	blocksInRound = 8
	leastRounds   = 150
	blockWork     = budget.Work(150_000)
	growth        = 20 // divides the work so far, for the most that a round adds to it
	// enoughPractice is the decisions for each different case after which learning stops, though work is left.
	enoughPractice = 10_000
	pilotShare     = 100 // divides the work, for the trials that lay out the tiles
)

const (
	learningShare = 0.5  // of a job's Work
	lambda        = 0.5  // how far a case is judged by what followed, and not by what was expected next
	firstStep     = 0.2  // the share of an error that is mended; it falls to 0
	chanceSteps   = 4    // multiplies it for a chance, whose logistic function is at most a quarter as steep
	optionStep    = 0.4  // multiplies it for advantages
	habitShare    = 0.03 // of the work, at first, in which the habit is preferred whatever has been learned
	tryingCost    = 0.1  // what a trial is to lose by trying other options, in standard deviations of the aim
)

// A learner learns to play one job.
type learner struct {
	job     Job
	aim     *ask.Ask
	sign    float64 // makes more better
	tallies []int   // those that the aim bends
	process *rules.Process
	streams streams

	layout    layout
	prices    []float64 // by measure: the worth of one more of a tally that the aim does not bend
	outcomes  moments   // the worths of the pilot's trials
	least     float64   // of those
	mostSteps int       // in a trial, past which it counts as the worst

	weights
	met                  []bool  // by the tile that a case has to itself
	decisions, different int     // that were learned from, and the different cases among them
	progress             float64 // from 0 to 1
	reach                float64 // the shortfall in advantage at which an option is tried half as often as the preferred one
}

func newLearner(job Job, aim Aim) *learner {
	l := &learner{job: job, aim: aim.Ask, sign: aim.sign(), tallies: talliesIn(job, aim.Bent), layout: layout{}}
	l.process, l.streams = foldWith(job.Process, l.tallies, 0), newStreams(job.Seed, job.Key+"\x00learning")
	l.isChance, l.mostSteps, l.reach = aim.Kind == ask.Chance, limits.Steps, 0.1
	return l
}

// times is how much longer than usual to learn: more with more trials than the default, and less with too few to show a gain.
func (l *learner) times() float64 {
	if trials := float64(l.job.Trials); trials > 0 && trials < fewestAfforded {
		return trials * trials / (fewestAfforded * fewestAfforded)
	}
	return max(1, float64(l.job.Trials)/DefaultTrials)
}

// work is all that learning may take.
func (l *learner) work() budget.Work {
	return budget.Work(float64(l.job.Work) * learningShare * l.times())
}

// worthOf is the aim's value for a trial's measures, turned so that more is better. Row is room to work in.
func (l *learner) worthOf(measures []int, row []float64) (float64, error) {
	for _, i := range l.aim.Reads {
		row[i] = float64(measures[i])
	}
	value, _, err := l.aim.Eval(row)
	if l.isChance && l.sign < 0 {
		return 1 - value, err
	}
	return l.sign * value, err
}

// pilot plays some trials, mostly by the habit, to lay out the tiles and to find the scale of the aim.
func (l *learner) pilot(ctx context.Context) error {
	const fewestTrials, mostTrials, straying = 20, 10_000, 0.15
	var t *trier
	strays, longest := false, 0
	t = newTrier(ctx, l, func(c Case) int {
		if l.layout.note(c); strays && t.uniform() < straying {
			return int(t.uniform() * float64(len(c.Choice.Options)))
		}
		return c.Habit
	})
	defer t.machine.Release()
	t.generator, l.least = l.streams.block(-1), math.Inf(1)
	for trials := 0; trials < fewestTrials || trials < mostTrials && t.work < l.work()/pilotShare; trials++ {
		strays = trials%2 == 1
		steps, err := t.play(ctx)
		if errors.Is(err, errTooLong) && strays {
			continue
		}
		if err != nil {
			return err
		}
		worth, err := l.worthOf(t.table.Result, t.row)
		if err != nil {
			return err
		}
		l.outcomes.add(worth)
		l.least, longest = min(l.least, worth), max(longest, steps)
	}
	l.layout.settle()
	l.mostSteps, l.prices = min(limits.Steps, 1000+20*longest), make([]float64, len(t.row))
	for _, tally := range talliesIn(l.job, l.aim.Reads) {
		if !slices.Contains(l.tallies, tally) {
			l.prices[tally] = l.sign * weight(l.aim, t.row, tally)
		}
	}
	if l.unit = 1; !l.isChance {
		l.base, l.unit = l.outcomes.mean, cmp.Or(l.outcomes.sd(), 1)
	}
	return nil
}

func (l *learner) learn(ctx context.Context, r *Runner) error {
	if err := l.pilot(ctx); err != nil || len(l.layout) == 0 {
		return err
	}
	l.all, l.met = make([]float32, weightCount), make([]bool, weightCount)
	triers, blocks := make([]*trier, blocksInRound), make([]lessons, blocksInRound)
	defer func() {
		for _, t := range triers {
			if t != nil {
				t.machine.Release()
			}
		}
	}()
	for round, spent := int64(0), budget.Work(0); l.progress < 1; round++ {
		each := min(blockWork, l.work()/leastRounds/blocksInRound, spent/growth/blocksInRound)
		var next atomic.Int64
		r.parallel(blocksInRound, func(core int) {
			if triers[core] == nil {
				triers[core] = newTrier(ctx, l, nil)
			}
			for i := next.Add(1) - 1; i < blocksInRound; i = next.Add(1) - 1 {
				triers[core].playBlock(ctx, &blocks[i], l.streams.block(round*blocksInRound+i), each)
			}
		})
		lost := 0.0
		for i := range blocks {
			b := &blocks[i]
			if b.err != nil {
				return b.err
			}
			lost += l.study(b) / float64(len(b.trials)*blocksInRound)
			spent += b.work
		}
		l.adjustReach(lost)
		practice := float64(l.decisions) / (enoughPractice * l.times() * float64(max(1, l.different)))
		l.progress = max(l.progress, float64(spent)/float64(l.work()), practice)
	}
	return nil
}

// adjustReach tries other options more widely or less, as a trial has lost less by that than it may, or more.
func (l *learner) adjustReach(lost float64) {
	const pace, narrowest, widest = 1.05, 0.003, 1
	sd := l.unit
	if l.isChance {
		sd = 0.5
	}
	switch {
	case l.progress < habitShare:
	case lost > tryingCost*sd:
		l.reach = max(narrowest, l.reach/pace)
	default:
		l.reach = min(widest, l.reach*pace)
	}
}

// study learns from a block, each trial from its end to its start. It gives what trying other options seems to have lost.
func (l *learner) study(b *lessons) (lost float64) {
	step := firstStep * (1 - l.progress)
	if l.isChance {
		step *= chanceSteps
	}
	var advantages []float64
	first := 0
	for _, trial := range b.trials {
		target := trial.worth
		for _, d := range slices.Backward(b.decisions[first:trial.end]) {
			tiles, chances := b.tiles[d.tiles:d.tilesEnd], b.chances[d.chances:][:len(d.places)]
			advantages = slices.Grow(advantages[:0], len(chances))[:len(chances)]
			l.count(tiles[len(tiles)-1])
			own := l.sums(tiles, d.places, advantages)
			for i, chance := range chances {
				own -= float64(chance * advantages[i])
			}
			expected, best := l.worth(own+advantages[d.taken]), l.worth(own+advantages[l.favourite(advantages, d.habit)])
			surprise := target - d.earned - expected
			change := step * surprise / l.unit / float64(len(tiles))
			l.add(tiles, 0, change)
			for i, place := range d.places {
				l.add(tiles, place, optionStep*change*(float64(rules.Count(i == d.taken))-chances[i]))
			}
			target, lost = d.earned+best+float64(lambda*surprise), lost+best-expected
		}
		first = trial.end
	}
	return lost
}

func (l *learner) count(ownTile uint32) {
	met := &l.met[ownTile%weightCount]
	l.decisions, l.different, *met = l.decisions+1, l.different+rules.Count(!*met), true
}

// favourite is the option that is being learned about: at first the habit, and then the preferred one.
func (l *learner) favourite(advantages []float64, habit int) int {
	if l.progress < habitShare {
		return habit
	}
	return preferred(advantages, habit)
}

// A judge weighs the options of cases, on one goroutine.
type judge struct {
	*tiler
	weights    *weights
	tiles      []uint32
	places     []uint32
	advantages []float64
}

func (l *learner) newJudge() *judge { return &judge{tiler: newTiler(l.layout), weights: &l.weights} }

// weigh finds a case's tiles, places and advantages, and gives the sum of the tiles' own weights.
func (j *judge) weigh(c Case) float64 {
	j.tiles, j.places = j.appendTiles(j.tiles[:0], c)
	j.advantages = slices.Grow(j.advantages[:0], len(j.places))[:len(j.places)]
	return j.weights.sums(j.tiles, j.places, j.advantages)
}

func (l *learner) policy() *Policy {
	return &Policy{Tallies: l.tallies, New: func() Decider {
		j := l.newJudge()
		return func(c Case) int {
			j.weigh(c)
			return preferred(j.advantages, c.Habit)
		}
	}}
}
