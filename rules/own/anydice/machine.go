package anydice

import (
	"cmp"
	bytes "encoding/binary"
	"errors"
	"slices"

	"portent/rules/core/dice"
	"portent/rules/core/limits"
)

// A value is a die if it has one, else a sequence if it has one, else a number.
// An expansion uses one sequence again for each roll, so whatever outlasts a run keeps a copy.
type value struct {
	n   int
	seq *[]int
	die *die
}

func (v value) isNumber() bool { return v.seq == nil && v.die == nil }

// total is a number, or the sum of a sequence.
func (m *machine) total(v value) int {
	if v.seq == nil {
		return v.n
	}
	m.Step(len(*v.seq))
	sum := 0
	for _, item := range *v.seq {
		sum = dice.Checked(sum + item)
	}
	return sum
}

// These stand in a variable that cannot be read.
var (
	unset   = value{die: new(die)}
	carried = value{die: new(die)} // an earlier run of a sampled expansion might have set it
)

// Settings are what the top level has set and defined so far. They are copied, never changed.
type settings struct {
	lowestFirst                 bool
	functionDepth, explodeDepth int
	functions                   []*function // by pattern
}

// A machine runs a program for one goroutine.
type machine struct {
	*program
	dice.Worker
	vars     []value
	stack    []value // arguments, and the variables that calls will put back
	settings *settings
	depth    int // of calls

	// Equal dice, sequences and calls are made once, so that each is listed once.
	dice      map[any]*die // by recipe, or by handKey
	sequences map[string]*[]int
	calls     map[callKey]*expansion
	constants map[*constant]value
	key       []byte

	anyDepth map[*expansion]*listedCall
	outputs  []shown // when running the top level
	replaced map[*assignment]int
}

func newMachine(p *program, b dice.Budget, plan dice.Plan) *machine {
	m := &machine{
		program: p, Worker: dice.NewWorker(b, plan), vars: slices.Repeat([]value{unset}, len(p.variables)),
		dice: map[any]*die{}, sequences: map[string]*[]int{}, calls: map[callKey]*expansion{},
		anyDepth: map[*expansion]*listedCall{}, constants: map[*constant]value{},
	}
	m.Host = m
	return m
}

func machineOf(w *dice.Worker) *machine { return w.Host.(*machine) }

// placed words a fault, and says where it is: if it has no position, that of what was being done.
func (m *machine) placed(file string, where position, err error) error {
	at := cmp.Or(where, m.At).In(file)
	switch {
	case err == nil || errors.Is(err, dice.ErrTooLarge):
		return err
	case errors.Is(err, dice.ErrTooDeep):
		return at.Errorf("the calls are nested too deeply, %d deep; lower the maximum function depth, or see that the function stops calling itself", m.depth)
	}
	return at.Wrap(err)
}

// makeItems pays for a sequence of n items. Long ones cost more, so that the budget also bounds their memory.
func (m *machine) makeItems(n int) {
	if n > limits.Items {
		m.At.Failf("a sequence here has more than %d items, which is the limit", limits.Items)
	}
	m.Step(10*opWork + n*opWork + max(0, n-256)*100)
}

func appendItems(key []byte, items []int) []byte {
	key = bytes.AppendUvarint(key, uint64(len(items)))
	for _, item := range items {
		key = bytes.AppendVarint(key, int64(item))
	}
	return key
}

// shared gives one pointer for all equal sequences.
func (m *machine) shared(items []int) *[]int {
	m.Step(opWork * (10 + len(items)))
	m.key = appendItems(m.key[:0], items)
	known := m.sequences[string(m.key)]
	if known == nil {
		m.Hold(8 + len(items))
		known = new(slices.Clone(items))
		m.sequences[string(m.key)] = known
	}
	return known
}
