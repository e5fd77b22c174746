package explore

import (
	"context"
	"errors"
	"slices"

	"portent/rules"
	"portent/rules/core/budget"
)

// What going by stages may take, against the budget for a graph.
const (
	stagesWork    = 4  // times as much work, since a refusal comes from the pace of the first stages
	cellsPerWork  = 13 // chances that are added up in the time of one unit of work
	bytesPerState = 64
)

// A spread is the chance of being at a node with each total of one tally. Totals below low have none.
type spread struct {
	low     int
	chances []float64
}

// add takes a share of another spread, with its totals raised by gain.
func (s *spread) add(from *spread, share float64, gain int) {
	if low := from.low + gain; len(s.chances) == 0 || low < s.low {
		s.low = low
	}
	for len(s.chances) < len(from.chances)+gain {
		s.chances = append(s.chances, unreached)
	}
	chances := from.chances[from.low:]
	to := s.chances[from.low+gain:][:len(chances)]
	for i, chance := range chances {
		to[i] += float64(chance * share)
	}
}

// stages moves chance through a rules.Staged process.
type stages struct {
	*Chain
	waiting [][]Node         // by stage
	places  []int32          // by node: its index in held, or 0 if it holds no chance
	held    [][]spread       // each by tally
	unused  []int32          // indexes in held
	stageOf func(id int) int // of a state in the machine
	cells   int              // chances that have been added up
}

// ByStages is Settle for a new graph that would be too large to keep. It takes the states of a rules.Staged process in
// order, and keeps no edges. The chain can count only one tally at a time. Any other process is ErrTooLarge.
func (g *Graph) ByStages(ctx context.Context) (*Chain, error) {
	m, ok := g.machine.(rules.StagedMachine)
	if !ok || m.Stages() == 0 || len(g.Tallies) == 0 {
		return nil, ErrTooLarge
	}
	s := &stages{Chain: &Chain{Graph: g}, waiting: make([][]Node, m.Stages()), held: [][]spread{nil}, stageOf: m.Stage}
	for i := range s.at(Start) {
		s.at(Start)[i].chances = []float64{1}
	}
	work, most := budget.Work(0), stagesWork*g.Work
	for stage := range s.waiting {
		for _, n := range s.waiting[stage] {
			spent, err := s.pass(n, g.Work)
			if err != nil {
				return nil, err
			}
			work += spent
		}
		s.waiting[stage] = nil
		bytes := s.bytes()
		if g.Grow != nil {
			g.Grow(bytes)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		pace := (work + budget.Work(s.cells/cellsPerWork)) / budget.Work(stage+1)
		if bytes > g.Bytes || pace > most/budget.Work(len(s.waiting)) {
			return nil, ErrTooLarge
		}
	}
	return s.finish(), nil
}

// at gives a node's spreads. A state that had none then waits for its stage.
func (s *stages) at(n Node) []spread {
	for int(n) >= len(s.places) {
		s.places = append(s.places, 0)
	}
	if s.places[n] == 0 {
		if len(s.unused) == 0 {
			s.unused, s.held = append(s.unused, int32(len(s.held))), append(s.held, make([]spread, len(s.Tallies)))
		}
		last := len(s.unused) - 1
		s.places[n], s.unused = s.unused[last], s.unused[:last]
		if s.Kind(n) == State {
			stage := s.stageOf(int(s.nodes[n].index))
			s.waiting[stage] = append(s.waiting[stage], n)
		}
	}
	return s.held[s.places[n]]
}

// pass lists a state's step, and hands on all its chance.
func (s *stages) pass(n Node, work budget.Work) (spent budget.Work, err error) {
	edges, spent, err := s.lister.list(int(s.nodes[n].index), work, func(budget.Work) bool { return true })
	if errors.Is(err, errWide) {
		return spent, ErrTooLarge
	}
	from := s.at(n)
	for _, e := range edges {
		if e.To == Unlisted { // as when a house rule's dice explode
			return spent, ErrTooLarge
		}
		to := s.at(e.To)
		for i, gain := range s.Gain(e.Gain) {
			to[i].add(&from[i], e.P, gain)
		}
	}
	for i := range from {
		s.cells += len(edges) * (len(from[i].chances) - from[i].low)
		from[i].chances = from[i].chances[:0]
	}
	s.unused, s.places[n] = append(s.unused, s.places[n]), 0
	s.unlisted--
	return spent, err
}

func (s *stages) bytes() int {
	bytes := bytesPerState * len(s.nodes)
	for _, spreads := range s.held {
		for _, one := range spreads {
			bytes += 8 * cap(one.chances)
		}
	}
	return bytes
}

// finish gives the chain what has come to the endings.
func (s *stages) finish() *Chain {
	c := s.Chain
	c.chances, c.midway = make([]float64, len(c.nodes)), slices.Repeat([]bool{true}, c.Gains())
	for _, n := range c.endings {
		c.spreads = append(c.spreads, s.at(n))
		for _, chance := range s.at(n)[0].chances {
			c.chances[n] += chance
		}
	}
	return c
}

// spreadEndings is Endings for a chain from ByStages.
func (c *Chain) spreadEndings(tallies []int, yield func(measures []int, chance float64) error) error {
	if len(tallies) > 1 {
		return ErrTooLarge
	}
	for i, n := range c.endings {
		row := slices.Clone(c.Measures(n))
		for total, chance := range c.spreads[i][slices.Index(c.Tallies, tallies[0])].chances {
			if row[tallies[0]] = total; reached(chance) {
				if err := yield(row, chance); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
