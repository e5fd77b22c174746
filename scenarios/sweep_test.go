package scenarios_test

import (
	"fmt"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// Each sweep is tried as a command line gives it, and as a list in a file. What follows ! is part of a refusal.
func TestSweepsAsPeopleTypeThem(t *testing.T) {
	for kind, cases := range map[rules.Kind]map[string]string{
		rules.Int: {
			"2..6 step 2": "[2 4 6]", "2..6 by 2": "[2 4 6]", "2-6 STEP 2": "[2 4 6]", "from 2 to 6 in steps of 2": "[2 4 6]", "2..6..2": "[2 4 6]",
			"2 through 4": "[2 3 4]", "2…4": "[2 3 4]", "−3–−1": "[-3 -2 -1]", "6 to 2 by -2": "[6 4 2]", "1,5, 7": "[1 5 7]", "100,200": "[100 200]",
			"500, 1,000": "!comma", "100..1,500": "!comma", "2 step 6": "!whole number", "2..6 step": "!whole number", "2..6 by 0.5": "!the step",
		},
		rules.Chance: {
			"10%-30% step 10%": "[0.1 0.2 0.3]", "10 % to 30 % by 0.1": "[0.1 0.2 0.3]", "0-50% by 25%": "[0 0.25 0.5]", "1/4..3/4..1/4": "[0.25 0.5 0.75]",
			"10%,20%": "[0.1 0.2]", "0,0.5,1": "[0 0.5 1]", "0.1,0.2": "[0.1 0.2]", "0, 5%": "[0 0.05]", "0,1/2": "[0 0.5]",
			"10% to 50%": "!needs a step", "10%-50% step 10": "!the step", "1-5% step 1%": "!one end only",
			"0,5%, 10%": "!comma", "0,5%,10%": "!comma", "10%, 0,5%": "!comma", "0,1": "!comma", "0..1 step 0,5": "!comma", "0,1..0,5..0,1": "!comma",
		},
		rules.Number: {"1,2,3": "[1 2 3]", "1,5, 2,25": "!comma", "1,5..3": "!comma", "1 to 2 step 0.5": "[1 1.5 2]", "1..2.5": "!needs a step"},
	} {
		m := *must(resolve("mechanic: dice", nil)).Mechanic()
		m.Params = append([]rules.Param{{Name: "x", Kind: kind, Min: -9999, Max: 9999}}, m.Params...)
		for text, want := range cases {
			typed := &scenarios.Draft{Settings: must(scenarios.ParseSettings([]string{"x=" + text}, nil))}
			for _, d := range []*scenarios.Draft{typed, must(scenarios.Parse("test.yaml", "mechanic: dice\nsweep: {x: ["+text+"]}", nil))} {
				d.Loaded = &m
				s, err := d.Resolve(t.Context())
				if words, refused := strings.CutPrefix(want, "!"); refused {
					if err == nil || !strings.Contains(err.Error(), words) || rules.Errors(err)[0].Param != "x" {
						t.Errorf("%s gave %v, want an error about %q", text, err, words)
					}
				} else if err != nil || fmt.Sprint(s.Axes[0].Values) != want {
					t.Errorf("%s gave %v, want %s", text, err, want)
				}
			}
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestProseIsDroppedOnlyIfWhatIsPlayedChanges(t *testing.T) {
	const file = "# Ten successes.\nmechanic: mage.ritual\nparams: {successes: 10}\nsweep: {arete: 2..4}\ncharts: [{kind: curve, title: Ten}]"
	for words, kept := range map[string]bool{
		"": true, "successes=10": true, "Successes=010 arete=2,3,4": true, "casting=coincidental": true,
		"successes=4": false, "arete=3": false, "arete=3..5": false, "casting=vulgar": false, "successes=10,11": false,
	} {
		d := must(scenarios.Parse("test.yaml", file, nil))
		for _, setting := range must(scenarios.ParseSettings(strings.Fields(words), nil)) {
			d.Set(setting)
		}
		if s := must(d.Resolve(t.Context())); (s.About != "") != kept || s.Charts[0].Title.Given() != kept {
			t.Errorf("with %q the prose is %q and the chart's title %q", words, s.About, s.Charts[0].Title)
		}
	}
	d := must(scenarios.Parse("test.yaml", file, nil))
	if d.After = scenarios.SplitList(scenarios.Text{Text: "roll"}); must(d.Resolve(t.Context())).About != "" {
		t.Error("the prose is kept after known results")
	}
}

func TestASignThatBeginsNoItemIsKept(t *testing.T) {
	s := must(resolve(`mechanic: mage.cast
variants:
  + fringe: {fringe: yes}
  -1 difficulty: {modifier: -1}
  – 2: {modifier: -2}
ask:
  – "success
    * 10
    + net"
  – net
    + 1
title: |
  – A list
`, nil))
	got := fmt.Sprintf("%q %q %q", generic.Map(s.Variants, (*scenarios.Variant).Label), s.Asks, s.Title)
	if want := `["plain" "+ fringe" "-1 difficulty" "– 2"] ["success * 10 + net" "net + 1"] "– A list"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
