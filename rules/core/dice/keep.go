package dice

import (
	"cmp"
	"slices"

	"portent/rules"
)

// keep lists the total of the dice that some keeps and drops leave of a mixture, without listing any roll.
//
// It goes through the faces from one end. At each it asks only how many of the dice not yet placed show that face, which
// is binomial. Rolls that have as many dice left to place, to pass over and to keep are then alike but for their total.
// weights, if not nil, says how many times each kept die counts, from the lowest up.
func (b *Budget) keep(all mixture, keeps []Modifier, weights []int, worth func(face int) *rules.Dist) *rules.Dist {
	from, to := window(keeps, sum(all.numbers[len(all.numbers)/2].of))
	fromTop := sum(all.numbers[len(all.numbers)/2].of)-from < to

	if weights = slices.Clone(weights); fromTop {
		slices.Reverse(weights)
	}

	before := b.Faces
	var next partials
	for _, n := range all.numbers {
		total := sum(n.of)
		if from, to = window(keeps, total); fromTop {
			from, to = total-to, total-from
		}
		next.add(b, partial{left: n.of, pass: from, take: to - from}, Share{Dist: rules.Constant(0), P: n.p})
	}
	for _, f := range b.facesOf(all.kinds, fromTop) {
		now := next.settle(b, before)
		next = partials{}
		worths := []*rules.Dist{rules.Constant(0), worth(f.value)} // of each number of kept dice with this face
		for _, t := range now {
			b.place(t, f, weights, &worths, &next)
		}
	}
	return Trim(b.Mix([]Share{{Dist: next.settle(b, before)[0].total, P: 1}}, all.rest), negligible)
}

func sum(numbers []int) int {
	total := 0
	for _, n := range numbers {
		total += n
	}
	return total
}

// tiny stands in for a smaller chance, so that two chances always have a ratio.
const tiny = 1e-300

// A kindFace is one face of one kind of die.
type kindFace struct {
	kind, value int
	p, later    float64 // its chance, and that of the kind's faces still to come
	last        bool
}

func (b *Budget) facesOf(kinds []*rules.Dist, fromTop bool) []kindFace {
	var all []kindFace
	for kind, d := range kinds {
		if d == nil {
			continue
		}
		b.Spend(len(d.Faces())*sparseWork, 3*len(d.Faces()))
		faces, later := slices.Clone(d.Faces()), 0.0
		if !fromTop {
			slices.Reverse(faces)
		}
		for i, f := range faces {
			p := max(f.P, tiny)
			all = append(all, kindFace{kind, f.Value, p, later, i == 0})
			later += p
		}
	}
	slices.SortStableFunc(all, func(a, b kindFace) int { return cmp.Compare(a.value, b.value) })
	if fromTop {
		slices.Reverse(all)
	}
	return all
}

// A partial is the rolls that are alike so far.
type partial struct {
	left       []int // dice of each kind not yet placed
	pass, take int   // how many of the next dice are dropped, and how many after those are kept
	shares     []Share
	total      *rules.Dist // of the dice kept so far; its chances add up to the partial's
}

// place moves a partial on by each number of its dice that could show a face.
func (b *Budget) place(t partial, f kindFace, weights []int, worths *[]*rules.Dist, next *partials) {
	if t.take == 0 || t.left[f.kind] == 0 {
		next.add(b, t, Share{Dist: t.total, P: 1})
		return
	}
	n, enough := t.left[f.kind], t.pass+t.take
	chances := b.binomial(n, f.p, f.later)
	for showing := n * rules.Count(f.last); showing <= n; showing++ {
		p, placed := chances[showing], showing
		for ; showing >= enough && showing < n; showing++ { // any more make no difference
			p += chances[showing+1]
		}
		kept := min(t.take, max(0, placed-t.pass))
		times := kept
		if weights != nil {
			times = sum(weights[len(weights)-t.take:][:kept])
		}
		for len(*worths) <= times {
			*worths = append(*worths, b.plus((*worths)[len(*worths)-1], (*worths)[1]))
		}
		gain := Share{Dist: t.total, P: p}
		if worth := (*worths)[times]; len(worth.Faces()) == 1 && worth.Rest() == 0 {
			gain.Shift = worth.Faces()[0].Value
		} else {
			gain.Dist = b.plus(t.total, worth)
		}
		left := slices.Clone(t.left)
		left[f.kind] -= placed
		next.add(b, partial{left: left, pass: max(0, t.pass-placed), take: t.take - kept}, gain)
	}
}

// partials merges those that are alike, in the order first seen.
type partials struct {
	list  []partial
	index map[string]int
	key   []byte
}

func (ts *partials) add(b *Budget, t partial, s Share) {
	b.Spend(0, 2)
	ts.key = ts.key[:0]
	if t.take > 0 { // all that have kept their last die are one
		ts.key = appendKey(appendKey(ts.key, []int{t.pass, t.take}), t.left)
	}
	i, seen := ts.index[string(ts.key)]
	if !seen {
		b.Spend(0, 10+len(t.left))
		if ts.index == nil {
			ts.index = map[string]int{}
		}
		i, ts.index[string(ts.key)] = len(ts.list), len(ts.list)
		ts.list = append(ts.list, partial{left: t.left, pass: t.pass, take: t.take})
	}
	ts.list[i].shares = append(ts.list[i].shares, s)
}

// settle adds up each partial's shares. Only the totals then stay in memory, in the room that there was before.
func (ts *partials) settle(b *Budget, before int) []partial {
	for i, t := range ts.list {
		if ts.list[i].total = t.shares[0].Dist; len(t.shares) > 1 || t.shares[0].Shift != 0 || t.shares[0].P != 1 {
			ts.list[i].total = b.Mix(t.shares, 0)
		}
		ts.list[i].shares = nil
		before -= 10 + len(ts.list[i].total.Faces())
	}
	b.Faces = before
	return ts.list
}

func (b *Budget) binomial(n int, hit, miss float64) []float64 {
	b.Spend(8*n, 0)
	return binomial(n, hit, miss)
}
