package sim_test

import (
	"reflect"
	"testing"

	"portent/rules/catalog"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/sim"
)

func TestAPackedResultComesBackWhole(t *testing.T) {
	for _, name := range []string{"mage.cast", "mage.ritual"} {
		m := catalog.Find(name)
		process, err := m.Process(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		asks := generic.Map([]string{"success", "p90(paradox)", "mean(success) + p50(paradox)"}, func(text string) *ask.Ask {
			a, err := ask.Parse(text, process.Measures)
			if err != nil {
				t.Fatal(err)
			}
			return a
		})
		for _, engine := range []sim.Engine{sim.Simulate, sim.Direct, sim.Exact} {
			job := sim.Job{Process: process, Asks: asks, Engine: engine, Trials: 20_000}
			want, err := new(sim.Runner).Run(t.Context(), job)
			if err != nil {
				t.Fatal(err)
			}
			if got := sim.Unpack(job, sim.Pack(job, want)); !reflect.DeepEqual(got, want) {
				t.Errorf("%s, engine %d: got %+v, want %+v", name, engine, got, want)
			}
		}
	}
}
