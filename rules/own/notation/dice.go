// Package notation reads dice notation as Roll20 and Foundry VTT write it, and works out a roll's odds by counting.
//
// Text is parsed once for each site (parse.go, term.go, modifiers.go) into a formula of pools and groups. That becomes
// a tree of the library of dice (tree.go), which lists it or throws it part by part.
package notation

import (
	"slices"

	"portent/rules"
	"portent/rules/core/limits"
)

// Game holds the mechanic that plays dice notation.
var Game = &rules.Game{
	Name:    "dice",
	Title:   "Dice notation",
	Credit:  "The notation is that of Roll20 and of Foundry Virtual Tabletop. Portent is unofficial, and tied to neither.",
	Summary: "Any roll that can be typed into a virtual tabletop: sums, pools, keeping, exploding, rerolling and counting.",
	Notes: []rules.Note{
		{Source: rules.FromText, Text: "Roll20's > and < include the number. Its r repeats, its ro rerolls once, and dice explode before any are kept."},
		{Source: rules.FromText, Text: "Foundry's > and < are strict. Its r rerolls once, its rr repeats, and modifiers apply in the order written."},
		{Source: rules.Ruling, Text: "In Roll20 a reroll applies to every throw, an explosion's too, and a face that is rerolled does not explode."},
		{Source: rules.Ruling, Text: "Several keeps and drops apply in the order written."},
		{Source: rules.LeftOut, Text: "Matching (m, mt), a cap on rerolls or explosions (x2>5), powers and tables are refused by name, as is a total with a fraction."},
	},
	Mechanics: []*rules.Mechanic{Mechanic},
}

// Mechanic makes one roll.
var Mechanic = &rules.Mechanic{
	Name:    "dice",
	Title:   "A roll of dice",
	Summary: "One roll in Roll20's or Foundry's notation. Each @name or query in it becomes a setting.",
	Params: []rules.Param{
		{Name: "roll", Title: "Roll", Kind: rules.Text, Default: rules.TextValue("4d6kh3"), Main: true,
			Help: "The dice, such as 2d6+1, 4d6kh3, {1d8!!,1d6!!}kh1 or @{pool}d10>=@target."},
		DialectParam,
	},
	Extra:    func(v rules.Values) []rules.Param { return Variables(v.Text("roll")) },
	Measures: []rules.Measure{{Name: "total", Title: "total", Help: "The roll's result: a sum, or a count of successes."}},
	Headlines: []rules.Figure{
		{Title: "Mean", Ask: "total"},
		{Title: "Low (5%)", Ask: "p5(total)"},
		{Title: "Median", Ask: "median(total)"},
		{Title: "High (95%)", Ask: "p95(total)"},
	},
	Charts: []rules.Chart{{Kind: rules.Distribution, Figure: "total"}, {Kind: rules.Curve, Figure: "total"}},
	Yield:  "total",
	Build:  build,
}

// DialectParam says whose notation a roll is in.
var DialectParam = rules.EnumParam("dialect", "Whose notation",
	[]rules.Option{{Name: string(Roll20), Text: "Roll20"}, {Name: string(Foundry), Text: "Foundry"}},
	"The site whose notation this is. It is needed only for text that the two read differently.", rules.Unset("either, if they agree"))

// Variables declares a parameter for each query and each @name in a roll.
func Variables(roll string) []rules.Param {
	if checkLength(roll) != nil {
		return nil
	}
	text, params := answerQueries(roll, nil)
	text, _ = tidy(text) //nolint:errcheck // a fault is told when the roll is read
	for _, match := range variable().FindAllString(text, -1) {
		name := variableName(match)
		if !reserved(name) && !slices.Contains(rules.ParamNames(params), name) {
			params = append(params, rules.Param{
				Name: name, Title: name, Help: "The number that @" + name + " stands for in the roll.",
				Kind: rules.Int, Min: -limits.Sides, Max: limits.Sides, Main: true,
				// Left unset, one that has swallowed its dice gets a better message from the parser.
				Required: !swallowed().MatchString(name),
			})
		}
	}
	return params
}

func reserved(name string) bool { return name == "roll" || name == "dialect" }

func build(v rules.Setup) (*rules.Process, error) {
	roll, err := Read(v.Context, v.Text("roll"), Dialect(v.Text("dialect")), v.Values)
	if err != nil {
		return nil, rules.Invalid("roll", "%w", err)
	}
	process := rules.NewProcess(rules.Once(func(t *rules.Table) rules.Status {
		total, err := roll.Total(t)
		if err != nil {
			return t.Fail(err)
		}
		t.Set("total", total)
		return t.End()
	}))
	process.Reading, process.Slowness = roll.Reading, roll.Slowness()
	if roll.rises && roll.Totals() != nil {
		process.Tails = map[string]rules.Tail{"total": rules.NeverLower}
	}
	return process, nil
}
