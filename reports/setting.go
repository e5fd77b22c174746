package reports

import (
	"fmt"
	"slices"
	"strings"

	"portent/reports/prose"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// Played says what was played: the parameters that were given or matter most, and what each variant changes.
func (v Voice) Played(st *analysis.Study) []string {
	s, plain := st.Scenario, st.Scenario.Variants[0]
	line := v.Mechanic(plain.Mechanic)
	if fixed := v.fixedSettings(s, 0, func(p rules.Param) bool { return matters(st, p) }); fixed != nil {
		line += " with " + strings.Join(fixed, ", ")
	}
	if len(s.Variants) == 1 && !s.HasPlain() {
		line += ": " + Quoted(plain.Name)
	}
	if len(s.After) > 0 {
		line += "; after " + strings.Join(s.After, ", ")
	}
	if who := playerWords(s.PlainPlayer); who != nil {
		line += "; " + strings.Join(who, ", ")
	}
	lines := []string{v.Either("Plays ", "") + line + "."}
	for i, variant := range s.Variants[1:] {
		changes := v.fixedSettings(s, i+1, func(p rules.Param) bool { return !variant.Given[p.Name].Equal(plain.Given[p.Name]) })
		if variant.Mechanic != plain.Mechanic {
			changes = slices.Insert(changes, 0, v.Mechanic(variant.Mechanic))
		}
		changes = append(changes, playerWords(variant.OwnPlayer)...)
		if variant.OwnPlayer.Goal.Given() && changes == nil {
			changes = []string{"another aim"}
		}
		if changes == nil && variant.Mechanic.Outputs != nil {
			continue
		} else if changes == nil {
			changes = []string{"no change"}
		}
		lines = append(lines, fmt.Sprintf(v.Either("Variant “%s”: %s.", "“%s”: %s."), variant.Name, strings.Join(changes, ", ")))
	}
	return append(lines, v.characters(s)...)
}

// playerWords says who plays, and without what. Its aim is among the assumptions.
func playerWords(p scenarios.Player) (words []string) {
	if p.Best() {
		words = append(words, "played well")
	} else if p.Play.Given() {
		words = append(words, "played by habit")
	}
	if len(p.Bans) > 0 {
		words = append(words, "without "+english.Join(generic.Map(p.Banned(), Quoted), "or"))
	}
	return words
}

// characters says what the plain parameters take from each character, if those are few.
func (v Voice) characters(s *scenarios.Scenario) []string {
	played, plain := s.Characters(), s.Variants[0]
	if len(played) > fewPoints {
		return nil
	}
	return generic.Map(played, func(c scenarios.Character) string {
		var settings []string
		for _, p := range plain.Params {
			if value := plain.Character(c.Name.Text)[p.Name]; value.IsSet() {
				settings = append(settings, v.Setting(p, value))
			}
		}
		if settings == nil {
			settings = []string{"no setting that this mechanic has"}
		}
		return fmt.Sprintf("Character “%s”: %s.", c.Name, strings.Join(settings, ", "))
	})
}

// fixedSettings lists those of a variant's parameters that are set, not swept, and wanted.
func (v Voice) fixedSettings(s *scenarios.Scenario, variant int, wanted func(rules.Param) bool) []string {
	values := s.Point(variant * s.Grid()).Values()
	var settings []string
	for _, p := range s.Variants[variant].Params {
		if p.Name == rules.Output && s.Variants[variant].Mechanic.Outputs != nil {
			continue // the variant's name says it
		}
		if (!s.Varies(p.Name) || s.Variants[variant].Given.Has(p.Name)) && (values.Has(p.Name) || s.Variants[0].Given.Has(p.Name)) && wanted(p) {
			settings = append(settings, v.Setting(p, values[p.Name]))
		}
	}
	return settings
}

// ReadAs says how free text was understood, and where if that is not "".
func ReadAs(reading, where string) string {
	if where != "" {
		where = " (" + where + ")"
	}
	return "Read as" + where + ": " + strings.TrimSuffix(reading, ".") + "."
}

// readings says how free text was understood at the first point of each variant, and at each value of swept text.
func readings(st *analysis.Study) []string {
	s := st.Scenario
	var lines, seen []string
	results := played(st.Results)
	alike := !slices.ContainsFunc(results, func(r *sim.Result) bool { return r.Reading != results[0].Reading })
	for i, r := range st.Results {
		p, first := s.Point(i), true
		for a, axis := range s.Axes {
			first = first && (p.At[a] == 0 || axis.Kind == rules.Text || axis.Kind == rules.Enum)
		}
		if r == nil || r.Reading == "" || !first || slices.Contains(seen, r.Reading) {
			continue
		}
		where := ""
		if !alike {
			where = PointName(p)
		}
		seen, lines = append(seen, r.Reading), append(lines, ReadAs(r.Reading, where))
	}
	return lines
}

// Assumptions tells what a study's figures rest on, and where if that is not everywhere.
func (v Voice) Assumptions(st *analysis.Study) []string {
	return generic.Map(st.Assumptions, func(a analysis.Assumption) string {
		heading := "Assumed"
		switch {
		case a.Habit:
			heading = v.Either("The habit", "The usual choices")
		case a.Aim:
			heading = "A good player"
		case a.Empty:
			heading = "Not shown"
		}
		if where := Where(st, a); where != "" {
			heading += " (" + where + ")"
		}
		return heading + ": " + a.Text.Words(v.Namer(st.Scenario.Point(a.Point).Variant.Params))
	})
}

// Where tells the points at which an assumption holds, or gives "" for all.
func Where(st *analysis.Study, a analysis.Assumption) string {
	var variants, point string
	if len(a.Variants) < len(st.Scenario.Variants) {
		variants = english.Join(generic.Map(a.Variants, func(v *scenarios.Variant) string { return Quoted(v.Title()) }), "and")
	}
	if a.Varies {
		point = Joined(", ", SweptAt(st.Scenario.Point(a.Point)), "and likewise elsewhere")
	}
	return Joined(", ", variants, point)
}

// Warnings tells the settings that change nothing, and the flaws of a user's table.
func (v Voice) Warnings(st *analysis.Study) prose.Sentences {
	var all prose.Sentences
	for _, idle := range st.Idle {
		name, where := v.Namer(idle.Variant.Params), "here"
		if idle.Variant.Name != "" {
			where = "in " + Quoted(idle.Variant.Name)
		}
		all.Add(prose.Warning, fmt.Sprintf("%s has no effect %s: it needs %s.", name(rules.Named(idle.Param.Name)), where, idle.Needs.Words(name)))
	}
	flaws := generic.FlatMap(played(st.Results), func(r *sim.Result) []string {
		return generic.Map(r.Flaws, func(f rules.Flaw) string { return f.Text })
	})
	all.Add(prose.Flaw, generic.Unique(flaws)...)
	return all
}

// played leaves out the points that a command passed over.
func played(results []*sim.Result) []*sim.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r *sim.Result) bool { return r == nil })
}
