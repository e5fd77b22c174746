package script

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/dice"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
	"portent/rules/own/notation"
	"portent/rules/own/script/interp"
)

// While an engine lists a step, a whole for over counts is one roll, of the place and the variables to go on from.

// SolvesLoops implements interp.Host.
func (p *worker) SolvesLoops() bool { return p.lister() != nil && !p.tellsDice() }

// Loop implements interp.Host.
func (p *worker) Loop(loop interp.Loop) ([]byte, bool) {
	t, within, advising := p.thread, p.within(), p.table.Chooser != nil
	c := p.countedOf(t, loop.Args)
	switch {
	case advising && loop.MayChoose: // the player has seen the whole roll by then
		return nil, false
	case len(within) == mostNested || slices.Contains(within, loop.Routine):
		return nil, false
	case slices.ContainsFunc(c.pools, func(pool *notation.Counts) bool { return pool.Counted == nil }):
		return nil, false
	}
	p.key = append(p.appendWithin(p.key[:0], within), loopKey)
	for _, text := range c.texts {
		p.key = append(binary.AppendUvarint(p.key, uint64(len(text))), text...)
	}
	p.key = append(append(p.key, 0), loop.First...)
	s := p.solved.fetch(p.key, func() (solution, int) {
		s, err := p.solution(p.key, func() (solution, error) {
			return p.solver().solveLoop(p.table.Context, p.lister(), loop, c, append(slices.Clip(within), loop.Routine))
		})
		if errors.Is(err, interp.ErrNoKey) {
			return solution{}, 0
		}
		t.CheckInner(err)
		return s, s.Bytes
	})
	if s.Call == nil || s.Chooses && advising {
		return nil, false
	}
	return p.throwSolved(s), true
}

// loopKey tells the key of a whole loop from that of a call, which has a 0 in its place.
const loopKey = 1

// solveLoop has a solver work out all that can come of a loop.
func (p *worker) solveLoop(ctx context.Context, paths *explore.Paths, loop interp.Loop, c *counted, within []int) (solution, error) {
	r := &rounds{worker: p, loop: loop, within: within, cells: new(interp.Cells)}
	r.plain = p.surveyTable(ctx, r, nil)
	if slices.ContainsFunc(c.texts, func(text string) bool { return strings.Contains(text, "@") }) {
		r.reads = allParams
	}
	call, err := explore.Compute(paths, func(own *explore.Paths) (call *explore.Call[returned], err error) {
		w := dice.NewWorker(dice.NewBudget(own.Left()).Until(ctx), nil)
		steps := w.Steps
		r.paths, r.budget = own, &w.Budget
		r.number(string(loop.First), false, r.plain.Result[1:], r.plain.Result[1:])
		_, err = dice.Catch(func() {
			pools := generic.Map(c.pools, func(pool *notation.Counts) *dice.Counted { return pool.Counted })
			call = r.endings(w.FaceByFace(pools, c.faces, r), len(c.faces))
		})
		if errors.Is(err, dice.ErrTooLarge) {
			return nil, explore.ErrTooLarge
		}
		own.Spend(budget.Work((steps - w.Steps) / dice.StepsPerWork))
		return call, err
	})
	return solution{call, r.reads}, err
}

// rounds plays those of one loop. It implements dice.Reader.
type rounds struct {
	worker *worker
	loop   interp.Loop
	within []int
	paths  *explore.Paths
	budget *dice.Budget
	plain  *rules.Table // for a round that does not roll

	keys   store // of the states, each with its tallies
	states []roundState
	reads  uint64
	cells  *interp.Cells
	chose  bool
	rest   float64 // bounds the chance that the rounds' own dice leave unlisted in one round

	key  []byte // room to work in
	item []int
	next []rules.Face
}

// A roundState is the variables between two rounds, or those with which the loop is over, and the tallies so far.
type roundState struct {
	returned
	over bool
}

func (r *rounds) MindsFace() bool         { return r.loop.MindsFirst }
func (r *rounds) Finished(state int) bool { return r.states[state].over }

func (r *rounds) Read(state, face int, counts []int) []rules.Face {
	r.item = append(append(r.item[:0], face), counts...)
	return r.play(state, r.item)
}

var errRolls = errors.New("the round rolls")

// Roll implements rules.Roller for the plain table.
func (r *rounds) Roll(*rules.Roll) int {
	r.worker.thread.Check(errRolls)
	return 0
}

// play gives the states that can follow a round. One that turns out to roll is solved as a call.
func (r *rounds) play(state int, item []int) []rules.Face {
	p, from := r.worker, r.states[state]
	r.key = interp.AppendRound(append(r.key[:0], from.value...), item)
	r.plain.Clear()
	p.begin(r.plain.Context, r.plain, 0)
	p.thread.RestartClock()
	p.thread.Reads, p.thread.CellsRead = 0, interp.Cells{}
	result, err := p.thread.Resume(r.key)
	r.budget.Step(dice.StepsPerWork * int(2*overhead+workOf(p.thread.Work())))
	if errors.Is(err, errRolls) {
		return r.solve(from)
	} else if err != nil {
		dice.Fail(err)
	}
	r.reads, r.chose = r.reads|p.thread.Reads, r.chose || r.plain.Chose
	r.cells.AddAll(&p.thread.CellsRead)
	key, over := interp.AfterRound(result)
	r.next = append(r.next[:0], rules.Face{Value: r.number(key, over, from.tallies, r.plain.Result[1:]), P: 1})
	return r.next
}

func (r *rounds) solve(from roundState) []rules.Face {
	p := r.worker
	s, err := p.solution(append(p.appendWithin(nil, r.within), r.key...), func() (solution, error) {
		return p.solve(r.plain.Context, r.paths, r.key, r.within)
	})
	if err != nil {
		dice.Fail(err)
	}
	s.Pay(r.paths)
	r.budget.Step(solvedRoundSteps + 100*len(s.Results))
	r.reads, r.chose, r.rest, r.next = r.reads|s.reads, r.chose || s.Chooses, max(r.rest, s.Roll.Dist.Rest()), r.next[:0]
	for _, face := range s.Roll.Dist.Faces() {
		result := s.Results[face.Value]
		r.cells.AddAll(result.cells)
		key, over := interp.AfterRound(p.thread.ValueFrom(result.value))
		r.next = append(r.next, rules.Face{Value: r.number(key, over, from.tallies, result.tallies), P: face.P})
	}
	return r.next
}

// solvedRoundSteps is what it costs to find that a round rolls, and to keep its call.
const solvedRoundSteps = 4000

// number numbers a state, whose tallies are some earlier ones plus a gain.
func (r *rounds) number(key string, over bool, earlier, gain []int) int {
	whole := r.keys.now.key[:0]
	whole = append(whole, key...)
	for i := range gain {
		whole = binary.AppendVarint(whole, int64(earlier[i]+gain[i]))
	}
	r.keys.now.key = whole
	number := r.keys.Save()
	if number == len(r.states) {
		if len(r.keys.keys)+number*(80+8*len(gain)) > loopBytes {
			dice.GiveUp()
		}
		tallies := slices.Clone(gain)
		for i := range tallies {
			tallies[i] += earlier[i]
		}
		r.states = append(r.states, roundState{returned{[]byte(key), tallies, r.cells}, over})
	}
	return number
}

// loopBytes is the most that the states of one loop may take.
const loopBytes = 24 << 20

// endings leaves the loop from each state that the faces end in, and makes one roll of that.
func (r *rounds) endings(last []rules.Face, faces int) *explore.Call[returned] {
	var chances rules.Builder
	for _, state := range last {
		if !r.Finished(state.Value) {
			state.Value = r.play(state.Value, nil)[0].Value
		}
		chances.Add(state.Value, state.P)
	}
	call, ways := &explore.Call[returned]{Chooses: r.chose}, slices.Clone(chances.Dist().Faces())
	for i, way := range ways {
		call.Results, ways[i].Value = append(call.Results, r.states[way.Value].returned), i
	}
	call.Roll.Dist = rules.NewDist(ways, float64(faces)*r.rest)
	return call
}
