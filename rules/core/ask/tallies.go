package ask

import (
	"math"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// count reads the name of one of a process's counts, such as gets.salt or gets."Salt, wet", if one comes next.
func (p *parser) count() (term, bool) {
	counts := rules.TalliesOf(p.measures)
	if counts == nil {
		return term{}, false
	}
	prefix, _, dotted := strings.Cut(p.peekName(), ".")
	if !dotted || !strings.EqualFold(prefix, counts.Name) {
		return term{}, false
	}
	if p.skip(len(prefix) + 1); counts.Err != nil {
		p.fail("%w", counts.Err)
	}
	result := p.result(counts)
	if p.err != nil {
		return constant(number, 0), true
	}
	if i := slices.Index(p.names(), counts.Measure(result).Name); i >= 0 {
		return term{measure, p.read(i)}, true
	}
	p.uncounted = append(p.uncounted, result)
	return constant(measure, math.NaN()), true
}

// picked reads how often an option is taken, as in picks.fireball or picks."Hunter's Mark", if that comes next.
func (p *parser) picked() (term, bool) {
	prefix, option, dotted := strings.Cut(p.peekName(), ".")
	if !dotted || !strings.EqualFold(prefix, rules.Picks) || p.noun != "measure" {
		return term{}, false
	}
	if p.skip(len(prefix) + 1 + len(option)); option == "" {
		option, _ = p.quoted()
	}
	if option == "" {
		p.fail("name an option after the dot, as in %s.stop", rules.Picks)
	}
	if i := slices.Index(p.names(), rules.PicksMeasure(option).Name); i >= 0 {
		return term{measure, p.read(i)}, true
	}
	p.picks = append(p.picks, option)
	return constant(measure, math.NaN()), true
}

// result reads a result's text, or else a name that is that text without its punctuation.
func (p *parser) result(counts *rules.Tallies) int {
	text, quoted := p.quoted()
	if i := spelling.Find(counts.Results, text); quoted && i >= 0 {
		return i
	}
	if !quoted {
		if i := p.phrase(counts.Results); i >= 0 {
			return i
		}
		text = p.upTo(" ,()[]=!<>≤≥≠&|*/+-")
		p.skip(len(text))
	}
	var same, near []string
	found, wanted := -1, spelling.Slug(text)
	for i, result := range counts.Results {
		if slug := spelling.Slug(result); slug == wanted && wanted != "" {
			same, found = append(same, result), i
		} else if strings.Contains(slug, wanted) {
			near = append(near, result)
		}
	}
	if len(same) == 1 {
		return found
	}
	if nearest := spelling.Nearest(counts.Results, text); near == nil && nearest != "" {
		near = []string{nearest}
	}
	choices := slices.Concat(same, near)
	if len(choices) == 0 {
		choices = counts.Results
	}
	const mostOffered = 4
	choices = generic.Map(choices[:min(len(choices), mostOffered)], func(result string) string { return counts.Name + "." + typedResult(result) })
	p.fail("%s does not name one result that can stand in the end; write such as %s", english.Quote(text), english.Join(choices, "or"))
	return -1
}

// typedResult gives a result as it can follow the dot.
func typedResult(text string) string {
	switch slug := spelling.Slug(text); {
	case slug == spelling.Fold(text):
		return slug
	case strings.Contains(spelling.Plain(text), `"`):
		return "'" + text + "'"
	}
	return `"` + text + `"`
}
