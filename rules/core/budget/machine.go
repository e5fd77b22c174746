package budget

import (
	"context"
	"runtime"
	"runtime/metrics"
	"sync"
	"time"
)

// Memory does not grow with the cores. Each job may take freeBytes. Past that they share SharedBytes, but for one at a
// time, which may take up to JobBytes. The others wait, which changes no result.
const (
	freeBytes   = 1 << 19
	SharedBytes = 48 << 20
	JobBytes    = 160 << 20
	// BestPlayBytes is JobBytes for finding best play, when nothing less will do.
	BestPlayBytes = 220 << 20
)

// A Machine is what all the work of one program shares. A context carries it to the engines and the rules.
type Machine struct {
	// Work is what a command spends on a scenario unless it is asked for more.
	Work Work
	// Patience is the time that one resolution of a script may take. It is for work that the count misses, such as a
	// dict whose keys are made to collide; no other script meets it.
	Patience time.Duration
	// Past Crowded live bytes, there is no room for more work; and past Full, not for what is under way.
	Crowded, Full uint64

	mu      sync.Mutex
	shared  int
	largest *Allowance
	freed   chan struct{} // closed, and replaced, when a job gives some back
}

// NewMachine keeps a program under 400 MB.
func NewMachine() *Machine {
	return &Machine{Work: Usual, Patience: 5 * time.Second, Crowded: 2 * SharedBytes, Full: 2 * JobBytes, freed: make(chan struct{})}
}

type (
	machineKey   struct{}
	allowanceKey struct{}
)

// On has the work of a context done on a machine.
func On(ctx context.Context, m *Machine) context.Context {
	return context.WithValue(ctx, machineKey{}, m)
}

// MachineOf gives what On took. Work that was given no machine shares one with nothing.
func MachineOf(ctx context.Context) *Machine {
	if m, ok := ctx.Value(machineKey{}).(*Machine); ok {
		return m
	}
	return NewMachine()
}

// Scaled gives an amount that was set beside Usual, in proportion to the machine's Work.
func (m *Machine) Scaled(w Work) Work { return w * m.Work / Usual }

// Pressure reports whether the program's live bytes are past Crowded, and past Full. Those include what no allowance
// covers, such as results and charts.
func (m *Machine) Pressure() (crowded, full bool) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return live[0].Value.Uint64() > m.Crowded, live[0].Value.Uint64() > m.Full
}

// An Allowance is the memory that one job has been allowed.
type Allowance struct {
	// Waiting, if set, is told when the job begins to wait for memory, and when it goes on.
	Waiting func(bool)

	machine *Machine
	within  *Allowance // that of the job which this one is a part of, or nil
	done    <-chan struct{}
	shared  int
	peak    int
}

// Allow starts an allowance with no bytes, and gives the context for its job. The caller releases it.
func Allow(ctx context.Context) (context.Context, *Allowance) {
	a := &Allowance{machine: MachineOf(ctx), done: ctx.Done()}
	if outer, ok := ctx.Value(allowanceKey{}).(*Allowance); ok {
		a.machine, a.within = outer.machine, outer
	}
	return context.WithValue(ctx, allowanceKey{}, a), a
}

// Grow waits until the job may take so many bytes, or is cancelled.
func (a *Allowance) Grow(bytes int) {
	for bytes > freeBytes {
		freed := a.take(bytes)
		if freed == nil {
			return
		}
		a.tell(true)
		select {
		case <-freed:
		case <-a.done:
			bytes = 0
		}
		a.tell(false)
	}
}

func (a *Allowance) tell(waiting bool) {
	if a.Waiting != nil {
		a.Waiting(waiting)
	}
}

// take allows the job so many bytes and returns nil, or else returns what to wait for.
func (a *Allowance) take(bytes int) <-chan struct{} {
	m := a.machine
	m.mu.Lock()
	defer m.mu.Unlock()
	a.peak = max(a.peak, bytes)
	switch more := bytes - a.shared; {
	case more <= 0 || a.isLargest():
	case m.shared+more <= SharedBytes:
		a.shared, m.shared = bytes, m.shared+more
	case m.largest == nil:
		m.largest = a
		a.giveBack()
	default:
		return m.freed
	}
	return nil
}

func (a *Allowance) isLargest() bool {
	return a != nil && (a.machine.largest == a || a.within.isLargest())
}

func (a *Allowance) giveBack() {
	m := a.machine
	a.shared, m.shared = 0, m.shared-a.shared
	close(m.freed)
	m.freed = make(chan struct{})
}

// Release gives back all that the job was allowed.
func (a *Allowance) Release() {
	m := a.machine
	m.mu.Lock()
	defer m.mu.Unlock()
	if a.peak > SharedBytes {
		runtime.GC() // so that the next large job reuses this one's memory
	}
	if m.largest == a {
		m.largest = nil
	}
	a.giveBack()
}
