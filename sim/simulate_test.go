package sim

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"testing"

	"portent/rules"
	library "portent/rules/core/dice"
	"portent/rules/core/limits"
)

// luck is the chance that a correct simulation fails one comparison.
const luck = 1e-6

func covers(e Estimate, truth, alpha float64) bool {
	low, high := e.Bounds(alpha)
	return low <= truth && truth <= high
}

func TestSimulationsMatchTheExactEngineOnEveryValue(t *testing.T) {
	for name, r := range map[string]toy{"steps": untilSix, "one step": untilHeads, "loops": ruin, "wide": once(library.Total(9, rules.Die(100)))} {
		exact := play(t, r.job(t, Exact, 0)).Measures[0]
		for engine, trials := range map[Engine]int64{Simulate: 3_000_001, Direct: 100_001} {
			got := play(t, r.job(t, engine, trials)).Measures[0]
			if got.total != float64(trials) {
				t.Errorf("%s: %v of %d trials ended", name, got.total, trials)
			}
			for _, b := range exact.Bins {
				if e := got.Chance(int(b.Value)); !covers(e, b.Weight, luck/100) {
					t.Errorf("%s, engine %d: %v came with chance %g, want %g", name, engine, b.Value, e.Value, b.Weight)
				}
			}
		}
	}
}

// With 400 hits to expect, a chance rounded to any table's grid would show.
func TestOneInAMillion(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays a billion trials")
	}
	tenth := &rules.Roll{Dist: rules.Coin(0.1)}
	var sixTenths toy = func(s *[2]int, t *rules.Table) rules.Status {
		if t.Roll(tenth) == 0 {
			return end(t, 0)
		} else if s[0]++; s[0] == 6 {
			return end(t, 1)
		}
		return rules.Next
	}
	for name, r := range map[string]toy{"a coin": once(rules.Coin(1e-6)), "six steps": sixTenths, "a pool": once(library.Total(6, rules.Die(10)).Map(func(v int) int { return v - 5 }))} {
		if e := play(t, r.job(t, Simulate, 400_000_000, "x == 1")).Answers[0]; !covers(e, 1e-6, luck) {
			t.Errorf("%s gave %g", name, e.Value)
		}
	}
}

// The variance is held too, since trials that shared their bits would have the right mean.
func TestCountsBelowAChanceAreBinomial(t *testing.T) {
	const draws = 20_000
	s := newStreams(1, "")
	g := s.block(0)
	for _, n := range []uint32{1, 5, 63, 64, 65, 200, 1000, 20_000} {
		for _, p := range []float64{0.5, 0.25, 1.0 / 3, 0.02} {
			mean, variance := float64(n)*p, float64(n)*p*(1-p)
			var sum, squares float64
			for range draws {
				var count uint32
				g, count = g.below(uint64(math.Ldexp(p, 64)), n)
				off := float64(count) - mean
				sum, squares = sum+off, squares+off*off
			}
			kurtosis := 3 + (1-6*p*(1-p))/variance
			if math.Abs(sum) > 5*math.Sqrt(draws*variance) || math.Abs(squares/draws/variance-1) > 5*math.Sqrt((kurtosis-1)/draws)+1e-9 {
				t.Errorf("%d trials at %.2f: the mean is off by %g, and the variance is %g for %g", n, p, sum/draws, squares/draws, variance)
			}
		}
	}
}

func TestIntervalsCoverNineteenInTwenty(t *testing.T) {
	const seeds = 1000 // so coverage is known to within 0.021, at three standard errors
	asks := []struct {
		text        string
		truth, most float64 // intervals of few hits, or of whole numbers, must cover more
	}{
		{"x == 1", 1.0 / 6, 0.975}, {"x", 6, 0.975}, {"x given x > 5", 11, 0.975},
		{"x > 35", math.Pow(5.0/6, 35), 1}, {"p90(x)", 13, 1},
	}
	for _, engine := range []Engine{Simulate, Direct} {
		job := untilSix.job(t, engine, 2000, asks[0].text, asks[1].text, asks[2].text, asks[3].text, asks[4].text)
		covered := make([]float64, len(asks))
		for job.Seed = range uint64(seeds) {
			for i, e := range play(t, job).Answers {
				covered[i] += float64(rules.Count(e.Low <= asks[i].truth && asks[i].truth <= e.High)) / seeds
			}
		}
		for i, a := range asks {
			if covered[i] < 0.929 || covered[i] > a.most+1e-9 {
				t.Errorf("engine %d: %s is covered %.3f of the time", engine, a.text, covered[i])
			}
		}
	}
}

func TestCountsIgnoreTheWorkers(t *testing.T) {
	for _, job := range []Job{untilSix.job(t, Simulate, 700_000), ruin.job(t, Direct, 20_000), hoarder.job(t, Simulate, 30_000)} {
		want := play(t, job).Measures[0].Bins
		for _, workers := range []int{1, 3, 16} {
			if got, err := (&Runner{Workers: workers}).Run(t.Context(), job); err != nil || !reflect.DeepEqual(got.Measures[0].Bins, want) {
				t.Errorf("%d workers gave other counts, or %v", workers, err)
			}
		}
		if job.Seed++; reflect.DeepEqual(play(t, job).Measures[0].Bins, want) {
			t.Error("another seed gave the same counts")
		}
	}
}

func TestPrecisionIsMetWithLittleWaste(t *testing.T) {
	for _, text := range []string{"x == 1", "x > 20", "x == 11 given x > 10"} {
		job := untilSix.job(t, Simulate, 0, text)
		job.Precision = 0.002
		if e := play(t, job).Answers[0]; (e.High-e.Low)/2 > job.Precision || (e.High-e.Low)/2 < 0.7*job.Precision {
			t.Errorf("%s runs from %v to %v", text, e.Low, e.High)
		}
	}
}

func TestMemoryIsFlatInTrials(t *testing.T) {
	allocated := func(trials int64) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		play(t, ruin.job(t, Simulate, trials))
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if few, many := allocated(100_000), allocated(10_000_000); many > few+2<<20 {
		t.Errorf("%d bytes grew to %d", few, many)
	}
}

func TestCancellingStopsEveryEngine(t *testing.T) {
	for _, engine := range []Engine{Simulate, Direct, Exact} {
		ctx, cancel := context.WithCancel(t.Context())
		var stopper toy = func(s *[2]int, t *rules.Table) rules.Status {
			cancel()
			return hoarder(s, t)
		}
		if _, err := new(Runner).Run(ctx, stopper.job(t, engine, limits.Trials)); !errors.Is(err, context.Canceled) {
			t.Errorf("engine %d gave %v", engine, err)
		}
	}
}
