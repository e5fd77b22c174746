package mage

import "portent/rules"

// How the magick itself went, as magickLabels lists it.
const (
	succeeded = iota
	failed
	botched
)

// verdict judges a single Arete roll.
func verdict(net, needed int) int {
	switch {
	case net == botch:
		return botched
	case net < needed:
		return failed
	}
	return succeeded
}

// paradoxTable gives what a casting earns, by how the magick went.
func paradoxTable(casting, sphere, onFailure int) [3]int {
	switch casting {
	case vulgar:
		return [3]int{succeeded: 1, failed: onFailure, botched: sphere + 1}
	case witnessed:
		return [3]int{succeeded: 1, failed: onFailure, botched: 2*sphere + 2}
	}
	return [3]int{succeeded: 0, failed: 0, botched: sphere}
}

// safeParadox is the most that one casting can earn without a backlash.
const safeParadox = 5

// The labels of the measure backlash.
const (
	noBacklash = iota
	discharged
	held
	upTo5
	upTo10
	upTo15
	upTo20
	over20
)

// The labels of the measure backlash_damage.
const (
	unharmed = iota
	bashing
	lethal
	aggravated
)

// backlashTable tells what comes of a backlash roll.
func backlashTable(net int) (severity, damage int) {
	switch {
	case net == botch:
		return discharged, unharmed
	case net == 0:
		return held, unharmed
	case net <= 5:
		return upTo5, bashing
	case net <= 10:
		return upTo10, bashing
	case net <= 15:
		return upTo15, lethal
	case net <= 20:
		return upTo20, lethal
	}
	return over20, aggravated
}

// backlashRolls are by the Paradox that a casting earns, up to the most that the book gives, and nil where none is rolled.
func (c *caster) backlashRolls(most int) []*roll {
	rolls := make([]*roll, most+1)
	for earned := safeParadox + 1; c.backlash && earned <= most; earned++ {
		rolls[earned] = backlashRoll(c.pool + earned)
	}
	return rolls
}

// rollBacklash gives the net of any backlash roll for a casting that has earned so much Paradox.
func (c *caster) rollBacklash(paradox int, t *rules.Table) int {
	switch {
	case c.backlash && c.own.backlash != nil:
		return c.own.backlash.Play(t, paradox)
	case !c.backlash || paradox <= safeParadox:
		return notRolled
	case paradox >= len(c.backlashes):
		return backlashRoll(c.pool + paradox).Throw(t)
	}
	return c.backlashes[paradox].Throw(t)
}

// paradoxFor is the table's entry for how the magick went.
func (c *caster) paradoxFor(magick int, t *rules.Table) int {
	return c.own.paradox.Or(c.paradox[magick], t, magick)
}

// end closes a casting that has earned so much Paradox, with any backlash.
func (c *caster) end(paradox int, t *rules.Table) rules.Status {
	net, severity, damage := c.rollBacklash(paradox, t), noBacklash, unharmed
	if net != notRolled {
		severity, damage = backlashTable(net)
	}
	if net > 0 {
		damage = c.own.backlashDamage.Or(damage, t, net)
	}
	t.Set("paradox", paradox)
	t.Set("backlash", severity)
	t.Set("backlash_successes", max(0, net))
	t.Set("backlash_damage", damage)
	return t.End()
}
