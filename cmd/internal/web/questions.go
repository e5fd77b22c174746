package web

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"sync"

	"portent/reports"
	"portent/reports/answers"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/limits"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// The keys of the state that belong to a question.
const (
	keyQuestion = "q"
	keyAll      = "all" // every table, in full
	keyVary     = "vary"
	keyTry      = "try"
	keyFigure   = "figure"
	keyTarget   = "target"
	keyWhere    = "where"
	keyPoint    = "point"   // the name of the one that an example is of
	keyExample  = "example" // its seed
)

// questions are the values of keyQuestion.
var questions = map[string]analysis.Question{
	"risk": {Command: analysis.Risk, OddsOnly: true}, "helps": {Command: analysis.Risk}, "advice": {Command: analysis.Advise},
	"results": {Command: analysis.Run}, "sensitivity": {Command: analysis.Sensitivity}, "tune": {Command: analysis.Tune},
	"search": {Command: analysis.Search}, "audit": {Command: analysis.Audit}, "trace": {Command: analysis.Trace},
	compareTab: {Command: analysis.Compare},
}

// voice words reports for someone at the page.
var voice = reports.Voice{Hint: func(kind reports.Hint, _ string) string {
	return map[reports.Hint]string{
		reports.WholeTable: "“Show every table” gives them all", reports.SeeRulings: "“How it is played” explains them",
		reports.AnotherPoint: "pick another under “At”",
	}[kind]
}}

// answer answers the state's own question.
func (r *request) answer() (*analysis.Answer, error) {
	q, ok := questions[r.Get(keyQuestion)]
	if !ok {
		return nil, rules.Errorf("the page has no question %s", english.Quote(r.Get(keyQuestion)))
	}
	if fillIn(r); q.Command == analysis.Compare && r.mechanics != nil {
		return r.compare(q)
	}
	d, err := r.playedDraft()
	if err == nil {
		err = cmp.Or(checkEmptied(r.address, engineParams...), checkLog(r), completeQuestion(r, &q, d))
	}
	if err != nil {
		return nil, err
	}
	return r.ask(q, d)
}

// completeQuestion gives a question, and its draft, what the question's own fields say.
func completeQuestion(r *request, q *analysis.Question, d *scenarios.Draft) error {
	if figure := r.text(keyFigure); figure.Given() && (q.Command == analysis.Tune || q.Command == analysis.Sensitivity) {
		d.Asks, d.Charts = []scenarios.Text{figure}, nil
	}
	switch q.Command {
	case analysis.Advise:
		if !r.text(keyAim).Given() {
			return checkEmptied(r.address, worthParam)
		}
	case analysis.Tune:
		q.Target = analysis.Target{Param: r.text(keyVary), Value: r.text(keyTarget)}
	case analysis.Search:
		for _, dial := range r.dials {
			if name := r.text(dial.nameKey); name.Given() {
				q.Dials = append(q.Dials, name)
			}
		}
		d.Expect = goalsOf(r.address)
		return checkGoals(r.address)
	case analysis.Trace:
		if q.Where, d.Seed = r.text(keyWhere), r.text(keyExample); r.text(keyPoint).Given() {
			if q.Point = 1 + slices.Index(pointNames(r), r.Get(keyPoint)); q.Point == 0 && pointNames(r) != nil {
				return faults{{Field: keyPoint, Message: "The sweep no longer has this point.", Fixes: []action{{Text: "Find one", Edit: edit{keyPoint: nil}}}}}
			}
		}
		return checkEmptied(r.address, exampleParam)
	default:
	}
	return nil
}

// ask answers a question about a draft, or about two versions of one, within the page's limits.
func (r *request) ask(q analysis.Question, drafts ...*scenarios.Draft) (*analysis.Answer, error) {
	for _, d := range drafts {
		d.Engine.Text = cmp.Or(d.Engine.Text, string(scenarios.Auto)) // as the form says, whatever the question
	}
	q.Drafts, q.Quick, q.Split = drafts, true, r.split
	work, err := q.Prepare(r.ctx)
	if err == nil {
		err = withinLimits(work.Scenarios[0])
	}
	if err != nil {
		return nil, err
	}
	return work.Answer(r.ctx, newRunner(r, work.Jobs()), work.Scenarios[0])
}

func withinLimits(s *scenarios.Scenario) error {
	if s.Size() > limits.PagePoints {
		return rules.Place{Field: keySweep}.Errorf("this makes %d points, and the page takes %d%s", s.Size(), limits.PagePoints, TooMuch)
	}
	if s.Trials > limits.PageTrials {
		return rules.Place{Field: keyTrials}.Errorf("the page plays at most %d million trials%s", limits.PageTrials/1_000_000, TooMuch)
	}
	return nil
}

// newRunner tells the request of each further hundredth of so many jobs that is done. The count of jobs is a guess, so it never tells of the last.
func newRunner(r *request, jobs int) *sim.Runner {
	runner := &sim.Runner{Workers: min(runtime.GOMAXPROCS(0), maxWorkers)}
	if r.split != nil {
		runner.Workers = 1
	}
	if r.progress == nil {
		return runner
	}
	var mu sync.Mutex
	var done, told float64
	runner.Progress = func(more float64) {
		mu.Lock()
		defer mu.Unlock()
		done += more
		if share := math.Floor(100*done/float64(jobs)) / 100; share > told && share < 1 {
			told = share
			r.progress(share)
		}
	}
	return runner
}

// report answers the state's own question, and words the answer.
func (r *request) report() (*analysis.Answer, *reports.Report, error) {
	a, err := r.answer()
	if err != nil {
		return nil, nil, err
	}
	options := reports.Options{Voice: voice, RareAsOdds: true}
	if r.Has(keyAll) {
		options.Tables = []string{reports.AllTables}
	}
	report, err := answers.Report(a, options)
	return a, report, err
}
