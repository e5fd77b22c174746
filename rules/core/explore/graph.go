// Package explore lists what a process can do as a graph, and works out chances through it. The engines are built on
// it, and so is a rule that plays another: "solve it once, and roll the result".
//
// Its budgets count work, never time, and no result depends on the number of cores.
package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"portent/rules"
	"portent/rules/core/budget"
)

// ErrTooLarge means that a process is too much work to solve exactly.
var ErrTooLarge = errors.New("too large to solve exactly")

// ErrEndless means that some resolutions go on for ever.
var ErrEndless = errors.New("the mechanic may never end")

var errTrapped = fmt.Errorf("%w: it can reach a loop that has no way out", ErrEndless)

// A Node is a place in a graph. They count up in the order found.
type Node int32

// Every graph has these.
const (
	Unlisted Node = iota // where the paths lead that were left out
	Start
)

// Kind tells what a node is.
type Kind uint8

// The kinds of node. Only a graph with Options.Choices has the two that lie within a step.
const (
	State  Kind = iota // a step begins
	Choice             // its edges are the options, in order
	Rolls              // the rolls that follow an option
	Ending             // the resolution is over; or Unlisted
)

// An Edge is one way on from a node.
type Edge struct {
	To   Node
	Gain int32 // what it adds to the tallies, as Graph.Gain gives it; 0 is nothing
	P    float64
}

type node struct {
	edges []Edge // nil for an ending, and for a state that has not been listed
	index int32  // of a State in the machine, an Ending in ends, or a Choice in choices
	kind  Kind
	spare bool // it was listed only in the hope of closing the graph
}

// A Budget is the most that a graph takes on.
type Budget struct {
	Work   budget.Work // on listing steps, and on the calls within them
	Bytes  int
	Pushes int // edges followed in working out chances
}

// pushesPerWork is how many edges are followed in the time of one unit of work.
const pushesPerWork = 5

// Within is the budget of a graph that may take some work.
func Within(work budget.Work) Budget {
	return Budget{Work: work, Bytes: budget.JobBytes, Pushes: pushesPerWork * int(work)}
}

// Options say how to explore.
type Options struct {
	Budget
	Choices bool // take every option, not only the habit
	// WorkPerChance, if positive, allows a state only this much work times its chance.
	WorkPerChance float64
	// Parallel, if set, calls work on this core and on any that are idle, up to most, and waits for them.
	Parallel func(most int, work func(core int))
	// Grow, if set, is told from time to time of the bytes in use, and may wait until there is room for them.
	Grow func(bytes int)
}

// A Graph is the explored part of a process. Tallies stay out of its states and endings, and ride on its edges.
type Graph struct {
	Options
	Process *rules.Process
	Tallies []int // the measures that are tallies

	machine rules.Driver
	nodes   []node
	states  []Node // by number in the machine
	ends    *Tuples
	endings []Node // by number in ends
	gains   *Tuples
	choices []choice
	picks   []int32

	edges    int  // in all
	unlisted int  // states that have not been listed
	backward bool // some edge leads to a node with edges that is no later than its own

	lister  lister
	search  search
	account *account
	copies  []Node // of a helper, by node: the same in the graph that it helps, or Unlisted

	// Edges are many and small, so they are cut from chunks.
	chunks [][]Edge
	used   int    // chunks that have been cut from
	room   []Edge // what is left of the last of those
}

const chunkSize = 2048

// spareGraphs lends the memory of small graphs that are done with. A sweep's points are alike, and many are solved in
// less time than it takes to allocate for them.
var spareGraphs = sync.Pool{New: func() any { return &Graph{ends: NewTuples(0), gains: NewTuples(0)} }}

const largestSpare = 6 << 20

// New makes a graph that holds only the start.
func New(ctx context.Context, process *rules.Process, options Options) *Graph {
	g := spareGraphs.Get().(*Graph)
	*g = Graph{
		Options: options, Process: process, machine: rules.Drive(process.New()),
		nodes: append(g.nodes[:0], node{kind: Ending}), states: g.states[:0], ends: g.ends, gains: g.gains, chunks: g.chunks,
		lister:  lister{found: g.lister.found, slots: g.lister.slots, paths: Paths{forks: g.lister.paths.forks}},
		account: &account{limit: options.Work},
		search:  search{chances: append(g.search.chances[:0], 0, 1)},
	}
	for i, m := range process.Measures {
		if m.Tally {
			g.Tallies = append(g.Tallies, i)
		}
	}
	g.ends.Reset(len(process.Measures))
	g.gains.Reset(len(g.Tallies))
	g.gains.Number(make([]int, len(g.Tallies)))
	g.lister.begin(ctx, g)
	g.state(0)
	return g
}

// Release gives up the graph, and all that was made from it.
func (g *Graph) Release() {
	for _, helper := range g.search.helpers {
		if helper != nil {
			helper.Release()
		}
	}
	if g.Size() < largestSpare {
		g.machine.Release()
		g.machine, g.Process, g.search.helpers, g.Options = nil, nil, [mostHelpers]*Graph{}, Options{}
		g.account, g.lister.table, g.lister.paths.account = nil, nil, nil
		spareGraphs.Put(g)
	} else {
		*g = Graph{}
	}
}

// Len is the number of nodes.
func (g *Graph) Len() int { return len(g.nodes) }

// Kind tells what a node is.
func (g *Graph) Kind(n Node) Kind { return g.nodes[n].kind }

// Closed reports whether every state that can be reached has been listed.
func (g *Graph) Closed() bool { return g.unlisted == 0 }

// Edges gives the ways on from a node, or nil for an ending or a state that has not been explored.
func (g *Graph) Edges(n Node) []Edge {
	if at := &g.nodes[n]; !at.spare || g.Closed() {
		return at.edges
	}
	return nil
}

// Ends lists the endings, but for Unlisted.
func (g *Graph) Ends() []Node { return g.endings }

// Measures gives those of an ending other than Unlisted, with every tally 0. The caller must not change them.
func (g *Graph) Measures(n Node) []int { return g.ends.At(int(g.nodes[n].index)) }

// Gains is the number of different gains.
func (g *Graph) Gains() int { return g.gains.Len() }

// Gain gives what an edge's gain adds to each of Tallies. The caller must not change it.
func (g *Graph) Gain(gain int32) []int { return g.gains.At(int(gain)) }

// Load makes a State the current one of another machine.
func (g *Graph) Load(m rules.Driver, n Node) { m.LoadFrom(g.machine, int(g.nodes[n].index)) }

// Size is about the bytes that the graph takes, with what solving it will.
func (g *Graph) Size() int {
	return 16*g.edges + 80*len(g.nodes) + 4*len(g.picks) + len(g.states)*(2*g.Process.StateSize+48) + g.tuplesSize()
}

func (g *Graph) tuplesSize() int {
	return 16 * (g.ends.count*(g.ends.width+2) + g.gains.count*(g.gains.width+2))
}

func (g *Graph) add(n node) Node {
	if len(g.nodes) == cap(g.nodes) {
		g.nodes = slices.Grow(g.nodes, len(g.nodes)) // doubling, where append would copy five times over
	}
	g.nodes = append(g.nodes, n)
	return Node(len(g.nodes) - 1)
}

// state gives the node of a state that the machine has saved.
func (g *Graph) state(id int) Node {
	if uint(id) < uint(len(g.states)) && g.states[id] != Unlisted {
		return g.states[id]
	}
	return g.addState(id)
}

func (g *Graph) addState(id int) Node {
	for id >= len(g.states) { // a machine may save states of its own
		g.states = append(g.states, Unlisted)
	}
	g.states[id] = g.add(node{kind: State, index: int32(id)})
	g.unlisted++
	return g.states[id]
}

func (g *Graph) ending(measures []int) Node {
	i := g.ends.Number(measures)
	if i == len(g.endings) {
		g.endings = append(g.endings, g.add(node{kind: Ending, index: int32(i)}))
	}
	return g.endings[i]
}

func (g *Graph) keep(edges []Edge) []Edge {
	g.edges += len(edges)
	if len(edges) > chunkSize/4 {
		return slices.Clone(edges)
	}
	if len(g.room) < len(edges) {
		if g.used == len(g.chunks) {
			g.chunks = append(g.chunks, make([]Edge, chunkSize))
		}
		g.room = g.chunks[g.used]
		g.used++
	}
	kept := g.room[:len(edges):len(edges)]
	g.room = g.room[len(edges):]
	copy(kept, edges)
	return kept
}
