package explore

import "slices"

// A spread is the chance of being at a node with each total of one tally.
type spread struct {
	low     int // the total of chances[0]
	chances []float64
}

// covers reports whether s has a place for each total of another spread, raised by gain.
func (s *spread) covers(from *spread, gain int) bool {
	low := from.low + gain
	return low >= s.low && low+len(from.chances) <= s.low+len(s.chances)
}

// cover makes those places. It reports false if they would be more than mostTotals.
func (s *spread) cover(from *spread, gain int) bool {
	if len(s.chances) == 0 {
		s.low = from.low + gain
	}
	low := min(s.low, from.low+gain)
	width := max(s.low+len(s.chances), from.low+gain+len(from.chances)) - low
	if width > mostTotals {
		return false
	}
	old, below := s.chances, s.low-low
	if width > cap(old) {
		s.chances = make([]float64, width+width/8) // doubling would waste too much, with so many held at once
	}
	s.low, s.chances = low, s.chances[:width]
	copy(s.chances[below:], old)
	for i := range below {
		s.chances[i] = unreached
	}
	for i := below + len(old); i < width; i++ {
		s.chances[i] = unreached
	}
	return true
}

// add takes a share of a spread that it covers, with its totals raised by gain.
func (s *spread) add(from *spread, share float64, gain int) {
	to := s.chances[from.low+gain-s.low:][:len(from.chances)]
	for i, chance := range from.chances {
		to[i] += float64(chance * share)
	}
}

// spreadEndings is Endings for a chain from WithoutEdges.
func (c *Chain) spreadEndings(tallies []int, yield func(measures []int, chance float64) error) error {
	if len(tallies) > 1 {
		return ErrTooLarge
	}
	for i, n := range c.endings {
		row, s := slices.Clone(c.Measures(n)), c.spreads[i][slices.Index(c.Tallies, tallies[0])]
		for above, chance := range s.chances {
			if !reached(chance) {
				continue
			}
			row[tallies[0]] = s.low + above
			if err := yield(row, chance); err != nil {
				return err
			}
		}
	}
	return nil
}
