package simtest

import (
	"maps"
	"slices"
	"testing"

	"portent/rules"
)

// IdleIsTrue holds, at each of some settings, that a parameter listed as idle changes no result while it stays listed.
func IdleIsTrue(t *testing.T, m *rules.Mechanic, settings ...string) {
	t.Helper()
	for _, base := range settings {
		values := Values(t, m, base)
		process := build(t, m, values)
		before := play(t, process)
		for _, p := range m.Params {
			if !isIdle(process, p.Name) {
				continue
			}
			for _, value := range candidates(t, p, Change{}) {
				changed := maps.Clone(values)
				changed[p.Name] = value
				if other, err := m.Process(t.Context(), changed); err == nil && isIdle(other, p.Name) && differ(before, play(t, other)) {
					t.Errorf("%s %s: %s is listed as idle, but %v changes the result", m.Name, base, p.Name, value)
				}
			}
		}
	}
}

// Idle holds that settings leave a parameter listed as idle.
func Idle(t *testing.T, m *rules.Mechanic, settings, param string) {
	t.Helper()
	if !isIdle(build(t, m, Values(t, m, settings)), param) {
		t.Errorf("%s %s: %s is not listed as idle", m.Name, settings, param)
	}
}

func isIdle(p *rules.Process, param string) bool {
	return slices.ContainsFunc(p.Idle, func(i rules.Idle) bool { return i.Param == param })
}
