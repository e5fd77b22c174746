package answers

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/segmentio/encoding/json"

	"portent/reports"
	"portent/reports/prose"
	"portent/rules"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// DataFormat is the version of the JSON that this release writes.
const DataFormat = 1

// dataVoice is that of the sentences in JSON.
var dataVoice = reports.Voice{Typed: true}

// WriteJSON writes answers in full precision, a point to a line. It holds the data of only one point at a time.
func WriteJSON(w io.Writer, all ...*analysis.Answer) error {
	head := struct {
		Format  int    `json:"format"`
		Version string `json:"version"`
	}{DataFormat, reports.Version}
	var text []byte
	err := writeWithList(w, head, "scenarios", len(all), func(n int) error {
		return writeWithList(w, newScenarioData(all[n]), "points", all[n].Scenario.Size(), func(i int) (err error) {
			if text, err = appendPoint(text[:0], all[n], i); err == nil {
				_, err = w.Write(text)
			}
			return err
		})
	})
	if err == nil {
		_, err = io.WriteString(w, "\n")
	}
	return err
}

// writeWithList writes an object, and as its last member a list of n items that are written one by one.
func writeWithList[T any](w io.Writer, object T, name string, n int, item func(i int) error) error {
	text, err := json.Marshal(object)
	if err != nil {
		return err
	}
	before := fmt.Sprintf("%s,%q:[\n", text[:len(text)-1], name)
	for i := range n {
		if _, err := io.WriteString(w, before); err != nil {
			return err
		}
		if err := item(i); err != nil {
			return err
		}
		before = ",\n"
	}
	_, err = io.WriteString(w, "]}")
	return err
}

// number is null in JSON if there is none.
func number(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}

type estimate struct {
	Value *float64 `json:"value"`
	interval
}

type interval struct {
	Low    *float64 `json:"low"`
	High   *float64 `json:"high"`
	Status string   `json:"status,omitempty"`
}

func newEstimate(e sim.Estimate) estimate {
	return estimate{number(e.Value), interval{number(e.Low), number(e.High), reports.StatusName(e.Status)}}
}

type scenarioData struct {
	Name        string         `json:"name"`
	Title       string         `json:"title"`
	Mechanic    string         `json:"mechanic"`
	Seed        uint64         `json:"seed"`
	Rulings     []string       `json:"rulings"`
	After       []string       `json:"after,omitempty"`
	Assumptions []string       `json:"assumptions,omitempty"`
	Warnings    []string       `json:"warnings,omitempty"`
	Verdict     string         `json:"verdict,omitempty"`
	Checks      []checkData    `json:"checks,omitempty"`
	Findings    *[]findingData `json:"findings,omitempty"` // an audit has the list even if it is empty
	Trace       *traceData     `json:"trace,omitempty"`
	searchData
	comparisonData
}

func newScenarioData(a *analysis.Answer) scenarioData {
	s := a.Scenario
	rulings := slices.DeleteFunc(slices.Clone(s.Mechanic().Params), func(p rules.Param) bool { return p.Source != rules.Ruling })
	data := scenarioData{
		Name: s.Name, Title: s.Title, Mechanic: s.Mechanic().Name, Seed: s.Seed, Rulings: rules.ParamNames(rulings), After: s.After,
		Assumptions: assumptions(a, dataVoice), Warnings: dataVoice.Warnings(a.Study).Texts(prose.Warning),
	}
	switch {
	case a.Checks != nil:
		data.Verdict, data.Checks = a.Verdict.String(), generic.Map(a.Checks.Lines, newCheckData)
	case a.Designs != nil:
		data.searchData = newSearchData(a.Designs)
	case a.Comparison != nil:
		data.Verdict, data.comparisonData = a.Verdict.String(), newComparisonData(a.Comparison)
	case a.Variants != nil:
		data.comparisonData = newComparisonData(a.Variants)
	case a.Verification != nil:
		data.Verdict = a.Verdict.String()
	case a.Findings != nil:
		data.Findings = new(append(generic.Map(a.Findings.All, auditWords{a, dataVoice}.data), optionFindingsData(a)...))
	case a.Example != nil:
		data.Trace = newTraceData(a)
	}
	return data
}

// assumptions are those of all that was played, which for a tuning is more than its study.
func assumptions(a *analysis.Answer, v reports.Voice) []string {
	if a.Tuning != nil {
		return v.Assumptions(a.Tuning.Tried)
	}
	return v.Assumptions(a.Study)
}
