package randomtable_test

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/sim"
)

// answer plays a table, counting what an ask names.
func answer(t testing.TB, process *rules.Process, text string, engine sim.Engine) (sim.Estimate, error) {
	a, err := ask.Parse(text, process.Measures)
	if err != nil {
		return sim.Estimate{}, err
	}
	if a.Uncounted != nil {
		if process, err = process.Counting(slices.Compact(slices.Sorted(slices.Values(a.Uncounted)))); err != nil {
			t.Fatal(err)
		}
		if a, err = ask.Parse(text, process.Measures); err != nil {
			t.Fatal(err)
		}
	}
	result, err := new(sim.Runner).Run(t.Context(), sim.Job{Process: process, Asks: []*ask.Ask{a}, Engine: engine, Trials: 20_000, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return result.Answers[0], nil
}

// In playing.txt, a line of ===== parts the cases. Each has a title, lines of what is wanted, and then the table.
// "? ASK -> 1/4" is an answer, "? ASK -> !words" an error, "~ words" is said, and "= name=value" is a setting.
func TestTablesAsTheyArePlayed(t *testing.T) {
	data, err := os.ReadFile("testdata/playing.txt")
	if err != nil {
		t.Fatal(err)
	}
	for one := range strings.SplitSeq(string(data), "=====\n") {
		lines := strings.Split(one, "\n")
		end := 1 + slices.IndexFunc(lines[1:], func(line string) bool { return !strings.ContainsAny(line[:1], "?~=") })
		marked := func(mark string) (found []string) {
			for _, line := range lines[1:end] {
				if text, ok := strings.CutPrefix(line, mark); ok {
					found = append(found, text)
				}
			}
			return found
		}
		t.Run(lines[0], func(t *testing.T) {
			process, err := build(strings.Join(lines[end:], "\n"), marked("= ")...)
			if err != nil {
				t.Fatal(err)
			}
			for _, words := range marked("~ ") {
				if said := fmt.Sprint(process.Assumptions, process.Flaws); !strings.Contains(said, words) {
					t.Errorf("%q is not in %s", words, said)
				}
			}
			for _, line := range marked("? ") {
				text, want, _ := strings.Cut(line, " -> ")
				checkAnswer(t, process, text, want)
			}
		})
	}
}

func checkAnswer(t *testing.T, process *rules.Process, text, want string) {
	got, err := answer(t, process, text, sim.Exact)
	if words, refused := strings.CutPrefix(want, "!"); refused || err != nil {
		if !refused || err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s gave the error %v, want %s", text, err, want)
		}
		return
	}
	value, _ := spelling.ParseNumber(want)
	if math.Abs(got.Value-value) > 1e-9 {
		t.Errorf("%s is %v, want %s", text, got.Value, want)
	}
	played, err := answer(t, process, text, sim.Direct)
	if low, high := played.Bounds(1e-6); err != nil || value < low-1e-9 || value > high+1e-9 {
		t.Errorf("%s is simulated as %v (%v), want %s", text, played.Value, err, want)
	}
}

func TestWhatARowSaysIsPlayedOrNamed(t *testing.T) {
	const doubted, plain = "counts as a result", ""
	for text, want := range map[string]string{
		"Re-roll":                                                 "as a roll on the same table, where",
		"Roll Twice More on this table!":                          "as 2 rolls on the same table, where",
		"Roll again twice and combine the results":                "as 2 rolls on the same table, where",
		"Roll three times (ignore this result)":                   "as 3 rolls on the same table, with 6 rolled",
		"Roll twice, ignoring results of 5 or 6.":                 "with 5 and 6 rolled",
		"Roll twice, rerolling further 6s":                        "with 6 rolled",
		"Roll twice; ignore any results above 4":                  "with 5+ rolled",
		"Roll twice. Ignore this result if it comes up again.":    "as 2 rolls on the same table, with 6 rolled",
		"Roll twice and re-roll duplicates or further 6+ results": "with 6+, 6 and duplicates",
		"Roll twice, ignoring duplicate results":                  "with 6 and duplicates",
		"Roll 1d3 more times":                                     "as 1d3 rolls",
		"Roll 1d4 on this table":                                  "a roll of 1d4 on the same",
		"Gold, and roll again":                                    `as "Gold" and a roll`,
		"Two omens (roll twice, ignoring 6)":                      `as "Two omens" and 2 rolls`,
		"Panic. Roll twice on this table. Gain 1 Stress.":         `as "Panic. Gain 1 Stress" and 2 rolls`,
		"Roll on the Gems table":                                  "as a roll on “Gems (d2)”",
		"Roll twice on Gems and once on this table":               "as 2 rolls on “Gems (d2)” and a roll on the same",
		"Roll on Gems, then roll again":                           "as a roll on “Gems (d2)” and a roll on the same",
		"Roll on [that](#gems-d2) twice":                          "as 2 rolls on “Gems (d2)”",
		"See [[#Gems]]":                                           "as a roll on “Gems (d2)”",
		"Roll twice and take the higher":                          doubted,
		"Roll twice. Choose one.":                                 doubted,
		"If it is night, roll again":                              doubted,
		"You may roll again":                                      doubted,
		"Roll again with +2":                                      doubted,
		"Roll again and double the number":                        doubted,
		"Roll 1000 times":                                         doubted,
		"Roll on this table at the start of each turn":            doubted,
		"Roll on the Curses table":                                doubted,
		"`dice: [[Other#^curses]]`":                               doubted,
		"Two rolls":                                               doubted,
		"A troll on a table":                                      plain,
		"Roll 1d6 for damage":                                     plain,
		"A [rope](gear.md#rope)":                                  plain,
	} {
		process, err := build("# Loot\n\n|d6|Loot|\n|-|-|\n|1-5|Salt|\n|6|"+text+"|\n\n# Gems (d2)\n\n|d2|Gem|\n|-|-|\n|1-2|Opal|\n", "heading=Loot")
		if err != nil {
			t.Fatal(err)
		}
		said := fmt.Sprint(process.Assumptions, process.Flaws)
		if !strings.Contains(said, want) || want == plain && said != "[] []" || want != doubted && process.Flaws != nil {
			t.Errorf("%q gave %s, want %q", text, said, want)
		}
	}
}

// inclusion is the chance that a row is among so many that are drawn by weight with no duplicates.
func inclusion(weights []float64, row, draws int) (chance float64) {
	sum := 0.0
	for _, w := range weights {
		sum += w
	}
	for i, w := range weights {
		if draws > 0 && w > 0 && i == row {
			chance += w / sum
		} else if draws > 0 && w > 0 {
			rest := slices.Clone(weights)
			rest[i] = 0
			chance += w / sum * inclusion(rest, row, draws-1)
		}
	}
	return chance
}

func TestWhatStandsAgreesWithClosedForms(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		widths := rapid.SliceOfN(rapid.IntRange(1, 3), 4, 7).Draw(r, "widths")
		times := rapid.IntRange(1, 3).Draw(r, "times")
		rider := rapid.SampledFrom([]string{"", " ignoring this result", " ignoring duplicates"}).Draw(r, "rider")
		text, sides := "", 1
		for i, width := range widths {
			text, sides = text+fmt.Sprintf("%d-%d,r%d\n", sides, sides+width-1, i), sides+width
		}
		process, err := build(fmt.Sprintf("d%d,Result\n%s%[1]d,Roll %[3]d times%s\n", sides, text, times, rider))
		if err != nil {
			r.Fatal(err)
		}
		standing, err := process.Standing(t.Context())
		if err != nil || len(standing) != len(widths) {
			r.Fatal(standing, err)
		}
		n, k := float64(sides), float64(times)
		for i, got := range standing {
			w := float64(widths[i])
			chance, mean := w/n+(1-math.Pow(1-w/(n-1), k))/n, w/n+k*w/(n-1)/n
			if rider == "" {
				missed := 0.0
				for range 2000 {
					missed = (n - 1 - w + math.Pow(missed, k)) / n
				}
				chance, mean = 1-missed, w/(n-k)
			} else if strings.HasSuffix(rider, "duplicates") {
				chance = w/n + inclusion(generic.Map(widths, func(w int) float64 { return float64(w) }), i, times)/n
				mean = chance
			}
			if math.Abs(got.Chance-chance) > 1e-12 || math.Abs(got.Mean-mean) > 1e-12 {
				r.Fatalf("row %d stands as %+v, want the chance %v and the mean %v", i, got, chance, mean)
			}
		}
	})
}
