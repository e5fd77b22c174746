package notation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/dice"
	"portent/rules/core/english"
	"portent/rules/core/limits"
)

// A Dialect is one site's way of reading notation.
type Dialect string

// The dialects. Either reads only text that has one meaning.
const (
	Either  Dialect = ""
	Roll20  Dialect = "roll20"
	Foundry Dialect = "foundry"
)

func (d Dialect) site() string {
	if d == Roll20 {
		return "Roll20"
	}
	return "Foundry"
}

func (d Dialect) setting() rules.Setting { return rules.Set("dialect", string(d)) }

// A Cost is what a roll took to prepare, for callers that prepare many.
type Cost struct {
	Work  int // about a nanosecond or two each
	Faces int // results kept in memory
}

// A Roll is notation that is ready to play. It is safe for concurrent use.
type Roll struct {
	Reading string // in plain words
	Cost    Cost
	text    string
	rises   bool // as the function says

	total   *dice.Node
	listing *dice.Listing // nil if it is too much work to list
	plan    dice.Plan
	workers sync.Pool
}

// Read prepares a roll. Each @name in it is looked up in values.
func Read(ctx context.Context, text string, dialect Dialect, values rules.Values) (*Roll, error) {
	return ReadWithin(dice.NewBudget(MaxWork).Until(ctx), text, dialect, values)
}

// MaxWork is for listing one roll: under a second.
const MaxWork = budget.Exact / 4

// ReadWithin is Read with another budget for listing.
func ReadWithin(b dice.Budget, text string, dialect Dialect, values rules.Values) (*Roll, error) {
	meaning, name, err := understand(text, dialect, values)
	if err != nil {
		return nil, err
	}
	r, err := newRoll(b, meaning, name)
	if err != nil {
		return nil, about(text, err)
	}
	r.text = text
	return r, nil
}

// newRoll lists as many parts of a roll as one budget allows.
func newRoll(b dice.Budget, meaning formula, name string) (*Roll, error) {
	total, plan := meaning.node.tree(), dice.Plan{}
	total.Name = name
	w := dice.NewWorker(b, plan)
	err := plan.Add(total, func(n *dice.Node) (*dice.Listing, error) {
		listing, _, err := w.TryList(n)
		return listing, err
	})
	if err != nil {
		return nil, err
	}
	s := survey{all: plan, rolled: dice.Plan{}, thrown: map[*dice.Modified]float64{}}
	throws := s.throws(total)
	if err := cmp.Or(s.err, checkThrown(throws, s.thrownFaces)); err != nil {
		return nil, err
	}
	return &Roll{
		Reading: meaning.words, Cost: Cost{Work: b.Steps - w.Steps + meaning.sides, Faces: s.listedFaces + s.thrownFaces},
		rises: rises(meaning.node), total: total, listing: plan[total], plan: s.rolled,
	}, nil
}

// Total makes the roll.
func (r *Roll) Total(t *rules.Table) (int, error) {
	if r.listing != nil {
		return t.Roll(&r.listing.Roll), nil
	}
	return r.throw(t)
}

func (r *Roll) throw(t *rules.Table) (total int, err error) {
	w, _ := r.workers.Get().(*dice.Worker)
	if w == nil {
		w = new(dice.NewWorker(dice.Budget{}, r.plan))
	}
	defer r.workers.Put(w)
	w.Begin(t, math.MaxInt) // limits.Throws bounds it
	if _, err = dice.Catch(func() { total, _ = w.Throw(r.total) }); err != nil {
		return 0, about(r.text, err)
	}
	return total, nil
}

// Slowness is that of a process whose step makes the roll.
func (r *Roll) Slowness() int {
	if r.listing == nil {
		return 4 // dice thrown one by one are also sorted and scored
	}
	return 0
}

// Totals lists the results, or is nil for a roll that is too much work to list.
func (r *Roll) Totals() *rules.Dist {
	if r.listing == nil {
		return nil
	}
	return r.listing.Dist
}

func about(text string, err error) error {
	return rules.Errorf("roll %s: %w", english.Quote(text), worded(err))
}

// worded puts a fault of the library's in words that suit a roll.
func worded(err error) error {
	if errors.Is(err, dice.ErrTooGreat) {
		return fmt.Errorf("it can come to more than %d, which is the limit", limits.Number)
	}
	return err
}

// understand parses text in one dialect, or in both if none is given. It also gives the roll alone, tidied.
func understand(text string, dialect Dialect, values rules.Values) (meaning formula, roll string, err error) {
	if err = checkLength(text); err == nil {
		roll, _ = answerQueries(text, values)
		err = checkLength(roll)
	}
	if err == nil {
		roll, err = tidy(roll)
	}
	switch {
	case err != nil:
	case dialect == Either:
		meaning, err = agree(roll, values)
	default:
		meaning, err = parse(roll, dialect, values)
	}
	if foreign, ok := errors.AsType[foreignError](err); ok {
		other := map[Dialect]Dialect{Roll20: Foundry, Foundry: Roll20}[dialect] // agree gives no such error
		err = rules.Errorf("%s; or, if the roll is from %s, give %s", string(foreign), other.site(), other.setting())
	}
	if err != nil {
		return formula{}, "", about(text, err)
	}
	return meaning, roll, nil
}

func checkLength(text string) error {
	if n := len([]rune(text)); n > limits.RollLength {
		return fmt.Errorf("it is %d characters long; the limit is %d", n, limits.RollLength)
	}
	return nil
}

// agree gives the meaning of text that both sites read alike, or that only one of them can read.
func agree(text string, values rules.Values) (formula, error) {
	a, errA := parse(text, Roll20, values)
	b, errB := parse(text, Foundry, values)
	foreignA, notRoll20 := errors.AsType[foreignError](errA)
	foreignB, notFoundry := errors.AsType[foreignError](errB)
	switch {
	case notRoll20 && notFoundry:
		return a, fmt.Errorf("it mixes two sites' notation, so write it in one:\n  %s\n  %s", string(foreignA), string(foreignB))
	case notRoll20, errA == nil && errB == nil && a.words == b.words:
		return b, errB
	case notFoundry, errA != nil && errB != nil:
		return a, errA
	}
	tell := func(f formula, err error) string {
		if err != nil {
			return "refused, since " + err.Error()
		}
		return f.words
	}
	return a, rules.Errorf("Roll20 and Foundry read it differently, so say which you mean:\n  %v:  %s\n  %v: %s",
		Roll20.setting(), tell(a, errA), Foundry.setting(), tell(b, errB))
}

// A foreignError says why text belongs to the other site.
type foreignError string

func (e foreignError) Error() string { return string(e) }
