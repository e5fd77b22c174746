package script

import (
	"context"
	"math/rand/v2"
	"slices"

	"portent/rules"
	"portent/rules/core/limits"
)

// A script is played a few times before any engine sees it, to learn its measures and its cost. That is the same on every run.
const (
	pilotTrials = 40
	pilotWork   = 100_000

	fewPaths  = 30      // in the average step: too few to be worth solving
	widePaths = 5000    // too many to replay for each state
	widePlays = 200_000 // too many to replay even for a few
	fewSteps  = 2       // in the average resolution
)

// seeded dice are for the survey alone: no result comes from them.
type seeded struct {
	*rand.PCG
	paths float64 // the product of the numbers of faces that it has rolled
}

func (d *seeded) Roll(r *rules.Roll) int {
	d.paths *= float64(len(r.Dist.Faces()))
	return r.Dist.Pick(d.Uint64())
}

func (g *game) surveyTable(ctx context.Context, roller rules.Roller, chooser rules.Chooser) *rules.Table {
	return (&rules.Process{Measures: g.callMeasures()}).NewTable(ctx, roller, chooser)
}

// pilot plays a few resolutions by their habits.
func (g *game) pilot(ctx context.Context) error {
	dice := &seeded{PCG: rand.NewPCG(1, 1)}
	m, t := g.newMachine(), g.surveyTable(ctx, dice, nil)
	m.sampled = map[int]*sampled{}
	var seen piloted
	var widest wholeRolls
	for ; seen.trials < pilotTrials && seen.work < pilotWork; seen.trials++ {
		m.Load(0)
		for limit := seen.steps + limits.Steps; ; {
			dice.paths, m.offered, m.whole = 1, 1, wholeRolls{}
			end, err := m.advance(ctx, t)
			if err != nil {
				return err
			}
			seen.steps, seen.work, seen.rolls = seen.steps+1, seen.work+m.thread.Work(), seen.rolls+max(1, m.rolls)
			seen.bytes, seen.paths, seen.plays = seen.bytes+len(m.now.key), seen.paths+dice.paths, seen.plays+float64(dice.paths*m.offered)
			if m.whole.allWays() > widest.allWays() {
				widest = m.whole
			}
			if end != nil {
				g.survey.see(end)
				break
			}
			if seen.steps == limit {
				return failAt(g.step.At(), "one resolution took %d steps and did not end; check that step returns done(...) in the end", limits.Steps)
			}
		}
	}
	g.slowness = overhead + seen.work/seen.rolls/operationsPerWork // the engines count rolls
	g.stateSize = seen.bytes / seen.steps
	g.shrink = g.howToShrink(ctx, widest, seen)
	g.plan = planFor(m.sampled, seen, g.program.LoopsToChoice)
	return nil
}

// piloted adds up what the pilot saw.
type piloted struct {
	trials, steps, rolls, work, bytes int
	paths, plays                      float64 // through each step: by its habits, and with every option
}

// sampled is what the pilot saw of the calls of one routine.
type sampled struct {
	calls int
	keys  map[string]bool
}

// sample notes the call at a checkpoint.
func (p *worker) sample() {
	routine := p.thread.Routine()
	if p.sampled[routine] == nil {
		p.sampled[routine] = &sampled{keys: map[string]bool{}}
	}
	if s := p.sampled[routine]; s.calls < 10*pilotTrials {
		p.key, _ = p.thread.AppendCall(p.key[:0])
		s.calls, s.keys[string(p.key)] = s.calls+1, true
	}
}

// A plan says what is worth solving apart. What the pilot never met is.
type plan struct {
	pauses  bool  // the habit's steps do, and not only in loops
	inPlace []int // the routines that are not solved, in rising order
	// tellsDice means that a step is small enough to be replayed whole up to its choices. Advice then speaks of its state
	// and its dice, and else of its variables.
	tellsDice bool
}

func planFor(routines map[int]*sampled, seen piloted, loopsToChoice bool) plan {
	paths, plays := seen.paths/float64(seen.steps), seen.plays/float64(seen.steps)
	manyStates := seen.steps > fewSteps*seen.trials
	p := plan{pauses: paths > fewPaths, tellsDice: !loopsToChoice && (plays <= fewPaths || plays <= widePlays && !manyStates)}
	for routine, s := range routines {
		seldomAlike := len(s.keys) > 10+s.calls/5
		if paths <= fewPaths || paths <= widePaths && seldomAlike {
			p.inPlace = append(p.inPlace, routine)
		}
	}
	slices.Sort(p.inPlace)
	return p
}
