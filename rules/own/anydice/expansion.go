package anydice

import (
	"iter"
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
)

// maxTries is how many rolls in a row a sampled expansion may find no result for.
const maxTries = 2000

// An expansion is a call whose dice are yet to be rolled, with all else that its result depends on.
type expansion struct {
	*function
	settings   *settings
	args, vars []value // vars are those of function.free
	parts      []*die
}

func newExpansion(f *function, s *settings, values []value) *expansion {
	e := &expansion{function: f, settings: s, args: values[:len(f.kinds)], vars: values[len(f.kinds):]}
	for i, v := range values {
		switch {
		case v.seq != nil:
			values[i].seq = new(slices.Clone(*v.seq))
		case v.die == nil || v.die.Recipe == nil:
		case i < len(f.kinds) && f.kinds[i] == asNumber:
			e.parts = append(e.parts, v.die)
		default: // a pool's sum may never be needed
			_, each := pool(v.die)
			e.parts = append(e.parts, each)
		}
	}
	return e
}

// rolled gives the dice of an argument that expands: its sum as one die, or its pool.
func (e *expansion) rolled(arg int) (n int, each *die) {
	if e.kinds[arg] == asNumber {
		return 1, e.args[arg].die
	}
	return pool(e.args[arg].die)
}

// An expanded die is an expansion at the depth of its call.
type expanded struct {
	*expansion
	depth int
}

func (e expanded) enter(m *machine) frame {
	outer := m.enter(e.function, e.touched, e.depth, e.settings)
	for i, slot := range e.free {
		m.vars[slot] = e.vars[i]
	}
	return outer
}

func (e expanded) List(w *dice.Worker) (*rules.Dist, dice.Cut) {
	m := machineOf(w)
	// A listing that met no depth limit serves at any depth that leaves it as much room.
	if known := m.anyDepth[e.expansion]; known != nil && e.depth+known.depth <= e.settings.functionDepth {
		m.Deepest = e.depth + known.depth
		return known.dist, known.cut
	}
	rolls, runs := make([]iter.Seq2[[]int, float64], len(e.args)), 1.0
	var argsCut dice.Cut
	for i, arg := range e.args {
		if !e.kinds[i].expands(arg) {
			continue
		}
		n, die := e.rolled(i)
		each := m.List(die)
		if argsCut = argsCut.Or(each.Cut.Times(n)); each.Dist == nil {
			return nil, argsCut
		}
		if runs *= dice.CountSorted(n, each.Dist); runs*runWork > float64(m.Steps) {
			dice.GiveUp()
		}
		m.Spend(n*len(each.Faces())*opWork, 2*n*len(each.Faces()))
		rolls[i] = dice.Sorted(n, each.Dist, e.kinds[i] == asSequence && !e.settings.lowestFirst)
	}
	results, cut := e.runAll(m, rolls, runs).mix(m)
	cut = argsCut.Plus(cut, 1)
	if m.Deepest = max(m.Deepest, e.depth+1); m.Deepest <= e.settings.functionDepth {
		m.anyDepth[e.expansion] = &listedCall{results, cut, m.Deepest - e.depth}
	}
	return results, cut
}

// A listedCall is the results of an expansion that met no depth limit.
type listedCall struct {
	dist  *rules.Dist
	cut   dice.Cut
	depth int // that it needs, counted from the call
}

// runAll runs the function for each combination of rolls. The first argument changes fastest.
func (e expanded) runAll(m *machine, rolls []iter.Seq2[[]int, float64], runs float64) *results {
	all := &results{}
	args, outer := slices.Clone(e.args), e.enter(m)
	sorted := make([][]int, len(args))
	done, check, before := 0, 1024, m.Steps
	var vary func(arg int, p float64)
	vary = func(arg int, p float64) {
		switch {
		case arg < 0:
			m.Step(runWork)
			all.add(m, m.runOnce(e.function, args), p)
			if done++; done == check { // give up early if, at the pace of the latest runs, the budget cannot last
				if float64(before-m.Steps)/float64(done)*(runs-float64(done)) > 2*float64(m.Steps) {
					dice.GiveUp()
				}
				check, before = 2*check, m.Steps
			}
		case rolls[arg] == nil:
			vary(arg-1, p)
		default:
			for roll, q := range rolls[arg] {
				if args[arg] = (value{n: roll[0]}); e.kinds[arg] == asSequence {
					m.Step(len(roll))
					if sorted[arg] = roll; e.carried != nil { // a variable may keep it past this run
						args[arg] = value{seq: new(slices.Clone(roll))}
					} else {
						args[arg] = value{seq: &sorted[arg]}
					}
				}
				vary(arg-1, float64(p*q))
			}
		}
	}
	vary(len(args)-1, 1)
	m.leave(e.function, e.touched, outer)
	return all
}

// The results of an expansion are its distinct numbers and dice, with their chances.
type results struct {
	values  generic.Distinct[value, value]
	chances []float64
	last    int
}

func (r *results) add(m *machine, v value, p float64) {
	if v.seq != nil {
		v = value{n: m.total(v)}
	}
	if r.chances == nil || r.values.List[r.last] != v {
		if r.last = r.values.Add(v, v); r.last == len(r.chances) {
			m.Hold(resultRoom)
			r.chances = append(r.chances, 0)
		}
	}
	r.chances[r.last] += p
}

const resultRoom = 6

var zero = rules.Constant(0)

// mix drops the empty results, and scales the rest up to 100%.
func (r *results) mix(m *machine) (*rules.Dist, dice.Cut) {
	var shares []dice.Share
	var c dice.Cut
	kept, cutOff := 0.0, 0.0
	for i, v := range r.values.List {
		share := dice.Share{Dist: zero, Shift: v.n, P: r.chances[i]}
		if v.die != nil {
			l := m.List(v.die)
			if share.Dist, c = l.Dist, c.Plus(l.Cut, share.P); l.Dist == nil {
				cutOff += float64(share.P * l.Cut.Call)
				continue
			}
		}
		shares, kept = append(shares, share), kept+share.P
	}
	if m.Held -= resultRoom * len(r.chances); shares == nil {
		return nil, dice.Cut{Call: float64(rules.Count(cutOff > 0))}
	}
	if kept < 1e-290 {
		m.At.Failf("the rolls for which this function has a result are too unlikely to work with")
	}
	for i := range shares {
		shares[i].P /= kept
	}
	return m.Mix(shares, 0), dice.Cut{}.Plus(c, 1/(kept+cutOff))
}

// Throw rolls again where there is no result, which gives what scaling the other results up does.
func (e expanded) Throw(w *dice.Worker) (int, bool) {
	m, at := machineOf(w), w.At
	for range maxTries {
		base := len(m.stack)
		for i, arg := range e.args {
			if e.kinds[i].expands(arg) {
				var ok bool
				if arg, ok = e.throwArg(m, i); !ok {
					m.stack = m.stack[:base]
					return 0, false
				}
			}
			m.stack = append(m.stack, arg)
		}
		outer := e.enter(m)
		for _, slot := range e.carried {
			m.vars[slot] = carried
		}
		v := m.runOnce(e.function, m.stack[base:base+len(e.args)])
		m.leave(e.function, e.touched, outer)
		if m.stack = m.stack[:base]; v.die == nil {
			return m.total(v), true
		}
		if total, ok := m.Throw(v.die); ok {
			return total, true
		}
	}
	at.Failf("this is too large to work out exactly, and cannot be sampled, since [%s] had no result for %d rolls in a row; "+
		"give it a result for more rolls, or raise the maximum function depth", e.pattern, maxTries)
	return 0, false
}

func (e expanded) throwArg(m *machine, arg int) (value, bool) {
	n, each := e.rolled(arg)
	if e.kinds[arg] == asNumber {
		total, ok := m.Throw(each)
		return value{n: total}, ok
	}
	faces, ok := each.AppendFaces(make([]int, 0, n), &m.Worker, n)
	if slices.Sort(faces); !e.settings.lowestFirst {
		slices.Reverse(faces)
	}
	return value{seq: &faces}, ok
}
