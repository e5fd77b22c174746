package twentybelow

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"portent/sim/simtest"
)

func TestTheBooksPrices(t *testing.T) {
	for settings, cost := range map[string]float64{
		"magnitude=1":                                1,
		"magnitude=2":                                2,
		"magnitude=2 plausibility=murmur":            3,
		"magnitude=3 plausibility=murmur":            4,
		"magnitude=3 plausibility=shout unseen=true": 4, // the vault in an empty building
		"magnitude=3 plausibility=shout":             6, // and in a crowded lobby
		"magnitude=4 plausibility=shout":             7,
		"magnitude=2 thin_place=5":                   1,
	} {
		simtest.Solve(t, Kotodama, settings).Want("cost", cost)
	}
}

const noStory = " nature=0 flaw=0 award=0 disadvantage=0 milestone=0 "

func TestSunriseAlone(t *testing.T) {
	run := simtest.Solve(t, Kotodama, "magnitude=9 casters=2 klotho=0 within=4"+noStory)
	run.Want("days", 4) // 2 held, and 2 a day
	run.Want("success", 1)
	simtest.Solve(t, Kotodama, "magnitude=9 casters=2 klotho=0 within=3"+noStory).Want("outcome == late", 1)
	simtest.Solve(t, Kotodama, "within=0").Want("success", 1)
}

func TestOutOfReach(t *testing.T) {
	const seven = "magnitude=4 plausibility=shout "
	simtest.Solve(t, Kotodama, seven+"stamina=1").Want("outcome == out_of_reach", 1)
	simtest.Solve(t, Kotodama, seven+"stamina=2 within=6").Want("success", 1)
	simtest.Solve(t, Kotodama, seven+"stamina=1 casters=2 within=3").Want("success", 1)
	simtest.Solve(t, Kotodama, "magnitude=5 casters=1 tokens=10").Want("outcome == needs_help", 1)
}

func TestReadyBy(t *testing.T) {
	slow, never := simtest.Solve(t, Kotodama, "magnitude=4 klotho=0"+noStory), simtest.Solve(t, Kotodama, "magnitude=4 stamina=0")
	for i, want := range []float64{0, 0, 0, 1, 1, 1, 1} {
		slow.Want(readyBy.Rows[i].Ask, want)
		never.Want(readyBy.Rows[i].Ask, 0)
	}
}

func TestOneTokenABeat(t *testing.T) {
	const day = "scenes=1 within=1" + noStory
	simtest.Solve(t, Kotodama, day+"magnitude=3 beats=1 rolls=0 nature=0.5 flaw=0.5 award=0.2").Want("success", 1-0.5*0.5*0.8)
	simtest.Solve(t, Kotodama, day+"magnitude=4 beats=1 rolls=0 nature=1 flaw=1 award=1").Want("success", 0)
	simtest.Solve(t, Kotodama, day+"magnitude=3 rolls=1 klotho=10 disadvantage=0.5").Want("success", 0.5+0.5*0.09)
	simtest.Solve(t, Kotodama, day+"magnitude=4 rolls=1 klotho=10 disadvantage=1").Want("success", 0)
}

func binomial(n, k int, p float64) float64 {
	ways := math.Gamma(float64(n+1)) / math.Gamma(float64(k+1)) / math.Gamma(float64(n-k+1))
	return ways * math.Pow(p, float64(k)) * math.Pow(1-p, float64(n-k))
}

// Given the Milestones, each caster's holding after some days is a binomial held to the cap, independent of the others'.
func TestSavingAgainstBinomials(t *testing.T) {
	const most, cost = 7, 19
	for days := 1; days <= 5; days++ {
		want := 0.0
		for milestones := 0; milestones <= days; milestones++ {
			var holds [most + 1]float64
			for earned := 0; earned <= 3*days; earned++ {
				holds[min(most, days+milestones+earned)] += binomial(3*days, earned, 0.3)
			}
			for a, pa := range holds {
				for b, pb := range holds {
					for c, pc := range holds {
						if a+b+c >= cost {
							want += binomial(days, milestones, 0.2) * pa * pb * pc
						}
					}
				}
			}
		}
		simtest.Solve(t, Kotodama, fmt.Sprint(noStory, "nature=0.3 milestone=0.2 beats=3 scenes=1 rolls=0 ",
			"casters=3 stamina=2 tokens=0 magnitude=19 within=", days)).Want("success", want)
	}
}

func TestLargePartyIsSolved(t *testing.T) {
	simtest.Solve(t, Kotodama, "casters=6 magnitude=30 within=4").Want("success", 1)
}

func TestRatesAreToldWhereTheyMatter(t *testing.T) {
	// Two beats at 1 in 4 and one roll at 1 in 10 give 6 Tokens in 10 scenes.
	const rates = noStory + "nature=0.25 disadvantage=0.1 rolls=1 klotho=0 "
	for settings, told := range map[string]bool{"magnitude=4": true, "magnitude=2": false, "magnitude=1": false, "magnitude=4 stamina=0": false} {
		assumed := fmt.Sprint(build(t, Kotodama, simtest.Values(t, Kotodama, rates+settings)).Assumptions)
		if strings.Contains(assumed, "about 6 in 10 scenes") != told {
			t.Errorf("%s assumes %s", settings, assumed)
		}
	}
}
