package notation

import (
	"context"
	"encoding/binary"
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
	Cost  Cost
	Ways  float64 // about how many rolls it takes to list it
	sets  []*likeDice
	keeps []dice.Modifier // among the dice of all the sets
}

// likeDice are a set that is ready to throw.
type likeDice struct {
	roll   *rules.Roll // of the number of a way in sorted; nil if the dice are thrown one by one
	sorted []uint32    // each way that the dice can be left, as indexes in faces
	kept   int         // the dice in each
	faces  []rules.Face
	die    *dice.Modified
	count  int
}

// ReadPool prepares dice and repeated rolls, which may be rerolled, explode and be kept, but not be counted or have a number added.
func ReadPool(ctx context.Context, text string, dialect Dialect, values rules.Values) (*Pool, error) {
	sets, keeps, cost, err := readSets(ctx, text, dialect, values)
	if err != nil {
		return nil, err
	}
	pool := &Pool{Cost: cost, Ways: 1, keeps: keeps}
	throws, faces, room := 0.0, 0, float64(maxListedDice)
	for _, s := range sets {
		like := &likeDice{die: dice.NewModified(s.dieName, s.die, s.modifiers), count: s.count}
		throws, faces = throws+float64(like.die.Throws()*float64(s.count)), faces+like.die.Faces()
		if err := checkThrown(throws, faces); err != nil {
			return nil, about(text, err)
		}
		ways := dice.CountSorted(s.count, s.die)
		if size := float64(max(1, s.count)) * ways; size <= room && onlyKeeps(s.modifiers) && s.die.Rest() == 0 {
			if err := like.list(ctx, s.name, s.die, s.modifiers); err != nil {
				return nil, about(text, err)
			}
			room, ways = room-size, float64(len(like.roll.Dist.Faces()))
			pool.Cost.Work += 20 * int(size)
			pool.Cost.Faces += len(like.roll.Dist.Faces()) + len(like.sorted)/8
		}
		pool.sets, pool.Ways = append(pool.sets, like), pool.Ways*ways
	}
	pool.Cost.Work += 160 * faces
	pool.Cost.Faces += faces
	return pool, nil
}

// list makes one roll of all the distinct ways that the dice can be left.
func (p *likeDice) list(ctx context.Context, name string, die *rules.Dist, keeps []dice.Modifier) error {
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

func (p *likeDice) appendWay(faces []int, way int) []int {
	for _, i := range p.sorted[way*p.kept:][:p.kept] {
		faces = append(faces, p.faces[i].Value)
	}
	return faces
}

func (p *likeDice) tell(way int) string {
	if p.kept == 0 {
		return "no dice"
	}
	return strings.Join(generic.Map(p.appendWay(nil, way), strconv.Itoa), " ")
}

func (p *likeDice) read(text string) (int, bool) {
	typed, ok := dice.ParseFaces(strings.ReplaceAll(text, "+", " "))
	slices.Sort(typed)
	way := slices.IndexFunc(p.roll.Dist.Faces(), func(way rules.Face) bool { return slices.Equal(p.appendWay(nil, way.Value), typed) })
	return way, ok && way >= 0
}

// AppendFaces throws the dice, and appends them in rising order.
func (p *Pool) AppendFaces(faces []int, t *rules.Table) []int {
	before := len(faces)
	for _, s := range p.sets {
		if s.roll != nil {
			faces = s.appendWay(faces, t.Roll(s.roll))
		} else {
			faces = s.die.AppendThrown(faces, t, s.count)
		}
	}
	if len(p.sets) == 1 && p.sets[0].roll != nil && p.keeps == nil { // they were listed in order
		return faces
	}
	return append(faces[:before], dice.Kept(faces[before:], p.keeps)...)
}
