package web

import (
	"cmp"
	"slices"
	"strings"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/scenarios"
)

// questionTabs gives a button for each of the designer's questions, but for those that need a setting to turn where there is none.
func questionTabs(s setup) []action {
	all := []term{{"", "Results"}, {"sensitivity", "What matters"}, {"tune", "Tune"}, {"search", "Search"}, {"audit", "Audit"}, {"trace", "Example"}}
	if !slices.ContainsFunc(s.params(0), func(p rules.Param) bool {
		return p.Kind != rules.Rows && p.Kind != rules.Text && (p.Default.IsSet() || p.Required)
	}) {
		all = slices.Delete(all, 1, 4)
	}
	if title := compareTitle(s); title != "" {
		all = slices.Insert(all, 1, term{compareTab, title})
	}
	return generic.Map(all, func(tab term) action {
		return action{tab.Text, edit{keyTab: without([]string{tab.Name}, "")}, new(tab.Name == s.tab)}
	})
}

// tabAbout says what each tab does.
var tabAbout = map[string]string{
	"":            "The odds with these settings, or over a range of them.",
	compareTab:    "What your change did: the goals that it broke, and the figures that moved most.",
	"sensitivity": "Moves each setting one step either way, to show which matters most.",
	"tune":        "Finds the value of one setting that comes nearest to your target.",
	"search":      "Tries every mix of up to four settings, to find those that meet all your goals.",
	"audit":       "Looks for flaws: results that never come up, sudden jumps, and skill that does harm.",
	"trace":       "Tells one casting, roll by roll.",
}

// questionFields gives the fields of the designer's question.
func questionFields(r *request) []field {
	var fields []field
	switch r.tab {
	case "tune":
		fields = append(dialFields(r, "Change"), field{Key: keyTarget, Title: "Target", Kind: "number", Needed: true})
	case "search":
		fields = append(dialFields(r, "Vary"), goalFields(r)...)
	case "trace":
		fields = traceFields(r)
	}
	// Changing one field takes up all that was suggested for the others, so that they stay as they are.
	for i, f := range fields {
		fields[i].Fallback = cmp.Or(r.suggested.Get(f.Key), f.Fallback)
		fields[i].Also, fields[i].Needed = edit(r.suggested), f.Needed || len(r.suggested) > 0
	}
	return fields
}

// dialFields gives the fields of each dial in use, and a menu for one more.
func dialFields(r *request, title string) []field {
	var fields []field
	params, offered := tunableParams(r), false
	for i, d := range r.dials {
		name := d.name
		if name == "" && offered {
			continue
		}
		f := field{Key: d.nameKey, Title: title, Kind: "menu", Needed: true}
		if i > 0 {
			f.Title, f.Options = "And "+strings.ToLower(title), []option{{Text: "Nothing else"}}
		}
		for _, p := range params {
			if p.Name == name || !r.turns(p.Name) {
				f.Options = append(f.Options, option{p.Name, reports.ParamTitle(p), edit{d.valuesKey: nil}})
			}
		}
		if fields, offered = append(fields, f), offered || name == ""; name == "" {
			continue
		}
		values := valuesField(r, name, "Trying")
		if values.Help, values.Unset = "", "such as 2..6"; values.Key != d.valuesKey {
			values = field{Key: d.valuesKey, Title: "Trying", Kind: "text", Locked: "its range"}
		}
		fields = append(fields, values)
	}
	return fields
}

var exampleParam = rules.IntParam(keyExample, "Example number", 1, 0, 1_000_000, "")

// exampleCondition is what an example must show: what was picked for it, or else the figure, if that is a chance.
func exampleCondition(r *request) scenarios.Text {
	if f, ok := findFigure(r, r.figure.Text); ok && f.chance && !f.conditional && !r.Has(keyWhere) {
		return textAt(keyWhere, f.Ask)
	}
	return r.text(keyWhere)
}

func traceFields(r *request) []field {
	where := field{Key: keyWhere, Title: "Show one with", Kind: "menu", Needed: true, Fallback: exampleCondition(r).Text, Options: []option{{Text: "Any result"}}}
	figures := askedFigures(r)
	for _, m := range r.begin().process.Measures {
		for _, label := range m.Labels {
			if m.Name == rules.Outcome && !label.Success {
				figures = append(figures, figure{Figure: rules.Figure{Title: english.Capital(label.String()), Ask: m.Name + " == " + label.Typed()}, chance: true})
			}
		}
	}
	for _, f := range figures {
		offered := slices.ContainsFunc(where.Options, func(o option) bool { return o.Text == f.Title || o.Name == f.Ask })
		if f.chance && !f.conditional && !offered {
			where.Options = append(where.Options, option{Name: f.Ask, Text: f.Title})
		}
	}
	fields := append([]field{where}, pageFields(r.address, exampleParam)...)
	if points := pointNames(r); len(points) > 1 || r.Has(keyPoint) {
		options := generic.Map(points, func(name string) option { return option{Name: name, Text: english.Capital(name)} })
		fields = append(fields, field{Key: keyPoint, Title: "At", Kind: "menu", Wide: true, Options: append([]option{{Text: "The first that can"}}, options...)})
	}
	return fields
}

func pointNames(r *request) []string {
	s, err := r.scenario()
	if err != nil || s.Size() > limits.PagePoints {
		return nil
	}
	names := make([]string, s.Size())
	for i := range names {
		names[i] = reports.PointName(s.Point(i))
	}
	return names
}
