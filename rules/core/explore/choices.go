package explore

import (
	"slices"

	"portent/rules"
)

// A choice is known by its state and by what the step has brought so far, so no play can depend on dice yet to come.
type choice struct {
	state       int32 // its number in the machine
	habit       int32
	first, last int32 // in picks: the index of each result and option that came before it
}

// Habit is the option that a Choice takes unless advised.
func (g *Graph) Habit(n Node) int { return int(g.choices[g.nodes[n].index].habit) }

// Choose implements rules.Chooser.
func (l *lister) Choose(c *rules.Choice, habit int) int {
	fresh := l.paths.next == len(l.paths.forks)
	option := l.paths.Choose(c, habit)
	if fresh {
		l.open = append(l.open, len(l.found))
	}
	return option
}

// innermost is where the edges begin in found that the current path will join.
func (l *lister) innermost() int {
	for _, f := range slices.Backward(l.paths.forks) {
		if f.habit >= 0 {
			return l.open[len(l.open)-1] + f.taken
		}
	}
	return 0
}

// closeOption turns all that was found after an option into one edge and, after the last option, the choice into one.
func (l *lister) closeOption(f *fork) {
	first := l.open[len(l.open)-1]
	if l.merge(first + f.taken); len(l.found) > first+f.taken+1 {
		l.replace(first+f.taken, l.rollsNode(l.found[first+f.taken:]), 1)
	}
	if l.found[first+f.taken].P = 1; f.taken+1 < len(f.faces) {
		return
	}
	before, start := l.paths.forks[:len(l.paths.forks)-1], len(l.picks)
	for _, earlier := range before {
		l.picks = append(l.picks, int32(earlier.taken))
	}
	if len(before) > 0 {
		l.picks[start] += int32(l.paths.skipped)
	}
	l.choices = append(l.choices, choice{int32(l.from), int32(f.habit), int32(start), int32(len(l.picks))})
	made := l.add(node{kind: Choice, index: int32(len(l.choices) - 1), edges: l.keep(l.found[first:])})
	l.replace(first, made, l.paths.chanceUpTo(len(before)))
	l.open = l.open[:len(l.open)-1]
}

// replace links a node in place of found[first:].
func (l *lister) replace(first int, n Node, chance float64) {
	l.found, l.saved = l.found[:first], first
	l.link(Edge{To: n, P: chance})
}

// rollsNode gives a Rolls node with some edges: a recent one if it can, as a reroll is the same whatever it replaces.
func (l *lister) rollsNode(edges []Edge) Node {
	hash := uint32(0)
	for _, e := range edges {
		hash = (hash + uint32(e.To)) * 0x9E3779B1
	}
	if l.recentRolls == nil {
		l.recentRolls = make([]Node, 1<<rollsBits)
	}
	recent := &l.recentRolls[hash>>(32-rollsBits)]
	if !slices.Equal(l.nodes[*recent].edges, edges) {
		*recent = l.add(node{kind: Rolls, edges: l.keep(edges)})
	}
	return *recent
}

const rollsBits = 12

// Situation replays the step of a Choice up to it. It gives the choice with its habit, and all that the player knows
// there: the machine's facts, and what the step has brought besides.
func (g *Graph) Situation(n Node) (due rules.Event, facts []rules.Fact, before []rules.Event) {
	c := g.choices[g.nodes[n].index]
	r := &retracer{picks: g.picks[c.first:c.last], machine: g.machine}
	g.machine.Load(int(c.state))
	// A rule may make other rolls while it is listed, so it must find Paths behind the table here too.
	table, paths := *g.lister.table, &Paths{retracer: r}
	table.Roller, table.Chooser = paths, r
	paths.Each(g.Work, func() bool { return g.machine.Step(&table) == rules.Done }) // Each recovers from the retracer's panic
	if due = r.events[len(r.picks)]; due.Choice.FactsTellAll {
		return due, r.facts, nil
	}
	return due, r.facts, r.events[:len(r.picks)]
}

// A retracer answers a step from picks, and abandons it at the choice that follows them.
type retracer struct {
	picks   []int32
	machine rules.Machine
	events  []rules.Event
	facts   []rules.Fact // at that choice
}

func (r *retracer) Roll(roll *rules.Roll) int {
	value := roll.Dist.Faces()[r.picks[len(r.events)]].Value
	r.events = append(r.events, rules.Event{Roll: roll, Value: value})
	return value
}

func (r *retracer) Choose(c *rules.Choice, habit int) int {
	i := len(r.events)
	if r.events = append(r.events, rules.Event{Choice: c, Value: habit, Habit: habit}); i == len(r.picks) {
		r.facts = r.machine.Facts()
		panic(abandoned{})
	}
	r.events[i].Value = int(r.picks[i])
	return r.events[i].Value
}
