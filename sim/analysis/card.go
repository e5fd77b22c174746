package analysis

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
)

// A Card tells how to decide one choice wherever it can come up under the advised play.
type Card struct {
	Choice string
	Plain  rules.Option // the choice's first option, which is to go on as things stand; zero if that varies
	Facts  []string     // the names of those that matter, but for the last
	Ranged string       // the name of the last, or "" if none matters
	Rows   []CardRow
	// Unclear means that the mechanic does not tell all that the choice depends on, so there are no rows.
	Unclear bool
}

// A CardRow is the advice for one value of each of a card's facts.
type CardRow struct {
	Facts []rules.Fact
	Runs  []CardRun // in rising order of the ranged fact
}

// A CardRun is neighbouring values of the ranged fact that get the same advice.
type CardRun struct {
	Option rules.Option
	Values []rules.Fact
}

// An entry is one case, with all that the player knows there as facts.
type entry struct {
	facts  []*rules.Fact // shared between entries, of which there can be hundreds of thousands
	option rules.Option
	dice   bool
}

// cards makes a card for each choice.
func cards(cases iter.Seq[sim.Case]) []Card {
	var all []Card
	groups, facts := map[string][]entry{}, map[rules.Fact]*rules.Fact{}
	shared := func(f rules.Fact) *rules.Fact {
		if facts[f] == nil {
			facts[f] = new(f)
		}
		return facts[f]
	}
	for c := range cases {
		name, plain := c.Choice.Name, c.Choice.Options[0]
		card := findOrAdd(&all, Card{Choice: name, Plain: plain}, func(card Card) bool { return card.Choice == name })
		if card.Plain != plain {
			card.Plain = rules.Option{}
		}
		groups[name] = append(groups[name], entry{generic.Map(c.Known(), shared), c.Choice.Options[c.Value], c.SeesDice()})
	}
	return generic.Map(all, func(card Card) Card { return newCard(card, aligned(groups[card.Choice])) })
}

// aligned gives all entries the same facts in the same order, with "none" for one that has not come up. Their last facts
// share a column if those only ever come last, as a roll does that has a name for each difficulty.
func aligned(entries []entry) []entry {
	var earlier, last []string
	for _, e := range entries {
		for i, f := range e.facts {
			names := &earlier
			if i == len(e.facts)-1 {
				names = &last
			}
			if !slices.Contains(*names, f.Name) {
				*names = append(*names, f.Name)
			}
		}
	}
	onlyLast := slices.DeleteFunc(slices.Clone(last), func(name string) bool { return slices.Contains(earlier, name) })
	columns := slices.Concat(earlier, onlyLast)
	if len(last) > 1 && len(onlyLast) == len(last) {
		columns = slices.Concat(earlier, []string{"result"})
	}
	none := generic.Map(columns, func(name string) *rules.Fact { return &rules.Fact{Name: name, Text: "none"} })
	for i, e := range entries {
		entries[i].facts = slices.Clone(none)
		for _, f := range e.facts {
			column := slices.Index(columns, f.Name)
			if column < 0 {
				column = len(columns) - 1
			}
			entries[i].facts[column] = f
		}
	}
	return entries
}

func key(facts []*rules.Fact, columns []int) string {
	var b strings.Builder
	for _, c := range columns {
		b.WriteString(strconv.Itoa(facts[c].Value) + "\x00" + facts[c].Text + "\x00")
	}
	return b.String()
}

// decides reports whether some of the facts are enough to tell the advice.
func decides(entries []entry, columns []int) bool {
	advice := make(map[string]string, len(entries))
	for _, e := range entries {
		k := key(e.facts, columns)
		if option, seen := advice[k]; seen && option != e.option.Name {
			return false
		}
		advice[k] = e.option.Name
	}
	return true
}

func newCard(card Card, entries []entry) Card {
	columns := indices(entries[0].facts)
	if card.Unclear = !decides(entries, columns); card.Unclear {
		return card
	}
	// Advice to do anything but the plain thing keeps its last fact, which tells when the choice comes up at all.
	kept := rules.Count(slices.ContainsFunc(entries, func(e entry) bool { return e.option != card.Plain && !e.dice }))
	for i := 0; i < len(columns)-kept; i++ {
		if fewer := slices.Delete(slices.Clone(columns), i, i+1); decides(entries, fewer) {
			columns, i = fewer, i-1
		}
	}
	if len(columns) == 0 {
		card.Rows = []CardRow{{Runs: []CardRun{{Option: entries[0].option}}}}
		return card
	}
	last, fixed := columns[len(columns)-1], columns[:len(columns)-1]
	card.Ranged = entries[0].facts[last].Name
	if slices.ContainsFunc(entries, func(e entry) bool { return e.facts[last].Name != card.Ranged }) {
		card.Ranged = "result"
	}
	card.Facts = generic.Map(fixed, func(c int) string { return entries[0].facts[c].Name })
	generic.SortStable(entries, func(a, b entry) int {
		for _, c := range columns {
			if order := compareFacts(*a.facts[c], *b.facts[c]); order != 0 {
				return order
			}
		}
		return 0
	})
	for i, e := range entries {
		if i == 0 || key(e.facts, fixed) != key(entries[i-1].facts, fixed) {
			card.Rows = append(card.Rows, CardRow{Facts: generic.Map(fixed, func(c int) rules.Fact { return *e.facts[c] })})
		}
		card.Rows[len(card.Rows)-1].add(e, *e.facts[last])
	}
	return card
}

func (r *CardRow) add(e entry, value rules.Fact) {
	if len(r.Runs) == 0 || r.Runs[len(r.Runs)-1].Option.Name != e.option.Name {
		r.Runs = append(r.Runs, CardRun{Option: e.option})
	}
	run := &r.Runs[len(r.Runs)-1]
	if n := len(run.Values); n == 0 || compareFacts(run.Values[n-1], value) != 0 {
		run.Values = append(run.Values, value)
	}
}

func compareFacts(a, b rules.Fact) int {
	return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Text, b.Text))
}
