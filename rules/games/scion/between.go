package scion

import "portent/rules"

var between = rules.Between{
	Params: []rules.Param{growthParam},
	Carries: []rules.Carry{
		{Param: poolParams[1], Noun: "Divinity Dice", Rule: "Divinity Dice gather from roll to roll, and a flood takes them back to one."},
		{
			Param: rules.BoolParam("flooded", "Flood used", "The session's one flood is spent."),
			Noun:  "floods used", Rule: "The pool can be flooded once; after that a roll is made as it is.",
		},
	},
}

// leave passes on the Divinity Dice and the flood to the next roll of a sequence.
func (r *roll) leave(chosen int, t *rules.Table) {
	count := r.gathered
	if chosen == flood {
		count = 1
	}
	if r.legend && count < r.pool && r.growth.Throw(t) {
		count++
	}
	t.Leave("divinity", count)
	t.Leave("flooded", rules.Count(r.flooded || chosen == flood))
}
