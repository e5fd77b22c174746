package sequence_test

import (
	"math"
	"strings"
	"testing"

	"portent/sim/analysis"
)

// A cast with one die succeeds 6 times in 10, and botches once. swing.star hits half the time, for 1 or 2.
func TestWhatWorksMeans(t *testing.T) {
	const cast = "mechanic: mage.cast"
	for steps, want := range map[string]float64{
		"{CAST, times: 2}":                                                        0.36,
		"{CAST, times: 3, if: wins == 0}":                                         1 - 0.064,
		"{CAST, name: a, times: 3, if: not a.success}":                            1 - 0.064,
		"{CAST, name: a, times: 3, if: a.outcome != success}":                     1 - 0.064,
		"{CAST, times: 9, if: wins == 0 and castings < 2}":                        1 - 0.16,
		"{CAST, name: a, times: 2, if: 'a.outcome in [not_played, failure]'}":     0.6 + 0.3*0.6,
		"{CAST, times: 3, if: wins < 2}":                                          0.216 + 3*0.36*0.4,
		"{CAST, times: 3, if: wins < 2 and castings < 2}":                         0.36,
		"{CAST, times: 3, if: success}":                                           0.216,
		"{CAST, times: 3, if: wins == castings}":                                  0.216,
		"{CAST, times: 9, if: castings < 2}":                                      0.36,
		"{CAST}, {CAST, if: wins == 0}":                                           1 - 0.16,
		"{CAST}, {CAST, if: not success}":                                         1 - 0.16,
		"{CAST}, {CAST, name: a}, {CAST, if: a.outcome != success}":               0.6 * (1 - 0.16),
		"{CAST, name: a}, {CAST, if: a.success, times: 2}":                        0.216,
		"{CAST, name: a}, {CAST, if: a.outcome == botch}":                         0.6,
		"{CAST, name: a}, {mechanic: leak.star, if: not a.success}":               0.6,
		"{CAST, times: 2, if: wins == 0}, {CAST, times: 2, if: wins == 1}":        0.84 * 0.84,
		"{CAST, times: 2, if: wins == 0}, {CAST}":                                 0.84 * 0.6,
		"{mechanic: swing.star, times: 2, if: damage < 2}, {mechanic: leak.star}": 0.25 + 0.25*0.5 + 0.5*0.25,
	} {
		wantWorks(t, "params: {arete: 1}\nsequence: ["+strings.ReplaceAll(steps, "CAST", cast)+"]", want)
	}
}

func TestADudThatEndsTheTriesDoesNotWork(t *testing.T) {
	const attack = "{mechanic: divineblood.attack, weapon: 2, target_armor: 4"
	lone := answer(t, analysis.Risk, "sequence: ["+attack+"}]")
	_, works, _ := analysis.Works(lone.Mechanic(0), lone.Results[0])
	if hits, _ := lone.Results[0].Answer("success"); hits.Value < works.Value+0.01 {
		t.Fatal("the attack has no duds")
	}
	wantWorks(t, "sequence: ["+attack+", if: wins == 0}]", works.Value)
}

func wantWorks(t *testing.T, yaml string, want float64) {
	t.Helper()
	if !strings.Contains(yaml, "mage.cast") {
		yaml = strings.TrimPrefix(yaml, "params: {arete: 1}\n")
	}
	a := answer(t, analysis.Risk, yaml)
	if _, e, _ := analysis.Works(a.Mechanic(0), a.Results[0]); math.Abs(e.Value-want) > 1e-9 {
		t.Errorf("%s\nworks %v of the time, want %v", yaml, e.Value, want)
	}
	if first, _ := a.Results[0].Answer(a.Figures[0].Ask); math.Abs(first.Value-want) > 1e-9 {
		t.Errorf("%s\nleads with %v, want %v", yaml, first.Value, want)
	}
}

func TestAdviceAimsAtWhatWorks(t *testing.T) {
	wantValue(t, "sequence: [{mechanic: dare.star, times: 3, if: wins == 0}]", 8.75)
	wantValue(t, "sequence: [{mechanic: dare.star, times: 3}]\nworks: wins >= 2", 5)
	wantValue(t, "sequence: [{mechanic: leak.star, times: 2}]\nworks: hp >= 0", 7.5)
}

func TestAFileSaysWhatWorks(t *testing.T) {
	const yaml = "params: {arete: 1}\nsequence: [{mechanic: mage.cast, times: 2}, {mechanic: mage.cast, name: last}]\nworks: "
	wantWorks(t, yaml+"wins >= 1", 1-0.064)
	wantWorks(t, yaml+"last.success", 0.6)
	wantWorks(t, yaml+"wins > arete", 0.216+3*0.36*0.4)

	d, err := read(yaml + "wins >= 1")
	if err != nil {
		t.Fatal(err)
	}
	s, err := d.Resolve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	wantWorks(t, s.File(), 1-0.064)
}
