package divineblood

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/dice"
)

const (
	fading     = 3 // how much less a recurring attack deals each time
	maxTargets = 20
)

var strikeParams = []rules.Param{
	useParam("attack_ability", "Attack Ability", "to hit"),
	rank("target_defense", "Target's defense", 2, "The rank that the target rolls: Agility, Perception, Endurance or Willpower, as suits the attack."),
	rules.IntParam("target_armor", "Target's armor", 0, 0, maxBought, "Taken off the damage of a hit."),
	rules.OptionalIntParam("targets", "Targets", "one", 1, maxTargets, "Those caught in the zones, all with that defense and armor."),
}

// strikeModifiers are those that the attack roll reads.
var strikeModifiers = []string{"weapon", "recurs", "ignores_armor"}

var strikeMeasures = []rules.Measure{
	{Name: "damage", Title: "damage", Tally: true, Help: "Stress dealt to the targets, with all its repeats."},
	{Name: "targets_hit", Title: "targets hit", One: "target hit", Tally: true, Help: "Those whose defense does not beat the attack."},
	{Name: "targets_hurt", Title: "targets hurt", One: "target hurt", Tally: true, Help: "Those who take any damage."},
}

var doesDamage = rules.Figure{Title: "It does damage", Ask: "damage > 0"}

var strikeNotes = []rules.Note{
	{Source: rules.Outside, Text: "A tie or better hits, for the margin plus the Weapon Rating less armor, and never less than 0."},
	{Source: rules.FromText, Text: "Damage that recurs is 3 less each time, until none is left."},
	{Source: rules.Ruling, Text: "Against several targets you roll once, and decide on invokes before they defend. Each then defends alone, and takes a whole hit. " +
		"The text turns the Weapon Rating into an Explosive Rating but gives no rule for one, so it is added as usual. Any hit counts as a hit."},
	{Source: rules.LeftOut, Text: "Harm to you or your allies, if they stand in the zones unspared. Ask again with them as the targets."},
}

// A strike is the roll that puts an attack to use.
type strike struct {
	aspects   *aspects
	attack    *check          // with several targets, its margin is over their rank
	defense   *dice.Roll[int] // each one's dice, if there are several
	targets   int16
	pastArmor int // Weapon Rating less armor
	recurs    bool
}

func newStrike(c *casting, v rules.Setup) (strike, error) {
	k := strike{aspects: &c.aspects, targets: int16(v.IntOr("targets", 1)), pastArmor: v.Int("weapon"), recurs: v.Text("recurs") != "never"}
	if !v.Bool("ignores_armor") {
		k.pastArmor -= v.Int("target_armor")
	}
	rank, theirRank := v.Imply("attack_ability", v.Int("ability"))-c.penalty, v.Int("target_defense")
	switch {
	case k.targets == 1:
		k.attack = c.versus("Attack", rank, theirRank, asHighAsCanBe)
	case v.Int("zones") == 0 && !v.Has("difficulty") && !c.worked:
		return k, rules.Refuse("targets", "is %d, but only an attack on a zone has more than one; add %v", k.targets, rules.Set("zones", "1"))
	default:
		k.attack = c.against("Attack", rank, theirRank, asHighAsCanBe)
		k.defense = diceRoll(fmt.Sprintf("Target's defense at %+d", theirRank), c.own.dice, theirs, tellDice)
		k.defense.ReadTotal = func(text string, _ []rules.Fact) (int, bool) { return diceOfTotal(text, theirRank) }
	}
	return k, nil
}

// explain states what a strike assumes, and the settings that do nothing.
func (k *strike) explain(p *rules.Process, v rules.Setup) *rules.Process {
	switch {
	case k.targets > 1:
		p.Assume("One attack roll meets each of the %d targets' own defense, and the damage is their total. Harm to you or your allies is not counted.", k.targets)
	case v.Int("zones") > 0:
		p.Assume("These are the odds against one target%v. Harm to others in the zones, or to you if you stand there unspared, is not counted.", rules.See("targets"))
	}
	p.IdleIf(v.Bool("ignores_armor"), rules.Messagef("an attack that armor can stop: %v", rules.Set("ignores_armor", "false")), "target_armor")
	p.IdleIf(v.Has("difficulty") && v.Int("target_armor") == 0, rules.AtLeast("target_armor", 1), "ignores_armor")
	return p
}

// damage is all that a hit by some margin deals to one target.
func (k *strike) damage(margin int, t *rules.Table) int {
	return k.aspects.own.damage.Or(attackDamage(margin+k.pastArmor, k.recurs), t, margin, k.pastArmor)
}

// attackDamage is all that a hit deals, from its margin plus Weapon Rating less armor.
func attackDamage(first int, recurs bool) int {
	total := max(0, first)
	for again := first - fading; recurs && again > 0; again -= fading {
		total += again
	}
	return total
}

// A volley is how far a strike has come.
type volley struct {
	lead, defended int16 // the attack roll's margin, and the targets who have met it
	rolled, landed bool
}

func (s volley) outcome() int {
	if s.landed {
		return hit
	}
	return missed
}

// play plays one step of a strike, adds to strikeMeasures, and reports whether every target has defended.
func (k *strike) play(s *volley, in *invokeState, t *rules.Table) bool {
	if !s.rolled {
		margin, settled := k.aspects.roll(in, t, k.attack, 0)
		if s.lead, s.rolled = int16(margin), settled; !settled || k.targets > 1 {
			return false
		}
	}
	margin := int(s.lead)
	if k.targets > 1 {
		margin -= k.defense.Throw(t)
	}
	if margin >= 0 {
		damage := k.damage(margin, t)
		t.Add("damage", damage)
		t.Add("targets_hit", 1)
		t.Add("targets_hurt", rules.Count(damage > 0))
		s.landed = true
	}
	s.defended++
	return s.defended == k.targets
}

func (k *strike) facts(s volley, in invokeState) []rules.Fact {
	if !s.rolled {
		return k.aspects.facts(in)
	}
	return []rules.Fact{{Name: "targets still to defend", Value: int(k.targets - s.defended)}, {Name: "over their rank by", Value: int(s.lead)}}
}
