package script

import "portent/rules/own/script/interp"

// While an engine lists a step, the script pauses before its later rolls and choices. Each such place, with the variables
// that still matter there, is a state of its own. So paths merge within a step, and steps share what they have in common.

const (
	longPrefix = 100 // operations that are worth a pause, so that they are not replayed for each result of the next roll
	manyWays   = 32  // that a replay may have come, past which it pauses before anything
)

// Checkpoint implements interp.Host.
func (p *worker) Checkpoint() bool {
	if !p.isWorthPausing() {
		return false
	}
	var fits bool
	p.pause, fits = p.thread.AppendPause(append(p.pause[:0], pausedKey))
	return fits
}

// pausedKey begins the key of a state that is a pause. No value's key does.
const pausedKey = 0xff

func isPause(key []byte) bool { return len(key) > 0 && key[0] == pausedKey }

func (p *worker) isWorthPausing() bool {
	paths, t := p.lister(), p.thread
	if paths == nil || p.isPart || p.tellsDice() || p.solving != nil && len(p.solving.states) >= mostPauses {
		return false
	}
	advising := p.table.Chooser != nil
	if !t.Rolls() && !advising {
		return false
	}
	ways := paths.Ways()
	long := t.Rolls() && t.Work() > longPrefix+p.resumedSize
	switch {
	case t.InLoop():
		return ways > 1 || long
	case p.solving == nil && !p.plan.pauses && (!advising || p.plan.tellsDice):
		return false
	}
	return long || ways > manyWays || ways > 1 && t.Rolls() && p.rolledLast
}

// tellsDice reports whether the next roll may come before a choice that advice tells by the real dice.
func (p *worker) tellsDice() bool {
	return p.table.Chooser != nil && (p.isPart || p.plan.tellsDice && p.thread.MayChoose())
}

// resume takes up a state that is a pause.
func (p *worker) resume(key []byte) (interp.Value, error) {
	p.resumedSize = len(key)
	return p.thread.Resume(key[1:])
}
