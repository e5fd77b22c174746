package ritecard

import (
	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/tablerow"
)

// What becomes of a rite, as outcomes lists it.
const (
	effect = iota
	reversed
	failed
	backfire
	death
)

// deathPrice is ten times what a success is worth, unless a user says otherwise.
const deathPrice = 100

var outcomes = []rules.Label{
	effect:   {Name: "effect", Text: "takes effect", Success: true},
	reversed: {Name: "reversed"},
	failed:   {Name: "failed"},
	backfire: {Name: "backfire"},
	death:    {Name: "death", Worst: true, Price: deathPrice},
}

// What else a row can carry, as riders lists it.
const (
	nothing = iota
	doubled
	handicap
	wilDamage
	lockout
	strain
	deprivation
	scar
	lostSlot // which is also a scar
)

var riders = []rules.Option{
	nothing:     {Name: "nothing"},
	doubled:     {Name: "doubled", Text: "twice the potency"},
	handicap:    {Name: "handicap", Text: "a passing handicap, such as a day's blindness"},
	wilDamage:   {Name: "wil_damage", Text: "later casts deal 1d4 WIL damage"},
	lockout:     {Name: "lockout", Text: "no rites for some hours"},
	strain:      {Name: "strain", Text: "later casts give Fatigue on one face more"},
	deprivation: {Name: "deprived", Text: "deprived, with a chance of more HP"},
	scar:        {Name: "scar", Text: "lasting harm"},
	lostSlot:    {Name: "lost_slot", Text: "a scar that takes an inventory slot"},
}

// The labels of harmMeasure.
const (
	unharmed = iota
	passing
	lasting
)

// harmMeasure sums up for a GM what feedback does to a caster who survives it.
func harmMeasure(help string) rules.Measure {
	return rules.Measure{Name: "harm", Title: "harm", Help: help, Labels: []rules.Label{
		unharmed: {Name: "none"},
		passing:  {Name: "passing", Text: "feedback that hampers for a time"},
		lasting:  {Name: "lasting", Text: "lasting harm", Worst: true, Price: 20},
	}}
}

var hampered = rules.Danger{Name: "passing", Title: "feedback that hampers for a time", Ask: "harm == passing", Price: 2}

// A row is one line of a feedback table.
type row struct {
	from, to int
	text     string
	outcome  int
	fatigue  int
	rider    int
}

var bookTable = []row{
	{2, 3, "extra Fatigue", effect, 1, nothing},
	{4, 4, "doubled", effect, 0, doubled},
	{5, 6, "fails", failed, 0, nothing},
	{7, 7, "mute", effect, 0, handicap},
	{8, 8, "deaf", effect, 0, handicap},
	{9, 9, "blind", effect, 0, handicap},
	{10, 10, "useless hand", effect, 0, handicap},
	{11, 11, "rites cost WIL", effect, 0, wilDamage},
	{12, 13, "locked out", effect, 0, lockout},
	{14, 15, "strained", effect, 0, strain},
	{16, 16, "chain reaction", effect, 1, nothing},
	{17, 17, "reversed", reversed, 1, nothing},
	{18, 18, "deprived", effect, 0, deprivation},
	{19, 19, "rite lost for good", failed, 0, scar},
	{20, 20, "slot lost", backfire, 0, lostSlot},
	{21, 21, "limb lost", backfire, 0, scar},
	{22, 22, "abilities damaged", backfire, 0, scar},
	{23, 23, "permanent", effect, 0, nothing},
	{24, 24, "death", death, 0, nothing},
}

// A result is what a feedback table makes of a throw. The zero result is no feedback.
type result struct {
	label   int // in the measure feedback
	outcome int
	fatigue int
	rider   int
}

// potency is how strong a rite of so many dice turns out.
func (r *result) potency(dice int) int {
	switch {
	case r.outcome != effect:
		return 0
	case r.rider == doubled:
		return 2 * dice
	}
	return dice
}

// slotsLeft is how many of some slots are still free after the row, and all of its cast's Fatigue.
func (r *result) slotsLeft(free, fatigue int) int {
	return max(0, free-fatigue-rules.Count(r.rider == lostSlot))
}

// harm is what the row does to a caster who survives it.
func (r *result) harm() int {
	switch r.rider {
	case handicap, wilDamage, lockout, strain, deprivation:
		return passing
	case scar, lostSlot:
		return lasting
	}
	return unharmed
}

// A feedbackTable is a list of rows, made ready for dice.
type feedbackTable struct {
	results []result // by the sum of dice that match
	labels  []rules.Label
	flaws   []rules.Flaw
}

// feedback looks a throw up.
func (r *rite) feedback(thrown throw, t *rules.Table) result {
	switch {
	case !thrown.match:
		return result{}
	case r.own.focus == nil && r.own.feedback == nil:
		return r.results[thrown.sum]
	}
	row := r.results[thrown.sum]
	if row.label == len(r.labels) {
		t.Fail(rules.Errorf("%s gave a match with the sum %d, which no row of the feedback table covers; give a %v with a row for it",
			focusPart.Name, thrown.sum, rules.Named("table")))
		return result{}
	}
	own := r.own.feedback.Or(row, t, thrown.sum)
	own.label = row.label
	return own
}

// newFeedbackTable prepares for the book's dice. A lone die matches nothing, and two that match have an even sum.
func newFeedbackTable(rows []row, maxDice, sides int) feedbackTable {
	possible := make([]bool, maxDice*sides+1)
	for sum := 2; sum < len(possible); sum++ {
		possible[sum] = maxDice > 2 || maxDice == 2 && sum%2 == 0
	}
	return feedbackTableFor(rows, maxDice*sides, among(possible))
}

// feedbackTableFor prepares for sums up to the highest. Of some sums, matching gives those that matching dice can have.
func feedbackTableFor(rows []row, highest int, matching func(sums tablerow.Range) []tablerow.Range) feedbackTable {
	t := feedbackTable{results: make([]result, highest+1), labels: rowLabels(rows)}
	lookup := tablerow.NewLookup(generic.Map(rows, func(r row) []tablerow.Range { return []tablerow.Range{r.sums()} }))
	for sum := range t.results {
		if i := lookup.Row(sum); i == tablerow.NoRow {
			t.results[sum].label = len(t.labels)
		} else {
			t.results[sum] = result{i + 1, rows[i].outcome, rows[i].fatigue, rows[i].rider}
		}
	}
	var hasGap bool
	t.flaws, hasGap = lookup.Flaws(flawWording, matching)
	if hasGap {
		t.labels = append(t.labels, tablerow.Unlisted)
	}
	return t
}
