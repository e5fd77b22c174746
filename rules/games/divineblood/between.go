package divineblood

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/house"
)

var invokeCarries = []rules.Carry{
	{
		Param: invokeParams[0], Noun: "Fate Points left", Rule: "Every Fate Point that a casting spends comes off those that you hold for invokes, down to none.",
		After: func(c rules.Casting) int { return max(0, c.Int("fate")-c.Got("fate_points")) },
	},
	{
		Param: invokeParams[2], Noun: "free invokes left", Rule: "Free invokes are kept until they are used, ten at most.",
		After: func(c rules.Casting) int { return min(c.Got("free_left"), maxFree) },
	},
}

// sacrificed are the consequences that a ritual can take and leave you standing.
var sacrificed = [...]string{major: "major", severe: "severe", extreme: "extreme"}

var between = rules.Between{
	Carries: slices.Concat([]rules.Carry{{
		Param: rules.IntParam("stress_taken", "Stress taken", 0, 0, 60, "Stress from earlier castings, with that which their consequences absorbed."),
		Noun:  "stress in all", Rule: "All the castings' stress is set against one track and one set of consequences.",
		After: func(c rules.Casting) int { return c.Int("stress_taken") + c.Got("stress") },
	}}, invokeCarries, generic.Map([]int{major, severe, extreme}, sacrificeCarry)),
	Stops: []rules.Stop{{
		Label: rules.Label{Name: "defeated", Worst: true},
		After: func(c rules.Casting) bool {
			return c.Got("consequence") == defeated || c.Got("harm_consequence") == defeated
		},
	}},
}

var betweenDefenses = rules.Between{
	Carries: append(slices.Clone(between.Carries), rules.Carry{
		Param: rules.IntParam("harm_taken", "Harm taken", 0, 0, 60, "Harm from earlier attacks, with that which their consequences absorbed."),
		Noun:  "harm in all", Rule: "The attacks' harm adds up on a track of its own.",
		After: func(c rules.Casting) int { return c.Int("harm_taken") + c.Got("harm") },
	}),
	Stops: between.Stops,
}

func sacrificeCarry(level int) rules.Carry {
	name := sacrificed[level]
	c := rules.Carry{
		Param: rules.BoolParam(name+"_sacrificed", "Sacrificed: "+name, "An earlier ritual took your "+name+" consequence, so it can absorb no stress."),
		Noun:  name + " consequences sacrificed",
		After: func(c rules.Casting) int {
			return rules.Count(c.Bool(name+"_sacrificed") || slices.Contains(sacrifices[c.Int("sacrifice")/3], level))
		},
	}
	if level == major {
		c.Rule = "A consequence that is sacrificed stays taken."
	}
	return c
}

// readTrack gives the track as earlier castings have left it.
func readTrack(v rules.Setup) track {
	k := track{boxes: v.Int("stress_track"), extra: v.Int("ashvattha_native"), earlier: v.Int("stress_taken")}
	own := house.Int(v, absorbsPart)
	for level := minor; level <= extreme; level++ {
		k.absorbs[level] = own.Fixed(absorbs[level], level-minor)
	}
	for level := major; level <= extreme; level++ {
		k.taken[level] = v.Bool(sacrificed[level] + "_sacrificed")
	}
	return k
}

// heldDangers names the consequences that earlier castings have left, with the milder ones.
func heldDangers(v rules.Setup) []string {
	k := readTrack(v)
	return generic.Map(consequenceMeasure.Labels[minor:k.worstConsequence(k.earlier)+1], func(l rules.Label) string { return l.Name })
}
