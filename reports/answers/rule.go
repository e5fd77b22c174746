package answers

import (
	"fmt"
	"math"
	"strings"

	"portent/reports"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim/analysis"
)

// ruleSentences tells a rule of thumb, a line at a time, and how good it is.
func ruleSentences(c *analysis.PointAdvice) []string {
	rule := c.Rule
	if rule == nil {
		return nil
	}
	lines := []string{fmt.Sprintf("This rule of thumb keeps %s of that gain. When a choice comes up, take the first line that fits:", keptText(rule))}
	for i, line := range rule.Lines {
		lines = append(lines, fmt.Sprintf("%d. %s.", i+1, ruleLine(line)))
	}
	habits := strings.Join(generic.Map(rule.Habits, rules.Option.String), "; ")
	return append(lines, "If none fits, follow the habit"+prefixed(": ", habits)+".")
}

// keptText tells how much of the gain a rule keeps.
func keptText(rule *analysis.Rule) string {
	switch {
	case rule.Within > 0 && rule.Kept >= 1: // which luck can bring about, and so can a rule that is better than what was learned
		return "about all"
	case rule.Within > 0:
		return fmt.Sprintf("%.0f%% ± %.0f", 100*rule.Kept, math.Ceil(100*rule.Within))
	case rule.Kept < 1-1e-9:
		return reports.Plain(math.Floor(100*rule.Kept)) + "%" // never more than it does
	}
	return "all"
}

func ruleLine(line analysis.RuleLine) string {
	text := english.Capital(line.Choice) + ": " + line.Option.String()
	if strings.HasSuffix(line.Choice, "?") {
		text = english.Capital(line.Choice) + " " + english.Capital(line.Option.String())
	}
	conditions := generic.Map(line.Conditions, func(c analysis.Condition) string { return c.Fact + " is " + valuesText(c.Values) })
	return text + prefixed(", if ", english.Join(conditions, "and"))
}
