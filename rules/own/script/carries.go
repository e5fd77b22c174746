package script

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// carries reads the parameters that a sequence takes from the measures of the same names.
func (s *script) carries(measures []rules.Measure) ([]rules.Carry, error) {
	r := &reader{script: s}
	names := r.texts(r.get("carries", `["hp"]`))
	namesParam := r.err == nil && slices.ContainsFunc(s.params, func(p rules.Param) bool { return spelling.Nearest(names, p.Name) != "" })
	all := generic.Map(names, func(name string) rules.Carry {
		p, err := rules.FindParam("the script", s.params, name)
		i := slices.IndexFunc(measures, func(m rules.Measure) bool { return m.Name == p.Name && m.Labels == nil })
		switch {
		case err != nil:
			r.fail("in carries, %v", err)
		case p.Kind != rules.Int && p.Kind != rules.Bool || i < 0:
			r.fail("%s is carried, so it must be a whole number or a bool, and done must give it, as in done(%[1]s = 3)", p.Name)
		}
		return rules.Carry{Param: p, Noun: p.Name, After: func(c rules.Casting) int { return c.Got(p.Name) }}
	})
	if r.err != nil && !namesParam {
		return nil, s.misdeclared("carries", r.err)
	}
	return all, r.err
}
