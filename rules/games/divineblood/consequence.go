package divineblood

import (
	"fmt"

	"portent/rules"
)

// The consequences, mildest first.
const (
	unscathed = iota
	minor
	major
	severe
	extreme
	defeated
)

// absorbs is the stress that each consequence covers.
var absorbs = [...]int{minor: 2, major: 4, severe: 6, extreme: 8, defeated: 0}

// What advice pays to avoid each consequence, beyond its stress and the milder ones.
const (
	severePrice  = 5
	extremePrice = 10
	defeatPrice  = 100
)

var trackParam = rules.IntParam("stress_track", "Stress track", 4, 0, 30,
	"Stress that you can take before it forces a consequence. The text gives no size.", rules.Ruling.Mark)

var consequenceMeasure = rules.Measure{
	Name: "consequence", Title: "worst consequence",
	Help: "The worst consequence that the casting leaves you with, if you take the mildest that cover its stress.",
	Labels: []rules.Label{
		{Name: "none"}, {Name: "minor"}, {Name: "major"}, {Name: "severe"}, {Name: "extreme"},
		{Name: "defeated", Worst: true, Price: defeatPrice},
	},
}

// castingDangers lists the consequences short of defeat, then a mechanic's own dangers.
func castingDangers(own ...rules.Danger) []rules.Danger {
	return append(consequenceDangers("consequence %s"), own...)
}

// consequenceDangers runs from the gravest to the mildest. The ask is a format that takes a comparison, such as ">= major".
func consequenceDangers(ask string) []rules.Danger {
	return []rules.Danger{
		{Name: "extreme", Title: "an extreme consequence or worse", Short: "extreme or worse", Ask: fmt.Sprintf(ask, ">= extreme"), Dire: true, Price: extremePrice, Held: true},
		{Name: "severe", Title: "a severe consequence or worse", Short: "severe or worse", Ask: fmt.Sprintf(ask, ">= severe"), Dire: true, Price: severePrice, Held: true},
		{Name: "major", Title: "a major consequence or worse", Short: "major or worse", Ask: fmt.Sprintf(ask, ">= major"), Held: true},
		{Name: "minor", Title: "a consequence", Ask: fmt.Sprintf(ask, "!= none"), Held: true},
	}
}

// A track is the caster's room for stress.
type track struct {
	boxes   int
	absorbs [defeated + 1]int
	earlier int                // stress from the castings before this one
	extra   int                // more stress that each consequence absorbs
	taken   [defeated + 1]bool // given up beforehand, and so no help
}

// worstConsequence is the worst one held after taking stress.
func (k *track) worstConsequence(stress int) int {
	worst, left := unscathed, stress-k.boxes
	for level := minor; level <= defeated; level++ {
		switch {
		case k.taken[level]:
			worst = level
		case left > 0:
			worst = level
			left -= k.absorbs[level] + k.extra
		}
	}
	return worst
}
