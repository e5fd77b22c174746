package sequence

import (
	"cmp"
	"slices"

	"portent/rules"
)

// The measures of a sequence's own.
const (
	wins     = "wins"
	duds     = "duds"
	castings = "castings"
)

// The first labels of its outcome. The steps' stops follow.
const (
	allSucceeded = iota
	someFailed
)

// A layout is a sequence's measures.
type layout struct {
	measures []rules.Measure
	dangers  []rules.Danger
	carries  []rules.Carry
	sums     []string // those of the steps' measures that are added up under their own names
}

func (l *layout) find(name string) int {
	return slices.IndexFunc(l.measures, func(m rules.Measure) bool { return m.Name == name })
}

// add adds a measure, unless its name is taken.
func (l *layout) add(m rules.Measure) bool {
	free := l.find(m.Name) < 0
	if free {
		l.measures = append(l.measures, m)
	}
	return free
}

// summed gives a name back if the sequence adds that up, and else "".
func (l *layout) summed(name string) string {
	if slices.Contains(l.sums, name) || name == wins && l.find(wins) >= 0 {
		return name
	}
	return ""
}

// countOf names the measure that counts the castings with a danger.
func countOf(d rules.Danger) string { return "times_" + rules.Fold(d.Name) }

// newLayout takes each step's own measures.
func newLayout(steps []Step, measures [][]rules.Measure, carries []rules.Carry) *layout {
	l, succeeds := &layout{carries: carries}, slices.ContainsFunc(measures, rules.CanSucceed)
	l.addOutcome(steps, succeeds)
	if succeeds {
		l.add(rules.Measure{Name: wins, Title: "wins", One: "win", Help: "The castings that succeeded.", Tally: true})
	}
	if slices.ContainsFunc(steps, func(s Step) bool { return s.Mechanic.Works.Ask != "" && s.Mechanic.Works.Ask != "success" }) {
		l.add(rules.Measure{Name: duds, Title: "duds", One: "dud", Help: "The castings that succeeded to no effect, as a hit that does no damage.", Tally: true})
	}
	l.add(rules.Measure{Name: castings, Title: "castings", One: "casting", Help: "The castings that were made.", Tally: true})
	for _, c := range carries {
		l.add(rules.Measure{Name: c.Param.Name, Title: c.Noun, Help: "As it stands at the end. " + c.Rule, YesNo: c.Param.Kind == rules.Bool})
	}
	for i, s := range steps {
		for _, m := range measures[i] {
			if at := l.find(m.Name); m.Level && at >= 0 { // it is carried, and costs what it does in one casting
				l.measures[at].Price = m.Price
			}
			counts := m.Labels == nil && !m.Level && (m.Price != 0 || m.Name == s.Mechanic.Cost || m.Name == s.Mechanic.Yield)
			m.YesNo = false
			if m.Help, m.Tally = "Added up over the castings. "+m.Help, true; counts && l.add(m) {
				l.sums = append(l.sums, m.Name)
			}
		}
	}
	for i, s := range steps {
		for _, d := range s.Mechanic.DangersIn(&rules.Process{Measures: measures[i]}) {
			if l.add(rules.Measure{Name: countOf(d), Title: "castings with " + d.Title, One: "casting with " + d.Title, Help: "The castings that had this danger.", Tally: true}) {
				d.Ask = countOf(d) + " >= 1"
				l.dangers = append(l.dangers, d)
			}
		}
	}
	for i, s := range steps {
		if s.Name != "" {
			l.addNamed(s, measures[i], s.If != "" || i > 0 && len(l.measures[0].Labels) > someFailed+1)
		}
	}
	return l
}

func (l *layout) addOutcome(steps []Step, succeeds bool) {
	labels := []rules.Label{allSucceeded: {Name: "success", Text: "all succeeded", Success: succeeds}, someFailed: {Name: "failure", Text: "some failed"}}
	for _, s := range steps {
		for _, stop := range s.Mechanic.Between.Stops {
			label := rules.Label{Name: stop.Label.Name, Text: stop.Label.Text} // a worst one is already a danger of its step
			if slices.ContainsFunc(labels, func(known rules.Label) bool { return known.Name == label.Name }) {
				continue
			}
			if labels = append(labels, label); !stop.Label.Worst {
				l.dangers = append(l.dangers, rules.Danger{Name: label.Name, Title: "ending early, " + label.String(), Ask: rules.Outcome + " == " + label.Name})
			}
		}
	}
	l.add(rules.Measure{Name: rules.Outcome, Title: "outcome", Help: "Whether every casting succeeded, or what ended the run. One that an if passes over does not count.", Labels: labels})
}

// notPlayed is the first label of each measure of a named step that may not be played.
var notPlayed = rules.Label{Name: "not_played", Text: "not played"}

// addNamed adds a named step's own measures. If it repeats, its numbers are added up, and its labels are the last casting's.
func (l *layout) addNamed(s Step, measures []rules.Measure, optional bool) {
	if rules.CanSucceed(measures) {
		measures = append(slices.Clip(measures), rules.Measure{Name: "success", Title: "wins", One: "win", Help: "Its castings that succeeded.", YesNo: true})
	}
	for _, m := range measures {
		m.Name, m.Title, m.Price, m.Left = s.Name+"."+m.Name, cmp.Or(m.Title, m.Name)+" ("+s.Name+")", 0, false
		if m.One != "" {
			m.One += " (" + s.Name + ")"
		}
		m.YesNo = m.YesNo && (s.Times == 1 || m.Level)
		m.Tally = s.Times == 1 || m.Labels == nil && !m.Level
		if m.Labels != nil {
			m.Labels = rules.Map(m.Labels, func(l rules.Label) rules.Label { return rules.Label{Name: l.Name, Text: l.Text} })
			if optional {
				m.Labels = slices.Insert(m.Labels, 0, notPlayed)
			}
		}
		l.add(m)
	}
}

// present gives the mechanic its headlines and charts.
func (l *layout) present(m *rules.Mechanic) {
	mean := func(name string) {
		if i := l.find(name); i >= 0 && !slices.ContainsFunc(m.Headlines, func(f rules.Figure) bool { return f.Ask == name }) {
			m.Headlines = append(m.Headlines, rules.Figure{Title: "Mean " + l.measures[i].Title, Ask: name})
			m.Charts = append(m.Charts, rules.Chart{Kind: rules.Distribution, Figure: name})
		}
	}
	if l.find(wins) >= 0 {
		m.Works = rules.Figure{Title: "All the castings work", Ask: "success"}
		if l.find(duds) >= 0 {
			m.Works.Ask = "success and " + duds + " == 0"
		}
		m.Headlines = []rules.Figure{{Title: "All succeed", Ask: "success"}}
		m.Charts = []rules.Chart{{Kind: rules.Curve, Figure: "success"}}
	}
	mean(wins)
	mean(m.Cost)
	mean(m.Yield)
	if len(l.carries) > 0 && l.carries[0].Param.Default.IsSet() {
		mean(l.carries[0].Param.Name)
	}
	if m.Headlines == nil {
		mean(castings)
	}
}
