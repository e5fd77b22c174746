package dice

import (
	"math"
	"slices"

	"portent/rules"
)

// A Reader goes through the faces of some pools, from the highest down. It numbers its states from 0, which is the first.
// What it does at a face never depends on the dice that are left, so it is asked only once.
type Reader interface {
	// Read gives the states that can follow from being told how many of each pool show a face. They last until the next call.
	Read(state, face int, counts []int) []rules.Face
	// Finished reports whether a state has no use for more faces.
	Finished(state int) bool
	// MindsFace reports whether Read depends on the face, and not only on the counts.
	MindsFace() bool
}

// FaceByFace gives the chance of each state that a reader can end in, without listing any roll. Faces must have all those
// of the pools, falling. Rolls that leave the reader in one state, and as many dice without a face, are alike from there on.
func (b *Budget) FaceByFace(pools []*Counted, faces []int, reader Reader) []rules.Face {
	r := &reading{Budget: b, reader: reader, counts: make([]int, len(pools)), moves: make([][]move, len(pools))}
	r.now, r.ways = [][]rules.Face{{{Value: 0, P: 1}}}, slices.Repeat([]int{1}, len(pools))
	descents, room := make([]*descent, len(pools)), b.Faces
	for i, pool := range pools {
		descents[i] = pool.descend()
	}
	for _, r.face = range faces {
		if r.known == nil || reader.MindsFace() {
			r.known, r.forks, r.held = &answers{}, nil, 0
		}
		into := make([][][]move, len(pools))
		for i, d := range descents {
			into[i] = d.pass(b, r.face)
		}
		states := r.pass(into)
		b.Faces = room - r.held - states
	}
	for _, state := range r.now[0] { // no dice are left
		r.ended.add(state.Value, state.P)
	}
	return r.ended.take(nil)
}

// A reading is FaceByFace under way.
type reading struct {
	*Budget
	reader Reader
	face   int

	// now has the chance of each state, by the dice that are left: a number with a digit for each pool, the first highest.
	now  [][]rules.Face
	ways []int // by pool: the base of its digit

	known *answers
	forks [][]rules.Face // the answers that have several states
	held  int            // of Room, by those

	moves       [][]move // by pool: those that lead to the dice left that are being worked on
	counts      []int
	next, ended chances
}

// answers are what the reader has said, in a tree with a level for each pool's count.
type answers struct {
	byCount []*answers
	// byState has a state plus 1, or a fork's index plus 1 negated, or 0 if the reader has not been asked.
	byState []int32
}

// pass goes past the face, given each pool's moves. It gives the room that the new chances take.
func (r *reading) pass(into [][][]move) (room int) {
	ways, all := make([]int, len(into)), 1
	for i := range into {
		ways[i] = len(into[i])
		r.Spend(0, 2*all*(ways[i]-1))
		all *= ways[i]
	}
	later, states := make([][]rules.Face, all), []rules.Face(nil)
	for left := range later {
		digits := left
		for i := len(into) - 1; i >= 0; i-- {
			r.moves[i], digits = into[i][digits%ways[i]], digits/ways[i]
		}
		r.gather(0, 0, r.known, 1)
		states = slices.DeleteFunc(r.next.take(states[:0]), r.finish)
		r.Spend(8*len(states), len(states))
		later[left], room = slices.Clone(states), room+2+len(states)
	}
	r.now, r.ways = later, ways
	return room
}

// finish sets a state's chance aside if the reader is done with it.
func (r *reading) finish(state rules.Face) bool {
	finished := r.reader.Finished(state.Value)
	if finished {
		r.ended.add(state.Value, state.P)
	}
	return finished
}

// gather adds up what comes by each move of a pool, and of those after it.
func (r *reading) gather(pool, from int, known *answers, p float64) {
	const moveWork, stateWork = 12, 3
	if pool == len(r.moves) {
		r.Step(moveWork + stateWork*len(r.now[from]))
		r.push(r.now[from], known, p)
		return
	}
	for _, m := range r.moves[pool] {
		for len(known.byCount) <= m.shown {
			r.hold(4)
			known.byCount = append(known.byCount, &answers{})
		}
		r.counts[pool] = m.shown
		r.gather(pool+1, from*r.ways[pool]+m.from, known.byCount[m.shown], float64(p*m.p))
	}
}

func (r *reading) push(states []rules.Face, known *answers, p float64) {
	for _, state := range states {
		if state.Value >= len(known.byState) || known.byState[state.Value] == 0 {
			r.ask(known, state.Value)
		}
		answer, both := int(known.byState[state.Value]), float64(p*state.P)
		if answer > 0 {
			r.next.add(answer-1, both)
			continue
		}
		fork := r.forks[-answer-1]
		r.Step(2 * len(fork))
		for _, to := range fork {
			r.next.add(to.Value, float64(both*to.P))
		}
	}
}

func (r *reading) ask(known *answers, state int) {
	if more := state + 1 - len(known.byState); more > 0 {
		more += state / 4
		r.hold((more + 3) / 4)
		known.byState = append(known.byState, make([]int32, more)...)
	}
	to := r.reader.Read(state, r.face, r.counts)
	if len(to) == 1 && to[0].P == 1 {
		known.byState[state] = int32(to[0].Value + 1)
		return
	}
	r.hold(2 + len(to))
	r.forks = append(r.forks, slices.Clone(to))
	known.byState[state] = int32(-len(r.forks))
}

// hold takes room for answers.
func (r *reading) hold(faces int) {
	r.take(faces)
	r.held += faces
}

// chances adds up those of states. One that is too small for a float64 is still listed.
type chances struct {
	byState []float64 // -0 for one that has not been reached; adding even 0 clears the sign
	reached []int
}

func (c *chances) add(state int, p float64) {
	if state >= len(c.byState) || math.Signbit(c.byState[state]) {
		c.reach(state)
	}
	c.byState[state] += p
}

func (c *chances) reach(state int) {
	for len(c.byState) <= state {
		c.byState = append(c.byState, math.Copysign(0, -1))
	}
	c.reached = append(c.reached, state)
}

// take appends the states in the order reached, and forgets them.
func (c *chances) take(states []rules.Face) []rules.Face {
	for _, state := range c.reached {
		states = append(states, rules.Face{Value: state, P: c.byState[state]})
		c.byState[state] = math.Copysign(0, -1)
	}
	c.reached = c.reached[:0]
	return states
}
