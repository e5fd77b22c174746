package explore

import (
	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/limits"
)

// A roll inside a loop gives a step endless paths. One that is both this long and this unlikely is left unlisted.
const (
	longPath     = 12
	unlikelyPath = 1e-24
	leavingWork  = 400 // for the panic that leaves it
)

// Paths answers the replays of one step with each combination of results in turn. As a rules.Chooser it takes every
// option too. The zero Paths is ready to use.
type Paths struct {
	// Unlisted, if set, is told the chance of paths that are left out: the tail of an exploding die, or of a loop.
	Unlisted func(chance float64)

	// Cost is that of a roll or a choice on a replay; at least 1.
	Cost budget.Work

	forks   []fork // the rolls and choices of the current path
	next    int    // how many of them this replay has passed
	left    budget.Work
	account *account // for the calls within the step

	options     []rules.Face // 0, 1, 2, ..., each certain
	part, parts int          // if parts is positive, only this share of the first roll's results is listed
	skipped     int          // the results before that share
	wary        bool         // give up as soon as one path suggests that there are too many
	wide        bool         // it has given up
	leaving     func(choice *fork)
	retracer    *retracer // if set, it gives the results
}

// Listing gives the paths behind a table if its step is being listed, and else nil.
func Listing(t *rules.Table) *Paths {
	for roller := t.Roller; ; {
		switch r := roller.(type) {
		case *Paths:
			return r
		case *rules.Witness:
			roller = r.Roller
		default:
			return nil
		}
	}
}

// A fork is a roll or a choice on the current path.
type fork struct {
	faces  []rules.Face
	taken  int
	before float64 // the chance of the path from the last choice up to here; 1 for a choice
	whole  float64 // the same from the path's start
	ways   float64 // the product of the numbers of faces, up to and with this fork
	habit  int     // of a choice; -1 for a roll
}

// abandoned is the panic that ends a replay early.
type abandoned struct{}

// Each calls replay for every path, until it returns false or the work is spent, and reports whether all were listed.
// Replay plays the step on a table that p answers. It is cut short by a panic on a path that is left out.
func (p *Paths) Each(work budget.Work, replay func() bool) bool {
	p.Cost = max(1, p.Cost)
	p.forks, p.next, p.left, p.skipped, p.wide = p.forks[:0], 0, work, 0, false
	for {
		finished, stopped := p.untilAbandoned(replay)
		if stopped {
			return false
		}
		if finished || !p.advance() {
			return p.left >= 0 && !p.wide
		}
	}
}

func (p *Paths) untilAbandoned(replay func() bool) (finished, stopped bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (abandoned{}) {
			panic(cause)
		}
	}()
	for replay() {
		if !p.advance() {
			return true, false
		}
	}
	return false, true
}

// chanceUpTo is that of the path through so many forks, since its last choice.
func (p *Paths) chanceUpTo(depth int) float64 {
	if depth == 0 {
		return 1
	}
	f := &p.forks[depth-1]
	return float64(f.before * f.faces[f.taken].P)
}

// Left is what remains of the budget.
func (p *Paths) Left() budget.Work { return p.left }

// Fresh reports whether this replay is the first to come to where it is.
func (p *Paths) Fresh() bool { return p.next == len(p.forks) }

// Ways is the product of the numbers of results and options that this replay has met.
func (p *Paths) Ways() float64 {
	if p.next == 0 {
		return 1
	}
	return p.forks[p.next-1].ways
}

func (p *Paths) costOf(forks int) budget.Work { return budget.Work(forks) * p.Cost }

// Spend takes a rule's own work from the budget. If that is too little, it gives up.
func (p *Paths) Spend(work budget.Work) {
	if p.left -= work; p.left < 0 {
		p.GiveUp()
	}
}

// GiveUp ends the listing at once, as too much work.
func (p *Paths) GiveUp() {
	p.left, p.wide = -1, true
	panic(abandoned{})
}

// calls gives the account of the graph that is listing, or else one of the paths' own.
func (p *Paths) calls() *account {
	if p.account == nil {
		p.account = &account{limit: p.left, left: p.left}
	}
	return p.account
}

// Roll implements rules.Roller.
func (p *Paths) Roll(r *rules.Roll) int {
	if p.next == len(p.forks) {
		if p.retracer != nil {
			return p.retracer.Roll(r)
		}
		p.branch(r.Dist.Faces(), r.Dist.Rest(), -1)
	}
	f := &p.forks[p.next]
	p.next++
	return f.faces[f.taken].Value
}

// Choose implements rules.Chooser.
func (p *Paths) Choose(c *rules.Choice, habit int) int {
	if p.next == len(p.forks) {
		for len(p.options) < len(c.Options) {
			p.options = append(p.options, rules.Face{Value: len(p.options), P: 1})
		}
		p.branch(p.options[:len(c.Options)], 0, habit)
	}
	p.next++
	return p.forks[p.next-1].taken
}

// branch adds a fork at the end of the path, or abandons the replay.
func (p *Paths) branch(faces []rules.Face, rest float64, habit int) {
	chance, whole, ways := 1.0, 1.0, float64(len(faces))
	if n := len(p.forks); n > 0 {
		last := &p.forks[n-1]
		chance, whole, ways = p.chanceUpTo(n), last.whole*last.faces[last.taken].P, ways*last.ways
	} else if p.parts > 0 {
		p.skipped = p.part * len(faces) / p.parts
		if faces = faces[p.skipped : (p.part+1)*len(faces)/p.parts]; p.part > 0 {
			rest = 0
		}
	}
	if len(p.forks) >= longPath && whole < unlikelyPath {
		p.leaveOut(chance)
		p.left -= leavingWork
		panic(abandoned{})
	}
	p.forks = append(p.forks, fork{faces: faces, before: chance, whole: whole, ways: ways, habit: habit})
	if p.costOf(len(faces)) > p.left || p.wary && ways > float64(p.left/p.Cost) || len(p.forks) > limits.Steps {
		p.wide = true
		panic(abandoned{})
	}
	if habit >= 0 {
		p.forks[len(p.forks)-1].before = 1
	} else if rest > 0 {
		p.leaveOut(float64(chance * rest))
	}
}

func (p *Paths) leaveOut(chance float64) {
	if p.Unlisted != nil {
		p.Unlisted(chance)
	}
}

// advance moves to the next path, and reports whether there is one within the budget.
func (p *Paths) advance() bool {
	p.left -= p.costOf(max(1, p.next))
	p.next = 0
	for len(p.forks) > 0 && p.left >= 0 && !p.wide {
		f := &p.forks[len(p.forks)-1]
		if f.habit >= 0 && p.leaving != nil {
			p.leaving(f)
		}
		if f.taken++; f.taken < len(f.faces) {
			return true
		}
		p.forks = p.forks[:len(p.forks)-1]
	}
	return false
}
