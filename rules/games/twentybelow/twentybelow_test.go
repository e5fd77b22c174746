package twentybelow

import (
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/core/replay"
	"portent/sim"
	"portent/sim/simtest"
)

func TestKnownAnswers(t *testing.T) { simtest.KnownAnswers(t, Game, "testdata/reference.json") }

func build(t testing.TB, m *rules.Mechanic, values rules.Values) *rules.Process {
	t.Helper()
	process, err := m.Process(t.Context(), values)
	if err != nil {
		t.Fatal(err)
	}
	return process
}

// replay plays known results, and gives the measures by name if they end the resolution.
func replayed(t *testing.T, m *rules.Mechanic, settings string, known ...string) (*replay.Position, map[string]int) {
	t.Helper()
	at, err := replay.Through(t.Context(), build(t, m, simtest.Values(t, m, settings)), known)
	if err != nil {
		t.Fatal(err)
	}
	measures := map[string]int{}
	for i, value := range at.Result {
		measures[m.Measures[i].Name] = value
	}
	return at, measures
}

func TestTwentyFailsEvenTheEasiestRoll(t *testing.T) {
	simtest.Solve(t, Roll, "element=10 difficulty=10").Want("success", 0.99)
	simtest.Solve(t, Roll, "element=1 difficulty=0").Want("success", 0.01)
}

func TestTypedDice(t *testing.T) {
	if _, got := replayed(t, Roll, "edge=advantage", "9 1 4"); got["total"] != 5 || got["lucky"] != 1 {
		t.Errorf("9, 1 and 4 with Advantage gave %v", got)
	}
	if _, got := replayed(t, Exertion, "units=6", "10", "pass", "9 4"); got["exhausted"] != 1 {
		t.Errorf("two passes and 13 against 8 gave %v", got)
	}
}

func TestExertionFromExhausted(t *testing.T) {
	// The higher two of 3d10 are 10 or less in 215 ways.
	simtest.Solve(t, Exertion, "units=4 exhausted=4").Want("success", 0.215)
	simtest.Solve(t, Exertion, "stamina=10 units=4").Want("lasted", 4)
}

func TestGiftCheckHasNoCriticals(t *testing.T) {
	simtest.Solve(t, Gifts, "element=1 cost=8").Want("failed", 1) // 2d10 against 1 Ki
	simtest.Solve(t, Gifts, "element=1 cost=9 exhausted=4").Want("uses", 0)
}

// A user must be able to type back any result that a trace tells.
func TestTracesReplay(t *testing.T) {
	for _, m := range Game.Mechanics {
		settings := map[*rules.Mechanic]string{Kotodama: "magnitude=9", Fight: "fights=2", Tide: "days=2"}[m]
		process := build(t, m, simtest.Values(t, m, settings))
		for seed := range uint64(5) {
			told := &teller{Roller: sim.NewDice(seed, m.Name, 0)}
			machine, table := process.New(), process.NewTable(t.Context(), told, nil)
			for status := rules.Next; status == rules.Next; {
				status = machine.Step(table)
			}
			// The last word may leave a choice or two still to be made.
			if at, _ := replayed(t, m, settings, told.words...); at.Due == nil && !slices.Equal(at.Result, table.Result) {
				t.Errorf("%s after %q gave %v, want %v", m.Name, told.words, at.Result, table.Result)
			}
		}
	}
}

type teller struct {
	rules.Roller
	words []string
}

func (t *teller) Roll(r *rules.Roll) int {
	event := rules.Event{Roll: r, Value: t.Roller.Roll(r)}
	if !event.Foregone() {
		t.words = append(t.words, event.Word())
	}
	return event.Value
}

func TestRefusals(t *testing.T) {
	for _, m := range []*rules.Mechanic{Kotodama, Fight, Tide} {
		simtest.Refused(t, m, "stamina=1 tokens=5", "at most 4")
	}
	simtest.Refused(t, Fight, "element=5 ki=14", "at most 13")
	simtest.Refused(t, Fight, "bracket=fast exhausted=3", "no Fast actions")
	simtest.Refused(t, Tide, "characters=2 follow=3", "size of the party")
}

func TestNoDummies(t *testing.T) {
	hints := map[string]simtest.Change{
		"unseen":     {Base: "plausibility=shout"},
		"thin_place": {Base: "magnitude=3"},
		"kind":       {Base: "round_limit=2 preserve=never"},
	}
	// Small cases are solved at once.
	for _, small := range []struct {
		mechanic    *rules.Mechanic
		base, names string
	}{
		{Kotodama, "magnitude=9", "casters within scenes beats milestone rolls nature flaw award disadvantage"},
		{Fight, "round_limit=1 fights=2 ki=4 tokens=0 klotho=1 foe_levels=3", "ki health wall attack dice ferocity bracket foe_levels " +
			"foe_wall foe_attack foe_dice foe_attacks foe_bracket preserve infuse hasten round_limit fights rest mend"},
		{Fight, "round_limit=1 ki=0", "refill"},
		{Tide, quiet + "characters=2 tokens=6 gm_tokens=9 pooled=0.5 claim=0.5 corruption=0.5 twist=0.5 gm_claim=0.5 harden=0.5",
			"days characters follow trigger claim claim_cost corruption reserve pooled pooled_cost burn_cost gm_tokens " +
				"twist twist_cost gm_claim gm_claim_cost harden hardening"},
	} {
		for name := range strings.FieldsSeq(small.names) {
			hints[name] = simtest.Change{Mechanic: small.mechanic, Base: small.base}
		}
	}
	hints["party"] = simtest.Change{Base: quiet, Rows: party(t, "tokens=3")}
	simtest.NoDummies(t, Game, hints)
}

func TestIdleSettings(t *testing.T) {
	simtest.IdleIsTrue(t, Kotodama, "magnitude=2", "magnitude=4 stamina=0", "magnitude=4 rolls=0")
	simtest.IdleIsTrue(t, Fight, "round_limit=2 ordinary=true", "round_limit=2 ki=2 infuse=never bracket=fast")
	simtest.Idle(t, Fight, "rest=night", "rest")
	simtest.Idle(t, Exertion, "units=3", "water")
	simtest.Idle(t, Tide, "twist=0", "twist_cost")
}
