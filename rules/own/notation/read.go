package notation

import (
	"errors"
	"fmt"

	"portent/rules"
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
	total   part
	text    string
	rises   bool // as the function says
}

// Read prepares a roll. Each @name in it is looked up in values.
func Read(text string, dialect Dialect, values rules.Values) (*Roll, error) {
	meaning, name, err := understand(text, dialect, values)
	if err != nil {
		return nil, err
	}
	l := newPlanner(maxWork)
	total := meaning.node.prepare(l)
	if total.dist != nil {
		total = l.ready(total, name)
	}
	if err := l.check(total.throws); err != nil {
		return nil, about(text, err)
	}
	return &Roll{Reading: meaning.words, Cost: Cost{Work: maxWork - l.Work, Faces: l.kept}, total: total, text: text, rises: rises(meaning.node)}, nil
}

// Total makes the roll.
func (r *Roll) Total(t *rules.Table) (int, error) {
	total, err := r.total.play(t)
	if err != nil {
		return 0, about(r.text, err)
	}
	return total, nil
}

// Slowness is that of a process whose step makes the roll.
func (r *Roll) Slowness() int {
	if r.total.dist == nil {
		return 4 // dice thrown one by one are also sorted and scored
	}
	return 0
}

// Totals lists the results, or is nil for a roll that is too much work to list.
func (r *Roll) Totals() *rules.Dist { return r.total.dist }

func about(text string, err error) error {
	return rules.Errorf("roll %s: %w", english.Quote(text), err)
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
	if foreign, ok := errors.AsType[*foreignError](err); ok {
		err = rules.Errorf("%s; or, if the roll is from %s, give %s", foreign.why, foreign.other.site(), foreign.other.setting())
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
	foreignA, notRoll20 := errors.AsType[*foreignError](errA)
	foreignB, notFoundry := errors.AsType[*foreignError](errB)
	switch {
	case notRoll20 && notFoundry:
		return a, fmt.Errorf("it mixes two sites' notation, so write it in one:\n  %s\n  %s", foreignA.why, foreignB.why)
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
		rules.Set("dialect", "roll20"), tell(a, errA), rules.Set("dialect", "foundry"), tell(b, errB))
}

// A foreignError is text that belongs to the other site.
type foreignError struct {
	why   string
	other Dialect
}

func (e *foreignError) Error() string { return e.why }
