package web

import (
	"encoding/json"
	"math"
	"runtime"
	"sync"
	"time"

	"portent/reports/answers"
	"portent/rules/core/generic"
	"portent/sim"
	"portent/sim/analysis"
)

// A Progress is how long work stands.
type Progress struct {
	Share float64         `json:"share"`           // that is done: under 1, and never less than before
	Note  string          `json:"note,omitempty"`  // on the best design so far
	Known json.RawMessage `json:"known,omitempty"` // the answer, if the work were stopped now
}

// JSON gives it as the page takes it, on one line.
func (p Progress) JSON() []byte { return generic.Must(json.Marshal(p)) }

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
			r.progress(Progress{Share: share})
		}
	}
	return runner
}

// standingPause is the least time between two tellings of how a search stands.
var standingPause = 400 * time.Millisecond

// tellStanding gives the function that tells how a search stands, and what it would answer if it were stopped. That has to
// be sent ahead, since a busy worker hears nothing. It takes at most a tenth of the search's time.
func tellStanding(r *request) func(analysis.Standing) {
	const workPerTelling, mostShare = 10, 0.99
	next, share := time.Now().Add(standingPause), 0.0
	return func(s analysis.Standing) {
		start := time.Now()
		if start.Before(next) {
			return
		}
		share = max(share, min(mostShare, 1-float64(s.Count(analysis.Unsure))/float64(len(s.All))))
		p := Progress{Share: share, Note: answers.SoFar(s, voice)}
		if designs := s.Stop(); designs != nil {
			if known, err := stoppedReport(r, designs); err == nil { // or else the search's end tells the fault
				p.Known = known
			}
		}
		r.progress(p)
		next = time.Now().Add(max(standingPause, workPerTelling*time.Since(start)))
	}
}

func stoppedReport(r *request, designs *analysis.Designs) (json.RawMessage, error) {
	shown, err := newReport(r, &analysis.Answer{Command: analysis.Search, Designs: designs})
	if err != nil {
		return nil, err
	}
	return json.Marshal(shown)
}
