package chart

import (
	"fmt"
	"math"
	"strings"
)

const longLabel = "The caster's shadow tears loose and walks the old roads until the next new moon, telling secrets"

func chance(p float64) Value {
	switch {
	case p == 0:
		return Value{State: Impossible, Text: "—"}
	case p < 0.001:
		return Value{Number: p, Text: "<0.1%"}
	case p < 0.1:
		return Value{Number: p, Text: fmt.Sprintf("%.1f%%", 100*p)}
	}
	return Value{Number: p, Text: fmt.Sprintf("%.0f%%", 100*p)}
}

func each[T any](n int, f func(i int) T) []T {
	out := make([]T, n)
	for i := range out {
		out[i] = f(i)
	}
	return out
}

func rising(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func curve(places, lines int, value func(x, line int) Value) Curve {
	return Curve{
		X: Scale{Title: "Arete", Whole: true}, Y: Scale{Title: "Chance of success", Percent: true},
		At: each(places, func(i int) float64 { return float64(i + 1) }),
		Series: each(lines, func(l int) Row {
			return Row{Label: fmt.Sprint("Difficulty ", l+4), Values: each(places, func(x int) Value { return value(x, l) })}
		}),
	}
}

func poisson(bars, panels int) Distribution {
	return Distribution{Title: "Paradox", Step: 1, OpenAbove: true, Panels: each(panels, func(p int) Panel {
		mean := float64(bars) * float64(p+2) / float64(3*panels+6)
		return Panel{fmt.Sprint("Arete ", p+2), each(bars, func(k int) Value {
			return chance(math.Pow(mean, float64(k)) * math.Exp(-mean) / math.Gamma(float64(k+1)))
		}), Value{Number: mean, Text: fmt.Sprintf("%.2f", mean)}}
	})}
}

func stack(rows int, shares ...string) Stack {
	return Stack{Title: "Arete", Shares: shares, Good: len(shares) / 2, Rows: each(rows, func(r int) Row {
		cut := func(i int) float64 {
			return math.Pow(float64(i)/float64(len(shares)), 2/float64(r+1)/float64(r+1)+0.02)
		}
		return Row{Label: fmt.Sprint(r + 1), Values: each(len(shares), func(i int) Value { return chance(cut(i+1) - cut(i)) })}
	})}
}

func odds(rows int, label func(i int) string) Bars {
	return Bars{Scale: Scale{Percent: true}, Rows: each(rows, func(i int) Bar {
		p := 0.3 * math.Pow(0.7, float64(i))
		bar := Bar{Label: label(i), Value: chance(p), Aside: fmt.Sprintf("1 in %.0f", 1/p), Dire: i > rows-3 && i > 3}
		switch i {
		case 4:
			bar.Value, bar.Aside = chance(0), "impossible"
		case 6:
			bar.Value, bar.Aside = Value{State: Unseen, Text: "unseen"}, ""
		}
		return bar
	})}
}

func heat(columns, rows int, value func(x, y int) Value) HeatMap {
	return HeatMap{
		X: "Difficulty", Y: "Dice", Scale: Scale{Title: "Chance of success", Percent: true},
		Columns: each(columns, func(i int) string { return fmt.Sprint(i + 3) }),
		Rows: each(rows, func(y int) Row {
			return Row{Label: fmt.Sprint(y + 1), Values: each(columns, func(x int) Value { return value(x, y) })}
		}),
	}
}

// gallery is each kind of chart, with ordinary data and with awkward.
func gallery() map[string]Plot {
	slope := func(x, l int) Value { return chance(rising(float64(x)/2 - float64(l)*0.9 - 1)) }
	flat := func(int, int) Value { return chance(0.25) }
	long := curve(6, 3, slope)
	long.Series[1].Label = longLabel
	longRows, longHeat := stack(3, "success", longLabel, "botch"), heat(4, 3, slope)
	longRows.Rows[1].Label, longHeat.Rows[1].Label, longHeat.Columns[2] = longLabel, longLabel, "an uncommonly long heading"
	grouped := poisson(30, 1)
	grouped.First, grouped.Step, grouped.OpenBelow, grouped.Panels[0].Mean = -20, 5, true, Value{Number: 15.3, Text: "15.3"}
	mostlyZero := poisson(20, 2)
	for _, p := range mostlyZero.Panels {
		for i, bar := range p.Bars {
			p.Bars[i] = chance(bar.Number / 5)
		}
		p.Bars[0], p.Bars[1] = chance(0.8), Value{State: Unseen}
	}
	return map[string]Plot{
		"dist-zero":   mostlyZero,
		"curve":       curve(8, 4, slope),
		"curve-lone":  curve(7, 1, slope),
		"curve-eight": curve(60, 8, func(x, l int) Value { return chance(rising(float64(x)/4 - float64(l) - 1)) }),
		"curve-point": curve(1, 1, flat),
		"curve-flat":  curve(5, 2, flat),
		"curve-long":  long,
		"curve-rough": curve(8, 2, func(x, l int) Value {
			v := slope(x, 2*l)
			v.Low, v.High = v.Number*0.85, min(1, v.Number+0.05)
			if state, ok := map[[2]int]State{{0, 1}: Impossible, {1, 1}: Unseen, {4, 0}: Missing}[[2]int{x, l}]; ok {
				return Value{State: state}
			}
			return v
		}),
		"dist":         poisson(9, 1),
		"dist-panels":  poisson(8, 4),
		"dist-forty":   poisson(40, 6),
		"dist-grouped": grouped,
		"dist-point":   Distribution{Title: "Stress", Step: 1, Panels: []Panel{{Bars: []Value{chance(1)}, Mean: Value{Text: "0"}}}},
		"stack":        stack(6, "success", "failure", "botch"),
		"stack-six":    stack(4, "triumph", "success", "at a cost", "failure", "botch", "backlash"),
		"stack-forty":  stack(40, "success", "failure"),
		"stack-many":   stack(3, strings.Fields("a b c d e f g h i j k")...),
		"stack-long":   longRows,
		"odds":         odds(12, func(i int) string { return fmt.Sprint(i+1, ": ", longLabel[:8+i*7%23]) }),
		"odds-forty":   odds(40, func(i int) string { return fmt.Sprint("Row ", i) }),
		"odds-long":    odds(3, func(i int) string { return []string{"≥ − × é", longLabel, "50% & <b> | #1 $x_y"}[i] }),
		"odds-signed": Bars{Scale{Title: "Mean gain"}, []Bar{
			{Group: "Vulgar", Label: "plain", Value: Value{Number: -1.5, Low: -1.8, High: -1.2, Text: "−1.5"}},
			{Group: "Vulgar", Label: "capped", Value: Value{Number: 2, Text: "2.0"}},
			{Group: "Coincidental", Label: "plain", Value: Value{Text: "0"}},
		}},
		"heat":       heat(7, 6, func(x, y int) Value { return chance(slope(2*y, x).Number * float64(min(1, 5+y-x+1))) }),
		"heat-point": heat(1, 1, flat),
		"heat-flat":  heat(3, 2, flat),
		"heat-wide":  heat(20, 14, func(x, y int) Value { return slope(y, x/3) }),
		"heat-huge":  heat(100, 100, func(x, y int) Value { return chance(rising(float64(y-x) / 20)) }),
		"heat-long":  longHeat,
	}
}
