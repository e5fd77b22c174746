package divineblood

import "portent/rules"

var spinBoostParam = rules.BoolParam("spin_boost", "Spin gives a boost",
	"An activation with spin gives a free invoke for the roll that follows.", rules.Ruling.Mark, because("Only one of the text's examples does so."))

var workedParam = rules.BoolParam("worked", "Already worked",
	"The spell was worked beforehand, by a Focused or Ritual Control or by High Magic. There is no activation, only the roll that puts it to use.")

// A use is the state of a power that is activated and then put to work with a roll of its own.
type use struct {
	invokeState
	stress            int16
	activated, failed bool
}

func (c *casting) startUse() use { return use{invokeState: c.startInvokes(), activated: c.worked} }

func (u *use) costs() costs { return costs{worked: !u.failed, stress: int(u.stress)} }

// activate plays one step of a use's activation.
func (c *casting) activate(u *use, t *rules.Table) {
	if margin, settled := c.roll(&u.invokeState, t, c.activation, 0); settled {
		power, stress := c.power(margin, t)
		u.activated, u.failed, u.stress = true, power == fizzled, int16(stress)
		if c.spinBoost && margin >= spin {
			u.free++
		}
	}
}

// useParam is the rank of the roll that follows an activation.
func useParam(name, title, what string) rules.Param {
	return rank(name, title, 0, "The rank that you roll "+what+". The bonus for runes does not count on it.", rules.Skill, rules.Unset("equal to ability"))
}
