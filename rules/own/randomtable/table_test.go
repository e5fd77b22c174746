package randomtable_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/core/tablerow"
	"portent/rules/own/randomtable"
	"portent/sim"
	_ "portent/sim/simtest/seeded"
)

func build(text string, settings ...string) (*rules.Process, error) {
	values := rules.Values{"file": rules.TableValue("t", rules.Place{File: "t"}, text)}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		values[name] = rules.TextValue(value)
		if n, ok := spelling.ParseInt(value); ok {
			values[name] = rules.IntValue(n)
		}
	}
	return randomtable.Mechanic.Process(context.Background(), values)
}

// In tables.txt, a line of ===== parts the cases. Each has a title, perhaps settings, what is wanted, and then the table.
// What is wanted is "!" and words of an error, or "->" and the ways to roll each row, and then the flaws.
func TestTablesAsTheyAreSaved(t *testing.T) {
	runCases(t, "testdata/tables.txt")
}

func runCases(t *testing.T, file string) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	for one := range strings.SplitSeq(string(data), "=====\n") {
		lines := strings.Split(one, "\n")
		at := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "->") || strings.HasPrefix(line, "!") })
		t.Run(lines[0], func(t *testing.T) {
			process, err := build(strings.Join(lines[at+1:], "\n"), strings.Fields(strings.Join(lines[1:at], " "))...)
			if words, refused := strings.CutPrefix(lines[at], "!"); refused || err != nil {
				if !refused || err == nil || !strings.Contains(err.Error(), words) {
					t.Errorf("got the error %v, want %s", err, lines[at])
				}
				return
			}
			var ways float64
			if _, err := fmt.Sscan(strings.TrimSuffix(strings.Fields(lines[at][strings.LastIndex(lines[at], " of "):])[1], ";"), &ways); err != nil {
				t.Fatal(err)
			}
			if got := "-> " + describe(t, process, ways); got != lines[at] {
				t.Errorf("got\n%s, want\n%s", got, lines[at])
			}
		})
	}
}

func describe(t *testing.T, process *rules.Process, ways float64) string {
	result, err := new(sim.Runner).Run(t.Context(), sim.Job{Process: process, Engine: sim.Exact})
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for i, label := range result.Measure("row").Labels {
		rows = append(rows, fmt.Sprintf("%s %g", label.Name, math.Round(result.Measure("row").Chance(i).Value*ways*1e6)/1e6))
	}
	flaws := strings.Join(generic.Map(process.Flaws, func(f rules.Flaw) string { return f.Kind + " " + f.Value }), ", ")
	return strings.TrimSuffix(fmt.Sprintf("%s of %g; %s", strings.Join(rows, ", "), ways, flaws), "; ")
}

func TestWhatIsGuessedIsSaid(t *testing.T) {
	for text, want := range map[string]string{
		"2-6,a\n7-12,b":                    "so it is rolled on 2d6",
		"2d6 + Stress,Result\n2-6,a\n7+,b": "Stress is taken as 0",
		`{"results": [{"text": "a", "range": [1, 1], "weight": 5}]}`:                     "goes by its weights",
		`{"formula": "1d1", "results": [{"text": "a", "range": [1, 1], "drawn": true}]}`: "marked as drawn",
	} {
		if process, err := build(text); err != nil || !strings.Contains(fmt.Sprint(process.Assumptions), want) {
			t.Errorf("%q gave %v, %v", text, process, err)
		}
	}
}

func TestALookupAgreesWithReadingDownTheTable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		one := rapid.Custom(func(t *rapid.T) tablerow.Range {
			low := rapid.IntRange(-3, 12).Draw(t, "low")
			return rapid.SampledFrom([]tablerow.Range{
				{Low: low, High: low}, {Low: low, High: low + 3}, {Low: low, High: tablerow.NoHigh}, {Low: tablerow.NoLow, High: low},
			}).Draw(t, "range")
		})
		rows := rapid.SliceOfN(rapid.SliceOfN(one, 1, 2), 1, 6).Draw(t, "rows")
		lookup := tablerow.NewLookup(rows)
		flaws, _ := lookup.Flaws(tablerow.Wording{}, func(gap tablerow.Range) []tablerow.Range { return []tablerow.Range{gap} })
		for result := -5; result < 18; result++ {
			covers := func(ranges []tablerow.Range) bool {
				return slices.ContainsFunc(ranges, func(r tablerow.Range) bool { return r.Low <= result && result <= r.High })
			}
			first, want, got := slices.IndexFunc(rows, covers), "", ""
			if first < 0 {
				want = "gap"
			} else if slices.ContainsFunc(rows[first+1:], covers) {
				want = "overlap"
			}
			for _, flaw := range flaws {
				if ranges, err := tablerow.ParseRanges(flaw.Value); err == nil && covers(ranges) || flaw.Value == "any" {
					got += flaw.Kind
				}
			}
			if lookup.Row(result) != first || got != want {
				t.Fatalf("%d leads to row %d and is told as %q, want %d and %q", result, lookup.Row(result), got, first, want)
			}
		}
	})
}

func FuzzTable(f *testing.F) {
	for _, file := range []string{"testdata/tables.txt", "testdata/layouts.txt"} {
		data, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		for one := range strings.SplitSeq(string(data), "=====\n") {
			f.Add(strings.SplitN(one, "\n", 3)[2])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if process, err := build(text); err == nil {
			row := process.Measures[1]
			names := generic.Map(row.Labels, func(l rules.Label) string { return l.Name })
			if slices.Sort(names); len(slices.Compact(names)) < len(row.Table.Rows) {
				t.Errorf("rows share a label: %q", names)
			}
		}
	})
}

func TestTablesPastALimitAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("1,a\n", limits.TableRows+1):                    "limit is 10000",
		"1" + strings.Repeat(",a", 100):                                "100 columns",
		strings.Repeat("|1", 101) + "|":                                "100 columns",
		strings.Repeat("|-", 99) + "|\n" + strings.Repeat("1\n", 3000): "200000 cells",
		strings.Repeat(">", 20_000) + "|":                              "10000 bytes",
	} {
		if _, err := build(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gave %v", text, err)
		}
	}
}

func TestATableOf66RowsIsOneDie(t *testing.T) {
	for _, heading := range []string{"Roll", "d66"} {
		process, err := build(heading + ",Result\n1-20,a\n21-66,b\n")
		if err != nil {
			t.Fatal(err)
		}
		if got := describe(t, process, 66); got != "a 20, b 46 of 66" {
			t.Errorf("under %s the rows are %s", heading, got)
		}
	}
}
