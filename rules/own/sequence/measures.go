package sequence

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// The measures of a sequence's own.
const (
	success  = "success"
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
	dangers  []rules.Danger // those that no measure counts
	taken    []string       // the names that the sequence gives a meaning of its own
	carries  []rules.Carry
	overall  int               // the index of that measure, or -1
	sums     map[string]string // by a step's measure, the one that adds it up
}

func (l *layout) find(name string) int { return rules.FindMeasure(l.measures, name) }

// add adds a measure, unless its name is taken.
func (l *layout) add(m rules.Measure) {
	if l.find(m.Name) < 0 {
		l.measures = append(l.measures, m)
	}
}

// ownName gives the name of a step's measure or carry in the sequence: the same, unless the sequence has taken it.
func (l *layout) ownName(name string) string {
	if slices.Contains(l.taken, name) {
		return "own_" + name
	}
	return name
}

// countOf names the measure that counts the castings with a danger.
func countOf(d rules.Danger) string {
	inName := func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}
	return "times_" + strings.Map(inName, spelling.Fold(d.Name))
}

// ownSuccess gives the index of a number named success, which an ask takes before any outcome, or -1.
func ownSuccess(measures []rules.Measure) int {
	return slices.IndexFunc(measures, func(m rules.Measure) bool { return m.Name == success && m.Labels == nil })
}

func canSucceed(measures []rules.Measure) bool {
	return ownSuccess(measures) >= 0 || rules.CanSucceed(measures)
}

// dearer settles the price of something that two steps price differently.
func dearer(a, b float64) float64 {
	if math.Abs(b) > math.Abs(a) {
		return b
	}
	return a
}

// newLayout takes each step's own measures.
func newLayout(steps []Step, measures [][]rules.Measure, carries []rules.Carry, works Condition) *layout {
	l, succeeds := &layout{carries: carries, sums: map[string]string{}, overall: -1}, slices.ContainsFunc(measures, canSucceed)
	l.addOutcome(steps, succeeds)
	if succeeds && works.Text == "" && slices.ContainsFunc(steps, func(s Step) bool { return s.If != "" }) {
		l.overall = len(l.measures)
		l.add(overallMeasure)
	}
	if succeeds {
		l.add(rules.Measure{Name: wins, Title: "wins", One: "win", Help: "The castings that succeeded.", Tally: true})
	}
	if slices.ContainsFunc(steps, Step.hasDuds) {
		l.add(rules.Measure{Name: duds, Title: "duds", One: "dud", Help: "The castings that succeeded to no effect, as a hit that does no damage.", Tally: true})
	}
	l.add(rules.Measure{Name: castings, Title: "castings", One: "casting", Help: "The castings that were made.", Tally: true})
	counts := dangerCounts(steps, measures)
	l.taken = append(generic.Map(slices.Concat(l.measures, counts), func(m rules.Measure) string { return m.Name }), success)
	for _, c := range carries {
		l.add(rules.Measure{Name: l.ownName(c.Param.Name), Title: c.Noun, Help: "As it stands at the end. " + c.Rule})
	}
	for i, s := range steps {
		for _, m := range measures[i] {
			l.addCost(s, m)
		}
	}
	l.measures = append(l.measures, counts...)
	for i, s := range steps {
		if s.Name != "" {
			l.addNamed(s, measures[i], s.If != "" || i > 0 && len(l.measures[0].Labels) > someFailed+1)
		}
	}
	return l
}

func (l *layout) isCarried(name string) bool {
	return slices.ContainsFunc(l.carries, func(c rules.Carry) bool { return c.Param.Name == name })
}

// isLeft reports whether a step's measure is how something carried stands.
func (l *layout) isLeft(s Step, m rules.Measure) bool {
	_, carriesIt := s.carry(m.Name)
	return (carriesIt || m.Level) && l.isCarried(m.Name)
}

// addCost adds up a step's measure if it is a cost or a gain. One that is carried has its price as it ends.
func (l *layout) addCost(s Step, m rules.Measure) {
	if m.Labels != nil || m.Price == 0 && m.Name != s.Mechanic.Cost && m.Name != s.Mechanic.Yield {
		return
	}
	name := l.ownName(m.Name)
	if !l.isLeft(s, m) {
		if l.isCarried(m.Name) {
			name = "total_" + m.Name
		}
		if name != m.Name {
			m.Title, m.One, m.Unit = cmp.Or(m.Title, m.Name)+" within the castings", "", ""
		}
		l.sums[m.Name] = name
		m.Name, m.Help, m.Tally, m.Level = name, "Added up over the castings. "+m.Help, true, false
		l.add(m)
	}
	at := &l.measures[l.find(name)]
	at.Price = dearer(at.Price, m.Price)
}

// dangerCounts gives a measure for each danger. One that a mechanic declares, but these settings rule out, can be asked
// about and is not told.
func dangerCounts(steps []Step, measures [][]rules.Measure) []rules.Measure {
	var counts generic.Distinct[string, rules.Measure]
	count := func(d rules.Danger) *rules.Measure {
		at := counts.Add(countOf(d), rules.Measure{
			Name: countOf(d), Title: "castings with " + d.Title, One: "casting with " + d.Title, Help: "The castings that had this danger.", Tally: true,
		})
		return &counts.List[at]
	}
	for i, s := range steps {
		for _, d := range s.Mechanic.DangersIn(&rules.Process{Measures: measures[i]}) {
			m := count(d)
			if m.Counts == nil {
				m.Counts = &rules.Danger{Name: d.Name, Title: d.Title, Short: d.Short, Ask: m.Name + " >= 1", Held: d.Held}
			}
			m.Counts.Dire, m.Counts.Price = m.Counts.Dire || d.Dire, dearer(m.Counts.Price, d.Price)
		}
		for _, d := range s.Mechanic.DangersIn(&rules.Process{Measures: s.Mechanic.Measures}) {
			count(d)
		}
	}
	return counts.List
}

func (l *layout) addOutcome(steps []Step, succeeds bool) {
	labels := []rules.Label{allSucceeded: {Name: success, Text: "all succeeded", Success: true}, someFailed: {Name: "failure", Text: "some failed"}}
	if !succeeds {
		labels[allSucceeded] = rules.Label{Name: success, Text: "played to the end"}
	}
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
		measures = append(slices.Clip(measures), rules.Measure{Name: success, Title: "wins", One: "win", Help: "Its castings that succeeded.", YesNo: true})
	}
	for _, m := range measures {
		m.Name, m.Title, m.Price, m.Left = s.Name+"."+m.Name, cmp.Or(m.Title, m.Name)+" ("+s.Name+")", 0, false
		m.Unit = "" // it would not name the step
		if m.One != "" {
			m.One += " (" + s.Name + ")"
		}
		m.YesNo = m.YesNo && (s.Times == 1 || m.Level)
		m.Tallies = nil // a sequence does not count what stands of a table
		m.Tally = s.Times == 1 || m.Labels == nil && !m.Level
		if m.Labels != nil {
			m.Labels = generic.Map(m.Labels, func(l rules.Label) rules.Label { return rules.Label{Name: l.Name, Text: l.Text} })
			if optional {
				m.Labels = slices.Insert(m.Labels, 0, notPlayed)
				m.Groups = generic.Map(m.Groups, func(g rules.Group) rules.Group {
					return rules.Group{Name: g.Name, Labels: generic.Map(g.Labels, func(label int) int { return label + 1 })}
				})
			}
		}
		l.add(m)
	}
}

// present gives the mechanic its headlines and charts.
func (l *layout) present(m *rules.Mechanic, works Condition) {
	mean := func(name string) {
		if i := l.find(name); i >= 0 && !slices.ContainsFunc(m.Headlines, func(f rules.Figure) bool { return f.Ask == name }) {
			m.Headlines = append(m.Headlines, rules.Figure{Title: "Mean " + l.measures[i].Title, Ask: name})
			m.Charts = append(m.Charts, rules.Chart{Kind: rules.Distribution, Figure: name})
		}
	}
	if (works.Text != "" || l.overall >= 0) && m.Works.Ask != success {
		m.Headlines = []rules.Figure{{Title: "Works", Ask: m.Works.Ask}}
	}
	if rules.CanSucceed(l.measures) {
		m.Headlines = append(m.Headlines, rules.Figure{Title: "All succeed", Ask: success})
	}
	if m.Headlines != nil {
		m.Charts = []rules.Chart{{Kind: rules.Curve, Figure: m.Headlines[0].Ask}}
	}
	mean(wins)
	mean(m.Cost)
	mean(m.Yield)
	if len(l.carries) > 0 && l.carries[0].Param.Default.IsSet() {
		mean(l.ownName(l.carries[0].Param.Name))
	}
	if m.Headlines == nil {
		mean(castings)
	}
}
