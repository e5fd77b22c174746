package twentybelow

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/sim"
	"portent/sim/simtest"
	_ "portent/sim/simtest/seeded"
)

func party(t testing.TB, sheets ...string) rules.Value {
	rows := make([]rules.Values, len(sheets))
	for i, sheet := range sheets {
		rows[i] = simtest.Values(t, Tide, sheet)
	}
	return rules.RowsValue(rows)
}

func mixedParty(t testing.TB) rules.Value {
	return party(t, "stamina=0 klotho=10", "stamina=1 flaw=0.4 claim=0.3", "", "stamina=6 reserve=2 claim_cost=4", "corruption=0.5", "rolls=6")
}

func TestBooksBalanceOnEveryTrial(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		number := func(name string, low, high int) int { return rapid.IntRange(low, high).Draw(r, name) }
		settings := func(chances, counts string) (text string) {
			for name := range strings.FieldsSeq(chances) {
				text += fmt.Sprintf("%s=%d%% ", name, 25*number(name, 0, 4))
			}
			for name := range strings.FieldsSeq(counts) {
				text += fmt.Sprintf("%s=%d ", name, number(name, 1, 4))
			}
			return text
		}
		sheets, start, most := make([]string, number("characters", 1, maxParty)), 0, 0
		for i := range sheets {
			stamina := number("stamina", 0, 4)
			tokens := number("tokens", 0, 3*stamina+1)
			start, most = start+tokens, most+3*stamina+1
			sheets[i] = settings("nature trigger claim corruption", "claim_cost") +
				fmt.Sprintf("stamina=%d tokens=%d reserve=%d", stamina, tokens, number("reserve", 0, 2))
		}
		values := simtest.Values(t, Tide, settings("milestone pooled twist gm_claim harden", "days scenes beats burn_cost twist_cost hardening")+
			fmt.Sprint("gm_tokens=3 pooled_cost=", number("pooled_cost", 2, 9)))
		values["party"] = party(t, sheets...)
		books := fmt.Sprintf("%d + earned == lost + spent + held and 3 + spent == gm_pool + gm_spent and held >= 0 and held <= %d and "+
			"lost >= 0 and missed >= 0 and corruption >= 0 and gm_pool >= 0 and gm_peak >= gm_pool", start, most)
		if share := simtest.SimulateValues(t, Tide, values, 100).Ask(books); share != 1 {
			r.Errorf("the books balance in only %v of the trials", share)
		}
	})
}

// In a quiet scene nothing happens but its day's sunrise.
const quiet = noStory + "days=1 scenes=1 beats=1 characters=1 klotho=0 trigger=0 claim=0 corruption=0 pooled=0 twist=0 gm_claim=0 harden=0 "

func TestScenesWorkedByHand(t *testing.T) {
	for settings, want := range map[string]string{
		"days=9 stamina=1": "earned == 9 and lost == 6 and held == 4",
		"days=2 stamina=0 tokens=0 trigger=1 scenes=3":                                        "spent == 2 and empty == 4 and missed == 4 and gm_pool == 2",
		"nature=1 flaw=1 award=1 beats=2 disadvantage=1 rolls=3 milestone=1":                  "earned == 1 + 2 + 3 + 1",
		"stamina=1 tokens=4 beats=4 claim=1 claim_cost=1":                                     "claims == 2 and granted == 2 and missed == 2 and held == 2",
		"stamina=1 tokens=4 beats=4 trigger=1":                                                "spent == 4 and granted == 4 and missed == 0",
		"stamina=1 tokens=4 beats=2 claim=1 claim_cost=1 corruption=1":                        "claims == 1 and corruption == 0 and spent == 2",
		"scenes=3 corruption=1 burn_cost=2":                                                   "spent == 2 and corruption == 2",
		"tokens=4 beats=2 claim=1 reserve=2":                                                  "claims == 1 and held == 3",
		"tokens=0 trigger=1 reserve=2":                                                        "spent == 1",
		"tokens=9 beats=2 claim=1 gm_tokens=5 harden=1 hardening=3":                           "spent == 5 + 2 and gm_pool == 9 and gm_spent == 3",
		"tokens=3 claim=1 gm_tokens=3 harden=1 hardening=3 scenes=2":                          "claims == 1 and missed == 1 and spent == 2",
		"gm_tokens=4 twist=1 twist_cost=9":                                                    "gm_spent == 3 and gm_peak == 4",
		"gm_tokens=2 twist=1":                                                                 "gm_spent == 1",
		"gm_tokens=7 twist=1 twist_cost=6":                                                    "gm_spent == 6",
		"gm_tokens=7 gm_claim=1 scenes=2":                                                     "gm_spent == 4",
		"pooled=1 tokens=9":                                                                   "pooled == 0 and pooled_missed == 1",
		"pooled=1 tokens=9 characters=2 follow=2":                                             "pooled == 1 and spent == 1 and gm_pool == 8",
		"pooled=1 tokens=3 characters=2 gm_tokens=1 harden=1":                                 "pooled_missed == 1",
		"pooled=1 tokens=4 characters=2 gm_tokens=1 harden=1":                                 "pooled == 1 and spent == 9",
		"pooled=1 pooled_cost=2 characters=2 stamina=1 tokens=4 beats=2 claim=1":              "claims == 4 and pooled == 0",
		"pooled=1 pooled_cost=2 characters=2 stamina=1 tokens=4 beats=2 claim=1 claim_cost=1": "held == 4 and pooled == 0",
	} {
		t.Run(settings, func(t *testing.T) { simtest.Solve(t, Tide, quiet+settings).Want(want, 1) })
	}
}

func TestMeanEarningsOfAMixedParty(t *testing.T) {
	values := simtest.Values(t, Tide, "days=4 nature=0.1 flaw=0 award=0 disadvantage=0 milestone=0.2")
	values["party"] = party(t, "klotho=10 rolls=5", "flaw=0.5 klotho=1")
	const shared = 4 + 12*0.2
	first, second := shared+12*(2*0.1+5*0.09), shared+12*2*0.55
	for follow, want := range []float64{first + second, first, second} {
		values["follow"] = rules.IntValue(follow)
		simtest.SimulateValues(t, Tide, values, 20_000).Want("earned", want)
	}
}

func TestBadParties(t *testing.T) {
	for word, values := range map[string]rules.Values{
		"row 2":      {"party": party(t, "", "stamina=0 tokens=2")},
		"has 2 rows": {"party": party(t, "", ""), "characters": rules.IntValue(3)},
	} {
		if _, err := Tide.Process(t.Context(), values); err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got error %v, want one that mentions %q", err, word)
		}
	}
}

func TestLongestCampaign(t *testing.T) {
	const most = "days=365 scenes=20 beats=10 rolls=20 characters=6 nature=1 disadvantage=1 milestone=1 trigger=0.5 claim=0.5"
	simtest.Simulate(t, Tide, most, 2).Want("earned", 6*365*(1+20*31))
}

// campaigns returns a function that plays one more trial.
func campaigns(t testing.TB, values rules.Values) func() {
	process := build(t, Tide, values)
	machine, table := process.New(), process.NewTable(t.Context(), sim.NewDice(1, "tide", 0), nil)
	return func() {
		machine.Load(0)
		for status := rules.Next; status == rules.Next; {
			status = machine.Step(table)
		}
	}
}

func TestTrialsAllocateNothing(t *testing.T) {
	play := campaigns(t, rules.Values{"party": mixedParty(t), "pooled": rules.NumberValue(0.5)})
	play() // the dice build their tables when first rolled
	if n := testing.AllocsPerRun(200, play); n > 0 {
		t.Errorf("a trial allocates %v times", n)
	}
}

func BenchmarkTide(b *testing.B) {
	for name, values := range map[string]rules.Values{"default": nil, "mixed": {"party": mixedParty(b)}} {
		b.Run(name, func(b *testing.B) {
			for play := campaigns(b, values); b.Loop(); {
				play()
			}
		})
	}
}
