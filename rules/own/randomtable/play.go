package randomtable

import (
	"encoding/binary"
	"slices"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
	"portent/rules/own/notation"
)

// The measures that every table has. Its columns follow, and then the results that are counted.
const (
	totalMeasure = iota
	rowMeasure
	firstColumn
)

// play is the rule: make the roll, find its row, and make the further rolls that come of it.
type play struct {
	table   *table
	dice    *notation.Roll // nil if the first roll is a draw like the others, and only what stands is measured
	columns [][]int        // the value of each for each landing
	course  *course        // nil if no further roll is played

	counted  map[int]int   // by result, its measure
	apart    []int         // the outcomes with a result that is counted, in rising order
	mergedAt []*rules.Roll // by stage, with those apart
}

// A state is where the rolling has come to.
type state struct {
	begun   bool
	total   int
	pending numbers // the draws still to make, each with its times in its low bits
	drawn   numbers // the outcomes that would now be duplicates
}

// numbers are a list in rising order, as a text so that it can be compared.
type numbers string

func pack(list []int) numbers {
	packed := make([]byte, 0, 8*len(list))
	list = slices.Clone(list)
	slices.Sort(list)
	for _, n := range list {
		packed = binary.BigEndian.AppendUint64(packed, uint64(n))
	}
	return numbers(packed)
}

func (n numbers) list() []int {
	list := make([]int, len(n)/8)
	for i := range list {
		list[i] = int(binary.BigEndian.Uint64([]byte(n[8*i : 8*i+8])))
	}
	return list
}

func (n numbers) with(more ...int) numbers { return pack(append(n.list(), more...)) }

const timesBits = 32

// add changes how many times a draw is still to be made.
func (s *state) add(draw, times int) {
	pending := s.pending.list()
	i := slices.IndexFunc(pending, func(n int) bool { return n>>timesBits == draw })
	if i < 0 {
		i, pending = len(pending), append(pending, draw<<timesBits)
	}
	if pending[i] += times; pending[i] == draw<<timesBits {
		pending = slices.Delete(pending, i, i+1)
	}
	s.pending = pack(pending)
}

// counting gives the rule that also counts some results, in the measures from first on.
func (p play) counting(results []int, first int, holding [][]int) play {
	p.counted, p.apart = map[int]int{}, nil
	for i, result := range results {
		p.counted[result], p.apart = first+i, append(p.apart, holding[result]...)
	}
	p.apart = slices.Compact(slices.Sorted(slices.Values(p.apart)))
	if p.course.stages.List[0].roll != nil {
		p.mergedAt = generic.Map(p.course.stages.List, func(s *stage) *rules.Roll { return s.merged(p.apart) })
	}
	return p
}

func (play) Start() state { return state{} }

func (p play) Step(s *state, t *rules.Table) rules.Status {
	switch {
	case s.begun:
		p.drawNext(s, t)
	case p.dice == nil:
		p.take(p.roll(0, s, t), s, t)
	default:
		total, err := p.dice.Total(t)
		if err != nil {
			return t.Fail(err)
		}
		if p.table.rerolls(total) {
			return rules.Next
		}
		if s.total = total; p.course != nil && (p.counted != nil || !isListed(t)) { // else no measure depends on it
			p.take(p.course.outcomeOf(p.table, total), s, t)
		}
	}
	if s.begun = true; s.pending != "" {
		return rules.Next
	}
	if p.dice != nil {
		p.measure(s.total, t)
	}
	return t.End()
}

// drawNext makes the draw that was found last, which is the farthest from any loop.
func (p play) drawNext(s *state, t *rules.Table) {
	pending := s.pending.list()
	last := pending[len(pending)-1] >> timesBits
	d := p.course.draws.List[last]
	if d.distinct && p.course.stages.List[d.stage].isUsedUp(s.drawn.list()) {
		s.add(last, -1)
		return
	}
	o := p.roll(d.stage, s, t)
	if d.distinct {
		if slices.Contains(s.drawn.list(), o) {
			return
		}
		s.drawn = s.drawn.with(o)
	}
	s.add(last, -1)
	p.take(o, s, t)
}

// isUsedUp reports whether every outcome would be a duplicate.
func (s *stage) isUsedUp(drawn []int) bool {
	return len(slices.DeleteFunc(drawn, func(o int) bool { return !s.roll.Dist.Has(o) })) == len(s.roll.Dist.Faces())
}

// isListed reports whether only the chances of the step's ways are wanted, so that no roll is shown to anyone.
func isListed(t *rules.Table) bool { return explore.Listing(t) != nil && t.Chooser == nil }

func (p play) roll(stage int, s *state, t *rules.Table) int {
	switch at := p.course.stages.List[stage]; {
	case !isListed(t) || p.mergedAt == nil:
		return t.Roll(at.roll)
	case s.drawn == "":
		return t.Roll(p.mergedAt[stage])
	default:
		t.Overrun += budget.Work(len(at.kinds))
		return t.Roll(at.merged(slices.Compact(s.drawn.with(p.apart...).list())))
	}
}

// take lets an outcome's results stand, and adds the draws that it calls for.
func (p play) take(outcome int, s *state, t *rules.Table) {
	o := p.course.outcomes.List[outcome]
	for _, result := range o.results {
		if measure, isCounted := p.counted[result]; isCounted {
			t.AddAt(measure, 1)
		}
	}
	for _, one := range o.calls {
		faces := one.times.Dist.Faces()
		times := faces[0].Value
		if len(faces) > 1 {
			times = t.Roll(one.times)
		}
		s.add(one.draw, times)
	}
}

func (p play) measure(total int, t *rules.Table) {
	landing := p.table.shared().landing(total)
	t.SetAt(totalMeasure, total)
	t.SetAt(rowMeasure, landing)
	for i, values := range p.columns {
		t.SetAt(firstColumn+i, values[landing])
	}
}
