package script

import (
	"context"
	"errors"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/explore"
	"portent/rules/own/notation"
	"portent/rules/own/script/interp"
)

// A worker runs a game's functions on one goroutine.
type worker struct {
	*game
	thread  *interp.Thread
	table   *rules.Table // nil outside a step
	counted rules.Table  // the table as dice see it: it leads back to Roll
	rolls   int          // and choices, in this step

	isPart      bool   // it plays a house rule's part, after which the mechanic's step goes on
	rolledLast  bool   // no choice has been offered since the latest roll
	choosing    bool   // a choice is being offered
	resumedSize int    // of the key that this step began from, if that is a pause
	pause       []byte // the key of the latest

	knownRolls map[string]*notation.Roll
	knownPools map[string]*notation.Pool
	coins      ownCache[*rules.Roll]
	choices    ownCache[*rules.Choice]
	ownCounted ownCache[*counted]
	ownHands   ownCache[*hands]
	ownPlays   ownCache[*playing]
	solved     ownCache[solution]

	sampled map[int]*sampled // by routine, in the pilot
	offered float64          // the product of the numbers of options in this step, in the pilot
	whole   wholeRolls       // of this step, in the pilot
	solving *call            // nil unless it solves calls for another worker
	inner   *worker          // the one that solves for it

	key       []byte // room to work in
	thrown    []int
	cells     []int // of what counts gives, row by row
	options   []starlark.Value
	variables []interp.Variable
}

func (g *game) newWorker() *worker {
	p := &worker{game: g, knownRolls: map[string]*notation.Roll{}, knownPools: map[string]*notation.Pool{}}
	p.counted.Roller, p.thread = p, g.program.NewThread(p)
	p.thread.Params = g.p
	return p
}

// begin starts a step, after some work in the same resolution.
func (p *worker) begin(ctx context.Context, t *rules.Table, earlier int) {
	p.table, p.rolls, p.resumedSize, p.rolledLast, p.choosing = t, 0, 0, false, false
	p.thread.Begin(ctx, earlier)
}

// lister gives the table's roller if an engine is listing the step, and else nil.
func (p *worker) lister() *explore.Paths {
	if p.table == nil {
		return nil
	}
	return explore.Listing(p.table)
}

// isSeen reports whether the rolls are being listed, told or typed. In a mere trial, they are not.
func (p *worker) isSeen() bool { return p.table.Chooser != nil || p.lister() != nil }

// callWork is what it costs to roll, in operations.
const callWork = 10

// builtins are what a script can call, besides the language's own.
func builtins() []*interp.Builtin {
	of := func(f func(*worker, *interp.Thread, interp.Args) interp.Value) func(*interp.Thread, interp.Args) interp.Value {
		return func(t *interp.Thread, args interp.Args) interp.Value { return f(t.Host.(*worker), t, args) }
	}
	return []*interp.Builtin{
		{Name: "roll", Call: of((*worker).roll), Rolls: true},
		{Name: "faces", Call: of((*worker).faces), Rolls: true, Lists: true},
		{Name: "counts", Call: of((*worker).counts), Rolls: true, Rounds: true},
		{Name: "chance", Call: of((*worker).chance), Rolls: true},
		{Name: "draw", Call: of((*worker).draw), Rolls: true, Lists: true},
		{Name: "play", Call: of((*worker).play), Rolls: true},
		{Name: "choose", Call: of((*worker).choose), Chooses: true},
		{Name: "tally", Call: of((*worker).tally)},
		{Name: "done", Call: done},
		{Name: "param", Call: param},
	}
}

var errNoTable = errors.New("dice can only be rolled, choices made and tallies kept inside start or step")

func (p *worker) needTable(t *interp.Thread) {
	if p.table == nil || t.Answering() {
		t.Check(errNoTable)
	}
	t.Charge(callWork)
}

// Roll implements rules.Roller. It counts each throw, since one text can take many.
func (p *worker) Roll(r *rules.Roll) int {
	p.rolls, p.rolledLast = p.rolls+1, true
	p.thread.Charge(2)
	return p.table.Roll(r)
}
