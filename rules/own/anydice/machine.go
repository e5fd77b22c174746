package anydice

import (
	bytes "encoding/binary"
	"errors"
	"slices"

	"portent/rules"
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
	m.spend(len(*v.seq))
	sum := 0
	for _, item := range *v.seq {
		sum = m.checked(sum + item)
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
	dice.Budget
	at       position // of the statement being run
	vars     []value
	stack    []value // arguments, and the variables that calls will put back
	settings *settings
	depth    int // of calls
	deepest  int // the greatest depth that a call has asked for
	nesting  int // roughly, the frames on Go's stack
	held     int // of the budget's faces, those that are never given back

	// Equal dice, sequences and calls are made once, so that each is listed once.
	dice      map[recipe]*die
	sequences map[string]*[]int
	calls     map[callKey]*expansion
	constants map[*constant]value
	key       []byte

	planned  map[*die]*listing // listed beforehand; shared and never changed
	listed   map[*die]*listing
	anyDepth map[*expansion]*listing // their depths count from the call
	table    *rules.Table            // when sampling
	cut      cut                     // of the trial being sampled
	outputs  []shown                 // when running the top level
	replaced map[*assignment]int
}

func newMachine(p *program, work int, planned map[*die]*listing) *machine {
	return &machine{
		program: p, Budget: dice.Budget{Work: work, Faces: maxFaces}, vars: slices.Repeat([]value{unset}, len(p.variables)), planned: planned,
		dice: map[recipe]*die{}, sequences: map[string]*[]int{}, calls: map[callKey]*expansion{}, listed: map[*die]*listing{},
		anyDepth: map[*expansion]*listing{}, constants: map[*constant]value{},
	}
}

var errTooLarge = errors.New("too large")

// catch gives the fault that ends run, at its place in a file, or errTooLarge if a budget ran out.
func catch(file string, run func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case fault:
			err = cause.at.in(file).Wrap(cause.err)
		default:
			panic(cause)
		}
	}()
	if !dice.Try(run) {
		return errTooLarge
	}
	return nil
}

func (at position) in(file string) rules.Place {
	return rules.Place{File: file, Line: int(at.line), Column: int(at.column)}
}

func (m *machine) spend(work int) {
	if m.Work -= work; m.Work < 0 {
		dice.GiveUp()
	}
}

// hold takes room, counted in faces, for as long as the machine lasts.
func (m *machine) hold(faces int) {
	m.Spend(0, faces)
	m.held += faces
}

// nest counts frames on the stack. The caller takes them off again.
func (m *machine) nest(frames int) {
	switch m.nesting += frames; {
	case m.nesting <= maxFrames:
	case m.planned != nil && m.table == nil: // listing follows every roll down, where sampling seldom goes
		dice.GiveUp()
	default:
		m.at.fail("the calls are nested too deeply, %d deep; lower the maximum function depth, or see that the function stops calling itself", m.depth)
	}
}

func (m *machine) checked(n int) int {
	if n > limits.Number || n < -limits.Number {
		m.tooGreat()
	}
	return n
}

func (m *machine) tooGreat() {
	m.at.fail("a number here can pass %d, which is the limit", limits.Number)
}

// makeItems pays for a sequence of n items. Long ones cost more, so that the budget also bounds their memory.
func (m *machine) makeItems(n int) {
	if n > limits.Items {
		m.at.fail("a sequence here has more than %d items, which is the limit", limits.Items)
	}
	m.spend(10*opWork + n*opWork + max(0, n-256)*100)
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
	m.spend(opWork * (10 + len(items)))
	m.key = appendItems(m.key[:0], items)
	known := m.sequences[string(m.key)]
	if known == nil {
		m.hold(8 + len(items))
		known = new(slices.Clone(items))
		m.sequences[string(m.key)] = known
	}
	return known
}
