package rules

// A Fact is one thing known of a state, such as "rolls left" 3.
type Fact struct {
	Name  string
	Value int
	Text  string // shown in place of Value if set, such as "used"
}

// Whether is a fact that holds or not, with the words for each.
func Whether(name string, holds bool, yes, no string) Fact {
	if holds {
		return Fact{Name: name, Value: 1, Text: yes}
	}
	return Fact{Name: name, Text: no}
}
