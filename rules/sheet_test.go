package rules_test

import (
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/core/replay"
)

// A stepFunc is a rule whose state counts its steps.
type stepFunc func(steps int, t *rules.Table) rules.Status

func (stepFunc) Start() int                                 { return 0 }
func (f stepFunc) Step(s *int, t *rules.Table) rules.Status { *s++; return f(*s, t) }

func (f stepFunc) process() *rules.Process {
	p := rules.NewProcess[int](f)
	p.Measures = []rules.Measure{{Name: "last"}, {Name: "sum", Tally: true}, {Name: "steps"}}
	return p
}

func TestTalliesSurviveAReplay(t *testing.T) {
	d6 := &rules.Roll{Dist: rules.Die(6)}
	process := stepFunc(func(steps int, t *rules.Table) rules.Status {
		t.Add("sum", 10)
		die := t.Roll(d6)
		if t.Add("sum", die); steps < 3 {
			return rules.Next
		}
		t.Set("steps", steps)
		t.Set("last", die)
		return t.End()
	}).process()
	begun, err := replay.Through(t.Context(), process, []string{"4"})
	if err != nil {
		t.Fatal(err)
	}
	if at, err := replay.Through(t.Context(), begun.Rest, []string{"2", "1"}); err != nil || !slices.Equal(at.Result, []int{1, 37, 3}) {
		t.Errorf("got %v, %v", at, err)
	}
}

func TestMisusedMeasuresAreNamed(t *testing.T) {
	for want, misuse := range map[string]func(*rules.Table){
		`no measure "lst"; did you mean "last"?`: func(t *rules.Table) { t.Set("lst", 1) },
		`without setting "steps"`:                func(t *rules.Table) { t.Set("last", 1); t.Set("last", 2) },
		`sets "sum"`:                             func(t *rules.Table) { t.Set("sum", 1) },
		`adds to "last"`:                         func(t *rules.Table) { t.Add("last", 1) },
	} {
		_, err := replay.Through(t.Context(), stepFunc(func(_ int, t *rules.Table) rules.Status { misuse(t); return t.End() }).process(), nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheLastValueSetStandsInAnyOrder(t *testing.T) {
	table := stepFunc(nil).process().NewTable(t.Context(), nil, nil)
	for _, names := range [][]string{{"steps", "last", "steps"}, {"steps", "last"}, {"last", "steps", "last"}, {"last", "last", "steps"}} {
		want := make([]int, 3)
		for i, name := range names {
			table.Set(name, i+1)
			want[2*rules.Count(name == "steps")] = i + 1
		}
		if table.End(); table.Err != nil || !slices.Equal(table.Result, want) {
			t.Errorf("setting %q gives %v, %v; want %v", names, table.Result, table.Err, want)
		}
	}
}
