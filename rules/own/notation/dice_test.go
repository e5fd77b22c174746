package notation

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/simtest"
)

func TestKnownFigures(t *testing.T) {
	for _, c := range []struct {
		settings, ask string
		want          float64
	}{
		{"roll=4d6kh3", "total", 15869.0 / 1296},
		{"roll=2d20kl1", "total == 1", 0.0975},
		{"roll=4dF+2", "total == 2", 19.0 / 81},
		{"roll=d%", "total", 50.5},
		{"roll=2d{-2,-1,0,0,1,2}", "total == 0", 8.0 / 36},
		{"roll=1d6!", "total", 4.2},
		{"roll=1d6!", "total given total >= 91", 94.2},
		{"roll=1d6!p", "total", 4},
		{"roll=100d6!", "total", 420},
		{"roll=1d6xo", "total", 3.5 * 7 / 6},
		{"roll={1d6!!,1d6!!}kh1", "total >= 4", 0.75},
		{"roll=2d6ro<2", "total", 25.0 / 3},
		{"roll=2d6r<2 dialect=roll20", "total", 9},
		{"roll=2d6r<2 dialect=foundry", "total == 2", 1.0 / 1296},
		{"roll=8d6r2r4r6 dialect=roll20", "total", 24},
		{"roll=5d10>6f1", "total", 2},
		{"roll=5d10cs>=6df=1", "total", 2},
		{"roll=5d10x10cs>=8", "total", 5.0 / 3},
		{"roll=5d10cs>=8", "total", 1.5},
		{"roll=6d6cs>3df", "total", 0},
		{"roll=6d6sf<3", "total", 15},
		{"roll=6d6cf<=2", "total", 2},
		{"roll=6d5even", "total", 2.4},
		{"roll=6d5odd", "total", 3.6},
		{"roll=1d6min3max5", "total", 23.0 / 6},
		{"roll=3d6ms>10", "total", 0.5},
		{"roll=3d6ms<10", "total", -0.5},
		{"roll=1d20cs>19cf1 dialect=roll20", "total", 10.5},
		{"roll=8d6sd", "total", 28},
		{"roll={3d20+5}>21", "total", 0.75},
		{"roll={1d20+5}>=15", "total", 0.55},
		{"roll={2d6!}>4", "total", 1.2},
		{"roll={2d6+3}kh1 dialect=roll20", "total", 161.0/36 + 3},
		{"roll={2d6+3}kh1 dialect=foundry", "total", 10},
		{"roll=100d10kh10", "total == 100", 0.5487098345579962}, // ten or more tens, by the binomial law
		{"roll=200d6", "total", 700},
		{"roll=200d6dl1", "total", 699},
		{"roll=1000d6", "total", 3500},
		{"roll=(1d4)d6", "total", 8.75},
		{"roll=(1d2)d6kh1", "total", (3.5 + 161.0/36) / 2},
		{"roll=(2+1)d(2*3)", "total", 10.5},
		{"roll=(5/2)d6 dialect=roll20", "total", 10.5},
		{"roll=0d6+1d0", "total", 0},
		{"roll=floor((1d6-3)/2)", "total", 0},
		{"roll=ceil(1d6/2+1/3)", "total", 15.0 / 6},
		{"roll=round(-1d6/2)", "total", -1.5},
		{"roll=floor(1d6/-2)", "total", -2},
		{"roll=floor(1d4*1.5)", "total", 3.5},
		{"roll=floor(6/1d3)", "total", 11.0 / 3},
		{"roll=abs(1d6-1d6)", "total", 70.0 / 36},
		{"roll=max(1,1d6-3)", "total", 1.5},
		{"roll=(1d6-4)%3", "total", 0},
		{"roll=2d6*1000000/2", "total", 3.5e6},
		{"roll=@{pool}d10>=@target pool=3 target=8", "total", 0.9},
		{"roll=1d20+@abilities.str.mod-@{Selected|Load} abilities_str_mod=-1 selected_load=-3", "total", 12.5},
	} {
		t.Run(c.settings, func(t *testing.T) { simtest.Solve(t, Mechanic, c.settings).Want(c.ask, c.want) })
	}
}

func TestUnlikelyIsNotImpossible(t *testing.T) {
	for _, roll := range []string{"1000d6", "1001d2kh1000"} {
		run := simtest.Solve(t, Mechanic, "roll="+roll)
		if run.Estimate("total == 1000").Status == sim.Impossible || run.Estimate("total == 999").Status != sim.Impossible {
			t.Errorf("%s: 1000 must be possible, and 999 not", roll)
		}
	}
}

func TestExplosionsLeaveARest(t *testing.T) {
	for _, text := range []string{"1d6!", "50d10!>8", "10-1d6!", "4d6!kh3", "10d10!dl2", "10d10!!kh5", "{4d6!+3d8!}k4", "(1d4!)d6"} {
		roll, err := Read(t.Context(), text, Roll20, nil)
		if err != nil || roll.Totals() == nil {
			t.Fatalf("%s was not listed: %v", text, err)
		}
		if rest := roll.Totals().Rest(); rest <= 0 || rest > rules.MaxRest {
			t.Errorf("%s leaves %g unlisted", text, rest)
		}
	}
}

func TestTooWideToListIsThrown(t *testing.T) {
	for roll, mean := range map[string]float64{"900d1000": 450450, "20d100000dl1": 1000010 - 100000.0/21 - 0.5, "1d1000!>21": 500.5 * 50} {
		simtest.Simulate(t, Mechanic, "roll="+roll, 4000).Want("total", mean)
	}
}

func TestAsPeopleTypeIt(t *testing.T) {
	for clean, typed := range map[string][]string{
		"4d6kh3":       {"4D6KH3", " 4 d 6 kh 3 ", "4d6k3", "/roll 4d6kh3", "[[4d6kh3]]", "[[/r 4d6kh3]]", "４d６kh３", "/r 4d6kh3 # Strength"},
		"1d20-1":       {"d20 − 1", "1d20[attack] – 1[@curse]", "/gmroll 1d20-1 Roll for Initiative!", "[[1d20[to hit]]]-01"},
		"5d10x10cs>=8": {"5D10 X10 CS >= 8", "5d10x10cs>7", "5d10!10≥8", "5d10>8!", "/r 5d10 x 10 cs>=8"},
		"3d6*10":       {"3d6 × 10"},
	} {
		want, err := Read(t.Context(), clean, Either, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range typed {
			if got, err := Read(t.Context(), text, Either, nil); err != nil {
				t.Error(err)
			} else if got.Reading != want.Reading {
				t.Errorf("%s reads %q, want %q", text, got.Reading, want.Reading)
			}
		}
	}
}

func TestReadings(t *testing.T) {
	for text, want := range map[string]string{
		"4d6kh3+2":          "(4d6, keeping the highest 3) plus 2",
		"2*(1d6+1)":         "2 times (1d6 plus 1)",
		"5d10>6f1":          "5d10, counting a success for each 6 or more, less one for each 1",
		"floor(3d6/2)":      "3d6 divided by 2, rounded down",
		"{1d8, 1d6+1}kh1":   "the totals of 1d8 and (1d6 plus 1), keeping the highest 1",
		"{3d20+5}>21":       "the single dice of (3d20 plus 5), with the +5 added to each, counting a success for each 21 or more",
		"1d4+2d6kh1+3":      "1d4 plus (2d6, keeping the highest 1) plus 3",
		"(1d4+2d6)*2-(1+2)": "(1d4 plus 2d6) times 2 minus (1 plus 2)",
	} {
		if roll, err := Read(t.Context(), text, Either, nil); err != nil || roll.Reading != want {
			t.Errorf("%s reads %+v, %v; want %q", text, roll, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for settings, want := range map[string]string{
		"roll=2d6r<2":                       "dialect=foundry: 2d6, rerolling any 1 or less once",
		"roll=4d6r1":                        "dialect=roll20:  4d6, rerolling any 1 as often",
		"roll=1d20cs>19":                    "only colours",
		"roll={4d6+3d8}k4":                  "read it differently",
		"roll=4d6kh0":                       "read it differently",
		"roll=4d6r1>4":                      "read it differently",
		"roll=5d10!cs>=8":                   "mixes two sites",
		"roll=1d6! dialect=foundry":         `Foundry writes "!" as "x"`,
		"roll=5d10>8 dialect=foundry":       "dialect=roll20",
		"roll=5d10cs>=8x":                   "write x first",
		"roll=5d10x2>8":                     "cap on rerolls",
		"roll=6d6mt":                        `"mt"`,
		"roll=4d6u":                         `the modifier "u" is not supported`,
		"roll={1d6,1d8}!":                   "not on a {group}",
		"roll=1t[loot]":                     "table",
		"roll=1d20+?{Bonus|@{str}} str=1":   "query",
		"roll=2d6**2":                       "power",
		"roll=sqrt(1d6)":                    "function sqrt",
		"roll=3d6x10":                       "*10 to multiply",
		"roll=1d20+5>=15":                   "total >= 15",
		"roll=3d6f1":                        "needs a target",
		"roll=1d6/2":                        "floor(",
		"roll=floor(6/(1d6-1))":             "divide by zero",
		"roll=2d6+":                         "it ends where",
		"roll=(2d6":                         `")"`,
		"roll=":                             "no dice",
		"roll=@{pool}d6":                    "pool needs a value",
		"roll=@{pool}d6 pool=-1":            "-1 dice",
		"roll=@poold10>8":                   "write @{pool}d10",
		"roll=(1d6-2)d6":                    "-1 dice",
		"roll=1d6+@roll":                    "use another",
		"roll=999999d999999":                "10000",
		"roll=1d99999999":                   "1000000",
		"roll=10000d1000000kh5000":          "throws",
		"roll=1d1!":                         "always explodes",
		"roll=1d6!>1":                       "always explodes",
		"roll=1d6r<5! dialect=roll20":       "always explodes",
		"roll=1d6x>=1":                      "always explodes",
		"roll=1d6rr<7":                      "is always rerolled",
		"roll=1d100000!>2":                  "throws",
		"roll=1d6*99999999*99999999":        "limit",
		"roll=" + strings.Repeat("(", 1001): "characters long",
	} {
		simtest.Refused(t, Mechanic, settings, want)
	}
}

func TestRepeatedRolls(t *testing.T) {
	for repeated, written := range map[string]string{
		"3{2d4}": "6d4", "0{1d6}kh1+1": "1", "3{1d4+1}kh2": "{1d4+1,1d4+1,1d4+1}kh2", "4{2d3kh1}kh3kl1": "{2d3kh1,2d3kh1,2d3kh1,2d3kh1}kh3kl1",
		"(1+1){2d6}>=8": "{2d6,2d6}>=8", "@{n}{1d6!}kl1": "{1d6!,1d6!}kl1",
	} {
		values := rules.Values{"n": rules.IntValue(2)}
		got, want := generic.Must(Read(t.Context(), repeated, Either, values)), generic.Must(Read(t.Context(), written, Either, values))
		for i, f := range want.Totals().Faces() {
			if f.P > 1e-20 && (got.Totals().Faces()[i].Value != f.Value || math.Abs(got.Totals().Faces()[i].P-f.P) > 1e-12) {
				t.Errorf("%s has %v, and %s has %v", repeated, got.Totals().Faces()[i], written, f)
			}
		}
	}
	simtest.Refused(t, Mechanic, "roll=2{1d6,1d8}", "no comma")
	simtest.Refused(t, Mechanic, "roll=(1d4){1d6}", "fixed whole number")
}

func TestFaces(t *testing.T) {
	for text, mean := range map[string]float64{
		"3d6": 10.5, "4d6kh3": 15869.0 / 1296, "2d6ro<2": 25.0 / 3, "2d4xo": 6.25, "0d6": 0,
		"2d12+1d8+0d4": 17.5, "2{2d4}": 10, "2{1d2+1}kh1": 2.75, "{1d2,1d4}kl1": 1.375,
	} {
		pool, err := ReadPool(t.Context(), text, Either, nil)
		if err != nil {
			t.Fatal(err)
		}
		got := 0.0
		chances, _ := bruteForce(func(t *rules.Table) int { return sum(pool.AppendFaces(nil, t)) }, 0)
		for total, p := range chances {
			got += float64(total) * p
		}
		if math.Abs(got-mean) > 1e-9 {
			t.Errorf("the faces of %s add up to %g on average, want %g", text, got, mean)
		}
	}
	pool := generic.Must(ReadPool(t.Context(), "3d6", Either, nil))
	if i, ok := pool.sets[0].roll.Read("6 1 3"); !ok || pool.sets[0].roll.TextOf(i) != "1 3 6" {
		t.Errorf("6 1 3 was read as %q", pool.sets[0].roll.TextOf(i))
	}
}

func TestNoDummies(t *testing.T) {
	simtest.NoDummies(t, Game, map[string]simtest.Change{
		"roll":    {To: "1d4"},
		"dialect": {Base: "roll=2d6r<2 dialect=roll20"},
	})
}

// Any text is refused or played. What is listed adds up to 1, and holds every total that throwing the dice gives.
func FuzzRead(f *testing.F) {
	for _, text := range []string{
		"4d6kh3", "{1d8!!,1d6!!}kh1+2", "5d10x10cs>=8df=1", "2d{-2,0,1}ro<0!p", "floor((1d4)d6/2.5)%3", "{3d6+2dF-1}dl1>2f1",
		"/r [[max(d%,@a)]][fire] # x", "3d6rr1min2ms>4", "4d6xor1kh2sf<2", "abs(1d6-1d8)*ceil(9/1d4)",
	} {
		f.Add(text, false)
		f.Add(text, true)
	}
	f.Fuzz(func(t *testing.T, text string, foundry bool) {
		meaning, _, err := understand(text, map[bool]Dialect{false: Roll20, true: Foundry}[foundry], rules.Values{"a": rules.IntValue(3)})
		if err != nil {
			return
		}
		counted, err := newRoll(dice.NewBudget(MaxWork/100), meaning, "")
		if err != nil || counted.Totals() == nil {
			return
		}
		d := counted.Totals()
		byHand, refusal := newRoll(dice.Budget{}, meaning, "")
		all := 0.0
		for _, face := range d.Faces() {
			all += face.P
		}
		if !(math.Abs(all-1) < 1e-9) || d.Rest() > rules.MaxRest {
			t.Fatalf("the chances add up to %g, with the rest %g", all, d.Rest())
		}
		table := &rules.Table{Context: t.Context(), Roller: sim.NewDice(1, "fuzz", 0)}
		for i := 0; i < 20 && refusal == nil; i++ {
			if total, err := byHand.Total(table); err != nil || !d.Has(total) {
				t.Fatalf("the dice gave %d, %v, which is not listed", total, err)
			}
		}
	})
}

func BenchmarkList(b *testing.B) {
	for _, text := range []string{"4d6kh3", "100d10kh10", "200d6", "200d6dl1", "100d100kh50", "10d10!dl2", "100d6!", "1000d100"} {
		b.Run(text, func(b *testing.B) {
			for b.Loop() {
				if _, err := Read(b.Context(), text, Either, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestListingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, "100d100kh50", Either, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestReadingAPoolCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ReadPool(ctx, "12d10", Either, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}
