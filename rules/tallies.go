package rules

import (
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// A Group is a name that an ask may use for several labels of a measure at once.
type Group struct {
	Name   string
	Labels []int
}

// Tallies are counts that are too many to keep: one for each result that a resolution can give, perhaps several times.
// An ask names one as in gets.salt, and Process.Counting adds only those that are asked about.
type Tallies struct {
	Name    string
	Title   string
	Results []string // no two fold alike
	Err     error    // why they cannot be counted; optional
}

// Measure is the tally of one result.
func (c *Tallies) Measure(result int) Measure {
	text := c.Results[result]
	return Measure{Name: c.Name + "." + spelling.Fold(text), Title: "times " + text + " stands", Tally: true}
}

// Summary is the measure under which reports give every result's chance of standing. Those need not add up to 1.
func (c *Tallies) Summary() Measure {
	return Measure{Name: c.Name, Title: c.Title, Guessed: true, Labels: generic.Map(c.Results, func(text string) Label { return Label{Name: text} })}
}

// TalliesOf gives the counts that one of some measures has, or nil.
func TalliesOf(measures []Measure) *Tallies {
	for i := range measures {
		if c := measures[i].Tallies; c != nil {
			return c
		}
	}
	return nil
}

// A Standing is how one result of Tallies fares, exactly.
type Standing struct {
	Result  int
	Chance  float64 // of standing at least once
	Mean    float64 // of the times that it stands
	Certain bool
	Repeats bool // it can stand more than once
}

// Picks begins the name of the measure of how often an option is taken, as in picks.fireball. Only those that are asked
// about are counted.
const Picks = "picks"

// PicksMeasure is that measure for an option, as it was typed.
func PicksMeasure(option string) Measure {
	return Measure{Name: Picks + "." + spelling.Fold(option), Title: "picks of " + option, One: "pick of " + option, Tally: true}
}
