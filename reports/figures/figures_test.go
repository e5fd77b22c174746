package figures

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/reports/chart"
	"portent/reports/chart/canvas"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
	_ "portent/sim/simtest/seeded"
)

func resolved(text string) (*scenarios.Scenario, error) {
	draft, err := scenarios.Parse("test.yaml", text, nil)
	if err != nil {
		return nil, err
	}
	s, err := draft.Resolve(context.Background())
	if err != nil {
		return nil, err
	}
	return s, Check(context.Background(), s, Look{})
}

func play(t interface{ Fatal(...any) }, s *scenarios.Scenario, engine scenarios.Engine) []Figure {
	s.Engine = cmp.Or(s.Engine, engine)
	a, err := analysis.Play(context.Background(), &sim.Runner{Workers: 1}, s)
	if err != nil {
		t.Fatal(err)
	}
	return OfAnswer(a, Options{})
}

func figuresOf(t interface{ Fatal(...any) }, text string) []Figure {
	s, err := resolved(text)
	if err != nil {
		t.Fatal(err)
	}
	return play(t, s, scenarios.Exact)
}

func holdClean(t *testing.T, all []Figure) {
	t.Helper()
	for _, f := range all {
		for _, style := range []chart.Style{{Theme: chart.Print, Width: chart.ColumnWidth}, {}, {Width: chart.PageWidth}} {
			if picture, err := f.Draw(style); err != nil {
				t.Error(err)
			} else if faults := picture.Faults(); faults != nil {
				t.Errorf("%s at %v mm: %q", f.Name, style.Width, faults)
			}
		}
	}
}

func TestShippedChartsHaveNoOverlap(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays the whole library")
	}
	for _, shipped := range scenarios.Library() {
		t.Run(shipped.Name, func(t *testing.T) {
			t.Parallel()
			draft, err := shipped.Read()
			if err != nil {
				t.Fatal(err)
			}
			s, err := draft.Resolve(t.Context())
			if err == nil {
				err = Check(t.Context(), s, Look{})
			}
			if err != nil {
				t.Fatal(err)
			}
			s.Trials, s.Precision = 2000, 0
			all := play(t, s, scenarios.Simulate)
			if len(all) == 0 {
				t.Error("it has no chart")
			}
			holdClean(t, all)
		})
	}
}

func TestTheSweepPicksTheCharts(t *testing.T) {
	for sweep, want := range map[string]string{
		"":                                       "outcome-stack:Bars paradox-distribution:Distribution",
		"sweep: {arete: 1..4}":                   "success-curve:Curve outcome-stack:Stack paradox-distribution:Distribution",
		"variants: {hard: {difficulty: 9}}":      "success-curve:Bars outcome-stack:Stack paradox-distribution:Distribution",
		"sweep: {arete: 1..4, difficulty: 4..9}": "success-curve:Curve success-heatmap:HeatMap outcome-stack:Stack paradox-distribution:Distribution",
	} {
		all := figuresOf(t, "mechanic: mage.cast\n"+sweep)
		got := generic.Map(all, func(f Figure) string { return f.Name + ":" + strings.TrimPrefix(fmt.Sprintf("%T", f.Plot), "chart.") })
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(strings.FieldsSeq(want))) {
			t.Errorf("%q gave %s, want %s", sweep, got, want)
		}
		holdClean(t, all)
	}
}

// The roll @a+10*@b+100*@c spells out its point, so each plotted value shows where it came from.
func TestValuesLandInTheirPlaces(t *testing.T) {
	all := figuresOf(t, `
mechanic: dice
params: {roll: "1d1*@a+10*@b+100*@c"}
sweep: {a: [3, 1, 2], b: 1..2, c: 1..4}
charts:
  - {kind: curve, figure: total, x: a, series: c, at: {b: 2, c: 2..3}, file: My Fig.1.pdf}
  - {kind: heatmap, figure: total, x: b, y: a, file: grid}
`)
	if got, want := generic.Map(all, func(f Figure) string { return f.Name }), "My Fig.1,grid-c-1,grid-c-2,grid-c-3,grid-c-4"; strings.Join(got, ",") != want {
		t.Fatalf("got %q, want %s", got, want)
	}
	numbers := func(values []chart.Value) string {
		return strings.Join(generic.Map(values, func(v chart.Value) string { return fmt.Sprint(v.Number) }), " ")
	}
	curve, heat := all[0].Plot.(chart.Curve), all[4].Plot.(chart.HeatMap)
	if got := numbers(curve.Series[1].Values); got != "321 322 323" || len(curve.Series) != 2 || !slices.Equal(curve.At, []float64{1, 2, 3}) {
		t.Errorf("the curve is %+v", curve)
	}
	if got := numbers(heat.Rows[2].Values); got != "413 423" || heat.Rows[2].Label != "3" {
		t.Errorf("the heat map is %+v", heat)
	}
}

func TestVariantsOfOtherMechanicsShareAChart(t *testing.T) {
	all := figuresOf(t, "mechanic: mage.cast\nsweep: {arete: 1..3}\nvariants:\n  cards: {mechanic: ritecard.cast}\n  ritual: {mechanic: mage.ritual}")
	if curve := all[0].Plot.(chart.Curve); len(curve.Series) != 3 || curve.Series[0].Label == scenarios.Plain {
		t.Errorf("the curve is %+v", curve)
	}
	for _, f := range all {
		if stack, ok := f.Plot.(chart.Stack); ok && slices.Contains(stack.Shares, "botch") && slices.Contains(stack.Shares, "takes effect") {
			t.Errorf("%s mixes two games' outcomes", f.Name)
		}
	}
	i := slices.IndexFunc(all, func(f Figure) bool { return f.spec.Figure() == "paradox" })
	if i < 0 || !strings.Contains(all[i].Omitted, "“cards” has no such figure") {
		t.Errorf("the Paradox chart does not say what it lacks")
	}
	holdClean(t, all)
}

func TestALargeSweepGivesFewCharts(t *testing.T) {
	for _, sweep := range []string{"{a: 1..100, b: 1..50, c: 1}", "{a: 1..17, b: 1..17, c: 1..17}"} {
		all := figuresOf(t, "mechanic: dice\nparams: {roll: 1d6*@a+@b+@c}\nsweep: "+sweep)
		if len(all) < 2 || len(all) > 6 || !strings.Contains(all[0].Omitted, "Drawn for") {
			t.Errorf("%s gave %d charts, and the first says %q", sweep, len(all), all[0].Omitted)
		}
		holdClean(t, all)
	}
}

func TestBarsHoldAllTheChance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		roll := fmt.Sprintf("%dd%d%s*%d-%d", rapid.IntRange(1, 6).Draw(t, "dice"), rapid.IntRange(2, 30).Draw(t, "sides"),
			rapid.SampledFrom([]string{"", "kh1"}).Draw(t, "keep"), rapid.IntRange(1, 9).Draw(t, "times"), rapid.IntRange(0, 200).Draw(t, "less"))
		all := figuresOf(t, "mechanic: dice\nparams: {roll: '"+roll+"'}\ncharts: [{kind: distribution}, {kind: distribution, at_least: yes}]")
		exactly, atLeast := all[0].Plot.(chart.Distribution), all[1].Plot.(chart.Distribution)
		sum := 0.0
		for i, bar := range slices.Backward(exactly.Panels[0].Bars) {
			sum += bar.Number
			if got := atLeast.Panels[0].Bars[i].Number; math.Abs(got-sum) > 1e-9 && (i > 0 || !exactly.OpenBelow) {
				t.Fatalf("bar %d or more is %v, not %v", i, got, sum)
			}
		}
		if n := len(exactly.Panels[0].Bars); math.Abs(sum-1) > 1e-9 || n > 41 {
			t.Fatalf("%d bars sum to %v", n, sum)
		}
	})
}

func TestARunRestylesEveryChart(t *testing.T) {
	f := figuresOf(t, "mechanic: mage.cast\ncharts: [{kind: odds, width: column, height: 5cm, theme: Print, file: a.PNG}]")[0]
	own, run := f.Look(Look{}), Look{chart.Style{Theme: chart.Screen, Width: 178}, []canvas.Format{canvas.PDF}}
	if !reflect.DeepEqual(own.Style, chart.Style{Theme: chart.Print, Width: 84, Height: 50}) || own.Formats[0] != canvas.PNG {
		t.Errorf("its own look is %+v", own)
	}
	if got := f.Look(run); !reflect.DeepEqual(got.Style, run.Style) || got.Formats[0] != canvas.PDF {
		t.Errorf("restyled, it is %+v", got)
	}
}

func TestFaultsShowBeforePlay(t *testing.T) {
	for charts, want := range map[string]string{
		"{kind: curve, theme: sepia}":                        `3:31: there is no theme "sepia"; use screen or print`,
		"{kind: curve, width: 3}":                            "40 to 600 mm",
		"{kind: curve, file: ../up.svg}":                     "no folder",
		"{kind: curve, file: nul.svg}":                       "cannot name",
		"{kind: curve, file: A.svg}, {kind: stack, file: a}": "two charts",
		"{kind: curve, at: {arete: 9}}":                      "not played",
		"{kind: distribution, at: {variant: cards}}":         "has no \"paradox\"",
		"{kind: curve, title: 言霊}":                           "U+8A00",
		"{kind: curve, y: arete}":                            "has no y",
		"{kind: heatmap, x: arete, y: arete}":                "different parameter",
		"{kind: odds, at_least: yes}":                        "only for",
	} {
		_, err := resolved("mechanic: mage.cast\nsweep: {arete: 1..3}\ncharts: [" + charts + "]\nvariants: {cards: {mechanic: ritecard.cast}}")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", charts, err, want)
		}
	}
}

func TestRollsAreOverlaid(t *testing.T) {
	for text, want := range map[string]bool{
		"mechanic: dice\nsweep: {roll: [3d6, 2d10, d20]}":                                            true,
		"mechanic: dice\nparams: {roll: 3d6}\nvariants: {flat: {roll: d20}}":                         true,
		"mechanic: dice\nsweep: {roll: [3d6, d20]}\ncharts: [{kind: distribution, overlay: false}]":  false,
		"mechanic: mage.cast\nsweep: {casting: [vulgar, witnessed]}\ncharts: [{kind: distribution}]": false,
		"mechanic: mage.cast\nsweep: {arete: 1..3}\ncharts: [{kind: distribution, overlay: true}]":   true,
	} {
		all := figuresOf(t, text)
		holdClean(t, all)
		d := all[len(all)-1].Plot.(chart.Distribution)
		if d.Overlaid != want || strings.Contains(text, "3d6") && d.Panels[0].Title != "3d6" {
			t.Errorf("%s\ngave overlaid %v, and first %q", text, d.Overlaid, d.Panels[0].Title)
		}
	}
}

func TestAnAuthorsCurve(t *testing.T) {
	all := figuresOf(t, `
mechanic: ritecard.cast
sweep: {dice: 1..4}
charts:
  - {kind: curve, figure: [success, outcome == backfire], names: {success: It works}, target: 90%, x_title: Dice, x_range: 2..6, scale: one}
  - {kind: curve, figure: outcome == death, scale: one, colors: [58180d], background: transparent}
  - {kind: curve, figure: success, y_range: 90%..100%}`)
	holdClean(t, all[:2])
	curve := all[0].Plot.(chart.Curve)
	if names := generic.Map(curve.Series, func(s chart.Row) string { return s.Label }); !slices.Equal(names, []string{"It works", "Backfire"}) || len(curve.At) != 3 {
		t.Errorf("the lines are %q, at %v", names, curve.At)
	}
	picture, err := all[1].Draw(all[1].Look(Look{}).Style)
	if err != nil {
		t.Fatal(err)
	}
	if svg := string(picture.SVG()); !strings.Contains(svg, `aria-label="100%"`) || !strings.Contains(svg, "#58180d") || strings.Contains(svg, "#ffffff") {
		t.Error("the second chart lacks the first one's scale, the book's colour or a clear background")
	}
	if _, err := all[2].Draw(chart.Style{}); err == nil || !strings.Contains(err.Error(), "83.3%") {
		t.Errorf("a range that hides a value gave %v", err)
	}
}

func TestAHeightThatCannotWorkShowsBeforePlay(t *testing.T) {
	for height, works := range map[string]bool{"50mm": false, "100mm": true} {
		_, err := resolved("mechanic: ritecard.cast\ncharts: [{kind: odds, figure: feedback, height: " + height + "}]")
		if (err == nil) != works {
			t.Errorf("twenty rows in %s gave %v", height, err)
		}
	}
}
