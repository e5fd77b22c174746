package mage

import (
	"testing"

	"portent/sim/simtest"
)

// twoDice, at difficulty 5, deal 2 levels when both hit, and otherwise none.
const (
	twoDice = "arete=2 "
	bothHit = 0.6 * 0.6
)

// The text's stone-shattering fist: four successes, delivered by a punch of two, deal eight levels.
func TestViolenceAsFocus(t *testing.T) {
	simtest.After(t, Attack, "arete=4 sphere=3 attack_dice=5", "4,2").Want("damage", 8)
}

// The text's reflection: four successes against two send two back.
func TestReflection(t *testing.T) {
	simtest.After(t, Attack, "defense=reflect defense_dice=4", "2,4").Want("outcome == stopped and reflected == 2 and foe_quintessence == 1", 1)
}

func TestRollToHit(t *testing.T) {
	lands := 0.0
	for blow, p := range netChances(3, 7) {
		for dodge, q := range netChances(2, 6) {
			if blow > dodge {
				lands += p * q
			}
		}
	}
	const punch = twoDice + "attack_dice=3 attack_difficulty=7 defense_dice=2 "
	dodged := simtest.Solve(t, Attack, punch+"defense=dodge")
	dodged.Want("damage", 2*bothHit*lands)
	dodged.Want("outcome == missed given outcome <= missed", netChances(3, 7)[0])
	simtest.Solve(t, Attack, punch+"defense=countermagick").Want("success", bothHit*(1-netChances(3, 7)[0])*netChances(2, 7)[0])
}

func TestUnseenAttack(t *testing.T) {
	unnoticed := netChances(3, 8)[0]
	for _, defense := range []string{"dodge", "resist"} {
		settings := twoDice + "defense_dice=4 defense=" + defense
		simtest.Solve(t, Attack, settings+" notice_dice=3").Want("success", bothHit*(unnoticed+(1-unnoticed)*netChances(4, 6)[0]))
		simtest.Solve(t, Attack, settings+" notice_dice=0").Want("success", bothHit)
	}
	simtest.Solve(t, Attack, twoDice+"attack_dice=1 defense=dodge defense_dice=1 notice_dice=1").Want("success", bothHit*0.5*(1-0.3*0.5))
}

func TestWhatSoaks(t *testing.T) {
	for settings, soaked := range map[string]float64{
		"soak_dice=1":                                  0.5,
		"soak_dice=1 nature=reality":                   0,
		"soak_dice=1 nature=mental target_willpower=0": 0,
		"soak_dice=9 nature=mental target_willpower=1": 0.5,
	} {
		simtest.Solve(t, Attack, twoDice+settings).Want("damage", bothHit*(2-soaked))
	}
}

func TestCounterCosts(t *testing.T) {
	for defense, spent := range map[string]float64{"countermagick": 0, "intercept": 0.6, "reflect": 0.6} {
		simtest.Solve(t, Attack, "arete=1 defense_dice=2 defense="+defense).Want("foe_quintessence", spent)
	}
}

func TestDurationIsWhatGetsThrough(t *testing.T) {
	simtest.After(t, Attack, "arete=5 defense=resist defense_dice=4", "5,2").Want("duration == day", 1)
}

// Two dice hit 36 times in 100, and one die of countermagick takes a success off 4 times in 10.
func TestSuccessesRemaining(t *testing.T) {
	simtest.Solve(t, Attack, "arete=2 defense=countermagick defense_dice=1 soak_dice=3").Want("remaining >= 2", 0.36*0.6)
}

func TestDiceWithNoDefenseAreNotRolled(t *testing.T) {
	for _, settings := range []string{"arete=2 defense_dice=4", "arete=2 notice_dice=4"} {
		simtest.Solve(t, Attack, settings).Want("success", 0.6*0.6)
	}
}

func TestSenselessAttacksAreRefused(t *testing.T) {
	for settings, word := range map[string]string{
		"attack_difficulty=7": "attack_dice",
		"nature=mental":       "target_willpower",
		"target_willpower=5":  "nature=mental",
		"nature=mental target_willpower=5 defense=dodge": "resist",
	} {
		simtest.Refused(t, Attack, settings, word)
	}
}

// The text's aimed punch: three successes make it difficulty 3, and its six successes add five damage dice.
func TestMagickEnhancesViolence(t *testing.T) {
	const settings = "sphere=1 attack_dice=6 damage_dice=2"
	at := replayed(t, Strike, settings, "3,6,7")
	wantRoll(t, at, "Roll to hit at difficulty 3")
	simtest.After(t, Strike, settings, "3,6,7 7 7 7 7 7 7").Want("damage", 2+5)
}

func TestStrikeAgainstEveryFace(t *testing.T) {
	want := 0.0
	for arete, p := range netChances(4, 5) {
		for blow, q := range netChances(3, 8-min(3, arete)) {
			for dodge, r := range netChances(1, 6)[:min(2, blow)] {
				for levels, s := range netChances(2+blow-dodge-1, 6) {
					for soak, u := range netChances(2, 6) {
						want += p * q * r * s * u * float64(max(0, levels-soak))
					}
				}
			}
		}
	}
	simtest.Solve(t, Strike, "arete=4 attack_dice=3 attack_difficulty=8 damage_dice=2 dodge_dice=1 soak_dice=2").Want("damage", want)
}

func TestStrikeGoesOnWithoutMagick(t *testing.T) {
	simtest.After(t, Strike, "casting=witnessed", "botch,1,2,4").Want("success and damage == 2 and eased == 0 and paradox == 6 and backlash == 1-5", 1)
	simtest.After(t, Strike, "difficulty=10", "3,0").Want("outcome == missed and eased == 2", 1)
	simtest.After(t, Strike, "attack_difficulty=4 dodge_dice=2", "3,1,1").Want("outcome == dodged and eased == 1", 1)
}

// The same example can mean Strength levels outright, and five dice more.
func TestBaseDamageOutright(t *testing.T) {
	const settings = "sphere=1 attack_dice=6 damage_dice=2 damage_outright=true"
	simtest.After(t, Strike, settings, "3,6,7 7 7 2 2").Want("damage", 2+3)
	simtest.After(t, Strike, settings+" soak_dice=3", "3,1,1").Want("damage", 2-1)
}

func TestDefenseHasDiceByDefault(t *testing.T) {
	simtest.Solve(t, Attack, twoDice+"defense=countermagick").Want("success", bothHit*netChances(3, 7)[0])
}

func TestSoakedHitDoesNotWork(t *testing.T) {
	simtest.Solve(t, Attack, twoDice+"soak_dice=2").Want(Attack.Works.Ask, bothHit*(1-netChances(2, 6)[2]))
}
