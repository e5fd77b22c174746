package anydice

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
	"portent/sim/simtest"
)

func read(t testing.TB, name string) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("testdata", name+".anydice"))
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func load(t testing.TB, source string) *rules.Mechanic {
	t.Helper()
	m, err := Load("test.anydice", source)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// buildAll gives the process of each output.
func buildAll(source string) (all []*rules.Process, err error) {
	m, err := Load("test.anydice", source)
	if err != nil {
		return nil, err
	}
	outputs, err := m.Outputs(context.Background(), []rules.Values{nil})
	for _, o := range outputs.Played {
		process, err := m.Process(context.Background(), rules.Values{rules.Output: rules.TextValue(o.Name)})
		if err != nil {
			return nil, err
		}
		all = append(all, process)
	}
	return all, err
}

// The answers were worked out apart from Portent.
func TestKnownPrograms(t *testing.T) {
	var answers map[string][]struct {
		Name  string
		Total map[string]float64
	}
	if data, err := os.ReadFile("testdata/answers.json"); err != nil || json.Unmarshal(data, &answers) != nil {
		t.Fatal("cannot read the answers", err)
	}
	for name, want := range answers {
		t.Run(name, func(t *testing.T) {
			m := load(t, read(t, name))
			outputs, err := m.Outputs(t.Context(), []rules.Values{nil})
			if err != nil || len(outputs.Played) != len(want) {
				t.Fatalf("the outputs are %v, %v", outputs, err)
			}
			for i, o := range outputs.Played {
				if want[i].Name != "" && o.Text != want[i].Name {
					t.Errorf("output %s is named %q, want %q", o.Name, o.Text, want[i].Name)
				}
				run := simtest.Solve(t, m, "output="+o.Name)
				for total, p := range want[i].Total {
					run.Want("total == "+total, p)
				}
			}
		})
	}
}

func TestEmptyOutputsAreToldAndTheRestPlayed(t *testing.T) {
	m := load(t, `function: none N:n { if N > 6 { result: N } } output d{} output d4 output [none d6] named "none" output [none d8]`)
	outputs, err := m.Outputs(t.Context(), []rules.Values{nil})
	want := `{[output 2 output 4] ["output 1" is empty: it has no results. "none" is empty: it has no results.]}`
	if got := fmt.Sprint(outputs); err != nil || got != want {
		t.Errorf("the outputs are %s, %v", got, err)
	}
}

func TestLargePrograms(t *testing.T) {
	simtest.Solve(t, load(t, read(t, "highest-10-of-50d20")), "").Want("total >= 190", 0.18576539153529711)
	simtest.Solve(t, load(t, read(t, "1000d6")), "").Want("total >= 3600", 0.0327049141072466)
	simtest.Solve(t, load(t, read(t, "hit-point-race")), "").Want("total", 11.916666678445091)
	simtest.Simulate(t, load(t, read(t, "two-8d10-pairwise")), "", 20_000).Want("total", 3.0163459276267894)
	simtest.Simulate(t, load(t, read(t, "20d10-widest-set")), "", 20_000).Want("total", 4.409855528042919)
}

func TestRecursionTooDeepToListIsSampled(t *testing.T) {
	m := load(t, `set "maximum function depth" to 99999 function: f N:n { if N = 1 { result: 1 + [f d2] } result: 0 } output [f d2]`)
	simtest.Simulate(t, m, "", 20_000).Want("total", 1)
}

func TestMeans(t *testing.T) {
	const walk = `function: walk N:n { if N <= 0 { result: 0 } result: 1 + [walk N - d2] } `
	for source, want := range map[string]float64{
		"output {1,1,4}@4d2":                               2*31.0/16 + 17.0/16,
		"output (d3-2)d4":                                  0,
		"output (d2-3)d4":                                  -3.75,
		"output d3^(-d2)":                                  1.0 / 3,
		"output #d{} + #(2d{}) + [maximum of d{}]":         0,
		"output d4 <= {1,2}":                               0.75,
		"output d{} + {1,2}":                               3,
		"output 1@[sort 2d6]":                              7,
		"output [count d2 in 2d2]":                         1,
		"output [highest 1 of d2 and d2 and d2]":           15.0 / 8,
		"output {1 . . 3, 6:0,}":                           2,
		"\ufeffoutput 1d6 – 1\u00a0named “pasted”\r\n":     2.5,
		"function: f A:n A:n { result: A } output [f 1 2]": 1,
		"LAST: {0} function: f R:s { OLD: LAST LAST: R result: 1@OLD } output [f d3]":                                     5.0 / 3,
		"function: f R:s { result: [g R and d2] } function: g R:s and N:n { result: 1@R } output [f d3]":                  2,
		"function: f R:s { result: dR } output [f 2d3]":                                                                   2,
		"function: { result: 4 } output []":                                                                               4,
		"function: f N:n { N: N + 1 result: N } output [f d2]":                                                            2.5,
		"function: f N:n { result: N } if [f {1,2}] = 3 { output 1 }":                                                     1,
		"function: explode N:n { result: 9 } output [explode d6]":                                                         9,
		"function: f N:n { result: N + X } X: 1 A: [f d2] X: 10 output A + [f d2]":                                        14,
		"function: g { result: 1 } function: f N:n { result: [g] } A: [f d2] function: g { result: 5 } output A":          1,
		"function: g { result: X } function: f N:n { X: N result: [h d2] } function: h M:n { result: [g] } output [f d4]": 2.5,
		`set "maximum function depth" to 999 ` + walk + "output [walk 600]":                                               400 + 2.0/9,
		`set "maximum function depth" to 2 ` + walk + "output [walk 9]":                                                   2,
	} {
		t.Run(source, func(t *testing.T) { simtest.Solve(t, load(t, source), "").Want("total", want) })
	}
}

// Throwing each output part by part gives what listing it does.
func TestSamplingAgreesWithListing(t *testing.T) {
	files := generic.Must(filepath.Glob("testdata/*.anydice"))
	for _, path := range files {
		name := strings.TrimSuffix(filepath.Base(path), ".anydice")
		if slices.Contains([]string{"1000d6", "two-8d10-pairwise", "20d10-widest-set", "expansion-carries-locals"}, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			f := &file{program: parse(read(t, name)), name: name}
			r, err := f.run(t.Context(), nil)
			if err != nil {
				t.Fatal(err)
			}
			for _, o := range r.outputs {
				if err := compareSampled(t, f, o); err != nil {
					t.Error(err)
				}
			}
		})
	}
}

func compareSampled(t rapid.TB, f *file, o shown) error {
	t.Helper()
	const trials = 2000
	s, table, counts := &sampled{file: f, shown: o}, newPilot(context.Background()), map[int]float64{}
	m := s.ready(nil)
	for range trials {
		m = s.ready(m)
		total, err := s.trial(m, table)
		if err != nil {
			return err
		}
		counts[total]++
	}
	for _, face := range newMachine(f.program, dice.NewBudget(maxWork), nil).List(o.die).Faces() {
		if want := trials * face.P; math.Abs(counts[face.Value]-want) > 4+5*math.Sqrt(want) {
			t.Errorf("%s gave %d in %v trials, want about %.1f", o.source, face.Value, counts[face.Value], want)
		}
		delete(counts, face.Value)
	}
	if len(counts) > 0 {
		t.Errorf("%s gave %v, which are not listed", o.source, counts)
	}
	return nil
}

func TestCutOffsAreTold(t *testing.T) {
	const burst = `function: burst V:n { if V = 2 { result: V + [burst d2] } result: V } `
	for source, want := range map[string]string{
		"output [explode d2]":       "explode again in 12.5% of rolls",
		"output 2d[explode d2] > 3": "explode again in 23.4% of rolls",
		`set "maximum function depth" to 3 ` + burst + "output [burst d2]":                                          "depth of 3 cuts short 12.5% of rolls",
		`set "maximum function depth" to 2 function: f V:n { if V = 1 { result: [f d4] } result: V } output [f d4]`: "6.25%",
		"function: f A:s B:s { result: [explode d2] } output [f 9d20 9d20]":                                         "going by a sample",
		burst + "output [burst d1] + 3d6":                                                                           "",
	} {
		all, err := buildAll(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(all[0].Assumptions); !strings.Contains(got, want) || want == "" && got != "[]" {
			t.Errorf("%s assumes %s, want %q", source, got, want)
		}
	}
}

func TestParameters(t *testing.T) {
	m := load(t, "N: 2 BONUS: -1 SUM: 0 SUM: SUM + 1 D: d4 loop I over {1,2} { output Nd6 + BONUS + I named \"[N]d6, [I] of [D]\" }")
	if got := fmt.Sprint(rules.ParamNames(m.Params)); got != "[N BONUS output]" {
		t.Errorf("the parameters are %s", got)
	}
	simtest.Solve(t, m, "n=4 bonus=0 output=2").Want("total", 16)
	outputs, err := m.Outputs(t.Context(), []rules.Values{{"N": rules.IntValue(1)}, {"N": rules.IntValue(3)}})
	if got := fmt.Sprint(outputs.Played); err != nil || got != "[[N]d6, 1 of d4 [N]d6, 2 of d4]" {
		t.Errorf("over a sweep the outputs are %s, %v", got, err)
	}
	if _, err := load(t, "N: 2 loop I over {1..N} { output I }").Outputs(t.Context(), []rules.Values{nil, {"N": rules.IntValue(3)}}); err == nil {
		t.Error("a sweep that changes the outputs was not refused")
	}
	simtest.Refused(t, m, "output=3", "from 1 to 2")
}

func TestRefusals(t *testing.T) {
	const large = " output [f 9d20 9d20]"
	for source, want := range map[string]string{
		"output 1 +":                             ":1:11: expected a number",
		"output 1\n  output (2d6":                `:2:14: expected ")"`,
		"output 1 \\ open":                       ":1:10: this comment never ends",
		"output 1 named \"x":                     ":1:16: this text never ends",
		"output 5 % 2":                           `:1:10: "%" is not part`,
		"x: 1":                                   "a variable in capitals",
		"output [hihest 1 of 2d6]":               ":1:8: there is no function [hihest ? of ?]; did you mean [highest ? of ?]",
		"output 1 + X":                           ":1:12: the variable X has no value",
		"output 1 named \"[X]\"":                 "X has no value",
		"if d6 > 3 { output 1 }":                 "the condition is a die",
		"if {1} { output 1 }":                    "the condition is a sequence",
		"loop X over d6 { output X }":            "a loop goes over a sequence",
		"output d2@3d6":                          "the position before @ is a die",
		"output 2^-1":                            "the exponent is -1",
		"output (d2-1)^-d2":                      "0 to a negative power",
		"function: f { output 1 }":               "inside a function",
		"result: 1":                              "inside a function",
		`set "explode dept" to 1`:                `did you mean "explode depth"`,
		`set "explode depth" to 0`:               "1 or more",
		"A: 1":                                   "no output",
		"output d{}":                             ":1:1: this output is the empty die",
		"function: f { result: [f] } output [f]": "maximum function depth",
		"output 10^16":                           "limit",
		"output 10000d(d2*10^14)":                "limit",
		"output 10001d6":                         "10000",
		"output d1000001":                        "1000000",
		"output {1..10^15}":                      "100000",
		"output {{1..1000}:10^15}":               "100000",
		"loop I over {0..1000} { output I }":     "1000 outputs",
		"X: d2 loop I over {0..10000} { X: !X } output X":                                           "steps",
		"output " + strings.Repeat("(", 2000):                                                       "nested",
		"output 1" + strings.Repeat("+1", 2000):                                                     "nested",
		`set "maximum function depth" to 10^9 function: f { result: 1 + [f] } output [f]`:           "nested too deeply",
		`set "maximum function depth" to 10^9 function: f N:n { result: [f N + d1] } output [f d1]`: "nested too deeply",
		"X: 0 function: f A:s B:s { X: X + 1 result: X }" + large:                                   "X keeps its value",
		"function: f A:s B:s { if A + B = 18 { result: 1 } }" + large:                               "had no result",
	} {
		if _, err := buildAll(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s gives %v, want a refusal with %q", source, err, want)
		}
	}
}

// Each exact program in testdata should take well under a second.
func BenchmarkPrograms(b *testing.B) {
	files := generic.Must(filepath.Glob("testdata/*.anydice"))
	for _, path := range files {
		name := strings.TrimSuffix(filepath.Base(path), ".anydice")
		b.Run(name, func(b *testing.B) {
			for source := read(b, name); b.Loop(); {
				if _, err := buildAll(source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestACancelledListingIsNotRemembered(t *testing.T) {
	m := load(t, "output [highest 3 of 4d6]")
	if _, err := m.Outputs(t.Context(), []rules.Values{{}}); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Build(rules.Setup{Context: ctx}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled, it gave %v", err)
	}
	if _, err := m.Build(rules.Setup{Context: t.Context()}); err != nil {
		t.Errorf("afterwards, it gave %v", err)
	}
}

func TestCancelStopsALongTrial(t *testing.T) {
	m := load(t, "function: long N:n { loop I over {1..500} { loop J over {1..500} { X: J } } result: N }\noutput [long d1000000]")
	process, err := m.Process(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	table := process.NewTable(ctx, newPilot(ctx).Roller, nil)
	if process.New().Step(table); !errors.Is(table.Err, context.Canceled) {
		t.Errorf("cancelled, it gave %v", table.Err)
	}
}
