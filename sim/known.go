package sim

import (
	"slices"
	"strconv"

	"portent/rules"
)

// Known lists the step's earlier choices, the state's facts, and then the step's rolls, so that what is likeliest to
// be a running total comes last. Dice that are looked at one by one are a fact each. No two facts have one name.
func (c Case) Known() []rules.Fact {
	if len(c.Before) == 0 && !repeatsName(c.Facts) {
		return c.Facts
	}
	var choices, rolls []rules.Fact
	for _, e := range c.Before {
		switch {
		case e.Choice != nil:
			choices = append(choices, eventFact(e))
		case e.Foregone():
		case e.Roll.Dice != nil:
			faces := e.Roll.Dice(e.Value)
			for i, face := range faces {
				rolls = append(rolls, rules.Fact{Name: dieName(i, len(faces)) + e.Name(), Value: face})
			}
		default:
			rolls = append(rolls, eventFact(e))
		}
	}
	facts, count := slices.Concat(choices, c.Facts, rolls), map[string]int{}
	if !repeatsName(facts) {
		return facts
	}
	for i, f := range facts {
		if count[f.Name]++; count[f.Name] > 1 {
			facts[i].Name += " (" + ordinal(count[f.Name]) + ")"
		}
	}
	return facts
}

func repeatsName(facts []rules.Fact) bool {
	for i := range facts {
		for j := range i {
			if facts[j].Name == facts[i].Name {
				return true
			}
		}
	}
	return false
}

// SeesDice reports whether a choice follows dice that are looked at one by one, or has only variables for facts. Its last fact
// then does not tell when it comes up.
func (c Case) SeesDice() bool {
	return c.Choice.FactsTellAll || slices.ContainsFunc(c.Before, func(e rules.Event) bool { return e.Roll != nil && e.Roll.Dice != nil })
}

func eventFact(e rules.Event) rules.Fact {
	fact := rules.Fact{Name: e.Name(), Value: e.Value}
	if word := e.Word(); word != strconv.Itoa(e.Value) {
		fact.Text = word
	}
	return fact
}

// dieName goes before the name of a roll, to pick one of its dice.
func dieName(i, of int) string {
	switch {
	case of == 1:
		return ""
	case i == 0:
		return "lowest of "
	case i == of-1:
		return "highest of "
	}
	return ordinal(i+1) + " lowest of "
}

func ordinal(n int) string {
	if n%10 > 3 || n/10%10 == 1 {
		return strconv.Itoa(n) + "th"
	}
	return strconv.Itoa(n) + [...]string{"th", "st", "nd", "rd"}[n%10]
}
