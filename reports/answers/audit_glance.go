package answers

import (
	"fmt"
	"slices"

	"portent/reports"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/sim/analysis"
)

// causes tells the findings in plain words, a line for each cause.
func (a auditWords) causes() (lines []string) {
	add := func(text string) { lines = append(lines, "• "+text) }
	var rare []string // which matter less than what follows them in a table
	for _, k := range findingKinds {
		if k.kind == needsSetting {
			lines = append(lines, rare...)
		}
		switch found := a.ofKind(k.kind); {
		case len(found) == 0 || k.kind == analysis.Cliff && len(a.ofKind(analysis.Inversion)) > 0:
		case k.kind == analysis.Inversion || k.kind == analysis.Cliff:
			for _, cause := range a.Findings.Causes() {
				add(a.causeText(cause))
			}
		case k.kind == needsSetting:
			add(fmt.Sprintf("No flaw: %s, such as %s.", english.Count(len(found), "result only needs another setting", "results only need another setting"),
				a.Setting(found[0].Needs.Param, found[0].Needs.Value)))
		case k.kind == analysis.Unreachable || k.kind == analysis.Unseen:
			for _, f := range byMeasure(found) {
				add(a.sentence(f))
			}
		default:
			for _, group := range ofOneMeasure(found) {
				if text := a.sentence(group[0]) + likewise(len(group)-1); k.kind == analysis.Rare {
					rare = append(rare, "• "+text)
				} else {
					add(text)
				}
			}
		}
	}
	return lines
}

// ofOneMeasure groups findings of one kind by their measure, the largest first. A flaw has none, and stands alone.
func ofOneMeasure(found []analysis.Finding) [][]analysis.Finding {
	if found[0].Measure == nil {
		return slices.Collect(slices.Chunk(found, 1))
	}
	generic.SortStable(found, func(a, b analysis.Finding) int { return len(b.Labels) - len(a.Labels) })
	return generic.Groups(found, func(f analysis.Finding) string { return f.Measure.Name })
}

func (a auditWords) causeText(cause analysis.Cause) string {
	lead := "One step of " + reports.ParamTitle(cause[0].Param) + " changes much: "
	if cause[0].Kind == analysis.Inversion {
		lead = "More " + reports.ParamTitle(cause[0].Param) + " does harm: "
	}
	return lead + a.sentence(cause[0]) + likewise(len(cause)-1)
}

func likewise(more int) string {
	if more == 0 {
		return ""
	}
	return " (" + english.Count(more, "more finding is", "more findings are") + " like it.)"
}
