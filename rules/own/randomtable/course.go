package randomtable

import (
	"fmt"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/core/tablerow"
	"portent/rules/own/notation"
)

// A course is every roll that one roll on a table can lead to, and what can come of each.
type course struct {
	others *index
	setup  rules.Setup

	results  numbering // all that can stand in the end
	outcomes generic.Distinct[string, outcome]
	stages   generic.Distinct[string, *stage] // the first is the table's own roll
	draws    generic.Distinct[draw, draw]
	played   []*table // those that the stages are on

	byLanding map[*table][]int // the outcome of each, and then that of a gap
}

// An outcome is what comes of a landing. Landings that play alike share one.
type outcome struct {
	results []int
	calls   []call
}

// A call is for a draw to be made some number of times.
type call struct {
	draw  int
	times *rules.Roll
}

// A draw is a roll that is still to be made.
type draw struct {
	stage    int
	distinct bool // it is made again if it repeats what such a draw gave
}

// A stage is a table with its dice, less the results that are rolled again.
type stage struct {
	table   *table
	dice    *notation.Roll
	ignored []tablerow.Range

	roll  *rules.Roll // gives an outcome
	kinds []*kind
}

// maxStages is the most different rolls in a course.
const maxStages = 1000

// newCourse fails if further rolls cannot be played. The course then holds only the results' names.
func newCourse(t *table, dice *notation.Roll, others *index, setup rules.Setup) (*course, error) {
	c := &course{others: others, setup: setup, byLanding: map[*table][]int{}}
	c.stages.Add(stageKey(t, "", nil), &stage{table: t, dice: dice})
	for i := 0; i < len(c.stages.List); i++ {
		if len(c.stages.List) > maxStages {
			return c, rules.Errorf("the table leads to more than %d different rolls, which is the limit", maxStages)
		}
		if err := c.addTable(c.stages.List[i].table); err != nil {
			return c, err
		}
	}
	if c.draws.List == nil && dice.Totals() == nil { // the first roll needs no listing
		return c, nil
	}
	for _, s := range c.stages.List {
		if err := c.list(s); err != nil {
			return c, err
		}
	}
	for _, s := range c.stages.List {
		c.sortIntoKinds(s)
	}
	return c, c.checkEnds()
}

func (c *course) addTable(t *table) error {
	if c.byLanding[t] != nil {
		return nil
	}
	instructions, landings := t.instructions(), t.shared().landings
	outcomes := make([]int, 0, len(landings)+1)
	for _, rows := range landings {
		var o outcome
		for _, r := range rows {
			if text := instructions[r].rest; text != "" {
				o.results = append(o.results, c.results.number(text))
			}
			for _, further := range instructions[r].rolls {
				d, err := c.addDraw(further)
				if err != nil {
					return err
				}
				o.calls = append(o.calls, call{d, &rules.Roll{Name: further.howOften + " for how many rolls", Dist: further.times}})
			}
		}
		outcomes = append(outcomes, c.addOutcome(o))
	}
	gap := outcome{results: []int{c.results.number(tablerow.Unlisted.Name)}}
	c.byLanding[t], c.played = append(outcomes, c.addOutcome(gap)), append(c.played, t)
	return nil
}

func (o outcome) callsKey() (key string) {
	for _, one := range o.calls {
		key += fmt.Sprint(one.draw, " ", one.times.Name, ";")
	}
	return key
}

func (c *course) addOutcome(o outcome) int {
	return c.outcomes.Add(string(pack(o.results))+o.callsKey(), o)
}

func stageKey(t *table, dice string, ignored []tablerow.Range) string {
	return fmt.Sprintf("%p %s %v", t, dice, ignored)
}

func (c *course) addDraw(r furtherRoll) (int, error) {
	at := c.stages.Add(stageKey(r.table, r.dice, r.ignored), &stage{table: r.table, ignored: r.ignored})
	if s := c.stages.List[at]; s.dice == nil {
		var err error
		if s.dice, err = c.diceFor(r); err != nil {
			return 0, rules.Errorf("%s cannot be rolled: %w", c.name(r.table), err)
		}
	}
	d := draw{at, r.distinct}
	return c.draws.Add(d, d), nil
}

// diceFor gives the dice that a row names, or else those that its table is rolled on.
func (c *course) diceFor(r furtherRoll) (*notation.Roll, error) {
	if first := c.stages.List[0]; r.table == first.table && r.dice == "" {
		return first.dice, nil
	}
	named, err := r.table.roll(r.dice)
	if err != nil {
		return nil, err
	}
	return notation.Read(c.setup.Context, named.text, r.table.dialect, c.setup.Values)
}

func (c *course) name(t *table) string { return "“" + c.others.names[t] + "”" }

// outcomeOf gives what comes of a total on a table.
func (c *course) outcomeOf(t *table, total int) int {
	return c.byLanding[t][t.shared().landing(total)]
}

// list finds the chance of each of a stage's outcomes.
func (c *course) list(s *stage) error {
	totals := s.dice.Totals()
	if totals == nil {
		return rules.Errorf("the dice of %s have too many results to list", c.name(s.table))
	}
	kept, chance := totals.Given(func(total int) bool {
		isIgnored := slices.ContainsFunc(s.ignored, func(r tablerow.Range) bool { return r.Low <= total && total <= r.High })
		return !isIgnored && !s.table.rerolls(total)
	})
	if chance == 0 {
		return rules.Errorf("the rolls on %s never end, since every result is to be rolled again", c.name(s.table))
	}
	b, firstTotal := rules.Builder{Rest: kept.Rest()}, map[int]int{}
	for _, face := range slices.Backward(kept.Faces()) {
		o := c.outcomeOf(s.table, face.Value)
		firstTotal[o] = face.Value
		b.Add(o, face.P)
	}
	rows := s.table.shared()
	s.roll = &rules.Roll{Name: "Roll on " + c.others.names[s.table], Dist: b.Dist(), Reads: "the result of its dice"}
	s.roll.Text = func(o int) string {
		return strings.ReplaceAll(rows.labels[rows.landing(firstTotal[o])].String(), ",", "")
	}
	s.roll.Read = func(text string) (int, bool) {
		total, ok := spelling.ParseInt(text)
		return c.outcomeOf(s.table, total), ok && kept.Has(total)
	}
	return nil
}

// checkEnds refuses a loop in which a roll calls, on average, for one more of itself or over. With M as the mean calls
// of each stage for each, that is so when elimination on I − M meets a pivot that is not positive.
func (c *course) checkEnds() error {
	const nearZero = 1e-12
	reached := c.reached()
	rows := make([][]float64, len(c.stages.List))
	for i, s := range c.stages.List {
		rows[i] = make([]float64, len(c.stages.List))
		if rows[i][i] = 1; !reached[i] {
			continue
		}
		for _, face := range s.roll.Dist.Faces() {
			for _, one := range c.outcomes.List[face.Value].calls {
				for _, times := range one.times.Dist.Faces() {
					rows[i][c.draws.List[one.draw].stage] -= float64(float64(face.P*times.P) * float64(times.Value))
				}
			}
		}
	}
	for i, pivot := range slices.Backward(rows) {
		if pivot[i] < nearZero {
			return rules.Errorf("the rolls on %s may never end: each leads on average to at least one more there", c.name(c.stages.List[i].table))
		}
		for _, other := range rows[:i] {
			if factor := other[i] / pivot[i]; factor != 0 {
				for j := range i {
					other[j] -= float64(factor * pivot[j])
				}
			}
		}
	}
	return nil
}

// reached tells, by stage, whether the dice can lead there.
func (c *course) reached() []bool {
	reached := make([]bool, len(c.stages.List))
	var visit func(stage int)
	visit = func(stage int) {
		if reached[stage] {
			return
		}
		reached[stage] = true
		for _, face := range c.stages.List[stage].roll.Dist.Faces() {
			for _, one := range c.outcomes.List[face.Value].calls {
				visit(c.draws.List[one.draw].stage)
			}
		}
	}
	visit(0)
	return reached
}
