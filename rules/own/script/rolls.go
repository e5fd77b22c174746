package script

import (
	"context"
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

// pointDice are the rolls, and the mechanics to play, that one point has asked for. They are safe for concurrent use.
type pointDice struct {
	mu     sync.Mutex // held while something is prepared
	rolls  map[string]*notation.Roll
	pools  map[string]*notation.Pool
	counts map[string]*notation.Counts
	plays  map[string]bool
	cost   notation.Cost
}

func newPointDice() *pointDice {
	return &pointDice{rolls: map[string]*notation.Roll{}, pools: map[string]*notation.Pool{}, counts: map[string]*notation.Counts{}, plays: map[string]bool{}}
}

// A diceKind is one of the forms in which a script's dice are read.
type diceKind[T any] struct {
	read func(context.Context, string, notation.Dialect, rules.Values) (T, error)
	cost func(T) notation.Cost
}

var (
	rollKind   = diceKind[*notation.Roll]{notation.Read, func(r *notation.Roll) notation.Cost { return r.Cost }}
	poolKind   = diceKind[*notation.Pool]{notation.ReadPool, func(p *notation.Pool) notation.Cost { return p.Cost }}
	countsKind = diceKind[*notation.Counts]{notation.ReadCounts, func(c *notation.Counts) notation.Cost { return c.Cost }}
)

// prepare gives the dice for a text: the point's own, or else the script's, or else new ones. A fault stops the thread.
func (k diceKind[T]) prepare(p *worker, own map[string]T, script *explore.Cache[T], text string) T {
	d := p.dice
	d.mu.Lock()
	defer d.mu.Unlock()
	if known, ok := own[text]; ok {
		return known
	}
	item, found := script.Find([]byte(text))
	if !found {
		var err error
		item, err = k.read(p.table.Context, text, p.dialect, p.numbers)
		p.thread.Check(p.blameDice(text, err))
		if !strings.Contains(text, "@") {
			script.Keep([]byte(text), item, 1000+bytesPerFace*k.cost(item).Faces)
		}
	}
	cost := k.cost(item) // each point is charged the same, whichever came first
	d.cost.Work, d.cost.Faces = d.cost.Work+cost.Work, d.cost.Faces+cost.Faces
	if len(d.rolls)+max(len(d.pools), len(d.counts)) >= limits.RollTexts || d.cost.Work > maxDiceWork || d.cost.Faces > maxDiceFaces {
		p.thread.Check(errTooManyRolls)
	}
	own[strings.Clone(text)] = item
	return item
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
		roll = rollKind.prepare(p, p.dice.rolls, &p.shared.rolls, text)
		p.knownRolls[strings.Clone(text)] = roll
	}
	total, err := roll.Total(&p.counted)
	t.Check(err)
	return total
}

func (p *worker) faces(t *interp.Thread, args interp.Args) interp.Value {
	text := diceText(t, "faces", args)
	p.beginDice(t, text)
	pool := p.pool(text)
	if p.sampled != nil {
		p.whole.see(text, pool.Ways, t.At().Line)
	}
	p.thrown = pool.AppendFaces(p.thrown[:0], &p.counted)
	return t.ListOf(p.thrown)
}

func (p *worker) pool(text string) *notation.Pool {
	pool := p.knownPools[text]
	if pool == nil {
		pool = poolKind.prepare(p, p.dice.pools, &p.shared.pools, text)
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
