// Package ask reads questions about a resolution's measures, such as "paradox >= 6 and outcome == botch".
package ask

import (
	"fmt"
	"math"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// Kind is what an ask gives.
type Kind int

// The kinds of ask.
const (
	Chance     Kind = iota // how often a condition holds
	Mean                   // the average of a number
	Percentile             // the least value that a share of resolutions stay at or under
)

// An Ask is a question bound to one list of measures. It is safe for concurrent use.
type Ask struct {
	Text  string
	Kind  Kind
	Share float64 // of a Percentile: 0.95 for p95
	// Reads lists the measures that it names, in rising order. Bent lists those of them that it uses other than as a
	// term of a sum with a constant weight.
	Reads, Bent []int
	// Turns lists its numbers, if it does no arithmetic but only compares. Its value can then change only at those.
	Turns []float64
	// Parts are the figures that it does arithmetic on, if it is not of each resolution. Its Kind is then Mean, and only
	// Combine gives its value.
	Parts      []*Ask
	Spread     bool // as a part, it is the standard deviation in place of the mean
	NamesParam bool // it holds only at the point that it was bound to
	// Uncounted lists the results of rules.Tallies that it names, and that the measures lack. With any, it can be checked
	// but not evaluated: bind it again to the process that counts them.
	Uncounted []int
	// Picks is the same for the options whose picks it names.
	Picks []string

	combine formula
	value   formula
	given   formula // nil if every resolution counts
}

// A formula computes from a resolution's measures. A condition is 0 or 1, and a division by zero is NaN throughout.
type formula func(measures []float64) float64

// Conditional reports whether the ask has a "given".
func (a *Ask) Conditional() bool { return a.given != nil }

// Eval gives the ask's value for one resolution, and whether that resolution counts.
func (a *Ask) Eval(measures []float64) (value float64, counts bool, err error) {
	value = 1
	if a.given != nil {
		if value = a.given(measures); value == 0 {
			return 0, false, nil
		}
	}
	if value *= a.value(measures); math.IsNaN(value) || math.IsInf(value, 0) {
		if a.Uncounted != nil || a.Picks != nil {
			return 0, false, fmt.Errorf("ask %s names a result that is not counted here", english.Quote(a.Text))
		}
		return 0, false, fmt.Errorf(`ask %s divides by zero in some resolutions; leave them out with "given", as in "a / b given b > 0"`,
			english.Quote(a.Text))
	}
	return value, true, nil
}

// Parse binds an ask to measures.
func Parse(text string, measures []rules.Measure) (*Ask, error) {
	return ParseAt(text, measures, nil, nil)
}

// ParseAt binds an ask to measures, and to the values of parameters. Of two with one name, it means the measure.
func ParseAt(text string, measures []rules.Measure, params []rules.Param, values rules.Values) (*Ask, error) {
	p := &parser{measures: measures, noun: "measure"}
	p.addParams(params, values)
	return p.parse(text)
}

// ParseWhere binds a condition to parameters, described as measures.
func ParseWhere(text string, params []rules.Measure) (*Ask, error) {
	a, err := (&parser{measures: params, noun: "parameter"}).parse(text)
	if err == nil && (a.Kind != Chance || a.Conditional()) {
		return nil, fmt.Errorf(`%s is not a plain condition; write one such as "%s >= 3"`, english.Quote(text), params[0].Name)
	}
	return a, err
}

func (p *parser) parse(text string) (*Ask, error) {
	if len(text) > limits.AskLength {
		return nil, fmt.Errorf("ask %s is %d characters long; the limit is %d", english.Quote(text), len(text), limits.AskLength)
	}
	p.rest = spelling.Plain(text)
	a := p.ask()
	if p.rest != "" {
		p.fail("expected an operator such as >=, and, or + before %s", english.Quote(p.rest))
	}
	if p.err != nil {
		return nil, fmt.Errorf("in %s: %w", english.Quote(text), p.err)
	}
	a.Text, a.NamesParam, a.Uncounted, a.Picks = strings.TrimSpace(text), p.namesParam, p.uncounted, p.picks
	return a, nil
}
