package explore

import "slices"

// eliminate factors rows, unless that takes more than some work or mostFill entries.
func eliminate(rows []row, work int) (factors []row, spent, fill int) {
	factors = make([]row, len(rows))
	dense := slices.Repeat([]float64{unreached}, len(rows))
	var earlier []int
	for i, r := range slices.Backward(rows) {
		last := i
		add := func(entries []entry, share float64) {
			for _, e := range entries {
				if e.to < i && !reached(dense[e.to]) {
					earlier = append(earlier, e.to)
				}
				dense[e.to] += float64(share * e.p)
			}
			spent += len(entries)
		}
		earlier = earlier[:0]
		add(r.earlier, 1)
		add(r.later, 1)
		for _, e := range r.later {
			last = max(last, e.to)
		}
		f := row{exit: r.exit}
		for k := last; k > i; k-- {
			if reached(dense[k]) {
				share := dense[k] / factors[k].leaving
				f.later, f.exit, dense[k] = append(f.later, entry{k, share}), f.exit+float64(share*factors[k].exit), unreached
				add(factors[k].earlier, share)
			}
		}
		f.leaving, f.earlier, dense[i] = f.exit, make([]entry, len(earlier)), unreached
		for j, k := range earlier {
			f.earlier[j], f.leaving, dense[k] = entry{k, dense[k]}, f.leaving+dense[k], unreached
		}
		factors[i], fill = f, fill+len(f.earlier)+len(f.later)
		if spent += (last - i) / 4; spent > work || fill >= mostFill {
			return nil, spent, fill
		}
	}
	return factors, spent, fill
}

func dot(entries []entry, values []float64) (sum float64) {
	for _, e := range entries {
		sum += float64(e.p * values[e.to])
	}
	return sum
}

func scatter(entries []entry, chance float64, chances []float64) {
	for _, e := range entries {
		chances[e.to] += float64(chance * e.p)
	}
}

// sweep is one round of Gauss and Seidel's method for the values.
func sweep(rows []row, sums, values []float64) {
	for i := len(rows) - 1; i >= 0; i-- {
		r := &rows[i]
		values[i] = (sums[i] + dot(r.earlier, values) + dot(r.later, values)) / r.leaving
	}
}
