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

	fewPaths  = 30   // in the average step: too few to be worth solving
	widePaths = 5000 // too many to replay for each state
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
	work, steps, rolls, bytes, paths := 0, 0, 0, 0, 0.0
	for trial := 0; trial < pilotTrials && work < pilotWork; trial++ {
		m.Load(0)
		for limit := steps + limits.Steps; ; {
			dice.paths = 1
			end, err := m.advance(ctx, t)
			if err != nil {
				return err
			}
			work, steps, rolls, bytes, paths = work+m.thread.Work(), steps+1, rolls+max(1, m.rolls), bytes+len(m.now.key), paths+dice.paths
			if end != nil {
				g.survey.see(end)
				break
			}
			if steps == limit {
				return failAt(g.step.At(), "one resolution took %d steps and did not end; check that step returns done(...) in the end", limits.Steps)
			}
		}
	}
	g.slowness = overhead + work/rolls/operationsPerWork // the engines count rolls
	g.stateSize = 2*bytes/steps + 80
	g.plan = planFor(m.sampled, paths/float64(steps), rolls > steps)
	return nil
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

// A plan says what is not worth solving. What the pilot never met is solved.
type plan struct {
	stepsInPlace bool  // until they come to a loop that rolls
	inPlace      []int // routines, in rising order
}

func planFor(routines map[int]*sampled, paths float64, manyRolls bool) plan {
	// A very wide step with one roll has nothing to merge, and the engine would share it among the cores.
	p := plan{stepsInPlace: paths <= fewPaths || paths > widePaths && !manyRolls}
	for routine, s := range routines {
		seldomAlike := len(s.keys) > 10+s.calls/5
		if paths <= fewPaths || paths <= widePaths && seldomAlike {
			p.inPlace = append(p.inPlace, routine)
		}
	}
	slices.Sort(p.inPlace)
	return p
}
