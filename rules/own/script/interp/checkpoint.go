package interp

import "slices"

// A Host is what a thread runs for. Its builtins find it there.
type Host interface {
	// Enter is called as a function or a subroutine that rolls is entered, other than by Call or Resume. If it gives a
	// value, that call returns it at once.
	Enter() (Value, bool)
	// Checkpoint is called before each statement that rolls or chooses, if Resume could take up the thread from there.
	// If it reports true, the thread pauses: Call or Resume returns, with no result.
	Checkpoint() bool
	// SolvesLoops reports whether it is worth calling Loop.
	SolvesLoops() bool
	// Loop is called before a for over a builtin that has Rounds. If it gives a key that came from AfterRound, the thread
	// goes on from there.
	Loop(Loop) (key []byte, solved bool)
}

// A frame is a call under way.
type frame struct {
	function *Function
	locals   []Value
	next     *node // the one that is running, or is about to
	pausable bool  // it is the outermost, or all that is left of a statement in a frame that is pausable
}

// goesOnAt is the node whose variables a frame still needs while it waits for a call.
func (f *frame) goesOnAt() *node {
	if f.next.awaits {
		return f.next.yes
	}
	return f.next
}

// Routine numbers the function, or the subroutine, that is being entered.
func (t *Thread) Routine() int { return t.next.routine }

// Rolls reports whether the statement at a checkpoint may roll. If not, it may choose.
func (t *Thread) Rolls() bool { return t.next.rolls }

// CallMayChoose reports whether a choice seems to come in the call that is being entered.
func (t *Thread) CallMayChoose() bool { return t.next.mayChoose }

// MayChoose reports whether a choice seems still to come, in any call under way.
func (t *Thread) MayChoose() bool {
	return t.next.mayChoose || slices.ContainsFunc(t.waiting(), func(f frame) bool { return f.goesOnAt().mayChoose })
}

// InLoop reports whether any call under way is inside a for or a while.
func (t *Thread) InLoop() bool {
	return t.next.inLoop || slices.ContainsFunc(t.waiting(), func(f frame) bool { return f.next.inLoop })
}

// waiting gives the calls that wait for the current one, the outermost first.
func (t *Thread) waiting() []frame { return t.frames[1:] }

// AppendCall adds to a key the call that is being entered: its place, and the variables that it may read. It reports
// false if a key cannot hold them, or if the call could change something that its caller sees.
func (t *Thread) AppendCall(key []byte) ([]byte, bool) {
	c := t.startCoder(appendNumber(key, 0), false)
	c.frame(&t.frame, t.next)
	return c.key, c.err == nil && len(c.seen) == 0
}

// AppendPause adds to a key all the calls under way at a checkpoint. It reports false if a key cannot hold them.
func (t *Thread) AppendPause(key []byte) ([]byte, bool) {
	waiting := t.waiting()
	c := t.startCoder(appendNumber(key, len(waiting)), false)
	for i := range waiting {
		c.frame(&waiting[i], waiting[i].goesOnAt())
	}
	c.frame(&t.frame, t.next)
	return c.key, c.err == nil
}

// frame writes a call, with the variables that matter at a node.
func (c *coder) frame(f *frame, at *node) {
	if f.function.number == 0 {
		c.err = ErrNoKey
	}
	c.key = appendNumber(appendNumber(c.key, f.function.number-1), f.next.number)
	for _, live := range f.function.code.liveAt(at) {
		v := f.locals[live.slot]
		if v.ref == nil {
			c.head(intTag, v.n)
		} else if s, ok := v.ref.(*Struct); ok && live.fields != nil && s.number == 0 && s != c.thread.Params {
			c.someFields(s, live)
		} else {
			c.append(v)
		}
	}
	c.goesOn()
}

// someFields writes a struct with 0 in the fields that will not be read.
func (c *coder) someFields(s *Struct, live liveSlot) {
	c.fieldNames(structTag, s.names)
	for i, v := range s.fields {
		if !live.reads(s.names.handles[i]) {
			v = Value{}
		}
		c.append(v)
	}
}

// CallKey is AppendCall for a call that has yet to begin. Any error is an *Error.
func (t *Thread) CallKey(f *Function, args ...Value) (key []byte, err error) {
	t.at = f.At()
	_, err = t.try(func() Value {
		c := t.startCoder(appendNumber(nil, 0), false)
		c.frame(&frame{function: f, locals: t.enter(f, Args{Values: args}), next: f.code.first}, f.code.first)
		if key = c.key; c.err != nil {
			t.fail(ErrNoKey)
		}
		return None
	})
	return key, err
}

// Resume takes up the calls of a key, after Begin. Any error is an *Error.
func (t *Thread) Resume(key []byte) (Value, error) {
	return t.try(func() Value {
		t.Charge(len(key) / 2)
		c := t.startCoder(key, false)
		return t.resume(c, c.number())
	})
}

// resume reads a frame that waits for so many others, and runs them all.
func (t *Thread) resume(c *coder, within int) Value {
	f := t.program.kept[c.number()].(*Function)
	call := frame{function: f, locals: t.reserve(f.code.slots), next: f.code.nodes[c.number()], pausable: true}
	at := call.next
	if within > 0 {
		at = call.goesOnAt()
	}
	for _, live := range f.code.liveAt(at) { // the others are written before they are read
		call.locals[live.slot] = c.read()
	}
	loops := len(t.looped)
	for _, slot := range at.loops {
		t.looped = append(t.looped, call.locals[slot+loopLocked].ref)
	}
	if within > 0 {
		t.push(call)
		t.at = call.next.at
		call.locals[call.next.result] = t.resume(c, within-1)
		if t.pop(); t.paused {
			return None
		}
		call.next = at
	}
	result := t.run(call)
	t.looped = t.looped[:loops]
	return result
}

func (t *Thread) push(call frame) {
	t.frames, t.callers = append(t.frames, t.frame), append(t.callers, t.at)
	t.frame = call
}

func (t *Thread) pop() {
	last := len(t.frames) - 1
	t.frame, t.at = t.frames[last], t.callers[last]
	t.frames, t.callers = t.frames[:last], t.callers[:last]
}

// Paused reports whether the host paused the latest Call or Resume.
func (t *Thread) Paused() bool { return t.paused }
