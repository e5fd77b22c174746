package web

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/reports/chart"
	"portent/reports/chart/canvas"
	"portent/reports/figures"
	"portent/reports/filenames"
	"portent/reports/table"
	"portent/rules/core/english"
	"portent/scenarios"
	"portent/sim/analysis"
)

// The keys that pick a download.
const (
	keyItem     = "item" // the number of a report's table or chart, from 0
	keyFormat   = "format"
	keyTitle    = "title"    // of a chart, in place of its own
	keyUnplayed = "unplayed" // the page could show no numbers, so there are none to keep
)

const mostTitleBytes = 500

// item gives the one of a report's tables or charts that the state picks.
func item[T any](a address, all []T) (none T, _ error) {
	i, err := strconv.Atoi(a.Get(keyItem))
	if err != nil || i < 0 || i >= len(all) {
		return none, errors.New("this answer has no such table or chart")
	}
	return all[i], nil
}

func fileName(s *scenarios.Scenario, part, ending string) string {
	return filenames.Names{}.Take(s.Name+" "+part) + ending
}

func tableFile(r *request) (file, error) {
	format := table.Format(r.Get(keyFormat))
	if !slices.Contains(table.Formats, format) {
		return file{}, fmt.Errorf("there is no format of table %s", english.Quote(string(format)))
	}
	a, report, err := r.report()
	if err != nil {
		return file{}, err
	}
	t, err := item(r.address, report.Tables)
	if err != nil {
		return file{}, err
	}
	data, err := tableData(t, format)
	return file{fileName(a.Scenario, t.Name, format.Ext()), []byte(data)}, err
}

func tableData(t reports.ResultTable, format table.Format) (string, error) {
	var data strings.Builder
	cells := t.Printed()
	if format == table.CSV || format == table.TSV {
		cells = t.InNumbers()
	}
	err := table.Write(&data, format, cells)
	return data.String(), err
}

func chartFile(r *request) (file, error) {
	style, styleErr := chartStyle(r.address)
	format, err := figures.ParseFormat(r.text(keyFormat))
	if err = errors.Join(styleErr, err); err != nil {
		return file{}, err
	}
	a, err := r.answer()
	if err != nil {
		return file{}, err
	}
	f, err := item(r.address, chartsOf(r.address, a))
	if err != nil {
		return file{}, err
	}
	if title := r.text(keyTitle); title.Given() {
		if f.Title, f.Untitled = title.Text, false; len(title.Text) > mostTitleBytes {
			return file{}, errors.New("the title is too long for a chart; shorten it")
		}
		if err := chart.CheckText(title.Text, style.Font, false); err != nil {
			return file{}, err
		}
	}
	format = cmp.Or(format, canvas.SVG)
	_, data, err := draw(f, style, format)
	return file{fileName(a.Scenario, f.Name, "."+string(format)), data}, err
}

// playedScenario gives the scenario of the results, with the goals that are on show, or that still go with it. Playing it settles its engine and trials.
func playedScenario(r *request) (*scenarios.Scenario, error) {
	fillIn(r)
	results := r.with(edit{keyQuestion: {"results"}})
	d, err := results.playedDraft()
	if err != nil {
		return nil, err
	}
	if goals := goalsOf(r.address); r.designing && goals != nil {
		aimed := *d
		aimed.Expect = goals
		if _, err := aimed.Resolve(r.ctx); err == nil || r.tab == "search" {
			d.Expect = goals
		}
	}
	if r.Has(keyUnplayed) {
		return d.Resolve(r.ctx)
	}
	a, err := results.ask(analysis.Question{Command: analysis.Run}, d)
	if err != nil {
		return nil, err
	}
	return a.Scenario, nil
}

// tunedScenario gives the scenario of all the values that Tune tries, and adds the table of those that it picks to some files.
func tunedScenario(r *request, files map[string]string) (*scenarios.Scenario, error) {
	a, told, err := r.with(edit{keyQuestion: {"tune"}}).report()
	if err != nil {
		return nil, err
	}
	files[fileName(a.Scenario, "tuned", table.CSV.Ext())], err = tableData(told.Tables[0], table.CSV)
	return a.Tuning.Tried.Scenario, err
}

// scenarioFile gives the state as a scenario, in an archive if scripts or a tuned table must go with it.
func scenarioFile(r *request) (file, error) {
	if slices.ContainsFunc(r.pins, func(version string) bool { return version != r.version }) {
		return file{}, errors.New("a scenario file cannot hold both the earlier files and the edited ones; remove the changes first")
	}
	files, err := playedScripts(r)
	if err != nil {
		return file{}, err
	}
	var s *scenarios.Scenario
	if r.tab == "tune" && !r.Has(keyUnplayed) {
		s, err = tunedScenario(r, files)
	} else {
		s, err = playedScenario(r)
	}
	if err != nil {
		return file{}, err
	}
	files[fileName(s, "", ".yaml")] = s.File()
	return pack(fileName(s, "", ""), files)
}

// playedScripts gives the text of the programs that the state plays, and of those that they may play in turn, by their paths
// from a scenario that stands beside them.
func playedScripts(r *request) (map[string]string, error) {
	files := map[string]string{}
	for _, script := range r.library.scripts {
		if !slices.Contains(slices.Concat(r.mechanics, r.steps), script.Mechanic) {
			continue
		}
		for name, text := range script.files {
			if other, taken := files[name]; taken && other != text {
				return nil, fmt.Errorf("two scripts are named %s; rename one", name)
			}
			files[name] = text
		}
	}
	return files, nil
}
