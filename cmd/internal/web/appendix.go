package web

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/appendix"
	"portent/reports/figures"
	"portent/reports/output"
	"portent/reports/table"
	"portent/rules/core/english"
	"portent/scenarios"
	"portent/sim/analysis"
)

// appendixFile gives the answer that is on show as a book's appendix, in an archive if pictures must go with it.
func appendixFile(r *request) (file, error) {
	format := table.Format(r.Get(keyFormat))
	if !slices.Contains(appendix.Formats, format) {
		return file{}, fmt.Errorf("there is no format of appendix %s", english.Quote(string(format)))
	}
	style, err := chartStyle(r.address)
	if err != nil {
		return file{}, err
	}
	a, err := r.with(edit{keyQuestion: {cmp.Or(r.tab, "results")}}).answer()
	if err != nil {
		return file{}, err
	}
	out := output.Output{Look: figures.Look{Style: style}, Format: format}
	if r.Has(keyAll) {
		out.Tables = []string{reports.AllTables}
	}
	if err := out.Check(r.ctx, []*scenarios.Scenario{a.Scenario}); err != nil {
		return file{}, err
	}
	files := map[string]string{}
	err = out.Appendix(r.ctx, []*analysis.Answer{a}, func(name string, write func(io.Writer) error) error {
		var data strings.Builder
		err := write(&data)
		files[name] = data.String()
		return err
	})
	if err != nil {
		return file{}, err
	}
	return pack(fileName(a.Scenario, "appendix", ""), files)
}
