// Package analysis answers a Question about scenarios: their figures, what a casting risks, how best to play it, which
// setting meets a target, what is amiss in a design, and whether balance tests hold. An Answer is data, which package
// reports words. It knows no game, and no front end.
package analysis

import (
	"cmp"
	"context"
	"sync/atomic"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/english"
	"portent/scenarios"
	"portent/sim"
)

// A Command is a kind of question.
type Command string

// The commands.
const (
	Run         Command = "run"
	Risk        Command = "risk"
	Advise      Command = "advise"
	Tune        Command = "tune"
	Search      Command = "search"
	Sensitivity Command = "sensitivity"
	Audit       Command = "audit"
	Check       Command = "check"
	Compare     Command = "compare" // of two drafts, the old and the new
	Verify      Command = "verify"
	Trace       Command = "trace"
)

// A Question is what a user asks of some scenarios. Its texts are unchecked, and have the front end's fields as places.
type Question struct {
	Command Command
	Drafts  []*scenarios.Draft
	// Quick is for someone at a page. It has less work, and a scenario that names no trials gets those that this buys.
	Quick bool
	Split *Split // optional

	OddsOnly  bool             // Risk leaves out what would help, which can take ten times as long
	Target    Target           // for Tune
	Dials     []scenarios.Text // the swept parameters whose values Search combines into designs
	SoFar     func(Standing)   // told from time to time how Search stands; optional
	MaxTrials scenarios.Text   // at which Check and Search give up
	Narrowed  bool             // settings were overridden, so Check and Search pass over a line that picks no point
	Tabled    bool             // Verify tests the usual simulation, not the direct one
	Where     scenarios.Text   // for Trace
	Point     int              // of a sweep, counted from 1, that Trace plays; 0 is the first that can meet Where
}

// An Answer is what came of a question about one scenario: a study, and the part that its command adds.
type Answer struct {
	*Study
	Command Command
	Verdict Verdict

	Risks        *Risks
	Advice       *Advice
	Tuning       *Tuning
	Designs      *Designs
	Swings       *Swings
	Findings     *Findings
	Checks       *Checks
	Comparison   *Comparison
	Variants     *Comparison // for Run, if the scenario has any
	Verification *Verification
	Example      *Example
}

// A Verdict is the outcome of a test, from best to worst.
type Verdict int

// The verdicts.
const (
	Holds Verdict = iota
	Unsure
	Fails
	Refused // only of a design, which the mechanic does not allow
)

func (v Verdict) String() string { return [...]string{"holds", "can't tell", "fails", "refused"}[v] }

// falseAlarm is the chance that luck alone brings about a finding or a wrong verdict, in all of one question.
const falseAlarm = 0.001

// A command is how one kind of question is answered.
type command struct {
	answer  func(*runner, context.Context) (*Answer, error)
	prepare func(*Work) error             // checks the command's own part of the question; optional
	jobs    func(*scenarios.Scenario) int // for each point, if more than one
	nearby  bool                          // it plays points near the scenario's own too
	dangers bool                          // each result also tells whether it works, and its dangers
}

var commands = map[Command]command{
	Run:         {answer: (*runner).figures},
	Risk:        {answer: (*runner).risk, nearby: true, dangers: true},
	Advise:      {answer: (*runner).advise, dangers: true},
	Tune:        {answer: (*runner).tune, prepare: (*Work).checkTarget},
	Search:      {answer: (*runner).search, prepare: (*Work).checkDials},
	Sensitivity: {answer: (*runner).sensitivity, jobs: sensitivityJobs, nearby: true},
	Audit:       {answer: (*runner).audit, jobs: auditJobs, nearby: true, dangers: true},
	Check:       {answer: (*runner).check, prepare: (*Work).pickChecks},
	Compare:     {answer: (*runner).compare, prepare: (*Work).pickVersions, jobs: func(*scenarios.Scenario) int { return 4 }}, // both versions, and their advice
	Verify:      {answer: (*runner).verify, jobs: func(*scenarios.Scenario) int { return 2 }},
	Trace:       {answer: (*runner).trace},
}

// A Work is a question that has been checked, and is ready to be answered one scenario at a time.
type Work struct {
	Question
	Scenarios []*scenarios.Scenario
	Unchecked []*scenarios.Scenario // those that Check leaves out, since they have no expect lines

	command   command
	usual     budget.Work // the machine's
	maxTrials int64
	old       *scenarios.Scenario // for Compare
	pairs     []Pair
	kept      atomic.Int64 // the bytes of all results so far
	watched   []Watched    // in the scenario that is being answered, if anything is compared
	verdicts  []Verdict
}

// Prepare checks a question, with no long work. Its error joins all that is wrong with any draft.
func (q Question) Prepare(ctx context.Context) (*Work, error) {
	w := &Work{Question: q, command: commands[q.Command], usual: budget.MachineOf(ctx).Work}
	if w.command.answer == nil {
		return nil, rules.Errorf("there is no question %s", english.Quote(string(q.Command)))
	}
	for _, d := range q.Drafts {
		d.MayRefuse = q.Command == Search
	}
	var err error
	if w.Scenarios, err = scenarios.ResolveAll(ctx, q.Drafts); err != nil {
		return nil, err
	}
	for i, s := range w.Scenarios {
		s.Engine = cmp.Or(s.Engine, q.usualEngine(q.Drafts[i]))
	}
	if err = w.checkPlayers(); err == nil && w.command.prepare != nil {
		err = w.command.prepare(w)
	}
	return w, err
}

// usualEngine solves where that is quick, unless a run says how to simulate.
func (q Question) usualEngine(d *scenarios.Draft) scenarios.Engine {
	if q.Command == Run && (d.Trials.Given() || d.Precision.Given() || d.Seed.Given()) {
		return scenarios.Simulate
	}
	return scenarios.Auto
}

// Jobs is about how many jobs the runner's Progress will be told of, in all.
func (w *Work) Jobs() (jobs int) {
	for _, s := range w.Scenarios {
		if w.command.jobs != nil {
			jobs += w.command.jobs(s) * s.Size()
		} else {
			jobs += s.Size()
		}
	}
	return jobs
}

// Answer answers for one of the scenarios. It leaves in that the engine and trials that give the same numbers again.
func (w *Work) Answer(ctx context.Context, cores *sim.Runner, s *scenarios.Scenario) (*Answer, error) {
	r := &runner{Work: w, cores: cores, scenario: s}
	if err := r.checkOptions(ctx); err != nil {
		return nil, err
	}
	fewer := w.Quick && s.Engine != scenarios.Exact && s.Trials == 0 && s.Precision == 0
	if fewer {
		if err := r.fixTrials(ctx); err != nil {
			return nil, err
		}
	}
	a, err := w.command.answer(r, ctx)
	if err != nil {
		return nil, err
	}
	if fewer && a.Solved() {
		s.Trials = 0
	}
	a.Command, w.verdicts = w.Command, append(w.verdicts, a.Verdict)
	return a, nil
}

// Play answers Run for a scenario that is already resolved.
func Play(ctx context.Context, cores *sim.Runner, s *scenarios.Scenario) (*Answer, error) {
	s.Engine = cmp.Or(s.Engine, scenarios.Auto)
	w := &Work{Question: Question{Command: Run}, Scenarios: []*scenarios.Scenario{s}, command: commands[Run], usual: budget.MachineOf(ctx).Work}
	return w.Answer(ctx, cores, s)
}

// Verdict is the worst of the answers so far. Verify is unsure only if it could verify nothing.
func (w *Work) Verdict() Verdict {
	worst, held := Holds, false
	for _, v := range w.verdicts {
		worst, held = max(worst, v), held || v == Holds
	}
	if w.Command == Verify && worst == Unsure && held {
		return Holds
	}
	return worst
}
