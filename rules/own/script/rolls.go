package script

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/explore"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/notation"
	"portent/rules/own/script/interp"
)

// What all the dice of one point may take to prepare: a few seconds, and 100 MB.
const (
	maxDiceWork  = 1_000_000_000
	maxDiceFaces = 3_000_000
	bytesPerFace = 32
)

var errTooManyRolls = fmt.Errorf("the script makes too many different rolls (the limit is %d, or fewer large ones); "+
	`keep what varies outside the text, as in roll("2d6") + bonus`, limits.RollTexts)

// pointDice are the rolls that one point has asked for. They are safe for concurrent use.
type pointDice struct {
	mu     sync.Mutex // held while something is prepared
	rolls  map[string]*notation.Roll
	pools  map[string]*notation.Pool
	counts map[string]*notation.Counts
	cost   notation.Cost
}

func newPointDice() *pointDice {
	return &pointDice{rolls: map[string]*notation.Roll{}, pools: map[string]*notation.Pool{}, counts: map[string]*notation.Counts{}}
}

// prepared dice know what they cost, so that each point is charged the same whichever came first.
type prepared[T any] struct {
	dice T
	cost notation.Cost
}

// prepareDice gives the dice for a text: the point's own, or else the script's, or else those that read makes.
func prepareDice[T any](d *pointDice, own map[string]T, script *explore.Cache[prepared[T]], text string, read func() (prepared[T], error)) (T, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if known, ok := own[text]; ok {
		return known, nil
	}
	item, found := script.Find([]byte(text))
	if !found {
		var err error
		if item, err = read(); err != nil {
			return item.dice, err
		}
		if !strings.Contains(text, "@") {
			script.Keep([]byte(text), item, 1000+bytesPerFace*item.cost.Faces)
		}
	}
	d.cost.Work, d.cost.Faces = d.cost.Work+item.cost.Work, d.cost.Faces+item.cost.Faces
	if len(d.rolls)+max(len(d.pools), len(d.counts)) >= limits.RollTexts || d.cost.Work > maxDiceWork || d.cost.Faces > maxDiceFaces {
		return item.dice, errTooManyRolls
	}
	own[strings.Clone(text)] = item.dice
	return item.dice, nil
}

// diceText reads the argument of roll or faces.
func diceText(t *interp.Thread, name string, args interp.Args) string {
	var text starlark.String
	var ok bool
	if len(args.Values) == 1 && args.Names == nil {
		text, ok = args.Values[0].Starlark().(starlark.String)
	}
	if !ok {
		var given string
		t.Unpack(name, args, "dice", &given)
		text = starlark.String(given)
	}
	return string(text)
}

// beginDice charges for a text that is about to be rolled, and notes what it reads.
func (p *worker) beginDice(t *interp.Thread, text string) {
	p.needTable(t)
	if t.Charge(len(text) / 2); strings.Contains(text, "@") {
		t.Reads = allParams
	}
}

func (p *worker) roll(t *interp.Thread, args interp.Args) interp.Value {
	return interp.Int(p.total(t, diceText(t, "roll", args)))
}

// total rolls dice notation.
func (p *worker) total(t *interp.Thread, text string) int {
	p.beginDice(t, text)
	roll := p.knownRolls[text]
	if roll == nil {
		var err error
		roll, err = prepareDice(p.dice, p.dice.rolls, &p.shared.rolls, text, func() (prepared[*notation.Roll], error) {
			roll, err := notation.Read(p.table.Context, text, p.dialect, p.numbers)
			if err != nil {
				return prepared[*notation.Roll]{}, err
			}
			return prepared[*notation.Roll]{roll, roll.Cost}, nil
		})
		t.Check(p.blameDice(text, err))
		p.knownRolls[strings.Clone(text)] = roll
	}
	total, err := roll.Total(&p.counted)
	t.Check(err)
	return total
}

func (p *worker) faces(t *interp.Thread, args interp.Args) interp.Value {
	text := diceText(t, "faces", args)
	p.beginDice(t, text)
	pool := p.pool(t, text)
	if p.sampled != nil {
		p.whole.see(text, pool.Ways, t.At().Line)
	}
	p.thrown = pool.AppendFaces(p.thrown[:0], &p.counted)
	return t.ListOf(p.thrown)
}

func (p *worker) pool(t *interp.Thread, text string) *notation.Pool {
	pool := p.knownPools[text]
	if pool == nil {
		var err error
		pool, err = prepareDice(p.dice, p.dice.pools, &p.shared.pools, text, func() (prepared[*notation.Pool], error) {
			pool, err := notation.ReadPool(p.table.Context, text, p.dialect, p.numbers)
			if err != nil {
				return prepared[*notation.Pool]{}, err
			}
			return prepared[*notation.Pool]{pool, pool.Cost}, nil
		})
		t.Check(p.blameDice(text, err))
		p.knownPools[strings.Clone(text)] = pool
	}
	return pool
}

func (p *worker) chance(t *interp.Thread, args interp.Args) interp.Value {
	p.needTable(t)
	if len(args.Values) != 1 || args.Names != nil {
		t.Unpack("chance", args, "p", new(starlark.Value))
	}
	chance, ok := starlark.AsFloat(args.Values[0].Starlark())
	if !ok || !(chance >= 0 && chance <= 1) {
		t.Weigh(args.Values...)
		t.Failf("chance was given %s, but needs a number from 0 to 1, such as 0.25", shown(args.Values[0].Starlark()))
	}
	p.key = binary.LittleEndian.AppendUint64(p.key[:0], math.Float64bits(chance))
	return interp.Bool(p.Roll(p.coins.fetch(p.key, func() (*rules.Roll, int) { return coin(chance), 4000 })) == 1)
}

func coin(chance float64) *rules.Roll {
	return &rules.Roll{
		Name: "chance of " + strconv.FormatFloat(100*chance, 'g', 6, 64) + "%",
		Dist: rules.Coin(chance),
		Text: func(value int) string { return yesNo(value == 1) },
		Read: func(text string) (int, bool) {
			yes, ok := spelling.ParseBool(text)
			return rules.Count(yes), ok
		},
	}
}

func yesNo(yes bool) string { return [...]string{"no", "yes"}[rules.Count(yes)] }
