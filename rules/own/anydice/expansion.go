package anydice

import (
	"iter"
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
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
		case v.die == nil || v.die.recipe == nil:
		case i < len(f.kinds) && f.kinds[i] == asNumber:
			e.parts = append(e.parts, v.die)
		default: // a pool's sum may never be needed
			e.parts = append(e.parts, v.die.each())
		}
	}
	return e
}

// rolled gives the dice of an argument that expands: its sum as one die, or its pool.
func (e *expansion) rolled(arg int) (n int, each *die) {
	if e.kinds[arg] == asNumber {
		return 1, e.args[arg].die
	}
	return e.args[arg].die.pool()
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

func (e expanded) list(m *machine) *listing {
	// A listing that met no depth limit serves at any depth that leaves it as much room.
	if known := m.anyDepth[e.expansion]; known != nil && e.depth+known.deepest <= e.settings.functionDepth {
		return &listing{known.Roll, known.cut, e.depth + known.deepest}
	}
	rolls, runs := make([]iter.Seq2[[]int, float64], len(e.args)), 1.0
	var argsCut cut
	for i, arg := range e.args {
		if !e.kinds[i].expands(arg) {
			continue
		}
		n, die := e.rolled(i)
		each := m.list(die)
		if argsCut = argsCut.or(each.cut.times(n)); each.Dist == nil {
			return listed(nil, argsCut)
		}
		if runs *= dice.CountSorted(n, each.Dist); runs*runWork > float64(m.Work) {
			dice.GiveUp()
		}
		m.Spend(n*len(each.faces())*opWork, 2*n*len(each.faces()))
		rolls[i] = dice.Sorted(n, each.Dist, e.kinds[i] == asSequence && !e.settings.lowestFirst)
	}
	l := e.runAll(m, rolls, runs).mix(m)
	l.cut = argsCut.plus(l.cut, 1)
	if m.deepest = max(m.deepest, e.depth+1); m.deepest <= e.settings.functionDepth {
		m.anyDepth[e.expansion] = &listing{l.Roll, l.cut, m.deepest - e.depth}
	}
	return l
}

// runAll runs the function for each combination of rolls. The first argument changes fastest.
func (e expanded) runAll(m *machine, rolls []iter.Seq2[[]int, float64], runs float64) *results {
	all := &results{index: map[value]int{}}
	args, outer := slices.Clone(e.args), e.enter(m)
	sorted := make([][]int, len(args))
	done, check, before := 0, 1024, m.Work
	var vary func(arg int, p float64)
	vary = func(arg int, p float64) {
		switch {
		case arg < 0:
			m.spend(runWork)
			all.add(m, m.runOnce(e.function, args), p)
			if done++; done == check { // give up early if, at the pace of the latest runs, the budget cannot last
				if float64(before-m.Work)/float64(done)*(runs-float64(done)) > 2*float64(m.Work) {
					dice.GiveUp()
				}
				check, before = 2*check, m.Work
			}
		case rolls[arg] == nil:
			vary(arg-1, p)
		default:
			for roll, q := range rolls[arg] {
				if args[arg] = (value{n: roll[0]}); e.kinds[arg] == asSequence {
					m.spend(len(roll))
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
	values  []value
	chances []float64
	index   map[value]int
	last    int
}

func (r *results) add(m *machine, v value, p float64) {
	if v.seq != nil {
		v = value{n: m.total(v)}
	}
	if r.values == nil || r.values[r.last] != v {
		var seen bool
		if r.last, seen = r.index[v]; !seen {
			m.hold(resultRoom)
			r.last, r.index[v] = len(r.values), len(r.values)
			r.values, r.chances = append(r.values, v), append(r.chances, 0)
		}
	}
	r.chances[r.last] += p
}

const resultRoom = 6

var zero = rules.Constant(0)

// mix drops the empty results, and scales the rest up to 100%.
func (r *results) mix(m *machine) *listing {
	var shares []dice.Share
	var c cut
	kept, cutOff := 0.0, 0.0
	for i, v := range r.values {
		share := dice.Share{Dist: zero, Shift: v.n, P: r.chances[i]}
		if v.die != nil {
			l := m.list(v.die)
			if share.Dist, c = l.Dist, c.plus(l.cut, share.P); l.Dist == nil {
				cutOff += float64(share.P * l.cut.call)
				continue
			}
		}
		shares, kept = append(shares, share), kept+share.P
	}
	if m.held -= resultRoom * len(r.values); shares == nil {
		return listed(nil, cut{call: float64(rules.Count(cutOff > 0))})
	}
	if kept < 1e-290 {
		m.at.fail("the rolls for which this function has a result are too unlikely to work with")
	}
	for i := range shares {
		shares[i].P /= kept
	}
	return listed(m.Mix(shares, 0), cut{}.plus(c, 1/(kept+cutOff)))
}

// throw rolls again where there is no result, which gives what scaling the other results up does.
func (e expanded) throw(m *machine) (int, bool) {
	at := m.at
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
		if total, ok := m.throw(v.die); ok {
			return total, true
		}
	}
	at.fail("this is too large to work out exactly, and cannot be sampled, since [%s] had no result for %d rolls in a row; "+
		"give it a result for more rolls, or raise the maximum function depth", e.pattern, maxTries)
	return 0, false
}

func (e expanded) throwArg(m *machine, arg int) (value, bool) {
	n, each := e.rolled(arg)
	if e.kinds[arg] == asNumber {
		total, ok := m.throw(each)
		return value{n: total}, ok
	}
	faces := make([]int, n)
	ok := m.throwAll(each, faces)
	if slices.Sort(faces); !e.settings.lowestFirst {
		slices.Reverse(faces)
	}
	return value{seq: &faces}, ok
}
