package mage

import (
	"slices"

	"portent/rules"
)

var counterParams = []rules.Param{
	rules.OptionalIntParam("countermagick", "Countermagick", "none", 0, maxDice,
		"The Arete of a mage at whom the ritual is aimed, rolled against the finished Effect at difficulty 7."),
	rules.OptionalIntParam("interception", "Interception", "none", 0, maxDice,
		"The Arete of a mage who counters it for an ally, at difficulty 8 and for a point of Quintessence."),
	rules.OptionalIntParam("innate_countermagick", "Innate countermagick", "none", 0, maxDice, "The target's dice from Primium and the like, at difficulty 7."),
	rules.OptionalIntParam("spare_successes", "Successes to spare", "none", 0, 10,
		"Against countermagick: how many the mage tries to bank beyond those needed, before loosing the Effect."),
}

// A counter is the countermagick that meets a finished ritual. Its rolls are nil where it has no such dice.
type counter struct {
	innate, own, intercept *roll
	spare                  int
}

// newCounter gives nil if there is no countermagick.
func (c *caster) newCounter(v rules.Setup) *counter {
	k := &counter{
		innate:    c.plainRoll(innate, v.Int("innate_countermagick"), defenseDifficulties[countermagick]),
		own:       c.plainRoll(countermagick, v.Int("countermagick"), defenseDifficulties[countermagick]),
		intercept: c.plainRoll(intercept, v.Int("interception"), defenseDifficulties[intercept]),
		spare:     v.Int("spare_successes"),
	}
	if k.innate == nil && k.own == nil && k.intercept == nil {
		return nil
	}
	return k
}

// loose brings the Effect against the countermagick. Nothing is rolled or spent against one that is already gone.
func (r *ritual) loose(s *ritualState, t *rules.Table) rules.Status {
	surplus := r.surplus(s) - successes(r.counter.innate, t)
	if surplus >= 0 {
		surplus -= successes(r.counter.own, t)
	}
	if surplus >= 0 && r.counter.intercept != nil {
		surplus -= r.counter.intercept.Throw(t)
		s.foeSpent++
	}
	if surplus < 0 {
		return s.stopAt(countered)
	}
	return s.stopAt(completed)
}

// describeCounter tells what countermagick assumes, and gives the ritual its further ending.
func (r *ritual) describeCounter(p *rules.Process, v rules.Setup, measures []rules.Measure) {
	p.IdleIf(r.counter == nil, rules.AtLeast("countermagick", 1), "spare_successes")
	if v.Has("countermagick") || v.Has("interception") || v.Has("innate_countermagick") {
		p.Measures = slices.Clone(measures)
		ending := &p.Measures[rules.FindMeasure(measures, "ending")]
		ending.Labels = append(slices.Clip(ending.Labels), rules.Label{Name: "countered"})
	}
	if r.counter != nil {
		p.Assume("Countermagick is rolled once, when you loose the Effect. You try for %d successes to spare%v.", r.counter.spare, rules.See("spare_successes"))
		p.Picks = append(p.Picks, "spare_successes")
	}
}
