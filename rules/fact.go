package rules

// Whether is a fact that holds or not, with the words for each.
func Whether(name string, holds bool, yes, no string) Fact {
	if holds {
		return Fact{Name: name, Value: 1, Text: yes}
	}
	return Fact{Name: name, Text: no}
}
