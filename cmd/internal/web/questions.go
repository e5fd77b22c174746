package web

import (
	"cmp"
	"slices"

	"portent/reports"
	"portent/reports/answers"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/limits"
	"portent/scenarios"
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
		reports.AnotherPoint: "pick another under “At”", reports.TheRest: "“Show every table” lists each finding",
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
	if q.Command == analysis.Tune || q.Command == analysis.Sensitivity {
		if figure := chiefAsk(r); figure.Given() {
			d.Asks, d.Charts = []scenarios.Text{figure}, nil
		}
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
		if q.Where, d.Seed = exampleCondition(r), r.text(keyExample); r.text(keyPoint).Given() {
			if q.Point = 1 + slices.Index(pointNames(r), r.Get(keyPoint)); q.Point == 0 && pointNames(r) != nil {
				return faults{{Field: keyPoint, Message: "The ranges no longer have these values.", Fixes: []action{{Text: "Find one", Edit: edit{keyPoint: nil}}}}}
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
	if q.Command == analysis.Search {
		if q.Split = nil; r.progress != nil { // each worker would search all over again
			q.SoFar = tellStanding(r)
		}
	}
	work, err := q.Prepare(r.ctx)
	if err == nil {
		err = withinLimits(work.Scenarios[0])
	}
	if err != nil {
		return nil, err
	}
	runner := newRunner(r, work.Jobs())
	if q.SoFar != nil {
		runner.Progress = nil
	}
	a, err := work.Answer(r.ctx, runner, work.Scenarios[0])
	return a, cmp.Or(err, r.ctx.Err()) // a search that the server has stopped is no answer
}

func withinLimits(s *scenarios.Scenario) error {
	if s.Size() > limits.PagePoints {
		return rules.Place{Field: keySweep}.Errorf("this makes %d cases, and the page takes %d%s", s.Size(), limits.PagePoints, TooMuch)
	}
	if s.Trials > limits.PageTrials {
		return rules.Place{Field: keyTrials}.Errorf("the page plays at most %d million trials%s", limits.PageTrials/1_000_000, TooMuch)
	}
	return nil
}

// report answers the state's own question, and words the answer.
func (r *request) report() (*analysis.Answer, *reports.Report, error) {
	a, err := r.answer()
	if err != nil {
		return nil, nil, err
	}
	told, err := r.word(a)
	return a, told, err
}

func (r *request) word(a *analysis.Answer) (*reports.Report, error) {
	options := reports.Options{Voice: voice, RareAsOdds: true, Glance: a.Command == analysis.Audit}
	if r.Has(keyAll) {
		options.Tables = []string{reports.AllTables}
	}
	return answers.Report(a, options)
}
