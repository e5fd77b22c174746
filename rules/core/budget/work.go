// Package budget has what a command may spend: one amount of work, which it divides among its jobs, and the memory of the
// machine, which all commands under way share. Work is counted and never timed, so no result depends on the machine.
package budget

// Work is counted in rolls of a built-in mechanic that is simulated directly: about a hundred million in a second.
type Work int

const (
	// Usual is what a command spends on a scenario unless it is asked for more: a few seconds of one core.
	Usual Work = 320_000_000
	// Exact is the most that goes into solving one point. It keeps a refusal to about two seconds.
	Exact = Usual / 2
	// BestPlay is the same for finding best play, when nothing less will do.
	BestPlay = 3 * Usual
	// least is what a job gets however many share the work, so a very long sweep takes longer than is usual.
	least = Usual / 128
)

// Share is what each of some jobs gets of an amount.
func (w Work) Share(jobs int) Work { return max(least, w/Work(max(1, jobs))) }
