package scion

import (
	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/house"
	"portent/rules/core/spelling"
)

// A throw is what some dice show.
type throw struct{ hits, ones int }

// tenSided are some d10s of one kind, and what matters about them.
type tenSided struct {
	count    int
	target   int // the lowest face that succeeds
	ten      int // the successes that a 10 gives
	explodes bool
	most     int // successes past this many are not counted; 0 counts all
	ones     onesRule
}

// onesRule says when the 1s matter.
type onesRule int

const (
	anyOneOnMiss onesRule = iota // only whether there is one, when no die succeeds
	onesOnMiss                   // their number, when no die succeeds
	onesAlways
)

// divinityDice succeed on 7 to 9, and twice on a 10.
func divinityDice(count int, explodes bool) tenSided {
	return tenSided{count: count, target: 7, ten: 2, explodes: explodes, ones: onesOnMiss}
}

// ordinaryDice succeed at the target or more, and a 10 also rolls again.
func ordinaryDice(count, target int) tenSided {
	return tenSided{count: count, target: target, ten: 1, explodes: true, ones: anyOneOnMiss}
}

func (d tenSided) score(face int) throw {
	switch {
	case face == 10:
		return throw{hits: d.ten}
	case face >= d.target:
		return throw{hits: 1}
	case face == 1:
		return throw{ones: 1}
	default:
		return throw{}
	}
}

// add keeps what matters of two throws together.
func (d tenSided) add(a, b throw) throw {
	sum := throw{a.hits + b.hits, a.ones + b.ones}
	switch {
	case sum.hits > 0 && d.ones != onesAlways:
		sum.ones = 0
	case d.ones == anyOneOnMiss:
		sum.ones = min(sum.ones, 1)
	}
	if d.most > 0 {
		sum.hits = min(sum.hits, d.most)
	}
	return sum
}

var throws = generic.Memo(func(d tenSided) *dice.Dist[throw] {
	pool := dice.Pool[throw]{Dice: d.count, Die: rules.Die(10), Score: d.score, Add: d.add}
	if d.explodes {
		pool.Explodes = func(face int) bool { return face == 10 }
		pool.ScoreExtra = func(face int) throw { return throw{hits: d.score(face).hits} } // its 1 is not counted
	}
	return pool.Dist().Or("", d.readSuccesses)
})

// roll names the dice, or is nil if there are none. Their kind is "Divinity" or "ordinary".
func (d tenSided) roll(kind string, own *house.Own[throw]) *dice.Roll[throw] {
	name := english.Count(d.count, kind+" die", kind+" dice")
	switch {
	case d.count == 0:
		return nil
	case own == nil:
		return throws(d).Roll(name, d.tell)
	}
	return house.Fold(name, d.tell, func(t *rules.Table) throw { return d.add(throw{}, own.Play(t, d.count)) })
}

func (d tenSided) tell(t throw) string {
	text := "no success"
	if t.hits > 0 {
		text = english.Count(t.hits, "success", "successes")
	}
	switch {
	case t.ones == 0:
		return text
	case d.ones == anyOneOnMiss:
		return text + " with ones"
	default:
		return text + " with " + english.Count(t.ones, "one", "ones")
	}
}

// readSuccesses takes a lone number, unless the 1s matter too, or there is one die and it could as well be the face.
func (d tenSided) readSuccesses(text string) (throw, bool) {
	hits, ok := spelling.ParseInt(text)
	return throw{hits: hits}, ok && hits > 0 && d.ones != onesAlways && d.count > 1
}
