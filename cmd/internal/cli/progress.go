package cli

import (
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"portent/reports/answers"
	"portent/reports/table"
	"portent/sim/analysis"
)

// A progress shows a bar on a terminal once work has gone on long enough to wonder about.
type progress struct {
	jobs int
	done atomic.Int64 // in parts of a job

	mu      sync.Mutex
	bar     *progressbar.ProgressBar // nil if there is no terminal
	words   string                   // in place of the usual description; optional
	timer   *time.Timer
	stopped bool
}

const (
	partsOfJob   = 1 << 32
	barSteps     = 1000
	firstDrawing = 500 * time.Millisecond
	redrawing    = 100 * time.Millisecond
)

func startProgress(w io.Writer, jobs int) *progress {
	p := &progress{jobs: jobs}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription("Playing"),
			progressbar.OptionSetWidth(16), progressbar.OptionSetPredictTime(false))
		p.timer = time.AfterFunc(firstDrawing, p.draw)
	}
	return p
}

func (p *progress) advance(jobs float64) { p.done.Add(int64(jobs * partsOfJob)) }

// showStanding has the bar show the share of a search's designs that are decided, and the best so far.
func (p *progress) showStanding(s analysis.Standing) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		p.words = table.Clean(answers.SoFar(s, voice))
		p.done.Store(int64(float64(p.jobs) * partsOfJob * (1 - float64(s.Count(analysis.Unsure))/float64(len(s.All)))))
	}
}

// draw gives up the bar if the terminal fails, as does pause: the results do not go there.
func (p *progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.stopped {
		if p.words != "" {
			p.bar.Describe(p.words)
		}
		share := float64(p.done.Load()) / partsOfJob / float64(p.jobs)
		p.stopped = p.bar.Set(min(barSteps-1, int(share*barSteps))) != nil || p.bar.RenderBlank() != nil
		p.timer.Reset(redrawing)
	}
}

// pause takes the bar off the screen while print runs.
func (p *progress) pause(write func() error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	return write()
}

func (p *progress) clear() {
	if p.bar != nil && !p.stopped {
		p.stopped = p.bar.Clear() != nil
	}
}

func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.clear()
	p.stopped = true
}
