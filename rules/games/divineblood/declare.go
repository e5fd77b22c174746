package divineblood

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
)

// maxRank is well past any Ability in play, where 5 is a Demoness at her best.
const maxRank = 12

func rank(name, title string, usual int, help string, marks ...rules.Mark) rules.Param {
	return rules.IntParam(name, title, usual, 0, maxRank, help, marks...)
}

// options pairs each name with the text that follows it.
func options(namesAndTexts ...string) []rules.Option {
	var all []rules.Option
	for pair := range slices.Chunk(namesAndTexts, 2) {
		all = append(all, rules.Option{Name: pair[0], Text: pair[1]})
	}
	return all
}

// featuring marks the named parameters as a mechanic's main ones.
func featuring(params []rules.Param, names ...string) []rules.Param {
	for i := range params {
		if slices.Contains(names, params[i].Name) {
			params[i].Main = true
		}
	}
	return params
}

// changed reports whether p has a value other than its default.
func changed(v rules.Setup, p rules.Param) bool {
	value := v.Values[p.Name]
	return value.IsSet() && (value.Float() != p.Default.Float() || p.Kind == rules.Enum && value.String() != p.Default.String())
}

// onlyIf refuses a change to any of params unless allowed. The message reads "NAME needs WHAT".
func onlyIf(allowed bool, v rules.Setup, params []rules.Param, what rules.Message) error {
	if p, found := generic.Find(params, func(p rules.Param) bool { return changed(v, p) }); found && !allowed {
		return rules.Refuse(p.Name, "needs %v", what)
	}
	return nil
}

func outcomes(help string, labels ...rules.Label) rules.Measure {
	return rules.Measure{Name: rules.Outcome, Title: "outcome", Help: help, Labels: labels}
}

// Figures and charts that most mechanics share.
var (
	meanStress     = rules.Figure{Title: "Mean stress", Ask: "stress"}
	anyConsequence = rules.Figure{Title: "Consequence", Ask: "consequence != none"}

	successCurve    = rules.Chart{Kind: rules.Curve, Figure: "success"}
	outcomeStack    = rules.Chart{Kind: rules.Stack, Figure: rules.Outcome}
	stressBars      = rules.Chart{Kind: rules.Distribution, Figure: "stress"}
	consequenceOdds = rules.Chart{Kind: rules.Odds, Figure: "consequence"}
)

// because ends a ruling's help with its grounds, which a book's appendix leaves out.
func because(grounds string) rules.Mark {
	return func(p *rules.Param) { p.Rule, p.Help = p.Help, p.Help+" "+grounds }
}
