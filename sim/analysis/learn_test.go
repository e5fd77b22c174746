package analysis

import (
	"context"
	"math"
	"reflect"
	"testing"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/budget"
	"portent/rules/own/script"
	"portent/sim"
)

// Each turn, a die may be kept or paid for and rolled again. The habit always rolls again.
const rerolls = `
def start(p):
    return struct(turns = 4, total = 0)
def step(s, p):
    die = roll("1d6")
    if choose("Again?", ["yes", "no"]) == "yes":
        tally(paid = 1)
        die = roll("1d6")
    return done(total = s.total + die) if s.turns == 1 else struct(turns = s.turns - 1, total = s.total + die)`

func learnerJob(t *testing.T, source, aim string) (sim.Job, *ask.Ask) {
	process := must[*rules.Process](t)(must[*rules.Mechanic](t)(script.Load(t.Context(), nil, "test.star", []byte(source))).Process(t.Context(), nil))
	a := must[*ask.Ask](t)(ask.ParseAt(aim, process.Measures, nil, nil))
	return sim.Job{Process: process, Asks: []*ask.Ask{a}, Engine: sim.Exact, Work: budget.Usual / 32}, a
}

func TestLearnedPlayNearsBestPlay(t *testing.T) {
	for aim, minimize := range map[string]bool{"total - paid": false, "total >= 16 and paid <= 1": false, "total >= 12": true} {
		job, a := learnerJob(t, rerolls, aim)
		var best float64
		must[bool](t)(new(sim.Runner).Decide(t.Context(), job, sim.Aim{Ask: a, Minimize: minimize}, func(plan *sim.Plan) error {
			best = math.Abs(plan.Value())
			own := job
			own.Process = must[*sim.Policy](t)(plan.Policy(t.Context())).Playing(job.Process)
			played := must[*sim.Result](t)(new(sim.Runner).Run(t.Context(), own))
			if got := played.Answers[0].Value; math.Abs(got-best) > 1e-9 {
				t.Errorf("%s: the plan is worth %v, but %v as a policy", aim, best, got)
			}
			return nil
		}))
		learned := must[*sim.Learned](t)(new(sim.Runner).Learn(t.Context(), job, sim.Aim{Ask: a, Minimize: minimize}))
		habit := learned.Habit.Answers[0].Value
		if closed := (learned.Result.Answers[0].Value - habit) / (best - habit); closed < 0.9 || closed > 1+1e-9 {
			t.Errorf("%s: learning closes %v of the gap from %v to %v", aim, closed, habit, best)
		}
	}
}

func TestLearningIsTheSameOnAnyCores(t *testing.T) {
	job, a := learnerJob(t, rerolls, "total - paid")
	job.Work /= 4
	reviews := map[int][]float64{}
	for _, cores := range []int{1, 5} {
		learned := must[*sim.Learned](t)((&sim.Runner{Workers: cores}).Learn(t.Context(), job, sim.Aim{Ask: a}))
		for _, c := range must[*sim.Review](t)(learned.Review(t.Context(), nil)).Cases {
			reviews[cores] = append(reviews[cores], c.Losses...)
		}
	}
	if len(reviews[1]) == 0 || !reflect.DeepEqual(reviews[1], reviews[5]) {
		t.Error("what was learned depends on the cores")
	}
}

// The coin is tossed after the call, so no play can beat the habit.
func TestLearningKeepsAHabitThatItCannotBeat(t *testing.T) {
	job, a := learnerJob(t, "def step(s, p):\n    return done(right = int(choose('Call?', [1, 2]) == roll('1d2')))", "right")
	job.Engine, job.Trials = sim.Simulate, 10_000
	if learned := must[*sim.Learned](t)(new(sim.Runner).Learn(t.Context(), job, sim.Aim{Ask: a})); learned.Policy != nil || learned.Result != learned.Habit {
		t.Errorf("it claims %+v", learned.Result.Answers[0])
	}
}

// A rule from learned play is scored on trials, and must earn that when it is solved as it is printed.
func TestALearnedRuleIsWorthWhatItClaims(t *testing.T) {
	job, a := learnerJob(t, rerolls, "total - paid")
	trials := job
	trials.Engine, trials.Trials = sim.Simulate, 5000
	learned := must[*sim.Learned](t)(new(sim.Runner).Learn(t.Context(), trials, sim.Aim{Ask: a}))
	advice := &adviser{PointAdvice: &PointAdvice{Value: a.Text, Advised: learned.Result, Habit: learned.Habit}}
	advice.Rule = must[*Rule](t)(advice.findRule(t.Context(), learned, learned.Habit))
	if err := advice.weighRule(t.Context()); err != nil {
		t.Fatal(err)
	}
	rule := advice.Rule
	if rule == nil || rule.Within <= 0 || rule.Kept+rule.Within < 0.95 {
		t.Fatalf("the rule is %+v", rule)
	}
	job.Process = (&sim.Policy{New: func() sim.Decider { return following(rule.Lines) }}).Playing(job.Process)
	got := must[*sim.Result](t)(new(sim.Runner).Run(t.Context(), job)).Answers[0].Value
	if low, high := rule.Result.Answers[0].Bounds(1e-4); got < low || got > high {
		t.Errorf("it earns %v, but claims %v to %v", got, low, high)
	}
}

// A partialGuide has not looked where any other play goes.
type partialGuide struct{ sim.Guide }

func (partialGuide) Instead(context.Context, sim.Decider) (*sim.Result, error) {
	return nil, sim.ErrTooLarge
}

func TestARuleThatLeavesThePlansGraphIsSolvedApart(t *testing.T) {
	own, value := learnerJob(t, rerolls, "total - paid")
	a := &adviser{&PointAdvice{Value: value.Text}, &runner{cores: new(sim.Runner)}, job{Job: own}}
	var within *Rule
	must[bool](t)(a.r.cores.Decide(t.Context(), own, sim.Aim{Ask: value}, func(plan *sim.Plan) (err error) {
		a.Advised, a.Habit = must[*sim.Result](t)(plan.Result(t.Context())), must[*sim.Result](t)(plan.Habit(t.Context()))
		within = must[*Rule](t)(a.findRule(t.Context(), plan, a.Habit))
		a.Rule, err = a.findRule(t.Context(), partialGuide{plan}, a.Habit)
		return err
	}))
	if err := a.weighRule(t.Context()); err != nil || a.Rule == nil {
		t.Fatal(a.Rule, err)
	}
	if got, want := a.ValueOf(a.Rule.Result).Value, a.ValueOf(within.Result).Value; math.Abs(got-want) > 1e-9 || a.Rule.Kept < 0.9 {
		t.Errorf("it earns %v and keeps %v, but earns %v within the graph", got, a.Rule.Kept, want)
	}
}
