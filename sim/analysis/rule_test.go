package analysis

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/own/script"
	"portent/sim"
)

// A follower plays by a rule's words, as a reader would, with no use of the graph that it was found in.
type follower struct {
	rule    *Rule
	machine rules.Machine
	random  *rand.Rand
	at      sim.Case
}

func (f *follower) Roll(r *rules.Roll) int {
	left, faces := f.random.Float64(), r.Dist.Faces()
	for ; len(faces) > 1 && left >= faces[0].P; faces = faces[1:] {
		left -= faces[0].P
	}
	f.at.Before = append(f.at.Before, rules.Event{Roll: r, Value: faces[0].Value})
	return faces[0].Value
}

func (f *follower) Choose(c *rules.Choice, option int) int {
	facts := f.at.Known()
	fails := func(c Condition) bool {
		return !slices.ContainsFunc(facts, func(fact rules.Fact) bool { return slices.Contains(c.Values, fact) })
	}
	for _, line := range slices.Backward(f.rule.Lines) {
		if i := slices.Index(c.Options, line.Option); line.Choice == c.Name && i >= 0 && !slices.ContainsFunc(line.Conditions, fails) {
			option = i
		}
	}
	f.at.Before = append(f.at.Before, rules.Event{Choice: c, Value: option})
	return option
}

// The second script has a loop, since a 1 changes nothing.
func TestARuleIsWorthWhatItClaims(t *testing.T) {
	const pig = `
def start(p):
    return struct(bank = 0, turns = 4)
def step(s, p):
    if s.turns == 0 or choose("Go on?", ["stop", "roll"]) == "stop":
        return done(score = s.bank)
    low, high = faces("2d6")
    if high < 5 and choose("Raise it?", [False, True]):
        low, high = roll("1d4"), 6
    if low == 1:
        return ON_A_ONE
    return done(score = 0) if low == high else struct(bank = s.bank + high, turns = s.turns - 1)`
	for _, onOne := range []string{"done(score = 0)", "s"} {
		source := strings.Replace(pig, "ON_A_ONE", onOne, 1)
		c := answer(t, Question{Command: Advise}, "mechanic: x", source).Advice.Points[0]
		if c.Rule == nil || len(c.Rule.Lines) > MaxRuleLines || c.Rule.Kept < 0.95 || c.Rule.Kept > 1+1e-9 {
			t.Fatalf("the rule is %+v", c.Rule)
		}
		process := must[*rules.Process](t)(must[*rules.Mechanic](t)(script.Load(t.Context(), nil, "test.star", []byte(source))).Process(t.Context(), nil))
		f := &follower{rule: c.Rule, machine: process.New(), random: rand.New(rand.NewPCG(1, 2))}
		const trials = 20_000
		sum, table := 0, process.NewTable(t.Context(), f, f)
		for range trials {
			f.machine.Load(0)
			for status := rules.Next; status != rules.Done; status = f.machine.Step(table) {
				f.at = sim.Case{Facts: f.machine.Facts()}
			}
			sum += table.Result[0]
		}
		claimed, _ := c.Rule.Result.Answer(c.Value)
		if got := float64(sum) / trials; math.Abs(got-claimed.Value) > 4*claimed.SD/math.Sqrt(trials) {
			t.Errorf("following %+v gives %v, but it claims %v", c.Rule.Lines, got, claimed.Value)
		}
	}
}
