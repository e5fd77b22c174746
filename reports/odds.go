package reports

import (
	"math"

	"portent/rules/core/ask"
	"portent/sim"
)

// rare is the chance below which odds read better than a percentage.
const rare = 0.1

// OneIn gives a rare chance as odds, such as "1 in 1,296", or "" if it is not rare or did not come up.
func OneIn(e sim.Estimate) string {
	if e.Kind != ask.Chance || e.Status != sim.Plain || e.Value >= rare {
		return ""
	}
	const trillion = 1e12
	n, half := 1/e.Value, (1/e.Low-1/e.High)/2
	if n > trillion {
		return "rarer than 1 in a trillion"
	}
	digits := func(x float64) int { return int(math.Floor(math.Log10(x))) }
	unit := math.Pow10(max(0, -supported(half)))
	if n >= 10_000 && (!e.Exact || n > 1e9 || math.Abs(n-math.Round(n)) > n*1e-12) {
		unit = max(unit, math.Pow10(digits(n)-2))
	}
	if unit > n {
		outward := func(x float64, round func(float64) float64) string {
			unit := math.Pow10(max(0, digits(x)-1))
			return fixed(round(x/unit)*unit, 0)
		}
		return "1 in " + between(outward(1/e.High, math.Floor), outward(1/e.Low, math.Ceil))
	}
	return "1 in " + fixed(math.Round(n/unit)*unit, 0)
}

// Ratio is OneIn for any chance up to a half, as in "1 in 2.4". It gives "" where a decimal would not be supported.
func Ratio(e sim.Estimate) string {
	if e.Kind != ask.Chance || e.Status != sim.Plain || e.Value < rare {
		return OneIn(e)
	}
	if e.Value > 0.5*nudge || supported((1/e.Low-1/e.High)/2) < 1 {
		return ""
	}
	return "1 in " + Plain(math.Round(10/e.Value)/10)
}

// Rough gives an estimate in the two digits that are enough at the table, and a chance under 1% as odds.
func Rough(e sim.Estimate) string {
	size := math.Abs(e.Value)
	if e.Kind == ask.Chance {
		if size *= 100; size < 0.995 && OneIn(e) != "" {
			return OneIn(e) + learnedMark(e)
		}
	}
	switch {
	case size >= 9.95:
		return phrase(e, new(0))
	case size >= 0.995:
		return phrase(e, new(1))
	}
	return Phrase(e)
}
