package scenarios

import (
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// read gives a setting's values for a parameter, and whether they are a sweep.
func (s Setting) read(p rules.Param, files *Files) (values []rules.Value, swept bool, err error) {
	switch {
	case p.Kind == rules.Rows:
		value, err := s.readTable(p, files)
		return []rules.Value{value}, false, err
	case s.Rows != nil:
		return nil, false, s.Name.invalid(p.Name, "%s is given as a table, but must be %s", p.Accepts())
	case len(s.Values) == 0:
		return nil, false, s.Name.invalid(p.Name, "%s has no value; it must be %s", p.Accepts())
	case s.Shape == Fixed:
		value, err := s.readOne(p)
		return []rules.Value{value}, false, err
	}
	if err := checkCommas(p, asWritten(s.Values)); err != nil {
		return nil, false, s.Values[0].Place.Wrap(err)
	}
	seen := map[string]bool{}
	for _, text := range s.Values {
		more, err := ParseSweep(p, text.Text)
		if err != nil {
			return nil, false, text.Place.Wrap(err)
		}
		for _, value := range more {
			if seen[value.String()] {
				return nil, false, text.invalid(p.Name, "the sweep of %s has %s twice; give each value once", value)
			}
			seen[value.String()] = true
		}
		if values = append(values, more...); len(values) > limits.Points {
			return nil, false, text.Place.Wrap(tooManyValues(p))
		}
	}
	return values, s.Shape == Swept || len(values) > 1, nil
}

func (s Setting) readOne(p rules.Param) (rules.Value, error) {
	text := s.Values[0]
	value, err := p.Parse(text.Text)
	if err == nil && len(s.Values) == 1 {
		return value, nil
	}
	if err := checkCommas(p, asWritten(s.Values)); err != nil {
		return value, text.Place.Wrap(err)
	}
	if several, notSweep := ParseSweep(p, text.Text); notSweep == nil && len(several) > 1 || len(s.Values) > 1 {
		return value, rules.Sweep.For(text.invalid(p.Name, "%s has several values, but takes one here"))
	}
	return value, text.Place.Wrap(err)
}

func tooManyValues(p rules.Param) error {
	return Text{}.invalid(p.Name, "the sweep of %s has more than %d values, which is the limit; take larger steps", limits.Points)
}

// ParseSweep reads values for a parameter: one, a range (2..6, 2-6, 2 to 20 step 2), a list of those with commas, or "all"
// of its options. Free text is always one value.
func ParseSweep(p rules.Param, text string) ([]rules.Value, error) {
	if p.Listed {
		return generic.Map(strings.Split(text, ","), func(item string) rules.Value { return rules.TextValue(strings.TrimSpace(item)) }), nil
	}
	if value, err := p.Parse(text); err == nil || p.Kind == rules.Text { // an option's name may have a comma
		return []rules.Value{value}, err
	}
	text = commaBeforeStep().ReplaceAllString(spelling.Plain(text), " $1")
	if err := checkCommas(p, text); err != nil {
		return nil, err
	}
	var values []rules.Value
	for item := range strings.SplitSeq(text, ",") {
		more, err := parseItem(p, strings.TrimSpace(item))
		if err != nil {
			return nil, err
		}
		if values = append(values, more...); len(values) > limits.Points {
			return nil, tooManyValues(p)
		}
	}
	return values, nil
}

func parseItem(p rules.Param, text string) ([]rules.Value, error) {
	value, err := p.Parse(text)
	if err == nil {
		return []rules.Value{value}, nil
	}
	switch p.Kind {
	case rules.Enum, rules.Bool:
		if spelling.Fold(text) == "all" {
			return Options(p), nil
		}
	case rules.Int, rules.Chance, rules.Number:
		if parts := rangeText().FindStringSubmatch(text); parts != nil {
			return parseRange(p, parts[1], parts[2], parts[3])
		}
	case rules.Text, rules.Rows:
	}
	return nil, err
}

// Options lists every value of an Enum or Bool parameter.
func Options(p rules.Param) []rules.Value {
	if p.Kind == rules.Bool {
		return []rules.Value{rules.BoolValue(false), rules.BoolValue(true)}
	}
	return generic.Map(rules.OptionNames(p.Options), rules.TextValue)
}
