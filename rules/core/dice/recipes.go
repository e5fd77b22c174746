package dice

import (
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/limits"
)

// Numbered has each number from Low to High once.
type Numbered struct{ Low, High int }

// List implements Recipe.
func (n Numbered) List(w *Worker) (*rules.Dist, Cut) {
	w.Spend(8*(n.High-n.Low), n.High-n.Low)
	return rules.Uniform(n.Low, n.High), Cut{}
}

// CheckCount fails for too many dice, whatever the sign.
func CheckCount(n int) {
	if max(n, -n) > limits.Dice {
		Fail(fmt.Errorf("this calls for %d dice, but the limit is %d", max(n, -n), limits.Dice))
	}
}

// Copies is the sum of N rolls of a node.
type Copies struct {
	N    int
	Each *Node
}

// List implements Recipe.
func (c Copies) List(w *Worker) (*rules.Dist, Cut) {
	each := w.List(c.Each)
	if each.Dist == nil {
		return nil, each.Cut
	}
	Times.Apply(c.N, Reach(each.Dist))
	return w.times(each.Dist, c.N), each.Cut.Times(c.N)
}

// Throw throws the parts.
func (c Copies) Throw(w *Worker) (int, bool) {
	total := 0
	each := w.plan[c.Each]
	if inner, ok := c.Each.Recipe.(Copies); ok && each == nil && c.N*inner.N <= limits.Dice {
		return Copies{c.N * inner.N, inner.Each}.Throw(w)
	}
	if each != nil && len(each.Faces()) > 1 { // the usual case, with no work for each roll but the roll
		w.Step(c.N * throwWork)
		w.Cut = w.Cut.Or(each.Cut.Times(c.N))
		for range c.N {
			total = Checked(total + w.table.Roll(&each.Roll))
		}
		return total, true
	}
	for range c.N {
		face, ok := w.Throw(c.Each)
		if !ok {
			return 0, false
		}
		total = Checked(total + face)
	}
	return total, true
}

// Repeated is the sum of as many rolls of a node as another says. A negative count negates them.
type Repeated struct{ Count, Each *Node }

// List implements Recipe.
func (r Repeated) List(w *Worker) (*rules.Dist, Cut) {
	count, each := w.List(r.Count), w.List(r.Each)
	if count.Dist == nil || each.Dist == nil {
		return nil, count.Cut.Or(each.Cut)
	}
	CheckCount(Reach(count.Dist))
	Times.Apply(Reach(count.Dist), Reach(each.Dist))
	var positive, negative []rules.Face
	cut := count.Cut
	for _, f := range count.Faces() {
		cut = cut.Plus(each.Cut.Times(max(f.Value, -f.Value)), f.P)
		if f.Value >= 0 {
			positive = append(positive, f)
		} else {
			negative = append(negative, rules.Face{Value: -f.Value, P: f.P})
		}
	}
	shares := w.multiples(positive, each.Dist)
	if negative != nil {
		slices.Reverse(negative)
		shares = append(shares, w.multiples(negative, w.Map(each.Dist, negate))...)
	}
	return w.Mix(shares, count.Dist.Rest()), cut
}

// multiples gives the sum of each number of dice. The numbers rise from 0 or more.
func (b *Budget) multiples(counts []rules.Face, die *rules.Dist) []Share {
	var shares []Share
	sum, n := rules.Constant(0), 0
	for _, f := range counts {
		sum, n = b.plus(sum, b.times(die, f.Value-n)), f.Value
		shares = append(shares, Share{Dist: sum, P: f.P})
	}
	return shares
}

// Throw throws the parts.
func (r Repeated) Throw(w *Worker) (int, bool) {
	n, ok := w.Throw(r.Count)
	CheckCount(n)
	if !ok || n == 0 && !r.Each.MayBeEmpty {
		return 0, ok
	}
	total, ok := Copies{max(1, n, -n), r.Each}.Throw(w) // for no dice, only to see whether it is empty
	return total * min(max(n, -1), 1), ok
}

// An Operation applies an operator to two independent rolls.
type Operation struct {
	Op   Operator
	A, B *Node
}

// List implements Recipe.
func (o Operation) List(w *Worker) (*rules.Dist, Cut) {
	a, b := w.List(o.A), w.List(o.B)
	x, y, cut := a.Dist, b.Dist, a.Cut.Or(b.Cut)
	switch {
	case x != nil && y != nil:
	case x == y || !o.Op.skipsEmpty():
		return nil, cut
	case x == nil:
		x = rules.Constant(0)
	default:
		y = rules.Constant(0)
	}
	if o.Op == Minus {
		y = w.Map(y, negate)
	} else if o.Op != Plus {
		return w.combine(x, y, o.Op.Apply), cut
	}
	sum := w.plus(x, y)
	Checked(Reach(sum))
	return sum, cut
}

// Throw throws the parts.
func (o Operation) Throw(w *Worker) (int, bool) {
	at := w.At
	a, okA := w.Throw(o.A)
	b, okB := w.Throw(o.B)
	w.At = at
	if okA && okB || okA != okB && o.Op.skipsEmpty() {
		return o.Op.Apply(a, b), true
	}
	return 0, false
}
