package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

// A Bin is one value, and its weight: a count of trials, or an exact chance.
type Bin struct {
	Value  float64 // a measure's whole number, or its label's index
	Weight float64
}

// A histogram adds up weights by value. Counts are whole, so their sums do not depend on the order.
type histogram struct {
	small []smallBin       // by value, for the usual small whole numbers
	other []Bin            // in the order first seen
	index map[uint64]int32 // in other, by the bits of the value
}

type smallBin struct {
	weight float64
	seen   bool
}

func (h *histogram) add(value, weight float64) {
	if value < 0 || value >= 1024 || value != float64(int(value)) {
		if i, seen := h.index[math.Float64bits(value)]; seen {
			h.other[i].Weight += weight
			return
		}
		if h.index == nil {
			h.index = map[uint64]int32{}
		}
		h.index[math.Float64bits(value)], h.other = int32(len(h.other)), append(h.other, Bin{value, weight})
		return
	}
	i := int(value)
	if i >= len(h.small) {
		h.small = slices.Grow(h.small, i+1-len(h.small))[:i+1]
	}
	h.small[i] = smallBin{h.small[i].weight + weight, true}
}

// bins lists what was added, by rising value.
func (h *histogram) bins() []Bin {
	bins := make([]Bin, 0, len(h.small)+len(h.other))
	for i, b := range h.small {
		if b.seen {
			bins = append(bins, Bin{float64(i), b.weight})
		}
	}
	if len(h.other) > 0 {
		bins = append(bins, h.other...)
		slices.SortFunc(bins, func(a, b Bin) int { return cmp.Compare(a.Value, b.Value) })
	}
	return bins
}

// A summary is a histogram for each of a job's measures, then for each of its asks. They are its columns.
type summary struct {
	job        Job
	histograms []histogram
	all        []int // every column
	row        []float64
}

func newSummary(job Job) *summary {
	width := len(job.Process.Measures)
	s := &summary{job: job, histograms: make([]histogram, width+len(job.Asks)), row: make([]float64, width)}
	for column := range s.histograms {
		s.all = append(s.all, column)
	}
	return s
}

// add counts one resolution's measures in some columns.
func (s *summary) add(measures []int, weight float64, columns []int) (err error) {
	for i := range s.row {
		if m := &s.job.Process.Measures[i]; m.Labels != nil && uint(measures[i]) >= uint(len(m.Labels)) {
			return fmt.Errorf("the mechanic gave %s label %d, but declares %d labels", m.Name, measures[i], len(m.Labels))
		}
		s.row[i] = float64(measures[i])
	}
	for _, column := range columns {
		if column < len(s.row) {
			err = s.count(column, s.row[column], weight)
		} else if value, counts, fault := s.job.Asks[column-len(s.row)].Eval(s.row); counts {
			err = s.count(column, value, weight)
		} else {
			err = fault
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *summary) count(column int, value, weight float64) error {
	h := &s.histograms[column]
	if h.add(value, weight); len(h.other) <= limits.MeasureValues {
		return nil
	}
	if column < len(s.row) {
		return tooManyValues(s.job.Process.Measures[column].Name)
	}
	return tooManyValues(s.job.Asks[column-len(s.row)].Text)
}

func tooManyValues(name string) error {
	return fmt.Errorf("%s takes more than %d different values, which is the limit; measure something coarser", english.Quote(name), limits.MeasureValues)
}

// large reports whether the histograms take more than about half a megabyte.
func (s *summary) large() bool {
	values := 0
	for i := range s.histograms {
		values += len(s.histograms[i].other)
	}
	return values > 1<<14
}

// take adds another summary's counts to this one.
func (s *summary) take(other *summary) error {
	for column := range other.histograms {
		for _, b := range other.histograms[column].bins() {
			if err := s.count(column, b.Value, b.Weight); err != nil {
				return err
			}
		}
	}
	return nil
}

// samples gives one for each column.
func (s *summary) samples() []Sample {
	return generic.Map(s.histograms, func(h histogram) Sample { return newSample(h.bins()) })
}
