package catalog_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"portent/reports"
	"portent/reports/answers"
	"portent/reports/prose"
	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// others lists a few values of a parameter besides its default: near ones, and the ends of its range.
func others(p rules.Param) []rules.Value {
	var values []rules.Value
	switch usual := int(p.Default.Float()); p.Kind {
	case rules.Int:
		for _, n := range slices.Compact([]int{max(p.Min, usual/2-6), min(p.Max, max(p.Min, usual)+1), min(p.Max, usual+12)}) {
			values = append(values, rules.IntValue(n))
		}
	case rules.Bool, rules.Enum:
		values = scenarios.Options(p)
	case rules.Chance:
		values = []rules.Value{rules.NumberValue(0.9)}
	default:
	}
	return slices.DeleteFunc(values, func(v rules.Value) bool { return v.String() == p.Default.String() })
}

// risk gives a mechanic's odds with one setting, or nil if that is refused.
func risk(t *testing.T, m *rules.Mechanic, engine scenarios.Engine, setting ...string) *analysis.Answer {
	t.Helper()
	settings, err := scenarios.ParseSettings(setting, nil)
	must(t, err)
	d := &scenarios.Draft{Loaded: m, Settings: settings, Engine: scenarios.Text{Text: string(engine)}, Trials: scenarios.Text{Text: "200"}}
	if _, err := d.Resolve(t.Context()); err != nil {
		return nil
	}
	return answer(t, analysis.Question{Command: analysis.Risk, OddsOnly: true}, d)
}

func sameOdds(a, b *sim.Result) bool {
	return slices.EqualFunc(a.Measures, b.Measures, func(x, y sim.Distribution) bool {
		return slices.EqualFunc(x.Bins, y.Bins, func(p, q sim.Bin) bool { return p.Value == q.Value && math.Abs(p.Weight-q.Weight) < 1e-13 })
	})
}

func namesEachDanger(t *testing.T, a *analysis.Answer) {
	t.Helper()
	report, err := answers.Report(a, reports.Options{})
	must(t, err)
	process, err := a.Scenario.Point(0).Process(t.Context())
	must(t, err)
	for _, d := range a.Mechanic(0).DangersIn(process) {
		chance, asked := a.Results[0].Answer(d.Ask)
		if text := strings.Join(report.Texts(prose.Finding), " "); !asked || chance.Value > 0 && !strings.Contains(text, english.Capital(d.Title)+": ") {
			t.Errorf("%s: %q has a chance of %v, but the risk is: %s", report.Texts(prose.Setting)[0], d.Ask, chance.Value, text)
		}
	}
}

// byChance are settings that happen to change nothing at the defaults: a ritual is hopeless before it is that hard, and
// the usual roll reads alike on both sites.
var byChance = []string{"mage.ritual max_difficulty", "dice dialect", "table dialect"}

// Each setting is tried alone, at mild and at desperate values.
func TestRiskNamesEachDangerAndEachIdleSetting(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays thousands of settings")
	}
	for _, m := range catalog.Mechanics() {
		t.Run(m.Name, func(t *testing.T) {
			t.Parallel()
			usual := risk(t, m, scenarios.Auto)
			if usual == nil {
				t.Skip("it has a parameter with no default")
			}
			namesEachDanger(t, usual)
			engine := scenarios.Auto
			if usual.Results[0].Engine != sim.Exact {
				engine = scenarios.Direct
			}
			for _, p := range m.Params {
				unexplained := len(others(p)) > 0 && !slices.Contains(byChance, m.Name+" "+p.Name)
				for _, value := range others(p) {
					a := risk(t, m, engine, p.Name+"="+value.String())
					if a == nil {
						unexplained = false
						continue
					}
					namesEachDanger(t, a)
					solved := a.Results[0].Engine == sim.Exact && usual.Results[0].Engine == sim.Exact
					same := solved && sameOdds(a.Results[0], usual.Results[0])
					if a.Idle != nil && solved && !same {
						t.Errorf("%s=%s is said to have no effect, but has", p.Name, value)
					}
					unexplained = unexplained && same && a.Idle == nil
				}
				if unexplained {
					t.Errorf("%s has no effect, and the answer does not say so", p.Name)
				}
			}
		})
	}
}
