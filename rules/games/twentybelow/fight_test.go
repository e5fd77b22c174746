package twentybelow

import (
	"math"
	"math/rand/v2"
	"testing"

	"portent/rules"
	"portent/sim"
	"portent/sim/simtest"
)

// In a beating, the character cannot hurt the foe, and each of the foe's attacks takes one level 99 times in 100.
const beating = "foe_wall=10 ferocity=0 klotho=0 wall=0 foe_dice=1 foe_attacks=1 foe_attack=20 round_limit=100 element=7 health=2 "

func TestHitsThatItTakesToFall(t *testing.T) {
	for settings, hits := range map[string]float64{
		"tokens=0 preserve=never":             7,
		"tokens=0":                            7 + 15,
		"tokens=0 preserve=last":              7 + 15,
		"tokens=0 ki=1":                       7 + 1,
		"ordinary=true klotho=5":              7 + 1,
		"tokens=2":                            7 + 3*15,
		"tokens=2 refill=false":               7 + 15 + 2,
		"tokens=1 exhausted=4":                7 + 2*7,
		"tokens=0 kind=social preserve=never": 7 + 15,
		"tokens=1 kind=mental refill=false":   7 + 15, // Get Back Up is for the Dying
	} {
		t.Run(settings, func(t *testing.T) { simtest.Solve(t, Fight, beating+settings).Want("rounds", hits/0.99) })
	}
}

func TestOnlyAWinIsASuccess(t *testing.T) {
	simtest.Solve(t, Fight, "foe_levels=28").Want("success", 0) // five rounds of three dice
}

func TestRestoringIsCheaperThanPreserving(t *testing.T) {
	// Five levels a hit, against five: one Ki restores each time, where five would preserve.
	const flurry = beating + "foe_dice=5 health=0 tokens=0 kind=social "
	simtest.Solve(t, Fight, flurry+"preserve=last").Want("rounds", 16/0.99)
	simtest.Solve(t, Fight, flurry+"preserve=always").Want("rounds", 4/0.99)
}

// oneBlow is one round against a foe with one level, who cannot hurt the character.
const oneBlow = "wall=10 round_limit=1 foe_levels=1 attack=10 dice=2 foe_wall=7 ferocity=3 "

func TestInfusion(t *testing.T) {
	const plain, infused = 1 - 0.7*0.7, 1 - 0.4*0.4
	for settings, want := range map[string]float64{
		"infuse=never":                          0.45 * plain,
		"infuse=always":                         0.45 * infused,
		"infuse=finish":                         0.45 * infused,
		"ki=0 tokens=0 klotho=0":                0.45 * plain,
		"ki=0 tokens=0 klotho=10":               0.36*plain + 0.09*infused, // the Lucky Number pays for a refill
		"exhausted=1":                           0.215 * infused,
		"exhausted=1 kind=social":               0.45 * infused,
		"exhausted=4 ki=1 tokens=0 klotho=0":    0.215 * plain,
		"foe_levels=2 ki=1 tokens=0 klotho=0":   0.45 * (0.3*0.3 + 2*0.3*0.3),
		"foe_levels=2 infuse=finish foe_wall=9": 0.45 * 0.4 * 0.4,
	} {
		t.Run(settings, func(t *testing.T) { simtest.Solve(t, Fight, oneBlow+settings).Want("outcome == won", want) })
	}
	simtest.Solve(t, Fight, oneBlow).Want("ki_spent", 0.45*(infused-plain))
	simtest.Solve(t, Fight, oneBlow+"foe_levels=3 infuse=finish").Want("ki_spent", 0)
}

func TestBrackets(t *testing.T) {
	// Either side's hit ends the fight, so the character falls when the foe hits before they do.
	const duel = "round_limit=1 health=0 wall=0 foe_dice=5 foe_attacks=1 foe_attack=20 preserve=never tokens=0 klotho=0 " +
		"foe_levels=1 foe_wall=0 attack=1 "
	for settings, want := range map[string]struct{ first, ki, hit float64 }{
		"":                                     {0.5, 0, 0.01},
		"bracket=fast":                         {1, 0, 0.01},
		"bracket=slow":                         {0, 0, 0.01},
		"bracket=slow hasten=true":             {1, 2, 0.01},
		"bracket=slow hasten=true ki=1":        {0.5, 1, 0.01},
		"foe_bracket=fast hasten=true":         {0.5, 1, 0.01},
		"hasten=true exhausted=3":              {0.5, 0, 0.001},
		"bracket=slow hasten=true exhausted=4": {0.5, 2, 0.001},
		"bracket=slow hasten=1 foe_bracket=fast ki=1": {0, 0, 0.01},
	} {
		t.Run(settings, func(t *testing.T) {
			run := simtest.Solve(t, Fight, duel+settings)
			run.Want("outcome == down", 0.99*(1-want.first*want.hit))
			run.Want("ki_spent", want.ki)
		})
	}
}

func TestRests(t *testing.T) {
	// Two fights of one hit each, for five levels, on one Ki.
	const twice = beating + "round_limit=1 fights=2 foe_dice=5 health=5 ki=1 tokens=0 attack=1 "
	for settings, want := range map[string]struct{ ki, wounds float64 }{
		"rest=none":                           {1, 4 + 5},
		"rest=short":                          {1 + 1, 4 - 1 + 4},
		"rest=short mend=0 klotho=3 refill=0": {1 + 3, 4 + 2},
		"rest=short exhausted=4":              {2, 5 - 1 + 3},
		"rest=night":                          {1 + 5, 0},
	} {
		t.Run(settings, func(t *testing.T) {
			run := simtest.Solve(t, Fight, twice+settings)
			for ask, want := range map[string]float64{"median(ki_spent)": want.ki, "median(wounds)": want.wounds} {
				run.Want(ask, want)
			}
		})
	}
	// Only the sunrise's Token can get the character back up in the second fight.
	_, got := replayed(t, Fight, beating+"round_limit=1 fights=2 rest=night foe_dice=5 health=0 preserve=never tokens=0 bracket=fast",
		"0 through", "5 through", "get_up")
	if got["tokens_spent"] != 1 || got["wounds"] != 4 || got["outcome"] != standing {
		t.Errorf("after a night's rest: %v", got)
	}
}

// A close fight, die by die.
func TestFightAgainstRealDice(t *testing.T) {
	const trials = 100_000
	dice, wins := rand.New(rand.NewPCG(1, 2)), 0
	d10 := func() int { return dice.IntN(10) + 1 }
	for range trials {
		levels, ki, tokens, foe := 7, 15, 1, 7
		spend := func() bool {
			if ki == 0 && tokens > 0 {
				ki, tokens = 15, tokens-1
			}
			paid := ki > 0
			ki -= rules.Count(paid)
			return paid
		}
		strike := func() {
			total, near := d10()+d10(), 0
			tokens += rules.Count(total == 5)
			for range 3 * rules.Count(total <= 12) {
				face := d10()
				foe, near = foe-rules.Count(face > 5), near+rules.Count(face == 4 || face == 5)
			}
			for ; near > 0 && foe > 0 && spend(); near-- {
				foe--
			}
		}
		suffer := func() {
			for range 5 * rules.Count(d10()+d10() <= 14) {
				if d10() > 3 && !spend() {
					levels--
				}
			}
		}
		for range 6 {
			turns := [][]func(){{strike, suffer, suffer}, {suffer, suffer, strike}}[dice.IntN(2)]
			for _, turn := range turns {
				if levels > 0 && foe > 0 {
					turn()
				}
			}
		}
		wins += rules.Count(foe <= 0)
	}
	got, want := simtest.Solve(t, Fight, "foe_levels=7 round_limit=6").Ask("outcome == won"), float64(wins)/trials
	if math.Abs(got-want) > 5*math.Sqrt(want*(1-want)/trials) {
		t.Errorf("the character wins with chance %v, but %v with real dice", got, want)
	}
}

func TestFoesAttackIsTypedAsLevels(t *testing.T) {
	simtest.After(t, Fight, "round_limit=1 foe_bracket=fast infuse=never", "3,2").Want("ki_spent == 5", 1)
}

// A whim takes any option, as advice may.
type whim struct{ *rand.Rand }

func (w whim) Choose(c *rules.Choice, _ int) int { return w.IntN(len(c.Options)) }

func TestEveryChoiceIsLegal(t *testing.T) {
	for _, settings := range []string{"", "kind=social exhausted=4 bracket=slow fights=3 tokens=3", "ki=0 element=1 fights=2 rest=night"} {
		process := build(t, Fight, simtest.Values(t, Fight, settings))
		machine, table := process.New(), process.NewTable(t.Context(), sim.NewDice(1, settings, 0), whim{rand.New(rand.NewPCG(1, 2))})
		for range 500 {
			for machine.Load(0); machine.Step(table) == rules.Next; {
				for _, fact := range machine.Facts() {
					if fact.Value < 0 || fact.Value > 15 {
						t.Fatalf("%s: %s came to %d", settings, fact.Name, fact.Value)
					}
				}
			}
		}
	}
}
