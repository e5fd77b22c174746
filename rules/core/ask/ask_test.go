package ask

import (
	"math"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/core/limits"
)

var measures = []rules.Measure{
	{Name: "outcome", Labels: []rules.Label{{Name: "success", Success: true}, {Name: "near miss"}, {Name: "botch"}}},
	{Name: "row", Labels: []rules.Label{{Name: "none"}, {Name: "5-6"}, {Name: "7"}, {Name: "21+"}}},
	{Name: "paradox"},
	{Name: "wil_damage"},
	{Name: "ending", Labels: []rules.Label{{Name: "done"}, {Name: "7"}, {Name: "lost"}}},
	{Name: "morale", Labels: []rules.Label{{Name: "held"}, {Name: "lost"}}},
}

func parse(text string) (*Ask, error) {
	params := []rules.Param{
		{Name: "sphere"}, {Name: "paradox"}, {Name: "none"}, {Name: "difficulty"}, {Name: "max"}, {Name: "fringe", Kind: rules.Bool},
		{Name: "casting", Kind: rules.Enum, Options: []rules.Option{{Name: "quiet"}, {Name: "vulgar"}}},
	}
	return ParseAt(text, measures, params, rules.Values{
		"sphere": rules.IntValue(3), "paradox": rules.IntValue(99), "none": rules.IntValue(4), "fringe": rules.BoolValue(false),
		"casting": rules.TextValue("vulgar"),
	})
}

// It is a botch on row 7, with 6 Paradox and no damage.
var resolution = []float64{2, 2, 6, 0, 0, 0}

func TestAsks(t *testing.T) {
	for kind, asks := range map[Kind]map[string]float64{
		Chance: {
			"success": 0, "not success": 1, "paradox >= 6 and outcome == botch": 1, "Paradox ≥ 7 or Outcome = BOTCH": 1,
			"true or true and false": 1, "not paradox > 6 and false": 0, "row == 7": 1, "row > 5-6": 1, "21+ <= row": 0,
			"row in [none, 5–6]": 0, "paradox in [1, 4..6]": 1, "paradox not in [6]": 0, `outcome > "near miss"`: 1,
			"wil damage == 0": 1, "paradox * 0.1 == 0.6": 1, "wil_damage > 0 and paradox / wil_damage > 1": 0,
			"botch": 1, "not near miss and Botch": 1, "outcome is botch": 1, "outcome is not botch": 0, "row 21+": 0, "row 7": 1,
			"3 <= paradox <= 6": 1, "7 > paradox > 6": 0, "none < row <= 5-6": 0, "paradox 6+": 1, "paradox is 7+ or success": 0,
			"paradox 6 or less": 1, "paradox is at least 7": 0, "paradox == 5+1": 1, "paradox >= sphere": 1, "casting is vulgar and botch": 1,
			"fringe or botch and paradox == 2 * sphere": 1, "none": 0,
		},
		Mean: {
			"paradox": 6, "success * 10 - paradox": -6, "1 + 2 * 3 - 4 / 2 - 1": 4, "-(paradox > 1) * 3": -3, "paradox − 1": 5,
			"max(1, paradox, 2) + abs(min(-2, 0))": 8, "mean(paradox given row == 7)": 6, "paradox given not success": 6,
			"paradox + sphere * botch": 9, "none + 1": 5, "(mean(paradox))": 6,
		},
		Percentile: {"p95(paradox)": 6, "median(paradox + 1) given paradox": 7},
	} {
		for text, want := range asks {
			a, err := parse(text)
			if err != nil {
				t.Error(err)
				continue
			}
			if got, counts, err := a.Eval(resolution); got != want || !counts || err != nil || a.Kind != kind {
				t.Errorf("%s is %v (kind %d, counts %v, %v), want %v", text, got, a.Kind, counts, err, want)
			}
		}
	}
}

func TestBadAsksSayWhatWouldWork(t *testing.T) {
	for text, want := range map[string]string{
		"": "expected", "pardox": `did you mean "paradox"`, "lost": `"ending == lost" or "morale == lost"`, "row == 6": "none, 5-6, 7 or 21+",
		"row + 1": "has labels", "paradox == 1 or 2": "condition", "1 < paradox > 3": "chain only", "(paradox": ")",
		"p100(paradox)": "percentile", "paradox / mean(paradox)": "mean(paradox)", "paradox 3": "operator", "paradox in [6..2]": "rising",
		"mean(sd(paradox))": "inside another", "paradox given paradox > mean(paradox)": "after", "mean(paradox) > 1": "expect line",
		"difficulty": "no value", "sphre": `did you mean "sphere"`, "boch": `did you mean "botch"`, strings.Repeat("sd(1) + ", 7): "up to 6",
		strings.Repeat("(", limits.AskLength+1): "limit", "paradox / wil_damage": "divides by zero", "1 given 1 / wil_damage > 1": "divides by zero",
	} {
		a, err := parse(text)
		if err == nil {
			_, _, err = a.Eval(resolution)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gave %v, want a mention of %q", text, err, want)
		}
	}
}

func FuzzAsk(f *testing.F) {
	for _, seed := range []string{"p95(paradox given row >= 5-6)", `not outcome in ["near miss", botch]`, "21+ > row or -min(1e3, 2%) * (success)", "sd(paradox given botch) / mean(sphere) given 1 < paradox <= 6"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := parse(text)
		if err != nil {
			return
		}
		value, _, err := a.Eval(resolution)
		if err == nil && (math.IsNaN(value) || math.IsInf(value, 0) || a.Kind == Chance && value != 0 && value != 1) {
			t.Errorf("%q is %v", text, value)
		}
	})
}
