package answers

import (
	"fmt"
	"math"
	"strings"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// adviceFirst tells what to decide before rolling, and then what to do now. trade words the effects of a change.
func adviceFirst(c *analysis.PointAdvice, v reports.Voice, trade func([]analysis.Effect) string) []string {
	switch before := beforehandText(c, v, trade); {
	case before == "":
		return []string{adviceNow(c)}
	case !c.Beforehand.Changes():
		return []string{before}
	case len(c.Now) > 0:
		return []string{before, "If you cast it as it is: " + strings.Join(generic.Map(c.Now, taken), "; then ") + "."}
	default:
		return []string{before, "The rest is for casting it as it is."}
	}
}

// beforehandText tells whether to cast at all, and what to pick first. It is "" if there is nothing to say.
func beforehandText(c *analysis.PointAdvice, v reports.Voice, trade func([]analysis.Effect) string) string {
	b := c.Beforehand
	if b == nil {
		return ""
	}
	var all []string
	lead := "Before you roll, set"
	if b.Abstain != nil && b.Abstain.Better {
		all, lead = append(all, "Leave it uncast, if you can: "+breakEven(b.Abstain, "only if")+"."), "If you must cast, set"
	}
	switch {
	case b.Picks != nil:
		picks := generic.Map(b.Picks, func(p analysis.Step) string { return v.Setting(p.Param, p.Value) })
		all = append(all, fmt.Sprintf("%s %s: %s", lead, english.Join(picks, "and"), trade(b.Effects)))
	case c.Decides || all != nil:
	case b.Abstain != nil && b.Abstain.Worth < 0.005:
		all = append(all, "Cast it as it is: it pays however little a success is worth.")
	case b.Abstain != nil && !math.IsInf(b.Abstain.Worth, 1):
		all = append(all, "Cast it as it is: "+breakEven(b.Abstain, "if")+".")
	}
	if all != nil && b.Unweighed != nil {
		names := generic.Map(b.Unweighed, func(p rules.Param) string { return v.Namer(b.Unweighed)(rules.Named(p.Name)) })
		all = append(all, "It was too much work to try every value of "+english.Join(names, "and")+".")
	}
	return strings.Join(all, " ")
}

// breakEven tells when a casting does better than none.
func breakEven(a *analysis.Abstention, when string) string {
	if math.IsInf(a.Worth, 1) {
		return "even best play never works"
	}
	worth := reports.Figure(sim.Estimate{Kind: ask.Mean, Exact: true, Value: a.Worth})
	return fmt.Sprintf("it pays %s a success is worth over %s", when, worth)
}
