package sim

import (
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/budget"
	"portent/rules/core/generic"
)

// A Play is who made the choices.
type Play int

// The plays.
const (
	HabitPlay   Play = iota
	BestPlay         // none does better
	LearnedPlay      // it was learned from trials, so a better one may exist
)

func (p Play) String() string { return [...]string{"habit", "best", "learned"}[p] }

// A Basis tells how a result was made.
type Basis struct {
	Engine     Engine // Simulate, Direct or Exact
	Play       Play
	Trials     int64   // 0 if exact
	Unresolved float64 // the chance that the exact engine had not seen to its end
	Complete   bool    // the exact engine found every ending, so whatever is missing is impossible
}

// A Result is what came of one job.
type Result struct {
	Basis
	Measures []Distribution
	Asks     []string
	Answers  []Estimate // one for each of Asks
	Reading  string     // from the process
	Price    string     // likewise
	Flaws    []rules.Flaw
	Work     budget.Work // about what it took, but for any attempt that was given up
}

// emptyResult has all that the job alone decides.
func emptyResult(job Job) *Result {
	r := &Result{Measures: make([]Distribution, len(job.Process.Measures)), Reading: job.Process.Reading, Price: job.Process.Price, Flaws: job.Process.Flaws}
	for i := range r.Measures {
		r.Measures[i].Measure = &job.Process.Measures[i]
	}
	r.Asks, r.Answers = generic.Map(job.Asks, func(a *ask.Ask) string { return a.Text }), make([]Estimate, len(job.Asks))
	return r
}

// newResult is given a sample for each of a job's measures, then for each of its asks.
func newResult(job Job, basis Basis, samples []Sample) *Result {
	r := emptyResult(job)
	r.Basis = basis
	for i := range r.Measures {
		r.Measures[i].Sample = samples[i]
	}
	for i, a := range job.Asks {
		r.Answers[i] = samples[len(r.Measures)+i].answer(a)
	}
	return r
}

// SetPlay says who played, in the result and in each of its answers.
func (r *Result) SetPlay(play Play) {
	r.Play = play
	for i := range r.Answers {
		r.Answers[i].Learned = play == LearnedPlay
	}
}

// BytesPerChance is what each value of a distribution takes.
const BytesPerChance = 16

// Bytes is about the memory that a result holds. It goes by the result's shape, so it is the same on every machine.
func (r *Result) Bytes() int {
	const perResult, perMeasure, perAnswer = 300, 64, 112
	chances := 0
	for _, d := range r.Measures {
		chances += len(d.Bins)
	}
	for _, e := range r.Answers {
		if e.sample != nil {
			chances += len(e.sample.Bins)
		}
	}
	return perResult + perMeasure*len(r.Measures) + perAnswer*len(r.Answers) + BytesPerChance*chances
}

// Answer finds an ask's estimate by its text.
func (r *Result) Answer(text string) (Estimate, bool) {
	if i := slices.Index(r.Asks, text); i >= 0 {
		return r.Answers[i], true
	}
	return Estimate{}, false
}

// Measure finds a measure's distribution by its name, or returns nil.
func (r *Result) Measure(name string) *Distribution {
	for i := range r.Measures {
		if r.Measures[i].Name == name {
			return &r.Measures[i]
		}
	}
	return nil
}

// A Distribution is how one measure came out.
type Distribution struct {
	*rules.Measure
	Sample
	Standing []rules.Standing // by bin, if the measure is the summary of some counts
}

// Shown lists the indexes of the labels that a report gives: all that were declared, or those guessed that came up.
func (d *Distribution) Shown() []int {
	var shown []int
	for i := range d.Labels {
		if _, found := d.find(i); found || !d.Guessed {
			shown = append(shown, i)
		}
	}
	return shown
}
