package sequence

import (
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// A Condition is an ask that holds or does not, and where it was written.
type Condition struct {
	Text  string
	Place rules.Place
}

// overall is the measure that tells whether a sequence with an if works, unless its file says what that means.
const overall = "overall"

// Its labels.
const (
	onCourse = iota
	fellShort
)

var overallMeasure = rules.Measure{
	Name: overall, Title: "overall", Help: "Whether the sequence works, where a casting that falls short may be tried again.",
	Labels: []rules.Label{onCourse: {Name: "works"}, fellShort: {Name: "falls_short", Text: "falls short"}},
}

const overallRule = "The sequence works if every casting does, but for one that is tried again or made up for by the next. " +
	"A step that is passed over does not count, and one that tries for a number must reach it."

// worksFigure is what a GM means by "it works": what the file says, or else what follows from the steps. It has no ask
// if nothing can succeed.
func (l *layout) worksFigure(said Condition) rules.Figure {
	const title = "The sequence works"
	names := generic.Map(l.measures, func(m rules.Measure) string { return m.Name })
	switch {
	case said.Text != "" && spelling.Find(names, said.Text) >= 0: // as in "works: storm.success"
		return rules.Figure{Title: title, Ask: said.Text + " != 0"}
	case said.Text != "":
		return rules.Figure{Title: title, Ask: said.Text}
	case l.overall >= 0:
		return rules.Figure{Title: title, Ask: overall + " == works"}
	case !rules.CanSucceed(l.measures):
		return rules.Figure{}
	case slices.Contains(l.taken, duds):
		return rules.Figure{Title: "All the castings work", Ask: success + " and " + duds + " == 0"}
	}
	return rules.Figure{Title: "All the castings work", Ask: success}
}

// readCondition refuses an ask that is neither a condition nor a bare measure, such as storm.success.
func (o *opening) readCondition(c Condition, measures []rules.Measure) (*ask.Ask, error) {
	a, err := ask.ParseAt(c.Text, measures, o.params, o.values)
	if err != nil {
		return nil, c.Place.Wrap(err)
	}
	bare := len(a.Reads) == 1 && spelling.Fold(a.Text) == spelling.Fold(measures[a.Reads[0]].Name)
	if a.Kind != ask.Chance && !bare || a.Conditional() {
		return nil, c.Place.Errorf(`%s is not a plain condition; write one such as "wins >= 1"`, english.Quote(a.Text))
	}
	return a, nil
}

// The gains of a casting are the sequence's measures that it raises by doing well.
type gains struct {
	yields, wins []int
	outcome      int   // its own outcome; -1 if its step has no name
	good         []int // the labels of that which are successes
	bad          []int // those that are failures
}

func (s *start) findGains() gains {
	numbers := func(names ...string) []int {
		return slices.DeleteFunc(generic.Map(names, s.find), func(i int) bool { return i < 0 || s.measures[i].Labels != nil })
	}
	own, yield := s.step.Name+".", s.step.Mechanic.Yield
	g := gains{yields: numbers(s.sums[yield], own+yield), outcome: -1}
	if s.step.succeeds {
		g.wins = numbers(wins, own+success)
	}
	if s.step.Name == "" || !rules.CanSucceed(s.process.Measures) {
		return g
	}
	g.outcome = s.find(own + rules.Outcome)
	at := rules.FindMeasure(s.process.Measures, rules.Outcome)
	for _, label := range s.process.Measures[at].Labels {
		if i := labelIndex(s.measures[g.outcome], label.Name); label.Success {
			g.good = append(g.good, i)
		} else if !s.process.Measures[at].Open { // whose labels may be any of its script's strings
			g.bad = append(g.bad, i)
		}
	}
	return g
}

// fallsShort reports whether the casting that has just ended spoils the sequence. m.before is how things stood as it
// began, and the machine has moved on to the next.
func (m *machine) fallsShort(e *ending) bool {
	step, g := e.from.step, e.from.gains
	short := e.failed || e.dud
	if m.metByDoingWell(step, g, m.before) { // its if names a goal, such as damage < 12, so that is what counts
		short = !m.metGoal(e)
	}
	if !short || m.step == len(m.steps) {
		return short
	}
	next := &m.steps[m.step]
	triedAgain := m.metByDoingWell(next, g, m.now) && (next == step || m.standsIn(next, g))
	return !triedAgain
}

// metGoal reports whether what a casting gained makes its step's if false. A botch or a cost that does so is no gain.
func (m *machine) metGoal(e *ending) bool {
	g, row := e.from.gains, m.imagine(m.before)
	for _, i := range g.yields {
		row[i] = m.now[i]
	}
	if !e.failed && !e.dud {
		for _, i := range g.wins {
			row[i] = m.now[i]
		}
		if g.outcome >= 0 {
			row[g.outcome] = m.now[g.outcome]
		}
	}
	return !m.wouldHold(e.from.step, row)
}

// metByDoingWell reports whether a step's if, which holds in row, would not if a casting had done as well as can be.
func (m *machine) metByDoingWell(s *planned, g gains, row []int) bool {
	const plenty = 1 << 30
	if s.condition == nil {
		return false
	}
	row = m.imagine(row)
	row[outcome] = m.before[outcome]
	for _, i := range g.yields {
		row[i] = plenty
	}
	for _, i := range g.wins {
		row[i] = plenty
	}
	if g.outcome < 0 {
		return !m.wouldHold(s, row)
	}
	return slices.ContainsFunc(g.good, func(label int) bool {
		row[g.outcome] = label
		return !m.wouldHold(s, row)
	})
}

// standsIn reports whether a later step is a second try. One that cannot succeed, or follows only some failures such
// as a botch, is their consequence.
func (m *machine) standsIn(next *planned, g gains) bool {
	row := m.imagine(m.now)
	return next.succeeds && !slices.ContainsFunc(g.bad, func(label int) bool {
		row[g.outcome] = label
		return !m.wouldHold(next, row)
	})
}

// wouldHold tests a step's if on measures that did not come up, so it holds if it has no value there.
func (m *machine) wouldHold(s *planned, row []int) bool {
	holds, err := m.test(s, row)
	return holds || err != nil
}

// imagine gives a copy of row to change, which lasts until the next call.
func (m *machine) imagine(row []int) []int {
	copy(m.imagined, row)
	return m.imagined
}
