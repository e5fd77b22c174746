package reports

import (
	"math"
	"strings"

	"portent/reports/table"
	"portent/rules"
	"portent/sim"
)

// A Bar is one chance of an answer, to be drawn.
type Bar struct {
	Label  string
	Within bool // it is part of the last bar that is not
	Chance sim.Estimate
	Danger *rules.Danger // if it is the chance of one
	Caveat string        // what the figure would mislead without, such as "simulated"
}

// drawBars gives a line of text for each bar.
func drawBars(bars []Bar) string {
	const cells = 20
	eighths := []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}
	rows := make([][]string, len(bars))
	for i, b := range bars {
		length := int(math.Round(8 * cells * b.Chance.Value))
		if b.Caveat != "" {
			b.Caveat = "(" + b.Caveat + ")"
		}
		if b.Label = table.Clean(b.Label); b.Within {
			b.Label = "  " + b.Label
		}
		rows[i] = []string{b.Label, Rough(b.Chance), Joined(" ", strings.Repeat("█", length/8)+eighths[length%8], b.Caveat)}
	}
	return table.Figures(rows)
}
