package answers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"portent/reports"
	"portent/reports/answers"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// hinting gives every hint, at the length that a terminal does.
var hinting = reports.Voice{Typed: true, Hint: func(reports.Hint, string) string { return "this tells the rest" }}

// holdsItsPromise checks that a glance is short, and tells every disaster that is not remote and every fatal one at all,
// unless a graver one is as likely.
func holdsItsPromise(t *testing.T, q analysis.Question) {
	work, err := q.Prepare(t.Context())
	if err != nil {
		t.Skip("the settings do not go together: ", err)
	}
	a, err := work.Answer(t.Context(), &sim.Runner{}, work.Scenarios[0])
	if err != nil {
		t.Skip("the settings do not go together: ", err)
	}
	r := must[*reports.Report](t)(answers.Report(a, reports.Options{Glance: true, Voice: hinting}))
	r.Tables = nil
	var printed strings.Builder
	generic.MustDo(r.Write(&printed, table.Text))
	most := map[analysis.Command]int{analysis.Risk: answers.RiskWords, analysis.Advise: answers.AdviceWords}[q.Command]
	if n := english.Words(printed.String()); n > most {
		t.Errorf("%d words:\n%s", n, &printed)
	}
	if a.Scenario.Size() > 1 {
		return
	}
	text, dangers := strings.ToLower(strings.Join(strings.Fields(printed.String()), " ")), analysis.Dangers(a.Mechanic(0), a.Results[0])
	named := func(d analysis.Danger) bool {
		return strings.Contains(text, strings.ToLower(d.Title)) || d.Short != "" && strings.Contains(text, d.Short)
	}
	for i, d := range dangers {
		regretted := d.Concern() == analysis.Fatal && d.Possible() || d.Dire && d.Chance.Value >= analysis.RemoteChance
		implied := slices.ContainsFunc(dangers[:i], func(graver analysis.Danger) bool { return named(graver) && graver.Chance.Value >= d.Chance.Value-1e-12 })
		if regretted && !named(d) && !implied {
			t.Errorf("%s (%v) is left out:\n%s", d.Title, d.Chance.Value, &printed)
		}
		if d.Concern() == analysis.Likely && !named(d) && !implied && !strings.Contains(text, "more danger") {
			t.Errorf("%s (%v) is cut in silence:\n%s", d.Title, d.Chance.Value, &printed)
		}
	}
}

func TestAGlanceIsShortAndLeavesOutNothingGrave(t *testing.T) {
	const quick = " engine:direct trials:20"
	folder := scenarios.In(fstest.MapFS{})
	lines := []string{ // these are solved, so they have remote dangers and best play
		"divineblood.focus difficulty=20 fate=1", "divineblood.high_magic difficulty=12", "divineblood.defend attacker=8",
		"ritecard.cast dice=4", "mage.ritual arete=4 casting=vulgar successes=10 paradox_pool=15", "scion.roll dominion=true complication=3",
		"ritecard.day", "scion.scene", "mage.attack defense=reflect", "divineblood.ritual difficulty=15 circle=5", "divineblood.attack fate=2",
	}
	for _, shipped := range scenarios.Library() {
		lines = append(lines, shipped.Name+quick)
	}
	for _, m := range catalog.Mechanics() {
		lines = append(lines, m.Name+quick)
		for _, p := range m.Params {
			if usual := int(p.Default.Float()); p.Main && p.Kind == rules.Int {
				lines = append(lines, fmt.Sprintf("%s %s=%d%s", m.Name, p.Name, min(p.Max, usual+12), quick))
			}
		}
	}
	for _, line := range lines {
		commands := []string{"risk ", "advise "}
		if strings.HasSuffix(line, quick) { // simulated advice is learned, which is slow
			commands = commands[:1]
		}
		for _, command := range commands {
			t.Run(command+line, func(t *testing.T) {
				t.Parallel()
				q := question(t, command+line, folder)
				q.OddsOnly = strings.HasSuffix(line, quick) && strings.Contains(strings.TrimSuffix(line, quick), "=")
				holdsItsPromise(t, q)
			})
		}
	}
}
