package notation

import (
	"testing"

	"portent/sim"
	"portent/sim/simtest"
)

func TestWhatAnExplodingRollCannotGive(t *testing.T) {
	for _, c := range []struct {
		roll, ask string
		want      sim.Status
	}{
		{"2d8!", "total == 1", sim.Impossible},
		{"2d8!+3", "total >= 5", sim.Certain},
		{"{1d8!!,1d6!!}kh1", "total in [-3..0]", sim.Impossible},
		{"2d8!", "total > 5000", sim.TooRare},
		{"2d8!", "total < 5000", sim.AllButCertain},
		{"2d8!", "total * 0.001 == 5", sim.TooRare},
		{"10-1d6!", "total < -5000", sim.TooRare},
	} {
		if got := simtest.Solve(t, Mechanic, "roll="+c.roll).Estimate(c.ask).Status; got != c.want {
			t.Errorf("%s: %s has status %d, want %d", c.roll, c.ask, got, c.want)
		}
	}
}
