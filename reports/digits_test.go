package reports

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/sim"
)

func exactly(kind ask.Kind, x float64) sim.Estimate {
	return sim.Estimate{Kind: kind, Value: x, Low: x, High: x, Exact: true}
}

func counted(hits, trials int64) sim.Estimate {
	e := sim.Estimate{Kind: ask.Chance, Value: float64(hits) / float64(trials), Trials: trials}
	e.Low, e.High = e.Bounds(sim.DefaultError)
	return e
}

func TestFigures(t *testing.T) {
	for want, e := range map[string]sim.Estimate{
		"—": {Status: sim.Impossible}, "100%": {Status: sim.Certain}, "never seen": {Status: sim.NeverSeen}, "n/a": {Status: sim.Undefined},
		"<0.1%": exactly(ask.Chance, 0), ">99.9%": exactly(ask.Chance, 1), // a float's 0 and 1 are not impossible and certain
		"6.3%": exactly(ask.Chance, 1.0/16), "−1,235": exactly(ask.Mean, -1234.5), "0.0012": exactly(ask.Mean, 0.00123),
		"33.3%": counted(333_333, 1e6), "33.33%": counted(33_333_333, 1e8), "33%": counted(3333, 1e4), "23–44%": counted(33, 100),
		"4.2?": {Kind: ask.Mean, Value: 4.23, Low: 4.18, High: 4.28, Status: sim.Unreliable},
		"≈2":   {Kind: ask.Mean, Value: 2, Low: 2, High: 2, Status: sim.Unvaried},
		"7–9":  {Kind: ask.Percentile, Value: 8, Low: 7, High: 9},
	} {
		if got := Figure(e); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := OneIn(exactly(ask.Chance, 1.0/1296)); got != "1 in 1,296" {
		t.Errorf("four sixes are %s", got)
	}
}

func TestAChanceClaimsNoMoreThanItsInterval(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		trials := 2 + int64(math.Pow(10, 10*random.Float64()))
		hits := int64(math.Pow(float64(trials-1), random.Float64()))
		if random.IntN(2) == 0 {
			hits = trials - hits
		}
		e := counted(hits, trials)
		text := Figure(e)
		first, second, isRange := strings.Cut(strings.Trim(text, "<>%"), "–")
		x, err := strconv.ParseFloat(first, 64)
		_, decimals, _ := strings.Cut(first, ".")
		const slack = 1e-8
		unit, low, high := math.Pow10(-len(decimals)), 100*e.Low+slack, 100*e.High-slack
		var sound bool
		switch {
		case text[0] == '<':
			sound = high <= x
		case text[0] == '>':
			sound = low >= x
		case isRange:
			y := generic.Must(strconv.ParseFloat(second, 64))
			sound = x <= low && high <= y
		default:
			sound = (high-low)/2 <= unit && math.Abs(x-100*e.Value) <= unit/2+slack && x > 0 && x < 100
		}
		if err != nil || !sound {
			t.Fatalf("%d in %d, from %v to %v, is %s", hits, trials, e.Low, e.High, text)
		}
	}
}
