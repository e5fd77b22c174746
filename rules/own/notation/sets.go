package notation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/dice"
)

// A set is some like dice that are looked at one by one. Each may be the total of a roll.
type set struct {
	name, dieName string
	count         int
	die           *rules.Dist // one throw
	modifiers     []dice.Modifier
}

var errNoFaces = errors.New("only dice have faces, such as 4d6kh3, 2d12+3d8 or 6{3d6}, with no number added and nothing counted")

// readSets gives the dice of a text, and the keeps and drops among them all.
func readSets(ctx context.Context, text string, dialect Dialect, values rules.Values) ([]set, []dice.Modifier, Cost, error) {
	meaning, name, err := understand(text, dialect, values)
	if err != nil {
		return nil, nil, Cost{}, err
	}
	var keeps []dice.Modifier
	whole := meaning.node
	if g, ok := whole.(*group); ok && !g.repeats {
		keeps, whole = g.keeps, &group{members: g.members, pools: g.pools, score: g.score}
	}
	r := setReader{ctx: ctx}
	if err := r.add(whole); err != nil {
		return nil, nil, Cost{}, about(text, err)
	}
	if len(r.sets) == 1 && keeps == nil {
		r.sets[0].name = name
	}
	return r.sets, keeps, r.cost, nil
}

type setReader struct {
	ctx  context.Context
	sets []set
	cost Cost
}

func (r *setReader) add(n node) error {
	switch n := n.(type) {
	case *pool:
		if n.score == nil {
			r.sets = append(r.sets, set{fmt.Sprintf("%d%s", n.count, n.die.name), n.die.name, n.count, n.throw(), n.modifiers})
			return nil
		}
	case *arithmetic:
		if n.op == dice.Plus {
			return cmp.Or(r.add(n.a), r.add(n.b))
		}
	case *group:
		if n.score == nil && (n.repeats || n.keeps == nil) {
			return r.addGroup(n)
		}
	}
	return errNoFaces
}

func (r *setReader) addGroup(g *group) error {
	for _, member := range g.members {
		roll, err := newRoll(dice.NewBudget(MaxWork).Until(r.ctx), formula{node: member.node}, member.words)
		if err != nil {
			return err
		}
		if roll.listing == nil {
			return fmt.Errorf("%s has too many results to be a die; use fewer or smaller dice", member.words)
		}
		r.cost.Work, r.cost.Faces = r.cost.Work+roll.Cost.Work, r.cost.Faces+roll.Cost.Faces
		r.sets = append(r.sets, set{fmt.Sprintf("%d{%s}", member.times, member.words), member.words, member.times, roll.listing.Roll.Dist, g.keeps})
	}
	for _, p := range g.pools {
		if err := r.add(p); err != nil {
			return err
		}
	}
	return nil
}

func onlyKeeps(modifiers []dice.Modifier) bool {
	return !slices.ContainsFunc(modifiers, func(m dice.Modifier) bool { return !m.Keeps() })
}
