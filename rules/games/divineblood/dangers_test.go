package divineblood

import (
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/sim/simtest"
)

// wantDanger holds a declared danger, by its title, to a chance.
func wantDanger(t *testing.T, m *rules.Mechanic, settings, title string, want float64) {
	t.Helper()
	process, err := m.Process(t.Context(), simtest.Values(t, m, settings))
	if err != nil {
		t.Fatal(err)
	}
	dangers := m.DangersIn(process)
	i := slices.IndexFunc(dangers, func(d rules.Danger) bool { return strings.EqualFold(d.Title, title) })
	if i < 0 {
		t.Fatalf("%s %s has no danger %q", m.Name, settings, title)
	}
	simtest.Solve(t, m, settings).Want(dangers[i].Ask, want)
}

func TestDangers(t *testing.T) {
	wantDanger(t, activate, "ability=5 difficulty=40", "Defeated", 1)
	wantDanger(t, ritual, "difficulty=15 sacrifice=24", "Your death", 1)
	wantDanger(t, ritual, "sacrifice=6", "A severe consequence or worse", 1)
	wantDanger(t, defend, "application=protection armor=10", "A consequence", 1-atLeast(4))
	// The power cannot fall short, and the harm is the attacker's lead plus the weapon.
	wantDanger(t, defend, "bonus=9 attacker_weapon=3", "A consequence", aheadBy(2))
	wantDanger(t, defend, "bonus=9 attacker_weapon=24", "Defeated by the attack", aheadBy(1))
	wantDanger(t, focus, "difficulty=20 distraction=20 share_backlash=true", "A backlash spilled on those around you", aheadBy(-1))
}

func TestOnlyAnAttackThatDoesDamageWorks(t *testing.T) {
	simtest.Solve(t, attack, "weapon=6 target_armor=20").Want(attack.Works.Ask, 0)
	simtest.Solve(t, attack, "").Want(attack.Works.Ask, atLeast(-3)*aheadBy(0))
}

func TestGivingYourLife(t *testing.T) {
	// Time gives +3, so a life brings the rank to 18.
	simtest.Solve(t, ritual, "difficulty=18 give_life=true").Want("stress", shortfall(0))
	simtest.Solve(t, ritual, "difficulty=24 give_life=true sacrifice=6").Want("stress", shortfall(0))
	wantDanger(t, ritual, "give_life=true", "Your death", 1)
	simtest.Refused(t, ritual, "give_life=true sacrifice=21", "18 at most")
}

func TestIdleSettings(t *testing.T) {
	simtest.Idle(t, hold, "bonus=2", "bonus")
	simtest.Idle(t, activate, "difficulty=9 weapon=3", "weapon")
	simtest.Idle(t, attack, "ignores_armor=true target_armor=3", "target_armor")
	simtest.Idle(t, focus, "willpower=4", "willpower")
	simtest.Idle(t, ritual, "craft=4", "craft")
	simtest.Idle(t, highMagic, "connected=true connect_bonus=2", "connect_bonus")
	for _, m := range Game.Mechanics {
		if simtest.IdleIsTrue(t, m, ""); m != hold {
			simtest.IdleIsTrue(t, m, "difficulty=9", "difficulty=6 floor=total keeping_block=true")
		}
	}
	simtest.IdleIsTrue(t, activate, "fate=2 invoke=never", "source=channeling application=mold", "source=realm application=emulate")
	simtest.IdleIsTrue(t, focus, "source=channeling", "source=domain rote=false")
	simtest.IdleIsTrue(t, highMagic, "avatar=true", "connected=true patron=own ability=8")
	simtest.IdleIsTrue(t, ritual, "minutes=10 give_life=true difficulty=25")
}
