package ask

import (
	"regexp"
	"slices"
	"strings"

	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// A reading is what a parser has learnt of the measures in one figure.
type reading struct {
	reads, bent []int // as in Ask, in the order met
	numbers     []float64
	computes    bool
}

func (r reading) describe(a *Ask) {
	a.Reads, a.Bent, a.Turns = distinct(slices.Concat(a.Reads, r.reads)), distinct(slices.Concat(a.Bent, r.bent)), nil
	if !r.computes {
		a.Turns = append(slices.Clip(r.numbers), 0)
	}
}

func distinct(measures []int) []int { return slices.Compact(slices.Sorted(slices.Values(measures))) }

// ask reads the whole: a value, or arithmetic on figures, then perhaps a condition.
func (p *parser) ask() *Ask {
	t := p.or()
	if p.parts == nil {
		a := &Ask{Kind: Mean, value: t.eval, given: p.given()}
		if p.describe(a); t.shape == condition || t.shape == yesNo {
			a.Kind = Chance
		}
		return a
	}
	if p.reads != nil {
		p.fail("%s stands beside a figure of all resolutions; make it one too, as in mean(%[1]s)", p.measures[p.reads[0]].Name)
	}
	p.inFigure, p.computes = true, true
	if given := p.given(); given != nil {
		for _, part := range p.parts {
			if p.describe(part); part.given != nil {
				part.given = unless(1, given, part.given).eval
			} else {
				part.given = given
			}
		}
	}
	if t.shape == figure && !p.parts[0].Spread {
		return p.parts[0]
	}
	return &Ask{Kind: Mean, Parts: p.parts, combine: t.eval, value: constant(number, 0).eval}
}

func (p *parser) given() formula {
	if !p.word("given") {
		return nil
	}
	p.inFigure = true
	return p.truth(p.or())
}

var summary = regexp.MustCompile(`^(?i)(mean|median|sd|p[0-9.]+)\s*\(`)

// figure reads a summary of all resolutions, such as mean(x), if one comes next. Its formula takes the parts' values.
func (p *parser) figure() (term, bool) {
	call := summary.FindStringSubmatch(p.rest)
	if call == nil {
		return term{}, false
	}
	start, outer, part := p.rest, p.reading, &Ask{Kind: Mean}
	switch p.skip(len(call[0])); {
	case p.inFigure:
		p.fail(`%s(...) is a figure of all resolutions, so it cannot stand inside another, or after "given"`, call[1])
	case len(p.parts) == limits.AskFigures:
		p.fail("an ask can combine up to %d figures", limits.AskFigures)
	}
	switch name := strings.ToLower(call[1]); name {
	case "mean":
	case "sd":
		part.Spread = true
	case "median":
		part.Kind, part.Share = Percentile, 0.5
	default:
		share, ok := spelling.ParseNumber(name[1:] + "%")
		if part.Kind, part.Share = Percentile, share; !ok || share <= 0 || share >= 1 {
			p.fail("%s is not a percentile; use one above p0 and below p100, such as p95", name)
		}
	}
	p.reading, p.inFigure = reading{}, true
	part.value = p.or().eval
	part.given = p.given()
	if p.expect(")"); part.Spread {
		p.bend(0)
	}
	part.Text = strings.TrimSpace(start[:len(start)-len(p.rest)])
	p.describe(part)
	i := len(p.parts)
	p.reading, p.inFigure, p.parts = outer, false, append(p.parts, part)
	return term{figure, func(parts []float64) float64 { return parts[i] }}, true
}

// Combine gives the value of an ask that has parts, from theirs. It is NaN if that divides by zero.
func (a *Ask) Combine(parts []float64) float64 { return a.combine(parts) }

// Power gives the ask for the mean of a value to the power 0, 1 or 2, in which a resolution that does not count adds 0.
func (a *Ask) Power(n int) *Ask {
	return &Ask{Text: a.Text, Kind: Mean, Reads: a.Reads, Bent: a.Reads, value: func(m []float64) float64 {
		x, counts, _ := a.Eval(m) //nolint:errcheck // the ask itself is answered too, and reports its fault
		if !counts {
			return 0
		}
		return [...]float64{1, x, float64(x * x)}[n]
	}}
}

// Plus gives the ask for the sum of two that Power gave.
func (a *Ask) Plus(b *Ask) *Ask {
	reads := distinct(slices.Concat(a.Reads, b.Reads))
	return &Ask{Text: a.Text + " with " + b.Text, Kind: Mean, Reads: reads, Bent: reads, value: func(m []float64) float64 { return a.value(m) + b.value(m) }}
}
