package sequence

import (
	"maps"
	"slices"
	"strconv"

	"portent/rules"
	"portent/rules/core/generic"
)

// params lists each parameter that some step has, and then those of the named steps alone.
func params(steps []Step) []rules.Param {
	var shared, own []rules.Param
	for n, s := range steps {
		for _, p := range s.Params() {
			common := p
			if s.Values.Has(p.Name) { // the sequence's value does not reach this step
				common.Main, common.Lever, common.Skill = false, false, false
			}
			if i := slices.IndexFunc(shared, func(known rules.Param) bool { return known.Name == p.Name }); i >= 0 {
				shared[i] = merge(shared[i], common)
			} else {
				common.Required = false
				shared = append(shared, common)
			}
			if s.Name != "" {
				own = append(own, s.ownParam(n, p))
			}
		}
	}
	return append(shared, own...)
}

// merge gives a parameter that takes what either of two with one name does. Each step still checks the value.
func merge(a, b rules.Param) rules.Param {
	a.Min, a.Max = min(a.Min, b.Min), max(a.Max, b.Max)
	a.Main, a.Lever, a.Skill = a.Main || b.Main, a.Lever || b.Lever, a.Skill || b.Skill
	a.Options = generic.UniqueBy(slices.Concat(a.Options, b.Options), func(o rules.Option) string { return o.Name })
	if !a.Default.Equal(b.Default) {
		a.Default, a.Unset = rules.Value{}, "each step's own"
	}
	return a
}

// ownParam gives the parameter that sets p for step i alone. Users can set only those of a named step.
func (s Step) ownParam(i int, p rules.Param) rules.Param {
	if s.Name != "" {
		p.Name, p.Title = s.Name+"."+p.Name, p.Title+" ("+s.Name+")"
	} else {
		which := " (step " + strconv.Itoa(i+1) + ")"
		p.Name, p.Title = p.Name+which, p.Title+which
	}
	p.Default, p.Unset = rules.Value{}, "as the step has it"
	p.Main, p.Lever, p.Skill, p.Required, p.Source = false, false, false, false, rules.FromText
	return p
}

// InForce gives the settings that decide a sequence, and their values: those of its parameters that some step takes, and
// then what each step sets for itself. The sequence's mechanic can be built with other values for any of them.
func InForce(steps []Step, params []rules.Param, sequence rules.Values) ([]rules.Param, rules.Values) {
	var own []rules.Param
	values, taken := maps.Clone(sequence), map[string]bool{}
	for i, s := range steps {
		set := s.own(i, sequence)
		for _, p := range s.Params() {
			if !set.Has(p.Name) {
				taken[p.Name] = true
				continue
			}
			alone := s.ownParam(i, p)
			own, values[alone.Name] = append(own, alone), set[p.Name]
		}
	}
	shared := slices.DeleteFunc(slices.Clone(params), func(p rules.Param) bool { return !taken[p.Name] })
	return append(shared, own...), values
}

// own gives what is set for step i alone: in the step, or among the sequence's values.
func (s Step) own(i int, sequence rules.Values) rules.Values {
	values := rules.Values{}
	maps.Copy(values, s.Values)
	for _, p := range s.Params() {
		if value := sequence[s.ownParam(i, p).Name]; value.IsSet() {
			values[p.Name] = value
		}
	}
	return values
}

// settings gives all of a step's values, with those that it takes from the sequence checked against its own parameters.
func (s Step) settings(own, sequence rules.Values) (rules.Values, error) {
	values := maps.Clone(own)
	for _, p := range s.Params() {
		value := sequence[p.Name]
		if values.Has(p.Name) || !value.IsSet() {
			continue
		}
		if p.Kind != rules.Rows {
			var err error
			if value, err = p.Parse(value.String()); err != nil {
				return nil, err
			}
		}
		values[p.Name] = value
	}
	return rules.WithDefaults(s.Params(), values), nil
}
