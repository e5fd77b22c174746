package answers_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"portent/reports"
	"portent/reports/answers"
	"portent/reports/prose"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

func TestSentencesCarryTheirRoles(t *testing.T) {
	for line, want := range map[string][]prose.Role{
		"risk mage.cast":     {prose.Success, prose.Cost},
		"advise mage.ritual": {prose.Advice, prose.Gain},
	} {
		work := must[*analysis.Work](t)(question(t, line, scenarios.In(fstest.MapFS{})).Prepare(t.Context()))
		a := must[*analysis.Answer](t)(work.Answer(t.Context(), &sim.Runner{}, work.Scenarios[0]))
		r := must[*reports.Report](t)(answers.Report(a, reports.Options{}))
		for _, role := range want {
			if !slices.ContainsFunc(r.Sentences, func(s prose.Sentence) bool { return s.Role == role }) {
				t.Errorf("%s has no %s in %v", line, role, r.Sentences)
			}
		}
	}
}
