package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/simtest"
)

// These are too large to solve, which takes verify seconds to find.
var unsolvable = []string{"high-tide", "holding-cap", "mixed-party"}

// Seeking best play takes seconds in these, so they are advised only by simulation.
var slowToAdvise = append([]string{"last-stand", "march-then-fight", "three-fights", "work-then-curse"}, unsolvable...)

func TestEveryCommandAnswersEveryShippedScenario(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs hundreds of commands")
	}
	for _, shipped := range scenarios.Library() {
		s := generic.Must(generic.Must(shipped.Read()).Resolve(t.Context()))
		for _, command := range commandsFor(s) {
			name, flags, _ := strings.Cut(command, " ")
			t.Run(s.Name+"/"+name, func(t *testing.T) {
				t.Parallel()
				line := name + " " + s.Name + " " + flags
				code, stdout, stderr := tryIn(contextFor(t, name), line)
				ok := code == exitOK && stdout != ""
				switch {
				case name == "check" && len(s.Expect) == 0:
					ok = code == exitError && strings.Contains(stderr, "there is nothing to check")
				case name == "check": // so few trials need not tell
					ok = ok || code == exitUnsure && stdout != ""
				}
				if !ok {
					t.Errorf("portent %s: exit %d\n%s", line, code, stderr)
				}
			})
		}
	}
}

// contextFor gives a command little work, unless it has no answer without solving.
func contextFor(t *testing.T, command string) context.Context {
	if command == "verify" {
		return t.Context()
	}
	return simtest.Brief(t.Context())
}

// commandsFor gives each command that plays, with flags that keep it quick. The slower ones get one point of the sweep.
func commandsFor(s *scenarios.Scenario) []string {
	const few = " --simulate --trials 20"
	var narrowed []string
	for _, axis := range s.Axes {
		narrowed = append(narrowed, " "+axis.Name+"='"+axis.Values[0].String()+"'")
	}
	point := strings.Join(narrowed, "")
	all := []string{
		"run" + few, "risk" + few, "advise" + few, "trace", "check --simulate --max-trials 100",
		"risk --trials 20" + point, "sensitivity" + few + point, "audit" + few + point,
	}
	if !slices.Contains(unsolvable, s.Name) {
		all = append(all, "verify --trials 20"+point)
	}
	if !slices.Contains(slowToAdvise, s.Name) {
		all = append(all, "advise --trials 20"+point)
	}
	if name, values := dial(s); name != "" {
		others := slices.DeleteFunc(narrowed, func(setting string) bool { return strings.HasPrefix(setting, " "+name+"=") })
		vary := " --vary '" + name + "=" + values + "'" + strings.Join(others, "")
		all = append(all, "tune --target 0.5"+few+vary)
	}
	return all
}

// dial picks a number of the scenario to tune, and two values for it. Its name is "" if there is none.
func dial(s *scenarios.Scenario) (name, values string) {
	for _, axis := range s.Axes {
		if axis.Numeric() && len(axis.Values) > 1 {
			return axis.Name, fmt.Sprintf("%s, %s", axis.Values[0], axis.Values[1])
		}
	}
	for _, p := range s.Variants[0].Params {
		if value := s.Point(0).Values()[p.Name]; p.Kind == rules.Int && value.IsSet() && value.Float() < float64(p.Max) {
			return p.Name, fmt.Sprintf("%s, %g", value, value.Float()+1)
		}
	}
	return "", ""
}
