package benchmarks

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/own/script"
	"portent/sim/simtest"
)

// BenchmarkHouseRule replaces every part of a mechanic with the book's own, and reports its rate as a share of the
// built-in's. Each has one core, and the house rule's time includes loading it and solving its parts.
func BenchmarkHouseRule(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	simulate := func(settings string) func(*rules.Mechanic) {
		return func(m *rules.Mechanic) { simtest.Simulate(b, m, settings, 100_000_000).Ask("success") }
	}
	sweep := func(m *rules.Mechanic) {
		for point := range 1000 {
			settings := fmt.Sprintf("arete=%d willpower=%d successes=%d casting=vulgar", 1+point%10, 1+point/10%10, 3+3*(point/100))
			simtest.Solve(b, m, settings).Ask("success")
		}
	}
	for _, c := range []struct {
		name, mechanic string
		play           func(*rules.Mechanic)
	}{
		{"simulated", "ritecard.day", simulate("dice=3")},
		{"simulated", "mage.ritual", simulate("arete=4 casting=vulgar")},
		{"simulated", "divineblood.focus", simulate("weapon=9")},
		{"simulated", "scion.scene", simulate("")},
		{"simulated", "twentybelow.fight", simulate("round_limit=2")},
		{"swept", "mage.ritual", sweep},
	} {
		b.Run(c.mechanic+"/"+c.name, func(b *testing.B) {
			book := catalog.Find(c.mechanic)
			var builtIn, replaced time.Duration
			for b.Loop() {
				began := time.Now()
				c.play(book)
				between := time.Now()
				house, err := script.Load(b.Context(), nil, "house.star", []byte(script.HouseRule(book)))
				if err != nil {
					b.Fatal(err)
				}
				c.play(house)
				builtIn, replaced = builtIn+between.Sub(began), replaced+time.Since(between)
			}
			b.ReportMetric(builtIn.Seconds()/replaced.Seconds(), "house/built-in")
		})
	}
}
