package script

import (
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/generic"
	"portent/sim/simtest"
)

const loadedDice = `
extends = "divineblood"
dangers = {"a long hold": "casts > 3"}
def fate_dice(side, p): return (p.weapon or 1) if side == "you" else 0
def damage(margin, past_armor, p): return 10 * margin
`

func TestOneHouseRuleChangesAWholeGame(t *testing.T) {
	picked := func(name string) *rules.Mechanic {
		return generic.Must(Load(t.Context(), nil, name, []byte(loadedDice)))
	}
	simtest.Solve(t, picked("dice.star:attack"), "weapon=2").Want("damage", 10*(3+2-2))
	simtest.Solve(t, picked("dice.star:divineblood.hold"), "").Want("casts", 3) // a total of 4 keeps it against 3 and 4
	simtest.After(t, generic.Must(Load(t.Context(), nil, "d6.star:activate", []byte("extends = 'divineblood'\ndef fate_dice(side, p): return roll('1d6')"))),
		"difficulty=12", "total 5").Want("stress", 7)

	folder := func(path string) (string, string, error) { return path, loadedDice, nil }
	const both = `def step(state, p): return done(sum = play("dice.star:hold").casts + play("dice.star:attack").damage)`
	simtest.Solve(t, generic.Must(Load(t.Context(), folder, "both.star", []byte(both))), "").Want("sum", 3+20)

	for name, want := range map[string]string{"dice.star": "as in dice.star:activate", "dice.star:atack": `did you mean "attack"`, "dice.star:mage.cast": "has no"} {
		if _, err := Load(t.Context(), nil, name, []byte(loadedDice)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func TestEveryGamesStartingScriptIsTheBook(t *testing.T) {
	eachGameMechanic(t, func(t *testing.T, m *rules.Mechanic) {
		game := catalog.GameOf(m)
		house := generic.Must(Load(t.Context(), nil, "all.star:"+m.Name, []byte(HouseRuleFor(game.Name, game.Mechanics))))
		settings := partSettings[m.Name][0]
		if got, err := measured(t, house, settings); err != nil || difference(got, generic.Must(measured(t, m, settings))) != "" {
			t.Errorf("%s differs from the book: %v", settings, err)
		}
	})
}
