package reports

import (
	"context"
	"strings"
	"testing"

	"portent/reports/prose"
	"portent/reports/table"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

func reportOf(t *testing.T, text string) *Report {
	t.Helper()
	draft, err := scenarios.Parse("test.yaml", text, nil)
	if err != nil {
		t.Fatal(err)
	}
	s, err := draft.Resolve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	a, err := analysis.Play(context.Background(), &sim.Runner{}, s)
	if err != nil {
		t.Fatal(err)
	}
	r, err := Of(a.Study, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// The figures are counts out of 36, or out of the faces of one die.
func TestAnAuthorsTables(t *testing.T) {
	const (
		two   = "params: {roll: 2d6}\n"
		swept = "params: {roll: 'd@sides + @plus'}\nsweep: {sides: [4, 8], plus: [0, 1]}\n"
		rival = "params: {roll: 'd4 + @plus'}\nsweep: {plus: [0, 1]}\nvariants: {big: {roll: 'd8 + @plus'}}\n"
	)
	for text, want := range map[string]string{
		two + "tables: {table: total, bands: [..6, 7-9, 10+], digits: 3, drop: [or more]}":                             "Total,Chance;6 or less,41.667%;7–9,41.667%;10+,16.667%",
		two + "tables: {table: total, bands: [2..10], at_least: true, odds: only, names: {12: Boxcars, chance: Odds}}": "Total,Odds;2+,100%;11+,1 in 12;Boxcars,1 in 36",
		two + "tables: {figure: [total == 12, {ask: total, title: Mean}], digits: 0}":                                  "Figure,Value,Odds;Total = 12,3%,1 in 36;Mean,7,",
		swept + "tables: {figure: total >= 4, across: sides, names: {sides: Die, sides=4: d4}}":                        "plus,d4,Die 8;0,25.0%,62.5%;1,50.0%,75.0%",
		swept + "tables: {table: total, at: {plus: 0}, bands: [1..3, 4+], drop: mean}":                                 "Total,sides 4,sides 8;1–3,75.0%,37.5%;4+,25.0%,62.5%",
		swept + "tables: {figure: total, across: figure, at: {sides: [8, 4], plus: 1}}":                                "sides,Mean;8,5.50;4,3.50",
		rival + "tables: {figure: total, names: {plain: small}}":                                                       "plus,small,big;0,2.50,4.50;1,3.50,5.50",
		rival + "ask: total\ntables: differences":                                                                      "plus,Mean;0,+2.00;1,+2.00",
	} {
		var b strings.Builder
		if err := table.Write(&b, table.CSV, reportOf(t, "mechanic: dice\n"+text).Tables[0].Printed()); err != nil {
			t.Fatal(err)
		}
		if got := strings.ReplaceAll(strings.TrimSpace(b.String()), "\n", ";"); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestProseFollowsTheNumbers(t *testing.T) {
	r := reportOf(t, `
mechanic: dice
params: {roll: "@{n}d6"}
sweep: {n: 1..2}
variants: {lucky: {roll: "@{n}d6+1"}}
text: |
  One die averages {total where n == 1}, or {total where n == 1 and variant == lucky}.
  Two give a 12 {total == 12 where n == 2 as odds}, and a 7 {total == 7 where n == 2 as whole}.

  A 13 comes {total == 13 where n == 2} of the time. {{Braces}} stay.`)
	want := "One die averages 3.50, or 4.50. Two give a 12 1 in 36, and a 7 17%.|A 13 comes 0% of the time. {Braces} stay."
	if got := strings.Join(r.Texts(prose.Author), "|"); got != want {
		t.Errorf("got %s", got)
	}
}

func TestDigitsNeverPassWhatTrialsSupport(t *testing.T) {
	r := reportOf(t, "mechanic: dice\nparams: {roll: 2d6}\nengine: simulate\ntrials: 20000\ntables: {figure: total >= 7, digits: 6}")
	if got := r.Tables[0].Rows[0][1].Text; got != "58%" && got != "59%" {
		t.Errorf("got %s", got)
	}
}
