package interp

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"portent/rules/core/limits"
)

// A for over a builtin that has Rounds is compiled twice: as any loop is, and as a subroutine that plays one round. The host
// may solve the whole loop from that, and so never list what the builtin can give.

// A Loop is one that is about to begin.
type Loop struct {
	Args       Args   // of the builtin
	First      []byte // the key of the variables that its rounds use, for AppendRound
	Routine    int
	MayChoose  bool
	MindsFirst bool // the first part of an item may be read
}

// A round gives a string: one of these, and then a key.
const (
	goesOn byte = iota
	isOver
)

// AfterRound reads what a round gave: the key for the next round or, if the loop is over, for Host.Loop to give.
func AfterRound(result Value) (key string, over bool) {
	text := string(result.ref.(starlark.String))
	return text[1:], text[0] == isOver
}

// AppendRound adds an item to a key of a loop's variables. Resume then plays that round. With no item, it leaves the loop.
func AppendRound(key []byte, item []int) []byte {
	key = appendNumber(append(key, tupleTag), len(item))
	for _, n := range item {
		key = appendNumber(append(key, intTag), n)
	}
	return key
}

// rounds is the subroutine of a loop.
type rounds struct {
	head, body, returned *node
	// held is the slot for the lists, dicts and sets that the loop began with. Rounds change copies of them.
	held  int
	first int // the slot that takes the first part of an item, or -1
}

// mostRounds bounds such loops within each other, since each doubles the compiling.
const mostRounds = 3

// forLoop compiles a loop. Body is given where to go on to for the next item, and for a break.
func (c *compiler) forLoop(pos syntax.Position, vars, over syntax.Expr, next *node, body func(head, exit *node) *node) *node {
	call, builtin := c.withRounds(over)
	if call == nil || c.inRounds == mostRounds {
		return c.plainLoop(pos, vars, func() source { return c.source(over, pos) }, next, body)
	}
	c.inRounds++
	defer func() { c.inRounds-- }()
	given, at := c.code.slots, PositionOf(call.Lparen) // the slot for the arguments
	c.code.slots++
	arguments := func(t *Thread) Args {
		items := t.locals[given].ref.(starlark.Tuple)
		args := Args{Values: t.values.take(len(items))}
		for i, item := range items {
			args.Values[i] = ValueOf(item)
		}
		t.at = at
		return args
	}
	plain := c.plainLoop(pos, vars, func() source {
		c.node.reads = slotSet(given, 1)
		return func(t *Thread) (iterable, starlark.Value) {
			list := builtin.Call(t, arguments(t))
			return t.iterate(list), list.ref
		}
	}, next, body)
	r := c.rounds(pos, vars, next, body)

	solved := c.newNode(pos, c.onReturn)
	solved.no, solved.run = next, func(t *Thread) bool { return t.returned }
	offer := c.newNode(pos, solved)
	offer.no, offer.rolls, offer.reads, offer.writes = plain, true, slotSet(given, 1), slotSet(r.held, 1)
	offer.run = func(t *Thread) bool { return r.offer(t, arguments(t)) }

	enter := c.newNode(pos, offer)
	gather := c.callOf(call, constant(Value{ref: &Builtin{Call: func(t *Thread, args Args) Value {
		if args.Names != nil {
			t.Failf("%s takes no named arguments", builtin.Name)
		}
		return Value{ref: tupleOf(args.Values)}
	}}}))
	enter.writes = slotSet(given, 1)
	enter.run = func(t *Thread) bool { args := gather(t); t.locals[given] = args; return true }
	return enter
}

// withRounds gives an expression that only calls a builtin which has Rounds, and else nil.
func (c *compiler) withRounds(e syntax.Expr) (*syntax.CallExpr, *Builtin) {
	if call, ok := Unparen(e).(*syntax.CallExpr); ok {
		if builtin, ok := c.builtinNamed(call.Fn).(*Builtin); ok && builtin.Rounds {
			return call, builtin
		}
	}
	return nil, nil
}

// rounds compiles the subroutine. Its keys have only the variables that it reads, and those that it sets for later.
func (c *compiler) rounds(pos syntax.Position, vars syntax.Expr, next *node, body func(head, exit *node) *node) *rounds {
	defer func(loops []int, routine int, onReturn *node) {
		c.loops, c.routine, c.onReturn = loops, routine, onReturn
	}(c.loops, c.routine, c.onReturn)
	c.program.routines++
	c.loops, c.routine = nil, c.program.routines
	r, item, before := &rounds{held: c.code.slots, first: -1}, c.code.slots+1, len(c.code.nodes)
	c.code.slots += 2

	left := c.newNode(pos, nil)
	left.reads, left.handsTo = slotSet(r.held, 1), next
	left.run = func(t *Thread) bool { return t.endRound(isOver, left, None) }
	r.returned = c.newNode(pos, nil)
	r.returned.reads = left.reads
	r.returned.run = func(t *Thread) bool { return t.endRound(isOver, r.returned, t.result) }
	r.head = c.newNode(pos, nil)
	again := c.newNode(pos, r.head) // the head is the next round's, so it is never taken
	again.run = func(t *Thread) bool { return t.endRound(goesOn, r.head, unbound) }

	c.onReturn = r.returned
	r.body = body(again, left)
	take, set := c.newNode(pos, r.body), c.target(vars, pos)
	take.reads = take.reads.with(slotSet(item, 1))
	take.run = func(t *Thread) bool { set(t, t.locals[item]); return true }
	r.head.yes, r.head.no, r.head.writes = take, left, slotSet(item, 1)
	r.head.run = func(t *Thread) bool {
		t.locals[item] = t.coder.read() // what Resume has left of the key
		return t.locals[item].truth()
	}
	for _, n := range c.code.nodes[before:] {
		left.handed = left.handed.with(n.writes)
	}
	if parts, ok := Unparen(vars).(*syntax.TupleExpr); ok && len(parts.List) > 0 {
		if slot, isLocal := localSlot(parts.List[0]); isLocal && !slices.ContainsFunc(parts.List, isCompound) {
			r.first = slot
		}
	}
	return r
}

func isCompound(e syntax.Expr) bool {
	_, isName := e.(*syntax.Ident)
	return !isName
}

// endRound returns from a round with the key of a place, and of any value that is given there.
func (t *Thread) endRound(how byte, at *node, given Value) bool {
	c := t.startCoder(appendNumber(append(t.roundKey[:0], how), 0), false)
	if c.frame(&frame{function: t.function, locals: t.locals, next: at}, at); given.isBound() {
		c.append(given)
	}
	if t.roundKey = c.key; c.err != nil || len(c.key) > limits.StateBytes {
		t.fail(ErrNoKey)
	}
	t.result = Value{ref: starlark.String(c.key)}
	return false
}

// offer asks the host to solve the loop, and reports whether it has. The variables are then as the loop leaves them.
func (r *rounds) offer(t *Thread, args Args) bool {
	if !t.Host.SolvesLoops() {
		return false
	}
	write := func(held starlark.Tuple) *coder {
		t.locals[r.held] = Value{ref: held}
		c := t.startCoder(appendNumber(t.roundKey[:0], 0), false)
		c.frame(&frame{function: t.function, locals: t.locals, next: r.head}, r.head)
		t.roundKey = c.key
		return c
	}
	held := slices.Clone(write(nil).seen)
	c := write(held)
	if c.err != nil || slices.ContainsFunc(held, t.isLooped) {
		return false
	}
	minds := r.first < 0 || slices.ContainsFunc(t.function.code.liveAt(r.body), func(v liveSlot) bool { return v.slot == r.first })
	key, solved := t.Host.Loop(Loop{Args: args, First: c.key, Routine: r.head.routine, MayChoose: r.head.mayChoose, MindsFirst: minds})
	if solved {
		r.leave(t, key, held)
	}
	return solved
}

// leave sets the variables from the key with which the loop was over.
func (r *rounds) leave(t *Thread, key []byte, held starlark.Tuple) {
	t.Charge(len(key) / 2)
	read := func(refilled map[int]starlark.Value) *coder {
		c, code := t.startCoder(key, false), t.function.code
		c.refilled = refilled
		c.number() // of the calls that wait
		c.number() // of the function
		at := code.nodes[c.number()]
		for _, live := range code.liveAt(at) {
			if v := c.read(); slices.Contains(code.cells, live.slot) {
				t.locals[live.slot].ref.(*cell).value = v.ref.(*cell).value
			} else {
				t.locals[live.slot] = v
			}
		}
		if t.returned = at == r.returned; t.returned {
			t.result = c.read()
		}
		return c
	}
	if c := read(nil); len(held) > 0 { // others may share those, so it is they that must change
		refilled := map[int]starlark.Value{}
		for i, copied := range t.locals[r.held].ref.(starlark.Tuple) {
			refilled[slices.Index(c.seen, copied)] = held[i]
		}
		read(refilled)
	}
}
