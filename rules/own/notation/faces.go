package notation

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/generic"
)

// maxListedDice is the most dice, in all the distinct rolls of a pool, that are listed as one roll: enough for 12d10.
const maxListedDice = 4_000_000

// A Pool is notation for dice that are looked at one by one. It is safe for concurrent use.
type Pool struct {
	Cost   Cost
	roll   *rules.Roll // of the number of a way in sorted; nil if the dice are thrown one by one
	sorted []uint32    // each way that the dice can be left, as indexes in faces
	kept   int         // the dice in each
	faces  []rules.Face
	die    *dice.Modified
	count  int
}

// ReadPool prepares dice of one kind, which may be rerolled, explode and be kept, but not be counted or added to.
func ReadPool(ctx context.Context, text string, dialect Dialect, values rules.Values) (*Pool, error) {
	meaning, name, err := understand(text, dialect, values)
	if err != nil {
		return nil, err
	}
	p, ok := meaning.node.(*pool)
	if !ok || p.score != nil {
		return nil, about(text, errors.New("only dice of one kind have faces, such as 4d6 or 4d6kh3, with nothing added or counted"))
	}
	pool := &Pool{die: p.modified(), count: p.count}
	if err := checkThrown(pool.die.Throws()*float64(p.count), pool.die.Faces()); err != nil {
		return nil, about(text, err)
	}
	die := p.throw()
	size := float64(max(1, p.count)) * dice.CountSorted(p.count, die)
	if size <= maxListedDice && !slices.ContainsFunc(p.modifiers, func(m dice.Modifier) bool { return !m.Keeps() }) {
		if err := pool.list(ctx, name, die, p.modifiers); err != nil {
			return nil, about(text, err)
		}
		pool.Cost = Cost{Work: 20 * int(size), Faces: len(pool.roll.Dist.Faces()) + len(pool.sorted)/8}
	}
	pool.Cost.Work += 160 * pool.die.Faces()
	pool.Cost.Faces += pool.die.Faces()
	return pool, nil
}

// list makes one roll of all the distinct ways that the dice can be left.
func (p *Pool) list(ctx context.Context, name string, die *rules.Dist, keeps []dice.Modifier) error {
	p.faces, p.kept = die.Faces(), len(dice.Kept(make([]int, p.count), keeps))
	indexes := make([]rules.Face, len(p.faces))
	for i, face := range p.faces {
		indexes[i] = rules.Face{Value: i, P: face.P}
	}
	var ways []rules.Face
	var key []byte
	numbers := map[string]int{} // needed only where dropped dice make two rolls alike
	if p.kept == p.count {
		count := int(dice.CountSorted(p.count, die)) + 1
		ways, p.sorted = make([]rules.Face, 0, count), make([]uint32, 0, count*p.count)
	}
	rolls := 0
	for kept, chance := range dice.Sorted(p.count, rules.NewDist(indexes, 0), false) {
		if rolls++; rolls%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if p.kept < p.count {
			kept, key = dice.Kept(slices.Clone(kept), keeps), key[:0]
			for _, i := range kept {
				key = binary.AppendUvarint(key, uint64(i))
			}
			if way, seen := numbers[string(key)]; seen {
				ways[way].P += chance
				continue
			}
			numbers[string(key)] = len(ways)
		}
		ways = append(ways, rules.Face{Value: len(ways), P: chance})
		for _, i := range kept {
			p.sorted = append(p.sorted, uint32(i))
		}
	}
	p.roll = &rules.Roll{Name: name, Reads: "the faces with spaces between", Dist: rules.NewDist(ways, 0), Text: p.tell, Read: p.read}
	p.roll.Dice = func(way int) []int { return p.appendWay(nil, way) }
	return nil
}

func (p *Pool) appendWay(faces []int, way int) []int {
	for _, i := range p.sorted[way*p.kept:][:p.kept] {
		faces = append(faces, p.faces[i].Value)
	}
	return faces
}

func (p *Pool) tell(way int) string {
	if p.kept == 0 {
		return "no dice"
	}
	return strings.Join(generic.Map(p.appendWay(nil, way), strconv.Itoa), " ")
}

func (p *Pool) read(text string) (int, bool) {
	typed, ok := dice.ParseFaces(strings.ReplaceAll(text, "+", " "))
	slices.Sort(typed)
	way := slices.IndexFunc(p.roll.Dist.Faces(), func(way rules.Face) bool { return slices.Equal(p.appendWay(nil, way.Value), typed) })
	return way, ok && way >= 0
}

// AppendFaces throws the dice, and appends them in rising order.
func (p *Pool) AppendFaces(faces []int, t *rules.Table) []int {
	if p.roll != nil {
		return p.appendWay(faces, t.Roll(p.roll))
	}
	all := p.die.AppendThrown(faces, t, p.count)
	slices.Sort(all[len(faces):])
	return all
}
